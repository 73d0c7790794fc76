/* The options that select what a picture shows. */
#ifndef BEEBWORLD_CLI_PICTURE_OPTIONS_H
#define BEEBWORLD_CLI_PICTURE_OPTIONS_H

#include "command.h"

/* Sets `view` to show `region_text`, "X,Y,WIDTH,HEIGHT", of the map of `world`. If `view->zoom` is
 * 0, it becomes `max_zoom`, halved until no side exceeds `max_side` pixels. */
bool set_view_region(const bw_world *world, const char *region_text, int max_zoom, int max_side,
                     bw_view *view, bw_error *error);

/* Changes `view->overlays` by the comma-separated value of `option`, if it is present. The item
 * "all" adds those of `all_mask` that `world` can draw. */
[[nodiscard]] bool read_overlays_option(const arguments *args, const char *option,
                                        unsigned all_mask, const bw_world *world, bw_view *view,
                                        bw_error *error);

/* The frames for `run --png` and `--gif`. */
typedef struct picture_recorder {
    bw_film *animation; /* NULL if neither option is present */
    uint64_t first_tick, last_tick;
    unsigned keep_flags;    /* the bw_keep flags that the overlays need */
    int unseen_follow_slot; /* the --follow slot until it has been occupied; or BW_NO_SLOT */
} picture_recorder;

/* Prepares for a run of `tick_count` ticks. Free `recorder->animation` even after a failure. */
[[nodiscard]] bool picture_recorder_init(picture_recorder *recorder, const arguments *args,
                                         const bw_world *world, uint64_t tick_count,
                                         bw_error *error);
void picture_recorder_add_frame(picture_recorder *recorder, const bw_world *world);
/* Fails if the run ended before --range, or the --follow slot was never occupied. */
[[nodiscard]] bool picture_recorder_check_frames(const picture_recorder *recorder,
                                                 const bw_world *world, bw_error *error);

#endif
