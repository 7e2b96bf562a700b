/* The inside of a run, shared by the engine's files. Costs here are minimised. */
#ifndef ANNEAL_ENGINE_STATE_H
#define ANNEAL_ENGINE_STATE_H

#include "engine/axes.h"
#include "engine/expression.h"
#include "engine/meter.h"
#include "engine/trace.h"

enum { STATE_ALIGNMENT = 64 };

/* What a descent's steps are fitted by. */
typedef enum {
    FIT_LENGTHS, /* each step gets a share of the budget */
    FIT_COOLING, /* lengths are literal, and the cooling is stretched to fill the budget */
    FIT_NOTHING,
} Fit;

/* What the settings come to on this model, before any move is made. */
typedef struct {
    Budget budget;
    Fit fit;
    Advice advice;
    StartKind start;
    double moves;   /* expected of the whole budget; NAN without one */
    double steps;   /* of a descent, where nothing else decides them */
    double reheats; /* for each chain; may be INFINITY */
    double target;
    uint32_t chains;
    uint32_t states; /* chains that are held at once */
    bool has_frozen_test;
    /* A descent ends when a frozen test fires, and also */
    bool ends_with_share;  /* when its share of the budget is spent, */
    bool ends_with_steps;  /* or when it has made its planned steps. */
    bool stops_with_steps; /* The latter ends its chain too, where no reheat is left. */
    bool advised_reheat, open_order;
} Plan;

/* The settings' expressions in N and `neighbours`, worked out; NAN where open or off. */
typedef struct {
    double samples, steps, rejects, accepts, shortest, longest, enough, history, age, candidates;
    double window, idle_steps, idle_moves, stale_moves, frozen_steps, frozen_moves, interval;
} Counts;

/* One descent. It is a plain value, so a copy can be run ahead to see what is coming. */
struct Schedule {
    double top, bottom; /* the T of step 0, and the T to end at */
    double temperature;
    double steps;     /* planned from top to bottom; may be INFINITY */
    double pace;      /* the law's own parameter, such as the geometric rate */
    uint64_t step;    /* from 0 at the top */
    uint64_t climb;   /* steps of gradual heating that come first, */
    uint64_t climbed; /* and how many of them are made */
    double from, to;  /* its share of the budget */
    double weight, weight_done;
    double progress;  /* of the whole budget, as formulas see it */
    double deviation; /* of the cost over the last step */
    double ratio;     /* of this step's T to the last one's */
    Random random;
    struct {
        double acceptance, goal, weight; /* Lam's running share, its target and its smoothing */
        double taken, refused;
        double judged, voids,
            real; /* picks lately, those that named no move, and the others' share */
        double warm_up, level, changed, change_sum; /* self-tuning Lam's first moves */
        bool held;                                  /* Connolly's T stays put */
    } steering;
};

typedef struct {
    Tally before;
    Mark end;
    uint64_t enough; /* the value of Tally.accepted that ends it */
    double temperature;
    double from; /* the progress at its start */
} Step;

/* What the frozen tests have counted since the descent began. */
typedef struct {
    uint64_t since, steps, idle_steps, quiet_steps;
    uint64_t changes_before;
    bool off;
} Frost;

typedef struct {
    double cost;
    uint64_t cursor;    /* its moves so far, which place it in a sweep */
    uint64_t next_step; /* the first one that its model has not been told of */
    Contest contest;
    uint32_t at_rung; /* which chain stands at the rung of this index */
    uint64_t swaps_tried, swaps_made;
} Chain;

/* All that changes as a run advances, apart from the arrays. Saved as it is. */
typedef struct {
    uint64_t seed;
    Ended ended;
    Tally tally;
    Meter meter;
    Schedule schedule;
    Step step;
    Frost frost;
    Mark leg_end;
    Random start_random, problem_random;
    double seconds;
    double start_cost; /* as loaded, for calibration; then as given, for the record */
    double harvested;  /* the cost of Run.best_solution */
    struct {
        double cost;
        uint64_t at;
    } earlier; /* the best of the chains that are over, which the next knows nothing of */
    double t0, tf, best_temperature;
    double deluge_floor;
    double first_steps, first_pace, descent_moves; /* for run_plan */
    double last_length, last_uphill_rate;
    double effective_size;
    uint64_t calibration, steps, reheats;
    uint64_t chain_reheats; /* those of the chain under way */
    uint64_t leg;           /* counts a population's legs in a step, and a ladder's in all */
    uint32_t chain;         /* of those that run one after another */
    uint32_t active, lead;  /* the state that moves, and the one whose cost is shown */
    struct {
        double level; /* the demon's energy, or step counting's bound */
        uint64_t count;
    } rule;
    bool t0_guessed;
} Core;

typedef struct ChanceMemo ChanceMemo;

struct Run {
    Draws draws;
    _Alignas(64) double thresholds[DRAWS_BLOCK + BATCH_SLACK];
    _Alignas(64) double temperatures[DRAWS_BLOCK];
    _Alignas(64) Pick picks[DRAWS_BLOCK];
    Taken taken[DRAWS_BLOCK];
    Window window;

    const Model *model;
    Settings settings;
    Rules rules;
    Plan plan;
    Counts counts;
    double variables[VARIABLE_COUNT];
    Formula *length_formula, *cooling_formula, *accept_formula;

    Core core;
    char *states; /* Plan.states of them, `stride` apart */
    size_t stride;
    Chain *chains;
    Rung *rungs;
    double *best_solution, *earlier_solution;
    double *history;        /* late acceptance's costs */
    uint64_t *change_times; /* the latest changes, for a frozen test over a window of moves */
    size_t history_length, change_times_length;
    Trace *trace;

    /* None of these affects the result. */
    double *scratch, *shown; /* solutions */
    ChanceMemo *memo;
    MoveReport *report;
    size_t lookahead;
    uint64_t slice;
    double clock_mark;
    char *failure;
};

/* Temperatures stay where products with them neither overflow nor turn subnormal. */
static inline double bounded_temperature(double temperature) {
    return CLAMP(temperature, 1e-200, 1e200);
}

static inline double or_else(double value, double otherwise) {
    return isnan(value) ? otherwise : value;
}

/* Converts a cost between the engine's sign and the user's. */
static inline double signed_cost(const Run *run, double cost) {
    return run->model->maximise ? 0 - cost : cost;
}

static inline void *state_of(const Run *run, uint32_t chain) {
    return run->states + chain * run->stride;
}

static inline double run_progress(const Run *run) {
    return meter_progress(&run->core.meter, run->core.tally.moves);
}

/* How many moves have been put to the acceptance rule, which places the run in its variates. */
static inline uint64_t run_turns(const Run *run) {
    return run->core.tally.moves - run->core.tally.passed_over;
}

static inline bool run_reached(const Run *run, Mark mark) {
    return run->core.tally.moves >= meter_moves_at(&run->core.meter, mark);
}

/* A run with its plan made and its arrays allocated, but no start. It may have failed. */
Run *state_new(const Model *model, const Settings *settings, uint64_t seed);
/* Ends the run with "cause; remedy", unless it has failed already. */
void state_fail(Run *run, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Whether the run has failed, in the engine or in the user's code. */
bool state_failed(Run *run);

/* The run's own time passes only between these two. */
void state_start_clock(Run *run);
double state_read_clock(Run *run);

#endif
