/* Decoding a site's byte, whose meaning depends on its tile and its object. */
#include "core/bits/bits.h"
#include "core/exile/game/level/site_bytes.h"
#include "core/exile/landscape/level_data.h"
#include "core/exile/physics/types.h"
#include "world/level/model.h"

enum {
    DOOR_KEY_SHIFT = 4,
    TRANSPORTER_KEY_SHIFT = 5,
    FIRST_TRANSPORTER_KEY = 3,
    SPAWN_TYPE_SHIFT = 2,
    LOW_BIT = 0x01
};

static int get_valid_type(unsigned type) {
    return type < BW_EXILE_TYPES ? (int)type : BW_NO_TYPE;
}

static void set_lock(bw_fixture *fixture, unsigned key_index) {
    fixture->is_locked = fixture->site_byte & EXILE_LOCKED;
    fixture->key_index = (uint8_t)key_index;
    fixture->key = bw_exile_get_equipment_type((int)key_index);
}

static void read_door(bw_fixture *door, const exile_tile *tile, uint8_t state) {
    bool is_vertical = tile->flips == BW_EXILE_FLIP_X || tile->flips == BW_EXILE_FLIP_Y;
    int hatch =
        tile->type == BW_EXILE_TILE_METAL_DOOR ? BW_EXILE_METAL_HATCH : BW_EXILE_STONE_HATCH;
    door->kind = BW_FIXTURE_DOOR;
    door->type = hatch + is_vertical;
    door->is_open = state & EXILE_DOOR_OPENING;
    door->is_broken = state & EXILE_DOOR_BROKEN;
    set_lock(door, state >> DOOR_KEY_SHIFT);
}

static void read_transporter(bw_fixture *transporter, const bw_exile_data *data, uint8_t state) {
    unsigned destination = state / 2 % EXILE_DESTINATIONS;
    transporter->kind = BW_FIXTURE_TRANSPORTER;
    transporter->type = BW_EXILE_TRANSPORTER_BEAM;
    set_lock(transporter, FIRST_TRANSPORTER_KEY + (state >> TRANSPORTER_KEY_SHIFT));
    transporter->is_on = !transporter->is_locked;
    exile_tile_position tile = exile_get_destination(data, transporter->site, destination);
    transporter->destination_x = tile.x;
    transporter->destination_y = tile.y;
}

static void read_spot(bw_fixture *spot, uint8_t type, uint8_t state) {
    spot->kind = BW_FIXTURE_OBJECT;
    spot->type = get_valid_type(type);
    if (type == BW_EXILE_GREEN_TURRET || type == BW_EXILE_CYAN_TURRET) {
        spot->kind = BW_FIXTURE_TURRET;
        spot->is_on = !(state & LOW_BIT);
        spot->spawn_type = state / 2 ? state / 2 : BW_EXILE_PISTOL_BULLET;
    } else if (type == BW_EXILE_SMALL_HIVE || type == BW_EXILE_LARGE_HIVE) {
        spot->kind = BW_FIXTURE_HIVE;
        spot->is_on = !(state & EXILE_NEST_SWITCHED_OFF);
        spot->spawn_type = state >> SPAWN_TYPE_SHIFT;
    }
}

/* Returns false if `tile`'s type does not use its site. `state` lacks EXILE_NOT_SPAWNED. */
static bool decode_site(bw_fixture *fixture, const bw_exile_data *data, const exile_tile *tile,
                        uint8_t state) {
    uint8_t site_type = exile_get_sites(data)->types[tile->site_type];
    switch (tile->type) {
    case BW_EXILE_TILE_METAL_DOOR:
    case BW_EXILE_TILE_STONE_DOOR:
        read_door(fixture, tile, state);
        return true;
    case BW_EXILE_TILE_TRANSPORTER:
        read_transporter(fixture, data, state);
        return true;
    case BW_EXILE_TILE_SWITCH:
        fixture->kind = BW_FIXTURE_SWITCH;
        fixture->type = BW_EXILE_SWITCH;
        fixture->is_on = state & LOW_BIT;
        fixture->action = BW_SWITCH_TOGGLE;
        fixture->switch_bits = exile_get_switch_bits(state);
        return true;
    case BW_EXILE_TILE_TRIPWIRE:
        fixture->kind = BW_FIXTURE_TRIPWIRE;
        fixture->action = state & LOW_BIT ? BW_SWITCH_SET : BW_SWITCH_CLEAR;
        fixture->switch_bits = exile_get_switch_bits(state);
        fixture->trigger_type = get_valid_type(site_type);
        return true;
    case BW_EXILE_TILE_NEST:
    case BW_EXILE_TILE_PIPE:
        fixture->kind = BW_FIXTURE_NEST;
        fixture->is_on = !(state & EXILE_NEST_SWITCHED_OFF);
        fixture->spawn_type = get_valid_type(site_type);
        fixture->spawn_count = (state & EXILE_NEST_COUNT_MASK) / EXILE_NEST_COUNT_UNIT;
        return true;
    case BW_EXILE_TILE_OBJECT_SPOT:
        fixture->kind = BW_FIXTURE_OBJECT;
        fixture->type = get_valid_type(state);
        return true;
    case BW_EXILE_TILE_LEDGE_SPOT:
    case BW_EXILE_TILE_OPEN_SPOT:
    case BW_EXILE_TILE_LEAFY_SPOT:
        read_spot(fixture, site_type, state);
        return true;
    case BW_EXILE_TILE_ENGINE:
        fixture->kind = BW_FIXTURE_ENGINE;
        fixture->type = BW_EXILE_ENGINE_FIRE;
        fixture->is_on = !(state & EXILE_NEST_SWITCHED_OFF);
        return true;
    case BW_EXILE_TILE_CONSTANT_WIND:
        fixture->kind = BW_FIXTURE_WIND;
        return true;
    default:
        return false;
    }
}

static int find_object_slot(const bw_exile_world *world, const bw_fixture *fixture) {
    for (int slot = 1; slot < BW_EXILE_SLOTS; slot++) {
        const bw_exile_object *object = &world->objects[slot];
        if (exile_is_active(object) && object->site == fixture->site &&
            (object->type == fixture->type || object->type == BW_EXILE_PLACEHOLDER))
            return slot;
    }
    return BW_NO_SLOT;
}

bool bwi_level_read_fixture(const bw_exile_game *game, const bw_exile_data *data,
                            const exile_tile *tile, bw_fixture *fixture) {
    if (!tile->site)
        return false;
    uint8_t site_byte = game->sites[tile->site];
    *fixture = (bw_fixture){.x = tile->x,
                            .y = tile->y,
                            .tile = tile->type | tile->flips,
                            .site = tile->site,
                            .site_byte = site_byte,
                            .type = BW_NO_TYPE,
                            .slot = BW_NO_SLOT,
                            .key = BW_NO_TYPE,
                            .trigger_type = BW_NO_TYPE,
                            .spawn_type = BW_NO_TYPE};
    if (!decode_site(fixture, data, tile, site_byte & ~EXILE_NOT_SPAWNED))
        return false;
    if (fixture->kind == BW_FIXTURE_WIND) /* signed nibbles; the y part is the whole byte */
        fixture->wind = (bw_exile_vector){to_int8(site_byte << 4), to_int8(site_byte)};
    if (fixture->type != BW_NO_TYPE) {
        fixture->slot = find_object_slot(&game->world, fixture);
        fixture->is_removed = fixture->slot == BW_NO_SLOT && !(site_byte & EXILE_NOT_SPAWNED);
        fixture->is_open |= fixture->kind == BW_FIXTURE_DOOR && fixture->is_removed;
    }
    return true;
}

const char *bw_fixture_kind_name(bw_fixture_kind kind) {
    static const char *const names[] = {"door", "switch", "tripwire", "transporter", "nest",
                                        "hive", "turret", "object",   "engine",      "wind"};
    return (unsigned)kind < COUNT_OF(names) ? names[kind] : nullptr;
}
