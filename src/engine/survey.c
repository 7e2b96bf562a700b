#include "engine/survey.h"

#include "base/maths.h"
#include "base/text.h"

enum {
    DESCENT_PASSES = 20, /* over the neighbourhood, at most */
    DESCENT_STAGES = 16,
    SAMPLES_PER_RATIO = 2000, /* for each move that a variable has */
    MOST_SAMPLES = 100000,
    BUDGET_DOUBLINGS = 6,
    CURVE_POINTS = 64,
    BISECTIONS = 24,
};

/* Annealing does its work between the T at which a local optimum has about this many open uphill
   moves for each variable, and the T at which it has this many. */
#define HOT_ACTIVITY 0.25
#define COLD_ACTIVITY 0.002
#define MOST_HOT_SHARE 0.15

/* How far a rule's T may be from that of Metropolis, as a power of e. */
#define MATCH_RANGE 40.0

static double moves_per_variable(const Model *model) {
    return fmax(1, (double)model->neighbours / (double)MAX(model->variables, 1));
}

/* The uphill moves around a local optimum, or as near one as the allowance reaches. */
static Sample sample_valley(Sampler *sampler, double *halfway_cost) {
    const Run *run = sampler->run;
    const double pass = (double)run->model->neighbours;
    const size_t moves = sampler_afford(sampler, DESCENT_PASSES * pass, 0.6);
    const size_t stage = moves / DESCENT_STAGES + 1;
    double idle = 0;
    for (size_t made = stage; made <= moves && idle < pass; made += stage) {
        idle = sampler_walk(sampler, 0, stage) > 0 ? 0 : idle + (double)stage;
        if (made <= moves / 2)
            *halfway_cost = sampler->tally.cost;
    }
    const double wanted = fmin(SAMPLES_PER_RATIO * moves_per_variable(run->model), MOST_SAMPLES);
    return sampler_uphill(sampler, isnan(run->counts.samples)
                                       ? sampler_afford(sampler, wanted, 0.39)
                                       : sampler_size(sampler, 1));
}

static Range metropolis_range(const Run *run, const Sample *valley) {
    const Advice *advice = &run->plan.advice;
    const double ratio = moves_per_variable(run->model);
    const double asked = run->rules.t0->find ? NAN : run->settings.t0.acceptance;
    Range range = {advice->t0, advice->tf};
    if (!(range.hot > 0) || !isnan(asked))
        range.hot =
            sample_temperature(valley, or_else(asked, fmin(MOST_HOT_SHARE, HOT_ACTIVITY / ratio)));
    if (!(range.cold > 0))
        range.cold = sample_temperature(valley, COLD_ACTIVITY / ratio) *
                     (advice->colder > 0 ? advice->colder : 1);
    return range;
}

/* What uphill moves of these sizes add to the cost, which the downhill ones must undo. Each size
   stands for a number of moves that is its `power`. */
static double heat(Run *run, const AcceptRule *rule, const Sample *sample, double power,
                   double temperature) {
    double sum = 0;
    for (size_t i = 0; i < sample->count; i++)
        sum += steady_pow(sample->sizes[i], power + 1) *
               rule->chance(run, sample->sizes[i], temperature);
    return sum;
}

/* The least T at which the run's rule heats as Metropolis does at `temperature`. NAN if the rule
   does not pass through that. `t0` is what a formula sees as T0, or NAN for the T tried. */
static double matching(Run *run, const Sample *sample, double power, double temperature,
                       double t0) {
    const double wanted = heat(run, &accept_rules[0], sample, power, temperature);
    const double given_t0 = run->core.t0;
    double low = -MATCH_RANGE;
    double high = MATCH_RANGE;
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        const double tried = temperature * steady_exp(middle);
        run->core.t0 = or_else(t0, tried);
        *(heat(run, run->rules.accept, sample, power, tried) < wanted ? &low : &high) = middle;
    }
    run->core.t0 = given_t0;
    return low > -MATCH_RANGE && high < MATCH_RANGE ? temperature * steady_exp(high) : NAN;
}

/* The same for moves whose number grows evenly with their size, as it does near most optima. */
static double smooth_matching(Run *run, double temperature, double t0) {
    double sizes[CURVE_POINTS];
    for (size_t i = 0; i < CURVE_POINTS; i++)
        sizes[i] = temperature * ((double)i + 0.5) * 12 / CURVE_POINTS;
    const Sample curve = {.sizes = sizes, .count = CURVE_POINTS};
    return or_else(matching(run, &curve, 1, temperature, t0), temperature);
}

static Range convert(Run *run, const Sample *valley, Range range, double cost) {
    const double start_cost = run->core.tally.cost;
    run->core.tally.cost = cost;
    Range own = {.hot = smooth_matching(run, range.hot, NAN)};
    /* Where deltas come in whole steps, the rule must get hot enough to take the least. */
    const double least = sample_least(valley);
    if (least > 0 && run->rules.accept->chance(run, least, own.hot) == 0) {
        const Sample few = {.sizes = valley->sizes, .count = MIN(valley->count, 1000)};
        own.hot = fmax(own.hot, 1.5 * matching(run, &few, 0, range.hot, NAN));
    }
    own.cold = smooth_matching(run, range.cold, run->rules.t0->find ? run->core.t0 : own.hot);
    run->core.tally.cost = start_cost;
    return own;
}

/* The cost of a local optimum. A descent that was cut short would gain as much again with each
   doubling of its moves, up to the whole budget. */
static double foreseen_cost(double halfway, double last) {
    return last > 0 ? last * steady_pow(last / halfway, BUDGET_DOUBLINGS)
                    : last - BUDGET_DOUBLINGS * (halfway - last);
}

/* The level falls from the start's cost to somewhat below that of a local optimum. */
static Range deluge_range(Run *run, double valley_cost) {
    const double start = run->core.start_cost;
    const double gain = start - valley_cost;
    const double lowest = valley_cost - fmin(0.15 * fabs(valley_cost), 0.5 * gain);
    const double given = signed_cost(run, run->settings.accept.floor);
    const double floor = or_else(given, lowest > 0 ? 0 : lowest - fmax(gain, fabs(start)));
    if (given >= start)
        state_fail(run,
                   "the start's cost, %s, is already past accept.floor; use a floor that no "
                   "solution reaches",
                   text_cost(signed_cost(run, start)).text);
    run->core.deluge_floor = floor;
    return (Range){start - floor, lowest > floor ? lowest - floor : NAN};
}

Range survey(Sampler *sampler) {
    Run *run = sampler->run;
    const AcceptRule *rule = run->rules.accept;
    const Advice *advice = &run->plan.advice;
    const bool advised = advice->t0 > 0 && advice->tf > 0 &&
                         (run->rules.t0->find || isnan(run->settings.t0.acceptance));
    if (rule->ignores_temperature)
        return advised ? (Range){advice->t0, advice->tf} : (Range){1, NAN};

    g_auto(Sample) valley = {0};
    double halfway_cost = sampler->tally.cost;
    if (!advised || (rule->chance && !rule->balanced) || rule->floods)
        valley = sample_valley(sampler, &halfway_cost);
    if (rule->floods)
        return deluge_range(run, foreseen_cost(halfway_cost, sampler->tally.cost));
    const Range range = metropolis_range(run, &valley);
    if (rule->warmth > 0)
        return (Range){rule->warmth * range.hot, rule->warmth * range.cold};
    /* Rules with detailed balance reach the same distribution at the same T. */
    if (rule->balanced || !rule->chance || isnan(range.hot) || isnan(range.cold))
        return range;
    return convert(run, &valley, range, sampler->tally.cost);
}
