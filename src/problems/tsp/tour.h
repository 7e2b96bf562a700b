/* What the models of all neighbourhoods share: the tour as an array, and a copy of the best. */
#ifndef ANNEAL_PROBLEMS_TSP_TOUR_H
#define ANNEAL_PROBLEMS_TSP_TOUR_H

#include "problems/journal.h"
#include "problems/layout.h"
#include "problems/tsp/advice.h"
#include "problems/tsp/rope.h"

typedef struct Roped Roped;

/* The first member of each model's data. */
typedef struct {
    const Atlas *atlas;
    Cities cities; /* the atlas's, perhaps with a matrix of the model's own */
    Spacing spacing;
    Climate climate;
    size_t order, kept, journal;
    /* The rest are zero unless the tour may be on a rope; see roping.h. */
    const Roped *roped;
    const Kernel *unroped;
    size_t roping, rope, spare;
} TourLayout;

typedef struct {
    uint64_t shifted; /* the cities that this batch's moves have shifted, or would have */
    double lead;      /* the shifts that the rope has saved of late, or would have */
    Pieces kept;      /* how to read the kept array */
} Roping;

typedef struct {
    uint32_t count;
    uint32_t *order, *kept;
    Journal *journal;
    Roping *roping; /* NULL if the tour is always an array; the rest then mean nothing */
    Rope *rope;
    uint32_t *spare;
} Tour;

/* Its data is `data_size` bytes, zeroed past the TourLayout. Where there is only one tour, it has
   no neighbours. */
Model *tour_model(const Instance *instance, const ModelType *type, size_t data_size,
                  uint64_t neighbours);

/* Members of ModelType. */
void tour_start(const Model *model, StartKind kind, Random *random, double *solution);
double tour_load(const Model *model, void *state, const double *solution);
void tour_current(const Model *model, const void *state, double *solution);
void tour_kept(const Model *model, const void *state, double *solution);
void tour_destroy(Model *model);
Advice tour_advise(const Model *model, double moves);

INLINE Tour tour_open(const TourLayout *layout, void *state) {
    return (Tour){.count = layout->cities.count,
                  .order = layout_at(state, layout->order),
                  .kept = layout_at(state, layout->kept),
                  .journal = layout_at(state, layout->journal),
                  .roping = layout->roped ? layout_at(state, layout->roping) : NULL,
                  .rope = layout_at(state, layout->rope),
                  .spare = layout_at(state, layout->spare)};
}

/* For positions below twice the count. */
INLINE uint32_t tour_wrap(const Tour *tour, uint32_t position) {
    return wrapped(position, tour->count);
}

/* Notes that `length` positions from `first` on have changed. */
INLINE void tour_note(const Tour *tour, uint32_t first, uint32_t length) {
    const uint32_t to_end = tour->count - first;
    journal_note(tour->journal, first, MIN(length, to_end));
    if (length > to_end)
        journal_note(tour->journal, 0, length - to_end);
    if (tour->roping)
        tour->roping->shifted += length;
}

INLINE void tour_keep(const Tour *tour) {
    journal_sync(tour->journal, tour->kept, tour->order, tour->count, sizeof *tour->order);
    if (tour->roping)
        pieces_copy(&tour->roping->kept, &tour->rope->pieces);
}

#endif
