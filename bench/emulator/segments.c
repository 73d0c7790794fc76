/* The engine's side of the benchmark against beebjit: a loop that calls only the core. */
#include <beebworld/kit.h>

#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct segment {
    const char *scene;
    uint32_t keys, ticks;
} segment;

static int64_t get_cpu_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static void run_exile_segment(const segment *run, bw_exile_game *game, const bw_exile_data *data) {
    for (uint32_t tick = 0; tick < run->ticks; tick++)
        bw_exile_game_tick(game, data, run->keys, nullptr);
}

static void run_elite_segment(const segment *run, bw_elite_game *game, const bw_elite_data *data) {
    for (uint32_t tick = 0; tick < run->ticks; tick++)
        bw_elite_game_tick(game, data, run->keys, nullptr);
}

/* Runs each of `segments` once. Returns the CPU time of the ticks, in nanoseconds. */
int64_t run_segments(const char *disc, const segment *segments, size_t count) {
    bw_games *games = bw_games_open(disc, nullptr);
    bw_world **worlds = calloc(count, sizeof(bw_world *));
    for (size_t i = 0; i < count; i++) {
        const char *scene = segments[i].scene;
        if (!worlds ||
            !(worlds[i] = bw_world_read("segment", scene, strlen(scene), games, nullptr)))
            abort();
    }
    static bw_exile_landscape landscape;
    bw_exile_data data = {0};
    bool is_exile = bw_world_form(worlds[0]) == BW_FORM_EXILE_GAME;
    if (is_exile) {
        data = *bw_world_exile_data(worlds[0]);
        bw_exile_precompute(&data, &landscape);
    }

    int64_t start = get_cpu_ns();
    for (size_t i = 0; i < count; i++) {
        if (is_exile)
            run_exile_segment(&segments[i], bw_world_state(worlds[i], nullptr), &data);
        else
            run_elite_segment(&segments[i], bw_world_state(worlds[i], nullptr),
                              bw_world_elite_data(worlds[0]));
    }
    int64_t elapsed_ns = get_cpu_ns() - start;

    for (size_t i = 0; i < count; i++)
        bw_world_free(worlds[i]);
    free((void *)worlds);
    bw_games_free(games);
    return elapsed_ns;
}
