#include "compare/diff/traces/reader.h"

#include "compare/option_name.h"
#include "util/parse.h"

#include <inttypes.h>

#include <string.h>

static void scan_row(void *context, const table_row *row) {
    trace_reader *reader = context;
    if (reader->slot_column < 0)
        reader->slot_column = bwi_table_find_column(&reader->table, "slot");
    if (reader->scene_column < 0)
        reader->scene_column = bwi_table_find_column(&reader->table, "scene");
    reader->has_rows_without_slot |= !bwi_row_get_cell(row, reader->slot_column);
    if (!reader->scene_json.length && bwi_row_get_cell(row, reader->scene_column))
        bwi_text_append(&reader->scene_json, bwi_row_get_cell(row, reader->scene_column));
}

static bool fail_without_tick(const table *input, bw_error *error) {
    suggestion nearest = {.input_text = "tick"};
    for (int column = 0; column < input->column_count; column++)
        if (bwi_table_get_column_name(input, column))
            bwi_suggestion_add_candidate(&nearest, bwi_table_get_column_name(input, column));
    bwi_set_error_at(error, BW_ERROR_INVALID_VALUE, (error_location){input->source.name},
                     "not a trace: it has no column \"tick\"");
    if (nearest.best_match)
        return bwi_append_to_error(error, "; should \"%.60s\" be \"tick\"?", nearest.best_match);
    return bwi_append_to_error(error, "; map one with %s NAME=tick",
                               OPTION_NAME(input->source.option_prefix, "columns"));
}

bool bwi_trace_reader_open(trace_reader *reader, table_source source, bw_error *error) {
    *reader = (trace_reader){.slot_column = -1, .scene_column = -1};
    if (!bwi_table_open(&reader->table, source, "tick", error))
        return false;
    bwi_table_scan(&reader->table, scan_row, reader);
    reader->tick_column = bwi_table_find_column(&reader->table, "tick");
    if (reader->tick_column < 0 && reader->table.separator)
        return fail_without_tick(&reader->table, error);
    if (!bwi_table_read_row(&reader->table, &reader->next_row, error))
        return false;
    if (!reader->next_row.line)
        return bwi_set_error_at(error, BW_ERROR_INVALID_VALUE, (error_location){source.name},
                                "the trace has no rows");
    return reader->tick_column >= 0 || fail_without_tick(&reader->table, error);
}

bool bwi_has_recorded_scene(table_source source) {
    table input;
    table_row row = {};
    bw_error ignored;
    const char *scene_json = bwi_table_open(&input, source, "tick", &ignored) &&
                                     bwi_table_read_row(&input, &row, &ignored)
                                 ? bwi_row_get_cell(&row, bwi_table_find_column(&input, "scene"))
                                 : nullptr;
    bool has_scene = scene_json && *scene_json == '{';
    bwi_row_free(&row);
    bwi_table_close(&input);
    return has_scene;
}

void bwi_trace_reader_close(trace_reader *reader) {
    bwi_table_close(&reader->table);

    bwi_text_free(&reader->scene_json);
    for (int slot = 0; slot < MAX_ROWS_PER_TICK; slot++)
        bwi_row_free(&reader->rows[slot]);
    bwi_row_free(&reader->next_row);
}

static bool store_row(trace_reader *reader, tick_rows *rows, bw_error *error) {
    int64_t slot = NO_SLOT_ROW;
    if (bwi_row_get_cell(&reader->next_row, reader->slot_column) &&
        !bwi_read_key_cell(&reader->table, &reader->next_row, reader->slot_column,
                           TRACE_MAX_SLOTS - 1, &slot, error))
        return false;
    if (rows->has_row[slot])
        return bwi_set_error_at(error, BW_ERROR_INVALID_VALUE,
                                bwi_table_get_location(&reader->table, &reader->next_row, -1),
                                "tick %" PRId64 " has this row's slot already, on line %ld%s",
                                rows->tick, reader->rows[slot].line,
                                reader->slot_column < 0 ? "; add a \"slot\" column" : "");
    rows->has_row[slot] = true;
    table_row unused_row = reader->rows[slot];
    reader->rows[slot] = reader->next_row;
    reader->next_row = unused_row;
    return true;
}

bool bwi_trace_reader_advance(trace_reader *reader, tick_rows *rows, bw_error *error) {
    memset(rows->has_row, 0, sizeof rows->has_row);
    rows->has_ended = !reader->next_row.line;
    for (bool is_first_row = true; reader->next_row.line; is_first_row = false) {
        int64_t tick;
        if (!bwi_read_key_cell(&reader->table, &reader->next_row, reader->tick_column,
                               INT64_C(1) << 48, &tick, error))
            return false;
        if (tick < rows->tick)
            return bwi_set_error_at(error, BW_ERROR_INVALID_VALUE,
                                    bwi_table_get_location(&reader->table, &reader->next_row, -1),
                                    "tick %" PRId64 " comes after tick %" PRId64
                                    "; sort the rows by tick",
                                    tick, rows->tick);
        if (!is_first_row && tick > rows->tick)
            break;
        rows->tick = tick;
        if (!store_row(reader, rows, error) ||
            !bwi_table_read_row(&reader->table, &reader->next_row, error))
            return false;
    }
    return true;
}
