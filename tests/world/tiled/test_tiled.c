/* Tiled maps: reading, writing, selecting one for a world, and the built-in adventure. */
#include "beebworld/level.h"
#include "beebworld/tiled.h"
#include "scenes.h"
#include "testing.h"

#include <stdio.h>
#include <string.h>

static bw_error error;

#define PLAYER "{'id':1,'type':'player','x':0,'y':0}"
#define EMPTY_TILES "'data':[0,0,0,0,0,0,0,0]"

/* Returns a map of 8 by 1 tiles at (100, 90). The caller frees it. */
static char *format_map(const char *layer_members, const char *objects) {
    char source[2048];
    snprintf(source, sizeof source,
             "{'width':8,'height':1,'tilewidth':32,'tileheight':32,"
             "'properties':[{'name':'origin_x','value':100},{'name':'origin_y','value':90}],"
             "'tilesets':[{'firstgid':1,'source':'../exile.tsx'},{'firstgid':200,'name':'notes'}],"
             "'layers':[{'type':'imagelayer'},{'type':'tilelayer','width':8,'height':1,%s},"
             "{'type':'group','layers':[{'type':'objectgroup','objects':[%s]}]}]}",
             layer_members, objects);
    return replace_single_quotes(source);
}

static bw_world *open_map(const char *layer_members, const char *objects) {
    char *map = format_map(layer_members, objects);
    bw_world *world = bw_world_read("a.tmj", map, strlen(map), nullptr, &error);
    bw_free(map);
    return world;
}

/* Frees `map`. */
static bw_games *create_games(char *map) {
    bw_games *games = bw_games_new();
    if (!bw_games_add_bytes(games, "a.tmj", map, strlen(map), &error))
        fail_msg("%s", error.message);
    bw_free(map);
    return games;
}

static bw_world *read_scene(const char *source, const bw_games *games) {
    return bw_world_read("a.json", source, strlen(source), games, &error);
}

TEST(every_layer_encoding_gives_same_tiles) {
    static const char *const encodings[] = {
        "'data':[31,0,2147483684,1073741860,200,31,31,31]",
        "'compression':'','data':'HwAAAAAAAAAkAACAJAAAQMgAAAAfAAAAHwAAAB8AAAA='",
        "'compression':'zlib','data':'eJyTZ4AAFQaGBiB2OAFkyyNhAChYAk0='",
        "'compression':'gzip','data':'H4sIAAAAAAACA5NngAAVBoYGIHY4AWTLI2EAJ6wbISAAAAA='",
        "'compression':'zstd','data':'KLUv/SAgvQAAeB8AJAAAgCQAAEDIAAAAHwIAO/MHgAU='"};
    static const uint8_t expected[] = {0x1e, 0x19, 0xa3, 0x63, 0x19, 0x1e, 0x1e, 0x1e};
    for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++) {
        bw_world *world = open_map(encodings[i], PLAYER);
        assert_non_null(world);
        for (size_t x = 0; x < sizeof expected; x++)
            assert_int_equal(bw_exile_tile(bw_world_exile_data(world), (uint8_t)(100 + x), 90),
                             expected[x]);
        bw_world_free(world);
    }
}

TEST(errors_name_object_and_position) {
    static const char *const cases[][2] = {
        {PLAYER ",{'id':2,'name':'Up','type':'transporter','x':64,'y':0}",
         "\"destination\" is required"},
        {PLAYER ",{'id':2,'name':'Up','class':'metal-dor','x':64,'y':0}", "metal-door"},
        {PLAYER ",{'id':2,'name':'Up','type':'switch','x':64,'y':0,'properties':[{'name':'target','"
                "value':9}]}",
         "there is no object 9"},
        {PLAYER ",{'id':2,'name':'Up','type':'metal-door','x':64,'y':0,'properties':[{'name':'"
                "lockd','value':true}]}",
         "\"locked\""},
        {PLAYER ",{'id':2,'name':'Up','type':'boulder','x':64,'y':0},{'id':3,'type':'piano','x':70."
                "5,'y':1e1}",
         "overlaps"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(open_map(EMPTY_TILES, cases[i][0]));
        assert_contains(error.message, cases[i][1]);
        assert_contains(error.message, "object 2 \"Up\"");
        assert_contains(error.message, "(102, 90)");
    }
    assert_null(open_map("'data':[0,0,0,4,0,0,0,0]", PLAYER));
    assert_contains(error.message, "metal-door at tile (103, 90)");
    assert_null(read_scene("<?xml version=\"1.0\"?>\n<map version=\"1.8\"></map>", nullptr));
    assert_contains(error.message, "--export-map json");
}

TEST(saved_scene_resumes_only_on_its_level) {
    bw_games *games = create_games(format_map(EMPTY_TILES, PLAYER));
    bw_games *other_games = create_games(format_map("'data':[0,0,0,0,0,0,0,31]", PLAYER));
    bw_world *world = read_scene("{\"world\": \"exile\", \"start\": \"level\"}", games);
    assert_int_equal(bw_world_tick(world, (bw_input){BW_EXILE_KEY_RIGHT}, 20, &error), 20);
    char *saved = bw_world_write(world, false);
    bw_world *resumed = read_scene(saved, games);
    assert_int_equal(bw_world_hash(resumed), bw_world_hash(world));
    assert_null(read_scene(saved, other_games));
    assert_int_equal(error.code, BW_ERROR_LEVEL_MISMATCH);
    assert_null(read_scene(saved, nullptr));
    assert_int_equal(error.code, BW_ERROR_LEVEL_REQUIRED);
    bw_free(saved);
    bw_world_free(resumed);
    bw_world_free(world);
    bw_games_free(other_games);
    bw_games_free(games);
}

TEST(exported_region_has_same_model_as_original) {
    static const char scene[] = "{\"world\": \"exile\"}";
    bw_games *games = bw_games_open(nullptr, &error);
    bw_world *world = read_scene(scene, games);
    assert_non_null(world);
    char *map =
        bw_world_write_tiled_map(world, &(bw_tile_region){150, 60, 40, 50}, "a.png", &error);
    bw_world *copy = read_scene(map, games);
    assert_non_null(copy);
    bw_level *expected = bw_exile_read_level(nullptr, bw_world_exile_data(world));
    bw_level *actual = bw_exile_read_level(nullptr, bw_world_exile_data(copy));
    assert_memory_equal(actual->tiles, expected->tiles, sizeof actual->tiles);
    assert_int_equal(actual->link_count, expected->link_count);
    assert_int_equal(actual->fixture_count, expected->fixture_count);
    for (size_t i = 0; i < expected->fixture_count; i++) {
        const bw_fixture *a = &actual->fixtures[i], *b = &expected->fixtures[i];
        assert_true(a->site == b->site && a->site_byte == b->site_byte && a->type == b->type &&
                    a->spawn_type == b->spawn_type && a->trigger_type == b->trigger_type &&
                    a->destination_x == b->destination_x && a->destination_y == b->destination_y);
    }
    bw_level_free(actual);
    bw_level_free(expected);
    bw_free(map);
    bw_world_free(copy);
    bw_world_free(world);
    bw_games_free(games);
}

static bool is_door_open(const bw_world *world, uint8_t x, uint8_t y) {
    bw_level *level = bw_world_read_level(world, &error);
    assert_non_null(bw_level_find_fixture(level, x, y));
    bool is_open = bw_level_find_fixture(level, x, y)->is_open;
    bw_level_free(level);
    return is_open;
}

TEST(painted_switch_opens_painted_door) {
    bw_world *world = parse_test_world(
        "{'world':'exile','objects':[{'slot':0,'type':'player','x':'&8D40','y':'&6540'}]}");
    assert_step_succeeds(world, "{\"paint\":{\"x\":140,\"y\":100,\"rows\":[\"1e1e1e1e1e1e1e1e1e\","
                                "\"1e191988198319191e\",\"1e1e1e1e1e1e1e1e1e\"]}}");
    assert_int_equal(bw_world_tick(world, (bw_input){}, 5, &error), 5);
    assert_false(is_door_open(world, 145, 101));
    for (int tick = 0; tick < 200 && !is_door_open(world, 145, 101); tick++)
        assert_int_equal(bw_world_tick(world, (bw_input){BW_EXILE_KEY_RIGHT}, 1, &error), 1);
    assert_true(is_door_open(world, 145, 101));
    bw_world_free(world);
}

TEST(added_door_stays_in_its_tile) {
    bw_world *world = parse_test_world(
        "{'world':'exile','objects':[{'slot':0,'type':'player','x':'&8D40','y':'&4040'},"
        "{'type':'metal-door','x':'&8F00','y':'&4000'}]}");
    assert_int_equal(bw_world_tick(world, (bw_input){}, 10, &error), 10);
    size_t size;
    const bw_exile_world *state = bw_world_state(world, &size);
    assert_int_equal(state->objects[1].x >> 8, 0x8f);
    assert_int_equal(state->objects[1].y >> 8, 0x40);
    bw_world_free(world);
}

TEST(recorded_run_wins_adventure) {
    static const unsigned char source[] = {
#embed "../../../docs/adventure-run.json"
        , 0};
    bw_world *world = read_scene((const char *)source, nullptr);
    assert_non_null(world);
    size_t size;
    const bw_exile_game *game = bw_world_state(world, &size);
    assert_false(game->story.ship_leaving);
    assert_true(bw_world_run(world, BW_ALL_STEPS, nullptr, &error));
    assert_true(game->story.ship_leaving);
    bw_world_free(world);
}
