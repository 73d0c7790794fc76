/* The hyperdrive: a countdown, and then a new bubble or, rarely, witchspace. */
#include "core/elite/flight/display.h"
#include "core/elite/flight/flight.h"

enum {
    COUNTDOWN = 15, /* both its initial value, and the ticks until its first decrement */
    TICKS_PER_COUNT = 5,
    MIS_JUMP_THRESHOLD = 253,
    WITCHSPACE_SHIP_SET = 3,
    NO_RANDOM_BYTE = -1
};

// @stage BW_ELITE_STAGE_DRIVE
static void report_drive(elite_flight *flight, bw_elite_drive result, unsigned system) {
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_DRIVE, result, (int32_t)system,
                   bw_elite_game_distance(flight->game, system), flight->game->fuel);
}

static void start_countdown(bw_elite_game *game, uint8_t initial_value) {
    game->countdown = game->countdown_ticks = initial_value;
}

/* Ghy, &3392. The ship moves to the next galaxy's chart at once, and then makes an ordinary jump
 * of distance 0. The drive is consumed, and the legal status is cleared. */
static void engage_galactic_drive(elite_flight *flight) {
    bw_elite_game *game = flight->game;
    if (flight->bubble->variant_rules & BW_ELITE_GALACTIC_KEY_SELECTS)
        bwi_elite_confirm_destination(game);
    if (!game->galactic_drive) {
        report_drive(flight, BW_ELITE_DRIVE_NOT_FITTED, game->system);
        return;
    }
    uint8_t selected = (uint8_t)bwi_elite_get_destination(game);
    game->galactic_drive = game->off_course = false;
    flight->player->legal_status = 0;
    start_countdown(game, flight->rules->travel.galactic_countdown);
    game->galaxy = (uint8_t)((game->galaxy + 1) % BW_ELITE_GALAXIES);
    bwi_elite_change_view(flight, BW_ELITE_FRONT);
    game->system = (uint8_t)bwi_elite_select_nearest_system(game, elite_get_galactic_jump_target());
    game->between_stars = flight->bubble->variant_rules & BW_ELITE_GALACTIC_DRIFT;
    game->has_destination = false;
    game->destination = game->between_stars ? selected : 0;
    bwi_elite_show_message(&flight->update, ELITE_MESSAGE_GALACTIC_HYPERSPACE);
    report_drive(flight, BW_ELITE_DRIVE_GALACTIC, game->system);
}

/* hyp, &334A. */
void bwi_elite_engage_drive(elite_flight *flight, bool galactic) {
    bw_elite_game *game = flight->game;
    if (game->countdown)
        return;
    if (galactic) {
        engage_galactic_drive(flight);
        return;
    }
    unsigned system = bwi_elite_confirm_destination(game);
    int distance = bw_elite_game_distance(game, system);
    bw_elite_drive result = distance == 0           ? BW_ELITE_DRIVE_NO_DESTINATION
                            : distance > game->fuel ? BW_ELITE_DRIVE_OUT_OF_RANGE
                                                    : BW_ELITE_DRIVE_ENGAGED;
    if (result == BW_ELITE_DRIVE_ENGAGED)
        start_countdown(game, COUNTDOWN);
    report_drive(flight, result, system);
}

/* Emptying the bubble ends by erasing the last ship from the scanner, or by updating the
 * compass. The carry from that feeds the first Thargoid's random number. */
static bool get_reset_carry(const elite_flight *flight) {
    const bw_elite_bubble *bubble = flight->bubble;
    if (flight->rules->scratch.reset_carry == ELITE_CARRY_FROM_COMPASS) {
        uint8_t direction[AXIS_COUNT];
        bwi_elite_compute_planet_direction(bubble, direction);
        return elite_decode_signed8(direction[AXIS_Y]) > -ELITE_COMPASS_SCALE;
    }
    if (flight->rules->scratch.reset_carry == ELITE_CARRY_CLEAR)
        return false;
    int last_slot = (int)bwi_elite_count_occupied_slots(bubble) - 1;
    if (last_slot < 0 || elite_is_body(bubble->slots[last_slot]))
        return true;
    bw_elite_blip blip;
    return bubble->ships[last_slot].flags & BW_ELITE_ON_SCANNER &&
           bw_elite_scan(bubble, last_slot, &blip) && blip.y >= blip.foot;
}

/* The original would loop for ever if they did not all fit. */
static void populate_witchspace(elite_flight *flight, bool carry) {
    for (unsigned added = 0; added < flight->rules->travel.witchspace_thargoid_count; added++)
        bwi_elite_add_thargoid(flight, carry || added > 0);
}

/* MJP, &3555. The fuel is consumed and the crosshairs do not move. The player leaves by jumping
 * again, from slightly above or below the old system on the chart. */
static void enter_witchspace(elite_flight *flight) {
    bw_elite_game *game = flight->game;
    bwi_elite_load_ship_set(flight, WITCHSPACE_SHIP_SET);
    bwi_elite_show_tunnel(flight, BW_ELITE_SOUND_HYPERSPACE);
    bool carry = get_reset_carry(flight);
    bwi_elite_leave_bubble(flight);
    populate_witchspace(flight, carry);
    game->mis_jumped = true;
    game->off_course = !game->off_course;
    flight->player->view = BW_ELITE_FRONT;
    bwi_elite_reopen_view(flight);
}

// @stage BW_ELITE_STAGE_HYPERSPACE
/* TT18, &357C. */
static void perform_jump(elite_flight *flight, bool force_mis_jump) {
    bw_elite_game *game = flight->game;
    unsigned system = bwi_elite_get_destination(game);
    int distance = bwi_elite_is_selection_stale(game) ? 0 : bw_elite_game_distance(game, system);
    /* Play never reaches this with too little fuel. In most versions the fuel would underflow. */
    game->fuel = (uint8_t)(distance < game->fuel ? game->fuel - distance : 0);
    bwi_elite_show_tunnel(flight, BW_ELITE_SOUND_HYPERSPACE);

    bool can_fail = flight->rules->travel.witchspace_thargoid_count;
    int random_byte =
        can_fail && !force_mis_jump ? elite_draw_flight_random(flight, true).value : NO_RANDOM_BYTE;
    bool fails = can_fail && (force_mis_jump || random_byte >= MIS_JUMP_THRESHOLD);
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_HYPERSPACE, (int32_t)system, distance, fails,
                   random_byte);
    if (fails)
        enter_witchspace(flight);
    else if (bwi_elite_is_selection_stale(game))
        bwi_elite_enter_stale_system(flight);
    else /* the Electron has no mis-jumps, and selects the nearest system again */
        bwi_elite_enter_system(flight, can_fail ? system : bwi_elite_confirm_destination(game));
}

// @stage BW_ELITE_STAGE_COUNTDOWN
/* TT107, &4625. */
bool bwi_elite_advance_countdown(elite_flight *flight, bool force_mis_jump) {
    bw_elite_game *game = flight->game;
    if (!game->countdown || --game->countdown_ticks)
        return false;
    game->countdown--;
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_COUNTDOWN, game->countdown);
    if (game->countdown) {
        game->countdown_ticks = TICKS_PER_COUNT;
        return false;
    }
    perform_jump(flight, force_mis_jump);
    return true;
}
