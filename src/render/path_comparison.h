/* Draws the paths of two runs' objects on one map, above a plot of the distance between them. */
#ifndef BEEBWORLD_RENDER_PATH_COMPARISON_H
#define BEEBWORLD_RENDER_PATH_COMPARISON_H

#include "render/game_renderer.h"
#include "render/plot.h"

typedef struct path_comparison {
    trail_history side_trails[2];
    plot distance;
    bool differs[MAP_SLOTS];
    map_point divergence; /* where the paths first differ, if it is present */
    uint64_t divergence_tick;
} path_comparison;

/* Draws `paths` on the map of `background`, with `side_names` in the legend. The caller frees the
 * canvas. */
canvas bwi_draw_path_comparison(const path_comparison *paths, const bw_world *background,
                                const char *const side_names[2]);

#endif
