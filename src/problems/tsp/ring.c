#include "problems/tsp/ring.h"

#include <string.h>

G_STATIC_ASSERT(MOST_STRETCHES - 1 <= MOST_PARTS);

static void measure_edge(const Ring *ring, uint32_t position) {
    const Tour *tour = &ring->tour;
    ring->length[position] = cities_distance(ring->cities, tour->order[position],
                                             tour->order[tour_wrap(tour, position + 1)]);
}

static void locate_cities(const Ring *ring) {
    const Tour tour = ring->tour;
    for (uint32_t slot = 0; slot < tour.count; slot++)
        ring->slot[tour.order[slot]] = slot;
}

void ring_index(const Ring *ring) {
    locate_cities(ring);
    for (uint32_t position = 0; position < ring->tour.count; position++)
        measure_edge(ring, position);
}

static uint32_t longest_stretch(const Route *route) {
    uint32_t longest = 0, most = 0;
    for (uint32_t i = 0; i < route->count; i++) {
        const uint32_t length = stretch_length(route->stretches[i]);
        longest = length > most ? i : longest;
        most = MAX(length, most);
    }
    return longest;
}

uint32_t ring_shifts(const Ring *ring, const Route *route) {
    return ring->tour.count - stretch_length(route->stretches[longest_stretch(route)]);
}

/* Copies `count` entries of an array round the ring, from `first` on, forwards or backwards. */
static void gather(const Tour *tour, const uint32_t *restrict ring, uint32_t first, uint32_t count,
                   bool rises, uint32_t *restrict copy) {
    const size_t straight = MIN(count, rises ? tour->count - first : first + 1);
    copy_run(copy, ring + first, straight, !rises);
    copy_run(copy + straight, rises ? ring : ring + tour->count - 1, count - straight, !rises);
}

/* Copies a part's cities, each with the edge to the next; the last one's edge is stale. */
static uint32_t lift(const Ring *ring, Part part, uint32_t lifted) {
    const Tour *tour = &ring->tour;
    const uint32_t head = tour_wrap(tour, part.first + part_offset(part, 0));
    gather(tour, tour->order, head, part.count, !part.turned, ring->spare_order + lifted);
    gather(tour, (const uint32_t *)ring->length,
           part.turned ? tour_wrap(tour, head + tour->count - 1) : head, part.count, !part.turned,
           (uint32_t *)ring->spare_length + lifted);
    return lifted + part.count;
}

/* Puts back `count` lifted cities, at positions that do not wrap round. */
static void lay(const Ring *ring, uint32_t lifted, uint32_t first, uint32_t count) {
    const uint32_t *cities = ring->spare_order + lifted;
    uint32_t *slot = ring->slot;
    memcpy(ring->tour.order + first, cities, count * sizeof *cities);
    memcpy(ring->length + first, ring->spare_length + lifted, count * sizeof *ring->length);
    for (uint32_t i = 0; i < count; i++)
        slot[cities[i]] = first + i;
}

/* What roping_rearrange does, for a tour without a rope. */
static void rearrange(const Ring *ring, uint32_t first, const Part *parts, uint32_t count) {
    const Tour *tour = &ring->tour;
    uint32_t shifted = 0;
    for (uint32_t i = 0; i < count; i++)
        shifted = lift(ring, parts[i], shifted);
    const uint32_t straight = MIN(shifted, tour->count - first);
    lay(ring, 0, first, straight);
    if (shifted > straight)
        lay(ring, straight, 0, shifted - straight);
    tour_note(tour, first, shifted);
    uint32_t joint = tour_wrap(tour, first + tour->count - 1);
    measure_edge(ring, joint);
    for (uint32_t i = 0; i < count; i++) {
        joint = tour_wrap(tour, joint + parts[i].count);
        measure_edge(ring, joint);
    }
}

void ring_follow(const Ring *ring, const Route *route, uint32_t origin, bool rises) {
    const Tour *tour = &ring->tour;
    const uint32_t longest = longest_stretch(route), count = route->count;
    /* The longest stretch stays, and the route is read in the direction in which that one rises. */
    const Stretch stays = route->stretches[longest];
    const bool forward = stays.from == stays.to ? rises : stretch_rises(stays);
    Part parts[MOST_PARTS];
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t index = longest + (forward ? i : count - i);
        const Stretch stretch = route->stretches[MIN(index, index - count)];
        parts[i - 1] = (Part){tour_wrap(tour, origin + MIN(stretch.from, stretch.to)),
                              stretch_length(stretch), stretch_rises(stretch) != forward};
    }
    const uint32_t first = tour_wrap(tour, origin + MAX(stays.from, stays.to) + 1);
    if (!tour->roping || !rope_is_open(tour->rope))
        rearrange(ring, first, parts, count - 1);
    else if (roping_rearrange(tour, first, parts, count - 1))
        locate_cities(ring);
}
