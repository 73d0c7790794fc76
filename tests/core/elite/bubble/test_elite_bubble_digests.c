/* Digests of the bubble's events, strokes and memory, from states that play seldom reaches. */
#include "compare/lockstep/elite/draw/cases.h"
#include "core/elite/bubble/loop.h"
#include "core/elite/draw/internal.h"
#include "core/elite/random_cases.h"
#include "testing.h"

static elite_case bubble_case;
static bw_elite_bubble bubble;

static void digest_add_stroke(void *, const bw_elite_stroke *stroke) {
    const uint8_t values[] = {stroke->x1,  stroke->y1,   stroke->x2,      stroke->y2,
                              stroke->ink, stroke->slot, stroke->version, stroke->span};
    digest_add_bytes(values, sizeof values);
}

static const bw_elite_pen digest_line_callback = {digest_add_stroke, nullptr};

static void digest_add_view_and_tick(bw_elite_bubble *state, const bw_elite_data *data) {
    bw_elite_look(state, data, &digest_line_callback);
    digest_add(bw_elite_tick(state, data, &digest_observer));
    digest_add_world(&bwi_elite_bubble_layout, state);
}

static elite_case_options generate_bubble(bw_elite_version version, unsigned index) {
    elite_case_options options = {version, true, .seed = RANDOM_CASE_SEED};
    bwi_elite_make_case(&options, index, &bubble_case);
    return options;
}

static void run_random_bubble(bw_elite_version version, unsigned index, rng_state *) {
    generate_bubble(version, index);
    digest_add_view_and_tick(&bubble_case.bubble, &bubble_case.data);
}

TEST(random_bubbles_match_digests) {
    assert_case_digests("random bubble", BW_ELITE_VERSIONS, 1000, run_random_bubble);
}

static void run_boundary_bubble(bw_elite_version version, unsigned index, rng_state *rng) {
    static elite_draw_case draw_case;
    elite_case_options options = generate_bubble(version, index);
    bwi_elite_make_draw_case(&options, index, &bubble_case, false, &draw_case);
    set_bubble_boundary_values(&draw_case.bubble, rng);
    if (bw_elite_check(&draw_case.bubble, &draw_case.data) == BW_OK)
        digest_add_view_and_tick(&draw_case.bubble, &draw_case.data);
}

TEST(bubbles_with_boundary_values_match_digests) {
    assert_case_digests("boundary bubble", BW_ELITE_VERSIONS, 3000, run_boundary_bubble);
}

static void run_read_memory(bw_elite_version version, unsigned index, rng_state *) {
    static uint8_t memory[0x10000];
    generate_bubble(version, index);
    bw_elite_read_memory(&bubble_case.bubble, 0, memory, sizeof memory);
    digest_add_bytes(memory, sizeof memory);
}

TEST(memory_images_match_digests) {
    assert_case_digests("memory image", BW_ELITE_VERSIONS, 10, run_read_memory);
}

static void run_edge_lines(bw_elite_version version, unsigned index, rng_state *) {
    static const uint8_t rows[] = {0, 1, 2, 188, 189, 190, 191, 192};
    static bw_elite_screen screen;
    screen = (bw_elite_screen){0};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        bw_elite_plot(&screen, &(bw_elite_stroke){10, rows[index % 8], 10 + index / 8 * 70, rows[i],
                                                  ELITE_PATTERN_MONOCHROME, 0, version});
    digest_add_bytes(screen.pixels, sizeof screen.pixels);
}

TEST(lines_at_top_and_bottom_match_digests) {
    assert_case_digests("edge lines", BW_ELITE_VERSIONS, 32, run_edge_lines);
}

static void run_small_operands(bw_elite_version version, unsigned index, rng_state *) {
    const uint32_t operands[AXIS_COUNT] = {index % 4, index / 4 % 4, index / 16};
    uint8_t direction[AXIS_COUNT];
    digest_add(bwi_elite_compute_direction(&bwi_elite_versions[version], operands, direction));
    digest_add_bytes(direction, sizeof direction);
    carry_result product = elite_multiply_fraction(&bwi_elite_versions[version], operands[0],
                                                   operands[1], operands[2] % 2);
    digest_add(product.value * 2 + product.carry);
}

TEST(arithmetic_on_small_operands_matches_digests) {
    assert_case_digests("small operands", BW_ELITE_VERSIONS, 64, run_small_operands);
}

static void run_tidy(bw_elite_version, unsigned index, rng_state *rng) {
    bw_elite_ship ship = bwi_elite_fuzz_ship(rng);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        ship.nose[axis] &= index >> axis & 1 ? SIGN16 : UINT16_MAX;
    bwi_elite_tidy_ship(&ship);
    digest_add_struct(&bwi_elite_bubble_layout.groups[ELITE_GROUP_SHIPS], &ship);
}

TEST(tidy_with_zero_nose_components_matches_digests) {
    assert_case_digests("tidy", 1, 2000, run_tidy);
}

/* The hull is large, skewed, and near enough to enclose the player. */
static void run_degenerate_hull(bw_elite_version version, unsigned, rng_state *rng) {
    enum { COUNT = 8 };
    bw_elite_vertex vertices[COUNT] = {0};
    bw_elite_face faces[COUNT] = {0};
    const bw_elite_model model = {vertices, nullptr, faces, COUNT, 0, COUNT};
    bw_elite_init(&bubble, version);
    bw_elite_ship ship = bwi_elite_fuzz_ship(rng);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int max_offset = 1 << bwi_rng_next_below(rng, 13);
        ship.position[axis] =
            bw_elite_coordinate(bwi_rng_next_between(rng, -max_offset, max_offset));
        for (int i = 0; i < COUNT; i++) {
            vertices[i].at[axis] = (int16_t)bwi_rng_next_between(rng, -255, 255);
            int normal = bwi_rng_next_between(rng, -255, 255);
            faces[i].normal[axis] = (int16_t)(bwi_rng_next_one_in(rng, 2) ? normal : 0);
            vertices[i].faces[axis] = (uint8_t)i;
        }
    }
    elite_drawing drawing;
    bwi_elite_begin_drawing(&drawing, &bubble, nullptr, nullptr);
    bwi_elite_project_hull(&drawing, &ship, &model, 0);
    digest_add_bytes(drawing.faces, sizeof drawing.faces);
    for (int i = 0; i < COUNT; i++)
        digest_add((int64_t)drawing.points[i].x << 16 | drawing.points[i].y);
}

TEST(degenerate_hulls_match_digests) {
    assert_case_digests("degenerate hull", BW_ELITE_VERSIONS, 5000, run_degenerate_hull);
}

static void run_clipped_planet(bw_elite_version version, unsigned, rng_state *rng) {
    bw_elite_init(&bubble, version);
    bubble.slots[0] = BW_ELITE_PLANET;
    bw_elite_ship planet = bwi_elite_fuzz_ship(rng);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        planet.position[axis] = bw_elite_coordinate(bwi_rng_next_between(rng, -60000, 60000) +
                                                    (axis == AXIS_Z) * 90000);
    elite_drawing drawing;
    bwi_elite_begin_drawing(&drawing, &bubble, nullptr, &digest_line_callback);
    bwi_elite_draw_body(&drawing, 0, &planet);
    digest_add_bytes(drawing.outline, drawing.outline_count * sizeof *drawing.outline);
}

TEST(clipped_planets_match_digests) {
    assert_case_digests("clipped planet", BW_ELITE_VERSIONS, 500, run_clipped_planet);
}
