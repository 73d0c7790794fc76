/* The public functions that validate their arguments, and the bubble's invariants. */
#include "core/bits/memory.h"
#include "core/elite/bubble/fields.h"
#include "core/elite/bubble/loop.h"
#include "core/state/snapshot.h"

bw_status bw_elite_init(bw_elite_bubble *bubble, bw_elite_version version) {
    if ((unsigned)version >= BW_ELITE_VERSIONS)
        return BW_INVALID;
    memset(bubble, 0, sizeof *bubble);
    bubble->version = (uint8_t)version;
    bubble->behaviour = true;
    bubble->heap_bottom = bwi_elite_versions[version].heap_top;
    /* Any seed works except all zeros, from which the sequence barely changes. */
    memcpy(bubble->random, (const uint8_t[]){0x42, 0x45, 0x45, 0x42}, sizeof bubble->random);
    bubble->player = (bw_elite_player){.zero_pitch_negative = true,
                                       .missile_lock = BW_ELITE_NO_LOCK,
                                       .fore_shield = UINT8_MAX,
                                       .aft_shield = UINT8_MAX,
                                       .energy = UINT8_MAX};
    return BW_OK;
}

bool bwi_elite_can_occupy_slot(const bw_elite_bubble *bubble, unsigned slot, unsigned type) {
    if (elite_is_planet(type))
        return slot == ELITE_PLANET_SLOT;
    if (type == BW_ELITE_SUN || type == BW_ELITE_STATION)
        return slot == ELITE_SUN_SLOT && elite_is_planet(bubble->slots[ELITE_PLANET_SLOT]);
    return true;
}

static bool has_valid_position(const bw_elite_ship *ship) {
    return (ship->position[AXIS_X] | ship->position[AXIS_Y] | ship->position[AXIS_Z]) <=
           (SIGN24 | MAGNITUDE24);
}

/* The rules that memory safety depends on, which are checked on every tick. */
static const char *find_violated_safety_rule(const bw_elite_bubble *bubble) {
    if (bubble->version >= BW_ELITE_VERSIONS)
        return "bubble.version must be a bw_elite_version";
    const elite_version *version = elite_get_version(bubble);
    unsigned bottom = version->heap_top, count = bwi_elite_count_occupied_slots(bubble);
    for (unsigned slot = 0; slot < count; slot++) {
        unsigned type = bubble->slots[slot], size = bottom - bubble->ships[slot].heap;
        if (type >= BW_ELITE_SHIP_TYPES && !elite_is_planet(type) && type != BW_ELITE_SUN)
            return "slots[].type_id must be a bw_elite_type";
        if (!has_valid_position(&bubble->ships[slot]))
            return "ships[].position must fit in 24 bits";
        if (!version->heap_top || !elite_has_shared_heap(type))
            continue;
        if (size < ELITE_MIN_HEAP_SIZE || size > ELITE_MAX_HEAP_SIZE)
            return "ships[].heap_address must be one heap size below the previous ship's";
        bottom -= size;
    }
    if (count > version->slot_count)
        return "the number of occupied slots must not exceed the version's limit";
    return bubble->heap_bottom == bottom
               ? nullptr
               : "bubble.heap_bottom must be the address of the lowest line heap";
}

bool bwi_elite_is_usable(const bw_elite_bubble *bubble) {
    return !find_violated_safety_rule(bubble);
}

static const char *find_violated_version_rule(const bw_elite_bubble *bubble) {
    const elite_version *version = elite_get_version(bubble);
    for (unsigned slot = 0; slot < BW_ELITE_SLOTS; slot++) {
        if (bubble->ships[slot].traits && !version->has_traits)
            return "ships[].traits must be 0 in this version";
        if (bubble->ships[slot].spare && !version->nes_flight_loop)
            return "ships[].spare must be 0 except on the NES";
    }
    return version->has_ship_sets || bubble->ship_set == 0
               ? nullptr
               : "bubble.ship_set must be 0 except in the disc version";
}

const char *bwi_elite_find_violated_rule(const bw_elite_bubble *bubble) {
    const char *rule = find_violated_safety_rule(bubble);
    if (rule)
        return rule;
    const elite_version *version = elite_get_version(bubble);
    unsigned count = bwi_elite_count_occupied_slots(bubble);
    if (bwi_elite_count_type(bubble, BW_ELITE_EMPTY) != BW_ELITE_SLOTS - count)
        return "slots[].type_id must be 0 in every slot after the first empty one";
    for (unsigned slot = 0; slot < count; slot++) {
        unsigned type = bubble->slots[slot];
        if (!bw_elite_type_number(bubble->version, type))
            return "slots[].type_id must be a type that this version has";
        if (!bwi_elite_can_occupy_slot(bubble, slot, type))
            return "a planet must be in slot 0, and a sun or station in slot 1 after a planet";
        if (version->heap_top && elite_has_shared_heap(type) &&
            bubble->ships[slot].heap < elite_get_block_address(version, slot + 1))
            return "ships[].heap_address must be above the ship data blocks";
    }
    return find_violated_version_rule(bubble);
}

bw_status bw_elite_check(const bw_elite_bubble *bubble, const bw_elite_data *data) {
    if (!bwi_layout_is_valid(&bwi_elite_bubble_layout, bubble))
        return BW_INVALID;
    if (!elite_is_data_compatible(bubble, data))
        return BW_WRONG_DATA;
    unsigned end = elite_get_version(bubble)->heap_top;
    for (unsigned slot = 0; slot < bwi_elite_count_occupied_slots(bubble); slot++) {
        unsigned type = bubble->slots[slot];
        if (elite_is_body(type))
            continue;
        bw_elite_blueprint blueprint;
        if (!bw_elite_figures(bubble, data, type, &blueprint) ||
            !bwi_elite_is_blueprint_valid(&blueprint, type))
            return BW_INVALID;
        if (end && elite_has_shared_heap(type)) {
            end -= blueprint.heap_size;
            if (bubble->ships[slot].heap != end)
                return BW_INVALID;
        }
    }
    return BW_OK;
}

static bool can_add_ship(const bw_elite_bubble *bubble, const bw_elite_data *data,
                         bw_elite_type type, const bw_elite_ship *ship) {
    bw_elite_blueprint blueprint;
    return bwi_elite_is_usable(bubble) && ship && has_valid_position(ship) &&
           bw_elite_type_number(bubble->version, type) &&
           (!bw_elite_figures(bubble, data, type, &blueprint) ||
            bwi_elite_is_blueprint_valid(&blueprint, type));
}

int bw_elite_add(bw_elite_bubble *bubble, const bw_elite_data *data, bw_elite_type type,
                 const bw_elite_ship *ship) {
    if (type == BW_ELITE_STATION || !can_add_ship(bubble, data, type, ship) ||
        !bwi_elite_can_occupy_slot(bubble, bwi_elite_count_occupied_slots(bubble), type) ||
        !elite_bind_data(bubble, data))
        return BW_ELITE_NOT_ALLOWED;
    bw_elite_ship copy = *ship;
    return bwi_elite_add_ship(bubble, data, type, &copy, nullptr);
}

int bw_elite_add_station(bw_elite_bubble *bubble, const bw_elite_data *data,
                         const bw_elite_ship *ship) {
    if (bubble->slots[ELITE_SUN_SLOT] != BW_ELITE_SUN ||
        !can_add_ship(bubble, data, BW_ELITE_STATION, ship) || !elite_bind_data(bubble, data))
        return BW_ELITE_NOT_ALLOWED;
    bw_elite_ship copy = *ship;
    bwi_elite_add_station(bubble, data, &copy, nullptr);
    return ELITE_STATION_SLOT;
}

bw_status bw_elite_remove(bw_elite_bubble *bubble, const bw_elite_data *data, int slot) {
    if (!bwi_elite_is_usable(bubble) || slot < 0 ||
        (unsigned)slot >= bwi_elite_count_occupied_slots(bubble) ||
        elite_is_body(bubble->slots[slot]))
        return BW_INVALID;
    bwi_elite_remove_ship(&(elite_update){bubble, data, nullptr, elite_get_version(bubble)},
                          (unsigned)slot);
    return BW_OK;
}
