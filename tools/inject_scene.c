/* Writes the built-in data, and for Exile a scene's state, into the memory of a machine that is
 * running a game. record_machine_runs.py and the tests of sound use it.
 *
 *     inject_scene DISC SCENE < memory > memory */
#include "compare/lockstep/exile/original.h"
#include "core/elite/models/models.h"
#include "original/host/elite/run.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

/* Booting installs the built-in data. It works only at the first pass, since the stack later
 * overwrites the code that it runs. */
static bool inject_exile_state(game_host *game, const bw_world *world, bw_error *error) {
    if (bw_world_exile_data(world)->level)
        memcpy(game->initial_memory, game->cpu.memory, CPU_MEMORY_SIZE);
    else if (!bwi_exile_host_boot_game(game, true, error))
        return false;
    bwi_exile_host_load_game(game);
    return true;
}

/* The cassette's variables lie over the disc's catalogue, which the built-in data has blank. */
static void clear_catalogue(const elite_symbol_table *symbols, uint8_t *memory) {
    memset(memory + symbols->dust_y, 0, symbols->message + 1U - symbols->dust_y);
    memory[symbols->laser_x] = memory[symbols->laser_y] = memory[symbols->altitude] = 0;
    memset(memory + symbols->points, 0,
           sizeof((bw_elite_game){0}).vertex_residue); /* and the loader */
}

static bool inject_elite_data(game_host *game) {
    if (game->symbols.version == BW_ELITE_CASSETTE)
        clear_catalogue(&game->symbols, game->cpu.memory);
    bw_elite_data data = {0};
    for (unsigned type = BW_ELITE_MISSILE; type < BW_ELITE_SHIP_TYPES; type++)
        data.models[type] = elite_get_built_in_model(type);
    bwi_elite_host_set_blueprints(game, &data);
    return true;
}

static bool inject_scene(const bw_games *games, const char *path, bw_error *error) {
    /* A scene that names the built-in data opens only without the game. */
    bw_world *world = bw_world_open(path, games, nullptr);
    world = world ? world : bw_world_open(path, nullptr, error);
    if (!world)
        return false;
    bool is_exile = bw_world_exile_data(world);
    const game_image *image = world->game;
    static located_game located;
    if (!image)
        return bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT,
                             "%s is not a scene of that disc's game", path);
    if (!bwi_locate_game(image, &located, error))
        return false;

    game_host *game = bwi_game_host_new(&located);
    uint8_t *memory = game->cpu.memory;
    game->state = bw_world_state(world, nullptr);
    if (fread(memory, CPU_MEMORY_SIZE, 1, stdin) != 1)
        return bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT,
                             "standard input must be 64 KB of memory");
    return (is_exile ? inject_exile_state(game, world, error) : inject_elite_data(game)) &&
           (fwrite(memory, CPU_MEMORY_SIZE, 1, stdout) == 1 ||
            bwi_set_error_from_errno("standard output", error));
}

int main(int argc, char **argv) {
    bw_error error = {"usage: inject_scene DISC SCENE < memory > memory"};
    const bw_games *games = argc == 3 ? bw_games_open(argv[1], &error) : nullptr;
    if (games && inject_scene(games, argv[2], &error))
        return 0;
    fprintf(stderr, "%s\n", error.message);
    return 1;
}
