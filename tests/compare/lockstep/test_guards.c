/* Each comparison can fail. The original here is blank memory, so no game is needed. */
#include "compare/lockstep/adapter.h"
#include "compare/lockstep/elite/draw/cases.h"
#include "original/memory_map/exile/state.h"
#include "testing.h"

#include <stdlib.h>
#include <string.h>

static const located_game *make_blank_game(game_id game) {
    static game_image blank;
    static located_game located = {&blank};
    enum { EXILE_START = 0x01d0, EXILE_MAIN_LOOP = 0x19da, EXILE_LOADING = 0x167c };
    enum { JUMP = 0x4c, RETURN = 0x60 };
    blank = (game_image){game, "blank", .map_address = 0xafec, .sprites_address = 0xb3ec};
    if (is_exile(game)) {
        uint16_t main_loop = bwi_exile_translate_address(game, EXILE_MAIN_LOOP);
        memcpy(blank.memory + EXILE_START, (uint8_t[]){JUMP, main_loop & 0xff, main_loop >> 8}, 3);
        blank.memory[bwi_exile_translate_address(game, EXILE_LOADING)] = RETURN;
    }
    if (game >= GAME_ELITE_CASSETTE)
        located.symbols =
            bwi_elite_get_reference_symbols((bw_elite_version)(game - GAME_ELITE_CASSETTE));
    return &located;
}

static void check_each_adapter_and_game(void (*check)(const lockstep_adapter *adapter,
                                                      game_id game)) {
    for (const lockstep_adapter *const *adapter = bwi_lockstep_adapters; *adapter; adapter++) {
        assert_int_not_equal((*adapter)->game_mask, 0);
        for (game_id game = 0; game < GAME_COUNT; game++)
            if ((*adapter)->game_mask & GAME_BIT(game))
                check(*adapter, game);
    }
}

static void skip_original_step(comparison_run *) {
}

static void skip_engine_step(comparison_run *, void *) {
}

static bool select_no_step(comparison_run *, const void *) {
    return false;
}

static uint64_t get_requested_count(uint64_t requested_count) {
    return requested_count;
}

static void assert_fails_with_report(lockstep_adapter adapter, game_id game,
                                     const char *expected_text) {
    bw_error error;
    adapter.get_case_count = get_requested_count;
    verify_job job = {{.cases = 3, .seed = 1}};
    assert_true(bwi_compare_with_original(&job, &adapter, make_blank_game(game), &error));
    assert_int_not_equal(job.failed_count, 0);
    assert_contains(bwi_text_get_string(&job.report), expected_text);
    bwi_text_free(&job.report);
}

static void check_idle_original(const lockstep_adapter *adapter, game_id game) {
    lockstep_adapter idle = *adapter;
    idle.step_original = skip_original_step;
    idle.write_reproduction = nullptr;
    if (adapter->state_layout)
        idle.report_difference = nullptr;
    assert_fails_with_report(idle, game,
                             adapter->state_layout ? "), the original's " : ", the original's &");
}

TEST(reports_differing_field_when_original_skips_step) {
    check_each_adapter_and_game(check_idle_original);
}

static void check_original_fault(const lockstep_adapter *adapter, game_id game) {
    assert_fails_with_report(*adapter, game, ": the original ");
}

TEST(reports_original_fault_as_failure) {
    check_each_adapter_and_game(check_original_fault);
}

static void check_no_steps(const lockstep_adapter *adapter, game_id game) {
    lockstep_adapter empty = *adapter;
    empty.select_next_step = select_no_step;
    assert_fails_with_report(empty, game, "nothing was compared");
}

TEST(reports_empty_case_as_failure) {
    check_each_adapter_and_game(check_no_steps);
}

static comparison_run begin_first_case(const lockstep_adapter *adapter, game_id game) {
    comparison_run run = {adapter, game, .seed = 1, .type_filter = ANY_TYPE};
    assert_true(bwi_comparison_run_open(&run, make_blank_game(game), &(bw_error){{0}}));
    bwi_begin_case(&run, 0);
    assert_true(adapter->select_next_step(&run, run.engine_state));
    return run;
}

static void check_reads_memory(const lockstep_adapter *adapter, game_id game) {
    comparison_run run = begin_first_case(adapter, game);
    adapter->read_original_state(&run);
    memcpy(run.engine_state, run.original->state, adapter->state_size);
    for (int address = 0; address < 0x100; address++)
        run.original->cpu.memory[address] ^= 1;
    adapter->read_original_state(&run);
    assert_memory_not_equal(run.engine_state, run.original->state, adapter->state_size);
    bwi_comparison_run_close(&run);
}

TEST(reads_original_state_from_memory) {
    check_each_adapter_and_game(check_reads_memory);
}

static void assert_differs_with_report(comparison_run *run, const char *expected_text) {
    text_buffer report = {0};
    assert_true(run->adapter->report_difference(run, &report));
    assert_contains(bwi_text_get_string(&report), expected_text);
    bwi_text_free(&report);
}

TEST(compares_every_draw_result_member) {
    static const struct {
        size_t offset;
        const char *expected_text;
    } members[] = {{offsetof(elite_draw_result, slots[1][0].has_blip), "blip"},
                   {offsetof(elite_draw_result, slots[0][0].blip.x), "blip"},
                   {offsetof(elite_draw_result, slots[0][0].blip.y), "blip"},
                   {offsetof(elite_draw_result, slots[0][0].blip.foot), "blip"},
                   {offsetof(elite_draw_result, slots[0][0].points_hash), "vertices"},
                   {offsetof(elite_draw_result, slots[0][0].stroke_count), "lines"},
                   {offsetof(elite_draw_result, slots[0][0].stroke_hash_sum), "lines"},
                   {offsetof(elite_draw_result, slots[0][0].divisor), "divisor"},
                   {offsetof(elite_draw_result, screen.pixels[191][255]), "pixel at 255, 191"}};
    comparison_run run = begin_first_case(&bwi_elite_drawing_comparison, GAME_ELITE_CASSETTE);
    for (size_t n = 0; n < sizeof members / sizeof members[0]; n++) {
        assert_false(run.adapter->report_difference(&run, &(text_buffer){0}));
        ((uint8_t *)run.engine_state)[members[n].offset] ^= 1;
        assert_differs_with_report(&run, members[n].expected_text);
        ((uint8_t *)run.engine_state)[members[n].offset] ^= 1;
    }
    bwi_comparison_run_close(&run);
}

static void check_extra_comparison(const lockstep_adapter *adapter, const char *expected_text) {
    comparison_run run = begin_first_case(adapter, GAME_ELITE_MASTER);
    adapter->step_engine(&run, run.engine_state);
    memset(run.original->cpu.memory, 0, CPU_MEMORY_SIZE);
    assert_differs_with_report(&run, expected_text);
    bwi_comparison_run_close(&run);
}

TEST(compares_rejected_ships_compass_and_systems) {
    check_extra_comparison(&bwi_elite_bubble_comparison, "rejected");
    check_extra_comparison(&bwi_elite_flight_comparison, "compass");
    check_extra_comparison(&bwi_elite_systems_comparison, "system Tibedied differs");
}

TEST(digest_check_fails_when_engine_skips_step) {
    for (const lockstep_adapter *const *adapter = bwi_lockstep_adapters; *adapter; adapter++) {
        lockstep_adapter idle = **adapter;
        idle.step_engine = skip_engine_step;
        bw_error error;
        if (!idle.digest_plan.name)
            continue;
        assert_false(bwi_check_recorded_digests(&idle, RECORDED, &error));
        assert_contains(error.message, "differ from the original's");
    }
}
