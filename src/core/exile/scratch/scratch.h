/* Accessors for the scratch state, which state.h describes. */
#ifndef BEEBWORLD_CORE_EXILE_SCRATCH_SCRATCH_H
#define BEEBWORLD_CORE_EXILE_SCRATCH_SCRATCH_H

#include "beebworld/exile_game.h"
#include "core/exile/physics/update.h"

/* The accumulator */

static inline void set_scratch_byte_and_carry(exile_update *update, uint8_t byte, bool carry) {
    update->scratch.accumulator = (carry_result){byte, carry};
}

static inline void set_scratch_result(exile_update *update, carry_result result) {
    update->scratch.accumulator = result;
}

static inline void set_scratch_byte(exile_update *update, uint8_t byte) {
    update->scratch.accumulator.value = byte;
}

static inline void set_scratch_carry(exile_update *update, bool carry) {
    update->scratch.accumulator.carry = carry;
}

static inline uint8_t get_scratch_byte(const exile_update *update) {
    return update->scratch.accumulator.value;
}

static inline bool get_scratch_carry(const exile_update *update) {
    return update->scratch.accumulator.carry;
}

/* Converting polar coordinates to `vector` leaves its y component. */
static inline void set_scratch_after_vector(exile_update *update) {
    set_scratch_byte_and_carry(update, (uint8_t)update->vector.y,
                               exile_get_vector_carry(update->polar.angle, update->vector));
}

/* A failed search for an empty slot leaves the last slot's row. */
static inline void set_scratch_after_slots_full(exile_update *update) {
    set_scratch_byte_and_carry(update, get_high_byte(update->world->objects[BW_EXILE_SLOTS - 1].y),
                               true);
}

/* The oldest of the eight results is shifted out as the carry. */
static inline void set_scratch_column_crossing(exile_update *update, bool crosses) {
    carry_result history = rotate_right(update->scratch.column_crossings, crosses);
    update->scratch.column_crossings = history.value;
    set_scratch_carry(update, history.carry);
}

/* The index */

/* The x of a pair has index 0 and its y index 2. A loop over y and then x ends one step below 0. */
enum { EXILE_X_INDEX = 0, EXILE_Y_INDEX = 2, EXILE_PAST_BOTH_AXES = 0xfe };

static inline void set_scratch_index(exile_update *update, uint8_t index) {
    update->scratch.index = index;
}

static inline void set_scratch_after_axis_loop(exile_update *update) {
    set_scratch_index(update, EXILE_PAST_BOTH_AXES);
}

static inline uint8_t get_scratch_index(const exile_update *update) {
    return update->scratch.index;
}

/* A type's routine and its destruction both start with the object's site byte in the registers. */
static inline void set_scratch_to_site_byte(exile_update *update) {
    set_scratch_index(update, update->site_byte);
    set_scratch_byte_and_carry(update, update->site_byte, true);
}

/* The signs */

static inline void set_scratch_direction(exile_update *update, bool rightwards, bool downwards,
                                         bool shallow) {
    update->scratch.signs =
        (uint8_t)(update->scratch.signs << 3 | downwards << 2 | rightwards << 1 | shallow);
}

/* Starting a sound saves the index in `signs` and sets the carry, at any distance. */
static inline void set_scratch_after_sound(exile_update *update) {
    update->scratch.signs = update->scratch.index;
    set_scratch_carry(update, true);
}

static inline void set_scratch_signs(exile_update *update, uint8_t signs) {
    update->scratch.signs = signs;
}

static inline uint8_t get_scratch_signs(const exile_update *update) {
    return update->scratch.signs;
}

/* The search bits and the search order */

static inline void set_scratch_search_bits(exile_update *update, uint8_t byte) {
    update->scratch.search_bits = byte;
}

/* A search shifts `is_counting` in at the top, and bit 0 out as the carry. */
static inline void set_scratch_before_search(exile_update *update, bool is_counting) {
    carry_result search_bits = rotate_right(update->scratch.search_bits, is_counting);
    update->scratch.search_bits = search_bits.value;
    set_scratch_carry(update, search_bits.carry);
}

/* A search stores its shuffle mask in the byte where a ray through a door's tile stores the
 * door's closure. After an open door it continues unshuffled, and after a shut one it reads
 * slots 240 to 255. */
static inline void set_scratch_search_order(exile_update *update, uint8_t shuffle_or_door) {
    update->scratch.search_order = shuffle_or_door;
}

static inline uint8_t get_scratch_search_order(const exile_update *update) {
    return update->scratch.search_order;
}

/* Drawing */

/* The plotter uses `signs` and `search_bits` as counters, and stores a colour in the byte that
 * the next fixed object reads as its depth in water. */
static inline void set_scratch_after_plot(exile_update *update, uint8_t last_pixel,
                                          uint8_t last_byte, uint8_t colour_bits) {
    update->scratch.signs = last_pixel;
    update->scratch.search_bits = last_byte;
    update->contact.depth = colour_bits;
}

static inline void set_scratch_plotted_width(exile_update *update, int pixel_count) {
    update->scratch.plotted_width = (uint8_t)((pixel_count - 1) * BW_EXILE_PIXEL_WIDTH);
}

static inline uint8_t get_scratch_plotted_width(const exile_update *update) {
    return update->scratch.plotted_width;
}

static inline void set_scratch_drawn_column(exile_update *update, uint8_t column) {
    update->scratch.drawn_column = column;
}

static inline uint8_t get_scratch_drawn_column(const exile_update *update) {
    return update->scratch.drawn_column;
}

/* Between ticks */

/* After testing for the remote control, a door should stop being ignored by line of sight. The
 * original only rotates the carry into its site number, which may then name another door. */
static inline void set_scratch_door_to_skip(exile_update *update) {
    uint8_t *door = &update->game->leftovers.door_to_skip;
    *door = rotate_right(*door, get_scratch_carry(update)).value;
}

static inline void exile_load_scratch(exile_update *update, const bw_exile_leftovers *saved) {
    update->scratch = (exile_scratch){.signs = saved->signs,
                                      .search_bits = saved->coins,
                                      .column_crossings = saved->column_crossings,
                                      .plotted_width = saved->plotted_width};
    update->polar.angle = saved->angle;
    update->contact.vertical_contact = saved->grazed;
    update->contact.impact_angle = saved->impact_angle;
}

static inline void exile_save_scratch(const exile_update *update, bw_exile_leftovers *saved) {
    saved->signs = update->scratch.signs;
    saved->coins = update->scratch.search_bits;
    saved->column_crossings = update->scratch.column_crossings;
    saved->plotted_width = update->scratch.plotted_width;
    saved->angle = update->polar.angle;
    saved->grazed = update->contact.vertical_contact;
    saved->impact_angle = update->contact.impact_angle;
}

#endif
