/* Line graphs of values over time. */
#ifndef BEEBWORLD_RENDER_PLOT_H
#define BEEBWORLD_RENDER_PLOT_H

#include "render/map.h"

enum { PLOT_BUCKETS = 1024, PLOT_HEIGHT = 180 };

/* Time is divided into buckets of 2^bucket_shift ticks. Each keeps its extremes, so that no
 * spike is lost however long the run. A zeroed plot is empty. */
typedef struct plot {
    char title[64];
    bool is_per_slot; /* line n is slot n's; otherwise only line 0 exists */
    bool has_values;
    unsigned bucket_shift;
    uint64_t first_tick, last_tick;
    struct plot_bucket {
        bool is_set;
        int64_t first, last, min_value, max_value;
    } buckets[MAP_SLOTS][PLOT_BUCKETS];
} plot;

/* `tick` must not decrease between calls. */
void bwi_plot_add_value(plot *graph, uint64_t tick, int line, int64_t value);
/* Fills `target`, with a cursor at `cursor_tick` unless that is the last tick. */
void bwi_plot_draw_graph(canvas *target, const plot *graph, uint64_t cursor_tick, int text_scale);

#endif
