/* Which vertices of a level become one vertex of the next. */
#ifndef ANNEAL_PROBLEMS_BISECTION_GROUPING_H
#define ANNEAL_PROBLEMS_BISECTION_GROUPING_H

#include "problems/bisection/level.h"

/* Groups each vertex with close neighbours, in groups of at most `largest` size. With `random`
   NULL it goes in the vertices' own order, which is quicker and cuts a lattice into even blocks. */
Groups grouping_find(const Level *fine, uint32_t largest, Random *random);

#endif
