#include "problems/maxcut/terms.h"

#include "problems/graph/adjacency.h"
#include "problems/maxcut/maxcut.h"

/* An edge is cut when x[from] + x[to] - 2 x[from] x[to] is 1. */
static void set_cut_terms(Terms *terms) {
    const Graph *graph = terms->graph;
    terms->coupling = 2;
    for (uint32_t i = 0; i < graph->count; i++) {
        const double weight = graph->weights.any ? adjacency_round(graph, graph_weight(graph, i))
                                                 : graph_weight(graph, i);
        terms->linear[graph->edges[i].from] -= weight;
        terms->linear[graph->edges[i].to] -= weight;
    }
}

static void set_qubo_terms(Terms *terms, bool maximise) {
    const Graph *graph = terms->graph;
    terms->coupling = maximise ? -1 : 1;
    for (uint32_t i = 0; i < graph->count; i++)
        if (graph->edges[i].from == graph->edges[i].to)
            terms->linear[graph->edges[i].from] =
                terms->coupling * adjacency_round(graph, graph_weight(graph, i));
}

Terms terms_of(const Instance *instance) {
    const Graph *graph = instance->data;
    Terms terms = {.graph = graph, .linear = g_new0(double, graph->vertices)};
    if (instance->problem == &maxcut_problem)
        set_cut_terms(&terms);
    else
        set_qubo_terms(&terms, instance->maximise);
    return terms;
}

double terms_cost(const Instance *instance, const double *solution) {
    const double cost = instance->problem == &maxcut_problem
                            ? graph_cut(instance->data, solution)
                            : qubo_energy(instance->data, solution);
    return instance->maximise ? -cost : cost;
}
