/* Adds a file to a single-density Acorn DFS disc image in memory. */
#ifndef BEEBWORLD_MEDIA_DFS_WRITER_H
#define BEEBWORLD_MEDIA_DFS_WRITER_H

#include "util/text.h"

/* Two sides of 80 tracks of 10 sectors. */
constexpr size_t DFS_MAX_IMAGE_SIZE = 2 * 80 * 10 * 256;

typedef struct dfs_file {
    const char *name; /* [:DRIVE.][DIRECTORY.]FILE */
    char default_directory;
    uint32_t load_address, execution_address;
    const uint8_t *bytes;
    size_t size;
    /* Returns whether an existing entry with this content may be replaced. */
    bool (*can_replace)(const uint8_t *bytes, size_t size);
    const char *description; /* for errors, such as "an Exile saved game" */
} dfs_file;

/* Adds `file` to `image`, or replaces the entry of the same name. An empty `image` is formatted
 * first. `is_double_sided` selects the interleaved layout of a .dsd. On failure sets `error`, with
 * no location, and leaves `image` unspecified. */
[[nodiscard]] bool bwi_dfs_add_file(text_buffer *image, bool is_double_sided, const dfs_file *file,
                                    bw_error *error);

#endif
