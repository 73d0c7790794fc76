/* Changing the view, and the in-system jump, which redraws it. */
#include "core/elite/flight/flight.h"

enum {
    JUMP_CLEARANCE = 2,
    JUMP_STEP = 0x8181 /* one unit of the top byte, towards the player */
};

/* TTX66, &2B7D. */
void bwi_elite_clear_screen(elite_flight *flight) {
    if (flight->bubble->variant_rules & BW_ELITE_VIEW_READIES_LASER)
        flight->game->laser_wait = 0;
    else
        flight->game->laser_showing = 0;
    flight->player->message_ticks = 0;
    flight->player->message_suffix = 0;
}

/* WPSHPS, &3AF5. */
void bwi_elite_reset_drawn_state(elite_flight *flight) {
    bw_elite_bubble *bubble = flight->bubble;
    for (unsigned slot = 0; slot < bwi_elite_count_occupied_slots(bubble); slot++) {
        if (elite_is_body(bubble->slots[slot]))
            continue;
        bubble->ships[slot].flags &=
            (uint8_t)~(BW_ELITE_DRAWN | BW_ELITE_ON_SCANNER | BW_ELITE_FIRING);
        flight->game->type_residue =
            (uint8_t)bw_elite_type_number(bubble->version, bubble->slots[slot]);
    }
    if (!bwi_elite_styles[bubble->version].simple_bodies)
        bwi_elite_reset_sun_rows(bubble);
}

// @stage BW_ELITE_STAGE_VIEW
/* LOOK1, &2B44. Swapping each particle's x and y gives the new view different dust. */
void bwi_elite_change_view(elite_flight *flight, uint8_t view) {
    if (view == flight->player->view)
        return;
    flight->player->view = view;
    bwi_elite_clear_screen(flight);
    for (unsigned i = 0; i < elite_get_dust_count(flight->game); i++) {
        bw_elite_speck *particle = &flight->game->dust[i];
        uint16_t x = particle->x;
        particle->x = join_bytes(get_high_byte(particle->y), get_low_byte(x));
        particle->y = join_bytes(get_high_byte(x), get_low_byte(particle->y));
    }
    bwi_elite_reset_drawn_state(flight);
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_VIEW, view);
}

/* The bomb's bolt is redrawn just before the dust, and that sets the carry. */
void bwi_elite_reopen_view(elite_flight *flight) {
    bool bolt = flight->rules->weapons.bomb_draws_bolts && elite_is_bomb_active(flight->game);
    bwi_elite_clear_screen(flight);
    bwi_elite_randomise_dust(flight, bolt);
    bwi_elite_reset_drawn_state(flight);
}

static bool is_blocking_jump(const bw_elite_ship *body) {
    return !(body->position[AXIS_Z] & SIGN24) &&
           bwi_elite_get_coarse_distance(body) < JUMP_CLEARANCE;
}

static void move_body_nearer(bw_elite_ship *body) {
    uint32_t *z = &body->position[AXIS_Z];
    uint16_t moved = elite_add16(join_bytes(get_top_byte(*z), get_low_byte(JUMP_STEP)), JUMP_STEP);
    *z = (uint32_t)get_high_byte(moved) << 16 | (*z & LOW16);
}

// @stage BW_ELITE_STAGE_JUMP
/* WARP, &29FD. Only the planet and the sun move, so any junk stays with the player. */
void bwi_elite_jump_in_system(elite_flight *flight) {
    bw_elite_bubble *bubble = flight->bubble;
    bw_elite_ship *planet = &bubble->ships[ELITE_PLANET_SLOT];
    bw_elite_ship *sun = &bubble->ships[ELITE_SUN_SLOT];
    unsigned junk_count = flight->version->has_traits
                              ? bwi_elite_count_junk(bubble)
                              : bwi_elite_count_type(bubble, BW_ELITE_ASTEROID) +
                                    bwi_elite_count_type(bubble, BW_ELITE_ESCAPE_POD) +
                                    bwi_elite_count_type(bubble, BW_ELITE_CANISTER);
    bool can_jump = !elite_is_in_witchspace(bubble) && !elite_is_in_safe_zone(bubble) &&
                    bwi_elite_count_occupied_slots(bubble) == 2 + junk_count &&
                    !is_blocking_jump(planet) && !is_blocking_jump(sun);
    if (can_jump) {
        move_body_nearer(planet);
        move_body_nearer(sun);
        bubble->counter = 1; /* so that a ship may spawn immediately */
        flight->game->quiet_spells = 0;
        bwi_elite_reopen_view(flight);
    } else {
        elite_start_sound(flight, BW_ELITE_SOUND_LOW_BEEP);
    }
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_JUMP, can_jump);
}
