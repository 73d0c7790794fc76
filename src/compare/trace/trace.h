/* Writes traces: a row for each occupied slot after each tick. */
#ifndef BEEBWORLD_COMPARE_TRACE_TRACE_H
#define BEEBWORLD_COMPARE_TRACE_TRACE_H

#include "world/columns.h"

enum { MAX_SPREADSHEET_CELL_LENGTH = 32767 };

/* A row is indexed by its slot, or by NO_SLOT_ROW if it has none. */
enum { NO_SLOT_ROW = TRACE_MAX_SLOTS, MAX_ROWS_PER_TICK };

/* Which rows one tick has. */
typedef struct tick_rows {
    bool has_ended; /* there are no more ticks */
    int64_t tick;
    bool has_row[MAX_ROWS_PER_TICK];
} tick_rows;

/* Fills `slots` with the occupied slots and returns their count. An empty world gives BW_NO_SLOT
 * alone, so that its ticks still have a row. */
int bwi_list_row_slots(const bw_world *source, int slots[TRACE_MAX_SLOTS]);

/* These append the rows of the current state. `scene_json` is one line of JSON, or NULL. It goes
 * in the first row, so that bw_diff can replay the run. */
void bwi_write_csv_rows(text_buffer *out, const bw_world *source, const trace_columns *columns,
                        const char *scene_json);
void bwi_write_jsonl_rows(text_buffer *out, const bw_world *source, const trace_columns *columns,
                          const char *scene_json);
void bwi_write_csv_header(text_buffer *out, const trace_columns *columns);

/* The state of an aligned text table, which omits a slot while its row is unchanged. */
typedef struct trace_table {
    text_buffer last_rows[TRACE_MAX_SLOTS], row; /* the latter is being written */
    struct table_column *columns;                /* those shown; NULL before the first row */
    int column_count;
    int rows_since_header;
    uint64_t last_change_tick;
} trace_table;

void bwi_write_table_rows(text_buffer *out, trace_table *table, const bw_world *source,
                          const trace_columns *columns);
/* Appends the closing line, if any, and frees the contents of `table`. */
void bwi_finish_table(text_buffer *out, trace_table *table, const bw_world *source);

/* Appends a line that explains the stage `event`. */
void bwi_write_stage_explanation(text_buffer *out, const bw_world *source, const bw_event *event);

#endif
