#include "util/system/system.h"

#ifdef _WIN32

#include <shlwapi.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

char *stpcpy(char *out, const char *source) {
    size_t length = strlen(source);
    return (char *)memcpy(out, source, length + 1) + length;
}

bool bwi_utf16_to_utf8(char *utf16, size_t size, char *utf8, size_t *length) {
    if ((unsigned char)*utf16 == 0xfe)
        _swab(utf16, utf16, (int)size);
    *length = (size_t)WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, (const WCHAR *)utf16,
                                          (int)(size / 2), utf8, (int)(2 * size), nullptr, nullptr);
    return *length && size % 2 == 0;
}

/* tmpfile needs write access to the root of the drive. "TD" keeps the file in memory, and
 * deletes it on close. */
FILE *bwi_open_scratch_file(size_t) {
    char directory[MAX_PATH + 1], path[MAX_PATH];
    bool has_path =
        GetTempPathA(sizeof directory, directory) && GetTempFileNameA(directory, "bw", 0, path);
    return has_path ? fopen(path, "w+bTD") : nullptr;
}

bool bwi_matches_pattern(const char *pattern, const char *name) {
    return PathMatchSpecA(name, pattern);
}

bool bwi_is_link(const char *path) {
    DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
}

#endif
