/* Each vertex's neighbours side by side in memory, as moves need them. */
#ifndef ANNEAL_PROBLEMS_GRAPH_ADJACENCY_H
#define ANNEAL_PROBLEMS_GRAPH_ADJACENCY_H

#include "problems/graph/graph.h"

enum { ADJACENCY_SLACK = 4 };

/* An edge is two links, one from each end. Vertex v has links first[v] to first[v + 1] - 1. */
typedef struct {
    uint32_t vertices;
    uint32_t *first, *to;
    Weights weights;
} Adjacency;

/* Leaves out loops. Vertex v of the graph becomes numbers[v], or stays v if that is NULL. The
   weights are those of adjacency_round. `to` ends in ADJACENCY_SLACK more entries of 0. */
Adjacency adjacency_of(const Graph *graph, const uint32_t *numbers);
/* The same without the weights. */
Adjacency adjacency_unweighted(const Graph *graph);
void adjacency_clear(Adjacency *adjacency);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Adjacency, adjacency_clear)

/* Rounds a weight to the last bit of the graph's total, which leaves whole numbers as they are.
   Every sum of such weights is exact, so running totals never drift. */
double adjacency_round(const Graph *graph, double weight);

static inline double adjacency_weight(const Adjacency *adjacency, size_t link) {
    return weights_at(adjacency->weights, link);
}

static inline uint32_t adjacency_degree(const Adjacency *adjacency, uint32_t vertex) {
    return adjacency->first[vertex + 1] - adjacency->first[vertex];
}

static inline uint32_t adjacency_links(const Adjacency *adjacency) {
    return adjacency->first[adjacency->vertices];
}

/* The typical change in a cut when one vertex of a random partition changes sides: the mean, over
   the vertices that have edges, of the root of their squared weights. 0 if there are none. */
double adjacency_spread(const Adjacency *adjacency);

#endif
