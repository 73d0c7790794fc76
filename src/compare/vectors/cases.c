/* bw_vectors: iterates over a source's cases. */
#include "compare/game_check.h"
#include "compare/option_name.h"
#include "compare/vectors/vectors.h"
#include "core/exile/physics/types.h"
#include "util/parse.h"
#include "world/world.h"

#include <inttypes.h>
#include <stdlib.h>

struct bw_vectors {
    vector_request request;
    bool as_csv;
    uint64_t count, written_count;
    uint64_t next_input_index; /* an exhaustive run skips invalid inputs */
    tick_csv_format csv_format;
    text_buffer lines;
};

static void add_routine_case(bw_vectors *vectors) {
    int32_t inputs[VECTOR_MAX_COLUMNS];
    if (!vectors->written_count && vectors->as_csv)
        bwi_write_routine_header(&vectors->lines, vectors->request.source);
    while (!bwi_get_case_inputs(&vectors->request, vectors->next_input_index++, inputs))
        continue;
    bwi_write_routine_case(&vectors->lines, vectors->request.source,
                           (int64_t)vectors->written_count, inputs, vectors->as_csv);
}

static bool add_tick_case(bw_vectors *vectors, bw_error *error) {
    const vector_request *request = &vectors->request;
    rng_state rng = bwi_rng_seed_case(request->seed, vectors->written_count);
    text_buffer source = {0}, name = {0};
    bwi_text_printf(&name, "%s/%" PRIu64, request->source->name, request->seed);
    bool ok = request->source->make_scene(request, &rng, &source, error);
    /* Exile's whole game never fits a spreadsheet's cell, so its scenes are written regardless. */
    const tick_case tick_input = {name.chars,     1,
                                  source.chars,   (int64_t)vectors->written_count,
                                  request->games, !request->source->takes_game};
    if (ok && vectors->as_csv)
        ok = bwi_write_tick_rows(&vectors->lines, &tick_input, &vectors->csv_format, error);
    else if (ok)
        ok = bwi_write_tick_outcome(&vectors->lines, &tick_input, error);
    bwi_text_free(&source);
    bwi_text_free(&name);
    return ok;
}

static bool check_options(const vector_source *source, const bw_vectors_options *options,
                          bw_error *error) {
    if (options->exhaustive &&
        bwi_get_domain_size(source, options->ordinary) > VECTOR_MAX_DOMAIN_SIZE)
        return SET_OPTION_ERROR(error, options->option_prefix, "exhaustive",
                                "%s has too many cases; the limit is %d", source->name,
                                VECTOR_MAX_DOMAIN_SIZE);
    if (options->fields && (source->compute || !options->csv))
        return SET_OPTION_ERROR(error, options->option_prefix, "fields",
                                "applies only to whole ticks as CSV");
    if (options->type && !source->takes_type)
        return SET_OPTION_ERROR(error, options->option_prefix, "type",
                                "applies to exile-creatures, not to %s", source->name);
    if (!options->type || bwi_find_name(bwi_exile_type_names, options->type) >= 0)
        return true;
    const char *nearest = bwi_find_nearest_name(bwi_exile_type_names, options->type);
    bwi_set_error_at(error, BW_ERROR_UNKNOWN_TYPE,
                     (error_location){.key = OPTION_NAME(options->option_prefix, "type")},
                     "unknown type \"%s\"", options->type);
    return nearest && bwi_append_to_error(error, "; did you mean \"%s\"?", nearest);
}

/* Checks before the first case, so that no output is truncated for lack of a game. */
static bool check_games(const vector_source *source, const game_set *games, bw_error *error) {
    const char *world_name = bwi_get_source_world(source)->name;
    for (const char *const *version = source->versions; version && *version; version++)
        if (!bwi_check_games_for_world(games, world_name, *version, error))
            return false;
    return bwi_check_games_for_world(games, world_name, "", error);
}

bw_vectors *bw_vectors_open(const char *routine, const bw_vectors_options *options,
                            const bw_games *games, bw_error *error) {
    error = OR_DISCARD(error);
    const vector_source *source = bwi_find_vector_source(routine, error);
    if (!source || !check_options(source, options, error) ||
        !check_games(source, bwi_get_game_set(games), error))
        return nullptr;
    bw_vectors *vectors = bwi_calloc_or_exit(sizeof *vectors);
    vectors->request = (vector_request){source,
                                        options->seed,
                                        options->ordinary,
                                        options->exhaustive,
                                        options->type,
                                        source->takes_game ? bwi_get_game_set(games) : nullptr};
    vectors->as_csv = options->csv;
    vectors->count =
        options->exhaustive ? bwi_count_all_cases(source, options->ordinary) : UINT64_MAX;
    vectors->csv_format.fields = options->fields;
    return vectors;
}

uint64_t bw_vectors_count(const bw_vectors *vectors) {
    return vectors->count;
}

const char *bw_vectors_next(bw_vectors *vectors, bw_error *error) {
    error = OR_DISCARD(error);
    const vector_source *source = vectors->request.source;
    bwi_text_clear(&vectors->lines);
    if (vectors->written_count == vectors->count) {
        bwi_set_error(error, BW_ERROR_INVALID_STATE, "%s has only %" PRIu64 " cases", source->name,
                      vectors->count);
        return nullptr;
    }
    if (source->compute)
        add_routine_case(vectors);
    else if (!add_tick_case(vectors, error))
        return nullptr;
    vectors->written_count++;
    return bwi_text_get_string(&vectors->lines);
}

void bw_vectors_free(bw_vectors *vectors) {
    if (!vectors)
        return;
    bwi_text_free(&vectors->lines);
    bwi_columns_free(&vectors->csv_format.columns);
    free(vectors);
}
