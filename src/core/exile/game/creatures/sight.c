#include "core/exile/game/creatures/sight.h"

#include "core/exile/game/creatures/object_state.h"
#include "core/exile/game/level/level.h"
#include "core/exile/landscape/tile_types.h"
#include "core/exile/physics/water.h"
#include "core/exile/scratch/overrun.h"

enum { SATURATED_DISTANCE = 0xfd, SIGNAL_RANGE = 24 };

static unsigned get_centre(uint16_t position, uint8_t size) {
    return position + (size + 1U) / 2;
}

uint8_t bwi_exile_compute_bearing(exile_update *update, uint8_t slot) {
    exile_slot_entry other = bwi_exile_read_slot_entry(update, slot);
    /* Both subtractions include a stale carry, so each difference is usually one fraction too
     * small. */
    unsigned other_y = get_centre(other.y, other.size.height);
    uint16_t dy = (uint16_t)(other_y - exile_get_centre_y(update) - (other_y <= UINT16_MAX));
    uint16_t dx = (uint16_t)(get_centre(other.x, other.size.width) - exile_get_centre_x(update) -
                             !is_negative(get_scratch_signs(update)));
    bool downwards = !is_negative(get_high_byte(dy)), rightwards = !is_negative(get_high_byte(dx));

    uint8_t span = (uint8_t)((abs8(get_high_byte(dx)) | abs8(get_high_byte(dy))) << 1);
    uint8_t shift = 1;
    while (span >>= 1)
        shift++;
    uint8_t x_magnitude = abs8(get_low_byte(dx >> shift)),
            y_magnitude = abs8(get_low_byte(dy >> shift));
    update->polar = bwi_exile_components_to_polar(x_magnitude, y_magnitude, rightwards, downwards);
    set_scratch_direction(update, rightwards, downwards, x_magnitude >= y_magnitude);
    return shift;
}

/* A door's tile is solid or open according to the door's current state. */
static exile_tile_shape get_visible_shape(exile_update *update, uint8_t tile_x, uint8_t tile_y) {
    update->tile.x = tile_x;
    update->tile.y = tile_y;
    update->tile_purpose = EXILE_FOR_SIGHT;
    bwi_exile_visit_tile(update);
    return exile_get_tile_shape(update->tile.type | update->tile.flips);
}

static exile_ray_result finish_ray(exile_update *update, bool is_clear, uint8_t distance) {
    update->game->leftovers.door_to_skip = EXILE_NO_DOOR;
    update->game->leftovers.has_looked = true;
    return (exile_ray_result){is_clear, distance};
}

exile_ray_result bwi_exile_cast_ray(exile_update *update, uint8_t step_count, bool surface_blocks) {
    uint16_t x = exile_get_centre_x(update), y = exile_get_centre_y(update);
    uint16_t waterline = exile_get_waterline(update->world, get_high_byte(x));
    bool from_below = y >= waterline;
    /* The original's flag for this is initially clear, and every ray sets it. */
    surface_blocks = surface_blocks && update->game->leftovers.has_looked;

    exile_tile_shape shape = get_visible_shape(update, get_high_byte(x), get_high_byte(y));
    uint8_t distance = 0;
    do {
        y += update->vector.y;
        if (get_high_byte(y) != update->tile.y)
            shape = get_visible_shape(update, update->tile.x, get_high_byte(y));
        x += update->vector.x;
        if (get_high_byte(x) != update->tile.x)
            shape = get_visible_shape(update, get_high_byte(x), update->tile.y);

        unsigned section = get_low_byte(x) / EXILE_SECTION_WIDTH;
        if (exile_shape_is_solid(&shape, section, exile_get_pixel_centre_y(y)) ||
            (surface_blocks && (y >= waterline) != from_below))
            return finish_ray(update, false, distance);
    } while (++distance != step_count);
    return finish_ray(update, true, distance);
}

/* Converts a bearing's `magnitude` and `shift` to steps. A distance that overflows saturates
 * near the maximum. */
static uint8_t bearing_to_steps(uint8_t magnitude, uint8_t shift) {
    carry_result steps = {0, false};
    for (int bit = 0; bit < shift + 3; bit++, magnitude = (uint8_t)(magnitude << 1)) {
        steps = rotate_left(steps.value, is_negative(magnitude));
        if (steps.carry)
            steps.value = SATURATED_DISTANCE;
    }
    return add8(steps.value, 1, steps.carry).value;
}

exile_ray_result bwi_exile_cast_ray_to_slot(exile_update *update, uint8_t slot, uint8_t range) {
    exile_slot_entry other = bwi_exile_read_slot_entry(update, slot);
    if (get_high_byte(other.y) == 0)
        return finish_ray(update, false, 0);
    /* A door must not obstruct the ray to itself. */
    if (other.type >= BW_EXILE_METAL_HATCH && other.type <= BW_EXILE_STONE_DOOR)
        update->game->leftovers.door_to_skip = other.site;

    uint8_t shift = bwi_exile_compute_bearing(update, slot);
    uint8_t steps = bearing_to_steps(update->polar.magnitude, shift);
    exile_set_vector_from_polar(update, EXILE_STEP);
    if (steps >= range)
        return finish_ray(update, false, steps);
    return bwi_exile_cast_ray(update, steps, true);
}

/* The low bit of each boundary enters the sums as a carry. Original: drop probe (&3a2c). */
static uint8_t get_clearance(exile_update *update, uint16_t x, uint16_t y) {
    unsigned section = get_low_byte(x) / EXILE_SECTION_WIDTH;
    uint8_t top = exile_get_pixel_centre_y(y), clearance = 0;
    for (uint8_t row = get_high_byte(y);; row++, top = exile_get_pixel_centre_y(0)) {
        exile_tile_shape shape = get_visible_shape(update, get_high_byte(x), row);
        if (exile_shape_is_solid(&shape, section, top))
            return clearance;

        uint8_t boundary = exile_get_boundary(&shape, section);
        bool has_floor = !shape.solid_above && boundary != UINT8_MAX;
        carry_result gap = {(uint8_t)~top, boundary & 1};
        if (has_floor)
            gap = sub8(boundary, top, gap.carry);
        carry_result total = add8(gap.value, clearance, gap.carry);
        if (total.carry)
            return EXILE_MAX_CLEARANCE;
        clearance = total.value;
        if (has_floor)
            return clearance;
    }
}

uint8_t bwi_exile_get_clearance_below(exile_update *update) {
    /* The original assumes that no object wraps into row 0. */
    if (get_high_byte(update->bottom) == 0)
        return bwi_exile_get_clearance_ahead(update);
    return get_clearance(update, exile_get_centre_x(update), update->bottom);
}

void bwi_exile_update_destination_offset(exile_update *update) {
    update->game->leftovers.to_target_x = update->object.tx - get_high_byte(update->object.x);
    update->game->leftovers.to_target_y = update->object.ty - get_high_byte(update->object.y) - 1;
}

uint8_t bwi_exile_get_clearance_ahead(exile_update *update) {
    bool wraps = update->object.x + update->width / 2 > UINT16_MAX;
    uint16_t x = exile_get_centre_x(update) - EXILE_HALF_TILE + wraps;
    bwi_exile_update_destination_offset(update);
    if (!is_negative(update->game->leftovers.to_target_x))
        x += EXILE_TILE;

    /* This is the width of the last sprite drawn; the object's height was probably intended. */
    carry_result half_width = rotate_right(get_scratch_plotted_width(update), false);
    carry_result lowered_y = add8(half_width.value, get_low_byte(update->bottom), half_width.carry);
    carry_result raised_y = sub8(lowered_y.value, EXILE_HALF_TILE - 1, lowered_y.carry);
    uint8_t row = get_high_byte(update->bottom) + lowered_y.carry - !raised_y.carry;
    return get_clearance(update, x, join_bytes(row, raised_y.value));
}

bool bwi_exile_is_touching_in_front(exile_update *update) {
    set_scratch_index(update, update->object.touching);
    if (!exile_is_touching(update))
        return false;
    bwi_exile_compute_bearing(update, update->object.touching);
    bool is_on_left = (uint8_t)(update->polar.angle + EXILE_QUARTER_TURN + 1) >= EXILE_HALF_TURN;
    return is_on_left == update->faces_left;
}

/* The further away the control is, the more accurately it must be aimed. */
bool bwi_exile_is_signalled(exile_update *update, uint8_t control_type) {
    const bw_exile_player *player = &update->game->player;
    if (player->fired >= BW_EXILE_SLOTS ||
        update->world->objects[player->fired].type != control_type)
        return false;
    exile_ray_result ray = bwi_exile_cast_ray_to_slot(update, player->fired, SIGNAL_RANGE);
    if (!ray.is_clear)
        return false;
    bwi_exile_compute_bearing(update, player->fired);
    carry_result aim_error = sub8(update->polar.angle, player->aim_angle, true);
    aim_error = sub8(aim_error.value, EXILE_HALF_TURN, aim_error.carry);
    return (uint8_t)(abs8(aim_error.value) + ray.distance) < SIGNAL_RANGE;
}
