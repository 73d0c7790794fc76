/* The rules of each object type, in an empty stone chamber. The recorded digests test that they
 * match the original bit for bit. */
#include "testing.h"

#include "beebworld/exile_routine.h"
#include "core/exile/game/creatures/mood.h"
#include "core/exile/game/creatures/search.h"
#include "core/exile/game/fields.h"
#include "core/exile/game/level/site_bytes.h"

#include <stdlib.h>
#include <string.h>

enum { LEFT = 0x20, RIGHT = 0x30, TOP = 0x60, FLOOR = 0x64, TILE = 256, SITE = 200 };
enum { PLAYER_COLUMN = LEFT + 4, DRY_WATERLINE = 0xc000 };

static struct {
    bw_exile_game game;
    bw_exile_data data;
    bw_exile_type types[BW_EXILE_TYPES];
    uint8_t wall_column;
    unsigned created_counts[BW_EXILE_TYPES], sound_counts[BW_EXILE_SOUNDS],
        damage_totals[BW_EXILE_SLOTS];
} fixture;

static bw_exile_object *const player = &fixture.game.world.objects[EXILE_PLAYER_SLOT];

static uint8_t get_chamber_tile(void *, uint8_t x, uint8_t y) {
    bool inside = x >= LEFT && x < RIGHT && y >= TOP && y < FLOOR && x != fixture.wall_column;
    return inside ? BW_EXILE_TILE_SPACE : BW_EXILE_TILE_STONE;
}

static void record_event(void *, const bw_event *event) {
    if (event->stage == BW_EXILE_STAGE_CREATE)
        fixture.created_counts[event->values[1]]++;
    else if (event->stage == BW_EXILE_STAGE_SOUND)
        fixture.sound_counts[event->values[0]]++;
    else if (event->stage == BW_EXILE_STAGE_DAMAGE)
        fixture.damage_totals[event->values[0]] += (unsigned)event->values[1];
}

static void run_with_keys(uint32_t keys, int tick_count) {
    static const bw_observer observer = {record_event, nullptr};
    while (tick_count-- > 0) {
        player->energy = UINT8_MAX; /* prevents a rescue by teleport */
        assert_int_equal(bw_exile_game_tick(&fixture.game, &fixture.data, keys, &observer), BW_OK);
    }
}

static void run_ticks(int tick_count) {
    run_with_keys(0, tick_count);
}

static void set_waterlines(uint16_t y) {
    for (int range = 0; range < BW_EXILE_WATERLINES; range++) {
        fixture.game.world.waterlines[range] = y;
        fixture.game.story.water_targets[range] = get_high_byte(y);
    }
}

/* Puts the player near the left end, and runs until the screen has stopped scrolling. */
static int set_up_fixture(void **) {
    memset(&fixture, 0, sizeof fixture);
    fixture.data = (bw_exile_data){
        .tile_source = get_chamber_tile, .types = fixture.types, .type_count = BW_EXILE_TYPES};
    bw_exile_game_init(&fixture.game, &fixture.data);
    memcpy(fixture.game.world.random, "\x12\x34\x56\x78", 4);
    set_waterlines(DRY_WATERLINE);
    *player = bwi_exile_new_object(BW_EXILE_PLAYER, 0, PLAYER_COLUMN * TILE, FLOOR * TILE - 0xb0);
    run_ticks(40);
    return 0;
}

/* World events use the first free slots, so this takes the last. */
static bw_exile_object *add_object(int type, int x, int y) {
    uint8_t slot = BW_EXILE_SLOTS - 1;
    while (exile_is_active(&fixture.game.world.objects[slot]))
        slot--;
    bw_exile_object *object = &fixture.game.world.objects[slot];
    *object = bwi_exile_new_object((uint8_t)type, slot, (uint16_t)x, (uint16_t)y);
    return object;
}

/* Adds an object on the floor, `tile_offset` tiles to the player's right. */
static bw_exile_object *add_on_floor(int type, int tile_offset) {
    bw_exile_object *object = add_object(type, player->x + tile_offset * TILE, FLOOR * TILE);
    object->y -= exile_get_body(&fixture.data, object).height + BW_EXILE_PIXEL_HEIGHT;
    return object;
}

static bw_exile_object *add_overlapping(int type, const bw_exile_object *other) {
    return add_object(type, other->x + 0x20, other->y + 0x10);
}

static void assign_site(bw_exile_object *object, uint8_t site_byte) {
    object->site = SITE;
    fixture.game.sites[SITE] = site_byte;
}

static uint8_t get_slot(const bw_exile_object *object) {
    return (uint8_t)(object - fixture.game.world.objects);
}

static int get_distance(const bw_exile_object *object, const bw_exile_object *other) {
    return abs(object->x - other->x) + abs(object->y - other->y);
}

/* Runs until `object` is removed or changes type, or for `max_ticks`, and returns the tick
 * count. */
static int run_until_type_changes(const bw_exile_object *object, int max_ticks) {
    uint8_t type = object->type;
    int tick_count = 0;
    for (; tick_count < max_ticks && exile_is_active(object) && object->type == type; tick_count++)
        run_ticks(1);
    return tick_count;
}

TEST_WITH_SETUP(grenade_explodes_after_96_ticks_and_pushes_visible_objects, set_up_fixture) {
    fixture.wall_column = PLAYER_COLUMN + 3;
    bw_exile_object *grenade = add_on_floor(BW_EXILE_ACTIVE_GRENADE, 2);
    bw_exile_object *exposed = add_on_floor(BW_EXILE_BOULDER, 1),
                    *sheltered = add_on_floor(BW_EXILE_BOULDER, 4);
    assert_int_equal(run_until_type_changes(grenade, 200), 97);
    assert_int_equal(grenade->type, BW_EXILE_EXPLOSION);
    assert_int_equal(fixture.sound_counts[BW_EXILE_SOUND_EXPLOSION], 1);

    int exposed_x = exposed->x, sheltered_x = sheltered->x;
    run_ticks(4);
    assert_true(exposed->x < exposed_x - 32);
    assert_true(fixture.damage_totals[get_slot(exposed)] > 0);
    assert_int_equal(sheltered->x, sheltered_x);
    assert_int_equal(fixture.damage_totals[get_slot(sheltered)], 0);
}

TEST_WITH_SETUP(dropping_grenade_activates_it, set_up_fixture) {
    bw_exile_object *grenade = add_overlapping(BW_EXILE_INACTIVE_GRENADE, player);
    fixture.game.player.held = get_slot(grenade);
    run_ticks(20);
    assert_int_equal(grenade->type, BW_EXILE_INACTIVE_GRENADE);
    run_with_keys(BW_EXILE_KEY_DROP, 1);
    assert_int_equal(grenade->type, BW_EXILE_ACTIVE_GRENADE);
}

TEST_WITH_SETUP(explosion_in_last_column_terminates, set_up_fixture) {
    bw_exile_object *explosion = add_object(BW_EXILE_EXPLOSION, 0xff40, 0xff40);
    explosion->site = 3;
    assert_true(run_until_type_changes(explosion, 20) <= 4);
}

TEST_WITH_SETUP(pistol_bullet_does_10_damage_except_to_triax, set_up_fixture) {
    bw_exile_object *piano = add_on_floor(BW_EXILE_PIANO, 2);
    add_overlapping(BW_EXILE_PISTOL_BULLET, piano);
    run_ticks(1);
    assert_int_equal(fixture.damage_totals[get_slot(piano)], 10);

    bw_exile_object *triax = add_on_floor(BW_EXILE_TRIAX, -2);
    bw_exile_object *bullet = add_overlapping(BW_EXILE_PISTOL_BULLET, triax);
    run_ticks(1);
    assert_int_equal(fixture.damage_totals[get_slot(triax)], 0);
    assert_int_equal(bullet->type, BW_EXILE_PISTOL_BULLET);
}

TEST_WITH_SETUP(coronium_explosion_duration_follows_weight, set_up_fixture) {
    bw_exile_object *first = add_on_floor(BW_EXILE_CORONIUM_BOULDER, 3);
    bw_exile_object *second = add_overlapping(BW_EXILE_CORONIUM_BOULDER, first);
    run_ticks(1);
    assert_int_equal(second->type, BW_EXILE_EXPLOSION);
    assert_int_equal(second->site, 25);
}

TEST_WITH_SETUP(fire_turns_mushroom_ball_into_64_tick_crystal, set_up_fixture) {
    bw_exile_object *fire = add_on_floor(BW_EXILE_FIREBALL, 3);
    fire->target = 0;
    fire->timer = 1;
    bw_exile_object *ball = add_overlapping(BW_EXILE_RED_MUSHROOM_BALL, fire);
    run_ticks(1);
    assert_int_equal(ball->type, BW_EXILE_CORONIUM_CRYSTAL);
    assert_int_equal(run_until_type_changes(ball, 200), 64);
}

TEST_WITH_SETUP(fire_immunity_prevents_fire_damage, set_up_fixture) {
    fixture.game.kit.collected[EXILE_HAS_FIRE_IMMUNITY] = 0xff;
    add_overlapping(BW_EXILE_MOVING_FIREBALL, player);
    run_ticks(4);
    assert_int_equal(fixture.damage_totals[EXILE_PLAYER_SLOT], 0);
    fixture.game.kit.collected[EXILE_HAS_FIRE_IMMUNITY] = 0;
    run_ticks(4);
    assert_true(fixture.damage_totals[EXILE_PLAYER_SLOT] > 0);
}

TEST_WITH_SETUP(flask_fills_in_water_and_spills_on_impact, set_up_fixture) {
    set_waterlines(FLOOR * TILE - 0x80);
    bw_exile_object *flask = add_on_floor(BW_EXILE_EMPTY_FLASK, 2);
    run_ticks(1);
    assert_int_equal(flask->type, BW_EXILE_FULL_FLASK);
    set_waterlines(DRY_WATERLINE);
    assert_int_equal(run_until_type_changes(flask, 50), 50);
    flask->y -= 2 * TILE;
    assert_in_range(run_until_type_changes(flask, 200), 30, 100);
    assert_int_equal(flask->type, BW_EXILE_EMPTY_FLASK);
}

TEST_WITH_SETUP(held_key_is_added_to_kit, set_up_fixture) {
    bw_exile_object *key = add_overlapping(BW_EXILE_GREEN_KEY, player);
    fixture.game.player.held = get_slot(key);
    run_ticks(1);
    assert_false(exile_is_active(key));
    assert_true(exile_has_item(&fixture.game, 2));
}

TEST_WITH_SETUP(bird_approaches_and_damages_player, set_up_fixture) {
    bw_exile_object *bird =
        add_object(BW_EXILE_WHITE_BIRD, player->x + 3 * TILE, TOP * TILE + 0x80);
    run_ticks(400);
    assert_true(get_distance(bird, player) < 3 * TILE);
    assert_true(fixture.damage_totals[EXILE_PLAYER_SLOT] > 0);
    assert_int_equal(fixture.damage_totals[EXILE_PLAYER_SLOT] % 3, 0);
}

TEST_WITH_SETUP(piranha_cannot_steer_in_air, set_up_fixture) {
    bw_exile_object *fish = add_object(BW_EXILE_PIRANHA, player->x + 3 * TILE, TOP * TILE + 0x40);
    run_ticks(10);
    assert_int_equal(fish->vx, 0);
    assert_true(fish->vy >= 32);
}

TEST_WITH_SETUP(hive_spawns_only_without_predator, set_up_fixture) {
    assign_site(add_on_floor(BW_EXILE_LARGE_HIVE, 2), BW_EXILE_WASP << 2);
    run_ticks(64);
    assert_true(fixture.created_counts[BW_EXILE_WASP] > 0);

    set_up_fixture(nullptr);
    assign_site(add_on_floor(BW_EXILE_LARGE_HIVE, 2), BW_EXILE_WASP << 2);
    add_on_floor(BW_EXILE_BIG_FISH, 3);
    run_ticks(64);
    assert_int_equal(fixture.created_counts[BW_EXILE_WASP], 0);
}

TEST_WITH_SETUP(turret_fires_only_with_line_of_sight, set_up_fixture) {
    fixture.wall_column = PLAYER_COLUMN + 2;
    assign_site(add_on_floor(BW_EXILE_GREEN_TURRET, 3), BW_EXILE_ICER_BULLET << 1);
    run_ticks(200);
    assert_int_equal(fixture.created_counts[BW_EXILE_ICER_BULLET], 0);
    fixture.wall_column = 0;
    run_ticks(200);
    assert_true(fixture.created_counts[BW_EXILE_ICER_BULLET] > 0);
}

TEST_WITH_SETUP(disabled_turret_does_not_fire, set_up_fixture) {
    assign_site(add_on_floor(BW_EXILE_GREEN_TURRET, 3), BW_EXILE_ICER_BULLET << 1 | 1);
    run_ticks(400);
    assert_int_equal(fixture.created_counts[BW_EXILE_ICER_BULLET], 0);
}

TEST_WITH_SETUP(robot_is_destroyed_only_at_zero_energy, set_up_fixture) {
    bw_exile_object *robot = add_on_floor(BW_EXILE_RED_ROLLING_ROBOT, 3);
    robot->energy = 1;
    run_ticks(1);
    assert_int_equal(robot->energy, 70);
    robot->energy = 0;
    run_ticks(1);
    assert_int_equal(robot->type, BW_EXILE_EXPLOSION);
}

TEST_WITH_SETUP(low_energy_clawed_robot_teleports_away, set_up_fixture) {
    bw_exile_object *robot = add_on_floor(BW_EXILE_CYAN_CLAWED_ROBOT, 3);
    robot->energy = 100;
    run_ticks(1);
    assert_int_equal(fixture.game.story.robot_presence[1], 0);
    assert_in_range(run_until_type_changes(robot, 100), 16, 32);
    assert_false(exile_is_active(robot));
}

TEST_WITH_SETUP(green_slime_turns_yellow_after_eating_coronium, set_up_fixture) {
    bw_exile_object *slime = add_on_floor(BW_EXILE_GREEN_SLIME, 3);
    bw_exile_object *crystal = add_object(BW_EXILE_CORONIUM_CRYSTAL, slime->x + 0x60, slime->y);
    run_ticks(2);
    assert_int_equal(slime->type, BW_EXILE_YELLOW_SLIME);
    assert_false(exile_is_active(crystal));
}

TEST_WITH_SETUP(red_drop_turns_yellow_slime_into_coronium, set_up_fixture) {
    bw_exile_object *slime = add_on_floor(BW_EXILE_YELLOW_SLIME, 3);
    add_overlapping(BW_EXILE_RED_DROP, slime);
    run_ticks(1);
    assert_int_equal(slime->type, BW_EXILE_CORONIUM_BOULDER);
}

/* Returns the ticks that the imp takes to enter the pipe. */
static int run_fed_imp_into_pipe(int type) {
    static const uint8_t pipe = BW_EXILE_TILE_PIPE;
    static const bw_exile_patch patch = {&pipe, 1, 1, PLAYER_COLUMN + 2, FLOOR - 1};
    fixture.data.patches = &patch;
    fixture.data.patch_count = 1;
    bw_exile_object *imp = add_object(type, patch.x * TILE + 0x60, patch.y * TILE + 0x60);
    imp->flags &= ~EXILE_NEW;
    imp->sprite += 2; /* a walking frame, which is wide enough to touch the rim */
    imp->vy = 8;
    imp->state = EXILE_SCARED | 0x10;
    imp->tx = patch.x;
    imp->ty = patch.y;
    return run_until_type_changes(imp, 100);
}

TEST(fed_imp_throws_gift_while_count_is_nonzero) {
    static const uint8_t gifts[] = {BW_EXILE_POWER_POD, BW_EXILE_ACTIVE_GRENADE,
                                    BW_EXILE_ALIEN_WEAPON, BW_EXILE_ALIEN_WEAPON,
                                    BW_EXILE_ACTIVE_GRENADE};
    for (int imp_index = 0; imp_index < (int)COUNT_OF(gifts); imp_index++) {
        for (uint8_t gift_count = 0; gift_count <= 1; gift_count++) {
            set_up_fixture(nullptr);
            fixture.game.story.imp_gifts[imp_index] = gift_count;
            assert_true(run_fed_imp_into_pipe(BW_EXILE_RED_MAGENTA_IMP + imp_index) < 100);
            assert_int_equal(fixture.created_counts[gifts[imp_index]], gift_count);
            assert_int_equal(fixture.game.story.imp_gifts[imp_index], (uint8_t)(gift_count - 1));
        }
    }
}

TEST(imp_types_have_distinct_missiles_and_min_energy) {
    static const struct {
        uint8_t missile, min_energy;
    } imp_types[] = {{BW_EXILE_BLUE_MUSHROOM_BALL, 10},
                     {BW_EXILE_RED_BULLET, 80},
                     {BW_EXILE_CORONIUM_CRYSTAL, 70},
                     {BW_EXILE_RED_MUSHROOM_BALL, 20},
                     {BW_EXILE_RED_MUSHROOM_BALL, 19}};
    for (int imp_index = 0; imp_index < (int)COUNT_OF(imp_types); imp_index++) {
        set_up_fixture(nullptr);
        bw_exile_object *imp = add_on_floor(BW_EXILE_RED_MAGENTA_IMP + imp_index, 3);
        imp->energy = 1;
        run_ticks(1);
        assert_int_equal(imp->energy, imp_types[imp_index].min_energy);
        for (int tick = 0; tick < 2000 && !fixture.created_counts[imp_types[imp_index].missile];
             tick++)
            run_ticks(1);
        assert_int_equal(fixture.created_counts[imp_types[imp_index].missile], 1);
    }
}

TEST_WITH_SETUP(damage_lowers_and_time_raises_fluffy_mood, set_up_fixture) {
    bw_exile_object *fluffy = add_on_floor(BW_EXILE_FLUFFY, 3);
    for (int tick = 0; tick < 20; tick++) {
        fluffy->flags |= EXILE_DAMAGED;
        run_ticks(1);
    }
    assert_int_equal(fluffy->state & EXILE_MOOD, EXILE_SCARED);
    assert_true(fixture.sound_counts[BW_EXILE_SOUND_TRILL] >= 20);
    run_ticks(4000);
    assert_int_not_equal(fluffy->state & EXILE_MOOD, EXILE_SCARED);
}

TEST_WITH_SETUP(calling_whistle_activates_chatter_once_per_crystal, set_up_fixture) {
    bw_exile_object *chatter = add_on_floor(BW_EXILE_INACTIVE_CHATTER, 2);
    fixture.game.kit.collected[EXILE_HAS_CALLING_WHISTLE] = 0xff;
    fixture.game.story.chatter_reserve = 0;
    run_with_keys(BW_EXILE_KEY_WHISTLE_2, 1);
    assert_int_equal(chatter->type, BW_EXILE_INACTIVE_CHATTER);
    fixture.game.story.chatter_reserve = 1;
    run_ticks(1);
    assert_int_equal(chatter->type, BW_EXILE_CHATTER);
    assert_int_equal(fixture.game.story.chatter_reserve, 0);
}

TEST_WITH_SETUP(submerged_maggot_machine_starts_flood, set_up_fixture) {
    bw_exile_object *machine = add_on_floor(BW_EXILE_MAGGOT_MACHINE, 3);
    run_ticks(64);
    assert_int_equal(fixture.game.story.flood, 0);
    set_waterlines(TOP * TILE);
    assert_true(run_until_type_changes(machine, 100) <= 64);
    assert_true(is_negative(fixture.game.story.flood) &&
                is_negative(fixture.game.story.earthquake));
}

static bw_exile_object *add_door(uint8_t site_byte) {
    bw_exile_object *door = add_on_floor(BW_EXILE_METAL_DOOR, 2);
    assign_site(door, site_byte);
    door->state = FLOOR - 2;
    door->tx = UINT8_MAX;
    door->ty = 2;
    return door;
}

TEST_WITH_SETUP(remote_control_opens_door_only_with_key, set_up_fixture) {
    enum { LOCKED = 1, COLOUR = 1 };
    bw_exile_object *door = add_door(COLOUR << 4 | LOCKED);
    fixture.game.player.held = get_slot(add_overlapping(BW_EXILE_REMOTE_CONTROL, player));
    run_ticks(2);
    run_with_keys(BW_EXILE_KEY_FIRE, 1);
    run_ticks(30);
    assert_int_equal(door->tx, UINT8_MAX);

    fixture.game.kit.collected[COLOUR] = 0xff;
    run_with_keys(BW_EXILE_KEY_FIRE, 1);
    run_ticks(30);
    assert_int_equal(door->tx, 0);
    assert_int_equal(fixture.sound_counts[BW_EXILE_SOUND_LOCK], 1);
}

TEST_WITH_SETUP(door_is_destroyed_by_second_heavy_hit, set_up_fixture) {
    bw_exile_object *door = add_door(0x71);
    door->energy = 200;
    run_ticks(1);
    assert_int_equal(door->energy, UINT8_MAX);
    door->energy = 100;
    run_ticks(1);
    assert_int_equal(door->type, BW_EXILE_METAL_DOOR);
    door->energy = 100;
    run_ticks(1);
    assert_int_equal(door->type, BW_EXILE_EXPLOSION);
}

TEST(door_break_threshold_depends_on_colour) {
    static const uint8_t min_energy[] = {128, 116, 192, 128};
    for (int colour = 0; colour < 8; colour++) {
        set_up_fixture(nullptr);
        bw_exile_object *door = add_door(colour << 4 | 1);
        door->energy = min_energy[colour % 4];
        run_ticks(1);
        assert_false(fixture.game.sites[SITE] & EXILE_DOOR_BROKEN);
        door->energy = min_energy[colour % 4] - 1;
        run_ticks(1);
        assert_true(fixture.game.sites[SITE] & EXILE_DOOR_BROKEN);
    }
}

TEST_WITH_SETUP(switch_toggles_once_while_pressed, set_up_fixture) {
    bw_exile_object *switch_object = add_on_floor(BW_EXILE_SWITCH, 2);
    assign_site(switch_object, 0);
    for (int tick = 0; tick < 30; tick++) {
        switch_object->touching = EXILE_PLAYER_SLOT;
        run_ticks(1);
    }
    assert_int_equal(fixture.sound_counts[BW_EXILE_SOUND_CLICK], 1);
    assert_int_equal(fixture.game.sites[SITE] & 1, 1);
}

static void run_guard_routine(bw_exile_turn *turn) {
    ++*(int *)turn->context;
    turn->self->flags |= BW_EXILE_FLIP_X;
    if (bw_exile_turn_can_see(turn, EXILE_PLAYER_SLOT)) {
        assert_int_not_equal(bw_exile_turn_launch(turn, BW_EXILE_POWER_POD, -16, 0), BW_NO_SLOT);
        bw_exile_turn_hurt(turn, EXILE_PLAYER_SLOT, 7);
        bw_exile_turn_remove(turn);
    }
}

TEST_WITH_SETUP(custom_routine_replaces_original_routine, set_up_fixture) {
    int call_count = 0;
    fixture.types[BW_EXILE_ACTIVE_GRENADE].routine = run_guard_routine;
    fixture.types[BW_EXILE_ACTIVE_GRENADE].routine_context = &call_count;
    fixture.wall_column = PLAYER_COLUMN + 2;
    bw_exile_object *guard = add_on_floor(BW_EXILE_ACTIVE_GRENADE, 3);
    assert_int_equal(run_until_type_changes(guard, 200), 200);
    assert_int_equal(call_count, 200);
    assert_true(guard->flags & BW_EXILE_FLIP_X);

    fixture.wall_column = 0;
    run_ticks(1);
    assert_false(exile_is_active(guard));
    assert_int_equal(fixture.created_counts[BW_EXILE_POWER_POD], 1);
    assert_int_equal(fixture.damage_totals[EXILE_PLAYER_SLOT], 7);
}

TEST_WITH_SETUP(forwarding_routine_preserves_state, set_up_fixture) {
    for (int type = 1; type < BW_EXILE_TYPES; type++) {
        uint64_t hashes[2];
        for (int attached = 0; attached < 2; attached++) {
            set_up_fixture(nullptr);
            fixture.types[type].routine = attached ? bw_exile_turn_as_original : nullptr;
            add_on_floor(type, 1);
            run_ticks(100);
            hashes[attached] = bwi_layout_hash(&bwi_exile_game_layout, &fixture.game);
        }
        if (hashes[0] != hashes[1])
            fail_msg("%s", bw_exile_type_name(type));
    }
}

static void assert_objects_valid(void) {
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
        assert_true(fixture.game.world.objects[slot].type < BW_EXILE_TYPES);
        assert_true(fixture.game.world.objects[slot].sprite < BW_EXILE_SPRITES);
    }
}

static void write_random_bytes(bw_exile_turn *turn) {
    for (size_t i = 0; i < sizeof(bw_exile_object); i++)
        ((uint8_t *)turn->self)[i] = bw_exile_turn_random(turn);
    assert_int_equal(bw_exile_turn_launch(turn, BW_EXILE_TYPES, 0, 0), BW_NO_SLOT);
    assert_false(bw_exile_turn_can_see(turn, BW_EXILE_SLOTS));
    bw_exile_turn_hurt(turn, -1, 1);
    bw_exile_turn_as_original(turn);
}

TEST_WITH_SETUP(routine_writing_random_bytes_leaves_valid_game, set_up_fixture) {
    for (int type = 1; type < BW_EXILE_TYPES; type++)
        fixture.types[type].routine = write_random_bytes;
    for (int tick = 0; tick < 5000; tick++) {
        bw_exile_add(&fixture.game.world, 1 + tick % (BW_EXILE_TYPES - 1), player->x, player->y);
        run_ticks(1);
        assert_objects_valid();
    }
}

/* Most useful under the sanitizers: the original would overrun its tables in many of these
 * cases. */
TEST_WITH_SETUP(random_objects_and_sites_leave_valid_game, set_up_fixture) {
    for (uint64_t case_index = 0; case_index < 1500; case_index++) {
        rng_state generator = bwi_rng_seed_case(5, case_index);
        bw_exile_object *objects = fixture.game.world.objects;
        for (size_t i = 0; i < sizeof fixture.game.sites; i++)
            fixture.game.sites[i] = bwi_rng_next_byte(&generator);
        for (int slot = 1; slot < BW_EXILE_SLOTS; slot++) {
            bw_exile_object *object = &objects[slot];
            for (size_t i = 0; i < sizeof(bw_exile_object); i++)
                ((uint8_t *)object)[i] = bwi_rng_next_byte(&generator);
            object->type %= BW_EXILE_TYPES;
            object->sprite %= BW_EXILE_SPRITES;
            object->flags &= ~(EXILE_TELEPORTING | EXILE_PENDING_REMOVAL);
            object->touching &= BW_EXILE_NOT_TOUCHING | (BW_EXILE_SLOTS - 1);
            if (case_index % 8 != 0) {
                object->x = LEFT * TILE + object->x % (8 * TILE);
                object->y = TOP * TILE + object->y % (4 * TILE);
            }
        }
        *player =
            bwi_exile_new_object(BW_EXILE_PLAYER, 0, PLAYER_COLUMN * TILE, (FLOOR - 1) * TILE);
        run_ticks(4);
        assert_objects_valid();
    }
}
