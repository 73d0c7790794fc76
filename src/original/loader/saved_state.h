/* The saved states in the user's files, each of which can be converted to a scene. */
#ifndef BEEBWORLD_ORIGINAL_LOADER_SAVED_STATE_H
#define BEEBWORLD_ORIGINAL_LOADER_SAVED_STATE_H

#include "original/loader/running_game.h"
#include "original/memory_map/elite/commander.h"

enum { MAX_SAVED_STATES = 1024 };

typedef enum saved_state_kind {
    SAVED_STATE_UNIVERSE, /* from the Elite Universe Editor */
    SAVED_STATE_EXILE_SAVE,
    SAVED_STATE_COMMANDER,
    SAVED_STATE_MACHINE
} saved_state_kind;

struct saved_state {
    saved_state_kind kind;
    game_id game;          /* For a commander, any Elite. */
    unsigned version_mask; /* A commander's candidates: a bit for each bw_elite_version. */
    const char *format;    /* such as "saved game" or "B-em state" */
    char name[GAME_PATH_SIZE], path[GAME_PATH_SIZE];
    union {
        universe_file universe;
        uint8_t position[EXILE_POSITION_SIZE]; /* deciphered */
        uint8_t commander[COMMANDER_SIZE];
    };
    running_game *running; /* An emulator state's game, which this struct owns. */
};

/* A zeroed list is empty. Pointers to its entries stay valid as it grows. */
typedef struct saved_state_list {
    saved_state **entries;
    size_t count;
} saved_state_list;

/* Adds a copy of `state`, and takes ownership of its running game. A duplicate name gets a
 * numeric suffix. */
void bwi_saved_state_list_add(saved_state_list *list, const saved_state *state);
void bwi_saved_state_list_move(saved_state_list *destination, saved_state_list *source);
void bwi_saved_state_list_clear(saved_state_list *list);

/* Reads `file` into `state` if it is a saved game, commander or universe. Records the reason in
 * `walk` if it is one but cannot be read. */
bool bwi_read_saved_state_file(media_walk *walk, const media_file *file, saved_state *state);
bool bwi_read_machine_state(media_walk *walk, const media_machine *machine, saved_state *state);

#endif
