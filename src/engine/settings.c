#include "engine/settings.h"

#include "engine/axes.h"
#include "engine/frozen.h"

Settings settings_open(void) {
    Settings settings = {
        .target = NAN,
        .t0 =
            {.value = NAN, .acceptance = NAN, .factor = NAN, .mean = NAN, .max = NAN, .scale = NAN},
        .cooling = {.final = NAN,
                    .rate = NAN,
                    .power = NAN,
                    .base = NAN,
                    .beta = NAN,
                    .offset = NAN,
                    .speed = NAN,
                    .q = NAN,
                    .ratio = NAN,
                    .delta = NAN,
                    .lambda = NAN,
                    .weight = NAN,
                    .up = NAN},
        .accept = {.q = NAN,
                   .probability = NAN,
                   .rate = NAN,
                   .bound = NAN,
                   .power = NAN,
                   .floor = NAN,
                   .deviation = NAN,
                   .decay = NAN},
        .reheat = {.count = NAN, .factor = NAN, .peak = NAN, .growth = NAN},
        .frozen = {.temperature = NAN, .ratio = NAN, .acceptance = NAN, .count = NAN},
        .chains = {.count = NAN},
    };
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        settings.axes[axis] = axis_component(axis, 0);
    return settings;
}

typedef struct {
    bool holds;
    const char *key, *fault;
} Conflict;

static const char *first_conflict(const Conflict *conflicts, size_t count, const char **key) {
    for (size_t i = 0; i < count; i++) {
        if (conflicts[i].holds) {
            *key = conflicts[i].key;
            return conflicts[i].fault;
        }
    }
    return NULL;
}

static const char *chain_conflict(const Settings *settings, const char **key) {
    const Rules rules = rules_of(settings);
    const bool ladder = rules.chains->ladder;
    const Conflict conflicts[] = {
        {!rules.accept->balanced || settings->accept.always_downhill ||
             rules.order->choice != CHOOSE_EACH,
         "chains",
         "exchange and resampling need chains that follow Boltzmann's distribution; use accept = "
         "metropolis or barker, and an order that puts every move to it"},
        {!(settings->chains.count >= 2), "chains.count",
         "tempering and population need at least 2 chains; raise chains.count"},
        {rules.reheat->reheat != NULL, "reheat",
         "chains that run together do not reheat; use reheat = none or chains = independent"},
        {rules.cooling->foresee != NULL, "cooling",
         "this cooling law follows the moves of one chain; use another, or chains = independent"},
        {!ladder && rules.length->enough, "length",
         "each chain of a population makes the same number of moves; use another length"},
        {ladder && (!axis_is(settings, AXIS_COOLING, "geometric") || settings->cooling.rate > 0),
         "chains",
         "tempering keeps a fixed geometric ladder from t0 to cooling.final; remove the other "
         "cooling keys, and any preset that sets them"},
        {ladder && (!axis_is(settings, AXIS_LENGTH, "auto") || frozen_has_test(settings)), "chains",
         "tempering runs to its budget, with chains.interval moves between exchanges; remove "
         "length "
         "and the frozen tests, and any preset that sets them"},
    };
    return first_conflict(conflicts, G_N_ELEMENTS(conflicts), key);
}

const char *settings_conflict(const Settings *settings, const char **key) {
    const Rules rules = rules_of(settings);
    const bool foreseeable = rules.cooling->kind != LAW_ADAPTS && !rules.cooling->foresee;
    const Conflict conflicts[] = {
        {axis_is(settings, AXIS_COOLING, "formula") && !settings->cooling.t, "cooling",
         "cooling = formula needs its formula; add a line such as cooling.t = 0.95 * T"},
        {axis_is(settings, AXIS_ACCEPT, "formula") && !settings->accept.p, "accept",
         "accept = formula needs its formula; add a line such as accept.p = exp(-d / T)"},
        {axis_is(settings, AXIS_LENGTH, "formula") && !settings->length.formula, "length",
         "length takes the formula itself; write it like length = 100 * N"},
        {axis_is(settings, AXIS_T0, "number") && !(settings->t0.value > 0), "t0",
         "t0 takes the number itself, above 0; write it like t0 = 100"},
        {axis_is(settings, AXIS_COOLING, "geometric") && settings->cooling.rate >= 1,
         "cooling.rate", "at this rate T never falls; use a rate below 1, or cooling = constant"},
        {settings->cooling.final_kind == FINAL_NUMBER &&
             settings->cooling.final >= settings->t0.value,
         "cooling.final", "cooling.final is not below t0; lower it, or raise t0"},
        {settings->t0.mean + settings->t0.max > 1, "t0.max",
         "t0.mean and t0.max are weights that add up to at most 1; lower one, as in t0.mean = 0"},
        {settings->length.fit && !foreseeable, "length.scale",
         "this cooling law's temperatures are not known ahead, so no shape can be fitted to them; "
         "remove length.scale = fit"},
        {rules.cooling->finds_t0 && !axis_is(settings, AXIS_T0, "auto"), "t0",
         "self-tuning-lam finds its own start temperature; use t0 = auto, or cooling = lam"},
        {rules.reheat->gradual && settings->reheat.factor <= 1, "reheat.factor",
         "with this factor, reheat = cycle never heats up; use one above 1, such as 1.25"},
    };
    const char *fault = first_conflict(conflicts, G_N_ELEMENTS(conflicts), key);
    return fault || !rules.chains->next_leg ? fault : chain_conflict(settings, key);
}

bool settings_use_temperature(const Settings *settings) {
    return !rules_of(settings).accept->ignores_temperature;
}
