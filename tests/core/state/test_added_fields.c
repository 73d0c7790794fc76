/* Fields added after a release, tested on three releases of a synthetic world and on the real
 * ones. */
#include "core/state/snapshot.h"
#include "testing.h"
#include "world/fields.h"
#include "worlds.h"

#include <string.h>

typedef struct test_object {
    uint8_t x, colour;
} test_object;

typedef struct test_world {
    uint16_t wind;
    uint8_t frame, rain, score, level;
    test_object objects[2];
} test_world;

#define OLD(type, member) {#member, FIELD_OF(type, member)}
#define NEW(type, member) {#member, FIELD_OF(type, member), .flags = FIELD_ADDED}
#define OBJECTS(table) {"objects", FIELDS(table), GROUP_ARRAY_OF(test_world, objects)}

static const field first_world_fields[] = {OLD(test_world, frame)},
                   first_object_fields[] = {OLD(test_object, x)};
static const field game_fields[] = {OLD(test_world, score)},
                   second_object_fields[] = {NEW(test_object, colour), OLD(test_object, x)};
static const field second_world_fields[] = {OLD(test_world, frame), NEW(test_world, wind)};
static const field third_world_fields[] = {NEW(test_world, rain), OLD(test_world, frame),
                                           NEW(test_world, wind)};
static const field progress_fields[] = {
    {"level", FIELD_OF(test_world, level), .flags = FIELD_ADDED, .max = 9}};

static const field_group inner_groups[][2] = {
    {{"world", FIELDS(first_world_fields)}, OBJECTS(first_object_fields)},
    {{"world", FIELDS(second_world_fields)}, OBJECTS(second_object_fields)},
    {{"world", FIELDS(third_world_fields)}, OBJECTS(second_object_fields)}};
static const field_group game_groups[] = {{"game", FIELDS(game_fields)}};
static const field_group third_groups[] = {{"progress", FIELDS(progress_fields)},
                                           {"game", FIELDS(game_fields)}};
static const layout inner_layouts[] = {{nullptr, GROUPS(inner_groups[0])},
                                       {nullptr, GROUPS(inner_groups[1])},
                                       {nullptr, GROUPS(inner_groups[2])}};
static const layout releases[] = {{&inner_layouts[0], GROUPS(game_groups)},
                                  {&inner_layouts[1], GROUPS(game_groups)},
                                  {&inner_layouts[2], GROUPS(third_groups)}};

enum { RELEASE_COUNT = 3, KIND = 1, FORMAT_OFFSET = 7, HEADER_SIZE = 8, ENVELOPE_SIZE = 16 };

/* worlds[n] needs the fields of release n. */
static const test_world worlds[RELEASE_COUNT] = {
    {.frame = 1, .score = 2, .objects = {{3}, {4}}},
    {.frame = 1, .wind = 0x506, .objects = {{3}, {4, 7}}},
    {.rain = 8, .wind = 0x506, .level = 9}};

static uint8_t bytes[ANY_SNAPSHOT_MAX], resaved_bytes[ANY_SNAPSHOT_MAX];

static size_t save_snapshot(int release, const test_world *world, uint8_t *out) {
    return bwi_snapshot_save(&releases[release], KIND, world, out, sizeof bytes);
}

static bw_status load_snapshot(int release, test_world *world, size_t size) {
    *world = (test_world){0};
    return bwi_snapshot_load(&releases[release], KIND, world, bytes, size);
}

TEST(later_releases_preserve_hash_and_snapshot) {
    for (int first_release = 0; first_release < RELEASE_COUNT; first_release++) {
        size_t size = save_snapshot(first_release, &worlds[first_release], bytes);
        assert_int_equal(bytes[FORMAT_OFFSET], first_release ? 2 : 1);
        for (int release = first_release; release < RELEASE_COUNT; release++) {
            test_world loaded;
            assert_int_equal(load_snapshot(release, &loaded, size), BW_OK);
            assert_memory_equal(&loaded, &worlds[first_release], sizeof loaded);
            assert_int_equal(save_snapshot(release, &loaded, resaved_bytes), size);
            assert_memory_equal(resaved_bytes, bytes, size);
            assert_int_equal(bwi_layout_hash(&releases[release], &loaded),
                             bwi_hash_bytes(HASH_START, bytes + HEADER_SIZE, size - ENVELOPE_SIZE));
        }
    }
}

TEST(records_follow_base_fields) {
    uint64_t wind = bwi_hash_bytes(HASH_START, "world.wind", 10);
    uint64_t colour = bwi_hash_bytes(HASH_START, "objects.colour", 14);
    const uint8_t expected_body[] = {1, 3, 4, 0, wind, wind >> 8, 6, 5, colour, colour >> 8, 0, 7};
    assert_int_equal(save_snapshot(2, &worlds[1], bytes), ENVELOPE_SIZE + sizeof expected_body);
    assert_memory_equal(bytes + HEADER_SIZE, expected_body, sizeof expected_body);
}

TEST(unknown_record_returns_too_new) {
    test_world loaded;
    for (int first_release = 1; first_release < RELEASE_COUNT; first_release++)
        assert_int_equal(load_snapshot(first_release - 1, &loaded,
                                       save_snapshot(first_release, &worlds[first_release], bytes)),
                         BW_TOO_NEW);
}

TEST(rejects_truncated_or_out_of_range_record) {
    test_world loaded;
    size_t size = save_snapshot(1, &worlds[1], bytes) - 1;
    bwi_snapshot_update_checksum(bytes, size);
    assert_int_equal(load_snapshot(1, &loaded, size), BW_DAMAGED);
    assert_int_equal(load_snapshot(2, &loaded, save_snapshot(2, &(test_world){.level = 10}, bytes)),
                     BW_INVALID);
}

static void assert_scene_json(const layout *world_layout, const test_world *world,
                              const char *expected) {
    text_buffer actual = {0};
    bwi_write_layout_groups(&actual, world_layout, world);
    assert_string_equal(bwi_text_get_string(&actual), expected);
    bwi_text_free(&actual);
}

TEST(scene_omits_zero_added_field) {
    assert_scene_json(&releases[2], &worlds[1], "\"game\":{\"score\":0}");
    assert_scene_json(&releases[2], &worlds[2],
                      "\"progress\":{\"level\":9},\"game\":{\"score\":0}");
    assert_scene_json(
        &inner_layouts[2], &worlds[1],
        "\"world\":{\"frame\":1,\"wind\":1286},\"objects\":[{\"x\":3},{\"colour\":7,\"x\":4}]");
}

TEST(added_fields_fit_snapshot_and_have_unique_tags) {
    static any_world world;
    memset(&world, 0xff, sizeof world);
    world.exile_game.headless = false;
    for (const world_kind *kind = world_kinds; kind < world_kinds + WORLD_KINDS; kind++) {
        assert_int_not_equal(kind->save(&world, bytes, kind->snapshot_max), 0);
        bool used_tags[UINT16_MAX + 1] = {0};
        const field_group *group;
        for (unsigned index = 0; (group = bwi_layout_get_group(kind->world_layout, index));
             index++) {
            for (const field *descriptor = group->fields;
                 descriptor < group->fields + group->field_count; descriptor++) {
                if (!(descriptor->flags & FIELD_ADDED))
                    continue;
                if (used_tags[bwi_snapshot_get_tag(group, descriptor)])
                    fail_msg("%s.%s has the same tag as another field; rename it", group->name,
                             descriptor->name);
                used_tags[bwi_snapshot_get_tag(group, descriptor)] = true;
            }
        }
    }
}
