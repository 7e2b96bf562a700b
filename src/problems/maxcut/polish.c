#include "problems/maxcut/polish.h"

void polish_descend(const Spins *spins) {
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t variable = 0; variable < spins->adjacency.vertices; variable++)
            if (spins_delta(spins, variable) < 0) {
                spins_flip(spins, variable);
                changed = true;
            }
    }
}

/* Moves a variable's anchor to its present value, and tells whether that changed it. */
static bool claim(const Spins *spins, uint32_t variable) {
    const bool differs = spins->anchor[variable] != spins->steps[variable];
    spins->anchor[variable] = spins->steps[variable];
    return differs;
}

/* Claims the patch around a claimed variable, patch[0], and returns its size. */
static uint32_t gather(const Spins *spins, uint32_t *patch) {
    const Adjacency *adjacency = &spins->adjacency;
    uint32_t size = 1;
    for (uint32_t i = 0; i < size; i++)
        for (uint32_t link = adjacency->first[patch[i]]; link < adjacency->first[patch[i] + 1];
             link++) {
            patch[size] = adjacency->to[link];
            size += claim(spins, adjacency->to[link]);
        }
    return size;
}

/* Returns the delta. */
static double flip_all(const Spins *spins, const uint32_t *patch, uint32_t size) {
    double delta = 0;
    for (uint32_t i = 0; i < size; i++) {
        delta += spins_delta(spins, patch[i]);
        spins_flip(spins, patch[i]);
        claim(spins, patch[i]);
    }
    return delta;
}

void polish_merge(const Spins *spins) {
    g_autofree uint32_t *patch = g_new(uint32_t, spins->adjacency.vertices + 1);
    for (uint32_t variable = 0; variable < spins->adjacency.vertices; variable++)
        if (claim(spins, variable)) {
            patch[0] = variable;
            const uint32_t size = gather(spins, patch);
            if (flip_all(spins, patch, size) >= 0)
                flip_all(spins, patch, size);
        }
}
