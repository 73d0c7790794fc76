#include "util/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Status 1 is kept for a comparison that finds a difference. */
enum { EXIT_STATUS_ERROR = 2 };

static void *exit_if_null(void *memory) {
    if (!memory) {
        fputs("beebworld: out of memory\n", stderr);
        exit(EXIT_STATUS_ERROR);
    }
    return memory;
}

void *bwi_realloc_or_exit(void *memory, size_t size) {
    return exit_if_null(realloc(memory, size ? size : 1));
}

void *bwi_calloc_or_exit(size_t size) {
    return exit_if_null(calloc(size ? size : 1, 1));
}

void bwi_text_grow(text_buffer *buffer, size_t size) {
    buffer->capacity = 2 * (buffer->length + size) + 64;
    buffer->chars = bwi_realloc_or_exit(buffer->chars, buffer->capacity);
    buffer->chars[buffer->length] = '\0';
}

void bwi_text_append_bytes(text_buffer *buffer, const void *bytes, size_t size) {
    if (size)
        memcpy(bwi_text_extend(buffer, size), bytes, size);
}

void bwi_text_append(text_buffer *buffer, const char *string) {
    bwi_text_append_bytes(buffer, string, strlen(string));
}

void bwi_text_append_int(text_buffer *buffer, int64_t number) {
    uint64_t magnitude = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    size_t length = 1 + (number < 0);
    for (uint64_t limit = 10; magnitude >= limit; limit *= 10)
        length++;
    char *cursor = bwi_text_extend(buffer, length);
    *cursor = '-';
    cursor += length;
    do
        *--cursor = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
}

enum { BLOCK_SIZE = 256 };

/* The loop is branchless, so that it is vectorised. */
static bool is_plain_block(const char *chars, char excluded_a, char excluded_b) {
    uint8_t max_offset = 0;
    for (size_t i = 0; i < BLOCK_SIZE; i++) {
        uint8_t offset =
            (uint8_t)(chars[i] - ' ') | -(chars[i] == excluded_a) | -(chars[i] == excluded_b);
        max_offset = offset > max_offset ? offset : max_offset;
    }
    return max_offset <= '~' - ' ';
}

/* Tests eight bytes at once. A carry or borrow leaves a byte only if that byte is a match. */
static bool is_plain_word(const char *chars, char excluded_a, char excluded_b) {
    constexpr uint64_t ONES = UINT64_MAX / 0xff;
    uint64_t word;
    memcpy(&word, chars, sizeof word);
    return !((word | (word + ONES) | (word - ONES * ' ') |
              ((word ^ ONES * (uint8_t)excluded_a) - ONES) |
              ((word ^ ONES * (uint8_t)excluded_b) - ONES)) &
             ONES * 0x80);
}

size_t bwi_count_plain_chars(const char *chars, size_t length, char excluded_a, char excluded_b) {
    size_t count = 0;
    while (count + sizeof(uint64_t) <= length &&
           is_plain_word(chars + count, excluded_a, excluded_b)) {
        count += sizeof(uint64_t);
        while (count % BLOCK_SIZE == 0 && count + BLOCK_SIZE <= length &&
               is_plain_block(chars + count, excluded_a, excluded_b))
            count += BLOCK_SIZE;
    }
    while (count < length && chars[count] >= ' ' && chars[count] <= '~' &&
           chars[count] != excluded_a && chars[count] != excluded_b)
        count++;
    return count;
}

void bwi_text_printf(text_buffer *buffer, const char *format, ...) {
    char short_text[256];
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(short_text, sizeof short_text, format, arguments);
    va_end(arguments);
    if (size < (int)sizeof short_text) {
        bwi_text_append_bytes(buffer, short_text, size > 0 ? (size_t)size : 0);
        return;
    }
    va_start(arguments, format);
    vsnprintf(bwi_text_extend(buffer, (size_t)size), (size_t)size + 1, format, arguments);
    va_end(arguments);
}

const char *bwi_text_get_string(const text_buffer *buffer) {
    return buffer->chars ? buffer->chars : "";
}

void bwi_text_clear(text_buffer *buffer) {
    buffer->length = 0;
    if (buffer->chars)
        buffer->chars[0] = '\0';
}

void bwi_text_free(text_buffer *buffer) {
    free(buffer->chars);
    *buffer = (text_buffer){0};
}

char *bwi_strdup_or_exit(const char *string) {
    return memcpy(bwi_calloc_or_exit(strlen(string) + 1), string, strlen(string) + 1);
}
