/* Decompression, implemented separately for the native and WebAssembly builds. */
#ifndef BEEBWORLD_MEDIA_DECOMPRESS_H
#define BEEBWORLD_MEDIA_DECOMPRESS_H

#include "util/text.h"

/* The zip format's method numbers. The WebAssembly build has no bzip2. */
enum { COMPRESSION_STORED = 0, COMPRESSION_DEFLATE = 8, COMPRESSION_BZIP2 = 12 };

bool bwi_can_decompress(unsigned method);

/* Decompresses the stream at the start of `bytes` and appends it to `out`. Returns its
 * compressed size; or 0 if it is truncated or corrupt, or once `out` is longer than `limit`. */
size_t bwi_decompress_stream(unsigned method, const uint8_t *bytes, size_t size, size_t limit,
                             text_buffer *out);

#endif
