#include "compare/lockstep/elite/flight/cases.h"

#include "core/elite/bubble/memory.h"
#include "core/elite/flight/explosion.h"
#include "core/elite/flight/flight.h"
#include "core/elite/tactics/tactics.h"

enum { CONSTRICTOR_GALAXY = 1, CONSTRICTOR_SYSTEM = 193, KEY_COUNT = 19 };

#define RANDOM_CHOICE(from, ...)                                                                   \
    ((const uint8_t[]){                                                                            \
        __VA_ARGS__})[bwi_rng_next_below(from, sizeof((const uint8_t[]){__VA_ARGS__}))]

static uint8_t generate_sparse_byte(rng_state *rng, uint32_t odds, unsigned limit) {
    return bwi_rng_next_one_in(rng, odds) ? (uint8_t)bwi_rng_next_below(rng, limit) : 0;
}

static void fuzz_equipment(bw_elite_game *game, rng_state *rng) {
    bw_elite_player *player = &game->bubble.player;
    for (unsigned view = 0; view < COUNT_OF(game->lasers); view++)
        game->lasers[view] =
            RANDOM_CHOICE(rng, 0, BW_ELITE_PULSE_LASER, BW_ELITE_MINING_LASER, BW_ELITE_BEAM_LASER,
                          BW_ELITE_BEAM_LASER, BW_ELITE_MILITARY_LASER, BW_ELITE_MILITARY_LASER);
    game->missiles = RANDOM_CHOICE(rng, 0, 1, 3, 4, 4);
    game->fuel = (uint8_t)bwi_rng_next_below(rng, ELITE_MAX_FUEL + 1);
    game->hold_limit = RANDOM_CHOICE(rng, 22, 37);
    game->no_damping = bwi_rng_next_one_in(rng, 10);
    game->no_recentring = bwi_rng_next_one_in(rng, 10);
    game->frames_per_tick = (uint8_t)bwi_rng_next_between(rng, 1, 6);
    bool has_cargo = bwi_rng_next_one_in(rng, 2);
    for (unsigned goods = 0; has_cargo && goods < ELITE_GOODS_COUNT; goods++)
        player->hold[goods] = generate_sparse_byte(rng, 3, 12);
    player->hold[BW_ELITE_ITEM_ECM] = RANDOM_CHOICE(rng, 0, 0xff, 0xff);
    player->hold[BW_ELITE_ITEM_FUEL_SCOOPS] = RANDOM_CHOICE(rng, 0, 0xff, 0xff, 0xff);
    player->hold[BW_ELITE_ITEM_ENERGY_BOMB] = RANDOM_CHOICE(rng, 0, 0x7f);
    player->hold[BW_ELITE_ITEM_ENERGY_UNIT] = RANDOM_CHOICE(rng, 0, 1, 2);
    player->hold[BW_ELITE_ITEM_DOCKING_COMPUTER] = RANDOM_CHOICE(rng, 0, 0xff);
    player->legal_status = generate_sparse_byte(rng, 3, 256);
    player->kills = RANDOM_CHOICE(rng, 0, 17, 254, 255);
    player->missions =
        elite_get_version(&game->bubble)->has_traits ? generate_sparse_byte(rng, 2, 16) : 0;
    for (unsigned i = 0; i < COUNT_OF(game->bubble.random); i++)
        game->bubble.random[i] = bwi_rng_next_byte(rng);
}

static void generate_flight_plan(elite_flight_plan *plan, bw_elite_version version,
                                 rng_state *rng) {
    bw_elite_game_init(&plan->game, version);
    plan->game.sound = false; /* journeys.c turns it on in some cases */
    fuzz_equipment(&plan->game, rng);
    plan->galaxy = bwi_rng_next_below(rng, BW_ELITE_GALAXIES);
    plan->system = bwi_rng_next_below(rng, BW_ELITE_SYSTEMS);
    if (bwi_rng_next_one_in(rng, 8)) {
        plan->galaxy = CONSTRICTOR_GALAXY;
        plan->system = CONSTRICTOR_SYSTEM;
    }
    plan->entry = bwi_rng_next_one_in(rng, 3) ? BW_ELITE_LAUNCHED : BW_ELITE_ARRIVED;
    plan->generator = (elite_input_generator){.rng = bwi_rng_seed_case(bwi_rng_next_u32(rng), 0)};
}

void bwi_elite_plan_flight(elite_flight_plan *plan, bw_elite_version version, uint64_t seed,
                           uint64_t index) {
    rng_state rng = bwi_rng_seed_case(seed, index);
    generate_flight_plan(plan, version, &rng);
}

static void randomise_position(bw_elite_ship *ship, rng_state *rng, int range) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        ship->position[axis] = bw_elite_coordinate(bwi_rng_next_between(rng, -range, range));
}

static void randomise_orientation(bw_elite_ship *ship, rng_state *rng, unsigned max_count) {
    for (int pass = 0; pass < 2; pass++) {
        bool negative = bwi_rng_next_one_in(rng, 2);
        for (unsigned remaining = bwi_rng_next_below(rng, max_count); remaining; remaining--)
            bwi_elite_rotate_pair(ship->roof, pass ? ship->side : ship->nose, negative);
    }
}

/* Places `ship` on the axis of `view`, to within about a target's width. */
static void place_in_sights(bw_elite_ship *ship, rng_state *rng, unsigned view) {
    randomise_position(ship, rng, bwi_rng_next_one_in(rng, 2) ? 20 : 200);
    int distance = bwi_rng_next_between(rng, 60, bwi_rng_next_one_in(rng, 2) ? 1500 : 20000);
    bool negative = view == BW_ELITE_REAR || view == BW_ELITE_LEFT;
    ship->position[view >= BW_ELITE_LEFT ? AXIS_X : AXIS_Z] =
        bw_elite_coordinate(negative ? -distance : distance);
}

static void place_bodies(bw_elite_game *game, rng_state *rng) {
    bw_elite_ship *planet = &game->bubble.ships[ELITE_PLANET_SLOT];
    bw_elite_ship *second = &game->bubble.ships[ELITE_SUN_SLOT];
    if (!bwi_rng_next_one_in(rng, 4))
        randomise_position(planet, rng, bwi_rng_next_one_in(rng, 2) ? 40000 : 250000);
    randomise_orientation(planet, rng, 100);
    if (!elite_is_in_safe_zone(&game->bubble)) {
        if (!bwi_rng_next_one_in(rng, 4))
            randomise_position(second, rng, bwi_rng_next_one_in(rng, 2) ? 35000 : 250000);
    } else if (bwi_rng_next_one_in(rng, 2)) {
        bw_elite_ship facing = bw_elite_new_ship();
        second->nose[AXIS_Z] = facing.nose[AXIS_Z];
        for (unsigned remaining = bwi_rng_next_below(rng, 50); remaining; remaining--)
            bwi_elite_rotate_pair(second->roof, second->side, false);
        randomise_orientation(second, rng, 10);
        randomise_position(second, rng, 40);
        second->position[AXIS_Z] = bw_elite_coordinate(bwi_rng_next_between(rng, -40, 170));
    } else if (bwi_rng_next_one_in(rng, 2)) {
        place_in_sights(second, rng, game->bubble.player.view);
        second->energy = bwi_rng_next_byte(rng);
    } else {
        randomise_position(second, rng, 60000);
    }
    if (elite_is_in_safe_zone(&game->bubble) && bwi_rng_next_one_in(rng, 6)) {
        second->ai |= ELITE_AI_ACTIVE;
        second->traits |= elite_get_version(&game->bubble)->has_traits ? BW_ELITE_HOSTILE : 0;
    }
}

static void set_exploding(bw_elite_bubble *bubble, unsigned slot, rng_state *rng) {
    uint8_t *heap = bwi_elite_get_heap(bubble, slot);
    bubble->ships[slot].flags |=
        BW_ELITE_EXPLODING | (bwi_rng_next_one_in(rng, 2) ? BW_ELITE_FIRING : 0);
    for (unsigned i = 0; i <= elite_get_cloud_end(0); i++)
        heap[i] = bwi_rng_next_byte(rng);
    heap[EXPLOSION_END] = elite_get_cloud_end(0);
    if (bwi_rng_next_one_in(rng, 2))
        heap[EXPLOSION_AGE] |= 0xf0;
}

static void add_ship(bw_elite_game *game, const bw_elite_data *data, rng_state *rng) {
    bw_elite_bubble *bubble = &game->bubble;
    const elite_version *version = elite_get_version(bubble);
    uint8_t type = bwi_elite_number_to_type(version, 1 + bwi_rng_next_below(rng, 33));
    if (type == BW_ELITE_EMPTY || type == BW_ELITE_STATION)
        type = RANDOM_CHOICE(rng, BW_ELITE_CANISTER, BW_ELITE_ASTEROID, BW_ELITE_VIPER,
                             BW_ELITE_MISSILE, BW_ELITE_MAMBA, BW_ELITE_COBRA_MK3_TRADER,
                             BW_ELITE_THARGON);
    bw_elite_ship ship = bw_elite_new_ship();
    uint8_t placement = (uint8_t)bwi_rng_next_below(rng, 8);
    if (placement < 2)
        place_in_sights(&ship, rng, bubble->player.view);
    else
        randomise_position(&ship, rng, placement == 2 ? 70 : placement < 6 ? 3000 : 30000);
    randomise_orientation(&ship, rng, bwi_rng_next_one_in(rng, 3) ? 2 : 100);
    ship.speed = (uint8_t)bwi_rng_next_below(rng, 40);
    ship.roll = generate_sparse_byte(rng, 2, 256);
    ship.pitch = generate_sparse_byte(rng, 2, 256);
    ship.ai = bwi_rng_next_one_in(rng, 4) ? 0 : bwi_rng_next_byte(rng);
    if (type == BW_ELITE_MISSILE)
        ship.ai = (uint8_t)(ELITE_AI_ACTIVE |
                            2 * (bwi_rng_next_one_in(rng, 3) ? 63 : bwi_rng_next_below(rng, 12)));

    int slot = bw_elite_add(bubble, data, type, &ship);
    if (slot < 0)
        return;
    if (bwi_rng_next_one_in(rng, 2))
        bubble->ships[slot].energy = (uint8_t)bwi_rng_next_below(rng, 40);
    if (bwi_rng_next_one_in(rng, 8))
        set_exploding(bubble, (unsigned)slot, rng);
    else if (bwi_rng_next_one_in(rng, 16))
        bubble->ships[slot].flags |= BW_ELITE_KILLED;
}

static void fuzz_player(bw_elite_game *game, rng_state *rng) {
    bw_elite_player *player = &game->bubble.player;
    player->speed = bwi_rng_next_one_in(rng, 20) ? bwi_rng_next_byte(rng)
                                                 : RANDOM_CHOICE(rng, 1, 2, 4, 5, 23, 39, 40);
    player->view = generate_sparse_byte(rng, 2, 4);
    player->fore_shield = (uint8_t)~generate_sparse_byte(rng, 2, 256);
    player->aft_shield = (uint8_t)~generate_sparse_byte(rng, 2, 256);
    player->energy = bwi_rng_next_one_in(rng, 8) ? RANDOM_CHOICE(rng, 1, 2, 3)
                                                 : (uint8_t)~generate_sparse_byte(rng, 2, 255);
    player->missile_armed = RANDOM_CHOICE(rng, 0, 0, 0xff);
    if (bwi_rng_next_one_in(rng, 3))
        player->missile_lock = (uint8_t)bwi_rng_next_below(rng, 12);
    if (bwi_rng_next_one_in(rng, 12))
        player->hold[BW_ELITE_ITEM_ENERGY_BOMB] = RANDOM_CHOICE(rng, 0xfe, 0xe0, 0x80);
    if (bwi_rng_next_one_in(rng, 8))
        player->hold[bwi_rng_next_below(rng, ELITE_GOODS_COUNT)] |= 198;
    if (elite_get_rules(game)->has_autopilot)
        player->docking_computer = RANDOM_CHOICE(rng, 0, 0, 0, 0xff);
    player->message = RANDOM_CHOICE(rng, ELITE_MESSAGE_CASH, ELITE_MESSAGE_ENERGY_LOW, 108, 210);
    player->message_ticks = generate_sparse_byte(rng, 2, 4);
    player->message_suffix = player->message_ticks ? generate_sparse_byte(rng, 2, 2) : 0;
}

static void fuzz_instruments(bw_elite_game *game, rng_state *rng) {
    game->bubble.counter = bwi_rng_next_one_in(rng, 4) ? bwi_rng_next_byte(rng)
                                                       : RANDOM_CHOICE(rng, 1, 1, 2, 3, 11, 21);
    game->bubble.ecm_ticks = generate_sparse_byte(rng, 4, 5);
    game->own_ecm = game->bubble.ecm_ticks ? RANDOM_CHOICE(rng, 0, 0xff) : 0;
    game->roll_stick = ELITE_STICK_CENTRE ^ generate_sparse_byte(rng, 2, 256);
    game->pitch_stick = ELITE_STICK_CENTRE ^ generate_sparse_byte(rng, 2, 256);
    game->laser_temperature = generate_sparse_byte(rng, 2, 256);
    game->laser_wait = generate_sparse_byte(rng, 4, 12);
    game->quiet_spells = generate_sparse_byte(rng, 4, 4);
    game->type_residue = (uint8_t)bwi_rng_next_below(rng, 20);
    game->cash = bwi_rng_next_u32(rng) >> 8;
    for (unsigned i = 0; i < elite_get_dust_count(game); i++) {
        uint32_t position_bits = bwi_rng_next_u32(rng);
        game->dust[i] =
            (bw_elite_speck){(uint16_t)position_bits, (uint16_t)(position_bits >> 16), 0};
        game->dust[i].z = (uint16_t)bwi_rng_next_u32(rng);
    }
}

static uint32_t generate_keys(rng_state *rng) {
    uint32_t keys = bwi_rng_next_one_in(rng, 2) ? BW_ELITE_KEY_FIRE : 0;
    for (unsigned remaining = bwi_rng_next_below(rng, 4); remaining; remaining--)
        keys |= 1u << bwi_rng_next_below(rng, KEY_COUNT);
    return keys;
}

void bwi_elite_fuzz_flight(elite_flight_case *test_case, bw_elite_version version,
                           const bw_elite_data *data, uint64_t seed, uint64_t index) {
    rng_state rng = bwi_rng_seed_case(seed, index);
    elite_flight_plan plan;
    generate_flight_plan(&plan, version, &rng);
    bw_elite_game *game = &test_case->game;
    *game = plan.game;
    bool witchspace =
        bwi_rng_next_one_in(&rng, 30) && elite_get_rules(game)->travel.witchspace_thargoid_count;
    if (!witchspace)
        bw_elite_game_start(game, data, plan.galaxy, plan.system, plan.entry);
    fuzz_player(game, &rng);
    fuzz_instruments(game, &rng);
    if (!witchspace)
        place_bodies(game, &rng);
    for (unsigned remaining = bwi_rng_next_below(&rng, bwi_rng_next_one_in(&rng, 3) ? 14 : 3);
         remaining; remaining--)
        add_ship(game, data, &rng);
    for (unsigned tick = 0; tick < ELITE_FUZZED_TICKS; tick++)
        test_case->keys[tick] = generate_keys(&rng);
}
