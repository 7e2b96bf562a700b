/* What passes between the engine and a problem's compiled loop (loop.h). Plugins are built against
   this file, so it needs no library. Costs here are always minimised. */
#ifndef ANNEAL_ENGINE_KERNEL_H
#define ANNEAL_ENGINE_KERNEL_H

#include "base/isa.h"
#include "base/random.h"

#include <math.h>
#include <stdbool.h>

/* A move is named by a fraction in [0, 1), scaled by 2^64, which its problem reads digit by digit.
   If the first digits' bases multiply to the size of the neighbourhood, evenly spaced fractions
   name each move once. So one `propose` serves every order. */
typedef uint64_t Pick;

/* The next digit, in 0 .. base - 1. All bases of one move should multiply to less than 2^56. */
static inline uint32_t pick_below(Pick *pick, uint32_t base) {
    const Wide product = (Wide)*pick * base;
    *pick = (Pick)product;
    return (uint32_t)(product >> 64);
}

/* What the digits have left, uniform on (0, 1). */
static inline double pick_unit(Pick pick) {
    return ((double)(int64_t)(pick >> 12) + 0.5) * 0x1p-52;
}

/* One of the count * (count - 1) / 2 pairs with *low < *high < count, for count >= 2. */
static inline void pick_pair(Pick *pick, uint32_t count, uint32_t *low, uint32_t *high) {
    /* A rectangle of that many cells, whose corner above the diagonal is turned over. */
    const uint32_t column = pick_below(pick, count / 2);
    const uint32_t row = pick_below(pick, (count - 1) | 1) + (~count & 1);
    const uint32_t turned = -(uint32_t)(row <= column); /* a mask, as a branch would be a gamble */
    const uint32_t even = count & ~1U;
    *low = column ^ ((column ^ (even - 1 - column)) & turned);
    *high = row ^ ((row ^ (even - row)) & turned);
}

/* The delta of a pick that names no move from this solution: it is counted and never taken. */
#define NO_MOVE ((double)NAN)

/* What the loop counts. Positions are values of `moves`. */
typedef struct {
    double cost, best;
    double origin;       /* a cost near the others, which keeps the sums precise */
    double sum, squares; /* of cost - origin and its square, over the moves up to `summed_to` */
    double last_delta;   /* of the last accepted move */
    uint64_t moves, accepted, uphill, uphill_accepted;
    uint64_t changes;     /* accepted moves that changed the cost */
    uint64_t passed_over; /* moves that had no turn of their own, since they were in a Contest */
    uint64_t summed_to, changed_at, best_at;
    bool best_is_current; /* and not yet kept */
} Tally;

/* Brings the sums up to `position`; the cost has not changed since they were last brought up. */
static inline void tally_sum(Tally *tally, uint64_t position) {
    const double offset = tally->cost - tally->origin;
    const double weighted = offset * (double)(int64_t)(position - tally->summed_to);
    tally->sum += weighted;
    tally->squares += weighted * offset;
    tally->summed_to = position;
}

/* How far past a batch's last threshold a kernel may read, so that its vectors need no tail. */
enum { BATCH_SLACK = 64 };

/* Under a rule that follows the cost, threshold t stands for max(0, scale * t + shift). */
typedef struct {
    double scale, shift;
} Lift;

/* The move that has turn i is taken when its delta is at most bar_at(bars, i). */
typedef struct {
    const double *thresholds;
    bool lifted;
    Lift lift;
} Bars;

INLINE double bar_at(Bars bars, size_t turn) {
    if (!bars.lifted)
        return bars.thresholds[turn];
    const double bar = bars.lift.scale * bars.thresholds[turn] + bars.lift.shift;
    return bar > 0 ? bar : 0;
}

/* Moves that share a turn, which goes to the best of them. A contest may span batches. */
typedef struct {
    uint64_t size, seen;
    bool hasty; /* the first downhill move completes it */
    Pick pick;
    double delta;
} Contest;

typedef struct {
    size_t turn;
    uint64_t position;
    double delta, cost;
} Taken;

/* What only some components ask of the loop. Each pointer may be NULL. */
typedef struct {
    size_t turns; /* the batch ends after this many, */
    size_t most;  /* or once this many moves are taken */
    Taken *taken; /* gets each of those */
    Contest *contest;
    /* Has the last word on an uphill move. */
    bool (*judge)(void *rule, size_t turn, double delta);
    /* The lift after a taken move of this delta. It is also asked as a batch begins, with 0. */
    Lift (*lift)(void *rule, double delta);
    void *rule;
} Extras;

typedef struct {
    const Pick *picks; /* NULL asks a scanning kernel for moves first, first + 1, ... */
    uint64_t first;
    const double *thresholds; /* for each turn */
    size_t count;
    double target; /* the batch ends once the best cost is this low */
    const Extras *extras;
} Batch;

typedef void WalkFunction(const void *data, void *state, const Batch *batch, Tally *tally);

typedef struct {
    WalkFunction *const *walk; /* indexed by Isa */
    /* The exact deltas of some moves, none of which is made. */
    void (*probe)(const void *data, void *state, const Pick *picks, size_t count, double *deltas);
    bool scans;
} Kernel;

#endif
