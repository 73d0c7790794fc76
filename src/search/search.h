/* The definition of bw_search. */
#ifndef BEEBWORLD_SEARCH_SEARCH_H
#define BEEBWORLD_SEARCH_SEARCH_H

#include "beebworld/search.h"
#include "search/selection.h"

/* What a checkpoint stores besides the route and the archive. */
typedef struct search_counters {
    uint64_t simulated_ticks, round_count;
    uint64_t shortening_ticks; /* simulated since the current goal was first met */
    uint64_t goal_index;       /* the goals before it are met by `route_keys` */
    uint64_t pass_count, sweep_ticks;
} search_counters;

struct bw_search {
    bw_world *start; /* keeps its run */
    stored_state start_state;
    bw_search_options options;
    search_goal *goals;
    uint32_t goal_count, goal_capacity;

    bool is_started;       /* the goals are fixed, and the members below are valid */
    uint64_t problem_hash; /* of `start` and `goals` */
    bw_search_status status;
    search_counters counters;
    word_array route_keys;
    search_archive archive; /* for the current goal, or else the last; rooted at `goal_start` */
    stored_state goal_start;

    /* The round in progress. */
    size_t task_count;
    uint32_t pending_tasks; /* a bit for each task that has no result */
    task_origin origins[TASKS_PER_ROUND];
    search_task *tasks[TASKS_PER_ROUND];
    task_result results[TASKS_PER_ROUND];
    task_result external_result;           /* for bw_search_run_task */
    task_runner *runners[TASKS_PER_ROUND]; /* one for each thread; the first always exists */
};

/* Returns how many ticks a route begins with that hold no keys. The original Exile runs its first
 * pass before it scans the keyboard. */
static inline size_t count_idle_ticks(const bw_search *search) {
    return search->start->form == BW_FORM_EXILE_GAME && search->start->ticks_run == 0;
}

/* Fixes the goals, unless that has been done. */
void bwi_search_start(bw_search *search);
/* Merges `results`, which must be complete, in the order of their tasks. */
void bwi_search_finish_round(bw_search *search);
/* Sets `goal_start` to the end of `route_keys`, and `status` to that of a search in progress. */
void bwi_search_restore_position(bw_search *search);
/* Appends the keys of the best route so far to `keys`. */
void bwi_search_get_route_keys(const bw_search *search, word_array *keys);

#endif
