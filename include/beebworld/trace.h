/* Writes a run as a trace, which bw_diff can read. Part of the kit, which kit.h introduces. */
#ifndef BEEBWORLD_TRACE_H
#define BEEBWORLD_TRACE_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_trace bw_trace;

typedef enum bw_trace_style {
    BW_TRACE_TABLE, /* aligned text */
    BW_TRACE_CSV,
    BW_TRACE_JSONL,
    BW_TRACE_NONE /* no rows, for explanations alone */
} bw_trace_style;

/* Returns a trace that begins with the current state of `world`. `fields` is a comma-separated list
 * of columns to add, or after a minus to remove; NULL gives the default ones. Free the trace before
 * `world`. */
BW_NODISCARD BW_API bw_trace *bw_trace_new(bw_world *world, bw_trace_style style,
                                           const char *fields, bw_error *error);
BW_API void bw_trace_free(bw_trace *trace);

/* Call these after each tick, after each other step, and once after the last. */
BW_API void bw_trace_tick(bw_trace *trace);
BW_API void bw_trace_step(bw_trace *trace, const char *step, const char *result);
BW_API void bw_trace_end(bw_trace *trace);

/* Call this from the world's observer, to add an explanation of the stage `event`. */
BW_API void bw_trace_stage(bw_trace *trace, const bw_event *event);

/* Returns the lines written since the last call, which are valid until the next. */
BW_API const char *bw_trace_take(bw_trace *trace);

#ifdef __cplusplus
}
#endif

#endif
