/* The rules of Elite's drawing, one at a time. */
#include "compare/lockstep/elite/draw/cases.h"
#include "core/elite/bubble/loop.h"
#include "core/elite/bubble/memory.h"
#include "core/elite/draw/internal.h"
#include "core/elite/models/models.h"
#include "testing.h"

#include <math.h>
#include <string.h>

#define FOR_EACH_VERSION(version)                                                                  \
    for (unsigned(version) = 0; (version) < BW_ELITE_VERSIONS; (version)++)

/* A cube, with its faces in the order -x, +x, -y, +y, -z, +z. */
static bw_elite_vertex cube_vertices[8];
static bw_elite_edge cube_edges[12];
static bw_elite_face cube_faces[6];
static const bw_elite_model cube = {cube_vertices,     cube_edges, cube_faces, 8, 12, 6,
                                    .dot_distance = 20};
static const bw_elite_data cube_data = {.models = {[BW_ELITE_VIPER] = &cube}};

static int build_cube(void **) {
    int edge = 0;
    for (int corner = 0; corner < 8; corner++) {
        bw_elite_vertex *vertex = &cube_vertices[corner];
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            int high = corner >> axis & 1, face = 2 * axis + high;
            vertex->at[axis] = cube_faces[face].normal[axis] = (int16_t)(high ? 64 : -64);
            vertex->faces[axis] = vertex->faces[3] = (uint8_t)face;
            vertex->visibility = cube_faces[face].visibility = 31;
        }
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            if (!(corner >> axis & 1))
                cube_edges[edge++] =
                    (bw_elite_edge){{(uint8_t)corner, (uint8_t)(corner | 1 << axis)},
                                    {vertex->faces[(axis + 1) % AXIS_COUNT],
                                     vertex->faces[(axis + 2) % AXIS_COUNT]},
                                    axis == AXIS_X ? 10 : 31};
    }
    return 0;
}

static bw_elite_bubble bubble;
static bw_elite_screen screen;
static bw_elite_stroke strokes[1024];
static int stroke_count;

static void record_stroke(void *, const bw_elite_stroke *stroke) {
    strokes[stroke_count++ % COUNT_OF(strokes)] = *stroke;
    bw_elite_plot(&screen, stroke);
}

static const bw_elite_pen line_callback = {record_stroke, nullptr};

static void set_position(bw_elite_ship *ship, int32_t x, int32_t y, int32_t z) {
    ship->position[AXIS_X] = bw_elite_coordinate(x);
    ship->position[AXIS_Y] = bw_elite_coordinate(y);
    ship->position[AXIS_Z] = bw_elite_coordinate(z);
}

static void add_ship(unsigned type, int32_t x, int32_t y, int32_t z) {
    bw_elite_ship ship = bw_elite_new_ship();
    set_position(&ship, x, y, z);
    assert_true(bw_elite_add(&bubble, nullptr, type, &ship) >= 0);
}

static void start_fixture(unsigned version, unsigned type, int32_t x, int32_t y, int32_t z) {
    bw_elite_init(&bubble, version);
    add_ship(type, x, y, z);
    memset(&screen, 0, sizeof screen);
}

static int render_view(const bw_elite_data *data) {
    memset(&screen, 0, sizeof screen);
    stroke_count = 0;
    bw_elite_look(&bubble, data, &line_callback);
    return stroke_count;
}

static int count_lit_pixels(void) {
    int count = 0;
    for (int y = 0; y < BW_ELITE_VIEW_HEIGHT; y++)
        for (int x = 0; x < BW_ELITE_VIEW_WIDTH; x++)
            count += screen.pixels[y][x] != 0;
    return count;
}

TEST(cube_has_one_to_three_visible_faces) {
    FOR_EACH_VERSION(version) {
        start_fixture(version, BW_ELITE_VIPER, 0, 0, 1000);
        assert_int_equal(render_view(&cube_data), 4);
        start_fixture(version, BW_ELITE_VIPER, 300, 0, 1000);
        assert_int_equal(render_view(&cube_data), 7);
        start_fixture(version, BW_ELITE_VIPER, 300, 200, 1000);
        assert_int_equal(render_view(&cube_data), 9);
    }
}

TEST(distance_reduces_detail_then_draws_dot) {
    FOR_EACH_VERSION(version) {
        start_fixture(version, BW_ELITE_VIPER, 0, 0, 11 * 128 - 1);
        assert_int_equal(render_view(&cube_data), 4);
        start_fixture(version, BW_ELITE_VIPER, 0, 0, 11 * 128);
        assert_int_equal(render_view(&cube_data), 2);
        start_fixture(version, BW_ELITE_VIPER, 0, 0, 21 * 256);
        assert_int_equal(render_view(&cube_data), 2);
        assert_int_equal(strokes[0].y1, bwi_elite_styles[version].height / 2);
        assert_int_equal(strokes[1].y2, bwi_elite_styles[version].height / 2 + 1);
        assert_int_equal(strokes[0].x1 + strokes[0].x2, 128 + 131);
        start_fixture(version, BW_ELITE_VIPER, 0, 0, 0xc000);
        assert_int_equal(render_view(&cube_data), 0);
    }
}

TEST(each_view_draws_only_its_quadrant) {
    static const int32_t positions[][2] = {{0, 900}, {0, -900}, {-900, 0}, {900, 0}};
    for (unsigned index = 0; index < 4; index++) {
        start_fixture(BW_ELITE_CASSETTE, BW_ELITE_VIPER, positions[index][0], 0,
                      positions[index][1]);
        for (uint8_t view = 0; view < 4; view++) {
            bubble.player.view = view;
            assert_int_equal(render_view(&cube_data), view == index ? 4 : 0);
        }
    }
}

TEST(redraw_erases_previous_lines) {
    for (unsigned version = 0; version < BW_ELITE_NES; version++) {
        start_fixture(version, BW_ELITE_VIPER, 0, 0, 100);
        bubble.ships[0].flags |= BW_ELITE_FIRING;
        for (int32_t z = 100; z < 30000; z += z / 2) {
            set_position(&bubble.ships[0], z / 5, z / 7, z);
            bw_elite_draw_ships(&bubble, nullptr, &line_callback, nullptr);
            assert_int_not_equal(count_lit_pixels(), 0);
        }
        set_position(&bubble.ships[0], 0, 0, -100);
        bw_elite_draw_ships(&bubble, nullptr, &line_callback, nullptr);
        assert_int_equal(count_lit_pixels(), 0);
        assert_int_equal(bubble.ships[0].flags & (BW_ELITE_DRAWN | BW_ELITE_FIRING), 0);
    }
}

TEST(full_heap_omits_last_edges) {
    const bw_elite_blueprint small_blueprint = {.heap_size = 1 + 4 * 5};
    bw_elite_data data = cube_data;
    data.blueprints[BW_ELITE_VIPER] = &small_blueprint;
    FOR_EACH_VERSION(version) {
        bw_elite_init(&bubble, version);
        bw_elite_ship ship = bw_elite_new_ship();
        set_position(&ship, 300, 200, 1000);
        bw_elite_add(&bubble, &data, BW_ELITE_VIPER, &ship);
        assert_int_equal(render_view(&data), version == BW_ELITE_NES ? 9 : 5);
    }
}

TEST(laser_is_first_line_and_ends_at_opposite_edge) {
    start_fixture(BW_ELITE_6502SP, BW_ELITE_COBRA_MK3_TRADER, -100, 0, 0x340);
    bubble.ships[0].flags |= BW_ELITE_FIRING;
    render_view(nullptr);
    assert_int_equal(strokes[0].x2, 255);
    assert_int_equal(strokes[0].y2, 0x40);
    assert_int_equal(strokes[0].ink, ELITE_PATTERN_RED);
    assert_int_equal(strokes[1].ink, ELITE_PATTERN_CYAN);
}

static bool clip_line(int x1, int y1, int x2, int y2, uint8_t line[LINE_BYTES]) {
    elite_drawing drawing;
    bw_elite_init(&bubble, BW_ELITE_CASSETTE);
    bwi_elite_begin_drawing(&drawing, &bubble, nullptr, nullptr);
    return bwi_elite_clip_line(&drawing, (elite_point){(uint16_t)x1, (uint16_t)y1},
                               (elite_point){(uint16_t)x2, (uint16_t)y2}, line);
}

TEST(clipping_moves_endpoint_along_line) {
    uint8_t line[LINE_BYTES];
    assert_true(clip_line(-100, 0, 100, 100, line));
    assert_memory_equal(line, ((uint8_t[]){0, 50, 100, 100}), LINE_BYTES);
    assert_true(clip_line(10, 100, 10, 500, line));
    assert_int_equal(line[Y1], 191);
    assert_int_equal(line[Y2], 100);
    assert_false(clip_line(-5, 10, -300, 100, line));
    assert_false(clip_line(-50, 10, 10, -50, line));
}

TEST(line_omits_one_endpoint_except_on_nes) {
    FOR_EACH_VERSION(version) {
        memset(&screen, 0, sizeof screen);
        bw_elite_plot(&screen,
                      &(bw_elite_stroke){10, 50, 30, 43, 0x55, .version = (uint8_t)version});
        assert_int_equal(count_lit_pixels(), version == BW_ELITE_NES ? 21 : 20);
        assert_int_equal(screen.pixels[50][10], 1);
    }
}

TEST(planet_side_count_increases_with_radius) {
    static const int32_t distances[] = {2000000, 300000, 90000}, side_counts[] = {8, 16, 32};
    for (int index = 0; index < 3; index++) {
        start_fixture(BW_ELITE_CASSETTE, BW_ELITE_PLANET_CRATER, 0, 0, distances[index]);
        assert_int_equal(render_view(nullptr), 2 * side_counts[index]);
        assert_in_range(strokes[0].y1 - 96, 0x600000 / distances[index] - 2,
                        0x600000 / distances[index] + 1);
        bubble.ships[0].roof[AXIS_Z] = SIGN16 | 1; /* the crater is now on the far side */
        assert_int_equal(render_view(nullptr), side_counts[index]);
    }
    start_fixture(BW_ELITE_ELECTRON, BW_ELITE_PLANET, 0, 0, 90000);
    assert_int_equal(render_view(nullptr), 16);
}

TEST(sun_fills_disc_and_consumes_random_numbers) {
    FOR_EACH_VERSION(version) {
        start_fixture(version, BW_ELITE_PLANET, 0, 0, -90000);
        add_ship(BW_ELITE_SUN, 0, 0, 0x600000 / 50);
        memcpy(bubble.random, "seed", 4);
        bw_elite_bubble expected = bubble;
        render_view(nullptr);
        assert_memory_equal(&bubble, &expected, sizeof bubble);
        if (version == BW_ELITE_ELECTRON) {
            assert_int_equal(count_lit_pixels(), 0);
            continue;
        }
        assert_in_range(count_lit_pixels(), 3.14 * 49 * 49, 3.15 * 53 * 53);
        elite_drawing drawing;
        bwi_elite_begin_drawing(&drawing, &bubble, nullptr, nullptr);
        bwi_elite_draw_body(&drawing, 1, &bubble.ships[1]);
        assert_memory_not_equal(bubble.random, "seed", 4);
    }
}

TEST(scanner_scales_z_by_quarter_and_y_by_half) {
    bw_elite_blip blip;
    start_fixture(BW_ELITE_CASSETTE, BW_ELITE_VIPER, 10 * 256, 20 * 256, 40 * 256);
    assert_true(bw_elite_scan(&bubble, 0, &blip));
    assert_int_equal(blip.x, 123 + 10);
    assert_int_equal(blip.foot, 220 - 10);
    assert_int_equal(blip.y, 220 - 10 - 10);
    set_position(&bubble.ships[0], 0, 0, 64 * 256);
    assert_false(bw_elite_scan(&bubble, 0, &blip));
    assert_false(bw_elite_scan(&bubble, 1, &blip));
    assert_false(bw_elite_scan(&bubble, -1, &blip));
    assert_false(bw_elite_scan(&bubble, BW_ELITE_SLOTS, &blip));
}

TEST(ntsc_scanner_is_six_rows_higher) {
    bw_elite_blip pal, ntsc;
    start_fixture(BW_ELITE_NES, BW_ELITE_VIPER, 10 * 256, 20 * 256, 20 * 256);
    assert_true(bw_elite_scan(&bubble, 0, &pal));
    bubble.variant_rules = BW_ELITE_HIGH_SCANNER;
    assert_true(bw_elite_scan(&bubble, 0, &ntsc));
    assert_int_equal(ntsc.x, pal.x);
    assert_int_equal(ntsc.y, pal.y - 6);
    assert_int_equal(ntsc.foot, pal.foot - 6);
}

TEST(rejects_model_with_missing_vertex_or_face) {
    bw_elite_model model = cube;
    assert_int_equal(bw_elite_check_model(&model), BW_OK);
    model.vertex_count = 7;
    assert_string_equal(bwi_elite_find_model_error(&model), "an edge names a missing vertex");
    model = cube;
    model.face_count = 5;
    assert_string_equal(bwi_elite_find_model_error(&model), "a vertex names a missing face");
    model = cube;
    model.gun_vertex = 8;
    assert_int_equal(bw_elite_check_model(&model), BW_INVALID);
    assert_int_equal(bw_elite_check_model(nullptr), BW_INVALID);
}

/* With a heap too large to fill, the length byte gives the line count that a model needs. */
TEST(built_in_models_are_valid_and_fit_smallest_heaps) {
    const bw_elite_blueprint large_blueprint = {.heap_size = 197};
    rng_state rng = bwi_rng_seed_case(1, 0);
    for (unsigned type = 1; type < BW_ELITE_SHIP_TYPES; type++) {
        const bw_elite_model *model = elite_get_built_in_model(type);
        assert_int_equal(bw_elite_check_model(model), BW_OK);
        int size = bwi_elite_get_built_in_blueprint(BW_ELITE_DISC, type).heap_size;
        assert_true(7 + 4 * model->explosion_vertices <= size);

        const bw_elite_data data = {.blueprints = {[BW_ELITE_VIPER] = &large_blueprint},
                                    .models = {[BW_ELITE_VIPER] = model}};
        bw_elite_init(&bubble, BW_ELITE_CASSETTE);
        bw_elite_ship initial_ship = bw_elite_new_ship(), *ship = &bubble.ships[0];
        set_position(&initial_ship, 0, 0, 1200);
        bw_elite_add(&bubble, &data, BW_ELITE_VIPER, &initial_ship);
        for (int turn = 0; turn < 1000; turn++) {
            bwi_elite_rotate_pair(ship->roof,
                                  bwi_rng_next_one_in(&rng, 3) ? ship->side : ship->nose, false);
            bwi_elite_tidy_ship(ship);
            bw_elite_draw_ships(&bubble, &data, nullptr, nullptr);
            assert_in_range(bwi_elite_get_heap(&bubble, 0)[0], 1 + 4 * 3, size);
        }
    }
}

/* The random bubbles have random length bytes and lines in their heaps. */
TEST(drawing_changes_only_heaps_and_two_flags) {
    FOR_EACH_VERSION(version) {
        for (uint64_t index = 0; index < 2000; index++) {
            elite_case test_case;
            bwi_elite_make_case(&(elite_case_options){version, .seed = 9}, index, &test_case);
            bubble = test_case.bubble;
            bw_elite_look(&bubble, &test_case.data, &line_callback);
            bw_elite_draw_ships(&bubble, &test_case.data, &line_callback, nullptr);
            assert_int_equal(bw_elite_check(&bubble, &test_case.data), BW_OK);
            memcpy(bubble.heap, test_case.bubble.heap, sizeof bubble.heap);
            memcpy(bubble.station_heap, test_case.bubble.station_heap, sizeof bubble.station_heap);
            for (int slot = 0; slot < BW_ELITE_SLOTS; slot++)
                bubble.ships[slot].flags ^=
                    (bubble.ships[slot].flags ^ test_case.bubble.ships[slot].flags) &
                    (BW_ELITE_DRAWN | BW_ELITE_FIRING);
            assert_int_equal(memcmp((char *)&bubble, (char *)&test_case.bubble, sizeof bubble), 0);
        }
    }
}

TEST(arctangent_table_matches_formula) {
    for (unsigned i = 0; i < COUNT_OF(bwi_elite_arctangents); i++)
        assert_int_equal(bwi_elite_arctangents[i], lround(atan(i / 32.0) / atan(1) * 32));
}

TEST(dot_requires_distance_of_4096) {
    bw_elite_model small_model = cube;
    small_model.dot_distance = 0;
    const bw_elite_data data = {.models = {[BW_ELITE_VIPER] = &small_model}};
    start_fixture(BW_ELITE_CASSETTE, BW_ELITE_VIPER, 0, 0, 4095);
    render_view(&data);
    assert_int_equal(stroke_count, 2); /* the cube's edges that are visible at this distance */
    assert_int_not_equal(strokes[0].y1, strokes[0].y2);
    start_fixture(BW_ELITE_CASSETTE, BW_ELITE_VIPER, 0, 0, 4096);
    render_view(&data);
    assert_int_equal(stroke_count, 2);
    assert_int_equal(strokes[0].y1, strokes[0].y2);
}

static int count_stored_lines(uint8_t flags, uint8_t bytes_used) {
    start_fixture(BW_ELITE_CASSETTE, BW_ELITE_VIPER, 0, 0, 1000);
    bubble.ships[0].flags = flags;
    bwi_elite_get_heap(&bubble, 0)[0] = bytes_used;
    elite_drawing drawing;
    bwi_elite_begin_drawing(&drawing, &bubble, nullptr, &line_callback);
    stroke_count = 0;
    bwi_elite_emit_stored_lines(&drawing, 0);
    return stroke_count;
}

TEST(heap_emits_each_line_starting_within_length) {
    assert_int_equal(count_stored_lines(BW_ELITE_DRAWN, 5), 1);
    assert_int_equal(count_stored_lines(BW_ELITE_DRAWN, 6), 2);
    assert_int_equal(count_stored_lines(BW_ELITE_DRAWN, 9), 2);
    assert_int_equal(count_stored_lines(0, 9), 0);
}

int main(void) {
    return run_registered_tests(build_cube, nullptr);
}
