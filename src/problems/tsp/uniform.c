#include "problems/tsp/uniform.h"

#define ROPED 0
#include "problems/tsp/uniform_kernel.h"

/* Up to this size, looking a distance up is quicker than working it out. */
enum { MOST_TABULATED = 1024 };

/* A swap shifts nothing, so it has no use for a rope. */
#define LOOP_KERNEL swap_kernel
#define LOOP_OPEN(data, state, isa) ((void)(isa), open_context(data, state, SWAP))
#include "engine/loop.h"

static Model *prepare(const Instance *instance, const Kernel *kernel, uint64_t neighbours,
                      Climate climate) {
    static const ModelType type = {tour_start, tour_load,    tour_current,
                                   tour_kept,  tour_destroy, .advise = tour_advise};
    Model *model = tour_model(instance, &type, sizeof(Uniform), neighbours);
    TourLayout *layout = model->data;
    if (!layout->cities.matrix && layout->cities.count <= MOST_TABULATED)
        layout->cities.matrix = atlas_tabulate(layout->atlas);
    layout->climate = climate;
    model->kernel = kernel;
    model->moves_per_second = 1e8;
    model->usual_moves = 5e6 * sqrt(MAX(layout->cities.count, 100));
    return model;
}

Model *tsp_prepare_two_opt(const Instance *instance, const Options *options, Diag *diag) {
    (void)options, (void)diag;
    const Cities *cities = instance->data;
    const uint64_t n = cities->count;
    Model *model =
        prepare(instance, &two_opt_kernel, cities->directed ? n * (n - 2) : n * (n - 3) / 2,
                cities->directed ? (Climate){0} : (Climate){0.9, 0.1, 50, "random"});
    roping_offer(model, &two_opt_roped);
    return model;
}

Model *tsp_prepare_swap(const Instance *instance, const Options *options, Diag *diag) {
    (void)options, (void)diag;
    const Cities *cities = instance->data;
    return prepare(instance, &swap_kernel, (uint64_t)cities->count * (cities->count - 1) / 2,
                   (Climate){3, 0.3, 200, "random"});
}

Model *tsp_prepare_or_opt(const Instance *instance, const Options *options, Diag *diag) {
    (void)options, (void)diag;
    const Cities *cities = instance->data;
    const size_t shapes = cities->directed ? UNTURNED_STRETCHES : G_N_ELEMENTS(stretches);
    uint32_t places = 0;
    for (size_t shape = 0; shape < shapes; shape++)
        places += places_for(cities->count, shape);
    Model *model = prepare(instance, &or_opt_kernel, (uint64_t)cities->count * places,
                           (Climate){1.2, 0.1, 100, "random"});
    ((Uniform *)model->data)->places = places;
    roping_offer(model, &or_opt_roped);
    return model;
}
