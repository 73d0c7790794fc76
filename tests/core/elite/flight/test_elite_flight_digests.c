/* Digests of flight's events, displays and state, from random states that play seldom reaches. */
#include "compare/lockstep/elite/bubble/cases.h"
#include "compare/lockstep/elite/flight/journeys.h"
#include "core/elite/flight/display.h"
#include "core/elite/flight/fields.h"
#include "core/elite/flight/flight.h"
#include "core/elite/random_cases.h"
#include "testing.h"

enum { FLIGHT_VERSION_COUNT = BW_ELITE_NES, VARIANT_RULE_LIMIT = 2 * BW_ELITE_EXECUTIVE_DUST };

static elite_flight_case test_case;
static bw_elite_game *const game = &test_case.game;

static elite_journey_generator generate_flight(bw_elite_version version, unsigned index) {
    bwi_elite_fuzz_flight(&test_case, version, nullptr, RANDOM_CASE_SEED, index);
    elite_journey_generator input_generator = bwi_elite_plan_journey(game, RANDOM_CASE_SEED, index);
    bwi_elite_fuzz_journey(&input_generator, game, nullptr);
    return input_generator;
}

static void digest_add_particle(void *, uint8_t x, uint8_t y, uint8_t distance) {
    digest_add(x << 16 | y << 8 | distance);
}

static void digest_add_dials(elite_dials dials) {
    const uint8_t values[] = {dials.fore_shield,
                              dials.aft_shield,
                              dials.fuel,
                              dials.cabin_temperature,
                              dials.laser_temperature,
                              dials.altitude,
                              dials.speed,
                              dials.roll,
                              dials.pitch,
                              dials.missiles,
                              dials.armed,
                              dials.locked,
                              dials.ecm,
                              dials.safe_zone,
                              dials.sights,
                              dials.flash,
                              dials.compass_x,
                              dials.compass_y,
                              dials.compass_ahead};
    digest_add_bytes(values, sizeof values);
    digest_add_bytes(dials.energy_banks, sizeof dials.energy_banks);
}

static void digest_add_display(void) {
    uint8_t lines[ELITE_BOLT_LINES][4];
    digest_add_bytes(lines, bwi_elite_get_laser_lines(game, lines) * sizeof *lines);
    digest_add_bytes(lines, bwi_elite_get_bolt_lines(game, lines) * sizeof *lines);
    digest_add_dials(bwi_elite_read_dials(game));
    char message[ELITE_MESSAGE_SIZE];
    bwi_elite_format_message(game, message);
    digest_add_string(message);
    bwi_elite_plot_dust(game, digest_add_particle, nullptr);
    for (unsigned slot = 0; slot < bwi_elite_count_occupied_slots(&game->bubble); slot++)
        bwi_elite_plot_debris(&game->bubble, slot, digest_add_particle, nullptr);
}

static void digest_add_ticks(elite_journey_generator *input_generator, int tick_count) {
    for (int tick = 0; tick < tick_count; tick++) {
        elite_flight_input move = bwi_elite_fuzz_input(input_generator, test_case.keys[tick], game);
        bwi_elite_apply_input(game, nullptr, &move, &digest_observer);
    }
    digest_add_world(&bwi_elite_game_layout, game);
}

static void run_random_flight(bw_elite_version version, unsigned index, rng_state *rng) {
    elite_journey_generator input_generator = generate_flight(version, index);
    game->bubble.variant_rules = index % 3 ? 0 : bwi_rng_next_below(rng, VARIANT_RULE_LIMIT);
    digest_add_ticks(&input_generator, ELITE_FUZZED_TICKS);
    digest_add_display();
    digest_add(bw_elite_game_lacks(game, UINT32_MAX));
    digest_add(bw_elite_game_distance(game, index % (BW_ELITE_SYSTEMS + 1)));
    digest_add(bw_elite_game_choose(game, index % (BW_ELITE_SYSTEMS + 1)));
}

TEST(random_flights_match_digests) {
    assert_case_digests("random flight", FLIGHT_VERSION_COUNT, 4000, run_random_flight);
}

static void run_boundary_flight(bw_elite_version version, unsigned index, rng_state *rng) {
    elite_journey_generator input_generator = generate_flight(version, index);
    set_bubble_boundary_values(&game->bubble, rng);
    for (int i = 0; i < 8; i++)
        set_random_field_to_boundary(&bwi_elite_game_layout.groups[ELITE_GROUP_FLIGHT], 0, game,
                                     rng);
    if (bw_elite_game_check(game, nullptr) != BW_OK)
        return;
    digest_add_display();
    digest_add_ticks(&input_generator, 2);
}

TEST(flights_with_boundary_values_match_digests) {
    assert_case_digests("boundary flight", FLIGHT_VERSION_COUNT, 3000, run_boundary_flight);
}

/* The recorder compares first launches with a complete emulated machine. */
static void run_boot(bw_elite_version version, unsigned index, rng_state *rng) {
    uint8_t catalogue[512];
    for (size_t i = 0; i < sizeof catalogue; i++)
        catalogue[i] = bwi_rng_next_byte(rng);
    bw_elite_boot boot = {{index * 2, bwi_rng_next_below(rng, 300)}};
    boot.random[index % 4] = index % 3 ? 0 : bwi_rng_next_byte(rng);
    boot.interrupts = index % 2 ? 0 : bwi_rng_next_below(rng, 80);
    bw_elite_game_init(game, version);
    const bw_elite_data data = {.catalogue = index % 7 ? catalogue : nullptr};
    digest_add(bw_elite_game_boot(game, &data, &boot));
    digest_add_world(&bwi_elite_game_layout, game);
}

TEST(first_launches_match_digests) {
    assert_case_digests("boot", FLIGHT_VERSION_COUNT, 120, run_boot);
}

static void run_docking_computer(bw_elite_version version, unsigned index, rng_state *rng) {
    bw_elite_game_init(game, version);
    bw_elite_game_start(game, nullptr, 0, ELITE_LAVE, BW_ELITE_LAUNCHED);
    game->bubble.player.docking_computer = UINT8_MAX;
    bw_elite_ship *station = &game->bubble.ships[ELITE_STATION_SLOT],
                  random_ship = bwi_elite_fuzz_ship(rng);
    int max_offset = 0xe000 >> index % 5;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        station->position[axis] =
            bw_elite_coordinate(bwi_rng_next_between(rng, -max_offset, max_offset));
        station->nose[axis] = random_ship.nose[axis];
        station->roof[axis] = random_ship.roof[axis];
    }
    for (int tick = 0; tick < 8; tick++)
        bw_elite_game_tick(game, nullptr, 0, &digest_observer);
}

TEST(docking_approaches_match_digests) {
    assert_case_digests("docking computer", FLIGHT_VERSION_COUNT, 2000, run_docking_computer);
}

TEST(dust_at_zero_distance_matches_digests) {
    static const uint16_t variants[] = {0, BW_ELITE_SOURCE_DISC_DUST, BW_ELITE_EXECUTIVE_DUST};
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        for (int speed = 0; speed <= UINT8_MAX; speed++) {
            bw_elite_game_init(game, BW_ELITE_6502SP);
            game->bubble.variant_rules = variants[i];
            game->bubble.player.speed = speed;
            game->dust[0] = game->dust[1] = (bw_elite_speck){0x1000, 0x1000, 0};
            elite_flight flight;
            bwi_elite_begin_flight(&flight, game, nullptr, nullptr);
            bwi_elite_move_dust(&flight);
            digest_add_world(&bwi_elite_game_layout, game);
        }
        assert_digest("dust at zero distance, variant_rules %u", variants[i]);
    }
}

static bw_status check_game(const void *world) {
    return bw_elite_game_check(world, nullptr);
}

/* One version without traits, and the one with ship sets. */
TEST(validation_statuses_match_digests) {
    for (bw_elite_version version = BW_ELITE_CASSETTE; version <= BW_ELITE_DISC; version++) {
        generate_flight(version, 0);
        assert_int_equal(check_game(game), BW_OK);
        assert_validation_digests(bwi_elite_version_names[version], &bwi_elite_game_layout, game,
                                  check_game);
    }
}
