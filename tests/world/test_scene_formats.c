/* The defaults of scene formats 1 and 2, and the keys that saving preserves. */
#include "scenes.h"
#include "testing.h"

#include <stdio.h>
#include <string.h>

static const char *const flight_versions[] = {"cassette", "disc",   "electron",
                                              "master",   "6502sp", nullptr};

static bw_world *open_elite_scene(const char *version, const char *members) {
    char source[256];
    snprintf(source, sizeof source, "{'world': 'elite', 'version': '%s'%s}", version, members);
    return parse_test_world(source);
}

static bool has_sound(const bw_world *world) {
    return ((const bw_elite_game *)bw_world_state(world, nullptr))->sound;
}

/* Asserts the form and sound of `world`, and of its saved scene and snapshot. Frees `world`. */
static void assert_form_and_sound(bw_world *world, bw_form expected_form, bool expected_sound) {
    size_t size;
    void *snapshot = bw_world_snapshot(world, &size);
    char *saved = bw_world_write(world, false);
    bw_world *worlds[] = {bw_world_read("scene", saved, strlen(saved), nullptr, nullptr),
                          bw_world_read("snapshot", snapshot, size, nullptr, nullptr), world};
    for (int i = 0; i < 3; i++) {
        assert_non_null(worlds[i]);
        assert_int_equal(bw_world_form(worlds[i]), expected_form);
        assert_int_equal(has_sound(worlds[i]), expected_sound);
        assert_int_equal(bw_world_hash(worlds[i]), bw_world_hash(world));
        bw_world_free(worlds[i]);
    }
    bw_free(saved);
    bw_free(snapshot);
}

TEST(format_2_starts_flight_with_sound_in_every_version) {
    for (const char *const *version = flight_versions; *version; version++) {
        assert_form_and_sound(open_elite_scene(*version, ""), BW_FORM_ELITE_GAME, true);
        assert_form_and_sound(open_elite_scene(*version, ", 'format': 2, 'start': 7"),
                              BW_FORM_ELITE_GAME, true);
        assert_form_and_sound(open_elite_scene(*version, ", 'flight': {'sound': false}"),
                              BW_FORM_ELITE_GAME, false);
        assert_form_and_sound(open_elite_scene(*version, ", 'flight': false"), BW_FORM_ELITE_BUBBLE,
                              false);
    }
}

TEST(format_1_keeps_its_defaults) {
    for (const char *const *version = flight_versions; *version; version++) {
        bool is_flight = strstr("cassette master", *version);
        assert_form_and_sound(open_elite_scene(*version, ", 'format': 1"),
                              is_flight ? BW_FORM_ELITE_GAME : BW_FORM_ELITE_BUBBLE, false);
        assert_form_and_sound(open_elite_scene(*version, ", 'format': 1, 'start': 7"),
                              BW_FORM_ELITE_GAME, false);
    }
    assert_contains(run_scene("{\"format\":1,\"world\":\"elite\"}"), "{\"format\":1,");
    assert_contains(run_scene("{\"world\":\"elite\"}"), "{\"format\":2,");
}

TEST(start_step_turns_bubble_into_flight) {
    for (int format = 1; format <= 2; format++) {
        bw_world *world =
            open_elite_scene("disc", format == 1 ? ", 'format': 1" : ", 'flight': false");
        assert_step_succeeds(world, "{\"start\": 7}");
        assert_form_and_sound(world, BW_FORM_ELITE_GAME, format == 2);
    }
}

TEST(docking_scene_docks_in_disc_version) {
    bw_games *games = bw_games_new();
    assert_true(bw_games_choose(games, "disc", nullptr));
    bw_world *world = bw_world_open("docking", games, nullptr);
    assert_true(bw_world_run(world, BW_ALL_STEPS, nullptr, nullptr));
    assert_string_equal(bw_world_ending(world), "the player has docked");
    bw_world_free(world);
    bw_games_free(games);
    assert_contains(run_scene("{\"world\":\"elite\",\"version\":\"disc\",\"steps\":[{\"tick\":1,"
                              "\"keys\":[\"fire\"]}]}"),
                    "\"sound\":\"laser\"");
}

TEST(saving_preserves_note_and_schema) {
    bw_world *world = parse_test_world("{'$schema': 'a.json', 'Note': 'caf\\u00e9 \\ud83d\\ude80', "
                                       "'world': 'exile', 'behaviour': false}");
    bw_world *copy = bw_world_copy(world);
    assert_step_succeeds(copy, "{\"paint\": {\"x\": 1, \"y\": 2, \"rows\": [\"2a\"]}}");
    bw_world_assign(world, copy);
    char *saved = bw_world_write(world, true);
    assert_contains(saved, "\"note\": \"caf\xc3\xa9 \xf0\x9f\x9a\x80\"");
    assert_contains(saved, "\"$schema\": \"a.json\"");
    bw_free(saved);
    bw_world_free(copy);
    bw_world_free(world);
}

TEST(source_has_format_and_canonical_spelling) {
    bw_world *world =
        parse_test_world("{'World': 'ELITE', 'STEPS': [{'Tick': 2, 'Keys': ['Escape_Pod']}]}");
    char *source = bw_world_source(world);
    assert_string_equal(
        source,
        "{\"format\":2,\"world\":\"elite\",\"steps\":[{\"tick\":2,\"keys\":[\"escape-pod\"]}]}");
    bw_free(source);
    bw_world_free(world);
}
