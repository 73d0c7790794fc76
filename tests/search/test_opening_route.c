/* Routes from the real game's opening. opening_keys.txt is a list of hexadecimal numbers in pairs:
 * a mask of keys, and the ticks for which it is held. */
#include "beebworld/level.h"
#include "beebworld/search.h"
#include "testing.h"

#include <stdlib.h>

static const char key_runs[] = {
#embed "opening_keys.txt" suffix(, 0)
};
static const char plan[] = {
#embed "opening_plan.txt"
};

enum { MAX_ROUTE_TICKS = 32768 };

static bw_error error;

static bw_world *open_opening_or_skip(bw_games **games) {
    *games = bw_games_open(nullptr, nullptr);
    bw_world *world = bw_world_open("as-booted", *games, &error);
    if (!world) {
        bw_games_free(*games);
        print_message("Skipped: BEEBWORLD_GAME has no disc of Exile\n");
        skip();
    }
    return world;
}

/* Fills `keys` with a mask for each tick, and returns their number. */
static size_t expand_key_runs(uint32_t keys[MAX_ROUTE_TICKS]) {
    size_t count = 0;
    for (const char *text = key_runs;;) {
        char *end;
        uint32_t mask = (uint32_t)strtoul(text, &end, 16);
        if (end == text)
            return count;
        size_t tick_count = strtoul(end, &end, 16);
        assert_in_range(tick_count, 1, MAX_ROUTE_TICKS - count);
        while (tick_count--)
            keys[count++] = mask;
        text = end;
    }
}

TEST(route_from_the_opening_meets_its_plan) {
    bw_games *games;
    bw_world *world = open_opening_or_skip(&games);
    static uint32_t keys[MAX_ROUTE_TICKS];
    size_t key_count = expand_key_runs(keys);
    bw_search *search = bw_search_new(world, nullptr, &error);
    assert_true(bw_search_add_plan(search, "plan", plan, sizeof plan, &error));
    uint32_t goal_count = bw_search_get_progress(search).goal_count;
    assert_int_equal(bw_search_count_met_goals(search, keys, key_count), goal_count);
    assert_int_equal(bw_search_count_met_goals(search, keys, key_count - 1), goal_count - 1);
    bw_search_free(search);
    bw_world_free(world);
    bw_games_free(games);
}

TEST(search_fetches_a_grenade_to_destroy_a_hatch) {
    bw_games *games;
    bw_world *world = open_opening_or_skip(&games);
    bw_search *search = bw_search_new(world, &(bw_search_options){0, 1000000, 64}, &error);
    assert_true(bw_search_add_goal(search, "tile=152,88", &error));
    while (bw_search_run_round(search, 2))
        continue;
    assert_int_equal(bw_search_get_progress(search).status, BW_SEARCH_FOUND);
    bw_world *end = bw_search_replay_route(search);
    bw_level *level = bw_world_read_level(end, &error);
    assert_true(bw_level_find_fixture(level, 152, 84)->is_removed);
    bw_level_free(level);
    bw_world_free(end);
    bw_search_free(search);
    bw_world_free(world);
    bw_games_free(games);
}
