#include "engine/walk.h"

#include "engine/frozen.h"
#include "engine/order.h"

#include <string.h>

enum { LEAST_LOOKAHEAD = 16 };

static bool is_watched(const Run *run) {
    return run->rules.accept->observe || run->rules.cooling->observe ||
           run->change_times_length > 0;
}

static bool is_forced(const Run *run) {
    return run->window.temperature == INFINITY;
}

/* Sets Run.window, for at most this many turns. */
static void open_window(Run *run, size_t turns) {
    const AcceptRule *rule = run->rules.accept;
    Window *window = &run->window;
    *window = (Window){.count = MIN(turns, DRAWS_BLOCK - run_turns(run) % DRAWS_BLOCK),
                       .most_taken = SIZE_MAX,
                       .temperature = run->core.schedule.temperature,
                       .variates = draws_variates(&run->draws, run_turns(run)),
                       .thresholds = run->thresholds};
    if (run->rules.cooling->foresee)
        run->rules.cooling->foresee(run, window);

    if (is_forced(run))
        run->thresholds[0] = INFINITY;
    else if (rule->thresholds)
        rule->thresholds(run, window);
    else if (window->temperatures)
        for (size_t i = 0; i < window->count; i++)
            run->thresholds[i] = window->temperatures[i] * window->variates[i];
    else
        draws_scale(&run->draws, window->variates, window->temperature, run->thresholds,
                    window->count);
}

static void walk(const Run *run, void *state, const Batch *batch, Tally *tally) {
    run->model->kernel->walk[run->draws.isa](run->model->data, state, batch, tally);
}

/* Makes the batch's first move on a copy. The tally shows its exact delta, or that it had no turn.
 */
static Tally rehearse(const Run *run, Batch batch) {
    static const double any[1 + BATCH_SLACK] = {G_MAXDOUBLE};
    void *copy = g_aligned_alloc(1, run->stride, STATE_ALIGNMENT);
    memcpy(copy, state_of(run, run->core.active), run->stride);
    Contest contest = run->chains[run->core.active].contest;
    const Extras extras = {
        .turns = 1, .most = SIZE_MAX, .contest = contest.size > 0 ? &contest : NULL};
    batch.thresholds = any;
    batch.count = 1;
    batch.extras = &extras;
    Tally tally = {.best = -INFINITY, .last_delta = NAN};
    walk(run, copy, &batch, &tally);
    g_aligned_free(copy);
    return tally;
}

static void describe_move(Run *run, const Batch *batch) {
    const AcceptRule *rule = run->rules.accept;
    MoveReport *report = run->report;
    const Tally rehearsal = rehearse(run, *batch);
    report->candidate = rehearsal.passed_over > 0;
    if (report->candidate) {
        run->model->kernel->probe(run->model->data, state_of(run, run->core.active), batch->picks,
                                  1, &report->delta);
        return;
    }
    Bars bars = {.thresholds = batch->thresholds, .lifted = rule->lift};
    if (rule->lift)
        bars.lift = rule->lift(run, 0);
    report->delta = rehearsal.last_delta;
    report->chosen = run->rules.order->choice != CHOOSE_EACH;
    if (is_forced(run))
        report->probability = 1;
    else if (rule->chance)
        report->probability = rule->chance(run, report->delta, run->window.temperature);
    else
        report->limit = bar_at(bars, 0);
    if (rule->variate != VARIATE_ONE && !is_forced(run))
        report->draw = draws_uniform(&run->draws, run_turns(run));
}

static Verdicts verdicts_since(const Run *run, const Tally *before) {
    const Tally *tally = &run->core.tally;
    const size_t turns = run_turns(run) - (before->moves - before->passed_over);
    const size_t taken = tally->accepted - before->accepted;
    const size_t refused_uphill =
        (tally->uphill - tally->uphill_accepted) - (before->uphill - before->uphill_accepted);
    /* Counting void picks in the loop would slow it. Only Barker's rule refuses other moves that
       are not uphill. */
    const size_t voids =
        run->draws.variate == VARIATE_LOGISTIC ? 0 : turns - taken - refused_uphill;
    return (Verdicts){turns, voids, run->taken, taken, before->cost};
}

static double temperature_at_best(const Run *run) {
    const Window *window = &run->window;
    if (!window->temperatures)
        return is_forced(run) ? run->core.schedule.temperature : window->temperature;
    const Taken *taken = run->taken;
    while (taken->position < run->core.tally.best_at)
        taken++;
    return window->temperatures[taken->turn];
}

static void tell_watchers(Run *run, const Tally *before) {
    const Verdicts verdicts = verdicts_since(run, before);
    if (verdicts.turns == 0)
        return;
    if (run->rules.accept->observe)
        run->rules.accept->observe(run, &verdicts);
    if (run->rules.cooling->observe)
        run->rules.cooling->observe(run, &verdicts);
    if (run->change_times_length > 0)
        frozen_note_moves(run, &verdicts, before->changes);
    /* What is prepared past a window's early end is wasted, so follow the latest ones' length. */
    run->lookahead = verdicts.taken_count == run->window.most_taken
                         ? verdicts.turns
                         : MAX(run->lookahead, 2 * verdicts.turns);
}

static Contest *contest_of(Run *run) {
    if (run->rules.order->choice == CHOOSE_EACH)
        return NULL;
    Contest *contest = &run->chains[run->core.active].contest;
    contest->size = moves_after(0, run->counts.candidates);
    contest->hasty = run->rules.order->choice == CHOOSE_FIRST;
    return contest;
}

/* Makes at least one move, and at most `count`, which stay within a block of picks. */
static void walk_batch(Run *run, size_t count) {
    const AcceptRule *rule = run->rules.accept;
    Core *core = &run->core;
    Chain *chain = &run->chains[core->active];
    Contest *contest = contest_of(run);
    const bool watched = is_watched(run);
    const bool scans = run->model->kernel->scans && order_draw(run) == DRAW_SEQUENTIAL && !contest;
    Batch batch = {.target = run->plan.target};
    if (scans) {
        batch.first = chain->cursor % run->model->neighbours;
        count = MIN(count, run->model->neighbours - batch.first);
    }
    open_window(run, watched ? MIN(count, run->lookahead + LEAST_LOOKAHEAD) : count);
    const Window *window = &run->window;
    batch.thresholds = window->thresholds;
    batch.count = MIN(count, window->count * (contest ? MIN(contest->size, count) : 1));
    batch.picks = scans ? NULL : order_picks(run, batch.count);
    const Extras extras = {.turns = window->count,
                           .most = window->most_taken,
                           .taken = watched ? run->taken : NULL,
                           .contest = contest,
                           .judge = is_forced(run) ? NULL : rule->judge,
                           .lift = rule->lift,
                           .rule = run};
    if (watched || contest || rule->judge || rule->lift)
        batch.extras = &extras;
    if (run->report)
        describe_move(run, &batch);

    const Tally before = core->tally;
    walk(run, state_of(run, core->active), &batch, &core->tally);
    chain->cursor += core->tally.moves - before.moves;
    if (core->tally.best_at > before.moves)
        core->best_temperature = temperature_at_best(run);
    if (watched)
        tell_watchers(run, &before);
}

void walk_until(Run *run, uint64_t limit) {
    const Tally *tally = &run->core.tally;
    while (tally->moves < limit && !(tally->best <= run->plan.target) && !state_failed(run))
        walk_batch(run, MIN(limit - tally->moves, DRAWS_BLOCK - tally->moves % DRAWS_BLOCK));
}
