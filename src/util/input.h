/* Reading files, and decoding their bytes as text. */
#ifndef BEEBWORLD_UTIL_INPUT_H
#define BEEBWORLD_UTIL_INPUT_H

#include "util/text.h"

#include <stdio.h>

/* Converts `bytes` from UTF-8 or UTF-16 to UTF-8 with no byte order mark. Returns false if they
 * are invalid UTF-16. */
bool bwi_text_decode(text_buffer *bytes);
/* Returns the length of the byte order mark that `chars` begins with, or 0. */
size_t bwi_get_bom_length(const char *chars);
#define INVALID_ENCODING_MESSAGE "not text in UTF-8 or UTF-16"

/* In all of these, a `path` of "-" is standard input. */
const char *bwi_get_input_name(const char *path);
[[nodiscard]] FILE *bwi_input_open(const char *path, bw_error *error);
/* As bwi_input_open, but the stream is UTF-8 even if the file is UTF-16. */
[[nodiscard]] FILE *bwi_input_open_text(const char *path, bw_error *error);
void bwi_input_close(FILE *file);

/* Appends the file `path` to `bytes`. Fails if it is longer than `limit` bytes. */
[[nodiscard]] bool bwi_read_file(const char *path, size_t limit, text_buffer *bytes,
                                 bw_error *error);

/* As bwi_read_file, for the rest of an open `file`, which it closes. */
[[nodiscard]] bool bwi_read_remaining(FILE *file, const char *path, size_t limit,
                                      text_buffer *bytes, bw_error *error);

/* Returns the number of the `size` bytes at `chars` before the first CR or LF. */
size_t bwi_measure_line(const char *chars, size_t size);

/* Initially zeroed, except for `file`. */
typedef struct line_reader {
    FILE *file;
    char block[4096];
    size_t start, end;   /* of what is unread in `block` */
    bool follows_return; /* the last line ended with CR, so an LF is part of that terminator */
} line_reader;

/* Sets `line` to the next line, without its terminator; of a line longer than `limit`, only the
 * first `limit` + 1 bytes. Drops a byte order mark, which concatenated files may have on any
 * line. Returns false at the end of the file. */
bool bwi_read_line(line_reader *reader, size_t limit, text_buffer *line);

#endif
