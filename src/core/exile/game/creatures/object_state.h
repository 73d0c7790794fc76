/* Operations on the current object's sprite, colours, energy and motion. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_CREATURES_OBJECT_STATE_H
#define BEEBWORLD_CORE_EXILE_GAME_CREATURES_OBJECT_STATE_H

#include "core/exile/game/game.h"

/* XORed with a palette to change its third colour when an object flashes. */
enum { EXILE_FLASH = 0x30 };

enum { EXILE_HALF_ENERGY = 128 };

/* Changes to `sprite` without moving the object's centre. Original: sprite change (&32ff). */
void bwi_exile_change_sprite(exile_update *update, uint8_t sprite);

/* As bwi_exile_change_sprite, with `frame` counted from the type's first sprite.
 * Original: frame change (&32f9). */
void bwi_exile_show_frame(exile_update *update, uint8_t frame);

/* Moves the object horizontally by half the difference between its width and `sprite`'s.
 * Original: recentring (&3311). */
void bwi_exile_recentre_x(exile_update *update, uint8_t sprite);

/* Changes to `type`, with its first sprite and its palette. Original: type change (&32ed). */
void bwi_exile_change_type(exile_update *update, uint8_t type);

/* Advances the timer modulo `period`, by 1 plus the speed over `speed_divisor`, and returns it.
 * Original: animation (&2586). */
enum { EXILE_FAST_ANIMATION = 8, EXILE_SLOW_ANIMATION = 16 };
uint8_t bwi_exile_advance_animation(exile_update *update, uint8_t period, uint8_t speed_divisor);

/* Faces the direction of motion, with probability 1 / `odds`.
 * Original: facing the motion (&25a9). */
enum {
    EXILE_ALWAYS = 1,
    EXILE_ONE_IN_4 = 4,
    EXILE_ONE_IN_8 = 8,
    EXILE_ONE_IN_16 = 16,
    EXILE_ONE_IN_32 = 32
};
void bwi_exile_face_motion(exile_update *update, unsigned odds);

/* Faces the wall that the object is on. Original: facing a wall (&259c). */
void bwi_exile_face_wall(exile_update *update);

/* Sets the type's palette, with the flash colour if `flashing`. Original: flashing (&aa89). */
void bwi_exile_set_flash(exile_update *update, bool flashing);

/* Selects one of four palettes by `count` / 4, and returns its index.
 * Original: palette cycle (&aa7e). */
uint8_t bwi_exile_cycle_palette(exile_update *update, uint8_t count);

/* Raises a nonzero energy to `min_energy`, so only damage that takes all of it at once can kill
 * the object. Original: energy floor (&3595). */
void bwi_exile_apply_min_energy(exile_update *update, uint8_t min_energy);

/* Adds 1 to the energy, unless it is 0 or the maximum. Original: healing (&257d). */
void bwi_exile_increment_energy(exile_update *update);

/* Applies `min_energy`, and flashes if the object has under half its energy.
 * Original: damage display (&35ae). */
void bwi_exile_show_damage(exile_update *update, uint8_t min_energy);

/* As bwi_exile_show_damage, for a machine that slowly repairs itself. Returns whether it has half
 * its energy or more. Original: self-repair (&35a1). */
bool bwi_exile_repair_machine(exile_update *update, uint8_t min_energy);

/* Subtracts 1 from the energy, and returns whether it is now 0. Original: lifetime (&254e). */
bool bwi_exile_decrement_energy(exile_update *update);

/* Undoes this turn's movement. Original: motion cancel (&a853). */
void bwi_exile_cancel_motion(exile_update *update);

static inline void exile_mark_for_removal(exile_update *update) {
    update->object.flags |= EXILE_PENDING_REMOVAL;
}

static inline void exile_cancel_gravity(exile_update *update) {
    update->object.ay = to_int8(update->object.ay - 1);
}

static inline bool exile_is_touching(const exile_update *update) {
    return update->object.touching < BW_EXILE_SLOTS;
}

/* Returns the stored copy of the touched object. Requires exile_is_touching. */
static inline bw_exile_object *exile_get_touched_object(const exile_update *update) {
    return &update->world->objects[update->object.touching];
}

static inline bool exile_is_touching_type(const exile_update *update, uint8_t type) {
    return exile_is_touching(update) && exile_get_touched_object(update)->type == type;
}

static inline bool exile_is_touching_player(const exile_update *update) {
    return update->object.touching == EXILE_PLAYER_SLOT;
}

static inline bool exile_is_damaged(const exile_update *update) {
    return (update->object.flags & EXILE_DAMAGED) != 0;
}

/* Whether the object's top or bottom edge touched the ground. */
static inline bool exile_has_vertical_contact(const exile_update *update) {
    return is_negative(update->contact.vertical_contact);
}

/* Whether the object is in the ground, with no exit. */
static inline bool exile_is_buried(const exile_update *update) {
    return is_negative(update->contact.buried);
}

static inline bool exile_is_on_object(const exile_update *update) {
    return (update->contact.bumped_y & EXILE_BUMPED_FAR_SIDE) != 0;
}

static inline void exile_reverse_facing(exile_update *update) {
    update->faces_left = !update->faces_left;
}

/* Whether the object has changed direction since its turn began. */
static inline bool exile_has_turned(const exile_update *update) {
    return update->faces_left != ((update->object.flags & BW_EXILE_FLIP_X) != 0);
}

static inline uint8_t exile_get_facing_angle(const exile_update *update) {
    return update->faces_left ? EXILE_LEFTWARDS : EXILE_RIGHTWARDS;
}

/* Sets the object's flips from the top two bits of the byte `bits`. */
static inline void exile_set_flips(exile_update *update, unsigned bits) {
    update->faces_left = (bits & BW_EXILE_FLIP_X) != 0;
    update->inverted = (bits & BW_EXILE_FLIP_Y) != 0;
}

/* The centre of the working copy. */
static inline uint16_t exile_get_centre_x(const exile_update *update) {
    return (uint16_t)(update->object.x + update->width / 2);
}

static inline uint16_t exile_get_centre_y(const exile_update *update) {
    return (uint16_t)(update->object.y + update->height / 2);
}

#endif
