#include "compare/trace/trace.h"
#include "world/field_names.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TICK_WIDTH = 6, SLOT_WIDTH = 4, TYPE_WIDTH = 18 };

/* The format of a column that is shown. */
typedef struct table_column {
    const trace_column *source;
    size_t width;
    bool shows_hex;
} table_column;

/* An unsigned word is a tile and a fraction, which hex shows as separate bytes. */
static bool should_show_hex(const field *descriptor) {
    return descriptor->encoding == FIELD_UNSIGNED && bwi_field_get_width(descriptor) == 16;
}

static int get_column_width(const trace_column *column) {
    const field *descriptor = column->ref.descriptor;
    int width = snprintf(nullptr, 0, "%" PRId64, bwi_field_get_max(descriptor)) +
                (bwi_field_get_min(descriptor) < 0);
    width += should_show_hex(descriptor) ? 6 : 0;
    return width > (int)strlen(column->name) ? width : (int)strlen(column->name);
}

/* Right-aligns in `width` characters what `out` has from the offset `start` on. */
static void align_right(text_buffer *out, size_t start, size_t width) {
    size_t length = out->length - start;
    if (length >= width)
        return;
    bwi_text_extend(out, width - length);
    memmove(out->chars + start + width - length, out->chars + start, length);
    memset(out->chars + start, ' ', width - length);
}

static void add_aligned_number(text_buffer *out, int64_t number, size_t width) {
    size_t start = out->length;
    bwi_text_append_int(out, number);
    align_right(out, start, width);
}

static void add_table_cell(text_buffer *out, const table_column *shown, int64_t value) {
    size_t start = out->length;
    if (shown->source->ref.descriptor->encoding == FIELD_BOOLEAN)
        bwi_text_append(out, value ? "yes" : "no");
    else
        bwi_text_append_int(out, value);
    if (shown->shows_hex) {
        char *hex = memcpy(bwi_text_extend(out, 6), " &", 2);
        for (int i = 5; i >= 2; i--, value >>= 4)
            hex[i] = "0123456789ABCDEF"[value & 15];
    }
    size_t length = out->length - start;
    align_right(out, start, 2 + (length > shown->width ? length : shown->width));
}

/* The world's default columns are hidden: they change every tick, so no row could be omitted. */
static bool is_shown(const trace_columns *columns, int column_index) {
    return column_index != TYPE_COLUMN &&
           (column_index < columns->slot_column_count || columns->items[column_index].is_requested);
}

static void add_table_header(text_buffer *out, const trace_table *table,
                             const trace_columns *columns) {
    bwi_text_printf(out, "%*s  %*s  %-*s", TICK_WIDTH, "tick", SLOT_WIDTH, "slot", TYPE_WIDTH,
                    "type");
    for (int i = 0; i < table->column_count; i++)
        bwi_text_printf(out, "  %*s", (int)table->columns[i].width, table->columns[i].source->name);
    for (int column = 0; column < NAME_COLUMN_COUNT; column++)
        if (columns->name_column_mask >> column & 1)
            bwi_text_printf(out, "  [%s]", bwi_name_column_headers[column]);
    bwi_text_append_char(out, '\n');
}

static void list_shown_columns(trace_table *table, const trace_columns *columns) {
    table->columns = bwi_calloc_or_exit((size_t)columns->count * sizeof *table->columns);
    table->column_count = 0;
    for (int i = 0; i < columns->count; i++) {
        const trace_column *column = &columns->items[i];
        if (is_shown(columns, i))
            table->columns[table->column_count++] = (table_column){
                column, (size_t)get_column_width(column), should_show_hex(column->ref.descriptor)};
    }
}

/* Writes the row of the occupied `slot` from its `type` on. */
static void format_row(trace_table *table, const bw_world *source, const trace_columns *columns,
                       int slot, const char *type) {
    text_buffer *row = &table->row;
    bwi_text_append(row, type);
    align_right(row, row->length, row->length < TYPE_WIDTH ? TYPE_WIDTH - row->length : 0);
    for (const table_column *shown = table->columns; shown < table->columns + table->column_count;
         shown++)
        add_table_cell(row, shown, bwi_get_column_value(source, shown->source, slot));
    for (int column = 0; column < NAME_COLUMN_COUNT; column++) {
        if (columns->name_column_mask >> column & 1) {
            bwi_text_append(row, "  [");
            bwi_append_name_cell(row, source, column);
            bwi_text_append_char(row, ']');
        }
    }
}

void bwi_write_table_rows(text_buffer *out, trace_table *table, const bw_world *source,
                          const trace_columns *columns) {
    enum { ROWS_PER_HEADER = 40 };
    if (!table->columns)
        list_shown_columns(table, columns);
    for (int slot = 0; slot < TRACE_MAX_SLOTS; slot++) {
        const char *type = source->ops->get_slot_type_name(source, slot);
        bwi_text_clear(&table->row);
        if (type)
            format_row(table, source, columns, slot, type);
        text_buffer row = table->row, previous_row = table->last_rows[slot];
        if (row.length == previous_row.length &&
            (!row.length || memcmp(row.chars, previous_row.chars, row.length) == 0))
            continue;
        if (table->rows_since_header == 0)
            add_table_header(out, table, columns);
        table->rows_since_header = (table->rows_since_header + 1) % ROWS_PER_HEADER;
        add_aligned_number(out, (int64_t)source->ticks_run, TICK_WIDTH);
        add_aligned_number(out, slot, 2 + SLOT_WIDTH);
        bwi_text_append(out, "  ");
        bwi_text_append(out, type ? row.chars : "(empty)");
        bwi_text_append_char(out, '\n');
        table->last_rows[slot] = row;
        table->row = previous_row;
        table->last_change_tick = source->ticks_run;
    }
}

void bwi_finish_table(text_buffer *out, trace_table *table, const bw_world *source) {
    if (table->last_change_tick < source->ticks_run)
        bwi_text_printf(out, "No slot changed after tick %" PRIu64 " of %" PRIu64 ".\n",
                        table->last_change_tick, source->ticks_run);
    for (int slot = 0; slot < TRACE_MAX_SLOTS; slot++)
        bwi_text_free(&table->last_rows[slot]);
    bwi_text_free(&table->row);
    free(table->columns);
    table->columns = nullptr;
}
