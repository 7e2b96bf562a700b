/* The constants were fitted to meshes, geometric graphs, trees and random graphs. */
#include "problems/bisection/advice.h"

#include "base/maths.h"

enum { MOST_DESCENTS = 100000 };

/* How firmly a cut holds on a level. In a mesh that is the level's spread. Where the cut runs
   between clusters, it is only what the coarsest level's comes to over a longer border, or one
   edge. */
static double firmness(const Hierarchy *hierarchy, uint32_t depth) {
    const Level *level = &hierarchy->levels[depth], *top = &hierarchy->levels[hierarchy->depth];
    const double longer = sqrt((double)level->adjacency.vertices / top->adjacency.vertices);
    const double least = fmax(0.22 * level->spread, level_mean_weight(level));
    return fmin(fmax(top->spread / longer, least), level->spread);
}

/* The temperature at which `auto` takes up a depth. Only the coarsest level should melt.
   The others refine what they are given, and a good cut runs through their lighter edges. */
static double entry_temperature(const Hierarchy *hierarchy, uint32_t depth) {
    double temperature = (hierarchy->depth > 0 ? 0.31 : 0.38) * firmness(hierarchy, 0);
    for (uint32_t coarse = 1; coarse <= depth; coarse++) {
        const double share = coarse == hierarchy->depth ? 0.47 : 0.27 / (1 + 0.07 * coarse);
        temperature = fmax(share * firmness(hierarchy, coarse), 1.05 * temperature);
    }
    return temperature;
}

static double last_temperature(const Hierarchy *hierarchy) {
    return (hierarchy->depth > 0 ? 0.05 : 0.1) * hierarchy->levels[0].spread;
}

/* This goes by the temperatures that `auto` would have, so that a user's own schedule, whatever its
   range, passes through every level. */
uint32_t advised_depth(const Hierarchy *hierarchy, double progress) {
    uint32_t depth = hierarchy->depth;
    if (depth == 0)
        return 0;
    const double hot = entry_temperature(hierarchy, depth);
    const double temperature = hot * steady_pow(last_temperature(hierarchy) / hot, progress);
    while (depth > 0 && temperature <= entry_temperature(hierarchy, depth - 1))
        depth--;
    return depth;
}

double advised_imbalance(const Hierarchy *hierarchy) {
    const Level *finest = hierarchy->levels;
    const double vertices = finest->adjacency.vertices;
    /* A weak penalty lets the cut wander, but below half of this, one side would take all. */
    const double least = finest->weight / 2 / (vertices * vertices);
    return least + 0.005 * finest->spread;
}

/* The penalty for moving a typical vertex keeps step with the level's edges. It is stiffer on the
   coarser levels, since the finer ones cannot shift much of the graph. */
double advised_stiffness(const Hierarchy *hierarchy, const Level *level) {
    const Level *finest = hierarchy->levels;
    if (level == finest)
        return 1;
    const double size = (double)finest->adjacency.vertices / level->adjacency.vertices;
    const double coarseness = steady_pow((double)level->depth / hierarchy->depth, 0.7);
    return steady_pow(8, coarseness) *
           fmax(level_mean_weight(level) / level_mean_weight(finest), 1) / (size * size);
}

static double descents_in(const Hierarchy *hierarchy, double moves) {
    const Level *finest = hierarchy->levels;
    const double vertices = finest->adjacency.vertices;
    /* Past some length, a descent gains less than a fresh one would. */
    if (hierarchy->depth == 0)
        return moves / (10 * vertices * fmax(vertices, 200));
    /* The coarse levels settle where the cut will run, largely by luck, so many short descents beat
       a long one. The shortest useful one follows the size of the cut and that of the graph. */
    const double uncontracted = hierarchy->levels[hierarchy->depth].weight / finest->weight;
    const double most = moves / (2500 + vertices * (2 + 38 * uncontracted));
    /* With moves to spare they grow longer too, above all where the levels hold no clear cut. */
    return fmin(most, sqrt(most) * 0.8 / (uncontracted + 0.04));
}

Advice advised_schedule(const Hierarchy *hierarchy, double moves) {
    const bool flat = hierarchy->depth == 0;
    return (Advice){.t0 = entry_temperature(hierarchy, hierarchy->depth),
                    .tf = last_temperature(hierarchy),
                    .steps = flat ? 0 : 5 + 5 * hierarchy->depth / 2,
                    .order = "sequential",
                    .reheat = "reset",
                    .reheats =
                        (uint32_t)CLAMP(descents_in(hierarchy, moves) - 1, 0, MOST_DESCENTS)};
}
