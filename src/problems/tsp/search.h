/* Builds a move link by link (route.h) without touching the tour. The move depends on the tour and
   the pick alone, and its delta is exact, so every acceptance rule keeps its meaning.
   Before including this, define ROPED: whether the tour is on a rope. */
#ifndef ANNEAL_PROBLEMS_TSP_SEARCH_H
#define ANNEAL_PROBLEMS_TSP_SEARCH_H

#include "problems/tsp/ring.h"

/* The delta while no route has led to a tour. */
#define NO_TOUR INT64_MAX

typedef struct {
    bool deep;
    double spacing;
    Cities cities;
    Candidates *const *candidates;
    Ring ring;

    /* The move in hand. */
    Way way;         /* of the edge that the loose end lacks */
    uint32_t origin; /* the position after the first cut, which is place 0 */
    uint32_t anchor;
    int64_t delta;
    Route route;
} Search;

/* A link and what it leaves. */
typedef struct {
    Link link;
    uint32_t loose_end;
    int64_t gain; /* the lengths cut so far, less the lengths joined */
} Step;

INLINE uint32_t search_position(const Search *search, uint32_t place) {
    return tour_wrap(&search->ring.tour, search->origin + place);
}

/* A city's position. */
INLINE uint32_t search_locate(const Search *search, uint32_t city) {
    const Ring *ring = &search->ring;
    return ROPED ? rope_position(ring->tour.rope, ring->slot[city]) : ring->slot[city];
}

/* The city at a place that is next to `city`. */
INLINE uint32_t search_neighbour(const Search *search, uint32_t city, uint32_t place) {
    const Ring *ring = &search->ring;
    const uint32_t position = search_position(search, place);
    return ring->tour
        .order[ROPED ? rope_slot_near(ring->tour.rope, position, ring->slot[city]) : position];
}

/* The length of the edge that leaves a place, and joins these cities in some order. */
INLINE int32_t search_edge(const Search *search, uint32_t place, uint32_t a, uint32_t b) {
    return ROPED ? cities_distance(&search->cities, a, b)
                 : search->ring.length[search_position(search, place)];
}

INLINE uint32_t search_place(const Search *search, uint32_t city) {
    const uint32_t offset = search_locate(search, city) - search->origin;
    return MIN(offset, offset + search->ring.tour.count);
}

INLINE bool places_touch(uint32_t a, uint32_t b) {
    return a - b + 1 <= 2;
}

/* Completes a step that has joined `city`, which is in `stretch`. False if the edge must stay. */
INLINE bool search_cut(const Search *search, Stretch stretch, uint32_t city, Step *step) {
    Link *link = &step->link;
    if (link->joined == (link->onward ? stretch.to : stretch.from))
        return false;
    link->freed = link->joined - 1 + 2U * (stretch_rises(stretch) == link->onward);
    step->loose_end = search_neighbour(search, city, link->freed);
    step->gain += search_edge(search, MIN(link->joined, link->freed), city, step->loose_end);
    return !ties_hold(search->cities.fixed, city, step->loose_end);
}

/* The delta of joining the path's ends after a step. */
INLINE int64_t search_close(const Search *search, const Step *step) {
    const uint32_t from = search->way == WAY_IN ? search->anchor : step->loose_end;
    const uint32_t to = search->way == WAY_IN ? step->loose_end : search->anchor;
    return cities_distance(&search->cities, from, to) - step->gain;
}

/* Makes the step the move in hand if it gives the first tour, or a shorter one than the present.
   True if the search is over. */
INLINE bool search_settles(Search *search, const Route *route, const Step *step) {
    const int64_t delta = search_close(search, step);
    if (delta >= 0 && search->delta != NO_TOUR)
        return false;
    route_link(&search->route, route, step->link);
    search->delta = delta;
    return delta <= 0 || !search->deep;
}

/* Whether a 3-opt move may start by joining more than it has cut. A deep search does better without
   such moves, unless they are the only kind. */
INLINE bool search_may_lose(const Search *search) {
    return !search->deep || search->cities.directed;
}

/* Tries each link from the loose end that keeps the gain positive, and returns the one that gains
   most. That has no gain if the search is over. */
INLINE Step search_links(Search *search, const Route *route, Step last) {
    const Candidate *candidates = search->candidates[search->way][last.loose_end].rank;
    Step best = {.gain = 0};
    for (int rank = 0; rank < SHORTLIST; rank++) {
        const uint32_t city = candidates[rank].city;
        const int64_t gain = last.gain - candidates[rank].distance;
        if (gain <= 0 && (search->delta != NO_TOUR || !search_may_lose(search)))
            break;
        const uint32_t place = search_place(search, city);
        if (places_touch(place, last.link.freed) || city == search->anchor)
            continue;
        const uint32_t stretch = route_find(route, place);
        if (route->looped && stretch >= route->looped)
            continue;
        for (int onward = search->cities.directed; onward < 2; onward++) {
            Step step = {.link = {.stretch = stretch, .joined = place, .onward = onward},
                         .gain = gain};
            if (!search_cut(search, route->stretches[stretch], city, &step) ||
                step.loose_end == search->anchor)
                continue;
            if ((route->looped || !onward) && search_settles(search, route, &step))
                return (Step){.gain = 0};
            if (gain > 0 && step.gain > best.gain)
                best = step;
        }
    }
    return best;
}

static inline void search_follow_up(Search *search, Step step) {
    Route routes[2];
    routes[0].count = 0;
    routes[0].looped = search->route.looped;
    route_copy(&routes[0], &search->route, 0, 2);
    for (int turn = 0;; turn = !turn) {
        step = search_links(search, &routes[turn], step);
        if (step.gain == 0 || routes[turn].count + 2 > MOST_STRETCHES)
            return;
        route_link(&routes[!turn], &routes[turn], step.link);
    }
}

/* Cuts one of the city's edges and joins it to its candidate of this rank. Sets `delta`, and
   `route` too unless that is above the threshold. */
INLINE void search_from(Search *search, uint32_t city, int rank, bool onward, double threshold) {
    const uint32_t top = search->ring.tour.count - 1;
    const Stretch path = search->way == WAY_IN ? (Stretch){0, top} : (Stretch){top, 0};
    search->origin = tour_wrap(&search->ring.tour, search_locate(search, city) + search->way);
    search->anchor = search_neighbour(search, city, path.to);
    search->delta = NO_TOUR;

    const Candidate candidate = search->candidates[search->way][city].rank[rank];
    const int64_t gain =
        (int64_t)search_edge(search, top, city, search->anchor) - candidate.distance;
    if (onward && gain <= 0 && !search_may_lose(search))
        return;
    const uint32_t place = search_place(search, candidate.city);
    Step step = {.link = {.joined = place, .onward = onward}, .gain = gain};
    if (place == path.to || (!search->cities.directed && places_touch(place, path.from)) ||
        ties_hold(search->cities.fixed, city, search->anchor) ||
        !search_cut(search, path, candidate.city, &step))
        return;
    if (!onward)
        search->delta = search_close(search, &step);
    const bool goes_on = onward || (search->deep && gain > 0 && search->delta > 0);
    if (goes_on || (double)search->delta <= threshold)
        route_begin(&search->route, path, step.link);
    if (goes_on)
        search_follow_up(search, step);
}

#endif
