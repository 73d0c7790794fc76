/* One side of a comparison, read a tick at a time: a trace, or a scene that is run. */
#ifndef BEEBWORLD_COMPARE_DIFF_TRACES_SIDE_H
#define BEEBWORLD_COMPARE_DIFF_TRACES_SIDE_H

#include "compare/diff/request.h"
#include "compare/diff/traces/reader.h"
#include "compare/trace/replay.h"

enum { CONFIGURATION_NAME_SIZE = 40 };

/* What a side ran on. A member is empty if the side does not record it. */
typedef struct run_configuration {
    char world[CONFIGURATION_NAME_SIZE], data[CONFIGURATION_NAME_SIZE],
        edition[CONFIGURATION_NAME_SIZE];
    int format; /* of its scene; 0 if unknown */
} run_configuration;

typedef struct trace_side {
    const char *name;
    bool is_scene;
    bool is_port;          /* it is a trace that the engine may not have written */
    bool has_lost_colours; /* it is a scene that was made headless to match the other */
    const struct game_set *games;
    replay replay;                 /* if it is a scene */
    trace_reader reader;           /* if it is a trace */
    const text_buffer *scene_json; /* the scene, or the one that the trace records; may be empty */
    run_configuration configuration;
    tick_rows rows;
} trace_side;

/* Opens both inputs of `request` into the zeroed `sides`. Close them even after a failure. */
[[nodiscard]] bool bwi_open_sides(trace_side sides[2], diff_request *request, bw_error *error);
void bwi_side_close(trace_side *side);

/* These update `side->rows`. */
[[nodiscard]] bool bwi_read_first_tick(trace_side *side, bw_error *error);
[[nodiscard]] bool bwi_read_next_tick(trace_side *side, bw_error *error);

static inline bool has_slot_column(const trace_side *side) {
    return side->is_scene || side->reader.slot_column >= 0;
}

/* Opens the scene of `side` at tick 0, on the data and edition that it ran on. */
[[nodiscard]] bool bwi_open_side_replay(const trace_side *side, replay *side_replay,
                                        bw_error *error);

#endif
