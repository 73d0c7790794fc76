/* Text that can be read at any offset: in memory while it is short, and otherwise in a file. */
#ifndef BEEBWORLD_COMPARE_DIFF_TABLE_TEXT_STORE_H
#define BEEBWORLD_COMPARE_DIFF_TABLE_TEXT_STORE_H

#include "util/text.h"

#include <stdio.h>

enum { TEXT_STORE_MAX_MEMORY = 1 << 20 };

/* A zeroed store is empty. Errors are sticky: check for them once, after the last read. */
typedef struct text_store {
    text_buffer memory; /* all of the text, unless there is a `file` */
    FILE *file;
    uint64_t file_start, file_size; /* of the text in `file` */
    bool is_memory_only;            /* no temporary file is needed, or none could be created */
    int first_errno;                /* or -1 if `file` has been truncated; 0 without an error */
} text_store;

/* Reads `path`, or standard input for "-", into the zeroed `store`. Long UTF-8 text with no zero
 * byte stays in a file, without its byte order mark; anything else is read into memory unchanged.
 * `first_bytes`, which the caller frees, is set to the start of text that is in a file, up to at
 * least the end of its first line that is not blank. Free `store` even after a failure. */
[[nodiscard]] bool bwi_text_store_open(text_store *store, const char *path, size_t limit,
                                       text_buffer *first_bytes, bw_error *error);
void bwi_text_store_free(text_store *store);

/* Appends `text`, to a temporary file once the total exceeds TEXT_STORE_MAX_MEMORY. */
void bwi_text_store_append(text_store *store, const text_buffer *text);
/* Appends to `out` at most `size` bytes from `offset` in the file of `store`. Returns their count,
 * which is less than `size` only at the end or after an error. */
size_t bwi_text_store_read(text_store *store, uint64_t offset, size_t size, text_buffer *out);
/* Moves all of the text to `store->memory`. */
void bwi_text_store_load(text_store *store);

/* Returns false and sets `error`, at `name`, if any read or write of `store` has failed. */
[[nodiscard]] bool bwi_text_store_check_error(const text_store *store, const char *name,
                                              bw_error *error);

static inline uint64_t get_store_size(const text_store *store) {
    return store->file ? store->file_size : store->memory.length;
}

#endif
