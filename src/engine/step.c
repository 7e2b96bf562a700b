#include "engine/step.h"

#include "base/maths.h"
#include "engine/chance.h"
#include "engine/schedule.h"
#include "engine/solutions.h"

enum { SHORTEST_ADAPTIVE_STEP = 64 };

/* For a law that sets its own pace: how many steps it looks set to take yet. One step's ratio is a
   noisy guide, so the count changes only so fast. */
static double adaptive_steps_left(Schedule *schedule, double moves_left) {
    const double expected = schedule->weight;
    double left = expected;
    if (schedule->step > 0 && schedule->ratio < 1)
        left = steady_ln(schedule->bottom / schedule->temperature) / steady_ln(schedule->ratio);
    left = fmin(CLAMP(left, expected / 4, expected * 1.5), moves_left / SHORTEST_ADAPTIVE_STEP);
    schedule->weight = fmax(1, left - 1);
    if (schedule->step > 0)
        schedule->temperature = fmax(schedule->temperature, schedule->bottom);
    return fmax(1, left);
}

/* The progress at which a step of fitted length ends. */
static double share_end(Run *run, Schedule *schedule) {
    const double now = run_progress(run);
    if (run->rules.cooling->kind == LAW_ADAPTS) {
        const double share = schedule->to - now;
        return now + share / adaptive_steps_left(schedule, share * run->core.meter.pace);
    }
    if (run->rules.length->enough) {
        /* What a step that is cut short leaves over goes to all the later ones. */
        const double left = schedule->weight - schedule->weight_done++;
        return now + (schedule->to - now) / fmax(1, left);
    }
    /* A step whose share holds no move is left out, so that a short run still ends cold. */
    for (;; schedule_next(run, schedule)) {
        schedule->weight_done += run->rules.length->moves(run, schedule);
        if (schedule_is_last_step(schedule))
            return schedule->to;
        const double end = schedule->from + (schedule->to - schedule->from) *
                                                (schedule->weight_done / schedule->weight);
        if (!run_reached(run, (Mark){UINT64_MAX, end}) || run->failure)
            return end;
    }
}

double step_begin(Run *run) {
    Core *core = &run->core;
    Step *step = &core->step;
    core->tally.origin = core->tally.cost;
    core->tally.sum = core->tally.squares = 0;
    core->tally.summed_to = core->tally.moves;
    step->before = core->tally;
    step->from = run_progress(run);

    double length = 0;
    if (run->plan.fit == FIT_LENGTHS) {
        step->end = (Mark){UINT64_MAX, share_end(run, &core->schedule)};
        length = (step->end.progress - step->from) * core->meter.pace;
    } else {
        length = run->rules.length->moves(run, &core->schedule) * run->plan.states;
        step->end = (Mark){moves_after(core->tally.moves, length), INFINITY};
    }
    step->enough = run->rules.length->enough
                       ? moves_after(core->tally.accepted, run->rules.length->enough(run, length))
                       : UINT64_MAX;
    step->temperature = core->schedule.temperature;
    if (run->memo)
        chance_begin_step(run);
    if (run->rules.chains->begin_step)
        run->rules.chains->begin_step(run);
    return length;
}

static double depth_of(const Schedule *schedule) {
    if (schedule_is_heating(schedule))
        return 1 - (double)(schedule->climbed + 1) / (double)(schedule->climb + 1);
    if (isfinite(schedule->steps))
        return fmin(1, (double)schedule->step / schedule->steps);
    if (schedule->bottom == schedule->top)
        return 1;
    const double depth = steady_ln(schedule->top / schedule->temperature) /
                         steady_ln(schedule->top / schedule->bottom);
    return CLAMP(depth, 0, 1);
}

void step_tell_model(Run *run) {
    Core *core = &run->core;
    Chain *chain = &run->chains[core->active];
    if (!run->model->type->begin_step || chain->next_step > core->steps)
        return;
    chain->next_step = core->steps + 1;
    solutions_harvest(run);
    const Stage stage = {.descent = (uint32_t)(core->reheats + core->chain),
                         .step = core->schedule.climbed + core->schedule.step,
                         .progress = depth_of(&core->schedule),
                         .temperature = core->schedule.temperature,
                         .cost = core->tally.cost};
    solutions_set_cost(run, run->model->type->begin_step(run->model, state_of(run, core->active),
                                                         &stage, &core->problem_random));
}

void step_record(Run *run) {
    Core *core = &run->core;
    Tally *tally = &core->tally;
    const Tally *before = &core->step.before;
    const double moves = (double)(tally->moves - before->moves);
    tally_sum(tally, tally->moves);
    const double offset = tally->sum / moves;
    const StepRow step = {
        .step = core->steps++,
        .moves = tally->moves - before->moves,
        .accepted = tally->accepted - before->accepted,
        .uphill = tally->uphill - before->uphill,
        .uphill_accepted = tally->uphill_accepted - before->uphill_accepted,
        .temperature = core->step.temperature,
        .cost = signed_cost(run, solutions_cost_of(run, core->lead)),
        .best = signed_cost(run, solutions_best(run)),
        .mean = signed_cost(run, tally->origin + offset),
        .variance = MAX(0, tally->squares / moves - offset * offset),
        .seconds = core->seconds,
    };
    StepRow *row = trace_add(run->trace, &step);
    if (trace_ends_row(run->trace, step.step))
        row->seconds = state_read_clock(run);
    if (row->uphill > 0)
        core->last_uphill_rate = (double)row->uphill_accepted / (double)row->uphill;
    core->last_length = moves;
    core->schedule.deviation = sqrt(step.variance);
}

void step_advance_schedule(Run *run) {
    Core *core = &run->core;
    Schedule *schedule = &core->schedule;
    if (run->plan.fit != FIT_LENGTHS)
        schedule->progress = run_progress(run);
    if (run->plan.fit == FIT_COOLING && run->plan.budget.kind == BUDGET_SECONDS &&
        !schedule_is_heating(schedule))
        schedule_refit(run, schedule, core->last_length);
    else
        schedule_next(run, schedule);
}

void step_close_trace(Run *run) {
    if (run->trace->count == 0)
        return;
    StepRow *last = &run->trace->rows[run->trace->count - 1];
    last->cost = signed_cost(run, run->core.tally.cost);
    last->best = signed_cost(run, run->core.tally.best);
    last->seconds = state_read_clock(run);
}
