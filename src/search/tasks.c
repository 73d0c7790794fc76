#include "search/tasks.h"

#include <stdlib.h>
#include <string.h>

enum { MIN_ROLLOUT_TICKS = 24 };

static_assert(offsetof(bw_exile_game, screen) + BW_EXILE_FOREGROUND_SIZE <= STORED_STATE_SIZE &&
              sizeof(bw_elite_game) <= STORED_STATE_SIZE);

task_runner *bwi_task_runner_new(const bw_world *start) {
    task_runner *runner = bwi_calloc_or_exit(sizeof *runner);
    runner->ops = start->form == BW_FORM_EXILE_GAME ? &bwi_exile_guide_ops : &bwi_elite_guide_ops;
    runner->world = bw_world_copy(start);
    bw_world_keep(runner->world, 0);
    [[maybe_unused]] bool is_headless = bw_world_set_headless(runner->world, true, nullptr);
    runner->state_size = bwi_world_get_state_size(runner->world);
    runner->guide = runner->ops->create(runner->world);
    return runner;
}

void bwi_task_runner_free(task_runner *runner) {
    if (!runner)
        return;
    runner->ops->destroy(runner->guide);
    bw_world_free(runner->world);
    free(runner);
}

void bwi_task_runner_replay(task_runner *runner, const stored_state *state, const uint32_t *keys,
                            size_t key_count) {
    memcpy(runner->world->state, state, runner->state_size);
    runner->world->is_over = false;
    for (size_t i = 0; i < key_count; i++)
        bw_world_tick(runner->world, (bw_input){keys[i]}, 1, nullptr);
    bwi_text_clear(&runner->world->events);
}

void bwi_task_runner_copy_state(const task_runner *runner, stored_state *state) {
    memcpy(state, runner->world->state, runner->state_size);
    memset(state->bytes + runner->state_size, 0, sizeof *state - runner->state_size);
}

void bwi_task_runner_set_goal(task_runner *runner, const search_goal *goal,
                              const stored_state *goal_start) {
    if (runner->goal == goal && memcmp(&runner->goal_start, goal_start, runner->state_size) == 0)
        return;
    runner->goal = goal;
    bwi_task_runner_replay(runner, goal_start, nullptr, 0);
    bwi_task_runner_copy_state(runner, &runner->goal_start);
    bw_world_keep(runner->world,
                  bwi_search_find_condition(goal, CONDITION_EVENT) ? BW_KEEP_EVENTS : 0);
    runner->ops->set_goal(runner->guide, goal, runner->world);
}

state_score bwi_task_runner_score_state(task_runner *runner, const avoided_areas *avoided) {
    state_score score = runner->ops->score_state(runner->guide, runner->world, avoided);
    uint32_t comparison_distance = bwi_search_measure_comparisons(runner->goal, runner->world);
    score.context = combine_hash(score.context, comparison_distance / COMPARISON_STEP);
    score.distance += comparison_distance;
    score.distance = score.distance < MAX_DISTANCE ? score.distance : MAX_DISTANCE;
    return score;
}

/* Of consecutive samples with one cell and variant, only the best is kept; but the last is too. */
static void add_sample(search_rollout *rollout, state_score score, bool is_last) {
    rollout_sample *previous =
        rollout->sample_count ? &rollout->samples[rollout->sample_count - 1] : nullptr;
    rollout_sample sample = {rollout->ticks, score};
    if (is_last || !previous || previous->score.area != score.area ||
        previous->score.context != score.context || previous->score.detail != score.detail ||
        previous->score.variant != score.variant)
        rollout->samples[rollout->sample_count++] = sample;
    else if (score.distance + (sample.ticks - previous->ticks) < previous->score.distance)
        *previous = sample;
}

static void run_rollout(task_runner *runner, const search_task *task, rng_state *rng,
                        search_rollout *rollout) {
    bw_world *world = runner->world;
    uint32_t max_ticks = (uint32_t)bwi_rng_next_between(rng, MIN_ROLLOUT_TICKS, MAX_ROLLOUT_TICKS);
    runner->ops->begin_rollout(runner->guide, rng);
    bwi_task_runner_score_state(runner, &task->avoided);
    while (rollout->ticks < max_ticks && !rollout->meets_goal) {
        uint32_t keys = runner->ops->choose_keys(runner->guide, world, rng) & world->valid_keys;
        for (int i = 0;
             i < TICKS_PER_DECISION && rollout->ticks < max_ticks && !rollout->meets_goal; i++) {
            if (bw_world_tick(world, (bw_input){keys}, 1, nullptr) != 1)
                return;
            rollout->keys[rollout->ticks++] = keys;
            rollout->meets_goal = bwi_search_is_goal_met(runner->goal, world);
        }
        if (world->is_over && !rollout->meets_goal)
            return;
        state_score score = bwi_task_runner_score_state(runner, &task->avoided);
        score.detail = score.distance < task->detail_distance ? score.detail : 0;
        add_sample(rollout, score, rollout->meets_goal || rollout->ticks == max_ticks);
    }
}

void bwi_task_runner_run(task_runner *runner, const search_goal *goal, const search_task *task,
                         task_result *result) {
    bwi_task_runner_set_goal(runner, goal, &task->goal_start);
    bwi_task_runner_replay(runner, &task->state, task->keys, task->key_count);
    bwi_task_runner_copy_state(runner, &result->state);
    result->seed = task->seed;
    memset(result->rollouts, 0, sizeof result->rollouts);
    rng_state rng = {task->seed};
    for (int i = 0; i < ROLLOUTS_PER_TASK; i++) {
        bwi_task_runner_replay(runner, &result->state, nullptr, 0);
        run_rollout(runner, task, &rng, &result->rollouts[i]);
    }
}

static bool is_rollout_valid(const search_rollout *rollout) {
    if (rollout->ticks > MAX_ROLLOUT_TICKS || rollout->sample_count > MAX_SAMPLES)
        return false;
    uint32_t previous_ticks = 0;
    for (uint32_t i = 0; i < rollout->sample_count; i++) {
        const rollout_sample *sample = &rollout->samples[i];
        if (sample->ticks <= previous_ticks || sample->ticks > rollout->ticks ||
            sample->score.area >= AREA_COUNT || sample->score.variant >= GUIDE_VARIANTS ||
            sample->score.distance > MAX_DISTANCE || sample->score.penalty > MAX_DISTANCE)
            return false;
        previous_ticks = sample->ticks;
    }
    return true;
}

bool bwi_is_task_result_valid(const task_result *result) {
    for (int i = 0; i < ROLLOUTS_PER_TASK; i++)
        if (!is_rollout_valid(&result->rollouts[i]))
            return false;
    return true;
}
