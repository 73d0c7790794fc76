/* The parts from which a bw_level is built. */
#ifndef BEEBWORLD_WORLD_LEVEL_MODEL_H
#define BEEBWORLD_WORLD_LEVEL_MODEL_H

#include "beebworld/level.h"
#include "core/exile/landscape/tiles.h"
#include "util/json/writer.h"

/* Fills in `fixture` from `tile`, which has been looked up in `data`. Returns false if the tile is
 * not a fixture. */
bool bwi_level_read_fixture(const bw_exile_game *game, const bw_exile_data *data,
                            const exile_tile *tile, bw_fixture *fixture);

/* Each allocates one array of `level`, whose fixtures must have been read. */
void bwi_level_read_links(bw_level *level, const bw_exile_data *data);
void bwi_level_read_items(bw_level *level, const bw_exile_game *game);

/* Returns whether `item` is in the player's hands or pockets. */
static inline bool is_item_carried(const bw_item *item) {
    return item->location == BW_ITEM_HELD || item->location == BW_ITEM_IN_POCKET;
}

/* In the rest, `type_names` has a name for each type. */

/* Appends such as "metal-door at (12, 34)". */
void bwi_level_append_fixture_name(text_buffer *out, const bw_fixture *fixture,
                                   const char *const *type_names);
/* Appends what play can change of `fixture`, such as "closed, locked". It may append nothing. */
void bwi_level_append_fixture_state(text_buffer *out, const bw_fixture *fixture,
                                    const char *const *type_names);
/* Appends sentences that give the name, state, key and wiring of the fixture at `index`. */
void bwi_level_describe_fixture(text_buffer *out, const bw_level *level, size_t index,
                                const char *const *type_names);

/* Write the member "items", and all members of the level's JSON but "tiles". */
void bwi_level_put_items(json_writer *out, const bw_level *level, const char *const *type_names);
void bwi_level_put_members(json_writer *out, const bw_level *level, const char *const *type_names);

#endif
