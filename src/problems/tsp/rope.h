/* A tour as a sequence of pieces of an array, which itself stays as it is. A move then shifts the
   few pieces that hold its cities, and not the cities. Each move cuts more pieces, so now and then
   the rope is written out as a new array. With room for some multiple of sqrt(N) pieces, both jobs
   cost a move O(sqrt(N)).

   A position counts along the tour, and a slot along the array. A rope holds no pointers. */
#ifndef ANNEAL_PROBLEMS_TSP_ROPE_H
#define ANNEAL_PROBLEMS_TSP_ROPE_H

#include "base/isa.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { MOST_PIECES = 8192, MOST_PARTS = 16 };

/* For values below twice the limit. */
INLINE uint32_t wrapped(uint32_t value, uint32_t limit) {
    return MIN(value, value - limit);
}

/* `from` is where it starts to read, either way. */
INLINE void copy_run(uint32_t *restrict to, const uint32_t *restrict from, size_t count,
                     bool backward) {
    for (size_t i = 0; i < count; i++)
        to[i] = backward ? *(from - i) : from[i];
}

/* Consecutive positions, which may wrap round. */
typedef struct {
    uint32_t first, count;
    bool turned; /* taken from the last to the first */
} Part;

/* A part of the tour, and the lowest of the slots that hold it. */
typedef struct {
    Part part;
    uint32_t slot;
} Piece;

/* All that it takes to read the tour from the array. */
typedef struct {
    uint32_t cities, count;
    Piece all[MOST_PIECES];
} Pieces;

typedef uint16_t PieceId;

typedef struct {
    Pieces pieces;
    uint32_t capacity;
    PieceId sequence[MOST_PIECES]; /* along the tour, from any piece */
    PieceId owner[];               /* of each slot */
} Rope;

size_t rope_size(uint32_t cities);
/* Makes the tour the array, in one piece. */
void rope_open(Rope *rope, uint32_t cities);
/* Whether the next move might find no room for its pieces. */
bool rope_is_full(const Rope *rope);
/* Lays parts one after another, from the position `first`. In some order, they must cover just the
   positions that they will fill. */
void rope_rearrange(Rope *rope, uint32_t first, const Part *parts, uint32_t count);

uint32_t rope_slot(const Rope *rope, uint32_t position);
/* The same, and quicker if the slot `nearby` is in the same piece. */
uint32_t rope_slot_near(const Rope *rope, uint32_t position, uint32_t nearby);
uint32_t rope_position(const Rope *rope, uint32_t slot);

void pieces_copy(Pieces *copy, const Pieces *pieces);
/* Fills `tour` with the array's entries, by position. */
void pieces_write_out(const Pieces *pieces, const uint32_t *array, uint32_t *tour);

/* A rope of no pieces is not in use. */
INLINE bool rope_is_open(const Rope *rope) {
    return rope->pieces.count > 0;
}

INLINE void rope_close(Rope *rope) {
    rope->pieces.count = 0;
}

/* Turns a distance from the part's first position into one from its lowest slot, and back. */
INLINE uint32_t part_offset(Part part, uint32_t offset) {
    return part.turned ? part.count - 1 - offset : offset;
}

#endif
