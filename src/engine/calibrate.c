#include "engine/calibrate.h"

#include "base/maths.h"
#include "base/text.h"
#include "engine/course.h"
#include "engine/frozen.h"
#include "engine/plan.h"
#include "engine/schedule.h"
#include "engine/survey.h"

enum { PROBE_MOVES = 2000, MOST_PROBES = 200, MOST_LOWERINGS = 20 };

/* Between the ends where only one is known, or the two found would cross. */
#define FALLBACK_RATIO 10

/* Divides T by 1.5 until a stretch of moves has no downhill one. */
static double probe_final(Sampler *sampler, double temperature) {
    const size_t moves = sampler_afford(sampler, PROBE_MOVES, 0.05);
    for (int round = 0; round < MOST_PROBES; round++) {
        temperature /= 1.5;
        if (sampler_walk(sampler, temperature, moves) == 0)
            break;
    }
    return temperature;
}

/* The published rules find a T for Metropolis, in units of cost. */
static double cost_unit(const Run *run) {
    const AcceptRule *rule = run->rules.accept;
    return rule->unit && run->core.start_cost != 0 ? rule->unit(run, run->core.start_cost) : 1;
}

/* A law that does not cool does best somewhere between the ends. */
static double open_t0(const Run *run, Range range) {
    return run->rules.cooling->kind == LAW_LEVEL && !isnan(range.cold)
               ? sqrt(range.hot) * sqrt(range.cold)
               : range.hot;
}

static bool has_final(const Run *run) {
    return run->settings.cooling.final_kind != FINAL_AUTO ||
           frozen_tests_temperature(&run->settings);
}

static double given_final(Run *run, Sampler *sampler) {
    const Settings *settings = &run->settings;
    if (settings->cooling.final_kind == FINAL_NUMBER)
        return settings->cooling.final;
    if (settings->cooling.final_kind == FINAL_PROBE)
        return probe_final(sampler, run->core.t0 * cost_unit(run)) / cost_unit(run);
    return frozen_temperature(run);
}

/* Where the user has fixed the pace, a cooler start is what lets the run end cold. */
static void lower_t0_to_reach(Run *run, double cold) {
    Core *core = &run->core;
    const LawKind kind = run->rules.cooling->kind;
    if (run->cooling_formula || (kind != LAW_STRETCHES && kind != LAW_FIXED))
        return;
    /* One round is enough for a law whose every T is in proportion to T0. */
    for (int round = 0; round < MOST_LOWERINGS; round++) {
        const double last = schedule_last_temperature(run, course_first_schedule(run));
        if (!(last > 1.01 * cold))
            return;
        core->t0 *= cold / last;
        if (run->settings.cooling.final_kind == FINAL_AUTO)
            core->tf = or_else(frozen_temperature(run), core->tf);
    }
}

/* A descent's last step is the one before Tf, which is far from cold where long steps are few. */
static void make_last_step_cold(Run *run, bool open_t0) {
    Core *core = &run->core;
    const double steps = course_first_schedule(run).steps;
    if (steps == 1 && open_t0)
        core->t0 = core->tf;
    else if (steps > 1)
        core->tf = bounded_temperature(core->tf * steady_pow(core->tf / core->t0, 1 / (steps - 1)));
}

/* Returns the T at which the run would be cold. */
static double find_ends(Run *run, Sampler *sampler) {
    Core *core = &run->core;
    const bool open = !run->rules.t0->find;
    if (run->rules.cooling->finds_t0 && !run->rules.accept->floods) {
        core->t0 = 1; /* until the law knows better */
        return NAN;
    }
    if (!open)
        core->t0 = run->rules.t0->find(sampler);
    if (!open && !axis_is(&run->settings, AXIS_T0, "number"))
        core->t0 /= cost_unit(run);

    Range range = {NAN, NAN};
    if (open || (plan_needs_final(run) && !has_final(run)) || run->rules.accept->floods) {
        sampler_return(sampler);
        range = survey(sampler);
    }
    if (open)
        core->t0 = open_t0(run, range);
    core->t0_guessed = !(core->t0 > 0 && core->t0 < INFINITY);
    core->t0 = core->t0_guessed ? 1 : bounded_temperature(core->t0);

    if (has_final(run)) {
        core->tf = given_final(run, sampler);
        if (open && core->t0 <= core->tf)
            core->t0 = core->tf * FALLBACK_RATIO;
    } else if (plan_needs_final(run)) {
        core->tf = range.cold < core->t0 ? range.cold : core->t0 / FALLBACK_RATIO;
    }
    core->tf = bounded_temperature(core->tf);
    /* A frozen test may lie far below anything that matters. */
    return run->settings.cooling.final_kind == FINAL_AUTO ? fmax(core->tf, range.cold) : core->tf;
}

void calibrate(Run *run) {
    Core *core = &run->core;
    Sampler sampler = sampler_open(run);
    core->tf = NAN;
    const double cold = find_ends(run, &sampler);
    sampler_return(&sampler);
    core->tally.moves = core->tally.summed_to = core->calibration;
    const bool open = !run->rules.t0->find;
    if (run->plan.budget.kind == BUDGET_NONE || state_failed(run))
        return;
    if (run->plan.fit == FIT_COOLING && !has_final(run))
        make_last_step_cold(run, open);
    else if (open && !plan_stretches(run))
        lower_t0_to_reach(run, cold);
}
