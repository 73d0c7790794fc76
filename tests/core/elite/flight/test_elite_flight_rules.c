/* The rules of flight, one at a time. */
#include "core/elite/flight/display.h"
#include "core/elite/flight/fields.h"
#include "core/elite/flight/flight.h"
#include "testing.h"

enum { LAVE = 7, RIEDQUAT = 46, FIRST_SHIP = 2, NO_KEYS = 0 };

static bw_elite_game game;
static bw_elite_player *const player = &game.bubble.player;

/* Starts at rest in deep space, 256 ticks before any ship can spawn. */
static void start_fixture(bw_elite_version version) {
    assert_int_equal(bw_elite_game_init(&game, version), BW_OK);
    assert_int_equal(bw_elite_game_start(&game, nullptr, 0, LAVE, BW_ELITE_ARRIVED), BW_OK);
    player->speed = 0;
}

static void set_position(unsigned slot, int x, int y, int z) {
    uint32_t *position = game.bubble.ships[slot].position;
    position[AXIS_X] = bw_elite_coordinate(x);
    position[AXIS_Y] = bw_elite_coordinate(y);
    position[AXIS_Z] = bw_elite_coordinate(z);
}

static bw_elite_ship *add_ship(bw_elite_type type, int x, int y, int z) {
    bw_elite_ship ship = bw_elite_new_ship();
    int slot = bw_elite_add(&game.bubble, nullptr, type, &ship);
    assert_true(slot >= FIRST_SHIP);
    set_position((unsigned)slot, x, y, z);
    return &game.bubble.ships[slot];
}

static void run_ticks(unsigned tick_count, uint32_t keys) {
    while (tick_count--)
        bw_elite_game_tick(&game, nullptr, keys, nullptr);
}

static void assert_message(const char *expected) {
    char actual[ELITE_MESSAGE_SIZE];
    bwi_elite_format_message(&game, actual);
    assert_string_equal(actual, expected);
}

TEST(source_disc_view_change_resets_laser_wait) {
    for (int rule = 0; rule <= BW_ELITE_VIEW_READIES_LASER; rule++) {
        start_fixture(BW_ELITE_CASSETTE);
        game.bubble.variant_rules = (uint16_t)rule;
        game.laser_wait = 100;
        run_ticks(1, BW_ELITE_KEY_REAR_VIEW);
        assert_int_equal(game.laser_wait == 0, rule);
    }
}

TEST(rejects_nes_and_out_of_range_arguments) {
    assert_int_equal(bw_elite_game_init(&game, BW_ELITE_NES), BW_INVALID);
    start_fixture(BW_ELITE_MASTER);
    assert_int_equal(bw_elite_game_start(&game, nullptr, 8, 0, BW_ELITE_ARRIVED), BW_INVALID);
    assert_int_equal(bw_elite_game_start(&game, nullptr, 0, 256, BW_ELITE_ARRIVED), BW_INVALID);
    assert_int_equal(bw_elite_game_check(&game, nullptr), BW_OK);
    game.government = 8;
    assert_int_equal(bw_elite_game_check(&game, nullptr), BW_INVALID);
}

TEST(describe_system_returns_known_systems) {
    bw_elite_system system;
    assert_int_equal(bw_elite_describe_system(0, LAVE, &system), BW_OK);
    assert_string_equal(system.name, "Lave");
    assert_int_equal(system.x, 20);
    assert_int_equal(system.y, 173);
    assert_int_equal(system.government, 3);
    bw_elite_describe_system(1, 193, &system);
    assert_string_equal(system.name, "Orarra");
    assert_int_equal(bw_elite_describe_system(8, 0, &system), BW_INVALID);
}

TEST(launch_puts_station_behind_and_planet_ahead) {
    bw_elite_game_init(&game, BW_ELITE_CASSETTE);
    player->hold[BW_ELITE_ITEM_NARCOTICS] = 4;
    bw_elite_game_start(&game, nullptr, 0, LAVE, BW_ELITE_LAUNCHED);
    assert_int_equal(bw_elite_coordinate_value(game.bubble.ships[0].position[AXIS_Z]), 65536);
    assert_int_equal(bw_elite_coordinate_value(game.bubble.ships[1].position[AXIS_Z]), -256);
    assert_int_equal(player->legal_status, 8);
    elite_dials dials = bwi_elite_read_dials(&game);
    assert_true(dials.safe_zone);
    assert_false(dials.compass_ahead);
}

TEST(stick_is_damped_and_opposite_key_centres_it) {
    start_fixture(BW_ELITE_CASSETTE);
    run_ticks(40, BW_ELITE_KEY_ROLL_LEFT);
    assert_int_equal(player->roll, 31);
    run_ticks(10, NO_KEYS);
    assert_int_equal(player->roll, 26);
    run_ticks(1, BW_ELITE_KEY_ROLL_LEFT | BW_ELITE_KEY_CLIMB);
    run_ticks(1, BW_ELITE_KEY_ROLL_RIGHT);
    assert_int_equal(player->roll, 0);
    run_ticks(20, BW_ELITE_KEY_CLIMB);
    assert_int_equal(player->pitch, 8);
}

TEST(speed_is_clamped_between_1_and_40) {
    start_fixture(BW_ELITE_CASSETTE);
    run_ticks(60, BW_ELITE_KEY_FASTER);
    assert_int_equal(player->speed, 40);
    run_ticks(60, BW_ELITE_KEY_SLOWER);
    assert_int_equal(player->speed, 1);
}

TEST(fire_key_masks_missile_key_on_cassette) {
    static const bw_elite_version versions[] = {BW_ELITE_CASSETTE, BW_ELITE_MASTER};
    for (unsigned i = 0; i < COUNT_OF(versions); i++) {
        start_fixture(versions[i]);
        add_ship(BW_ELITE_PYTHON, 3000, 0, 9000);
        player->missile_lock = FIRST_SHIP;
        run_ticks(1, BW_ELITE_KEY_FIRE | BW_ELITE_KEY_FIRE_MISSILE);
        assert_int_equal(game.missiles, versions[i] == BW_ELITE_MASTER ? 2 : 3);
    }
}

TEST(laser_hits_within_target_area) {
    bw_elite_blueprint blueprint;
    bw_elite_data data = {.blueprints[BW_ELITE_MAMBA] = &blueprint};
    for (int area = 2499; area <= 2500; area++) {
        start_fixture(BW_ELITE_CASSETTE);
        bw_elite_figures(&game.bubble, nullptr, BW_ELITE_MAMBA, &blueprint);
        blueprint.target_area = (uint16_t)area;
        const bw_elite_ship *mamba = add_ship(BW_ELITE_MAMBA, 50, 0, 2000);
        bw_elite_game_tick(&game, &data, BW_ELITE_KEY_FIRE, nullptr);
        assert_int_equal(mamba->energy,
                         blueprint.energy - (area == 2500 ? BW_ELITE_PULSE_LASER : 0));
    }
}

TEST(beam_laser_stops_at_temperature_limit) {
    start_fixture(BW_ELITE_MASTER);
    game.lasers[BW_ELITE_FRONT] = BW_ELITE_BEAM_LASER;
    run_ticks(35, BW_ELITE_KEY_FIRE);
    uint8_t lines[ELITE_LASER_LINES][4];
    assert_int_equal(bwi_elite_get_laser_lines(&game, lines), ELITE_LASER_LINES);
    run_ticks(1, BW_ELITE_KEY_FIRE);
    assert_int_equal(bwi_elite_get_laser_lines(&game, lines), 0);
}

static void count_particle(void *context, uint8_t, uint8_t y, uint8_t) {
    assert_true(y < 192);
    ++*(int *)context;
}

TEST(bounty_is_paid_after_explosion) {
    start_fixture(BW_ELITE_CASSETTE);
    add_ship(BW_ELITE_MAMBA, 0, 0, 1500)->energy = 1;
    run_ticks(1, BW_ELITE_KEY_FIRE);
    assert_int_equal(player->kills, 1);
    run_ticks(20, NO_KEYS);
    int particle_count = 0;
    bwi_elite_plot_debris(&game.bubble, FIRST_SHIP, count_particle, &particle_count);
    assert_true(particle_count > 20);
    assert_int_equal(game.cash, 1000);
    run_ticks(40, NO_KEYS);
    assert_int_equal(bwi_elite_count_type(&game.bubble, BW_ELITE_MAMBA), 0);
    assert_message("115.0 CR");
}

TEST(killing_police_raises_legal_status) {
    start_fixture(BW_ELITE_MASTER);
    add_ship(BW_ELITE_VIPER, 0, 0, 1500)->energy = 1;
    run_ticks(1, BW_ELITE_KEY_FIRE);
    run_ticks(70, NO_KEYS);
    assert_int_equal(player->legal_status, 64);
}

TEST(locked_missile_destroys_target) {
    start_fixture(BW_ELITE_CASSETTE);
    add_ship(BW_ELITE_ASTEROID, 0, 0, 3000);
    run_ticks(1, BW_ELITE_KEY_ARM_MISSILE);
    assert_int_equal(player->missile_lock, FIRST_SHIP);
    run_ticks(1, BW_ELITE_KEY_FIRE_MISSILE);
    assert_int_equal(bwi_elite_count_type(&game.bubble, BW_ELITE_MISSILE), 1);
    run_ticks(230, NO_KEYS);
    assert_int_equal(bwi_elite_count_occupied_slots(&game.bubble), FIRST_SHIP);
}

TEST(ecm_destroys_missiles_and_costs_energy) {
    start_fixture(BW_ELITE_MASTER);
    player->hold[BW_ELITE_ITEM_ECM] = 0xff;
    bw_elite_ship *missile = add_ship(BW_ELITE_MISSILE, 0, 0, 5000);
    missile->ai = 0xfe;
    run_ticks(1, BW_ELITE_KEY_ECM);
    assert_true(missile->flags & BW_ELITE_EXPLODING);
    run_ticks(31, NO_KEYS);
    assert_int_equal(game.bubble.ecm_ticks, 0);
    assert_int_equal(player->energy, 255 - 32 + 3);
}

TEST(thargoids_survive_bomb_on_master) {
    start_fixture(BW_ELITE_MASTER);
    player->hold[BW_ELITE_ITEM_ENERGY_BOMB] = 0x7f;
    const bw_elite_ship *krait = add_ship(BW_ELITE_KRAIT, 5000, 0, 0);
    const bw_elite_ship *thargoid = add_ship(BW_ELITE_THARGOID, -5000, 0, 0);
    run_ticks(1, BW_ELITE_KEY_BOMB);
    assert_true(krait->flags & BW_ELITE_EXPLODING);
    assert_false(thargoid->flags & BW_ELITE_EXPLODING);
    run_ticks(7, NO_KEYS);
    assert_int_equal(player->hold[BW_ELITE_ITEM_ENERGY_BOMB], 0);
}

TEST(pod_is_scooped_below_and_collides_above) {
    for (int y = -30; y <= 30; y += 60) {
        start_fixture(BW_ELITE_MASTER);
        player->hold[BW_ELITE_ITEM_FUEL_SCOOPS] = 0xff;
        add_ship(BW_ELITE_ESCAPE_POD, 0, y, 40);
        run_ticks(1, NO_KEYS);
        assert_int_equal(player->hold[BW_ELITE_ITEM_SLAVES], y < 0);
        assert_int_equal(player->fore_shield == 255, y < 0);
        assert_message(y < 0 ? "SLAVES" : "");
    }
}

static void approach_station(bool level, uint8_t speed) {
    bw_elite_game_init(&game, BW_ELITE_CASSETTE);
    bw_elite_game_start(&game, nullptr, 0, LAVE, BW_ELITE_LAUNCHED);
    bw_elite_ship *station = &game.bubble.ships[ELITE_STATION_SLOT];
    station->nose[AXIS_Z] = SIGN16 | BW_ELITE_UNIT;
    for (int step = 0; level && step < 25; step++)
        bwi_elite_rotate_pair(station->roof, station->side, false);
    set_position(ELITE_STATION_SLOT, 0, 0, 120);
    player->speed = speed;
    run_ticks(1, NO_KEYS);
}

TEST(docking_requires_level_slot_and_fast_collision_is_fatal) {
    approach_station(true, 20);
    assert_true(game.docked);
    approach_station(false, 4);
    assert_false(elite_is_flight_over(&game));
    assert_int_equal(player->speed, 1);
    approach_station(false, 5);
    assert_true(player->dead);

    bw_elite_game expected = game;
    assert_false(bw_elite_game_tick(&game, nullptr, BW_ELITE_KEY_FIRE, nullptr));
    assert_memory_equal(&game, &expected, sizeof game);
}

TEST(leaving_safe_zone_replaces_station_with_sun) {
    bw_elite_game_init(&game, BW_ELITE_MASTER);
    bw_elite_game_start(&game, nullptr, 0, LAVE, BW_ELITE_LAUNCHED);
    set_position(ELITE_STATION_SLOT, 0, 0, -57599);
    game.bubble.counter = 5;
    game.bubble.station_heap[0] = game.bubble.station_heap[1] = 9;
    run_ticks(1, NO_KEYS);
    assert_int_equal(game.bubble.slots[ELITE_SUN_SLOT], BW_ELITE_SUN);
    assert_int_equal(game.bubble.station_heap[0], 9);
    assert_int_equal(game.bubble.station_heap[1], 0);
}

static void fly_past_sun(int distance) {
    start_fixture(BW_ELITE_CASSETTE);
    player->hold[BW_ELITE_ITEM_FUEL_SCOOPS] = 0xff;
    player->speed = 40;
    game.fuel = 0;
    game.bubble.counter = 20;
    set_position(ELITE_SUN_SLOT, distance, 0, 0);
    run_ticks(1, NO_KEYS);
}

TEST(sun_distance_determines_heat_scooping_and_death) {
    fly_past_sun(40000);
    assert_in_range(game.cabin_temperature, 31, 223);
    assert_int_equal(game.fuel, 0);
    fly_past_sun(28000);
    assert_int_equal(game.fuel, 5);
    assert_false(player->dead);
    fly_past_sun(21000);
    assert_true(player->dead);
}

TEST(planet_collision_is_fatal) {
    for (int z = 24000; z <= 26000; z += 2000) {
        start_fixture(BW_ELITE_MASTER);
        game.bubble.counter = 10;
        set_position(ELITE_PLANET_SLOT, 0, 0, z);
        run_ticks(1, NO_KEYS);
        assert_int_equal(player->dead, z == 24000);
    }
}

TEST(ship_blocks_jump_but_junk_does_not) {
    for (int blocked = 0; blocked <= 1; blocked++) {
        start_fixture(BW_ELITE_CASSETTE);
        add_ship(blocked ? BW_ELITE_PYTHON : BW_ELITE_ASTEROID, 0, 4000, 0);
        const uint32_t *z = &game.bubble.ships[ELITE_PLANET_SLOT].position[AXIS_Z];
        int initial_z = bw_elite_coordinate_value(*z);
        run_ticks(1, BW_ELITE_KEY_JUMP);
        assert_int_equal(initial_z - bw_elite_coordinate_value(*z), blocked ? 0 : 65536);
    }
}

static void count_outlaws(void *context, const bw_event *event) {
    *(int *)context +=
        event->stage == BW_ELITE_STAGE_ARRIVAL && (event->values[0] == BW_ELITE_PIRATES_ARRIVE ||
                                                   event->values[0] == BW_ELITE_HUNTER_ARRIVES);
}

static int count_outlaw_spawns(uint8_t government, bw_elite_entry entry) {
    int outlaw_count = 0;
    const bw_observer counter = {count_outlaws, &outlaw_count};
    for (int seed = 0; seed < 256; seed++) {
        bw_elite_game_init(&game, BW_ELITE_MASTER);
        game.bubble.random[1] = (uint8_t)seed;
        bw_elite_game_start(&game, nullptr, 0, RIEDQUAT, entry);
        game.government = government;
        game.bubble.counter = 1;
        bw_elite_game_tick(&game, nullptr, NO_KEYS, &counter);
    }
    return outlaw_count;
}

TEST(outlaw_rate_depends_on_government_and_safe_zone) {
    assert_in_range(count_outlaw_spawns(0, BW_ELITE_ARRIVED), 220, 256);
    assert_in_range(count_outlaw_spawns(7, BW_ELITE_ARRIVED), 1, 30);
    assert_int_equal(count_outlaw_spawns(0, BW_ELITE_LAUNCHED), 0);
}

static void record_cougar(void *context, const bw_event *event) {
    if (event->stage == BW_ELITE_STAGE_ADDED && event->values[0] == BW_ELITE_COUGAR)
        *(bw_elite_ship *)context = *(const bw_elite_ship *)event->subject;
}

TEST(cougar_spawns_without_tactics_at_speed_18) {
    bw_elite_ship cougar = {0};
    const bw_observer observer = {record_cougar, &cougar};
    for (unsigned seed = 0; seed < 4096 && !cougar.energy; seed++) {
        start_fixture(BW_ELITE_MASTER);
        game.bubble.random[1] = get_low_byte(seed);
        game.bubble.random[3] = get_high_byte(seed);
        game.bubble.counter = 1;
        bw_elite_game_tick(&game, nullptr, NO_KEYS, &observer);
    }
    assert_int_equal(cougar.speed, 18);
    assert_int_equal(cougar.ai, 0x79);
}

static void run_contact(unsigned slot) {
    elite_flight flight;
    bwi_elite_begin_flight(&flight, &game, nullptr, nullptr);
    assert_true(bwi_elite_copy_ship(&flight.update, slot));
    bwi_elite_handle_contact(&flight);
}

TEST(station_contact_range_is_127) {
    for (int z = 127; z <= 128; z++) {
        bw_elite_game_init(&game, BW_ELITE_CASSETTE);
        bw_elite_game_start(&game, nullptr, 0, LAVE, BW_ELITE_LAUNCHED);
        set_position(ELITE_STATION_SLOT, 0, 0, z);
        run_contact(ELITE_STATION_SLOT);
        assert_int_equal(elite_is_flight_over(&game), z == 127);
    }
}

TEST(non_tonne_goods_have_separate_limit) {
    for (int version = 0; version < BW_ELITE_NES; version++) {
        start_fixture(version);
        if (!bw_elite_type_number(version, BW_ELITE_THARGON) || version == BW_ELITE_DISC)
            continue;
        player->hold[BW_ELITE_ITEM_FUEL_SCOOPS] = UINT8_MAX;
        player->hold[BW_ELITE_ITEM_ALIEN_ITEMS] = 195;
        add_ship(BW_ELITE_THARGON, 0, -10, 10);
        for (int i = 0; i < 10; i++)
            run_contact(FIRST_SHIP);
        assert_int_equal(player->hold[BW_ELITE_ITEM_ALIEN_ITEMS],
                         elite_get_rules(&game)->scratch.hold_test_omits_new_item ? 200 : 199);
    }
}

TEST(every_key_has_name) {
    uint32_t named_keys = 0;
    for (unsigned bit = 0; bwi_elite_key_names[bit]; bit++)
        named_keys |= 1U << bit;
    assert_int_equal(named_keys, ELITE_ALL_KEYS);
}

TEST(ship_contact_range_is_63) {
    for (int z = 63; z <= 64; z++) {
        start_fixture(BW_ELITE_CASSETTE);
        add_ship(BW_ELITE_VIPER, 0, 0, z);
        run_contact(FIRST_SHIP);
        assert_int_equal(player->fore_shield < UINT8_MAX, z == 63);
    }
}

TEST(top_bit_of_canisters_offsets_scooped_goods) {
    for (uint8_t canisters = 7; canisters <= 8; canisters++) {
        start_fixture(BW_ELITE_MASTER);
        player->hold[BW_ELITE_ITEM_FUEL_SCOOPS] = UINT8_MAX;
        add_ship(BW_ELITE_ESCAPE_POD, 0, -10, 10);
        elite_flight flight;
        bwi_elite_begin_flight(&flight, &game, nullptr, nullptr);
        assert_true(bwi_elite_copy_ship(&flight.update, FIRST_SHIP));
        flight.update.blueprint.canisters = canisters;
        bwi_elite_handle_contact(&flight);
        assert_int_equal(player->hold[BW_ELITE_ITEM_SLAVES + (canisters == 8)], 1);
    }
}

TEST(find_system_returns_number_or_minus_1) {
    assert_int_equal(
        bwi_elite_find_system(0, elite_seeds_to_chart_point(bwi_elite_get_system_seeds(0, LAVE))),
        LAVE);
    assert_int_equal(bwi_elite_find_system(0, (elite_chart_point){0, 0}), -1);
}
