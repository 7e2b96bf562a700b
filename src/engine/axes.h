/* The shape of each axis's rows. A new component is a function and a row in its axis's file. */
#ifndef ANNEAL_ENGINE_AXES_H
#define ANNEAL_ENGINE_AXES_H

#include "engine/draws.h"
#include "engine/run.h"

typedef struct Schedule Schedule;
typedef struct Sampler Sampler;

typedef struct {
    Component about;
    /* T0, or NAN if the sample gives none. NULL for `auto`, which calibrate.c settles. */
    double (*find)(Sampler *sampler);
} StartRule;

/* The next few turns. Laws and rules shorten it until their thresholds hold whichever moves are
   taken, so that the loop need not return to them after each. */
typedef struct {
    size_t count;
    size_t most_taken;          /* it ends early once this many moves are taken */
    double temperature;         /* INFINITY takes the move, whatever the rule */
    const double *temperatures; /* of each turn, if they differ; else NULL */
    const float *variates;
    const double *thresholds;
} Window;

static inline double window_temperature(const Window *window, size_t turn) {
    return window->temperatures ? window->temperatures[turn] : window->temperature;
}

/* Keeps the window within `turns`, at least 1, after which something changes. */
static inline void window_limit(Window *window, double turns) {
    if ((double)window->count > turns)
        window->count = (size_t)turns;
}

/* How a window went. */
typedef struct {
    size_t turns, voids; /* the latter are those whose picks named no move */
    const Taken *taken;
    size_t taken_count;
    double cost_before;
} Verdicts;

/* How many moves in a row have now been refused, if it was `before` as the window began. */
static inline uint64_t verdicts_refusals(const Verdicts *verdicts, uint64_t before) {
    return verdicts->taken_count > 0
               ? verdicts->turns - 1 - verdicts->taken[verdicts->taken_count - 1].turn
               : before + verdicts->turns;
}

typedef enum {
    LAW_STRETCHES, /* goes from T0 to Tf in any number of steps, unless its pace is given */
    LAW_FIXED,     /* goes at its own pace */
    LAW_LEVEL,     /* does not cool */
    LAW_ADAPTS,    /* follows the spread of the cost in each step */
    LAW_STEERS,    /* changes T at every move */
} LawKind;

typedef struct {
    Component about;
    LawKind kind;
    bool needs_budget, finds_t0;
    /* T for step number `step`, while `temperature` is still that of the step before. */
    double (*next)(Run *run, Schedule *schedule);

    /* The rest are optional. */
    /* The parameter that the user may give in place of a fit; NAN if open. */
    double (*given_pace)(const Settings *settings);
    /* The steps from top to bottom at a given pace, where a formula tells them. */
    double (*steps_needed)(const Run *run, const Schedule *schedule);
    void (*begin)(Run *run, Schedule *schedule);
    void (*foresee)(Run *run, Window *window);
    void (*observe)(Run *run, const Verdicts *verdicts);
} CoolingLaw;

typedef struct {
    Component about;
    /* The moves of the schedule's present step, for each chain; where lengths are fitted to the
       budget, its weight. */
    double (*moves)(Run *run, Schedule *schedule);
    /* Optional: the accepted moves that end a step of this length early. */
    double (*enough)(const Run *run, double moves);
} LengthRule;

typedef struct {
    Component about;
    Variate variate;
    bool ignores_temperature, needs_budget;
    bool floods;   /* T is a height above accept.floor, which the cost must stay under */
    bool balanced; /* a chain at one T follows Boltzmann's distribution */

    /* All are optional. */
    double warmth; /* for a rule with no `chance`: its T where Metropolis would have 1 */
    /* What it multiplies T by at this cost. */
    double (*unit)(const Run *run, double cost);
    /* P(accept) for any d, where the rule has one. */
    double (*chance)(Run *run, double delta, double temperature);
    /* Without this, each threshold is T times its variate. */
    void (*thresholds)(Run *run, Window *window);
    /* As in Extras; they are given the run. */
    Lift (*lift)(void *run, double delta);
    bool (*judge)(void *run, size_t turn, double delta);
    void (*begin)(Run *run);
    void (*observe)(Run *run, const Verdicts *verdicts);
} AcceptRule;

typedef enum { DRAW_RANDOM, DRAW_SEQUENTIAL, DRAW_SHUFFLED } DrawKind;
typedef enum { CHOOSE_EACH, CHOOSE_BEST, CHOOSE_FIRST } Choice;

typedef struct {
    Component about;
    DrawKind draw;
    Choice choice;
} Order;

typedef struct {
    Component about;
    /* May replace the solution. Returns the T to cool from. NULL where the run does not reheat. */
    double (*reheat)(Run *run);
    bool gradual;
} ReheatRule;

typedef struct {
    Component about;
    /* Both are NULL where the chains run one after another. A leg is a stretch of one chain. */
    void (*begin_step)(Run *run);
    void (*next_leg)(Run *run);
    bool ladder; /* T0 and Tf are the ends of a fixed set of temperatures */
} ChainMethod;

/* Each ends at a NULL name. */
extern const StartRule start_rules[];
extern const CoolingLaw cooling_laws[];
extern const LengthRule length_rules[];
extern const AcceptRule accept_rules[];
extern const Order orders[];
extern const ReheatRule reheat_rules[];
extern const ChainMethod chain_methods[];

typedef struct {
    const StartRule *t0;
    const CoolingLaw *cooling;
    const LengthRule *length;
    const AcceptRule *accept;
    const Order *order;
    const ReheatRule *reheat;
    const ChainMethod *chains;
} Rules;

Rules rules_of(const Settings *settings);
/* The default of one of the component's parameters; NAN if it has no such number. */
double component_default(const Component *component, const char *key);

#endif
