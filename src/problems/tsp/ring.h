/* A tour that also knows where each city is and how long each edge is. */
#ifndef ANNEAL_PROBLEMS_TSP_RING_H
#define ANNEAL_PROBLEMS_TSP_RING_H

#include "problems/tsp/roping.h"
#include "problems/tsp/route.h"

typedef struct {
    Tour tour;
    const Cities *cities;
    uint32_t *slot;  /* of each city in `order`; without a rope, that is its position */
    int32_t *length; /* of the edge that leaves each position; stale on a rope */
    /* Room for what a move shifts. */
    uint32_t *spare_order;
    int32_t *spare_length;
} Ring;

/* Fills in the rest from the tour's order. */
void ring_index(const Ring *ring);
/* How many cities following the route would shift: all but its longest stretch. */
uint32_t ring_shifts(const Ring *ring, const Route *route);
/* Makes the tour follow a route whose places count from the position `origin`. A route of
   single cities is read forward if it `rises`. */
void ring_follow(const Ring *ring, const Route *route, uint32_t origin, bool rises);

#endif
