#include "problems/tsp/rope.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

/* For each root of the cities. More pieces make moves dearer, and writing out rarer. */
enum { PIECES_PER_ROOT = 2 };

size_t rope_size(uint32_t cities) {
    return sizeof(Rope) + cities * sizeof(PieceId);
}

void rope_open(Rope *rope, uint32_t cities) {
    rope->pieces.cities = cities;
    rope->pieces.count = 1;
    rope->pieces.all[0] = (Piece){.part.count = cities};
    rope->capacity = MIN((uint32_t)(PIECES_PER_ROOT * sqrt(cities)), MOST_PIECES - MOST_PARTS);
    rope->sequence[0] = 0;
    memset(rope->owner, 0, cities * sizeof(PieceId));
}

bool rope_is_full(const Rope *rope) {
    return rope->pieces.count >= rope->capacity;
}

/* How far the position `to` is after `from`. */
static uint32_t distance(const Rope *rope, uint32_t from, uint32_t to) {
    return MIN(to - from, to - from + rope->pieces.cities);
}

static const Piece *piece_at(const Rope *rope, uint32_t index) {
    return &rope->pieces.all[rope->sequence[index]];
}

/* Where in the sequence the piece is that holds a position. */
static uint32_t find(const Rope *rope, uint32_t position) {
    const uint32_t origin = piece_at(rope, 0)->part.first;
    const uint32_t wanted = distance(rope, origin, position);
    uint32_t index = 0;
    for (uint32_t left = rope->pieces.count; left > 1; left -= left / 2) {
        const uint32_t middle = index + left / 2;
        const uint32_t first = piece_at(rope, middle)->part.first;
        index = distance(rope, origin, first) <= wanted ? middle : index;
    }
    return index;
}

static uint32_t slot_in(const Rope *rope, const Piece *piece, uint32_t position) {
    return piece->slot + part_offset(piece->part, distance(rope, piece->part.first, position));
}

uint32_t rope_slot(const Rope *rope, uint32_t position) {
    return slot_in(rope, piece_at(rope, find(rope, position)), position);
}

uint32_t rope_slot_near(const Rope *rope, uint32_t position, uint32_t nearby) {
    const Piece *piece = &rope->pieces.all[rope->owner[nearby]];
    return distance(rope, piece->part.first, position) < piece->part.count
               ? slot_in(rope, piece, position)
               : rope_slot(rope, position);
}

uint32_t rope_position(const Rope *rope, uint32_t slot) {
    const Piece *piece = &rope->pieces.all[rope->owner[slot]];
    return wrapped(piece->part.first + part_offset(piece->part, slot - piece->slot),
                   rope->pieces.cities);
}

/* The `count` positions of a piece from its `skipped`th on. */
static Piece trim(const Rope *rope, Piece piece, uint32_t skipped, uint32_t count) {
    const Part part = piece.part;
    return (Piece){{wrapped(part.first + skipped, rope->pieces.cities), count, part.turned},
                   piece.slot + (part.turned ? part.count - skipped - count : skipped)};
}

/* Makes a piece begin at the position. */
static void cut(Rope *rope, uint32_t position) {
    const uint32_t index = find(rope, position);
    const Piece whole = *piece_at(rope, index);
    const uint32_t before = distance(rope, whole.part.first, position);
    if (before == 0)
        return;
    const Piece halves[] = {trim(rope, whole, 0, before),
                            trim(rope, whole, before, whole.part.count - before)};
    /* The shorter half gets the new id, since its slots must be told. */
    const bool shorter = halves[1].part.count < before;
    const PieceId old = rope->sequence[index], new = (PieceId)rope->pieces.count++;
    PieceId *ids = rope->sequence + index;
    memmove(ids + 1, ids, (new - index) * sizeof *ids);
    ids[shorter] = new;
    rope->pieces.all[new] = halves[shorter];
    rope->pieces.all[old] = halves[!shorter];
    PieceId *owners = rope->owner + halves[shorter].slot;
    for (size_t i = 0; i < halves[shorter].part.count; i++)
        owners[i] = new;
}

/* Lists the pieces of a part, turned if it is, and returns the list's end. */
static PieceId *lift(Rope *rope, Part part, PieceId *lifted) {
    const uint32_t pieces = rope->pieces.count, step = part.turned ? pieces - 1 : 1;
    const uint32_t head = wrapped(part.first + part_offset(part, 0), rope->pieces.cities);
    uint32_t index = find(rope, head);
    for (uint32_t left = part.count; left > 0; index = wrapped(index + step, pieces)) {
        *lifted = rope->sequence[index];
        Part *own = &rope->pieces.all[*lifted++].part;
        own->turned ^= part.turned;
        left -= own->count;
    }
    return lifted;
}

static void lay(Rope *rope, uint32_t first, const PieceId *lifted, const PieceId *end) {
    const uint32_t pieces = rope->pieces.count, cities = rope->pieces.cities;
    for (uint32_t index = find(rope, first); lifted < end; index = wrapped(index + 1, pieces)) {
        rope->sequence[index] = *lifted;
        Part *own = &rope->pieces.all[*lifted++].part;
        own->first = first;
        first = wrapped(first + own->count, cities);
    }
}

void rope_rearrange(Rope *rope, uint32_t first, const Part *parts, uint32_t count) {
    cut(rope, first);
    for (uint32_t i = 0; i < count; i++)
        cut(rope, wrapped(parts[i].first + parts[i].count, rope->pieces.cities));
    PieceId lifted[MOST_PIECES], *end = lifted;
    for (uint32_t i = 0; i < count; i++)
        end = lift(rope, parts[i], end);
    lay(rope, first, lifted, end);
}

void pieces_copy(Pieces *copy, const Pieces *pieces) {
    memcpy(copy, pieces, offsetof(Pieces, all) + pieces->count * sizeof(Piece));
}

void pieces_write_out(const Pieces *pieces, const uint32_t *array, uint32_t *tour) {
    for (const Piece *piece = pieces->all; piece < pieces->all + pieces->count; piece++) {
        const Part part = piece->part;
        const uint32_t *slots = array + piece->slot;
        const uint32_t straight = MIN(part.count, pieces->cities - part.first);
        copy_run(tour + part.first, slots + part_offset(part, 0), straight, part.turned);
        if (straight < part.count)
            copy_run(tour, slots + part_offset(part, straight), part.count - straight, part.turned);
    }
}
