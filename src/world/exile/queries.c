/* The steps that query an Exile world without changing it. */
#include "world/exile/ops.h"

static uint16_t read_coordinate(json *argument, const char *key) {
    return (uint16_t)bwi_json_read_int(bwi_json_get_required(argument, key), 0, UINT16_MAX, 0);
}

void bwi_exile_run_read_tiles_step(bw_world *world, json *argument, json_writer *result) {
    argument = bwi_json_require_object(argument);
    int left = (int)bwi_json_read_int(bwi_json_get_required(argument, "x"), 0, 255, 0);
    int top = (int)bwi_json_read_int(bwi_json_get_required(argument, "y"), 0, 255, 0);
    int width = (int)bwi_json_read_int(bwi_json_get_required(argument, "width"), 1, 256, 1);
    int height = (int)bwi_json_read_int(bwi_json_get_required(argument, "height"), 1, 256, 1);
    bwi_json_begin_array(result, "rows");
    for (int y = top; y < top + height; y++) {
        uint8_t row[256];
        for (int n = 0; n < width; n++)
            row[n] = bw_exile_tile(exile_get_world_data(world), (uint8_t)(left + n), (uint8_t)y);
        bwi_json_put_hex(result, nullptr, row, (size_t)width);
    }
    bwi_json_end_array(result);
}

void bwi_exile_run_line_of_sight_step(bw_world *world, json *argument, json_writer *result) {
    argument = bwi_json_require_object(argument);
    uint16_t x = read_coordinate(argument, "x"), y = read_coordinate(argument, "y");
    uint16_t to_x = read_coordinate(argument, "to_x"), to_y = read_coordinate(argument, "to_y");
    bw_exile_sight raycast = bw_exile_line_of_sight(exile_get_world_data(world), x, y, to_x, to_y);
    bwi_json_put_bool(result, "clear", raycast.clear);
    bwi_json_put_int(result, "x", raycast.x);
    bwi_json_put_int(result, "y", raycast.y);
}

void bwi_exile_run_can_see_step(bw_world *world, json *argument, json_writer *result) {
    argument = bwi_json_require_object(argument);
    int slot = bwi_exile_read_slot(world, bwi_json_get_required(argument, "slot"));
    int other_slot = bwi_exile_read_slot(world, bwi_json_get_required(argument, "other"));
    if (argument && !world->behaviour)
        bwi_json_set_error(argument,
                           "this step needs \"behaviour\" on; \"line_of_sight\" does not");
    bwi_json_put_bool(result, "seen",
                      bw_exile_game_can_see(exile_get_game_state(world),
                                            exile_get_world_data(world), slot, other_slot));
}

void bwi_exile_run_objects_in_step(bw_world *world, json *argument, json_writer *result) {
    argument = bwi_json_require_object(argument);
    uint16_t left = read_coordinate(argument, "left"), top = read_coordinate(argument, "top");
    uint16_t right = read_coordinate(argument, "right"),
             bottom = read_coordinate(argument, "bottom");
    unsigned slots = bw_exile_objects_in(exile_get_physics_state(world),
                                         exile_get_world_data(world), left, top, right, bottom);
    bwi_json_begin_array(result, "slots");
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++)
        if (slots >> slot & 1)
            bwi_json_put_int(result, nullptr, slot);
    bwi_json_end_array(result);
}
