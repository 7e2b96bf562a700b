/* An array is the quickest tour to read, but a move must shift up to half of it. While that costs
   more than it saves, a large tour is read through a rope, by a second build of the same kernel.
   Each city has the same position either way, so the choice changes no result. */
#ifndef ANNEAL_PROBLEMS_TSP_ROPING_H
#define ANNEAL_PROBLEMS_TSP_ROPING_H

#include "problems/tsp/tour.h"

/* A neighbourhood on a rope. */
struct Roped {
    const Kernel *kernel;
    /* The time that the rope adds to each move tried, and for each root of the cities to each move
       taken. The unit is the time to shift one city in the array. */
    double tried_toll, taken_toll;
    /* Optional: renews what else the state holds, once the tour is an array again. */
    void (*index)(const void *data, void *state);
};

/* Lets a model of many cities take turns between its kernel and the roped one. */
void roping_offer(Model *model, const Roped *roped);

/* rope_rearrange, for roped kernels. True if the cities have new slots. */
bool roping_rearrange(const Tour *tour, uint32_t first, const Part *parts, uint32_t count);

#endif
