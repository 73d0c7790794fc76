#include "core/exile/physics/check.h"

static bool is_type_valid(const bw_exile_type *type) {
    return type->width == 0 ||
           (type->width <= EXILE_MAX_TYPE_WIDTH && type->height > 0 &&
            type->height <= EXILE_MAX_TYPE_HEIGHT && type->weight <= BW_EXILE_FIXED_WEIGHT);
}

bool bwi_exile_can_tick_data(const bw_exile_data *data) {
    if (!data)
        return true;
    if ((data->patch_count && !data->patches) || (data->type_count && !data->types))
        return false;
    for (size_t type = 0; type < data->type_count && type < BW_EXILE_TYPES; type++)
        if (!is_type_valid(&data->types[type]))
            return false;
    return true;
}

bool bwi_exile_is_data_valid(const bw_exile_data *data) {
    enum { WORLD_SIZE = 256 };
    if (!bwi_exile_can_tick_data(data))
        return false;
    for (size_t i = 0; data && i < data->patch_count; i++)
        if (data->patches[i].width > WORLD_SIZE || data->patches[i].height > WORLD_SIZE)
            return false;
    return true;
}

bool bwi_exile_prepare_world(bw_exile_world *world, const bw_exile_data *data) {
    if (!world || !bwi_exile_can_tick_data(data))
        return false;
    bool has_stale_data = false;
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
        if (exile_has_valid_type_and_sprite(&world->objects[slot]))
            continue;
        if (exile_is_active(&world->objects[slot]))
            return false;
        has_stale_data = true;
    }
    if (!fingerprint_bind(world->fingerprint, exile_get_fingerprint(data)))
        return false;
    for (int slot = 0; has_stale_data && slot < BW_EXILE_SLOTS; slot++)
        if (!exile_has_valid_type_and_sprite(&world->objects[slot]))
            world->objects[slot].type = world->objects[slot].sprite = 0;
    return true;
}
