/* The code for each stage: the engine's source and, with BEEBWORLD_GAME, the originals' machine
 * code. */
#include "beebworld/elite_game.h"
#include "compare/lockstep/elite/bubble/cases.h"
#include "compare/lockstep/exile/game/cases.h"
#include "compare/lockstep/exile/physics/cases.h"
#include "original/memory_map/exile/level.h"
#include "scenes.h"
#include "testing.h"
#include "world/exile/ops.h"
#include "world/stage_source.h"
#include "world/world.h"

#include <string.h>

enum { STAGE_CAPACITY = 256, LAST_PHYSICS_STAGE = BW_EXILE_STAGE_TELEPORT };

static bw_games *games;
static bw_error error;

static void assert_in_checkout(const stage_source *row) {
    text_buffer path = {0}, file = {0};
    bwi_text_printf(&path, "%s/../../%s", RECORDED, row->file);
    FILE *in = fopen(path.chars, "rb");
    assert_non_null(in);
    for (int line = 1, next; (next = fgetc(in)) != EOF; line += next == '\n')
        if (line >= row->line)
            bwi_text_append_char(&file, (char)next);
    fclose(in);
    assert_memory_equal(file.chars, row->source, strlen(row->source));
    assert_contains(row->source, row->function);
    bwi_text_free(&path);
    bwi_text_free(&file);
}

TEST(embedded_source_matches_file_at_its_line) {
    for (const stage_source *row = bwi_exile_stage_sources; row->source; row++)
        assert_in_checkout(row);
    for (const stage_source *row = bwi_elite_stage_sources; row->source; row++)
        assert_in_checkout(row);
}

static void assert_stage_has_source(void *context, const bw_event *event) {
    char *source = bw_world_stage_source(context, event, BW_CODE_LINES);
    if (!strstr(source, "\n}\n"))
        fail_msg("stage %d, with first value %d, has no function", event->stage, event->values[0]);
    bw_free(source);
}

TEST(built_in_scene_stages_have_source) {
    const char *name;
    for (size_t n = 0; (name = bw_built_in_scene(n, nullptr)); n++) {
        bw_world *world = bw_world_open(name, games, &error);
        if (!world && error.code == BW_ERROR_GAME_REQUIRED &&
            !bwi_game_set_get_exile(bwi_get_game_set(games))) {
            print_message("Skipped the scene %s: %s\n", name, error.message);
            continue;
        }
        if (!world)
            fail_msg("%s", error.message);
        bw_world_observe(world, &(bw_observer){assert_stage_has_source, world});
        assert_true(bw_world_run(world, 100, nullptr, &error));
        bw_world_free(world);
    }
}

TEST(stage_source_lists_implementing_functions) {
    bw_world *world = parse_test_world("{'world': 'exile', 'behaviour': false}");
    char *gravity =
        bw_world_stage_source(world, &(bw_event){BW_EXILE_STAGE_ACCELERATE}, BW_CODE_JSON);
    unsigned function_count = 0;
    for (const stage_source *row = bwi_exile_stage_sources; row->source; row++) {
        text_buffer expected = {0};
        bwi_text_printf(&expected, "{\"function\":\"%s\",\"file\":\"%s\"", row->function,
                        row->file);
        function_count += strstr(gravity, expected.chars) != nullptr;
        bwi_text_free(&expected);
    }
    assert_true(function_count >= 2);
    assert_contains(gravity, "\"file\":\"src/core/exile/physics/");
    assert_contains(gravity, "vy");
    bw_free(gravity);
    bw_world_free(world);
}

TEST(machine_code_requires_game) {
    bw_world *world = parse_test_world("{'world': 'elite', 'version': 'master'}");
    assert_false(bw_world_attach_original(world, &error));
    assert_contains(error.message, "your own copy of Elite's master version");
    assert_null(bw_world_machine_code(world, &(bw_event){0}, BW_CODE_JSON, &error));
    assert_contains(error.message, "bw_world_attach_original");
    bw_world_free(world);
}

typedef struct replay_check {
    bw_world *world;
    const char *scene;
    unsigned listing_counts[STAGE_CAPACITY];
    bool skips_moving;
    text_buffer *lines; /* Receives every listing, unless NULL. */
} replay_check;

static bool is_covered(const bw_world *world, int stage) {
    if (bw_world_exile_data(world))
        return stage <= LAST_PHYSICS_STAGE;
    return stage <= BW_ELITE_STAGE_REFUSED && stage != BW_ELITE_STAGE_TACTICS;
}

static void assert_replay_matches(void *context, const bw_event *event) {
    replay_check *check = context;
    if (check->skips_moving && event->stage < BW_ELITE_STAGE_REMOVED)
        return;
    char *listing = bw_world_machine_code(check->world, event, BW_CODE_LINES, &error);
    if (listing ? !strstr(listing, "the same as ours") : is_covered(check->world, event->stage))
        fail_msg("stage %d of slot %d after %d ticks: %s\n%.20000s", event->stage, event->slot,
                 (int)bw_world_ticks(check->world), listing ? listing : error.message,
                 check->scene);
    check->listing_counts[event->stage] += listing != nullptr;
    if (listing && check->lines)
        bwi_text_append(check->lines, listing);
    bw_free(listing);
}

static void check_scene_replay(replay_check *check, const char *source, int64_t ticks) {
    check->scene = source;
    check->world = bw_world_read("scene", source, strlen(source), games, &error);
    if (!check->world || !bw_world_attach_original(check->world, &error))
        fail_msg("%s", error.message);
    bw_world_observe(check->world, &(bw_observer){assert_replay_matches, check});
    assert_true(bw_world_run(check->world, ticks, nullptr, &error));
    bw_world_free(check->world);
}

static const game_image *require_game(game_id id) {
    const game_image *image = bwi_game_set_get_image(bwi_get_game_set(games), id);
    if (!image) {
        print_message("Skipped: BEEBWORLD_GAME does not name %s\n", bwi_get_game_title(id));
        skip();
    }
    return image;
}

TEST(listing_shows_compare_carry_added_as_gravity) {
    require_game(GAME_EXILE_ENHANCED);
    text_buffer lines = {0};
    check_scene_replay(&(replay_check){.lines = &lines},
                       "{\"world\": \"exile\", \"behaviour\": false, \"objects\": [{\"slot\": 1,"
                       "\"type\": \"boulder\", \"x\": 39680, \"y\": 16384, \"vy\": 5}]}",
                       1);
    const char *compare = strstr(lines.chars, "&1F36"), *sum = strstr(lines.chars, "&1F3B");
    assert_true(compare && sum);
    assert_int_equal(strchr(compare, '\n')[-1], 'C');
    assert_memory_equal(strstr(sum, "  06 "), "  06 02 ", 8);
    assert_contains(sum, "vy is &05");
    assert_contains(sum, "vy becomes &06");
    bwi_text_free(&lines);
}

TEST(replays_every_physics_stage_in_both_editions) {
    for (game_id id = GAME_EXILE_STANDARD + 1; id-- > GAME_EXILE_ENHANCED;) {
        static bw_exile_level level;
        static exile_case generated;
        replay_check check = {0};
        bwi_exile_read_level(&level, require_game(id));
        assert_true(bw_games_choose(games, bwi_get_game_version(id), &error));
        for (uint64_t n = 0; n < 150; n++) {
            rng_state generator = bwi_rng_seed_case(1, n);
            text_buffer source = {0};
            bwi_exile_make_case(&generated, &generator, &level, -1);
            bwi_exile_write_physics_scene(&source, &generated.world, &generated.data, nullptr, 1);
            check_scene_replay(&check, source.chars, BW_ALL_STEPS);
            bwi_text_free(&source);
        }
        for (int stage = 0; stage <= LAST_PHYSICS_STAGE; stage++)
            assert_int_not_equal(check.listing_counts[stage], 0);
    }
}

TEST(replays_exile_physics_in_full_game) {
    static bw_exile_level level;
    static exile_game_case generated;
    replay_check check = {0};
    for (int index = 0; index < BW_EXILE_EDITIONS * BW_EXILE_TYPES; index++) {
        int type = index / BW_EXILE_EDITIONS, edition = index % BW_EXILE_EDITIONS;
        const game_image *image = require_game((game_id)edition);
        assert_true(bw_games_choose(games, bwi_get_game_version((game_id)edition), &error));
        bwi_exile_read_level(&level, image);
        rng_state generator = bwi_rng_seed_case(1, (uint64_t)type);
        text_buffer source = {0};
        bwi_exile_make_game_case(&generated, &(bw_exile_data){&level}, &generator, (uint8_t)type,
                                 edition);
        bwi_exile_write_game_scene(&source, &generated.game, image->fingerprint, generated.keys[0],
                                   &(bw_timing){0});
        check_scene_replay(&check, source.chars, BW_ALL_STEPS);
        bwi_text_free(&source);
    }
    assert_int_not_equal(check.listing_counts[BW_EXILE_STAGE_BUMP], 0);
}

TEST(replays_bubble_stages_in_every_elite_version) {
    for (bw_elite_version version = 0; version < BW_ELITE_VERSIONS; version++) {
        static elite_case generated;
        replay_check check = {0};
        require_game(GAME_ELITE_CASSETTE + version);
        for (uint64_t n = 0; n < 24; n++) {
            text_buffer source = {0};
            bwi_elite_make_case(&(elite_case_options){version, n % 2, BW_ELITE_EMPTY, 1}, n,
                                &generated);
            bwi_elite_write_case_scene(&generated, &source);
            check_scene_replay(&check, source.chars, 2);
            bwi_text_free(&source);
        }
        for (int stage = 0; stage <= BW_ELITE_STAGE_ADDED; stage++)
            assert_true(check.listing_counts[stage] || stage == BW_ELITE_STAGE_TACTICS);
    }
}

TEST(replays_bubble_stages_in_flight) {
    require_game(GAME_ELITE_CASSETTE);
    require_game(GAME_ELITE_MASTER);
    replay_check check = {0};
    check_scene_replay(&check, get_built_in_source("pirate-ambush"), 60);
    check_scene_replay(&check, get_built_in_source("docking"), 20);
    assert_int_not_equal(check.listing_counts[BW_ELITE_STAGE_TURN], 0);
}

TEST(replays_rejected_ship_additions) {
    require_game(GAME_ELITE_CASSETTE);
    text_buffer lines = {0};
    replay_check check = {.skips_moving = true, .lines = &lines};
    check_scene_replay(&check, get_built_in_source("heap-full"), BW_ALL_STEPS);
    assert_int_not_equal(check.listing_counts[BW_ELITE_STAGE_REFUSED], 0);
    assert_contains(lines.chars, "heap_bottom (high) becomes");
    assert_contains(lines.chars, "blueprint.heap_size is");
    bwi_text_free(&lines);
}

int main(void) {
    games = bw_games_open(nullptr, &error);
    if (!games) {
        print_error("%s\n", error.message);
        return 1;
    }
    int failed = run_registered_tests(nullptr, nullptr);
    bw_games_free(games);
    return failed;
}
