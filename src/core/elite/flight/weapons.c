/* The player's laser, missiles and energy bomb. */
#include "core/elite/flight/flight.h"
#include "core/elite/tactics/tactics.h"

enum {
    LASER_CONTINUOUS = 0x80,
    LASER_WAIT_MASK = 0xfa,
    LASER_CUTOFF_TEMPERATURE = 242,
    LASER_HEAT_PER_SHOT = 8,
    SIGHTS_LEFT = 124,
    SIGHTS_TOP = 92,
    BEAM_JITTER_MASK = 7, /* a mask */
    MISSILE_BELOW = 28,
    MISSILE_AHEAD = 14
};

enum { BOLT_TOP = 3, BOLT_HEIGHT = 128, BOLT_STEP = 32, BOLTS_PER_TICK = 4 };

// @stage BW_ELITE_STAGE_LASER
/* The end of flight loop part 3, and LASLI, &2A5B. */
void bwi_elite_fire_laser(elite_flight *flight, uint32_t keys) {
    bw_elite_game *game = flight->game;
    uint8_t laser = game->lasers[flight->player->view];
    flight->laser_power = 0;
    game->laser_fired = !*bwi_elite_access_laser_wait(flight) && keys & BW_ELITE_KEY_FIRE &&
                        laser && game->laser_temperature < LASER_CUTOFF_TEMPERATURE;
    if (!game->laser_fired)
        return;

    flight->laser_power = game->laser_showing = laser & ELITE_LASER_POWER;
    elite_random_result random =
        elite_draw_flight_random(flight, bwi_elite_play_sound(flight, BW_ELITE_SOUND_LASER, false));
    game->laser_y = (uint8_t)(SIGHTS_TOP + (random.value & BEAM_JITTER_MASK) + random.carry);
    random = elite_draw_flight_random(flight, false);
    game->laser_x = (uint8_t)(SIGHTS_LEFT + (random.value & BEAM_JITTER_MASK) + random.carry);
    game->laser_temperature += LASER_HEAT_PER_SHOT;
    bwi_elite_drain_energy(flight->player);
    *bwi_elite_access_laser_wait(flight) = laser & LASER_CONTINUOUS ? 0 : laser & LASER_WAIT_MASK;
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_LASER, flight->laser_power, game->laser_temperature);
}

/* FRS1, &2466. The top bit of the lock is carried into the speed. */
bw_elite_ship bwi_elite_make_ship_ahead(const elite_flight *flight) {
    carry_result target = rotate_left(flight->player->missile_lock, false);
    bw_elite_ship ship = bw_elite_new_ship();
    ship.position[AXIS_Y] = SIGN24 | MISSILE_BELOW;
    ship.position[AXIS_Z] = MISSILE_AHEAD;
    ship.nose[AXIS_Z] = BW_ELITE_UNIT;
    ship.side[AXIS_X] = BW_ELITE_UNIT | SIGN16;
    ship.ai = ELITE_AI_ACTIVE | target.value;
    ship.speed = rotate_left(flight->player->speed, target.carry).value;
    return ship;
}

// @stage BW_ELITE_STAGE_MISSILE_FIRED
/* FRMIS, &248C. */
void bwi_elite_fire_missile(elite_flight *flight) {
    uint8_t target = flight->player->missile_lock;
    bw_elite_ship missile = bwi_elite_make_ship_ahead(flight);

    bool jammed = bwi_elite_add_ship(flight->bubble, flight->data, BW_ELITE_MISSILE, &missile,
                                     flight->observer) < 0;
    if (jammed) {
        bwi_elite_show_message(&flight->update, ELITE_MESSAGE_MISSILE_JAMMED);
    } else {
        bwi_elite_anger_target(flight, target);
        bwi_elite_clear_missile_lock(flight->player);
        flight->game->missiles--;
        elite_start_sound(flight, BW_ELITE_SOUND_LAUNCH);
    }
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_MISSILE_FIRED, target, flight->game->missiles, jammed);
}

/* The Master's BOMBON, &31ED: a zigzag from the right of the view to the left. */
static void generate_bolt(elite_flight *flight, bool carry) {
    bw_elite_game *game = flight->game;
    for (unsigned i = 0; i < BW_ELITE_BOLT; i++) {
        elite_random_result random = elite_draw_flight_random(flight, i == 0 && carry);
        game->bolt_y[i] = (uint8_t)(random.value % BOLT_HEIGHT + BOLT_TOP + random.carry);
        game->bolt_x[i] =
            (uint8_t)(BW_ELITE_VIEW_WIDTH - BOLT_STEP * i + random.previous % BOLT_STEP);
    }
    game->bolt_x[0] = BW_ELITE_VIEW_WIDTH - 1;
    game->bolt_x[BW_ELITE_BOLT - 1] = 0;
}

// @stage BW_ELITE_STAGE_BOMB
/* A fitted bomb is seven set bits. It is active while they are being shifted out. */
void bwi_elite_detonate_bomb(elite_flight *flight) {
    uint8_t *bomb = &flight->player->hold[BW_ELITE_ITEM_ENERGY_BOMB];
    bool is_active = elite_is_bomb_active(flight->game),
         draws_bolts = flight->rules->weapons.bomb_draws_bolts;
    if (!*bomb || (draws_bolts && is_active))
        return;
    *bomb = (uint8_t)(*bomb << 1);
    if (draws_bolts)
        generate_bolt(flight, false);
    if (!is_active)
        OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_BOMB, 0);
}

/* The start of flight loop part 13, &1229. */
void bwi_elite_advance_bomb(elite_flight *flight) {
    bw_elite_game *game = flight->game;
    uint8_t *bomb = &flight->player->hold[BW_ELITE_ITEM_ENERGY_BOMB];
    if (!elite_is_bomb_active(game))
        return;
    *bomb = (uint8_t)(*bomb << 1);
    if (!flight->rules->weapons.bomb_draws_bolts)
        return;
    for (int flash = 0; flash < BOLTS_PER_TICK; flash++) {
        elite_start_sound(flight, BW_ELITE_SOUND_BOMB);
        generate_bolt(flight, true);
    }
    enum { LAST = BW_ELITE_BOLT - 1 };
    const uint8_t line[] = {game->bolt_x[LAST - 1], game->bolt_y[LAST - 1], game->bolt_x[LAST],
                            game->bolt_y[LAST]};
    flight->drawing.divisor = bwi_elite_get_line_divisor(flight->version, line);
}
