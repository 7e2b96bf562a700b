#include "problems/tsp/roping.h"

#include <string.h>

/* With fewer cities, a rope would take more memory than the tour, and save little. */
enum { FEWEST_CITIES = 10000 };
/* The way that is not in use must have been better by this many shifts of every city. That is
   several times what changing over costs. */
enum { DECISIVE_LEAD = 64 };

static void write_out(const Tour *tour) {
    pieces_write_out(&tour->rope->pieces, tour->order, tour->spare);
    memcpy(tour->order, tour->spare, tour->count * sizeof *tour->order);
    journal_note(tour->journal, 0, tour->count);
}

bool roping_rearrange(const Tour *tour, uint32_t first, const Part *parts, uint32_t count) {
    rope_rearrange(tour->rope, first, parts, count);
    for (uint32_t i = 0; i < count; i++)
        tour->roping->shifted += parts[i].count;
    if (!rope_is_full(tour->rope))
        return false;
    write_out(tour);
    rope_open(tour->rope, tour->count);
    return true;
}

/* Chooses the way for the next batch, after one of this many moves. */
static void review(const TourLayout *layout, void *state, double tried, double taken) {
    const Tour tour = tour_open(layout, state);
    const Roped *roped = layout->roped;
    Roping *roping = tour.roping;
    const double toll = roped->tried_toll * tried + roped->taken_toll * sqrt(tour.count) * taken;
    const double decisive = (double)DECISIVE_LEAD * tour.count;
    roping->lead = CLAMP(roping->lead + (double)roping->shifted - toll, 0, decisive);
    roping->shifted = 0;
    if (roping->lead == decisive && !rope_is_open(tour.rope)) {
        rope_open(tour.rope, tour.count);
    } else if (roping->lead == 0 && rope_is_open(tour.rope)) {
        write_out(&tour);
        rope_close(tour.rope);
        if (roped->index)
            roped->index(layout, state);
    }
}

static const Kernel *kernel_in_use(const TourLayout *layout, const void *state) {
    return rope_is_open(layout_read(state, layout->rope)) ? layout->roped->kernel : layout->unroped;
}

static void walk(const void *data, void *state, const Batch *batch, Tally *tally) {
    const uint64_t moves = tally->moves, accepted = tally->accepted;
    kernel_in_use(data, state)->walk[ISA_PORTABLE](data, state, batch, tally);
    review(data, state, (double)(tally->moves - moves), (double)(tally->accepted - accepted));
}

static void probe(const void *data, void *state, const Pick *picks, size_t count, double *deltas) {
    kernel_in_use(data, state)->probe(data, state, picks, count, deltas);
}

void roping_offer(Model *model, const Roped *roped) {
    static WalkFunction *const walks[ISA_COUNT] = {walk, walk, walk};
    static const Kernel either = {.walk = walks, .probe = probe};
    TourLayout *layout = model->data;
    const uint32_t count = layout->cities.count;
    /* The roped kernels take an edge's length to be the same both ways. */
    if (count < FEWEST_CITIES || layout->cities.directed)
        return;
    layout->roped = roped;
    layout->unroped = model->kernel;
    model->kernel = &either;
    layout->roping = layout_add(&model->state_size, sizeof(Roping));
    layout->rope = layout_add(&model->state_size, rope_size(count));
    layout->spare = layout_add(&model->state_size, count * sizeof(uint32_t));
}
