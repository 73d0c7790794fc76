/* Builds discs, tapes and archives, for tests and fuzzer seeds. */
#ifndef BEEBWORLD_TESTS_MEDIA_CONTAINERS_H
#define BEEBWORLD_TESTS_MEDIA_CONTAINERS_H

#include "util/text.h"

enum { SECTOR = 256, TRACK = 10 * SECTOR, SIDE = 80 * TRACK };

void write_little_endian(uint8_t *out, size_t number, int size); /* little-endian */

/* Adds a file to the catalogue at `catalogue_sector`. `name` is seven characters followed by the
 * directory. The disc's sector count is left at 0, which is invalid. */
void disc_add_file(uint8_t *side, int catalogue_sector, const char *name, int sector,
                   const uint8_t *bytes, size_t size);

/* Interleaves the tracks of two sides. A NULL side is blank. */
text_buffer interleave_sides(const uint8_t *first, const uint8_t *second, size_t track_size,
                             int track_count);

/* Each image holds one file. The ADFS image has sequential sides, and the file is in directory
 * DIR. */
text_buffer make_dfs_disc(const char *name, const void *bytes, size_t size);
text_buffer make_adfs_disc(const char *name, size_t sector, const void *bytes, size_t size,
                           size_t sectors);
text_buffer make_econet_disc(const char *name, const void *bytes, size_t size);
text_buffer make_d64_disc(const char *name, const void *bytes, size_t size);

/* Returns an MMB of `count` discs, of which the last is `disc`. */
text_buffer make_mmb(size_t count, const text_buffer *disc);

text_buffer make_empty_tape(void);
void tape_add_block(text_buffer *tape, const char *name, size_t number, const uint8_t *bytes,
                    size_t size, bool is_last);
void tape_add_file(text_buffer *tape, const char *name, const uint8_t *bytes, size_t size);

text_buffer make_gzip(const void *bytes, size_t size);

/* Zips `bytes` after a text file and a flux image. */
text_buffer make_zip(const char *name, const void *bytes, size_t size);
/* Zips `bytes` after a README that is encrypted, or else compressed with bzip2. */
text_buffer make_zip_with_unusual_readme(bool is_encrypted, const void *bytes, size_t size);
text_buffer make_zip_of_copies(int count, const void *bytes, size_t size);

#endif
