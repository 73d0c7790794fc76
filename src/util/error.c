#include "util/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *bw_error_code_name(bw_error_code code) {
    static const char *const names[] = {
        [BW_ERROR_NONE] = "none",
        [BW_ERROR_INVALID_ARGUMENT] = "invalid_argument",
        [BW_ERROR_IO] = "io",
        [BW_ERROR_NOT_FOUND] = "not_found",
        [BW_ERROR_SYNTAX] = "syntax",
        [BW_ERROR_UNEXPECTED_END] = "unexpected_end",
        [BW_ERROR_INVALID_VALUE] = "invalid_value",
        [BW_ERROR_UNKNOWN_FIELD] = "unknown_field",
        [BW_ERROR_UNKNOWN_TYPE] = "unknown_type",
        [BW_ERROR_INVALID_STATE] = "invalid_state",
        [BW_ERROR_NO_PLAYER] = "no_player",
        [BW_ERROR_LIMIT_EXCEEDED] = "limit_exceeded",
        [BW_ERROR_CORRUPT_FILE] = "corrupt_file",
        [BW_ERROR_NEWER_FORMAT] = "newer_format",
        [BW_ERROR_UNRECOGNISED_FILE] = "unrecognised_file",
        [BW_ERROR_UNSUPPORTED] = "unsupported",
        [BW_ERROR_AMBIGUOUS] = "ambiguous",
        [BW_ERROR_GAME_AS_SCENE] = "game_as_scene",
        [BW_ERROR_GAME_REQUIRED] = "game_required",
        [BW_ERROR_GAME_INCOMPLETE] = "game_incomplete",
        [BW_ERROR_GAME_MISMATCH] = "game_mismatch",
        [BW_ERROR_BUILT_IN_DATA_REQUIRED] = "built_in_data_required",
        [BW_ERROR_EDITION_REQUIRED] = "edition_required",
        [BW_ERROR_WOULD_OVERWRITE] = "would_overwrite",
        [BW_ERROR_DISC_FULL] = "disc_full",
        [BW_ERROR_FILE_LOCKED] = "file_locked",
        [BW_ERROR_MISMATCH] = "mismatch",
        [BW_ERROR_LEVEL_REQUIRED] = "level_required",
        [BW_ERROR_LEVEL_MISMATCH] = "level_mismatch",
    };
    return (size_t)code < sizeof names / sizeof names[0] ? names[code] : "unknown";
}

static void append_formatted(bw_error *error, const char *format, va_list arguments) {
    char suffix[sizeof error->message];
    vsnprintf(suffix, sizeof suffix, format, arguments);
    size_t length = strlen(error->message);
    /* Messages quote users' files, whose control codes must not reach a terminal. */
    for (const char *c = suffix; *c && length < sizeof error->message - 1; c++)
        error->message[length++] = (unsigned char)*c < ' ' && *c != '\n' ? '?' : *c;
    error->message[length] = '\0';
}

bool bwi_append_to_error(bw_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_formatted(error, format, arguments);
    va_end(arguments);
    return false;
}

static bw_error make_error(bw_error_code code, error_location location, const char *format,
                           va_list arguments) {
    bw_error error = {.code = code, .line = location.line, .column = location.column};
    snprintf(error.path, sizeof error.path, "%s", location.path ? location.path : "");
    snprintf(error.key, sizeof error.key, "%s", location.key ? location.key : "");
    bwi_append_to_error(&error, "%s", error.path);
    if (error.line)
        bwi_append_to_error(&error, "%s%ld", *error.path ? ":" : "line ", error.line);
    if (error.line && error.column)
        bwi_append_to_error(&error, ":%ld", error.column);
    if (*error.message)
        bwi_append_to_error(&error, ": ");
    if (*error.key)
        bwi_append_to_error(&error, "%s: ", error.key);
    error.cause_offset = strlen(error.message);
    append_formatted(&error, format, arguments);
    return error;
}

bool bwi_set_error(bw_error *error, bw_error_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *error = make_error(code, (error_location){}, format, arguments);
    va_end(arguments);
    return false;
}

bool bwi_set_error_at(bw_error *error, bw_error_code code, error_location location,
                      const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *error = make_error(code, location, format, arguments);
    va_end(arguments);
    return false;
}

bool bwi_set_error_from_errno(const char *path, bw_error *error) {
    return bwi_set_error_at(error, errno == ENOENT ? BW_ERROR_NOT_FOUND : BW_ERROR_IO,
                            (error_location){path}, "%s", strerror(errno));
}

bool bwi_set_error_location(bw_error *error, error_location location) {
    return bwi_set_error_at(error, error->code, location, "%s", get_error_cause(error));
}
