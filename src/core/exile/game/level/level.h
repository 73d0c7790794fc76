/* The level's behaviour: tile routines, switches and world events. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_LEVEL_LEVEL_H
#define BEEBWORLD_CORE_EXILE_GAME_LEVEL_LEVEL_H

#include "core/exile/game/game.h"
#include "core/exile/game/screen/particles.h"

/* tile_routines.c */

/* Tile routines, splashes and wind particles, for physics to call. */
extern const exile_hooks bwi_exile_game_hooks;

/* Looks up `update->tile`, and runs its routine if it has one for `update->tile_purpose`, which
 * is not collision. A door replaces the tile's type with one of the door's current shape.
 * Original: tile lookup (&1739). */
void bwi_exile_visit_tile(exile_update *update);

/* Spawns a creature from the nest that is `update->tile`'s site, if there are `min_free_slots`.
 * Returns its slot, or BW_NO_SLOT. Original: nest spawning (&9aec). */
int bwi_exile_spawn_from_nest(exile_update *update, unsigned min_free_slots);

/* Applies mushroom spores to the object in `slot`, and emits particles around the working copy.
 * Only the player is affected. Original: spores (&9c8d). */
void bwi_exile_release_spores(exile_update *update, uint8_t slot, bool is_blue);

/* Extends the player's red or blue dose, and stuns the player or jams the jetpack.
 * Original: spore dose (&9ca2). */
void bwi_exile_apply_spore_dose(exile_update *update, bool is_blue);

/* events.c */

/* Sites that events refer to by number. The first two are nests that have no tile. */
enum { EXILE_WORM_SITE = 1, EXILE_MAGGOT_SITE = 2, EXILE_DRAIN_SITE = 0xc2 };

/* Original: world events (&25c9). */
void bwi_exile_update_events(exile_update *update);

/* Sets the x and y of `update->tile` at random, within a square around the player. `mask` is one
 * less than its side, a power of two. Original: random tile (&2772). */
void bwi_exile_pick_tile_near_player(exile_update *update, uint8_t mask);

/* switches.c */

/* False for the lightest types, clawed robots and Triax. Original: switch weight test (&a65e). */
bool bwi_exile_can_trigger_switches(uint8_t type);

enum { EXILE_MAX_SWITCH_TARGETS = 255 };

/* Fills `targets` with the sites that the switch or tripwire at `site`, whose byte is `site_byte`,
 * controls, in order. Returns their count. */
size_t bwi_exile_get_switch_targets(const bw_exile_data *data, uint8_t site, uint8_t site_byte,
                                    uint8_t targets[EXILE_MAX_SWITCH_TARGETS]);

/* In each of those sites, clears the bits of `clear_mask` and then toggles those of `toggle_mask`.
 * Original: switch wiring (&a674). */
void bwi_exile_apply_switch(exile_update *update, uint8_t site, uint8_t site_byte,
                            uint8_t clear_mask, uint8_t toggle_mask);

#endif
