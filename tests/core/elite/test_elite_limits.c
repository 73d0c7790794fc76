/* Names, initial values and validation limits, each asserted directly. */
#include "beebworld/elite_draw.h"
#include "core/elite/flight/display.h"
#include "core/elite/flight/explosion.h"
#include "core/elite/flight/flight.h"
#include "testing.h"

#include <string.h>

static bw_elite_game game;

TEST(names_are_null_outside_their_ranges) {
    for (int id = -1; id <= 256; id++) {
        bool is_type = (id > BW_ELITE_EMPTY && id < BW_ELITE_SHIP_TYPES) ||
                       (id >= BW_ELITE_PLANET && id <= BW_ELITE_PLANET_CRATER);
        assert_int_equal(bw_elite_type_name(id) != nullptr, is_type);
        assert_int_equal(bw_elite_item_name(id) != nullptr, id >= 0 && id < BW_ELITE_HOLD);
    }
    assert_string_equal(bw_elite_type_name(BW_ELITE_COBRA_MK3_HUNTER), "cobra-mk3-hunter");
    assert_string_equal(bw_elite_type_name(BW_ELITE_PLANET_CRATER), "planet-crater");
    assert_string_equal(bw_elite_item_name(BW_ELITE_ITEM_DOCKING_COMPUTER), "docking computers");
}

TEST(type_numbers_are_consecutive_and_invertible) {
    static const unsigned expected_counts[BW_ELITE_VERSIONS] = {13, 31, 11, 33, 34, 33};
    for (bw_elite_version version = 0; version < BW_ELITE_VERSIONS; version++) {
        unsigned count = 0;
        for (unsigned type = 0; type <= 256; type++) {
            unsigned number = bw_elite_type_number(version, type);
            if (number)
                assert_int_equal(bwi_elite_number_to_type(&bwi_elite_versions[version], number),
                                 type);
            count += number && number <= expected_counts[version];
            assert_true(number <= expected_counts[version] ||
                        (type >= BW_ELITE_PLANET && number == type));
        }
        assert_int_equal(count, expected_counts[version]);
    }
    assert_int_equal(bw_elite_type_number(BW_ELITE_VERSIONS, BW_ELITE_VIPER), 0);
    assert_int_equal(bwi_elite_get_kill_points(BW_ELITE_SHIP_TYPES), 0);
}

TEST(new_commander_has_documented_equipment_and_sound_on) {
    for (bw_elite_version version = 0; version < BW_ELITE_NES; version++) {
        assert_int_equal(bw_elite_game_init(&game, version), BW_OK);
        assert_int_equal(game.cash, 1000);
        assert_int_equal(game.fuel, 70);
        assert_int_equal(game.missiles, 3);
        assert_int_equal(game.hold_limit, 22);
        assert_int_equal(game.frames_per_tick, 3);
        assert_memory_equal(game.lasers, ((uint8_t[]){BW_ELITE_PULSE_LASER, 0, 0, 0}), 4);
        assert_true(game.sound);
    }
}

TEST(start_and_launch_preserve_sound_setting) {
    for (int sound = 0; sound <= 1; sound++) {
        bw_elite_game_init(&game, BW_ELITE_MASTER);
        game.sound = sound;
        assert_int_equal(bw_elite_game_start(&game, nullptr, 0, ELITE_LAVE, BW_ELITE_ARRIVED),
                         BW_OK);
        game.docked = true;
        assert_int_equal(bw_elite_game_launch(&game, nullptr, nullptr), BW_OK);
        assert_int_equal(game.sound, sound);
    }
}

TEST(sound_is_rejected_while_higher_priority_plays) {
    bw_elite_game_init(&game, BW_ELITE_MASTER);
    elite_flight flight;
    bwi_elite_begin_flight(&flight, &game, nullptr, nullptr);
    assert_true(bwi_elite_play_sound(&flight, BW_ELITE_SOUND_CRASH, false));
    assert_false(bwi_elite_play_sound(&flight, BW_ELITE_SOUND_LAUNCH, false));
    assert_memory_equal(game.sound_priority, ((uint8_t[]){255, 0, 0}), BW_ELITE_CHANNELS);
    assert_true(bwi_elite_play_sound(&flight, BW_ELITE_SOUND_STRIKE, false)); /* equal priority */
}

static void assert_message(uint8_t message, uint8_t suffix, const char *expected) {
    game.bubble.player.message = message;
    game.bubble.player.message_suffix = suffix;
    char actual[ELITE_MESSAGE_SIZE];
    bwi_elite_format_message(&game, actual);
    assert_string_equal(actual, expected);
}

TEST(message_text_formats_cash_items_and_suffix) {
    bw_elite_game_init(&game, BW_ELITE_MASTER);
    assert_message(ELITE_MESSAGE_CASH, 0, "");
    game.bubble.player.message_ticks = 1;
    assert_message(ELITE_MESSAGE_CASH, 0, "100.0 CR");
    assert_message(ELITE_MESSAGE_TARGET_LOST, 2, "MISSILE LOCK GONE");
    assert_message(bwi_elite_get_item_message(BW_ELITE_ITEM_FOOD), 0, "FOOD");
    assert_message(bwi_elite_get_item_message(BW_ELITE_ITEM_ECM), 1, "E.C.M. SYSTEM WRECKED");
    assert_message(1, 0, "");
}

TEST(every_message_fits_its_buffer) {
    bw_elite_game_init(&game, BW_ELITE_MASTER);
    game.cash = UINT32_MAX;
    game.bubble.player.message_ticks = game.bubble.player.message_suffix = 1;
    for (int message = 0; message <= UINT8_MAX; message++) {
        char buffer[2 * ELITE_MESSAGE_SIZE];
        game.bubble.player.message = message;
        bwi_elite_format_message(&game, buffer);
        assert_in_range(strlen(buffer), 1, ELITE_MESSAGE_SIZE - 1);
    }
}

TEST(cloud_count_is_limited_by_heap_capacity) {
    static const struct {
        uint8_t last_byte, capacity, expected;
    } cases[] = {{0, 60, 0}, {9, 60, 0}, {10, 60, 1}, {14, 15, 2}, {14, 14, 1}, {60, 7, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const uint8_t heap[EXPLOSION_CENTRES] = {[EXPLOSION_END] = cases[i].last_byte};
        assert_int_equal(elite_count_clouds(heap, cases[i].capacity), cases[i].expected);
    }
}

TEST(heap_size_must_be_9_to_253) {
    for (int size = 0; size <= UINT8_MAX; size++) {
        bw_elite_init(&game.bubble, BW_ELITE_DISC);
        game.bubble.slots[0] = BW_ELITE_VIPER;
        game.bubble.ships[0].heap = game.bubble.heap_bottom -= size;
        assert_int_equal(bw_elite_remove(&game.bubble, nullptr, 0),
                         size >= 9 && size <= 253 ? BW_OK : BW_INVALID);
    }
}

static bw_elite_vertex vertices[256];
static bw_elite_edge edges[256];
static bw_elite_face faces[256];
static bw_elite_model model = {vertices, edges, faces, 3, 3, 3};

/* Asserts that `model` is valid with `member` at `valid_value` and invalid at `invalid_value`. */
#define ASSERT_LIMIT(member, valid_value, invalid_value)                                           \
    do {                                                                                           \
        int saved_value = (member);                                                                \
        (member) = (valid_value);                                                                  \
        assert_int_equal(bw_elite_check_model(&model), BW_OK);                                     \
        (member) = (invalid_value);                                                                \
        assert_int_equal(bw_elite_check_model(&model), BW_INVALID);                                \
        (member) = saved_value;                                                                    \
    } while (0)

TEST(model_counts_are_limited) {
    ASSERT_LIMIT(model.vertex_count, BW_ELITE_MAX_VERTICES, BW_ELITE_MAX_VERTICES + 1);
    ASSERT_LIMIT(model.explosion_vertices, BW_ELITE_MAX_VERTICES, BW_ELITE_MAX_VERTICES + 1);
    ASSERT_LIMIT(model.face_count, BW_ELITE_MAX_FACES, BW_ELITE_MAX_FACES + 1);
    ASSERT_LIMIT(model.gun_vertex, 2, 3);
}

TEST(model_coordinates_are_limited) {
    for (int i = 0; i < 3; i++) {
        ASSERT_LIMIT(vertices[i].visibility, 31, 32);
        ASSERT_LIMIT(faces[i].visibility, 31, 32);
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            ASSERT_LIMIT(vertices[i].at[axis], 255, 256);
            ASSERT_LIMIT(vertices[i].at[axis], -255, -256);
            ASSERT_LIMIT(faces[i].normal[axis], 255, 256);
            ASSERT_LIMIT(faces[i].normal[axis], -255, -256);
        }
    }
}

TEST(model_indices_must_exist) {
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 4; j++) {
            ASSERT_LIMIT(vertices[i].faces[j], 2, 3);
            ASSERT_LIMIT(vertices[i].faces[j], BW_ELITE_ANY_FACE, BW_ELITE_ANY_FACE + 1);
            ASSERT_LIMIT(edges[i].faces[j % 2], 2, 3);
            ASSERT_LIMIT(edges[i].vertices[j % 2], 2, 3);
        }
    }
}
