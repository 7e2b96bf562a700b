#include "problems/maxcut/advice.h"

#include "base/maths.h"
#include "problems/graph/search.h"

#include <gsl/gsl_sort.h>

/* The mean distance grows as the size's logarithm in a random graph, and as a root in a lattice. */
static bool is_lattice(const Adjacency *adjacency) {
    g_auto(Search) search = search_open(adjacency);
    search_from(&search, 0);
    double distances = 0;
    for (uint32_t i = 0; i < search.size; i++)
        distances += search.distance[search.queue[i]];
    /* A graph of small parts is the extreme case. */
    return search.size < adjacency->vertices / 4 ||
           distances / search.size > 1.8 * steady_ln(search.size);
}

/* A spin glass freezes at a fixed share of its spread. Penalty terms inflate the spread without
   raising that temperature, so the cheaper ways out of a local optimum bound both ends. */
Traits traits_of(const Adjacency *adjacency, double coupling, double *deltas, size_t count) {
    const double spread = adjacency_spread(adjacency) * fabs(coupling) / 2;
    Traits traits = {.t0 = 0.44 * spread, .tf = 0.085 * spread, .lattice = is_lattice(adjacency)};
    gsl_sort(deltas, 1, count);
    /* Weights with decimals may cancel only to within their rounding. */
    size_t level = 0;
    while (level < count && deltas[level] <= 1e-9 * spread)
        level++;
    if (level < count) {
        traits.t0 = fmin(traits.t0, deltas[level + (count - level) / 4]);
        /* Where deltas come in whole steps, there are no finer ones left to freeze. */
        const double cheap =
            fmax(0.18 * deltas[level + (count - level) / 16], 0.26 * deltas[level]);
        traits.tf = fmin(traits.tf, cheap);
    }
    traits.tf = fmin(traits.tf, traits.t0 / 5);
    return traits;
}

Advice traits_advice(const Traits *traits, uint32_t variables, double moves) {
    const double sweeps = moves / variables;
    /* Past some length, a descent gains less than a fresh one would. */
    const double longest = fmax(500, 0.0015 * variables * variables);
    const double descents = traits->lattice ? sqrt(sweeps) : sweeps / longest;
    /* In brief descents, changing the temperature often would take a good part of the time. */
    const bool brief = traits->lattice || (descents >= 2 && longest * variables < 2e5);
    return (Advice){.t0 = traits->t0,
                    .tf = traits->tf,
                    .steps = brief ? 20 : 0,
                    .order = "sequential",
                    .reheat = "reset",
                    .reheats = (uint32_t)CLAMP(descents - 1, 0, 1000)};
}
