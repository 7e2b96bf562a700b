/* Max-Cut and QUBO as one kind of problem. The cost to minimise is

       constant + sum of linear[v] * x[v] + coupling * sum over edges of weight * x[from] * x[to]

   where loops are no edges. */
#ifndef ANNEAL_PROBLEMS_MAXCUT_TERMS_H
#define ANNEAL_PROBLEMS_MAXCUT_TERMS_H

#include "problems/graph/graph.h"

typedef struct {
    const Graph *graph;
    double *linear; /* the holder frees it */
    double constant, coupling;
} Terms;

Terms terms_of(const Instance *instance);
/* By the instance's own definition, but minimised. */
double terms_cost(const Instance *instance, const double *solution);

#endif
