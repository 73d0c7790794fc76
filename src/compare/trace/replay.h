/* Runs a scene one tick at a time. */
#ifndef BEEBWORLD_COMPARE_TRACE_REPLAY_H
#define BEEBWORLD_COMPARE_TRACE_REPLAY_H

#include "compare/trace/trace.h"

typedef struct replay {
    json *root;
    bw_world world;
    json *step;               /* in progress or next; NULL after the last */
    uint64_t step_start_tick; /* the number of ticks run before `step` */

    bool has_final_steps; /* a step has run since the last tick */
} replay;

/* Opens the scene `source`, which begins on `first_line` of the file `name`. `name` must outlive
 * `scene_replay`. After a failure `root` is NULL. */
[[nodiscard]] bool bwi_replay_open(replay *scene_replay, const char *name, long first_line,
                                   const text_buffer *source, const struct game_set *games,
                                   bw_error *error);
void bwi_replay_close(replay *scene_replay);

/* Returns the rows of the current state. */
tick_rows bwi_replay_get_rows(const replay *scene_replay);
/* Runs steps until one more tick has passed or none is left, and updates `rows`. */
[[nodiscard]] bool bwi_replay_advance(replay *scene_replay, tick_rows *rows, bw_error *error);

/* Runs from tick 0 to `tick`, and appends what each stage of that tick does to `slot`, or to
 * every slot if that is BW_NO_SLOT. `scene_replay` can then only be closed. */
void bwi_replay_explain_tick(replay *scene_replay, int64_t tick, int slot, text_buffer *out);

#endif
