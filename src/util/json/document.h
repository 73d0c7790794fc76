/* The private definition of a document, which parse.c builds and json.c reads. */
#ifndef BEEBWORLD_UTIL_JSON_DOCUMENT_H
#define BEEBWORLD_UTIL_JSON_DOCUMENT_H

#include "util/json/json.h"
#include "util/text.h"

/* A key that was looked up in `object` and is absent. These are the suggestions for an unknown
 * key. */
typedef struct json_missing_key {
    const json *object;
    const char *key;
} json_missing_key;

struct json_document {
    const char *name;
    long first_line;
    text_buffer source; /* for computing lines and columns */
    char *strings;      /* a copy of `source`, in which each string is decoded and terminated */
    json *values;
    json_missing_key *missing_keys;
    size_t missing_key_count, missing_key_capacity;
    bool failed;
    bw_error error;
};

/* Records an error at byte `position` of the source, unless `document` already has one. `key` may
 * be NULL. Returns false. */
bool bwi_json_set_error_at_offset(json_document *document, size_t position, bw_error_code code,
                                  const char *key, const char *cause);

#endif
