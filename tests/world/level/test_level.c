#include "beebworld/inspect.h"
#include "beebworld/level.h"
#include "testing.h"

#include <string.h>

enum { TILE = 256, MAX_TICKS = 40, SWITCHABLE_BITS = 3 };

static bw_world *open_game(const bw_games *games) {
    const char *scene = "{\"world\": \"exile\", \"start\": \"surface\"}";
    bw_error error;
    bw_world *world = bw_world_parse("scene", scene, strlen(scene), games, &error);
    if (!world)
        fail_msg("%s", error.message);
    return world;
}

static void move_into_tile(bw_exile_object *object, const bw_fixture *fixture) {
    object->x = (uint16_t)(fixture->x * TILE + TILE / 4);
    object->y = (uint16_t)(fixture->y * TILE + TILE / 8);
    object->vx = object->vy = 0;
}

/* Holds the player against the switch, and returns the site bytes from before the tick in which it
 * is pressed. */
static void press_switch(bw_exile_game *game, const bw_exile_data *data, const bw_fixture *source,
                         uint8_t *sites_before) {
    bw_exile_object *player = &game->world.objects[0];
    for (int tick = 0; tick < MAX_TICKS; tick++) {
        move_into_tile(player, source);
        for (int slot = 1; slot < BW_EXILE_SLOTS; slot++) {
            const bw_exile_object *object = &game->world.objects[slot];
            if (object->y >= TILE && object->type == BW_EXILE_SWITCH &&
                object->site == source->site) {
                player->x = object->x;
                /* A switch responds only after eight ticks without a press. */
                player->y = tick < MAX_TICKS / 2 ? object->y - 2 * TILE : object->y;
            }
        }
        memcpy(sites_before, game->sites, sizeof game->sites);
        assert_int_equal(bw_exile_game_tick(game, data, 0, nullptr), BW_OK);
        if ((game->sites[source->site] ^ sites_before[source->site]) & 1)
            return;
    }
    fail_msg("the switch at (%d, %d) was not pressed", source->x, source->y);
}

/* First gives every other site the opposite of the bits that the tripwire writes. */
static void cross_tripwire(bw_exile_game *game, const bw_exile_data *data, const bw_fixture *source,
                           uint8_t *sites_before) {
    for (size_t site = 1; site < sizeof game->sites; site++)
        if (site != source->site)
            game->sites[site] = source->action == BW_SWITCH_SET
                                    ? game->sites[site] & ~source->switch_bits
                                    : game->sites[site] | source->switch_bits;
    int type = source->trigger_type == BW_NO_TYPE ? BW_EXILE_PLAYER : source->trigger_type;
    int slot = type == BW_EXILE_PLAYER ? 0 : bw_exile_add(&game->world, type, 0, TILE);
    move_into_tile(&game->world.objects[slot], source);
    memcpy(sites_before, game->sites, sizeof game->sites);
    assert_int_equal(bw_exile_game_tick(game, data, 0, nullptr), BW_OK);
}

static bool has_link(const bw_level *level, size_t source, size_t target) {
    for (size_t i = 0; i < level->link_count; i++)
        if (level->links[i].source == source && level->links[i].target == target)
            return true;
    return false;
}

/* Returns the number of switches and tripwires. */
static int assert_wiring_matches_engine(const bw_exile_data *data) {
    bw_level *level = bw_exile_read_level(nullptr, data);
    int source_count = 0;
    for (size_t i = 0; i < level->fixture_count; i++) {
        const bw_fixture *source = &level->fixtures[i];
        if (source->action == BW_SWITCH_NONE)
            continue;
        static bw_exile_game game;
        uint8_t before[sizeof game.sites];
        bw_exile_game_init(&game, data);
        game.world.rules_off = BW_EXILE_WORLD_EVENTS | BW_EXILE_STRAYING;
        game.story.door_timer = UINT8_MAX; /* so that automatic doors stay as they are */
        bw_exile_add_player(&game.world, 0x4000, 0x1000);
        (source->kind == BW_FIXTURE_SWITCH ? press_switch : cross_tripwire)(&game, data, source,
                                                                            before);
        for (size_t j = 0; j < level->fixture_count; j++) {
            const bw_fixture *target = &level->fixtures[j];
            int changed = (game.sites[target->site] ^ before[target->site]) & SWITCHABLE_BITS;
            int expected = has_link(level, i, j) ? source->switch_bits : 0;
            if (target->site != source->site && changed != expected)
                fail_msg("(%d, %d) changed bits %d of (%d, %d); expected %d", source->x, source->y,
                         changed, target->x, target->y, expected);
        }
        source_count++;
    }
    bw_level_free(level);
    return source_count;
}

TEST(built_in_wiring_matches_the_engine) {
    assert_int_equal(assert_wiring_matches_engine(nullptr), 2);
}

TEST(original_wiring_matches_the_engine) {
    bw_games *games = bw_games_open(nullptr, nullptr);
    bw_world *world = open_game(games);
    bool has_game = strcmp(bw_world_fingerprint(world), "built-in") != 0;
    int source_count = has_game ? assert_wiring_matches_engine(bw_world_exile_data(world)) : 0;
    bw_world_free(world);
    bw_games_free(games);
    if (!has_game) {
        print_message("Skipped: BEEBWORLD_GAME has no Exile\n");
        skip();
    }
    assert_int_equal(source_count, 30);
}

static const bw_item *find_item(const bw_level *level, int type) {
    for (size_t i = 0; i < level->item_count; i++)
        if (level->items[i].type == type)
            return &level->items[i];
    return nullptr;
}

TEST(fixtures_follow_the_state) {
    bw_world *world = open_game(nullptr);
    bw_exile_game *game = bw_world_state(world, nullptr);
    bw_level *level = bw_world_read_level(world, nullptr);
    const bw_fixture lever = level->fixtures[level->links[0].source];
    const bw_fixture hatch = level->fixtures[level->links[0].target];
    assert_int_equal(lever.kind, BW_FIXTURE_SWITCH);
    assert_int_equal(hatch.type, BW_EXILE_METAL_HATCH);
    assert_int_equal(hatch.key, BW_EXILE_CYAN_KEY);
    assert_true(hatch.is_locked && !hatch.is_open && !lever.is_on);
    assert_string_equal(level->links[0].effect, "opens or closes");
    assert_int_equal(find_item(level, BW_EXILE_CYAN_KEY)->x, 42);
    assert_int_equal(find_item(level, BW_EXILE_INACTIVE_GRENADE)->location, BW_ITEM_IN_POCKET);
    bw_level_free(level);

    uint8_t before[sizeof game->sites];
    press_switch(game, bw_world_exile_data(world), &lever, before);
    level = bw_world_read_level(world, nullptr);
    assert_true(bw_level_find_fixture(level, lever.x, lever.y)->is_on);
    assert_true(bw_level_find_fixture(level, hatch.x, hatch.y)->is_open);
    assert_false(bw_level_find_fixture(level, lever.x, lever.y)->is_removed);
    bw_level_free(level);
    bw_world_free(world);
}

TEST(elite_has_no_level) {
    const char *scene = "{\"world\": \"elite\"}";
    bw_error error;
    bw_world *world = bw_world_parse("scene", scene, strlen(scene), nullptr, &error);
    assert_null(bw_world_read_level(world, &error));
    assert_int_equal(error.code, BW_ERROR_UNSUPPORTED);
    bw_world_free(world);
}

TEST(failures_accept_null_error) {
    const char *scene = "{\"world\": \"elite\"}";
    bw_world *elite = bw_world_parse("scene", scene, strlen(scene), nullptr, nullptr);
    bw_world *exile = open_game(nullptr);
    assert_null(bw_world_read_level(elite, nullptr));
    assert_null(bw_world_write_level(elite, false, nullptr));
    assert_null(bw_world_inspect(elite, exile, 0, nullptr));
    bw_world_free(exile);
    bw_world_free(elite);
}
