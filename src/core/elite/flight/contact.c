/* Contact between the player and a ship: docking, scooping and collisions. */
#include "core/elite/flight/flight.h"
#include "core/elite/tactics/tactics.h"

enum {
    STATION_CONTACT_RANGE = 128,
    SHIP_CONTACT_RANGE = 64,
    MIN_FACING = SIGN8 | 86, /* of 96: within about 26 degrees */

    MIN_LEVEL = 80, /* 34 degrees */
    FATAL_SPEED = 5,
    BUMP_DAMAGE = 5,
    SMALL_GOODS_LIMIT = 200,
    CANISTER_GOODS_MASK = 7, /* a mask */
    NO_GOODS = -1
};

// @stage BW_ELITE_STAGE_DOCKED
void bwi_elite_dock_player(elite_flight *flight, bool by_computer) {
    flight->game->docked = true;
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_DOCKED, by_computer);
}

// @stage BW_ELITE_STAGE_DOCKING_CHECK
static bool check_docking_minimum(elite_flight *flight, bw_elite_docking test, uint8_t value,
                                  uint8_t min_value) {
    if (value < min_value)
        OBSERVE_SHIP(flight, BW_ELITE_STAGE_DOCKING_CHECK, test, elite_decode_signed8(value),
                     elite_decode_signed8(min_value));
    return value >= min_value;
}

/* The z component of the direction to the station. Later versions use the planet instead, and
 * omit the sign test, so a planet anywhere behind also passes. */
static uint8_t compute_centring(elite_flight *flight) {
    const elite_update *update = &flight->update;
    uint8_t direction[AXIS_COUNT];
    bool by_planet = flight->rules->docks_by_planet;
    flight->drawing.divisor =
        by_planet ? bwi_elite_compute_planet_direction(flight->bubble, direction)
                  : bwi_elite_compute_direction(update->version, update->ship.position, direction);
    return !by_planet && is_negative(direction[AXIS_Z]) ? 0 : direction[AXIS_Z];
}

/* Flight loop part 9, &1125. */
static bool can_dock(elite_flight *flight) {
    const bw_elite_ship *station = &flight->update.ship;
    bool hostile = flight->version->has_traits ? station->traits & BW_ELITE_HOSTILE
                                               : station->ai & ELITE_AI_ACTIVE;
    return check_docking_minimum(flight, BW_ELITE_STATION_HOSTILE, !hostile, true) &&
           check_docking_minimum(flight, BW_ELITE_NOT_FACING_SLOT,
                                 get_high_byte(station->nose[AXIS_Z]), MIN_FACING) &&
           check_docking_minimum(flight, BW_ELITE_OFF_CENTRE, compute_centring(flight),
                                 flight->rules->min_docking_centring) &&
           check_docking_minimum(flight, BW_ELITE_NOT_LEVEL,
                                 get_high_byte(station->roof[AXIS_X]) & MAGNITUDE8, MIN_LEVEL);
}

static void apply_collision_damage(elite_flight *flight, uint8_t damage, bool carry) {
    bwi_elite_damage_player(&flight->update, damage, carry);
    if (!flight->player->dead)
        elite_start_sound(flight, BW_ELITE_SOUND_CRASH);
}

// @stage BW_ELITE_STAGE_DOCKING_CHECK
// @stage BW_ELITE_STAGE_COLLISION
static void handle_station_contact(elite_flight *flight) {
    if (can_dock(flight)) {
        OBSERVE_SHIP(flight, BW_ELITE_STAGE_DOCKING_CHECK, BW_ELITE_CLEARED_TO_DOCK);
        bwi_elite_dock_player(flight, false);
    } else if (flight->player->speed >= FATAL_SPEED) {
        bwi_elite_kill_player(flight, BW_ELITE_HIT_STATION);
    } else {
        flight->player->speed = 1;
        OBSERVE_SHIP(flight, BW_ELITE_STAGE_COLLISION, BW_ELITE_STATION, BUMP_DAMAGE + 1);
        apply_collision_damage(flight, BUMP_DAMAGE, false);
    }
}

// @stage BW_ELITE_STAGE_COLLISION
/* Flight loop part 10, &115B. */
static void handle_collision(elite_flight *flight) {
    bw_elite_ship *ship = &flight->update.ship;
    carry_result damage = rotate_right(ship->energy, true);
    ship->flags |= BW_ELITE_KILLED;
    OBSERVE_SHIP(flight, BW_ELITE_STAGE_COLLISION, flight->update.type,
                 damage.value + !damage.carry);
    apply_collision_damage(flight, damage.value, damage.carry);
}

/* Flight loop part 8, &10FF. A canister holds any of the first eight goods. */
static int get_scooped_goods(elite_flight *flight) {
    const elite_update *update = &flight->update;
    bool by_blueprint = flight->version->has_traits;
    if (update->type == BW_ELITE_CANISTER)
        return elite_draw_flight_random(flight, by_blueprint).value & CANISTER_GOODS_MASK;
    if (by_blueprint) {
        /* The two values share a byte, and the top bit of `canisters` is carried into the sum. */
        int goods = update->blueprint.scooped_as + 1 + (update->blueprint.canisters >> 3);
        return update->blueprint.scooped_as ? goods : NO_GOODS;
    }
    if (update->type == BW_ELITE_THARGON)
        return BW_ELITE_ITEM_ALIEN_ITEMS;
    return update->type == BW_ELITE_ESCAPE_POD ? BW_ELITE_ITEM_SLAVES : NO_GOODS;
}

/* tnpr, &2CC8. */
static bool has_hold_space(const elite_flight *flight, int goods) {
    const uint8_t *hold = flight->player->hold;
    if (goods > ELITE_LAST_GOOD_IN_TONNES)
        return (uint8_t)(hold[goods] + !flight->rules->scratch.hold_test_omits_new_item) <
               SMALL_GOODS_LIMIT;
    carry_result tonnes = {1, true};
    for (int i = ELITE_LAST_GOOD_IN_TONNES; i >= 0; i--)
        tonnes = add8(tonnes.value, hold[i], tonnes.carry);
    return (uint8_t)(tonnes.value + (flight->rules->scratch.hold_counts_carry && tonnes.carry)) <
           flight->game->hold_limit;
}

// @stage BW_ELITE_STAGE_SCOOP
static void scoop_goods(elite_flight *flight, int goods) {
    bw_elite_ship *ship = &flight->update.ship;
    bool has_space = has_hold_space(flight, goods);
    if (has_space) {
        carry_result amount = add8(flight->player->hold[goods], 1, false);
        flight->player->hold[goods] = amount.value;
        bwi_elite_show_message(&flight->update,
                               (uint8_t)(ELITE_MESSAGE_FIRST_GOOD + goods + amount.carry));
    } else {
        elite_start_sound(flight, BW_ELITE_SOUND_CRASH);
    }
    /* Without traits, a scooped ship also explodes. */
    if (has_space && flight->version->has_traits)
        ship->traits |= BW_ELITE_GONE;
    else
        ship->flags |= BW_ELITE_KILLED;
    OBSERVE_SHIP(flight, BW_ELITE_STAGE_SCOOP, flight->update.type, goods, has_space);
}

/* Flight loop part 7, &10C4. */
void bwi_elite_handle_contact(elite_flight *flight) {
    const elite_update *update = &flight->update;
    const uint32_t *position = update->ship.position;
    unsigned range = (position[AXIS_X] | position[AXIS_Y] | position[AXIS_Z]) & LOW16;
    if (range >= STATION_CONTACT_RANGE ||
        update->ship.flags & (BW_ELITE_KILLED | BW_ELITE_EXPLODING) ||
        elite_is_body(update->type) || update->type == BW_ELITE_MISSILE)
        return;
    if (update->type == BW_ELITE_STATION) {
        handle_station_contact(flight);
        return;
    }
    if (range >= SHIP_CONTACT_RANGE)
        return;

    bool under_scoop = is_negative(flight->player->hold[BW_ELITE_ITEM_FUEL_SCOOPS] &
                                   get_top_byte(position[AXIS_Y]));
    int goods = under_scoop ? get_scooped_goods(flight) : NO_GOODS;
    if (goods == NO_GOODS)
        handle_collision(flight);
    else
        scoop_goods(flight, goods);
}
