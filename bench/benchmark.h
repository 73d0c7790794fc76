/* Timing the engine against other implementations of the same work. */
#ifndef BEEBWORLD_BENCHMARK_H
#define BEEBWORLD_BENCHMARK_H

#include "beebworld/games.h"
#include "compare/lockstep/verify.h"
#include "original/host/game_host.h"
#include "original/loader/game_set.h"

typedef struct implementation {
    const char *name;
    void (*prepare)(void *context); /* before every run, and not timed */
    uint64_t (*run)(void *context); /* returns the 6502 cycles that it took, or 0 */
    void *context;
    double target_speedup;          /* of the engine over this implementation, or 0 */
    const char *missing_dependency; /* NULL if it can run */
} implementation;

enum { MAX_IMPLEMENTATIONS = 5 };

/* Each run does `unit_count` units of work. The first of `implementations` is the baseline; a
 * zeroed one ends the list. */
void run_benchmark(const char *title, const char *unit, double unit_count,
                   const implementation implementations[MAX_IMPLEMENTATIONS]);

/* These exit if the implementations did not do the same work. */
void require(bool condition, const char *description);
void require_same_state(const layout *world_layout, const void *actual, const void *expected);

/* Returns the original `id`, with `state` as its state; NULL if `games` has no copy that can
 * run. */
game_host *open_original_game(const game_set *games, game_id id, void *state);

void benchmark_exile_physics(const char *scene_name, bool includes_other_engines,
                             const game_set *games);
void benchmark_exile_game(const game_set *games);
void benchmark_exile_search(const game_set *games);
void benchmark_elite_movement(unsigned version, const game_set *games);
void benchmark_elite_drawing(const game_set *games);
void benchmark_kit_features(const char *scene_name, const bw_games *games);

#endif
