/* Running Exile's machine code. */
#ifndef BEEBWORLD_ORIGINAL_HOST_EXILE_RUN_H
#define BEEBWORLD_ORIGINAL_HOST_EXILE_RUN_H

#include "original/host/game_host.h"
#include "original/memory_map/exile/state.h"

/* run_game.c runs the whole game. The host's `state` is a bw_exile_game. */

typedef struct exile_input {
    uint32_t keys;
    bool moves_player; /* Move the player to (x, y) before the tick. */
    uint16_t x, y;
    bw_timing timing;
} exile_input;

/* Runs `host` to its main loop. If `uses_built_in_data`, first replaces its map, sites, wiring
 * and sprites with the built-in ones. */
[[nodiscard]] bool bwi_exile_host_boot_game(game_host *host, bool uses_built_in_data,
                                            bw_error *error);

/* Resets `host` to its new game, with the random generator of its `state`. */
void bwi_exile_host_restart_game(game_host *host);
void bwi_exile_host_load_game(game_host *host);
void bwi_exile_host_tick_game(game_host *host, exile_input input);

typedef struct exile_timing_injection {
    bw_timing timing;
    game_id edition;
    unsigned scream_count; /* In the current tick. */
} exile_timing_injection;

/* Sets the traps that apply `injection` to one tick, or clears them if `is_enabled` is false. */
void bwi_exile_inject_timing(cpu *machine, exile_timing_injection *injection, bool is_enabled);

/* run_physics.c runs only the physics of either edition. The host's `state` is a bw_exile_world. */

/* Sets traps that skip everything that bw_exile_tick omits. */
void bwi_exile_host_isolate_physics(game_host *host);

/* Both use only the level and patches of `data`, which must outlive the run. */
void bwi_exile_host_set_landscape(game_host *host, const bw_exile_data *data);

void bwi_exile_host_load_physics(game_host *host, const bw_exile_data *data);
/* Runs one tick. The original cannot switch forces off. */
void bwi_exile_host_tick_physics(game_host *host);

#endif
