/* The framing of a zlib stream (RFC 1950), which emulators use within their states. */
#include "media/decompress.h"
#include "media/formats.h"

static uint32_t compute_adler32(const text_buffer *bytes) {
    constexpr uint32_t MODULUS = 65521;
    constexpr size_t MAX_RUN = 5552; /* the most bytes whose sums cannot overflow */
    uint32_t low = 1, high = 0;
    for (size_t i = 0; i < bytes->length; low %= MODULUS, high %= MODULUS) {
        for (size_t end = bytes->length - i < MAX_RUN ? bytes->length : i + MAX_RUN; i < end; i++) {
            low += (uint8_t)bytes->chars[i];
            high += low;
        }
    }
    return high << 16 | low;
}

bool bwi_decompress_zlib_stream(const media_image *stream, size_t max_size, text_buffer *out) {
    enum { HEADER_SIZE = 2, CHECKSUM_SIZE = 4, WORK_PER_BYTE = 4 };
    if (stream->size < HEADER_SIZE + CHECKSUM_SIZE)
        return false;
    bool is_complete = bwi_decompress_stream(COMPRESSION_DEFLATE, stream->bytes + HEADER_SIZE,
                                             stream->size - HEADER_SIZE, max_size, out);
    bwi_media_charge_work(stream->walk, WORK_PER_BYTE * (uint64_t)out->length);
    uint32_t checksum = 0;
    for (size_t i = stream->size - CHECKSUM_SIZE; i < stream->size; i++)
        checksum = checksum << 8 | stream->bytes[i];
    return is_complete && checksum == compute_adler32(out);
}
