/* The interface between the walk and the reader of each container format. */
#ifndef BEEBWORLD_MEDIA_FORMATS_H
#define BEEBWORLD_MEDIA_FORMATS_H

#include "media/media.h"
#include "util/text.h"

#include <string.h>

enum { MEDIA_WORK_PER_FILE = 1024 };

typedef struct media_image {
    media_walk *walk;
    const char *path;
    const uint8_t *bytes;
    size_t size;
} media_image;

void bwi_read_gzip(const media_image *image);
void bwi_read_zip(const media_image *image);

/* Each returns whether `image` has its format, and so has been processed. */
bool bwi_read_jsbeeb(const media_image *image);
bool bwi_read_bem(const media_image *image);
bool bwi_read_elkulator(const media_image *image);
bool bwi_read_uef_state(const media_image *image);
bool bwi_read_tape(const media_image *image);
bool bwi_read_adfs(const media_image *image);
bool bwi_read_econet(const media_image *image);
bool bwi_read_d64(const media_image *image);
bool bwi_read_mmb(const media_image *image);
bool bwi_read_dfs(const media_image *image);
bool bwi_read_single_sided_dfs(const media_image *image);

/* Decompresses `stream` into the empty `out`. Returns false if the stream is corrupt, or expands to
 * more than `max_size` bytes. */
bool bwi_decompress_zlib_stream(const media_image *stream, size_t max_size, text_buffer *out);
/* As bwi_decompress_zlib_stream, for a Zstandard frame that needs no dictionary. */
bool bwi_decompress_zstd_frame(const media_image *stream, size_t max_size, text_buffer *out);
/* Appends the gzip member at `offset` to `contents`. Returns its end offset, or 0 if it is
 * corrupt. */
size_t bwi_decompress_gzip_member(const media_image *image, size_t offset, size_t limit,
                                  text_buffer *contents);

/* Parses A, X, Y, P, S and PC, in the order that B-em and Elkulator store them. */
machine_registers bwi_parse_bem_registers(const uint8_t *bytes);

/* Visits `preferred`, such as a second processor, unless it or its `memory` is NULL. Visits
 * `host` if that is not used, and records an error if neither is. */
void bwi_visit_machines(const media_image *image, media_machine *host, media_machine *preferred);

enum { ALL_BANKS_SIZE = MACHINE_BANK_COUNT * MACHINE_BANK_SIZE };

/* `bank_bytes` holds all 16 banks, or is NULL. */
static inline void set_banks(media_machine *machine, const uint8_t *bank_bytes) {
    for (size_t bank = 0; bank_bytes && bank < MACHINE_BANK_COUNT; bank++)
        machine->banks[bank] = bank_bytes + bank * MACHINE_BANK_SIZE;
}

/* Each charges an archive's entries or bytes to its limit. If that is exceeded, it records an
 * error and returns false. */
bool bwi_media_charge_entries(media_walk *walk, const char *path, uint64_t count);
bool bwi_media_charge_bytes(media_walk *walk, const char *path, uint64_t size);

/* Writes "path: name" to `out`, with control characters replaced. */
void bwi_format_nested_path(char out[MEDIA_PATH_SIZE], const char *path, const char *name);

static inline bool has_signature(const media_image *image, size_t offset, const char *signature) {
    size_t length = strlen(signature);
    return offset <= image->size && length <= image->size - offset &&
           memcmp(image->bytes + offset, signature, length) == 0;
}

#endif
