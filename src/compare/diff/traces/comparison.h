/* The state of one comparison of two traces, either of which may be a scene. */
#ifndef BEEBWORLD_COMPARE_DIFF_TRACES_COMPARISON_H
#define BEEBWORLD_COMPARE_DIFF_TRACES_COMPARISON_H

#include "compare/diff/report.h"
#include "compare/diff/traces/side.h"

/* What one side has that was not compared. */
typedef struct side_omissions {
    omission_list ticks, rows;      /* that the other side lacks */
    omission_list cells;            /* that are blank or ambiguous */
    uint64_t tick_row_count;        /* the number of rows in `ticks` */
    int64_t range_start, range_end; /* of the consecutive ticks last added */
} side_omissions;

typedef struct difference {
    bool exists, is_missing_row, is_world_field;
    row_key key;
    text_buffer description;
} difference;

typedef struct trace_diff {
    bw_diff_options options;
    const struct game_set *games;
    trace_side sides[2];

    trace_columns known_columns; /* the world's columns; only for suggestions unless it is known */
    bool is_world_known;
    /* A side's scene at tick 0, for type names and explanations. It has no root if neither side has
     * a usable scene, and `reference_error` then says why. */
    replay reference;
    const trace_side *reference_side;
    bw_error reference_error;

    pair_list pairs; /* the first `shared_count` are compared */
    int shared_count;
    struct pair_span *spans; /* those, in order */
    int span_count;
    bool compares_slots; /* some of those may belong to a slot */
    bool is_approximate; /* a column is excluded or has a tolerance */

    int64_t tick, last_shared_tick;
    uint64_t row_count, tick_count;
    side_omissions omitted[2];
    difference first_difference;
    bw_error stop_error;                   /* why the comparison ended early */
    struct stage_attribution *attribution; /* NULL without the `each_tick` option */
    struct path_recorder *paths;           /* NULL without the `paths` option */
} trace_diff;

static inline bool are_both_scenes(const trace_diff *diff) {
    return diff->sides[0].is_scene && diff->sides[1].is_scene;
}

static inline bool has_current_tick(const trace_diff *diff, int side) {
    return !diff->sides[side].rows.has_ended && diff->sides[side].rows.tick == diff->tick;
}

static inline bool is_slot_field(const column_pair *pair) {
    return pair->field && pair->field->ref.group->per_slot;
}

static inline bool is_world_field(const column_pair *pair) {
    return pair->field && !pair->field->ref.group->per_slot;
}

static inline bool is_type_column(const trace_diff *diff, const column_pair *pair) {
    return pair->field && pair->field == &diff->known_columns.items[TYPE_COLUMN];
}

/* fields.c */

/* Identifies the world, and fills in `diff->catalogue` and `diff->pairs`. */
[[nodiscard]] bool bwi_pair_trace_columns(trace_diff *diff, bw_error *error);

/* values.c */

/* Reads the value of `pair` in row `slot` of `side` in the current tick. */
[[nodiscard]] bool bwi_read_value(const trace_diff *diff, int side, int slot,
                                  const column_pair *pair, cell *value, bw_error *error);
/* The fast path: returns true if both sides plainly have the same value of `pair` in the rows
 * `slots`. False leaves the result open. */
bool bwi_has_same_plain_value(const trace_diff *diff, const column_pair *pair, const int slots[2]);
/* Compares `values`, from the rows `slots`, and updates `pair`. At most one may be blank. */
[[nodiscard]] bool bwi_compare_values(trace_diff *diff, column_pair *pair, const int slots[2],
                                      const cell values[2], bw_error *error);
/* Sets a field of `destination`. Returns false if the field cannot hold `value`. */
bool bwi_set_scene_value(bw_world *destination, const trace_column *column, int slot,
                         const cell *value);

/* rows.c */

/* Matches and compares the rows of `diff->tick`, which one side may lack. */
[[nodiscard]] bool bwi_compare_tick(trace_diff *diff, bw_error *error);

/* scenes.c, for when both sides are scenes */

/* Compares every stored bit of the two states. `phase` follows the tick in the description. */
void bwi_compare_stored_bits(trace_diff *diff, const char *phase);
/* Compares the scenes after their last steps, tiles and blueprints included. */
[[nodiscard]] bool bwi_compare_final_states(trace_diff *diff, bw_error *error);

/* differences.c */

/* Begins the first difference and returns its description; or returns NULL if there is one already.
 */
text_buffer *bwi_begin_difference(trace_diff *diff, int slot);
void bwi_add_row_key(text_buffer *out, row_key key);
/* Appends "NAME:LINE has VALUE". The line is left out if `slot` is negative. */
void bwi_add_side_value(text_buffer *out, const trace_side *side, int slot, const cell *value);
/* Returns true if the sides ran on different data or editions. */
bool bwi_has_different_configurations(const trace_diff *diff);
/* Appends the agreement, or else the first difference and its explanation. */
void bwi_write_trace_results(trace_diff *diff, text_buffer *out);

/* omissions.c */

/* These record that the current tick, or a row or cell of it, was not compared in `side`. */
void bwi_omit_tick(trace_diff *diff, int side);
void bwi_omit_row(trace_diff *diff, int side, int slot);
void bwi_omit_cell(trace_diff *diff, int side, int slot, column_pair *pair);
/* Appends everything that was not compared. Returns false if there is nothing. */
bool bwi_write_trace_omissions(trace_diff *diff, text_buffer *out);
/* Appends the fields of a scene that the trace was not required to have. */
void bwi_write_untraced_fields(const trace_diff *diff, text_buffer *out);
void bwi_side_omissions_free(side_omissions *omitted);

#endif
