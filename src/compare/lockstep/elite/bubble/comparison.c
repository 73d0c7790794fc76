/* Compares the bubble with the original's on fuzzed states, without tactics and with them. */
#include "compare/lockstep/elite/bubble/cases.h"
#include "compare/lockstep/elite/original.h"
#include "core/elite/bubble/fields.h"
#include "core/elite/bubble/memory.h"

typedef struct bubble_result {
    bw_elite_bubble bubble;
    uint64_t results; /* a bit for each of the case's steps, clear if a ship was rejected */
} bubble_result;

/* A step of several ticks is compared after each. */
typedef struct bubble_context {
    elite_case test_case;
    int next_step_index, executed_step_count; /* some of the case's steps may be skipped */
    elite_step step;
    unsigned tick, tick_count;
} bubble_context;

static bool open_bubble(comparison_run *run, bw_error *) {
    bwi_elite_host_set_traps(run->original);
    bwi_elite_host_isolate_bubble(run->original);
    return true;
}

static void generate_case(comparison_run *run, void *state) {
    bubble_context *context = run->context;
    const elite_case_options options = {
        get_elite_version(run->game), run->adapter->mode == BW_VERIFY_BEHAVIOUR,
        run->type_filter == ANY_TYPE ? BW_ELITE_EMPTY : (unsigned)run->type_filter, run->seed};
    bwi_elite_make_case(&options, run->case_index, &context->test_case);
    context->test_case.bubble.variant_rules = get_elite_variant_rules(run);
    context->next_step_index = context->executed_step_count = 0;
    context->tick = context->tick_count = 0;
    *(bubble_result *)state = (bubble_result){context->test_case.bubble};
}

static void load_original_state(comparison_run *run) {
    bwi_elite_host_load_bubble(run->original, &((bubble_context *)run->context)->test_case.data);
}

static bool select_next_step(comparison_run *run, const void *state) {
    bubble_context *context = run->context;
    if (++context->tick < context->tick_count)
        return true;
    do {
        if (context->next_step_index == context->test_case.step_count)
            return false;
        context->step = context->test_case.steps[context->next_step_index++];
    } while (!bwi_elite_can_run_step(state, &context->step));
    context->executed_step_count++;
    context->tick = context->tick_count = 0;
    if (context->step.action == ELITE_TICK) {
        context->tick_count = context->step.number;
        context->step.number = 1;
    }
    return true;
}

static void record_step_result(const bubble_context *context, bubble_result *state, bool result) {
    if (context->tick == 0)
        state->results = state->results << 1 | result;
}

static void step_engine(comparison_run *run, void *state) {
    const bubble_context *context = run->context;
    record_step_result(context, state,
                       bwi_elite_run_step(state, &context->test_case.data, &context->step));
}

static void step_original(comparison_run *run) {
    const elite_step *step = &((bubble_context *)run->context)->step;
    game_host *game = run->original;
    const elite_symbol_table *symbols = &game->symbols;
    bwi_game_host_select_bank(game, NES_FLIGHT_BANK);
    if (step->action == ELITE_TICK) {
        bwi_elite_host_tick_bubble(game);
    } else if (step->action == ELITE_REMOVE) {
        bwi_elite_host_select_slot(game, step->number);
        game->cpu.x = (uint8_t)step->number;
        bwi_game_host_call_routine(game, symbols->remove);
    } else {
        bwi_elite_encode_block(&bwi_elite_versions[symbols->version], &step->ship,
                               game->cpu.memory + symbols->working_copy);
        game->cpu.a = (uint8_t)bw_elite_type_number(symbols->version, step->number);
        bwi_game_host_call_routine(game,
                                   step->action == ELITE_ADD ? symbols->add : symbols->add_station);
    }
    record_step_result(run->context, game->state, step->action != ELITE_ADD || game->cpu.carry);
}

static void read_original_state(comparison_run *run) {
    bwi_elite_host_read_bubble(run->original);
}

static bool report_difference(comparison_run *run, text_buffer *report) {
    const bubble_result *actual = run->engine_state, *expected = run->original->state;
    if (actual->results == expected->results)
        return false;
    bwi_text_printf(report, "only %s rejected the ship",
                    actual->results & 1 ? "the original" : "the engine");
    return true;
}

static void write_reproduction(comparison_run *run, const void *, text_buffer *report) {
    const bubble_context *context = run->context;
    bwi_text_printf(report, context->tick_count ? " (steps[%d], tick %u)\n" : " (steps[%d])\n",
                    context->executed_step_count - 1, context->tick);
    bwi_elite_write_case_scene(&context->test_case, report);
}

static uint64_t hash_result(const void *state) {
    return bwi_elite_hash_bubble(((const bubble_result *)state)->results, state);
}

#define BUBBLE_ADAPTER_MEMBERS                                                                     \
    .world = "elite", .game_mask = ALL_ELITE_VERSIONS, .find_type = find_elite_type,               \
    .context_size = sizeof(bubble_context), .state_size = sizeof(bubble_result),                   \
    .state_layout = &bwi_elite_bubble_layout, .open_original = open_bubble,                        \
    .generate_case = generate_case, .load_original_state = load_original_state,                    \
    .select_next_step = select_next_step, .step_engine = step_engine,                              \
    .step_original = step_original, .read_original_state = read_original_state,                    \
    .report_difference = report_difference, .write_reproduction = write_reproduction

const lockstep_adapter bwi_elite_bubble_comparison = {
    BUBBLE_ADAPTER_MEMBERS,
    .mode = BW_VERIFY_ENGINE,
    .unit_name = "states",
    .default_case_count = 100000,
    .code_ranges = bwi_elite_bubble_code,
    .digest_plan = {"elite-bubble", .seed = 1, .case_count = 100000, .block_size = 2500,
                    .hash_state = hash_result},
};

const lockstep_adapter bwi_elite_tactics_comparison = {
    BUBBLE_ADAPTER_MEMBERS,
    .mode = BW_VERIFY_BEHAVIOUR,
    .unit_name = "states",
    .default_case_count = 25000,
    .code_ranges = bwi_elite_tactics_code,
    .digest_plan = {"elite-behaviour", .seed = 1, .case_count = 25000, .block_size = 2500,
                    .hash_state = hash_result},
};
