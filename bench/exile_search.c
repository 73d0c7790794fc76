/* What a search does besides ticking, as a number of ticks of light play. */
#include "beebworld/snapshot.h"
#include "benchmark.h"
#include "original/memory_map/exile/level.h"
#include "original/memory_map/exile/state.h"

#include <stdlib.h>

enum { STATES = 32, TICKS_PER_STATE = 64, TICKS_PER_MOVE = 8, UNITS = STATES * TICKS_PER_STATE };

typedef struct search_benchmark {
    bw_exile_level level;
    bw_exile_landscape landscape;
    bw_exile_data data;
    bw_exile_game states[STATES], game;
    uint8_t colours[BW_EXILE_SCREEN_WIDTH * BW_EXILE_SCREEN_HEIGHT];
    uint64_t hashes;
} search_benchmark;

static void run_move(search_benchmark *state, unsigned move, int ticks) {
    uint32_t keys =
        (move & 1 ? BW_EXILE_KEY_LEFT : BW_EXILE_KEY_RIGHT) | (move & 2 ? BW_EXILE_KEY_UP : 0);
    while (ticks-- > 0)
        bw_exile_game_tick(&state->game, &state->data, keys, nullptr);
}

static void reset_state(void *context) {
    search_benchmark *state = context;
    state->game = state->states[0];
}

static uint64_t run_ticks(void *context) {
    for (unsigned move = 0; move < STATES; move++)
        run_move(context, move, TICKS_PER_STATE);
    return 0;
}

static void hash_states(search_benchmark *state, uint64_t (*hash)(const bw_exile_game *)) {
    for (unsigned n = 0; n < UNITS; n++)
        state->hashes += hash(&state->states[n / TICKS_PER_STATE]);
}

static uint64_t run_quick_hash(void *context) {
    hash_states(context, bw_exile_game_quick_hash);
    return 0;
}

static uint64_t run_portable_hash(void *context) {
    hash_states(context, bw_exile_game_hash);
    return 0;
}

static uint64_t convert_screens(void *context) {
    search_benchmark *state = context;
    for (unsigned n = 0; n < UNITS; n++)
        bw_exile_game_screen(&state->states[n / TICKS_PER_STATE], state->colours);
    return 0;
}

static uint64_t restore_and_move(void *context) {
    search_benchmark *state = context;
    for (unsigned n = 0; n < UNITS; n++) {
        state->game = state->states[n % STATES];
        run_move(state, n / STATES, TICKS_PER_MOVE);
    }
    return 0;
}

void benchmark_exile_search(const game_set *games) {
    search_benchmark *state = bwi_calloc_or_exit(sizeof *state);
    const game_image *image = bwi_game_set_get_image(games, GAME_EXILE_ENHANCED);
    if (image) {
        bwi_exile_read_level(&state->level, image);
        state->data.level = &state->level;
        bwi_exile_load_new_game(&state->game, &state->data, image);
    } else {
        bw_exile_game_start(&state->game, nullptr);
    }
    bw_exile_precompute(&state->data, &state->landscape);
    for (unsigned move = 0; move < STATES; move++) {
        state->states[move] = state->game;
        run_move(state, move, TICKS_PER_STATE);
    }
    run_benchmark("Exile, what a search needs, as a multiple of a tick", "call", UNITS,
                  (implementation[MAX_IMPLEMENTATIONS]){
                      {"a tick of light play", reset_state, run_ticks, state},
                      {"the quick hash", reset_state, run_quick_hash, state},
                      {"the portable hash", reset_state, run_portable_hash, state},
                      {"the screen as colours", reset_state, convert_screens, state},
                      {"a restore and 8 ticks", reset_state, restore_and_move, state}});
    free(state);
}
