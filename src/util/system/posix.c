#include "util/system/system.h"

#ifndef _WIN32

#include <fnmatch.h>
#include <iconv.h>
#include <stdint.h>
#include <sys/stat.h>

#ifdef __wasi__
/* iconv would link 200 kB of tables for other encodings into the page and into every figure. */
bool bwi_utf16_to_utf8(char *utf16, size_t size, char *utf8, size_t *length) {
    const uint8_t *bytes = (const uint8_t *)utf16;
    *length = 0;
    if (size < 2 || size % 2 || (bytes[0] ^ bytes[1]) != 1 || bytes[0] < 0xfe)
        return false;
    size_t high = bytes[0] == 0xff, low = !high;
    for (size_t i = 2; i < size; i += 2) {
        uint32_t code = (uint32_t)bytes[i + high] << 8 | bytes[i + low];
        if ((code & 0xf800) == 0xd800) {
            i += 2;
            if (code >= 0xdc00 || i == size || (bytes[i + high] & 0xfc) != 0xdc)
                return false;
            code = 0x10000 + ((code & 0x3ff) << 10 | (bytes[i + high] & 3U) << 8 | bytes[i + low]);
        }
        static const uint8_t lead_bytes[] = {0, 0xc0, 0xe0, 0xf0};
        int continuation_count = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        utf8[(*length)++] = (char)(lead_bytes[continuation_count] | code >> 6 * continuation_count);
        while (continuation_count--)
            utf8[(*length)++] = (char)(0x80 | (code >> 6 * continuation_count & 0x3f));
    }
    return true;
}
#else
bool bwi_utf16_to_utf8(char *utf16, size_t size, char *utf8, size_t *length) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return false;
    char *out = utf8;
    size_t capacity = 2 * size;
    bool ok = iconv(converter, &utf16, &size, &out, &capacity) != (size_t)-1;
    iconv_close(converter);
    *length = (size_t)(out - utf8);
    return ok;
}
#endif

FILE *bwi_open_scratch_file(size_t size) {
    return fmemopen(nullptr, size + 1, "w+");
}

bool bwi_matches_pattern(const char *pattern, const char *name) {
    return fnmatch(pattern, name, 0) == 0;
}

bool bwi_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

#endif
