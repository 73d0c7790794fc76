/* Test vectors for Elite's drawing. Each function's inputs and outputs are in the order of its
 * columns in the table at the end. */
#include "compare/vectors/elite/bubble.h"

#include "compare/lockstep/elite/draw/cases.h"
#include "core/elite/draw/internal.h"
#include "core/elite/models/models.h"

static void init_drawing(const int32_t *inputs, bw_elite_bubble *bubble, elite_drawing *drawing) {
    bw_elite_init(bubble, (bw_elite_version)inputs[0]);
    bwi_elite_begin_drawing(drawing, bubble, nullptr, nullptr);
}

static bw_elite_ship position_to_ship(const int32_t *position) {
    bw_elite_ship ship = bw_elite_new_ship();
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        ship.position[axis] = bw_elite_coordinate(position[axis]);
    return ship;
}

static void generate_line(const vector_column *columns, rng_state *rng, int32_t *inputs) {
    *inputs++ = bwi_rng_next_between(rng, 0, columns->range.max);
    int margin = 32 << bwi_rng_next_below(rng, 7);
    for (int end = 0; end < 2; end++) {
        *inputs++ = bwi_rng_next_between(rng, -margin, 255 + margin);
        *inputs++ = bwi_rng_next_between(rng, -margin, 191 + margin);
    }
}

static void compute_clip(const int32_t *inputs, int32_t *outputs, value_recorder *recorder) {
    bw_elite_bubble bubble;
    elite_drawing drawing;
    init_drawing(inputs, &bubble, &drawing);
    elite_point start = {(uint16_t)inputs[1], (uint16_t)inputs[2]},
                end = {(uint16_t)inputs[3], (uint16_t)inputs[4]};
    uint8_t line[LINE_BYTES] = {0};
    *outputs++ = bwi_elite_clip_line(&drawing, start, end, line);
    for (int index = 0; index < LINE_BYTES; index++)
        outputs[index] = line[index];
    int dx = inputs[3] - inputs[1], dy = inputs[4] - inputs[2];
    record_intermediate(recorder, "first_shows", elite_is_on_screen(drawing.style, start),
                        "whether that end is in view");
    record_intermediate(recorder, "second_shows", elite_is_on_screen(drawing.style, end),
                        "and that");
    record_intermediate(recorder, "across", dx, "x2 - x1");
    record_intermediate(recorder, "down", dy,
                        "y2 - y1; both are halved until they fit a byte, for the gradient");
    record_intermediate(recorder, "steep", dy * dy > dx * dx, "whether y changes more than x");
    record_intermediate(recorder, "swapped", drawing.swap_count != 0,
                        "whether the ends were swapped to clip the second");
}

static void generate_position(const vector_column *columns, rng_state *rng, int32_t *inputs) {
    inputs[0] = bwi_rng_next_between(rng, 0, columns->range.max);
    int max_offset = 1024 << bwi_rng_next_below(rng, 12);
    inputs[1] = bwi_rng_next_between(rng, -max_offset, max_offset);
    inputs[2] = bwi_rng_next_between(rng, -max_offset, max_offset);
    inputs[3] = bwi_rng_next_between(rng, 256, max_offset);
}

static void compute_projection(const int32_t *inputs, int32_t *outputs, value_recorder *recorder) {
    bw_elite_bubble bubble;
    elite_drawing drawing;
    init_drawing(inputs, &bubble, &drawing);
    bw_elite_ship ship = position_to_ship(inputs + 1);
    bool is_projected = bwi_elite_project_centre(&drawing, &ship) == ELITE_PROJECTED;
    elite_point centre = is_projected ? bwi_elite_get_centre(&drawing) : (elite_point){0};
    outputs[0] = is_projected;
    outputs[1] = (centre.x ^ 0x8000) - 0x8000;
    outputs[2] = (centre.y ^ 0x8000) - 0x8000;
    record_intermediate(recorder, "divisor", drawing.divisor, "the leading eight bits of z");
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        record_intermediate(
            recorder, axis == AXIS_X ? "ratio_x" : "ratio_y",
            bw_elite_coordinate_value(
                bwi_elite_divide_by_distance(&drawing, ship.position[axis], ship.position[AXIS_Z])),
            "256 * that / z, from the leading bits of each (DVID3B2); 1024 is too far aside");
    record_intermediate(recorder, "middle_row", drawing.style->height / 2,
                        "of the view; its middle column is 128");
}

static void compute_blip(const int32_t *inputs, int32_t *outputs, value_recorder *recorder) {
    bw_elite_bubble bubble;
    elite_drawing drawing;
    init_drawing(inputs, &bubble, &drawing);
    bw_elite_ship ship = position_to_ship(inputs + 1);
    bw_elite_blip blip = {0};
    outputs[0] =
        bw_elite_scan(&bubble, bw_elite_add(&bubble, nullptr, BW_ELITE_MISSILE, &ship), &blip);
    outputs[1] = blip.x;
    outputs[2] = blip.y;
    outputs[3] = blip.foot;
    record_intermediate(recorder, "x_hi", get_high_byte(ship.position[AXIS_X]),
                        "x's size / 256; 64 is out of range");
    record_intermediate(recorder, "y_hi", get_high_byte(ship.position[AXIS_Y]),
                        "y's; the stick is half as long");
    record_intermediate(recorder, "z_hi", get_high_byte(ship.position[AXIS_Z]),
                        "z's; the foot moves a quarter as far");
    record_intermediate(recorder, "middle_column", drawing.style->scanner_x,
                        "of this version's scanner");
}

/* Every model is written as a blueprint, so that a port needs none of the built-in ones. */
static bool make_draw_scene(const vector_request *request, rng_state *rng, text_buffer *line,
                            bw_error *) {
    elite_case_options recipe = {(bw_elite_version)bwi_rng_next_below(rng, BW_ELITE_VERSIONS)};
    uint64_t index = bwi_rng_next_u32(rng);
    elite_case bubble_case;
    elite_draw_case test_case = {0};
    if (request->typical) {
        bwi_elite_make_typical_case(&recipe, rng, &bubble_case);
        test_case.bubble = bubble_case.bubble;
    } else {
        bwi_elite_make_case(&recipe, index, &bubble_case);
        bwi_elite_make_draw_case(&recipe, index, &bubble_case, false, &test_case);
    }
    test_case.drawn_frame_count = 1;
    for (unsigned type = BW_ELITE_EMPTY + 1; type < BW_ELITE_SHIP_TYPES; type++)
        test_case.data.models[type] = elite_get_built_in_model(type);
    bwi_elite_write_draw_case_scene(&test_case, line);
    return true;
}

/* clang-format off */
#define ANY_COLUMN {-2048, 255 + 2048}, {-128, 255 + 128}
#define ANY_ROW {-2048, 191 + 2048}, {-128, 191 + 128}
#define ANY_OFFSET {-(1 << 21), 1 << 21}, {-16384, 16384}
#define SCANNER_RANGES {-17000, 17000}, {-16383, 16383}

const vector_source bwi_elite_draw_vectors[] = {
    {"elite-clip", "LL145: a line clipped to the view", "LL145",
     "bwi_elite_clip_line in src/core/elite/draw/clip.c", .compute = compute_clip, .generate_inputs = generate_line,
     .inputs = {VERSION_COLUMN,
                {"x1", "the first end, in pixels from the left", ANY_COLUMN},
                {"y1", "and from the top", ANY_ROW},
                {"x2", "the second end, from the left", ANY_COLUMN},
                {"y2", "and from the top", ANY_ROW}},
     .outputs = {{"shows", "whether any of it is in view; if not, the rest are 0", ANY_BIT},
                 {"new_x1", "X1; the ends may have been swapped", ANY_BYTE},
                 {"new_y1", "Y1", ANY_BYTE}, {"new_x2", "X2", ANY_BYTE},
                 {"new_y2", "Y2", ANY_BYTE}}},

    {"elite-project", "PROJ: where a centre falls on the screen", "PROJ",
     "bwi_elite_project_centre in src/core/elite/draw/perspective.c",
     .compute = compute_projection, .generate_inputs = generate_position,
     .inputs = {VERSION_COLUMN, {"x", "to the right", ANY_OFFSET}, {"y", "upwards", ANY_OFFSET},
                {"z", "ahead", {256, 1 << 21}, {256, 49151}}},
     .outputs = {{"projected", "0 if it is too far aside, and then so are the rest", ANY_BIT},
                 {"screen_x", "in pixels from the left: K3", {-895, 1151}},
                 {"screen_y", "from the top: K4", {-955, 1119}}}},

    {"elite-scanner", "SCAN: a ship's blip", "SCAN", "bw_elite_scan in src/core/elite/draw/scanner.c",
     .compute = compute_blip,
     .inputs = {VERSION_COLUMN, {"x", "to the right", SCANNER_RANGES},
                {"y", "upwards", SCANNER_RANGES}, {"z", "ahead", SCANNER_RANGES}},
     .outputs = {{"in_range", "whether it has a blip; if not, the rest are 0", ANY_BIT},
                 {"blip_x", "its column of the screen", ANY_BYTE},
                 {"blip_y", "its row", ANY_BYTE},
                 {"foot", "the row at which its stick meets the ellipse", ANY_BYTE}}},

    {"elite-draw", "drawing a bubble's ships in any version", "LL9 and PLANET", "src/core/elite/draw/",
     "Each wireframe is given in the scene. In ordinary cases the bubble is a planet, a sun and a\n"
     "few ships in flight.\n",
     .make_scene = make_draw_scene},
    {0},
};
/* clang-format on */
