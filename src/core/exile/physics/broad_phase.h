/* The broad phase of collisions between objects. It passes every slot that the current object
 * overlaps, and few others, so it changes no result. */
#ifndef BEEBWORLD_CORE_EXILE_PHYSICS_BROAD_PHASE_H
#define BEEBWORLD_CORE_EXILE_PHYSICS_BROAD_PHASE_H

#include "core/exile/physics/update.h"

/* Tests one axis: whether the other object's far edge is in the range where the two could
 * overlap. */
static inline bool exile_can_spans_overlap(uint16_t position, uint8_t size, uint16_t other_position,
                                           uint16_t other_size, unsigned pixel_size) {
    return (uint16_t)(other_position + other_size - (position - pixel_size)) <=
           other_size + size + 2 * pixel_size;
}

/* Returns a mask with a bit for each slot that passes. */
static inline unsigned exile_find_nearby_slots_scalar(const exile_update *update) {
    unsigned slot_mask = 0;
    for (unsigned slot = 0; slot < BW_EXILE_SLOTS; slot++) {
        const bw_exile_object *other = &update->world->objects[slot];
        const uint16_t *size_limit = update->size_limits[slot];
        if (exile_can_spans_overlap(update->object.x, update->width, other->x, size_limit[0],
                                    BW_EXILE_PIXEL_WIDTH) &&
            exile_can_spans_overlap(update->object.y, update->height, other->y, size_limit[1],
                                    BW_EXILE_PIXEL_HEIGHT))
            slot_mask |= 1u << slot;
    }
    return slot_mask;
}

#if defined(__GNUC__) && defined(__SSE2__)

/* The SIMD version, which tests the x and y of four slots at once. */
typedef int exile_int32x4 __attribute__((vector_size(16)));
typedef unsigned short exile_uint16x8 __attribute__((vector_size(16)));
typedef char exile_int8x16 __attribute__((vector_size(16)));

static inline int exile_load_position(const bw_exile_object *object) {
    int packed_xy;
    __builtin_memcpy(&packed_xy, object, sizeof packed_xy); /* x and y are its first members */
    return packed_xy;
}

static inline exile_uint16x8 exile_broadcast_pair(unsigned x, unsigned y) {
    uint16_t pair[2] = {(uint16_t)x, (uint16_t)y};
    int packed_xy;
    __builtin_memcpy(&packed_xy, pair, sizeof packed_xy);
    return (exile_uint16x8)(exile_int32x4){packed_xy, packed_xy, packed_xy, packed_xy};
}

static inline exile_int32x4 exile_test_four_slots(const exile_update *update, int first_slot,
                                                  exile_uint16x8 start, exile_uint16x8 range) {
    const bw_exile_object *objects = &update->world->objects[first_slot];
    exile_int32x4 positions = {exile_load_position(objects), exile_load_position(objects + 1),
                               exile_load_position(objects + 2), exile_load_position(objects + 3)};
    exile_uint16x8 sizes;
    __builtin_memcpy(&sizes, &update->size_limits[first_slot], sizeof sizes);
    return (exile_int32x4)((exile_uint16x8)positions + sizes - start <= sizes + range) == -1;
}

static inline unsigned exile_find_nearby_slots(const exile_update *update) {
    exile_uint16x8 start = exile_broadcast_pair(update->object.x - BW_EXILE_PIXEL_WIDTH,
                                                update->object.y - BW_EXILE_PIXEL_HEIGHT);
    exile_uint16x8 range = exile_broadcast_pair(update->width + 2 * BW_EXILE_PIXEL_WIDTH,
                                                update->height + 2 * BW_EXILE_PIXEL_HEIGHT);
    exile_int8x16 results = (exile_int8x16)__builtin_ia32_packsswb128(
        __builtin_ia32_packssdw128(exile_test_four_slots(update, 0, start, range),
                                   exile_test_four_slots(update, 4, start, range)),
        __builtin_ia32_packssdw128(exile_test_four_slots(update, 8, start, range),
                                   exile_test_four_slots(update, 12, start, range)));
    return (unsigned)__builtin_ia32_pmovmskb128(results);
}

static inline uint8_t exile_get_lowest_slot(unsigned slot_mask) {
    return (uint8_t)__builtin_ctz(slot_mask);
}

#else

static inline unsigned exile_find_nearby_slots(const exile_update *update) {
    return exile_find_nearby_slots_scalar(update);
}

static inline uint8_t exile_get_lowest_slot(unsigned slot_mask) {
    uint8_t slot = 0;
    while (!(slot_mask >> slot & 1))
        slot++;
    return slot;
}

#endif

#endif
