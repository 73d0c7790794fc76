/* Likely caller errors have a defined result or are rejected, and never write out of bounds. */
#include "beebworld/elite_draw.h"
#include "beebworld/elite_game.h"
#include "beebworld/snapshot.h"
#include "testing.h"

static bw_elite_game game;
static bw_elite_bubble *const bubble = &game.bubble;

static void start_with_viper(void) {
    bw_elite_game_init(&game, BW_ELITE_CASSETTE);
    bw_elite_game_start(&game, nullptr, 0, 7, BW_ELITE_LAUNCHED);
    bw_elite_ship viper = bw_elite_new_ship();
    viper.position[2] = 1000;
    assert_int_equal(bw_elite_add(bubble, nullptr, BW_ELITE_VIPER, &viper), 2);
}

static void fail_on_stroke(void *, const bw_elite_stroke *) {
    fail();
}

static void assert_rejected_and_unchanged(void) {
    const bw_elite_game expected = game;
    const bw_elite_ship ship = bw_elite_new_ship();
    const bw_elite_pen line_callback = {fail_on_stroke, nullptr};
    bw_elite_blip blip;
    uint8_t byte = 1;
    assert_int_equal(bw_elite_check(bubble, nullptr), BW_INVALID);
    assert_int_equal(bw_elite_add(bubble, nullptr, BW_ELITE_VIPER, &ship), BW_ELITE_NOT_ALLOWED);
    assert_int_equal(bw_elite_add_station(bubble, nullptr, &ship), BW_ELITE_NOT_ALLOWED);
    assert_int_equal(bw_elite_remove(bubble, nullptr, 2), BW_INVALID);
    assert_int_equal(bw_elite_game_start(&game, nullptr, 0, 7, BW_ELITE_ARRIVED), BW_INVALID);
    assert_false(bw_elite_game_tick(&game, nullptr, BW_ELITE_KEY_FIRE_MISSILE, nullptr));
    assert_false(bw_elite_scan(bubble, 2, &blip));
    assert_int_equal(bw_elite_tick(bubble, nullptr, nullptr), BW_INVALID);
    assert_int_equal(bw_elite_tick_many(bubble, 1, nullptr, 3), BW_INVALID);
    bw_elite_look(bubble, nullptr, &line_callback);
    bw_elite_draw_ships(bubble, nullptr, &line_callback, nullptr);
    bw_elite_read_memory(bubble, 0x0d40, &byte, 1);
    assert_int_equal(byte, 0);
    assert_memory_equal(&game, &expected, sizeof game);
}

TEST(tick_rejects_other_data) {
    const bw_elite_data data = {.fingerprint = (uint8_t[BW_FINGERPRINT_SIZE]){1}};
    bw_elite_init(bubble, BW_ELITE_DISC);
    assert_int_equal(bw_elite_tick(bubble, &data, nullptr), BW_OK);
    uint8_t counter = bubble->counter;
    assert_int_equal(bw_elite_tick(bubble, nullptr, nullptr), BW_WRONG_DATA);
    bubble->player.dead = true;
    assert_int_equal(bw_elite_tick(bubble, nullptr, nullptr), BW_WRONG_DATA);
    assert_int_equal(bw_elite_tick(bubble, &data, nullptr), BW_OK);
    assert_int_equal(bubble->counter, counter);
}

TEST(tick_many_returns_first_error_and_ticks_valid_bubbles) {
    static bw_elite_bubble bubbles[4];
    bw_elite_init(&bubbles[0], BW_ELITE_DISC);
    bubbles[1] = bubbles[3] = bubbles[0];
    bubbles[1].fingerprint[0] = 1;
    assert_int_equal(bw_elite_tick_many(bubbles, 4, nullptr, 2), BW_WRONG_DATA);
    assert_int_equal(bw_elite_tick_many(bubbles + 2, 2, nullptr, 1), BW_INVALID);
    assert_int_equal(bw_elite_tick_many(bubbles, 1, nullptr, 2), BW_OK);
    const uint8_t expected_counters[] = {252, 0, 0, 253};
    for (int i = 0; i < 4; i++)
        assert_int_equal(bubbles[i].counter, expected_counters[i]);
}

TEST(unusable_bubble_is_rejected_and_unchanged) {
    game = (bw_elite_game){0};
    assert_rejected_and_unchanged();
    start_with_viper();
    bubble->version = BW_ELITE_VERSIONS;
    assert_rejected_and_unchanged();
    start_with_viper();
    bubble->ships[2] = bw_elite_new_ship();
    assert_rejected_and_unchanged();
    start_with_viper();
    bubble->slots[2] = 99;
    assert_rejected_and_unchanged();
    start_with_viper();
    bubble->ships[2].position[1] = (uint32_t)-100;
    assert_rejected_and_unchanged();
}

TEST(tick_rejects_invalid_view) {
    start_with_viper();
    bubble->player.view = 200;
    assert_false(bw_elite_game_tick(&game, nullptr, BW_ELITE_KEY_FIRE, nullptr));
}

TEST(rejects_twos_complement_position) {
    for (int axis = 0; axis < 3; axis++) {
        bw_elite_game_init(&game, BW_ELITE_MASTER);
        bw_elite_game_start(&game, nullptr, 0, 7, BW_ELITE_ARRIVED);
        bw_elite_ship ship = bw_elite_new_ship();
        ship.position[axis] = (uint32_t)-100;
        assert_int_equal(bw_elite_add(bubble, nullptr, BW_ELITE_VIPER, &ship),
                         BW_ELITE_NOT_ALLOWED);
        assert_int_equal(bw_elite_add_station(bubble, nullptr, &ship), BW_ELITE_NOT_ALLOWED);
        ship.position[axis] = bw_elite_coordinate(-100);
        assert_int_equal(bw_elite_add(bubble, nullptr, BW_ELITE_VIPER, &ship), 2);
    }
    assert_int_equal(bw_elite_add(bubble, nullptr, BW_ELITE_VIPER, nullptr), BW_ELITE_NOT_ALLOWED);
    assert_int_equal(bw_elite_coordinate_value(bw_elite_coordinate(8388608)), 8388607);
    assert_int_equal(bw_elite_coordinate_value(bw_elite_coordinate(INT32_MIN)), -8388607);
}

TEST(zeroed_observer_or_pen_equals_null) {
    const bw_observer zeroed_observer = {0};
    const bw_elite_pen zeroed_callback = {0}, null_screen_callback = bw_elite_screen_pen(nullptr);
    start_with_viper();
    bw_elite_game expected = game;
    bw_elite_look(bubble, nullptr, &zeroed_callback);
    bw_elite_look(bubble, nullptr, &null_screen_callback);
    bw_elite_draw_ships(bubble, nullptr, &zeroed_callback, &zeroed_observer);
    bw_elite_tick(bubble, nullptr, &zeroed_observer);
    bw_elite_game_tick(&game, nullptr, BW_ELITE_KEY_FIRE, &zeroed_observer);
    bw_elite_draw_ships(&expected.bubble, nullptr, nullptr, nullptr);
    bw_elite_tick(&expected.bubble, nullptr, nullptr);
    bw_elite_game_tick(&expected, nullptr, BW_ELITE_KEY_FIRE, nullptr);
    assert_int_equal(bw_elite_game_hash(&game), bw_elite_game_hash(&expected));
}

TEST(zeroed_blueprint_prevents_launch) {
    const bw_elite_blueprint zeroed_blueprint = {0};
    const bw_elite_data data = {.blueprints[BW_ELITE_MISSILE] = &zeroed_blueprint};
    start_with_viper();
    bubble->player.missile_lock = 2;
    bw_elite_game_tick(&game, &data, BW_ELITE_KEY_FIRE_MISSILE, nullptr);
    assert_int_equal(bubble->slots[3], BW_ELITE_EMPTY);
    assert_int_equal(game.missiles, 3);
}

TEST(types_and_items_have_names) {
    assert_string_equal(bw_elite_type_name(BW_ELITE_COBRA_MK1), "cobra-mk1");
    assert_string_equal(bw_elite_type_name(BW_ELITE_SUN), "sun");
    assert_null(bw_elite_type_name(BW_ELITE_EMPTY));
    assert_null(bw_elite_type_name(-1));
    assert_string_equal(bw_elite_item_name(BW_ELITE_ITEM_NARCOTICS), "narcotics");
    assert_string_equal(bw_elite_item_name(BW_ELITE_ITEM_ENERGY_BOMB), "energy bomb");
    assert_null(bw_elite_item_name(BW_ELITE_HOLD));
    assert_null(bw_elite_item_name(-1));
}

TEST(rejects_sun_in_planet_slot) {
    bw_elite_init(bubble, BW_ELITE_CASSETTE);
    bubble->slots[0] = BW_ELITE_PLANET;
    assert_int_equal(bw_elite_check(bubble, nullptr), BW_OK);
    bubble->slots[0] = BW_ELITE_SUN;
    assert_int_equal(bw_elite_check(bubble, nullptr), BW_INVALID);
}

TEST(rejects_blueprint_values_above_limits) {
    const bw_elite_blueprint max_blueprint = {253, .missiles = 7, .laser = 31, .canisters = 15,
                                              .scooped_as = 15};
    bw_elite_blueprint blueprint = max_blueprint;
    const bw_elite_data data = {.blueprints = {[BW_ELITE_VIPER] = &blueprint}};
    bw_elite_init(bubble, BW_ELITE_MASTER);
    const bw_elite_ship viper = bw_elite_new_ship();
    assert_int_equal(bw_elite_add(bubble, &data, BW_ELITE_VIPER, &viper), 0);
    uint8_t *const members[] = {&blueprint.heap_size, &blueprint.missiles, &blueprint.laser,
                                &blueprint.canisters, &blueprint.scooped_as};
    for (size_t i = 0; i < sizeof members / sizeof *members; i++, blueprint = max_blueprint) {
        ++*members[i];
        assert_int_equal(bw_elite_add(bubble, &data, BW_ELITE_VIPER, &viper), BW_ELITE_NOT_ALLOWED);
    }
}
