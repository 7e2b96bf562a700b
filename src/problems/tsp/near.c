#include "problems/tsp/near.h"

#define ROPED 0
#include "problems/tsp/near_kernel.h"

static double load(const Model *model, void *state, const double *solution) {
    const double cost = tour_load(model, state, solution);
    index_ring(model->data, state);
    return cost;
}

static Model *prepare(const Instance *instance, const Kernel *kernel, const Roped *roped,
                      Climate climate) {
    static const ModelType type = {tour_start, load,         tour_current,
                                   tour_kept,  tour_destroy, .advise = tour_advise};
    const Cities *cities = instance->data;
    const size_t count = cities->count;
    Model *model =
        tour_model(instance, &type, sizeof(Near), count * moves_per_city(cities->directed));
    Near *near = model->data;
    near->slot = layout_add(&model->state_size, count * sizeof(uint32_t));
    near->length = layout_add(&model->state_size, count * sizeof(int32_t));
    near->spare_order = layout_add(&model->state_size, count * sizeof(uint32_t));
    near->spare_length = layout_add(&model->state_size, count * sizeof(int32_t));
    near->layout.climate = climate;
    model->kernel = kernel;
    roping_offer(model, roped);
    model->moves_per_second = cities->directed ? 1.5e7 : 3e7;
    model->usual_moves = model->moves_per_second * sqrt(MAX(cities->count, 250) / 1000.0);
    return model;
}

Model *tsp_prepare_near(const Instance *instance, const Options *options, Diag *diag) {
    (void)options, (void)diag;
    return prepare(instance, &near_kernel, &near_roped, (Climate){1.2, 0.07, 5, "sequential"});
}

Model *tsp_prepare_deep(const Instance *instance, const Options *options, Diag *diag) {
    (void)options, (void)diag;
    /* These moves lean downhill, so they stand more heat. */
    return prepare(instance, &deep_kernel, &deep_roped, (Climate){2.5, 0.1, 20, "sequential"});
}
