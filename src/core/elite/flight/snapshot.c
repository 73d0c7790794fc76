#include "beebworld/snapshot.h"

#include "core/elite/flight/fields.h"
#include "core/state/snapshot.h"

uint64_t bw_elite_game_hash(const bw_elite_game *game) {
    return bwi_layout_hash(&bwi_elite_game_layout, game);
}

size_t bw_elite_game_save(const bw_elite_game *game, void *bytes, size_t capacity) {
    return bwi_snapshot_save(&bwi_elite_game_layout, SNAPSHOT_ELITE_GAME, game, bytes, capacity);
}

bw_status bw_elite_game_load(bw_elite_game *game, const bw_elite_data *data, const void *bytes,
                             size_t size) {
    bw_elite_game loaded = {0};
    bw_status status =
        bwi_snapshot_load(&bwi_elite_game_layout, SNAPSHOT_ELITE_GAME, &loaded, bytes, size);
    if (status == BW_OK)
        status = bw_elite_game_check(&loaded, data);
    if (status == BW_OK)
        *game = loaded;
    return status;
}
