#include "core/exile/game/creatures/object_state.h"

#include "core/bits/divide.h"
#include "core/exile/art/palette.h"

enum {
    REPAIR_PERIOD = 4,
    MAX_REPAIR_ENERGY = 0xc0,
    FLASHING_PERIOD = 8,
    FLASHING_TICKS = 2,
    PALETTE_CYCLE_TICKS = 4
};

/* The flip bit of `new_size` is included in the subtraction, so changing sprite and changing
 * back can move the object by one fraction. */
static int get_centring_offset(uint8_t old_size, uint8_t new_size) {
    return exile_shift_right(old_size - new_size, 1);
}

void bwi_exile_recentre_x(exile_update *update, uint8_t sprite) {
    if (!exile_get_custom_type(update->data, update->object.type))
        update->object.x +=
            get_centring_offset(update->width, bwi_exile_sprite_sizes[sprite].width);
    set_scratch_after_axis_loop(update);
}

void bwi_exile_change_sprite(exile_update *update, uint8_t sprite) {
    if (sprite == update->object.sprite || sprite >= BW_EXILE_SPRITES)
        return;
    update->object.sprite = sprite;
    if (!exile_get_custom_type(update->data, update->object.type))
        update->object.y +=
            get_centring_offset(update->height, bwi_exile_sprite_sizes[sprite].height);
    bwi_exile_recentre_x(update, sprite);
}

void bwi_exile_show_frame(exile_update *update, uint8_t frame) {
    bwi_exile_change_sprite(update, bwi_exile_types[update->object.type].sprite + frame);
}

void bwi_exile_change_type(exile_update *update, uint8_t type) {
    update->object.type = type;
    update->object.palette = bwi_exile_types[type].palette;
    bwi_exile_show_frame(update, 0);
}

uint8_t bwi_exile_advance_animation(exile_update *update, uint8_t period, uint8_t speed_divisor) {
    uint8_t next_timer =
        update->object.timer + 1 + divide_unsigned(exile_get_speed(update), speed_divisor);
    update->object.timer = get_remainder(next_timer, period);
    set_scratch_index(update, UINT8_MAX);
    return update->object.timer;
}

void bwi_exile_face_motion(exile_update *update, unsigned odds) {
    if ((update->world->random[0] & (odds - 1)) == 0 && update->object.vx != 0)
        update->faces_left = update->object.vx < 0;
}

void bwi_exile_face_wall(exile_update *update) {
    if (exile_has_vertical_contact(update))
        update->faces_left = update->contact.surface_angle < EXILE_HALF_TURN;
}

void bwi_exile_set_flash(exile_update *update, bool flashing) {
    update->object.palette =
        bwi_exile_types[update->object.type].palette ^ (flashing ? EXILE_FLASH : 0);
}

uint8_t bwi_exile_cycle_palette(exile_update *update, uint8_t count) {
    static const uint8_t palettes[] = {
        EXILE_PALETTE(RED, MAGENTA, MAGENTA), EXILE_PALETTE(RED, CYAN, CYAN),
        EXILE_PALETTE(GREEN, YELLOW, YELLOW), EXILE_PALETTE(RED, GREEN, GREEN)};
    uint8_t phase = count / PALETTE_CYCLE_TICKS % COUNT_OF(palettes);
    update->object.palette = palettes[phase];
    set_scratch_index(update, phase);
    set_scratch_carry(update, count & 2);
    return phase;
}

void bwi_exile_apply_min_energy(exile_update *update, uint8_t min_energy) {
    if (update->object.energy != 0 && update->object.energy < min_energy)
        update->object.energy = min_energy;
}

void bwi_exile_increment_energy(exile_update *update) {
    if (update->object.energy != 0 && update->object.energy != UINT8_MAX)
        update->object.energy++;
}

void bwi_exile_show_damage(exile_update *update, uint8_t min_energy) {
    bwi_exile_apply_min_energy(update, min_energy);
    bwi_exile_set_flash(update, update->object.energy < EXILE_HALF_ENERGY &&
                                    exile_get_slot_phase(update, FLASHING_PERIOD) < FLASHING_TICKS);
}

bool bwi_exile_repair_machine(exile_update *update, uint8_t min_energy) {
    if (exile_is_period_start(update, REPAIR_PERIOD) && update->object.energy < MAX_REPAIR_ENERGY)
        bwi_exile_increment_energy(update);
    bwi_exile_show_damage(update, min_energy);
    return update->object.energy >= EXILE_HALF_ENERGY;
}

bool bwi_exile_decrement_energy(exile_update *update) {
    if (update->object.energy != 0)
        update->object.energy--;
    return update->object.energy == 0;
}

void bwi_exile_cancel_motion(exile_update *update) {
    update->object.vx = update->object.vy = 0;
    update->object.x = update->previous.x;
    update->object.y = update->previous.y;
}
