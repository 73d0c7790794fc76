/* Finding Elite's ships in a file of any build, by their structure. */
#ifndef BEEBWORLD_ORIGINAL_LOADER_ELITE_SHIPS_H
#define BEEBWORLD_ORIGINAL_LOADER_ELITE_SHIPS_H

#include "original/loader/matched_files.h"

/* Searches `file` for a blueprint table, or for the single blueprint in a loader. Returns the
 * number of blueprints. If there are any, fills `result`, whose bytes are in `buffer`, which
 * must be as large as the file. */
unsigned bwi_elite_find_ships(media_walk *walk, const media_file *file, uint8_t *buffer,
                              matched_file *result);

/* Searches the 64 KB of `memory` for a table that is at its own address, as in a running game. */
bool bwi_elite_find_ships_in_memory(const uint8_t *memory, matched_file *result);

/* Returns whether `header` has the target area and heap size of `type` in `version`. */
bool bwi_elite_blueprint_has_type(const uint8_t *header, unsigned version, unsigned type);

/* Returns the offset in `ships` of the blueprint for table entry `entry`. It is at least the
 * file's size if the blueprint is elsewhere. */
size_t bwi_elite_get_blueprint_offset(const matched_file *ships, unsigned entry);
unsigned bwi_elite_get_table_entry(const matched_file *ships, unsigned entry);

/* rebuilt.c */

/* Returns the file with the first blueprint table of `game`, or NULL if any ship is missing. */
const matched_file *bwi_elite_find_table_file(const matched_file_set *files, game_id game);

void bwi_elite_load_rebuilt(game_image *image, const matched_file_set *files,
                            const matched_file *main_file);

#endif
