/* The escape pod. */
#include "core/bits/memory.h"
#include "core/elite/flight/flight.h"

enum { COBRA_SPEED = 8, COBRA_CLIMB = SIGN8 | 66, COBRA_TICKS = 97 };

/* The animation of the empty ship flying away. Only a copy of its block moves, so the only
 * effects are those of drawing. If the disc's ship file has no trader's Cobra, a pirate's is
 * used. */
static void animate_cobra_departure(elite_flight *flight) {
    bw_elite_bubble *bubble = flight->bubble;
    bw_elite_ship cobra = bwi_elite_make_ship_ahead(flight);
    flight->game->type_residue =
        (uint8_t)bw_elite_type_number(bubble->version, BW_ELITE_COBRA_MK3_TRADER);
    if (bwi_elite_add_ship(bubble, flight->data, BW_ELITE_COBRA_MK3_TRADER, &cobra,
                           flight->observer) < 0)
        bwi_elite_add_ship(bubble, flight->data, BW_ELITE_COBRA_MK3_PIRATE, &cobra,
                           flight->observer);

    elite_update update = {bubble, flight->data, nullptr, flight->version};
    if (!bwi_elite_copy_ship(&update, 0))
        return;
    update.slot = flight->slot_scratch; /* never set; it decides whether the vectors are tidied */
    update.signs_reset = !flight->rules->travel.reset_clears_controls;
    update.ship.speed = COBRA_SPEED;
    update.ship.pitch = COBRA_CLIMB;
    update.ship.ai = 0;
    flight->drawing.observer = nullptr;
    for (unsigned tick = 0; tick < COBRA_TICKS; tick++) {
        bwi_elite_move_ship(&update);
        bwi_elite_draw_ship(&flight->drawing, 0, &update.ship);
    }
}

// @stage BW_ELITE_STAGE_ESCAPE
/* ESCAPE, &21D7. The player docks at the system's station in a new ship, with full fuel, an
 * empty hold, no pod and a clean legal status. */
void bwi_elite_use_escape_pod(elite_flight *flight) {
    const elite_travel_rules *travel = &flight->rules->travel;
    bw_elite_game *game = flight->game;
    bool stranded =
        elite_is_in_witchspace(flight->bubble) && travel->pod_in_witchspace == ELITE_POD_IS_FATAL;
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_ESCAPE, 0);
    bwi_elite_leave_bubble(flight);
    if (travel->pod_leaves_cobra)
        animate_cobra_departure(flight);
    if (travel->pod_resets_game) {
        bwi_elite_leave_bubble(flight);
        bwi_elite_restore_shields_and_energy(flight);
        flight->player->pitch = 0;
    }
    if (stranded) {
        bwi_elite_kill_player(flight, BW_ELITE_STRANDED);
        return;
    }
    memset(flight->player->hold, 0, ELITE_GOODS_COUNT);
    flight->player->legal_status = 0;
    game->escape_pod = false;
    game->fuel = ELITE_MAX_FUEL;
    game->docked = true;
}
