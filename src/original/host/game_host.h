/* Hosting an original game on the emulated 6502. */
#ifndef BEEBWORLD_ORIGINAL_HOST_GAME_HOST_H
#define BEEBWORLD_ORIGINAL_HOST_GAME_HOST_H

#include "cpu6502/cpu.h"
#include "original/loader/elite/locate.h"
#include "original/loader/game_set.h"

enum { NES_FLIGHT_BANK, NES_DRAWING_BANK };

/* A game image and, for Elite, its resolved symbol addresses. */
typedef struct located_game {
    const game_image *image;
    elite_relocations relocations;
    elite_symbol_table symbols;
} located_game;

/* Resolves the symbol addresses of `image` into `located`. Returns false and sets `error` if it
 * has no code or a symbol is missing. */
[[nodiscard]] bool bwi_locate_game(const game_image *image, located_game *located, bw_error *error);

/* The NES's mapper. Traps and coverage marks are paged in and out with the code. */
typedef struct mapper {
    unsigned bank, bits, write_count;
    uint8_t traps[GAME_NES_BANKS][GAME_NES_BANK_SIZE];
    uint8_t executed[GAME_NES_BANKS][GAME_NES_BANK_SIZE];
} mapper;

typedef struct game_host {
    cpu cpu;
    const game_image *image;
    /* The engine's representation of the state. It starts as what was loaded, and retains the
     * fields that the game has no variable for, which traps may set. */
    void *state;
    const void *data;    /* The engine data that was loaded, if a trap needs it. */
    const char *fault;   /* Why a run failed, or NULL. Nothing runs until this is cleared. */
    uint64_t max_cycles; /* The CPU cycle limit for one run. */
    uint8_t initial_memory[CPU_MEMORY_SIZE]; /* The memory to restart from. */

    /* Elite only. The colour versions plot in memory outside the game's address space: the
     * Master's shadow RAM, or the second processor's BBC Micro. */
    const elite_relocations *relocations;
    elite_symbol_table symbols;
    cpu plotter;
    mapper mapper;
} game_host;

/* Returns a host with `game` loaded. `game` must outlive it. Release it with free(). */
game_host *bwi_game_host_new(const located_game *game);

/* Translates `address` from the enhanced edition of Exile to the hosted edition. */
uint16_t bwi_game_host_translate_address(const game_host *host, uint16_t address);

/* Both start with an empty stack, and may be stopped early by a trap. */
void bwi_game_host_call_routine(game_host *host, uint16_t routine);
void bwi_game_host_run_range(game_host *host, uint16_t start_address, uint16_t end_address);
/* Sets `fault` if `result`, from a run of `cpu` or `plotter`, is a failure. */
void bwi_game_host_record_result(game_host *host, cpu_result result);

/* On the NES, pages `bank` in at &8000; otherwise does nothing. */
void bwi_game_host_select_bank(game_host *host, unsigned bank);

#endif
