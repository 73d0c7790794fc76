/* Planning and merging rounds. Planning changes nothing that a checkpoint stores. */
#include "search/search.h"

#include "search/restarts.h"

#include <stdlib.h>
#include <string.h>

static uint64_t hash_problem(const bw_search *search) {
    const char *fingerprint = bw_world_fingerprint(search->start);
    uint64_t hash = bwi_hash_bytes(bw_world_hash(search->start), fingerprint, strlen(fingerprint));
    for (uint32_t i = 0; i < search->goal_count; i++)
        hash = bwi_hash_bytes(hash, search->goals[i].text, strlen(search->goals[i].text) + 1);
    return hash;
}

static void update_status(bw_search *search) {
    search->status = search->counters.goal_index == search->goal_count ? BW_SEARCH_FOUND
                     : search->archive.marks.goal_node == NO_INDEX     ? BW_SEARCH_EXPLORING
                                                                       : BW_SEARCH_SHORTENING;
}

void bwi_search_restore_position(bw_search *search) {
    bwi_task_runner_replay(search->runners[0], &search->start_state, search->route_keys.words,
                           search->route_keys.count);
    bwi_task_runner_copy_state(search->runners[0], &search->goal_start);
    update_status(search);
}

/* Skips the goals that runner->world already meets, and roots the archive there. */
static void begin_next_goal(bw_search *search) {
    task_runner *runner = search->runners[0];
    search_counters *counters = &search->counters;
    while (counters->goal_index < search->goal_count &&
           bwi_search_is_goal_met(&search->goals[counters->goal_index], runner->world))
        counters->goal_index++;
    counters->shortening_ticks = counters->pass_count = counters->sweep_ticks = 0;
    if (counters->goal_index < search->goal_count) {
        bwi_task_runner_copy_state(runner, &search->goal_start);
        bwi_task_runner_set_goal(runner, &search->goals[counters->goal_index], &search->goal_start);
        bwi_archive_free(&search->archive);
        bwi_archive_init(&search->archive, search->options.max_memory_mb);
        bwi_archive_add_root(&search->archive, &search->goal_start,
                             bwi_task_runner_score_state(runner, &(avoided_areas){}));
    }
    update_status(search);
}

void bwi_search_start(bw_search *search) {
    if (search->is_started)
        return;
    search->is_started = true;
    search->problem_hash = hash_problem(search);
    bwi_word_array_extend(&search->route_keys, count_idle_ticks(search));
    bwi_search_restore_position(search);
    begin_next_goal(search);
}

static void accept_route_to_goal(bw_search *search) {
    word_array *route = &search->route_keys;
    size_t first_key = route->count;
    bwi_archive_trace_keys(&search->archive, search->archive.marks.goal_node, true, route);
    bwi_task_runner_replay(search->runners[0], &search->goal_start, route->words + first_key,
                           route->count - first_key);
    search->counters.goal_index++;
    begin_next_goal(search);
}

static size_t get_task_size(uint32_t key_count) {
    return offsetof(search_task, keys) + key_count * sizeof(uint32_t);
}

/* Fills in the tasks, and returns the most ticks that they can simulate. */
static uint64_t plan_tasks(bw_search *search) {
    const search_counters *counters = &search->counters;
    rng_state rng = bwi_rng_seed_case(search->options.seed, counters->round_count);
    if (search->status == BW_SEARCH_SHORTENING)
        bwi_select_for_shortening(&search->archive, (uint32_t)counters->sweep_ticks,
                                  search->origins);
    else
        bwi_select_for_exploration(&search->archive, &rng, search->origins);
    uint64_t max_ticks = 0;
    word_array keys = {};
    for (size_t i = 0; i < TASKS_PER_ROUND; i++) {
        keys.count = 0;
        const stored_state *state =
            bwi_archive_trace_keys(&search->archive, search->origins[i].node, false, &keys);
        search_task *task = search->tasks[i] =
            bwi_realloc_or_exit(search->tasks[i], sizeof *task + keys.count * sizeof *keys.words);
        task->problem_hash = search->problem_hash;
        task->seed = bwi_rng_seed_case(rng.state, i).state;
        task->goal_index = (uint32_t)counters->goal_index;
        task->key_count = (uint32_t)keys.count;
        task->avoided = get_avoided_areas(&search->archive.marks, search->origins[i].set);
        task->detail_distance = get_detail_distance(&search->archive, search->origins[i].set);
        task->goal_start = search->goal_start;
        task->state = *state;
        memcpy(task->keys, keys.words, keys.count * sizeof *keys.words);
        max_ticks += keys.count + (uint64_t)ROLLOUTS_PER_TASK * MAX_ROLLOUT_TICKS;
    }
    free(keys.words);
    return max_ticks;
}

static uint64_t get_remaining_ticks(const bw_search *search) {
    uint64_t simulated_ticks = search->counters.simulated_ticks;
    return search->options.max_ticks > simulated_ticks ? search->options.max_ticks - simulated_ticks
                                                       : 0;
}

/* Shortening leaves each later goal twice as many ticks as it has used. */
static bool is_shortening_finished(const bw_search *search) {
    const search_counters *counters = &search->counters;
    uint64_t later_goal_count = search->goal_count - counters->goal_index - 1;
    return counters->pass_count >= search->options.shortening_passes ||
           counters->shortening_ticks * 2 * later_goal_count > get_remaining_ticks(search);
}

size_t bw_search_begin_round(bw_search *search) {
    bwi_search_start(search);
    search->task_count = 0;
    while (search->status == BW_SEARCH_EXPLORING || search->status == BW_SEARCH_SHORTENING) {
        bool has_route = search->status == BW_SEARCH_SHORTENING;
        bool is_full = bwi_archive_is_full(&search->archive);
        if (!is_full && !(has_route && is_shortening_finished(search)) &&
            plan_tasks(search) <= get_remaining_ticks(search)) {
            search->pending_tasks = UINT32_MAX;
            return search->task_count = TASKS_PER_ROUND;
        }
        if (has_route)
            accept_route_to_goal(search);
        else
            search->status = is_full ? BW_SEARCH_MEMORY_LIMIT : BW_SEARCH_TICK_LIMIT;
    }
    return 0;
}

static void advance_sweep(bw_search *search) {
    search_counters *counters = &search->counters;
    counters->sweep_ticks += SWEEP_TICKS_PER_ROUND;
    if (counters->sweep_ticks >=
        get_node(&search->archive, search->archive.marks.goal_node)->ticks) {
        counters->sweep_ticks = 0;
        counters->pass_count++;
    }
}

void bwi_search_finish_round(bw_search *search) {
    uint64_t ticks = 0;
    for (size_t i = 0; i < search->task_count; i++) {
        bwi_archive_merge_result(&search->archive, search->origins[i], &search->results[i]);
        ticks += search->tasks[i]->key_count;
        for (int j = 0; j < ROLLOUTS_PER_TASK; j++)
            ticks += search->results[i].rollouts[j].ticks;
    }
    search->task_count = 0;
    search->counters.round_count++;
    search->counters.simulated_ticks += ticks;
    if (search->status == BW_SEARCH_SHORTENING) {
        search->counters.shortening_ticks += ticks;
        advance_sweep(search);
    }
    update_status(search);
    rng_state rng = bwi_rng_seed_case(~search->options.seed, search->counters.round_count);
    if (search->status == BW_SEARCH_EXPLORING)
        bwi_restart_if_stalled(&search->archive, &rng);
    if (!ticks && search->status == BW_SEARCH_EXPLORING)
        search->status = BW_SEARCH_GAME_OVER;
}

const void *bw_search_get_task(bw_search *search, size_t index, size_t *size) {
    if (index >= search->task_count)
        return nullptr;
    *size = get_task_size(search->tasks[index]->key_count);
    return search->tasks[index];
}

const void *bw_search_run_task(bw_search *search, const void *task, size_t size,
                               size_t *result_size, bw_error *error) {
    bwi_search_start(search);
    search_task *aligned = bwi_calloc_or_exit(sizeof *aligned + size);
    memcpy(aligned, task, size);
    bool ok = aligned->key_count <= size / sizeof(uint32_t) &&
              size == get_task_size(aligned->key_count) &&
              aligned->problem_hash == search->problem_hash &&
              aligned->goal_index < search->goal_count &&
              aligned->avoided.count <= MAX_AVOIDED_AREAS;
    if (ok)
        bwi_task_runner_run(search->runners[0], &search->goals[aligned->goal_index], aligned,
                            &search->external_result);
    else
        bwi_set_error(OR_DISCARD(error), BW_ERROR_INVALID_ARGUMENT,
                      "the task is from a search with another start or other goals, or from "
                      "another build");
    free(aligned);
    *result_size = sizeof search->external_result;
    return ok ? &search->external_result : nullptr;
}

bool bw_search_set_result(bw_search *search, size_t index, const void *result, size_t size,
                          bw_error *error) {
    error = OR_DISCARD(error);
    if (index >= search->task_count || !(search->pending_tasks >> index & 1))
        return bwi_set_error(error, BW_ERROR_INVALID_STATE, "task %zu is not pending", index);
    task_result *stored = &search->results[index];
    if (size != sizeof *stored || !bwi_is_task_result_valid(memcpy(stored, result, size)) ||
        stored->seed != search->tasks[index]->seed)
        return bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT, "result is not that of task %zu",
                             index);
    search->pending_tasks &= ~(UINT32_C(1) << index);
    if (!search->pending_tasks)
        bwi_search_finish_round(search);
    return true;
}
