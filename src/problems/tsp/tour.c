#include "problems/tsp/tour.h"

#include "problems/tsp/start.h"

Model *tour_model(const Instance *instance, const ModelType *type, size_t data_size,
                  uint64_t neighbours) {
    TourLayout *layout = g_malloc0(data_size);
    layout->atlas = atlas_of(instance->data);
    layout->cities = layout->atlas->cities;
    layout->spacing = tsp_spacing(layout->atlas);
    const uint32_t count = layout->cities.count;
    const size_t bytes = count * sizeof(uint32_t);
    Model *model = g_new(Model, 1);
    *model = (Model){.type = type,
                     .data = layout,
                     .solution_length = count,
                     .variables = count,
                     .neighbours = count > (layout->cities.directed ? 2 : 3) ? neighbours : 0};
    layout->order = layout_add(&model->state_size, bytes);
    layout->kept = layout_add(&model->state_size, bytes);
    layout->journal = layout_add(&model->state_size, journal_size(bytes));
    return model;
}

void tour_start(const Model *model, StartKind kind, Random *random, double *solution) {
    const TourLayout *layout = model->data;
    tsp_start(layout->atlas, kind, random, solution);
}

double tour_load(const Model *model, void *state, const double *solution) {
    const TourLayout *layout = model->data;
    const Atlas *atlas = layout->atlas;
    const Tour tour = tour_open(layout, state);
    for (uint32_t i = 0; i < tour.count; i++)
        tour.order[i] = atlas->local[cities_index(atlas->given, solution[i])];
    if (tour.roping)
        rope_close(tour.rope);
    journal_open(tour.journal, tour.count * sizeof *tour.order);
    tour_keep(&tour);
    return cities_tour_length(atlas->given, solution);
}

/* `pieces` may be NULL. */
static void export_ids(const Atlas *atlas, const uint32_t *array, const Pieces *pieces,
                       double *solution) {
    g_autofree uint32_t *written = NULL;
    if (pieces && pieces->count > 0) {
        written = g_new(uint32_t, atlas->cities.count);
        pieces_write_out(pieces, array, written);
    }
    const uint32_t *order = written ? written : array;
    for (uint32_t i = 0; i < atlas->cities.count; i++)
        solution[i] = atlas->id[order[i]];
}

void tour_current(const Model *model, const void *state, double *solution) {
    const TourLayout *layout = model->data;
    const Rope *rope = layout_read(state, layout->rope);
    export_ids(layout->atlas, layout_read(state, layout->order),
               layout->roped ? &rope->pieces : NULL, solution);
}

void tour_kept(const Model *model, const void *state, double *solution) {
    const TourLayout *layout = model->data;
    const Roping *roping = layout_read(state, layout->roping);
    export_ids(layout->atlas, layout_read(state, layout->kept),
               layout->roped ? &roping->kept : NULL, solution);
}

void tour_destroy(Model *model) {
    TourLayout *layout = model->data;
    if (layout->cities.matrix != layout->atlas->cities.matrix)
        g_free(layout->cities.matrix);
    g_free(layout);
    g_free(model);
}

Advice tour_advise(const Model *model, double moves) {
    const TourLayout *layout = model->data;
    return tsp_advise(model, layout->spacing, layout->climate, moves);
}
