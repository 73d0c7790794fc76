/* Checks the user's games for a comparison that opens no scene on them. */
#ifndef BEEBWORLD_COMPARE_GAME_CHECK_H
#define BEEBWORLD_COMPARE_GAME_CHECK_H

#include "util/error.h"

struct game_set;

/* Returns false and sets `error` if `games` must hold the game of `world_name` but does not.
 * `version` is the version of Elite that is required, or "" to accept any. */
[[nodiscard]] bool bwi_check_games_for_world(const struct game_set *games, const char *world_name,
                                             const char *version, bw_error *error);

#endif
