/* The `each_tick` option. Every tick of the scene starts from the trace's state, so a mismatch
 * is due to that tick alone, and is attributed to the stages that changed the value. */
#ifndef BEEBWORLD_COMPARE_DIFF_STAGES_ATTRIBUTION_H
#define BEEBWORLD_COMPARE_DIFF_STAGES_ATTRIBUTION_H

#include "compare/diff/traces/comparison.h"

enum { MAX_STAGES = 250, MAX_CHAIN_LENGTH = 15 };

/* The stages that changed one value in one tick, as a string of their indices plus one. */
typedef struct stage_chain {
    char stages[MAX_CHAIN_LENGTH + 1];
} stage_chain;

/* Counts for the values that one chain of stages has changed. */
typedef struct chain_statistics {
    stage_chain chain;
    uint64_t value_count, mismatch_count;
    text_buffer example; /* describes the first mismatch */
} chain_statistics;

typedef struct stage_attribution {
    int scene_side; /* the index of the side that is a scene */

    text_buffer stage_names[MAX_STAGES];
    int stage_count;
    chain_statistics *chains;
    int chain_count;
    uint64_t unranked_count; /* ticks that could not start from the trace's state */
    int64_t first_unranked_tick;

    /* For the current tick: each compared value, and the stages that have changed it. */
    struct tracked_value {
        int64_t value;
        stage_chain chain;
        bool is_counted;
    } *tracked_values[MAX_ROWS_PER_TICK];
    struct stage_line {
        int slot, stage;
        text_buffer explanation;
    } *lines;
    int line_count;
    bool starts_from_trace; /* true of the current tick */
} stage_attribution;

/* Allocates `diff->attribution`. Fails unless exactly one side is a scene. */
[[nodiscard]] bool bwi_begin_attribution(trace_diff *diff, bw_error *error);
void bwi_attribution_free(stage_attribution *attribution);
/* Counts a compared value of `column`. `values` is NULL if the sides agree. */
void bwi_attribute_value(trace_diff *diff, const column_pair *column, int slot,
                         const cell values[2]);

/* Copies the trace's state into the scene. Call this after each tick has been compared. */
[[nodiscard]] bool bwi_restart_from_trace(trace_diff *diff, bw_error *error);

/* Appends the stages in order of their mismatch rates, with an example for each. */
void bwi_write_stage_ranking(trace_diff *diff, text_buffer *out);

#endif
