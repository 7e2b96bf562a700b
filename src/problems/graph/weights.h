/* An array of weights in as little memory as its values allow. */
#ifndef ANNEAL_PROBLEMS_GRAPH_WEIGHTS_H
#define ANNEAL_PROBLEMS_GRAPH_WEIGHTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* At most one is set, and neither while all weights are 1. */
typedef struct {
    double *any;
    int8_t *small;
} Weights;

static inline bool weights_vary(Weights weights) {
    return weights.any || weights.small;
}

static inline double weights_at(Weights weights, size_t index) {
    return weights.any ? weights.any[index] : weights.small ? weights.small[index] : 1;
}

/* For a weight that they can hold. */
static inline void weights_set(Weights weights, size_t index, double weight) {
    if (weights.any)
        weights.any[index] = weight;
    else if (weights.small)
        weights.small[index] = (int8_t)weight;
}

/* Room for `count` weights of the kind that `like` holds. */
Weights weights_new(Weights like, size_t count);
void weights_resize(Weights *weights, size_t count);
/* Sets the weight that follows the first `used`, and widens them all if it needs that. */
void weights_append(Weights *weights, size_t used, size_t capacity, double weight);
void weights_clear(Weights *weights);

#endif
