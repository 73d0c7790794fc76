/* bw_painter, and the public functions that query a view. */
#include "render/game_renderer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct bw_painter {
    trail_history history;
    const game_renderer *tracked_renderer; /* of the game that the trails belong to */
    void *cache;
    const game_renderer *cache_renderer;
    char cache_fingerprint[32];
};

const char *bw_overlay_name(unsigned bit) {
    static const char *const names[] = {
        "grid",   "obstruction",  "boxes", "edges",   "velocity", "wind",
        "water",  "trails",       "names", "dim",     "doors",    "switches",
        "wiring", "transporters", "nests", "turrets", "items",    "legend"};
    return bit < sizeof names / sizeof names[0] ? names[bit] : nullptr;
}

bw_view bw_default_view(void) {
    return (bw_view){.sight = BW_SIGHT_SCREEN,
                     .selected = BW_NO_SLOT,
                     .follow = BW_NO_SLOT,
                     .text_scale = 1,
                     .x = NAN,
                     .y = NAN};
}

bw_painter *bw_painter_new(unsigned trail_ticks) {
    bw_painter *renderer = bwi_calloc_or_exit(sizeof *renderer);
    renderer->history.limit = trail_ticks < MAX_TRAIL_SAMPLES ? trail_ticks : MAX_TRAIL_SAMPLES;
    return renderer;
}

static void clear_cache(bw_painter *renderer) {
    if (renderer->cache)
        renderer->cache_renderer->free_cache(renderer->cache);
    renderer->cache = nullptr;
}

void bw_painter_free(bw_painter *renderer) {
    if (renderer)
        clear_cache(renderer);
    free(renderer);
}

void bw_painter_track(bw_painter *renderer, const bw_world *world) {
    trail_history *history = &renderer->history;
    const game_renderer *world_renderer = world ? bwi_get_game_renderer(world->ops) : nullptr;
    if (world_renderer != renderer->tracked_renderer)
        history->first = history->count = history->decimation_shift = 0;
    renderer->tracked_renderer = world_renderer;
    if (world) {
        trail_sample current_sample = bwi_sample_slot_positions(world);
        bwi_trail_history_add_sample(history, &current_sample);
    }
}

static const trail_history *get_trails(const bw_painter *renderer, const bw_world *world) {
    return renderer && renderer->tracked_renderer == bwi_get_game_renderer(world->ops)
               ? &renderer->history
               : nullptr;
}

void bw_painter_frame(const bw_painter *renderer, const bw_world *world, bw_view *view) {
    bwi_frame_view(world, get_trails(renderer, world), view);
}

static void **get_cache(bw_painter *renderer, const bw_world *world) {
    const char *fingerprint = bw_world_fingerprint(world);
    if (renderer->cache_renderer != bwi_get_game_renderer(world->ops) ||
        strcmp(renderer->cache_fingerprint, fingerprint) != 0) {
        clear_cache(renderer);
        renderer->cache_renderer = bwi_get_game_renderer(world->ops);
        snprintf(renderer->cache_fingerprint, sizeof renderer->cache_fingerprint, "%s",
                 fingerprint);
    }
    return &renderer->cache;
}

static void draw_framed_view(bw_painter *renderer, const bw_world *world, const bw_view *view,
                             canvas *target) {
    map_view render_view = bwi_make_map_view(world, view);
    render_view.history = get_trails(renderer, world);
    render_view.debug_info = world->debug_info;
    if (view->sight == BW_SIGHT_SCREEN)
        bwi_get_game_renderer(world->ops)
            ->draw_screen(target, world, &render_view, get_cache(renderer, world));
    else
        bwi_get_game_renderer(world->ops)
            ->draw_map(target, world, &render_view, get_cache(renderer, world));
}

void bw_painter_draw(bw_painter *renderer, const bw_world *world, const bw_view *view,
                     bw_picture *picture) {
    if (picture->width < 1 || picture->height < 1)
        return;
    bw_view framed_view = *view;
    framed_view.width = picture->width;
    framed_view.height = picture->height;
    bw_painter_frame(renderer, world, &framed_view);
    if (framed_view.width == picture->width && framed_view.height == picture->height) {
        draw_framed_view(renderer, world, &framed_view, picture);
        return;
    }
    /* A screen has only integer scales, so it is centred. */
    canvas screen_image = bwi_canvas_new(framed_view.width, framed_view.height);
    draw_framed_view(renderer, world, &framed_view, &screen_image);
    bwi_canvas_clear(picture, BLACK);
    bwi_canvas_paste_image(picture, (picture->width - screen_image.width) / 2,
                           (picture->height - screen_image.height) / 2, &screen_image);
    bwi_canvas_free(&screen_image);
}

int bw_world_slot_at(const bw_world *world, const bw_view *view, int x, int y) {
    bw_view framed_view = *view;
    bwi_frame_view(world, nullptr, &framed_view);
    map_view render_view = bwi_make_map_view(world, &framed_view);
    return bwi_get_game_renderer(world->ops)
        ->find_slot_at_pixel(world, &render_view, framed_view.sight == BW_SIGHT_SCREEN, x, y);
}

bool bw_world_locate(const bw_world *world, int slot, double *x, double *y) {
    if (!bw_world_type_in(world, slot))
        return false;
    map_point point = bwi_get_game_renderer(world->ops)->locate_slot(world, slot);
    *x = (double)point.x / TILE_SPAN;
    *y = (double)point.y / TILE_SPAN;
    return true;
}
