#include "original/memory_map/exile/level.h"

#include "core/exile/game/game.h"
#include "original/memory_map/game_image.h"

#include <string.h>

/* The site tables are at the same addresses in both editions. */
static const struct site_table {
    uint16_t address, size;
    size_t offset;
} site_tables[] = {
    {0x05d3, EXILE_MARKERS + 1, offsetof(exile_sites, first_site)},
    {0x05dd, EXILE_MARKERS, offsetof(exile_sites, data_offset)},
    {0x05e6, EXILE_MARKERS, offsetof(exile_sites, type_offset)},
    {0x05ef, EXILE_SITES, offsetof(exile_sites, x)},
    {0x06ee, EXILE_SITES, offsetof(exile_sites, tile)},
    {0x0986, EXILE_LIVE_SITES, offsetof(exile_sites, data)},
    {0x0a71, 129, offsetof(exile_sites, types)},
};

enum { SITE_TABLE_COUNT = COUNT_OF(site_tables), TRAITS_ADDRESS = 0x0354 };

/* The sheet is followed by the tables of sprite sizes, and then those of sprite positions. */
static void read_sheet(exile_sheet *sheet, const uint8_t *bytes) {
    enum { LEFT_TABLE_OFFSET = EXILE_SHEET_ROWS * EXILE_SHEET_ROW_BYTES + 2 * BW_EXILE_SPRITES };
    for (unsigned y = 0; y < EXILE_SHEET_ROWS; y++)
        bwi_exile_sheet_set_row(sheet, y, bytes + y * EXILE_SHEET_ROW_BYTES);
    memcpy(sheet->left, bytes + LEFT_TABLE_OFFSET, BW_EXILE_SPRITES);
    memcpy(sheet->top, bytes + LEFT_TABLE_OFFSET + BW_EXILE_SPRITES, BW_EXILE_SPRITES);
}

static void read_wiring(exile_wiring *wiring, const game_image *game) {
    bool is_enhanced = game->id == GAME_EXILE_ENHANCED;
    const uint8_t *destinations = game->memory + (is_enhanced ? 0x31b1 : 0x314a);
    memcpy(wiring->switch_lists, game->memory + (is_enhanced ? 0xa5f1 : 0x4958),
           EXILE_SWITCH_LIST_SIZE);
    memcpy(wiring->destination_x, destinations, EXILE_DESTINATIONS);
    memcpy(wiring->destination_y, destinations + EXILE_DESTINATIONS, EXILE_DESTINATIONS);
}

/* A level serves both editions, so it has the enhanced one's limits. The engine overrides those
 * that differ. */
static void read_slope_limits(bw_exile_level *level, const game_image *game) {
    enum { NO_LIMIT = 129 };
    static const uint8_t enhanced_limits[][2] = {{74, NO_LIMIT}, {128, NO_LIMIT}, {226, NO_LIMIT},
                                                 {234, 3},       {235, 58},       {253, 63},
                                                 {254, 50}};
    bool is_enhanced = game->id == GAME_EXILE_ENHANCED;
    for (size_t n = 0; n < sizeof level->slope_limits; n++) {
        uint8_t limit = game->memory[(is_enhanced ? 0x39c9 : 0x3962) + n];
        level->slope_limits[n] = limit < NO_LIMIT ? limit : NO_LIMIT;
    }
    for (size_t n = 0; !is_enhanced && n < COUNT_OF(enhanced_limits); n++)
        level->slope_limits[enhanced_limits[n][0]] = enhanced_limits[n][1];
}

void bwi_exile_read_level(bw_exile_level *level, const game_image *game) {
    memset(level, 0, sizeof *level);
    bwi_get_game_fingerprint_bytes(game, level->fingerprint);
    read_sheet(&level->sheet, game->memory + game->sprites_address);
    read_wiring(&level->wiring, game);
    memcpy(level->after_traits, game->memory + TRAITS_ADDRESS + BW_EXILE_TYPES,
           sizeof level->after_traits);
    read_slope_limits(level, game);
    memcpy(level->map, game->memory + game->map_address, EXILE_MAP_SIZE);
    for (const struct site_table *table = site_tables; table < site_tables + SITE_TABLE_COUNT;
         table++)
        memcpy((uint8_t *)&level->sites + table->offset, game->memory + table->address,
               table->size);
}

void bwi_exile_write_landscape(uint8_t *memory, const game_image *game, const uint8_t *map,
                               const exile_sites *sites) {
    memcpy(memory + game->map_address, map, EXILE_MAP_SIZE);
    for (const struct site_table *table = site_tables; table < site_tables + SITE_TABLE_COUNT;
         table++)
        memcpy(memory + table->address, (const uint8_t *)sites + table->offset, table->size);
}
