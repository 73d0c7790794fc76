/* Building a bw_level. */
#include "world/level/model.h"

#include "core/exile/physics/water.h"
#include "world/exile/ops.h"

#include <stdlib.h>

static void read_tiles_and_fixtures(bw_level *level, const bw_exile_game *game,
                                    const bw_exile_data *data) {
    text_buffer fixtures = {};
    for (unsigned y = 0; y <= UINT8_MAX; y++) {
        for (unsigned x = 0; x <= UINT8_MAX; x++) {
            exile_tile tile = {(uint8_t)x, (uint8_t)y};
            if (!exile_look_up_precomputed_tile(data, &tile, true))
                bwi_exile_look_up_tile(data, &tile);
            level->tiles[y][x] = tile.type | tile.flips;
            bw_fixture fixture;
            if (bwi_level_read_fixture(game, data, &tile, &fixture))
                bwi_text_append_bytes(&fixtures, &fixture, sizeof fixture);
        }
    }
    level->fixtures = (void *)fixtures.chars;
    level->fixture_count = fixtures.length / sizeof(bw_fixture);
}

static void read_waterlines(bw_level *level, const bw_exile_game *game) {
    for (unsigned x = 0; x <= UINT8_MAX; x++) {
        unsigned index = exile_get_waterline_index((uint8_t)x);
        bw_waterline *waterline = &level->waterlines[index];
        if (x > 0 && index != exile_get_waterline_index((uint8_t)(x - 1)))
            waterline->first_x = (uint8_t)x;
        waterline->last_x = (uint8_t)x;
        waterline->y = exile_get_waterline(&game->world, (uint8_t)x);
        /* No waterline is lower than the second. */
        const uint8_t *targets = game->story.water_targets;
        waterline->target_y = (uint8_t)min_int(targets[index], targets[1]);
    }
}

/* Returns the initial state of `data`'s level around `world`, which may be NULL. */
static bw_exile_game *create_initial_game(const bw_exile_world *world, const bw_exile_data *data) {
    bw_exile_game *game = bwi_calloc_or_exit(sizeof *game);
    bw_exile_game_init(game, data);
    if (world) {
        game->world = *world;
        for (int i = 0; i < BW_EXILE_WATERLINES; i++)
            game->story.water_targets[i] = get_high_byte(world->waterlines[i]);
    }
    return game;
}

bw_level *bw_exile_read_level(const bw_exile_game *game, const bw_exile_data *data) {
    data = bwi_exile_resolve_data(data);
    bw_exile_game *initial_game = game ? nullptr : create_initial_game(nullptr, data);
    game = game ? game : initial_game;
    bw_level *level = bwi_calloc_or_exit(sizeof *level);
    read_tiles_and_fixtures(level, game, data);
    bwi_level_read_links(level, data);
    bwi_level_read_items(level, game);
    read_waterlines(level, game);
    free(initial_game);
    return level;
}

bw_level *bw_world_read_level(const bw_world *world, bw_error *error) {
    error = OR_DISCARD(error);
    const bw_exile_data *data = bw_world_exile_data(world);
    if (!data) {
        bwi_set_error(error, BW_ERROR_UNSUPPORTED, "only Exile has a level; this world is Elite's");
        return nullptr;
    }
    if (!bw_world_check(world, error))
        return nullptr;
    if (bw_world_form(world) == BW_FORM_EXILE_GAME)
        return bw_exile_read_level(exile_get_game_state(world), data);
    bw_exile_game *game = create_initial_game(exile_get_physics_state(world), data);
    bw_level *level = bw_exile_read_level(game, data);
    free(game);
    return level;
}

void bw_level_free(bw_level *level) {
    if (!level)
        return;
    free((void *)level->fixtures);
    free((void *)level->links);
    free((void *)level->items);
    free(level);
}

const bw_fixture *bw_level_find_fixture(const bw_level *level, uint8_t x, uint8_t y) {
    for (size_t i = 0; i < level->fixture_count; i++)
        if (level->fixtures[i].x == x && level->fixtures[i].y == y)
            return &level->fixtures[i];
    return nullptr;
}
