#include "core/elite/bubble/loop.h"

#include "core/bits/memory.h"
#include "core/bits/observe.h"

enum { BUBBLE_RANGE = 224, STATION_RANGE = 192, NES_STATION_RANGE = 100, STATION_PERIOD = 32 };

elite_update bwi_elite_begin_tick(bw_elite_bubble *bubble, const bw_elite_data *data,
                                  const bw_observer *observer) {
    if (bubble->behaviour)
        bubble->random[0] = get_low_byte(bubble->ships[ELITE_PLANET_SLOT].position[AXIS_X]);
    return (elite_update){bubble, data, observer, elite_get_version(bubble)};
}

// @stage BW_ELITE_STAGE_COPY
bool bwi_elite_copy_ship(elite_update *update, unsigned slot) {
    if (slot >= update->version->slot_count || update->bubble->slots[slot] == BW_ELITE_EMPTY)
        return false;
    update->slot = slot;
    update->type = update->bubble->slots[slot];
    bwi_elite_load_blueprint(update->bubble, update->data, update->type, &update->blueprint);
    update->ship = update->bubble->ships[slot];
    OBSERVE(update->observer, BW_ELITE_STAGE_COPY, (int32_t)slot, &update->ship, update->type);
    return true;
}

// @stage BW_ELITE_STAGE_WRITE_BACK
void bwi_elite_store_ship(elite_update *update) {
    update->bubble->ships[update->slot] = update->ship;
    OBSERVE(update->observer, BW_ELITE_STAGE_WRITE_BACK, (int32_t)update->slot, &update->ship,
            elite_get_block_address(update->version, update->slot));
}

/* FAROF2, outside the NES: no high byte of the position is above `limit`. */
static bool is_within(const bw_elite_ship *ship, uint8_t limit) {
    return get_high_byte(ship->position[AXIS_X]) <= limit &&
           get_high_byte(ship->position[AXIS_Y]) <= limit &&
           get_high_byte(ship->position[AXIS_Z]) <= limit;
}

/* FAROF. Only the NES tests the top bytes. */
static bool is_too_far(const elite_update *update) {
    return !is_within(&update->ship, BUBBLE_RANGE) ||
           (update->version->nes_flight_loop && !elite_is_near(update->ship.position));
}

static bool remove_and_report(elite_update *update, bw_elite_removal reason) {
    bwi_elite_remove_ship(update, update->slot);
    OBSERVE(update->observer, BW_ELITE_STAGE_REMOVED, (int32_t)update->slot, &update->ship,
            update->type, reason);
    return false;
}

bool bwi_elite_finish_ship(elite_update *update) {
    const bw_elite_ship *ship = &update->ship;
    bw_elite_ship *stored_ship = &update->bubble->ships[update->slot];
    stored_ship->energy = ship->energy;
    /* Removing a body would corrupt the original's memory. */
    if (!elite_is_body(update->type)) {
        if (ship->traits & BW_ELITE_GONE)
            return remove_and_report(update, BW_ELITE_LEFT_SPACE);
        if (ship->flags & BW_ELITE_KILLED && ship->flags & BW_ELITE_EXPLODING)
            return remove_and_report(update, BW_ELITE_BLOWN_UP);
        if (is_too_far(update))
            return remove_and_report(update, BW_ELITE_TOO_FAR);
    }
    stored_ship->flags =
        update->version->nes_flight_loop ? ship->flags & ~BW_ELITE_FIRING : ship->flags;
    return true;
}

/* In units of 512. */
static uint8_t estimate_distance(const uint32_t position[AXIS_COUNT]) {
    return elite_estimate_length(get_high_byte(position[AXIS_X]) / 2,
                                 get_high_byte(position[AXIS_Y]) / 2,
                                 get_high_byte(position[AXIS_Z]) / 2);
}

/* Moves `station` two planetary radii along its nose, which is the planet's. Returns whether it
 * is then in range. */
static bool position_station(const elite_update *update, bw_elite_ship *station) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        uint32_t nose = station->nose[axis];
        uint32_t offset = (nose & MAGNITUDE16) << 1 | (nose & SIGN16) << 8;
        station->position[axis] = elite_add24(station->position[axis], offset).value;
    }
    if (!elite_is_near(station->position))
        return false;
    if (update->version->nes_flight_loop)
        return estimate_distance(station->position) < NES_STATION_RANGE;
    return is_within(station, STATION_RANGE);
}

bool bwi_elite_try_add_station(elite_update *update) {
    bw_elite_bubble *bubble = update->bubble;
    const bw_elite_ship *planet = &bubble->ships[ELITE_PLANET_SLOT];
    if (bubble->counter % STATION_PERIOD != 0 || bubble->slots[ELITE_SUN_SLOT] != BW_ELITE_SUN ||
        !elite_is_near(planet->position))
        return false;

    /* Bytes not copied from the planet remain from the last block moved. That matters only on
     * the NES, where it was the sun's. */
    bw_elite_ship *station = &update->ship;
    *station = *planet;
    station->heap = bubble->ships[ELITE_SUN_SLOT].heap;
    station->spare = bubble->ships[ELITE_SUN_SLOT].spare;
    bool in_range = position_station(update, station);
    if (!in_range && update->version->nes_flight_loop) {
        /* A second attempt, along the planet's roof vector. */
        memcpy(station->position, planet->position, sizeof station->position);
        memcpy(station->nose, planet->roof, sizeof station->nose);
        memcpy(station->roof, planet->side, sizeof station->roof);
        memcpy(station->side, planet->nose, sizeof station->side);
        in_range = position_station(update, station);
    }
    if (in_range)
        bwi_elite_add_station(bubble, update->data, station, update->observer);
    return in_range;
}

// @stage BW_ELITE_STAGE_COUNT_DOWN
void bwi_elite_decrement_counter(elite_update *update) {
    update->bubble->counter--;
    OBSERVE(update->observer, BW_ELITE_STAGE_COUNT_DOWN, BW_NO_SLOT, nullptr,
            update->bubble->counter);
}

/* Updates the slots from `slot` up to `end`. When a ship is removed the next one moves into its
 * slot, and is updated only if `revisit_slot` is set. */
static void update_slots(elite_update *update, unsigned slot, unsigned end, bool revisit_slot) {
    while (slot < end && !update->bubble->player.dead && bwi_elite_copy_ship(update, slot)) {
        bwi_elite_move_ship(update);
        if (update->bubble->player.dead)
            return;
        bwi_elite_store_ship(update);
        slot += bwi_elite_finish_ship(update) || !revisit_slot;
    }
}

static void decrement_ecm_timer(bw_elite_bubble *bubble) {
    if (bubble->behaviour && bubble->ecm_ticks)
        bubble->ecm_ticks -= elite_get_version(bubble)->ecm_runs_twice ? 2 : 1;
}

static void run_flight_loop(bw_elite_bubble *bubble, const bw_elite_data *data,
                            const bw_observer *observer) {
    elite_update update = bwi_elite_begin_tick(bubble, data, observer);
    bool is_nes = update.version->nes_flight_loop;
    if (is_nes) {
        decrement_ecm_timer(bubble);
        update_slots(&update, ELITE_PLANET_SLOT, ELITE_SUN_SLOT, false);
        update_slots(&update, ELITE_SUN_SLOT + 1, BW_ELITE_SLOTS, true);
        update_slots(&update, ELITE_SUN_SLOT, ELITE_SUN_SLOT + 1, false);
    } else {
        update_slots(&update, 0, BW_ELITE_SLOTS, true);
    }
    if (bubble->player.dead)
        return;
    bwi_elite_try_add_station(&update);
    if (!is_nes)
        decrement_ecm_timer(bubble);
    bwi_elite_decrement_counter(&update);
}

bw_status bw_elite_tick(bw_elite_bubble *bubble, const bw_elite_data *data,
                        const bw_observer *observer) {
    if (!bwi_elite_is_usable(bubble))
        return BW_INVALID;
    if (bubble->player.dead)
        return elite_is_data_compatible(bubble, data) ? BW_OK : BW_WRONG_DATA;
    if (!elite_bind_data(bubble, data))
        return BW_WRONG_DATA;
    run_flight_loop(bubble, data, observer);
    return BW_OK;
}

bw_status bw_elite_tick_many(bw_elite_bubble *bubbles, size_t bubble_count,
                             const bw_elite_data *data, uint32_t tick_count) {
    bw_status first_error = BW_OK;
    for (size_t index = 0; index < bubble_count; index++) {
        bw_status status = BW_OK;
        for (uint32_t tick = 0; tick < tick_count && status == BW_OK; tick++)
            status = bw_elite_tick(&bubbles[index], data, nullptr);
        if (first_error == BW_OK)
            first_error = status;
    }
    return first_error;
}
