/* Remarks that one of a scene's objects has disappeared. */
#include "world/warnings.h"
#include "core/exile/physics/types.h"
#include "world/exile/ops.h"

#include <inttypes.h>

#define ROW_0 "is in row 0, which marks an empty slot"
#define UNITS "positions are tile * 256 + fraction"

static void add_row_0_warning(const bw_world *world, const char *type, unsigned y) {
    bwi_world_add_warning(
        world, "the %s is not there: its y of %u " ROW_0 "; " UNITS ", so row %u begins at %u",
        type, y, y ? y : 1, (y ? y : 1) * 256);
}

static void add_disappearance_warning(const bw_world *world, int slot, const char *type) {
    if (!world->behaviour || slot == 0)
        bwi_world_add_warning(world,
                              "at tick %" PRIu64 " the %s in slot %d left the map: its y " ROW_0,
                              world->ticks_run, type, slot);
    else
        bwi_world_add_removal_warning(world, world->ticks_run, type, slot);
}

static void check_after_tick(const bw_world *world) {
    const char **tracked_types = world->warnings->tracked_types;
    const bw_exile_object *objects = exile_get_physics_state(world)->objects;
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
        if (tracked_types[slot] && !exile_is_active(&objects[slot])) {
            add_disappearance_warning(world, slot, tracked_types[slot]);
            tracked_types[slot] = nullptr;
        }
    }
}

/* `trigger` is a scene's root, or a step. */
static void check_after_edit(const bw_world *world, json *trigger) {
    JSON_EACH(entry, bwi_json_get_member(trigger->parent ? nullptr : trigger, "objects")) {
        unsigned y = (unsigned)bwi_json_read_int(bwi_json_get_member(entry, "y"), 0, UINT16_MAX, 0);
        const json *type = bwi_json_get_member(entry, "type");
        if (y < 256)
            add_row_0_warning(world, bwi_json_is_number(type) ? "object" : type->string, y);
    }
    const char **tracked_types = world->warnings->tracked_types;
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
        const bw_exile_object *object = &exile_get_physics_state(world)->objects[slot];
        if (tracked_types[slot] && !exile_is_active(object)) {
            if (!bwi_json_get_member(trigger, "remove"))
                add_row_0_warning(world, tracked_types[slot], object->y);
            tracked_types[slot] = nullptr;
        } else {
            tracked_types[slot] = world->ops->get_slot_type_name(world, slot);
        }
    }
}

void bwi_exile_update_warnings(bw_world *world, json *trigger) {
    if (trigger)
        check_after_edit(world, trigger);
    else
        check_after_tick(world);
}
