#include "engine/run.h"

#include "base/clock.h"
#include "engine/calibrate.h"
#include "engine/course.h"
#include "engine/solutions.h"
#include "engine/walk.h"

#include <string.h>

static void start_chains(Run *run) {
    Core *core = &run->core;
    core->start_random = random_stream(core->seed, STREAM_START);
    core->problem_random = random_stream(core->seed, STREAM_PROBLEM);
    core->schedule.random = random_stream(core->seed, STREAM_SCHEDULE);
    core->tally.best = core->harvested = core->earlier.cost = INFINITY;
    core->descent_moves = core->effective_size = NAN;
    const double *start = solutions_start(run, run->plan.start);
    if (state_failed(run))
        return;
    solutions_harvest(run);
    const double loaded_cost = core->tally.cost;
    const ModelType *type = run->model->type;
    const double given_cost = type->given_cost ? type->given_cost(run->model, start) : loaded_cost;
    core->start_cost = loaded_cost;
    calibrate(run);
    core->start_cost = given_cost;
    for (uint32_t chain = 1; chain < run->plan.states && !state_failed(run); chain++) {
        solutions_activate(run, chain);
        if (run->plan.start == START_RANDOM) {
            solutions_start(run, START_RANDOM);
        } else {
            /* A heuristic may take long, and would give much the same again. */
            memcpy(state_of(run, chain), state_of(run, 0), run->stride);
            solutions_set_cost(run, loaded_cost);
        }
    }
}

Run *run_new_replay(const Model *model, const Settings *settings, uint64_t seed,
                    const uint64_t *ticks, size_t count) {
    Run *run = state_new(model, settings, seed);
    if (run->failure)
        return run;
    meter_replay(&run->core.meter, ticks, count);
    state_start_clock(run);
    start_chains(run);
    if (!state_failed(run))
        course_begin(run);
    state_read_clock(run);
    return run;
}

Run *run_new(const Model *model, const Settings *settings, uint64_t seed) {
    return run_new_replay(model, settings, seed, NULL, 0);
}

bool run_advance(Run *run, uint64_t moves) {
    Core *core = &run->core;
    if (core->ended != ENDED_NOT_YET)
        return false;
    const uint64_t stop = core->tally.moves + MIN(moves, UINT64_MAX - core->tally.moves);
    state_start_clock(run);
    while (core->ended == ENDED_NOT_YET && core->tally.moves < stop) {
        const uint64_t deadline = course_deadline(run);
        walk_until(run, MIN(stop, deadline));
        course_attend(run);
    }
    state_read_clock(run);
    return core->ended == ENDED_NOT_YET;
}

bool run_advance_for(Run *run, double seconds) {
    enum { SLICES = 8, MOST_GROWTH = 4 };
    double now = clock_wall();
    const double end = now + seconds;
    do {
        const double began = now;
        if (!run_advance(run, run->slice + 1))
            return false;
        now = clock_wall();
        const double growth = fmin(MOST_GROWTH, seconds / SLICES / (now - began));
        run->slice = (uint64_t)((double)(run->slice + 1) * growth);
    } while (now < end);
    return true;
}

bool run_advance_one(Run *run, MoveReport *report) {
    const uint64_t accepted = run->core.tally.accepted;
    *report = (MoveReport){.delta = NAN, .probability = NAN, .draw = NAN, .limit = NAN};
    run->report = report;
    const bool goes_on = run_advance(run, 1);
    run->report = NULL;
    report->accepted = run->core.tally.accepted > accepted;
    return goes_on;
}
