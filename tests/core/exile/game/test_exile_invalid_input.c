/* Invalid input from a caller: each case has a documented meaning, or is rejected. */
#include "beebworld/exile_routine.h"
#include "beebworld/snapshot.h"
#include "testing.h"

#include <string.h>

static bw_exile_game game, saved_game;

static void assert_snapshot_loads(void) {
    static uint8_t bytes[BW_EXILE_GAME_SNAPSHOT_MAX];
    size_t size = bw_exile_game_save(&game, bytes, sizeof bytes);
    assert_int_equal(bw_exile_game_load(&saved_game, bytes, size), BW_OK);
}

static void assert_tick_rejected(const bw_exile_data *data) {
    saved_game = game;
    assert_int_equal(bw_exile_game_check(&game, data), BW_INVALID);
    assert_int_equal(bw_exile_game_tick(&game, data, 0, nullptr), BW_INVALID);
    assert_memory_equal(&game, &saved_game, sizeof game);
}

TEST(null_pointers_return_error_or_zero) {
    static bw_exile_landscape landscape;
    bw_exile_data data = {.landscape = &landscape};
    bw_exile_precompute(nullptr, &landscape);
    assert_int_equal(landscape.tiles[0x80][0x40], bw_exile_tile(nullptr, 0x40, 0x80));
    bw_exile_precompute(&data, nullptr);
    assert_null(data.landscape);

    bw_exile_init(nullptr);
    assert_int_equal(bw_exile_tick(nullptr, nullptr, nullptr), BW_INVALID);
    assert_int_equal(bw_exile_tick_many(nullptr, 3, nullptr, 1), BW_INVALID);
    assert_int_equal(bw_exile_tick_many(nullptr, 0, nullptr, 1), BW_OK);
    bw_exile_game_start(nullptr, nullptr);
    bw_exile_game_screen(nullptr, nullptr);
    assert_int_equal(bw_exile_add(nullptr, BW_EXILE_BOULDER, 0, 256), BW_NO_SLOT);
    assert_int_equal(bw_exile_check(nullptr, nullptr), BW_INVALID);
    assert_int_equal(bw_exile_remove(nullptr, 1), BW_INVALID);
    assert_int_equal(bw_exile_game_tick(nullptr, nullptr, 0, nullptr), BW_INVALID);
    assert_int_equal(bw_exile_game_remove(nullptr, nullptr, 1), BW_INVALID);
    assert_int_equal(bw_exile_describe(nullptr, nullptr).width, 0);
    assert_int_equal(bw_exile_waterline(nullptr, 0), 0);
    assert_int_equal(
        bw_exile_wind(nullptr, nullptr, 0, 0).x | bw_exile_wind(nullptr, nullptr, 0, 0).y, 0);
    assert_int_equal(bw_exile_objects_in(nullptr, nullptr, 0, 0, 1, 1), 0);
    assert_int_equal(bw_exile_hash(nullptr) | bw_exile_game_hash(nullptr), 0);
    assert_int_equal(bw_exile_game_quick_hash(nullptr), 0);
    assert_int_equal(bw_exile_save(nullptr, nullptr, 0) | bw_exile_game_save(nullptr, nullptr, 0),
                     0);
    assert_int_equal(bw_exile_turn_random(&(bw_exile_turn){0}), 0);
    assert_int_equal(bw_exile_turn_launch(&(bw_exile_turn){0}, 1, 0, 0), BW_NO_SLOT);
}

TEST(zeroed_observer_equals_null_observer) {
    bw_exile_game_start(&game, nullptr);
    saved_game = game;
    bw_exile_game_tick(&game, nullptr, BW_EXILE_KEY_FIRE, &(bw_observer){0});
    bw_exile_game_tick(&saved_game, nullptr, BW_EXILE_KEY_FIRE, nullptr);
    bw_exile_tick(&game.world, nullptr, &(bw_observer){0});
    bw_exile_tick(&saved_game.world, nullptr, nullptr);
    assert_memory_equal(&game, &saved_game, sizeof game);
}

TEST(add_player_fills_slot_0_once) {
    bw_exile_game_init(&game, nullptr);
    assert_int_equal(bw_exile_game_tick(&game, nullptr, 0, nullptr), BW_INVALID);
    assert_int_equal(bw_exile_add_player(&game.world, 0x9000, 0xff), BW_NO_SLOT);
    assert_int_equal(bw_exile_add_player(&game.world, 0x9000, 0x4000), 0);
    assert_int_equal(bw_exile_add_player(&game.world, 0x9000, 0x4000), BW_NO_SLOT);
    assert_int_equal(bw_exile_game_tick(&game, nullptr, 0, nullptr), BW_OK);
}

TEST(removal_clears_references_to_slot) {
    bw_exile_game_start(&game, nullptr);
    game.world.objects[2].touching = game.world.objects[2].target = game.player.held = 1;
    assert_int_equal(bw_exile_game_remove(&game, nullptr, 1), BW_OK);
    assert_int_equal(game.world.objects[1].y, 0);
    assert_int_equal(game.world.objects[2].target, 2);
    assert_true(game.world.objects[2].touching & game.player.held & BW_EXILE_NOT_TOUCHING);
    const int empty_slots[] = {1, -1, BW_EXILE_SLOTS};
    for (int i = 0; i < 3; i++)
        assert_int_equal(bw_exile_remove(&game.world, empty_slots[i]), BW_INVALID);
    assert_int_equal(bw_exile_game_remove(&game, nullptr, 0), BW_INVALID);
}

TEST(touching_16_to_127_means_no_contact) {
    for (int type = 0; type < BW_EXILE_TYPES; type++) {
        bw_exile_game_start(&game, nullptr);
        bw_exile_object *objects = game.world.objects;
        int slot = bw_exile_add(&game.world, type, objects[0].x, objects[0].y - 0x200);
        objects[0].touching = objects[slot].touching = (uint8_t)(BW_EXILE_SLOTS + type + 11);
        assert_int_equal(bw_exile_game_check(&game, nullptr), BW_INVALID);
        assert_int_equal(bw_exile_game_tick(&game, nullptr, BW_EXILE_KEY_PICK_UP, nullptr), BW_OK);
        assert_int_equal(game.player.held, BW_EXILE_NOBODY);
        assert_snapshot_loads();
    }
}

TEST(rejects_out_of_range_index_fields) {
    uint8_t *const fields[] = {&game.world.objects[1].type, &game.world.objects[1].sprite,
                               &game.player.held,           &game.kit.weapon,
                               &game.kit.pockets_used,      &game.kit.next_place,
                               &game.particle_count,        &game.secondary.next};
    for (size_t i = 0; i < sizeof fields / sizeof fields[0]; i++) {
        bw_exile_game_start(&game, nullptr);
        *fields[i] = 127;
        assert_tick_rejected(nullptr);
    }
}

TEST(rejects_oversized_types_and_patches) {
    static const bw_exile_type invalid_types[] = {{17, 8}, {8, 33}, {8, 0}, {255, 255}, {8, 8, 8}};
    bw_exile_game_start(&game, nullptr);
    for (size_t i = 0; i < sizeof invalid_types / sizeof invalid_types[0]; i++) {
        bw_exile_data data = {.types = &invalid_types[i], .type_count = 1};
        assert_tick_rejected(&data);
        assert_int_equal(bw_exile_tick(&game.world, &data, nullptr), BW_INVALID);
        assert_int_equal(bw_exile_tick_many(&game.world, 1, &data, 1), BW_INVALID);
        assert_memory_equal(&game, &saved_game, sizeof game);
    }
    bw_exile_data max_type_data = {.types = &(bw_exile_type){16, 32, 7}, .type_count = 1};
    assert_int_equal(bw_exile_check(&game.world, &max_type_data), BW_OK);
    bw_exile_data oversized_patch_data = {.patches = &(bw_exile_patch){nullptr, 257, 1},
                                          .patch_count = 1};
    assert_int_equal(bw_exile_check(&game.world, &oversized_patch_data), BW_INVALID);
    assert_tick_rejected(&(bw_exile_data){.patch_count = 1});
}

TEST(tick_many_returns_first_error_and_runs_valid_worlds) {
    bw_exile_world worlds[4], expected[4];
    for (int i = 0; i < 4; i++) {
        bw_exile_init(&worlds[i]);
        bw_exile_add(&worlds[i], BW_EXILE_BOULDER, 0x9000, 0x4000);
    }
    worlds[1].fingerprint[0] = 1;
    worlds[2].objects[1].sprite = BW_EXILE_SPRITES;
    memcpy(expected, worlds, sizeof worlds);
    assert_int_equal(bw_exile_tick(&worlds[1], nullptr, nullptr), BW_WRONG_DATA);
    assert_int_equal(bw_exile_tick(&worlds[2], nullptr, nullptr), BW_INVALID);
    assert_int_equal(bw_exile_tick_many(worlds, 4, nullptr, 5), BW_WRONG_DATA);
    assert_int_equal(bw_exile_tick_many(&worlds[2], 2, nullptr, 5), BW_INVALID);
    assert_memory_equal(&worlds[1], &expected[1], 2 * sizeof *worlds);
    assert_int_equal(bw_exile_tick(&worlds[0], nullptr, nullptr), BW_OK);
    assert_int_equal(worlds[0].frame, 6);
    assert_int_equal(worlds[3].frame, 10);
}

static void write_random_bytes(bw_exile_turn *turn) {
    bw_exile_object *object = turn->self;
    uint16_t x = object->x, y = object->y;
    for (size_t i = 0; i < sizeof(bw_exile_object); i++)
        ((uint8_t *)object)[i] = bwi_rng_next_byte(turn->context);
    object->x = x;
    object->y = y;
    if (object->timer & 1)
        bw_exile_turn_as_original(turn);
    object->target = object->timer & 2 ? 31 : object->target;
}

TEST(snapshot_loads_after_routine_writes_random_bytes) {
    rng_state generator = bwi_rng_seed_case(1, 1);
    bw_exile_type types[BW_EXILE_TYPES] = {
        [BW_EXILE_PIANO] = {.routine = write_random_bytes, .routine_context = &generator}};
    bw_exile_data data = {.types = types, .type_count = BW_EXILE_TYPES};
    for (int i = 0; i < 300; i++) {
        bw_exile_game_start(&game, &data);
        for (int tick = 0; tick < 3; tick++)
            assert_int_equal(bw_exile_game_tick(&game, &data, 0, nullptr), BW_OK);
        assert_snapshot_loads();
    }
}

static bool is_boolean(size_t offset) {
    return offset == offsetof(bw_exile_game, player.faces_left) ||
           offset == offsetof(bw_exile_game, player.vanished) ||
           offset == offsetof(bw_exile_game, story.ship_leaving) ||
           offset == offsetof(bw_exile_game, leftovers.has_looked) ||
           offset == offsetof(bw_exile_game, view.lit) ||
           offset == offsetof(bw_exile_game, particles_begun) ||
           offset == offsetof(bw_exile_game, headless);
}

/* Most useful under the sanitizers. */
TEST(random_bytes_are_ticked_safely_or_rejected) {
    static uint8_t colours[BW_EXILE_SCREEN_WIDTH * BW_EXILE_SCREEN_HEIGHT];
    int success_count = 0;
    for (uint64_t case_index = 0; case_index < 400; case_index++) {
        rng_state generator = bwi_rng_seed_case(2, case_index);
        bw_exile_game_start(&game, nullptr);
        for (int i = 0; i < 10; i++)
            bw_exile_add(&game.world, (int)bwi_rng_next_below(&generator, BW_EXILE_TYPES),
                         game.world.objects[0].x + bwi_rng_next_byte(&generator),
                         game.world.objects[0].y);
        for (int i = 0; i < 60; i++) {
            size_t offset = bwi_rng_next_below(&generator, offsetof(bw_exile_game, screen));
            ((uint8_t *)&game)[offset] =
                bwi_rng_next_byte(&generator) & (is_boolean(offset) ? 1 : UINT8_MAX);
        }
        for (int tick = 0; tick < 20; tick++)
            success_count +=
                bw_exile_game_tick(&game, nullptr, bwi_rng_next_u32(&generator), nullptr) == BW_OK;
        bw_exile_tick(&game.world, nullptr, nullptr);
        bw_exile_game_can_see(&game, nullptr, 0, 1);
        (void)bw_exile_game_remove(&game, nullptr, 2);
        bw_exile_game_screen(&game, colours);
    }
    assert_in_range(success_count, 1000, 7000);
}

TEST(invalid_data_in_empty_slot_is_cleared) {
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
        bw_exile_world world;
        bw_exile_init(&world);
        world.objects[slot].type = world.objects[slot].sprite = UINT8_MAX;
        bw_exile_tick(&world, nullptr, nullptr);
        assert_int_equal(world.objects[slot].type, 0);
        assert_int_equal(world.objects[slot].sprite, 0);
    }
}
