/* The annealing loop: a template, compiled into each neighbourhood so that no move costs a call.
   Before including it, define

     Context   what a batch needs at hand, such as pointers into the model and the state
     Move      a proposed move
     double propose(Context *, Pick, double threshold, Move *)
               The move's delta, or NO_MOVE. It leaves the solution as it is. Once the delta is
               sure to exceed the threshold, any value above it and of the right sign will do.
     void apply(Context *, const Move *)
     void keep_best(Context *)
               Saves the current solution. It is called only just before leaving a best one.
     LOOP_KERNEL   the name of the `static const Kernel` to define
     LOOP_OPEN     Context f(const void *data, void *state, Isa)

   and, where the problem needs them,

     LOOP_VECTORS  to compile the loop for each instruction set
     LOOP_COST     double f(const Context *): the cost after `apply`, where summed deltas drift
     LOOP_SCORE    double f(const Context *, double cost): the cost to report, or INFINITY while
                   the solution is infeasible
     LOOP_REFUSED  void f(Context *, const Move *): learns of a refused move
     LOOP_SCAN     size_t f(Context *, uint64_t first, Bars, size_t count, uint64_t *uphill,
                            Move *, double *delta)
                   Tries moves first, first + 1, ... and returns how many were refused before one
                   that passes, which it describes. It adds the refused uphill ones to *uphill.
                   Lifted bars change from call to call; others hold for the whole batch.

   Make the functions INLINE. A file may include this again with another LOOP_KERNEL and LOOP_OPEN;
   the optional macros stay in force. */
#include "engine/kernel.h"

#define LOOP_PASTE(prefix, suffix) prefix##_##suffix
#define LOOP_JOIN(prefix, suffix) LOOP_PASTE(prefix, suffix)
#define LOOP_OWN(suffix) LOOP_JOIN(LOOP_KERNEL, suffix)
#define LOOP_VERSIONS(name, parameters, call) ISA_VERSIONS(name, parameters, call)

/* Makes the move at `position`. */
INLINE void LOOP_OWN(take)(Context *context, const Move *move, double delta, uint64_t position,
                           Tally *tally) {
#ifdef LOOP_SCORE
    const bool leaves_best = tally->best_is_current;
#else
    const bool leaves_best = tally->best_is_current && delta > 0;
#endif
    if (leaves_best) {
        keep_best(context);
        tally->best_is_current = false;
    }
    apply(context, move);
    tally_sum(tally, position - 1);
#ifdef LOOP_COST
    tally->cost = LOOP_COST(context);
#else
    tally->cost += delta;
#endif
    tally->last_delta = delta;
    tally->accepted++;
    tally->uphill_accepted += delta > 0;
    /* A branch here would be hard to predict. */
    const uint64_t changes = fabs(delta) > 0;
    tally->changes += changes;
    tally->changed_at += (position - tally->changed_at) & -changes;
#ifdef LOOP_SCORE
    const double score = LOOP_SCORE(context, tally->cost);
#else
    const double score = tally->cost;
#endif
    if (score < tally->best) {
        tally->best = score;
        tally->best_at = position;
        tally->best_is_current = true;
    }
}

/* Looks at picks until the contest is complete, and returns how many; more than `count` if it is
   not complete by then. */
INLINE size_t LOOP_OWN(choose)(Context *context, const Pick *picks, size_t count,
                               Contest *contest) {
    const size_t wanted = contest->size - contest->seen;
    const double enough = contest->hasty ? 0 : -INFINITY;
    double least = contest->seen > 0 ? contest->delta : INFINITY;
    size_t i = 0;
    size_t best = contest->seen > 0 ? SIZE_MAX : 0;
    for (const size_t end = wanted < count ? wanted : count; i < end && !(least < enough); i++) {
        Move move = {0};
        const double delta = propose(context, picks[i], INFINITY, &move);
        best += (i - best) & -(size_t)(delta < least);
        least = delta < least ? delta : least;
    }
    const bool complete = i == wanted || least < enough;
    contest->pick = best < i ? picks[best] : contest->pick;
    contest->delta = least;
    contest->seen = complete ? 0 : contest->seen + i;
    return complete ? i : count + 1;
}

INLINE void LOOP_OWN(run)(Context *context, Batch batch, Extras extras, Tally *tally) {
    Bars bars = {.thresholds = batch.thresholds, .lifted = extras.lift};
    if (extras.lift)
        bars.lift = extras.lift(extras.rule, 0);
    uint64_t uphill = 0;
    size_t taken = 0;
    size_t turn = 0;
    size_t passed_over = 0;
    while (turn < extras.turns) {
        Move move = {0};
        double delta = 0;
        bool passes = true;
#ifdef LOOP_SCAN
        if (!batch.picks) {
            const Bars rest = {bars.thresholds + turn, bars.lifted, bars.lift};
            turn += LOOP_SCAN(context, batch.first + turn, rest, extras.turns - turn, &uphill,
                              &move, &delta);
            if (turn == extras.turns)
                break;
        } else
#endif
        {
            if (extras.contest) {
                const size_t left = batch.count - turn - passed_over;
                const size_t seen = LOOP_OWN(choose)(context, batch.picks + turn + passed_over,
                                                     left, extras.contest);
                passed_over += seen - 1;
                if (seen > left)
                    break;
            }
            const double bar = bar_at(bars, turn);
            delta = propose(context, extras.contest ? extras.contest->pick : batch.picks[turn], bar,
                            &move);
            passes = __builtin_expect(delta <= bar, false);
        }
        uphill += delta > 0;
        passes = passes && (!extras.judge || delta <= 0 || extras.judge(extras.rule, turn, delta));
        turn++;
        if (!passes) {
#ifdef LOOP_REFUSED
            LOOP_REFUSED(context, &move);
#endif
            continue;
        }
        const uint64_t position = tally->moves + turn + passed_over;
        LOOP_OWN(take)(context, &move, delta, position, tally);
        if (extras.lift)
            bars.lift = extras.lift(extras.rule, delta);
        if (extras.taken)
            extras.taken[taken++] = (Taken){turn - 1, position, delta, tally->cost};
        if (taken == extras.most || tally->best <= batch.target)
            break;
    }
    tally->moves += turn + passed_over;
    tally->passed_over += passed_over;
    tally->uphill += uphill;
}

INLINE void LOOP_OWN(walk)(const void *data, void *state, const Batch *batch, Tally *tally,
                           Isa isa) {
    Context context = LOOP_OPEN(data, state, isa);
    if (batch->extras) {
        LOOP_OWN(run)(&context, *batch, *batch->extras, tally);
        return;
    }
    /* Compiled a second time, with no test for any extra and with the tally in registers. */
    Tally own = *tally;
    LOOP_OWN(run)(&context, *batch, (Extras){.turns = batch->count, .most = SIZE_MAX}, &own);
    *tally = own;
}

#ifdef LOOP_VECTORS
LOOP_VERSIONS(LOOP_OWN(walks), (const void *data, void *state, const Batch *batch, Tally *tally),
              LOOP_OWN(walk)(data, state, batch, tally, isa));
#else
static void LOOP_OWN(walk_any)(const void *data, void *state, const Batch *batch, Tally *tally) {
    LOOP_OWN(walk)(data, state, batch, tally, ISA_PORTABLE);
}

static WalkFunction *const LOOP_OWN(walks)[ISA_COUNT] = {LOOP_OWN(walk_any), LOOP_OWN(walk_any),
                                                         LOOP_OWN(walk_any)};
#endif

static void LOOP_OWN(probe)(const void *data, void *state, const Pick *picks, size_t count,
                            double *deltas) {
    Context context = LOOP_OPEN(data, state, ISA_PORTABLE);
    for (size_t i = 0; i < count; i++) {
        Move move = {0};
        deltas[i] = propose(&context, picks[i], INFINITY, &move);
    }
}

static const Kernel LOOP_KERNEL = {
    .walk = LOOP_OWN(walks),
    .probe = LOOP_OWN(probe),
#ifdef LOOP_SCAN
    .scans = true,
#endif
};

#undef LOOP_KERNEL
#undef LOOP_OPEN
