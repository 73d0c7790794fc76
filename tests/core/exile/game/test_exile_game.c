/* The full game: against the original's recorded results, from random states, and through
 * scenes. */
#include "compare/lockstep/exile/game/cases.h"
#include "core/exile/game/fields.h"
#include "core/exile/game/game.h"
#include "testing.h"
#include "world/exile/ops.h"

#include <stdlib.h>
#include <string.h>

static exile_game_case test_case;

static uint64_t hash_game(const bw_exile_game *game) {
    return bwi_layout_hash(&bwi_exile_game_layout, game);
}

static exile_input_generator start_run(bw_exile_game *game, uint64_t case_index) {
    exile_input_generator input_generator = {bwi_rng_seed_case(1989, case_index),
                                             .ticks_to_relocation = 300};
    bw_exile_game_start(game, nullptr);
    bwi_exile_fuzz_progress(game, &input_generator.rng);
    return input_generator;
}

static void run_generated_input(bw_exile_game *game, exile_input_generator *input_generator,
                                int tick_count, const bw_observer *observer) {
    while (tick_count-- > 0) {
        exile_input input =
            bwi_exile_generate_input(input_generator, bwi_exile_resolve_data(nullptr));
        exile_apply_input(game, input);
        bw_exile_game_tick(game, nullptr, input.keys, observer);
    }
}

TEST(behaviour_matches_recorded_digests) {
    assert_recorded(&bwi_exile_behaviour_comparison);
}

TEST(long_runs_match_recorded_digests) {
    assert_recorded(&bwi_exile_play_comparison);
}

static void randomise_group(const field_group *group, uint8_t *instance, rng_state *generator) {
    for (const field *descriptor = group->fields; descriptor < group->fields + group->field_count;
         descriptor++) {
        for (unsigned i = 0; i < field_count_elements(descriptor) && i < 256; i++) {
            uint64_t range =
                (uint64_t)(bwi_field_get_max(descriptor) - bwi_field_get_min(descriptor)) + 1;
            bwi_field_set_value(descriptor, instance, i,
                                bwi_field_get_min(descriptor) +
                                    (int64_t)(bwi_rng_next_u32(generator) % range));
        }
    }
}

/* Randomises every field, then moves the objects and the view close enough to interact. */
static void randomise_game(bw_exile_game *game, rng_state *generator) {
    const field_group *group;
    memset(game, 0, sizeof *game);
    for (unsigned group_index = 0;
         (group = bwi_layout_get_group(&bwi_exile_game_layout, group_index)); group_index++)
        for (unsigned i = 0; i < group_count_elements(group); i++)
            randomise_group(group, (uint8_t *)game + group_get_offset(group, i), generator);

    bw_exile_object *objects = game->world.objects;
    objects[0].type = BW_EXILE_PLAYER;
    objects[0].y |= 0x100;
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
        objects[slot].touching &= 0x8f;
        objects[slot].target &= 0xef;
        objects[slot].flags &= bwi_rng_next_one_in(generator, 4) ? 0xff : 0xcf;
        if (slot && !bwi_rng_next_one_in(generator, 8)) {
            objects[slot].x =
                (uint16_t)(objects[0].x + bwi_rng_next_between(generator, -0x200, 0x200));
            objects[slot].y =
                (uint16_t)(objects[0].y + bwi_rng_next_between(generator, -0x200, 0x200));
        }
    }
    if (bwi_rng_next_one_in(generator, 2)) {
        game->view.x = objects[0].x - 0x400 + (game->view.x & 0xff);
        game->view.y = objects[0].y - 0x400 + (game->view.y & 0xff);
    }
    game->world.forces_off &= bwi_rng_next_one_in(generator, 4) ? 0xff : 0;
    game->player.held = (game->player.held & 0x8f) | 1;
    game->player.fired = game->story.whistler = bwi_rng_next_byte(generator) % BW_EXILE_SLOTS;
}

/* This ensures that every saved state loads. Under the sanitizers it also detects out-of-range
 * indices. */
TEST(random_valid_state_stays_valid_after_ticks) {
    for (uint64_t case_index = 0; case_index < 2000; case_index++) {
        rng_state generator = bwi_rng_seed_case(5, case_index);
        randomise_game(&test_case.game, &generator);
        assert_true(bwi_layout_is_valid(&bwi_exile_game_layout, &test_case.game));
        for (int tick = 0; tick < 8; tick++)
            bw_exile_game_tick(&test_case.game, nullptr, bwi_rng_next_u32(&generator), nullptr);
        if (!bwi_layout_is_valid(&bwi_exile_game_layout, &test_case.game))
            fail_msg("case %d left the valid states", (int)case_index);
    }
}

static void check_explanation(void *context, const bw_event *event) {
    bool *explained = context;
    stage_explanation explanation = {0};
    if (event->stage >= BW_EXILE_STAGE_KEYS) {
        static exile_setup setup;
        bwi_exile_explain_stage(&(bw_world){.setup = &setup}, event, &explanation);
        assert_true(explanation.sentence.length > 10 && explanation.address);
        assert_null(strstr(bwi_text_get_string(&explanation.sentence), "(null)"));
        explained[event->stage] = true;
    }
    bwi_text_free(&explanation.sentence);
}

TEST(every_stage_is_explained_and_observer_preserves_state) {
    bool explained[BW_EXILE_STAGE_EVENTS + 1] = {0};
    for (uint64_t case_index = 0; case_index < 4; case_index++) {
        exile_input_generator input_generator = start_run(&test_case.game, case_index);
        run_generated_input(&test_case.game, &input_generator, 2500, nullptr);
        uint64_t expected_hash = hash_game(&test_case.game);
        input_generator = start_run(&test_case.game, case_index);
        run_generated_input(&test_case.game, &input_generator, 2500,
                            &(bw_observer){check_explanation, explained});
        assert_int_equal(hash_game(&test_case.game), expected_hash);
    }
    for (int stage = BW_EXILE_STAGE_KEYS; stage <= BW_EXILE_STAGE_EVENTS; stage++)
        assert_true(explained[stage]);
}

TEST(saved_scene_preserves_all_state) {
    exile_input_generator input_generator = start_run(&test_case.game, 1);
    for (int i = 0; i < 40; i++) {
        run_generated_input(&test_case.game, &input_generator, 37, nullptr);
        text_buffer saved = {0};
        bw_error error;
        bw_world loaded;
        bwi_exile_write_game_scene(&saved, &test_case.game, "built-in", 0, &(bw_timing){0});
        json *root = bwi_json_parse("saved", 1, saved.chars, saved.length, &error);
        assert_true(bwi_scene_read(&loaded, root, nullptr));
        assert_int_equal(hash_game(exile_get_game_state(&loaded)), hash_game(&test_case.game));
        bwi_world_destroy(&loaded);
        bwi_json_free(root);
        bwi_text_free(&saved);
    }
}

static void assert_scene_rejected(const char *members, const char *message) {
    text_buffer source = {0}, line = {0};
    bw_error error;
    bwi_text_printf(&source, "{\"world\": \"exile\", %s}", members);
    assert_false(
        bwi_scene_run_text("bad.json", 1, source.chars, source.length, nullptr, &line, &error));
    assert_contains(error.message, message);
    bwi_text_free(&source);
    bwi_text_free(&line);
}

TEST(invalid_scenes_report_cause) {
    assert_scene_rejected("\"start\": \"new-game\"", "copy of Exile");
    assert_scene_rejected("\"start\": \"surfce\"", "surface");
    assert_scene_rejected("\"steps\": [{\"tick\": 1}]", "needs the player");
    assert_scene_rejected("\"start\": \"surface\", \"player\": {\"held\": 16}", "player.held");
    assert_scene_rejected("\"start\": \"surface\", \"kit\": {\"weapon\": \"pistle\"}", "pistol");
    assert_scene_rejected(
        "\"start\": \"surface\", \"steps\": [{\"tick\": 1, \"keys\": [\"jmup\"]}]", "unknown key");
    assert_scene_rejected(
        "\"objects\": [{\"type\": \"wasp\", \"x\": 0, \"y\": 256, \"target\": 20}]", "slot 1");
}
