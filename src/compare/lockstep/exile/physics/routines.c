/* Compares each routine whose input is two bytes with the original's, exhaustively. */
#include "compare/lockstep/exile/original.h"
#include "core/exile/physics/maths.h"
#include "original/memory_map/exile/level.h"

enum { ANGLE, VECTOR, SEVEN_EIGHTHS, LANDSCAPE, ROUTINES };
enum { INPUTS = 0x10000, TILE_PURPOSE = 0x2d };

/* The address of each in the enhanced edition, and its bytes in zero page. A vector's size is
 * passed in the accumulator, so its zero-page address is arbitrary. */
static const struct routine {
    const char *name;
    uint16_t address;
    uint8_t inputs[2], outputs[2];
} routines[ROUTINES] = {
    [ANGLE] = {"angle of a vector", 0x2307, {0xb4, 0xb6}, {0xb5, 0xb7}},
    [VECTOR] = {"vector at an angle", 0x238a, {0xb5, 0xb7}, {0xb4, 0xb6}},
    [SEVEN_EIGHTHS] = {"seven eighths", 0x3289, {0x43, 0x45}, {0x43, 0x45}},
    [LANDSCAPE] = {"landscape", 0x1739, {0x95, 0x97}, {0x09, 0x08}},
};

typedef struct routine_context {
    bw_exile_level level; /* the game's; empty for the recorded cases */
    bw_exile_data data;
    unsigned routine;
    uint8_t first_input, second_input;
} routine_context;

static uint64_t get_input_count(uint64_t) {
    return ROUTINES * INPUTS;
}

static bool open_routines(comparison_run *run, bw_error *) {
    routine_context *context = run->context;
    if (!run->is_recording)
        bwi_exile_read_level(&context->level, run->original->image);
    context->data.level = &context->level;
    bwi_exile_host_isolate_physics(run->original);
    bwi_exile_host_set_landscape(run->original, &context->data);
    return true;
}

static void generate_case(comparison_run *run, void *result) {
    routine_context *context = run->context;
    context->data.level = &context->level;
    context->routine = (unsigned)(run->case_index / INPUTS);
    context->first_input = get_high_byte((unsigned)run->case_index);
    context->second_input = get_low_byte((unsigned)run->case_index);
    *(uint32_t *)result = 0;
}

static void load_original_state(comparison_run *run) {
    const routine_context *context = run->context;
    cpu *processor = &run->original->cpu;
    processor->memory[TILE_PURPOSE] = 0;
    processor->memory[routines[context->routine].inputs[0]] = context->first_input;
    processor->memory[routines[context->routine].inputs[1]] = processor->a = context->second_input;
}

static uint32_t compute_engine_result(const routine_context *context) {
    int8_t first_input = to_int8(context->first_input),
           second_input = to_int8(context->second_input);
    if (context->routine == ANGLE) {
        exile_polar polar = bwi_exile_vector_to_polar((bw_exile_vector){first_input, second_input});
        return join_bytes(polar.angle, polar.magnitude);
    }
    if (context->routine == VECTOR) {
        bw_exile_vector vector =
            bwi_exile_polar_to_vector((exile_polar){context->first_input, context->second_input});
        return (uint32_t)exile_get_vector_carry(context->first_input, vector) << 16 |
               join_bytes((uint8_t)vector.x, (uint8_t)vector.y);
    }
    if (context->routine == SEVEN_EIGHTHS)
        return join_bytes((uint8_t)exile_damp_velocity(first_input),
                          (uint8_t)exile_damp_velocity(second_input));
    return bw_exile_tile(&context->data, context->first_input, context->second_input);
}

static void step_engine(comparison_run *run, void *result) {
    *(uint32_t *)result = compute_engine_result(run->context);
}

static void step_original(comparison_run *run) {
    uint16_t address = routines[((routine_context *)run->context)->routine].address;
    bwi_game_host_call_routine(run->original,
                               bwi_game_host_translate_address(run->original, address));
}

static void read_original_state(comparison_run *run) {
    unsigned routine = ((routine_context *)run->context)->routine;
    const cpu *processor = &run->original->cpu;
    const uint8_t *outputs = routines[routine].outputs;
    uint8_t high = processor->memory[outputs[0]], low = processor->memory[outputs[1]];
    uint32_t *result = run->original->state;
    *result = routine == LANDSCAPE ? high | low : join_bytes(high, low);
    *result |= (uint32_t)(routine == VECTOR && processor->carry) << 16;
}

static uint64_t get_result(const void *state) {
    return *(const uint32_t *)state;
}

static bool report_difference(comparison_run *run, text_buffer *report) {
    const routine_context *context = run->context;
    unsigned actual = (unsigned)get_result(run->engine_state),
             expected = (unsigned)get_result(run->original->state);
    if (actual != expected)
        bwi_text_printf(report, "%s, given %d and %d: the engine's &%x, the original's &%x",
                        routines[context->routine].name, context->first_input,
                        context->second_input, actual, expected);
    return actual != expected;
}

const lockstep_adapter bwi_exile_routines_comparison = {
    .world = "exile",
    .mode = BW_VERIFY_ENGINE,
    .game_mask = BOTH_EDITIONS,
    .unit_name = "inputs, which is all of them, to angles, vectors, drag and the landscape",
    .count_unit = COUNTS_ONLY_FAILURES,
    .get_case_count = get_input_count,
    .context_size = sizeof(routine_context),
    .state_size = sizeof(uint32_t),
    .open_original = open_routines,
    .generate_case = generate_case,
    .load_original_state = load_original_state,
    .select_next_step = bwi_select_single_step,
    .step_engine = step_engine,
    .step_original = step_original,
    .read_original_state = read_original_state,
    .report_difference = report_difference,
    .digest_plan = {"exile-routines", .case_count = ROUTINES * INPUTS, .block_size = INPUTS / 4,
                    .is_shared = true, .hash_state = get_result},
};
