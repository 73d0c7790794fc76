/* Sites, tile routines and world events, on the built-in level. */
#include "core/exile/game/creatures/objects.h"
#include "core/exile/game/game_fixture.h"
#include "core/exile/game/level/level.h"
#include "core/exile/landscape/landscape.h"
#include "core/exile/landscape/level_data.h"
#include "core/exile/scratch/scratch.h"
#include "testing.h"

#include <string.h>

enum { HATCH_X = 215, HATCH_Y = 113, BIRDS_X = 159, BIRDS_Y = 95, NOT_SPAWNED = 0x80, OPENING = 2 };

static game_fixture fixture;

static uint8_t *visit_tile(int x, int y, uint8_t purpose) {
    fixture.update.tile.x = x;
    fixture.update.tile.y = y;
    fixture.update.tile_purpose = purpose;
    bwi_exile_visit_tile(&fixture.update);
    return &fixture.game.sites[fixture.update.tile.site];
}

static void touch_tile(int x, int y) {
    visit_tile(x, y, 0);
    fixture.update.tile_purpose = EXILE_FOR_COLLISION;
    bwi_exile_game_hooks.on_tile_contact(&fixture.update);
}

static void run_events(int tick_count) {
    for (int tick = 0; tick < tick_count; tick++) {
        fixture.game.world.frame++;
        bwi_exile_update_events(&fixture.update);
    }
}

static void init_far_from_sites(void) {
    game_fixture_init(&fixture, 20, 100);
    memcpy(fixture.game.world.random, "seed", 4);
}

TEST(each_built_in_site_has_one_mapped_tile) {
    int tile_counts[EXILE_SITE_DATA_SIZE] = {0};
    for (unsigned i = 0; i < 256 * 256; i++) {
        exile_tile tile = {.x = get_low_byte(i), .y = get_high_byte(i)};
        bwi_exile_look_up_tile(bwi_exile_resolve_data(nullptr), &tile);
        assert_true(!tile.site || tile.mapped);
        tile_counts[tile.site]++;
    }
    for (unsigned site = 1; site <= bwi_exile_built_in_sites.first_site[EXILE_MARKERS]; site++)
        assert_int_equal(tile_counts[site], site > EXILE_MAGGOT_SITE);
}

TEST(drawing_tile_spawns_site_object_once) {
    game_fixture_init(&fixture, HATCH_X, HATCH_Y);
    bw_exile_object *hatch = game_fixture_find_object(&fixture, BW_EXILE_METAL_HATCH);
    assert_non_null(hatch);
    assert_non_null(game_fixture_find_object(&fixture, BW_EXILE_SWITCH));
    assert_non_null(game_fixture_find_object(&fixture, BW_EXILE_PLACEHOLDER));
    assert_false(fixture.game.sites[hatch->site] & NOT_SPAWNED);

    hatch->y = 0;
    visit_tile(HATCH_X, HATCH_Y, EXILE_FOR_DRAWING);
    assert_null(game_fixture_find_object(&fixture, BW_EXILE_METAL_HATCH));
}

TEST(door_blocks_sight_until_switch_opens_it) {
    init_far_from_sites();
    visit_tile(HATCH_X, HATCH_Y, EXILE_FOR_SIGHT);
    assert_int_equal(fixture.update.tile.type, BW_EXILE_TILE_HULL_SHELF);
    bwi_exile_apply_switch(&fixture.update, 0, 0, 0, OPENING);
    visit_tile(HATCH_X, HATCH_Y, EXILE_FOR_SIGHT);
    assert_int_equal(fixture.update.tile.type, BW_EXILE_TILE_SPACE);
    assert_null(game_fixture_find_object(&fixture, BW_EXILE_METAL_HATCH));
}

TEST(unknown_switch_list_changes_no_site) {
    init_far_from_sites();
    bwi_exile_apply_switch(&fixture.update, 0, 255, 0, OPENING);
    assert_memory_equal(fixture.game.sites + 1, bwi_exile_built_in_sites.data + 1, 200);
}

TEST(tripwire_triggers_only_for_its_type) {
    init_far_from_sites();
    const uint8_t *gate = visit_tile(182, 195, 0);
    fixture.update.object.type = BW_EXILE_BOULDER;
    touch_tile(184, 195);
    assert_false(*gate & OPENING);
    fixture.update.object.type = BW_EXILE_PLAYER;
    for (int crossing = 0; crossing < 2; crossing++) {
        touch_tile(184, 195);
        assert_true(*gate & OPENING);
    }
}

TEST(wasp_and_triax_cannot_trigger_switches) {
    assert_true(bwi_exile_can_trigger_switches(BW_EXILE_BOULDER));
    assert_false(bwi_exile_can_trigger_switches(BW_EXILE_WASP));
    assert_false(bwi_exile_can_trigger_switches(BW_EXILE_TRIAX));
}

TEST(nest_spawns_at_most_its_count) {
    init_far_from_sites();
    for (int i = 0; i < 10; i++)
        visit_tile(BIRDS_X, BIRDS_Y, EXILE_FOR_DRAWING);
    int bird_count = 0;
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++)
        bird_count += fixture.game.world.objects[slot].type == BW_EXILE_GREEN_BIRD;
    assert_int_equal(bird_count, 3);
    assert_int_equal(*visit_tile(BIRDS_X, BIRDS_Y, 0), 0);
}

TEST(spores_impair_player_without_pill) {
    init_far_from_sites();
    bwi_exile_release_spores(&fixture.update, EXILE_PLAYER_SLOT, false);
    assert_int_equal(fixture.game.player.mushrooms[0], 63);
    assert_int_equal(fixture.game.player.stunned, 63);
    fixture.game.kit.collected[EXILE_HAS_MUSHROOM_PILL] = 0x80;
    bwi_exile_release_spores(&fixture.update, EXILE_PLAYER_SLOT, true);
    assert_int_equal(fixture.game.player.mushrooms[1], 63);
    assert_int_equal(fixture.game.player.jetpack_jammed, 0);
}

TEST(flood_rises_2_fractions_per_tick) {
    init_far_from_sites();
    uint16_t initial_waterline = fixture.game.world.waterlines[1];
    fixture.game.story.flood = 0x80;
    run_events(1000);
    assert_int_equal(fixture.game.world.waterlines[1], initial_waterline - 2000);
}

TEST(tide_range_is_under_half_tile) {
    init_far_from_sites();
    uint16_t max_y = 0, min_y = UINT16_MAX;
    for (int tick = 0; tick < 1000; tick++) {
        run_events(1);
        uint16_t level = fixture.game.world.waterlines[2];
        max_y = level > max_y ? level : max_y;
        min_y = level < min_y ? level : min_y;
    }
    assert_in_range(max_y - min_y, 32, 127);
}

TEST(stars_spawn_only_above_surface) {
    init_far_from_sites();
    run_events(50);
    assert_int_equal(fixture.game.particle_count, 0);
    game_fixture_init(&fixture, 20, EXILE_SURFACE_ROW - 8);
    run_events(50);
    assert_true(fixture.game.particle_count > 0);
}

TEST(clawed_robot_respawns_when_recharged) {
    init_far_from_sites();
    fixture.game.story.robot_presence[1] = 0;
    fixture.game.story.robot_charge[1] = 126;
    run_events(255);
    assert_non_null(game_fixture_find_object(&fixture, BW_EXILE_CYAN_CLAWED_ROBOT));
    assert_null(game_fixture_find_object(&fixture, BW_EXILE_RED_CLAWED_ROBOT));
    assert_int_equal(fixture.game.story.robot_presence[1], 1);
}

/* Users have compiled levels that were exported as bytes. */
TEST(level_struct_layout_is_stable) {
    assert_int_equal(offsetof(bw_exile_level, sites), 1024);
    assert_int_equal(sizeof(exile_wiring), 100);
    assert_int_equal(offsetof(bw_exile_level, sheet), 2176);
    assert_int_equal(sizeof(bw_exile_level), 7968);
}

TEST(game_init_copies_every_site) {
    static bw_exile_level level;
    memset(level.sites.data, UINT8_MAX, sizeof level.sites.data);
    bw_exile_game_init(&fixture.game, &(bw_exile_data){.level = &level});
    for (unsigned site = 0; site < sizeof fixture.game.sites; site++)
        assert_int_equal(fixture.game.sites[site], UINT8_MAX);
}

static uint8_t count_visit(void *context, uint8_t, uint8_t) {
    ++*(int *)context;
    return BW_EXILE_TILE_SPACE;
}

TEST(explosion_visits_9_tiles_or_3_in_column_0) {
    for (int column = 0; column < 2; column++) {
        int visit_count = 0;
        game_fixture_init_empty(&fixture);
        fixture.data = (bw_exile_data){.tile_source = count_visit, .tile_context = &visit_count};
        fixture.update.object =
            bwi_exile_new_object(BW_EXILE_EXPLOSION, 1, column << 8, GAME_FIXTURE_ROW << 8);
        bwi_exile_update_explosion(&fixture.update);
        assert_int_equal(visit_count, column ? 9 : 3);
    }
}

TEST(scream_beyond_timing_array_is_audible) {
    game_fixture_init_empty(&fixture);
    fixture.update.scream_count = BW_TIMING_SCREAMS;
    bwi_exile_play_scream(&fixture.update);
    assert_int_equal(get_scratch_index(&fixture.update), 0);
}

/* Returns site 0, which every switch controls, after the player has crossed a tripwire that
 * clears bits and has the trigger `type`. */
static uint8_t cross_tripwire(uint8_t type) {
    static bw_exile_level level;
    memcpy(level.map, bwi_exile_built_in_map, sizeof level.map);
    level.sites = bwi_exile_built_in_sites;
    level.wiring = bwi_exile_built_in_wiring;
    memset(level.sites.types, type, sizeof level.sites.types);
    init_far_from_sites();
    fixture.data.level = &level;
    unsigned position = 0;
    while (bw_exile_tile(&fixture.data, get_low_byte(position), get_high_byte(position)) %
               BW_EXILE_TILE_TYPES !=
           BW_EXILE_TILE_TRIPWIRE)
        assert_true(++position <= UINT16_MAX);
    *visit_tile(get_low_byte(position), get_high_byte(position), 0) = 3 << 1;
    fixture.game.sites[0] = 3;
    touch_tile(get_low_byte(position), get_high_byte(position));
    return fixture.game.sites[0];
}

TEST(tripwire_type_128_matches_any_type) {
    assert_int_equal(cross_tripwire(BW_EXILE_PLAYER), 0);
    assert_int_equal(cross_tripwire(127), 3);
    assert_int_equal(cross_tripwire(128), 0);
}

TEST(tile_purposes_are_distinct_bits) {
    const unsigned purpose_mask =
        EXILE_FOR_EVENTS | EXILE_FOR_COLLISION | EXILE_FOR_SIGHT | EXILE_FOR_DRAWING;
    assert_int_equal(count_bits(purpose_mask), 4);
}
