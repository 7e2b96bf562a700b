#include "problems/bisection/moves.h"

#include "problems/bisection/advice.h"
#include "problems/bisection/balance.h"
#include "problems/bisection/kernel.h"

/* For edges of weight 1. */
static const double johnson_imbalance = 0.05;

/* Balancing a side of one vertex grows it, always by the vertex that adds least to the cut. */
static void start_by_growing(const Model *model, Random *random, double *solution) {
    const Halves *halves = model->data;
    memset(solution, 0, model->solution_length * sizeof(double));
    solution[random_below(random, halves->graph->vertices)] = 1;
    g_autofree void *state = g_malloc0(model->state_size);
    Split split = split_open(halves, state);
    split_load(&split, solution);
    balance(&split);
    split_export(halves, state, solution);
}

static void start(const Model *model, StartKind kind, Random *random, double *solution) {
    if (kind == START_HEURISTIC) {
        start_by_growing(model, random, solution);
        return;
    }
    uint32_t left = (uint32_t)model->solution_length, ones = left / 2;
    for (; left > 0; left--) {
        const bool one = random_below(random, left) < ones;
        solution[left - 1] = one;
        ones -= one;
    }
}

static double load(const Model *model, void *state, const double *solution) {
    const Halves *halves = model->data;
    Split split = split_open(halves, state);
    split_load(&split, solution);
    /* A chain that stopped in mid-descent may come back unbalanced. */
    const bool repaired = balance(&split);
    memcpy(split.kept, split.sides, model->solution_length);
    return repaired || !halves->graph->weights.any ? split.totals->cut
                                                   : graph_cut(halves->graph, solution);
}

static void current(const Model *model, const void *state, double *solution) {
    split_export(model->data, state, solution);
}

static void kept(const Model *model, const void *state, double *solution) {
    const Halves *halves = model->data;
    const uint8_t *sides = layout_read(state, halves->kept);
    for (size_t vertex = 0; vertex < model->solution_length; vertex++)
        solution[vertex] = sides[vertex];
}

static void refine_fully(Split *split) {
    while (split->level->depth > 0)
        split_refine(split);
}

static double begin_step(const Model *model, void *state, const Stage *stage, Random *random) {
    const Halves *halves = model->data;
    const Hierarchy *hierarchy = &halves->hierarchy;
    Split split = split_open(halves, state);
    const uint32_t depth = advised_depth(hierarchy, stage->progress);
    if (depth > split.level->depth) {
        refine_fully(&split);
        split_coarsen(&split,
                      hierarchy_finer(hierarchy, hierarchy_any_coarsest(hierarchy, random), depth));
    }
    /* A schedule may stay hot for long. A level that would melt waits until it is cooler. */
    while (split.level->depth > depth &&
           stage->temperature < hierarchy->levels[split.level->finer].spread * 0.8)
        split_refine(&split);
    return split_cost(&split);
}

static double settle(const Model *model, void *state) {
    Split split = split_open(model->data, state);
    refine_fully(&split);
    balance(&split);
    return split_cost(&split);
}

static Advice advise(const Model *model, double moves) {
    const Halves *halves = model->data;
    return advised_schedule(&halves->hierarchy, moves);
}

static void destroy(Model *model) {
    Halves *halves = model->data;
    hierarchy_clear(&halves->hierarchy);
    g_free(halves);
    g_free(model);
}

#define SHARED_HOOKS                                                                               \
    .start = start, .load = load, .current = current, .kept = kept, .destroy = destroy,            \
    .settle = settle

static const ModelType flip_type = {SHARED_HOOKS};
static const ModelType multilevel_type = {SHARED_HOOKS, .advise = advise, .begin_step = begin_step};

static Model *model_of(const Graph *graph, Hierarchy hierarchy, const ModelType *type,
                       double imbalance) {
    Halves *halves = g_new(Halves, 1);
    *halves = (Halves){.graph = graph, .hierarchy = hierarchy, .imbalance = imbalance};
    const uint32_t count = graph->vertices;
    Model *model = g_new(Model, 1);
    *model = (Model){.type = type,
                     .kernel = split_kernel(hierarchy.depth > 0),
                     .data = halves,
                     .state_size = halves_lay_out(halves),
                     .solution_length = count,
                     .variables = count,
                     .neighbours = count > 1 ? count : 0,
                     .moves_per_second = 1.5e8,
                     .usual_moves = fmax(fmin(1e8, 2e5 * count), 200.0 * count)};
    return model;
}

static Model *prepare_flip(const Instance *instance, const Options *options,
                           G_GNUC_UNUSED Diag *diag) {
    const Graph *graph = instance->data;
    const double usual = johnson_imbalance * (graph->total > 0 ? graph->total / graph->count : 1);
    return model_of(graph, hierarchy_flat(graph), &flip_type,
                    options_number(options, "imbalance", usual));
}

static Model *prepare_multilevel(const Instance *instance, const Options *options,
                                 G_GNUC_UNUSED Diag *diag) {
    const Hierarchy hierarchy = hierarchy_of(instance->data);
    return model_of(instance->data, hierarchy, &multilevel_type,
                    options_number(options, "imbalance", advised_imbalance(&hierarchy)));
}

const Neighbourhood bisection_neighbourhoods[] = {
    {{.name = "flip",
      .rule = "Any vertex changes sides. The cost is the cut plus imbalance * (the difference of "
              "the sides' sizes)^2, and only balanced partitions count as results",
      .use = "The textbook move; good on random graphs, poor on meshes",
      .origin = "Johnson et al. 1989",
      .reads = {{"imbalance", "auto"}}},
     prepare_flip},
    {{.name = "multilevel",
      .rule = "The same for vertices at the cut, on ever finer versions of the graph as a descent "
              "goes on, so that whole clusters move first",
      .use = "The best choice; on a graph without clusters it is flip",
      .reads = {{"imbalance", "auto"}}},
     prepare_multilevel},
    {.about.name = NULL},
};
