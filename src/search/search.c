/* Creating a search, giving it goals, and reading its route. */
#include "search/search.h"

#include "util/input.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bw_search_options bw_search_get_default_options(void) {
    return (bw_search_options){
        .max_ticks = 20'000'000, .max_memory_mb = 512, .shortening_passes = 2};
}

static bool check_option(const char *name, uint32_t value, uint32_t min, uint32_t max,
                         bw_error *error) {
    return (value >= min && value <= max) ||
           bwi_set_error_at(error, BW_ERROR_INVALID_ARGUMENT, (error_location){.key = name},
                            "%" PRIu32 " is out of range; expected %" PRIu32 " to %" PRIu32, value,
                            min, max);
}

static bool check_start(const bw_world *start, bw_error *error) {
    if (start->form != BW_FORM_EXILE_GAME && start->form != BW_FORM_ELITE_GAME)
        return bwi_set_error(
            error, BW_ERROR_INVALID_STATE, "a search needs a whole game, and this scene is only %s",
            start->form == BW_FORM_EXILE_WORLD ? "Exile's physics" : "Elite's bubble");
    return bw_world_check(start, error) && start->ops->check_tick(start, error);
}

bw_search *bw_search_new(const bw_world *start, const bw_search_options *options, bw_error *error) {
    error = OR_DISCARD(error);
    bw_search_options resolved_options = options ? *options : bw_search_get_default_options();
    if (!check_option("max_memory_mb", resolved_options.max_memory_mb, 16, 65536, error) ||
        !check_option("shortening_passes", resolved_options.shortening_passes, 0, 100, error) ||
        !check_start(start, error))
        return nullptr;
    bw_search *search = bwi_calloc_or_exit(sizeof *search);
    search->options = resolved_options;
    search->start = bw_world_copy(start);
    bw_world_keep(search->start, BW_KEEP_RUN);
    search->runners[0] = bwi_task_runner_new(start);
    bwi_task_runner_copy_state(search->runners[0], &search->start_state);
    return search;
}

void bw_search_free(bw_search *search) {
    if (!search)
        return;
    for (int i = 0; i < TASKS_PER_ROUND; i++) {
        free(search->tasks[i]);
        bwi_task_runner_free(search->runners[i]);
    }
    bwi_archive_free(&search->archive);
    bw_world_free(search->start);
    free(search->route_keys.words);
    free(search->goals);
    free(search);
}

static bool add_goal(bw_search *search, const char *text, size_t length, bw_error *error) {
    if (search->is_started)
        return bwi_set_error(error, BW_ERROR_INVALID_STATE,
                             "a goal cannot be added to a search that has started");
    if (search->goal_count == BW_SEARCH_MAX_GOALS)
        return bwi_set_error(error, BW_ERROR_LIMIT_EXCEEDED, "more than %d goals",
                             BW_SEARCH_MAX_GOALS);
    if (search->goal_count == search->goal_capacity) {
        search->goal_capacity = 2 * search->goal_capacity + 1;
        search->goals =
            bwi_realloc_or_exit(search->goals, search->goal_capacity * sizeof *search->goals);
    }
    if (!bwi_search_parse_goal(search->start, text, length, &search->goals[search->goal_count],
                               error))
        return false;
    search->goal_count++;
    return true;
}

bool bw_search_add_goal(bw_search *search, const char *goal, bw_error *error) {
    return add_goal(search, goal, strlen(goal), OR_DISCARD(error));
}

static bool add_plan_lines(bw_search *search, const char *name, const char *text, bw_error *error) {
    for (long line = 1; *text; line++) {
        text += bwi_get_bom_length(text);
        size_t indent = strspn(text, " \t"), length = strcspn(text + indent, "#\r\n");
        if (length && !add_goal(search, text + indent, length, error))
            return bwi_set_error_at(error, error->code,
                                    (error_location){name, line, (long)indent + 1}, "%s",
                                    error->message);
        text += strcspn(text, "\r\n");
        text += strncmp(text, "\r\n", 2) == 0 ? 2 : *text != '\0';
    }
    return true;
}

bool bw_search_add_plan(bw_search *search, const char *name, const void *plan, size_t size,
                        bw_error *error) {
    error = OR_DISCARD(error);
    error_location location = {name};
    if (size > BW_SEARCH_MAX_PLAN_SIZE)
        return bwi_set_error_at(error, BW_ERROR_LIMIT_EXCEEDED, location,
                                "longer than the limit of %d bytes", BW_SEARCH_MAX_PLAN_SIZE);
    uint32_t previous_count = search->goal_count;
    text_buffer text = {};
    bwi_text_append_bytes(&text, plan, size);
    bool ok = ((bwi_text_decode(&text) && strlen(bwi_text_get_string(&text)) == text.length) ||
               bwi_set_error_at(error, BW_ERROR_SYNTAX, location, INVALID_ENCODING_MESSAGE)) &&
              add_plan_lines(search, name, bwi_text_get_string(&text), error) &&
              (search->goal_count > previous_count ||
               bwi_set_error_at(error, BW_ERROR_INVALID_VALUE, location, "the plan has no goals"));
    bwi_text_free(&text);
    if (!ok)
        search->goal_count = previous_count;
    return ok;
}

/* Returns the node that ends the best route so far. */
static uint32_t get_last_node(const bw_search *search) {
    const archive_marks *marks = &search->archive.marks;
    return marks->goal_node != NO_INDEX ? marks->goal_node : marks->nearest_nodes[MAIN_SET];
}

static bool has_current_goal(const bw_search *search) {
    return search->is_started && search->counters.goal_index < search->goal_count;
}

bw_search_progress bw_search_get_progress(const bw_search *search) {
    bw_search_progress progress = {.status = search->status,
                                   .goal_count = search->goal_count,
                                   .met_goal_count = (uint32_t)search->counters.goal_index,
                                   .simulated_ticks = search->counters.simulated_ticks,
                                   .route_ticks = search->route_keys.count,
                                   .cell_count = count_cells(&search->archive.sets[MAIN_SET])};
    if (has_current_goal(search)) {
        progress.met_goal_count += search->archive.marks.goal_node != NO_INDEX;
        progress.route_ticks += get_node(&search->archive, get_last_node(search))->ticks;
    }
    return progress;
}

void bwi_search_get_route_keys(const bw_search *search, word_array *keys) {
    const word_array *route = &search->route_keys;
    if (route->count)
        memcpy(bwi_word_array_extend(keys, route->count), route->words,
               route->count * sizeof *route->words);
    if (has_current_goal(search))
        bwi_archive_trace_keys(&search->archive, get_last_node(search), true, keys);
}

bw_world *bw_search_replay_route(const bw_search *search) {
    word_array keys = {};
    bwi_search_get_route_keys(search, &keys);
    bw_world *world = bw_world_copy(search->start);
    for (size_t i = 0; i < keys.count; i++)
        bw_world_tick(world, (bw_input){keys.words[i]}, 1, nullptr);
    free(keys.words);
    return world;
}
