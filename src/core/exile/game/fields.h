/* The field table of a bw_exile_game. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_FIELDS_H
#define BEEBWORLD_CORE_EXILE_GAME_FIELDS_H

#include "beebworld/exile_game.h"
#include "core/state/field.h"

/* They differ only in the last field: "pixels" or "foreground". */
extern const layout bwi_exile_game_layout, bwi_exile_headless_layout;
extern const field_group bwi_exile_timing_group; /* of a bw_timing, which is input and not state */
extern const char *const bwi_exile_key_names[];  /* by bit; ends with NULL */
extern const char *const bwi_exile_weapon_names[]; /* by weapon number; ends with NULL */

static inline const layout *exile_get_game_layout(const bw_exile_game *game) {
    return game->headless ? &bwi_exile_headless_layout : &bwi_exile_game_layout;
}

#endif
