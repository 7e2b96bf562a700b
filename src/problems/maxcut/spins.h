/* The state of a Max-Cut or QUBO run. A flip's delta is its variable's step times its field. */
#ifndef ANNEAL_PROBLEMS_MAXCUT_SPINS_H
#define ANNEAL_PROBLEMS_MAXCUT_SPINS_H

#include "problems/journal.h"
#include "problems/layout.h"
#include "problems/maxcut/advice.h"
#include "problems/maxcut/form.h"

/* A model's data: the form, and where a state holds the arrays of Spins. */
typedef struct {
    Form form;
    Traits traits;
    ModelType type;
    size_t steps, fields, kept, anchor, journal;
} Flips;

/* A state's parts, at hand. */
typedef struct {
    Adjacency adjacency;
    double coupling;
    int8_t *steps;  /* what a flip would add to each variable: 1 at 0, and -1 at 1 */
    double *fields; /* form_field of each variable */
    int8_t *kept;   /* the steps of the best solution */
    int8_t *anchor; /* the steps of the solution that this descent began with */
    Journal *journal;
} Spins;

/* Sets the offsets, and returns the size of a state. */
size_t flips_lay_out(Flips *flips);

INLINE Spins spins_open(const Flips *flips, void *state) {
    return (Spins){.adjacency = flips->form.adjacency,
                   .coupling = flips->form.coupling,
                   .steps = layout_at(state, flips->steps),
                   .fields = layout_at(state, flips->fields),
                   .kept = layout_at(state, flips->kept),
                   .anchor = layout_at(state, flips->anchor),
                   .journal = layout_at(state, flips->journal)};
}

INLINE double spins_delta(const Spins *spins, size_t variable) {
    return spins->steps[variable] * spins->fields[variable];
}

/* Goes in rounds, of which the last adds 0 past the end. Their number differs less between
   variables than the degree does, so the processor predicts it. */
INLINE void add_to_each(double *fields, const uint32_t *to, size_t count, double change) {
    enum { ROUND = ADJACENCY_SLACK };
    static const double ones_first[2 * ROUND] = {1, 1, 1, 1};
    for (; count > ROUND; count -= ROUND, to += ROUND)
        for (size_t i = 0; i < ROUND; i++)
            fields[to[i]] += change;
    for (size_t i = 0; i < ROUND; i++)
        fields[to[i]] += change * ones_first[ROUND - count + i];
}

INLINE void spins_flip(const Spins *spins, uint32_t variable) {
    const Adjacency *adjacency = &spins->adjacency;
    const double change = spins->coupling * spins->steps[variable];
    spins->steps[variable] = (int8_t)-spins->steps[variable];
    const size_t first = adjacency->first[variable], end = adjacency->first[variable + 1];
    if (weights_vary(adjacency->weights))
        for (size_t link = first; link < end; link++)
            spins->fields[adjacency->to[link]] += change * adjacency_weight(adjacency, link);
    else
        add_to_each(spins->fields, adjacency->to + first, end - first, change);
    journal_note(spins->journal, variable, 1);
}

/* Makes `solution` the current one, the kept one and the anchor. */
void spins_load(const Spins *spins, const Form *form, const double *solution);
void spins_export(const Form *form, const int8_t *steps, double *solution);
double spins_cost(const Spins *spins, const Form *form);

#endif
