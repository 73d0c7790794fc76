/* The chunks of a file in the Unified Emulator Format, which holds a tape or an emulator's state.
 */
#ifndef BEEBWORLD_MEDIA_UEF_H
#define BEEBWORLD_MEDIA_UEF_H

#include "media/formats.h"

#define UEF_SIGNATURE "UEF File!"

typedef struct uef_chunk {
    unsigned type;
    const uint8_t *bytes;
    size_t size; /* truncated to the end of the file */
} uef_chunk;

/* Advances `chunk`, which must be zeroed before the first call. Returns false after the last
 * chunk. */
static inline bool uef_read_next_chunk(const media_image *image, uef_chunk *chunk) {
    enum { FILE_HEADER = 12, CHUNK_HEADER = 6 };
    size_t offset =
        chunk->bytes ? (size_t)(chunk->bytes - image->bytes) + chunk->size : FILE_HEADER;
    if (offset + CHUNK_HEADER > image->size)
        return false;
    size_t declared_size = read_little_endian(image->bytes + offset + 2, 4),
           remaining_size = image->size - offset - CHUNK_HEADER;
    *chunk = (uef_chunk){read_little_endian(image->bytes + offset, 2),
                         image->bytes + offset + CHUNK_HEADER,
                         declared_size < remaining_size ? declared_size : remaining_size};
    return true;
}

#endif
