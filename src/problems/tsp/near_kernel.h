/* The kernels of `near` and `deep`, as a template. Before including it, define ROPED: whether the
   tour is on a rope. */
#include "problems/tsp/search.h"

/* A move takes time in proportion to the cities that it shifts in the array. Past the free ones it
   must pay by what it gains, which keeps a move's time nearly the same at any size. */
enum { FREE_SHIFTS = 1000, SHIFTS_PER_SPACING = 100000 };

/* The candidates that a pick chooses from: the nearer, the more often. */
static const uint8_t ranks[] = {0, 3, 1, 4, 2, 6, 0, 3, 1, 5, 2, 7, 0, 4, 1, 2};

typedef struct {
    TourLayout layout;
    size_t slot, length, spare_order, spare_length;
} Near;

extern const Roped near_roped, deep_roped;

typedef Search Context;
/* The search holds the move. */
typedef bool Move;

/* Each way, rank and kind of cut; a directed tour can only be cut onward. */
INLINE uint32_t moves_per_city(bool directed) {
    return (directed ? 2 : 4) * (uint32_t)G_N_ELEMENTS(ranks);
}

INLINE bool is_worth_making(const Search *search) {
    const double gain = (double)MAX(-search->delta, 0);
    const double shifts = ring_shifts(&search->ring, &search->route);
    return shifts <= FREE_SHIFTS ||
           (shifts - FREE_SHIFTS) * search->spacing < gain * SHIFTS_PER_SPACING;
}

INLINE double propose(Search *search, Pick pick, double threshold, const Move *move) {
    (void)move;
    /* The city is the last digit, so that sequential order sweeps through memory. */
    const bool directed = search->cities.directed;
    const uint32_t kind = pick_below(&pick, moves_per_city(directed));
    const uint32_t city = pick_below(&pick, search->ring.tour.count);
    search->way = kind & 1 ? WAY_OUT : WAY_IN;
    search_from(search, city, ranks[kind >> (directed ? 1 : 2)], directed || kind & 2, threshold);
    const double delta = (double)search->delta;
    if (search->delta == NO_TOUR || (delta <= threshold && !is_worth_making(search)))
        return NO_MOVE;
    return delta;
}

INLINE void apply(const Search *search, const Move *move) {
    (void)move;
    ring_follow(&search->ring, &search->route, search->origin, search->way == WAY_IN);
}

INLINE void keep_best(const Search *search) {
    tour_keep(&search->ring.tour);
}

INLINE Ring open_ring(const Near *near, void *state) {
    return (Ring){tour_open(&near->layout, state),     &near->layout.cities,
                  layout_at(state, near->slot),        layout_at(state, near->length),
                  layout_at(state, near->spare_order), layout_at(state, near->spare_length)};
}

INLINE Search open_search(const Near *near, void *state, bool deep) {
    return (Search){.deep = deep,
                    .spacing = near->layout.spacing.mean,
                    .cities = near->layout.cities,
                    .candidates = near->layout.atlas->candidates,
                    .ring = open_ring(near, state)};
}

#define LOOP_KERNEL near_kernel
#define LOOP_OPEN(data, state, isa) ((void)(isa), open_search(data, state, false))
#include "engine/loop.h"

#define LOOP_KERNEL deep_kernel
#define LOOP_OPEN(data, state, isa) ((void)(isa), open_search(data, state, true))
#include "engine/loop.h"

static void index_ring(const void *data, void *state) {
    const Ring ring = open_ring(data, state);
    ring_index(&ring);
}
