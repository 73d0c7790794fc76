/* A new commander, and starting or relaunching a flight. */
#include "core/bits/memory.h"
#include "core/elite/flight/flight.h"

enum {
    NEW_COMMANDER_CASH = 1000,
    NEW_COMMANDER_MISSILES = 3,
    STANDARD_HOLD_LIMIT = 22,
    DEFAULT_FRAMES_PER_TICK = 3,
    MIN_DUST_Z = 16
};

void bwi_elite_init_commander(bw_elite_game *game) {
    game->cash = NEW_COMMANDER_CASH;
    game->system = ELITE_LAVE;
    game->government =
        bwi_elite_seeds_to_system(bwi_elite_get_system_seeds(0, ELITE_LAVE)).government;
    game->roll_stick = game->pitch_stick = ELITE_STICK_CENTRE;
    game->lasers[BW_ELITE_FRONT] = BW_ELITE_PULSE_LASER;
    game->missiles = NEW_COMMANDER_MISSILES;
    game->fuel = ELITE_MAX_FUEL;
    game->hold_limit = STANDARD_HOLD_LIMIT;
    game->altitude = ELITE_MAX_ALTITUDE;
    game->frames_per_tick = DEFAULT_FRAMES_PER_TICK;
    game->sound = true;
    /* Initial dust, from a separate random state. */
    uint8_t seeds[4] = {1, 9, 8, 4};
    for (unsigned i = 0; i < elite_get_dust_count(game); i++) {
        game->dust[i].x = join_bytes(elite_next_random(seeds, true).value, 0);
        game->dust[i].y = join_bytes(elite_next_random(seeds, true).value, 0);
        game->dust[i].z = join_bytes(elite_next_random(seeds, true).value | MIN_DUST_Z, 0);
    }
}

bw_status bw_elite_game_init(bw_elite_game *game, bw_elite_version version) {
    if (!elite_has_flight(version))
        return BW_INVALID;
    memset(game, 0, sizeof *game);
    bw_elite_init(&game->bubble, version);
    bwi_elite_init_commander(game);
    return BW_OK;
}

/* A new flight begins with every block and heap zeroed. */
static void clear_flight_state(bw_elite_game *game) {
    bw_elite_bubble *bubble = &game->bubble;
    bwi_elite_clear_slots(bubble);
    memset(bubble->ships, 0, sizeof bubble->ships);
    memset(bubble->heap, 0, sizeof bubble->heap);
    game->docked = bubble->player.dead = false;
    game->countdown = game->countdown_ticks = 0;
}

bw_status bw_elite_game_start(bw_elite_game *game, const bw_elite_data *data, unsigned galaxy,
                              unsigned system, bw_elite_entry entry) {
    if (!bwi_elite_is_usable(&game->bubble) || !elite_has_flight(game->bubble.version) ||
        galaxy >= BW_ELITE_GALAXIES || system >= BW_ELITE_SYSTEMS ||
        (unsigned)entry > BW_ELITE_ARRIVED)
        return BW_INVALID;
    if (!elite_bind_data(&game->bubble, data))
        return BW_WRONG_DATA;
    elite_flight flight;
    bwi_elite_begin_flight(&flight, game, data, nullptr);
    clear_flight_state(game);
    game->galaxy = (uint8_t)galaxy;
    bwi_elite_set_system(game, system);
    if (entry == BW_ELITE_LAUNCHED)
        bwi_elite_launch_player(&flight);
    else
        bwi_elite_enter_system(&flight, system);
    return BW_OK;
}

bw_status bw_elite_game_launch(bw_elite_game *game, const bw_elite_data *data,
                               const bw_observer *observer) {
    if (!elite_is_game_usable(game) || !game->docked || game->bubble.player.dead)
        return BW_INVALID;
    if (!elite_bind_data(&game->bubble, data))
        return BW_WRONG_DATA;
    elite_flight flight;
    bwi_elite_begin_flight(&flight, game, data, observer);
    bwi_elite_leave_bubble(&flight);
    bwi_elite_restore_shields_and_energy(&flight);
    bwi_elite_stop_sounds(game); /* they all end while the player is docked */
    /* The disc reloads its flight program. */
    if (flight.version->has_ship_sets) {
        flight.player->pitch = 0;
        flight.player->zero_roll_negative = false;
    }
    game->docked = false;
    bwi_elite_confirm_destination(game);
    bwi_elite_launch_player(&flight);
    return BW_OK;
}
