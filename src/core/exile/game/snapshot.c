#include "beebworld/snapshot.h"

#include "core/exile/game/fields.h"
#include "core/state/snapshot.h"

bw_status bw_exile_game_check(const bw_exile_game *game, const bw_exile_data *data) {
    return game && bwi_layout_is_valid(&bwi_exile_game_layout, game)
               ? bw_exile_check(&game->world, data)
               : BW_INVALID;
}

uint64_t bw_exile_game_hash(const bw_exile_game *game) {
    return game ? bwi_layout_hash(exile_get_game_layout(game), game) : 0;
}

static uint8_t get_snapshot_kind(const bw_exile_game *game) {
    return game->headless ? SNAPSHOT_EXILE_HEADLESS : SNAPSHOT_EXILE_GAME;
}

size_t bw_exile_game_save(const bw_exile_game *game, void *bytes, size_t capacity) {
    return game ? bwi_snapshot_save(exile_get_game_layout(game), get_snapshot_kind(game), game,
                                    bytes, capacity)
                : 0;
}

bw_status bw_exile_game_load(bw_exile_game *game, const void *bytes, size_t size) {
    if (!game)
        return BW_INVALID;
    bw_exile_game loaded = {.headless =
                                bwi_snapshot_get_kind(bytes, size) == SNAPSHOT_EXILE_HEADLESS};
    bw_status status = bwi_snapshot_load(exile_get_game_layout(&loaded), get_snapshot_kind(&loaded),
                                         &loaded, bytes, size);
    if (status == BW_OK)
        *game = loaded;
    return status;
}
