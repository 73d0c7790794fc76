/* Digests of the originals' results, which the tests require of the engines. A file has a line
 * for each block of cases: the first case, the count, and the hash of their digests. The regular
 * blocks are followed by rare cases, one per line, which tools/rare_cases.c selects. */
#include "compare/lockstep/adapter.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 64 };

static uint64_t hash_state(const lockstep_adapter *adapter, const void *state) {
    return adapter->digest_plan.hash_state ? adapter->digest_plan.hash_state(state)
                                           : bwi_layout_hash(adapter->state_layout, state);
}

/* If `run` has an original the digest is of its state, and the engine only generates the case. */
uint64_t bwi_digest_case(comparison_run *run, uint64_t index, text_buffer *fault) {
    const lockstep_adapter *adapter = run->adapter;
    bwi_begin_case(run, index);
    const void *state = run->original ? run->original->state : run->engine_state;
    uint64_t hash = HASH_START;
    for (; !fault->length && adapter->select_next_step(run, state); run->step_index++) {
        if (run->original)
            bwi_step_and_read_original(run, fault);
        else
            adapter->step_engine(run, run->engine_state);
        if (adapter->digest_plan.hashes_every_step)
            hash = bwi_hash_number(hash, hash_state(adapter, state));
    }
    return adapter->digest_plan.hashes_every_step ? hash : hash_state(adapter, state);
}

/* Appends the line of the block that begins at case `first`, and returns the case after it. */
static uint64_t digest_block(comparison_run *run, uint64_t first, text_buffer *lines,
                             text_buffer *fault) {
    const digest_plan *plan = &run->adapter->digest_plan;
    uint64_t end = first >= plan->case_count ? first + 1 : first + plan->block_size;
    if (first < plan->case_count && end > plan->case_count)
        end = plan->case_count;
    uint64_t hash = HASH_START;
    for (uint64_t index = first; index < end && !fault->length; index++)
        hash = bwi_hash_number(hash, bwi_digest_case(run, index, fault));
    bwi_text_printf(lines, "%" PRIu64 " %" PRIu64 " %016" PRIx64 "\n", first, end - first, hash);
    return end;
}

/* Records again the rare cases that the file `path` lists, if it exists. */
static void digest_rare_cases(comparison_run *run, const char *path, text_buffer *lines,
                              text_buffer *fault) {
    FILE *file = fopen(path, "r");
    if (!file)
        return;
    for (char line[LINE_SIZE]; !fault->length && fgets(line, sizeof line, file);) {
        uint64_t index = strtoull(line, nullptr, 10);
        if (index >= run->adapter->digest_plan.case_count)
            digest_block(run, index, lines, fault);
    }
    fclose(file);
}

comparison_run bwi_make_recording_run(const lockstep_adapter *adapter, game_id game,
                                      const char *directory, char path[FILENAME_MAX]) {
    const digest_plan *plan = &adapter->digest_plan;
    snprintf(path, FILENAME_MAX, "%s/%s%s%s.digests", directory, plan->name,
             plan->is_shared ? "" : "-", plan->is_shared ? "" : bwi_get_game_version(game));
    return (comparison_run){adapter, game, plan->seed, ANY_TYPE, .is_recording = true};
}

static bool bwi_replace_file(const char *path, const text_buffer *lines, bw_error *error) {
    char temporary[FILENAME_MAX + 8];
    snprintf(temporary, sizeof temporary, "%s.part", path);
    FILE *file = fopen(temporary, "w");
    bool is_written = file && fputs(bwi_text_get_string(lines), file) >= 0;
    if (file && fclose(file) == 0 && is_written && rename(temporary, path) == 0)
        return true;
    bwi_set_error_from_errno(path, error);
    remove(temporary);
    return false;
}

bool bwi_record_digests(verify_job *job, const lockstep_adapter *adapter, const located_game *game,
                        bw_error *error) {
    char path[FILENAME_MAX];
    comparison_run run =
        bwi_make_recording_run(adapter, game->image->id, job->options.record, path);
    text_buffer lines = {0}, fault = {0};
    bool ok = bwi_comparison_run_open(&run, game, error);
    for (uint64_t next_case = 0;
         ok && !fault.length && next_case < adapter->digest_plan.case_count;) {
        next_case = digest_block(&run, next_case, &lines, &fault);
        bwi_report_progress(job, next_case, adapter->digest_plan.case_count);
    }
    if (ok)
        digest_rare_cases(&run, path, &lines, &fault);
    if (fault.length)
        ok = bwi_set_error_at(error, BW_ERROR_MISMATCH, (error_location){game->image->path},
                              "in case %" PRIu64 " %s, so %s is not written", run.case_index,
                              bwi_text_get_string(&fault), path);
    ok = ok && bwi_replace_file(path, &lines, error);
    if (ok && adapter->code_ranges && adapter->code_ranges[run.game])
        bwi_coverage_print(&job->report, run.original, adapter->code_ranges[run.game]);
    if (ok)
        bwi_text_printf(&job->report, "Recorded %" PRIu64 " cases in %s\n",
                        adapter->digest_plan.case_count, path);
    bwi_text_free(&lines);
    bwi_text_free(&fault);
    bwi_comparison_run_close(&run);
    return ok;
}

static bool check_game_digests(const lockstep_adapter *adapter, game_id game, const char *directory,
                               bw_error *error) {
    char path[FILENAME_MAX], line[LINE_SIZE];
    comparison_run run = bwi_make_recording_run(adapter, game, directory, path);
    FILE *file = fopen(path, "r");
    if (!file)
        return bwi_set_error_from_errno(path, error);
    text_buffer actual_line = {0};
    bool matches = bwi_comparison_run_open(&run, nullptr, error);
    uint64_t end = 0;
    while (matches && fgets(line, sizeof line, file)) {
        uint64_t first = end < adapter->digest_plan.case_count ? end : strtoull(line, nullptr, 10);
        bwi_text_clear(&actual_line);
        end = digest_block(&run, first, &actual_line, &(text_buffer){0});
        if (strcmp(line, bwi_text_get_string(&actual_line)) != 0)
            matches = bwi_set_error_at(
                error, BW_ERROR_MISMATCH, (error_location){path},
                "cases %" PRIu64 " to %" PRIu64
                " differ from the original's; verifying against the game shows where",
                first, end - 1);
    }
    if (matches && end < adapter->digest_plan.case_count)
        matches = bwi_set_error_at(error, BW_ERROR_CORRUPT_FILE, (error_location){path},
                                   "the cases from %" PRIu64 " are missing", end);
    fclose(file);
    bwi_text_free(&actual_line);
    bwi_comparison_run_close(&run);
    return matches;
}

bool bwi_check_recorded_digests(const lockstep_adapter *adapter, const char *directory,
                                bw_error *error) {
    for (game_id game = 0; game < GAME_COUNT; game++) {
        if (!(adapter->game_mask & GAME_BIT(game)))
            continue;
        if (!check_game_digests(adapter, game, directory, error))
            return false;
        if (adapter->digest_plan.is_shared)
            break;
    }
    return true;
}
