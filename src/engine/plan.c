#include "engine/plan.h"

#include "engine/frozen.h"

enum { USUAL_STEPS = 100, USUAL_REHEATS = 2 };

static bool pace_is_open(const Run *run) {
    const CoolingLaw *law = run->rules.cooling;
    return law->kind == LAW_STRETCHES &&
           !(law->given_pace && !isnan(law->given_pace(&run->settings)));
}

bool plan_stretches(const Run *run) {
    return pace_is_open(run) && isnan(run->counts.steps);
}

static bool lengths_are_open(const Run *run) {
    return run->settings.length.fit || (!run->length_formula && isnan(run->counts.longest));
}

static bool reads_progress(const Formula *formula) {
    return formula && formula_reads(formula, VARIABLE_PROGRESS);
}

static bool ends_by_itself(const Run *run) {
    const Counts *counts = &run->counts;
    const Settings *settings = &run->settings;
    const LawKind law = run->rules.cooling->kind;
    if (settings->stop_at_budget || lengths_are_open(run) || run->rules.cooling->needs_budget ||
        run->rules.accept->needs_budget || reads_progress(run->length_formula) ||
        reads_progress(run->cooling_formula) || reads_progress(run->accept_formula))
        return false;
    if (counts->steps > 0 || counts->frozen_steps > 0 || counts->frozen_moves > 0 ||
        counts->stale_moves > 0)
        return true;
    if (axis_is(settings, AXIS_ACCEPT, "greedy") &&
        (counts->idle_moves > 0 || counts->idle_steps > 0))
        return true;
    /* Of the other laws, only the geometric one is sure to get as cold as any test asks. */
    if (axis_is(settings, AXIS_COOLING, "geometric"))
        return !pace_is_open(run);
    if (law == LAW_STRETCHES && frozen_tests_temperature(settings))
        return pace_is_open(run);
    return law == LAW_ADAPTS && run->rules.accept->balanced;
}

static void choose_endings(Run *run) {
    Plan *plan = &run->plan;
    const LawKind law = run->rules.cooling->kind;
    const bool budgeted = plan->budget.kind != BUDGET_NONE;
    const bool told = run->counts.steps > 0 || run->settings.cooling.final_kind != FINAL_AUTO;
    const bool never_cold = law == LAW_LEVEL || law == LAW_STEERS;
    plan->ends_with_share =
        plan->fit != FIT_NOTHING || (budgeted && never_cold && !told && !plan->has_frozen_test);
    plan->ends_with_steps =
        plan->fit != FIT_NOTHING || told || !plan->has_frozen_test || plan_stretches(run);
    /* A schedule that has merely run out uses up the budget, so that efforts stay equal. */
    plan->stops_with_steps = plan->fit == FIT_NOTHING && (told || !budgeted);
}

static void choose_budget(Run *run) {
    Plan *plan = &run->plan;
    plan->budget = run->settings.budget;
    if (plan->budget.kind == BUDGET_NONE && !ends_by_itself(run))
        plan->budget = (Budget){BUDGET_MOVES, fmax(1, round(run->model->usual_moves))};
    run->core.meter = meter_open(plan->budget, run->model->moves_per_second);
    plan->moves = plan->budget.kind == BUDGET_NONE ? NAN : run->core.meter.pace;
    if (lengths_are_open(run))
        plan->fit = FIT_LENGTHS;
    else
        plan->fit =
            plan->budget.kind != BUDGET_NONE && plan_stretches(run) ? FIT_COOLING : FIT_NOTHING;
}

static Advice advice_for(const Run *run, double moves) {
    const Model *model = run->model;
    return model->type->advise ? model->type->advise(model, or_else(moves, model->usual_moves))
                               : (Advice){0};
}

static void follow_reheat_advice(Run *run) {
    Plan *plan = &run->plan;
    Settings *settings = &run->settings;
    /* The advice is for a descent from hot to cold, which not every rule and law makes. */
    const bool descends = run->rules.cooling->kind != LAW_LEVEL && !run->rules.cooling->foresee &&
                          !run->rules.accept->ignores_temperature;
    const bool suits = plan->advice.reheat && plan->advice.reheats > 0 && descends &&
                       plan->ends_with_share && !run->rules.chains->next_leg;
    const Component *reheat = axis_find(AXIS_REHEAT, suits ? plan->advice.reheat : "none");
    settings->axes[AXIS_REHEAT] = reheat;
    settings->reheat.factor = component_default(reheat, "reheat.factor");
    settings->reheat.growth = component_default(reheat, "reheat.growth");
    settings->reheat.peak = component_default(reheat, "reheat.peak");
    if (plan->advice.peak > 0 && settings->reheat.peak > 0)
        settings->reheat.peak = plan->advice.peak;
    plan->reheats = suits ? plan->advice.reheats : 0;
}

static void take_advice(Run *run) {
    Plan *plan = &run->plan;
    Settings *settings = &run->settings;
    /* The start goes by the whole budget, so that all variants of a seed share it. */
    plan->advice = advice_for(run, plan->moves);
    plan->start = settings->start != START_AUTO ? settings->start : plan->advice.start;
    if (plan->start == START_AUTO)
        plan->start = START_RANDOM;

    if (run->rules.reheat->reheat) {
        const bool unlimited = !plan->ends_with_share && plan->budget.kind != BUDGET_NONE;
        plan->reheats = or_else(settings->reheat.count, unlimited ? INFINITY : USUAL_REHEATS);
    }
    if (plan->chains > 1 || plan->reheats > 0)
        plan->advice = advice_for(run, plan_descent_moves(run));

    plan->advised_reheat = axis_is(settings, AXIS_REHEAT, "auto");
    if (plan->advised_reheat)
        follow_reheat_advice(run);
    plan->open_order = axis_is(settings, AXIS_ORDER, "auto");
    if (plan->open_order)
        settings->axes[AXIS_ORDER] =
            axis_find(AXIS_ORDER, plan->advice.order ? plan->advice.order : "random");
    run->rules = rules_of(settings);
}

void plan_make(Run *run) {
    Plan *plan = &run->plan;
    plan->has_frozen_test = frozen_has_test(&run->settings);
    plan->chains = (uint32_t)or_else(run->settings.chains.count, 1);
    plan->states = run->rules.chains->next_leg ? plan->chains : 1;
    /* Sums of real deltas may miss an exact target by their rounding. */
    const double target = signed_cost(run, run->settings.target);
    plan->target = target + fmin(fabs(target) * 1e-12, 1e-3);
    choose_budget(run);
    choose_endings(run);
    take_advice(run);
    /* With so few steps, a law that stays warm for longer would have hardly any that are cold. */
    const bool few = plan->advice.steps > 0 && axis_is(&run->settings, AXIS_COOLING, "geometric");
    plan->steps = or_else(run->counts.steps, few ? plan->advice.steps : USUAL_STEPS);
}

bool plan_needs_final(const Run *run) {
    const Plan *plan = &run->plan;
    if (run->rules.cooling->kind == LAW_LEVEL || run->rules.cooling->kind == LAW_STEERS)
        return false;
    if (run->counts.steps > 0 && plan->budget.kind == BUDGET_NONE)
        return pace_is_open(run) || run->model->type->begin_step != NULL;
    return plan->ends_with_steps || pace_is_open(run) || run->model->type->begin_step != NULL;
}

double plan_descent_moves(const Run *run) {
    const Plan *plan = &run->plan;
    return plan->moves / plan->chains / (isfinite(plan->reheats) ? plan->reheats + 1 : 1);
}
