/* Elite's game_renderer. */
#include "render/game_renderer.h"

#include "core/elite/bubble/types.h"
#include "render/elite/drawing.h"
#include "world/elite/game.h"

#include <stdlib.h>

static elite_picture make_picture(const bw_world *world, const map_view *view) {
    return (elite_picture){
        world->state,   elite_get_flight_state(world),  elite_get_world_data(world),
        view->selected, view->overlays & BW_SHOW_NAMES, .min_text_scale = view->text_scale};
}

/* The planet and the sun are secondary: a view that fitted them would make the ships too small. */
static map_point locate_slot(const bw_world *world, int slot) {
    const bw_elite_bubble *bubble = world->state;
    const uint32_t *position = bubble->ships[slot].position;
    uint8_t type = bubble->slots[slot];
    return (map_point){bw_elite_coordinate_value(position[0]),
                       -bw_elite_coordinate_value(position[2]), type,
                       .is_present = type != BW_ELITE_EMPTY, .is_secondary = elite_is_body(type)};
}

static camera get_screen_camera(const bw_world *, int scale) {
    return (camera){.width = ELITE_PICTURE_WIDTH * scale, .height = ELITE_PICTURE_HEIGHT * scale};
}

static void draw_screen(canvas *target, const bw_world *world, const map_view *view, void **cache) {
    elite_picture picture = make_picture(world, view);
    if (!*cache)
        *cache = bwi_calloc_or_exit(sizeof *picture.cache);
    picture.cache = *cache;
    bwi_elite_draw_picture(target, &picture);
}

static void free_cache(void *cache) {
    bwi_canvas_free(&((elite_dashboard_cache *)cache)->background);
    free(cache);
}

static void draw_map(canvas *target, const bw_world *world, const map_view *view, void **) {
    bwi_elite_draw_chart(target, view, world->state);
}

static int find_slot_at_pixel(const bw_world *world, const map_view *view, bool is_screen, int x,
                              int y) {
    enum { HIT_RADIUS = 8 };
    elite_picture picture = make_picture(world, view);
    if (is_screen)
        return bwi_elite_find_slot_at_pixel(&picture, view->viewport.width / ELITE_PICTURE_WIDTH, x,
                                            y);
    canvas_area areas[MAP_SLOTS];
    for (int slot = 0; slot < MAP_SLOTS; slot++)
        areas[slot] = bwi_elite_get_chart_area(view, slot);
    return bwi_find_nearest_slot(view, areas, x, y, HIT_RADIUS * view->text_scale);
}

const game_renderer bwi_elite_renderer = {
    .tick_duration = 6,
    .includes_origin = true,
    .max_automatic_zoom = 64,
    .screen_overlays = BW_SHOW_NAMES,
    .map_overlays = BW_SHOW_NAMES | BW_SHOW_TRAILS | BW_SHOW_VELOCITY,
    .locate_slot = locate_slot,
    .get_screen_camera = get_screen_camera,
    .draw_screen = draw_screen,
    .draw_map = draw_map,
    .free_cache = free_cache,
    .find_slot_at_pixel = find_slot_at_pixel,
};
