/* A state that has run on a game's data is rejected on any other. The data is synthetic, except
 * in the last test. */
#include "beebworld/kit.h"
#include "beebworld/snapshot.h"
#include "core/exile/landscape/level_data.h"
#include "testing.h"

#include <string.h>

static bw_error error;
static uint8_t bytes[BW_EXILE_GAME_SNAPSHOT_MAX];
static bw_exile_level level, other_level;
static const bw_exile_data exile = {&level}, other_exile = {&other_level};
static const bw_elite_data elite = {.fingerprint = level.fingerprint},
                           other_elite = {.fingerprint = other_level.fingerprint};

static int make_levels(void **) {
    level = (bw_exile_level){.sites = bwi_exile_built_in_sites,
                             .wiring = bwi_exile_built_in_wiring,
                             .sheet = bwi_exile_built_in_sheet,
                             .fingerprint = {0xab, [7] = 1}};
    memcpy(level.map, bwi_exile_built_in_map, sizeof level.map);
    other_level = level;
    other_level.fingerprint[7] = 2;
    return 0;
}

TEST(exile_game_rejects_other_data_after_snapshot) {
    static bw_exile_game test_case, game;
    bw_exile_game_start(&test_case, &exile);
    size_t size = bw_exile_game_save(&test_case, bytes, sizeof bytes);
    assert_int_equal(bw_exile_game_load(&game, bytes, size), BW_OK);
    assert_int_equal(bw_exile_game_tick(&game, nullptr, 0, nullptr), BW_WRONG_DATA);
    assert_int_equal(bw_exile_game_tick(&game, &other_exile, 0, nullptr), BW_WRONG_DATA);
    assert_int_equal(bw_exile_game_check(&game, &other_exile), BW_WRONG_DATA);
    assert_int_equal(bw_exile_game_hash(&game), bw_exile_game_hash(&test_case));
    assert_int_equal(bw_exile_game_tick(&game, &exile, 0, nullptr), BW_OK);

    uint64_t expected_hash = bw_exile_game_hash(&game);
    memset(game.world.fingerprint, 0, BW_FINGERPRINT_SIZE);
    assert_int_equal(bw_exile_game_hash(&game), expected_hash);
    assert_int_equal(bw_exile_game_tick(&game, nullptr, 0, nullptr), BW_OK);

    assert_null(bw_world_read("found", bytes, size, nullptr, &error));
    assert_contains(error.message, "fingerprint is ab00000000000001");
}

TEST(exile_physics_adopts_fingerprint_on_first_tick) {
    bw_exile_world world;
    bw_exile_init(&world);
    assert_int_equal(bw_exile_check(&world, &other_exile), BW_OK);
    bw_exile_tick(&world, &exile, nullptr);
    bw_exile_tick(&world, &other_exile, nullptr);
    bw_exile_tick_many(&world, 1, nullptr, 5);
    assert_int_equal(world.frame, 1);
    assert_int_equal(bw_exile_check(&world, nullptr), BW_WRONG_DATA);
    assert_int_not_equal(bw_exile_save(&world, bytes, BW_EXILE_SNAPSHOT_MAX), 0);
}

TEST(elite_rejects_other_data) {
    static bw_elite_game game, world;
    bw_elite_game_init(&game, BW_ELITE_CASSETTE);
    assert_int_equal(bw_elite_game_start(&game, &elite, 0, 7, BW_ELITE_LAUNCHED), BW_OK);
    uint64_t before = bw_elite_game_hash(&game);
    bw_elite_ship ship = bw_elite_new_ship();
    assert_false(bw_elite_game_tick(&game, nullptr, 0, nullptr));
    bw_elite_tick(&game.bubble, &other_elite, nullptr);
    assert_int_equal(bw_elite_add(&game.bubble, nullptr, BW_ELITE_VIPER, &ship),
                     BW_ELITE_NOT_ALLOWED);
    assert_int_equal(bw_elite_game_start(&game, nullptr, 0, 7, BW_ELITE_ARRIVED), BW_WRONG_DATA);
    assert_int_equal(bw_elite_game_check(&game, &other_elite), BW_WRONG_DATA);
    assert_int_equal(bw_elite_game_hash(&game), before);

    size_t size = bw_elite_game_save(&game, bytes, BW_ELITE_GAME_SNAPSHOT_MAX);
    assert_int_equal(bw_elite_game_load(&world, nullptr, bytes, size), BW_WRONG_DATA);
    assert_int_equal(bw_elite_game_load(&world, &elite, bytes, size), BW_OK);
    assert_true(bw_elite_game_tick(&world, &elite, 0, nullptr));
}

TEST(world_rejects_state_copied_from_other_data) {
    bw_world *world = bw_world_open("jetpack", nullptr, &error);
    bw_exile_game_start(bw_world_state(world, nullptr), &exile);
    assert_int_equal(bw_world_tick(world, (bw_input){0}, 1, &error), -1);
    assert_contains(error.message, "other data");
    assert_null(bw_world_step(world, "{\"tick\": 1}", nullptr, nullptr));
    assert_false(bw_world_check(world, nullptr));
    bw_world_free(world);
}

/* Files that `beebworld prepare` has written depend on this. */
TEST(level_layout_is_stable) {
    assert_int_equal(offsetof(bw_exile_level, sheet.columns), 2176);
    assert_int_equal(offsetof(bw_exile_level, fingerprint), 7959);
}

static bool can_open_snapshot(const bw_games *original_games, const char *scene_name,
                              const bw_games *games) {
    bw_world *world = bw_world_open(scene_name, original_games, &error);
    size_t size;
    void *saved = bw_world_snapshot(world, &size);
    bw_world *reloaded = bw_world_read("found", saved, size, games, &error);
    bool opened = reloaded != nullptr;
    if (opened)
        assert_int_equal(bw_world_hash(reloaded), bw_world_hash(world));
    bw_free(saved);
    bw_world_free(reloaded);
    bw_world_free(world);
    return opened;
}

TEST(real_game_snapshot_requires_same_game) {
    bw_games *games = bw_games_open(nullptr, &error);
    int game_count = 0;
    for (const char *const *name = (const char *[]){"splash", "jetpack", "docking", nullptr}; *name;
         name++) {
        bw_world *world = bw_world_open(*name, games, &error);
        if (strcmp(bw_world_fingerprint(world), "built-in") != 0) {
            assert_true(can_open_snapshot(games, *name, games));
            assert_false(can_open_snapshot(games, *name, nullptr));
            assert_contains(error.message, bw_world_fingerprint(world));
            assert_false(can_open_snapshot(nullptr, *name, games));
            game_count++;
        }
        bw_world_free(world);
    }
    bw_games_free(games);
    if (!game_count) {
        print_message("Skipped: snapshots of real games, which need BEEBWORLD_GAME\n");
        skip();
    }
}

int main(void) {
    return run_registered_tests(make_levels, nullptr);
}
