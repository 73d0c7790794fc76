/* Hashes and snapshots of all four kinds of world, through the public functions. */
#include "beebworld/elite_draw.h"
#include "core/elite/flight/fields.h"
#include "core/state/snapshot.h"
#include "render/exile/drawing.h"
#include "testing.h"
#include "worlds.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FOR_EACH_WORLD_KIND(kind)                                                                  \
    for (const world_kind *(kind) = world_kinds; (kind) < world_kinds + WORLD_KINDS; (kind)++)

static any_world world, other_world;
static uint8_t bytes[ANY_SNAPSHOT_MAX];
static const char *program_path;

static void start_and_run_world(const world_kind *kind, any_world *state, uint32_t seed,
                                uint32_t tick_count) {
    kind->start(state, seed);
    world_run(kind, state, seed, 0, tick_count, nullptr);
}

TEST(snapshot_has_documented_size) {
    static const size_t expected_sizes[WORLD_KINDS] = {351, 17512, 6194, 6536};
    FOR_EACH_WORLD_KIND(kind) {
        size_t size = expected_sizes[kind - world_kinds];
        start_and_run_world(kind, &world, 1, 20);
        memset(bytes, 0xee, sizeof bytes);
        assert_int_equal(kind->save(&world, bytes, size - 1), 0);
        assert_int_equal(bytes[0], 0xee);
        assert_int_equal(kind->save(&world, bytes, kind->snapshot_max), size);
        assert_int_equal(bytes[kind->snapshot_max - 1], 0xee);
    }
}

/* Sets every bit of `mask` that a stored field of `kind` occupies, and clears the others. */
static void fill_field_mask(const world_kind *kind, any_world *mask) {
    memset(mask, 0, sizeof *mask);
    const field_group *group;
    for (unsigned index = 0; (group = bwi_layout_get_group(kind->world_layout, index)); index++)
        for (const field *descriptor = group->fields;
             descriptor < group->fields + group->field_count; descriptor++)
            for (unsigned i = 0;
                 !(descriptor->flags & FIELD_VIEW) && i < group_count_elements(group); i++)
                for (unsigned j = 0; j < field_count_elements(descriptor); j++)
                    bwi_field_set_bits(descriptor, (uint8_t *)mask + group_get_offset(group, i), j,
                                       UINT32_MAX);
}

TEST(hash_depends_on_every_field_bit_and_no_other) {
    int mismatch_count = 0;
    FOR_EACH_WORLD_KIND(kind) {
        fill_field_mask(kind, &other_world);
        memset(&world, 0, sizeof world);
        uint8_t *state = (uint8_t *)&world;
        const uint8_t *field_mask = (const uint8_t *)&other_world;
        uint64_t zero_hash = kind->hash(&world);
        for (size_t offset = 0; offset < kind->size; offset++) {
            if (kind->size == sizeof world.exile_game &&
                offset == offsetof(bw_exile_game, headless))
                continue; /* it selects the fields */
            /* The screen and the heaps are large, so only one bit of each byte is tested. */
            bool in_large_array =
                kind->size == sizeof world.exile_game
                    ? offset - offsetof(bw_exile_game, screen) < sizeof world.exile_game.screen
                    : offset - offsetof(bw_elite_bubble, heap) < sizeof world.elite.heap;
            for (int bit = in_large_array ? 7 : 0; bit < 8; bit++) {
                state[offset] = (uint8_t)(1 << bit);
                bool affects_hash = kind->hash(&world) != zero_hash;
                if (affects_hash != ((field_mask[offset] & state[offset]) != 0) &&
                    mismatch_count++ < 100)
                    print_error("%s: byte %zu, bit %d\n", kind->name, offset, bit);
            }
            state[offset] = 0;
        }
    }
    assert_int_equal(mismatch_count, 0);
}

TEST(save_and_load_every_tick_preserves_results) {
    FOR_EACH_WORLD_KIND(kind) {
        for (uint32_t seed = 0; seed < BW_ELITE_VERSIONS; seed++) {
            kind->start(&other_world, seed);
            for (uint32_t tick = 0; tick < 300; tick++) {
                size_t size = kind->save(&other_world, bytes, sizeof bytes);
                memset(&other_world, 0xa5, sizeof other_world);
                assert_int_equal(kind->load(&other_world, bytes, size), BW_OK);
                world_run(kind, &other_world, seed, tick, tick + 1, nullptr);
            }
            start_and_run_world(kind, &world, seed, 300);
            assert_int_equal(kind->hash(&other_world), kind->hash(&world));
        }
    }
}

enum { RESUMED_SEED = 3, RESUMED_END = 400 };

/* The child process. `arguments` are a world kind, a start tick and the expected final hash. */
static int resume_snapshot(char **arguments) {
    const world_kind *kind = &world_kinds[strtoul(arguments[0], nullptr, 10)];
    if (kind->load(&world, bytes, fread(bytes, 1, sizeof bytes, stdin)) != BW_OK)
        return 1;
    world_run(kind, &world, RESUMED_SEED, (uint32_t)strtoul(arguments[1], nullptr, 10), RESUMED_END,
              nullptr);
    return kind->hash(&world) != strtoull(arguments[2], nullptr, 10);
}

TEST(snapshot_resumes_identically_in_another_process) {
    FOR_EACH_WORLD_KIND(kind) {
        start_and_run_world(kind, &other_world, RESUMED_SEED, RESUMED_END);
        /* At tick 1 newly added objects overlap, and at each of these ticks keys are held. */
        for (uint32_t tick = 1; tick < RESUMED_END; tick += 66) {
            start_and_run_world(kind, &world, RESUMED_SEED, tick);
            text_buffer command = {0};
            bwi_text_printf(&command, "'%s' %td %" PRIu32 " %" PRIu64, program_path,
                            kind - world_kinds, tick, kind->hash(&other_world));
            // NOLINTNEXTLINE(bugprone-command-processor)
            FILE *child = popen(command.chars, "w");
            assert_non_null(child);
            fwrite(bytes, 1, kind->save(&world, bytes, sizeof bytes), child);
            assert_int_equal(pclose(child), 0);
            bwi_text_free(&command);
        }
    }
}

static void assert_load_fails(const world_kind *kind, size_t size, bw_status expected_status) {
    memset(&other_world, 0x5a, sizeof other_world);
    assert_int_equal(kind->load(&other_world, bytes, size), expected_status);
    const uint8_t *actual_bytes = (const uint8_t *)&other_world;
    assert_true(actual_bytes[0] == 0x5a &&
                memcmp(actual_bytes, actual_bytes + 1, sizeof other_world - 1) == 0);
}

TEST(corrupt_snapshot_leaves_world_unchanged) {
    FOR_EACH_WORLD_KIND(kind) {
        start_and_run_world(kind, &world, 2, 50);
        size_t size = kind->save(&world, bytes, sizeof bytes);
        for (size_t offset = 0; offset < size;
             offset += offset < 400 || offset > size - 80 ? 1 : 61) {
            assert_load_fails(kind, offset, BW_DAMAGED);
            bytes[offset] ^= 1 << offset % 8;
            assert_load_fails(kind, size, BW_DAMAGED);
            bytes[offset] ^= 1 << offset % 8;
        }
        assert_load_fails(kind, size + 1, BW_DAMAGED);
    }
}

#if __has_builtin(__builtin_clear_padding)
#define CLEAR_PADDING(pointer) __builtin_clear_padding(pointer)
#else
#define CLEAR_PADDING(pointer) skip() /* clang lacks the builtin */
#endif

static void assert_fields_cover(const world_kind *kind, const any_world *non_padding) {
    fill_field_mask(kind, &other_world);
    memset((uint8_t *)&other_world + layout_get_fingerprint_offset(kind->world_layout), 0xff,
           BW_FINGERPRINT_SIZE);
    for (size_t offset = 0; offset < kind->size; offset++)
        if (((const uint8_t *)non_padding)[offset] != ((const uint8_t *)&other_world)[offset])
            fail_msg("%s: the fields do not cover byte %zu", kind->name, offset);
}

/* Only the fingerprint, `reserved`, `headless` and the unused high bits of a few wide members are
 * in no field.
 */
TEST(fields_cover_every_byte_except_padding) {
    memset(&world, 0xff, sizeof world);
    CLEAR_PADDING(&world.exile_game);
    world.exile.reserved = 0;
    world.exile_game.headless = false;
    world.exile_game.player.keys &= 0x7fffffff;
    world.exile_game.player.rescues &= 0xffffff;
    assert_fields_cover(&world_kinds[0], &world);
    assert_fields_cover(&world_kinds[1], &world);

    memset(&world, 0xff, sizeof world);
    CLEAR_PADDING(&world.elite_game);
    for (int slot = 0; slot < BW_ELITE_SLOTS; slot++)
        for (int axis = 0; axis < 3; axis++)
            world.elite.ships[slot].position[axis] &= 0xffffff;
    assert_fields_cover(&world_kinds[2], &world);
    assert_fields_cover(&world_kinds[3], &world);
}

TEST(wrong_kind_and_newer_format_return_distinct_statuses) {
    enum { FORMAT_OFFSET = 7 };
    FOR_EACH_WORLD_KIND(kind) {
        start_and_run_world(kind, &world, 2, 5);
        size_t size = kind->save(&world, bytes, sizeof bytes);
        FOR_EACH_WORLD_KIND(other_kind) {
            if (other_kind != kind)
                assert_load_fails(other_kind, size, BW_WRONG_KIND);
        }
        bytes[FORMAT_OFFSET]++;
        bwi_snapshot_update_checksum(bytes, size);
        assert_load_fails(kind, size, BW_TOO_NEW);
    }
}

TEST(rejects_well_formed_snapshot_of_invalid_world) {
    FOR_EACH_WORLD_KIND(kind) {
        start_and_run_world(kind, &world, 2, 5);
        if (strncmp(kind->name, "exile", 5) == 0)
            world.exile.objects[3].type = BW_EXILE_TYPES;
        else
            world.elite.heap_bottom++;
        assert_load_fails(kind, kind->save(&world, bytes, sizeof bytes), BW_INVALID);
    }
}

TEST(elite_snapshot_requires_matching_heap_sizes) {
    bw_elite_bubble *bubble = &world.elite;
    bw_elite_init(bubble, BW_ELITE_CASSETTE);
    bw_elite_blueprint larger_blueprint;
    assert_true(bw_elite_figures(bubble, nullptr, BW_ELITE_VIPER, &larger_blueprint));
    larger_blueprint.heap_size += 4;
    bw_elite_data data = {.blueprints[BW_ELITE_VIPER] = &larger_blueprint};
    bw_elite_ship viper = bw_elite_new_ship();
    assert_int_equal(bw_elite_add(bubble, &data, BW_ELITE_VIPER, &viper), 0);
    size_t size = bw_elite_save(bubble, bytes, sizeof bytes);
    assert_int_equal(bw_elite_load(&other_world.elite, nullptr, bytes, size), BW_INVALID);
    assert_int_equal(bw_elite_load(&other_world.elite, &data, bytes, size), BW_OK);
}

static void query_and_render_exile(const any_world *state, bool is_full_game) {
    static uint8_t colours[BW_EXILE_SCREEN_WIDTH * BW_EXILE_SCREEN_HEIGHT];
    const bw_exile_object *object = &state->exile.objects[1];
    bw_exile_waterline(&state->exile, object->x);
    bw_exile_wind(&state->exile, nullptr, object->x, object->y);
    bw_exile_describe(nullptr, object);
    if (is_full_game)
        bw_exile_game_screen(&state->exile_game, colours);
    canvas image = bwi_canvas_new(64, 48);
    map_view view = {.viewport = {object->x, object->y, 16, image.width, image.height, true},
                     .overlays = ~(unsigned)BW_SHOW_LEVEL, /* those layers need a bw_world */
                     .selected = 1,
                     .text_scale = 1,
                     .debug_info = (slot_debug_info[MAP_SLOTS]){}};
    exile_atlas *atlas = bwi_exile_atlas_new();
    bwi_exile_draw_map(&image, &(exile_picture){&view, &state->exile, nullptr, &(bw_exile_data){0}},
                       atlas);
    bwi_exile_atlas_free(atlas);
    bwi_canvas_free(&image);
}

static void query_and_render_elite(const bw_elite_bubble *bubble) {
    static bw_elite_screen screen;
    bw_elite_pen line_callback = bw_elite_screen_pen(&screen);
    bw_elite_look(bubble, nullptr, &line_callback);
    bw_elite_scan(bubble, 2, &(bw_elite_blip){0});
    bw_elite_read_memory(bubble, 0x900, bytes, 0x400);
    assert_int_equal(bw_elite_check(bubble, nullptr), BW_OK);
}

static void count_event(void *context, const bw_event *) {
    ++*(unsigned *)context;
}

TEST(observers_rendering_and_queries_have_no_side_effects) {
    FOR_EACH_WORLD_KIND(kind) {
        for (uint32_t seed = 0; seed < BW_ELITE_VERSIONS; seed++) {
            unsigned event_count = 0;
            kind->start(&world, seed);
            for (uint32_t tick = 0; tick < 1000; tick += 50) {
                world_run(kind, &world, seed, tick, tick + 50,
                          &(bw_observer){count_event, &event_count});
                if (strncmp(kind->name, "exile", 5) == 0)
                    query_and_render_exile(&world, kind->size == sizeof(bw_exile_game));
                else
                    query_and_render_elite(&world.elite);
            }
            start_and_run_world(kind, &other_world, seed, 1000);
            assert_true(event_count > 1000);
            assert_int_equal(kind->hash(&world), kind->hash(&other_world));
        }
    }
}

TEST(zeroed_observer_equals_null) {
    FOR_EACH_WORLD_KIND(kind) {
        kind->start(&world, 0);
        world_run(kind, &world, 0, 0, 200, &(bw_observer){0});
        start_and_run_world(kind, &other_world, 0, 200);
        assert_int_equal(kind->hash(&world), kind->hash(&other_world));
    }
}

TEST(violation_names_field_value_and_range) {
    bw_elite_game_init(&world.elite_game, BW_ELITE_DISC);
    layout_violation violation;
    assert_false(bwi_layout_find_violation(&bwi_elite_game_layout, &world, &violation));
    world.elite.player.roll = -128;
    assert_true(bwi_layout_find_violation(&bwi_elite_game_layout, &world, &violation));
    assert_null(violation.rule);
    assert_string_equal(violation.location.group->name, "player");
    assert_string_equal(violation.location.descriptor->name, "roll");
    assert_true(violation.value == -128 && violation.min == -127 && violation.max == 127);
}

TEST(violation_states_rule_between_fields) {
    bw_elite_game_init(&world.elite_game, BW_ELITE_DISC);
    layout_violation violation;
    world.elite.behaviour = false;
    assert_true(bwi_layout_find_violation(&bwi_elite_game_layout, &world, &violation));
    assert_contains(violation.rule, "bubble.behaviour");
    world.elite.heap_bottom--;
    assert_true(bwi_layout_find_violation(&bwi_elite_game_layout, &world, &violation));
    assert_contains(violation.rule, "bubble.heap_bottom");
}

TEST(library_version_matches_header) {
    assert_string_equal(bw_version(), BW_VERSION);
}

int main(int argc, char **argv) {
    if (argc == 4)
        return resume_snapshot(argv + 1);
    program_path = argv[0];
    return run_registered_tests(nullptr, nullptr);
}
