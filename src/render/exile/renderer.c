/* Exile's game_renderer, and its screen. */
#include "render/game_renderer.h"

#include "core/exile/game/edition.h"
#include "render/exile/drawing.h"
#include "world/exile/ops.h"

#include <string.h>

enum { ALL_OVERLAYS = 2 * BW_SHOW_LEGEND - 1 };

static exile_picture make_picture(const bw_world *world, const map_view *view) {
    return (exile_picture){view,
                           world->state,
                           world->behaviour ? world->state : nullptr,
                           exile_get_world_data(world),
                           world,
                           exile_get_type_names(world)};
}

/* In the full game only the player is primary, because other objects may be far away. */
static map_point locate_slot(const bw_world *world, int slot) {
    if (!world->ops->get_slot_type_name(world, slot))
        return (map_point){0};
    const bw_exile_object *object = &exile_get_physics_state(world)->objects[slot];
    bw_exile_type size = bw_exile_describe(exile_get_world_data(world), object);
    return (map_point){(uint16_t)(object->x + size.width * BW_EXILE_PIXEL_WIDTH / 2),
                       (uint16_t)(object->y + size.height * BW_EXILE_PIXEL_HEIGHT / 2),
                       object->type, .is_present = true,
                       .is_secondary = world->behaviour && slot != 0};
}

/* A headless game in the open sky has no foreground, although it has been drawn. */
static bool is_screen_blank(const bw_exile_game *game) {
    if (game->headless)
        return !exile_is_screen_drawn(game);
    return game->screen[0] == 0 &&
           memcmp(game->screen, game->screen + 1, sizeof game->screen - 1) == 0;
}

/* Returns the game whose screen is shown. A game that has just been loaded has a blank screen, so
 * a copy of it is run in `preview` until the tiles and then the objects have been drawn. */
static const bw_exile_game *get_displayed_game(const bw_world *world, bw_exile_game *preview) {
    enum { REDRAW_TICKS = 2 };
    const bw_exile_game *game = world->state;
    if (world->ticks_run > 0 || !is_screen_blank(game))
        return game;
    *preview = *game;
    for (int tick = 0; tick < REDRAW_TICKS; tick++)
        if (bw_exile_game_tick(preview, exile_get_world_data(world), 0, nullptr) != BW_OK)
            return game;
    return preview;
}

/* The game's pixels are twice as wide as they are tall, so the enhanced screen is square. */
static camera get_screen_camera(const bw_world *world, int scale) {
    if (!world->behaviour)
        return (camera){};
    bw_exile_game preview;
    const bw_exile_game *game = get_displayed_game(world, &preview);
    int height = bw_exile_game_get_screen_height(game);
    return (camera){game->view.x + BW_EXILE_SCREEN_WIDTH * BW_EXILE_PIXEL_WIDTH / 2.0,
                    game->view.y + height * BW_EXILE_PIXEL_HEIGHT / 2.0,
                    (double)scale * TILE_SPAN / BW_EXILE_PIXEL_HEIGHT,
                    scale * 2 * BW_EXILE_SCREEN_WIDTH,
                    scale * height,
                    true};
}

/* Writes each of a row's `colours` to `pixels` 2 * `scale` times. */
static inline void enlarge_row(const uint8_t *restrict colours, size_t scale,
                               uint8_t *restrict pixels) {
    for (size_t x = 0; x < BW_EXILE_SCREEN_WIDTH; x++) {
        uint16_t pair = colours[x] * 0x101;
        for (size_t i = 0; i < scale; i++)
            memcpy(pixels + 2 * (x * scale + i), &pair, sizeof pair);
    }
}

/* `target` is the size of the screen at an integer scale. Constant scales compile to faster code.
 */
static void enlarge_screen(canvas *target, const uint8_t *colours) {
    size_t width = (size_t)target->width, scale = width / (2 * (size_t)BW_EXILE_SCREEN_WIDTH);
    for (size_t y = 0; y < (size_t)target->height; y += scale, colours += BW_EXILE_SCREEN_WIDTH) {
        uint8_t *pixels = target->pixels + y * width;
        if (scale == 1)
            enlarge_row(colours, 1, pixels);
        else if (scale == 2)
            enlarge_row(colours, 2, pixels);
        else if (scale == 3)
            enlarge_row(colours, 3, pixels);
        else
            enlarge_row(colours, scale, pixels);
        for (size_t i = 1; i < scale; i++)
            memcpy(pixels + i * width, pixels, width);
    }
}

static void draw_screen(canvas *target, const bw_world *world, const map_view *view, void **) {
    bw_exile_game preview;
    uint8_t colours[BW_EXILE_SCREEN_HEIGHT][BW_EXILE_SCREEN_WIDTH];
    const bw_exile_game *game = get_displayed_game(world, &preview);
    if (game->headless) {
        game = memmove(&preview, game, sizeof preview);
        bw_exile_game_set_headless(&preview, exile_get_world_data(world), false);
    }
    bw_exile_game_screen(game, (uint8_t *)colours);
    enlarge_screen(target, (const uint8_t *)colours);
    bwi_draw_trails(target, view);
    exile_picture picture = make_picture(world, view);
    if (view->overlays)
        bwi_exile_draw_overlays(target, &picture);
}

static void draw_map(canvas *target, const bw_world *world, const map_view *view, void **cache) {
    exile_picture picture = make_picture(world, view);
    if (!*cache)
        *cache = bwi_exile_atlas_new();
    bwi_exile_draw_map(target, &picture, *cache);
}

static int find_slot_at_pixel(const bw_world *world, const map_view *view, bool, int x, int y) {
    enum { HIT_RADIUS = 14 };
    exile_picture picture = make_picture(world, view);
    canvas_area areas[MAP_SLOTS] = {{0}};
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++)
        areas[slot] = bwi_exile_get_object_area(&picture, slot);
    return bwi_find_nearest_slot(view, areas, x, y, HIT_RADIUS * view->text_scale);
}

const game_renderer bwi_exile_renderer = {
    .tick_duration = 4,
    .wraps = true,
    .max_automatic_zoom = 128,
    .close_up_zoom = 192,
    .screen_overlays = ALL_OVERLAYS & ~(BW_SHOW_OBSTRUCTION | BW_SHOW_DIM),
    .map_overlays = ALL_OVERLAYS,
    .default_x = 0x9b, /* where the game begins */
    .default_y = 0x3b,
    .locate_slot = locate_slot,
    .get_screen_camera = get_screen_camera,
    .draw_screen = draw_screen,
    .draw_map = draw_map,
    .free_cache = bwi_exile_atlas_free,
    .find_slot_at_pixel = find_slot_at_pixel,
};
