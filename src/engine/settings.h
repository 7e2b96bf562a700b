/* How to anneal: a variant's keys as typed values. Each field is named after its key.

   A number that is open (`auto`) or off is NAN, and such a formula is NULL. */
#ifndef ANNEAL_ENGINE_SETTINGS_H
#define ANNEAL_ENGINE_SETTINGS_H

#include "base/diag.h"
#include "engine/component.h"
#include "engine/model.h"

/* The text of a number or a formula. */
typedef const char *Expression;

/* The variables that an expression may use. Each scope includes those before it. */
typedef enum {
    SCOPE_INSTANCE, /* N, neighbours */
    SCOPE_STEP,     /* T, T0, step, progress */
    SCOPE_MOVE,     /* d, cost, best */
} Scope;

typedef enum { BUDGET_NONE, BUDGET_MOVES, BUDGET_SECONDS } BudgetKind;

typedef struct {
    BudgetKind kind;
    double amount;
} Budget;

typedef enum { FINAL_AUTO, FINAL_PROBE, FINAL_NUMBER } FinalKind;
typedef enum { WINDOW_STEP, WINDOW_RUN, WINDOW_MOVES } WindowKind;

typedef struct {
    Budget budget;
    double target;       /* a cost, in the user's sign */
    bool stop_at_budget; /* stop = budget */
    StartKind start;
    const double *start_solution; /* for START_GIVEN */
    const Component *axes[AXIS_COUNT];

    struct {
        double value; /* t0 = NUMBER */
        double acceptance, factor, mean, max, scale;
        Expression samples;
    } t0;
    struct {
        FinalKind final_kind;
        double final, rate, power, base, beta, offset, speed, q, ratio, delta, lambda, weight, up;
        Expression steps, rejects, accepts;
        Expression t; /* SCOPE_STEP */
    } cooling;
    struct {
        Expression formula; /* length = NUMBER or FORMULA; SCOPE_STEP */
        bool fit;           /* length.scale = fit, rather than literal */
        Expression min, max, accepted;
    } length;
    struct {
        bool always_downhill; /* accept.downhill = always, rather than random */
        double q, probability, rate, bound, power, floor, deviation, decay;
        Expression p; /* SCOPE_MOVE */
        Expression history, age;
    } accept;
    struct {
        Expression count;
        bool sequential; /* order.draw = sequential, rather than random */
    } order;
    struct {
        double count, factor, peak, growth;
    } reheat;
    struct {
        double temperature, ratio, acceptance, count;
        WindowKind window_kind;
        Expression window; /* for WINDOW_MOVES */
        Expression idle_steps, idle_moves, stale_moves, steps, moves;
    } frozen;
    struct {
        double count;
        Expression interval;
    } chains;
} Settings;

/* Everything open or off, and each axis at its default. Whoever chooses another component also
   fills in the defaults of its parameters. */
Settings settings_open(void);

/* NULL if the text is a valid expression; else "cause; remedy", for the caller to free. */
char *expression_fault(Expression text, Scope scope);

/* Whether the settings have this value on this axis. */
bool axis_is(const Settings *settings, Axis axis, const char *name);
bool settings_use_temperature(const Settings *settings);

/* NULL if the components go together; else "cause; remedy", and *key is the key to point at. */
const char *settings_conflict(const Settings *settings, const char **key);

#endif
