/* Ship spawning, once in 256 ticks. Probabilities are out of 256. Each function that spawns
 * returns the original's carry afterwards. */
#include "core/elite/flight/flight.h"

enum {
    TRAFFIC_PROBABILITY = 35,
    MAX_JUNK = 3,

    ALIEN_RANDOM_VALUE = 136,
    AGGRESSIVE = 0xc0,
    THARGOID_AI = 0xff,
    CONSTRICTOR_AI = 0xf9,
    COUGAR_AI = 0x79, /* no tactics until it is shot at */
    COUGAR_SPEED = 18,

    HUNTING_CONSTRICTOR = 0x01, /* bits of `missions` */
    CONSTRICTOR_DESTROYED = 0x02
};

/* The minimum random byte for each outcome. */
enum {
    ECM_THRESHOLD = 245,
    HUNTER_ECM_THRESHOLD = 200,
    THARGOID_THRESHOLD = 200,

    EARLY_ROCK_THRESHOLD = 5, /* otherwise a canister */
    ROCK_THRESHOLD = 10,      /* below this it may be a canister */
    HERMIT_THRESHOLD = 252
};

/* The initial state of traders and junk. */
enum {
    TRAFFIC_Z = 38 << 8,
    TRAFFIC_X_OFFSET = 2 << 8,
    MIN_DRIFT_SPEED = 16,
    JUNK_SPEED_MASK = 31,
    JUNK_SPIN = 0x6f, /* ORed into a random roll counter, so that it lasts */
    HERMIT_AI = 15    /* its type number, which is left in the accumulator */
};

/* Masks on a random byte, and on the planet's distance. */
enum {
    PACK_SIZE_MASK = 3,
    PIRATE_TYPE_MASK = 7,
    HUNTER_TYPE_MASK = 3,
    GOVERNMENT_MASK = 7,
    NO_COUGAR_MASK = 0x3e
};

/* A ship being initialised, and the random number that will select its type. */
typedef struct pending_ship {
    bw_elite_ship ship;
    elite_random_result random;
} pending_ship;

// @stage BW_ELITE_STAGE_ARRIVAL
static void report_arrival(elite_flight *flight, bw_elite_arrival arrival, uint8_t random_byte) {
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_ARRIVAL, arrival, random_byte);
}

/* Returns the carry, which is set if the ship was added. */
static bool add_ship(elite_flight *flight, unsigned type, bw_elite_ship *ship) {
    return bwi_elite_add_ship(flight->bubble, flight->data, type, ship, flight->observer) >= 0;
}

static uint32_t get_random_sign(uint8_t random_byte) {
    return is_negative(random_byte) ? SIGN24 : 0;
}

/* A random aggression, with an E.C.M. if `random_byte` is at least `ecm_threshold`. */
static uint8_t make_fighter_ai(uint8_t random_byte, uint8_t ecm_threshold) {
    return rotate_left(random_byte, random_byte >= ecm_threshold).value | AGGRESSIVE;
}

/* Ze, &4435: a fighter in one of the four corners ahead. */
static pending_ship make_fighter(elite_flight *flight, bool carry) {
    uint32_t distance = (uint32_t)flight->rules->spawning.fighter_distance << 8;
    elite_random_result random = elite_draw_flight_random(flight, carry);
    pending_ship fighter = {.ship = bw_elite_new_ship()};
    fighter.ship.position[AXIS_X] = distance | get_random_sign(random.value);
    fighter.ship.position[AXIS_Y] = distance | get_random_sign(random.previous);
    fighter.ship.position[AXIS_Z] = distance;
    bool draws_aggression = flight->rules->spawning.draws_random_aggression;
    fighter.ship.ai = make_fighter_ai(
        draws_aggression ? elite_draw_flight_random(flight, random.carry).value : random.previous,
        ECM_THRESHOLD);
    fighter.random = elite_draw_flight_random(flight, false);
    return fighter;
}

/* GTHG, &353D. */
bool bwi_elite_add_thargoid(elite_flight *flight, bool carry) {
    bw_elite_ship ship = make_fighter(flight, carry).ship;
    ship.ai = THARGOID_AI;
    add_ship(flight, BW_ELITE_THARGOID, &ship);
    return add_ship(flight, BW_ELITE_THARGON, &ship);
}

static bool spawn_thargoid(elite_flight *flight, uint8_t random_byte) {
    report_arrival(flight, BW_ELITE_THARGOID_ARRIVES, random_byte);
    return bwi_elite_add_thargoid(flight, true);
}

/* Main game loop part 1, &446B. */
static void spawn_trader(elite_flight *flight, bw_elite_ship *ship, elite_random_result random) {
    report_arrival(flight, BW_ELITE_TRADER_ARRIVES, random.value);
    if (flight->version->has_traits)
        random = elite_draw_flight_random(flight, random.carry);
    ship->ai = ship->roll = random.value / 2;
    ship->speed = MIN_DRIFT_SPEED | (ship->ai & flight->rules->spawning.trader_speed_mask);
    unsigned type = BW_ELITE_COBRA_MK3_TRADER;
    if (flight->version->has_traits) {
        random = elite_draw_flight_random(flight, false);
        if (!is_negative(random.value)) {
            ship->ai |= AGGRESSIVE;
            ship->traits = BW_ELITE_DOCKING;
        }
        type += ((is_negative(random.value) ? random.value : ship->ai) & 2u) + random.carry;
    }
    add_ship(flight, type, ship);
}

/* Junk either tumbles in place or drifts. */
static bool spawn_junk(elite_flight *flight, bw_elite_ship *ship, elite_random_result random) {
    ship->roll = random.value | JUNK_SPIN;
    if (random.carry)
        ship->pitch = random.previous | MAGNITUDE8;
    else
        ship->speed = MIN_DRIFT_SPEED | (random.previous & JUNK_SPEED_MASK);

    uint8_t type_selector = elite_draw_flight_random(flight, random.carry).value;
    report_arrival(flight, BW_ELITE_JUNK_ARRIVES, type_selector);
    if (!flight->version->has_traits)
        return add_ship(
            flight, type_selector < EARLY_ROCK_THRESHOLD ? BW_ELITE_CANISTER : BW_ELITE_ASTEROID,
            ship);
    if (type_selector < HERMIT_THRESHOLD || !flight->rules->spawning.has_hermits)
        return add_ship(
            flight, BW_ELITE_CANISTER + (type_selector & 1u) + (type_selector >= ROCK_THRESHOLD),
            ship);
    ship->ai = HERMIT_AI;
    return add_ship(flight, BW_ELITE_ROCK_HERMIT, ship);
}

/* Main game loop part 2, &447D. */
static elite_spawn_result spawn_traffic(elite_flight *flight, bool carry) {
    const bw_elite_bubble *bubble = flight->bubble;
    unsigned junk_count = flight->version->has_traits
                              ? bwi_elite_count_junk(bubble)
                              : bwi_elite_count_type(bubble, BW_ELITE_ASTEROID);
    if (elite_draw_flight_random(flight, carry).value >= TRAFFIC_PROBABILITY ||
        junk_count >= MAX_JUNK)
        return (elite_spawn_result){.carry = true};

    bw_elite_ship ship = bw_elite_new_ship();
    elite_random_result random = elite_draw_flight_random(flight, false);
    ship.position[AXIS_X] =
        random.value | get_random_sign(random.value) | (random.carry ? TRAFFIC_X_OFFSET : 0);
    ship.position[AXIS_Y] = random.previous | get_random_sign(random.previous);
    ship.position[AXIS_Z] = TRAFFIC_Z;

    random = elite_draw_flight_random(flight, false);
    bool has_trader = random.overflow || bubble->variant_rules & BW_ELITE_ONLY_TRADERS;
    if (has_trader)
        spawn_trader(flight, &ship, random);
    else if (!elite_is_in_safe_zone(bubble))
        random.carry = spawn_junk(flight, &ship, random);
    return (elite_spawn_result){has_trader, random.carry};
}

/* BAD, &465F. Slaves and narcotics count double. */
uint8_t bwi_elite_compute_contraband_score(const bw_elite_player *player) {
    const uint8_t *hold = player->hold;
    carry_result doubled =
        rotate_left((uint8_t)(hold[BW_ELITE_ITEM_SLAVES] + hold[BW_ELITE_ITEM_NARCOTICS]), false);
    return add8(doubled.value, hold[BW_ELITE_ITEM_FIREARMS], doubled.carry).value;
}

/* The disc's ship file may lack the selected type, so it tries each lower type in turn. */
static bool spawn_pirate(elite_flight *flight, bw_elite_ship *ship, bool carry) {
    elite_random_result random = elite_draw_flight_random(flight, carry);
    if (!flight->version->has_traits)
        return add_ship(flight, random.value & 2 ? BW_ELITE_MAMBA : BW_ELITE_SIDEWINDER, ship);
    random = elite_draw_flight_random(flight, random.carry);
    unsigned type_selector = random.value & random.previous & PIRATE_TYPE_MASK;
    bool added = add_ship(flight, BW_ELITE_SIDEWINDER + type_selector + random.carry, ship);
    while (!added && type_selector && flight->version->has_ship_sets)
        added = add_ship(flight, BW_ELITE_SIDEWINDER + --type_selector, ship);
    return added;
}

/* Main game loop part 4, &4529, from its last random number: one to four pirates at one
 * position. */
static bool spawn_pirate_pack(elite_flight *flight, pending_ship *pirate) {
    report_arrival(flight, BW_ELITE_PIRATES_ARRIVE, pirate->random.value);
    flight->game->quiet_spells = pirate->random.value & PACK_SIZE_MASK;
    bool carry = true;
    for (int i = 0; i <= flight->game->quiet_spells; i++)
        carry = spawn_pirate(flight, &pirate->ship, carry);
    return carry;
}

/* One of the four types from the Mamba up. The last is the cassette's Thargoid, which is rare,
 * and the Electron's trader. */
static bool spawn_early_hunter(elite_flight *flight, pending_ship *hunter) {
    unsigned first_type_number = bw_elite_type_number(flight->bubble->version, BW_ELITE_MAMBA);
    unsigned type = bwi_elite_number_to_type(
        flight->version, first_type_number + (hunter->random.value & HUNTER_TYPE_MASK));
    if (type != BW_ELITE_THARGOID) {
        report_arrival(flight, BW_ELITE_HUNTER_ARRIVES, hunter->random.value);
        hunter->ship.ai = make_fighter_ai(hunter->random.previous, HUNTER_ECM_THRESHOLD);
        return add_ship(flight, type, &hunter->ship);
    }
    uint8_t random_byte = elite_draw_flight_random(flight, true).value;
    if (random_byte >= THARGOID_THRESHOLD)
        return spawn_thargoid(flight, random_byte);
    report_arrival(flight, BW_ELITE_NOBODY_ARRIVES, random_byte);
    return false;
}

/* In the Constrictor's system, the disc gives any hunter the Constrictor's `ai`. */
static bool spawn_hunter(elite_flight *flight, pending_ship *hunter) {
    uint8_t missions = flight->player->missions;
    bool in_constrictor_system = bwi_elite_is_in_constrictor_system(flight->game);
    bool hunting_constrictor = in_constrictor_system && missions & HUNTING_CONSTRICTOR;
    report_arrival(flight, BW_ELITE_HUNTER_ARRIVES, hunter->random.value);
    if (in_constrictor_system)
        hunter->ship.ai = CONSTRICTOR_AI;
    if (hunting_constrictor && !(missions & CONSTRICTOR_DESTROYED) &&
        !bwi_elite_count_type(flight->bubble, BW_ELITE_CONSTRICTOR))
        return add_ship(flight, BW_ELITE_CONSTRICTOR, &hunter->ship);
    if (flight->rules->spawning.hunters_spawn_hostile) {
        hunter->ship.traits = BW_ELITE_HOSTILE;
        hunter->ship.ai = make_fighter_ai(
            elite_draw_flight_random(flight, hunting_constrictor).value, HUNTER_ECM_THRESHOLD);
    }
    return add_ship(flight, BW_ELITE_COBRA_MK3_PIRATE + (hunter->random.value & HUNTER_TYPE_MASK),
                    &hunter->ship);
}

/* The probability rises as the government weakens, and is 1 in an anarchy. */
static bool spawn_outlaws(elite_flight *flight, bool carry) {
    const elite_spawn_rules *rules = &flight->rules->spawning;
    uint8_t government = flight->game->government;
    elite_random_result random = elite_draw_flight_random(flight, carry);
    if (government && (random.value >= rules->outlaw_probability ||
                       (random.value & GOVERNMENT_MASK) < government)) {
        report_arrival(flight, BW_ELITE_NOBODY_ARRIVES, random.value);
        return random.value >= rules->outlaw_probability;
    }
    pending_ship outlaw = make_fighter(flight, government || random.carry);
    if (outlaw.random.value >= rules->hunter_probability)
        return spawn_pirate_pack(flight, &outlaw);
    flight->game->quiet_spells++;
    return flight->version->has_traits ? spawn_hunter(flight, &outlaw)
                                       : spawn_early_hunter(flight, &outlaw);
}

/* The rarest arrivals. The planet's position is used as another random number. */
static bool spawn_aliens(elite_flight *flight, bw_elite_ship *ship) {
    if (flight->bubble->ships[ELITE_PLANET_SLOT].position[AXIS_Z] & NO_COUGAR_MASK)
        return spawn_outlaws(flight, spawn_thargoid(flight, ALIEN_RANDOM_VALUE));
    report_arrival(flight, BW_ELITE_COUGAR_ARRIVES, ALIEN_RANDOM_VALUE);
    ship->speed = COUGAR_SPEED;
    ship->ai = COUGAR_AI;
    return add_ship(flight, BW_ELITE_COUGAR, ship);
}

/* In the second mission, Thargoids attack a player who carries the plans. */
static bool spawn_plans_thargoid(elite_flight *flight) {
    unsigned progress = flight->player->missions & ELITE_PLANS_MISSION;
    if (progress != ELITE_CARRYING_PLANS)
        return progress > ELITE_CARRYING_PLANS;
    uint8_t random_byte = elite_draw_flight_random(flight, true).value;
    return random_byte >= flight->rules->spawning.plans_thargoid_threshold &&
           spawn_thargoid(flight, random_byte);
}

static bool advance_spawn_delay(bw_elite_game *game) {
    if (is_negative((uint8_t)(game->quiet_spells - 1)))
        return true;
    game->quiet_spells--;
    return false;
}

/* Main game loop part 3, &44EA. Contraband attracts the police; once they are present, so does
 * legal status. No outlaws spawn while police are present. */
static bool spawn_police_or_outlaws(elite_flight *flight) {
    carry_result police_probability =
        rotate_left(bwi_elite_compute_contraband_score(flight->player), false);
    if (bwi_elite_count_type(flight->bubble, BW_ELITE_VIPER))
        police_probability.value |= flight->player->legal_status;
    pending_ship police = make_fighter(flight, police_probability.carry);
    if (flight->rules->spawning.has_cougar && police.random.value == ALIEN_RANDOM_VALUE)
        return spawn_aliens(flight, &police.ship);
    bool carry = police.random.value >= police_probability.value;
    if (!carry) {
        report_arrival(flight, BW_ELITE_POLICE_ARRIVE, police.random.value);
        carry = add_ship(flight, BW_ELITE_VIPER, &police.ship);
    }
    if (bwi_elite_count_type(flight->bubble, BW_ELITE_VIPER) || !advance_spawn_delay(flight->game))
        return carry;
    return spawn_outlaws(flight,
                         flight->version->has_traits ? spawn_plans_thargoid(flight) : carry);
}

elite_spawn_result bwi_elite_spawn_ships(elite_flight *flight, bool carry) {
    elite_spawn_result spawn_result = spawn_traffic(flight, carry);
    if (!spawn_result.has_trader && !elite_is_in_safe_zone(flight->bubble))
        spawn_result.carry = spawn_police_or_outlaws(flight);
    return spawn_result;
}
