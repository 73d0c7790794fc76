/* The full game with a custom map and custom types. */
#include "beebworld/exile_routine.h"
#include "testing.h"

#include <string.h>

enum { X = 0x9000, FLOOR = 0xa000, WALL = 0x9400, TILE = 256, MAGENTA = 5 };
enum { BOTH_RULES = BW_EXILE_WORLD_EVENTS | BW_EXILE_STRAYING };

/* Open space above an earth floor, with one stone tile on it. */
static uint8_t get_custom_tile(void *, uint8_t x, uint8_t y) {
    if (x == WALL / TILE && y == FLOOR / TILE - 1)
        return BW_EXILE_TILE_STONE;
    return y < FLOOR / TILE ? BW_EXILE_TILE_SPACE : BW_EXILE_TILE_EARTH;
}

static bw_exile_type types[BW_EXILE_TYPES];
static const bw_exile_data data = {
    .tile_source = get_custom_tile, .types = types, .type_count = BW_EXILE_TYPES};
static bw_exile_game game;
static int created_count;

static void count_created(void *, const bw_event *event) {
    created_count += event->stage == BW_EXILE_STAGE_CREATE;
}

static void init_game(uint8_t rules_off) {
    memset(types, 0, sizeof types);
    bw_exile_game_init(&game, &data);
    bw_exile_add_player(&game.world, X, FLOOR - TILE);
    game.world.rules_off = rules_off;
    created_count = 0;
}

static void hold_keys(uint32_t keys, int tick_count) {
    while (tick_count-- > 0)
        assert_int_equal(
            bw_exile_game_tick(&game, &data, keys, &(bw_observer){count_created, nullptr}), BW_OK);
}

TEST(disabling_world_events_stops_spawns_and_tides) {
    init_game(0);
    game.world.waterlines[0] = 0xb000;
    hold_keys(0, 5000);
    assert_true(created_count > 0);
    assert_int_not_equal(game.world.waterlines[0], 0xb000);

    init_game(BW_EXILE_WORLD_EVENTS);
    game.world.waterlines[0] = 0xb000;
    hold_keys(0, 20000);
    assert_int_equal(created_count, 0);
    assert_int_equal(game.world.waterlines[0], 0xb000);
}

static void count_turns(bw_exile_turn *turn) {
    turn->self->timer++;
}

TEST(disabling_straying_keeps_distant_object_active) {
    for (int is_straying_enabled = 0; is_straying_enabled < 2; is_straying_enabled++) {
        init_game(is_straying_enabled ? BW_EXILE_WORLD_EVENTS : BOTH_RULES);
        types[BW_EXILE_PIANO].routine = count_turns;
        int slot = bw_exile_add(&game.world, BW_EXILE_PIANO, X - 40 * TILE, FLOOR - TILE);
        hold_keys(0, 200);
        const bw_exile_object *piano = &game.world.objects[slot];
        assert_int_equal(piano->y >= TILE && piano->timer == 200, !is_straying_enabled);
    }
}

TEST(line_of_sight_ends_at_first_solid_pixel) {
    bw_exile_sight forward_ray =
        bw_exile_line_of_sight(&data, X, FLOOR - 40, X + 8 * TILE, FLOOR - 40);
    assert_false(forward_ray.clear);
    assert_int_equal(forward_ray.x, WALL);
    bw_exile_sight backward_ray =
        bw_exile_line_of_sight(&data, X + 8 * TILE, FLOOR - 40, X, FLOOR - 40);
    assert_int_equal(backward_ray.x, WALL + TILE - BW_EXILE_PIXEL_WIDTH);
    assert_int_equal(bw_exile_line_of_sight(&data, X, 0x8000, X, 0xc000).y, FLOOR);
    bw_exile_sight wrapping_ray = bw_exile_line_of_sight(&data, 0xff00, 0x9f80, 0x123, 0x9000);
    assert_true(wrapping_ray.clear);
    assert_int_equal(wrapping_ray.x, 0x123);
}

TEST(can_see_is_blocked_by_ground) {
    init_game(BOTH_RULES);
    int visible_slot = bw_exile_add(&game.world, BW_EXILE_BOULDER, X + 2 * TILE, FLOOR - 100);
    int hidden_slot = bw_exile_add(&game.world, BW_EXILE_BOULDER, WALL + 2 * TILE, FLOOR - 100);
    assert_true(bw_exile_game_can_see(&game, &data, 0, visible_slot));
    assert_false(bw_exile_game_can_see(&game, &data, 0, hidden_slot));
    assert_false(bw_exile_game_can_see(&game, &data, 0, 9));
}

TEST(box_query_includes_objects_with_any_pixel_inside) {
    init_game(BOTH_RULES);
    types[BW_EXILE_PIANO] = (bw_exile_type){4, 4};
    bw_exile_add(&game.world, BW_EXILE_PIANO, 0xffe0, 0x4000);
    assert_int_equal(bw_exile_objects_in(&game.world, &data, 0, 0, 0xffff, 0xffff), 3);
    assert_int_equal(bw_exile_objects_in(&game.world, &data, 0x1f, 0x401f, 0x100, 0x5000), 2);
    assert_int_equal(bw_exile_objects_in(&game.world, &data, 0x20, 0x401f, 0x100, 0x5000), 0);
    assert_int_equal(bw_exile_objects_in(&game.world, &data, 0x1f, 0x4020, 0x100, 0x5000), 0);
    assert_int_equal(bw_exile_objects_in(&game.world, &data, 0xff00, 0, 0x100, 0x4000), 2);
}

static int count_magenta_pixels(void) {
    static uint8_t colours[BW_EXILE_SCREEN_WIDTH * BW_EXILE_SCREEN_HEIGHT];
    bw_exile_game_screen(&game, colours);
    int count = 0;
    for (size_t i = 0; i < sizeof colours; i++)
        count += colours[i] == MAGENTA;
    return count;
}

TEST(custom_art_is_drawn_and_fully_erased) {
    static uint8_t art[16 * 32];
    memset(art, MAGENTA, sizeof art);
    init_game(BOTH_RULES);
    types[BW_EXILE_PIANO] = (bw_exile_type){16, 32, BW_EXILE_FIXED_WEIGHT, .art = art};
    hold_keys(0, 20);
    int count_without_art = count_magenta_pixels();
    int slot = bw_exile_add(&game.world, BW_EXILE_PIANO, X - 2 * TILE, FLOOR - 2 * TILE - 40);
    hold_keys(0, 2);
    assert_int_equal(count_magenta_pixels() - count_without_art, sizeof art);

    /* Scroll it off the screen and back, a strip at a time. */
    for (int tick = 0; tick < 160; tick++) {
        game.world.objects[0].x += tick < 80 ? -32 : 32;
        hold_keys(0, 1);
    }
    hold_keys(0, 40);
    int count_with_art = count_magenta_pixels();
    assert_int_equal(bw_exile_game_remove(&game, &data, slot), BW_OK);
    assert_int_equal(count_with_art - count_magenta_pixels(), sizeof art);
}
