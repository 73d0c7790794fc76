#include "beebworld/kit.h"
#include "compare/lockstep/exile/original.h"
#include "core/exile/physics/fields.h"
#include "original/memory_map/exile/state.h"
#include "physics_scene.h"
#include "world/exile/ops.h"

#include <stdlib.h>

typedef struct physics_benchmark {
    const bw_exile_world *start;
    bw_exile_world world;
    bw_exile_data data;
    uint32_t ticks;
    game_host *game;
} physics_benchmark;

static void reset_state(void *context) {
    physics_benchmark *state = context;
    state->world = *state->start;
}

static uint64_t run_engine(void *context) {
    physics_benchmark *state = context;
    for (uint32_t tick = 0; tick < state->ticks; tick++)
        bw_exile_tick(&state->world, &state->data, nullptr);
    return 0;
}

static uint64_t run_original(void *context) {
    physics_benchmark *state = context;
    state->game->cpu.cycles = 0;
    bwi_exile_host_load_physics(state->game, &state->data);
    for (uint32_t tick = 0; tick < state->ticks; tick++)
        bwi_exile_host_tick_physics(state->game);
    bwi_exile_read_world_memory(&state->world, state->game->cpu.memory);
    return state->game->cpu.cycles;
}

void benchmark_exile_physics(const char *scene_name, bool includes_other_engines,
                             const game_set *games) {
    bw_world *world = bw_world_open(scene_name, nullptr, nullptr);
    require(world != nullptr, "the scene opens");
    physics_benchmark uncached = {bw_world_state(world, nullptr),
                                  .ticks = (uint32_t)bw_world_scene_ticks(world)};
    physics_benchmark actual = uncached, expected = uncached;
    static bw_exile_landscape landscape;
    bw_exile_precompute(&actual.data, &landscape);
    static physics_scene cavern;
    physics_scene_build(&cavern, actual.start, &actual.data, actual.ticks);
    const game_image *image = bwi_game_set_get_exile(games);
    game_host *game = expected.game =
        image ? open_original_game(games, image->id, &expected.world) : nullptr;
    if (game)
        bwi_exile_host_isolate_physics(game);

    implementation implementations[MAX_IMPLEMENTATIONS] = {
        {"beebworld", reset_state, run_engine, &actual},
        {"the same, nothing precomputed", reset_state, run_engine, &uncached},
        {"the original on our 6502", reset_state, run_original, &expected, 60,
         game ? nullptr : "Exile in BEEBWORLD_GAME"}};
    if (includes_other_engines) {
        implementations[3] = get_box2d_implementation(&cavern);
        implementations[4] = get_chipmunk_implementation(&cavern);
    }
    run_benchmark(scene_name, "object and tick", (double)cavern.box_count * actual.ticks,
                  implementations);
    require_same_state(&bwi_exile_world_layout, &actual.world,
                       game ? &expected.world : &uncached.world);
    free(game);
    bw_world_free(world);
}
