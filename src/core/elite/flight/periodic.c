/* Periodic updates of the player's ship, scheduled by the counter. */
#include "core/elite/flight/flight.h"

enum {
    RECHARGE_PERIOD = 8,
    CHECK_PERIOD = 32,
    ALTITUDE_PHASE = 10,
    COMPUTER_MESSAGE_PHASE = 15,
    HEAT_PHASE = 20,

    MIN_ENERGY_FOR_SHIELDS = 128,
    LOW_ENERGY = 50,
    PLANET_RADIUS_SQUARED = 37, /* over 2^24 */
    BASE_CABIN_TEMPERATURE = 30,
    MIN_SCOOPING_TEMPERATURE = 224,
    SHOT_ERASE_THRESHOLD = 8
};

/* DENGY, &3B46. It never removes the last unit. */
void bwi_elite_drain_energy(bw_elite_player *player) {
    if (player->energy != 1)
        player->energy--;
}

// @stage BW_ELITE_STAGE_PLAYER_DIED
void bwi_elite_kill_player(elite_flight *flight, bw_elite_death cause) {
    flight->player->dead = true;
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_PLAYER_DIED, cause);
}

/* SHD, &3B43. */
static void charge_shield(bw_elite_player *player, uint8_t *shield) {
    if (*shield == UINT8_MAX)
        return;
    ++*shield;
    bwi_elite_drain_energy(player);
}

// @stage BW_ELITE_STAGE_RECHARGE
/* Flight loop part 13, &1229. */
static void recharge_player(elite_flight *flight) {
    bw_elite_player *player = flight->player;
    if (player->energy >= MIN_ENERGY_FOR_SHIELDS) {
        charge_shield(player, &player->aft_shield);
        charge_shield(player, &player->fore_shield);
    }
    carry_result energy = add8(player->energy, player->hold[BW_ELITE_ITEM_ENERGY_UNIT], true);
    if (!energy.carry)
        player->energy = energy.value;
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_RECHARGE, player->fore_shield, player->aft_shield,
                   player->energy);
}

/* MAS2, &137A. */
uint8_t bwi_elite_get_coarse_distance(const bw_elite_ship *body) {
    const uint32_t *position = body->position;
    return get_top_byte(position[AXIS_X] | position[AXIS_Y] | position[AXIS_Z]) & MAGNITUDE8;
}

/* MAS3, &1388: the squared distance of a near `body`, over 2^24. An overflow gives 255 and a
 * carry. */
static carry_result compute_distance_squared(const bw_elite_ship *body) {
    unsigned sum = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        unsigned distance = get_high_byte(body->position[axis]);
        sum += distance * distance / 256;
    }
    return sum > UINT8_MAX ? (carry_result){UINT8_MAX, true} : (carry_result){(uint8_t)sum, false};
}

// @stage BW_ELITE_STAGE_ALTITUDE
/* Flight loop part 15, &12B0. The low byte of the square root's operand is never set, so the
 * altitude depends on what was drawn last. */
static void update_altitude(elite_flight *flight) {
    const bw_elite_ship *planet = &flight->bubble->ships[ELITE_PLANET_SLOT];
    bw_elite_game *game = flight->game;
    if (flight->player->energy <= LOW_ENERGY)
        bwi_elite_show_message(&flight->update, ELITE_MESSAGE_ENERGY_LOW);

    game->altitude = ELITE_MAX_ALTITUDE;
    carry_result distance = compute_distance_squared(planet);
    bool near = !bwi_elite_get_coarse_distance(planet) && !distance.carry;
    bool inside = near && distance.value < PLANET_RADIUS_SQUARED;
    if (near && !inside)
        game->altitude = bwi_elite_compute_square_root(
            join_bytes(distance.value - PLANET_RADIUS_SQUARED, flight->drawing.divisor));
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_ALTITUDE, inside ? 0 : game->altitude);
    if (inside || !game->altitude)
        bwi_elite_kill_player(flight, BW_ELITE_HIT_PLANET);
}

/* Adds an eighth of the speed, rounded, in tenths of a light year. */
static void scoop_fuel(elite_flight *flight) {
    carry_result scooped = rotate_right(flight->dust_speed / 4, false);
    uint8_t fuel = add8(scooped.value, flight->game->fuel, scooped.carry).value;
    flight->game->fuel = (uint8_t)min_int(fuel, ELITE_MAX_FUEL);
    bwi_elite_show_message(&flight->update, ELITE_MESSAGE_FUEL_SCOOPS);
}

// @stage BW_ELITE_STAGE_HEAT
/* The rest of part 15, &12EB. */
static void update_cabin_temperature(elite_flight *flight) {
    const bw_elite_ship *sun = &flight->bubble->ships[ELITE_SUN_SLOT];
    bw_elite_game *game = flight->game;
    carry_result heat = {BASE_CABIN_TEMPERATURE, false};
    if (!elite_is_in_safe_zone(flight->bubble) && !bwi_elite_get_coarse_distance(sun)) {
        carry_result distance = compute_distance_squared(sun);
        heat = add8((uint8_t)~distance.value, BASE_CABIN_TEMPERATURE, distance.carry);
    }
    game->cabin_temperature = heat.value;

    uint8_t old_fuel = game->fuel;
    if (!heat.carry && heat.value >= MIN_SCOOPING_TEMPERATURE &&
        flight->player->hold[BW_ELITE_ITEM_FUEL_SCOOPS])
        scoop_fuel(flight);
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_HEAT, heat.value + 256 * heat.carry,
                   game->fuel - old_fuel);
    if (heat.carry)
        bwi_elite_kill_player(flight, BW_ELITE_BURNT_UP);
}

void bwi_elite_run_periodic_updates(elite_flight *flight) {
    uint8_t counter = flight->bubble->counter;
    if (counter % RECHARGE_PERIOD == 0)
        recharge_player(flight);
    if (elite_is_in_witchspace(flight->bubble))
        return;
    bwi_elite_try_add_station(&flight->update);
    if (counter % CHECK_PERIOD == ALTITUDE_PHASE)
        update_altitude(flight);
    if (counter % CHECK_PERIOD == HEAT_PHASE && !flight->version->sun_is_static)
        update_cabin_temperature(flight);
    if (counter % CHECK_PERIOD == COMPUTER_MESSAGE_PHASE && elite_is_autopilot_on(flight))
        bwi_elite_show_message(&flight->update, ELITE_MESSAGE_DOCKING_COMPUTER);
}

/* ECMOF, &497E. */
void bwi_elite_stop_ecm(elite_flight *flight) {
    flight->bubble->ecm_ticks = flight->game->own_ecm = 0;
    elite_start_sound(flight, BW_ELITE_SOUND_ECM_OFF);
}

/* Flight loop part 16, &1329. */
void bwi_elite_update_equipment_timers(elite_flight *flight) {
    bw_elite_game *game = flight->game;
    bw_elite_bubble *bubble = flight->bubble;
    if (game->laser_showing && *bwi_elite_access_laser_wait(flight) < SHOT_ERASE_THRESHOLD)
        game->laser_showing = 0;

    bool should_stop_ecm = game->own_ecm && flight->player->energy == 1;
    if (game->own_ecm)
        bwi_elite_drain_energy(flight->player);
    if (!should_stop_ecm && bubble->ecm_ticks) {
        if (flight->rules->weapons.ecm_sound_repeats)
            elite_start_sound(flight, BW_ELITE_SOUND_ECM_HUM);
        bubble->ecm_ticks -= flight->version->ecm_runs_twice ? 2 : 1;
        should_stop_ecm = bubble->ecm_ticks == 0;
    }
    if (should_stop_ecm)
        bwi_elite_stop_ecm(flight);
}

/* Main game loop part 5, &4560. */
void bwi_elite_cool_laser(elite_flight *flight, bool carry) {
    bw_elite_game *game = flight->game;
    int decrement = flight->rules->weapons.laser_recovery +
                    (flight->rules->scratch.carry_speeds_laser && !carry);
    game->laser_wait = (uint8_t)(game->laser_wait > decrement ? game->laser_wait - decrement : 0);
    if (game->laser_temperature)
        game->laser_temperature--;
}
