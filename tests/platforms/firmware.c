/* A minimal program for each world. The linker keeps what one entry point needs, and
 * footprint.py measures that. */
#include "beebworld/snapshot.h"

static volatile uint32_t input;

void run_exile_physics(void) {
    static bw_exile_world world;
    bw_exile_init(&world);
    for (;;) {
        bw_exile_add(&world, (int)input, (uint16_t)input, (uint16_t)input);
        bw_exile_tick(&world, nullptr, nullptr);
    }
}

void run_exile_game(void) {
    static bw_exile_game game;
    bw_exile_game_start(&game, nullptr);
    for (;;)
        bw_exile_game_tick(&game, nullptr, input, nullptr);
}

void run_elite_bubble(void) {
    static bw_elite_bubble bubble;
    bw_elite_init(&bubble, input);
    for (;;) {
        bw_elite_ship ship = bw_elite_new_ship();
        bw_elite_add(&bubble, nullptr, input, &ship);
        bw_elite_tick(&bubble, nullptr, nullptr);
    }
}

void run_elite_game(void) {
    static bw_elite_game game;
    bw_elite_game_init(&game, input);
    bw_elite_game_start(&game, nullptr, input, input, BW_ELITE_LAUNCHED);
    for (;;)
        bw_elite_game_tick(&game, nullptr, input, nullptr);
}
