/* bw_trace: writes a run incrementally as a table, CSV, JSON Lines or an explanation. */
#include "compare/trace/trace.h"
#include "util/parse.h"
#include "world/scene.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct bw_trace {
    const bw_world *scene;
    bw_trace_style style;
    trace_columns columns;
    trace_table table;
    uint64_t explained_tick;
    bool has_ended;
    text_buffer pending_lines, returned_lines;
};

void bw_trace_stage(bw_trace *trace, const bw_event *event) {
    uint64_t tick = trace->scene->ticks_run + 1;
    if (trace->scene->is_ticking && tick != trace->explained_tick) {
        bwi_text_printf(&trace->pending_lines, "\nTick %" PRIu64 "\n", tick);
        trace->explained_tick = tick;
        trace->table.rows_since_header = 0;
    }
    bwi_write_stage_explanation(&trace->pending_lines, trace->scene, event);
}

static void write_rows(bw_trace *trace, const char *scene_json) {
    if (trace->style == BW_TRACE_TABLE)
        bwi_write_table_rows(&trace->pending_lines, &trace->table, trace->scene, &trace->columns);
    else if (trace->style == BW_TRACE_CSV)
        bwi_write_csv_rows(&trace->pending_lines, trace->scene, &trace->columns, scene_json);
    else if (trace->style == BW_TRACE_JSONL)
        bwi_write_jsonl_rows(&trace->pending_lines, trace->scene, &trace->columns, scene_json);
}

/* Writes the keys of `root`, which may be NULL, and then "ran_on": the world, data and edition. */
static void write_scene_record(text_buffer *out, const bw_world *source, const json *root) {
    bwi_json_begin_object(out, nullptr);
    if (root && !bwi_json_get_member((json *)root, "format"))
        bwi_json_put_int(out, "format", source->format);
    bwi_scene_copy_keys(source, root, (const char *const[]){"ran_on", nullptr}, true, out);
    bwi_json_begin_object(out, "ran_on");
    bwi_json_put_string(out, "world", source->ops->name);
    bwi_json_put_string(out, "data", bw_world_fingerprint(source));
    bwi_json_put_string(out, "edition", source->ops->get_edition(source));
    bwi_json_end_object(out);
    bwi_json_end_object(out);
}

static void write_first_rows(bw_trace *trace, const json *root) {
    if (trace->style == BW_TRACE_CSV)
        bwi_write_csv_header(&trace->pending_lines, &trace->columns);
    text_buffer scene_json = {0};
    write_scene_record(&scene_json, trace->scene, root);
    if (trace->style == BW_TRACE_CSV && scene_json.length > MAX_SPREADSHEET_CELL_LENGTH) {
        bwi_text_clear(&scene_json);
        write_scene_record(&scene_json, trace->scene, nullptr);
    }
    write_rows(trace, bwi_text_get_string(&scene_json));
    bwi_text_free(&scene_json);
}

bw_trace *bw_trace_new(bw_world *world, bw_trace_style style, const char *fields, bw_error *error) {
    error = OR_DISCARD(error);
    bw_trace *trace = bwi_calloc_or_exit(sizeof *trace);
    *trace = (bw_trace){world, style};
    bool is_valid_style = (unsigned)style <= BW_TRACE_NONE ||
                          bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT,
                                        "style is %d; expected 0 to %d", style, BW_TRACE_NONE);
    if (!is_valid_style ||
        !bwi_select_columns(world->ops->get_layout(world), fields, &trace->columns, error)) {
        bw_trace_free(trace);
        return nullptr;
    }
    write_first_rows(trace, bwi_world_is_unchanged(world) ? world->root : nullptr);
    return trace;
}

void bw_trace_tick(bw_trace *trace) {
    write_rows(trace, nullptr);
}

void bw_trace_step(bw_trace *trace, const char *step, const char *result) {
    if (trace->style != BW_TRACE_TABLE)
        return;
    enum { MAX_STEP_LENGTH = 100 };
    bwi_text_printf(&trace->pending_lines, "Step %.*s%s", MAX_STEP_LENGTH, step,
                    strlen(step) > MAX_STEP_LENGTH ? "..." : "");
    if (strcmp(result, "{}") != 0)
        bwi_text_printf(&trace->pending_lines, " gives %s", result);
    bwi_text_append_char(&trace->pending_lines, '\n');
    write_rows(trace, nullptr);
}

void bw_trace_end(bw_trace *trace) {
    if (trace->style == BW_TRACE_TABLE && !trace->has_ended)
        bwi_finish_table(&trace->pending_lines, &trace->table, trace->scene);
    trace->has_ended = true;
}

const char *bw_trace_take(bw_trace *trace) {
    text_buffer pending_lines = trace->pending_lines;
    bwi_text_clear(&trace->returned_lines);
    trace->pending_lines = trace->returned_lines;
    trace->returned_lines = pending_lines;
    return bwi_text_get_string(&trace->returned_lines);
}

void bw_trace_free(bw_trace *trace) {
    if (!trace)
        return;
    bw_trace_end(trace);
    bwi_text_free(&trace->pending_lines);
    bwi_text_free(&trace->returned_lines);
    bwi_columns_free(&trace->columns);
    free(trace);
}
