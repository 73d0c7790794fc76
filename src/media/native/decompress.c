#include "media/decompress.h"

#include <bzlib.h>
#define ZLIB_CONST
#include <zlib.h>

enum { CHUNK_SIZE = 1 << 14 };

static size_t decompress_deflate(const uint8_t *bytes, size_t size, size_t limit,
                                 text_buffer *out) {
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
    int status = inflateInit2(&stream, -MAX_WBITS);
    while (status == Z_OK && out->length <= limit) {
        uint8_t chunk[CHUNK_SIZE];
        stream.next_out = chunk;
        stream.avail_out = CHUNK_SIZE;
        status = inflate(&stream, Z_NO_FLUSH);
        bwi_text_append_bytes(out, chunk, CHUNK_SIZE - stream.avail_out);
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END ? size - stream.avail_in : 0;
}

static size_t decompress_bzip2(const uint8_t *bytes, size_t size, size_t limit, text_buffer *out) {
    bz_stream stream = {.next_in = (char *)bytes, .avail_in = (unsigned)size};
    int status = BZ2_bzDecompressInit(&stream, 0, 0);
    /* bzip2 leaves the output buffer partly empty only when its input is exhausted. */
    while (status == BZ_OK && stream.avail_out == 0 && out->length <= limit) {
        char chunk[CHUNK_SIZE];
        stream.next_out = chunk;
        stream.avail_out = CHUNK_SIZE;
        status = BZ2_bzDecompress(&stream);
        bwi_text_append_bytes(out, chunk, CHUNK_SIZE - stream.avail_out);
    }
    BZ2_bzDecompressEnd(&stream);
    return status == BZ_STREAM_END ? size - stream.avail_in : 0;
}

bool bwi_can_decompress(unsigned method) {
    return method == COMPRESSION_DEFLATE || method == COMPRESSION_BZIP2;
}

size_t bwi_decompress_stream(unsigned method, const uint8_t *bytes, size_t size, size_t limit,
                             text_buffer *out) {
    size_t consumed_size = (method == COMPRESSION_DEFLATE ? decompress_deflate : decompress_bzip2)(
        bytes, size, limit, out);
    return out->length <= limit ? consumed_size : 0;
}
