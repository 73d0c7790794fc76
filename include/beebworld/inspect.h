/* A world's state as a player would describe it: position, possessions and progress. Part of the
 * kit, which kit.h introduces. The manual's page on inspecting defines the JSON. The wording of the
 * text may change between releases. */
#ifndef BEEBWORLD_INSPECT_H
#define BEEBWORLD_INSPECT_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

enum bw_inspect_flag {
    BW_INSPECT_JSON = 1,     /* one line of JSON, instead of lines of text */
    BW_INSPECT_FIXTURES = 2, /* adds every fixture of Exile's level, with its key and wiring */
    /* Omits everything that is read from Exile's level, such as where items are. */
    BW_INSPECT_PLAYER_ONLY = 4
};

/* Returns a report on `world`, or on what has changed since `previous` unless that is NULL. `flags`
 * is a mask of bw_inspect_flag. Fails if a world is invalid, or if the two are of different games.
 * Free the report with bw_free. */
BW_NODISCARD BW_API char *bw_world_inspect(const bw_world *world, const bw_world *previous,
                                           unsigned flags, bw_error *error);

#ifdef __cplusplus
}
#endif

#endif
