/* Elite's commander files, which all the Acorn versions share: a block of the game's variables,
 * with two checksums, padded to a sector. */
#ifndef BEEBWORLD_ORIGINAL_MEMORY_MAP_ELITE_COMMANDER_H
#define BEEBWORLD_ORIGINAL_MEMORY_MAP_ELITE_COMMANDER_H

#include "beebworld/elite_game.h"

enum { COMMANDER_SIZE = 0x4c, COMMANDER_FILE_SIZE = 0x100 };

/* Returns whether `block` has the seeds that correspond to its galaxy number. */
bool bwi_elite_is_commander(const uint8_t block[COMMANDER_SIZE]);

/* Returns whether the checksum of `block` is correct. The game rejects a file if it is not. */
bool bwi_elite_commander_has_valid_checksum(const uint8_t block[COMMANDER_SIZE]);

/* Returns the name of the unsupported Elite whose checksum `block` has, or NULL. */
const char *bwi_elite_identify_foreign_commander(const uint8_t block[COMMANDER_SIZE + 1]);

/* Returns the versions that may have saved `block`, as a bit for each bw_elite_version. */
unsigned bwi_elite_get_commander_versions(const uint8_t block[COMMANDER_SIZE]);

/* Loads `block` into `game`, which must be of a version with flight, and launches with sound on. */
void bwi_elite_launch_commander(bw_elite_game *game, const bw_elite_data *data,
                                const uint8_t block[COMMANDER_SIZE]);

/* Writes `game` to `file` as if docked. Bytes that it has no field for, such as the market, come
 * from `loaded_block`; if that is NULL, the market is empty until the next jump. */
void bwi_elite_write_commander(const bw_elite_game *game, const uint8_t *loaded_block,
                               uint8_t file[COMMANDER_FILE_SIZE]);

#endif
