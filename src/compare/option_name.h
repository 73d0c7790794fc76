/* Names an option of beebworld/compare.h as its caller spells it. */
#ifndef BEEBWORLD_COMPARE_OPTION_NAME_H
#define BEEBWORLD_COMPARE_OPTION_NAME_H

#include "util/error.h"

typedef struct option_name {
    char chars[48];
} option_name;

/* Returns `member` if `prefix` is NULL, and otherwise `prefix` followed by the command-line name
 * of that member: "each_tick" or "--each-tick". */
option_name bwi_format_option_name(const char *prefix, const char *member);

/* The same as a string, which is valid until the end of the full expression. */
#define OPTION_NAME(prefix, member) (bwi_format_option_name(prefix, member).chars)

/* Sets a BW_ERROR_INVALID_ARGUMENT whose key is the name of the option `member`. Returns false. */
#define SET_OPTION_ERROR(error, prefix, member, ...)                                               \
    bwi_set_error_at(error, BW_ERROR_INVALID_ARGUMENT,                                             \
                     (error_location){.key = OPTION_NAME(prefix, member)}, __VA_ARGS__)

#endif
