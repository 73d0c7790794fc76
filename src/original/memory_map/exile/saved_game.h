/* Exile's saved games: a copy of the memory that holds the whole position, enciphered. */
#ifndef BEEBWORLD_ORIGINAL_MEMORY_MAP_EXILE_SAVED_GAME_H
#define BEEBWORLD_ORIGINAL_MEMORY_MAP_EXILE_SAVED_GAME_H

#include "beebworld/exile_game.h"
#include "original/memory_map/game_image.h"

enum { EXILE_SAVED_GAME_SIZE = 0x400, EXILE_POSITION_CHECKSUM = 0x35a };

typedef enum exile_save_status {
    EXILE_SAVE_VALID,
    EXILE_SAVE_CORRUPT, /* It starts as a saved game, but a checksum is wrong. */
    EXILE_SAVE_UNRECOGNISED
} exile_save_status;

/* Deciphers the first EXILE_POSITION_SIZE bytes of `file` into `position`, as the game has it in
 * memory, with the checksums at their initial values. */
exile_save_status bwi_exile_decode_save(const uint8_t *file, uint8_t position[EXILE_POSITION_SIZE]);
void bwi_exile_encode_save(const uint8_t position[EXILE_POSITION_SIZE],
                           uint8_t file[EXILE_SAVED_GAME_SIZE]);

/* Searches `bytes` for the saved game that the loader embeds as the starting position. */
bool bwi_exile_find_embedded_save(const uint8_t *bytes, size_t size,
                                  uint8_t position[EXILE_POSITION_SIZE]);

#endif
