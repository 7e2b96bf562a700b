/* What ends a descent of the `sweep` and `core` neighbourhoods. Neither step can make the cost
 * worse. */
#ifndef ANNEAL_PROBLEMS_MAXCUT_POLISH_H
#define ANNEAL_PROBLEMS_MAXCUT_POLISH_H

#include "problems/maxcut/spins.h"

/* Makes downhill flips until none is left. */
void polish_descend(const Spins *spins);

/* Where the solution differs from the anchor, it does so in patches with no edge between them. This
   undoes each patch that made the cost worse, and makes the result the anchor. On a lattice the
   patches are many, so a series of short descents keeps the best of each in every region. */
void polish_merge(const Spins *spins);

#endif
