/* Lays out a film's figure: a caption, the main picture with its insets, and plots below. */
#include "render/animation/recorder.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { GUTTER = 6, CLOSE_UP_SIZE = 176, CAPTION_ROWS = CANVAS_GLYPH_HEIGHT + 6 };

static const game_renderer *get_animation_renderer(const bw_film *animation) {
    return bwi_get_game_renderer(bwi_form_descriptors[animation->form].ops);
}

/* Fills `slots` with the primary objects' slots, the followed one first. Returns their count. */
static int find_primary_slots(const bw_film *animation, const bw_world *world,
                              int slots[MAP_SLOTS]) {
    trail_sample current_sample = bwi_sample_slot_positions(world);
    int count = 0, followed_slot = animation->requested_view.follow;
    if (bw_world_type_in(world, followed_slot))
        slots[count++] = followed_slot;
    for (int slot = 0; slot < MAP_SLOTS; slot++)
        if (current_sample.slots[slot].is_present && !current_sample.slots[slot].is_secondary &&
            slot != followed_slot)
            slots[count++] = slot;
    return count;
}

static void draw_panel(bw_film *animation, const bw_world *world, const bw_view *view, int x,
                       int y) {
    canvas panel = bwi_canvas_new(view->width, view->height);
    bw_painter_draw(animation->renderer, world, view, &panel);
    bwi_canvas_paste_image(&animation->composite, x, y, &panel);
    bwi_canvas_free(&panel);
}

static void draw_close_ups(bw_film *animation, const bw_view *map, int left, int top) {
    int slots[MAP_SLOTS], count = find_primary_slots(animation, animation->latest_world, slots);
    for (int i = 0; i < count && (i + 1) * (CLOSE_UP_SIZE + GUTTER) <= map->height + GUTTER; i++) {
        bw_view close_up_view = bw_default_view();
        close_up_view.sight = BW_SIGHT_MAP;
        close_up_view.overlays = map->overlays & BW_SHOW_DIM;
        close_up_view.width = close_up_view.height = CLOSE_UP_SIZE;
        close_up_view.zoom = get_animation_renderer(animation)->close_up_zoom;
        bw_world_locate(animation->latest_world, slots[i], &close_up_view.x, &close_up_view.y);
        int y = top + i * (CLOSE_UP_SIZE + GUTTER);
        draw_panel(animation, animation->latest_world, &close_up_view, left, y);
        bwi_canvas_draw_box(&animation->composite, left, y, CLOSE_UP_SIZE, CLOSE_UP_SIZE,
                            bwi_get_slot_colour(slots[i]));
        char name[CLOSE_UP_SIZE / CANVAS_GLYPH_WIDTH - 1];
        snprintf(name, sizeof name, "%d %s", slots[i],
                 bw_world_type_in(animation->latest_world, slots[i]));
        bwi_canvas_draw_label(&animation->composite, left + 3, y + 3, 1,
                              bwi_get_slot_colour(slots[i]), name);
    }
}

/* A game with no close-ups has its screen as the inset. */
static bool has_screen_inset(const bw_film *animation) {
    return animation->options & BW_FILM_INSETS && animation->requested_view.sight == BW_SIGHT_MAP &&
           !get_animation_renderer(animation)->close_up_zoom;
}

static bw_view make_screen_inset_view(const bw_film *animation, int height) {
    bw_view screen = bw_default_view();
    screen.selected = animation->requested_view.selected;
    screen.height = height;
    bw_painter_frame(animation->renderer, animation->latest_world, &screen);
    return screen;
}

static void draw_caption(bw_film *animation, uint64_t tick, bool is_still, int scale) {
    char string[64];
    if (is_still && tick > animation->first_tick)
        snprintf(string, sizeof string, "ticks %" PRIu64 " to %" PRIu64, animation->first_tick,
                 tick);
    else
        snprintf(string, sizeof string, "tick %" PRIu64, tick);
    bwi_canvas_draw_text(&animation->composite, GUTTER, 4 * scale, scale, LIGHT_GREY, string);
}

static void draw_plots(bw_film *animation, uint64_t tick, int top, int scale) {
    canvas panel = bwi_canvas_new(animation->composite.width, PLOT_HEIGHT);
    for (int i = 0; i < animation->plot_count; i++) {
        bwi_plot_draw_graph(&panel, &animation->plots[i]->graph, tick, scale);
        bwi_canvas_paste_image(&animation->composite, 0, top + i * PLOT_HEIGHT, &panel);
    }
    bwi_canvas_free(&panel);
}

/* The screen alone has no caption, so that it can be compared with an emulator's. */
static const canvas *compose_image(bw_film *animation, const bw_world *world, const bw_view *view,
                                   bool is_still) {
    enum { MIN_PLOT_WIDTH = 480 };
    int primary_slots[MAP_SLOTS], scale = view->text_scale > 2 ? 2 : view->text_scale;
    bool is_map = view->sight == BW_SIGHT_MAP;
    bool has_close_ups = is_still && is_map && animation->options & BW_FILM_INSETS &&
                         2 * view->zoom < get_animation_renderer(animation)->close_up_zoom &&
                         find_primary_slots(animation, world, primary_slots);
    bw_view screen = has_screen_inset(animation) ? make_screen_inset_view(animation, view->height)
                                                 : (bw_view){0};
    int left = screen.width ? screen.width + GUTTER : 0, top = is_map ? CAPTION_ROWS * scale : 0;
    int width = left + view->width + (has_close_ups ? GUTTER + CLOSE_UP_SIZE : 0);
    int bottom = top + (int)fmax(view->height, screen.height);

    bwi_canvas_free(&animation->composite);
    animation->composite =
        bwi_canvas_new((int)fmax(width, animation->plot_count ? MIN_PLOT_WIDTH : 0),
                       bottom + animation->plot_count * PLOT_HEIGHT);
    bwi_canvas_clear(&animation->composite, PANEL);
    if (is_map)
        draw_caption(animation, bw_world_ticks(world), is_still, scale);
    if (screen.width)
        draw_panel(animation, world, &screen, 0, top);
    draw_panel(animation, world, view, left, top);
    if (has_close_ups)
        draw_close_ups(animation, view, left + view->width + GUTTER, top);
    draw_plots(animation, bw_world_ticks(world), bottom, scale);
    return &animation->composite;
}

/* Beside the screen, a map defaults to a square of the same height. */
static bw_view choose_view(const bw_film *animation, int screen_height) {
    bw_view view = animation->requested_view;
    if (has_screen_inset(animation) && !view.width && !view.height)
        view.width = view.height = make_screen_inset_view(animation, screen_height).height;
    bw_painter_frame(animation->renderer, animation->latest_world, &view);
    return view;
}

const bw_picture *bw_film_still(bw_film *animation) {
    if (!animation->latest_world)
        return nullptr;
    bw_view view = choose_view(animation, 0);
    return compose_image(animation, animation->latest_world, &view, true);
}

/* If fitting the whole run would make the sprites too small, the animation follows an object
 * instead. */
static void begin_animation(bw_film *animation, const bw_world *first_world) {
    enum { SCREEN_HEIGHT = 512, MIN_ZOOM = 32, WIDTH = 640, HEIGHT = 512 };
    const bw_view *requested_view = &animation->requested_view;
    bw_view *animation_view = &animation->animation_view;
    int primary_slots[MAP_SLOTS];
    *animation_view = choose_view(animation, SCREEN_HEIGHT);
    if (has_screen_inset(animation))
        animation_view->text_scale = 1;
    if (get_animation_renderer(animation)->close_up_zoom && animation_view->sight == BW_SIGHT_MAP &&
        !requested_view->zoom && isnan(requested_view->x) && animation_view->zoom < MIN_ZOOM &&
        find_primary_slots(animation, first_world, primary_slots)) {
        animation_view->follow = primary_slots[0];
        animation_view->zoom = MIN_ZOOM;
        animation_view->width = requested_view->width ? requested_view->width : WIDTH;
        animation_view->height = requested_view->height ? requested_view->height : HEIGHT;
    }
    bw_world_locate(first_world, animation_view->follow, &animation_view->x, &animation_view->y);
}

/* Recentres the view only when its object nears an edge. Scrolling on every frame would make a
 * GIF many times larger. */
static void recentre_view(bw_film *animation, const bw_world *world) {
    bw_view *animation_view = &animation->animation_view;
    double x, y;
    if (!bw_world_locate(world, animation_view->follow, &x, &y))
        return;
    double dx = bwi_get_x_offset(get_animation_renderer(animation)->wraps,
                                 animation_view->x * TILE_SPAN, x * TILE_SPAN);
    if (fabs(dx) / TILE_SPAN * animation_view->zoom > animation_view->width * 0.4 ||
        fabs(y - animation_view->y) * animation_view->zoom > animation_view->height * 0.4) {
        animation_view->x = round(x * animation_view->zoom) / animation_view->zoom;
        animation_view->y = round(y * animation_view->zoom) / animation_view->zoom;
    }
}

static const bw_picture *draw_animation_frame(bw_film *animation, const bw_world *world) {
    recentre_view(animation, world);
    bw_view view = animation->animation_view;
    view.follow = BW_NO_SLOT;
    return compose_image(animation, world, &view, false);
}

const bw_picture *bw_film_draw_world(bw_film *animation, const bw_world *world, bool is_first) {
    enum { SCREEN_HEIGHT = 512 };
    if (!animation->latest_world || world->form != animation->form)
        return nullptr;
    if (is_first || !animation->animation_view.width) {
        bw_view requested_view = animation->requested_view;
        if (requested_view.sight == BW_SIGHT_SCREEN && !requested_view.width &&
            !requested_view.height)
            animation->requested_view.height = SCREEN_HEIGHT;
        begin_animation(animation, world);
        animation->requested_view = requested_view;
    }
    return draw_animation_frame(animation, world);
}

const bw_picture *bw_film_frame(bw_film *animation, size_t index, int *delay) {
    enum { MAX_FRAME_DELAY = 12, FINAL_FRAME_DELAY = 150 };
    if (index >= bw_film_length(animation))
        return nullptr;
    bool is_last = index == animation->frame_count;
    const bw_world *world = is_last ? animation->latest_world : animation->frames[index];
    if (index == 0 || !animation->animation_view.width)
        begin_animation(animation, world);
    *delay = is_last
                 ? FINAL_FRAME_DELAY
                 : (int)fmin(MAX_FRAME_DELAY, (double)animation->ticks_per_frame *
                                                  get_animation_renderer(animation)->tick_duration);
    return draw_animation_frame(animation, world);
}
