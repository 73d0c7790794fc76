/* One row of a table: a string for each column. */
#ifndef BEEBWORLD_COMPARE_DIFF_TABLE_ROW_H
#define BEEBWORLD_COMPARE_DIFF_TABLE_ROW_H

#include "util/text.h"

/* A zeroed row is empty. */
typedef struct table_row {
    long line; /* in the file; 0 past the last row */
    text_buffer chars;
    uint32_t *cell_offsets; /* for each column, 1 + its cell's offset in `chars`; 0 if blank */
    int capacity;
} table_row;

/* Returns NULL if the cell is blank, or if `column` is -1. */
static inline const char *bwi_row_get_cell(const table_row *row, int column) {
    bool is_filled = column >= 0 && column < row->capacity && row->cell_offsets[column];
    return is_filled ? row->chars.chars + row->cell_offsets[column] - 1 : nullptr;
}

/* Stores `length` bytes of `chars`, trimmed of spaces and escaped by bwi_add_printable. */
void bwi_row_set_cell(table_row *row, int column, const char *chars, size_t length);
/* As bwi_row_set_cell, for `chars` that are all printable ASCII. */
void bwi_row_set_printable_cell(table_row *row, int column, const char *chars, size_t length);
/* Stores in the empty `row` each cell of `line`, which has `length` bytes and no quoting. Returns
 * the number of cells up to the last that is not blank. */
int bwi_row_split_line(table_row *row, const char *line, size_t length, char separator);
void bwi_row_clear(table_row *row);
void bwi_row_free(table_row *row);

/* Appends `chars` so that it is safe to print: a line break or tab becomes a space, and any other
 * control character its JSON escape. */
void bwi_add_printable(text_buffer *out, const char *chars, size_t length);

#endif
