/* A level that has been read from a Tiled map. It is immutable, and shared by reference count. */
#ifndef BEEBWORLD_WORLD_TILED_LEVEL_H
#define BEEBWORLD_WORLD_TILED_LEVEL_H

#include "beebworld/tiled.h"
#include "core/exile/landscape/level_data.h"
#include "original/loader/game_set.h"
#include "util/text.h"

#include <stdatomic.h>

enum { WORLD_SIZE = 256 }; /* in tiles */

/* The initial state, apart from the sites' bytes. It has no padding, so that it can be hashed. */
typedef struct level_start {
    uint32_t equipment;                       /* bit n stands for collected[n] */
    uint16_t waterlines[BW_EXILE_WATERLINES]; /* 0 for the game's own */
    uint8_t x, y;                             /* the player's tile; y is 0 if there is none */
    bool faces_left, has_world_events;
} level_start;

typedef struct tiled_level {
    atomic_size_t extra_reference_count;
    char *name, *source; /* of the map; `source` is its JSON */
    int64_t first_gid;   /* of our tileset in it */
    bool is_built_in;
    bool uses_game; /* its sprites and outer landscape are those of the user's Exile */
    bw_exile_custom_level *compiled;
    level_start start;
} tiled_level;

/* The parts of a bw_exile_custom_level, while it is being built. */
typedef struct level_draft {
    bw_exile_custom_level *header;
    text_buffer fixtures, links, tiles;
} level_draft;

/* Returns a copy of `level`, or an empty draft if it is NULL. */
level_draft bwi_level_draft_new(const bw_exile_custom_level *level);
void bwi_level_draft_set_size(level_draft *draft, size_t width, size_t height);
/* Frees `draft`, and returns its level, which the caller frees. */
bw_exile_custom_level *bwi_level_draft_finish(level_draft *draft);

/* Compiles the map in `bytes`. `name` is for errors. */
[[nodiscard]] tiled_level *bwi_tiled_level_read(const char *name, const char *bytes, size_t size,
                                                bw_error *error);
tiled_level *bwi_tiled_level_retain(tiled_level *level);
void bwi_tiled_level_release(tiled_level *level);

/* Compiles the map in `bytes`, and gives it to `games`. */
[[nodiscard]] bool bwi_game_set_add_level(game_set *games, const char *name, const char *bytes,
                                          size_t size, bw_error *error);
/* Compiles the map in `bytes`, and appends to `scene` a scene that holds it and starts it. */
[[nodiscard]] bool bwi_convert_map_to_scene(const char *name, const char *bytes, size_t size,
                                            text_buffer *scene, bw_error *error);

/* Ends with NULL. */
extern const char *const bwi_built_in_level_names[];
/* Returns the level bwi_built_in_level_names[index], which lasts as long as the process. */
tiled_level *bwi_get_built_in_level(size_t index);

#endif
