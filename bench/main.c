/* `make bench`. The originals are read from the files in BEEBWORLD_GAME. An argument selects one
 * benchmark, for a profiler. */
#include "beebworld/elite.h"
#include "benchmark.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

static bool is_selected(const char *filter, const char *name) {
    return !filter || strcmp(filter, name) == 0;
}

int main(int argc, char **argv) {
    const char *filter = argc > 1 ? argv[1] : nullptr;
    bw_error error;
    bw_games *game_files = bw_games_open(nullptr, &error);
    if (!game_files) {
        fprintf(stderr, "bench: %s\n", error.message);
        return 1;
    }
    const game_set *games = bwi_get_game_set(game_files);
    puts("Median CPU time, and how many times as fast beebworld is, with quartiles in brackets.");
    if (is_selected(filter, "cavern"))
        benchmark_exile_physics("bench-cavern", true, games);
    if (is_selected(filter, "gale"))
        benchmark_exile_physics("bench-gale", false, games);
    if (is_selected(filter, "game"))
        benchmark_exile_game(games);
    if (is_selected(filter, "search"))
        benchmark_exile_search(games);
    if (is_selected(filter, "moving"))
        benchmark_elite_movement(BW_ELITE_CASSETTE, games);
    if (is_selected(filter, "moving"))
        benchmark_elite_movement(BW_ELITE_MASTER, games);
    if (is_selected(filter, "drawing"))
        benchmark_elite_drawing(games);
    if (is_selected(filter, "kit")) {
        benchmark_kit_features("jetpack", game_files);
        benchmark_kit_features("hyperspace", game_files);
    }
    bw_games_free(game_files);
    return 0;
}
