/* What a run tells of itself. */
#include "base/text.h"
#include "engine/plan.h"
#include "engine/solutions.h"

enum { ENOUGH_UPHILL = 200 };

static double planned_moves(const Run *run) {
    const Plan *plan = &run->plan;
    if (plan->budget.kind != BUDGET_NONE)
        return plan->budget.kind == BUDGET_MOVES ? plan->budget.amount : NAN;
    const bool descents_alike = plan->reheats == 0 ||
                                axis_is(&run->settings, AXIS_REHEAT, "restart") ||
                                (!run->rules.reheat->gradual && run->settings.reheat.peak == 1);
    const double descents = descents_alike ? plan->chains * (plan->reheats + 1) : NAN;
    return (double)run->core.calibration + run->core.descent_moves * descents;
}

/* Without a budget or a plan, a thousandfold cooling stands for a whole descent. */
static double estimated_progress(const Run *run) {
    const Core *core = &run->core;
    if (run->plan.budget.kind != BUDGET_NONE)
        return run_progress(run);
    const double cooled = log(core->schedule.top / core->schedule.temperature) / log(1000);
    const double descents = (double)(core->reheats + core->chain) + CLAMP(cooled, 0, 1);
    return fmin(0.99, or_else((double)core->tally.moves / planned_moves(run),
                              descents / run->plan.chains / (run->plan.reheats + 1)));
}

static double recent_uphill_rate(const Core *core) {
    const uint64_t uphill = core->tally.uphill - core->step.before.uphill;
    if (uphill < ENOUGH_UPHILL)
        return core->last_uphill_rate;
    return (double)(core->tally.uphill_accepted - core->step.before.uphill_accepted) /
           (double)uphill;
}

RunStatus run_status(const Run *run) {
    const Core *core = &run->core;
    if (!run->chains)
        return (RunStatus){.ended = ENDED_FAILED};
    const bool shows_step = run->rules.chains->ladder || core->ended != ENDED_NOT_YET;
    return (RunStatus){
        .ended = core->ended,
        .start = signed_cost(run, core->start_cost),
        .best = signed_cost(run, solutions_best(run)),
        .cost = signed_cost(run, solutions_cost_of(run, core->lead)),
        .t0 = core->t0,
        .tf = core->tf,
        .temperature =
            shows_step && core->steps > 0 ? core->step.temperature : core->schedule.temperature,
        .length = core->last_length,
        .uphill_rate = recent_uphill_rate(core),
        .progress = core->ended == ENDED_NOT_YET ? estimated_progress(run) : 1,
        .seconds = core->seconds,
        .moves = core->tally.moves,
        .calibration = core->calibration,
        .accepted = core->tally.accepted,
        .steps = core->steps,
        .best_at = core->earlier.cost <= core->tally.best ? core->earlier.at : core->tally.best_at,
        .reheats = core->reheats,
        .t0_guessed = core->t0_guessed,
    };
}

static void add_word(RunPlan *plan, const char *key, const char *word) {
    plan->fitted[plan->count].key = key;
    g_strlcpy(plan->fitted[plan->count++].value, word, sizeof plan->fitted[0].value);
}

static void add_number(RunPlan *plan, const char *key, double value) {
    if (!isfinite(value))
        return;
    plan->fitted[plan->count].key = key;
    g_snprintf(plan->fitted[plan->count++].value, sizeof plan->fitted[0].value,
               value == floor(value) ? "%.15g" : "%.6g", value);
}

static void add_schedule(RunPlan *result, const Run *run) {
    const Settings *settings = &run->settings;
    const Core *core = &run->core;
    const CoolingLaw *law = run->rules.cooling;
    if (!axis_is(settings, AXIS_T0, "number"))
        add_number(result, "t0", core->t0);
    if (settings->cooling.final_kind != FINAL_NUMBER && run->plan.fit != FIT_NOTHING)
        add_number(result, "cooling.final", core->tf);
    if (run->rules.chains->ladder)
        return;
    const bool pace_open = law->given_pace && isnan(law->given_pace(settings));
    if (pace_open)
        add_number(result,
                   axis_is(settings, AXIS_COOLING, "geometric") ? "cooling.rate" : "cooling.beta",
                   core->first_pace);
    if (isnan(run->counts.steps) && run->plan.fit != FIT_NOTHING)
        add_number(result, "cooling.steps", core->first_steps);
    if (axis_is(settings, AXIS_LENGTH, "auto") && run->plan.budget.kind == BUDGET_MOVES &&
        isfinite(core->first_steps))
        add_number(result, "length", fmax(1, round(plan_descent_moves(run) / core->first_steps)));
}

RunPlan run_plan(const Run *run) {
    const Plan *plan = &run->plan;
    const Settings *settings = &run->settings;
    if (run->core.ended == ENDED_FAILED)
        return (RunPlan){.budget = plan->budget, .moves = NAN};
    RunPlan result = {.budget = plan->budget,
                      .moves = planned_moves(run),
                      .descents = plan->states > 1 ? 1 : plan->chains * (plan->reheats + 1)};
    if (settings->start == START_AUTO)
        add_word(&result, "start", plan->start == START_HEURISTIC ? "heuristic" : "random");
    if (plan->open_order)
        add_word(&result, "order", run->rules.order->about.name);
    add_schedule(&result, run);
    if (plan->advised_reheat) {
        add_word(&result, "reheat", run->rules.reheat->about.name);
        add_number(&result, "reheat.peak", settings->reheat.peak);
    }
    if (run->rules.reheat->reheat && isnan(settings->reheat.count))
        add_number(&result, "reheat.count", plan->reheats);
    if (run->rules.accept->floods && isnan(settings->accept.floor))
        add_number(&result, "accept.floor", signed_cost(run, run->core.deluge_floor));
    return result;
}

const char *run_failure(const Run *run) {
    return run->failure;
}

const StepRow *run_rows(const Run *run, size_t *count) {
    *count = run->trace->count;
    return run->trace->rows;
}

const Milestone *run_milestones(const Run *run, size_t *count) {
    *count = run->trace->milestone_count;
    return run->trace->milestones;
}

const Rung *run_rungs(const Run *run, size_t *count) {
    *count = run->plan.states > 1 && run->rungs[0].temperature > 0 ? run->plan.states : 0;
    return run->rungs;
}

double run_effective_size(const Run *run) {
    return run->core.effective_size;
}

const uint64_t *run_ticks(const Run *run, size_t *count) {
    const Meter *meter = &run->core.meter;
    *count = meter->budget.kind == BUDGET_SECONDS ? meter->parts_done + 1 : 0;
    return meter->ticks;
}
