/* Reads rows of named cells from CSV, as programs or spreadsheets write it, or from JSON Lines. */
#ifndef BEEBWORLD_COMPARE_DIFF_TABLE_TABLE_H
#define BEEBWORLD_COMPARE_DIFF_TABLE_TABLE_H

#include "compare/diff/table/column_map.h"
#include "compare/diff/table/row.h"
#include "compare/diff/table/text_store.h"

enum { TABLE_MAX_COLUMNS = 1 << 16 };

typedef struct table_position {
    uint64_t offset;
    long lines_read;
} table_position;

/* Everything that a member points to must outlive the table. */
typedef struct table_source {
    const char *name;
    text_store *contents;
    column_map *column_map;    /* may be NULL */
    const char *option_prefix; /* for errors */
} table_source;

/* Where a valid "scene" object is in a line of JSON Lines. `end` is 0 if that is unknown. */
typedef struct scene_span {
    uint64_t line_offset;
    uint32_t start, end;
} scene_span;

/* JSON Lines gains columns as it is read. A nested value is named by its path, such as pos.x or
 * random_0, except that a "scene" object is one cell. */
typedef struct table {
    table_source source;
    text_buffer window; /* the part of a file that was read last */
    uint64_t window_offset;
    size_t read_size; /* grows while the file is read in order */
    table_position first_row, next;
    char separator;    /* 0 for JSON Lines */
    char decimal_mark; /* 0 if unknown */
    int column_count;
    table_row header, names; /* each column's name in the file, and after mapping */
    name_index header_indices, name_indices;
    bool has_duplicate_name; /* two keys of JSON Lines are mapped to one name */
    bool omits_scenes; /* a "scene" object of JSON Lines may be read as {}, which is quicker */
    scene_span scene;  /* the last row's omitted scene; set it to skip that unchecked next time */
    struct json_column *json_columns;
    text_buffer json_path; /* of the value being read */
    uint8_t *hints;        /* for each column, from bwi_table_scan */
} table;

/* Finds the first JSON row or the CSV header. The header is the first row that has a column
 * `key_name`, or else the first with two cells. Close `input` even after a failure. */
[[nodiscard]] bool bwi_table_open(table *input, table_source source, const char *key_name,
                                  bw_error *error);
void bwi_table_close(table *input);

/* Reads the next row, skipping comments and empty rows. `row->line` is 0 past the last. */
[[nodiscard]] bool bwi_table_read_row(table *input, table_row *row, bw_error *error);
void bwi_table_rewind(table *input);
/* Sets `scene_text` to `scene`, indented so that an error in it has the line's column. */
void bwi_jsonl_read_scene(table *input, scene_span scene, text_buffer *scene_text);

/* Reads every row to find all columns and their hints, and then rewinds. Stops silently at an
 * invalid row, which bwi_table_read_row reports in its turn. `visit` may be NULL. */
void bwi_table_scan(table *input, void (*visit)(void *context, const table_row *row),
                    void *context);

/* Returns the index of the column whose name after mapping is `name`, or -1. */
int bwi_table_find_column(table *input, const char *name);
/* Returns the name after mapping, or NULL if the column is excluded. An unnamed column of CSV is
 * called unnamed_N, counting from 1. */
const char *bwi_table_get_column_name(const table *input, int column);
/* Returns true if `column` has neither a name nor a value, as a spreadsheet's margin has. */
bool bwi_is_padding_column(const table *input, int column);

/* Returns the location of `column` in `row` for an error. `column` may be -1. */
error_location bwi_table_get_location(const table *input, const table_row *row, int column);

/* The rest is for the readers of the two formats. */

typedef struct table_line {
    const char *chars; /* valid until the next line is read; followed by CR, LF or a zero */
    size_t length;
} table_line;

/* Remembers the order of the keys of JSON Lines, which spares most lookups by name. */
typedef struct json_column {
    char *path; /* as first written */
    size_t path_length;
    bool is_plain;   /* JSON escapes none of `path` */
    int next_column; /* the one that last followed it in a row */
} json_column;

static inline bool has_more_lines(const table *input) {
    return input->next.offset < get_store_size(input->source.contents);
}

/* Returns the line at `input->next`, and moves past its ending. */
table_line bwi_table_consume_line(table *input);
/* Maps and indexes the name in `header` of `column`. Returns false if another column has it. */
bool bwi_table_name_column(table *input, int column);
/* Reads the header if it is at `input->next`. `key_name` may be NULL. */
bool bwi_csv_find_header(table *input, const char *key_name);
/* These read the row that begins with `line`, which began at `start` and has been consumed. */
[[nodiscard]] bool bwi_csv_read_row(table *input, table_line line, table_position start,
                                    table_row *row, bw_error *error);
[[nodiscard]] bool bwi_jsonl_read_row(table *input, table_line line, table_position start,
                                      table_row *row, bw_error *error);

#endif
