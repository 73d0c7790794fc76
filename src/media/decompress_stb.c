/* Debian has no zlib for WebAssembly, so that build uses stb's inflater. */
#include "media/decompress.h"

#include <stdlib.h>
#include <string.h>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_ZLIB
#define STBI_SUPPORT_ZLIB
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_THREAD_LOCALS
#define STBI_ASSERT(condition)
#include <stb/stb_image.h>

bool bwi_can_decompress(unsigned method) {
    return method == COMPRESSION_DEFLATE;
}

/* stb needs a fixed output buffer, so on overflow the stream is restarted with a larger one. */
size_t bwi_decompress_stream(unsigned, const uint8_t *bytes, size_t size, size_t limit,
                             text_buffer *out) {
    size_t max_capacity = limit - out->length + 1, consumed_size = 0;
    for (size_t capacity = 1 << 16, has_overflowed = true; has_overflowed; capacity *= 4) {
        capacity = capacity < max_capacity ? capacity : max_capacity;
        char *output = bwi_realloc_or_exit(nullptr, capacity);
        stbi__zbuf stream = {.zbuffer = (stbi_uc *)bytes, .zbuffer_end = (stbi_uc *)bytes + size};
        stbi__g_failure_reason = "";
        if (stbi__do_zlib(&stream, output, (int)capacity, false, false))
            consumed_size = (size_t)(stream.zbuffer - bytes - stream.num_bits / 8);
        has_overflowed = strcmp(stbi_failure_reason(), "output buffer limit") == 0;
        if (!has_overflowed || capacity == max_capacity)
            bwi_text_append_bytes(out, output,
                                  has_overflowed ? capacity : (size_t)(stream.zout - output));
        has_overflowed = has_overflowed && capacity < max_capacity;
        free(output);
    }
    return out->length <= limit ? consumed_size : 0;
}
