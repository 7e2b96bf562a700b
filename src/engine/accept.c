/* The acceptance axis. A move is taken when its delta is at most a threshold, so the loop needs
   one comparison and no exp. Rules that compare with earlier costs are in bounds.c. */
#include "base/maths.h"
#include "engine/bounds.h"
#include "engine/chance.h"

static double metropolis_chance(Run *run G_GNUC_UNUSED, double delta, double temperature) {
    return delta <= 0 ? 1 : steady_exp(-delta / temperature);
}

static double barker_chance(Run *run, double delta, double temperature) {
    if (delta <= 0 && run->settings.accept.always_downhill)
        return 1;
    return 1 / (1 + steady_exp(delta / temperature));
}

static double threshold_chance(Run *run G_GNUC_UNUSED, double delta, double temperature) {
    return delta <= temperature;
}

static double greedy_chance(Run *run G_GNUC_UNUSED, double delta,
                            double temperature G_GNUC_UNUSED) {
    return delta <= 0;
}

static double tsallis_chance(Run *run, double delta, double temperature) {
    const double shape = 1 - run->settings.accept.q;
    if (delta <= 0 || shape == 0)
        return metropolis_chance(run, delta, temperature);
    return steady_pow(fmax(0, 1 - shape * delta / temperature), 1 / shape);
}

static double flat_probability(const Run *run) {
    return run->settings.accept.probability *
           steady_pow(run->settings.accept.rate, (double)run->core.schedule.step);
}

static double flat_chance(Run *run, double delta, double temperature G_GNUC_UNUSED) {
    return delta <= 0 ? 1 : flat_probability(run);
}

static void flat(Run *run, Window *window) {
    const double probability = flat_probability(run);
    for (size_t i = 0; i < window->count; i++)
        run->thresholds[i] = window->variates[i] <= probability ? INFINITY : 0;
}

static double bound_of(const Run *run) {
    return run->settings.accept.bound * fabs(run->core.tally.cost);
}

static double bounded_chance(Run *run, double delta, double temperature) {
    return delta <= bound_of(run) ? metropolis_chance(run, delta, temperature) : 0;
}

static bool bounded(void *run, size_t turn G_GNUC_UNUSED, double delta) {
    return delta <= bound_of(run);
}

static double relative_unit(const Run *run, double cost) {
    return cost != 0 ? steady_pow(fabs(cost), run->settings.accept.power) : 0;
}

static double relative_chance(Run *run, double delta, double temperature) {
    return metropolis_chance(run, delta, temperature * relative_unit(run, run->core.tally.cost));
}

/* A scale above 0 leaves an infinite threshold infinite. */
static Lift relative(void *rule, double delta G_GNUC_UNUSED) {
    const Run *run = rule;
    const double unit = relative_unit(run, run->core.tally.cost);
    return (Lift){.scale = MAX(unit, G_MINDOUBLE)};
}

const AcceptRule accept_rules[] = {
    {{"metropolis", "P = exp(-d/T)", "The classic rule, and the one to beat.",
      .origin = "Metropolis et al. 1953"},
     VARIATE_EXPONENTIAL,
     .balanced = true,
     .chance = metropolis_chance},
    {{"barker",
      "P = 1 / (1 + exp(d/T)), for downhill moves too unless accept.downhill = always",
      "Also called Glauber or heat bath. It samples as Metropolis does, and takes fewer moves.",
      "Barker 1965",
      {{"accept.downhill", "random"}}},
     VARIATE_LOGISTIC,
     .balanced = true,
     .chance = barker_chance},
    {{"threshold", "taken if d <= T", "Threshold accepting: annealing without the random draw.",
      .origin = "Dueck and Scheuer 1990"},
     VARIATE_ONE,
     .chance = threshold_chance},
    {{"greedy", "taken if d <= 0", "The baseline that any annealing should beat.", .origin = NULL},
     VARIATE_ONE,
     .ignores_temperature = true,
     .chance = greedy_chance,
     .thresholds = zero_thresholds},
    {{"formula",
      "P = accept.p for d > 0, clipped to 0..1",
      "For a probability function of your own, such as 1 / (1 + (d/T)^2).",
      NULL,
      {{"accept.p", "auto"}}},
     VARIATE_UNIFORM,
     .chance = chance_of_formula,
     .thresholds = chance_thresholds,
     .judge = chance_judge},
    {{"tsallis",
      "P = max(0, 1 - (1-q) * d/T)^(1/(1-q))",
      "q = 0 is the linear rule and q = 1 is Metropolis; above 1, the tail is heavy.",
      "Tsallis and Stariolo 1996",
      {{"accept.q", "-5"}}},
     VARIATE_TSALLIS,
     .chance = tsallis_chance},
    {{"flat",
      "P = probability * rate^step, whatever d is",
      "To see whether the size of d matters. With both at 1 it is a random walk.",
      "Ogbu and Smith 1990",
      {{"accept.probability", "0.5"}, {"accept.rate", "0.9"}}},
     VARIATE_UNIFORM,
     .ignores_temperature = true,
     .chance = flat_chance,
     .thresholds = flat},
    {{"bounded",
      "P = exp(-d/T) if d <= bound * |cost|, else 0",
      "Metropolis without its rare large jumps.",
      "Chen and Hsieh 2014",
      {{"accept.bound", "0.02"}}},
     VARIATE_EXPONENTIAL,
     .chance = bounded_chance,
     .judge = bounded},
    {{"relative",
      "P = exp(-d / (T * |cost|^power))",
      "Where the best cost is near 0: the search cools as it gets there.",
      "Bohachevsky et al. 1986",
      {{"accept.power", "1"}}},
     VARIATE_EXPONENTIAL,
     .unit = relative_unit,
     .chance = relative_chance,
     .lift = relative},
    {{"deluge",
      "taken if cost + d <= floor + T. An open floor is 0 where costs stay above that",
      "The great deluge, classically with cooling = linear. The floor is a cost beyond reach.",
      "Dueck 1993",
      {{"accept.floor", "auto"}}},
     VARIATE_ONE,
     .floods = true,
     .lift = deluge_lift},
    {{"record",
      "taken if cost + d <= best + deviation * |best|",
      "Record-to-record travel: one parameter and no schedule.",
      "Dueck 1993",
      {{"accept.deviation", "0.01"}}},
     VARIATE_ONE,
     .ignores_temperature = true,
     .thresholds = zero_thresholds,
     .lift = record_lift},
    {{"late",
      "taken if cost + d is at most the cost `history` moves ago",
      "Late acceptance: free of the cost's scale. A longer history converges more slowly.",
      "Burke and Bykov 2017",
      {{"accept.history", "1000"}}},
     VARIATE_ONE,
     .ignores_temperature = true,
     .thresholds = late_thresholds,
     .lift = late_lift,
     .begin = late_begin,
     .observe = late_observe},
    {{"step-counting",
      "taken if cost + d <= a bound, which becomes the cost every `history` moves",
      "As late acceptance, with one number in place of the list.",
      "Bykov and Petrovic 2016",
      {{"accept.history", "1000"}}},
     VARIATE_ONE,
     .ignores_temperature = true,
     .thresholds = counting_thresholds,
     .lift = counting_lift,
     .begin = counting_begin,
     .observe = counting_observe},
    {{"demon", "taken if d <= D; then D <- D - d. D starts at T0 and is capped at T",
      "Uphill moves are paid for by earlier downhill ones.",
      .origin = "Creutz 1983; Wood and Downs 1998"},
     VARIATE_ONE,
     /* The demon holds about T, and a cap several times that drains it slowly. */
     .warmth = 6,
     .thresholds = demon_thresholds,
     .lift = demon_lift,
     .begin = demon_begin},
    {{"bachelor",
      "taken if d <= T * ((a/age)^power - 1) * (1 - progress)^decay, where a counts the moves "
      "since "
      "the last taken one",
      "Old bachelor acceptance: the longer it is stuck, the more it takes. Use cooling = constant.",
      "Hu, Kahng and Tsao 1995",
      {{"accept.age", "neighbours"}, {"accept.power", "2"}, {"accept.decay", "0.5"}}},
     VARIATE_ONE,
     .needs_budget = true,
     .thresholds = bachelor_thresholds,
     .observe = bachelor_observe},
    {.about.name = NULL},
};
