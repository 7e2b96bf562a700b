#include "engine/chance.h"

#include "engine/envelope.h"
#include "engine/schedule.h"

#include <string.h>

enum { MEMO_BITS = 12, WORTH_AN_ENVELOPE = 200 };

/* A formula costs several moves' time, but within a step most deltas come up again and again. */
struct ChanceMemo {
    Envelope envelope;
    bool may_bound, is_bounded;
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
    memo->may_bound = !run->rules.cooling->foresee && envelope_suits(run->settings.accept.p);
    return memo;
}

void chance_begin_step(Run *run, double length) {
    ChanceMemo *memo = run->memo;
    memo->temperature = NAN;
    memo->is_bounded = memo->may_bound && length >= WORTH_AN_ENVELOPE;
    if (memo->is_bounded)
        envelope_build(&memo->envelope, run, run->core.schedule.temperature);
}

void chance_thresholds(Run *run, Window *window) {
    if (run->memo->is_bounded)
        envelope_apply(&run->memo->envelope, window, run->thresholds);
    else
        for (size_t i = 0; i < window->count; i++)
            run->thresholds[i] = INFINITY;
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
    return run->window.variates[turn] <= memo->entries[slot].chance;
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
