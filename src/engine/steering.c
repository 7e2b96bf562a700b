#include "engine/steering.h"

#include "base/maths.h"

enum { ENOUGH_PICKS = 256 };

static void force_one(Window *window) {
    window->count = 1;
    window->temperature = INFINITY;
}

void connolly_foresee(Run *run, Window *window) {
    const Schedule *schedule = &run->core.schedule;
    const double left = run->counts.rejects - schedule->steering.refused;
    if (schedule->steering.held)
        return;
    if (left > 0)
        window_limit(window, left);
    else
        force_one(window);
}

void connolly_observe(Run *run, const Verdicts *verdicts) {
    Schedule *schedule = &run->core.schedule;
    if (schedule->steering.held)
        return;
    if (verdicts->taken_count > 0 && schedule->steering.refused >= run->counts.rejects) {
        schedule->steering.held = true;
        schedule->temperature = run->core.best_temperature;
    }
    schedule->steering.refused =
        (double)verdicts_refusals(verdicts, (uint64_t)schedule->steering.refused);
}

static double lam_goal(double progress) {
    if (progress <= 0.15)
        return 0.44 + 0.56 * steady_pow(560, -progress / 0.15);
    return progress <= 0.65 ? 0.44 : 0.44 * steady_pow(440, -(progress - 0.65) / 0.35);
}

void lam_begin(Run *run, Schedule *schedule) {
    schedule->pace = run->settings.cooling.rate;
    schedule->steering.weight = run->settings.cooling.weight;
    schedule->steering.acceptance = 0.5;
    schedule->steering.real = 1;
    schedule->steering.goal = lam_goal(0);
}

static double descent_moves(const Run *run, const Schedule *schedule) {
    return run->core.meter.pace * (schedule->to - schedule->from);
}

void self_tuning_begin(Run *run, Schedule *schedule) {
    const double moves = descent_moves(run, schedule);
    schedule->steering.warm_up = fmax(1, floor(moves / (moves < 10000 ? 100 : 1000)));
    schedule->steering.real = 1;
    schedule->steering.weight = fmin(0.2, 2 / (1 + moves / 100));
}

/* The goal costs a power, so it is renewed only with each step and each block of turns. */
double lam_next(Run *run, Schedule *schedule) {
    /* The goal is a share of the real moves, and some neighbourhoods have many void picks. */
    if (schedule->steering.judged >= ENOUGH_PICKS) {
        schedule->steering.real = 1 - schedule->steering.voids / schedule->steering.judged;
        schedule->steering.judged = schedule->steering.voids = 0;
    }
    schedule->steering.goal =
        schedule->steering.real *
        lam_goal((run_progress(run) - schedule->from) / (schedule->to - schedule->from));
    return schedule->temperature;
}

/* The T, in units of the mean change, at which `goal` of all moves are taken. */
static double tuned_temperature(double goal, double level_share) {
    const double free = level_share < goal ? level_share : goal - 0.001;
    return 1 / steady_ln((1 - free) / (goal - free));
}

static void end_warm_up(Run *run, Schedule *schedule) {
    const double m = schedule->steering.taken;
    const double share = m / descent_moves(run, schedule);
    const double level = fmin(schedule->steering.level / m, m / (m + 1));
    const double unit = tuned_temperature(lam_goal(share), level);
    if (schedule->steering.changed > 0)
        schedule->temperature = unit * schedule->steering.change_sum / schedule->steering.changed;
    schedule->pace = steady_pow(tuned_temperature(lam_goal(2 * share), level) / unit, 1 / m);
    schedule->steering.acceptance = schedule->steering.goal = lam_goal(share);
    run->core.step.temperature = schedule->temperature;
    if (run->core.reheats == 0)
        run->core.t0 = schedule->temperature;
}

static void watch_warm_up(Run *run, Schedule *schedule, const Verdicts *verdicts) {
    const double delta = verdicts->taken_count > 0 ? verdicts->taken->delta : NAN;
    schedule->steering.level += delta <= 0;
    if (fabs(delta) > 0) {
        schedule->steering.changed++;
        schedule->steering.change_sum += fabs(delta);
    }
    if (++schedule->steering.taken == schedule->steering.warm_up)
        end_warm_up(run, schedule);
}

static bool is_warming_up(const Schedule *schedule) {
    return schedule->steering.taken < schedule->steering.warm_up;
}

static double lam_factor(const Schedule *schedule) {
    return schedule->steering.acceptance > schedule->steering.goal ? schedule->pace
                                                                   : 1 / schedule->pace;
}

/* T goes on the way it is going until the running share crosses the goal, and one move shifts that
   share only so far. The window ends before the share can have crossed. */
void lam_foresee(Run *run, Window *window) {
    const Schedule *schedule = &run->core.schedule;
    if (is_warming_up(schedule)) {
        force_one(window);
        return;
    }
    const double share = schedule->steering.acceptance;
    const double excess = share - schedule->steering.goal;
    const double most_shift = schedule->steering.weight * (excess > 0 ? share : 1);
    const double safe = floor(0.999 * fabs(excess) / most_shift) + 1;
    if (excess > 0)
        window_limit(window, safe);
    else if ((double)window->most_taken > safe)
        window->most_taken = (size_t)safe;

    const double factor = lam_factor(schedule);
    double temperature = schedule->temperature;
    for (size_t i = 0; i < window->count; i++) {
        run->temperatures[i] = temperature;
        temperature *= factor;
    }
    if (temperature != bounded_temperature(temperature))
        for (size_t i = 0; i < window->count; i++)
            run->temperatures[i] = bounded_temperature(run->temperatures[i]);
    window->temperatures = run->temperatures;
}

static double share_after(const Schedule *schedule, const Verdicts *verdicts) {
    const double weight = schedule->steering.weight;
    /* The floor keeps a long run of refusals out of the subnormal numbers, which are slow. */
    const double gains[] = {1e-100, weight};
    double share = schedule->steering.acceptance;
    for (size_t turn = 0, next = 0; turn < verdicts->turns; turn++) {
        const bool taken = (next < verdicts->taken_count) & (verdicts->taken[next].turn == turn);
        share = (1 - weight) * share + gains[taken];
        next += taken;
    }
    return share;
}

void lam_observe(Run *run, const Verdicts *verdicts) {
    Schedule *schedule = &run->core.schedule;
    schedule->steering.judged += (double)verdicts->turns;
    schedule->steering.voids += (double)verdicts->voids;
    if (is_warming_up(schedule)) {
        watch_warm_up(run, schedule, verdicts);
        return;
    }
    schedule->steering.acceptance = share_after(schedule, verdicts);
    schedule->temperature =
        bounded_temperature(lam_factor(schedule) * run->temperatures[verdicts->turns - 1]);
    if (run_turns(run) % DRAWS_BLOCK == 0)
        lam_next(run, schedule);
}

void feedback_foresee(Run *run, Window *window) {
    const Schedule *schedule = &run->core.schedule;
    window_limit(window, run->counts.rejects - schedule->steering.refused);
    window->most_taken =
        (size_t)MIN((double)window->most_taken, run->counts.accepts - schedule->steering.taken);
}

void feedback_observe(Run *run, const Verdicts *verdicts) {
    Schedule *schedule = &run->core.schedule;
    const double rate = run->settings.cooling.rate;
    schedule->steering.refused += (double)(verdicts->turns - verdicts->taken_count);
    schedule->steering.taken += (double)verdicts->taken_count;
    const bool cools = schedule->steering.taken >= run->counts.accepts;
    if (!cools && schedule->steering.refused < run->counts.rejects)
        return;
    schedule->temperature = bounded_temperature(
        cools ? schedule->temperature * rate
              : schedule->temperature / or_else(run->settings.cooling.up, rate));
    schedule->steering.taken = schedule->steering.refused = 0;
}
