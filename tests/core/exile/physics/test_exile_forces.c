/* The rules of gravity, water and wind, one at a time. */
#include "core/exile/physics/physics_fixture.h"
#include "testing.h"

static physics_fixture fixture;

static int set_up_fixture(void **) {
    physics_fixture_init(&fixture);
    return 0;
}

static bw_exile_object *add_object(int type, int vx, int vy) {
    return physics_fixture_add(&fixture, type, START_X, START_Y, vx, vy);
}

/* Returns the velocity of a single object after one tick, and restores the fixture's world. */
static bw_exile_vector measure_velocity(int type, int x, int y, int vx, int vy) {
    bw_exile_world initial_world = fixture.world;
    bw_exile_object *object = physics_fixture_add(&fixture, type, x, y, vx, vy);
    physics_fixture_run(&fixture, 1);
    bw_exile_vector velocity = {object->vx, object->vy};
    fixture.world = initial_world;
    return velocity;
}

TEST_WITH_SETUP(velocity_is_applied_before_gravity, set_up_fixture) {
    bw_exile_object *boulder = add_object(BW_EXILE_BOULDER, -5, 0);
    physics_fixture_run(&fixture, 3);
    assert_int_equal(boulder->x, START_X - 15);
    assert_int_equal(boulder->y, START_Y + 0 + 1 + 2);
    assert_int_equal(boulder->vy, 3);
}

TEST_WITH_SETUP(fall_speed_is_limited_to_64, set_up_fixture) {
    bw_exile_object *boulder = add_object(BW_EXILE_BOULDER, 0, 62);
    physics_fixture_run(&fixture, 5);
    assert_int_equal(boulder->vy, 64);
}

TEST_WITH_SETUP(speed_limit_preserves_faster_object, set_up_fixture) {
    bw_exile_object *boulder = add_object(BW_EXILE_BOULDER, -100, 100);
    physics_fixture_run(&fixture, 5);
    assert_int_equal(boulder->vx, -100);
    assert_int_equal(boulder->vy, 100);
}

TEST_WITH_SETUP(inertia_subtracts_1_every_16_ticks, set_up_fixture) {
    bw_exile_object *boulder = add_object(BW_EXILE_BOULDER, -10, 0);
    physics_fixture_run(&fixture, 15);
    assert_int_equal(boulder->vx, -10);
    physics_fixture_run(&fixture, 1);
    assert_int_equal(boulder->vx, -9);
    assert_int_equal(boulder->vy, 15);
}

TEST_WITH_SETUP(acceleration_lasts_one_tick, set_up_fixture) {
    bw_exile_object *boulder = add_object(BW_EXILE_BOULDER, 0, 0);
    boulder->ax = 7;
    boulder->ay = -4;
    physics_fixture_run(&fixture, 2);
    assert_int_equal(boulder->vx, 7);
    assert_int_equal(boulder->vy, -4 + 2);
    assert_int_equal(boulder->ax, 0);
}

TEST_WITH_SETUP(weight_7_object_never_moves, set_up_fixture) {
    bw_exile_object *door = add_object(BW_EXILE_STONE_DOOR, 50, 50);
    physics_fixture_run(&fixture, 20);
    assert_int_equal(door->x, START_X);
    assert_int_equal(door->y, START_Y);
}

TEST_WITH_SETUP(gravity_and_inertia_can_be_disabled, set_up_fixture) {
    fixture.world.forces_off = BW_EXILE_GRAVITY | BW_EXILE_INERTIA;
    bw_exile_object *boulder = add_object(BW_EXILE_BOULDER, 3, 0);
    physics_fixture_run(&fixture, 100);
    assert_int_equal(boulder->x, START_X + 300);
    assert_int_equal(boulder->y, START_Y);
}

TEST_WITH_SETUP(lift_decreases_with_weight, set_up_fixture) {
    static const int types_by_weight[] = {
        BW_EXILE_WASP,       BW_EXILE_WORM,  BW_EXILE_EMPTY_FLASK, BW_EXILE_PISTOL,
        BW_EXILE_FULL_FLASK, BW_EXILE_PIANO, BW_EXILE_BOULDER};
    static const int lift[] = {5, 5, 4, 3, 2, 0, 0};
    physics_fixture_set_water(&fixture, START_Y - 0x400);
    for (int weight = 0; weight < 7; weight++)
        assert_int_equal(measure_velocity(types_by_weight[weight], START_X, START_Y, 0, 0).y,
                         1 - lift[weight]);
}

TEST_WITH_SETUP(flask_floats_and_boulder_sinks, set_up_fixture) {
    physics_fixture_set_water(&fixture, START_Y + 0x100);
    bw_exile_object *flask = add_object(BW_EXILE_EMPTY_FLASK, 0, 0);
    bw_exile_object *boulder =
        physics_fixture_add(&fixture, BW_EXILE_BOULDER, START_X + 0x400, START_Y, 0, 0);
    physics_fixture_run(&fixture, 600);
    assert_in_range(flask->y, START_Y + 0x100 - 64, START_Y + 0x100);
    assert_true(boulder->y > FLOOR_Y - 0x100);
}

TEST_WITH_SETUP(drag_subtracts_one_eighth_every_4_ticks, set_up_fixture) {
    physics_fixture_set_water(&fixture, START_Y - 0x400);
    bw_exile_object *boulder = add_object(BW_EXILE_BOULDER, -33, 0);
    physics_fixture_run(&fixture, 3);
    assert_int_equal(boulder->vx, -33);
    physics_fixture_run(&fixture, 1);
    assert_int_equal(boulder->vx, -28);
}

TEST_WITH_SETUP(buoyancy_and_drag_can_be_disabled_separately, set_up_fixture) {
    physics_fixture_set_water(&fixture, START_Y - 0x400);
    fixture.world.frame = 3;
    fixture.world.forces_off = BW_EXILE_BUOYANCY;
    bw_exile_vector dragged = measure_velocity(BW_EXILE_EMPTY_FLASK, START_X, START_Y, 32, 0);
    assert_true(dragged.x == 28 && dragged.y == 1);
    fixture.world.forces_off = BW_EXILE_DRAG;
    bw_exile_vector lifted = measure_velocity(BW_EXILE_EMPTY_FLASK, START_X, START_Y, 32, 0);
    assert_true(lifted.x == 32 && lifted.y == -3);
}

TEST_WITH_SETUP(water_tile_gives_lift_above_waterline, set_up_fixture) {
    fixture.background_tile = BW_EXILE_TILE_WATER;
    assert_int_equal(measure_velocity(BW_EXILE_EMPTY_FLASK, START_X, START_Y, 0, 0).y, -3);
}

TEST_WITH_SETUP(water_history_carry_shifts_surface_by_one_fraction, set_up_fixture) {
    bw_exile_object flask = {.type = BW_EXILE_EMPTY_FLASK, .sprite = 118};
    int height = (bw_exile_describe(nullptr, &flask).height - 1) * BW_EXILE_PIXEL_HEIGHT;
    physics_fixture_set_water(&fixture, (uint16_t)(START_Y + height / 2));
    fixture.world.water_history = 1;
    assert_int_equal(measure_velocity(BW_EXILE_EMPTY_FLASK, START_X, START_Y, 0, 0).y, -1);
    fixture.world.water_history = 0;
    assert_int_equal(measure_velocity(BW_EXILE_EMPTY_FLASK, START_X, START_Y, 0, 0).y, 1);
}

TEST_WITH_SETUP(second_waterline_bounds_all_others, set_up_fixture) {
    bw_exile_init(&fixture.world);
    assert_int_equal(bw_exile_waterline(&fixture.world, 0x53ff), 0xce00);
    assert_int_equal(bw_exile_waterline(&fixture.world, 0x5400), 0xdf00);
    assert_int_equal(bw_exile_waterline(&fixture.world, 0x7400), 0xc100);
    fixture.world.waterlines[1] = 0x6700;
    assert_int_equal(bw_exile_waterline(&fixture.world, 0x0000), 0x6700);
    assert_int_equal(bw_exile_waterline(&fixture.world, 0xff00), 0x6700);
}

TEST_WITH_SETUP(downdraft_applies_16_ticks_in_32, set_up_fixture) {
    fixture.background_tile = BW_EXILE_TILE_VARIABLE_WIND | BW_EXILE_FLIP_X;
    assert_int_equal(measure_velocity(BW_EXILE_FULL_FLASK, START_X, START_Y, 0, 0).y, 1);
    fixture.world.frame = 16;
    assert_int_equal(measure_velocity(BW_EXILE_FULL_FLASK, START_X, START_Y, 0, 0).y, 1 + 112 / 16);
    assert_int_equal(measure_velocity(BW_EXILE_BOULDER, START_X, START_Y, 0, 0).y, 1 + 112 / 64);
    assert_int_equal(measure_velocity(BW_EXILE_WASP, START_X, START_Y, 0, 0).y, 1 + 12);
    fixture.world.forces_off = BW_EXILE_TILE_WIND;
    assert_int_equal(measure_velocity(BW_EXILE_WASP, START_X, START_Y, 0, 0).y, 1);
}

TEST_WITH_SETUP(variable_wind_has_period_64_and_stops_under_water, set_up_fixture) {
    fixture.background_tile = BW_EXILE_TILE_VARIABLE_WIND;
    bw_exile_vector wind[5];
    for (int quarter = 0; quarter < 5; quarter++) {
        fixture.world.frame = (uint8_t)(16 * quarter);
        wind[quarter] = bw_exile_wind(&fixture.world, &fixture.data, START_X, START_Y);
    }
    assert_true(wind[0].x > 40 && wind[1].y > 40 && wind[2].x < -40 && wind[3].y < -40);
    assert_memory_equal(&wind[4], &wind[0], sizeof wind[0]);
    physics_fixture_set_water(&fixture, START_Y - 0x400);
    bw_exile_vector flooded = bw_exile_wind(&fixture.world, &fixture.data, START_X, START_Y);
    assert_true(flooded.x == 0 && flooded.y == 0);
}

TEST_WITH_SETUP(patch_sets_constant_wind_velocity, set_up_fixture) {
    static const uint8_t tile = BW_EXILE_TILE_CONSTANT_WIND;
    bw_exile_patch patch = {&tile, 1, 1, START_X >> 8, START_Y >> 8, true, 0xc3};
    fixture.data.patches = &patch;
    fixture.data.patch_count = 1;
    fixture.world.frame = 16;
    bw_exile_vector velocity = measure_velocity(BW_EXILE_FULL_FLASK, START_X, START_Y, 0, 0);
    assert_int_equal(velocity.x, 0x30 / 16);
    assert_int_equal(velocity.y, 1 - 0x3d / 16);
}

TEST_WITH_SETUP(surface_wind_blows_towards_centre_and_down, set_up_fixture) {
    assert_int_equal(measure_velocity(BW_EXILE_WASP, 0x9b00, 0x4000, 0, 0).x, 0);
    assert_int_equal(measure_velocity(BW_EXILE_WASP, 0x5000, 0x4000, 0, 0).x, 12);
    assert_int_equal(measure_velocity(BW_EXILE_WASP, 0xe000, 0x4000, 0, 0).x, -12);
    assert_int_equal(measure_velocity(BW_EXILE_WASP, 0x9b00, 0x1000, 0, 0).y, 13);
    assert_int_equal(measure_velocity(BW_EXILE_WASP, 0x5000, 0x4f00, 0, 0).x, 0);
    fixture.world.forces_off = BW_EXILE_SURFACE_WIND;
    assert_int_equal(measure_velocity(BW_EXILE_WASP, 0x5000, 0x4000, 0, 0).x, 0);
}
