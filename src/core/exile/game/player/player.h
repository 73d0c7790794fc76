/* The player, with the suit's inventory, weapons and teleporter. Addresses are the enhanced
 * edition's. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_PLAYER_PLAYER_H
#define BEEBWORLD_CORE_EXILE_GAME_PLAYER_PLAYER_H

#include "core/exile/game/game.h"

enum { EXILE_UPRIGHT = EXILE_UPWARDS };

/* The player's routine. Original: player's routine (&a6aa). */
void bwi_exile_update_player(exile_update *update);

/* Handles the destruction of an indestructible type. It does nothing in a slot other than 0. */
void bwi_exile_rescue_player(exile_update *update);

/* Sets the sprite and palette of any object in a suit. Original: suit's appearance (&3937). */
void bwi_exile_update_suit_appearance(exile_update *update, uint8_t tilt, bool faces_left);

/* Releases the held object, if any. Original: dropping (&332f). */
void bwi_exile_drop_object(exile_update *update);

/* Starts the working copy's teleport to its tx and ty. Original: teleport start (&0ce5). */
void bwi_exile_begin_teleport(exile_update *update);

/* Subtracts `cost` from the energy of `weapon`. Original: energy drain (&2da8). */
void bwi_exile_drain_energy(exile_update *update, unsigned weapon, uint8_t cost);

/* A weapon with little energy works only some of the time. Original: reliability (&2dc1). */
bool bwi_exile_is_weapon_working(const bw_exile_game *game, unsigned weapon);

/* suit.c */

static inline bool exile_is_jetpack_working(const bw_exile_player *player) {
    return is_negative(player->jetpack_rolls);
}

static inline int8_t exile_clamp_magnitude(int8_t value, int limit) {
    return (int8_t)clamp_int(value, -limit, limit);
}

/* Converts the acceleration that the keys request into thrust, walking and posture.
 * Original: suit's motion (&37fc). */
void bwi_exile_move_suit(exile_update *update);

/* teleport.c */

/* Original: remembering a position (&2c6b). */
void bwi_exile_remember_position(exile_update *update);

/* Teleports to the last remembered position, and removes it from the list; not while holding an
 * object. Original: suit's teleport (&0cc1). */
void bwi_exile_teleport_player(exile_update *update);

/* weapons.c */

/* Adds ENERGY_UNIT to the energy of `weapon`, unless that would overflow.
 * Original: recharging (&2d45). */
void bwi_exile_recharge_weapon(bw_exile_kit *kit, unsigned weapon);

/* Selects `weapon` or, with shift, transfers energy from it to the selected one.
 * Original: weapon choice (&2d11). */
void bwi_exile_select_weapon(exile_update *update, uint8_t weapon);

/* Fires the held object if there is one, or else the selected weapon. Original: trigger (&2d62). */
void bwi_exile_fire_weapon(exile_update *update);

/* Updates the energy gauge, the reload timer and the blaster, once a tick.
 * Original: weapon update (&a6fe). */
void bwi_exile_update_weapons(exile_update *update);

/* inventory.c */

static inline bool exile_is_empty_handed(const bw_exile_game *game) {
    return is_negative(game->player.held);
}

/* The slot number remains in the low bits, shifted right. */
static inline void exile_clear_held_slot(bw_exile_game *game) {
    game->player.held = rotate_right(game->player.held, true).value;
}

/* The held object's position before collisions. */
typedef struct exile_hold_position {
    uint16_t x, y;
} exile_hold_position;

/* In the player's turn: sets the weight to that of the suit with the held object.
 * Original: held weight (&1b0e). */
void bwi_exile_add_held_weight(exile_update *update);

/* In the held object's turn, before collisions: moves it beside the player.
 * Original: carrying (&1b21). */
exile_hold_position bwi_exile_position_held_object(exile_update *update);

/* After collisions: drops the held object if it has been pushed out of reach of `hold_position`.
 * Original: grip test (&1ccd). */
void bwi_exile_check_held_object(exile_update *update, exile_hold_position hold_position);

void bwi_exile_pick_up_object(exile_update *update);
void bwi_exile_throw_object(exile_update *update);

/* Stores the held object, if fewer than `max_pockets` are in use. Returns whether nothing is
 * then held. Original: pocketing (&351d). */
bool bwi_exile_pocket_object(exile_update *update, unsigned max_pockets);

/* Retrieves the oldest object from the pockets. Original: unpocketing (&356b). */
void bwi_exile_retrieve_object(exile_update *update);

/* When the player turns round, moves the player back so that the object in `held_slot` does not
 * move. Original: turning with a held object (&a6e6). */
void bwi_exile_pivot_around_held_object(exile_update *update, uint8_t held_slot);

#endif
