/* Which vertices of a level become one vertex of the next. */
#ifndef ANNEAL_PROBLEMS_BISECTION_GROUPING_H
#define ANNEAL_PROBLEMS_BISECTION_GROUPING_H

#include "problems/bisection/level.h"

typedef struct {
    uint32_t largest; /* in the graph's own vertices */
    uint32_t ball;    /* unless 0, groups begin as balls of this many of the level's vertices */
} GroupSizes;

/* Groups each vertex with close neighbours. With `random` NULL it goes in the vertices' own order,
   which is quicker and cuts a lattice into even blocks. */
Groups grouping_find(const Level *fine, GroupSizes limits, Random *random);

#endif
