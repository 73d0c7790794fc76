/* The main loop, and the flight loop within it. */
#include "core/elite/flight/flight.h"

enum { LAST_TURNED_BYTE = 19 };

static void begin_update(elite_flight *flight, elite_update update) {
    flight->update = update;
    flight->update.play_sound = bwi_elite_play_sound;
    flight->update.flight = flight;
}

void bwi_elite_begin_flight(elite_flight *flight, bw_elite_game *game, const bw_elite_data *data,
                            const bw_observer *observer) {
    static const bw_timing default_timing = {0};
    *flight = (elite_flight){.game = game,
                             .bubble = &game->bubble,
                             .player = &game->bubble.player,
                             .data = data,
                             .observer = observer,
                             .version = elite_get_version(&game->bubble),
                             .rules = elite_get_rules(game),
                             .timing = &default_timing};
    begin_update(flight, (elite_update){flight->bubble, data, observer, flight->version});
}

/* Moving leaves one of the player's rates in the divisor, unless the ship then rotates itself,
 * which stores an index there. */
static uint8_t get_divisor_after_move(const elite_flight *flight) {
    const elite_update *update = &flight->update;
    if (update->type == BW_ELITE_SUN && flight->version->sun_is_static)
        return flight->drawing.divisor;
    if (update->type == BW_ELITE_SUN)
        return elite_get_roll_rate(flight->player) &
               (update->ship.flags & BW_ELITE_KILLED ? MAGNITUDE8 : 0xff);
    return update->has_rotated ? LAST_TURNED_BYTE : elite_get_pitch_rate(flight->player);
}

/* Flight loop parts 5 to 11, on the working copy. */
static void update_ship(elite_flight *flight) {
    elite_update *update = &flight->update;
    flight->game->type_residue =
        (uint8_t)bw_elite_type_number(flight->bubble->version, update->type);
    bwi_elite_bomb_ship(flight);
    bwi_elite_move_ship(update);
    if (flight->player->dead)
        return;
    flight->drawing.divisor = get_divisor_after_move(flight);
    bwi_elite_store_ship(update);
    bwi_elite_handle_contact(flight);
    if (elite_is_flight_over(flight->game))
        return;
    bwi_elite_transform_to_view(&update->ship, flight->player->view);
    bwi_elite_draw_working_copy(flight, bwi_elite_aim_at_ship(flight));
    bwi_elite_pay_bounty(flight);
}

/* When the sun takes over the station's heap, the first byte is not cleared. The cassette then
 * draws the sun, which sets that byte; the Master never reads it. */
static bool finish_ship(elite_flight *flight) {
    uint8_t first_byte = flight->bubble->station_heap[0];
    bool remains = bwi_elite_finish_ship(&flight->update);
    if (flight->rules->scratch.sun_skips_first_row)
        flight->bubble->station_heap[0] = first_byte;
    return remains;
}

/* M%, &0F51, without the stardust. Returns false if the flight has ended. */
static bool run_flight_pass(elite_flight *flight, uint32_t keys) {
    elite_update *update = &flight->update;
    begin_update(flight, bwi_elite_begin_tick(flight->bubble, flight->data, flight->observer));
    if (flight->rules->sound_system == ELITE_QUEUE_BY_PASS)
        bwi_elite_decrement_sound_timers(flight->game);
    bwi_elite_apply_controls(flight, keys);
    bwi_elite_use_equipment(flight, keys);
    if (elite_is_flight_over(flight->game))
        return false;
    flight->dust_speed = flight->player->speed;
    bwi_elite_fire_laser(flight, keys);

    for (unsigned slot = 0; bwi_elite_copy_ship(update, slot); slot += finish_ship(flight)) {
        update_ship(flight);
        if (elite_is_flight_over(flight->game))
            return false;
    }

    bwi_elite_advance_bomb(flight);
    bwi_elite_run_periodic_updates(flight);
    if (flight->player->dead)
        return false;
    bwi_elite_update_equipment_timers(flight);
    return true;
}

/* The start of main game loop part 2, &447D. A message is erased by printing it again, which
 * clears the carry. Returns the carry. */
static bool decrement_message_timer(elite_flight *flight, bool carry) {
    bw_elite_player *player = flight->player;
    uint8_t remaining = (uint8_t)(player->message_ticks - 1);
    if (is_negative(remaining))
        return carry;
    player->message_ticks = remaining;
    if (remaining)
        return carry;
    bwi_elite_show_message(&flight->update, player->message);
    player->message_ticks = 0;
    return false;
}

void bwi_elite_run_main_loop(elite_flight *flight, uint32_t keys) {
    elite_spawn_result spawn_result;
    do {
        if (!run_flight_pass(flight, keys))
            return;
        spawn_result = (elite_spawn_result){
            .carry = decrement_message_timer(flight, bwi_elite_move_dust(flight))};
        bwi_elite_decrement_counter(&flight->update);
        if (flight->bubble->counter == 0 && !elite_is_in_witchspace(flight->bubble))
            spawn_result = bwi_elite_spawn_ships(flight, spawn_result.carry);
    } while (spawn_result.has_trader);
    bwi_elite_cool_laser(flight, spawn_result.carry);
}

bool bw_elite_game_tick_timed(bw_elite_game *game, const bw_elite_data *data, uint32_t keys,
                              const bw_timing *timing, const bw_observer *observer) {
    if (elite_is_flight_over(game) || !elite_is_game_usable(game) ||
        !elite_bind_data(&game->bubble, data))
        return false;
    elite_flight flight;
    bwi_elite_begin_flight(&flight, game, data, observer);
    if (timing)
        flight.timing = timing;
    bwi_elite_load_drawing_state(&flight);
    bwi_elite_run_main_loop(&flight, bwi_elite_read_keys(&flight, keys));
    bwi_elite_finish_interrupts(&flight);
    bwi_elite_store_drawing_state(&flight);
    return !elite_is_flight_over(game);
}

bool bw_elite_game_tick(bw_elite_game *game, const bw_elite_data *data, uint32_t keys,
                        const bw_observer *observer) {
    return bw_elite_game_tick_timed(game, data, keys, nullptr, observer);
}
