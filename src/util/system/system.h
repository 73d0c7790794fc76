/* Functions that differ between POSIX and Windows. posix.c and windows.c each define all of
 * them. */
#ifndef BEEBWORLD_UTIL_SYSTEM_SYSTEM_H
#define BEEBWORLD_UTIL_SYSTEM_SYSTEM_H

#include <stdio.h>

/* The separator in an environment variable that lists paths, as PATH does. */
#ifdef _WIN32
#define LIST_SEPARATOR ";"
#define getc_unlocked _getc_nolock
char *stpcpy(char *out, const char *source);
#else
#define LIST_SEPARATOR ":"
#endif

/* Converts `size` bytes of `utf16`, which begins with a byte order mark and may be overwritten.
 * `utf8` must have a capacity of twice `size`. */
bool bwi_utf16_to_utf8(char *utf16, size_t size, char *utf8, size_t *length);

/* Returns an empty anonymous file with a capacity of `size` bytes; or NULL, with errno set. */
FILE *bwi_open_scratch_file(size_t size);

/* In `pattern`, `*` matches any characters and `?` matches one. */
bool bwi_matches_pattern(const char *pattern, const char *name);

bool bwi_is_link(const char *path);

#endif
