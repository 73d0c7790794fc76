/* Copying Exile's state to and from the original's memory. `memory` is the 64 KB of either
 * edition, between two ticks. */
#ifndef BEEBWORLD_ORIGINAL_MEMORY_MAP_EXILE_STATE_H
#define BEEBWORLD_ORIGINAL_MEMORY_MAP_EXILE_STATE_H

#include "beebworld/exile_game.h"
#include "original/memory_map/game_image.h"

/* Translates `address` from the enhanced edition to `edition`. Returns 0 if it has no
 * counterpart. */
uint16_t bwi_exile_translate_address(game_id edition, uint16_t address);

uint16_t bwi_exile_get_screen_address(game_id edition);

/* The whole state. Reading sets the edition of `game`. */
void bwi_exile_read_game_memory(bw_exile_game *game, game_id edition, const uint8_t *memory);
void bwi_exile_write_game_memory(const bw_exile_game *game, game_id edition, uint8_t *memory);

/* Subsets at the same addresses in both editions. Reading changes only that subset. */
void bwi_exile_read_world_memory(bw_exile_world *world, const uint8_t *memory);
void bwi_exile_write_world_memory(const bw_exile_world *world, uint8_t *memory);
void bwi_exile_read_saved_fields(bw_exile_game *game, const uint8_t *memory);
void bwi_exile_write_saved_fields(const bw_exile_game *game, uint8_t *memory);

/* Returns the object being updated, from its copy in zero page. */
bw_exile_object bwi_exile_read_working_copy(const uint8_t *memory);

/* Returns the keys that were down at the last keyboard scan. */
uint32_t bwi_exile_read_held_keys(game_id edition, const uint8_t *memory);
/* Shifts each key into its history, as the keyboard scan does before a tick. */
void bwi_exile_press_keys(game_id edition, uint8_t *memory, uint32_t keys);
/* The address of the history of `key`; and inverting whether `keys` count as newly pressed. */
uint16_t bwi_exile_get_key_history_address(game_id edition, uint32_t key);
void bwi_exile_miscount_keys(game_id edition, uint8_t *memory, uint32_t keys);

/* Sets `game` to the new game in `image`, of either edition. `data` is that image's. */
void bwi_exile_load_new_game(bw_exile_game *game, const bw_exile_data *data,
                             const game_image *image);
/* Sets `game` to the state at the first pass after `position` is loaded. The caller must
 * validate it. */
void bwi_exile_start_from_position(bw_exile_game *game, const bw_exile_data *data,
                                   const uint8_t *position);

#endif
