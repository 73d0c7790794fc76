/* The tactics of each kind of ship, checked through its decision events. */
#include "core/elite/bubble/slots.h"
#include "core/elite/tactics/tactics.h"
#include "testing.h"

static bw_elite_bubble bubble;

static bw_elite_ship *add_ship(bw_elite_type type, int32_t x, int32_t z, uint8_t ai) {
    bw_elite_ship ship = bw_elite_new_ship();
    ship.position[0] = bw_elite_coordinate(x);
    ship.position[2] = bw_elite_coordinate(z);
    ship.ai = ai;
    int slot = type == BW_ELITE_STATION ? bw_elite_add_station(&bubble, nullptr, &ship)
                                        : bw_elite_add(&bubble, nullptr, type, &ship);
    assert_true(slot >= 0);
    return &bubble.ships[slot];
}

static void start_fixture(bw_elite_version version) {
    bw_elite_init(&bubble, version);
    add_ship(BW_ELITE_PLANET, 70131, 200000, 0);
    add_ship(BW_ELITE_SUN, 0, -400000, 0);
}

static void record_decision(void *context, const bw_event *event) {
    if (event->stage == BW_ELITE_STAGE_TACTICS)
        *(uint32_t *)context |= 1U << event->values[0];
}

static uint32_t decisions;

static void run_ticks(int tick_count) {
    decisions = 0;
    for (int tick = 0; tick < tick_count; tick++)
        bw_elite_tick(&bubble, nullptr, &(bw_observer){record_decision, &decisions});
}

static bool has_decision(bw_elite_decision decision) {
    return decisions >> decision & 1;
}

TEST(hostile_ship_damages_facing_shield) {
    for (int version = 0; version < BW_ELITE_VERSIONS; version++) {
        start_fixture(version);
        add_ship(BW_ELITE_MAMBA, 0, 6000, 0xfe);
        run_ticks(8);
        assert_true(has_decision(BW_ELITE_FIRES_AND_HITS));
        assert_int_equal(bubble.player.fore_shield, 255 - 10);
        assert_int_equal(bubble.player.aft_shield, 255);
    }
}

TEST(behaviour_off_disables_tactics) {
    start_fixture(BW_ELITE_DISC);
    bubble.behaviour = false;
    add_ship(BW_ELITE_MAMBA, 0, 6000, 0xfe);
    run_ticks(64);
    assert_int_equal(decisions, 0);
}

TEST(aggression_selects_attack_or_flee) {
    start_fixture(BW_ELITE_CASSETTE);
    add_ship(BW_ELITE_MAMBA, 9000, 9000, 0x80);
    run_ticks(64);
    assert_true(has_decision(BW_ELITE_FLEES) && !has_decision(BW_ELITE_ATTACKS));
    bubble.ships[2].ai = 0xff;
    run_ticks(64);
    assert_true(has_decision(BW_ELITE_ATTACKS));
}

TEST(safe_zone_clears_aggression_of_pirates_only) {
    start_fixture(BW_ELITE_CASSETTE);
    add_ship(BW_ELITE_STATION, 0, 20000, 0);
    const bw_elite_ship *pirate = add_ship(BW_ELITE_MAMBA, 9000, 9000, 0xf1);
    const bw_elite_ship *police = add_ship(BW_ELITE_VIPER, 9000, 9000, 0xf1);
    run_ticks(8);
    assert_int_equal(pirate->ai, 0x81);
    assert_int_equal(police->ai, 0xf1);
}

TEST(bounty_hunter_attacks_from_legal_status_40) {
    start_fixture(BW_ELITE_MASTER);
    const bw_elite_ship *hunter = add_ship(BW_ELITE_FER_DE_LANCE, 9000, 9000, 0xf0);
    bubble.player.legal_status = 39;
    run_ticks(16);
    assert_int_equal(decisions, 1U << BW_ELITE_HEADS_FOR_PLANET);
    bubble.player.legal_status = 40;
    run_ticks(8);
    assert_true(hunter->traits & BW_ELITE_HOSTILE);
}

TEST(hostile_station_launches_police_up_to_limit) {
    static const unsigned expected_counts[BW_ELITE_VERSIONS] = {4, 4, 3, 6, 7, 4};
    for (int version = 0; version < BW_ELITE_VERSIONS; version++) {
        start_fixture(version);
        bw_elite_ship *station = add_ship(BW_ELITE_STATION, 0, 20000, 0);
        station->ai |= 0x80;
        station->traits = elite_get_version(&bubble)->has_traits ? BW_ELITE_HOSTILE : 0;
        for (int iteration = 0; iteration < 1000; iteration++) {
            run_ticks(8);
            for (unsigned slot = 2; slot < bwi_elite_count_occupied_slots(&bubble); slot++)
                bubble.ships[slot].ai = bubble.ships[slot].speed = 0;
        }
        assert_int_equal(bwi_elite_count_type(&bubble, BW_ELITE_VIPER), expected_counts[version]);
    }
}

TEST(thargon_drifts_without_thargoid) {
    start_fixture(BW_ELITE_6502SP);
    bw_elite_ship *thargon = add_ship(BW_ELITE_THARGON, 9000, 9000, 0xff);
    thargon->speed = 30;
    run_ticks(48);
    assert_int_equal(decisions, 1U << BW_ELITE_DRIFTS);
    assert_int_equal(thargon->speed, 0);
}

TEST(low_energy_ship_fires_missiles_and_launches_pod) {
    start_fixture(BW_ELITE_6502SP);
    bw_elite_ship *pirate = add_ship(BW_ELITE_COBRA_MK3_PIRATE, 20000, 20000, 0xf0);
    for (int iteration = 0; iteration < 200 && pirate->ai; iteration++) {
        pirate->energy = 1;
        pirate->speed = 0;
        run_ticks(8);
    }
    assert_true(has_decision(BW_ELITE_BAILS_OUT));
    assert_int_equal(bwi_elite_count_type(&bubble, BW_ELITE_ESCAPE_POD), 1);
    assert_int_equal(bwi_elite_count_type(&bubble, BW_ELITE_MISSILE),
                     2 - (pirate->flags & BW_ELITE_MISSILES));
}

TEST(missile_steers_to_and_destroys_target) {
    for (int version = 0; version < BW_ELITE_VERSIONS; version++) {
        start_fixture(version);
        const bw_elite_ship *target = add_ship(BW_ELITE_CANISTER, 3000, 5000, 0);
        add_ship(BW_ELITE_MISSILE, 10, 500, 128 + 2 * 2);
        run_ticks(600);
        assert_true(has_decision(BW_ELITE_MISSILE_HITS_SHIP));
        assert_true(target->flags & BW_ELITE_KILLED);
    }
}

TEST(target_ecm_destroys_missile) {
    start_fixture(BW_ELITE_DISC);
    const bw_elite_ship *target = add_ship(BW_ELITE_PYTHON, 3000, 20000, 0x01);
    const bw_elite_ship *missile = add_ship(BW_ELITE_MISSILE, 10, 500, 128 + 2 * 2);
    run_ticks(300);
    assert_true(has_decision(BW_ELITE_MISSILE_SETS_OFF_ECM) &&
                has_decision(BW_ELITE_MISSILE_JAMMED));
    assert_true(missile->flags & BW_ELITE_KILLED);
    assert_false(target->flags & BW_ELITE_KILLED);
    assert_int_equal(bubble.ecm_ticks, 0);
}

TEST(death_stops_current_and_later_ticks) {
    start_fixture(BW_ELITE_NES);
    add_ship(BW_ELITE_MISSILE, 10, 100, 0xfe);
    bubble.player.fore_shield = 0;
    bubble.player.energy = 200;
    run_ticks(1);
    assert_true(bubble.player.dead);
    assert_int_equal(bubble.counter, 0);
    bw_elite_bubble expected = bubble;
    run_ticks(10);
    assert_memory_equal(&bubble, &expected, sizeof bubble);
}

TEST(docking_ship_facing_slot_is_removed) {
    start_fixture(BW_ELITE_MASTER);
    add_ship(BW_ELITE_STATION, 0, 9000, 0);
    add_ship(BW_ELITE_PYTHON, 0, 12000, 0x80)->traits = BW_ELITE_DOCKING;
    run_ticks(8);
    assert_true(has_decision(BW_ELITE_DOCKS));
    assert_int_equal(bwi_elite_count_type(&bubble, BW_ELITE_PYTHON), 0);
}

/* Returns the block that the player's docking computer computes for a station at (x, y, z) whose
 * slot faces the player. */
static bw_elite_ship run_docking_computer(int32_t x, int32_t y, int32_t z) {
    start_fixture(BW_ELITE_MASTER);
    bw_elite_ship *station = add_ship(BW_ELITE_STATION, x, z, 0);
    station->position[AXIS_Y] = bw_elite_coordinate(y);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        station->nose[axis] = (axis == AXIS_Z) == (z != 0) ? SIGN16 | BW_ELITE_UNIT : 0;
    const bw_observer observer = {record_decision, &decisions};
    elite_update update = {&bubble,       nullptr,
                           &observer,     elite_get_version(&bubble),
                           .type = SIGN8, .ship = bw_elite_new_ship()};
    update.ship.nose[AXIS_Z] = BW_ELITE_UNIT;
    decisions = 0;
    bwi_elite_steer_to_dock(&update);
    return update.ship;
}

TEST(docking_computer_steers_to_slot_only_within_range) {
    run_docking_computer(111 * 512, 111 * 512, 0);
    assert_true(has_decision(BW_ELITE_HEADS_FOR_SLOT));
    run_docking_computer(111 * 512, 112 * 512, 0);
    assert_false(has_decision(BW_ELITE_HEADS_FOR_SLOT));
}

TEST(docking_computer_turns_to_station_one_tick_at_a_time) {
    assert_int_equal(run_docking_computer(500, 500, 5000).roll, SIGN8 | 1);
    assert_int_equal(run_docking_computer(-500, 500, 5000).roll, 1);
    assert_int_equal(run_docking_computer(0, 1000, 5000).pitch, SIGN8 | 1);
    assert_int_equal(run_docking_computer(0, -1000, 5000).pitch, 1);
}
