/* The 50 Hz interrupt, which on a real machine may occur anywhere in a tick. It decrements the
 * pulse laser's wait or the sound channels' timers, so all that matters is its order relative to
 * the game's accesses to those: the sync points. */
#include "core/elite/flight/flight.h"

static void apply_interrupts(elite_flight *flight, unsigned count) {
    bw_elite_game *game = flight->game;
    if (!flight->rules->weapons.laser_recovery)
        game->laser_wait = (uint8_t)(game->laser_wait > count ? game->laser_wait - count : 0);
    for (; count && flight->rules->sound_system == ELITE_QUEUE_BY_INTERRUPT; count--)
        bwi_elite_decrement_sound_timers(game);
}

static bool has_remaining_span(const elite_flight *flight) {
    return flight->sync_point_count < flight->timing->spans &&
           flight->sync_point_count < BW_TIMING_SPANS;
}

void bwi_elite_pass_sync_point(elite_flight *flight) {
    if (has_remaining_span(flight))
        apply_interrupts(flight, flight->timing->interrupts[flight->sync_point_count++]);
}

void bwi_elite_finish_interrupts(elite_flight *flight) {
    if (!flight->timing->spans && !elite_is_flight_over(flight->game))
        apply_interrupts(flight, flight->game->frames_per_tick);
    while (has_remaining_span(flight))
        bwi_elite_pass_sync_point(flight);
}

uint8_t *bwi_elite_access_laser_wait(elite_flight *flight) {
    if (!flight->rules->weapons.laser_recovery)
        bwi_elite_pass_sync_point(flight);
    return &flight->game->laser_wait;
}
