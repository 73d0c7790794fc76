#include "core/exile/game/game_fixture.h"

#include "core/exile/game/screen/pixels.h"
#include "core/exile/game/screen/screen.h"

static void init_with_data(game_fixture *fixture, bw_exile_data data, int tile_x, int tile_y) {
    fixture->data = data;
    bw_exile_game_init(&fixture->game, &fixture->data);
    bwi_exile_update_init_game(&fixture->update, &fixture->game, &fixture->data, nullptr);
    bw_exile_object player = bwi_exile_new_object(BW_EXILE_PLAYER, 0, tile_x << 8, tile_y << 8);
    fixture->game.world.objects[0] = player;
    game_fixture_draw_object(fixture, 0, player, false);
}

void game_fixture_init(game_fixture *fixture, int tile_x, int tile_y) {
    init_with_data(fixture, (bw_exile_data){0}, tile_x, tile_y);
}

static uint8_t get_floor_tile(void *, uint8_t, uint8_t y) {
    return y >= GAME_FIXTURE_FLOOR ? BW_EXILE_TILE_STONE : BW_EXILE_TILE_SPACE;
}

void game_fixture_init_empty(game_fixture *fixture) {
    init_with_data(fixture, (bw_exile_data){.tile_source = get_floor_tile}, GAME_FIXTURE_COLUMN,
                   GAME_FIXTURE_ROW);
}

bool game_fixture_draw_object(game_fixture *fixture, uint8_t slot, bw_exile_object object,
                              bool visible) {
    bw_exile_object *stored_object = &fixture->game.world.objects[slot];
    if (!exile_is_active(stored_object)) {
        *stored_object = object;
        stored_object->flags |= EXILE_UNDRAWN;
    }
    bwi_exile_load_object(&fixture->update, slot);
    fixture->update.object = *stored_object = object;
    fixture->update.visible = visible;
    return bwi_exile_draw_object(&fixture->update);
}

uint8_t game_fixture_get_pixel(const game_fixture *fixture, unsigned x, unsigned y) {
    unsigned offset = exile_get_pixel_offset(exile_get_first_cell(&fixture->game.view),
                                             exile_get_edition(&fixture->game)->screen_mask, x, y);
    return exile_decode_pixel(fixture->game.screen[offset], x);
}

bw_exile_object *game_fixture_find_object(game_fixture *fixture, uint8_t type) {
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
        bw_exile_object *object = &fixture->game.world.objects[slot];
        if (exile_is_active(object) && object->type == type)
            return object;
    }
    return nullptr;
}
