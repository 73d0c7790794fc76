/* Identifying the games' own save files by their content. */
#ifndef BEEBWORLD_ORIGINAL_LOADER_SAVE_FORMAT_H
#define BEEBWORLD_ORIGINAL_LOADER_SAVE_FORMAT_H

#include <stddef.h>
#include <stdint.h>

typedef enum save_format { SAVE_FORMAT_NONE, SAVE_FORMAT_EXILE, SAVE_FORMAT_COMMANDER } save_format;

/* Returns the format of the file whose `size` bytes are at `bytes`. A file that is truncated or
 * fails its checksum still has a format. */
save_format bwi_identify_save_format(const uint8_t *bytes, size_t size);

/* Returns the offset of the block in a commander file: after the load address in a Commodore .prg
 * file, and otherwise 0. */
size_t bwi_get_commander_offset(const uint8_t *bytes, size_t size);

#endif
