/* Read-only queries on a world. */
#include "core/exile/landscape/landscape.h"
#include "core/exile/landscape/tile_types.h"
#include "core/exile/physics/check.h"
#include "core/exile/physics/water.h"
#include "core/exile/physics/wind.h"

bw_exile_obstruction bw_exile_tile_obstruction(uint8_t tile, uint8_t x_fraction) {
    exile_tile_shape shape = exile_get_tile_shape(tile);
    return (bw_exile_obstruction){exile_get_boundary(&shape, x_fraction / EXILE_SECTION_WIDTH),
                                  shape.solid_above};
}

bool bw_exile_is_solid(const bw_exile_data *data, uint16_t x, uint16_t y) {
    exile_tile_shape shape =
        exile_get_tile_shape(bw_exile_tile(data, get_high_byte(x), get_high_byte(y)));
    return exile_shape_is_solid(&shape, get_low_byte(x) / EXILE_SECTION_WIDTH,
                                exile_get_pixel_centre_y(y));
}

uint16_t bw_exile_waterline(const bw_exile_world *world, uint16_t x) {
    return world ? exile_get_waterline(world, get_high_byte(x)) : 0;
}

bw_exile_vector bw_exile_wind(const bw_exile_world *world, const bw_exile_data *data, uint16_t x,
                              uint16_t y) {
    if (!world)
        return (bw_exile_vector){0, 0};
    /* bwi_exile_find_flow only reads the world. */
    exile_update update;
    bwi_exile_update_init(&update, (bw_exile_world *)world, data, nullptr);
    update.bottom = y;
    update.waterline = bw_exile_waterline(world, x);
    update.contact.depth = exile_get_water_depth(&update);
    update.tile = (exile_tile){get_high_byte(x), get_high_byte(y)};
    bwi_exile_look_up_tile(update.data, &update.tile);
    if (exile_is_force_enabled(&update, BW_EXILE_TILE_WIND) && exile_is_flow(update.tile.type) &&
        bwi_exile_find_flow(&update) == EXILE_MOVING)
        return update.vector;

    if (update.tile.y > EXILE_SURFACE_ROW ||
        !exile_is_force_enabled(&update, BW_EXILE_SURFACE_WIND))
        return (bw_exile_vector){0, 0};
    return (bw_exile_vector){
        bwi_exile_get_surface_wind_x(update.tile.x, update.weight, false).velocity,
        bwi_exile_get_surface_wind_y(update.tile.y, update.weight).velocity};
}

bw_exile_sight bw_exile_line_of_sight(const bw_exile_data *data, uint16_t x, uint16_t y,
                                      uint16_t end_x, uint16_t end_y) {
    /* The step count is a power of two, and each step is at most one pixel. */
    int32_t dx = to_int16(end_x - x), dy = to_int16(end_y - y), step_count = 1;
    unsigned shift = 0;
    while (dx > step_count * BW_EXILE_PIXEL_WIDTH || -dx > step_count * BW_EXILE_PIXEL_WIDTH ||
           dy > step_count * BW_EXILE_PIXEL_HEIGHT || -dy > step_count * BW_EXILE_PIXEL_HEIGHT)
        step_count = 1 << ++shift;
    for (int32_t step = 0; step <= step_count; step++) {
        uint16_t sample_x = (uint16_t)(x + ((uint32_t)(dx * step) >> shift));
        uint16_t sample_y = (uint16_t)(y + ((uint32_t)(dy * step) >> shift));
        if (bw_exile_is_solid(data, sample_x, sample_y))
            return (bw_exile_sight){false, sample_x, sample_y};
    }
    return (bw_exile_sight){true, end_x, end_y};
}

/* Tests one axis: whether any of an object's pixels is in the range `first` to `last`. */
static bool is_span_in_range(uint16_t position, uint8_t size, unsigned pixel_size, uint16_t first,
                             uint16_t last) {
    unsigned start = position & ~(pixel_size - 1);
    return (uint16_t)(start - first) <= (uint16_t)(last - first) ||
           (uint16_t)(first - start) < size + pixel_size;
}

uint16_t bw_exile_objects_in(const bw_exile_world *world, const bw_exile_data *data, uint16_t left,
                             uint16_t top, uint16_t right, uint16_t bottom) {
    if (!world || !bwi_exile_can_tick_data(data))
        return 0;
    uint16_t slot_mask = 0;
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
        const bw_exile_object *object = &world->objects[slot];
        if (!exile_is_active(object) || !exile_has_valid_type_and_sprite(object))
            continue;
        exile_body body = exile_get_body(bwi_exile_resolve_data(data), object);
        if (is_span_in_range(object->x, body.width, BW_EXILE_PIXEL_WIDTH, left, right) &&
            is_span_in_range(object->y, body.height, BW_EXILE_PIXEL_HEIGHT, top, bottom))
            slot_mask |= 1U << slot;
    }
    return slot_mask;
}

bw_exile_type bw_exile_describe(const bw_exile_data *data, const bw_exile_object *object) {
    if (!object || !exile_has_valid_type_and_sprite(object) || !bwi_exile_can_tick_data(data))
        return (bw_exile_type){0};
    data = bwi_exile_resolve_data(data);
    const bw_exile_type *custom_type = exile_get_custom_type(data, object->type);
    exile_body body = exile_get_body(data, object);
    return (bw_exile_type){body.width / BW_EXILE_PIXEL_WIDTH + 1,
                           body.height / BW_EXILE_PIXEL_HEIGHT + 1, body.weight, body.intangible,
                           custom_type ? custom_type->art : nullptr};
}
