/* Recognising the game that is running in an emulator's state. */
#ifndef BEEBWORLD_ORIGINAL_LOADER_RUNNING_GAME_H
#define BEEBWORLD_ORIGINAL_LOADER_RUNNING_GAME_H

#include "original/loader/game_set.h"
#include "original/memory_map/elite/symbols.h"

enum { SIDEWAYS_ADDRESS = 0x8000 };

typedef struct running_game {
    game_id id;
    machine_registers registers;
    bool has_data;              /* False if the saved memory lacks its map or ships. */
    elite_symbol_table symbols; /* Elite only. */
    uint8_t ship_set;
    bool has_unknown_rules;           /* Its rule code is not that of any release. */
    uint16_t variant_rules;           /* Of bw_elite_variant_rule. */
    uint8_t memory[GAME_MEMORY_SIZE]; /* with the game's sideways RAM paged in */
} running_game;

/* Returns the game in `machine`, which the caller frees, or NULL if there is none. */
running_game *bwi_recognise_running_game(media_walk *walk, const media_machine *machine);

/* Returns an image of the data in `running`, which the caller frees, or NULL if it has none. */
game_image *bwi_create_running_game_image(const running_game *running, const char *path);

#endif
