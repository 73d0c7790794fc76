/* Seeded input moves the player over the whole map from a new game: the original's, if it is
 * supplied. */
#include "benchmark.h"
#include "compare/lockstep/exile/game/cases.h"
#include "compare/lockstep/exile/original.h"
#include "core/exile/game/fields.h"
#include "original/memory_map/exile/level.h"

#include <stdlib.h>

enum { TICKS = 2000 };

typedef struct game_benchmark {
    bw_exile_level level;
    bw_exile_landscape landscape;
    bw_exile_data data;
    bw_exile_game start, game, expected;
    exile_input inputs[TICKS];
    game_host *original;
} game_benchmark;

static void reset_engine(void *context) {
    game_benchmark *state = context;
    state->game = state->start;
}

static uint64_t run_engine(void *context) {
    game_benchmark *state = context;
    for (const exile_input *input = state->inputs; input < state->inputs + TICKS; input++) {
        exile_apply_input(&state->game, *input);
        bw_exile_game_tick(&state->game, &state->data, input->keys, nullptr);
    }
    return 0;
}

static void reset_original(void *context) {
    game_benchmark *state = context;
    state->expected = state->start;
    bwi_exile_host_load_game(state->original);
    state->original->cpu.cycles = 0;
}

static uint64_t run_original(void *context) {
    game_benchmark *state = context;
    for (const exile_input *input = state->inputs; input < state->inputs + TICKS; input++)
        bwi_exile_host_tick_game(state->original, *input);
    return state->original->cpu.cycles;
}

void benchmark_exile_game(const game_set *games) {
    game_benchmark *state = bwi_calloc_or_exit(sizeof *state);
    state->original = open_original_game(games, GAME_EXILE_ENHANCED, &state->expected);
    if (state->original) {
        require(bwi_exile_host_boot_game(state->original, false, &(bw_error){{0}}),
                "the original starts");
        bwi_exile_read_level(&state->level, bwi_game_set_get_exile(games));
        state->data.level = &state->level;
        bwi_exile_load_new_game(&state->start, &state->data, bwi_game_set_get_exile(games));
    } else {
        bw_exile_game_start(&state->start, nullptr);
    }
    bw_exile_precompute(&state->data, &state->landscape);
    exile_input_generator generator = {bwi_rng_seed_case(1, 0), .ticks_to_relocation = 200};
    for (int tick = 0; tick < TICKS; tick++)
        state->inputs[tick] = bwi_exile_generate_input(&generator, &state->data);

    run_benchmark("Exile, the whole game", "tick", TICKS,
                  (implementation[MAX_IMPLEMENTATIONS]){
                      {"beebworld", reset_engine, run_engine, state},
                      {"the original on our 6502", reset_original, run_original, state, 20,
                       state->original ? nullptr : "the enhanced Exile in BEEBWORLD_GAME"}});
    if (state->original) {
        exile_read_original_game(state->original, &state->expected);
        require_same_state(&bwi_exile_game_layout, &state->game, &state->expected);
    }
    free(state->original);
    free(state);
}
