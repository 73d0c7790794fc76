/* The rules of slots, heaps and movement, through the public interface. */
#include "beebworld/snapshot.h"
#include "compare/lockstep/elite/bubble/cases.h"
#include "core/elite/bubble/memory.h"
#include "core/elite/bubble/slots.h"
#include "testing.h"

static bw_elite_bubble bubble;

static int add_ship(bw_elite_type type, int32_t z) {
    bw_elite_ship ship = bw_elite_new_ship();
    ship.position[2] = bw_elite_coordinate(z);
    return bw_elite_add(&bubble, nullptr, type, &ship);
}

static void start_fixture(bw_elite_version version) {
    assert_int_equal(bw_elite_init(&bubble, version), BW_OK);
    bubble.behaviour = false;
    assert_int_equal(add_ship(BW_ELITE_PLANET, 200000), 0);
    assert_int_equal(add_ship(BW_ELITE_SUN, -400000), 1);
}

static int32_t get_coordinate(int slot, int axis) {
    return bw_elite_coordinate_value(bubble.ships[slot].position[axis]);
}

static void run_ticks(uint32_t tick_count) {
    bw_elite_tick_many(&bubble, 1, nullptr, tick_count);
}

TEST(full_heap_rejects_ship_without_side_effects) {
    start_fixture(BW_ELITE_CASSETTE);
    for (int slot = 2; slot < 7; slot++)
        assert_int_equal(add_ship(BW_ELITE_COBRA_MK3_TRADER, 1000), slot);
    bw_elite_bubble expected = bubble;
    assert_int_equal(add_ship(BW_ELITE_COBRA_MK3_TRADER, 1000), BW_ELITE_NO_HEAP_ROOM);
    assert_memory_equal(&bubble, &expected, sizeof bubble);
    assert_int_equal(add_ship(BW_ELITE_ESCAPE_POD, 1000), 7);
}

TEST(slot_count_depends_on_version) {
    static const unsigned expected_counts[BW_ELITE_VERSIONS] = {12, 12, 12, 12, 20, 8};
    for (int version = 0; version < BW_ELITE_VERSIONS; version++) {
        start_fixture(version);
        int result;
        while ((result = add_ship(BW_ELITE_ESCAPE_POD, 1000)) >= 0)
            continue;
        assert_int_equal(result, BW_ELITE_NO_SLOT);
        assert_int_equal(bwi_elite_count_occupied_slots(&bubble), expected_counts[version]);
    }
}

TEST(type_outside_ship_file_requires_custom_blueprint) {
    start_fixture(BW_ELITE_DISC);
    assert_int_equal(add_ship(BW_ELITE_THARGOID, 1000), BW_ELITE_NO_BLUEPRINT);
    bw_elite_blueprint custom_blueprint = {.heap_size = 13, .energy = 77};
    bw_elite_data data = {.blueprints = {[BW_ELITE_THARGOID] = &custom_blueprint}};
    bw_elite_ship ship = bw_elite_new_ship();
    assert_int_equal(bw_elite_add(&bubble, &data, BW_ELITE_THARGOID, &ship), 2);
    assert_int_equal(bubble.ships[2].energy, 77);
    assert_int_equal(bw_elite_check(&bubble, &data), BW_OK);
    assert_int_equal(bw_elite_check(&bubble, nullptr), BW_INVALID);
    custom_blueprint.heap_size = 10;
    assert_int_equal(bw_elite_add(&bubble, &data, BW_ELITE_THARGOID, &ship), BW_ELITE_NOT_ALLOWED);
}

TEST(rejects_invalid_arguments) {
    assert_int_equal(bw_elite_init(&bubble, BW_ELITE_VERSIONS), BW_INVALID);
    start_fixture(BW_ELITE_ELECTRON);
    assert_int_equal(add_ship(BW_ELITE_THARGOID, 0), BW_ELITE_NOT_ALLOWED);
    assert_int_equal(add_ship(BW_ELITE_PLANET, 0), BW_ELITE_NOT_ALLOWED);
    assert_int_equal(add_ship(BW_ELITE_STATION, 0), BW_ELITE_NOT_ALLOWED);
    for (int slot = -1; slot <= BW_ELITE_SLOTS; slot++)
        assert_int_equal(bw_elite_remove(&bubble, nullptr, slot), BW_INVALID);
}

TEST(removal_compacts_blocks_and_heaps) {
    start_fixture(BW_ELITE_CASSETTE);
    add_ship(BW_ELITE_VIPER, 1000);
    add_ship(BW_ELITE_MAMBA, 2000);
    bwi_elite_get_heap(&bubble, 3)[92] = 0xab;
    assert_int_equal(bw_elite_remove(&bubble, nullptr, 2), BW_OK);
    assert_int_equal(bubble.slots[2], BW_ELITE_MAMBA);
    assert_int_equal(bubble.slots[3], BW_ELITE_EMPTY);
    assert_int_equal(get_coordinate(2, 2), 2000);
    assert_int_equal(bubble.heap_bottom, 0x0d3f - 93);
    assert_int_equal(bwi_elite_get_heap(&bubble, 2)[92], 0xab);
}

TEST(removal_renumbers_missile_targets_but_not_lock) {
    start_fixture(BW_ELITE_MASTER);
    add_ship(BW_ELITE_CANISTER, 1000);
    add_ship(BW_ELITE_CANISTER, 2000);
    bubble.ships[add_ship(BW_ELITE_MISSILE, 0)].ai = 128 + 2 * 2;
    bubble.ships[add_ship(BW_ELITE_MISSILE, 0)].ai = 128 + 2 * 3;
    bubble.player.missile_lock = 3;
    bw_elite_remove(&bubble, nullptr, 2);
    assert_int_equal(bubble.ships[3].ai, 0);
    assert_int_equal(bubble.ships[4].ai, 128 + 2 * 2);
    assert_int_equal(bubble.player.missile_lock, 3);
    bw_elite_remove(&bubble, nullptr, 3);
    assert_int_equal(bubble.player.missile_lock, BW_ELITE_NO_LOCK);
}

TEST(station_and_sun_share_slot_1) {
    start_fixture(BW_ELITE_CASSETTE);
    bubble.ships[0].position[2] = bw_elite_coordinate(60000);
    bubble.counter = 2;
    run_ticks(2);
    assert_int_equal(bubble.slots[1], BW_ELITE_SUN);
    run_ticks(1);
    assert_int_equal(bubble.slots[1], BW_ELITE_STATION);
    assert_int_equal(get_coordinate(1, 2), 60000 - 2 * BW_ELITE_UNIT);
    bubble.ships[1].position[2] = bw_elite_coordinate(225 * 256);
    run_ticks(1);
    assert_int_equal(bubble.slots[1], BW_ELITE_SUN);
    assert_in_range(get_coordinate(1, 1), 393215, 393216);
}

TEST(ship_and_player_speeds_both_change_position) {
    start_fixture(BW_ELITE_CASSETTE);
    bubble.ships[add_ship(BW_ELITE_VIPER, 3000)].speed = 20;
    bubble.player.speed = 10;
    run_ticks(10);
    assert_int_equal(get_coordinate(2, 2), 3000 - 10 * (30 + 10));
    assert_int_equal(get_coordinate(0, 2), 200000 - 10 * 10);
}

TEST(speed_is_clamped_to_blueprint_maximum) {
    start_fixture(BW_ELITE_CASSETTE);
    bw_elite_ship *viper = &bubble.ships[add_ship(BW_ELITE_VIPER, 3000)];
    viper->acceleration = 100;
    run_ticks(1);
    assert_int_equal(viper->speed, 32);
    viper->acceleration = 256 - 40;
    run_ticks(1);
    assert_int_equal(viper->speed, 0);
}

TEST(constant_pitch_moves_ship_in_closed_circle) {
    start_fixture(BW_ELITE_CASSETTE);
    add_ship(BW_ELITE_VIPER, 20000);
    bubble.player.pitch = 8;
    run_ticks(100);
    assert_in_range(-get_coordinate(2, 2), 19700, 20300);
    run_ticks(101);
    assert_in_range(get_coordinate(2, 2), 19700, 20300);
}

TEST(turn_counter_decrements_unless_127) {
    start_fixture(BW_ELITE_NES);
    bw_elite_ship *ship = &bubble.ships[add_ship(BW_ELITE_VIPER, 3000)];
    ship->roll = 127;
    ship->pitch = 0x80 | 5;
    run_ticks(9);
    assert_int_equal(ship->roll, 127);
    assert_int_equal(ship->pitch, 0x80);
}

TEST(electron_sun_is_static) {
    start_fixture(BW_ELITE_ELECTRON);
    bubble.player.speed = 40;
    run_ticks(5);
    assert_int_equal(get_coordinate(1, 2), -400000);
}

TEST(read_memory_matches_original_layout) {
    start_fixture(BW_ELITE_CASSETTE);
    add_ship(BW_ELITE_VIPER, -0x1234);
    bwi_elite_get_heap(&bubble, 2)[0] = 9;
    uint8_t bytes[4];
    bw_elite_read_memory(&bubble, 0x0d40, bytes, 4);
    assert_memory_equal(bytes, ((uint8_t[]){128, 129, 2, 0}), 4);
    bw_elite_read_memory(&bubble, 0x1848, bytes, 4);
    assert_memory_equal(bytes, ((uint8_t[]){0x00, 0x09, 0x24, 0x09}), 4);
    bw_elite_read_memory(&bubble, 0x0900 + 2 * 36 + 6, bytes, 3);
    assert_memory_equal(bytes, ((uint8_t[]){0x34, 0x12, 0x80}), 3);
    bw_elite_read_memory(&bubble, 0x0d3f - 78, bytes, 2);
    assert_memory_equal(bytes, ((uint8_t[]){0, 9}), 2);
}

static void record_stage(void *context, const bw_event *event) {
    if (event->slot == 2)
        bwi_text_printf(context, "%d ", event->stage);
}

TEST(observer_receives_stages_in_order) {
    start_fixture(BW_ELITE_CASSETTE);
    add_ship(BW_ELITE_VIPER, 3000);
    bubble.counter = 2;
    text_buffer stages = {0};
    bw_elite_tick(&bubble, nullptr, &(bw_observer){record_stage, &stages});
    assert_string_equal(bwi_text_get_string(&stages), "0 1 3 4 5 6 7 8 9 ");
    bwi_text_free(&stages);
}

static void count_stage(void *context, const bw_event *) {
    ++*(int *)context;
}

/* The blocks hold arbitrary bytes, including values that would crash the original. */
TEST(random_states_stay_valid_and_independent_of_observer) {
    int stages = 0;
    for (unsigned index = 0; index < 1200; index++) {
        elite_case test_case;
        bwi_elite_make_case(&(elite_case_options){index % BW_ELITE_VERSIONS, true, 0, 77}, index,
                            &test_case);
        rng_state rng = bwi_rng_seed_case(78, index);
        for (unsigned slot = 0; slot < bwi_elite_count_occupied_slots(&test_case.bubble); slot++) {
            bw_elite_ship *ship = &test_case.bubble.ships[slot];
            ship->ai = bwi_rng_next_byte(&rng);
            ship->flags |= bwi_rng_next_one_in(&rng, 8) ? bwi_rng_next_byte(&rng) : 0;
            if (elite_get_version(&test_case.bubble)->has_traits)
                ship->traits |= bwi_rng_next_one_in(&rng, 8) ? bwi_rng_next_byte(&rng) : 0;
        }
        bubble = test_case.bubble;
        for (int tick = 0; tick < 60; tick++) {
            bw_elite_tick(&test_case.bubble, &test_case.data, nullptr);
            bw_elite_tick(&bubble, &test_case.data, &(bw_observer){count_stage, &stages});
        }
        assert_int_equal(bw_elite_check(&bubble, &test_case.data), BW_OK);
        assert_int_equal(bw_elite_hash(&bubble), bw_elite_hash(&test_case.bubble));
    }
    assert_true(stages > 100000);
}

TEST(inconsistent_bubble_is_invalid) {
    start_fixture(BW_ELITE_DISC);
    add_ship(BW_ELITE_VIPER, 1000);
    const bw_elite_bubble valid_bubble = bubble;
    uint8_t *const bytes[] = {&bubble.version,
                              &bubble.ship_set,
                              &bubble.slots[0],
                              &bubble.slots[2],
                              &bubble.slots[5],
                              (uint8_t *)&bubble.heap_bottom,
                              (uint8_t *)&bubble.ships[2].heap};
    for (size_t index = 0; index < sizeof bytes / sizeof *bytes; index++) {
        bubble = valid_bubble;
        *bytes[index] ^= 0x21;
        assert_int_equal(bw_elite_check(&bubble, nullptr), BW_INVALID);
    }
}

TEST(set_block_stores_first_and_last_bytes) {
    static bw_elite_bubble empty;
    bw_elite_init(&empty, BW_ELITE_MASTER);
    bw_elite_ship ship = bw_elite_new_ship();
    ship.position[0] = 0x123456;
    ship.traits = BW_ELITE_HOSTILE;
    bwi_elite_set_block(&empty, 0, &ship);
    assert_int_equal(bwi_elite_get_block(&empty, 0).position[0], 0x123456);
    assert_int_equal(bwi_elite_get_block(&empty, 0).traits, BW_ELITE_HOSTILE);
}
