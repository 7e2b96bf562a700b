/* A weighted graph as a list of edges: the instance of bisection, Max-Cut and QUBO alike. */
#ifndef ANNEAL_PROBLEMS_GRAPH_GRAPH_H
#define ANNEAL_PROBLEMS_GRAPH_GRAPH_H

#include "problems/graph/weights.h"
#include "problems/problem.h"

/* from <= to. Only a QUBO has loops, which are its diagonal. */
typedef struct {
    uint32_t from, to;
} Edge;

typedef struct {
    uint32_t vertices, count, capacity;
    Edge *edges;
    Weights weights;
    double total;  /* of the weights' magnitudes */
    Point *places; /* for pictures; NULL until the first is drawn */
} Graph;

/* With room for about `expected` edges. */
Graph *graph_new(uint32_t vertices, uint32_t expected);
/* Takes a Graph; fits Problem.free_data. */
void graph_free(void *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_free)

void graph_add(Graph *graph, uint32_t one, uint32_t other, double weight);

static inline double graph_weight(const Graph *graph, uint32_t edge) {
    return weights_at(graph->weights, edge);
}

/* The index of an edge that joins the same vertices as an earlier one, or graph->count. */
uint32_t graph_repeated_edge(const Graph *graph);
/* Fails if a sum of weights could be too large to count exactly. */
bool graph_check_total(const Graph *graph, Place place, Diag *diag);

/* The weight of the edges whose ends differ in `sides`. */
double graph_cut(const Graph *graph, const double *sides);

/* Takes over the graph. The summary counts its vertices and edges by these names. */
Instance *graph_instance(const Problem *problem, Graph *graph, const char *vertices,
                         const char *edges);

#endif
