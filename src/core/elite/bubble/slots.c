#include "core/elite/bubble/slots.h"

#include "core/bits/memory.h"
#include "core/bits/observe.h"
#include "core/elite/bubble/memory.h"
#include "core/elite/bubble/player.h"
#include "core/elite/tactics/tactics.h"

enum {
    NEW_SUN_HEIGHT = 6 << 16,
    SCANNER_NUMBER_COUNT = 8,
    CONSTRICTOR_DESTROYED = 0x02,
    CONSTRICTOR_KILLS = 256
};

unsigned bwi_elite_count_occupied_slots(const bw_elite_bubble *bubble) {
    unsigned count = 0;
    while (count < BW_ELITE_SLOTS && bubble->slots[count])
        count++;
    return count;
}

unsigned bwi_elite_count_type(const bw_elite_bubble *bubble, unsigned type) {
    unsigned count = 0;
    for (unsigned slot = 0; slot < BW_ELITE_SLOTS; slot++)
        count += bubble->slots[slot] == type;
    return count;
}

unsigned bwi_elite_count_junk(const bw_elite_bubble *bubble) {
    unsigned count = 0;
    for (unsigned slot = 0; slot < BW_ELITE_SLOTS; slot++)
        count += bubble->slots[slot] >= BW_ELITE_ESCAPE_POD &&
                 bubble->slots[slot] <= BW_ELITE_TRANSPORTER;
    if (elite_get_version(bubble)->hermit_is_junk)
        count += bwi_elite_count_type(bubble, BW_ELITE_ROCK_HERMIT);
    return count;
}

bw_elite_ship bw_elite_new_ship(void) {
    return (bw_elite_ship){.nose = {0, 0, SIGN16 | BW_ELITE_UNIT},
                           .roof = {0, BW_ELITE_UNIT, 0},
                           .side = {BW_ELITE_UNIT, 0, 0}};
}

/* The NES draws its scanner with sprites, and gives each ship the highest free set. */
static uint8_t find_free_scanner_number(const bw_elite_bubble *bubble, unsigned type) {
    if (elite_is_body(type) || type == BW_ELITE_COUGAR)
        return 0;
    unsigned used_mask = 0;
    for (unsigned slot = 0; slot < BW_ELITE_SLOTS; slot++)
        if (bubble->slots[slot] && get_low_byte(bubble->ships[slot].heap) <= SCANNER_NUMBER_COUNT)
            used_mask |= 1U << get_low_byte(bubble->ships[slot].heap);
    uint8_t number = SCANNER_NUMBER_COUNT;
    while (number > 0 && used_mask >> number & 1)
        number--;
    return number;
}

// @stage BW_ELITE_STAGE_ADDED
// @stage BW_ELITE_STAGE_REFUSED
/* The heap must not overlap the new ship's block. */
static bool allocate_heap(bw_elite_bubble *bubble, unsigned slot, unsigned size,
                          bw_elite_ship *ship) {
    const elite_version *version = elite_get_version(bubble);
    ship->heap = (uint16_t)(bubble->heap_bottom - size);
    if (ship->heap < elite_get_block_address(version, slot) + version->block_size ||
        version->heap_top - ship->heap > BW_ELITE_HEAP_BYTES)
        return false;
    bwi_elite_transfer_bytes(bubble, ship->heap, bubble->heap_bottom, true);
    bubble->heap_bottom = ship->heap;
    memset(bubble->heap + elite_get_heap_index(version, ship->heap), 0, size);
    return true;
}

// @stage BW_ELITE_STAGE_ADDED
// @stage BW_ELITE_STAGE_REFUSED
static int fill_slot(bw_elite_bubble *bubble, const bw_elite_data *data, unsigned slot,
                     unsigned type, bw_elite_ship *ship) {
    const elite_version *version = elite_get_version(bubble);
    if (slot >= version->slot_count)
        return BW_ELITE_NO_SLOT;
    if (elite_is_body(type)) {
        bool has_dodo = version->has_ship_sets && bwi_elite_has_dodo(bubble);
        ship->traits |= version->body_traits[has_dodo][type - BW_ELITE_PLANET];
    } else {
        if (!bwi_elite_has_blueprint(bubble, data, type))
            return BW_ELITE_NO_BLUEPRINT;
        bw_elite_blueprint blueprint = elite_get_blueprint(bubble, data, type);
        if (!bwi_elite_is_blueprint_valid(&blueprint, type))
            return BW_ELITE_NOT_ALLOWED;
        if (version->heap_top && type != BW_ELITE_STATION &&
            !allocate_heap(bubble, slot, blueprint.heap_size, ship))
            return BW_ELITE_NO_HEAP_ROOM;
        ship->energy = blueprint.energy;
        ship->flags = blueprint.missiles & BW_ELITE_MISSILES;
        ship->traits |= blueprint.traits & ~(BW_ELITE_DOCKING | BW_ELITE_GONE);
    }
    if (!version->has_traits)
        ship->traits = 0;
    if (version->nes_flight_loop)
        ship->heap = join_bytes(get_high_byte(ship->heap), find_free_scanner_number(bubble, type));
    else
        ship->spare = 0;
    bubble->slots[slot] = (uint8_t)type;
    bubble->ships[slot] = *ship;
    return (int)slot;
}

// @stage BW_ELITE_STAGE_REFUSED
// @stage BW_ELITE_STAGE_ADDED
int bwi_elite_add_ship(bw_elite_bubble *bubble, const bw_elite_data *data, unsigned type,
                       bw_elite_ship *ship, const bw_observer *observer) {
    int slot = fill_slot(bubble, data, bwi_elite_count_occupied_slots(bubble), type, ship);
    if (slot < 0)
        OBSERVE(observer, BW_ELITE_STAGE_REFUSED, BW_NO_SLOT, nullptr, (int32_t)type, slot);
    else
        OBSERVE(observer, BW_ELITE_STAGE_ADDED, slot, ship, (int32_t)type);
    return slot;
}

void bwi_elite_add_station(bw_elite_bubble *bubble, const bw_elite_data *data, bw_elite_ship *ship,
                           const bw_observer *observer) {
    const elite_version *version = elite_get_version(bubble);
    /* Without traits, a station is hostile if its tactics are enabled. */
    ship->ai = version->has_traits ? ELITE_AI_ACTIVE | ELITE_AI_ECM : ELITE_AI_ECM;
    ship->roll = SIGN8 | ELITE_UNLIMITED_TURN;
    ship->pitch = 0;
    ship->traits = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        ship->nose[axis] ^= SIGN16;
    if (version->heap_top)
        ship->heap = version->station_heap;
    memset(bubble->station_heap, 0, sizeof bubble->station_heap);
    bubble->slots[ELITE_STATION_SLOT] = BW_ELITE_EMPTY;
    bwi_elite_add_ship(bubble, data, BW_ELITE_STATION, ship, observer);
}

/* KS4. */
static void replace_station_with_sun(bw_elite_bubble *bubble, const bw_elite_data *data) {
    bw_elite_ship sun = bw_elite_new_ship();
    sun.position[AXIS_Y] = NEW_SUN_HEIGHT;
    memset(bubble->station_heap, 0, sizeof bubble->station_heap);
    fill_slot(bubble, data, ELITE_SUN_SLOT, BW_ELITE_SUN, &sun);
}

static void release_heap_bytes(bw_elite_bubble *bubble, unsigned size) {
    unsigned bottom = bubble->heap_bottom;
    bwi_elite_transfer_bytes(bubble, bottom, bottom + size, false);
    memset(bubble->heap + elite_get_heap_index(elite_get_version(bubble), bottom), 0, size);
    bubble->heap_bottom = (uint16_t)(bottom + size);
}

// @stage BW_ELITE_STAGE_REMOVED
/* Heaps are in slot order from the top down, so all later heaps move up over that of `slot`.
 * Returns the distance moved. */
static unsigned close_heap_gap(bw_elite_bubble *bubble, unsigned slot) {
    const elite_version *version = elite_get_version(bubble);
    bool is_first = slot == 0 || !elite_has_shared_heap(bubble->slots[slot - 1]);
    unsigned end = is_first ? version->heap_top : bubble->ships[slot - 1].heap;
    unsigned start = bubble->ships[slot].heap, size = end - start;

    uint8_t *bottom = bubble->heap + elite_get_heap_index(version, bubble->heap_bottom);
    for (unsigned offset = start - bubble->heap_bottom; offset-- > 0;)
        bottom[offset + size] = bottom[offset];
    release_heap_bytes(bubble, size);
    return size;
}

/* KS2. A missile aimed at the player counts as targeting slot 63, and is also renumbered. */
static void retarget_missiles(bw_elite_bubble *bubble, unsigned removed_slot) {
    for (unsigned slot = 0; slot < BW_ELITE_SLOTS; slot++) {
        uint8_t *ai = &bubble->ships[slot].ai;
        if (bubble->slots[slot] != BW_ELITE_MISSILE || !(*ai & ELITE_AI_ACTIVE))
            continue;
        unsigned target = elite_get_missile_target(*ai);
        if (target == removed_slot)
            *ai = 0;
        else if (target > removed_slot)
            *ai = (uint8_t)(ELITE_AI_ACTIVE | (target - 1) << 1);
    }
}

// @stage BW_ELITE_STAGE_REMOVED
void bwi_elite_remove_ship(const elite_update *update, unsigned slot) {
    bw_elite_bubble *bubble = update->bubble;
    const elite_version *version = update->version;
    /* A lock on a later slot is not renumbered, and so transfers to another ship. */
    if (bubble->player.missile_lock == slot) {
        bwi_elite_clear_missile_lock(&bubble->player);
        bwi_elite_show_message(update, ELITE_MESSAGE_TARGET_LOST);
    }
    if (bubble->slots[slot] == BW_ELITE_STATION) {
        replace_station_with_sun(bubble, update->data);
        return;
    }
    if (bubble->slots[slot] == BW_ELITE_CONSTRICTOR) {
        bubble->player.missions |= CONSTRICTOR_DESTROYED;
        if (version->constrictor_scores)
            bubble->player.kills = (uint16_t)(bubble->player.kills + CONSTRICTOR_KILLS);
    }

    unsigned count = bwi_elite_count_occupied_slots(bubble);
    unsigned heap_shift = version->heap_top ? close_heap_gap(bubble, slot) : 0;
    for (unsigned later_slot = slot + 1; later_slot < count; later_slot++) {
        bubble->slots[later_slot - 1] = bubble->slots[later_slot];
        bubble->ships[later_slot - 1] = bubble->ships[later_slot];
        bubble->ships[later_slot - 1].heap =
            (uint16_t)(bubble->ships[later_slot].heap + heap_shift);
    }
    bubble->slots[count - 1] = BW_ELITE_EMPTY;
    retarget_missiles(bubble, slot);
}

void bwi_elite_clear_slots(bw_elite_bubble *bubble) {
    const elite_version *version = elite_get_version(bubble);
    memset(bubble->slots, BW_ELITE_EMPTY, sizeof bubble->slots);
    memset(bubble->station_heap, 0, sizeof bubble->station_heap);
    if (version->heap_top)
        release_heap_bytes(bubble, version->heap_top - bubble->heap_bottom);
}
