/* Reading and writing Exile's level in either edition's memory. */
#ifndef BEEBWORLD_ORIGINAL_MEMORY_MAP_EXILE_LEVEL_H
#define BEEBWORLD_ORIGINAL_MEMORY_MAP_EXILE_LEVEL_H

#include "core/exile/landscape/level_data.h"
#include "original/memory_map/game_image.h"

void bwi_exile_read_level(bw_exile_level *level, const game_image *game);

/* Writes `map` and `sites` into `memory`, a copy of the memory of `game`, so that the original
 * runs on them. */
void bwi_exile_write_landscape(uint8_t *memory, const game_image *game, const uint8_t *map,
                               const exile_sites *sites);

#endif
