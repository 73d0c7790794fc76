/* How each bw_output_kind is recognised, and how it is stored on a disc. */
#ifndef BEEBWORLD_WORLD_OUTPUT_FORMATS_H
#define BEEBWORLD_WORLD_OUTPUT_FORMATS_H

#include "beebworld/output.h"

#define SEARCH_CHECKPOINT_SIGNATURE "beebworld-search"

typedef struct output_format {
    const char *description; /* such as "a PNG image" */
    /* Returns whether a file's content has this format. `bytes` is the whole file, or the first
     * `max_read_size` bytes of a longer one. */
    bool (*matches)(const uint8_t *bytes, size_t size);
    size_t max_read_size;

    /* The attributes that the game gives the file on a disc. `disc_file_size` is 0 if the format
     * cannot be stored on one. */
    size_t disc_file_size;
    char disc_directory;
    uint32_t load_address;
} output_format;

/* Returns NULL if `kind` is invalid. */
const output_format *bwi_get_output_format(bw_output_kind kind);

#endif
