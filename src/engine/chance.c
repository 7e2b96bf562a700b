#include "engine/chance.h"

#include "engine/envelope.h"
#include "engine/schedule.h"

#include <string.h>

enum { MEMO_BITS = 12 };

/* A formula costs several moves' time. Envelopes spare most moves it, and among the others, most
   deltas come up again and again within a step. */
struct ChanceMemo {
    Envelopes *envelopes;
    const Envelope *envelope;       /* of the window */
    double temperature, cost, best; /* what the entries of this era were worked out for */
    bool reads_cost, reads_best;
    uint32_t era;
    struct {
        double delta;
        float chance;
        uint32_t era;
    } entries[1 << MEMO_BITS];
};

double chance_of_formula(Run *run, double delta, double temperature) {
    if (delta <= 0)
        return 1;
    schedule_show(run, &run->core.schedule);
    run->variables[VARIABLE_T] = temperature;
    run->variables[VARIABLE_D] = delta;
    run->variables[VARIABLE_COST] = signed_cost(run, run->core.tally.cost);
    run->variables[VARIABLE_BEST] = signed_cost(run, run->core.tally.best);
    const double chance = formula_value(run->accept_formula);
    return CLAMP(chance, 0, 1);
}

ChanceMemo *chance_memo_new(const Run *run) {
    ChanceMemo *memo = g_new0(ChanceMemo, 1);
    memo->reads_cost = formula_reads(run->accept_formula, VARIABLE_COST);
    memo->reads_best = formula_reads(run->accept_formula, VARIABLE_BEST);
    memo->envelopes = envelopes_new(run->settings.accept.p, run->accept_formula);
    return memo;
}

void chance_memo_free(ChanceMemo *memo) {
    if (memo)
        envelopes_free(memo->envelopes);
    g_free(memo);
}

void chance_begin_step(Run *run) {
    run->memo->temperature = NAN;
}

void chance_thresholds(Run *run, Window *window) {
    schedule_show(run, &run->core.schedule); /* whose T is that of the first turn */
    const Envelope *envelope = envelopes_find(run->memo->envelopes, run->variables);
    const Interval band = envelope->ranges[VARIABLE_T];
    for (size_t i = 1; window->temperatures && i < window->count; i++)
        if (window->temperatures[i] < band.low || window->temperatures[i] > band.high)
            window->count = i;
    for (size_t i = 0; i < window->count; i++)
        run->thresholds[i] = envelope->refused[envelope_bin(window->variates[i])];
    run->memo->envelope = envelope;
}

static void begin_era(ChanceMemo *memo, double temperature, const Tally *tally) {
    memo->temperature = temperature;
    memo->cost = tally->cost;
    memo->best = tally->best;
    if (++memo->era == 0)
        memset(memo->entries, 0, sizeof memo->entries);
}

bool chance_judge(void *rule, size_t turn, double delta) {
    Run *run = rule;
    const Tally *tally = &run->core.tally;
    ChanceMemo *memo = run->memo;
    const float draw = run->window.variates[turn];
    if (delta <= memo->envelope->taken[envelope_bin(draw)])
        return true;
    const double temperature = window_temperature(&run->window, turn);
    if (temperature != memo->temperature || (memo->reads_cost && tally->cost != memo->cost) ||
        (memo->reads_best && tally->best != memo->best))
        begin_era(memo, temperature, tally);

    uint64_t bits = 0;
    memcpy(&bits, &delta, sizeof bits);
    const size_t slot = (bits ^ bits >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> (64 - MEMO_BITS);
    if (memo->entries[slot].delta != delta || memo->entries[slot].era != memo->era) {
        const double chance = chance_of_formula(run, delta, temperature);
        if (isnan(chance))
            state_fail(run,
                       "accept.p = %s gives nan at d = %g and T = %g; make it a number for "
                       "every d above 0",
                       run->settings.accept.p, delta, temperature);
        memo->entries[slot].delta = delta;
        memo->entries[slot].chance = (float)chance;
        memo->entries[slot].era = memo->era;
    }
    return draw <= memo->entries[slot].chance;
}

double run_acceptance(const Settings *settings, double delta, Moment moment) {
    static const Model minimised = {.maximise = false};
    Run bare = {.model = &minimised,
                .settings = *settings,
                .variables = {[VARIABLE_N] = NAN, [VARIABLE_NEIGHBOURS] = NAN},
                .core = {.t0 = moment.t0,
                         .schedule.step = moment.step,
                         .tally = {.cost = moment.cost, .best = moment.cost}}};
    const AcceptRule *rule = rules_of(settings).accept;
    g_autofree char *why = NULL;
    g_autoptr(Formula) formula =
        settings->accept.p
            ? expression_compile(settings->accept.p, SCOPE_MOVE, bare.variables, &why)
            : NULL;
    bare.accept_formula = formula;
    return rule->chance && !why ? rule->chance(&bare, delta, moment.temperature) : NAN;
}
