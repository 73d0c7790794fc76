/* Loading Exile's file into memory, and locating its tables in a build that has moved them. */
#ifndef BEEBWORLD_ORIGINAL_LOADER_EXILE_TABLES_H
#define BEEBWORLD_ORIGINAL_LOADER_EXILE_TABLES_H

#include "original/loader/matched_files.h"

enum { EXILE_TYPE_TABLE_MAX_END = 0x600 };

/* Returns whether the table of default sprites is near the start of `bytes`, as in the game and
 * its loader. */
bool bwi_exile_has_type_table(const uint8_t *bytes, size_t size);

/* If `bytes` has every table, fills `result` and returns the number of tables. Otherwise returns
 * 0. */
unsigned bwi_exile_find_tables(const uint8_t *bytes, size_t size, matched_file *result);

/* Returns whether the 64 KB of `memory` holds the running game. If so, sets `*edition`, and sets
 * `*has_art` to whether the map and sprites are present. */
bool bwi_exile_is_running(const uint8_t *memory, game_id *edition, bool *has_art);
/* Sets the map and sprite addresses of `image` for its edition. */
void bwi_exile_set_art_addresses(game_image *image);

/* Loads and relocates `bytes` as the game's start-up code does. */
void bwi_exile_load_file(game_image *image, const uint8_t *bytes, size_t size);

/* Likewise, then copies each located table to its address in the release. */
void bwi_exile_load_tables(game_image *image, const uint8_t *bytes, size_t size);

/* cipher.c */

/* Deciphers `stored` into `plaintext`. Returns false if the start of the result is not Exile's. */
bool bwi_exile_decipher_file(const uint8_t *stored, size_t size, uint8_t *plaintext);

#endif
