/* Emptying the bubble and populating it for a system. Only a system's seeds persist, which is
 * how twelve slots serve 2,048 systems. */
#include "core/bits/memory.h"
#include "core/elite/flight/flight.h"

enum {
    ARRIVAL_SPEED = 3,
    LAUNCH_SPEED = 12,
    PLANET_AHEAD = 1 << 16,
    STATION_BEHIND = SIGN24 | 1 << 8
};

/* The bodies' positions on arrival, in units of 65,536. The masks apply to bytes of the seeds. */
enum {
    NEAR_PLANET = 3,
    NEAR_PLANET_MASK = 3,
    FAR_PLANET_DOUBLED = 6,
    FAR_PLANET_MASK = 7,
    SUN_BEHIND_MASK = 7,
    SUN_X_MASK = 3,
    CRATERED = 2 /* a bit of the tech level */
};

/* The disc's ship files. The bits of a file's index select the kind of system that it is for. */
enum {
    SET_HAS_DODO = 1,
    SET_IS_LAWFUL = 2,
    SET_CHOICE_COUNT = 4,
    MIN_LAWFUL_GOVERNMENT = 3,
    CONSTRICTOR_SET = 6
};

/* The step count that the last ring of each tunnel leaves in CNT. */
enum { LAUNCH_STEP_COUNT = 72, HYPERSPACE_STEP_COUNT = 68 };

static void load_system_properties(bw_elite_game *game, elite_seeds seeds) {
    bw_elite_system description = bwi_elite_seeds_to_system(seeds);
    game->government = description.government;
    game->bubble.tech_level = description.tech_level;
}

void bwi_elite_set_system(bw_elite_game *game, unsigned system) {
    load_system_properties(game, bwi_elite_get_system_seeds(game->galaxy, system));
    game->system = (uint8_t)system;
    game->between_stars = game->off_course = game->has_destination = false;
    game->destination = 0;
}

// @stage BW_ELITE_STAGE_SHIP_SET
void bwi_elite_load_ship_set(elite_flight *flight, unsigned ship_set) {
    if (!flight->version->has_ship_sets)
        return;
    flight->bubble->ship_set = (uint8_t)ship_set;
    bwi_elite_read_catalogue(flight);
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_SHIP_SET, (int32_t)ship_set);
}

/* The disc's LOMOD, &4255. A player with the plans gets one of the two files with Thargoids. */
static void select_ship_set(elite_flight *flight) {
    if (!flight->version->has_ship_sets)
        return;
    unsigned set = CONSTRICTOR_SET;
    if (!bwi_elite_is_in_constrictor_system(flight->game)) {
        set = elite_draw_flight_random(flight, false).value % SET_CHOICE_COUNT * SET_CHOICE_COUNT;
        set |= flight->game->government >= MIN_LAWFUL_GOVERNMENT ? SET_IS_LAWFUL : 0;
        set |= flight->bubble->tech_level >= ELITE_DODO_TECH_LEVEL ? SET_HAS_DODO : 0;
        if ((flight->player->missions & ELITE_PLANS_MISSION) == ELITE_CARRYING_PLANS)
            set = SET_IS_LAWFUL | (set & SET_HAS_DODO);
    }
    bwi_elite_load_ship_set(flight, set);
}

/* LAUN, &2576, and LL164, &2563: the rings are drawn on a clear screen. */
void bwi_elite_show_tunnel(elite_flight *flight, bw_elite_sound sound) {
    elite_start_sound(flight, sound);
    bwi_elite_clear_screen(flight);
    bool launch = sound == BW_ELITE_SOUND_LAUNCH;
    if (bwi_elite_styles[flight->bubble->version].sends_lines)
        flight->game->swap_residue = flight->drawing.swap_count = launch ? UINT8_MAX : 0;
    if (!flight->version->has_traits)
        flight->bubble->facing_residue = launch ? LAUNCH_STEP_COUNT : HYPERSPACE_STEP_COUNT;
}

static void reset_controls(elite_flight *flight) {
    bw_elite_game *game = flight->game;
    bw_elite_player *player = flight->player;
    game->pitch_stick = ELITE_STICK_CENTRE;
    player->speed = ARRIVAL_SPEED;
    if (flight->rules->travel.reset_clears_controls) {
        game->roll_stick = ELITE_STICK_CENTRE;
        game->countdown = game->countdown_ticks = 0;
        return;
    }
    /* The roll stick is not reset. The speed constant is also stored in the roll rate, until the
     * first tick recomputes that. */
    bwi_elite_set_rates(player, ARRIVAL_SPEED,
                        flight->rules->travel.reset_clears_pitch ? 0
                                                                 : elite_get_pitch_rate(player));
    player->zero_roll_negative = player->zero_pitch_negative = true;
}

/* ZERO, &4823. The Electron's omits the page that holds most of these, and clears its sound
 * channels instead. */
static void reset_instruments(elite_flight *flight) {
    bw_elite_game *game = flight->game;
    bw_elite_player *player = flight->player;
    game->mis_jumped = false;
    game->own_ecm = game->cabin_temperature = game->laser_showing = player->docking_computer = 0;
    if (flight->rules->travel.reset_skips_instruments) {
        bwi_elite_stop_sounds(game);
        return;
    }
    game->laser_temperature = game->laser_wait = game->quiet_spells = 0;
    player->missile_armed = player->message_ticks = player->message_suffix = 0;
    player->view = BW_ELITE_FRONT;
}

// @stage BW_ELITE_STAGE_REMOVED
// @stage BW_ELITE_STAGE_EMPTIED
void bwi_elite_empty_slots(elite_flight *flight) {
    bw_elite_bubble *bubble = flight->bubble;
    unsigned count = bwi_elite_count_occupied_slots(bubble);
    for (unsigned slot = count; slot-- > 0;)
        OBSERVE(flight->observer, BW_ELITE_STAGE_REMOVED, (int32_t)slot, &bubble->ships[slot],
                bubble->slots[slot], BW_ELITE_LEFT_BEHIND);
    uint8_t first_row = bubble->station_heap[0];
    bwi_elite_clear_slots(bubble);
    if (flight->rules->travel.reset_clears_blocks)
        memset(bubble->ships, 0, sizeof bubble->ships);
    else
        bubble->station_heap[0] = first_row;
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_EMPTIED, (int32_t)count);
}

/* Clearing the drawn flags ends at the last ship. With no ships, XSAV is still the first empty
 * slot, where the flight loop stopped, even if a jump has repopulated the bubble since. */
static void set_slot_scratch(elite_flight *flight) {
    unsigned count = bwi_elite_count_occupied_slots(flight->bubble);
    if (count && !elite_is_body(flight->bubble->slots[count - 1]))
        flight->slot_scratch = (uint8_t)(count - 1);
    else if (!flight->has_left_bubble)
        flight->slot_scratch = (uint8_t)count;
    flight->has_left_bubble = true;
}

/* RES2, &43B1. */
void bwi_elite_leave_bubble(elite_flight *flight) {
    set_slot_scratch(flight);
    reset_controls(flight);
    flight->player->missile_lock = BW_ELITE_NO_LOCK;
    flight->bubble->counter = 0;
    if (flight->bubble->ecm_ticks)
        bwi_elite_stop_ecm(flight);
    bwi_elite_reset_drawn_state(flight);
    bwi_elite_empty_slots(flight);
    reset_instruments(flight);
}

/* RESET, &439B, limited to the effects that persist after the next launch. */
void bwi_elite_restore_shields_and_energy(elite_flight *flight) {
    bw_elite_player *player = flight->player;
    player->fore_shield = player->aft_shield = player->energy = UINT8_MAX;
    flight->game->countdown = flight->game->countdown_ticks = 0;
}

/* SOS1, &3A89. */
static void add_planet(elite_flight *flight, bw_elite_ship *planet) {
    planet->roll = planet->pitch = ELITE_UNLIMITED_TURN;
    bwi_elite_add_ship(flight->bubble, flight->data,
                       flight->bubble->tech_level & CRATERED ? BW_ELITE_PLANET_CRATER
                                                             : BW_ELITE_PLANET,
                       planet, flight->observer);
}

// @stage BW_ELITE_STAGE_LAUNCH
/* TT110, &35BA. Launching with contraband raises the legal status. */
void bwi_elite_launch_player(elite_flight *flight) {
    select_ship_set(flight);
    bwi_elite_show_tunnel(flight, BW_ELITE_SOUND_LAUNCH);
    bwi_elite_leave_bubble(flight);
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_LAUNCH, flight->game->system);
    bw_elite_ship body = bw_elite_new_ship();
    body.position[AXIS_Z] = PLANET_AHEAD;
    add_planet(flight, &body);
    body.position[AXIS_Z] = STATION_BEHIND;
    bwi_elite_add_station(flight->bubble, flight->data, &body, flight->observer);
    flight->player->speed = LAUNCH_SPEED;
    flight->player->legal_status |= bwi_elite_compute_contraband_score(flight->player);
    flight->player->view = BW_ELITE_FRONT;
    bwi_elite_reopen_view(flight);
}

static void set_top_byte(uint32_t *coordinate, unsigned top) {
    *coordinate = (uint32_t)top << 16 | (*coordinate & LOW16);
}

// @stage BW_ELITE_STAGE_NEW_SKY
/* SOLAR, &3A9C. A jump halves the legal status, and the bit shifted out moves the planet. The
 * Electron has no sun, and fills its slot with a copy of the planet. */
static void add_bodies(elite_flight *flight, elite_seeds seeds) {
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_NEW_SKY, seeds.words[0], seeds.words[1], seeds.words[2]);
    carry_result halved_status = rotate_right(flight->player->legal_status, false);
    flight->player->legal_status = halved_status.value;

    unsigned seed_byte = get_high_byte(seeds.words[0]);
    carry_result distance =
        flight->rules->travel.planet_starts_nearer
            ? add8(seed_byte & NEAR_PLANET_MASK, NEAR_PLANET, halved_status.carry)
            : rotate_right((uint8_t)((seed_byte & FAR_PLANET_MASK) + FAR_PLANET_DOUBLED +
                                     halved_status.carry),
                           false);
    uint8_t lateral_offset = rotate_right(distance.value, distance.carry).value;
    bw_elite_ship body = bw_elite_new_ship();
    set_top_byte(&body.position[AXIS_X], lateral_offset);
    set_top_byte(&body.position[AXIS_Y], lateral_offset);
    set_top_byte(&body.position[AXIS_Z], distance.value);
    add_planet(flight, &body);

    if (!flight->version->sun_is_static) {
        lateral_offset = get_high_byte(seeds.words[2]) & SUN_X_MASK;
        body.position[AXIS_X] = (uint32_t)join_bytes(lateral_offset, lateral_offset) << 8;
        set_top_byte(&body.position[AXIS_Z],
                     SIGN8 | (get_high_byte(seeds.words[1]) & SUN_BEHIND_MASK) | 1);
        body.roll = body.pitch = 0;
    }
    bwi_elite_add_ship(flight->bubble, flight->data, BW_ELITE_SUN, &body, flight->observer);
    bwi_elite_randomise_dust(flight, true);
}

/* The end of TT18, &357C. */
static void populate_system(elite_flight *flight, elite_seeds seeds) {
    flight->game->quiet_spells = 0;
    elite_draw_flight_random(flight, false); /* for the new market's prices */
    bwi_elite_leave_bubble(flight);
    add_bodies(flight, seeds);
    select_ship_set(flight);
    flight->player->view = BW_ELITE_FRONT;
    bwi_elite_reopen_view(flight);
}

void bwi_elite_enter_system(elite_flight *flight, unsigned system) {
    bwi_elite_set_system(flight->game, system);
    populate_system(flight, bwi_elite_get_system_seeds(flight->game->galaxy, system));
}

/* Two builds do not select a system in the new galaxy, and generate one from the stale seeds. */
void bwi_elite_enter_stale_system(elite_flight *flight) {
    elite_seeds seeds = bwi_elite_get_selected_seeds(flight->game);
    load_system_properties(flight->game, seeds);
    flight->game->off_course = false;
    populate_system(flight, seeds);
}
