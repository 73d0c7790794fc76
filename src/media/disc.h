/* Shared by the filing systems: locating sectors in a disc image, and visiting its files. */
#ifndef BEEBWORLD_MEDIA_DISC_H
#define BEEBWORLD_MEDIA_DISC_H

#include "media/formats.h"

enum { SECTOR_SIZE = 256 };

typedef struct disc_layout {
    size_t track_size;
    bool is_interleaved;       /* tracks alternate between the two sides */
    size_t second_side_offset; /* used if not interleaved */
} disc_layout;

/* One pass over an image with one layout, which either scores its files or visits them. */
typedef struct disc_reader {
    const media_image *image;
    disc_layout layout;
    uint8_t *buffer; /* MEDIA_MAX_FILE_SIZE bytes */
    bool is_scoring;
    bool has_implausible_catalogue; /* if so, a file past the end of the image is not reported as
                                       damage */
    int side;                       /* of the catalogue being listed */
    const uint8_t *catalogue;       /* of that side, if it is DFS */
    unsigned score;
    bool has_relevant_file; /* a file was used, or was damaged */
} disc_reader;

/* Calls bwi_disc_visit_file for each file. */
typedef void disc_lister(disc_reader *reader);

/* Copies `requested_size` bytes at `offset` of `side` to `out`. Returns how many the image
 * holds; the rest are zeroed. */
size_t bwi_disc_read_bytes(const disc_reader *reader, int side, size_t offset,
                           size_t requested_size, uint8_t *out);

/* Scores or visits one file. `size` is less than `declared_size` if the image is truncated. */
void bwi_disc_visit_file(disc_reader *reader, const char *name, const uint8_t *bytes, size_t size,
                         size_t declared_size);

/* Visits the files under the highest-scoring of `layouts`, the first on a tie. Returns whether a
 * file was used or damaged. */
bool bwi_disc_walk_files(const media_image *image, disc_lister *list_files,
                         const disc_layout *layouts, int layout_count);

#endif
