/* Removes variables that have at most three neighbours. Such a follower's best value is a function
   of theirs, and what it then adds to the cost can be written as terms among them. So the smaller
   problem that is left, the core, has the same optimum. */
#ifndef ANNEAL_PROBLEMS_MAXCUT_REDUCTION_H
#define ANNEAL_PROBLEMS_MAXCUT_REDUCTION_H

#include "problems/maxcut/terms.h"

enum { MOST_LEADERS = 3, WORTH_A_ROUND = 40 /* of removals: one variable in so many */ };

typedef struct {
    uint32_t variable, leaders[MOST_LEADERS];
    uint8_t count; /* of leaders */
    uint8_t best;  /* bit k is its value when the leaders' values are the bits of k */
} Follower;

typedef struct {
    GArray *followers; /* in the order of their removal */
    bool *follows;     /* for each variable */
    Graph *core;       /* on all variables, where followers have no edge; NULL if there are none */
} Reduction;

/* Turns `terms` into those of the core, which keeps at least `least` variables. */
Reduction reduction_of(Terms *terms, uint32_t least);
void reduction_clear(Reduction *reduction);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reduction, reduction_clear)

/* Gives each follower its best value. */
void followers_follow(const GArray *followers, double *solution);

#endif
