/* Writing Exile's levels as maps for the Tiled editor. Part of the kit, which kit.h introduces.
 *
 * To play a map, either open it as a scene, or add it to a set of games with bw_games_add_level,
 * after which every Exile world that is opened with that set runs on it. */
#ifndef BEEBWORLD_TILED_H
#define BEEBWORLD_TILED_H

#include "games.h"
#include "picture.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Returns whether `bytes` appear to be a Tiled map, in JSON or XML. */
BW_API bool bw_is_tiled_map(const char *bytes, size_t size);

/* As bw_games_add_file, which also accepts a map, but fails if `path` is anything else. A set holds
 * at most one level. */
BW_NODISCARD BW_API bool bw_games_add_level(bw_games *games, const char *path, bw_error *error);

typedef struct bw_tile_region {
    int x, y, width, height;
} bw_tile_region;

/* Returns the level of `world`, in its initial state, as a Tiled JSON map. `region` is the part
 * whose tiles can be edited, or NULL for all of it; it must be NULL if the level came from a map.
 * `image_path` is the tileset's picture, relative to the map. Free the result with bw_free. */
BW_NODISCARD BW_API char *bw_world_write_tiled_map(const bw_world *world,
                                                   const bw_tile_region *region,
                                                   const char *image_path, bw_error *error);

/* Returns that picture, with the sprites of `data`, which may be NULL. Free its pixels with
 * bw_free. */
BW_API bw_picture bw_exile_draw_tileset(const bw_exile_data *data);

#ifdef __cplusplus
}
#endif

#endif
