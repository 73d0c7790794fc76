/* A growable string. A zeroed one is empty. */
#ifndef BEEBWORLD_UTIL_TEXT_H
#define BEEBWORLD_UTIL_TEXT_H

#include "util/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct text_buffer {
    char *chars;
    size_t length, capacity;
    struct json_layout *layout; /* NULL except while JSON is being laid out in it */
} text_buffer;

/* As realloc, but exits with a message and status 2 if memory has run out. Inputs are limited in
 * size, so no caller could recover. */
void *bwi_realloc_or_exit(void *memory, size_t size);
void *bwi_calloc_or_exit(size_t size); /* zeroed */
char *bwi_strdup_or_exit(const char *string);

/* Reallocates `buffer` with a capacity for at least `size` more bytes. */
void bwi_text_grow(text_buffer *buffer, size_t size);

/* Returns the end of `buffer`, which then has a capacity for `size` more bytes and a zero. */
static inline char *bwi_text_reserve(text_buffer *buffer, size_t size) {
    if (buffer->length + size >= buffer->capacity)
        bwi_text_grow(buffer, size);
    return buffer->chars + buffer->length;
}

/* Lengthens `buffer` by `size` bytes, and returns a pointer to them for the caller to fill. */
static inline char *bwi_text_extend(text_buffer *buffer, size_t size) {
    char *end = bwi_text_reserve(buffer, size);
    buffer->length += size;
    end[size] = '\0';
    return end;
}

static inline void bwi_text_append_char(text_buffer *buffer, char c) {
    *bwi_text_extend(buffer, 1) = c;
}

void bwi_text_append(text_buffer *buffer, const char *string);
void bwi_text_append_bytes(text_buffer *buffer, const void *bytes, size_t size);
void bwi_text_append_int(text_buffer *buffer, int64_t number);
void bwi_text_printf(text_buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

const char *bwi_text_get_string(const text_buffer *buffer); /* never NULL */
void bwi_text_clear(text_buffer *buffer);                   /* keeps the capacity */
void bwi_text_free(text_buffer *buffer);

/* Returns how many of the `length` bytes at `chars` are printable ASCII, before the first that is
 * not or that equals `excluded_a` or `excluded_b`, which must be ASCII. */
size_t bwi_count_plain_chars(const char *chars, size_t length, char excluded_a, char excluded_b);

#endif
