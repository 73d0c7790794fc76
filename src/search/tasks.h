/* A task restores one state of the archive and runs a few rollouts from it. Tasks and results are
 * flat structs, so that they can be sent to another process. */
#ifndef BEEBWORLD_SEARCH_TASKS_H
#define BEEBWORLD_SEARCH_TASKS_H

#include "search/guide.h"

enum {
    ROLLOUTS_PER_TASK = 2,
    MAX_ROLLOUT_TICKS = 80,
    MAX_SAMPLES = MAX_ROLLOUT_TICKS / TICKS_PER_DECISION
};

/* The state of a headless game of Exile, or of Elite, and then zeros. */
enum { STORED_STATE_SIZE = 6656 };
typedef struct stored_state {
    uint8_t bytes[STORED_STATE_SIZE];
} stored_state;

typedef struct search_task {
    uint64_t problem_hash; /* of the start and the goals */
    uint64_t seed;
    uint32_t goal_index, key_count;
    avoided_areas avoided;
    uint32_t detail_distance; /* a sample has `detail` only if its distance is less */
    stored_state goal_start;  /* where the previous goal was met */
    stored_state state;
    uint32_t keys[]; /* lead from `state` to the start of the rollouts, one for each tick */
} search_task;

/* A state that a rollout reached after `ticks`. */
typedef struct rollout_sample {
    uint32_t ticks;
    state_score score;
} rollout_sample;

typedef struct search_rollout {
    uint32_t ticks, sample_count;
    uint32_t meets_goal; /* not 0 if the last sample does */
    uint32_t keys[MAX_ROLLOUT_TICKS];
    rollout_sample samples[MAX_SAMPLES];
} search_rollout;

typedef struct task_result {
    uint64_t seed; /* the task's */
    search_rollout rollouts[ROLLOUTS_PER_TASK];
    stored_state state; /* at the start of the rollouts */
} task_result;

/* The mutable data of one thread. */
typedef struct task_runner {
    const guide_ops *ops;
    void *guide;
    bw_world *world; /* headless */
    size_t state_size;
    const search_goal *goal; /* with `goal_start`, what `guide` was last given */
    stored_state goal_start;
} task_runner;

/* `start` must pass bw_world_check. */
task_runner *bwi_task_runner_new(const bw_world *start);
void bwi_task_runner_free(task_runner *runner);

void bwi_task_runner_set_goal(task_runner *runner, const search_goal *goal,
                              const stored_state *goal_start);
/* Sets runner->world to `state`, and then runs a tick for each of `keys`. */
void bwi_task_runner_replay(task_runner *runner, const stored_state *state, const uint32_t *keys,
                            size_t key_count);
void bwi_task_runner_copy_state(const task_runner *runner, stored_state *state);
state_score bwi_task_runner_score_state(task_runner *runner, const avoided_areas *avoided);

/* `goal` is the one that task->goal_index names. */
void bwi_task_runner_run(task_runner *runner, const search_goal *goal, const search_task *task,
                         task_result *result);

/* Whether the counts and scores of `result`, which came from another process, are in range. */
bool bwi_is_task_result_valid(const task_result *result);

#endif
