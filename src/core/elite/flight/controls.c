/* From keys to the sticks, and from the sticks to the ship's roll, pitch and speed. */
#include "core/elite/flight/flight.h"
#include "core/elite/tactics/tactics.h"

enum {
    ROLL_PER_PRESS = 7,
    PITCH_PER_PRESS = 14,
    COMPUTER_MAX_SPEED = 22,
    COMPUTER_SPIN_STICK = 64,
    LONG_ROLL = 64,
    FINE_ROLL = 8,
    FINE_PITCH = 3,
    PLAYER_AS_SHIP = 0xe0
};

/* BUMP2, &2971, and REDU2, &2981. A press opposite to the stick's deflection centres it at once. */
static uint8_t move_stick(const bw_elite_game *game, uint8_t stick, int step, bool increase,
                          bool decrease) {
    int position = stick;
    if (increase) {
        position = position + step > UINT8_MAX ? UINT8_MAX : position + step;
        if (position < ELITE_STICK_CENTRE && !game->no_recentring)
            position = ELITE_STICK_CENTRE;
    }
    if (decrease) {
        position = position < step ? 1 : position - step;
        if (position >= ELITE_STICK_CENTRE && !game->no_recentring)
            position = ELITE_STICK_CENTRE;
    }
    return (uint8_t)position;
}

/* The Master's DOKEY, &6C90. The computer runs a docking ship's tactics for the player, and
 * returns `keys` with those that make the resulting turns. */
static uint32_t run_autopilot(elite_flight *flight, uint32_t keys) {
    bw_elite_game *game = flight->game;
    elite_update update = {.bubble = flight->bubble,
                           .data = flight->data,
                           .version = flight->version,
                           .type = PLAYER_AS_SHIP,
                           .ship = bw_elite_new_ship()};
    bw_elite_ship *ship = &update.ship;
    ship->nose[AXIS_Z] = BW_ELITE_UNIT;
    ship->side[AXIS_X] = BW_ELITE_UNIT | SIGN16;
    ship->speed = flight->player->speed;
    bwi_elite_steer_to_dock(&update);
    game->type_residue = PLAYER_AS_SHIP;

    flight->player->speed = (uint8_t)min_int(ship->speed, COMPUTER_MAX_SPEED);
    if (ship->acceleration)
        keys |= is_negative(ship->acceleration) ? BW_ELITE_KEY_SLOWER : BW_ELITE_KEY_FASTER;

    uint32_t roll_key = is_negative(ship->roll) ? BW_ELITE_KEY_ROLL_RIGHT : BW_ELITE_KEY_ROLL_LEFT;
    if (!(ship->roll & MAGNITUDE8)) {
        game->roll_stick = ELITE_STICK_CENTRE;
    } else if ((ship->roll & MAGNITUDE8) >= LONG_ROLL) { /* to match the station's roll */
        game->roll_stick = COMPUTER_SPIN_STICK;
        keys &= ~roll_key;
    } else {
        keys |= roll_key;
    }

    if (!(ship->pitch & MAGNITUDE8))
        game->pitch_stick = ELITE_STICK_CENTRE;
    else
        keys |= is_negative(ship->pitch) ? BW_ELITE_KEY_CLIMB : BW_ELITE_KEY_DIVE;
    return keys;
}

/* The first half of DOKEY, &4A7F. */
uint32_t bwi_elite_move_sticks(elite_flight *flight, uint32_t keys) {
    bw_elite_game *game = flight->game;
    if (elite_is_autopilot_on(flight))
        keys = run_autopilot(flight, keys);

    game->roll_stick = move_stick(game, game->roll_stick, ROLL_PER_PRESS,
                                  keys & BW_ELITE_KEY_ROLL_LEFT, keys & BW_ELITE_KEY_ROLL_RIGHT);
    /* Of two opposite keys, the one applied last takes precedence. */
    game->pitch_stick =
        move_stick(game, game->pitch_stick, PITCH_PER_PRESS, false, keys & BW_ELITE_KEY_CLIMB);
    game->pitch_stick =
        move_stick(game, game->pitch_stick, PITCH_PER_PRESS, keys & BW_ELITE_KEY_DIVE, false);

    return keys;
}

/* cntr, &295F. */
static uint8_t damp_stick(const elite_flight *flight, uint8_t stick) {

    if ((flight->game->no_damping && !elite_is_autopilot_on(flight)) || stick == ELITE_STICK_CENTRE)
        return stick;
    return (uint8_t)(stick < ELITE_STICK_CENTRE ? stick + 1 : stick - 1);
}

/* Flight loop part 2, &0F56. Small deflections are halved again, for fine aiming, and the carry
 * from the roll is added to the pitch. */
static void set_rates(elite_flight *flight) {
    bw_elite_game *game = flight->game;
    game->roll_stick = damp_stick(flight, damp_stick(flight, game->roll_stick));
    game->pitch_stick = damp_stick(flight, game->pitch_stick);

    uint8_t roll_deflection = game->roll_stick ^ ELITE_STICK_CENTRE;
    uint8_t roll = abs8(roll_deflection) / 4;
    bool carry = true;
    if (roll < FINE_ROLL) {
        carry = flight->rules->scratch.roll_carry_affects_pitch && roll % 2;
        roll /= 2;
    }

    uint8_t pitch_deflection = game->pitch_stick ^ ELITE_STICK_CENTRE;
    uint8_t pitch =
        (uint8_t)(((is_negative(pitch_deflection) ? (uint8_t)~pitch_deflection : pitch_deflection) +
                   4 + carry) /
                  16);
    if (pitch < FINE_PITCH)
        pitch /= 2;
    bwi_elite_set_rates(flight->player, roll | (roll_deflection & SIGN8),
                        pitch | (~pitch_deflection & SIGN8));
    flight->player->zero_roll_negative = is_negative(roll_deflection);
    flight->player->zero_pitch_negative = !is_negative(pitch_deflection);
}

// @stage BW_ELITE_STAGE_CONTROLS
void bwi_elite_apply_controls(elite_flight *flight, uint32_t keys) {
    bw_elite_player *player = flight->player;
    set_rates(flight);
    if (keys & BW_ELITE_KEY_FASTER && player->speed < ELITE_MAX_SPEED)
        player->speed++;
    if (keys & BW_ELITE_KEY_SLOWER && player->speed != 1)
        player->speed--; /* from 0, which play never reaches, this wraps round */
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_CONTROLS, flight->game->roll_stick,
                   flight->game->pitch_stick, player->roll, player->pitch, player->speed);
}

static void use_docking_computer(elite_flight *flight) {
    uint8_t fitted = flight->player->hold[BW_ELITE_ITEM_DOCKING_COMPUTER];
    if (flight->rules->has_autopilot) {
        if (fitted)
            flight->player->docking_computer = fitted;
    } else if (fitted & 1 && elite_is_in_safe_zone(flight->bubble) &&
               !(flight->bubble->ships[ELITE_STATION_SLOT].ai & ELITE_AI_ACTIVE)) {
        bwi_elite_dock_player(flight, true);
    }
}

static bool can_escape(const elite_flight *flight) {
    return flight->game->escape_pod &&
           !(elite_is_in_witchspace(flight->bubble) &&
             flight->rules->travel.pod_in_witchspace == ELITE_POD_IS_DISABLED);
}

// @stage BW_ELITE_STAGE_ECM
static void use_defences(elite_flight *flight, uint32_t keys) {
    if (keys & BW_ELITE_KEY_BOMB)
        bwi_elite_detonate_bomb(flight);
    if (keys & BW_ELITE_KEY_CANCEL_DOCK && flight->rules->has_autopilot)
        flight->player->docking_computer = 0;
    if (keys & BW_ELITE_KEY_ESCAPE_POD && can_escape(flight)) {
        bwi_elite_use_escape_pod(flight);
        return;
    }
    if (keys & BW_ELITE_KEY_JUMP)
        bwi_elite_jump_in_system(flight);
    if (keys & BW_ELITE_KEY_ECM && flight->player->hold[BW_ELITE_ITEM_ECM] &&
        !flight->bubble->ecm_ticks) {
        flight->game->own_ecm--;
        bwi_elite_start_ecm(&flight->update);
        OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_ECM, ELITE_ECM_TICKS);
    }
}

/* Flight loop part 3, &0FB7. */
void bwi_elite_use_equipment(elite_flight *flight, uint32_t keys) {
    bw_elite_player *player = flight->player;
    if (keys & BW_ELITE_KEY_UNARM_MISSILE && flight->game->missiles) {
        bwi_elite_clear_missile_lock(player);
        elite_start_sound(flight, BW_ELITE_SOUND_LOW_BEEP);
    }
    bool locked = !is_negative(player->missile_lock);
    if (keys & BW_ELITE_KEY_ARM_MISSILE && flight->game->missiles && !locked)
        player->missile_armed = BW_ELITE_FITTED;

    /* Firing with no lock also skips the keys that follow. */
    bool fire = keys & BW_ELITE_KEY_FIRE_MISSILE;
    if (fire && locked)
        bwi_elite_fire_missile(flight);
    if (!fire || locked)
        use_defences(flight, keys);
    if (keys & BW_ELITE_KEY_DOCK && !elite_is_flight_over(flight->game))
        use_docking_computer(flight);
}

uint32_t bw_elite_game_lacks(const bw_elite_game *game, uint32_t keys) {
    const bw_elite_player *player = &game->bubble.player;
    const struct {
        uint32_t keys;
        bool is_fitted;
    } requirements[] = {
        {BW_ELITE_KEY_FIRE, game->lasers[player->view % COUNT_OF(game->lasers)]},
        {BW_ELITE_KEY_BOMB, player->hold[BW_ELITE_ITEM_ENERGY_BOMB]},
        {BW_ELITE_KEY_ARM_MISSILE | BW_ELITE_KEY_UNARM_MISSILE | BW_ELITE_KEY_FIRE_MISSILE,
         game->missiles},
        {BW_ELITE_KEY_ECM, player->hold[BW_ELITE_ITEM_ECM]},
        {BW_ELITE_KEY_DOCK | BW_ELITE_KEY_CANCEL_DOCK,
         player->hold[BW_ELITE_ITEM_DOCKING_COMPUTER]},
        {BW_ELITE_KEY_GALACTIC_HYPERSPACE, game->galactic_drive},
        {BW_ELITE_KEY_ESCAPE_POD, game->escape_pod}};
    uint32_t unusable_keys = 0;
    for (size_t i = 0; i < COUNT_OF(requirements); i++)
        unusable_keys |= requirements[i].is_fitted ? 0 : requirements[i].keys;
    return keys & unusable_keys;
}
