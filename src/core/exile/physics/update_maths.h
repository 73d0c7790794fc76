/* Random numbers and angle conversions that read and write an update's scratch state. */
#ifndef BEEBWORLD_CORE_EXILE_PHYSICS_UPDATE_MATHS_H
#define BEEBWORLD_CORE_EXILE_PHYSICS_UPDATE_MATHS_H

#include "core/exile/scratch/scratch.h"

// @stage BW_EXILE_STAGE_RANDOM
/* Returns the next random byte. Many rules do not call this, but read the generator's state in
 * `world->random` as the last call left it. */
static inline uint8_t exile_next_random(exile_update *update) {
    set_scratch_result(update, exile_advance_generator(update->world, get_scratch_byte(update),
                                                       get_scratch_carry(update)));
    return get_scratch_byte(update);
}

/* Returns a random byte from `min` to `min + mask`, plus the generator's carry. */
static inline uint8_t exile_next_random_in_range(exile_update *update, uint8_t min, uint8_t mask) {
    uint8_t offset = exile_next_random(update) & mask;
    set_scratch_result(update, add8(min, offset, get_scratch_carry(update)));
    return get_scratch_byte(update);
}

/* Tests the top bit of `random_byte`, which is set with probability 1/2. */
static inline bool exile_is_random_bit_set(uint8_t random_byte) {
    return is_negative(random_byte);
}

/* Sets `polar` from `vector`, and returns the angle. Original: angle of a vector (&2307). */
static inline uint8_t exile_set_polar_from_vector(exile_update *update) {
    bw_exile_vector vector = update->vector;
    update->polar = bwi_exile_vector_to_polar(vector);
    set_scratch_direction(update, vector.x >= 0, vector.y >= 0,
                          abs8((uint8_t)vector.x) >= abs8((uint8_t)vector.y));
    return update->polar.angle;
}

/* Sets `vector` from `magnitude` and `polar.angle`. Original: vector at an angle (&238a). */
static inline void exile_set_vector_from_polar(exile_update *update, uint8_t magnitude) {
    update->vector = bwi_exile_polar_to_vector((exile_polar){update->polar.angle, magnitude});
    set_scratch_after_vector(update);
}

#endif
