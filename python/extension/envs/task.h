/* The scores and features of the Gymnasium tasks. python/beebworld/envs selects each episode's
 * start, and docs/gymnasium.md specifies the values. */
#ifndef BEEBWORLD_EXTENSION_TASK_H
#define BEEBWORLD_EXTENSION_TASK_H

#include "util/rng.h"

#include <beebworld/kit.h>

#include <math.h>

enum {
    MAP_SIDE = 256, /* in tiles */
    CELLS_PER_TILE = 2,
    CELL_MAP_SIDE = MAP_SIDE * CELLS_PER_TILE,
    MAX_FEATURES = 512,
};

/* What all episodes of one environment share. */
typedef struct task_settings {
    const void *start_state;
    const uint8_t *solid_counts; /* from count_solid_samples, for a task with surroundings */
    const uint8_t *door_sites;
    size_t door_count;
    int first_scored_row;
} task_settings;

/* What an environment remembers of one world. It is plain data, so environments can be pickled. */
typedef struct episode {
    rng_state rng; /* for sticky actions */
    uint32_t held_keys;
    uint8_t goal_x, goal_y;
    uint32_t visited_count;
    uint8_t visited_bits[MAP_SIDE][MAP_SIDE / 8];
    bool was_opened[UINT8_MAX + 1]; /* by site */
} episode;

typedef struct episode_status {
    double score; /* a reward is the change in this */
    bool has_won, has_lost;
} episode_status;

typedef struct feature_list {
    size_t count;
    float values[MAX_FEATURES];
} feature_list;

/* `state` is the struct of the task's form. */
typedef struct task_ops {
    const char *name;
    episode_status (*update_status)(const task_settings *settings, const void *state,
                                    episode *current);
    void (*add_features)(const task_settings *settings, const void *state, const episode *current,
                         feature_list *features);
} task_ops;

extern const task_ops exile_flight_task, exile_cave_flight_task, exile_game_task, elite_duel_task;

/* Appends `value`, clamped to the range -1 to 1. */
static inline void add_feature(feature_list *features, double value) {
    features->values[features->count++] = (float)(value < -1 ? -1 : value > 1 ? 1 : value);
}

/* Sets each of the CELL_MAP_SIDE by CELL_MAP_SIDE `solid_counts` to how many of 4 points in that
 * cell are in solid ground. */
void count_solid_samples(const bw_exile_data *data, uint8_t *solid_counts);

#endif
