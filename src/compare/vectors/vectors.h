/* Seeded test cases for other ports, computed by the engine. A released source must keep its
 * sequence of random draws, so that a seed gives the same cases in every release. */
#ifndef BEEBWORLD_COMPARE_VECTORS_VECTORS_H
#define BEEBWORLD_COMPARE_VECTORS_VECTORS_H

#include "util/rng.h"
#include "world/columns.h"

enum { VECTOR_MAX_COLUMNS = 9, VECTOR_MAX_DOMAIN_SIZE = 1 << 22 };

typedef struct vector_range {
    int32_t min, max;
} vector_range;

#define ANY_BIT {0, 1}
#define ANY_BYTE {0, UINT8_MAX}
#define ANY_SIGNED_BYTE {INT8_MIN, INT8_MAX}

typedef struct vector_column {
    const char *name, *meaning;
    vector_range range;
    vector_range typical_range; /* of an input in play; zeroed if it is `range` */
    int step;                   /* an input is a multiple of this; or 0 */
    const char *const *names;   /* for its values, if it is not a number */
} vector_column;

/* Receives the intermediate values of a routine. */
typedef struct value_recorder value_recorder;

struct value_recorder {
    void (*record)(value_recorder *recorder, const char *name, int32_t value, const char *meaning);
    bw_observer observer; /* for a routine that reports stages */
};

static inline void record_intermediate(value_recorder *recorder, const char *name, int32_t value,
                                       const char *meaning) {
    if (recorder)
        recorder->record(recorder, name, value, meaning);
}

typedef struct vector_source vector_source;

/* Selects the cases to generate. */
typedef struct vector_request {
    const vector_source *source;
    uint64_t seed;
    bool typical, exhaustive;
    const char *type;             /* or NULL */
    const struct game_set *games; /* may be NULL */
} vector_request;

typedef void input_generator(const vector_column *columns, rng_state *rng, int32_t *inputs);

/* Either one routine, which has `compute`, or whole ticks, which have `make_scene`. */
struct vector_source {
    const char *name; /* such as "exile-angle" or "elite-tick" */
    const char *summary;
    const char *original_routine, *engine_source; /* where each is implemented */
    const char *details;                          /* lines for the description, or NULL */

    vector_column inputs[VECTOR_MAX_COLUMNS + 1], outputs[VECTOR_MAX_COLUMNS + 1];
    /* `recorder` may be NULL. */
    void (*compute)(const int32_t *inputs, int32_t *outputs, value_recorder *recorder);
    /* If either is NULL, each input is uniform over the corresponding range. */
    input_generator *generate_inputs, *generate_typical_inputs;
    /* Filters inputs that are in range; may be NULL. */
    bool (*is_valid_case)(const int32_t *inputs, bool typical);

    /* Appends a scene with its steps, as one line of JSON. */
    bool (*make_scene)(const vector_request *request, rng_state *rng, text_buffer *line,
                       bw_error *error);
    bool takes_game, takes_type;
    const char *const *versions; /* of Elite whose data it needs, ending with NULL; or NULL */
};

/* Each list ends with a zeroed entry. */
extern const vector_source bwi_exile_physics_vectors[], bwi_exile_game_vectors[],
    bwi_elite_vectors[], bwi_elite_draw_vectors[], bwi_elite_flight_vectors[];

/* Returns NULL if `index` is past the last source. */
const vector_source *bwi_get_vector_source(int index);
[[nodiscard]] const vector_source *bwi_find_vector_source(const char *name, bw_error *error);
/* Returns the world whose name begins that of `source`. */
const world_ops *bwi_get_source_world(const vector_source *source);
int bwi_count_columns(const vector_column *columns);
vector_range bwi_get_column_range(const vector_column *column, bool typical);

/* Generates each input as a uniform byte, bit or name. */
input_generator bwi_generate_bytes;

/* Returns the number of input combinations, or any value above VECTOR_MAX_DOMAIN_SIZE. */
uint64_t bwi_get_domain_size(const vector_source *source, bool typical);
/* Sets `inputs` for case `index`. Returns false if an exhaustive run has no valid case there. */
bool bwi_get_case_inputs(const vector_request *request, uint64_t index, int32_t *inputs);
/* Returns the number of cases in an exhaustive run, or 0 if there are too many. */
uint64_t bwi_count_all_cases(const vector_source *source, bool typical);

/* These append the CSV header, and one case as CSV or JSON Lines. */
void bwi_write_routine_header(text_buffer *out, const vector_source *source);
void bwi_write_routine_case(text_buffer *out, const vector_source *source, int64_t case_number,
                            const int32_t *inputs, bool as_csv);

typedef struct tick_case {
    const char *name;  /* for errors; and with `case_number`, for JSON */
    long line;         /* for errors */
    const char *scene; /* one line of JSON */
    int64_t case_number;
    const struct game_set *games; /* used only if the scene names a game's data */
    bool fits_spreadsheet;        /* CSV omits a scene that is too long for a cell */
    bool has_all_results;         /* the outcome keeps the results that vectors omit */
    bool omits_scene;             /* only the results are written */
} tick_case;

/* The columns of whole ticks as CSV, which the first case selects. The caller frees `columns`. */
typedef struct tick_csv_format {
    const char *fields; /* as for bwi_select_columns */
    const layout *state_layout;
    trace_columns columns;
} tick_csv_format;

/* These run the scene of `tick_input`, and append the case as CSV rows or as a line of JSON. */
[[nodiscard]] bool bwi_write_tick_rows(text_buffer *out, const tick_case *tick_input,
                                       tick_csv_format *format, bw_error *error);
[[nodiscard]] bool bwi_write_tick_outcome(text_buffer *out, const tick_case *tick_input,
                                          bw_error *error);
struct replay;
[[nodiscard]] bool bwi_open_tick_case(struct replay *case_replay, const tick_case *tick_input,
                                      bw_error *error);
/* Opens the scene `source`, whose state the caller replaces to make a case. */
[[nodiscard]] bool bwi_open_template_scene(struct replay *case_replay, const char *source,
                                           const struct game_set *games, bw_error *error);
/* Appends the state of `source` as a scene, with a one-tick step for each of `keys`. */
void bwi_write_scene_with_keys(text_buffer *line, const bw_world *source, const uint32_t *keys,
                               int ticks);

/* Appends `value`, or its name if `names` is not NULL. */
void bwi_add_column_value(text_buffer *out, const char *const *names, int32_t value);

#endif
