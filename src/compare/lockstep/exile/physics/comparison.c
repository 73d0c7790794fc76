/* Compares Exile's physics with the original's, on fuzzed states. */
#include "compare/lockstep/exile/original.h"
#include "compare/lockstep/exile/physics/cases.h"
#include "core/exile/physics/fields.h"
#include "original/memory_map/exile/level.h"
#include "original/memory_map/exile/state.h"
#include "world/exile/ops.h"

/* All of the code that physics alone runs, in the enhanced edition. The gaps in an object's turn
 * are the whole game's: whistles, holding, impact damage, and straying from the screen. */
static const code_range physics_code[] = {
    {"landscape", 0x1739, 0x19cb},
    {"frame counter", 0x19da, 0x19ed},
    {"an object's turn", 0x1a2f, 0x1acd},
    {"an object's turn", 0x1ad0, 0x1b12},
    {"an object's turn", 0x1b71, 0x1b7f},
    {"an object's turn", 0x1d1a, 0x1d1d},
    {"an object's turn", 0x1d93, 0x1e0b},
    {"an object's turn", 0x1e43, 0x1e4c},
    {"an object's turn", 0x1e53, 0x1e5c},
    {"support and wedging", 0x1b96, 0x1bdb},
    {"teleports and removal", 0x1c1f, 0x1c59},
    {"teleports and removal", 0x1c5d, 0x1c6b},
    {"teleports and removal", 0x1d52, 0x1d60},
    {"teleports and removal", 0x1d65, 0x1d72},
    {"teleports and removal", 0x1d75, 0x1d7d},
    {"teleports and removal", 0x1e5c, 0x1e77},
    {"surface wind", 0x1c6b, 0x1cb6},
    {"gravity, limit and inertia", 0x1f34, 0x1f70},
    {"angles and vectors", 0x22ff, 0x2331},
    {"angles and vectors", 0x2370, 0x23cb},
    {"obstruction profiles", 0x2483, 0x24c5},
    {"random generator", 0x25b6, 0x25c9},
    {"movement", 0x28d2, 0x28ea},
    {"movement", 0x2a60, 0x2a90},
    {"collisions with objects", 0x2a90, 0x2c44},
    {"water", 0x2ceb, 0x2d0b},
    {"water", 0x2f17, 0x2fbb},
    {"collisions with tiles", 0x2eb9, 0x2f17},
    {"collisions with tiles", 0x2fbb, 0x312b},
    {"arithmetic", 0x325d, 0x3280},
    {"arithmetic", 0x3289, 0x32c5},
    {"arithmetic", 0x32dc, 0x32ed},
    {"arithmetic", 0x3c34, 0x3c3c},
    {"wind and water tiles", 0x9bb5, 0x9c54},
    {0},
};

static const code_range *const code_ranges[GAME_COUNT] = {[GAME_EXILE_ENHANCED] = physics_code,
                                                          [GAME_EXILE_STANDARD] = physics_code};

typedef struct physics_context {
    exile_case test_case;
    rng_state rng;
    bw_exile_level level;         /* the game's; empty for the recorded cases */
    bw_exile_landscape landscape; /* of that level */
} physics_context;

static bool open_physics(comparison_run *run, bw_error *) {
    physics_context *context = run->context;
    bwi_exile_host_isolate_physics(run->original);
    if (!run->is_recording) {
        bwi_exile_read_level(&context->level, run->original->image);
        bw_exile_precompute(&(bw_exile_data){.level = &context->level}, &context->landscape);
    }
    return true;
}

/* Against the game, one case in eight runs on the built-in level, which replaces the original's,
 * and four in eight run on a precomputed landscape. */
static void generate_case(comparison_run *run, void *state) {
    physics_context *context = run->context;
    if (context->test_case.data.landscape)
        bwi_exile_toggle_landscape(&context->test_case, &context->landscape);
    context->rng = bwi_rng_seed_case(run->seed, run->case_index);
    bool built_in = !run->is_recording && run->case_index % 8 == 7;
    bwi_exile_make_case(&context->test_case, &context->rng, built_in ? nullptr : &context->level,
                        run->type_filter);
    if (!run->is_recording && run->case_index % 2 == 0)
        bwi_exile_toggle_landscape(&context->test_case, &context->landscape);
    *(bw_exile_world *)state = context->test_case.world;
}

/* Every byte of zero page that is not a field of the world is random. */
static void load_original_state(comparison_run *run) {
    physics_context *context = run->context;
    for (int address = 0; address < 0x100; address++)
        run->original->cpu.memory[address] = bwi_rng_next_byte(&context->rng);
    bwi_exile_host_load_physics(run->original, &context->test_case.data);
}

static bool select_next_step(comparison_run *run, const void *) {
    return run->step_index < ((physics_context *)run->context)->test_case.ticks;
}

static void step_engine(comparison_run *run, void *state) {
    bw_exile_tick(state, &((physics_context *)run->context)->test_case.data, nullptr);
}

static void step_original(comparison_run *run) {
    bwi_exile_host_tick_physics(run->original);
}

static void read_original_state(comparison_run *run) {
    bwi_exile_read_world_memory(run->original->state, run->original->cpu.memory);
}

/* Empties every slot that the difference does not depend on, and reports the reduced case. */
static void write_reproduction(comparison_run *run, const void *previous_state,
                               text_buffer *report) {
    const bw_exile_data *data = &((physics_context *)run->context)->test_case.data;
    bw_exile_world failing = *(const bw_exile_world *)previous_state,
                   *candidate = run->engine_state;
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
        text_buffer candidate_report = {0};
        *candidate = failing;
        candidate->objects[slot] = (bw_exile_object){0};
        bwi_load_engine_state_into_original(run);
        if (!bwi_step_and_compare(run, &candidate_report)) {
            failing.objects[slot] = (bw_exile_object){0};
            bwi_text_clear(report);
            bwi_text_append(report, bwi_text_get_string(&candidate_report));
        }
        bwi_text_free(&candidate_report);
    }
    bwi_text_append_char(report, '\n');
    bwi_exile_write_physics_scene(
        report, &failing, data, data->level ? run->original->image->fingerprint : BUILT_IN_DATA, 1);
}

const lockstep_adapter bwi_exile_physics_comparison = {
    .world = "exile",
    .mode = BW_VERIFY_ENGINE,
    .game_mask = BOTH_EDITIONS,
    .unit_name = "states",
    .default_case_count = 100000,
    .find_type = find_exile_type,
    .context_size = sizeof(physics_context),
    .state_size = sizeof(bw_exile_world),
    .state_layout = &bwi_exile_world_layout,
    .open_original = open_physics,
    .generate_case = generate_case,
    .load_original_state = load_original_state,
    .select_next_step = select_next_step,
    .step_engine = step_engine,
    .step_original = step_original,
    .read_original_state = read_original_state,
    .write_reproduction = write_reproduction,
    .code_ranges = code_ranges,
    .digest_plan = {"exile-physics", .seed = 1988, .case_count = 100000, .block_size = 1000,
                    .is_shared = true},
};
