/* Searching for keys that take a whole game through a list of goals. Part of the kit, which kit.h
 * introduces.
 *
 *     bw_search *search = bw_search_new(world, NULL, &error);
 *     if (search && bw_search_add_goal(search, "collect=booster", &error)) {
 *         while (bw_search_run_round(search, 4))
 *             continue;
 *         bw_world *route = bw_search_replay_route(search);
 *     }
 *
 * A search is a sequence of rounds, and a round is a list of independent tasks. The start, the
 * goals and the options decide the route; where and in what order the tasks run does not. Later
 * releases may find other routes. Use a search from one thread at a time. */
#ifndef BEEBWORLD_SEARCH_H
#define BEEBWORLD_SEARCH_H

#include "picture.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_search bw_search;

typedef struct bw_search_options {
    uint64_t seed;
    uint64_t max_ticks;         /* the limit on the ticks that tasks simulate, in total */
    uint32_t max_memory_mb;     /* the limit on the archive, from 16 to 65536 */
    uint32_t shortening_passes; /* over the route to each goal, up to 100; 0 keeps the first */
} bw_search_options;

/* Returns seed 0, 20 million ticks, 512 MB and 2 passes. */
BW_API bw_search_options bw_search_get_default_options(void);

/* Returns a search from a copy of `start`, which must be a whole game that can be ticked; or NULL.
 * The games of `start` must outlive it. NULL `options` are the defaults. */
BW_NODISCARD BW_API bw_search *bw_search_new(const bw_world *start,
                                             const bw_search_options *options, bw_error *error);
BW_API void bw_search_free(bw_search *search);

enum { BW_SEARCH_MAX_GOALS = 10000, BW_SEARCH_MAX_PLAN_SIZE = 1 << 20 };

/* Appends `goal`, such as "tile=54,128". The manual defines the syntax. Goals can be added only
 * before the first round. A failure changes nothing. */
BW_NODISCARD BW_API bool bw_search_add_goal(bw_search *search, const char *goal, bw_error *error);
/* Appends each goal in `plan`, which is `size` bytes of UTF-8 or UTF-16 with a goal on each line
 * and comments from `#`. `name` is for errors. A failure changes nothing. */
BW_NODISCARD BW_API bool bw_search_add_plan(bw_search *search, const char *name, const void *plan,
                                            size_t size, bw_error *error);

/* Returns the text of the goal at `index`, or NULL past the last. */
BW_API const char *bw_search_get_goal(const bw_search *search, size_t index);
/* Returns how many of the goals are met, in order, by a run from the start with one element of
 * `keys` for each tick. It runs no search. */
BW_API uint32_t bw_search_count_met_goals(const bw_search *search, const uint32_t *keys,
                                          size_t key_count);

/* Runs one round, of a few thousand ticks, on up to `max_threads` threads. Returns false, having
 * run none, once the search has finished. */
BW_API bool bw_search_run_round(bw_search *search, unsigned max_threads);

/* ---- Results, which are available between any two rounds ---- */

typedef enum bw_search_status {
    BW_SEARCH_EXPLORING,    /* the next goal has no route yet */
    BW_SEARCH_SHORTENING,   /* it has one, which is being shortened */
    BW_SEARCH_FOUND,        /* finished: every goal is met */
    BW_SEARCH_TICK_LIMIT,   /* finished: another round would exceed max_ticks */
    BW_SEARCH_MEMORY_LIMIT, /* finished: the archive has reached max_memory_mb */
    BW_SEARCH_GAME_OVER     /* finished: the run ends before the next goal, whatever the keys */
} bw_search_status;

typedef struct bw_search_progress {
    bw_search_status status;
    uint32_t goal_count, met_goal_count;
    uint64_t simulated_ticks;
    uint64_t route_ticks; /* the length of bw_search_replay_route's route */
    uint64_t cell_count;  /* in the archive, which is emptied after each goal */
} bw_search_progress;

BW_API bw_search_progress bw_search_get_progress(const bw_search *search);

/* Returns the world at the end of the best route so far, with BW_KEEP_RUN, so that
 * bw_world_export_run gives the route as a scene. The route meets `met_goal_count` goals and, while
 * the next has no route, ends at the nearest state to it. Free the world with bw_world_free. */
BW_API bw_world *bw_search_replay_route(const bw_search *search);

/* Fills `ticks`, which has `met_goal_count` elements, with the tick of that route on which each
 * goal is met, counted from the start of the search. */
BW_API void bw_search_list_goal_ticks(bw_search *search, uint64_t *ticks);

/* Returns lines of text on the outcome so far: the goals met and, for the next goal, how near the
 * search came and what obstructed it. Free it with bw_free. */
BW_API char *bw_search_describe(bw_search *search);

/* Returns a map of the tiles explored for the last goal attempted, and the route, and sets `size`.
 * It is a PNG file; free it with bw_free. Fails for Elite, which has no map. */
BW_NODISCARD BW_API void *bw_search_draw_png(bw_search *search, size_t *size, bw_error *error);

/* ---- Resuming ---- */

/* Returns a checkpoint of `search`, and sets `size`. It holds keys and scores but no game state.
 * Free it with bw_free. */
BW_API void *bw_search_save_checkpoint(bw_search *search, size_t *size);
/* Continues from `checkpoint`, exactly as the search that saved it would have. `search` must have
 * run no round, and have that search's start, goals and options; only max_ticks may differ. A
 * failure changes nothing. */
BW_NODISCARD BW_API bool bw_search_load_checkpoint(bw_search *search, const void *checkpoint,
                                                   size_t size, bw_error *error);
/* The same two, for the file `path`, which is written as output.h describes. bw_search_resume does
 * nothing if the file is empty or absent, and fails if it could not be written. */
BW_NODISCARD BW_API bool bw_search_write_checkpoint(bw_search *search, const char *path,
                                                    bw_error *error);
BW_NODISCARD BW_API bool bw_search_resume(bw_search *search, const char *path, bw_error *error);

/* ---- Running the tasks elsewhere. bw_search_run_round is these four functions. ---- */

/* Plans the next round, and returns its number of tasks; or 0 if the search has finished. Until
 * that round is complete, another call plans the same round. */
BW_API size_t bw_search_begin_round(bw_search *search);
/* Returns task `index` of that round and sets `size`, or returns NULL if there is none. The bytes
 * are valid until `search` is next used. */
BW_API const void *bw_search_get_task(bw_search *search, size_t index, size_t *size);
/* Runs `task` and returns its result, of `*result_size` bytes, which is valid until `search` is
 * next used; or NULL. `search` may be any search with the same start and goals, in any process of
 * the same build. Its own progress does not change. */
BW_NODISCARD BW_API const void *bw_search_run_task(bw_search *search, const void *task, size_t size,
                                                   size_t *result_size, bw_error *error);
/* Stores the `result` of task `index`, in any order. The last one completes the round. */
BW_NODISCARD BW_API bool bw_search_set_result(bw_search *search, size_t index, const void *result,
                                              size_t size, bw_error *error);

#ifdef __cplusplus
}
#endif

#endif
