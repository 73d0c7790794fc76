/* Writing JSON, by default on one line. `key` is the member's name, or NULL inside an array.
 * Every function does nothing if `out` is NULL, and inserts commas as needed. */
#ifndef BEEBWORLD_UTIL_JSON_WRITER_H
#define BEEBWORLD_UTIL_JSON_WRITER_H

#include "util/text.h"

#include <string.h>

typedef text_buffer json_writer;

void bwi_json_begin_object(json_writer *out, const char *key);
void bwi_json_end_object(json_writer *out);
void bwi_json_begin_array(json_writer *out, const char *key);
void bwi_json_end_array(json_writer *out);

void bwi_json_put_null(json_writer *out, const char *key);
void bwi_json_put_bool(json_writer *out, const char *key, bool value);
void bwi_json_put_int(json_writer *out, const char *key, int64_t value);
void bwi_json_put_ints(json_writer *out, const char *key, const int *values, int count);
void bwi_json_put_string(json_writer *out, const char *key, const char *value);
void bwi_json_put_hex(json_writer *out, const char *key, const uint8_t *bytes, size_t size);
/* As bwi_json_put_hex, without trailing zero bytes. */
void bwi_json_put_trimmed_hex(json_writer *out, const char *key, const uint8_t *bytes, size_t size);
/* Writes the names of the set `bits` as a list. `names` ends with NULL. */
void bwi_json_put_bits(json_writer *out, const char *key, const char *const *names, uint64_t bits);
/* Writes a copy of the parsed `value`. */
struct json;
void bwi_json_put_copy(json_writer *out, const char *key, const struct json *value);
/* Writes `value`, which is JSON already. */
void bwi_json_put_raw(json_writer *out, const char *key, const char *value);

/* Quicker forms for frequent output. `out` is neither NULL nor indented, its open object already
 * has a member, and `key` is a literal that needs no escape. */

static inline void bwi_json_append_key(json_writer *out, const char *key) {
    size_t length = strlen(key);
    char *chars = bwi_text_extend(out, length + strlen(",\"\":"));
    *chars++ = ',';
    *chars++ = '"';
    memcpy(chars, key, length + 1);
    chars[length] = '"';
    chars[length + 1] = ':';
}

static inline void bwi_json_append_int(json_writer *out, const char *key, int64_t value) {
    bwi_json_append_key(out, key);
    bwi_text_append_int(out, value);
}

void bwi_json_append_quoted(json_writer *out, const char *string);

static inline void bwi_json_append_string(json_writer *out, const char *key, const char *value) {
    bwi_json_append_key(out, key);
    bwi_json_append_quoted(out, value);
}

/* Indents the next object, until it ends: each of its members has a line, and so does each entry
 * of a long member. */
void bwi_json_enable_indentation(json_writer *out);

#endif
