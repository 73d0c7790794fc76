/* The effects of the player's weapons on other ships, and those ships' reactions. */
#include "core/elite/bubble/memory.h"
#include "core/elite/flight/flight.h"
#include "core/elite/tactics/tactics.h"

enum {
    FINE_FOR_KILLING_POLICE = 64,
    ALERTED_ACCELERATION = 2,
    ALERTED_PITCH = 4,
    MAX_SPLINTERS = 3,
    MILITARY_POWER = BW_ELITE_MILITARY_LASER & ELITE_LASER_POWER,
    ARMOUR_DIVISOR = 4, /* divides a shot's power */

};

static unsigned get_type_number(const elite_flight *flight, unsigned type) {
    return bw_elite_type_number(flight->bubble->version, type);
}

static void anger_station(elite_flight *flight) {
    bw_elite_ship *station = &flight->bubble->ships[ELITE_STATION_SLOT];
    if (flight->version->has_traits)
        station->traits |= BW_ELITE_HOSTILE;
    else
        station->ai |= ELITE_AI_ACTIVE;
}

/* If its `ai` is not 0, the ship in `slot` enables its tactics, accelerates and dives. */
static void alert_ship(elite_flight *flight, unsigned slot, uint8_t new_traits) {
    bw_elite_ship block = bwi_elite_get_block(flight->bubble, slot);
    if (!block.ai)
        return;
    block.ai |= ELITE_AI_ACTIVE;
    block.acceleration = ALERTED_ACCELERATION;
    block.pitch = ALERTED_PITCH;
    block.traits |= new_traits;
    bwi_elite_set_block(flight->bubble, slot, &block);
}

/* The Master's ANGRY, &4265, for anything but the station. It tests whether the ship can fight
 * using the type last updated, which for a missile's target is another ship's. */
static bool anger_ship_with_traits(elite_flight *flight, unsigned slot, unsigned type) {
    if (bwi_elite_get_block(flight->bubble, slot).traits & BW_ELITE_INNOCENT)
        anger_station(flight);
    bool can_fight =
        flight->game->type_residue >= get_type_number(flight, BW_ELITE_COBRA_MK3_TRADER);
    alert_ship(flight, slot, can_fight ? BW_ELITE_HOSTILE : 0);
    return bwi_elite_get_block(flight->bubble, slot).ai ? can_fight : type != BW_ELITE_MISSILE;
}

/* ANGRY, &24AB, on the stored block. Returns the carry afterwards. */
static bool anger_ship(elite_flight *flight, unsigned slot) {
    unsigned type = flight->bubble->slots[slot];
    if (type == BW_ELITE_STATION) {
        anger_station(flight);
        return flight->version->has_traits;
    }
    if (flight->version->has_traits)
        return anger_ship_with_traits(flight, slot, type);
    if (get_type_number(flight, type) > get_type_number(flight, BW_ELITE_STATION))
        return true;
    if (type == BW_ELITE_COBRA_MK3_TRADER)
        anger_station(flight);
    alert_ship(flight, slot, 0);
    return false;
}

void bwi_elite_anger_target(elite_flight *flight, unsigned slot) {
    /* For such a slot the original would read beyond the end of its address table. */
    if (slot >= flight->version->slot_count)
        return;
    anger_ship(flight, slot);
    /* The Master falls through into the same routine, which then treats even a station as a
     * ship. */
    if (flight->rules->weapons.missile_angers_twice)
        anger_ship_with_traits(flight, slot, BW_ELITE_EMPTY);
}

// @stage BW_ELITE_STAGE_KILL
static void score_kill(elite_flight *flight, bool by_bomb) {
    bwi_elite_score_kill(&flight->update, bwi_elite_get_kill_points(flight->update.type));
    OBSERVE_SHIP(flight, BW_ELITE_STAGE_KILL, flight->update.type, by_bomb);
}

/* The Constrictor and Cougar, and the dodo if it is flown as a ship. */
static bool is_armoured(const elite_flight *flight) {
    return flight->version->has_traits && get_type_number(flight, flight->update.type) >=
                                              get_type_number(flight, BW_ELITE_CONSTRICTOR);
}

/* Flight loop part 5. */
void bwi_elite_bomb_ship(elite_flight *flight) {
    elite_update *update = &flight->update;
    if (!elite_is_bomb_active(flight->game) || elite_is_body(update->type) ||
        update->type == BW_ELITE_STATION || update->ship.flags & BW_ELITE_EXPLODING ||
        (flight->rules->weapons.armour_stops_bomb && is_armoured(flight)) ||
        (flight->rules->weapons.thargoids_survive_bomb && update->type == BW_ELITE_THARGOID))
        return;
    update->ship.flags |= BW_ELITE_KILLED;
    score_kill(flight, true);
}

/* The square of the distance of `ship` from the line of the sights. */
static unsigned compute_aim_error(const bw_elite_ship *ship) {
    unsigned x = get_low_byte(ship->position[AXIS_X]), y = get_low_byte(ship->position[AXIS_Y]);
    return x * x + y * y;
}

/* HITCH, &2427. */
static bool is_in_sights(const elite_update *update) {
    const uint32_t *position = update->ship.position;
    return !get_top_byte(position[AXIS_Z]) && !get_high_byte(position[AXIS_X] | position[AXIS_Y]) &&
           !elite_is_body(update->type) && !(update->ship.flags & BW_ELITE_EXPLODING) &&
           compute_aim_error(&update->ship) <= update->blueprint.target_area;
}

/* Returns the carry: whether the last of `count` launches succeeded. */
static bool drop_items(elite_flight *flight, unsigned type, unsigned count, bool carry) {
    for (; count; count--)
        carry = bwi_elite_launch_ship(&flight->update, type, 0) >= 0;
    return carry;
}

/* SPIN, &3191 on the Master. Versions after the disc mask the type's number instead of the
 * random byte, so a ship drops either nothing or a fixed count. */
static bool drop_random_items(elite_flight *flight, unsigned type, bool carry) {
    elite_random_result random = elite_draw_flight_random(flight, carry);
    bool by_random = flight->rules->weapons.drop_rule == ELITE_DROPS_BY_RANDOM;
    unsigned count = (by_random ? random.value : get_type_number(flight, type)) &
                     flight->update.blueprint.canisters;
    return drop_items(flight, type, is_negative(random.value) ? count : 0, random.carry);
}

static void drop_wreckage(elite_flight *flight) {
    const elite_update *update = &flight->update;
    if (flight->rules->weapons.drop_rule == ELITE_DROPS_CANISTERS) {
        uint8_t random = elite_draw_flight_random(flight, false).value;
        if (is_negative(random)) {
            drop_items(flight, BW_ELITE_CANISTER, random & update->blueprint.canisters, false);
            flight->bubble->facing_residue = 0;
        }
        return;
    }
    bool carry = get_type_number(flight, update->type) > get_type_number(flight, BW_ELITE_ASTEROID);
    if (update->type == BW_ELITE_ASTEROID)
        carry = flight->laser_power >= BW_ELITE_MINING_LASER;
    if (update->type == BW_ELITE_ASTEROID && flight->laser_power == BW_ELITE_MINING_LASER) {
        elite_random_result random = elite_draw_flight_random(flight, true);
        carry = drop_items(flight, BW_ELITE_SPLINTER, random.value & MAX_SPLINTERS, random.carry);
    }
    carry = drop_random_items(flight, BW_ELITE_PLATE, carry);
    drop_random_items(flight, BW_ELITE_CANISTER, carry);
}

// @stage BW_ELITE_STAGE_KILL
static void destroy_ship(elite_flight *flight) {
    elite_update *update = &flight->update;
    update->ship.flags |= BW_ELITE_KILLED;
    /* Without traits, junk, missiles and Thargons drop nothing and score no kill. */
    if (!flight->version->has_traits &&
        get_type_number(flight, update->type) > get_type_number(flight, BW_ELITE_STATION)) {
        OBSERVE_SHIP(flight, BW_ELITE_STAGE_KILL, update->type, false);
        return;
    }
    drop_wreckage(flight);
    score_kill(flight, false);
    update->ship.energy = flight->sound_scratch;
}

// @stage BW_ELITE_STAGE_LASER_HIT
/* Returns false if the hit does not anger the ship. */
static bool apply_laser_hit(elite_flight *flight) {
    elite_update *update = &flight->update;
    bool immune = flight->version->has_traits && update->type == BW_ELITE_STATION;
    if (is_armoured(flight)) {
        /* The reduced power also applies to any ship in a later slot. */
        immune = flight->laser_power != MILITARY_POWER;
        if (!immune)
            flight->laser_power /= ARMOUR_DIVISOR;
    }
    OBSERVE_SHIP(flight, BW_ELITE_STAGE_LASER_HIT, update->type, immune ? 0 : flight->laser_power,
                 update->ship.energy, (int32_t)compute_aim_error(&update->ship),
                 update->blueprint.target_area);
    if (immune)
        return !(flight->rules->weapons.armour_ignores_shots && is_armoured(flight));
    if (update->ship.energy >= flight->laser_power)
        update->ship.energy -= flight->laser_power;
    else if (update->type != BW_ELITE_STATION)
        destroy_ship(flight);
    return true;
}

/* The carry after MSBAR, &3D41, locates the missile's indicator on the dashboard. */
static bool get_indicator_carry(const elite_flight *flight) {
    uint8_t last_offset = flight->rules->scratch.last_indicator_offset;
    unsigned offset = flight->game->missiles * 8U;
    return last_offset && sub8(last_offset, get_low_byte(offset), get_high_byte(offset) & 1).carry;
}

// @stage BW_ELITE_STAGE_MISSILE_LOCKED
/* Flight loop part 11, &117C. */
bool bwi_elite_aim_at_ship(elite_flight *flight) {
    if (!is_in_sights(&flight->update))
        return false;
    bool carry = true;
    if (flight->player->missile_armed) {
        elite_start_sound(flight, BW_ELITE_SOUND_HIGH_BEEP);
        flight->player->missile_lock = (uint8_t)flight->update.slot;
        flight->player->missile_armed = 0;
        carry = get_indicator_carry(flight);
        OBSERVE_SHIP(flight, BW_ELITE_STAGE_MISSILE_LOCKED, flight->update.type);
    }
    if (!flight->laser_power)
        return carry;
    elite_start_sound(flight, BW_ELITE_SOUND_STRIKE);
    return apply_laser_hit(flight) ? anger_ship(flight, flight->update.slot)
                                   : flight->laser_power >= MILITARY_POWER;
}

// @stage BW_ELITE_STAGE_BOUNTY
/* Flight loop part 12, &11D7. The player gets the fine and the bounty, whoever destroyed the
 * ship. No bounty is paid while a message is displayed. */
void bwi_elite_pay_bounty(elite_flight *flight) {
    const elite_update *update = &flight->update;
    bw_elite_player *player = flight->player;
    enum { EXPLOSION_FINISHED = BW_ELITE_KILLED | BW_ELITE_EXPLODING };
    if ((update->ship.flags & EXPLOSION_FINISHED) != EXPLOSION_FINISHED ||
        update->ship.traits & BW_ELITE_GONE)
        return;
    if (flight->version->has_traits ? update->ship.traits & BW_ELITE_COP
                                    : update->type == BW_ELITE_VIPER)
        player->legal_status |= FINE_FOR_KILLING_POLICE;

    bool paid = get_low_byte(update->blueprint.bounty) && !player->message_ticks &&
                !elite_is_in_witchspace(flight->bubble);
    if (paid) {
        flight->game->cash += update->blueprint.bounty;
        bwi_elite_show_message(&flight->update, ELITE_MESSAGE_CASH);
    }
    OBSERVE_SHIP(flight, BW_ELITE_STAGE_BOUNTY, update->type, paid ? update->blueprint.bounty : 0,
                 player->legal_status);
}
