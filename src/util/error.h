/* Filling in a bw_error. Each function returns false, so that a failing function can end with
 * `return bwi_set_error(...)`. */
#ifndef BEEBWORLD_UTIL_ERROR_H
#define BEEBWORLD_UTIL_ERROR_H

#include "beebworld/error.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Members that do not apply are NULL or 0. */
typedef struct error_location {
    const char *path;
    long line, column;
    const char *key;
} error_location;

/* Sets an error that has no location. The arguments may point into `error`. */
bool bwi_set_error(bw_error *error, bw_error_code code, const char *format, ...) PRINTF_LIKE(3);

/* Sets an error whose message is `location` followed by the formatted cause. `location` and the
 * arguments may point into `error`. */
bool bwi_set_error_at(bw_error *error, bw_error_code code, error_location location,
                      const char *format, ...) PRINTF_LIKE(4);

/* Sets an error from errno, after a call on the file `path` has failed. */
bool bwi_set_error_from_errno(const char *path, bw_error *error);

/* Appends to the message of `error`, and keeps its code and location. */
bool bwi_append_to_error(bw_error *error, const char *format, ...) PRINTF_LIKE(2);

/* Replaces the location of `error`, and keeps its code and cause. */
bool bwi_set_error_location(bw_error *error, error_location location);

/* Returns the message of `error` without its location. */
static inline const char *get_error_cause(const bw_error *error) {
    return error->message + error->cause_offset;
}

#endif
