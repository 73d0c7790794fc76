/* The steps shared by comparing, recording digests and checking them. */
#include "compare/lockstep/adapter.h"

#include <stdlib.h>
#include <string.h>

bool bwi_comparison_run_open(comparison_run *run, const located_game *game, bw_error *error) {
    const lockstep_adapter *adapter = run->adapter;
    run->context = bwi_calloc_or_exit(adapter->context_size);
    run->engine_state = bwi_calloc_or_exit(adapter->state_size);
    if (!game)
        return true;
    run->original = bwi_game_host_new(game);
    run->original->state = bwi_calloc_or_exit(adapter->state_size);
    return adapter->open_original(run, error);
}

void bwi_comparison_run_close(comparison_run *run) {
    if (run->original)
        free(run->original->state);
    free(run->original);
    free(run->engine_state);
    free(run->context);
}

bool bwi_select_single_step(comparison_run *run, const void *) {
    return run->step_index == 0;
}

void bwi_load_engine_state_into_original(comparison_run *run) {
    memcpy(run->original->state, run->engine_state, run->adapter->state_size);
    run->original->fault = nullptr;
    run->adapter->load_original_state(run);
}

void bwi_begin_case(comparison_run *run, uint64_t index) {
    run->case_index = index;
    run->step_index = 0;
    run->adapter->generate_case(run, run->engine_state);
    if (run->original)
        bwi_load_engine_state_into_original(run);
}

bool bwi_step_and_read_original(comparison_run *run, text_buffer *report) {
    game_host *game = run->original;
    run->adapter->step_original(run);
    run->adapter->read_original_state(run);
    if (game->fault)
        bwi_text_printf(report, "the original %s at &%04X", game->fault, game->cpu.pc);
    return !game->fault;
}

bool bwi_step_and_compare(comparison_run *run, text_buffer *report) {
    const lockstep_adapter *adapter = run->adapter;
    const void *expected = run->original->state;
    adapter->step_engine(run, run->engine_state);
    if (!bwi_step_and_read_original(run, report))
        return false;
    /* memcmp is only a fast path: the field table decides. */
    if (adapter->state_layout && memcmp(run->engine_state, expected, adapter->state_size) != 0 &&
        bwi_describe_first_difference(adapter->state_layout, run->engine_state, expected, report))
        return false;
    return !adapter->report_difference || !adapter->report_difference(run, report);
}
