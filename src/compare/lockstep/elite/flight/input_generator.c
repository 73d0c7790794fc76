#include "compare/lockstep/elite/flight/input_generator.h"

#include "core/elite/flight/flight.h"

#include <stdlib.h>

enum { ALL_KEYS = 2 * BW_ELITE_KEY_RIGHT_VIEW - 1, KEY_COUNT = 19, APPROACH_DISTANCE = 2500 };

typedef struct vector3 {
    int32_t x, y, z;
} vector3;

static vector3 get_ship_position(const bw_elite_ship *ship) {
    return (vector3){bw_elite_coordinate_value(ship->position[AXIS_X]),
                     bw_elite_coordinate_value(ship->position[AXIS_Y]),
                     bw_elite_coordinate_value(ship->position[AXIS_Z])};
}

static int32_t get_manhattan_length(vector3 target) {
    return abs(target.x) + abs(target.y) + abs(target.z);
}

static int clamp_magnitude(int64_t value, int limit) {
    return (int)(value > limit ? limit : value < -limit ? -limit : value);
}

/* `deflection` is the requested distance of `stick` from its centre. */
static uint32_t select_stick_key(uint8_t stick, int deflection, int dead_zone,
                                 uint32_t increase_key, uint32_t decrease_key) {
    int error = ELITE_STICK_CENTRE + deflection - stick;
    return error > dead_zone ? increase_key : error < -dead_zone ? decrease_key : 0;
}

static uint32_t select_roll_key(const bw_elite_game *game, int deflection) {
    return select_stick_key(game->roll_stick, deflection, 3, BW_ELITE_KEY_ROLL_LEFT,
                            BW_ELITE_KEY_ROLL_RIGHT);
}

static uint32_t select_pitch_key(const bw_elite_game *game, vector3 target) {
    int deflection = target.z > 0   ? clamp_magnitude((int64_t)target.y * 900 / (target.z + 1), 127)
                     : target.y < 0 ? -127
                                    : 127;
    if (abs(deflection) > 4 && abs(deflection) < 34)
        deflection = deflection < 0 ? -34 : 34; /* a smaller deflection does not turn the ship */
    return select_stick_key(game->pitch_stick, -deflection, 6, BW_ELITE_KEY_DIVE,
                            BW_ELITE_KEY_CLIMB);
}

/* Rolls until `target` is directly above or below, and pitches towards it. */
static uint32_t select_turn_keys(const bw_elite_game *game, vector3 target) {
    int deflection =
        clamp_magnitude((int64_t)target.x * 160 / (abs(target.y) + abs(target.z) / 64 + 1), 100);
    return select_roll_key(game, target.y < 0 ? deflection : -deflection) |
           select_pitch_key(game, target);
}

static uint32_t select_speed_key(const bw_elite_game *game, int speed) {
    int current_speed = game->bubble.player.speed;
    return current_speed < speed   ? BW_ELITE_KEY_FASTER
           : current_speed > speed ? BW_ELITE_KEY_SLOWER
                                   : 0;
}

static bool is_ahead(vector3 target, int cone_ratio) {
    return abs(target.x) + abs(target.y) < target.z / cone_ratio;
}

static int find_nearest_ship(const bw_elite_bubble *bubble) {
    int nearest_slot = BW_NO_SLOT;
    for (int slot = ELITE_SUN_SLOT + 1; slot < (int)bwi_elite_count_occupied_slots(bubble);
         slot++) {
        const bw_elite_ship *ship = &bubble->ships[slot];
        if (bubble->slots[slot] != BW_ELITE_MISSILE && !(ship->flags & BW_ELITE_EXPLODING) &&
            (nearest_slot < 0 ||
             get_manhattan_length(get_ship_position(ship)) <
                 get_manhattan_length(get_ship_position(&bubble->ships[nearest_slot]))))
            nearest_slot = slot;
    }
    return nearest_slot;
}

/* Sometimes requests an in-system jump. The cassette version reads that key only when no other
 * is down. */
static uint32_t select_travel_keys(elite_input_generator *generator, const bw_elite_game *game,
                                   vector3 target, int speed) {
    if (is_ahead(target, 8) && bwi_rng_next_one_in(&generator->rng, 24))
        return BW_ELITE_KEY_JUMP;
    return select_turn_keys(game, target) | select_speed_key(game, speed);
}

static uint32_t select_combat_keys(elite_input_generator *generator, const bw_elite_game *game) {
    const bw_elite_bubble *bubble = &game->bubble;
    int slot = find_nearest_ship(bubble);
    if (slot < 0) {
        vector3 planet = get_ship_position(&bubble->ships[ELITE_PLANET_SLOT]);
        return select_travel_keys(generator, game, (vector3){planet.y, -planet.x, -planet.z},
                                  ELITE_MAX_SPEED);
    }
    if (bwi_elite_count_type(bubble, BW_ELITE_MISSILE) && bwi_rng_next_one_in(&generator->rng, 60))
        return BW_ELITE_KEY_ECM;
    if (bubble->player.missile_lock != BW_ELITE_NO_LOCK && bwi_rng_next_one_in(&generator->rng, 20))
        return BW_ELITE_KEY_FIRE_MISSILE;
    if (bwi_rng_next_one_in(&generator->rng, 300))
        return BW_ELITE_KEY_ARM_MISSILE;

    vector3 target = get_ship_position(&bubble->ships[slot]);
    if (bubble->slots[slot] == BW_ELITE_CANISTER &&
        bubble->player.hold[BW_ELITE_ITEM_FUEL_SCOOPS]) {
        target.y += 32;
        return select_turn_keys(game, target) |
               select_speed_key(game, is_ahead(target, 4) ? 24 : 4);
    }
    bool fire = target.z > 0 && abs(target.x) < 100 && abs(target.y) < 100;
    int speed = is_ahead(target, 2) && target.z > 3000 ? ELITE_MAX_SPEED : 6;
    return select_turn_keys(game, target) | select_speed_key(game, speed) |
           (fire ? BW_ELITE_KEY_FIRE : 0);
}

static int32_t scale_component(uint16_t component, int32_t distance) {
    return elite_decode_signed8(get_high_byte(component)) * distance / ELITE_UNIT8;
}

/* Flies to a point in front of the slot, turns, and matches the station's roll on the way in. */
static uint32_t select_docking_keys(elite_input_generator *generator, const bw_elite_game *game) {
    const bw_elite_bubble *bubble = &game->bubble;
    if (bubble->player.docking_computer)
        return 0;
    if (!elite_is_in_safe_zone(bubble))
        return select_travel_keys(
            generator, game, get_ship_position(&bubble->ships[ELITE_PLANET_SLOT]), ELITE_MAX_SPEED);
    if (bwi_rng_next_one_in(&generator->rng, 1000))
        return BW_ELITE_KEY_DOCK;

    const bw_elite_ship *station = &bubble->ships[ELITE_STATION_SLOT];
    vector3 target = get_ship_position(station);
    vector3 approach_point = {target.x + scale_component(station->nose[AXIS_X], APPROACH_DISTANCE),
                              target.y + scale_component(station->nose[AXIS_Y], APPROACH_DISTANCE),
                              target.z + scale_component(station->nose[AXIS_Z], APPROACH_DISTANCE)};
    if (get_manhattan_length(approach_point) < 400)
        generator->on_final_approach = true;
    if (!generator->on_final_approach)
        return select_turn_keys(game, approach_point) |
               select_speed_key(game, is_ahead(approach_point, 3) ? 32 : 4);
    if (!is_ahead(target, 6) || (target.z > 900 && !is_ahead(target, 60)))
        return select_turn_keys(game, target) |
               select_speed_key(game, is_ahead(target, 10) ? 10 : 1);
    int tilt = scale_component(station->roof[AXIS_Y], 200);
    return select_roll_key(game,
                           clamp_magnitude(station->roof[AXIS_X] & SIGN16 ? -tilt : tilt, 127)) |
           select_pitch_key(game, target) | select_speed_key(game, 12);
}

static uint32_t select_skimming_keys(elite_input_generator *generator, const bw_elite_game *game) {
    vector3 sun = get_ship_position(&game->bubble.ships[ELITE_SUN_SLOT]);
    if (game->cabin_temperature >= 224)
        sun = (vector3){-sun.x, -sun.y, -sun.z};
    return select_travel_keys(generator, game, sun, ELITE_MAX_SPEED);
}

static uint32_t generate_key(rng_state *rng) {
    return 1u << bwi_rng_next_below(rng, KEY_COUNT);
}

static uint32_t select_random_keys(elite_input_generator *generator) {
    if (bwi_rng_next_one_in(&generator->rng, 12)) {
        generator->random_keys = bwi_rng_next_u32(&generator->rng) & (BW_ELITE_KEY_BOMB - 1);
        generator->random_keys &= bwi_rng_next_u32(&generator->rng);
    }
    return generator->random_keys |
           (bwi_rng_next_one_in(&generator->rng, 16) ? generate_key(&generator->rng) : 0);
}

static uint32_t select_goal_keys(elite_input_generator *generator, const bw_elite_game *game) {
    if (generator->goal == GOAL_RANDOM_KEYS)
        return select_random_keys(generator);
    if (game->bubble.player.view != BW_ELITE_FRONT)
        return BW_ELITE_KEY_FRONT_VIEW;
    switch (generator->goal) {
    case GOAL_COMBAT:
        return select_combat_keys(generator, game);
    case GOAL_DOCK:
        return select_docking_keys(generator, game);
    case GOAL_SKIM_SUN:
        return select_skimming_keys(generator, game);
    default:
        return 0;
    }
}

static void choose_goal(elite_input_generator *generator) {
    static const struct {
        input_goal goal;
        unsigned ticks;
    } choices[] = {{GOAL_COMBAT, 2000}, {GOAL_COMBAT, 1000},     {GOAL_COMBAT, 500},
                   {GOAL_DOCK, 3000},   {GOAL_DOCK, 1500},       {GOAL_SKIM_SUN, 2500},
                   {GOAL_IDLE, 100},    {GOAL_RANDOM_KEYS, 300}, {GOAL_RANDOM_KEYS, 500}};
    unsigned choice = bwi_rng_next_below(&generator->rng, COUNT_OF(choices));
    generator->goal = choices[choice].goal;
    generator->ticks_left = choices[choice].ticks;
    generator->on_final_approach = false;
}

uint32_t bwi_elite_generate_keys(elite_input_generator *generator, const bw_elite_game *game) {
    if (!generator->ticks_left)
        choose_goal(generator);
    generator->ticks_left--;
    if (bwi_rng_next_one_in(&generator->rng, 2000))
        return bwi_rng_next_u32(&generator->rng) & ALL_KEYS;
    /* It returns fire whatever its goal. */
    if (game->bubble.player.fore_shield < 200 && generator->goal != GOAL_RANDOM_KEYS &&
        game->bubble.player.view == BW_ELITE_FRONT && find_nearest_ship(&game->bubble) >= 0)
        return select_combat_keys(generator, game);
    return select_goal_keys(generator, game);
}
