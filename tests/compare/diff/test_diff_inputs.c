/* bw_diff opens each kind of file that a world opens from, and requires the games that it needs. */
#include "compare/diff/diff_fixture.h"
#include "original/synthetic_games.h"
#include "testing.h"

#include <string.h>

typedef void *world_serialiser(const bw_world *world, size_t *size);

static void *serialise_saved_game(const bw_world *world, size_t *size) {
    return bw_world_saved_game(world, size, nullptr);
}

/* Returns the state of `scene_name` after `ticks` ticks. The caller frees its bytes. */
static bw_side serialise_state(const char *scene_name, uint64_t ticks, const bw_games *games,
                               world_serialiser *serialise) {
    bw_world *world = bw_world_open(scene_name, games, nullptr);
    assert_non_null(world);
    assert_true(bw_world_run(world, ticks, nullptr, nullptr));
    bw_side side = {scene_name};
    side.bytes = serialise(world, &side.size);
    assert_non_null(side.bytes);
    bw_world_free(world);
    return side;
}

static bw_games *create_synthetic_exile(void) {
    bw_games *games = bw_games_new();
    text_buffer file = make_synthetic_exile_file(GAME_EXILE_ENHANCED);
    assert_true(bw_games_add_bytes(games, "exile", file.chars, file.length, nullptr));
    bwi_text_free(&file);
    return games;
}

static void assert_states_are_compared(const char *scene_name, const bw_games *games,
                                       world_serialiser *serialise) {
    bw_side earlier = serialise_state(scene_name, 1, games, serialise);
    bw_side later = serialise_state(scene_name, 9, games, serialise);
    assert_int_equal(bw_diff(earlier, earlier, nullptr, games, nullptr, nullptr), BW_SAME);
    assert_int_equal(bw_diff(earlier, later, nullptr, games, nullptr, nullptr), BW_DIFFERENT);
    bw_free((void *)earlier.bytes);
    bw_free((void *)later.bytes);
}

TEST(compares_snapshots) {
    assert_states_are_compared("splash", nullptr, bw_world_snapshot);
}

TEST(compares_saved_games) {
    bw_games *games = create_synthetic_exile();
    assert_states_are_compared("new-game", games, serialise_saved_game);
    bw_games_free(games);
}

TEST(rejects_games_that_lack_required_world) {
    bw_games *games = create_synthetic_exile();
    text_buffer trace =
        record_trace("{\"world\":\"elite\",\"behaviour\":false}", BW_TRACE_CSV, nullptr);
    const bw_side recorded = {"trace", trace.chars, trace.length};
    bw_vectors *vectors =
        bw_vectors_open("elite-random", &(bw_vectors_options){}, nullptr, nullptr);
    const char *line = bw_vectors_next(vectors, nullptr);
    const bw_side cases = {"cases", line, strlen(line)};
    const bw_side sides[][2] = {{{"docking"}, {"docking"}},
                                {recorded, recorded},
                                {cases, cases},
                                {cases, {"elite-random"}}};
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        bw_error error;
        assert_int_equal(bw_diff(sides[i][0], sides[i][1], nullptr, nullptr, nullptr, nullptr),
                         BW_SAME);
        assert_int_equal(bw_diff(sides[i][0], sides[i][1], nullptr, games, nullptr, &error),
                         BW_CANNOT_COMPARE);
        assert_int_equal(error.code, BW_ERROR_GAME_REQUIRED);
    }
    bw_error error;
    assert_null(bw_vectors_open("elite-flight", &(bw_vectors_options){}, games, &error));
    assert_int_equal(error.code, BW_ERROR_GAME_REQUIRED);
    bw_vectors_free(vectors);
    bwi_text_free(&trace);
    bw_games_free(games);
}

/* Format 1 runs the disc version's tactics alone, whereas format 2 runs the whole of flight. */
TEST(replays_recorded_scene_without_format_as_format_1) {
#define SCENE_KEYS "\"world\":\"elite\",\"version\":\"disc\",\"steps\":[{\"tick\":1}]}"
    text_buffer explanations[3] = {};
    const char *const traces[] = {
        "{\"tick\":1,\"counter\":7,\"scene\":{" SCENE_KEYS "}",
        "{\"tick\":1,\"counter\":7,\"scene\":{\"format\":1," SCENE_KEYS "}",
        "{\"tick\":1,\"counter\":7,\"scene\":{\"format\":2," SCENE_KEYS "}"};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(diff_texts("tick,counter\n1,8\n", traces[i], (bw_diff_options){}),
                         BW_DIFFERENT);
        bwi_text_append(&explanations[i], get_diff_output());
    }
    assert_string_equal(explanations[0].chars, explanations[1].chars);
    assert_string_not_equal(explanations[0].chars, explanations[2].chars);
    for (int i = 0; i < 3; i++)
        bwi_text_free(&explanations[i]);
}

TEST(trace_records_scene_format) {
    text_buffer trace =
        record_trace("{\"world\":\"elite\",\"behaviour\":false}", BW_TRACE_JSONL, nullptr);
    assert_contains(trace.chars, "\"scene\":{\"format\":2,");
    bwi_text_free(&trace);
}
