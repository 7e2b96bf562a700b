#include "problems/maxcut/kernel.h"

#include "problems/maxcut/spins.h"

G_STATIC_ASSERT((int)FORM_BLOCK <= (int)BATCH_SLACK);

/* Variables whose flips were all judged at once. Bit i stands for variable first + i. */
typedef struct {
    uint32_t first, end;
    uint64_t passing, uphill; /* of those that the sweep has yet to reach */
} Block;

typedef struct {
    Spins spins;
    const uint8_t *unlinked;
    Block block;
} Context;

typedef struct {
    uint32_t variable;
} Move;

INLINE Context open_state(const void *data, void *state, G_GNUC_UNUSED Isa isa) {
    const Flips *flips = data;
    return (Context){.spins = spins_open(flips, state), .unlinked = flips->form.unlinked};
}

INLINE double propose(Context *context, Pick pick, G_GNUC_UNUSED double threshold, Move *move) {
    move->variable = pick_below(&pick, context->spins.adjacency.vertices);
    return spins_delta(&context->spins, move->variable);
}

INLINE void apply(Context *context, const Move *move) {
    spins_flip(&context->spins, move->variable);
}

INLINE void keep_best(Context *context) {
    const Spins *spins = &context->spins;
    journal_sync(spins->journal, spins->kept, spins->steps, spins->adjacency.vertices, 1);
}

/* A constant width makes this vector code with no tail. The verdicts are cut off at the first
   variable that a flip among them may affect. */
INLINE Block judge_block(const Context *context, uint32_t first, const double *thresholds,
                         size_t most) {
    uint64_t passing = 0, uphill = 0;
#pragma GCC unroll 1
    for (uint64_t i = 0; i < FORM_BLOCK; i++) {
        const double delta = spins_delta(&context->spins, first + i);
        passing |= (uint64_t)(delta <= thresholds[i]) << i;
        uphill |= (uint64_t)(delta > 0) << i;
    }
    most = MIN(most, FORM_BLOCK);
    const size_t lead = (size_t)__builtin_ctzll(passing | UINT64_C(1) << (most - 1));
    const size_t count = MIN(most, lead + context->unlinked[first + lead]);
    const uint64_t mask = UINT64_MAX >> (FORM_BLOCK - count);
    return (Block){first, first + (uint32_t)count, passing & mask, uphill & ~passing & mask};
}

/* For bars that each flip moves. */
INLINE size_t scan_singly(const Context *context, uint64_t first, Bars bars, size_t count,
                          uint64_t *uphill, Move *move, double *delta) {
    for (size_t i = 0; i < count; i++) {
        move->variable = (uint32_t)(first + i);
        *delta = spins_delta(&context->spins, move->variable);
        if (*delta <= bar_at(bars, i))
            return i;
        *uphill += *delta > 0;
    }
    return count;
}

/* A block outlasts the flips within it, so going from one to the next costs a few instructions
   and no branch that is hard to predict. */
INLINE size_t scan(Context *context, uint64_t first, Bars bars, size_t count, uint64_t *uphill,
                   Move *move, double *delta) {
    if (bars.lifted)
        return scan_singly(context, first, bars, count, uphill, move, delta);
    Block *block = &context->block;
    while (!block->passing) {
        *uphill += (uint64_t)__builtin_popcountll(block->uphill);
        const size_t done = MAX(block->end, first) - first;
        if (done == count)
            return count;
        *block =
            judge_block(context, (uint32_t)(first + done), bars.thresholds + done, count - done);
    }
    const uint64_t later = block->passing - 1;
    const uint64_t passed_over = block->uphill & later & ~block->passing;
    *uphill += (uint64_t)__builtin_popcountll(passed_over);
    move->variable = block->first + (uint32_t)__builtin_ctzll(block->passing);
    block->uphill ^= passed_over;
    block->passing &= later;
    *delta = spins_delta(&context->spins, move->variable);
    return move->variable - first;
}

#define LOOP_KERNEL kernel
#define LOOP_OPEN open_state
#define LOOP_SCAN scan
#define LOOP_VECTORS
#include "engine/loop.h"

const Kernel *spins_kernel(void) {
    return &kernel;
}
