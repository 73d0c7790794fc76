/* The address of each field is the same in both editions. */
#include "core/exile/physics/fields.h"

#include "core/exile/physics/types.h"

const char *const bwi_exile_force_names[] = {
    "gravity",      "inertia",         "buoyancy",          "drag", "tile-wind",
    "surface-wind", "tile-collisions", "object-collisions", nullptr};

const char *const bwi_exile_edition_names[] = {"enhanced", "standard", nullptr};

static const char *const rule_names[] = {"world-events", "straying", nullptr};

#define WORLD(member) FIELD_OF(bw_exile_world, member)
#define OBJECT(member) FIELD_OF(bw_exile_object, member)

static const field world_fields[] = {
    {"frame", "counts ticks, and times drag, gusts and inertia", "&c0", WORLD(frame),
     .flags = FIELD_TRACED},
    {"random", "the generator's four bytes", "&d9-&dc", FIELD_ARRAY_OF(bw_exile_world, random),
     .flags = FIELD_TRACED},
    {"water_history", "the last eight water tests, newest at the top, 1 for dry", "&1f",
     WORLD(water_history), .flags = FIELD_TRACED},
    {"waterlines", "the water level in each of four ranges of x", "&0832, &082e",
     FIELD_ARRAY_OF(bw_exile_world, waterlines)},
    {"forces_off", "the forces that are switched off", "none", WORLD(forces_off),
     .encoding = FIELD_BITS, .names = bwi_exile_force_names},
    {"rules_off", "the full game's rules that are switched off", "none", WORLD(rules_off),
     .encoding = FIELD_BITS, .flags = FIELD_ADDED, .max = BW_EXILE_WORLD_EVENTS | BW_EXILE_STRAYING,
     .names = rule_names},
    {"edition", "the edition whose rules the full game follows", "none", WORLD(edition),
     .encoding = FIELD_CHOICE, .flags = FIELD_ADDED, .max = BW_EXILE_EDITIONS - 1,
     .names = bwi_exile_edition_names},
};

static const field object_fields[] = {
    {"type", "the object type", "&0860", OBJECT(type), .encoding = FIELD_CHOICE,
     .flags = FIELD_TRACED, .max = BW_EXILE_TYPES - 1, .names = bwi_exile_type_names},
    {"x", "its left edge, as tile * 256 + fraction", "&0891, &0880", OBJECT(x),
     .flags = FIELD_TRACED},
    {"y", "its top edge, as tile * 256 + fraction", "&08b4, &08a3", OBJECT(y),
     .flags = FIELD_TRACED},
    {"vx", "fractions a tick to the right", "&08e6", OBJECT(vx), .encoding = FIELD_SIGNED,
     .flags = FIELD_TRACED},
    {"vy", "fractions a tick downwards", "&08f6", OBJECT(vy), .encoding = FIELD_SIGNED,
     .flags = FIELD_TRACED},
    {"ax", "added to vx by the next tick", "&40", OBJECT(ax), .encoding = FIELD_SIGNED},
    {"ay", "added to vy by the next tick", "&42", OBJECT(ay), .encoding = FIELD_SIGNED},
    {"sprite", "its sprite, which sets its size", "&0870", OBJECT(sprite),
     .max = BW_EXILE_SPRITES - 1},
    {"energy", "its health, which is also fed to the generator", "&0926", OBJECT(energy),
     .flags = FIELD_TRACED},
    {"supported", "it hit ground or an object below in the last tick", "&08c6 bit 1", OBJECT(flags),
     .encoding = FIELD_BOOLEAN, .flags = FIELD_TRACED | FIELD_VIEW, .mask = BW_EXILE_SUPPORTED},
    {"flags", "flips, support, and the full game's flags", "&08c6", OBJECT(flags)},
    {"contact", "the slot that it touches; from 128, the last one touched", "&0946",
     OBJECT(touching), .flags = FIELD_TRACED},
    {"palette", "its colours", "&08d6", OBJECT(palette)},
    {"state", "its routine's state, such as a mood", "&0976", OBJECT(state)},
    {"timer", "its routine's counter, such as a fuse", "&0956", OBJECT(timer)},
    {"target", "its target's slot, and the pursuit mode", "&0906", OBJECT(target)},
    {"tx", "its destination column", "&0916", OBJECT(tx)},
    {"ty", "its destination row", "&0936", OBJECT(ty)},
    {"site", "the level site that created it", "&0966", OBJECT(site)},
};

static const field_group groups[] = {
    [EXILE_WORLD_GROUP] = {"world", FIELDS(world_fields)},
    [EXILE_OBJECT_GROUP] = {"objects", FIELDS(object_fields),
                            GROUP_ARRAY_OF(bw_exile_world, objects), .per_slot = true},
};

/* The game's routines index the objects by `touching`. */
static const char *find_invalid_contact(const void *state) {
    const bw_exile_world *world = state;
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
        uint8_t touching = world->objects[slot].touching;
        if (touching >= BW_EXILE_SLOTS && touching < BW_EXILE_NOT_TOUCHING)
            return "an object's contact must be a slot, 0 to 15, or at least 128";
    }
    return nullptr;
}

const layout bwi_exile_world_layout = {GROUPS(groups), .find_violated_rule = find_invalid_contact,
                                       .fingerprint = offsetof(bw_exile_world, fingerprint)};
