/* Exile's debug overlays: grid, wind, water, bounding boxes, collisions and velocities. */
#include "render/exile/drawing.h"

#include "core/exile/physics/water.h"
#include "render/labels.h"

#include <math.h>
#include <stdio.h>

typedef struct overlay_context {
    canvas *target;
    const exile_picture *picture;
    const map_view *view;
    const camera *viewport;
    int scale;
    label_layout label_set;
} overlay_context;

/* The visible tiles, in steps of `stride`. The x range may extend past the edge of the world. */
typedef struct tile_range {
    int left, top, right, bottom, stride;
} tile_range;

static tile_range get_visible_tiles(const camera *viewport, int spacing) {
    int stride = 1;
    while (stride * viewport->zoom < spacing)
        stride *= 2;
    double x = viewport->x / TILE_SPAN,
           half_width = fmin(128, viewport->width / viewport->zoom / 2);
    double y = viewport->y / TILE_SPAN, half_height = viewport->height / viewport->zoom / 2;
    return (tile_range){(int)floor((x - half_width) / stride) * stride,
                        (int)floor(fmax(0, y - half_height) / stride) * stride,
                        (int)ceil(x + half_width), (int)fmin(256, ceil(y + half_height)), stride};
}

static tile_range get_grid_tiles(const overlay_context *layer) {
    return get_visible_tiles(layer->viewport, 28 * layer->scale);
}

static void draw_grid(const overlay_context *layer) {
    tile_range tiles = get_grid_tiles(layer);
    for (int x = tiles.left; x < tiles.right; x += tiles.stride)
        for (int y = 0, position = bwi_camera_project_x(layer->viewport, x * TILE_SPAN);
             y < layer->target->height; y += 2)
            canvas_set_pixel(layer->target, position, y, GREY);
    for (int y = tiles.top; y < tiles.bottom; y += tiles.stride)
        for (int x = 0, position = bwi_camera_project_y(layer->viewport, y * TILE_SPAN);
             x < layer->target->width; x += 2)
            canvas_set_pixel(layer->target, x, position, GREY);
}

static void label_grid(overlay_context *layer) {
    tile_range tiles = get_grid_tiles(layer);
    char number[8];
    for (int x = tiles.left; x < tiles.right; x += tiles.stride) {
        snprintf(number, sizeof number, "&%02X", (uint8_t)x);
        bwi_label_layout_add_at(&layer->label_set,
                                bwi_camera_project_x(layer->viewport, x * TILE_SPAN) + layer->scale,
                                0, LIGHT_GREY, number);
    }
    for (int y = tiles.top; y < tiles.bottom; y += tiles.stride) {
        snprintf(number, sizeof number, "&%02X", (uint8_t)y);
        bwi_label_layout_add_at(&layer->label_set, 0,
                                bwi_camera_project_y(layer->viewport, y * TILE_SPAN) + layer->scale,
                                LIGHT_GREY, number);
    }
}

static void draw_wind(const overlay_context *layer) {
    const exile_picture *picture = layer->picture;
    tile_range tiles = get_visible_tiles(layer->viewport, 24 * layer->scale);
    double max_length = fmin(tiles.stride * layer->viewport->zoom * 0.4, 24 * layer->scale);
    for (int y = tiles.top; y < tiles.bottom; y += tiles.stride) {
        for (int x = tiles.left; x < tiles.right; x += tiles.stride) {
            uint16_t centre_x = (uint16_t)(x * TILE_SPAN + TILE_SPAN / 2);
            uint16_t centre_y = (uint16_t)(y * TILE_SPAN + TILE_SPAN / 2);
            bw_exile_vector wind = bw_exile_wind(picture->world, picture->data, centre_x, centre_y);
            if ((!wind.x && !wind.y) || bw_exile_is_solid(picture->data, centre_x, centre_y))
                continue;
            /* The square root keeps weak winds visible beside strong ones. */
            double scale = max_length / sqrt(128 * hypot(wind.x, wind.y));
            int canvas_x = bwi_camera_project_x(layer->viewport, centre_x),
                dx = (int)(wind.x * scale);
            int canvas_y = bwi_camera_project_y(layer->viewport, centre_y),
                dy = (int)(wind.y * scale);
            bwi_canvas_draw_arrow(layer->target, canvas_x - dx, canvas_y - dy, canvas_x + dx,
                                  canvas_y + dy, SKY);
        }
    }
}

static void draw_waterlines(overlay_context *layer) {
    int scale = layer->scale, labelled_range = -1;
    for (int x = 0; x < layer->target->width; x++) {
        double offset = (x - layer->target->width / 2.0) * TILE_SPAN / layer->viewport->zoom;
        if (fabs(offset) > WRAPPED_SPAN / 2.0)
            continue;
        uint16_t world_x = (uint16_t)lround(layer->viewport->x + offset);
        unsigned level = bw_exile_waterline(layer->picture->world, world_x);
        int y = bwi_camera_project_y(layer->viewport, level);
        int range = (int)exile_get_waterline_index((uint8_t)(world_x / TILE_SPAN));
        if (x / (6 * scale) % 2 == 0)
            bwi_canvas_fill_rectangle(layer->target, x, y, 1, scale, CYAN);
        if (range != labelled_range && x >= 28 * scale) {
            char string[32];
            snprintf(string, sizeof string, layer->viewport->zoom < 8 ? "&%04X" : "waterline &%04X",
                     level);
            bwi_label_layout_add_at(&layer->label_set, x + 2 * scale, y - 14 * scale, CYAN, string);
            labelled_range = range;
        }
    }
}

/* Exile's angles are linear along the perimeter of a square: 32 steps for each eighth of a turn. */
static void angle_to_vector(uint8_t angle, double *x, double *y) {
    *x = fmax(-1, fmin(1, (64 - fabs(remainder(angle, 256))) / 32));
    *y = fmax(-1, fmin(1, (64 - fabs(remainder(angle - 64, 256))) / 32));
}

static void draw_angle(overlay_context *layer, int slot, canvas_area area) {
    uint8_t angle = layer->view->debug_info[slot].angle;
    int x = area.x + area.width / 2, y = area.y + area.height / 2;
    double along_x, along_y;
    angle_to_vector(angle, &along_x, &along_y);
    /* The angle runs along the surface; the arrow points out of it. */
    double length = (area.height / 2.0 + 34 * layer->scale) / hypot(along_x, along_y);
    canvas_area tip = {x + (int)(along_y * length), y - (int)(along_x * length), 1, 1};
    bwi_canvas_draw_arrow(layer->target, x, y, tip.x, tip.y, PINK);
    char string[16];
    snprintf(string, sizeof string, "angle &%02X", angle);
    if (slot == layer->view->selected)
        bwi_label_layout_add_beside(&layer->label_set, tip, tip.x < x ? TO_LEFT : TO_RIGHT, PINK,
                                    string);
}

static void draw_edges(overlay_context *layer, int slot, canvas_area area) {
    const slot_debug_info *debug_info = &layer->view->debug_info[slot];
    int scale = layer->scale;
    const canvas_area sides[] = {{area.x - scale, area.y, 2 * scale, area.height},
                                 {area.x, area.y - scale, area.width, 2 * scale},
                                 {area.x + area.width - scale, area.y, 2 * scale, area.height},
                                 {area.x, area.y + area.height - scale, area.width, 2 * scale}};
    for (int edge = TO_LEFT; edge <= BELOW; edge++) {
        int count = debug_info->edges[edge];
        char number[12];
        snprintf(number, sizeof number, "%d", count);
        if (count)
            bwi_canvas_fill_rectangle(layer->target, sides[edge].x, sides[edge].y,
                                      sides[edge].width, sides[edge].height, ORANGE);
        if (count || slot == layer->view->selected)
            bwi_label_layout_add_beside(&layer->label_set, area, (label_side)edge,
                                        count ? ORANGE : GREY, number);
    }
    if (debug_info->has_angle)
        draw_angle(layer, slot, area);
}

static void draw_depth(overlay_context *layer, int slot, canvas_area area) {
    int depth = layer->view->debug_info[slot].depth, scale = layer->scale;
    int length = (int)ceil(depth * layer->viewport->zoom / TILE_SPAN);
    canvas_area gauge = {area.x - 4 * scale, area.y + area.height - length, 2 * scale, length};
    bwi_canvas_fill_rectangle(layer->target, gauge.x, gauge.y, gauge.width, gauge.height, CYAN);
    char string[16];
    snprintf(string, sizeof string, "depth %d", depth);
    if (depth && slot == layer->view->selected)
        bwi_label_layout_add_beside(&layer->label_set, gauge, TO_LEFT, CYAN, string);
}

static void draw_object_overlays(overlay_context *layer, int slot) {
    enum { TICKS_PER_ARROW = 4 };
    const bw_exile_object *object = &layer->picture->world->objects[slot];
    canvas_area area = bwi_exile_get_object_area(layer->picture, slot);
    unsigned overlay_mask = layer->view->overlays;
    if (overlay_mask & BW_SHOW_BOXES)
        bwi_canvas_draw_box(layer->target, area.x - 1, area.y - 1, area.width + 2, area.height + 2,
                            LIGHT_GREY);
    if (overlay_mask & BW_SHOW_EDGES)
        draw_edges(layer, slot, area);
    if (overlay_mask & BW_SHOW_WATER)
        draw_depth(layer, slot, area);
    if (overlay_mask & BW_SHOW_VELOCITY) {
        double arrow_scale = TICKS_PER_ARROW * layer->viewport->zoom / TILE_SPAN;
        int x = area.x + area.width / 2, y = area.y + area.height / 2;
        bwi_canvas_draw_arrow(layer->target, x, y, x + (int)(object->vx * arrow_scale),
                              y + (int)(object->vy * arrow_scale), LIME);
    }
    if (slot == layer->view->selected)
        bwi_draw_brackets(layer->target, area, layer->scale, WHITE);
}

/* The name is placed ahead of its object, clear of the trail. */
static void label_object(overlay_context *layer, int slot) {
    bwi_label_layout_add_beside(&layer->label_set, bwi_exile_get_object_area(layer->picture, slot),
                                layer->picture->world->objects[slot].vx < 0 ? TO_LEFT : TO_RIGHT,
                                bwi_get_slot_colour(slot), layer->view->names[slot]);
}

static void reserve_object_area(overlay_context *layer, int slot) {
    bwi_label_layout_reserve_area(&layer->label_set,
                                  bwi_exile_get_object_area(layer->picture, slot));
}

static void for_each_object(overlay_context *layer,
                            void (*visit_object)(overlay_context *, int slot)) {
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++)
        if (layer->view->current_sample.slots[slot].is_present)
            visit_object(layer, slot);
}

void bwi_exile_draw_overlays(canvas *target, const exile_picture *picture) {
    const map_view *view = picture->view;
    overlay_context layer = {target, picture, view, &view->viewport, view->text_scale};
    bwi_label_layout_init(&layer.label_set, (canvas_area){0, 0, target->width, target->height},
                          layer.scale);
    if (view->overlays & BW_SHOW_WIND)
        draw_wind(&layer);
    if (view->overlays & BW_SHOW_GRID)
        draw_grid(&layer);
    for_each_object(&layer, reserve_object_area);
    for_each_object(&layer, draw_object_overlays);
    if (view->overlays & BW_SHOW_LEVEL)
        bwi_exile_draw_level_overlays(target, picture, &layer.label_set);
    if (view->overlays & BW_SHOW_NAMES)
        for_each_object(&layer, label_object);
    if (view->overlays & BW_SHOW_WATER)
        draw_waterlines(&layer);
    if (view->overlays & BW_SHOW_GRID)
        label_grid(&layer);
    bwi_label_layout_draw_labels(&layer.label_set, target);
}
