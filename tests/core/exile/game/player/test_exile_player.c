/* The rules of the player, and of the bubble that follows the player. */
#include "core/exile/game/game.h"
#include "testing.h"

enum { X = 0x9000, FLOOR = 0xa000, SKY = 0x8000, STAGE_COUNT = 64 };

enum {
    LEFT = BW_EXILE_KEY_LEFT,
    RIGHT = BW_EXILE_KEY_RIGHT,
    UP = BW_EXILE_KEY_UP,
    FIRE = BW_EXILE_KEY_FIRE
};

/* Open space down to a stone floor, above the water. */
static uint8_t get_floor_tile(void *, uint8_t, uint8_t y) {
    return y < get_high_byte(FLOOR) ? BW_EXILE_TILE_SPACE : BW_EXILE_TILE_STONE;
}

static const bw_exile_data data = {.tile_source = get_floor_tile};
static bw_exile_game game;
static bw_exile_object *const player = &game.world.objects[EXILE_PLAYER_SLOT];
static int event_counts[STAGE_COUNT];
static bw_event last_events[STAGE_COUNT];

static void record_event(void *, const bw_event *event) {
    event_counts[event->stage]++;
    last_events[event->stage] = *event;
}

static void hold_keys(uint32_t keys, int tick_count) {
    while (tick_count-- > 0)
        assert_int_equal(
            bw_exile_game_tick(&game, &data, keys, &(bw_observer){record_event, nullptr}), BW_OK);
}

static void tap_keys(uint32_t keys) {
    hold_keys(keys, 1);
    hold_keys(0, 1);
}

static void start_at_height(uint16_t y) {
    bw_exile_game_init(&game, &data);
    *player = bwi_exile_new_object(BW_EXILE_PLAYER, EXILE_PLAYER_SLOT, X, y);
    player->energy = 255;
    player->state = 0x0f;
    game.world.random[0] = 1;
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        event_counts[stage] = 0;
}

static void start_standing(void) {
    start_at_height(FLOOR - 0xc0);
    hold_keys(0, 40);
}

static int count_objects(int type) {
    int count = 0;
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++)
        count +=
            exile_is_active(&game.world.objects[slot]) && game.world.objects[slot].type == type;
    return count;
}

static bw_exile_object *take_from_pocket(uint8_t type) {
    game.kit.pockets[0] = type;
    game.kit.pockets_used = 1;
    tap_keys(BW_EXILE_KEY_RETRIEVE);
    assert_in_range(game.player.held, 1, BW_EXILE_SLOTS - 1);
    return &game.world.objects[game.player.held];
}

static void select_weapon(int weapon) {
    game.kit.collected[EXILE_FIRST_WEAPON + weapon] = 0xff;
    tap_keys((uint32_t)BW_EXILE_KEY_WEAPON_0 << weapon);
}

TEST(tick_requires_player) {
    bw_exile_game_init(&game, &data);
    assert_int_equal(bw_exile_game_tick(&game, &data, 0, nullptr), BW_INVALID);
    assert_int_equal(game.world.frame, 0);
}

TEST(jetpack_adds_2_against_gravity_of_1) {
    start_at_height(SKY);
    hold_keys(UP, 10);
    assert_int_equal(player->vy, -10);
}

TEST(booster_doubles_thrust_when_owned) {
    start_at_height(SKY);
    hold_keys(RIGHT | BW_EXILE_KEY_BOOST, 3);
    assert_int_equal(player->vx, 6);
    game.kit.collected[EXILE_HAS_BOOSTER] = 0xff;
    hold_keys(RIGHT | BW_EXILE_KEY_BOOST, 3);
    assert_int_equal(player->vx, 18);
}

TEST(suit_tilts_towards_thrust_and_returns_upright) {
    start_at_height(SKY);
    hold_keys(RIGHT, 15);
    assert_in_range((uint8_t)(game.player.tilt + 4), 0, 8);
    hold_keys(0, 15);
    assert_in_range(game.player.tilt, 0xbc, 0xc4);
}

TEST(flying_uses_fuel_and_walking_does_not) {
    start_standing();
    uint16_t fuel = game.kit.energy[BW_EXILE_WEAPON_JETPACK];
    hold_keys(LEFT, 32);
    assert_true(player->x < X - 0x100);
    assert_true(game.player.faces_left);
    assert_int_equal(game.kit.energy[BW_EXILE_WEAPON_JETPACK], fuel);
    hold_keys(UP, 32);
    assert_in_range(fuel - game.kit.energy[BW_EXILE_WEAPON_JETPACK], 4, 8);
}

TEST(empty_jetpack_works_about_1_time_in_8) {
    start_standing();
    game.kit.energy[BW_EXILE_WEAPON_JETPACK] = 0;
    int working_count = 0;
    for (int i = 0; i < 400; i++) {
        hold_keys(0, 16);
        working_count += is_negative(game.player.jetpack_rolls);
    }
    assert_in_range(working_count, 25, 80);
}

TEST(jump_requires_ground_and_new_key_press) {
    start_standing();
    game.player.jetpack_jammed = 255;
    hold_keys(UP, 1);
    assert_in_range(-player->vy, 10, 14);
    hold_keys(UP, 80);
    assert_in_range(player->vy + 4, 0, 8);
    assert_true(player->y > FLOOR - 0x100);
}

TEST(lie_down_key_makes_suit_horizontal) {
    start_standing();
    hold_keys(BW_EXILE_KEY_LIE_DOWN, 30);
    assert_int_equal(player->sprite, 0);
}

TEST(aim_is_clamped_and_mirrored_with_suit) {
    start_standing();
    hold_keys(BW_EXILE_KEY_AIM_UP, 20);
    assert_int_equal(to_int8(game.player.aim), -63);
    assert_int_equal(game.player.aim_angle, 0xc1);
    tap_keys(BW_EXILE_KEY_TURN);
    assert_int_equal(game.player.aim_angle, 0xbf);
}

TEST(only_owned_weapon_can_be_selected) {
    start_standing();
    tap_keys(BW_EXILE_KEY_WEAPON_0 << BW_EXILE_WEAPON_ICER);
    assert_int_equal(game.kit.weapon, BW_EXILE_WEAPON_JETPACK);
    select_weapon(BW_EXILE_WEAPON_ICER);
    assert_int_equal(game.kit.weapon, BW_EXILE_WEAPON_ICER);
}

TEST(held_fire_key_shoots_every_5_ticks_for_6_energy) {
    start_standing();
    select_weapon(BW_EXILE_WEAPON_PISTOL);
    uint16_t initial_energy = game.kit.energy[BW_EXILE_WEAPON_PISTOL];
    hold_keys(FIRE, 11);
    assert_int_equal(count_objects(BW_EXILE_PISTOL_BULLET), 3);
    assert_int_equal(initial_energy - game.kit.energy[BW_EXILE_WEAPON_PISTOL], 18);
    assert_int_equal(last_events[BW_EXILE_STAGE_SOUND].values[0], BW_EXILE_SOUND_PISTOL);
}

TEST(shift_transfers_energy_to_selected_weapon) {
    start_standing();
    select_weapon(BW_EXILE_WEAPON_PISTOL);
    tap_keys(BW_EXILE_KEY_SHIFT | BW_EXILE_KEY_WEAPON_0);
    assert_int_equal(game.kit.energy[BW_EXILE_WEAPON_JETPACK], 0x2800);
    assert_int_equal(game.kit.energy[BW_EXILE_WEAPON_PISTOL], 0x1800);
}

static int measure_damage(uint8_t amount) {
    exile_update update;
    bwi_exile_update_init_game(&update, &game, &data, nullptr);
    player->energy = 255;
    bwi_exile_apply_damage(&update, EXILE_PLAYER_SLOT, amount);
    return 255 - player->energy;
}

TEST(damage_is_eightfold_without_working_suit) {
    start_at_height(SKY);
    assert_int_equal(measure_damage(5), 40);
    assert_int_equal(measure_damage(70), 140);
    game.kit.collected[EXILE_HAS_SUIT] = 0xff;
    assert_int_equal(measure_damage(5), 5);
    assert_in_range(0x1000 - game.kit.energy[BW_EXILE_WEAPON_SUIT], 10, 11);
}

TEST(impact_damage_leaves_1_energy) {
    start_at_height(FLOOR - 0x100);
    player->vy = 120;
    player->energy = 20;
    hold_keys(0, 1);
    assert_int_equal(event_counts[BW_EXILE_STAGE_DAMAGE], 1);
    assert_int_equal(player->energy, 1);
}

TEST(player_at_zero_energy_teleports) {
    start_standing();
    for (int attempt = 0; attempt < 20 && !game.player.rescues; attempt++) {
        player->energy = 0;
        hold_keys(0, 1);
    }
    assert_int_equal(game.player.rescues, 1);
    assert_int_equal(player->type, BW_EXILE_PLAYER);
    assert_true(player->flags & EXILE_TELEPORTING);
}

TEST(teleport_pops_remembered_positions) {
    start_standing();
    for (int i = 0; i < 2; i++) {
        tap_keys(BW_EXILE_KEY_REMEMBER);
        player->x += 0x1000;
    }
    for (int i = 1; i >= 0; i--) {
        tap_keys(BW_EXILE_KEY_TELEPORT);
        hold_keys(0, 34);
        assert_int_equal(get_high_byte(player->x), get_high_byte(X) + 0x10 * i);
    }
    assert_int_equal(game.kit.places_remembered, 0);
}

TEST(teleport_is_disabled_while_holding_object) {
    start_standing();
    take_from_pocket(BW_EXILE_EMPTY_FLASK);
    tap_keys(BW_EXILE_KEY_TELEPORT);
    assert_false(player->flags & EXILE_TELEPORTING);
}

TEST(touched_object_can_be_picked_up_and_pocketed) {
    start_standing();
    int slot = bw_exile_add(&game.world, BW_EXILE_REMOTE_CONTROL, X + 0x100, FLOOR - 0x80);
    for (int tick = 0; tick < 60 && is_negative(game.player.held); tick++)
        hold_keys(RIGHT | BW_EXILE_KEY_PICK_UP, 1);
    assert_int_equal(game.player.held, slot);
    tap_keys(BW_EXILE_KEY_STORE);
    assert_int_equal(game.kit.pockets_used, 1);
    assert_int_equal(game.kit.pockets[0], BW_EXILE_REMOTE_CONTROL);
    assert_int_equal(count_objects(BW_EXILE_REMOTE_CONTROL), 0);
}

TEST(pocketed_power_pod_recharges_jetpack) {
    start_standing();
    take_from_pocket(BW_EXILE_POWER_POD);
    tap_keys(BW_EXILE_KEY_STORE);
    assert_int_equal(game.kit.pockets_used, 0);
    assert_int_equal(game.kit.energy[BW_EXILE_WEAPON_JETPACK], 0x3800);
}

TEST(thrown_grenade_activates_and_explodes) {
    start_standing();
    bw_exile_object *grenade = take_from_pocket(BW_EXILE_INACTIVE_GRENADE);
    hold_keys(BW_EXILE_KEY_THROW, 1);
    assert_in_range(grenade->vx, 31, 41);
    assert_int_equal(grenade->type, BW_EXILE_ACTIVE_GRENADE);
    hold_keys(0, 98);
    assert_int_equal(grenade->type, BW_EXILE_EXPLOSION);
}

TEST(distant_object_is_demoted_and_promoted_at_rounded_position) {
    start_standing();
    bw_exile_add(&game.world, BW_EXILE_BOULDER, X + 0x20d0, FLOOR - 0x80);
    hold_keys(0, 4);
    assert_int_equal(last_events[BW_EXILE_STAGE_REMOVE].values[0], BW_EXILE_REMEMBERED);
    assert_int_equal(count_objects(BW_EXILE_BOULDER), 0);
    player->x += 0x1e00;
    hold_keys(0, 1);
    assert_int_equal(count_objects(BW_EXILE_BOULDER), 1);
    assert_int_equal(game.world.objects[last_events[BW_EXILE_STAGE_CREATE].values[0]].x,
                     X + 0x20c0);
}

TEST(object_is_lost_when_secondary_table_is_full) {
    start_standing();
    for (int i = 0; i < BW_EXILE_SECONDARY_SLOTS; i++)
        game.secondary.y[i] = 0x60;
    while (bw_exile_add(&game.world, BW_EXILE_BOULDER, X + 0x4000, SKY) != BW_NO_SLOT)
        ;
    hold_keys(0, 1);
    assert_int_equal(last_events[BW_EXILE_STAGE_REMOVE].values[0], BW_EXILE_LOST);
    assert_true(game.view.flash > 0);
}
