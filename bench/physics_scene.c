#include "physics_scene.h"

#include <math.h>

enum { TILE = 256, MARGIN = 2, TICKS_PER_SECOND = 60 };

static void find_extent(physics_scene *result, bw_exile_world world, const bw_exile_data *data) {
    result->min = (scene_point){TILE, TILE};
    for (uint32_t tick = 0; tick < result->ticks; tick++, bw_exile_tick(&world, data, nullptr)) {
        for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
            int x = world.objects[slot].x / TILE, y = world.objects[slot].y / TILE;
            if (y == 0)
                continue;
            result->min.x = fminf(result->min.x, (float)(x - MARGIN));
            result->min.y = fminf(result->min.y, (float)(y - MARGIN));
            result->max.x = fmaxf(result->max.x, (float)(x + MARGIN + 1));
            result->max.y = fmaxf(result->max.y, (float)(y + MARGIN + 1));
        }
    }
}

/* The solid part of a tile's left or right edge, in fractions. */
typedef struct span {
    int top, bottom;
} span;

static span get_solid_span(uint8_t tile, bool right) {
    bw_exile_obstruction edge = bw_exile_tile_obstruction(tile, right ? TILE - 1 : 0);
    return edge.solid_above ? (span){0, edge.boundary + 1} : (span){edge.boundary + 1, TILE};
}

/* Returns about TILE for a solid tile, and about 0 for an open one. */
static int get_solid_thickness(uint8_t tile) {
    span left = get_solid_span(tile, false), right = get_solid_span(tile, true);
    return (left.bottom - left.top + right.bottom - right.top) / 2;
}

static bool is_buried(const bw_exile_data *data, int x, int y) {
    for (int i = 0; i < 9; i++)
        if (get_solid_thickness(bw_exile_tile(data, x + i % 3 - 1, y + i / 3 - 1)) < TILE - 8)
            return false;
    return true;
}

static void add_wall(physics_scene *result, const bw_exile_data *data, int x, int y) {
    uint8_t tile = bw_exile_tile(data, x, y);
    if (get_solid_thickness(tile) < 8 || is_buried(data, x, y))
        return;
    require(result->wall_count < SCENE_MAX_WALLS, "the scene's walls fit");
    scene_point *corners = result->walls[result->wall_count++];
    for (int right = 0; right < 2; right++) {
        span solid = get_solid_span(tile, right);
        corners[right] = (scene_point){(float)(x + right), (float)y + (float)solid.top / TILE};
        corners[3 - right] =
            (scene_point){(float)(x + right), (float)y + (float)solid.bottom / TILE};
    }
}

static void add_box(physics_scene *result, const bw_exile_data *data,
                    const bw_exile_object *object) {
    bw_exile_type type = bw_exile_describe(data, object);
    scene_point size = {(float)(type.width * BW_EXILE_PIXEL_WIDTH) / TILE,
                        (float)(type.height * BW_EXILE_PIXEL_HEIGHT) / TILE};
    result->boxes[result->box_count++] = (struct scene_box){
        {(float)object->x / TILE + size.x / 2, (float)object->y / TILE + size.y / 2},
        size,
        {(float)object->vx * TICKS_PER_SECOND / TILE, (float)object->vy * TICKS_PER_SECOND / TILE},
        (float)(1 << type.weight)};
}

void physics_scene_build(physics_scene *result, const bw_exile_world *start,
                         const bw_exile_data *data, uint32_t ticks) {
    *result = (physics_scene){.ticks = ticks};
    find_extent(result, *start, data);
    for (int y = (int)result->min.y; y < (int)result->max.y; y++)
        for (int x = (int)result->min.x; x < (int)result->max.x; x++)
            add_wall(result, data, x, y);
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++)
        if (start->objects[slot].y >= TILE)
            add_box(result, data, &start->objects[slot]);
}

void physics_scene_require_inside(const physics_scene *scene, float x, float y) {
    require(x > scene->min.x && x < scene->max.x && y > scene->min.y && y < scene->max.y,
            "every box stays within the walls");
}
