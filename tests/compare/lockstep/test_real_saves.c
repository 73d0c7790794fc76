/* Plays on from each saved game of Exile in the directory BEEBWORLD_SAVES, in each edition in
 * BEEBWORLD_GAME, and compares every tick with the original. A headless game plays beside it. */
#include "beebworld/snapshot.h"
#include "compare/lockstep/exile/game/cases.h"
#include "compare/lockstep/exile/original.h"
#include "core/exile/game/fields.h"
#include "original/loader/saved_state.h"
#include "testing.h"
#include "world/exile/ops.h"
#include "world/fields.h"
#include "world/open.h"

#include <limits.h>
#include <stdlib.h>

enum { TICKS_PER_SAVE = 250 };

static void assert_play_matches(game_host *host, const bw_world *world, const saved_state *save,
                                uint64_t seed) {
    static bw_exile_game original_state, headless_game;
    bw_exile_game *game = exile_get_game_state(world);
    const bw_exile_data *data = exile_get_world_data(world);
    exile_input_generator generator = {bwi_rng_seed_case(1, seed), .ticks_to_relocation = UINT_MAX};
    rng_state timing_rng = bwi_rng_seed_case(2, seed);
    original_state = headless_game = *game;
    bw_exile_game_set_headless(&headless_game, data, true);
    host->state = &original_state;
    bwi_exile_host_load_game(host);
    for (int tick = 0; tick < TICKS_PER_SAVE; tick++) {
        exile_input input = bwi_exile_generate_input(&generator, data);
        input.timing = bwi_exile_fuzz_timing(&timing_rng, input.keys);
        assert_int_equal(bw_exile_game_tick_timed(game, data, input.keys, &input.timing, nullptr),
                         BW_OK);
        assert_int_equal(
            bw_exile_game_tick_timed(&headless_game, data, input.keys, &input.timing, nullptr),
            BW_OK);
        bwi_exile_host_tick_game(host, input);
        assert_null(host->fault);
        exile_read_original_game(host, &original_state);
        text_buffer report = {};
        if (bwi_describe_first_difference(&bwi_exile_game_layout, game, &original_state, &report))
            fail_msg("%s, tick %d: %s", save->path, tick, report.chars);
    }
    bw_exile_game_set_headless(&original_state, data, true);
    assert_int_equal(bw_exile_game_hash(&headless_game), bw_exile_game_hash(&original_state));
}

static void assert_saves_match(game_id edition) {
    bw_error error;
    const char *directory = getenv("BEEBWORLD_SAVES");
    bw_games *games = bw_games_open(nullptr, &error);
    const game_image *image = bwi_game_set_get_image(bwi_get_game_set(games), edition);
    if (!directory || !image) {
        bw_games_free(games);
        print_message("Skipped: this needs BEEBWORLD_SAVES, and Exile in BEEBWORLD_GAME\n");
        skip();
    }
    bw_games *saves = bw_games_open(directory, &error);
    assert_non_null(saves);
    assert_true(bw_games_choose(games, bwi_get_game_version(edition), &error));
    located_game located;
    assert_true(bwi_locate_game(image, &located, &error));
    game_host *host = bwi_game_host_new(&located);
    assert_true(bwi_exile_host_boot_game(host, false, &error));
    size_t count = 0;
    for (const saved_state *save;
         (save = bwi_game_set_get_saved_state(bwi_get_game_set(saves), count)); count++) {
        text_buffer source = {};
        if (!bwi_convert_saved_state_to_scene(save, bwi_get_game_set(games), nullptr, &source,
                                              &error))
            fail_msg("%s", error.message);
        bw_world *world = bw_world_read(save->path, source.chars, source.length, games, &error);
        assert_non_null(world);
        assert_play_matches(host, world, save, count);
        bw_world_free(world);
        bwi_text_free(&source);
    }
    print_message("Compared %zu saved games\n", count);
    assert_int_not_equal(count, 0);
    free(host);
    bw_games_free(saves);
    bw_games_free(games);
}

TEST(saves_match_enhanced_edition) {
    assert_saves_match(GAME_EXILE_ENHANCED);
}

TEST(saves_match_standard_edition) {
    assert_saves_match(GAME_EXILE_STANDARD);
}
