/* The definition of bw_film: recorder.c fills it, and figure.c draws it. */
#ifndef BEEBWORLD_RENDER_ANIMATION_RECORDER_H
#define BEEBWORLD_RENDER_ANIMATION_RECORDER_H

#include "render/game_renderer.h"
#include "render/plot.h"

enum { MAX_FRAMES = 512 };

typedef struct plotted_field {
    bw_place field_refs[MAP_SLOTS]; /* one per slot; only the first if the field is not per slot */
    uint32_t line_mask;             /* bit n is set if `field_refs[n]` is plotted */
    plot graph;
} plotted_field;

struct bw_film {
    bw_form form;
    bw_view requested_view;
    unsigned options;
    bw_painter *renderer;

    uint64_t first_tick, ticks_per_frame;
    bw_world *frames[MAX_FRAMES], *latest_world;
    size_t frame_count; /* excludes `latest_world` */

    plotted_field *plots[BW_FILM_PLOTS];
    int plot_count;

    bw_view animation_view; /* of the animation in progress */
    canvas composite;
};

#endif
