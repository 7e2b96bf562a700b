#include "engine/state.h"

#include "base/clock.h"
#include "base/text.h"
#include "engine/chance.h"
#include "engine/plan.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_REMEMBERED = 100000000 };

void state_fail(Run *run, const char *format, ...) {
    if (run->failure)
        return;
    va_list arguments;
    va_start(arguments, format);
    run->failure = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    run->core.ended = ENDED_FAILED;
}

bool state_failed(Run *run) {
    const char *cause = run->model->type->failure ? run->model->type->failure(run->model) : NULL;
    if (cause)
        state_fail(run, "%s", cause);
    return run->failure != NULL;
}

static double own_clock(const Run *run) {
    return clock_cpu() + (run->model->type->waited ? run->model->type->waited(run->model) : 0);
}

void state_start_clock(Run *run) {
    run->clock_mark = own_clock(run) - run->core.seconds;
}

double state_read_clock(Run *run) {
    run->core.seconds = own_clock(run) - run->clock_mark;
    return run->core.seconds;
}

static Formula *compile(Run *run, const char *key, Expression text, Scope scope) {
    if (!text)
        return NULL;
    g_autofree char *why = NULL;
    Formula *formula = expression_compile(text, scope, run->variables, &why);
    if (!formula)
        state_fail(run, "%s: %s", key, why);
    return formula;
}

static double count_of(Run *run, const char *key, Expression text) {
    g_autoptr(Formula) formula = compile(run, key, text, SCOPE_INSTANCE);
    if (!formula)
        return NAN;
    const double value = formula_value(formula);
    if (!isfinite(value))
        state_fail(run, "%s = %s gives %g on this instance; make it a finite count", key, text,
                   value);
    return fmax(1, round(value));
}

static void work_out_expressions(Run *run) {
    const Settings *settings = &run->settings;
    run->variables[VARIABLE_N] = (double)run->model->variables;
    run->variables[VARIABLE_NEIGHBOURS] = (double)run->model->neighbours;
    run->length_formula = compile(run, "length", settings->length.formula, SCOPE_STEP);
    run->cooling_formula = compile(run, "cooling.t", settings->cooling.t, SCOPE_STEP);
    run->accept_formula = compile(run, "accept.p", settings->accept.p, SCOPE_MOVE);
    run->counts = (Counts){
        .samples = count_of(run, "t0.samples", settings->t0.samples),
        .steps = count_of(run, "cooling.steps", settings->cooling.steps),
        .rejects = count_of(run, "cooling.rejects", settings->cooling.rejects),
        .accepts = count_of(run, "cooling.accepts", settings->cooling.accepts),
        .shortest = count_of(run, "length.min", settings->length.min),
        .longest = count_of(run, "length.max", settings->length.max),
        .enough = count_of(run, "length.accepted", settings->length.accepted),
        .history = count_of(run, "accept.history", settings->accept.history),
        .age = count_of(run, "accept.age", settings->accept.age),
        .candidates = count_of(run, "order.count", settings->order.count),
        .window = count_of(run, "frozen.window", settings->frozen.window),
        .idle_steps = count_of(run, "frozen.idle-steps", settings->frozen.idle_steps),
        .idle_moves = count_of(run, "frozen.idle-moves", settings->frozen.idle_moves),
        .stale_moves = count_of(run, "frozen.stale-moves", settings->frozen.stale_moves),
        .frozen_steps = count_of(run, "frozen.steps", settings->frozen.steps),
        .frozen_moves = count_of(run, "frozen.moves", settings->frozen.moves),
        .interval = count_of(run, "chains.interval", settings->chains.interval),
    };
    if (run->counts.shortest > run->counts.longest)
        state_fail(run, "length.min is above length.max on this instance; swap or change them");
}

static size_t remembered(Run *run, const char *key, double count) {
    if (count <= MOST_REMEMBERED)
        return (size_t)count;
    state_fail(run, "%s needs %s entries, over the limit of %s; make it smaller", key,
               text_count(count).text, text_count(MOST_REMEMBERED).text);
    return 0;
}

static size_t stride_of(const Model *model) {
    return (model->state_size / STATE_ALIGNMENT + 1) * STATE_ALIGNMENT;
}

static void allocate(Run *run) {
    const Settings *settings = &run->settings;
    if (axis_is(settings, AXIS_ACCEPT, "late"))
        run->history_length = remembered(run, "accept.history", run->counts.history);
    if (settings->frozen.acceptance > 0 && settings->frozen.window_kind == WINDOW_MOVES)
        run->change_times_length = remembered(
            run, "frozen.window", ceil(settings->frozen.acceptance * run->counts.window));
    if (run->plan.chains > run->plan.states)
        run->earlier_solution = g_new0(double, run->model->solution_length + 1);
    run->history = g_new0(double, run->history_length + BATCH_SLACK);
    run->change_times = g_new0(uint64_t, run->change_times_length);
    run->chains = g_new0(Chain, run->plan.states);
    run->rungs = g_new0(Rung, run->plan.states);
    run->stride = stride_of(run->model);
    run->states = aligned_alloc(STATE_ALIGNMENT, run->plan.states * run->stride);
    if (run->states)
        memset(run->states, 0, run->plan.states * run->stride);
    else
        state_fail(run, "the run's %sB do not fit in memory; %s",
                   text_count((double)(run->plan.states * run->stride)).text,
                   run->plan.states > 1 ? "lower chains.count"
                                        : "use a smaller instance, or raise ulimit -v");
}

Run *state_new(const Model *model, const Settings *settings, uint64_t seed) {
    Run *run = g_aligned_alloc0(1, sizeof(Run), STATE_ALIGNMENT);
    run->model = model;
    run->settings = *settings;
    run->rules = rules_of(settings);
    run->core.seed = seed;
    run->best_solution = g_new0(double, model->solution_length + 1);
    run->scratch = g_new0(double, model->solution_length + 1);
    run->shown = g_new0(double, model->solution_length + 1);
    run->trace = g_malloc0(sizeof(Trace));

    const char *key = NULL;
    const char *conflict = settings_conflict(settings, &key);
    if (conflict)
        state_fail(run, "%s", conflict);
    work_out_expressions(run);
    if (run->failure)
        return run;
    plan_make(run);
    allocate(run);
    if (run->accept_formula)
        run->memo = chance_memo_new(run);

    Variate variate = run->rules.accept->variate;
    if (variate == VARIATE_LOGISTIC && settings->accept.always_downhill)
        variate = VARIATE_HALF_LOGISTIC;
    draws_open(&run->draws, seed, variate, 1 - settings->accept.q, isa_best());
    return run;
}

void run_free(Run *run) {
    if (!run)
        return;
    formula_free(run->length_formula);
    formula_free(run->cooling_formula);
    formula_free(run->accept_formula);
    free(run->states);
    g_free(run->chains);
    g_free(run->rungs);
    g_free(run->best_solution);
    g_free(run->earlier_solution);
    g_free(run->history);
    g_free(run->change_times);
    g_free(run->trace);
    g_free(run->scratch);
    g_free(run->shown);
    chance_memo_free(run->memo);
    g_free(run->failure);
    g_aligned_free(run);
}

size_t run_footprint(const Model *model, const Settings *settings) {
    const double states = rules_of(settings).chains->next_leg ? settings->chains.count : 1;
    return sizeof(Run) + sizeof(Trace) + (size_t)states * stride_of(model) +
           3 * model->solution_length * sizeof(double);
}
