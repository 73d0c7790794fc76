/* Leaving a system, the first launch, timing and sound. */
#include "core/elite/flight/flight.h"
#include "testing.h"

#include <string.h>

enum { LAVE = 7, DISO = 147, DISTANT_SYSTEM = 0, TICKS_TO_JUMP = 85 };

static bw_elite_game game;

static void start_fixture(bw_elite_version version) {
    assert_int_equal(bw_elite_game_init(&game, version), BW_OK);
    assert_int_equal(bw_elite_game_start(&game, nullptr, 0, LAVE, BW_ELITE_LAUNCHED), BW_OK);
}

static void run_ticks(unsigned tick_count, uint32_t keys) {
    while (tick_count--)
        bw_elite_game_tick(&game, nullptr, keys, nullptr);
}

static void jump_to_system(unsigned system, uint32_t last_keys) {
    assert_int_equal(bw_elite_game_choose(&game, system), BW_OK);
    run_ticks(1, BW_ELITE_KEY_HYPERSPACE);
    run_ticks(TICKS_TO_JUMP - 1, 0);
    assert_int_equal(game.countdown, 1);
    run_ticks(1, last_keys);
}

TEST(jump_consumes_fuel_and_creates_bodies) {
    for (bw_elite_version version = 0; version < BW_ELITE_NES; version++) {
        start_fixture(version);
        jump_to_system(DISO, 0);
        assert_int_equal(game.system, DISO);
        assert_int_equal(game.fuel, ELITE_MAX_FUEL - 36);
        assert_int_equal(game.bubble.slots[ELITE_SUN_SLOT], BW_ELITE_SUN);
        assert_int_equal(bwi_elite_count_occupied_slots(&game.bubble), 2);
    }
}

TEST(galactic_drift_uses_stale_system_seeds) {
    start_fixture(BW_ELITE_CASSETTE);
    game.bubble.variant_rules = BW_ELITE_GALACTIC_DRIFT;
    game.galactic_drive = true;
    assert_int_equal(bw_elite_game_choose(&game, DISO), BW_OK);
    run_ticks(1, BW_ELITE_KEY_GALACTIC_HYPERSPACE);
    run_ticks(TICKS_TO_JUMP, 0);
    bw_elite_system diso = bwi_elite_seeds_to_system(bwi_elite_get_system_seeds(0, DISO));
    assert_true(game.galaxy == 1 && game.between_stars && !game.mis_jumped);
    assert_int_equal(game.bubble.tech_level, diso.tech_level);
    assert_int_equal(game.government, diso.government);
    assert_int_equal(game.fuel, ELITE_MAX_FUEL);
    assert_true(elite_is_same_chart_point(bwi_elite_get_chart_position(&game),
                                          (elite_chart_point){96, 96}));
    unsigned next = 0;
    while (next == game.system || bw_elite_game_distance(&game, next) > game.fuel)
        next++;
    jump_to_system(next, 0);
    assert_true(game.system == next && !game.between_stars);
}

TEST(hyperdrive_requires_destination_in_range) {
    start_fixture(BW_ELITE_DISC);
    run_ticks(1, BW_ELITE_KEY_HYPERSPACE);
    assert_int_equal(bw_elite_game_choose(&game, DISTANT_SYSTEM), BW_OK);
    run_ticks(1, BW_ELITE_KEY_HYPERSPACE);
    assert_int_equal(game.countdown, 0);
    assert_int_equal(bw_elite_game_choose(&game, BW_ELITE_SYSTEMS), BW_INVALID);
    assert_int_equal(bw_elite_game_distance(&game, BW_ELITE_SYSTEMS), -1);
    assert_int_equal(bw_elite_game_launch(&game, nullptr, nullptr), BW_INVALID);
}

TEST(mis_jump_enters_witchspace_except_on_electron) {
    static const unsigned expected_counts[] = {4, 4, 0, 3, 4};
    for (bw_elite_version version = 0; version < BW_ELITE_NES; version++) {
        start_fixture(version);
        jump_to_system(DISO, BW_ELITE_KEY_MIS_JUMP);
        assert_int_equal(bwi_elite_count_type(&game.bubble, BW_ELITE_THARGOID),
                         expected_counts[version]);
        assert_int_equal(game.system, expected_counts[version] ? LAVE : DISO);
    }
}

TEST(escape_pod_in_witchspace_depends_on_version) {
    static const bw_elite_version versions[] = {BW_ELITE_CASSETTE, BW_ELITE_DISC, BW_ELITE_MASTER};
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        start_fixture(versions[i]);
        game.escape_pod = true;
        jump_to_system(DISO, BW_ELITE_KEY_MIS_JUMP);
        run_ticks(1, BW_ELITE_KEY_ESCAPE_POD);
        assert_int_equal(game.bubble.player.dead, i == 0);
        assert_int_equal(game.docked, i == 1);
    }
}

TEST(lacks_returns_keys_of_missing_equipment) {
    start_fixture(BW_ELITE_MASTER);
    game.escape_pod = true;
    assert_int_equal(bw_elite_game_lacks(&game, UINT32_MAX),
                     BW_ELITE_KEY_BOMB | BW_ELITE_KEY_ECM | BW_ELITE_KEY_DOCK |
                         BW_ELITE_KEY_CANCEL_DOCK | BW_ELITE_KEY_GALACTIC_HYPERSPACE);
    assert_int_equal(bw_elite_game_lacks(&game, BW_ELITE_KEY_FIRE), 0);
}

TEST(acornsoft_electron_ignores_galactic_key) {
    for (unsigned key_disabled = 0; key_disabled < 2; key_disabled++) {
        start_fixture(BW_ELITE_ELECTRON);
        game.bubble.variant_rules = key_disabled ? BW_ELITE_NO_GALACTIC_KEY : 0;
        game.galactic_drive = true;
        run_ticks(1, BW_ELITE_KEY_GALACTIC_HYPERSPACE);
        assert_int_equal(game.galaxy, !key_disabled);
    }
}

TEST(first_disc_release_spawns_no_junk) {
    for (unsigned only_traders = 0; only_traders < 2; only_traders++) {
        unsigned junk_count = 0;
        for (unsigned seed = 0; seed <= UINT8_MAX; seed++) {
            start_fixture(BW_ELITE_DISC);
            bw_elite_game_start(&game, nullptr, 0, LAVE, BW_ELITE_ARRIVED);
            game.bubble.variant_rules = only_traders ? BW_ELITE_ONLY_TRADERS : 0;
            game.bubble.random[1] = (uint8_t)seed;
            game.bubble.random[3] = (uint8_t)(seed * 7);
            game.bubble.counter = 1;
            run_ticks(1, 0);
            junk_count += bwi_elite_count_junk(&game.bubble);
        }
        assert_int_equal(junk_count == 0, only_traders);
    }
}

TEST(disc_catalogue_overwrites_stardust) {
    uint8_t catalogue[512];
    memset(catalogue, 42, sizeof catalogue);
    bw_elite_game_init(&game, BW_ELITE_DISC);
    bw_elite_game_start(&game, &(bw_elite_data){.catalogue = catalogue}, 0, LAVE, BW_ELITE_ARRIVED);
    assert_int_equal(get_low_byte(game.dust[17].z), 42);
}

/* The expected values were read from each game, booted in beebjit, at its first keyboard scan. */
TEST(boot_matches_emulated_machine) {
    static const struct {
        bw_elite_version version;
        uint8_t random[4], roll_stick;
    } expected[] = {{BW_ELITE_CASSETTE, {0x06, 0x91, 0xb0, 0xca}, 2},
                    {BW_ELITE_DISC, {0x8f, 0x7e, 0xe0, 0x54}, 128},
                    {BW_ELITE_MASTER, {0xf9, 0x8e, 0x51, 0xbb}, 110}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        bw_elite_game_init(&game, expected[i].version);
        assert_int_equal(bw_elite_game_boot(&game, nullptr, nullptr), BW_OK);
        assert_memory_equal(game.bubble.random, expected[i].random, 4);
        assert_int_equal(game.roll_stick, expected[i].roll_stick);
        assert_true(game.sound);
        assert_int_equal(bw_elite_game_check(&game, nullptr), BW_OK);
    }
    bw_elite_game_init(&game, BW_ELITE_ELECTRON);
    assert_int_equal(bw_elite_game_boot(&game, nullptr, nullptr), BW_INVALID);
}

TEST(interrupt_before_fire_test_enables_laser) {
    for (unsigned span = 0; span < 2; span++) {
        bw_timing timing = {.spans = 2};
        timing.interrupts[span] = 1;
        start_fixture(BW_ELITE_CASSETTE);
        game.laser_wait = 1;
        bw_elite_game_tick_timed(&game, nullptr, BW_ELITE_KEY_FIRE, &timing, nullptr);
        assert_int_equal(game.laser_fired, span == 0);
    }
}

TEST(sound_affects_random_state_only_on_master) {
    for (bw_elite_version version = 0; version < BW_ELITE_NES; version++) {
        start_fixture(version);
        memset(game.sound_priority, 0, sizeof game.sound_priority); /* ends the launch sound */
        bw_elite_game game_with_sound = game;
        assert_true(game_with_sound.sound);
        game.sound = false;
        run_ticks(1, BW_ELITE_KEY_FIRE);
        bw_elite_game_tick(&game_with_sound, nullptr, BW_ELITE_KEY_FIRE, nullptr);
        assert_int_equal(memcmp(game.bubble.random, game_with_sound.bubble.random, 4) != 0,
                         version == BW_ELITE_MASTER);
    }
}
