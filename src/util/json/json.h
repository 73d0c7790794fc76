/* Reading JSON, with errors that name the file, the line and the key.
 * Errors are sticky. The document stores the first, and a call that fails still returns a value
 * in range, so a reader can run to its end and check for an error once. */
#ifndef BEEBWORLD_UTIL_JSON_JSON_H
#define BEEBWORLD_UTIL_JSON_JSON_H

#include "util/error.h"

#include <stddef.h>
#include <stdint.h>

enum { JSON_MAX_BYTES = 256 << 20, JSON_MAX_VALUES = 10000000, JSON_MAX_DEPTH = 32 };

typedef enum json_type {
    JSON_NULL,
    JSON_BOOLEAN,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT
} json_type;

typedef struct json_document json_document;

typedef struct json {
    json_type type;
    const char *key;    /* in an object; otherwise NULL */
    const char *string; /* a string's characters, or the literal of another scalar */
    int count;          /* of an array's or object's children */
    struct json *first, *next, *parent;
    json_document *document;
    uint32_t position;
    bool is_accessed, is_known;
} json;

/* Parses `bytes`, which are UTF-8 or UTF-16 and begin on `first_line` of the file `name`. `name`
 * is for errors, and must outlive the document. Returns the root, or NULL and sets `error`. */
[[nodiscard]] json *bwi_json_parse(const char *name, long first_line, const char *bytes,
                                   size_t size, bw_error *error);
/* As bwi_json_parse, for UTF-8 only. It does not link the conversion from UTF-16. */
[[nodiscard]] json *bwi_json_parse_utf8(const char *name, long first_line, const char *bytes,
                                        size_t size, bw_error *error);
/* Returns whether the well-formed JSON `source` is within JSON_MAX_BYTES and JSON_MAX_VALUES. */
bool bwi_json_is_within_limits(const char *source, size_t size);
void bwi_json_free(json *root);

/* Iterates over the children of an array or object, which may be NULL. */
#define JSON_EACH(child, container)                                                                \
    for (json * (child) = bwi_json_get_first_child(container); (child); (child) = (child)->next)
json *bwi_json_get_first_child(const json *container);

/* Records BW_ERROR_INVALID_VALUE at `value`, unless its document already has an error. Returns
 * false. */
bool bwi_json_set_error(const json *value, const char *format, ...) PRINTF_LIKE(2);
/* As bwi_json_set_error, with another `code`. */
bool bwi_json_set_error_code(const json *value, bw_error_code code, const char *format, ...)
    PRINTF_LIKE(3);
/* As bwi_json_set_error, with the code and message of `error`. */
bool bwi_json_copy_error(const json *value, const bw_error *error);
/* Returns whether the document of `value` has no error. */
bool bwi_json_is_ok(const json *value);

/* As bwi_json_is_ok, but also copies the document's error, if any, to `error`. */
bool bwi_json_check_error(const json *value, bw_error *error);
/* As bwi_json_check_error for a document that is not from a file, so that `error` has a key but no
 * path, line or column. Frees the document. */
[[nodiscard]] bool bwi_json_check_and_free(json *root, bw_error *error);

/* Returns the member of `object` named `key`, or NULL if it is absent or `object` is NULL. Names
 * match as in bwi_is_same_name, and the member takes the spelling of `key`, which must outlive the
 * document. The member counts as known from then on. */
json *bwi_json_get_member(json *object, const char *key);
/* As bwi_json_get_member, but an absent `key` is an error. */
json *bwi_json_get_required(json *object, const char *key);

/* Fails at the first key that was never looked up, in any accessed object under `value`, and
 * suggests the nearest known key. Returns whether the document has no error. */
bool bwi_json_check_keys(json *value);

/* In these functions `value` may be NULL, which gives `default_value`. */
bool bwi_json_is_null(const json *value);
bool bwi_json_read_bool(const json *value, bool default_value);
int64_t bwi_json_read_int(const json *value, int64_t min, int64_t max, int64_t default_value);
const char *bwi_json_read_string(const json *value, const char *default_value);
/* Return `value`, or NULL if it is NULL or has the wrong type or length, which is an error. */
json *bwi_json_require_object(json *value);
json *bwi_json_require_array(json *value, int min_count, int max_count);
/* Returns the index of `value` in the NULL-terminated `names`, and gives `value` that spelling.
 * `noun` describes the names in the error, as in "unknown key". */
int bwi_json_read_choice(const json *value, const char *noun, const char *const *names,
                         int default_value);
/* Sets `error` to `code` and a message that `name` is not among `names`, with a suggestion. */
bool bwi_set_unknown_name_error(bw_error *error, bw_error_code code, const char *noun,
                                const char *name, const char *const *names);
/* Reads a list of such names as a mask, in which bit n stands for names[n]. */
uint64_t bwi_json_read_flags(json *value, const char *noun, const char *const *names,
                             uint64_t default_value);
/* Reads a string of hex pairs into `bytes`, and returns their count; 0 if `value` is NULL. */
size_t bwi_json_read_hex(const json *value, uint8_t *bytes, size_t min_size, size_t max_size);
/* Returns whether `value` is a number, or a string that parses as one. */
bool bwi_json_is_number(const json *value);

#endif
