/* The rules of collisions, with the ground and between objects. */
#include "core/exile/physics/maths.h"
#include "core/exile/physics/physics_fixture.h"
#include "testing.h"

static physics_fixture fixture;

static int set_up_fixture(void **) {
    physics_fixture_init(&fixture);
    return 0;
}

TEST_WITH_SETUP(angles_increase_clockwise_along_square, set_up_fixture) {
    assert_int_equal(bwi_exile_vector_to_polar((bw_exile_vector){32, 0}).angle, 0x00);
    assert_int_equal(bwi_exile_vector_to_polar((bw_exile_vector){32, 16}).angle, 0x10);
    assert_int_equal(bwi_exile_vector_to_polar((bw_exile_vector){0, 32}).angle, 0x3f);
    assert_int_equal(bwi_exile_vector_to_polar((bw_exile_vector){0, -32}).angle, 0xc0);
    assert_int_equal(bwi_exile_vector_to_polar((bw_exile_vector){-30, 40}).magnitude, 40);
    bw_exile_vector diagonal = bwi_exile_polar_to_vector((exile_polar){0xa0, 50});
    assert_true(diagonal.x == -50 && diagonal.y == -50);
}

TEST_WITH_SETUP(dropped_object_comes_to_rest_supported, set_up_fixture) {
    int resting_y = get_resting_y(BW_EXILE_BOULDER);
    bw_exile_object *boulder =
        physics_fixture_add(&fixture, BW_EXILE_BOULDER, START_X, resting_y - 0x200, 0, 0);
    physics_fixture_run(&fixture, 300);
    assert_in_range(boulder->y, resting_y - 8, resting_y + 8);
    assert_true(fixture.event_counts[BW_EXILE_STAGE_SUPPORT] > 0);
    assert_int_equal(fixture.last_events[BW_EXILE_STAGE_PUSH_OUT].values[0], 0);
}

TEST_WITH_SETUP(edges_measure_penetration_depth, set_up_fixture) {
    int resting_y = get_resting_y(BW_EXILE_GIANT_BLOCK);
    bw_exile_object *block =
        physics_fixture_add(&fixture, BW_EXILE_GIANT_BLOCK, START_X, resting_y, 0, 24);
    physics_fixture_run(&fixture, 1);
    const int32_t *edges = fixture.last_events[BW_EXILE_STAGE_EDGES].values;
    assert_true(edges[0] == 24 / 4 && edges[1] == 0 && edges[2] == 24 / 4 && edges[3] == 64);
    assert_int_equal(block->y, resting_y);
    assert_true(block->flags & BW_EXILE_SUPPORTED);
}

TEST_WITH_SETUP(bounce_speed_is_at_most_26, set_up_fixture) {
    physics_fixture_add(&fixture, BW_EXILE_PIANO, START_X, get_resting_y(BW_EXILE_PIANO), 0, 60);
    physics_fixture_run(&fixture, 1);
    assert_int_equal(fixture.last_events[BW_EXILE_STAGE_BOUNCE].values[4], 26);
    assert_int_equal(fixture.world.objects[1].vy, -26 + 1);
}

TEST_WITH_SETUP(slope_deflects_falling_object_downhill, set_up_fixture) {
    static const uint8_t slopes[] = {BW_EXILE_TILE_STONE_SLOPE, BW_EXILE_TILE_SPACE,
                                     BW_EXILE_TILE_STONE_SLOPE | BW_EXILE_FLIP_X};
    bw_exile_patch patch = {slopes, 3, 1, START_X >> 8, (START_Y >> 8) + 1};
    fixture.data.patches = &patch;
    fixture.data.patch_count = 1;
    bw_exile_object *left =
        physics_fixture_add(&fixture, BW_EXILE_BOULDER, START_X + 0x40, START_Y, 0, 20);
    bw_exile_object *right =
        physics_fixture_add(&fixture, BW_EXILE_BOULDER, START_X + 0x260, START_Y, 0, 20);
    physics_fixture_run(&fixture, 14);
    assert_true(left->vx > 0);
    assert_true(right->vx < 0);
}

TEST_WITH_SETUP(buried_object_keeps_position_and_halves_speed, set_up_fixture) {
    bw_exile_object *boulder =
        physics_fixture_add(&fixture, BW_EXILE_BOULDER, START_X, FLOOR_Y + 0x200, -41, 40);
    physics_fixture_run(&fixture, 1);
    assert_true(boulder->x == START_X && boulder->y == FLOOR_Y + 0x200);
    assert_true(boulder->vx == -21 && boulder->vy == 20 + 1);
}

TEST_WITH_SETUP(supported_object_blocked_from_above_is_wedged, set_up_fixture) {
    bw_exile_object *boulder =
        physics_fixture_add(&fixture, BW_EXILE_BOULDER, START_X, FLOOR_Y + 0x200, 0, 0);
    boulder->flags = BW_EXILE_SUPPORTED;
    physics_fixture_run(&fixture, 1);
    assert_true(fixture.last_events[BW_EXILE_STAGE_SUPPORT].values[1]);
    assert_false(boulder->flags & BW_EXILE_SUPPORTED);
}

TEST_WITH_SETUP(tile_collisions_can_be_disabled, set_up_fixture) {
    fixture.world.forces_off = BW_EXILE_TILE_COLLISIONS;
    bw_exile_object *boulder =
        physics_fixture_add(&fixture, BW_EXILE_BOULDER, START_X, FLOOR_Y - 0x100, 0, 64);
    physics_fixture_run(&fixture, 12);
    assert_int_equal(boulder->y, FLOOR_Y + 0x200);
}

/* An object of `moving_type` approaches from the left at speed 40, and has hit one of
 * `target_type` on return. */
static void run_collision(int moving_type, int target_type) {
    fixture.world.forces_off |= BW_EXILE_GRAVITY;
    physics_fixture_add(&fixture, moving_type, START_X - 0x100, START_Y, 40, 0);
    physics_fixture_add(&fixture, target_type, START_X, START_Y, 0, 0);
    physics_fixture_run(&fixture, 8);
}

TEST_WITH_SETUP(equal_weights_transfer_most_velocity, set_up_fixture) {
    run_collision(BW_EXILE_BOULDER, BW_EXILE_BOULDER);
    assert_in_range(fixture.world.objects[1].vx, 8, 16);
    assert_in_range(fixture.world.objects[2].vx, 24, 32);
    assert_int_equal(fixture.last_events[BW_EXILE_STAGE_BUMP].values[1], 0);
}

TEST_WITH_SETUP(light_object_rebounds_from_heavy_object, set_up_fixture) {
    run_collision(BW_EXILE_EMPTY_FLASK, BW_EXILE_BOULDER);
    assert_true(fixture.world.objects[1].vx < -10);
    assert_in_range(fixture.world.objects[2].vx, 0, 4);
}

TEST_WITH_SETUP(intangible_object_touches_without_collision, set_up_fixture) {
    run_collision(BW_EXILE_BOULDER, BW_EXILE_FIREBALL);
    assert_int_equal(fixture.world.objects[1].vx, 40);
    assert_int_equal(fixture.world.objects[1].touching & 0x7f, 2);
    assert_int_equal(fixture.event_counts[BW_EXILE_STAGE_BUMP], 0);
}

TEST_WITH_SETUP(object_collisions_can_be_disabled, set_up_fixture) {
    fixture.world.forces_off = BW_EXILE_OBJECT_COLLISIONS;
    run_collision(BW_EXILE_BOULDER, BW_EXILE_BOULDER);
    assert_int_equal(fixture.world.objects[1].vx, 40);
    assert_int_equal(fixture.event_counts[BW_EXILE_STAGE_TOUCH], 0);
}

TEST_WITH_SETUP(object_rests_on_another_object, set_up_fixture) {
    physics_fixture_add(&fixture, BW_EXILE_STONE_HATCH, START_X, START_Y, 0, 0);
    bw_exile_object *flask =
        physics_fixture_add(&fixture, BW_EXILE_EMPTY_FLASK, START_X + 64, START_Y - 0x100, 0, 0);
    physics_fixture_run(&fixture, 200);
    assert_in_range(flask->y, START_Y - 0x80, START_Y);
    assert_true(fixture.event_counts[BW_EXILE_STAGE_SUPPORT] > 0);
}

TEST_WITH_SETUP(objects_do_not_collide_in_columns_0_254_255, set_up_fixture) {
    static const int columns[] = {0, 1, 253, 254, 255}, expected_contacts[] = {0, 1, 1, 0, 0};
    for (int i = 0; i < 5; i++) {
        physics_fixture_init(&fixture);
        physics_fixture_add(&fixture, BW_EXILE_FIREBALL, columns[i] << 8, START_Y, 0, 0);
        physics_fixture_add(&fixture, BW_EXILE_FIREBALL, columns[i] << 8, START_Y, 0, 0);
        physics_fixture_run(&fixture, 1);
        assert_int_equal(fixture.event_counts[BW_EXILE_STAGE_TOUCH], 2 * expected_contacts[i]);
    }
}

TEST_WITH_SETUP(custom_type_overrides_size_and_weight, set_up_fixture) {
    static const bw_exile_type types[] = {[BW_EXILE_WASP] = {16, 32, 6}};
    fixture.data.types = types;
    fixture.data.type_count = BW_EXILE_WASP + 1;
    physics_fixture_set_water(&fixture, START_Y);
    bw_exile_object *custom_object =
        physics_fixture_add(&fixture, BW_EXILE_WASP, START_X, FLOOR_Y - 0x300, 0, 0);
    bw_exile_object *worm =
        physics_fixture_add(&fixture, BW_EXILE_WORM, START_X + 0x400, FLOOR_Y - 0x300, 0, 0);
    physics_fixture_run(&fixture, 400);
    assert_in_range(custom_object->y, FLOOR_Y - 0x108, FLOOR_Y - 0xf8);
    assert_true(worm->y < FLOOR_Y - 0x400);
    assert_int_equal(bw_exile_describe(&fixture.data, custom_object).height, 32);
    assert_int_equal(bw_exile_describe(&fixture.data, worm).weight, 1);
}

TEST_WITH_SETUP(add_fills_slots_1_to_15_and_rejects_invalid_arguments, set_up_fixture) {
    assert_int_equal(bw_exile_add(&fixture.world, BW_EXILE_TYPES, START_X, START_Y), BW_NO_SLOT);
    assert_int_equal(bw_exile_add(&fixture.world, -1, START_X, START_Y), BW_NO_SLOT);
    assert_int_equal(bw_exile_add(&fixture.world, BW_EXILE_PIANO, START_X, 0xff), BW_NO_SLOT);
    for (int slot = 1; slot < BW_EXILE_SLOTS; slot++)
        assert_int_equal(bw_exile_add(&fixture.world, BW_EXILE_PIANO, START_X, START_Y), slot);
    assert_int_equal(bw_exile_add(&fixture.world, BW_EXILE_PIANO, START_X, START_Y), BW_NO_SLOT);
}
