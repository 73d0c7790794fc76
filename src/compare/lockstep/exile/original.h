/* What Exile's comparisons share. */
#ifndef BEEBWORLD_COMPARE_LOCKSTEP_EXILE_ORIGINAL_H
#define BEEBWORLD_COMPARE_LOCKSTEP_EXILE_ORIGINAL_H

#include "compare/lockstep/adapter.h"
#include "compare/lockstep/exile/game/cases.h"
#include "core/exile/physics/types.h"
#include "original/host/exile/run.h"
#include "util/parse.h"

#define BOTH_EDITIONS (GAME_BIT(GAME_EXILE_ENHANCED) | GAME_BIT(GAME_EXILE_STANDARD))

static inline int find_exile_type(game_id, const char *name) {
    return bwi_find_name(bwi_exile_type_names, name);
}

/* In these, the original's `state` is a bw_exile_game. */

static inline void exile_read_original_game(const game_host *game, bw_exile_game *state) {
    bwi_exile_read_game_memory(state, game->image->id, game->cpu.memory);
}

/* Runs a tick on both sides, stopping after each stage. Appends the first stage that differs, the
 * field, and the original's random draws. */
void bwi_exile_diagnose_difference(game_host *game, const bw_exile_game *previous_state,
                                   const bw_exile_data *data, exile_input input,
                                   text_buffer *report);

extern const code_range *const bwi_exile_game_code[GAME_COUNT];

#endif
