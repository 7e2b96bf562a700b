#include "engine/frozen.h"

#include "engine/schedule.h"

enum { USUAL_QUIET_STEPS = 5 };

/* With no budget, the run must end even if its rule goes on taking moves at any T. */
#define COLD_BEYOND_DOUBT 1e-30

bool frozen_tests_temperature(const Settings *settings) {
    return settings->frozen.temperature > 0 || settings->frozen.ratio > 0;
}

bool frozen_has_test(const Settings *settings) {
    return frozen_tests_temperature(settings) || settings->frozen.acceptance > 0 ||
           settings->frozen.idle_steps || settings->frozen.idle_moves ||
           settings->frozen.stale_moves || settings->frozen.steps || settings->frozen.moves;
}

double frozen_temperature(const Run *run) {
    return fmax(run->settings.frozen.temperature, run->settings.frozen.ratio * run->core.t0);
}

void frozen_clear(Run *run) {
    run->core.frost =
        (Frost){.since = run->core.tally.moves, .changes_before = run->core.tally.changes};
}

static uint64_t deadline_of(uint64_t since, double moves) {
    return isnan(moves) ? UINT64_MAX : moves_after(since, moves);
}

uint64_t frozen_deadline(const Run *run) {
    const Frost *frost = &run->core.frost;
    const Tally *tally = &run->core.tally;
    if (!run->plan.has_frozen_test || frost->off || schedule_is_heating(&run->core.schedule))
        return UINT64_MAX;
    const uint64_t idle = deadline_of(MAX(frost->since, tally->changed_at), run->counts.idle_moves);
    const uint64_t stale = deadline_of(MAX(frost->since, tally->best_at), run->counts.stale_moves);
    const uint64_t spent = deadline_of(frost->since, run->counts.frozen_moves);
    return MIN(MIN(idle, stale), spent);
}

void frozen_note_moves(Run *run, const Verdicts *verdicts, uint64_t changes_before) {
    size_t slot = changes_before % run->change_times_length;
    for (size_t i = 0; i < verdicts->taken_count; i++)
        if (verdicts->taken[i].delta != 0) {
            run->change_times[slot++] = verdicts->taken[i].position;
            slot = slot < run->change_times_length ? slot : 0;
        }
}

/* Whether the share of moves that changed the cost is below frozen.acceptance. */
static bool is_quiet(const Run *run) {
    const Tally *tally = &run->core.tally;
    const Frost *frost = &run->core.frost;
    const WindowKind window = run->settings.frozen.window_kind;
    const bool one_step = window == WINDOW_STEP;
    const double moves =
        (double)(tally->moves - (one_step ? run->core.step.before.moves : frost->since));
    const uint64_t changes =
        tally->changes - (one_step ? run->core.step.before.changes : frost->changes_before);
    if (window != WINDOW_MOVES || moves <= run->counts.window)
        return (double)changes < run->settings.frozen.acceptance * moves;
    /* The ring holds just enough changes to reach the share: is its oldest outside the window? */
    const uint64_t oldest = run->change_times[tally->changes % run->change_times_length];
    return (double)(tally->moves - oldest) >= run->counts.window;
}

/* A step whose length was fitted may be so short that it has no spread by chance. */
static bool has_no_spread(const Run *run) {
    return run->rules.cooling->kind == LAW_ADAPTS && run->core.schedule.deviation == 0 &&
           run->plan.fit != FIT_LENGTHS;
}

bool frozen_after_step(Run *run) {
    Frost *frost = &run->core.frost;
    const Tally *tally = &run->core.tally;
    const Tally *before = &run->core.step.before;
    const Schedule *schedule = &run->core.schedule;
    if (frost->off)
        return false;
    frost->steps++;
    frost->idle_steps = tally->changes > before->changes ? 0 : frost->idle_steps + 1;
    if (tally->best_at > before->moves)
        frost->quiet_steps = 0;
    if (run->settings.frozen.acceptance > 0 && is_quiet(run))
        frost->quiet_steps++;

    return tally->moves >= frozen_deadline(run) ||
           schedule->temperature < frozen_temperature(run) ||
           (double)frost->steps >= run->counts.frozen_steps ||
           (double)frost->idle_steps >= run->counts.idle_steps ||
           (double)frost->quiet_steps >= or_else(run->settings.frozen.count, USUAL_QUIET_STEPS) ||
           has_no_spread(run) ||
           (run->plan.budget.kind == BUDGET_NONE &&
            schedule->temperature < COLD_BEYOND_DOUBT * run->core.t0);
}
