/* Test vectors for Exile's routines, one at a time. Each function's inputs and outputs are in the
 * order of its columns in the table at the end. */
#include "compare/vectors/exile/physics.h"

#include "core/exile/landscape/landscape.h"
#include "core/exile/landscape/tile_types.h"
#include "core/exile/physics/ground.h"
#include "core/exile/physics/water.h"

#include <stdlib.h>

static void compute_random(const int32_t *inputs, int32_t *outputs, value_recorder *recorder) {
    enum { ACCUMULATOR = 4, CARRY };
    static const struct {
        int byte;
        const char *sum, *carry, *meaning;
    } additions[] = {{3, "sum_1", "carry_1", "accumulator + random_3 + carry"},
                     {0, "sum_2", "carry_2", "sum_1 + random_0 + carry_1: the new random_0"},
                     {2, "sum_3", "carry_3", "sum_2 + random_2 + carry_2: the new random_2"},
                     {1, "sum_4", "carry_4", "sum_3 + random_1 + carry_3: the new random_1"},
                     {3, "sum_5", "carry_5", "sum_4 + random_3 + carry_4: the new random_3"}};
    carry_result sum = {(uint8_t)inputs[ACCUMULATOR], inputs[CARRY]};
    bw_exile_world world = {0};
    for (int i = 0; i < 4; i++)
        world.random[i] = (uint8_t)inputs[i];
    carry_result result = exile_advance_generator(&world, sum.value, sum.carry);
    for (int i = 0; i < 4; i++)
        *outputs++ = world.random[i];
    outputs[0] = result.value;
    outputs[1] = result.carry;
    for (size_t i = 0; i < COUNT_OF(additions); i++) {
        sum = add8(sum.value, (uint8_t)inputs[additions[i].byte], sum.carry);
        record_intermediate(recorder, additions[i].sum, sum.value, additions[i].meaning);
        record_intermediate(recorder, additions[i].carry, sum.carry, "out of that");
    }
}

static void compute_angle(const int32_t *inputs, int32_t *outputs, value_recorder *recorder) {
    exile_polar polar =
        bwi_exile_vector_to_polar((bw_exile_vector){(int8_t)inputs[0], (int8_t)inputs[1]});
    outputs[0] = polar.angle;
    outputs[1] = polar.magnitude;
    int x = abs(inputs[0]), y = abs(inputs[1]), smaller = x < y ? x : y;
    uint8_t slope =
        bwi_exile_components_to_polar(polar.magnitude, (uint8_t)smaller, true, true).angle;
    record_intermediate(recorder, "steep", y > x,
                        "whether y is larger than x, without their signs");
    record_intermediate(recorder, "excess", polar.magnitude - smaller,
                        "the larger less the smaller");
    record_intermediate(recorder, "slope", slope,
                        "32 * smaller / larger, rounded down; 31 if equal, 0 if both 128");
    record_intermediate(
        recorder, "flips", polar.angle ^ slope,
        "exclusive-or of 63 if steep, 127 if x < 0 and 255 if y < 0; the angle is slope ^ flips");
}

static void compute_vector(const int32_t *inputs, int32_t *outputs, value_recorder *recorder) {
    enum { OCTANT = EXILE_QUARTER_TURN / 2 };
    exile_polar polar = {(uint8_t)inputs[0], (uint8_t)inputs[1]};
    bw_exile_vector vector = bwi_exile_polar_to_vector(polar);
    outputs[0] = vector.x;
    outputs[1] = vector.y;
    outputs[2] = exile_get_vector_carry(polar.angle, vector);
    uint8_t slope = polar.angle % OCTANT;
    record_intermediate(recorder, "slope", slope, "the angle's low five bits");
    record_intermediate(recorder, "along",
                        (uint8_t)bwi_exile_polar_to_vector((exile_polar){slope, polar.magnitude}).y,
                        "size * slope / 32, rounded down");
    record_intermediate(recorder, "remainder", polar.magnitude * slope % OCTANT,
                        "what that rounding loses, in 32nds");
    record_intermediate(
        recorder, "steep", (polar.angle & OCTANT) != 0,
        "the angle's bit 5: 0 gives (size, along), and 1 gives (size - along, size)");
    record_intermediate(recorder, "quarter_turns", polar.angle / EXILE_QUARTER_TURN,
                        "the angle's top two bits: each turns (x, y) to (-y, x)");
}

static void compute_drag(const int32_t *inputs, int32_t *outputs, value_recorder *recorder) {
    outputs[0] = exile_damp_velocity((int8_t)inputs[0]);
    record_intermediate(recorder, "remainder", abs(inputs[0]) % 8, "of the speed divided by 8");
    record_intermediate(recorder, "eighth", abs(inputs[0] - outputs[0]),
                        "the speed / 8, rounded up, which is taken off it");
}

static bool is_unmapped(const int32_t *inputs, bool) {
    return bwi_exile_get_map_index((uint8_t)inputs[0], (uint8_t)inputs[1]) < 0;
}

static void compute_landscape(const int32_t *inputs, int32_t *outputs, value_recorder *recorder) {
    uint8_t x = (uint8_t)inputs[0], y = (uint8_t)inputs[1];
    bool is_hollow = bwi_exile_get_map_index(x, y) == EXILE_HOLLOW;
    outputs[0] = is_hollow ? BW_EXILE_TILE_SPACE : bwi_exile_generate_tile(x, y);
    record_intermediate(recorder, "hollow", is_hollow,
                        "whether it is cleared to make room round a mapped place");
    record_intermediate(recorder, "depth", y - EXILE_SURFACE_ROW,
                        "rows below the surface: above is space, and 1 earth");
    if (is_hollow || y < EXILE_SURFACE_ROW)
        return;
    exile_landscape_terms survey = bwi_exile_get_landscape_terms(x, y);
    record_intermediate(recorder, "grain", survey.noise,
                        "a texture from x and y, which the other tests start from");
    if (y <= EXILE_SURFACE_ROW + 1)
        return;
    const struct {
        const char *name, *meaning;
        bool result;
    } tests[] = {{"bedrock", "whether it is in the world's solid sides or bottom", survey.bedrock},
                 {"square_cavern", "whether it is in one", survey.square_cavern},
                 {"shaft", "whether it is in an upright shaft", survey.shaft},
                 {"tunnel", "whether it is in a level tunnel; rows up to 81 are solid regardless",
                  survey.tunnel}};
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        record_intermediate(recorder, tests[i].name, tests[i].result, tests[i].meaning);
        if (tests[i].result && i + 1 < COUNT_OF(tests))
            return;
    }
    record_intermediate(recorder, "tunnel_carry", survey.tunnel_carry,
                        "left by that test, for a tunnel's furniture");
    record_intermediate(recorder, "diagonal", survey.diagonal_zone,
                        "0 to 3 on a diagonal passage's edges, 4 inside one, and 5 outside");
}

static void compute_obstruction(const int32_t *inputs, int32_t *outputs, value_recorder *recorder) {
    bw_exile_obstruction result = bw_exile_tile_obstruction((uint8_t)inputs[0], (uint8_t)inputs[1]);
    outputs[0] = result.boundary;
    outputs[1] = result.solid_above;
    exile_tile_shape shape = exile_get_tile_shape((uint8_t)inputs[0]);
    int section = inputs[1] / EXILE_SECTION_WIDTH ^ shape.mirror_mask;
    record_intermediate(recorder, "type", inputs[0] & BW_EXILE_TILE_TYPE_BITS,
                        "the tile without its flips");
    record_intermediate(recorder, "section", section,
                        "x_fraction / 32, counted from the right if bit 7 flips it");
    record_intermediate(recorder, "profile", shape.profile[section],
                        "the type's height there, which bit 6 flips");
    record_intermediate(recorder, "drop", shape.y_offset, "added to that; the sum stops at 255");
}

/* A single object during its update. The first two inputs are its velocity. */
typedef struct isolated_object {
    bw_exile_world world;
    exile_update update;
} isolated_object;

static exile_update *begin_update(isolated_object *isolated, const int32_t *inputs,
                                  value_recorder *recorder) {
    bw_exile_init(&isolated->world);
    bwi_exile_update_init(&isolated->update, &isolated->world, nullptr,
                          recorder ? &recorder->observer : nullptr);
    isolated->update.object.vx = (int8_t)inputs[0];
    isolated->update.object.vy = (int8_t)inputs[1];
    return &isolated->update;
}

static void copy_velocity(int32_t *outputs, const exile_update *update) {
    outputs[0] = update->object.vx;
    outputs[1] = update->object.vy;
}

static void generate_velocity(rng_state *rng, int32_t *inputs) {
    inputs[0] = bwi_rng_next_between(rng, INT8_MIN, INT8_MAX);
    inputs[1] = bwi_rng_next_between(rng, INT8_MIN, INT8_MAX);
}

static void generate_gravity_inputs(const vector_column *, rng_state *rng, int32_t *inputs) {
    generate_velocity(rng, inputs);
    int max_value = bwi_rng_next_one_in(rng, 4) ? INT8_MAX : 4;
    inputs[2] = bwi_rng_next_between(rng, -max_value, max_value);
    inputs[3] = bwi_rng_next_between(rng, -max_value, max_value);
    inputs[4] = bwi_rng_next_between(rng, 0, UINT8_MAX);
}

static void compute_gravity(const int32_t *inputs, int32_t *outputs, value_recorder *recorder) {
    isolated_object isolated;
    exile_update *update = begin_update(&isolated, inputs, recorder);
    update->object.ax = (int8_t)inputs[2];
    update->object.ay = (int8_t)inputs[3];
    isolated.world.frame = (uint8_t)inputs[4];
    record_intermediate(recorder, "speed_x", abs(inputs[0]),
                        "vx without its sign; from 64 up, the limit keeps it");
    record_intermediate(recorder, "speed_y", abs(inputs[1]), "the same of vy");
    record_intermediate(recorder, "sum_x", inputs[0] + inputs[2], "vx + ax");
    record_intermediate(recorder, "sum_y", inputs[1] + inputs[3] + 1, "vy + ay + 1, for gravity");
    bwi_exile_apply_acceleration(update);
    copy_velocity(outputs, update);
}

static void compute_buoyancy(const int32_t *inputs, int32_t *outputs, value_recorder *recorder) {
    isolated_object isolated;
    exile_update *update = begin_update(&isolated, inputs, recorder);
    update->weight = (uint8_t)inputs[2];
    update->height = (uint8_t)((inputs[3] - 1) * BW_EXILE_PIXEL_HEIGHT);
    isolated.world.frame = (uint8_t)inputs[4];
    isolated.world.water_history = (uint8_t)inputs[5];
    record_intermediate(recorder, "quarter", update->height / 4,
                        "of its height in fractions: (pixels_high - 1) * 2");
    exile_apply_water(update, (uint8_t)inputs[6]);
    copy_velocity(outputs, update);
    outputs[2] = isolated.world.water_history;
}

static void compute_surface_wind(const int32_t *inputs, int32_t *outputs,
                                 value_recorder *recorder) {
    isolated_object isolated;
    exile_update *update = begin_update(&isolated, inputs, recorder);
    update->weight = (uint8_t)inputs[2];
    update->object.x = join_bytes((uint8_t)inputs[3], 0);
    update->object.y = join_bytes((uint8_t)inputs[4], 0);
    record_intermediate(recorder, "height", EXILE_SURFACE_ROW - inputs[4],
                        "rows above the surface; below it is no gale");
    bwi_exile_apply_surface_wind(update);
    copy_velocity(outputs, update);
}

/* Each edge is 0 with probability 1/3. */
static void generate_edges(const vector_column *columns, rng_state *rng, int32_t *inputs,
                           bool typical) {
    for (int i = 2; columns[i].name; i++) {
        int step = columns[i].step, max_value = bwi_get_column_range(&columns[i], typical).max;
        inputs[i] =
            bwi_rng_next_one_in(rng, 3) ? 0 : step * bwi_rng_next_between(rng, 1, max_value / step);
    }
}

static void generate_bounce_inputs(const vector_column *columns, rng_state *rng, int32_t *inputs) {
    generate_velocity(rng, inputs);
    generate_edges(columns, rng, inputs, false);
}

static void generate_typical_bounce_inputs(const vector_column *columns, rng_state *rng,
                                           int32_t *inputs) {
    for (int i = 0; i < 2; i++)
        inputs[i] =
            bwi_rng_next_between(rng, columns[i].typical_range.min, columns[i].typical_range.max);
    generate_edges(columns, rng, inputs, true);
}

static void compute_bounce(const int32_t *inputs, int32_t *outputs, value_recorder *recorder) {
    enum { START = 0x8000 };
    isolated_object isolated;
    exile_update *update = begin_update(&isolated, inputs, recorder);
    update->object.x = update->object.y = START;
    update->previous.x = (uint16_t)(START - update->object.vx);
    update->previous.y = (uint16_t)(START - update->object.vy);
    update->edges = (exile_edges){(uint8_t)inputs[2], (uint8_t)inputs[3], (uint8_t)inputs[4],
                                  (uint8_t)inputs[5]};
    bwi_exile_resolve_ground_collision(update);
    outputs[0] = update->contact.surface_angle;
    outputs[1] = update->object.x - START;
    outputs[2] = update->object.y - START;
    copy_velocity(outputs + 3, update);
}

/* clang-format off */
#define SPEED_LIMIT_RANGE {-64, 64}
#define VELOCITY_IN \
    {"vx", "speed to the right, in 256ths of a tile a tick", ANY_SIGNED_BYTE, SPEED_LIMIT_RANGE}, \
    {"vy", "speed downwards", ANY_SIGNED_BYTE, SPEED_LIMIT_RANGE}
#define VELOCITY_OUT \
    {"vx", "the new speed to the right", ANY_SIGNED_BYTE}, \
    {"vy", "the new speed downwards", ANY_SIGNED_BYTE}
#define ANGLE {"angle", "256 to a turn: 0 is right, and 64 down", ANY_BYTE}
#define FRAME {"frame", "the frame counter, already advanced for this tick", ANY_BYTE}

/* Addresses are the enhanced edition's. */
const vector_source bwi_exile_physics_vectors[] = {
    {"exile-random", "the random generator", "&25B6", "exile_advance_generator in src/core/exile/physics/maths.h",
     .compute = compute_random,
     .inputs = {{"random_0", "the generator's first byte, &D9", ANY_BYTE},
                {"random_1", "its second, &DA", ANY_BYTE},
                {"random_2", "its third, &DB", ANY_BYTE},
                {"random_3", "its fourth, &DC", ANY_BYTE},
                {"accumulator", "whatever its caller left in A", ANY_BYTE},
                {"carry", "and in the carry flag", ANY_BIT}},
     .outputs = {{"random_0", "the new first byte", ANY_BYTE},
                 {"random_1", "the new second", ANY_BYTE},
                 {"random_2", "the new third", ANY_BYTE},
                 {"random_3", "the new fourth", ANY_BYTE},
                 {"result", "the random byte, in A", ANY_BYTE},
                 {"carry", "out of the last addition", ANY_BIT}}},

    {"exile-angle", "the angle and size of a vector", "&2307",
     "bwi_exile_vector_to_polar in src/core/exile/physics/maths.c", .compute = compute_angle,
     .inputs = {{"x", "to the right", ANY_SIGNED_BYTE, SPEED_LIMIT_RANGE},
                {"y", "downwards", ANY_SIGNED_BYTE, SPEED_LIMIT_RANGE}},
     .outputs = {ANGLE, {"size", "the larger of x and y, without its sign", {0, 128}}}},

    {"exile-vector", "the vector at an angle", "&238A",
     "bwi_exile_polar_to_vector in src/core/exile/physics/maths.c", .compute = compute_vector,
     .inputs = {ANGLE, {"size", "of the larger part", ANY_BYTE, {0, INT8_MAX}}},
     .outputs = {{"x", "to the right", ANY_SIGNED_BYTE},
                 {"y", "downwards", ANY_SIGNED_BYTE},
                 {"carry", "that the routine leaves for its caller", ANY_BIT}}},

    {"exile-drag", "seven eighths of a velocity", "&329C",
     "exile_damp_velocity in src/core/exile/physics/maths.h", .compute = compute_drag,
     .inputs = {{"velocity", "along one axis", ANY_SIGNED_BYTE, SPEED_LIMIT_RANGE}},
     .outputs = {{"velocity", "what is left of it", {-112, 111}}}},

    {"exile-landscape", "the formulas' tile, before markers 0-8 are replaced", "&17B1",
     "bwi_exile_generate_tile in src/core/exile/landscape/landscape.c",
     "Tiles of the hand-built map are left out.\n",
     .compute = compute_landscape, .generate_inputs = bwi_generate_bytes, .is_valid_case = is_unmapped,
     .inputs = {{"x", "the tile's column", ANY_BYTE},
                {"y", "its row; the surface is 78", ANY_BYTE, {0x38, 0xe8}}},
     .outputs = {{"tile", "its type, plus 64 if upside down and 128 if mirrored", ANY_BYTE}}},

    {"exile-obstruction", "where a tile turns solid", "&2486",
     "exile_get_tile_shape in src/core/exile/landscape/tile_types.h", .compute = compute_obstruction,
     .inputs = {{"tile", "a type, plus 64 if upside down and 128 if mirrored", ANY_BYTE},
                {"x_fraction", "how far across it, in 256ths", ANY_BYTE}},
     .outputs = {{"boundary", "the y fraction at which space and ground meet", ANY_BYTE},
                 {"solid_above", "1 if the ground is at and above that; 0 if below", ANY_BIT}}},

    {"exile-gravity", "acceleration, gravity, the speed limit and inertia", "&1F34",
     "bwi_exile_apply_acceleration in src/core/exile/physics/motion.c",
     .compute = compute_gravity, .generate_inputs = generate_gravity_inputs,
     .inputs = {VELOCITY_IN,
                {"ax", "acceleration to the right", ANY_SIGNED_BYTE, {-4, 4}},
                {"ay", "acceleration downwards, apart from gravity", ANY_SIGNED_BYTE, {-4, 4}},
                FRAME},
     .outputs = {VELOCITY_OUT}},

    {"exile-buoyancy", "lift and drag at a depth", "&2F70",
     "exile_apply_water in src/core/exile/physics/water.h", .compute = compute_buoyancy,
     .inputs = {VELOCITY_IN,
                {"weight", "its type's", {0, BW_EXILE_FIXED_WEIGHT - 1}},
                {"pixels_high", "its sprite's height; a pixel is 8 fractions", {1, 32}},
                FRAME,
                {"water_history", "the last eight water tests, newest on top; 1 is dry", ANY_BYTE},
                {"depth", "of its bottom edge under water, in fractions; 0 if dry", ANY_BYTE}},
     .outputs = {VELOCITY_OUT, {"water_history", "with this test shifted in", ANY_BYTE}}},

    {"exile-surface-wind", "the gale above the ground", "&1C6B",
     "bwi_exile_apply_surface_wind in src/core/exile/physics/wind.c", .compute = compute_surface_wind,
     .inputs = {VELOCITY_IN,
                {"weight", "its type's", {0, BW_EXILE_FIXED_WEIGHT}},
                {"tile_x", "its column; the calm is round 155", ANY_BYTE, {0x5b, 0xdb}},
                {"tile_y", "its row", {1, EXILE_SURFACE_ROW + 1}, {0x10, EXILE_SURFACE_ROW + 1}}},
     .outputs = {VELOCITY_OUT}},

    {"exile-bounce", "push-out and bounce, from the four edge counts", "&309B and &3101",
     "bwi_exile_resolve_ground_collision in src/core/exile/physics/ground.c",
     "The object has just moved by its velocity, and its edges have been measured.\n",
     .compute = compute_bounce, .generate_inputs = generate_bounce_inputs, .generate_typical_inputs = generate_typical_bounce_inputs,
     .inputs = {VELOCITY_IN,
                {"left", "how much of that edge is in the ground; a tile is 64", {0, 64}, {0, 16}, 2},
                {"top", "the same", {0, 64}, {0, 32}, 8},
                {"right", "the same", {0, 64}, {0, 16}, 2},
                {"bottom", "the same", {0, 64}, {0, 32}, 8}},
     .outputs = {{"surface_angle", "of the ground: 0 a floor, 64 a wall to the left", ANY_BYTE},
                 {"dx", "how far it is then moved to the right, in fractions", {-256, 256}},
                 {"dy", "and downwards", {-256, 256}},
                 VELOCITY_OUT}},

    {"exile-tick", "whole ticks of physics", "each object's turn, &1A3B, without its behaviour",
     "run_physics_turn in src/core/exile/physics/motion.c",
     "Cases keep away from the hand-built map. An ordinary case is one tick of loose\n"
     "objects that were thrown in the landscape a little earlier.\n",
     .make_scene = bwi_exile_make_tick_scene},
    {0},
};
/* clang-format on */
