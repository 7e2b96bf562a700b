/* Upper bounds on the thresholds of a probability formula. With them the loop refuses most moves at
   full speed, and the formula judges only the rest, so no verdict changes. */
#ifndef ANNEAL_ENGINE_ENVELOPE_H
#define ANNEAL_ENGINE_ENVELOPE_H

#include "engine/state.h"

enum { ENVELOPE_BINS = 32 * 8 + 1 };

typedef struct {
    double bounds[ENVELOPE_BINS]; /* by the leading bits of the draw */
} Envelope;

/* Whether the formula's form proves that it never both rises and falls with d, at one step. */
bool envelope_suits(Expression text);
void envelope_build(Envelope *envelope, Run *run, double temperature);
void envelope_apply(const Envelope *envelope, const Window *window, double *thresholds);

#endif
