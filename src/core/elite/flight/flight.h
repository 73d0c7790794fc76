/* The stages of a tick of the full game. Addresses are the cassette version's. */
#ifndef BEEBWORLD_CORE_ELITE_FLIGHT_FLIGHT_H
#define BEEBWORLD_CORE_ELITE_FLIGHT_FLIGHT_H

#include "beebworld/elite_game.h"
#include "core/bits/observe.h"
#include "core/elite/bubble/player.h"
#include "core/elite/bubble/random.h"
#include "core/elite/draw/draw.h"
#include "core/elite/flight/galaxy.h"

enum {
    ELITE_STICK_CENTRE = 128,
    ELITE_MAX_SPEED = 40,
    ELITE_MAX_FUEL = 70,
    ELITE_MAX_ALTITUDE = 255,

    ELITE_LASER_POWER = 0x7f, /* of a laser's byte */
    ELITE_BOMB_ACTIVE = 0x80, /* in the bomb's entry in the hold */
    ELITE_LAST_GOOD_IN_TONNES = BW_ELITE_ITEM_MINERALS
};

enum {
    ELITE_NO_KEYS = 0,
    ELITE_FLIGHT_KEYS = BW_ELITE_KEY_BOMB - 1, /* each of these is read individually */
    ELITE_VIEW_KEYS = BW_ELITE_KEY_HYPERSPACE - BW_ELITE_KEY_FRONT_VIEW,
    ELITE_CTRL_KEYS = BW_ELITE_KEY_GALACTIC_HYPERSPACE | BW_ELITE_KEY_MIS_JUMP,
    ELITE_ALL_KEYS = 2 * BW_ELITE_KEY_ESCAPE_POD - 1
};

enum { ELITE_PLANS_MISSION = 0x0c, ELITE_CARRYING_PLANS = 0x08 }; /* bits of `missions` */

/* The context of one tick. */
typedef struct elite_flight {
    bw_elite_game *game;
    bw_elite_bubble *bubble;
    bw_elite_player *player;
    const bw_elite_data *data;
    const bw_observer *observer;
    const elite_version *version;
    const elite_rules *rules;
    elite_update update;
    elite_drawing drawing;     /* its `divisor` is maintained because the altimeter reads it */
    uint8_t laser_power;       /* LAS: the power of this tick's shot, or 0 */
    uint8_t dust_speed;        /* DELT4: the speed before any collision */
    const bw_timing *timing;   /* never NULL */
    unsigned sync_point_count; /* the number passed so far */
    uint8_t sound_scratch;     /* the accumulator after the last sound */
    uint8_t slot_scratch;      /* XSAV, once `has_left_bubble` */
    bool has_left_bubble;      /* in this tick */
} elite_flight;

static inline const elite_rules *elite_get_rules(const bw_elite_game *game) {
    return elite_get_version(&game->bubble)->rules;
}

static inline bool elite_is_flight_over(const bw_elite_game *game) {
    return game->docked || game->bubble.player.dead;
}

static inline bool elite_is_autopilot_on(const elite_flight *flight) {
    return flight->rules->has_autopilot && flight->player->docking_computer;
}

static inline bool elite_is_bomb_active(const bw_elite_game *game) {
    return game->bubble.player.hold[BW_ELITE_ITEM_ENERGY_BOMB] & ELITE_BOMB_ACTIVE;
}

static inline bool elite_is_in_witchspace(const bw_elite_bubble *bubble) {
    return !elite_is_planet(bubble->slots[ELITE_PLANET_SLOT]) ||
           !(elite_is_in_safe_zone(bubble) || bubble->slots[ELITE_SUN_SLOT] == BW_ELITE_SUN);
}

static inline elite_random_result elite_draw_flight_random(elite_flight *flight, bool carry) {
    return elite_next_random(flight->bubble->random, carry);
}

/* Events for the ship being updated, and events with no ship. */
#define OBSERVE_SHIP(flight, stage, ...)                                                           \
    OBSERVE((flight)->observer, stage, (int32_t)(flight)->update.slot, &(flight)->update.ship,     \
            __VA_ARGS__)
#define OBSERVE_FLIGHT(flight, stage, ...)                                                         \
    OBSERVE((flight)->observer, stage, BW_NO_SLOT, nullptr, __VA_ARGS__)

static inline bool elite_has_flight(unsigned version) {
    return version < BW_ELITE_VERSIONS && bwi_elite_versions[version].rules;
}

/* Whether every index that a tick reads from `game` is in range. */
static inline bool elite_is_game_usable(const bw_elite_game *game) {
    return bwi_elite_is_usable(&game->bubble) && elite_has_flight(game->bubble.version) &&
           game->bubble.player.view <= BW_ELITE_RIGHT;
}

/* tick.c */

/* Initialises `flight`, which then points to itself and so must not be moved. */
void bwi_elite_begin_flight(elite_flight *flight, bw_elite_game *game, const bw_elite_data *data,
                            const bw_observer *observer);

/* Runs one iteration of the main loop. `keys` are those that the flight loop reads. */
void bwi_elite_run_main_loop(elite_flight *flight, uint32_t keys);

/* start.c */

/* Initialises the part of `game` outside its bubble, which must be zeroed. */
void bwi_elite_init_commander(bw_elite_game *game);

/* boot.c */

bool bwi_elite_can_boot(unsigned version);

/* pod.c */

void bwi_elite_use_escape_pod(elite_flight *flight);

/* catalogue.c */

/* Overwrites the variables that share two pages with the disc's catalogue, as reading it does. */
void bwi_elite_read_catalogue(elite_flight *flight);

/* system.c */

void bwi_elite_set_system(bw_elite_game *game, unsigned system);
void bwi_elite_empty_slots(elite_flight *flight);
/* Empties the slots, and resets the controls and instruments. */
void bwi_elite_leave_bubble(elite_flight *flight);
void bwi_elite_enter_system(elite_flight *flight, unsigned system);
void bwi_elite_enter_stale_system(elite_flight *flight);
void bwi_elite_load_ship_set(elite_flight *flight, unsigned ship_set);
void bwi_elite_show_tunnel(elite_flight *flight, bw_elite_sound sound);
void bwi_elite_launch_player(elite_flight *flight);
/* Restores the shields and energy, and stops any countdown. */
void bwi_elite_restore_shields_and_energy(elite_flight *flight);

/* chart.c */

/* The ship's position, which a mis-jump moves off its system. */
elite_chart_point bwi_elite_get_chart_position(const bw_elite_game *game);
/* The system that the crosshairs are on. */
unsigned bwi_elite_get_destination(const bw_elite_game *game);
/* Whether the crosshairs are still where a galactic jump left them, between systems. */
bool bwi_elite_is_selection_stale(const bw_elite_game *game);
elite_chart_point bwi_elite_get_crosshairs(const bw_elite_game *game);
/* The seeds from which the next system's bodies will be generated. */
elite_seeds bwi_elite_get_selected_seeds(const bw_elite_game *game);
void bwi_elite_set_destination(bw_elite_game *game, unsigned system);
/* Moves the crosshairs to the system nearest to `position`, and returns its number. */
unsigned bwi_elite_select_nearest_system(bw_elite_game *game, elite_chart_point position);
/* The same, for the crosshairs' current position. */
unsigned bwi_elite_confirm_destination(bw_elite_game *game);
bool bwi_elite_is_in_constrictor_system(const bw_elite_game *game);

/* hyperspace.c */

void bwi_elite_engage_drive(elite_flight *flight, bool galactic);
/* Returns true if the countdown ended and the ship jumped. */
bool bwi_elite_advance_countdown(elite_flight *flight, bool force_mis_jump);

/* clock.c */

/* Call this before reading or writing a value that the 50 Hz interrupt changes. */
void bwi_elite_pass_sync_point(elite_flight *flight);
/* Applies the tick's remaining interrupts. */
void bwi_elite_finish_interrupts(elite_flight *flight);
uint8_t *bwi_elite_access_laser_wait(elite_flight *flight);

/* sound.c. Each channel's timer is decremented by an interrupt, or on the Electron by a pass. */

bool bwi_elite_play_sound(void *context, bw_elite_sound sound, bool carry);
void bwi_elite_decrement_sound_timers(bw_elite_game *game);
void bwi_elite_stop_sounds(bw_elite_game *game);

static inline void elite_start_sound(elite_flight *flight, bw_elite_sound sound) {
    bwi_elite_play_sound(flight, sound, false);
}

/* keyboard.c */

/* Moves the sticks, changes the view and operates the hyperdrive. Returns the keys that the
 * flight loop reads. */
uint32_t bwi_elite_read_keys(elite_flight *flight, uint32_t held_keys);

/* controls.c */

/* Returns `keys` plus any that the docking computer presses. */
uint32_t bwi_elite_move_sticks(elite_flight *flight, uint32_t keys);
void bwi_elite_apply_controls(elite_flight *flight, uint32_t keys);
/* Missiles, the bomb, the jump, E.C.M., the pod and the docking computer. They may end the flight.
 */
void bwi_elite_use_equipment(elite_flight *flight, uint32_t keys);

/* views.c */

/* Also erases the laser shot and the message. */
void bwi_elite_clear_screen(elite_flight *flight);
void bwi_elite_reset_drawn_state(elite_flight *flight);
void bwi_elite_change_view(elite_flight *flight, uint8_t view);
/* Returns to the space view from another screen, with new stardust. */
void bwi_elite_reopen_view(elite_flight *flight);
void bwi_elite_jump_in_system(elite_flight *flight);

/* weapons.c */

void bwi_elite_fire_laser(elite_flight *flight, uint32_t keys);
/* Returns a block just below and ahead of the player, moving away at twice the player's speed. */
bw_elite_ship bwi_elite_make_ship_ahead(const elite_flight *flight);
void bwi_elite_fire_missile(elite_flight *flight);
void bwi_elite_detonate_bomb(elite_flight *flight);
void bwi_elite_advance_bomb(elite_flight *flight);

/* hits.c */

/* Angers the ship in `slot`, at which a missile has been fired. */
void bwi_elite_anger_target(elite_flight *flight, unsigned slot);
void bwi_elite_bomb_ship(elite_flight *flight);
/* The working copy must be transformed to the view. Returns the carry afterwards. */
bool bwi_elite_aim_at_ship(elite_flight *flight);
void bwi_elite_pay_bounty(elite_flight *flight);

/* contact.c */

/* Docking, scooping and collisions. They may end the flight. */
void bwi_elite_handle_contact(elite_flight *flight);
void bwi_elite_dock_player(elite_flight *flight, bool by_computer);

/* drawing.c */

void bwi_elite_load_drawing_state(elite_flight *flight);
void bwi_elite_store_drawing_state(elite_flight *flight);
/* Draws the working copy, or advances its explosion. */
void bwi_elite_draw_working_copy(elite_flight *flight, bool carry);

/* periodic.c */

void bwi_elite_drain_energy(bw_elite_player *player);
void bwi_elite_kill_player(elite_flight *flight, bw_elite_death cause);
/* Recharging, the station, the altitude and the sun's heat. It may end the flight. */
void bwi_elite_run_periodic_updates(elite_flight *flight);
void bwi_elite_update_equipment_timers(elite_flight *flight);
void bwi_elite_stop_ecm(elite_flight *flight);
void bwi_elite_cool_laser(elite_flight *flight, bool carry);
/* The top bytes of the position of `body`, ORed together without their signs. */
uint8_t bwi_elite_get_coarse_distance(const bw_elite_ship *body);

/* dust.c */

static inline unsigned elite_get_dust_count(const bw_elite_game *game) {
    const elite_rules *rules = elite_get_rules(game);
    return game->mis_jumped ? rules->travel.witchspace_dust_count : rules->dust_count;
}

void bwi_elite_randomise_dust(elite_flight *flight, bool carry);
/* Returns the carry after plotting the last particle. */
bool bwi_elite_move_dust(elite_flight *flight);

/* arrivals.c */

typedef struct elite_spawn_result {
    bool has_trader; /* one spawned, so the original re-enters the flight loop */
    bool carry;
} elite_spawn_result;

elite_spawn_result bwi_elite_spawn_ships(elite_flight *flight, bool carry);
/* Also adds its Thargon. Returns the carry. */
bool bwi_elite_add_thargoid(elite_flight *flight, bool carry);
uint8_t bwi_elite_compute_contraband_score(const bw_elite_player *player);

#endif
