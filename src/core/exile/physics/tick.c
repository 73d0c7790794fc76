/* World setup, and the physics tick. */
#include "core/bits/memory.h"
#include "core/exile/landscape/level_data.h"
#include "core/exile/physics/check.h"
#include "core/exile/physics/lifecycle.h"

void bw_exile_init(bw_exile_world *world) {
    static const uint16_t waterlines[BW_EXILE_WATERLINES] = {0xce00, 0xdf00, 0xc100, 0xc100};
    if (!world)
        return;
    memset(world, 0, sizeof *world);
    memcpy(world->waterlines, waterlines, sizeof waterlines);
    world->water_history = UINT8_MAX;
}

bw_exile_object bwi_exile_new_object(uint8_t type, uint8_t slot, uint16_t x, uint16_t y) {
    const exile_type *parameters = &bwi_exile_types[type];
    return (bw_exile_object){.x = x,
                             .y = y,
                             .type = type,
                             .sprite = parameters->sprite,
                             .flags = EXILE_UNDRAWN,
                             .energy = parameters->energy,
                             .touching = UINT8_MAX,
                             .palette = parameters->palette,
                             .target = slot};
}

static int add_in_slot_range(bw_exile_world *world, int first_slot, int last_slot, int type,
                             uint16_t x, uint16_t y) {
    if (!world || type < 0 || type >= BW_EXILE_TYPES || get_high_byte(y) == 0)
        return BW_NO_SLOT;
    for (int slot = first_slot; slot <= last_slot; slot++) {
        if (!exile_is_active(&world->objects[slot])) {
            world->objects[slot] = bwi_exile_new_object((uint8_t)type, slot, x, y);
            return slot;
        }
    }
    return BW_NO_SLOT;
}

int bw_exile_add(bw_exile_world *world, int type, uint16_t x, uint16_t y) {
    return add_in_slot_range(world, 1, BW_EXILE_SLOTS - 1, type, x, y);
}

int bw_exile_add_player(bw_exile_world *world, uint16_t x, uint16_t y) {
    return add_in_slot_range(world, 0, 0, BW_EXILE_PLAYER, x, y);
}

bw_status bw_exile_remove(bw_exile_world *world, int slot) {
    if (!exile_is_slot_occupied(world, slot))
        return BW_INVALID;
    bwi_exile_clear_slot_references(world, (uint8_t)slot);
    world->objects[slot] = (bw_exile_object){0};
    return BW_OK;
}

void bwi_exile_update_init(exile_update *update, bw_exile_world *world, const bw_exile_data *data,
                           const bw_observer *observer) {
    memset(update, 0, sizeof *update);
    update->world = world;
    update->data = bwi_exile_resolve_data(data);
    update->observer = observer;
    update->site_data = exile_get_sites(update->data)->data;
    update->held_slot = EXILE_NOTHING_HELD;
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++)
        update->size_limits[slot][0] = update->size_limits[slot][1] = UINT8_MAX;
}

static bool prepare_physics(exile_update *update, bw_exile_world *world, const bw_exile_data *data,
                            const bw_observer *observer) {
    if (!bwi_exile_prepare_world(world, data))
        return false;
    bwi_exile_update_init(update, world, data, observer);
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
        if (exile_is_active(&world->objects[slot])) {
            exile_body body = exile_get_body(update->data, &world->objects[slot]);
            update->size_limits[slot][0] = body.width;
            update->size_limits[slot][1] = body.height;
        }
    }
    return true;
}

bw_status bw_exile_tick(bw_exile_world *world, const bw_exile_data *data,
                        const bw_observer *observer) {
    exile_update update;
    if (!prepare_physics(&update, world, data, observer))
        return exile_get_tick_error(world, data);
    bwi_exile_run_physics(&update);
    return BW_OK;
}

bw_status bw_exile_tick_many(bw_exile_world *worlds, size_t world_count, const bw_exile_data *data,
                             uint32_t tick_count) {
    if (!worlds && world_count > 0)
        return BW_INVALID;
    bw_status status = BW_OK;
    for (size_t i = 0; i < world_count; i++) {
        exile_update update;
        if (prepare_physics(&update, &worlds[i], data, nullptr)) {
            for (uint32_t tick = 0; tick < tick_count; tick++)
                bwi_exile_run_physics(&update);
        } else if (status == BW_OK) {
            status = exile_get_tick_error(&worlds[i], data);
        }
    }
    return status;
}
