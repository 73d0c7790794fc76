#include "compare/diff/table/row.h"

#include <stdlib.h>
#include <string.h>

void bwi_row_clear(table_row *row) {
    bwi_text_clear(&row->chars);
    if (row->capacity)
        memset(row->cell_offsets, 0, (size_t)row->capacity * sizeof *row->cell_offsets);
}

/* Decodes the UTF-8 character at `cursor` and returns its length. An invalid byte is read as
 * Latin-1. */
static size_t decode_character(const uint8_t *cursor, size_t available, unsigned *code_point) {
    size_t length = *cursor >= 0xf0 ? 4 : *cursor >= 0xe0 ? 3 : *cursor >= 0xc2 ? 2 : 1;
    *code_point = length > 1 ? *cursor & 0x7fU >> length : *cursor;
    for (size_t i = 1; i < length; i++) {
        if (i == available || (cursor[i] & 0xc0) != 0x80) {
            *code_point = *cursor;
            return 1;
        }
        *code_point = *code_point << 6 | (cursor[i] & 0x3f);
    }
    return length;
}

/* The last two ranges break lines, or reverse the text after them. */
static bool is_control(unsigned code_point) {
    return code_point < ' ' || (code_point >= 0x7f && code_point < 0xa0) ||
           (code_point >= 0x2028 && code_point <= 0x202e) ||
           (code_point >= 0x2066 && code_point <= 0x2069);
}

void bwi_add_printable(text_buffer *out, const char *chars, size_t length) {
    const uint8_t *unescaped = (const uint8_t *)chars, *end = unescaped + length;
    for (const uint8_t *cursor = unescaped, *next;
         (cursor += bwi_count_plain_chars((const char *)cursor, (size_t)(end - cursor), 0, 0)) <
         end;
         cursor = next) {
        unsigned code_point;
        next = cursor + decode_character(cursor, (size_t)(end - cursor), &code_point);
        if (!is_control(code_point))
            continue;
        bwi_text_append_bytes(out, unescaped, (size_t)(cursor - unescaped));
        unescaped = next;
        bwi_text_printf(
            out, code_point == '\n' || code_point == '\r' || code_point == '\t' ? " " : "\\u%04x",
            code_point);
    }
    bwi_text_append_bytes(out, unescaped, (size_t)(end - unescaped));
}

/* Returns the length of the space, tab or no-break space at `chars`; or 0. */
static size_t get_space_length(const char *chars, size_t length) {
    if (length && (*chars == ' ' || *chars == '\t'))
        return 1;
    return length > 1 && memcmp(chars, "\xc2\xa0", 2) == 0 ? 2 : 0;
}

static void reserve_columns(table_row *row, int count) {
    if (count <= row->capacity)
        return;
    int capacity = 2 * count + 14;
    row->cell_offsets =
        bwi_realloc_or_exit(row->cell_offsets, (size_t)capacity * sizeof *row->cell_offsets);
    memset(row->cell_offsets + row->capacity, 0,
           (size_t)(capacity - row->capacity) * sizeof *row->cell_offsets);
    row->capacity = capacity;
}

static void set_cell_offset(table_row *row, int column, size_t offset) {
    reserve_columns(row, column + 1);
    row->cell_offsets[column] = (uint32_t)offset + 1;
}

/* Returns true if `c` is printable ASCII and not a space, so it is neither trimmed nor escaped. */
static bool is_graphic(char c) {
    return c > ' ' && c <= '~';
}

enum { MAX_SHORT_LENGTH = 16 };

/* The fast path for a short cell that needs no trimming or escaping. */
static bool set_plain_cell(table_row *row, int column, const char *chars, size_t length) {
    if (!length || length > MAX_SHORT_LENGTH ||
        row->chars.length + length + 1 >= row->chars.capacity)
        return false;
    char *out = row->chars.chars + row->chars.length;
    for (size_t i = 0; i < length; i++) {
        if (!is_graphic(chars[i]))
            return false;
        out[i] = chars[i];
    }
    out[length] = out[length + 1] = '\0';
    set_cell_offset(row, column, row->chars.length);
    row->chars.length += length + 1;
    return true;
}

void bwi_row_set_cell(table_row *row, int column, const char *chars, size_t length) {
    if (set_plain_cell(row, column, chars, length))
        return;
    for (size_t space_length; (space_length = get_space_length(chars, length));
         length -= space_length)
        chars += space_length;
    for (size_t size = 1; size <= 2 && size <= length; size++) {
        if (get_space_length(chars + length - size, size) == size) {
            length -= size;
            size = 0;
        }
    }
    if (!length)
        return;
    set_cell_offset(row, column, row->chars.length);
    bwi_add_printable(&row->chars, chars, length);
    bwi_text_append_char(&row->chars, '\0');
}

void bwi_row_set_printable_cell(table_row *row, int column, const char *chars, size_t length) {
    if (length <= MAX_SHORT_LENGTH || *chars == ' ' || chars[length - 1] == ' ') {
        bwi_row_set_cell(row, column, chars, length);
        return;
    }
    set_cell_offset(row, column, row->chars.length);
    bwi_text_append_bytes(&row->chars, chars, length);
    bwi_text_append_char(&row->chars, '\0');
}

/* Splits a copy of `line`, which needs no trimming or escaping. The loops avoid branches, since the
 * cells' lengths cannot be predicted. */
static int split_plain_line(table_row *row, const char *line, size_t length, char separator) {
    char *chars = bwi_text_extend(&row->chars, length + 1);
    int cell_count = 1, filled_count = 0;
    for (size_t i = 0; i < length; i++) {
        cell_count += line[i] == separator;
        chars[i] = line[i] == separator ? '\0' : line[i];
    }
    chars[length] = '\0';
    reserve_columns(row, cell_count);
    uint32_t *offsets = row->cell_offsets;
    for (uint32_t i = 0, column = 0; i <= length; i++) {
        offsets[column] = i; /* of the cell's end, for now */
        column += !chars[i];
    }
    for (uint32_t column = 0, start = 0; column < (uint32_t)cell_count; column++) {
        uint32_t end = offsets[column];
        offsets[column] = end > start ? start + 1 : 0;
        filled_count = end > start ? (int)column + 1 : filled_count;
        start = end + 1;
    }
    if (!filled_count)
        bwi_text_clear(&row->chars);
    return filled_count;
}

int bwi_row_split_line(table_row *row, const char *line, size_t length, char separator) {
    if (bwi_count_plain_chars(line, length, ' ', ' ') == length)
        return split_plain_line(row, line, length, separator);
    int filled_count = 0;
    for (size_t start = 0, end, column = 0; start < length; start = end + 1, column++) {
        for (end = start; end < length && line[end] != separator;)
            end++;
        bwi_row_set_cell(row, (int)column, line + start, end - start);
        filled_count = bwi_row_get_cell(row, (int)column) ? (int)column + 1 : filled_count;
    }
    return filled_count;
}

void bwi_row_free(table_row *row) {
    bwi_text_free(&row->chars);
    free(row->cell_offsets);
    *row = (table_row){0};
}
