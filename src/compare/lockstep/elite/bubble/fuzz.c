/* Generates cases. They avoid the few states in which the original reads through an invalid
 * pointer, which docs/kept-bugs.md lists. */
#include "compare/lockstep/elite/bubble/cases.h"
#include "core/elite/bubble/memory.h"
#include "core/elite/bubble/player.h"
#include "core/elite/tactics/tactics.h"

#include <string.h>

/* Returns a boundary value one time in three, and otherwise any byte. */
static uint8_t generate_boundary_biased_byte(rng_state *rng) {
    static const uint8_t edges[] = {0, 0, 1, 2, 0x7e, 0x7f, 0x80, 0x81, 0xfe, 0xff};
    return bwi_rng_next_one_in(rng, 3) ? edges[bwi_rng_next_below(rng, COUNT_OF(edges))]
                                       : bwi_rng_next_byte(rng);
}

static uint32_t fuzz_coordinate(rng_state *rng, unsigned bits) {
    uint32_t random_bits = bwi_rng_next_u32(rng), magnitude = random_bits & ((1U << bits) - 1);
    if (random_bits >> 27 == 0)
        magnitude = 0;
    else if (random_bits >> 27 == 1)
        magnitude |= 0xff;
    return magnitude | (random_bits >> 3 & SIGN24);
}

static void fuzz_position(rng_state *rng, uint32_t position[AXIS_COUNT], unsigned bits) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        position[axis] = fuzz_coordinate(rng, bits);
}

static void fuzz_orientation(rng_state *rng, bw_elite_ship *ship) {
    unsigned variant = bwi_rng_next_below(rng, 8);
    if (variant == 0)
        return;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        uint32_t random_bits = bwi_rng_next_u32(rng);
        ship->nose[axis] =
            (uint16_t)(bwi_rng_next_one_in(rng, 6) ? random_bits & (SIGN16 | 0xff) : random_bits);
        ship->roof[axis] = (uint16_t)(random_bits >> 16);
        ship->side[axis] = (uint16_t)bwi_rng_next_u32(rng);
    }
    if (variant == 1)
        return;
    bwi_elite_tidy_ship(ship);
    bwi_elite_rotate_pair(ship->roof, variant & 1 ? ship->nose : ship->side, variant & 2);
}

bw_elite_ship bwi_elite_fuzz_ship(rng_state *rng) {
    static const uint8_t scales[] = {7, 8, 10, 10, 12, 13, 13, 14, 15, 15, 15, 16, 16, 23};
    bw_elite_ship ship = bw_elite_new_ship();
    fuzz_position(rng, ship.position, scales[bwi_rng_next_below(rng, COUNT_OF(scales))]);
    fuzz_orientation(rng, &ship);
    ship.speed = bwi_rng_next_one_in(rng, 6) ? generate_boundary_biased_byte(rng)
                                             : (uint8_t)bwi_rng_next_below(rng, 45);
    ship.acceleration = bwi_rng_next_one_in(rng, 6) ? generate_boundary_biased_byte(rng)
                                                    : (uint8_t)bwi_rng_next_between(rng, -2, 3);
    ship.roll = generate_boundary_biased_byte(rng);
    ship.roll &= bwi_rng_next_one_in(rng, 2) ? 0x8f : 0xff;
    ship.pitch = generate_boundary_biased_byte(rng);
    ship.flags = bwi_rng_next_byte(rng);
    ship.flags &= bwi_rng_next_one_in(rng, 6) ? 0xff : ~(BW_ELITE_KILLED | BW_ELITE_EXPLODING);
    ship.ai = bwi_rng_next_byte(rng);
    ship.energy = generate_boundary_biased_byte(rng);
    ship.traits = bwi_rng_next_byte(rng);
    ship.traits &= bwi_rng_next_one_in(rng, 12) ? 0xff : ~BW_ELITE_GONE;
    ship.heap = (uint16_t)bwi_rng_next_u32(rng);
    ship.spare = bwi_rng_next_byte(rng);
    return ship;
}

static void truncate_to_version(const elite_version *version, bw_elite_ship *ship) {
    uint8_t bytes[ELITE_MAX_BLOCK_SIZE];
    bwi_elite_encode_block(version, ship, bytes);
    *ship = bwi_elite_decode_block(version, bytes);
}

static uint8_t fuzz_missile_ai(rng_state *rng, const bw_elite_bubble *bubble) {
    if (bwi_rng_next_one_in(rng, 3))
        return bwi_rng_next_one_in(rng, 4) ? (bwi_rng_next_byte(rng) & 0x8e) | 0x70
                                           : ELITE_AI_FIRED;
    unsigned range = bwi_rng_next_one_in(rng, 5) ? elite_get_version(bubble)->slot_count
                                                 : bwi_elite_count_occupied_slots(bubble) + 1;
    unsigned target = bwi_rng_next_below(rng, range) % elite_get_version(bubble)->slot_count;
    return (uint8_t)(target << 1 | (bwi_rng_next_one_in(rng, 10) ? 0 : ELITE_AI_ACTIVE));
}

static bw_elite_ship fuzz_ship_of_type(rng_state *rng, const bw_elite_bubble *bubble,
                                       unsigned type) {
    bw_elite_ship ship = bwi_elite_fuzz_ship(rng);
    if (type == BW_ELITE_MISSILE)
        ship.ai = fuzz_missile_ai(rng, bubble);
    if (elite_is_body(type)) {
        static const uint8_t scales[] = {14, 15, 16, 16, 17, 19, 23};
        fuzz_position(rng, ship.position, scales[bwi_rng_next_below(rng, COUNT_OF(scales))]);
        ship.traits &= ~BW_ELITE_GONE;
        ship.flags &=
            ship.flags & BW_ELITE_KILLED || bubble->behaviour ? ~BW_ELITE_EXPLODING : 0xff;
        if (bubble->behaviour || ship.flags & (BW_ELITE_KILLED | BW_ELITE_EXPLODING))
            ship.speed = ship.acceleration = 0;
    }
    truncate_to_version(elite_get_version(bubble), &ship);
    return ship;
}

static unsigned fuzz_type(rng_state *rng, const elite_case_options *options) {
    static const uint8_t frequent_types[] = {BW_ELITE_MISSILE, BW_ELITE_MISSILE,
                                             BW_ELITE_VIPER,   BW_ELITE_THARGOID,
                                             BW_ELITE_THARGON, BW_ELITE_ANACONDA};
    if (options->type_filter && options->type_filter != BW_ELITE_STATION &&
        !elite_is_body(options->type_filter))
        return options->type_filter;
    const uint8_t *types = bwi_elite_versions[options->version].types;
    for (;;) {
        unsigned type = bwi_rng_next_one_in(rng, 3)
                            ? frequent_types[bwi_rng_next_below(rng, COUNT_OF(frequent_types))]
                            : types[bwi_rng_next_below(rng, (uint32_t)strlen((const char *)types))];
        if (type != BW_ELITE_STATION && bw_elite_type_number(options->version, type))
            return type;
    }
}

static void fuzz_bytes(rng_state *rng, uint8_t *bytes, size_t size) {
    uint32_t random_bits = bwi_rng_next_u32(rng);
    for (size_t index = 0; index < size; index++) {
        random_bits = random_bits * 1664525 + 1013904223;
        bytes[index] = (uint8_t)(random_bits >> 24);
    }
}

/* Adds a ship, and then fuzzes what adding it has set. */
static void add_fuzzed_ship(rng_state *rng, elite_case *test_case, unsigned type) {
    bw_elite_bubble *bubble = &test_case->bubble;
    bw_elite_ship ship = fuzz_ship_of_type(rng, bubble, type);
    int slot = type == BW_ELITE_STATION ? bw_elite_add_station(bubble, &test_case->data, &ship)
                                        : bw_elite_add(bubble, &test_case->data, type, &ship);
    if (slot < 0)
        return;
    bw_elite_ship *added_ship = &bubble->ships[slot];
    added_ship->flags = ship.flags;
    if (bwi_rng_next_one_in(rng, 2))
        added_ship->energy = bwi_rng_next_one_in(rng, 2) ? ship.energy : ship.energy / 16;
    if (bwi_rng_next_one_in(rng, 2))
        added_ship->traits = ship.traits;
    if (type == BW_ELITE_STATION && bwi_rng_next_one_in(rng, 2))
        added_ship->ai = ship.ai;
    uint8_t *heap = bwi_elite_get_heap(bubble, (unsigned)slot);
    if (heap)
        fuzz_bytes(rng, heap, elite_get_blueprint(bubble, &test_case->data, type).heap_size);
}

static void fuzz_player(rng_state *rng, bw_elite_bubble *bubble) {
    bw_elite_player *player = &bubble->player;
    bool is_out_of_range = bwi_rng_next_one_in(rng, 5);
    player->speed =
        is_out_of_range ? generate_boundary_biased_byte(rng) : (uint8_t)bwi_rng_next_below(rng, 41);
    uint8_t roll = generate_boundary_biased_byte(rng), pitch = generate_boundary_biased_byte(rng);
    bwi_elite_set_rates(player, is_out_of_range ? roll : roll & (SIGN8 | 31),
                        is_out_of_range ? pitch : pitch & (SIGN8 | 7));
    player->view = (uint8_t)bwi_rng_next_below(rng, 4);
    if (bwi_rng_next_one_in(rng, 2))
        player->missile_lock =
            (uint8_t)bwi_rng_next_below(rng, elite_get_version(bubble)->slot_count);
    player->missile_armed = generate_boundary_biased_byte(rng);
    player->missions = bwi_rng_next_byte(rng);
    player->kills = (uint16_t)(bwi_rng_next_byte(rng) << 8);
    player->kills |= generate_boundary_biased_byte(rng);
    player->message_ticks = bwi_rng_next_one_in(rng, 4) ? bwi_rng_next_byte(rng) : 0;
    player->message_suffix = (uint8_t)bwi_rng_next_below(rng, 4);
}

static void fuzz_combat(rng_state *rng, bw_elite_bubble *bubble) {
    bw_elite_player *player = &bubble->player;
    fuzz_bytes(rng, bubble->random, sizeof bubble->random);
    /* This picks the next item that a hit may destroy. */
    bubble->random[1] &= bwi_rng_next_one_in(rng, 3) ? 31 : 0xff;
    bubble->ecm_ticks = bwi_rng_next_one_in(rng, 8) ? generate_boundary_biased_byte(rng) : 0;
    bubble->face_residue = generate_boundary_biased_byte(rng);
    bubble->facing_residue = elite_get_version(bubble)->has_traits ? 0 : bwi_rng_next_byte(rng);
    player->fore_shield = generate_boundary_biased_byte(rng);
    player->aft_shield = generate_boundary_biased_byte(rng);
    player->energy = bwi_rng_next_one_in(rng, 4) ? generate_boundary_biased_byte(rng) : 255;
    player->legal_status = (uint8_t)bwi_rng_next_below(rng, 80);
    player->docking_computer = bwi_rng_next_one_in(rng, 8) ? 0xff : 0;
    player->kill_fraction =
        elite_get_version(bubble)->fractional_kills ? bwi_rng_next_byte(rng) : 0;
    /* Small values, so that the energy bomb is never active. */
    for (int item = 0; item < BW_ELITE_HOLD; item++)
        player->hold[item] = (uint8_t)bwi_rng_next_below(rng, 4);
}

static void move_ship_near(rng_state *rng, bw_elite_ship *ship, const bw_elite_ship *other,
                           unsigned bits) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        ship->position[axis] = elite_add24(other->position[axis], fuzz_coordinate(rng, bits)).value;
}

/* Points `ship` at `other`, or at the player if that is NULL, with a small random error. */
static void aim_ship(rng_state *rng, const elite_version *version, bw_elite_ship *ship,
                     const bw_elite_ship *other) {
    uint32_t offset[AXIS_COUNT];
    uint8_t direction[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        offset[axis] =
            elite_add24(ship->position[axis] ^ SIGN24, other ? other->position[axis] : 0).value;
    bwi_elite_compute_direction(version, offset, direction);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        ship->nose[axis] = join_bytes(direction[axis], 0);
    bwi_elite_tidy_ship(ship);
    for (unsigned turns = bwi_rng_next_one_in(rng, 2) ? 0 : bwi_rng_next_below(rng, 10); turns > 0;
         turns--)
        bwi_elite_rotate_pair(ship->roof, ship->nose, false);
}

/* Uniformly random states would rarely produce a laser hit, a missile strike or a docking. */
static void set_up_encounter(rng_state *rng, bw_elite_bubble *bubble, unsigned slot) {
    const elite_version *version = elite_get_version(bubble);
    bw_elite_ship *ship = &bubble->ships[slot];
    const bw_elite_ship *station = &bubble->ships[ELITE_STATION_SLOT];
    if (bubble->slots[slot] == BW_ELITE_MISSILE) {
        unsigned target = elite_get_missile_target(ship->ai);
        if (target < version->slot_count && bwi_rng_next_one_in(rng, 2))
            move_ship_near(rng, ship, &bubble->ships[target], 8);
        for (int axis = 0, zero = bwi_rng_next_one_in(rng, 4); zero && axis < AXIS_COUNT; axis++)
            ship->position[axis] &= ~0xffU;
        return;
    }
    ship->ai |= bwi_rng_next_one_in(rng, 8) ? 0 : ELITE_AI_ACTIVE;
    if (bubble->slots[slot] == BW_ELITE_STATION)
        return;
    if (version->has_traits && elite_is_in_safe_zone(bubble) && bwi_rng_next_one_in(rng, 4)) {
        ship->traits = BW_ELITE_DOCKING;
        move_ship_near(rng, ship, station, (unsigned)bwi_rng_next_between(rng, 8, 14));
        for (int axis = 0, ahead = bwi_rng_next_one_in(rng, 2); ahead && axis < AXIS_COUNT; axis++)
            ship->position[axis] =
                elite_move_coordinate(ship->position[axis], station->nose[axis] & SIGN16,
                                      station->nose[axis] & MAGNITUDE16);
        aim_ship(rng, version, ship, station);
    } else if (bwi_rng_next_one_in(rng, 2)) {
        ship->traits |= version->has_traits ? BW_ELITE_HOSTILE : 0;
        aim_ship(rng, version, ship, nullptr);
    }
}

static void fuzz_custom_blueprint(rng_state *rng, const elite_case_options *options,
                                  elite_case *test_case) {
    unsigned type = fuzz_type(rng, options);
    if (!bw_elite_figures(&test_case->bubble, nullptr, type, &test_case->custom_blueprint) ||
        type == BW_ELITE_DODO)
        return;
    test_case->custom_type = type;
    test_case->custom_blueprint.heap_size =
        (uint8_t)(ELITE_MIN_HEAP_SIZE + 4 * bwi_rng_next_below(rng, 62));
    test_case->custom_blueprint.max_speed = generate_boundary_biased_byte(rng);
    test_case->custom_blueprint.energy = generate_boundary_biased_byte(rng);
    test_case->custom_blueprint.missiles = (uint8_t)bwi_rng_next_below(rng, 8);
    test_case->data.blueprints[type] = &test_case->custom_blueprint;
}

static void fuzz_ships(rng_state *rng, const elite_case_options *options, elite_case *test_case) {
    bw_elite_bubble *bubble = &test_case->bubble;
    const elite_version *version = elite_get_version(bubble);
    if (!bwi_rng_next_one_in(rng, 8)) {
        add_fuzzed_ship(rng, test_case,
                        bwi_rng_next_one_in(rng, 2) ? BW_ELITE_PLANET : BW_ELITE_PLANET_CRATER);
        if (!bwi_rng_next_one_in(rng, 10))
            add_fuzzed_ship(rng, test_case, BW_ELITE_SUN);
        if (bwi_rng_next_one_in(rng, 2))
            add_fuzzed_ship(rng, test_case, BW_ELITE_STATION);
    }
    for (unsigned count =
             bwi_rng_next_below(rng, bwi_rng_next_one_in(rng, 3) ? 2U * version->slot_count : 6);
         count > 0; count--)
        add_fuzzed_ship(rng, test_case, fuzz_type(rng, options));

    unsigned population = bwi_elite_count_occupied_slots(bubble);
    if (population < version->slot_count && bwi_rng_next_one_in(rng, 2)) {
        bubble->ships[population] = fuzz_ship_of_type(rng, bubble, BW_ELITE_VIPER);
        if (version->heap_top)
            bwi_elite_transfer_bytes(bubble, bubble->heap_bottom, version->heap_top, true);
    }
    for (unsigned slot = 0; options->behaviour && slot < population; slot++)
        if (!elite_is_body(bubble->slots[slot]))
            set_up_encounter(rng, bubble, slot);
}

static elite_step fuzz_step(rng_state *rng, const elite_case_options *options,
                            const bw_elite_bubble *bubble) {
    elite_step step = {ELITE_TICK};
    unsigned choice = bwi_rng_next_below(rng, options->behaviour ? 40 : 10);
    if (choice < 2) {
        step.action = ELITE_ADD;
        step.number = fuzz_type(rng, options);
        if (bwi_elite_count_occupied_slots(bubble) < 2 && choice == 0)
            step.number = BW_ELITE_PLANET + bwi_rng_next_below(rng, 3);
        step.ship = fuzz_ship_of_type(rng, bubble, step.number);
    } else if (choice < 3) {
        step.action = ELITE_STATION;
        step.ship = fuzz_ship_of_type(rng, bubble, BW_ELITE_STATION);
    } else if (choice < 5) {
        step.action = ELITE_REMOVE;
        step.number =
            bwi_rng_next_below(rng, bwi_elite_count_occupied_slots(bubble) + 1) % BW_ELITE_SLOTS;
    } else {
        step.number = 1 + bwi_rng_next_below(rng, options->behaviour             ? 8
                                                  : bwi_rng_next_one_in(rng, 50) ? 40
                                                                                 : 2);
    }
    return step;
}

void bwi_elite_make_case(const elite_case_options *options, uint64_t index, elite_case *test_case) {
    rng_state rng = bwi_rng_seed_case(
        options->seed, (index * BW_ELITE_VERSIONS + options->version) * 2 + options->behaviour);
    bw_elite_bubble *bubble = &test_case->bubble;
    bw_elite_init(bubble, options->version);
    test_case->data = (bw_elite_data){0};
    test_case->custom_type = BW_ELITE_EMPTY;

    bubble->behaviour = options->behaviour;
    bubble->counter = bwi_rng_next_byte(&rng);
    bubble->counter &= bwi_rng_next_one_in(&rng, 4) ? 0xe1 : 0xff; /* when the station may appear */
    bubble->tech_level = (uint8_t)bwi_rng_next_below(&rng, 15);
    bubble->planet_residue = generate_boundary_biased_byte(&rng);
    if (elite_get_version(bubble)->has_ship_sets)
        bubble->ship_set = (uint8_t)bwi_rng_next_below(&rng, ELITE_SHIP_SET_COUNT);
    fuzz_player(&rng, bubble);
    if (options->behaviour)
        fuzz_combat(&rng, bubble);
    if (bwi_rng_next_one_in(&rng, 6))
        fuzz_custom_blueprint(&rng, options, test_case);
    fuzz_ships(&rng, options, test_case);

    test_case->step_count = bwi_rng_next_between(&rng, 1, ELITE_CASE_STEPS);
    for (int step = 0; step < test_case->step_count; step++)
        test_case->steps[step] = fuzz_step(&rng, options, bubble);
    test_case->steps[test_case->step_count - 1] = (elite_step){ELITE_TICK, 1};
}
