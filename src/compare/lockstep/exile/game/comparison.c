/* Compares Exile's whole game with the original's, all state and the screen after each tick:
 * fuzzed states for each type, and long runs from seeded keys. */
#include "compare/lockstep/exile/original.h"
#include "core/exile/game/fields.h"
#include "core/exile/game/game.h"
#include "original/memory_map/exile/level.h"
#include "world/exile/ops.h"

enum {
    RUN_TICKS = 10000,
    RECORDED_RUN_TICKS = 2500,
    RECORDED_CASES_PER_TYPE = 50,
    RECORDED_ROUNDS = 12,
    RECORDED_UNTIMED_RUNS = 24,
    RECORDED_TIMED_RUNS = 72,
    RECORDED_SEED = 1988,
    /* The editions share most of their code, so fewer cases of the standard one are recorded. */
    RECORDED_STANDARD_ROUNDS = 2,
    RECORDED_STANDARD_TIMED_RUNS = 12
};

typedef struct game_context {
    bw_exile_data data; /* a copy of the original's, for the engine */
    bw_exile_level level;
    bw_exile_landscape landscape;
    exile_game_case test_case;
    exile_input_generator generator;
    exile_input input;
    bool uses_original_start;
    bool has_timing;
    rng_state timing_rng; /* separate, so that the keys are the same with timing and without */
} game_context;

static bool open_game(comparison_run *run, bw_error *error) {
    game_context *context = run->context;
    if (!run->is_recording) {
        bwi_exile_read_level(&context->level, run->original->image);
        context->data.level = &context->level;
    }
    bw_exile_precompute(&context->data, &context->landscape);
    return bwi_exile_host_boot_game(run->original, run->is_recording, error);
}

static void load_original_state(comparison_run *run) {
    if (((game_context *)run->context)->uses_original_start)
        bwi_exile_host_restart_game(run->original);
    else
        bwi_exile_host_load_game(run->original);
}

static void step_engine(comparison_run *run, void *state) {
    const game_context *context = run->context;
    exile_apply_input(state, context->input);
    (void)bw_exile_game_tick_timed(state, &context->data, context->input.keys,
                                   &context->input.timing, nullptr);
}

static void step_original(comparison_run *run) {
    bwi_exile_host_tick_game(run->original, ((game_context *)run->context)->input);
}

static void read_original_state(comparison_run *run) {
    exile_read_original_game(run->original, run->original->state);
}

static void write_reproduction(comparison_run *run, const void *previous_state,
                               text_buffer *report) {
    const game_context *context = run->context;
    bw_exile_game game = *(const bw_exile_game *)previous_state;
    exile_apply_input(&game, context->input);
    bwi_exile_diagnose_difference(run->original, &game, &context->data, context->input, report);
    text_buffer scene = {0};
    bwi_exile_write_game_scene(&scene, &game, run->original->image->fingerprint,
                               context->input.keys, &context->input.timing);
    bwi_text_printf(report, "\n  scene: %s", bwi_text_get_string(&scene));
    bwi_text_free(&scene);
}

#define GAME_ADAPTER_MEMBERS                                                                       \
    .world = "exile", .context_size = sizeof(game_context), .state_size = sizeof(bw_exile_game),   \
    .state_layout = &bwi_exile_game_layout, .open_original = open_game,                            \
    .load_original_state = load_original_state, .step_engine = step_engine,                        \
    .step_original = step_original, .read_original_state = read_original_state,                    \
    .write_reproduction = write_reproduction

/* The recorded cases have one type per block, so that a failing test identifies the type. */
static void generate_state_case(comparison_run *run, void *state) {
    game_context *context = run->context;
    rng_state rng = bwi_rng_seed_case(run->seed, run->case_index);
    uint64_t type =
        (run->is_recording ? run->case_index / RECORDED_CASES_PER_TYPE : run->case_index) %
        BW_EXILE_TYPES;
    bwi_exile_make_game_case(
        &context->test_case, &context->data, &rng,
        run->type_filter == ANY_TYPE ? (uint8_t)type : (uint8_t)run->type_filter, (int)run->game);
    *(bw_exile_game *)state = context->test_case.game;
    context->timing_rng = bwi_rng_seed_case(~run->seed, run->case_index);
    context->has_timing = !run->is_recording && bwi_rng_next_one_in(&context->timing_rng, 2);
}

static bool select_state_step(comparison_run *run, const void *state) {
    game_context *context = run->context;
    if (run->step_index == EXILE_CASE_TICKS ||
        (run->step_index && !run->is_recording && !exile_has_player(state)))
        return false;
    context->input = (exile_input){context->test_case.keys[run->step_index]};
    if (context->has_timing)
        context->input.timing = bwi_exile_fuzz_timing(&context->timing_rng, context->input.keys);
    return true;
}

#define BEHAVIOUR_ADAPTER_MEMBERS                                                                  \
    GAME_ADAPTER_MEMBERS, .mode = BW_VERIFY_BEHAVIOUR, .unit_name = "states of the whole game",    \
        .default_case_count = 250 * BW_EXILE_TYPES, .find_type = find_exile_type,                  \
        .generate_case = generate_state_case, .select_next_step = select_state_step,               \
        .code_ranges = bwi_exile_game_code

const lockstep_adapter bwi_exile_behaviour_comparison = {
    BEHAVIOUR_ADAPTER_MEMBERS,
    .game_mask = GAME_BIT(GAME_EXILE_ENHANCED),
    .digest_plan = {"exile-behaviour", RECORDED_SEED,
                    .case_count = RECORDED_ROUNDS * RECORDED_CASES_PER_TYPE * BW_EXILE_TYPES,
                    .block_size = RECORDED_CASES_PER_TYPE, .is_shared = true},
};

const lockstep_adapter bwi_exile_standard_behaviour_comparison = {
    BEHAVIOUR_ADAPTER_MEMBERS,
    .game_mask = GAME_BIT(GAME_EXILE_STANDARD),
    .digest_plan = {"exile-behaviour", RECORDED_SEED,
                    .case_count =
                        RECORDED_STANDARD_ROUNDS * RECORDED_CASES_PER_TYPE * BW_EXILE_TYPES,
                    .block_size = RECORDED_CASES_PER_TYPE},
};

/* Against the game, even-numbered runs begin from the original's own memory, and the others from
 * a later stage of the story. Two runs in three have a timing for every tick. */
static void generate_play_case(comparison_run *run, void *state) {
    game_context *context = run->context;
    bw_exile_game *game = state;
    context->generator = (exile_input_generator){bwi_rng_seed_case(run->seed, run->case_index)};
    context->timing_rng = bwi_rng_seed_case(~run->seed, run->case_index);
    context->has_timing =
        run->is_recording ? run->case_index >= RECORDED_UNTIMED_RUNS : run->case_index % 3 != 2;
    if (run->is_recording) {
        context->generator.ticks_to_relocation = 300;
        bw_exile_game_start(game, nullptr);
    } else {
        context->generator.ticks_to_relocation = run->case_index % 4 ? 1 : 1000;
        context->uses_original_start = run->case_index % 2 == 0;
        bwi_exile_load_new_game(game, &context->data, run->original->image);
    }
    bw_exile_game_set_edition(game, (int)run->game);
    if (!context->uses_original_start)
        bwi_exile_fuzz_progress(game, &context->generator.rng);
    for (size_t n = 0; context->uses_original_start && n < sizeof game->world.random; n++)
        game->world.random[n] = bwi_rng_next_byte(&context->generator.rng);
}

static bool select_play_step(comparison_run *run, const void *) {
    game_context *context = run->context;
    context->input = bwi_exile_generate_input(&context->generator, &context->data);
    if (context->has_timing)
        context->input.timing = bwi_exile_fuzz_timing(&context->timing_rng, context->input.keys);
    run->counters[0] += context->has_timing;
    return run->step_index < (run->is_recording ? RECORDED_RUN_TICKS : RUN_TICKS);
}

#define PLAY_ADAPTER_MEMBERS                                                                       \
    GAME_ADAPTER_MEMBERS, .mode = BW_VERIFY_PLAY, .unit_name = "ticks of the whole game",          \
        .count_unit = COUNTS_TICKS, .default_case_count = 1000000,                                 \
        .generate_case = generate_play_case, .select_next_step = select_play_step,                 \
        .counter_names = (const char *const[]) {                                                   \
        "ticks with timing", nullptr                                                               \
    }

const lockstep_adapter bwi_exile_play_comparison = {
    PLAY_ADAPTER_MEMBERS,
    .game_mask = GAME_BIT(GAME_EXILE_ENHANCED),
    .digest_plan = {"exile-play", RECORDED_SEED + 1,
                    .case_count = RECORDED_UNTIMED_RUNS + RECORDED_TIMED_RUNS, .block_size = 1,
                    .is_shared = true},
};

const lockstep_adapter bwi_exile_standard_play_comparison = {
    PLAY_ADAPTER_MEMBERS,
    .game_mask = GAME_BIT(GAME_EXILE_STANDARD),
    .digest_plan = {"exile-play", RECORDED_SEED + 1,
                    .case_count = RECORDED_UNTIMED_RUNS + RECORDED_STANDARD_TIMED_RUNS,
                    .block_size = 1},
};
