#include "engine/envelope.h"

#include "engine/chance.h"

#include <string.h>

enum {
    BIN_SHIFT = 20,                    /* eight bins for each power of two */
    TOP_BIN = 127 << (23 - BIN_SHIFT), /* that of the draw 1 */
    GRID_POINTS = 80,
};

/* The grid of deltas, in units of T. */
#define GRID_START 0x1p-4
#define GRID_RATIO 1.2

bool envelope_suits(Expression text) {
    /* d stands once, and no term can change its sign, so each operation keeps or flips the order of
       its results. A minus that opens exp() is harmless, since exp is positive. */
    static const char term[] = "exp\\(-?|sqrt|min|max|t0?|step|progress|neighbours|n|"
                               "[0-9.]+(e-?[0-9]+)?|[+*/^(), ]";
    g_autofree char *pattern = g_strdup_printf("^(?>%s)*+d(?>%s)*+$", term, term);
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static float least_draw_in(int32_t bin) {
    const int32_t bits = (TOP_BIN - bin) << BIN_SHIFT;
    float draw = 0;
    memcpy(&draw, &bits, sizeof draw);
    return draw;
}

void envelope_build(Envelope *envelope, Run *run, double temperature) {
    double delta = temperature * GRID_START;
    const double first = chance_of_formula(run, delta, temperature);
    int32_t bin = 0;
    for (int point = 0; point < GRID_POINTS && bin < ENVELOPE_BINS; point++) {
        delta *= GRID_RATIO;
        const double chance = chance_of_formula(run, delta, temperature);
        /* Once it is seen to fall, it falls everywhere. The factor covers rounding. */
        for (; bin < ENVELOPE_BINS && chance < first && chance * 1.001 < least_draw_in(bin); bin++)
            envelope->bounds[bin] = delta;
    }
    for (; bin < ENVELOPE_BINS; bin++)
        envelope->bounds[bin] = INFINITY;
}

void envelope_apply(const Envelope *envelope, const Window *window, double *thresholds) {
    for (size_t i = 0; i < window->count; i++) {
        int32_t bits = 0;
        memcpy(&bits, &window->variates[i], sizeof bits);
        thresholds[i] = envelope->bounds[TOP_BIN - (bits >> BIN_SHIFT)];
    }
}
