/* Elite's map: the bubble from above, with the player facing up. It shows what the scanner does,
 * at any scale. */
#include "core/elite/bubble/types.h"
#include "render/elite/drawing.h"
#include "render/labels.h"

#include <math.h>
#include <stdio.h>

enum { BODY_RADIUS = 24576, SHIP_SIZE = 5, X = 0, Z = 2 };

canvas_area bwi_elite_get_chart_area(const map_view *view, int slot) {
    map_point point = view->current_sample.slots[slot];
    int half_size = SHIP_SIZE * view->text_scale;
    return (canvas_area){bwi_camera_project_x(&view->viewport, point.x) - half_size,
                         bwi_camera_project_y(&view->viewport, point.y) - half_size,
                         2 * half_size + 1, 2 * half_size + 1};
}

static void draw_circle(canvas *target, const camera *viewport, double x, double y, double radius,
                        int colour_index) {
    enum { SIDES = 180 };
    for (int side = 0; side < SIDES; side++) {
        double start_angle = FULL_TURN * side / SIDES, end_angle = FULL_TURN * (side + 1) / SIDES;
        bwi_canvas_draw_line(target, bwi_camera_project_x(viewport, x + radius * cos(start_angle)),
                             bwi_camera_project_y(viewport, y + radius * sin(start_angle)),
                             bwi_camera_project_x(viewport, x + radius * cos(end_angle)),
                             bwi_camera_project_y(viewport, y + radius * sin(end_angle)),
                             colour_index);
    }
}

static void draw_rings(canvas *target, const camera *viewport, label_layout *label_set) {
    double spacing = bwi_round_down_to_1_2_5(fmin(viewport->width, viewport->height) / 4.0 *
                                             TILE_SPAN / viewport->zoom);
    double centre_distance = hypot(viewport->x, viewport->y);
    double max_distance = hypot(viewport->width, viewport->height) / 2 * TILE_SPAN / viewport->zoom;
    for (long ring = lround(fmax(1, (centre_distance - max_distance) / spacing));
         (double)ring * spacing < centre_distance + max_distance; ring++) {
        double radius = (double)ring * spacing;
        char number[24];
        snprintf(number, sizeof number, "%.0f", radius);
        draw_circle(target, viewport, 0, 0, radius, DARK_GREY);
        bwi_label_layout_add_at(label_set, bwi_camera_project_x(viewport, 0) + 2,
                                bwi_camera_project_y(viewport, -radius) + 2, GREY, number);
    }
}

/* Draws an arrowhead along (dx, dy), which is shorter for a ship that is pitched up or down. */
static void draw_ship_marker(canvas *target, int x, int y, double dx, double dy, int size,
                             int colour_index) {
    double length = hypot(dx, dy);
    dx = length ? dx / length : 0;
    dy = length ? dy / length : -1;
    double nose_length = size * fmax(0.4, length), half_width = size * 0.6;
    for (int step = -2 * size; step <= 2 * size; step++) {
        double lateral_offset = half_width * step / (2 * size),
               tail_length = nose_length * (0.4 + 0.6 * fabs(lateral_offset) / half_width);
        bwi_canvas_draw_line(
            target, x + (int)lround(dx * nose_length), y + (int)lround(dy * nose_length),
            x + (int)lround(-dx * tail_length - dy * lateral_offset),
            y + (int)lround(-dy * tail_length + dx * lateral_offset), colour_index);
    }
}

static double decode_unit_component(uint16_t component) {
    double size = (component & ~BW_ELITE_VECTOR_SIGN) / (double)BW_ELITE_UNIT;
    return component & BW_ELITE_VECTOR_SIGN ? -size : size;
}

static void draw_slot(canvas *target, const map_view *view, const bw_elite_ship *ship, int slot) {
    enum { TICKS_PER_ARROW = 16 };
    const camera *viewport = &view->viewport;
    map_point point = view->current_sample.slots[slot];
    int x = bwi_camera_project_x(viewport, point.x), y = bwi_camera_project_y(viewport, point.y),
        colour_index = bwi_get_slot_colour(slot);
    double dx = decode_unit_component(ship->nose[X]), dy = -decode_unit_component(ship->nose[Z]);
    if (elite_is_body(point.type)) {
        draw_circle(target, viewport, point.x, point.y, BODY_RADIUS, colour_index);
        bwi_canvas_fill_rectangle(target, x - 1, y - 1, 3, 3, colour_index);
        return;
    }
    draw_ship_marker(target, x, y, dx, dy, SHIP_SIZE * view->text_scale, colour_index);
    /* A ship moves 1.5 units per tick for each unit of speed. */
    double arrow_length = 1.5 * ship->speed * TICKS_PER_ARROW;
    if (view->overlays & BW_SHOW_VELOCITY)
        bwi_canvas_draw_arrow(target, x, y,
                              bwi_camera_project_x(viewport, point.x + dx * arrow_length),
                              bwi_camera_project_y(viewport, point.y + dy * arrow_length), LIME);
}

void bwi_elite_draw_chart(canvas *target, const map_view *view, const bw_elite_bubble *bubble) {
    int scale = view->text_scale, size = SHIP_SIZE * scale;
    int x = bwi_camera_project_x(&view->viewport, 0), y = bwi_camera_project_y(&view->viewport, 0);
    const canvas_area player = {x - size, y - size, 2 * size, 2 * size};
    label_layout label_set;
    bwi_label_layout_init(&label_set, (canvas_area){0, 0, target->width, target->height}, scale);
    bwi_label_layout_reserve_area(&label_set, player);
    for (int slot = 0; slot < BW_ELITE_SLOTS && bubble->slots[slot]; slot++)
        bwi_label_layout_reserve_area(&label_set, bwi_elite_get_chart_area(view, slot));
    if (view->overlays & BW_SHOW_NAMES)
        bwi_label_layout_add_beside(&label_set, player, BELOW, WHITE, "player");
    for (int slot = 0; slot < BW_ELITE_SLOTS && bubble->slots[slot]; slot++) {
        char name[LABEL_TEXT_SIZE];
        snprintf(name, sizeof name, "%d %s", slot, view->names[slot]);
        canvas_area area = bwi_elite_get_chart_area(view, slot);
        if (view->overlays & BW_SHOW_NAMES)
            bwi_label_layout_add_beside(&label_set, area,
                                        area.x < target->width / 2 ? TO_LEFT : TO_RIGHT,
                                        bwi_get_slot_colour(slot), name);
    }

    bwi_canvas_clear(target, BLACK);
    draw_rings(target, &view->viewport, &label_set);
    bwi_draw_trails(target, view);
    draw_ship_marker(target, x, y, 0, -1, size, WHITE);
    for (int slot = 0; slot < BW_ELITE_SLOTS && bubble->slots[slot]; slot++)
        draw_slot(target, view, &bubble->ships[slot], slot);
    if (view->selected != BW_NO_SLOT && bubble->slots[view->selected])
        bwi_draw_brackets(target, bwi_elite_get_chart_area(view, view->selected), scale, LIME);
    bwi_label_layout_draw_labels(&label_set, target);
}
