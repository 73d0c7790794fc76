/* Test vectors for Elite's arithmetic and its bubble. Each function's inputs and outputs are in the
 * order of its columns in the table at the end. */
#include "compare/vectors/elite/bubble.h"

#include "core/elite/bubble/loop.h"
#include "core/elite/bubble/random.h"

static void record_logarithms(const int32_t *inputs, int sign, value_recorder *recorder) {
    const elite_version *version = &bwi_elite_versions[inputs[0]];
    bool uses_logarithms = version->multiplier != ELITE_SHIFT_AND_ADD;
    record_intermediate(recorder, "by_logarithms", uses_logarithms,
                        "whether this version uses tables, or is exact");
    if (!uses_logarithms)
        return;
    int a = (int)elite_get_logarithm(version, (uint8_t)inputs[1]);
    int q = (int)elite_get_logarithm(version, (uint8_t)inputs[2]);
    record_intermediate(recorder, "log_a", a, "8192 * log2(a), from the version's table");
    record_intermediate(recorder, "log_q", q, "the same of q");
    record_intermediate(recorder, "log_result", a + sign * q,
                        sign > 0 ? "their sum; below 65536, or if a or q is 0, the product is 0"
                                 : "their difference");
    record_intermediate(recorder, "half_step", (int32_t)((unsigned)(a + sign * q) >> 7 & 1),
                        "its bit 7, which picks the second table of powers, except on the Master");
}

static void compute_multiply(const int32_t *inputs, int32_t *outputs, value_recorder *recorder) {
    outputs[0] = elite_multiply_fraction(&bwi_elite_versions[inputs[0]], (uint8_t)inputs[1],
                                         (uint8_t)inputs[2], false)
                     .value;
    record_intermediate(recorder, "exact", inputs[1] * inputs[2] >> 8, "a * q / 256, rounded down");
    record_logarithms(inputs, 1, recorder);
}

static bool is_proper_fraction(const int32_t *inputs, bool typical) {
    return !typical || inputs[1] < inputs[2];
}

static void compute_divide(const int32_t *inputs, int32_t *outputs, value_recorder *recorder) {
    outputs[0] = bwi_elite_compute_ratio(&bwi_elite_versions[inputs[0]], (uint8_t)inputs[1],
                                         (uint8_t)inputs[2]);
    record_intermediate(recorder, "too_large", inputs[1] >= inputs[2],
                        "whether a >= q, which gives 255");
    if (inputs[1] >= inputs[2])
        return;
    record_intermediate(recorder, "exact", 256 * inputs[1] / inputs[2],
                        "256 * a / q, rounded down");
    record_logarithms(inputs, -1, recorder);
}

/* Returns a ship that has rotated at random, and is due to be tidied. */
static bw_elite_ship generate_rotated_ship(rng_state *rng) {
    enum { TURNS_BETWEEN_TIDIES = 16 };
    bw_elite_ship ship = bw_elite_new_ship();
    for (int cycle_count = bwi_rng_next_between(rng, 1, 12); cycle_count; cycle_count--) {
        bwi_elite_tidy_ship(&ship);
        uint8_t directions = bwi_rng_next_byte(rng);
        for (uint32_t turn_count = bwi_rng_next_below(rng, TURNS_BETWEEN_TIDIES + 1); turn_count;
             turn_count--) {
            bwi_elite_rotate_pair(ship.roof, ship.nose, directions & 1);
            bwi_elite_rotate_pair(ship.roof, ship.side, directions & 2);
        }
    }
    return ship;
}

static void generate_nose(const vector_column *, rng_state *rng, int32_t *inputs) {
    bw_elite_ship ship = generate_rotated_ship(rng);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        inputs[axis] = get_high_byte(ship.nose[axis]);
}

static void compute_normalise(const int32_t *inputs, int32_t *outputs, value_recorder *recorder) {
    static const char *const ratios[] = {"ratio_x", "ratio_y", "ratio_z"};
    uint8_t vector[AXIS_COUNT] = {(uint8_t)inputs[0], (uint8_t)inputs[1], (uint8_t)inputs[2]};
    uint8_t length = bwi_elite_normalise_vector(vector);
    int square = 0;
    outputs[0] = length;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        outputs[1 + axis] = vector[axis];
        square += (inputs[axis] & MAGNITUDE8) * (inputs[axis] & MAGNITUDE8);
    }
    record_intermediate(recorder, "square", square,
                        "the sum of the three squares; the length is its root");
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if ((inputs[axis] & MAGNITUDE8) < length)
            record_intermediate(
                recorder, ratios[axis],
                bwi_elite_compute_lossy_ratio(inputs[axis] & MAGNITUDE8, length),
                "256 * its size / length, by TIS2; a quarter and an eighth of that are added");
}

static void compute_random(const int32_t *inputs, int32_t *outputs, value_recorder *recorder) {
    uint8_t seeds[4] = {(uint8_t)inputs[0], (uint8_t)inputs[1], (uint8_t)inputs[2],
                        (uint8_t)inputs[3]};
    carry_result doubled = rotate_left(seeds[0], inputs[4]);
    carry_result feeder = add8(doubled.value, seeds[2], doubled.carry);
    elite_random_result random = elite_next_random(seeds, inputs[4]);
    for (int index = 0; index < 4; index++)
        *outputs++ = seeds[index];
    outputs[0] = random.carry;
    outputs[1] = random.overflow;
    record_intermediate(recorder, "doubled", doubled.value,
                        "seed0 rotated left through the carry: the new seed2");
    record_intermediate(recorder, "carry_1", doubled.carry, "out of that");
    record_intermediate(recorder, "feeder", feeder.value,
                        "doubled + seed2 + carry_1: the new seed0");
    record_intermediate(recorder, "carry_2", feeder.carry, "out of that");
    record_intermediate(recorder, "sum", random.value,
                        "seed1 + seed3 + carry_2: the new seed1; the old is seed3");
}

static void copy_orientation(const bw_elite_ship *ship, int32_t *values) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        values[axis] = ship->nose[axis];
        values[AXIS_COUNT + axis] = ship->roof[axis];
        values[2 * AXIS_COUNT + axis] = ship->side[axis];
    }
}

static void generate_orientation(const vector_column *, rng_state *rng, int32_t *inputs) {
    bw_elite_ship ship = bwi_elite_fuzz_ship(rng);
    copy_orientation(&ship, inputs);
}

static void generate_typical_orientation(const vector_column *, rng_state *rng, int32_t *inputs) {
    bw_elite_ship ship = generate_rotated_ship(rng);
    copy_orientation(&ship, inputs);
}

static void compute_tidy(const int32_t *inputs, int32_t *outputs, value_recorder *recorder) {
    enum { MIN_DIVISOR = 32 };
    bw_elite_ship ship = bw_elite_new_ship();
    uint8_t nose[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        ship.nose[axis] = (uint16_t)inputs[axis];
        ship.roof[axis] = (uint16_t)inputs[AXIS_COUNT + axis];
        ship.side[axis] = (uint16_t)inputs[2 * AXIS_COUNT + axis];
        nose[axis] = get_high_byte(ship.nose[axis]);
    }
    bwi_elite_tidy_ship(&ship);
    copy_orientation(&ship, outputs);
    record_intermediate(recorder, "nose_length", bwi_elite_normalise_vector(nose),
                        "of its high bytes, which NORM scales to 96");
    int solved_axis = 0;
    while (solved_axis < AXIS_Z && (nose[solved_axis] & MAGNITUDE8) < MIN_DIVISOR)
        solved_axis++;
    record_intermediate(
        recorder, "solved_axis", solved_axis,
        "0 to 2: the first in which the nose is then 32 or more. TIS3 finds that part of the roof");
    record_intermediate(
        recorder, "divisor", elite_decode_signed8(nose[solved_axis]),
        "the nose's part along it. NORM then scales the roof, and the side is their cross product");
    record_intermediate(recorder, "kept_byte", get_low_byte(ship.side[AXIS_Z]),
                        "side_z's low byte, which is not cleared");
}

static void write_case(const vector_request *request, rng_state *rng, text_buffer *line,
                       elite_case_options recipe) {
    elite_case test_case;
    if (request->typical)
        bwi_elite_make_typical_case(&recipe, rng, &test_case);
    else
        bwi_elite_make_case(&recipe, bwi_rng_next_u32(rng), &test_case);
    bwi_elite_write_case_scene(&test_case, line);
}

static bool make_tick_scene(const vector_request *request, rng_state *rng, text_buffer *line,
                            bw_error *) {
    write_case(request, rng, line,
               (elite_case_options){(bw_elite_version)bwi_rng_next_below(rng, BW_ELITE_VERSIONS)});
    return true;
}

/* Omits the cassette and Master versions, in which behaviour runs the whole of flight in format
 * 1. */
static bool make_tactics_scene(const vector_request *request, rng_state *rng, text_buffer *line,
                               bw_error *) {
    static const bw_elite_version versions[] = {BW_ELITE_DISC, BW_ELITE_ELECTRON, BW_ELITE_6502SP,
                                                BW_ELITE_NES};
    write_case(request, rng, line,
               (elite_case_options){versions[bwi_rng_next_below(rng, COUNT_OF(versions))], true});
    return true;
}

/* clang-format off */
#define ANY_WORD {0, UINT16_MAX}
#define XYZ(name, meaning, ...) \
    {name "x", meaning " to the right", __VA_ARGS__}, \
    {name "y", meaning " upwards", __VA_ARGS__}, \
    {name "z", meaning " forwards", __VA_ARGS__}
#define TYPICAL_BUBBLE_DETAILS \
    "An ordinary case is one tick of a planet, a sun and a few ships in flight.\n"

const vector_source bwi_elite_vectors[] = {
    {"elite-multiply", "FMLTU: a * q / 256 by each version's method", "FMLTU",
     "elite_multiply_fraction in src/core/elite/bubble/arithmetic.h", .compute = compute_multiply, .generate_inputs = bwi_generate_bytes,
     .inputs = {VERSION_COLUMN, {"a", "in the accumulator", ANY_BYTE}, {"q", "in Q", ANY_BYTE}},
     .outputs = {{"product", "in the accumulator", ANY_BYTE}}},

    {"elite-divide", "LL28: 256 * a / q by each version's method", "LL28",
     "bwi_elite_compute_ratio in src/core/elite/bubble/arithmetic.c", "In ordinary cases a is less than q.\n",
     .compute = compute_divide, .generate_inputs = bwi_generate_bytes, .is_valid_case = is_proper_fraction,
     .inputs = {VERSION_COLUMN, {"a", "in the accumulator", ANY_BYTE}, {"q", "in Q", ANY_BYTE}},
     .outputs = {{"ratio", "in R; 255 if a >= q", ANY_BYTE}}},

    {"elite-normalise", "NORM: a vector of sign-and-magnitude bytes scaled to 96", "NORM",
     "bwi_elite_normalise_vector in src/core/elite/bubble/arithmetic.c",
     "Bit 7 of each part is its sign. In ordinary cases the vector is a turning ship's nose.\n",
     .compute = compute_normalise, .generate_inputs = bwi_generate_bytes, .generate_typical_inputs = generate_nose,
     .inputs = {XYZ("", "in XX15: the part", ANY_BYTE)},
     .outputs = {{"length", "that it had, in Q", ANY_BYTE},
                 XYZ("unit_", "the scaled part", ANY_BYTE)}},

    {"elite-tidy", "TIDY: a ship's vectors, as 16 bits of sign and magnitude", "TIDY",
     "bwi_elite_tidy_ship in src/core/elite/bubble/tidy.c",
     "Bit 15 of each part is its sign, and &6000 is 1. In ordinary cases the ship has turned for up\n"
     "to 16 ticks since it was last tidied.\n",
     .compute = compute_tidy, .generate_inputs = generate_orientation, .generate_typical_inputs = generate_typical_orientation,
     .inputs = {XYZ("nose_", "nosev's part", ANY_WORD), XYZ("roof_", "roofv's part", ANY_WORD),
                XYZ("side_", "sidev's part", ANY_WORD)},
     .outputs = {XYZ("new_nose_", "nosev's tidied part", ANY_WORD),
                 XYZ("new_roof_", "roofv's tidied part", ANY_WORD),
                 XYZ("new_side_", "sidev's tidied part", ANY_WORD)}},

    {"elite-random", "DORND: the random number generator", "DORND",
     "elite_next_random in src/core/elite/bubble/random.h", .compute = compute_random, .generate_inputs = bwi_generate_bytes,
     .inputs = {{"seed0", "RAND", ANY_BYTE}, {"seed1", "RAND+1", ANY_BYTE},
                {"seed2", "RAND+2", ANY_BYTE}, {"seed3", "RAND+3", ANY_BYTE},
                {"carry", "whatever its caller left in the carry flag", ANY_BIT}},
     .outputs = {{"new_seed0", "RAND", ANY_BYTE},
                 {"new_seed1", "RAND+1, and the random byte in A", ANY_BYTE},
                 {"new_seed2", "RAND+2", ANY_BYTE},
                 {"new_seed3", "RAND+3, and the last random byte in X", ANY_BYTE},
                 {"new_carry", "the carry flag", ANY_BIT},
                 {"overflow", "the overflow flag", ANY_BIT}}},

    {"elite-tick", "adding, removing and moving ships in any version", "NWSHP, KILLSHP and MVEIT",
     "src/core/elite/bubble/", TYPICAL_BUBBLE_DETAILS, .make_scene = make_tick_scene},
    {"elite-tactics", "ticks with tactics and missiles", "TACTICS", "src/core/elite/tactics/",
     TYPICAL_BUBBLE_DETAILS, .make_scene = make_tactics_scene},
    {0},
};
/* clang-format on */
