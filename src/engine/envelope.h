/* Proven bounds on the thresholds of a probability formula. With them the loop refuses most moves
   at full speed, and the formula judges only the close calls, so every verdict is the formula's.
   Whether a refused move counts as uphill or as void may depend on its threshold, so other bounds
   need another ENGINE_REVISION. */
#ifndef ANNEAL_ENGINE_ENVELOPE_H
#define ANNEAL_ENGINE_ENVELOPE_H

#include "engine/expression.h"

#include <string.h>

enum {
    ENVELOPE_SHIFT = 21, /* four bins for each power of two */
    ENVELOPE_BINS = (32 << (23 - ENVELOPE_SHIFT)) + 1,
};

/* For each bin of draws: every uphill move up to `taken` is taken, and none above `refused`. That
   holds while the variables stay in their ranges. */
typedef struct {
    Interval ranges[VARIABLE_COUNT];
    double taken[ENVELOPE_BINS], refused[ENVELOPE_BINS];
} Envelope;

/* Those of one formula, each built when it is first needed. */
typedef struct Envelopes Envelopes;

Envelopes *envelopes_new(Expression text, const Formula *formula);
void envelopes_free(Envelopes *envelopes);
/* One for any d, cost and best, and about these values of the others. It lasts to the next call. */
const Envelope *envelopes_find(Envelopes *envelopes, const double *variables);

/* By its leading bits, from 0 for the draw 1 on down to 2^-32. */
static inline int32_t envelope_bin(float draw) {
    int32_t bits = 0;
    memcpy(&bits, &draw, sizeof bits);
    return (127 << (23 - ENVELOPE_SHIFT)) - (bits >> ENVELOPE_SHIFT);
}

#endif
