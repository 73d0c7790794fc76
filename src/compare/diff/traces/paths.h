/* The `paths` option: records where each side's objects go, for a picture. */
#ifndef BEEBWORLD_COMPARE_DIFF_TRACES_PATHS_H
#define BEEBWORLD_COMPARE_DIFF_TRACES_PATHS_H

#include "compare/diff/traces/comparison.h"
#include "render/path_comparison.h"

typedef struct path_recorder {
    replay background; /* a scene in which a trace's rows are set to find their map positions */
    const column_pair **coordinates; /* the pairs that hold positions; ends with NULL */
    path_comparison paths;
} path_recorder;

/* Allocates `diff->paths`. Fails if there is no scene to draw on, or a side has no positions. */
[[nodiscard]] bool bwi_begin_path_recording(trace_diff *diff, bw_error *error);
/* Call this after each tick has been compared. */
[[nodiscard]] bool bwi_record_positions(trace_diff *diff, bw_error *error);
/* The caller frees the picture. */
canvas bwi_draw_recorded_paths(const trace_diff *diff);
void bwi_path_recorder_free(path_recorder *recorder);

#endif
