/* Runs one comparison on one game, and writes its report. */
#include "compare/lockstep/adapter.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_REPORTED_FAILURES = 3, MAX_FAILED_RUNS = 100 };

typedef struct case_counts {
    uint64_t requested, passed, failed;
} case_counts;

static bool is_done(const case_counts *counts) {
    return counts->passed + counts->failed >= counts->requested;
}

static void increment_counter(const verify_job *job, const case_counts *counts, uint64_t *counter) {
    ++*counter;
    bwi_report_progress(job, counts->passed + counts->failed, counts->requested);
}

static void record_failure(verify_job *job, comparison_run *run, case_counts *counts,
                           const void *previous_state, text_buffer *report) {
    increment_counter(job, counts, &counts->failed);
    if (job->failed_count++ >= MAX_REPORTED_FAILURES)
        return;
    if (previous_state && run->adapter->write_reproduction)
        run->adapter->write_reproduction(run, previous_state, report);
    bwi_text_printf(&job->report, "%s, case %" PRIu64 ", step %u: %s\n",
                    bwi_get_game_version(run->game), run->case_index, run->step_index + 1,
                    bwi_text_get_string(report));
    bwi_flush_report(job);
}

/* No state is copied between the engine and the original once a case has begun. A difference
 * ends the case. */
static void compare_case(verify_job *job, comparison_run *run, case_counts *counts,
                         void *previous_state, text_buffer *report) {
    const lockstep_adapter *adapter = run->adapter;
    for (; !is_done(counts) && adapter->select_next_step(run, run->engine_state);
         run->step_index++) {
        memcpy(previous_state, run->engine_state, adapter->state_size);
        if (!bwi_step_and_compare(run, report)) {
            record_failure(job, run, counts, previous_state, report);
            return;
        }
        if (adapter->count_unit == COUNTS_TICKS && run->step_index >= adapter->setup_step_count)
            increment_counter(job, counts, &counts->passed);
    }
    if (run->step_index == 0) {
        bwi_text_append(report, "nothing was compared");
        record_failure(job, run, counts, nullptr, report);
    } else if (adapter->count_unit != COUNTS_TICKS) {
        increment_counter(job, counts, &counts->passed);
    }
}

static void print_summary(text_buffer *out, const comparison_run *run, const case_counts *counts) {
    const lockstep_adapter *adapter = run->adapter;
    for (size_t n = 0; adapter->counter_names && adapter->counter_names[n]; n++)
        bwi_text_printf(out, "  %-36s %" PRIu64 "\n", adapter->counter_names[n], run->counters[n]);
    if (adapter->code_ranges && adapter->code_ranges[run->game])
        bwi_coverage_print(out, run->original, adapter->code_ranges[run->game]);
    bwi_text_printf(out, "%s: %" PRIu64 " %s, %" PRIu64 " failed\n",
                    bwi_get_game_version(run->game), counts->passed + counts->failed,
                    adapter->unit_name, counts->failed);
}

static void compare_cases(verify_job *job, comparison_run *run) {
    const lockstep_adapter *adapter = run->adapter;
    case_counts counts = {adapter->get_case_count ? adapter->get_case_count(job->options.cases)
                                                  : job->options.cases};
    void *previous_state = bwi_calloc_or_exit(adapter->state_size);
    text_buffer report = {0};
    for (uint64_t index = 0; !is_done(&counts); index++) {
        bwi_text_clear(&report);
        bwi_begin_case(run, index);
        compare_case(job, run, &counts, previous_state, &report);
        if (adapter->count_unit == COUNTS_TICKS && counts.failed == MAX_FAILED_RUNS)
            break;
    }
    if (counts.requested)
        print_summary(&job->report, run, &counts);
    job->passed_count += adapter->count_unit == COUNTS_ONLY_FAILURES ? 0 : counts.passed;
    bwi_text_free(&report);
    free(previous_state);
}

bool bwi_compare_with_original(verify_job *job, const lockstep_adapter *adapter,
                               const located_game *game, bw_error *error) {
    comparison_run run = {adapter, game->image->id, job->options.seed, ANY_TYPE};
    if (job->options.type)
        run.type_filter = adapter->find_type(run.game, job->options.type);
    bool opened = bwi_comparison_run_open(&run, game, error);
    if (opened)
        compare_cases(job, &run);
    bwi_comparison_run_close(&run);
    return opened;
}
