/* Describing a search in words and figures. */
#include "search/search.h"

#include <inttypes.h>
#include <stdlib.h>

const char *bw_search_get_goal(const bw_search *search, size_t index) {
    return index < search->goal_count ? search->goals[index].text : nullptr;
}

/* Returns how many of the first `goal_count` goals `keys` meet. `ticks` may be NULL. */
static uint32_t match_goals(const bw_search *search, uint32_t goal_count, const uint32_t *keys,
                            size_t key_count, uint64_t *ticks) {
    uint32_t met_count = 0;
    bw_world *world = bw_world_copy(search->start);
    bw_world_keep(world, BW_KEEP_EVENTS);
    for (size_t tick = 0; tick <= key_count; tick++) {
        for (; met_count < goal_count && tick >= count_idle_ticks(search) &&
               bwi_search_is_goal_met(&search->goals[met_count], world);
             met_count++) {
            if (ticks)
                ticks[met_count] = tick;
            bwi_text_clear(&world->events); /* an event meets only one goal */
        }
        if (tick < key_count && bw_world_tick(world, (bw_input){keys[tick]}, 1, nullptr) != 1)
            break;
    }
    bw_world_free(world);
    return met_count;
}

uint32_t bw_search_count_met_goals(const bw_search *search, const uint32_t *keys,
                                   size_t key_count) {
    return match_goals(search, search->goal_count, keys, key_count, nullptr);
}

void bw_search_list_goal_ticks(bw_search *search, uint64_t *ticks) {
    word_array keys = {};
    bwi_search_get_route_keys(search, &keys);
    match_goals(search, bw_search_get_progress(search).met_goal_count, keys.words, keys.count,
                ticks);
    free(keys.words);
}

static void describe_nearest_state(bw_search *search, text_buffer *out) {
    task_runner *runner = search->runners[0];
    const search_goal *goal = &search->goals[search->counters.goal_index];
    word_array keys = {};
    const stored_state *state = bwi_archive_trace_keys(
        &search->archive, search->archive.marks.nearest_nodes[MAIN_SET], false, &keys);
    bwi_task_runner_set_goal(runner, goal, &search->goal_start);
    bwi_task_runner_replay(runner, state, keys.words, keys.count);
    free(keys.words);
    runner->ops->describe_state(runner->guide, runner->world, out);
    for (unsigned i = 0; i < goal->condition_count; i++) {
        const goal_condition *condition = &goal->conditions[i];
        if (condition->kind == CONDITION_COMPARISON)
            bwi_text_printf(out, "In the nearest state, \"%s\" is %" PRId64 ".\n",
                            condition->field_path,
                            bw_world_get(runner->world, &condition->field_ref));
    }
}

char *bw_search_describe(bw_search *search) {
    static const char *const reasons[] = {
        [BW_SEARCH_EXPLORING] = "the search has not finished",
        [BW_SEARCH_SHORTENING] = "the search has not finished",
        [BW_SEARCH_TICK_LIMIT] = "the search reached its limit of ticks",
        [BW_SEARCH_MEMORY_LIMIT] = "the search reached its limit of memory",
        [BW_SEARCH_GAME_OVER] = "the run has ended"};
    bwi_search_start(search);
    bw_search_progress progress = bw_search_get_progress(search);
    text_buffer out = {};
    bwi_text_printf(&out,
                    "Met %" PRIu32 " of %" PRIu32 " goal%s, with a route of %" PRIu64
                    " tick%s; simulated %" PRIu64 " tick%s.\n",
                    progress.met_goal_count, progress.goal_count,
                    progress.goal_count == 1 ? "" : "s", progress.route_ticks,
                    progress.route_ticks == 1 ? "" : "s", progress.simulated_ticks,
                    progress.simulated_ticks == 1 ? "" : "s");
    if (progress.met_goal_count == progress.goal_count)
        return out.chars;
    bwi_text_printf(&out, "No route to \"%s\": %s.\n", search->goals[progress.met_goal_count].text,
                    reasons[progress.status]);
    if (progress.status != BW_SEARCH_SHORTENING && progress.status != BW_SEARCH_GAME_OVER)
        describe_nearest_state(search, &out);
    return out.chars;
}
