/* The adapter that each comparison implements: how to generate a case, load it into the
 * original, step each side, read the original's state, and reproduce a difference. The driver
 * supplies the loop, coverage, digests and the report. */
#ifndef BEEBWORLD_COMPARE_LOCKSTEP_ADAPTER_H
#define BEEBWORLD_COMPARE_LOCKSTEP_ADAPTER_H

#include "compare/lockstep/coverage.h"
#include "compare/lockstep/verify.h"

enum { MAX_COUNTERS = 24, ANY_TYPE = -1 };

/* One comparison running on one game. */
typedef struct comparison_run {
    const lockstep_adapter *adapter;
    game_id game;
    uint64_t seed;
    int type_filter;   /* the type to fuzz, or ANY_TYPE */
    bool is_recording; /* the cases are those of the recorded digests, in which both sides have
                        * the built-in data */

    uint64_t case_index;
    unsigned step_index; /* within the case */
    void *engine_state;
    game_host *original; /* NULL when the engine runs alone */
    void *context;       /* the adapter's, initially zeroed */
    uint64_t counters[MAX_COUNTERS];
} comparison_run;

/* What a job's `cases` option and its count of passes refer to. */
typedef enum count_unit { COUNTS_CASES, COUNTS_TICKS, COUNTS_ONLY_FAILURES } count_unit;

/* The cases whose digests are recorded in tests/recorded. */
typedef struct digest_plan {
    const char *name; /* NULL if there are none */
    uint64_t seed, case_count, block_size;
    bool is_shared;         /* one file serves all of the adapter's games */
    bool hashes_every_step; /* a digest covers every step's state, and not only the last */
    uint64_t (*hash_state)(const void *state); /* NULL for the hash of its fields */
} digest_plan;

struct lockstep_adapter {
    const char *world;
    bw_verify_mode mode;
    unsigned game_mask;    /* a GAME_BIT for each */
    const char *unit_name; /* what is counted, for the report */
    count_unit count_unit;
    uint64_t default_case_count;                /* the first adapter of a mode to give one
                                                 * decides */
    uint64_t (*get_case_count)(uint64_t asked); /* NULL for the requested count */
    unsigned setup_step_count;                  /* initial steps of a case that are not ticks */
    int (*find_type)(game_id game, const char *name); /* negative for none; NULL without types */

    size_t context_size, state_size;
    const layout *state_layout; /* of the world that a state begins with; may be NULL */

    /* Sets the original's traps. */
    bool (*open_original)(comparison_run *run, bw_error *error);
    /* Generates the case `run->case_index`, and writes its initial `state`. */
    void (*generate_case)(comparison_run *run, void *state);
    /* Copies the original's `state` into its memory. */
    void (*load_original_state)(comparison_run *run);
    /* Selects the next step for both sides. Returns false if the case is complete. */
    bool (*select_next_step)(comparison_run *run, const void *state);
    void (*step_engine)(comparison_run *run, void *state);
    void (*step_original)(comparison_run *run);
    /* Updates the original's `state` from its memory. */
    void (*read_original_state)(comparison_run *run);
    /* Compares what is not a field of `state_layout`. Returns true, and appends to `report`, on
     * a difference. May be NULL. */
    bool (*report_difference)(comparison_run *run, text_buffer *report);
    /* Appends to `report` a scene that repeats the step from `previous_state`, and any
     * diagnosis. May be NULL. */
    void (*write_reproduction)(comparison_run *run, const void *previous_state,
                               text_buffer *report);

    const char *const *counter_names;     /* NULL-terminated; may be NULL */
    const code_range *const *code_ranges; /* the original's code that is compared, by game_id; may
                                           * be NULL */
    digest_plan digest_plan;
};

#define GAME_BIT(game) (1U << (game))

/* `game` is NULL to run the engine alone. Close `run` even if this fails. */
[[nodiscard]] bool bwi_comparison_run_open(comparison_run *run, const located_game *game,
                                           bw_error *error);
void bwi_comparison_run_close(comparison_run *run);

/* Returns an unopened run of the recorded cases, and writes the `path` of its digests in
 * `directory`. */
comparison_run bwi_make_recording_run(const lockstep_adapter *adapter, game_id game,
                                      const char *directory, char path[FILENAME_MAX]);
/* Runs case `index` to its end, and returns the digest of the result. */
uint64_t bwi_digest_case(comparison_run *run, uint64_t index, text_buffer *fault);

/* A `select_next_step` for cases of one step. */
bool bwi_select_single_step(comparison_run *run, const void *state);

void bwi_begin_case(comparison_run *run, uint64_t index);
void bwi_load_engine_state_into_original(comparison_run *run);
/* These run the selected step. They return false, with the cause in `report`, if the original
 * faults; bwi_step_and_compare also if the two states then differ. */
bool bwi_step_and_read_original(comparison_run *run, text_buffer *report);
bool bwi_step_and_compare(comparison_run *run, text_buffer *report);

#endif
