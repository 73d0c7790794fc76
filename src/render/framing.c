/* Framing: resolves the automatic size, centre and zoom of a view. */
#include "render/game_renderer.h"

#include "world/exile/ops.h"

#include <math.h>

enum { DEFAULT_SCREEN_SCALE = 3, MAX_TEXT_SCALE = 4, MAX_COORDINATE = 1 << 16 };
enum {
    MIN_WIDTH = 640,
    MIN_HEIGHT = 448,
    DEFAULT_WIDTH = 896,
    DEFAULT_HEIGHT = 744,
    MAX_AUTOMATIC_SIZE = 4096
};

static double clamp_to_range(double value, double min_value, double max_value) {
    return fmin(max_value, fmax(min_value, value));
}

const game_renderer *bwi_get_game_renderer(const world_ops *kind) {
    return kind == &bwi_exile_world_ops ? &bwi_exile_renderer : &bwi_elite_renderer;
}

trail_sample bwi_sample_slot_positions(const bw_world *world) {
    trail_sample current_sample = {.tick = world->ticks_run};
    for (int slot = 0; slot < MAP_SLOTS; slot++)
        current_sample.slots[slot] = bwi_get_game_renderer(world->ops)->locate_slot(world, slot);
    return current_sample;
}

/* In tiles. */
typedef struct extent {
    bool wraps, is_set;
    double left, top, right, bottom;
} extent;

static void include_point(extent *box, map_point point) {
    double y = (double)point.y / TILE_SPAN, x = (double)point.x / TILE_SPAN;
    if (!box->is_set)
        *box = (extent){box->wraps, true, x, y, x, y};
    double centre = (box->left + box->right) / 2;
    x = centre + bwi_get_x_offset(box->wraps, centre * TILE_SPAN, point.x) / TILE_SPAN;
    *box = (extent){box->wraps,          true,
                    fmin(box->left, x),  fmin(box->top, y),
                    fmax(box->right, x), fmax(box->bottom, y)};
}

static void include_sample(extent *box, const trail_sample *sample) {
    for (int slot = 0; slot < MAP_SLOTS; slot++)
        if (sample->slots[slot].is_present && !sample->slots[slot].is_secondary)
            include_point(box, sample->slots[slot]);
}

static extent find_extent(const bw_world *world, const trail_history *history) {
    const game_renderer *renderer = bwi_get_game_renderer(world->ops);
    extent box = {.wraps = renderer->wraps};
    for (unsigned i = 0; history && i < history->count; i++)
        include_sample(&box, trail_history_get_sample(history, i));
    trail_sample current_sample = bwi_sample_slot_positions(world);
    include_sample(&box, &current_sample);
    if (!box.is_set || renderer->includes_origin)
        include_point(&box, (map_point){(int32_t)(renderer->default_x * TILE_SPAN),
                                        (int32_t)(renderer->default_y * TILE_SPAN)});
    return box;
}

/* Zooms are powers of two, so that the games' pixels have a uniform size. */
static void fit_view(const game_renderer *renderer, extent box, bw_view *view) {
    enum { MARGIN = 2 * 56 };
    double extent_width = box.right - box.left, extent_height = box.bottom - box.top;
    bool has_zoom = view->zoom > 0;
    if (!has_zoom) {
        double width = fmax(1, (view->width ? view->width : DEFAULT_WIDTH) - MARGIN);
        double height = fmax(1, (view->height ? view->height : DEFAULT_HEIGHT) - MARGIN);
        view->zoom = renderer->max_automatic_zoom;
        while (extent_width * view->zoom > width || extent_height * view->zoom > height)
            view->zoom /= 2;
    }
    if (!view->width)
        view->width = 2 * (int)(clamp_to_range(extent_width * view->zoom + MARGIN, MIN_WIDTH,
                                               MAX_AUTOMATIC_SIZE) /
                                2);
    if (!view->height)
        view->height = 2 * (int)(clamp_to_range(extent_height * view->zoom + MARGIN, MIN_HEIGHT,
                                                MAX_AUTOMATIC_SIZE) /
                                 2);
    if (isnan(view->x))
        view->x = round((box.left + box.right) / 2 * view->zoom) / view->zoom;
    if (isnan(view->y))
        view->y = round((box.top + box.bottom) / 2 * view->zoom) / view->zoom;
}

/* Moves `view` by the minimum that keeps `point` near its centre. */
static void follow_point(bool wraps, map_point point, bw_view *view) {
    double slack_x = view->width / view->zoom / 6, slack_y = view->height / view->zoom / 7;
    double dx = bwi_get_x_offset(wraps, view->x * TILE_SPAN, point.x) / TILE_SPAN;
    double dy = (double)point.y / TILE_SPAN - view->y;
    view->x += round((dx - clamp_to_range(dx, -slack_x, slack_x)) * TILE_SPAN) / TILE_SPAN;
    view->y += round((dy - clamp_to_range(dy, -slack_y, slack_y)) * TILE_SPAN) / TILE_SPAN;
}

static map_point find_last_position(const bw_world *world, const trail_history *history, int slot) {
    if (slot == BW_NO_SLOT)
        return (map_point){0};
    map_point point = bwi_get_game_renderer(world->ops)->locate_slot(world, slot);
    for (unsigned i = history ? history->count : 0; !point.is_present && i-- > 0;)
        point = trail_history_get_sample(history, i)->slots[slot];
    return point;
}

static void frame_map(const bw_world *world, const trail_history *history, bw_view *view) {
    const game_renderer *renderer = bwi_get_game_renderer(world->ops);
    map_point followed_point = find_last_position(world, history, view->follow);
    if (!view->zoom || !view->width || !view->height || isnan(view->x) || isnan(view->y)) {
        extent box = {.wraps = renderer->wraps};
        if (followed_point.is_present)
            include_point(&box, followed_point);
        fit_view(renderer, box.is_set ? box : find_extent(world, history), view);
    }
    if (followed_point.is_present)
        follow_point(renderer->wraps, followed_point, view);
    if (renderer->wraps) {
        const double side = (double)WRAPPED_SPAN / TILE_SPAN;
        view->x -= side * floor(view->x / side);
        view->y = clamp_to_range(view->y, 0, side);
    }
    view->overlays &= renderer->map_overlays;
}

static void frame_screen(const bw_world *world, camera unscaled, bw_view *view) {
    int max_x_scale = view->width ? view->width / unscaled.width : BW_PICTURE_LIMIT;
    int max_y_scale = view->height ? view->height / unscaled.height : BW_PICTURE_LIMIT;
    int scale = view->width || view->height ? (int)fmax(1, fmin(max_x_scale, max_y_scale))
                                            : DEFAULT_SCREEN_SCALE;
    camera viewport = bwi_get_game_renderer(world->ops)->get_screen_camera(world, scale);
    view->width = viewport.width;
    view->height = viewport.height;
    view->x = viewport.x / TILE_SPAN;
    view->y = viewport.y / TILE_SPAN;
    view->zoom = viewport.zoom;
    view->overlays &= bwi_get_game_renderer(world->ops)->screen_overlays;
}

static void clamp_view(bw_view *view) {
    view->width = (int)clamp_to_range(view->width, 0, BW_PICTURE_LIMIT);
    view->height = (int)clamp_to_range(view->height, 0, BW_PICTURE_LIMIT);
    view->text_scale = (int)clamp_to_range(view->text_scale, 1, MAX_TEXT_SCALE);
    view->zoom =
        view->zoom > 0 ? clamp_to_range(view->zoom, 1.0 / MAX_COORDINATE, BW_PICTURE_LIMIT) : 0;
    view->x = isnan(view->x) ? view->x : clamp_to_range(view->x, -MAX_COORDINATE, MAX_COORDINATE);
    view->y = isnan(view->y) ? view->y : clamp_to_range(view->y, -MAX_COORDINATE, MAX_COORDINATE);
    if (view->selected < 0 || view->selected >= MAP_SLOTS)
        view->selected = BW_NO_SLOT;
    if (view->follow < 0 || view->follow >= MAP_SLOTS)
        view->follow = BW_NO_SLOT;
}

void bwi_frame_view(const bw_world *world, const trail_history *history, bw_view *view) {
    clamp_view(view);
    camera screen = bwi_get_game_renderer(world->ops)->get_screen_camera(world, 1);
    if (view->sight == BW_SIGHT_SCREEN && screen.width) {
        frame_screen(world, screen, view);
    } else {
        view->sight = BW_SIGHT_MAP;
        frame_map(world, history, view);
    }
}

map_view bwi_make_map_view(const bw_world *world, const bw_view *view) {
    map_view result = {.viewport = {view->x * TILE_SPAN, view->y * TILE_SPAN, view->zoom,
                                    view->width, view->height,
                                    bwi_get_game_renderer(world->ops)->wraps},
                       .overlays = view->overlays,
                       .selected = view->selected,
                       .text_scale = view->text_scale,
                       .current_sample = bwi_sample_slot_positions(world)};
    for (int slot = 0; slot < MAP_SLOTS; slot++)
        result.names[slot] = world->ops->get_slot_type_name(world, slot);
    return result;
}
