#include "engine/bounds.h"

#include "base/maths.h"

#include <string.h>

/* The first window of an old bachelor. Each later one is twice as long, so few are wasted. */
enum { OLD_AGE_TURNS = 16 };

void zero_thresholds(Run *run G_GNUC_UNUSED, Window *window) {
    static const _Alignas(64) double zeros[DRAWS_BLOCK + BATCH_SLACK];
    window->thresholds = zeros;
}

/* Lets the cost rise to `level` plus each threshold. */
static Lift up_to(const Run *run, double level) {
    return (Lift){1, level - run->core.tally.cost};
}

Lift deluge_lift(void *rule, double delta G_GNUC_UNUSED) {
    const Run *run = rule;
    return up_to(run, run->core.deluge_floor);
}

Lift record_lift(void *rule, double delta G_GNUC_UNUSED) {
    const Run *run = rule;
    const double best = run->core.tally.best;
    return up_to(run, best + run->settings.accept.deviation * fabs(best));
}

void late_begin(Run *run) {
    for (size_t i = 0; i < run->history_length; i++)
        run->history[i] = run->core.tally.cost;
}

void late_thresholds(Run *run, Window *window) {
    window->count = MIN(window->count, run->history_length - run->core.rule.count);
    window->thresholds = run->history + run->core.rule.count;
}

Lift late_lift(void *rule, double delta G_GNUC_UNUSED) {
    return up_to(rule, 0);
}

/* Overshoots, so that most spans take one round whatever their length. */
static void fill_span(double *costs, size_t from, size_t to, double cost) {
    enum { ROUND = 8 };
    do {
        for (size_t i = 0; i < ROUND; i++)
            costs[from + i] = cost;
        from += ROUND;
    } while (from < to);
}

void late_observe(Run *run, const Verdicts *verdicts) {
    double *costs =
        run->thresholds; /* which this rule leaves free; its slack takes the overshoot */
    Taken last = {.cost = verdicts->cost_before};
    for (size_t i = 0; i < verdicts->taken_count; last = verdicts->taken[i++])
        fill_span(costs, last.turn, verdicts->taken[i].turn, last.cost);
    fill_span(costs, last.turn, verdicts->turns, last.cost);
    memcpy(run->history + run->core.rule.count, costs, verdicts->turns * sizeof *costs);
    run->core.rule.count += verdicts->turns;
    if (run->core.rule.count == run->history_length)
        run->core.rule.count = 0;
}

void counting_begin(Run *run) {
    run->core.rule.level = run->core.tally.cost;
    run->core.rule.count = 0;
}

void counting_thresholds(Run *run, Window *window) {
    window_limit(window, run->counts.history - (double)run->core.rule.count);
    zero_thresholds(run, window);
}

Lift counting_lift(void *rule, double delta G_GNUC_UNUSED) {
    const Run *run = rule;
    return up_to(run, run->core.rule.level);
}

void counting_observe(Run *run, const Verdicts *verdicts) {
    run->core.rule.count += verdicts->turns;
    if ((double)run->core.rule.count == run->counts.history)
        counting_begin(run);
}

void demon_begin(Run *run) {
    run->core.rule.level = run->core.schedule.temperature;
}

void demon_thresholds(Run *run, Window *window) {
    if (window->temperatures)
        window->count = 1; /* each lowers the cap anew */
    zero_thresholds(run, window);
}

Lift demon_lift(void *rule, double delta) {
    Run *run = rule;
    const double energy = MIN(run->core.rule.level - delta, run->window.temperature);
    run->core.rule.level = MAX(energy, 0);
    return (Lift){1, run->core.rule.level};
}

void bachelor_thresholds(Run *run, Window *window) {
    const double age = (double)run->core.rule.count;
    if (age < run->counts.age && run->settings.accept.power >= 0) {
        /* A taken move only makes it younger. */
        window_limit(window, run->counts.age - age);
        zero_thresholds(run, window);
        return;
    }
    window->most_taken = 1;
    window_limit(window, fabs(age - run->counts.age) + OLD_AGE_TURNS);
    const double fade = steady_pow(1 - run->core.step.from, run->settings.accept.decay);
    for (size_t i = 0; i < window->count; i++) {
        const double urge =
            steady_pow((age + (double)i) / run->counts.age, run->settings.accept.power) - 1;
        run->thresholds[i] = MAX(0, window_temperature(window, i) * urge * fade);
    }
}

void bachelor_observe(Run *run, const Verdicts *verdicts) {
    run->core.rule.count = verdicts_refusals(verdicts, run->core.rule.count);
}
