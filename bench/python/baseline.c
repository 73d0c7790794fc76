/* The baseline of overhead.py: the same worlds and keys in a loop over the core alone. */
#include <beebworld/kit.h>

#include <stdlib.h>

typedef struct baseline {
    bw_games *games;
    bw_world *start;
    size_t count;
    bw_world *worlds[];
} baseline;

baseline *baseline_open(const char *scene, size_t count) {
    baseline *state = malloc(sizeof *state + count * sizeof(bw_world *));
    if (!state || !(state->games = bw_games_open(nullptr, nullptr)) ||
        !(state->start = bw_world_open(scene, state->games, nullptr)))
        abort();
    state->count = count;
    for (size_t i = 0; i < count; i++)
        state->worlds[i] = bw_world_copy(state->start);
    return state;
}

void baseline_reset(baseline *state) {
    for (size_t i = 0; i < state->count; i++)
        bw_world_assign(state->worlds[i], state->start);
}

static int32_t tick_and_read(bw_world *world, uint32_t keys) {
    if (bw_world_form(world) == BW_FORM_EXILE_GAME) {
        bw_exile_game *game = bw_world_state(world, nullptr);
        bw_exile_game_tick(game, bw_world_exile_data(world), keys, nullptr);
        return game->world.objects[0].x;
    }
    bw_elite_game *game = bw_world_state(world, nullptr);
    bw_elite_game_tick(game, bw_world_elite_data(world), keys, nullptr);
    return game->bubble.player.energy;
}

/* `keys` and `values` have a row for each tick and a column for each world. */
void baseline_run(baseline *state, const uint32_t *keys, size_t ticks, int64_t *values) {
    for (size_t tick = 0; tick < ticks; tick++)
        for (size_t i = 0; i < state->count; i++)
            *values++ = tick_and_read(state->worlds[i], *keys++);
}

uint64_t baseline_get_hash(const baseline *state, size_t index) {
    return bw_world_hash(state->worlds[index]);
}
