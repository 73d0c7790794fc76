#include "compare/diff/table/table.h"
#include "util/parse.h"

#include <csv.h>
#include <string.h>

enum { MAX_RECORD_LINES = 50, MAX_LINE_BYTES = 16 << 20, PARSER_BLOCK_SIZE = 1 << 15 };

typedef struct csv_record {
    table_row *row;
    int cell_count, filled_count; /* the latter counts to the last that is not blank */
    bool is_complete, has_too_many_cells;
} csv_record;

static void store_cell(void *bytes, size_t size, void *context) {
    csv_record *record = context;
    size_t previous_length = record->row->chars.length;
    record->has_too_many_cells |= record->cell_count == TABLE_MAX_COLUMNS && size;
    if (record->cell_count < TABLE_MAX_COLUMNS)
        bwi_row_set_cell(record->row, record->cell_count++, bytes, size);
    if (record->row->chars.length > previous_length)
        record->filled_count = record->cell_count;
}

static void end_record(int, void *context) {
    ((csv_record *)context)->is_complete = true;
}

static int is_padding(unsigned char c) {
    return c == ' ';
}

/* Feeds the parser a line at a time, so that it stops where the record does. */
static csv_record read_record(table *input, table_row *row, unsigned char options) {
    csv_record record = {row};
    struct csv_parser parser;
    csv_init(&parser, options | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)input->separator);
    csv_set_space_func(&parser, is_padding);
    csv_set_blk_size(&parser, PARSER_BLOCK_SIZE);
    bwi_row_clear(row);
    row->line = input->next.lines_read + 1;
    for (int line_count = 0;
         !record.is_complete && line_count <= MAX_RECORD_LINES && has_more_lines(input);
         line_count++) {
        table_line line = bwi_table_consume_line(input);
        if (line.length > MAX_LINE_BYTES || csv_parse(&parser, line.chars, line.length, store_cell,
                                                      end_record, &record) != line.length)
            break;
        csv_parse(&parser, "\n", 1, store_cell, end_record, &record);
    }
    csv_free(&parser);
    return record;
}

/* A stray quote is accepted within a line, but may not join lines, which would hide rows. */
static csv_record read_record_leniently(table *input, table_row *row) {
    table_position start = input->next;
    csv_record record = read_record(input, row, 0);
    if (input->next.lines_read == start.lines_read + 1)
        return record;
    input->next = start;
    return read_record(input, row, CSV_STRICT);
}

static bool has_key(table *input, const char *key_name) {
    for (int column = 0; column < input->column_count; column++) {
        const char *name = bwi_row_get_cell(&input->header, column);
        const column_mapping *mapping =
            name ? bwi_column_map_find(input->source.column_map, name) : nullptr;
        name = mapping ? mapping->field_name : name;
        if (name && bwi_is_same_name(name, key_name))
            return true;
    }
    return false;
}

bool bwi_csv_find_header(table *input, const char *key_name) {
    table_position start = input->next;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        input->separator = *separator;
        csv_record record = read_record_leniently(input, &input->header);
        input->column_count = record.cell_count;
        if (record.is_complete && record.cell_count > 1 && (!key_name || has_key(input, key_name)))
            return true;
        input->next = start;
    }
    bwi_row_clear(&input->header);
    input->separator = 0;
    input->column_count = 0;
    return false;
}

/* Concatenated logs repeat their header. */
static bool is_repeated_header(const table *input, const table_row *row) {
    for (int column = 0; column < input->column_count; column++) {
        const char *name = bwi_row_get_cell(&input->header, column),
                   *cell = bwi_row_get_cell(row, column);
        if (!bwi_is_same_name(name ? name : "", cell ? cell : ""))
            return false;
    }
    return true;
}

/* Returns true if `line` has no quotes and is within the limits, so that it can simply be split. */
static bool is_simple_line(table_line line, char separator) {
    if (line.length > MAX_LINE_BYTES || memchr(line.chars, '"', line.length))
        return false;
    size_t separator_count = 0;
    for (size_t i = 0; line.length >= TABLE_MAX_COLUMNS && i < line.length; i++)
        separator_count += line.chars[i] == separator;
    return separator_count < TABLE_MAX_COLUMNS;
}

bool bwi_csv_read_row(table *input, table_line line, table_position start, table_row *row,
                      bw_error *error) {
    csv_record record = {.is_complete = true};
    if (is_simple_line(line, input->separator)) {
        record.filled_count = bwi_row_split_line(row, line.chars, line.length, input->separator);
    } else {
        input->next = start;
        record = read_record_leniently(input, row);
    }
    error_location location = bwi_table_get_location(input, row, -1);
    if (!record.is_complete)
        return bwi_set_error_at(error, BW_ERROR_SYNTAX, location,
                                "a quote is never closed, or the row is longer than 16 MB");
    if (record.has_too_many_cells)
        return bwi_set_error_at(error, BW_ERROR_LIMIT_EXCEEDED, location,
                                "more than the limit of %d columns", TABLE_MAX_COLUMNS);
    if (record.filled_count > input->column_count)
        return bwi_set_error_at(error, BW_ERROR_SYNTAX, location,
                                "this row has more cells than the header");
    if (is_repeated_header(input, row))
        bwi_row_clear(row);
    return true;
}
