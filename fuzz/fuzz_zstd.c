/* Zstandard frames, which Tiled maps may hold. */
#include "fuzz.h"
#include "media/formats.h"
#include "util/parse.h"

enum { MAX_SIZE = 1 << 18 };

static bool decompress_frame(const void *bytes, size_t size, size_t max_size, text_buffer *out) {
    return bwi_decompress_zstd_frame(&(media_image){&(media_walk){}, "", bytes, size}, max_size,
                                     out);
}

static void add_base64_seed(const char *digits, size_t content_size) {
    text_buffer frame = {}, content = {};
    REQUIRE(bwi_decode_base64(digits, &frame));
    REQUIRE(decompress_frame(frame.chars, frame.length, MAX_SIZE, &content));
    REQUIRE(content.length == content_size);
    bwi_text_free(&content);
    fuzz_add_text_seed(frame);
}

/* The zstd command compressed these from random data. */
void fuzz_make_seeds(void) {
    /* Described sequence tables. */
    add_base64_seed(
        "KLUv/QBoNQYAsgMGCNAXDoDaEiJTPar5VNMjpMPlfT4Ql8MLS6Axa2xrN0CEkCkj7d0u2tj6Yc/wgPpA50j9"
        "fkZvtfmjyD9LV4J5M6MLxf0rpSFzpCN/EuYn4b56CcZ50CnFt0fc2TJ6g3oGXvgS+TroLOjgm80lY9Y2cnHN"
        "D9CH5IrYC2Z05lHt8XU+Jb/AIO6o/RrPH7ki0h/XIwh/7+7crsCreoFrEzKDnDmU18QB3HHJ8b5IvhMBZk2C"
        "A6oexpeHh3HgZVJ3mhBLT041",
        2164);
    /* Huffman literals in four streams, and a checksum. */
    add_base64_seed(
        "KLUv/QRIFQQAwk8RCNClA2QnAICv73SVoFYtzVEEc1R/TyErFpJqmsmD65WUUxR2tkON0QB5IzD7OLfO/Fr5"
        "gfLU3FgmkxcZmgczcO/i2usMFgBEZJTZHAGTQWgGfGRiBkF3kwkoYyX7oyaZLc8YBJAmn1YWwGXCkGtOFjMm"
        "BlbyQBbykSrnh0KVAcki9wE=",
        420);
    /* Two blocks, with long matches. */
    add_base64_seed("KLUv/QBYVAAAEAAAAQD7/znAAgMXAQA=", 140000);
}

/* The limit must be exact: a frame fits in its content's size, and not in one byte less. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    text_buffer content = {}, exact = {}, truncated = {};
    bool is_valid = decompress_frame(bytes, size, MAX_SIZE, &content);
    REQUIRE(content.length <= MAX_SIZE);
    if (is_valid && content.length) {
        REQUIRE(decompress_frame(bytes, size, content.length, &exact));
        REQUIRE(!decompress_frame(bytes, size, content.length - 1, &truncated));
    }
    bwi_text_free(&content);
    bwi_text_free(&exact);
    bwi_text_free(&truncated);
    return 0;
}
