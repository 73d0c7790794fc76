/* Reading and writing a bw_exile_world as JSON. */
#include "core/bits/bits.h"
#include "core/exile/physics/fields.h"
#include "core/exile/physics/types.h"
#include "world/exile/ops.h"
#include "world/fields.h"

#include <string.h>

enum { LAST_TOUCHED_BITS = 0x7f };

/* The primary keys are written for every object, and the secondary keys only if they differ from
 * a new object's. */
static const char *const primary_keys[] = {"x", "y", "vx", "vy", "sprite", "energy"};
static const char *const secondary_keys[] = {"ax",    "ay",     "flags", "palette", "state",
                                             "timer", "target", "tx",    "ty",      "site"};

static const field *find_object_field(const char *name) {
    return bwi_find_group_field(&bwi_exile_world_layout.groups[EXILE_OBJECT_GROUP], name);
}

static uint8_t read_contact(json *entry) {
    json *slot = bwi_json_get_member(entry, "touching"),
         *last = bwi_json_get_member(entry, "last_touched");
    if (slot && !bwi_json_is_null(slot))
        return (uint8_t)bwi_json_read_int(slot, 0, BW_EXILE_SLOTS - 1, 0);
    return BW_EXILE_NOT_TOUCHING |
           (uint8_t)bwi_json_read_int(last, 0, LAST_TOUCHED_BITS, LAST_TOUCHED_BITS);
}

static bw_exile_object read_object(json *entry, uint8_t slot, const char *const *names) {
    bw_exile_object object = bwi_exile_new_object(
        bwi_exile_read_type(bwi_json_get_required(entry, "type"), names), slot, 0, 0);
    bwi_json_get_required(entry, "x");
    bwi_json_get_required(entry, "y");
    for (size_t n = 0; n < COUNT_OF(primary_keys); n++)
        bwi_read_json_field(entry, find_object_field(primary_keys[n]), &object);
    for (size_t n = 0; n < COUNT_OF(secondary_keys); n++)
        bwi_read_json_field(entry, find_object_field(secondary_keys[n]), &object);
    bwi_read_json_field(entry, find_object_field("supported"), &object);
    object.touching = read_contact(entry);
    return object;
}

/* Reads the entries of `list` that have a "slot", and marks those slots in `is_occupied`. */
static void read_objects_with_slot(json *list, bw_exile_world *world, bool *is_occupied,
                                   const char *const *names) {
    JSON_EACH(entry, list) {
        json *number = bwi_json_get_member(bwi_json_require_object(entry), "slot");
        if (!number)
            continue;
        uint8_t slot = (uint8_t)bwi_json_read_int(number, 0, BW_EXILE_SLOTS - 1, 0);
        if (is_occupied[slot])
            bwi_json_set_error(number, "slot %d is given twice", slot);
        is_occupied[slot] = true;
        world->objects[slot] = read_object(entry, slot, names);
    }
}

static void read_objects_without_slot(json *list, bw_exile_world *world, const bool *is_occupied,
                                      const char *const *names) {
    uint8_t slot = 1;
    JSON_EACH(entry, list) {
        if (!bwi_json_require_object(entry) || bwi_json_get_member(entry, "slot"))
            continue;
        while (slot < BW_EXILE_SLOTS && is_occupied[slot])
            slot++;
        if (slot == BW_EXILE_SLOTS) {
            bwi_json_set_error(entry,
                               "slots 1 to 15 are all taken; only \"slot\": 0 could be left");
            return;
        }
        world->objects[slot] = read_object(entry, slot, names);
        slot++;
    }
}

/* "objects" may reuse a slot that "vacant" lists, as when an object is added to a saved scene. */
static void read_vacant_slots(json *list, bw_exile_world *world, const char *const *names) {
    bool is_occupied[BW_EXILE_SLOTS] = {0};
    JSON_EACH(entry, list) {
        bwi_json_get_required(bwi_json_require_object(entry), "slot");
        bwi_json_read_int(bwi_json_get_member(bwi_json_require_object(entry), "y"), 0, 0xff, 0);
    }
    read_objects_with_slot(list, world, is_occupied, names);
}

void bwi_exile_read_world(json *root, bw_exile_world *world, const char *const *names) {
    bwi_read_group_fields(root, &bwi_exile_world_layout.groups[EXILE_WORLD_GROUP], world);
    json *objects = bwi_json_require_array(bwi_json_get_member(root, "objects"), 0, BW_EXILE_SLOTS);
    if (objects)
        memset(world->objects, 0, sizeof world->objects);
    read_vacant_slots(
        bwi_json_require_array(bwi_json_get_member(root, "vacant"), 0, BW_EXILE_SLOTS), world,
        names);
    bool is_occupied[BW_EXILE_SLOTS] = {0};
    read_objects_with_slot(objects, world, is_occupied, names);
    read_objects_without_slot(objects, world, is_occupied, names);
}

void bwi_exile_run_add_step(bw_world *world, json *argument, json_writer *result) {
    bw_exile_object *objects = exile_get_physics_state(world)->objects;
    argument = bwi_json_require_object(argument);
    int slot = 1;
    while (slot < BW_EXILE_SLOTS && exile_is_active(&objects[slot]))
        slot++;
    slot =
        (int)bwi_json_read_int(bwi_json_get_member(argument, "slot"), 0, BW_EXILE_SLOTS - 1, slot);
    bw_exile_object object = read_object(argument, (uint8_t)slot, exile_get_type_names(world));
    bwi_json_read_int(bwi_json_get_member(argument, "y"), 0x100, UINT16_MAX, 0);
    if (!argument || !bwi_json_check_keys(argument))
        return;
    if (slot == BW_EXILE_SLOTS || exile_is_active(&objects[slot])) {
        bwi_json_put_string(result, "refused", "no-slot");
        return;
    }
    objects[slot] = object;
    bwi_json_put_int(result, "slot", slot);
}

static void write_object(json_writer *out, const bw_exile_object *object, uint8_t slot,
                         const char *const *names) {
    bwi_json_begin_object(out, nullptr);
    bwi_json_put_int(out, "slot", slot);
    bwi_json_put_string(out, "type", names[object->type]);
    for (size_t n = 0; n < COUNT_OF(primary_keys); n++)
        bwi_write_json_field(out, find_object_field(primary_keys[n]), object);
    bwi_json_put_bool(out, "supported", object->flags & BW_EXILE_SUPPORTED);
    if (object->touching & BW_EXILE_NOT_TOUCHING)
        bwi_json_put_null(out, "touching");
    else
        bwi_json_put_int(out, "touching", object->touching);
    bwi_json_put_int(out, "last_touched", object->touching & LAST_TOUCHED_BITS);

    bw_exile_object default_object = bwi_exile_new_object(object->type, slot, 0, 0);
    default_object.flags |= object->flags & BW_EXILE_SUPPORTED;
    for (size_t n = 0; n < COUNT_OF(secondary_keys); n++) {
        const field *descriptor = find_object_field(secondary_keys[n]);
        if (bwi_field_get_bits(descriptor, object, 0) !=
            bwi_field_get_bits(descriptor, &default_object, 0))
            bwi_write_json_field(out, descriptor, object);
    }
    bwi_json_end_object(out);
}

static bool has_stale_data(const bw_exile_object *object) {
    static const bw_exile_object zeroed = {0};
    return !exile_is_active(object) && memcmp(object, &zeroed, sizeof zeroed) != 0;
}

static void write_slots(json_writer *out, const char *key, const bw_exile_world *world,
                        const char *const *names, bool (*filter)(const bw_exile_object *)) {
    bwi_json_begin_array(out, key);
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++)
        if (filter(&world->objects[slot]))
            write_object(out, &world->objects[slot], slot, names);
    bwi_json_end_array(out);
}

void bwi_exile_write_world(json_writer *out, const bw_exile_world *world,
                           const char *const *names) {
    bwi_write_group_fields(out, &bwi_exile_world_layout.groups[EXILE_WORLD_GROUP], world);
    write_slots(out, "objects", world, names, exile_is_active);
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
        if (has_stale_data(&world->objects[slot])) {
            write_slots(out, "vacant", world, names, has_stale_data);
            break;
        }
    }
}

void bwi_exile_write_physics_scene(text_buffer *out, const bw_exile_world *world,
                                   const bw_exile_data *data, const char *data_name,
                                   uint32_t ticks) {
    bwi_json_begin_object(out, nullptr);
    bwi_scene_write_case_header(&bwi_exile_world_ops, out, false);
    if (data_name)
        bwi_json_put_string(out, "data", data_name);
    bwi_exile_write_patches(out, data);
    bwi_exile_write_world(out, world, bwi_exile_type_names);
    bwi_json_begin_array(out, "steps");
    bwi_scene_write_ticks(&bwi_exile_world_ops, out, ticks, nullptr, nullptr);
    bwi_json_end_array(out);
    bwi_json_end_object(out);
}
