/* Elite's flights as scenes: starts, keys, events, saving, errors, and the built-in scenes. */
#include "compare/lockstep/elite/flight/journeys.h"
#include "core/elite/flight/fields.h"
#include "scenes.h"
#include "testing.h"
#include "world/elite/game.h"

#include <string.h>

#define SCENE(keys) "{\"world\":\"elite\"," keys "}"

TEST(finds_system_by_name_or_number) {
    assert_contains(run_scene(SCENE("\"start\":\"RIEDQUAT\"")),
                    "\"system\":46,\"government\":\"anarchy\"");
    assert_contains(run_scene(SCENE("\"start\":46")), "\"counts\":{\"station\":1}");
    assert_contains(
        run_scene(SCENE("\"start\":{\"galaxy\":2,\"system\":\"Orarra\",\"entry\":\"arrived\"}")),
        "\"galaxy_index\":1,\"system\":193");
    assert_contains(get_last_outcome(), "\"type\":\"sun\"");
}

TEST(scene_keys_override_start) {
    run_scene(
        SCENE("\"start\":\"Lave\",\"counter\":9,\"player\":{\"speed\":33},\"ships\":[{\"type\":2}],"
              "\"equipment\":[\"beam-laser\"]"));
    assert_contains(get_last_outcome(), "\"slots\":[128,8,2]");
    assert_contains(get_last_outcome(), "\"counter\":9");
    assert_contains(get_last_outcome(), "\"speed\":33");
    assert_contains(get_last_outcome(), "\"lasers\":[143,0,0,0]");
}

TEST(flight_errors_name_cause) {
    assert_contains(run_scene(SCENE("\"start\":\"Reidquat\"")), "did you mean \"Riedquat\"");
    assert_contains(run_scene(SCENE("\"start\":{\"galaxy\":3,\"system\":\"Lave\"}")),
                    "that galaxy has no");
    assert_contains(run_scene(SCENE("\"start\":{\"galaxy\":0}")), "start.galaxy");
    assert_contains(run_scene(SCENE("\"version\":\"nes\",\"start\":7")), "with the NES");
    assert_contains(
        run_scene(SCENE("\"behaviour\":false,\"steps\":[{\"tick\":1,\"keys\":[\"fire\"]}]")),
        "needs \"behaviour\" on");
    assert_contains(run_scene(SCENE("\"steps\":[{\"tick\":1,\"keys\":[\"fier\"]}]")), "\"fire\"");
}

TEST(start_step_restarts_after_death) {
    run_scene(
        SCENE("\"ships\":[{\"type\":\"planet\",\"position\":[0,0,400000]},{\"type\":\"sun\","
              "\"position\":[0,0,9000]}],\"steps\":[{\"tick\":99},{\"start\":7},{\"tick\":2}]"));
    assert_contains(get_last_outcome(), "{\"tick\":12,\"event\":\"died\",\"why\":\"sun\"}");
    assert_contains(get_last_outcome(), "\"counter\":254");
}

TEST(flight_state_round_trips) {
    for (uint64_t index = 0; index < 200; index++) {
        elite_flight_case test_case;
        bwi_elite_fuzz_flight(&test_case, (bw_elite_version)(index % BW_ELITE_NES), nullptr, 4,
                              index);
        elite_journey_generator generator = bwi_elite_plan_journey(&test_case.game, 4, index);
        bwi_elite_fuzz_journey(&generator, &test_case.game, nullptr);
        for (uint64_t tick = 0; tick < index; tick++)
            bw_elite_game_tick(&test_case.game, nullptr,
                               test_case.keys[tick / 8 % ELITE_FUZZED_TICKS], nullptr);
        text_buffer source = {0};
        bwi_elite_write_flight_case(&test_case.game, nullptr, 0, nullptr, &source);
        bw_world world;
        json *root = load_scene(&world, bwi_text_get_string(&source));
        text_buffer report = {0};
        if (bwi_describe_first_difference(&bwi_elite_game_layout, world.state, &test_case.game,
                                          &report))
            fail_msg("state %d: %s", (int)index, bwi_text_get_string(&report));
        bwi_world_destroy(&world);
        bwi_json_free(root);
        bwi_text_free(&source);
    }
}

typedef struct stage_record {
    bw_world world;
    unsigned stages[256], hits_by_slot[BW_ELITE_SLOTS];
} stage_record;

static void record_stage(void *context, const bw_event *event) {
    stage_record *record = context;
    stage_explanation explanation = {0};
    record->world.ops->explain(&record->world, event, &explanation);
    assert_non_null(explanation.name);
    assert_true(explanation.sentence.length > 10);
    bwi_text_free(&explanation.sentence);
    record->stages[event->stage]++;
    if (event->stage == BW_ELITE_STAGE_PLAYER_HIT)
        record->hits_by_slot[event->slot]++;
}

static stage_record record_built_in_scene(const char *name) {
    stage_record record = {0};
    const bw_observer recorder = {record_stage, &record};
    json *root = load_scene(&record.world, get_built_in_source(name));
    bw_world_observe(&record.world, &recorder);
    assert_true(bwi_scene_run(&record.world, root, nullptr, nullptr));
    assert_int_equal(record.stages[BW_ELITE_STAGE_PLAYER_DIED], 0);
    bwi_world_destroy(&record.world);
    bwi_json_free(root);
    return record;
}

TEST(pirate_ambush_scene_spawns_pirates_and_has_combat) {
    stage_record record = record_built_in_scene("pirate-ambush");
    assert_true(record.stages[BW_ELITE_STAGE_ADDED] >= 4);
    assert_true(record.stages[BW_ELITE_STAGE_PLAYER_HIT] > 0);
    assert_true(record.stages[BW_ELITE_STAGE_KILL] > 0);
}

TEST(hunter_attacks_and_trader_does_not) {
    stage_record record = record_built_in_scene("hunter-and-trader");
    assert_true(record.hits_by_slot[2] > 0);
    assert_int_equal(record.hits_by_slot[3], 0);
}

TEST(sun_skimming_scene_refuels_and_spawns_ships) {
    assert_true(record_built_in_scene("sun-skimming").stages[BW_ELITE_STAGE_ADDED] > 0);
    assert_contains(run_scene(get_built_in_source("sun-skimming")), "\"refuelled\"");
}

TEST(docking_scene_docks_without_collision) {
    stage_record record = record_built_in_scene("docking");
    assert_int_equal(record.stages[BW_ELITE_STAGE_DOCKED], 1);
    assert_int_equal(record.stages[BW_ELITE_STAGE_COLLISION], 0);
}

TEST(results_report_hyperspace_escape_and_launch) {
    run_scene(SCENE("\"version\":\"disc\",\"start\":\"Lave\",\"equipment\":[\"escape-pod\"],"
                    "\"flight\":{\"sound\":true},\"steps\":[{\"destination\":\"Diso\"},"
                    "{\"tick\":1,\"keys\":[\"hyperspace\"]},{\"tick\":90},"
                    "{\"tick\":1,\"keys\":[\"escape-pod\"]},{\"launch\":true},{\"tick\":1}]"));
    assert_contains(get_last_outcome(), "\"distance\":36,\"in_range\":true");
    assert_contains(get_last_outcome(),
                    "\"event\":\"drive\",\"outcome\":\"engaged\",\"system\":147");
    assert_contains(get_last_outcome(),
                    "{\"tick\":84,\"event\":\"sound\",\"sound\":\"hyperspace\"}");
    assert_contains(get_last_outcome(), "\"event\":\"ship-file\"");
    assert_contains(get_last_outcome(), "\"event\":\"escaped\"");
    assert_contains(get_last_outcome(),
                    "\"system\":147,\"government\":\"democracy\",\"docked\":false");
}

TEST(travel_step_errors_name_cause) {
    assert_contains(run_scene(SCENE("\"start\":7,\"steps\":[{\"launch\":true}]")), "not docked");
    assert_contains(run_scene(SCENE("\"steps\":[{\"destination\":\"Dizo\"}]")), "mean \"Diso\"");
    assert_contains(
        run_scene(SCENE("\"flight\":{\"countdown\":3},\"steps\":[{\"destination\":1}]")),
        "during a countdown");
    assert_contains(run_scene(SCENE("\"version\":\"electron\",\"start\":\"as-booted\"")),
                    "cassette, disc and master");
    assert_contains(run_scene(SCENE("\"steps\":[{\"start\":\"as-booted\"}]")), "not a later step");
}

TEST(hyperspace_scenes_rebuild_bubble) {
    stage_record record = record_built_in_scene("hyperspace");
    assert_int_equal(record.stages[BW_ELITE_STAGE_NEW_SKY], 1);
    assert_true(record.stages[BW_ELITE_STAGE_REMOVED] >= 5);
    record = record_built_in_scene("witchspace");
    assert_int_equal(record.stages[BW_ELITE_STAGE_HYPERSPACE], 2);
    assert_int_equal(record.stages[BW_ELITE_STAGE_NEW_SKY], 1);
    assert_true(record.stages[BW_ELITE_STAGE_PLAYER_HIT] > 0);
}
