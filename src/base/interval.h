/* Interval arithmetic: each result holds the values that the operation can give, with room for any
   order of rounding. Where it could give NaN, the result is unknown: an end is NaN. */
#ifndef ANNEAL_BASE_INTERVAL_H
#define ANNEAL_BASE_INTERVAL_H

#include <math.h>
#include <stdbool.h>

typedef struct {
    double low, high;
} Interval;

static inline bool interval_is_known(Interval x) {
    return x.low <= x.high;
}

/* The operands must be known. A truth is 0 or 1. */
typedef Interval IntervalOperation(Interval a, Interval b);
IntervalOperation interval_sum, interval_difference, interval_product, interval_quotient;
IntervalOperation interval_power, interval_min, interval_max, interval_hull;
IntervalOperation interval_less, interval_greater, interval_either_truth;
Interval interval_abs(Interval x);
/* Adds that room to a result that was worked out elsewhere. */
Interval interval_rounded(Interval x);

#endif
