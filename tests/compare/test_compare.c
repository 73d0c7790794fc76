/* The public API of beebworld/compare.h. */
#include "beebworld/kit.h"
#include "testing.h"

#include <string.h>

static bw_error error;

static bw_side string_to_side(const char *chars) {
    return (bw_side){"port", chars, strlen(chars)};
}

TEST(compares_trace_in_memory_with_named_scene) {
    const bw_side scene = {"boulder-shaft"};
    const bw_diff_options options = {.partial = true};
    char *report;
    assert_int_equal(
        bw_diff(string_to_side("tick,vy\n2,2\n"), scene, &options, nullptr, nullptr, nullptr),
        BW_SAME);
    assert_int_equal(
        bw_diff(string_to_side("tick,vy\n2,3\n"), scene, &options, nullptr, &report, nullptr),
        BW_DIFFERENT);
    assert_contains(report, "field vy");
    bw_free(report);
    assert_int_equal(
        bw_diff(string_to_side("tick,vy\n2,2\n"), scene, nullptr, nullptr, nullptr, nullptr),
        BW_DIFFERENT);
}

TEST(invalid_input_returns_error_and_empty_report) {
    char *report;
    assert_int_equal(
        bw_diff((bw_side){"splish"}, (bw_side){"splash"}, nullptr, nullptr, &report, &error),
        BW_CANNOT_COMPARE);
    assert_contains(error.message, "did you mean the built-in scene \"splash\"");
    assert_string_equal(report, "");
    bw_free(report);
    assert_int_equal(
        bw_diff(string_to_side(""), (bw_side){"splash"}, nullptr, nullptr, nullptr, nullptr),
        BW_CANNOT_COMPARE);
    assert_int_equal(bw_diff((bw_side){"splash"}, (bw_side){"splash"},
                             &(bw_diff_options){.decimal_mark = ';'}, nullptr, nullptr, nullptr),
                     BW_CANNOT_COMPARE);
}

TEST(accepts_generated_cases_of_every_routine) {
    const char *name, *summary;
    size_t count = 0;
    for (; (name = bw_vectors_routine(count, &summary, nullptr)); count++) {
        bw_vectors *vectors =
            bw_vectors_open(name, &(bw_vectors_options){.seed = 3}, nullptr, &error);
        assert_int_equal(bw_vectors_count(vectors), UINT64_MAX);
        bw_side answers = string_to_side(bw_vectors_next(vectors, &error));
        assert_int_equal(bw_diff(answers, (bw_side){name}, nullptr, nullptr, nullptr, &error),
                         BW_SAME);
        bw_vectors_free(vectors);
        char *description = bw_vectors_describe(name, nullptr);
        assert_contains(description, summary);
        bw_free(description);
    }
    assert_true(count > 10);
}

TEST(exhaustive_vectors_stop_after_last_case) {
    const bw_vectors_options options = {.csv = true, .exhaustive = true};
    bw_vectors *vectors = bw_vectors_open("exile-drag", &options, nullptr, &error);
    assert_int_equal(bw_vectors_count(vectors), 256);
    assert_contains(bw_vectors_next(vectors, nullptr), "case,in_velocity,out_velocity\n0,-128,");
    for (int i = 1; i < 256; i++)
        assert_non_null(bw_vectors_next(vectors, nullptr));
    assert_null(bw_vectors_next(vectors, &error));
    assert_contains(error.message, "only 256 cases");
    bw_vectors_free(vectors);
    assert_null(bw_vectors_open("exile-tick", &options, nullptr, &error));
    assert_contains(error.message, "too many");
    assert_null(bw_vectors_describe("exile-drg", nullptr));
}

TEST(verify_fails_without_game) {
    const bw_verify_options options = {0};
    assert_int_equal(bw_verify("exile", &options, nullptr, &error), BW_CANNOT_COMPARE);
    assert_contains(error.message, "your copy of Exile");
    assert_int_equal(bw_verify("thrust", &options, nullptr, &error), BW_CANNOT_COMPARE);
    assert_contains(error.message, "unknown world");
}

static void append_report(void *context, const char *lines) {
    bwi_text_append(context, lines);
}

TEST(verify_passes_on_supplied_game) {
    bw_games *games = bw_games_open(nullptr, nullptr);
    const bw_found *game = games ? bw_games_found(games, 0) : nullptr;
    if (!game || !game->verifiable) {
        bw_games_free(games);
        print_message("Skipped: BEEBWORLD_GAME names no game that this test can use\n");
        skip();
        return;
    }
    text_buffer report = {0};
    const bw_verify_options options = {.cases = 20, .say = append_report, .context = &report};
    assert_int_equal(bw_verify(game->world, &options, games, &error), BW_SAME);
    assert_contains(bwi_text_get_string(&report), " passed, 0 failed\n");
    bwi_text_free(&report);
    bw_games_free(games);
}
