/* Parsing and matching the names and numbers that users type. */
#ifndef BEEBWORLD_UTIL_PARSE_H
#define BEEBWORLD_UTIL_PARSE_H

#include "util/text.h"

#include <stdint.h>

/* Ignores letter case, and treats a space, a hyphen and an underscore as equal. */
bool bwi_is_same_name(const char *a, const char *b);

/* A quick test before that, for when `a` or `b` begins with a letter or digit. */
static inline bool can_be_same_name(const char *a, const char *b) {
    return ((*a ^ *b) & 0x1f) == 0;
}

/* Returns the index of `name` in the NULL-terminated `names`, or -1. */
int bwi_find_name(const char *const *names, const char *name);

/* A spelling suggestion: set `input_text`, add each candidate, then read `best_match`, which is
 * NULL if none is close. */
typedef struct suggestion {
    const char *input_text, *best_match;
    int distance;
    char hint[96];
} suggestion;

void bwi_suggestion_add_candidate(suggestion *state, const char *candidate);
/* Returns `did you mean "best_match"?`, or `fallback` if there is no match. */
const char *bwi_suggestion_format_hint(suggestion *state, const char *fallback);
const char *bwi_find_nearest_name(const char *const *names, const char *input_text);

/* Parses an integer: 64, +64, 64.0, 6.4e1, or hex as &40, 0x40 or $40, each with an optional
 * sign. */
bool bwi_parse_number(const char *input_text, int64_t *number);

/* As bwi_parse_number, for the value of `option`, which must be from `min` to `max`. */
[[nodiscard]] bool bwi_parse_option_number(const char *option, const char *input_text, int64_t min,
                                           int64_t max, int64_t *number, bw_error *error);

/* Appends the bytes that the base64 `digits` encode to `bytes`. Returns false if they are invalid.
 */
bool bwi_decode_base64(const char *digits, text_buffer *bytes);

/* Returns the value of the hex digit `c`, or -1. */
int bwi_parse_hex_digit(char c);

/* Parses the usual number: a few digits after an optional minus, which read the same in any
 * notation. Returns false for any other `string`. */
static inline bool parse_plain_integer(const char *string, int64_t *integer) {
    enum { MAX_DIGITS = 12 };
    const char *digits = string + (*string == '-'), *cursor = digits;
    int64_t magnitude = 0;
    for (; *cursor >= '0' && *cursor <= '9' && cursor - digits < MAX_DIGITS; cursor++)
        magnitude = 10 * magnitude + (*cursor - '0');
    *integer = digits > string ? -magnitude : magnitude;
    return cursor > digits && !*cursor;
}

#endif
