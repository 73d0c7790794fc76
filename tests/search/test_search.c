/* The route search, on the built-in data. */
#include "beebworld/level.h"
#include "core/bits/bits.h"
#include "core/state/snapshot.h"
#include "search/search.h"
#include "testing.h"

#include <stdlib.h>
#include <string.h>

static bw_error error;

static bw_search *open_search(const char *scene, const char *plan, uint64_t max_ticks,
                              uint32_t shortening_passes) {
    bw_world *world = bw_world_open(scene, nullptr, &error);
    assert_non_null(world);
    bw_search *search =
        bw_search_new(world, &(bw_search_options){1, max_ticks, 16, shortening_passes}, &error);
    bw_world_free(world);
    assert_non_null(search);
    if (plan && !bw_search_add_plan(search, "plan", plan, strlen(plan), &error))
        fail_msg("%s", error.message);
    return search;
}

static bw_search_progress finish_search(bw_search *search, unsigned thread_count) {
    while (bw_search_run_round(search, thread_count))
        continue;
    return bw_search_get_progress(search);
}

/* Opens the route's scene as a new world, runs it, and returns that world. Frees `search`. */
static bw_world *replay_scene_and_free(bw_search *search) {
    bw_world *world = bw_search_replay_route(search);
    char *scene = bw_world_export_run(world, false, &error);
    bw_world *replay = bw_world_read("route", scene, strlen(scene), nullptr, &error);
    assert_true(bw_world_run(replay, BW_ALL_STEPS, nullptr, &error));
    assert_int_equal(bw_world_hash(replay), bw_world_hash(world));
    assert_int_equal(bw_world_ticks(replay), bw_search_get_progress(search).route_ticks);
    bw_free(scene);
    bw_world_free(world);
    bw_search_free(search);
    return replay;
}

static uint64_t hash_route_and_free(bw_search *search) {
    uint64_t simulated_ticks = bw_search_get_progress(search).simulated_ticks;
    bw_world *world = replay_scene_and_free(search);
    uint64_t hash = bwi_hash_number(bw_world_hash(world), simulated_ticks);
    bw_world_free(world);
    return hash;
}

static bw_world *find_route(const char *scene, const char *plan, uint64_t max_ticks) {
    bw_search *search = open_search(scene, plan, max_ticks, 0);
    if (finish_search(search, 2).status != BW_SEARCH_FOUND)
        fail_msg("%s", bw_search_describe(search));
    return replay_scene_and_free(search);
}

#define SHORT_PLAN "tile=166,73\ntile=160,70"

TEST(plan_wins_the_adventure) {
    bw_world *world = find_route("adventure",
                                 "collect=remote-control\n"
                                 "collect=red-key\n"
                                 "hold=boulder\n"
                                 "hold=boulder and tile=159,114\n"
                                 "collect=green-key\n"
                                 "hold=destinator\n"
                                 "won",
                                 2000000);
    assert_true(((const bw_exile_game *)bw_world_state(world, nullptr))->story.ship_leaving);
    bw_world_free(world);
}

TEST(failure_names_the_lock_in_the_way) {
    bw_search *search = open_search("adventure", "collect=pistol", 0, 0);
    assert_int_equal(finish_search(search, 1).status, BW_SEARCH_TICK_LIMIT);
    char *description = bw_search_describe(search);
    assert_contains(description, "A locked door at 131,102 is in the way.");
    assert_contains(description, "The switch at 129,100");
    assert_contains(description, "It needs the red-key, which is at 137,92.");
    bw_free(description);
    bw_search_free(search);
}

TEST(item_is_collected_from_a_cave) {
    bw_world *world = find_route("jetpack", "hold=inactive-grenade and tile=158,95", 200000);
    const bw_exile_game *game = bw_world_state(world, nullptr);
    assert_string_equal(bw_world_type_in(world, game->player.held), "inactive-grenade");
    assert_in_range(game->world.objects[0].x >> 8, 157, 159);
    assert_in_range(game->world.objects[0].y >> 8, 94, 96);
    bw_world_free(world);
}

TEST(comparison_and_event_goals_are_met) {
    bw_world *world = find_route("jetpack", "added=active-grenade\nobjects[0].y <= &4400", 200000);
    assert_true(((const bw_exile_world *)bw_world_state(world, nullptr))->objects[0].y <= 0x4400);
    bw_world_free(world);
}

TEST(flask_is_filled_and_the_other_item_is_kept) {
    bw_world *world = find_route("jetpack", "hold=full-flask and collect=inactive-grenade", 400000);
    const bw_exile_game *game = bw_world_state(world, nullptr);
    assert_string_equal(bw_world_type_in(world, game->player.held), "full-flask");
    assert_non_null(memchr(game->kit.pockets, BW_EXILE_INACTIVE_GRENADE, game->kit.pockets_used));
    bw_world_free(world);
}

TEST(exile_route_destroys_a_robot) {
    bw_world *world = find_route("jetpack", "destroy=red-rolling-robot", 400000);
    bw_level *level = bw_world_read_level(world, &error);
    for (size_t i = 0; i < level->item_count; i++)
        assert_int_not_equal(level->items[i].type, BW_EXILE_RED_ROLLING_ROBOT);
    bw_level_free(level);
    bw_world_free(world);
}

TEST(route_is_headless_only_if_its_start_is) {
    uint64_t lengths[2];
    for (int is_headless = 0; is_headless < 2; is_headless++) {
        bw_world *world = bw_world_open("jetpack", nullptr, &error);
        assert_true(bw_world_set_headless(world, is_headless, &error));
        bw_search *search = bw_search_new(world, &(bw_search_options){1, 50000, 16}, &error);
        bw_world_free(world);
        assert_true(bw_search_add_goal(search, "tile=166,73", &error));
        lengths[is_headless] = finish_search(search, 1).route_ticks;
        world = replay_scene_and_free(search);
        assert_int_equal(bw_world_is_headless(world), is_headless);
        bw_world_free(world);
    }
    assert_int_equal(lengths[0], lengths[1]);
}

TEST(elite_route_docks_without_a_computer) {
    bw_world *world = find_route("hyperspace", "dock", 400000);
    assert_true(((const bw_elite_game *)bw_world_state(world, nullptr))->docked);
    bw_world_free(world);
}

TEST(elite_route_destroys_a_ship) {
    bw_world *world = find_route("hunter-and-trader", "destroy=cobra-mk3-hunter", 400000);
    assert_true(((const bw_elite_game *)bw_world_state(world, nullptr))->bubble.player.kills > 0);
    bw_world_free(world);
}

TEST(goal_after_the_end_of_the_run_stops_the_search) {
    bw_search *search = open_search("docking", "dock\ndestroy", 400000, 0);
    bw_search_progress progress = finish_search(search, 1);
    assert_int_equal(progress.status, BW_SEARCH_GAME_OVER);
    assert_int_equal(progress.met_goal_count, 1);
    bw_search_free(search);
}

TEST(shortening_reduces_the_route) {
    uint64_t lengths[2];
    for (uint32_t passes = 0; passes < 2; passes++) {
        bw_search *search = open_search("jetpack", "tile=158,90", 200000, passes);
        lengths[passes] = finish_search(search, 2).route_ticks;
        bw_search_free(search);
    }
    assert_true(lengths[1] < lengths[0]);
}

TEST(route_is_independent_of_threads_and_task_order) {
    bw_search *threaded = open_search("jetpack", SHORT_PLAN, 100000, 1);
    assert_int_equal(finish_search(threaded, 3).status, BW_SEARCH_FOUND);
    bw_search *search = open_search("jetpack", SHORT_PLAN, 100000, 1);
    bw_search *worker = open_search("jetpack", SHORT_PLAN, 0, 0);
    for (size_t index; (index = bw_search_begin_round(search));) {
        while (index--) {
            size_t size, result_size;
            const void *task = bw_search_get_task(search, index, &size);
            assert_null(bw_search_run_task(worker, task, size - 1, &result_size, &error));
            const void *result = bw_search_run_task(worker, task, size, &result_size, &error);
            assert_false(bw_search_set_result(search, index ^ 1, result, result_size, &error));
            assert_true(bw_search_set_result(search, index, result, result_size, &error));
        }
    }
    assert_int_equal(hash_route_and_free(search), hash_route_and_free(threaded));
    bw_search_free(worker);
}

/* Its memory is below the least that the options allow, so that a short search evicts states. */
static bw_search *open_small_search(const char *plan, uint64_t max_ticks) {
    bw_search *search = open_search("jetpack", plan, max_ticks, 0);
    search->options.max_memory_mb = 4;
    return search;
}

TEST(resumed_search_matches_an_uninterrupted_one) {
    static const char plan[] = "tile=160,72\ntile=10,250";
    bw_search *whole = open_small_search(plan, 130000);
    bw_search *first = open_small_search(plan, 110000);
    bw_search_progress progress = finish_search(first, 2);
    assert_int_equal(progress.status, BW_SEARCH_TICK_LIMIT);
    assert_in_range(progress.simulated_ticks, 90000, 110000);
    assert_true(first->archive.marks.clock_hand > 0 && first->archive.marks.restart_count > 1);
    size_t size;
    uint8_t *checkpoint = bw_search_save_checkpoint(first, &size);
    bw_search_free(first);

    bw_search *other = open_small_search(SHORT_PLAN, 130000);
    assert_false(bw_search_load_checkpoint(other, checkpoint, size, &error));
    assert_contains(error.message, "list of goals");
    bw_search_free(other);

    bw_search *resumed = open_small_search(plan, 130000);
    assert_false(bw_search_load_checkpoint(resumed, checkpoint, size - 4, &error));
    assert_int_equal(error.code, BW_ERROR_CORRUPT_FILE);
    assert_true(bw_search_load_checkpoint(resumed, checkpoint, size, &error));
    bw_free(checkpoint);
    finish_search(resumed, 2);
    finish_search(whole, 2);
    assert_int_equal(hash_route_and_free(resumed), hash_route_and_free(whole));
}

TEST(plan_accepts_comments_and_any_line_ending) {
    static const char plan[] = "\xef\xbb\xbf# first\r\n\r\n  Tile = &a6, 73 # second\rWON\n \t\n";
    bw_search *search = open_search("jetpack", plan, 0, 0);
    assert_int_equal(bw_search_get_progress(search).goal_count, 2);
    bw_search_free(search);
}

TEST(invalid_goal_names_its_line_and_cause) {
    static const char *const cases[][2] = {{"won\n tile=300,4", "plan:2:2: goal \"tile=300,4\""},
                                           {"tile=3", "expected tile=X,Y"},
                                           {"collect=boster", "did you mean \"booster\""},
                                           {"collect=destinator", "use hold=destinator"},
                                           {"hold=metal-door", "cannot pick up"},
                                           {"objects[0].energy>256", "255"},
                                           {"objects[0].energy=>2", "unknown operator"},
                                           {"objects[0].enrgy=2", "energy"},
                                           {"screen.pixels[9]=1", "headless"},
                                           {"dock", "expected tile=X,Y"},
                                           {"# nothing", "no goals"}};
    bw_search *search = open_search("jetpack", nullptr, 0, 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(bw_search_add_plan(search, "plan", cases[i][0], strlen(cases[i][0]), &error));
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(bw_search_get_progress(search).goal_count, 0);
    }
    bw_search_free(search);
}

TEST(physics_alone_cannot_be_searched) {
    bw_world *world = bw_world_open("splash", nullptr, &error);
    assert_null(bw_search_new(world, nullptr, &error));
    assert_int_equal(error.code, BW_ERROR_INVALID_STATE);
    bw_world_free(world);
}
