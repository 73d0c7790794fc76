/* Reads a trace file a tick at a time. */
#ifndef BEEBWORLD_COMPARE_DIFF_TRACES_READER_H
#define BEEBWORLD_COMPARE_DIFF_TRACES_READER_H

#include "compare/diff/table/cells.h"
#include "compare/trace/trace.h"

typedef struct trace_reader {
    table table;
    int tick_column, slot_column, scene_column; /* or -1 */
    text_buffer scene_json;                     /* the first cell of the scene column */
    bool has_rows_without_slot;
    table_row rows[MAX_ROWS_PER_TICK]; /* of the current tick, by slot */
    table_row next_row;                /* the first of the next tick */
} trace_reader;

/* Close `reader` even after a failure. */
[[nodiscard]] bool bwi_trace_reader_open(trace_reader *reader, table_source source,
                                         bw_error *error);
void bwi_trace_reader_close(trace_reader *reader);

/* Reads the next tick. `rows` must be zeroed before the first call. */
[[nodiscard]] bool bwi_trace_reader_advance(trace_reader *reader, tick_rows *rows, bw_error *error);

/* Returns true if the first row of `source` has a scene, as the engine's traces do. */
bool bwi_has_recorded_scene(table_source source);

#endif
