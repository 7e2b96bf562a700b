#include "engine/solutions.h"

#include <string.h>

static void *active_state(const Run *run) {
    return state_of(run, run->core.active);
}

static void read_best(const Run *run, double *solution) {
    const ModelType *type = run->model->type;
    (run->core.tally.best_is_current ? type->current : type->kept)(run->model, active_state(run),
                                                                   solution);
}

void solutions_harvest(Run *run) {
    Tally *tally = &run->core.tally;
    if (tally->best < run->core.harvested)
        read_best(run, run->best_solution);
    run->core.harvested = tally->best;
    tally->best_is_current = false;
}

void solutions_set_cost(Run *run, double cost) {
    tally_sum(&run->core.tally, run->core.tally.moves);
    run->core.tally.cost = cost;
}

void solutions_activate(Run *run, uint32_t chain) {
    solutions_harvest(run);
    run->chains[run->core.active].cost = run->core.tally.cost;
    run->core.active = chain;
    solutions_set_cost(run, run->chains[chain].cost);
}

double solutions_cost_of(const Run *run, uint32_t chain) {
    return chain == run->core.active ? run->core.tally.cost : run->chains[chain].cost;
}

double solutions_best(const Run *run) {
    return fmin(run->core.tally.best, run->core.earlier.cost);
}

static size_t solution_size(const Run *run) {
    return run->model->solution_length * sizeof(double);
}

void solutions_set_aside(Run *run) {
    Core *core = &run->core;
    solutions_harvest(run);
    if (core->tally.best < core->earlier.cost) {
        memcpy(run->earlier_solution, run->best_solution, solution_size(run));
        core->earlier.cost = core->tally.best;
        core->earlier.at = core->tally.best_at;
    }
    core->tally.best = core->harvested = INFINITY;
}

/* The active state now holds a feasible solution of this cost. */
static void arrive(Run *run, double cost) {
    Tally *tally = &run->core.tally;
    solutions_set_cost(run, cost);
    if (cost < tally->best) {
        tally->best = cost;
        tally->best_at = tally->moves;
        tally->best_is_current = true;
    }
}

void solutions_load(Run *run, const double *solution) {
    if (state_failed(run))
        return;
    solutions_harvest(run);
    const double cost = run->model->type->load(run->model, active_state(run), solution);
    if (!state_failed(run) && !isfinite(cost))
        state_fail(run, "a solution's cost is %g; costs must be finite", signed_cost(run, cost));
    arrive(run, cost);
}

const double *solutions_start(Run *run, StartKind kind) {
    if (kind != START_GIVEN)
        run->model->type->start(run->model, kind, &run->core.start_random, run->scratch);
    const double *start = kind == START_GIVEN ? run->settings.start_solution : run->scratch;
    solutions_load(run, start);
    return start;
}

void solutions_settle(Run *run) {
    if (!run->model->type->settle || state_failed(run))
        return;
    solutions_harvest(run);
    arrive(run, run->model->type->settle(run->model, active_state(run)));
}

void solutions_conclude(Run *run) {
    const Model *model = run->model;
    Tally *tally = &run->core.tally;
    if (state_failed(run))
        return;
    solutions_harvest(run);
    if (run->core.earlier.cost <= tally->best) {
        memcpy(run->best_solution, run->earlier_solution, solution_size(run));
        tally->best_at = run->core.earlier.at;
    }
    run->core.earlier.cost = INFINITY;
    model->type->current(model, active_state(run), run->scratch);
    tally->best = run->core.harvested =
        model->type->load(model, active_state(run), run->best_solution);
    if (memcmp(run->scratch, run->best_solution, solution_size(run)) == 0)
        solutions_set_cost(run, tally->best);
    else
        solutions_load(run, run->scratch);
    solutions_harvest(run);
}

const double *run_best_solution(Run *run) {
    if (run->core.earlier.cost < INFINITY && run->core.earlier.cost <= run->core.tally.best)
        return run->earlier_solution;
    if (!(run->core.tally.best < run->core.harvested))
        return run->best_solution;
    read_best(run, run->scratch);
    return run->scratch;
}

const double *run_current_solution(Run *run) {
    if (run->core.ended == ENDED_FAILED)
        return run->best_solution;
    run->model->type->current(run->model, state_of(run, run->core.lead), run->shown);
    return run->shown;
}
