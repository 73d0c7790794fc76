#include "compare/game_check.h"

#include "original/loader/game_set.h"
#include "util/parse.h"

bool bwi_check_games_for_world(const game_set *games, const char *world_name, const char *version,
                               bw_error *error) {
    bool needs_exile = bwi_is_same_name(world_name, "exile"), has_failed = false;
    for (game_id id = 0; id < GAME_COUNT; id++) {
        if (is_exile(id) != needs_exile ||
            (!needs_exile && *version && !bwi_is_same_name(bwi_get_game_version(id), version)))
            continue;
        const game_image *image;
        if (bwi_game_set_select_image(games, id, nullptr, &image,
                                      has_failed ? &(bw_error){} : error))
            return true;
        has_failed = true;
    }
    return !has_failed;
}
