/* A file of cases or answers, indexed so that its rows may be in any order. */
#ifndef BEEBWORLD_COMPARE_DIFF_ANSWERS_CASE_TABLE_H
#define BEEBWORLD_COMPARE_DIFF_ANSWERS_CASE_TABLE_H

#include "compare/diff/table/cells.h"
#include "compare/vectors/vectors.h"

enum { NO_TICK = -1 };

typedef struct case_row {
    table_position position;
    int64_t case_number, tick; /* `tick` is NO_TICK unless the rows are a trace's */
    int slot;                  /* or BW_NO_SLOT */
    bool has_scene;
    scene_span scene;
    long line;
    bool is_initial; /* it shows the state before the steps */
} case_row;

typedef struct case_table {
    table table;
    int case_column, name_column, tick_column, slot_column, scene_column; /* or -1 */

    case_row *rows;
    size_t row_count;
    const case_row **sorted_rows; /* by case, and then by tick and slot */
    table_row current_row;        /* the one last read */
    table_row scene_row;          /* the one whose scene was last read */
    table_position scan_position; /* after the last of `rows` that the scan could list */
    bool has_unlisted_rows;       /* the scan has gone past that */
} case_table;

/* Reads only as far as the first row. Close `cases` even after a failure. */
[[nodiscard]] bool bwi_case_table_open(case_table *cases, table_source source, bw_error *error);
/* Scans and indexes every row. `decimal_mark` is 0 to infer it. */
[[nodiscard]] bool bwi_case_table_index_rows(case_table *cases, char decimal_mark, bw_error *error);
void bwi_case_table_close(case_table *cases);

/* Returns the index of the row with the case, tick and slot of `key_row`, or -1. */
int bwi_case_table_find_row(const case_table *cases, const case_row *key_row);
/* Returns the index in `sorted_rows` of the first row of `case_number`, or -1. */
int bwi_case_table_find_case(const case_table *cases, int64_t case_number);
/* Reads the row with index `row` into `current_row`. */
void bwi_case_table_read_row(case_table *cases, size_t row);
/* Returns the scene in the row with index `row`, which is valid until the next call. */
const char *bwi_case_table_read_scene(case_table *cases, size_t row);
/* Returns true if `column` identifies a row or holds its scene, and so holds no answer. */
bool bwi_is_key_column(const case_table *cases, int column);

/* Returns the column of the input or output `name`, spelt as out_x, output.x or x; or -1. */
int bwi_find_routine_column(case_table *cases, const vector_source *source, const char *name,
                            bool is_output);
/* Returns a descriptor with which to parse `column`. */
field bwi_vector_column_to_field(const vector_column *column);

/* Appends such as "case 4, tick 1, slot 3". */
void bwi_add_row_name(text_buffer *out, const case_row *row);

#endif
