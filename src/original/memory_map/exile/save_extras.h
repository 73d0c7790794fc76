/* The bytes of an Exile saved game that bw_exile_game has no field for. A scene stores them in
 * `save_extras`, so that a saved game is written back complete:
 *
 *     0 to 3   the clock, in 50 Hz frames, low byte first
 *     4        the low seven bits of the player's facing byte
 *     5        the last damage to the player
 *     6, 7     a bit for each slot that was on the screen; 0 once a tick has run
 *     8...     overrides of constant bytes, three bytes each: offset (low, high) and value
 *
 * Missing bytes count as 0. Each `extras` buffer has EXILE_MAX_SAVE_EXTRAS bytes. */
#ifndef BEEBWORLD_ORIGINAL_MEMORY_MAP_EXILE_SAVE_EXTRAS_H
#define BEEBWORLD_ORIGINAL_MEMORY_MAP_EXILE_SAVE_EXTRAS_H

#include "original/memory_map/exile/saved_game.h"

enum { EXILE_MAX_SAVE_EXTRAS = 76 };

/* Copies the position that the game would save from `memory`, its 64 KB between two ticks. */
void bwi_exile_capture_position(const uint8_t *memory, uint8_t position[EXILE_POSITION_SIZE]);

/* Fills `extras` from `position`, of which `game` is the state, and returns their size. Returns 0
 * if too many of the position's constant bytes differ from those of `image`. */
size_t bwi_exile_read_save_extras(const bw_exile_game *game, const game_image *image,
                                  const uint8_t *position, uint8_t *extras);

/* Advances the clock in `extras` by one tick, and updates `*size`. The clock counts interrupts:
 * those in `timing` if it has any spans, or else the two of a pass that runs at full speed. */
void bwi_exile_advance_save_clock(uint8_t *extras, size_t *size, const bw_timing *timing);

/* Writes `game` and its `extras` as a saved game. `image` supplies the constant bytes. */
void bwi_exile_write_saved_game(const bw_exile_game *game, const game_image *image,
                                const uint8_t *extras, size_t size,
                                uint8_t file[EXILE_SAVED_GAME_SIZE]);

#endif
