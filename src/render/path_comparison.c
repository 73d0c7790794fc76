/* The second side's path is wide and the first's narrow, so that combined show where they coincide.
 */
#include "render/path_comparison.h"

#include "render/labels.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LEGEND_ROW_HEIGHT = 16,
    LEGEND_HEIGHT = 7 * LEGEND_ROW_HEIGHT / 2,
    LEGEND_LINE_LENGTH = 28,
    MAX_CONNECTORS = 24,
    CONNECTOR = 2
};

typedef struct line_style {
    int colour_index, width;
} line_style;

static const line_style line_styles[] = {{ORANGE, 2}, {SKY, 6}, [CONNECTOR] = {GREY, 1}};

static void draw_stroke(canvas *target, int x1, int y1, int x2, int y2, line_style style) {
    for (int column = 0; column < style.width; column++) {
        for (int row = 0; row < style.width; row++) {
            int dx = column - style.width / 2, dy = row - style.width / 2;
            bwi_canvas_draw_line(target, x1 + dx, y1 + dy, x2 + dx, y2 + dy, style.colour_index);
        }
    }
}

static void draw_segment(canvas *target, const camera *view_camera, map_point start, map_point end,
                         line_style style) {
    int x = bwi_camera_project_x(view_camera, start.x);
    draw_stroke(target, x, bwi_camera_project_y(view_camera, start.y),
                x + (int)lround(bwi_get_x_offset(view_camera->wraps, start.x, end.x) *
                                view_camera->zoom / TILE_SPAN),
                bwi_camera_project_y(view_camera, end.y), style);
}

/* If any slots differ, only those are drawn. */
static bool is_shown(const path_comparison *paths, int slot) {
    return paths->differs[slot] || !paths->divergence.is_present;
}

static void draw_side(canvas *target, const camera *view_camera, const path_comparison *paths,
                      int side) {
    const trail_history *path = &paths->side_trails[side];
    for (unsigned i = 0; i < path->count; i++) {
        const trail_sample *later = trail_history_get_sample(path, i),
                           *earlier = trail_history_get_sample(path, i ? i - 1 : 0);
        for (int slot = 0; slot < MAP_SLOTS; slot++) {
            map_point start = earlier->slots[slot], end = later->slots[slot];
            if (end.is_present && is_shown(paths, slot))
                draw_segment(
                    target, view_camera,
                    bwi_is_continuous_motion(view_camera, start, end, later->tick - earlier->tick)
                        ? start
                        : end,
                    end, line_styles[side]);
        }
    }
}

/* Connectors join positions at the same tick, which shows a lag along a path as well as a drift. */
static void draw_connectors(canvas *target, const camera *view_camera,
                            const path_comparison *paths) {
    const trail_history *sides = paths->side_trails;
    unsigned second_index = 0;
    for (unsigned i = 0; i < sides[0].count; i += 1 + sides[0].count / MAX_CONNECTORS) {
        const trail_sample *first = trail_history_get_sample(&sides[0], i);
        while (second_index + 1 < sides[1].count &&
               trail_history_get_sample(&sides[1], second_index)->tick < first->tick)
            second_index++;
        const trail_sample *second = trail_history_get_sample(&sides[1], second_index);
        for (int slot = 0; second->tick == first->tick && slot < MAP_SLOTS; slot++)
            if (paths->differs[slot] && first->slots[slot].is_present &&
                second->slots[slot].is_present)
                draw_segment(target, view_camera, first->slots[slot], second->slots[slot],
                             line_styles[CONNECTOR]);
    }
}

static canvas_area get_area_around(const camera *view_camera, map_point point, int radius) {
    return (canvas_area){bwi_camera_project_x(view_camera, point.x) - radius,
                         bwi_camera_project_y(view_camera, point.y) - radius, 2 * radius + 1,
                         2 * radius + 1};
}

static void draw_ends(canvas *target, const camera *view_camera, const path_comparison *paths,
                      int side, label_layout *label_set) {
    const trail_history *path = &paths->side_trails[side];
    for (int slot = 0; slot < MAP_SLOTS; slot++) {
        unsigned i = path->count;
        while (i && !trail_history_get_sample(path, i - 1)->slots[slot].is_present)
            i--;
        if (!i || !is_shown(paths, slot))
            continue;
        canvas_area end = get_area_around(
            view_camera, trail_history_get_sample(path, i - 1)->slots[slot], side ? 6 : 3);
        bwi_canvas_fill_rectangle(target, end.x, end.y, end.width, end.height,
                                  line_styles[side].colour_index);
        char name[LABEL_TEXT_SIZE];
        snprintf(name, sizeof name, "slot %d", slot);
        if (paths->differs[slot])
            bwi_label_layout_add_beside(label_set, end, side ? TO_RIGHT : TO_LEFT,
                                        line_styles[side].colour_index, name);
    }
}

static bw_view fit_view(const path_comparison *paths, const bw_world *background) {
    trail_history *combined = bwi_calloc_or_exit(sizeof *combined);
    for (const trail_history *side = paths->side_trails; side < paths->side_trails + 2; side++) {
        for (unsigned i = side->count; i > 0; i = i > 2 ? i - 2 : 0) {
            trail_sample *sample = &combined->samples[combined->count++];
            *sample = *trail_history_get_sample(side, i - 1);
            for (int slot = 0; paths->divergence.is_present && slot < MAP_SLOTS; slot++)
                sample->slots[slot].is_secondary = !paths->differs[slot];
        }
    }
    bw_view view = bw_default_view();
    view.sight = BW_SIGHT_MAP;
    view.overlays = BW_SHOW_DIM;
    bwi_frame_view(background, combined, &view);
    free(combined);
    return view;
}

static canvas draw_paths_on_map(const path_comparison *paths, const bw_world *background) {
    const game_renderer *pictures = bwi_get_game_renderer(background->ops);
    bw_view fitted_view = fit_view(paths, background);
    map_view view = bwi_make_map_view(background, &fitted_view);
    canvas map = bwi_canvas_new(fitted_view.width, fitted_view.height);
    void *cache = nullptr;
    pictures->draw_map(&map, background, &view, &cache);
    if (cache)
        pictures->free_cache(cache);

    label_layout label_set;
    bwi_label_layout_init(&label_set, (canvas_area){0, 0, map.width, map.height}, 1);
    draw_connectors(&map, &view.viewport, paths);
    for (int side = 2; side--;) {
        draw_side(&map, &view.viewport, paths, side);
        draw_ends(&map, &view.viewport, paths, side, &label_set);
    }
    if (paths->divergence.is_present) {
        char name[LABEL_TEXT_SIZE];
        snprintf(name, sizeof name, "they diverge at tick %" PRIu64, paths->divergence_tick);
        bwi_draw_brackets(&map, get_area_around(&view.viewport, paths->divergence, 6), 1, WHITE);
        bwi_label_layout_add_beside(&label_set,
                                    get_area_around(&view.viewport, paths->divergence, 10),
                                    TO_RIGHT, WHITE, name);
    }
    bwi_label_layout_draw_labels(&label_set, &map);
    return map;
}

static void draw_legend_entry(canvas *target, int style_index, const char *name) {
    line_style style = line_styles[style_index];
    int y = LEGEND_ROW_HEIGHT * (style_index + 1) - LEGEND_ROW_HEIGHT / 4;
    draw_stroke(target, 10, y, 10 + LEGEND_LINE_LENGTH, y, style);
    bwi_canvas_draw_text(target, 20 + LEGEND_LINE_LENGTH, y - CANVAS_GLYPH_HEIGHT / 2, 1,
                         style.colour_index, name);
}

canvas bwi_draw_path_comparison(const path_comparison *paths, const bw_world *background,
                                const char *const side_names[2]) {
    canvas map = draw_paths_on_map(paths, background),
           graph = bwi_canvas_new(map.width, PLOT_HEIGHT);
    canvas image = bwi_canvas_new(map.width, LEGEND_HEIGHT + map.height + graph.height);
    bwi_canvas_clear(&image, PANEL);
    draw_legend_entry(&image, 0, side_names[0]);
    draw_legend_entry(&image, 1, side_names[1]);
    draw_legend_entry(&image, CONNECTOR, "the same tick");
    bwi_plot_draw_graph(&graph, &paths->distance, paths->distance.last_tick, 1);
    bwi_canvas_paste_image(&image, 0, LEGEND_HEIGHT, &map);
    bwi_canvas_paste_image(&image, 0, LEGEND_HEIGHT + map.height, &graph);
    bwi_canvas_free(&map);
    bwi_canvas_free(&graph);
    return image;
}
