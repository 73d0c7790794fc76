#include "compare/diff/table/table.h"

#include "compare/diff/table/cells.h"
#include "util/input.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reads more of the file into the window, and drops what precedes `input->next`. Returns false at
 * the end of the file. */
static bool extend_window(table *input) {
    enum { MIN_READ_SIZE = 1 << 10, MAX_READ_SIZE = 1 << 17 };
    text_buffer *window = &input->window;
    uint64_t dropped_size = input->next.offset - input->window_offset;
    if (dropped_size > window->length || !window->length) {
        bwi_text_clear(window);
        input->read_size = MIN_READ_SIZE;
    } else {
        window->length -= (size_t)dropped_size;
        memmove(window->chars, window->chars + dropped_size, window->length + 1);
        input->read_size *=
            input->read_size < MAX_READ_SIZE || input->read_size < window->length ? 2 : 1;
    }
    input->window_offset = input->next.offset;
    return bwi_text_store_read(input->source.contents, input->window_offset + window->length,
                               input->read_size, window);
}

/* Returns the line at `input->next` in a file. The window then has its ending too, even CR LF. */
static table_line read_file_line(table *input) {
    const text_buffer *window = &input->window;
    if (input->next.offset - input->window_offset >= window->length && !extend_window(input))
        return (table_line){""};
    for (size_t length = 0;;) {
        size_t start = (size_t)(input->next.offset - input->window_offset);
        length += bwi_measure_line(window->chars + start + length, window->length - start - length);
        if (start + length + 1 < window->length || !extend_window(input))
            return (table_line){window->chars + (input->next.offset - input->window_offset),
                                length};
    }
}

table_line bwi_table_consume_line(table *input) {
    const text_store *contents = input->source.contents;
    table_line line;
    if (contents->file) {
        line = read_file_line(input);
    } else {
        line.chars = bwi_text_get_string(&contents->memory) + input->next.offset;
        line.length =
            bwi_measure_line(line.chars, contents->memory.length - (size_t)input->next.offset);
    }
    const char *ending = line.chars + line.length;
    input->next.offset += line.length + (ending[0] == '\r' && ending[1] == '\n' ? 2 : 1);
    if (contents->first_errno || input->next.offset > get_store_size(contents))
        input->next.offset = get_store_size(contents);
    input->next.lines_read++;
    return line;
}

/* Returns the name of `column` before mapping, which is written to `buffer` if the file has none.
 */
static const char *get_header_name(const table *input, int column, char buffer[static 32]) {
    snprintf(buffer, 32, "unnamed_%d", column + 1);
    const char *name = bwi_row_get_cell(&input->header, column);
    return name ? name : buffer;
}

bool bwi_table_name_column(table *input, int column) {
    const char *name = get_header_name(input, column, (char[32]){});
    const column_mapping *mapping = bwi_column_map_find(input->source.column_map, name);
    if (mapping && !(name = mapping->field_name))
        return true;
    bwi_row_set_cell(&input->names, column, name, strlen(name));
    return bwi_name_index_add(&input->name_indices, name, column) == column;
}

static bool name_csv_columns(table *input, bw_error *error) {
    for (int column = 0; column < input->column_count; column++)
        if (!bwi_table_name_column(input, column))
            return bwi_set_error_at(
                error, BW_ERROR_AMBIGUOUS, bwi_table_get_location(input, &input->header, -1),
                "two columns are named \"%.60s\"", bwi_table_get_column_name(input, column));
    return true;
}

static bool fail_at_zero_byte(table *input, size_t zero_offset, bw_error *error) {
    while (input->next.offset <= zero_offset)
        bwi_table_consume_line(input);
    return bwi_set_error_at(error, BW_ERROR_SYNTAX,
                            (error_location){input->source.name, input->next.lines_read},
                            "a zero byte, so this is not text");
}

/* Finds the first JSON row, or a CSV header that has `key_name`, which may be NULL. */
static bool find_first_row(table *input, const char *key_name) {
    enum { MAX_LINES_BEFORE_HEADER = 100 };
    input->next = (table_position){};
    while (input->next.lines_read < MAX_LINES_BEFORE_HEADER && has_more_lines(input)) {
        table_position start = input->next;
        const char *line = bwi_table_consume_line(input).chars;
        input->next = start;
        if (line[strspn(line, " \t")] == '{' || bwi_csv_find_header(input, key_name)) {
            input->first_row = input->next;
            return true;
        }
        bwi_table_consume_line(input);
    }
    return false;
}

bool bwi_table_open(table *input, table_source source, const char *key_name, bw_error *error) {
    *input = (table){source};
    size_t text_length = strlen(bwi_text_get_string(&source.contents->memory));
    if (text_length != source.contents->memory.length)
        return fail_at_zero_byte(input, text_length, error);
    if (find_first_row(input, key_name) || find_first_row(input, nullptr))
        return name_csv_columns(input, error);
    return bwi_set_error_at(
        error, BW_ERROR_SYNTAX, (error_location){source.name},
        "not a trace or answers: expected JSON Lines, or CSV with a header and two "
        "or more columns");
}

void bwi_table_close(table *input) {
    bwi_row_free(&input->header);
    bwi_row_free(&input->names);
    bwi_name_index_free(&input->header_indices);
    bwi_name_index_free(&input->name_indices);
    bwi_text_free(&input->window);
    bwi_text_free(&input->json_path);
    for (int column = 0; input->json_columns && column < input->column_count; column++)
        free(input->json_columns[column].path);
    free(input->json_columns);
    free(input->hints);
}

bool bwi_table_read_row(table *input, table_row *row, bw_error *error) {
    for (bwi_row_clear(row); !row->chars.length && has_more_lines(input);) {
        table_position position = input->next;
        table_line line = bwi_table_consume_line(input);
        size_t bom_length = bwi_get_bom_length(line.chars); /* concatenated files have one each */
        line = (table_line){line.chars + bom_length, line.length - bom_length};
        position.offset += bom_length;
        const char *start = line.chars;
        while (*start == ' ' || *start == '\t')
            start++;
        row->line = input->next.lines_read;
        if ((start[0] == '#' && start[1] == ' ') || start == line.chars + line.length)
            continue;
        if (input->separator ? !bwi_csv_read_row(input, line, position, row, error)
                             : !bwi_jsonl_read_row(input, line, position, row, error))
            return false;
    }
    if (!row->chars.length)
        row->line = 0;
    return true;
}

void bwi_table_rewind(table *input) {
    input->next = input->first_row;
}

void bwi_table_scan(table *input, void (*visit)(void *context, const table_row *row),
                    void *context) {
    input->hints = bwi_calloc_or_exit(TABLE_MAX_COLUMNS);
    table_row row = {};
    bw_error ignored;
    for (bwi_table_rewind(input); bwi_table_read_row(input, &row, &ignored) && row.line;) {
        for (int column = 0; column < input->column_count; column++)
            if (bwi_row_get_cell(&row, column))
                input->hints[column] |= bwi_get_cell_hints(bwi_row_get_cell(&row, column));
        if (visit)
            visit(context, &row);
    }
    bwi_row_free(&row);
    bwi_table_rewind(input);
    for (int column = 0; column < input->column_count; column++) {
        column_mapping *mapping = bwi_column_map_find(input->source.column_map,
                                                      get_header_name(input, column, (char[32]){}));
        if (mapping)
            mapping->is_used = true;
    }
}

int bwi_table_find_column(table *input, const char *name) {
    return bwi_name_index_find(&input->name_indices, name);
}

const char *bwi_table_get_column_name(const table *input, int column) {
    return bwi_row_get_cell(&input->names, column);
}

bool bwi_is_padding_column(const table *input, int column) {
    return !bwi_row_get_cell(&input->header, column) && !input->hints[column];
}

error_location bwi_table_get_location(const table *input, const table_row *row, int column) {
    return (error_location){input->source.name, row->line,
                            .key = bwi_row_get_cell(&input->header, column)};
}
