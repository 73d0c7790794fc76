/* The tables of object and tile types, for BW_REPORT_TYPES. */
#include "core/exile/physics/types.h"
#include "core/exile/landscape/tile_types.h"
#include "world/exile/ops.h"

static void list_object_type(const bw_world *world, json_writer *out, uint8_t type) {
    bw_exile_object object = bwi_exile_new_object(type, 0, 0, 0);
    bw_exile_type parameters = bw_exile_describe(exile_get_world_data(world), &object);
    bwi_json_begin_object(out, nullptr);
    bwi_json_put_int(out, "type", type);
    bwi_json_put_string(out, "name", exile_get_type_names(world)[type]);
    bwi_json_put_int(out, "weight", parameters.weight);
    bwi_json_put_int(out, "width", parameters.width);
    bwi_json_put_int(out, "height", parameters.height);
    bwi_json_put_int(out, "sprite", object.sprite);
    bwi_json_put_int(out, "energy", object.energy);
    bwi_json_put_bool(out, "fixed", parameters.weight == BW_EXILE_FIXED_WEIGHT);
    bwi_json_put_bool(out, "intangible", parameters.intangible);
    bwi_json_put_bool(out, "portable", bwi_exile_types[type].portable);
    bwi_json_end_object(out);
}

static void list_tile_type(json_writer *out, uint8_t type) {
    exile_tile_shape shape = exile_get_tile_shape(type);
    int solid_rows = 0;
    bwi_json_begin_object(out, nullptr);
    bwi_json_put_int(out, "type", type);
    bwi_json_put_string(out, "name", bwi_exile_tile_names[type]);
    for (unsigned section = 0; section < EXILE_SECTIONS; section++)
        for (unsigned y = 0; y < 256; y += BW_EXILE_PIXEL_HEIGHT)
            solid_rows +=
                exile_shape_is_solid(&shape, section, exile_get_pixel_centre_y((uint16_t)y));
    bwi_json_put_int(out, "percent_solid", solid_rows * 100 / 256);
    bwi_json_put_string(out, "solid_side", shape.solid_above ? "above" : "below");
    bwi_json_begin_array(out, "boundaries");
    for (unsigned section = 0; section < EXILE_SECTIONS; section++)
        bwi_json_put_int(out, nullptr, exile_get_boundary(&shape, section));
    bwi_json_end_array(out);
    bwi_json_end_object(out);
}

void bwi_exile_list_types(const bw_world *world, json_writer *out) {
    bwi_json_begin_array(out, "objects");
    for (int type = 0; type < BW_EXILE_TYPES; type++)
        list_object_type(world, out, type);
    bwi_json_end_array(out);
    bwi_json_begin_array(out, "tiles");
    for (int type = 0; type < BW_EXILE_TILE_TYPES; type++)
        list_tile_type(out, type);
    bwi_json_end_array(out);
}
