#include "problems/maxcut/flip.h"

#include "problems/maxcut/kernel.h"
#include "problems/maxcut/polish.h"
#include "problems/maxcut/terms.h"

enum { MOST_SAMPLED = 1024 };

/* Decides the variables in random order, each by its field, with the undecided ones at one half. */
static void start_greedily(const Form *form, Random *random, double *solution) {
    const uint32_t count = form->adjacency.vertices;
    g_autofree int8_t *steps = g_new0(int8_t, count);
    random_permutation(random, solution, count, 0);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t variable = form->numbers[(uint32_t)solution[i]];
        const double field = form_field(form, steps, variable);
        steps[variable] = (field == 0 ? random_below(random, 2) : field < 0) ? -1 : 1;
    }
    spins_export(form, steps, solution);
}

static void start(const Model *model, StartKind kind, Random *random, double *solution) {
    const Form *form = &((const Flips *)model->data)->form;
    if (kind == START_RANDOM) {
        for (size_t i = 0; i < model->solution_length; i++)
            solution[i] = random_below(random, 2);
    } else if (form->followers->len == 0) {
        start_greedily(form, random, solution);
    } else {
        g_auto(Form) whole = form_of(form->instance, FORM_AS_GIVEN);
        start_greedily(&whole, random, solution);
    }
}

static void current(const Model *model, const void *state, double *solution) {
    const Flips *flips = model->data;
    spins_export(&flips->form, layout_read(state, flips->steps), solution);
}

static void kept(const Model *model, const void *state, double *solution) {
    const Flips *flips = model->data;
    spins_export(&flips->form, layout_read(state, flips->kept), solution);
}

static double given_cost(const Model *model, const double *solution) {
    const Flips *flips = model->data;
    return terms_cost(flips->form.instance, solution);
}

static double load(const Model *model, void *state, const double *solution) {
    const Flips *flips = model->data;
    const Spins spins = spins_open(flips, state);
    spins_load(&spins, &flips->form, solution);
    if (flips->form.followers->len == 0)
        return given_cost(model, solution);
    g_autofree double *followed = g_new(double, model->solution_length);
    current(model, state, followed);
    return given_cost(model, followed);
}

static double settle(const Model *model, void *state) {
    const Flips *flips = model->data;
    const Spins spins = spins_open(flips, state);
    polish_descend(&spins);
    polish_merge(&spins);
    return spins_cost(&spins, &flips->form);
}

static void destroy(Model *model) {
    Flips *flips = model->data;
    form_clear(&flips->form);
    g_free(flips);
    g_free(model);
}

static Advice advise(const Model *model, double moves) {
    const Flips *flips = model->data;
    /* Without the polish, one descent cannot build on another. */
    Traits traits = flips->traits;
    traits.lattice &= model->type->settle != NULL;
    return traits_advice(&traits, flips->form.adjacency.vertices, moves);
}

#define SHARED_HOOKS                                                                               \
    .start = start, .load = load, .current = current, .kept = kept, .destroy = destroy

static const ModelType flip_type = {SHARED_HOOKS};
static const ModelType sweep_type = {SHARED_HOOKS, .advise = advise};
static const ModelType polished_type = {SHARED_HOOKS, .advise = advise, .settle = settle};

static Model *model_of(Form form, const ModelType *type, double moves_per_second) {
    Flips *flips = g_new(Flips, 1);
    *flips = (Flips){.form = form, .type = *type};
    if (form.followers->len > 0)
        flips->type.given_cost = given_cost;
    const uint32_t count = form_variables(&form);
    Model *model = g_new(Model, 1);
    *model = (Model){.type = &flips->type,
                     .kernel = spins_kernel(),
                     .data = flips,
                     .state_size = flips_lay_out(flips),
                     .solution_length = count,
                     .variables = count,
                     .neighbours = form.adjacency.vertices,
                     .maximise = form.instance->maximise,
                     .moves_per_second = moves_per_second,
                     .usual_moves = fmax(fmin(moves_per_second, 2e5 * count), 500.0 * count)};
    return model;
}

static Traits survey(const Model *model) {
    const Flips *flips = model->data;
    g_autofree void *state = g_malloc0(model->state_size);
    const Spins spins = spins_open(flips, state);
    Random random = random_stream(0, STREAM_CALIBRATION);
    g_autofree double *solution = g_new(double, model->solution_length);
    start(model, START_RANDOM, &random, solution);
    spins_load(&spins, &flips->form, solution);
    polish_descend(&spins);
    double deltas[MOST_SAMPLED];
    const size_t count = MIN(model->neighbours, MOST_SAMPLED);
    for (size_t i = 0; i < count; i++)
        deltas[i] = spins_delta(&spins, i * model->neighbours / count);
    return traits_of(&spins.adjacency, spins.coupling, deltas, count);
}

static Model *prepare_flip(const Instance *instance, G_GNUC_UNUSED const Options *options,
                           G_GNUC_UNUSED Diag *diag) {
    return model_of(form_of(instance, FORM_AS_GIVEN), &flip_type, 2e8);
}

static Model *advised_model_of(Form form, const Options *options) {
    const bool polished = g_strcmp0(options_text(options, "polish"), "off") != 0;
    Model *model = model_of(form, polished ? &polished_type : &sweep_type, 6e8);
    Flips *flips = model->data;
    flips->traits = survey(model);
    return model;
}

static Model *prepare_sweep(const Instance *instance, const Options *options,
                            G_GNUC_UNUSED Diag *diag) {
    return advised_model_of(form_of(instance, FORM_COLOURED), options);
}

static Model *prepare_core(const Instance *instance, const Options *options,
                           G_GNUC_UNUSED Diag *diag) {
    return advised_model_of(form_of(instance, FORM_REDUCED), options);
}

const Neighbourhood flip_neighbourhoods[] = {
    {{.name = "flip",
      .rule = "One variable changes its value; sequential order is the file's",
      .use = "The textbook move"},
     prepare_flip},
    {{.name = "sweep",
      .rule = "The same flips, in an order that puts variables with no edge between them side by "
              "side, so that many are judged at once. With polish, a descent ends in a local "
              "optimum, and undoes each connected patch of its changes that did harm",
      .use = "The fastest that samples the instance itself; auto runs it in sequential order",
      .reads = {{"polish", "on"}}},
     prepare_sweep},
    {{.name = "core",
      .rule = "As sweep, but on a large sparse instance, variables with up to three neighbours "
              "are not flipped: they always take their best value given those",
      .use = "The fastest way to a good result",
      .reads = {{"polish", "on"}}},
     prepare_core},
    {.about.name = NULL},
};
