/* Parses and compares cells, in the notations that programs and spreadsheets write. */
#ifndef BEEBWORLD_COMPARE_DIFF_TABLE_CELLS_H
#define BEEBWORLD_COMPARE_DIFF_TABLE_CELLS_H

#include "compare/diff/table/table.h"
#include "core/state/field.h"
#include "util/parse.h"

typedef enum cell_kind { CELL_BLANK, CELL_INTEGER, CELL_FRACTION, CELL_TEXT } cell_kind;

typedef struct cell {
    cell_kind kind;
    int64_t integer;
    double number;         /* for CELL_INTEGER and CELL_FRACTION */
    const char *string;    /* as written; NULL for a number from a scene */
    bool is_negative_zero; /* in sign and magnitude */
} cell;

static inline cell integer_to_cell(int64_t integer) {
    return (cell){CELL_INTEGER, integer, (double)integer};
}

/* Evidence of a column's notation. 1.5 shows that the decimal mark is a point; 20,736 only
 * suggests it, since every field is an integer. */
enum {
    HINT_FILLED = 1,
    HINT_NEGATIVE = 2,
    HINT_POINT = 4,
    HINT_COMMA = 8,
    HINT_LIKELY_POINT = 16,
    HINT_LIKELY_COMMA = 32
};

/* Returns the HINT_ flags for the cell `string`. */
unsigned bwi_get_cell_hints(const char *string);
/* Sets the decimal mark of `input` to `decimal_mark`; or if that is 0, to the one that all `hints`
 * agree on, if any. */
void bwi_set_decimal_mark(table *input, char decimal_mark, unsigned hints);

/* Parses `column` of `row`. `descriptor` may be NULL. Fails if the cell could be either of two
 * numbers. */
[[nodiscard]] bool bwi_read_cell(const table *input, const table_row *row, int column,
                                 const field *descriptor, cell *value, bw_error *error);
/* Parses a cell that identifies its row, such as the tick. Fails unless it is from 0 to `max`. */
[[nodiscard]] bool bwi_read_key_cell(const table *input, const table_row *row, int column,
                                     int64_t max, int64_t *key, bw_error *error);

/* Returns true if `value` is a number that is not spelt as a name, such as "true". */
bool bwi_is_numeral(const cell *value);

/* Converts a signed field's `value` that was written as its bits, such as 251 for -5. */
void bwi_decode_sign_bits(cell *value, const field *descriptor);

/* Returns true if `value` was decoded from bits although its column has negative numbers. Beside
 * -3, 128 may be a port's failure to wrap, and not the byte for -128. */
bool bwi_has_mixed_signs(const cell *value, unsigned column_hints);
#define MIXED_SIGNS_HINT                                                                           \
    "those are the same bits, but the column has negative numbers too, so this may be an "         \
    "overflow; log it always with a sign, or always without"

/* Returns true if the field's values have a distance between them, as names and flags do not. */
bool bwi_is_quantity_field(const field *descriptor);

typedef enum cell_comparison {
    CELLS_EQUAL,
    CELLS_DIFFERENT,
    CELLS_AMBIGUOUS /* they may be one value in two notations, or are not valid values */
} cell_comparison;

/* Neither `a` nor `b` may be blank. Sets `hint` to a remedy for CELLS_AMBIGUOUS. */
cell_comparison bwi_compare_cells(const cell *a, const cell *b, const field *descriptor,
                                  const char **hint);

#endif
