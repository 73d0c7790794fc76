/* The drawing operations of one game, and the framing that both games share. */
#ifndef BEEBWORLD_RENDER_GAME_RENDERER_H
#define BEEBWORLD_RENDER_GAME_RENDERER_H

#include "render/map.h"
#include "world/world.h"

typedef struct game_renderer {
    int tick_duration;         /* in hundredths of a second, at the original's speed */
    bool wraps;                /* the map is square, and wraps horizontally */
    bool includes_origin;      /* the player is at the origin, so framing includes it */
    double max_automatic_zoom; /* the limit of automatic framing */
    double close_up_zoom;      /* for insets of objects; 0 if the game has none */
    unsigned screen_overlays, map_overlays; /* the overlays that apply */
    double default_x, default_y;            /* the centre if there are no objects, in tiles */

    map_point (*locate_slot)(const bw_world *world, int slot);

    /* Returns the size of the player's screen at `scale`, with its centre and zoom if it has
     * them. The width is 0 if there is no screen. */
    camera (*get_screen_camera)(const bw_world *world, int scale);
    /* `*cache` is NULL at first, and whenever the world's data has changed. */
    void (*draw_screen)(canvas *target, const bw_world *world, const map_view *view, void **cache);
    void (*draw_map)(canvas *target, const bw_world *world, const map_view *view, void **cache);
    void (*free_cache)(void *cache);
    int (*find_slot_at_pixel)(const bw_world *world, const map_view *view, bool is_screen, int x,
                              int y);
} game_renderer;

extern const game_renderer bwi_exile_renderer, bwi_elite_renderer;

const game_renderer *bwi_get_game_renderer(const world_ops *kind);

trail_sample bwi_sample_slot_positions(const bw_world *world);

/* As bw_painter_frame. `history` may be NULL. */
void bwi_frame_view(const bw_world *world, const trail_history *history, bw_view *view);
/* Converts a framed `view`. The caller adds the trails and debug information. */
map_view bwi_make_map_view(const bw_world *world, const bw_view *view);

#endif
