#include "compare/trace/trace.h"
#include "world/field_names.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

static void add_quoted_cell(text_buffer *out, const char *cell) {
    size_t size = csv_write(nullptr, 0, cell, strlen(cell));
    char *quoted = bwi_calloc_or_exit(size);
    bwi_text_append_bytes(out, quoted, csv_write(quoted, size, cell, strlen(cell)));
    free(quoted);
}

void bwi_write_csv_header(text_buffer *out, const trace_columns *columns) {
    bwi_text_append(out, "tick,slot");
    for (int i = 0; i < columns->count; i++)
        bwi_text_printf(out, ",%s", columns->items[i].name);
    bwi_text_append(out, ",scene");
    for (int column = 0; column < NAME_COLUMN_COUNT; column++)
        if (columns->name_column_mask >> column & 1)
            bwi_text_printf(out, ",%s", bwi_name_column_headers[column]);
    bwi_text_append_char(out, '\n');
}

void bwi_write_csv_rows(text_buffer *out, const bw_world *source, const trace_columns *columns,
                        const char *scene_json) {
    int slots[TRACE_MAX_SLOTS], row_count = bwi_list_row_slots(source, slots);
    for (int row = 0; row < row_count; row++) {
        int slot = slots[row];
        bwi_text_append_int(out, (int64_t)source->ticks_run);
        bwi_text_append_char(out, ',');
        if (slot != BW_NO_SLOT)
            bwi_text_append_int(out, slot);
        bwi_text_append_char(out, ',');
        if (slot != BW_NO_SLOT)
            bwi_text_append(out, source->ops->get_slot_type_name(source, slot));
        for (int i = TYPE_COLUMN + 1; i < columns->count; i++) {
            bwi_text_append_char(out, ',');
            if (slot != BW_NO_SLOT || i >= columns->slot_column_count)
                bwi_text_append_int(out, bwi_get_column_value(source, &columns->items[i], slot));
        }
        bwi_text_append_char(out, ',');
        if (row == 0 && scene_json)
            add_quoted_cell(out, scene_json);
        for (int column = 0; column < NAME_COLUMN_COUNT; column++) {
            if (columns->name_column_mask >> column & 1) {
                bwi_text_append_char(out, ',');
                bwi_append_name_cell(out, source, column);
            }
        }
        bwi_text_append_char(out, '\n');
    }
}
