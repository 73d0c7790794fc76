/* Finds sources, and generates their cases' inputs. */
#include "compare/vectors/vectors.h"
#include "util/parse.h"

#include <string.h>

const vector_source *bwi_get_vector_source(int index) {
    static const vector_source *const lists[] = {bwi_exile_physics_vectors, bwi_exile_game_vectors,
                                                 bwi_elite_vectors,         bwi_elite_draw_vectors,
                                                 bwi_elite_flight_vectors,  nullptr};
    for (const vector_source *const *list = lists; *list; list++)
        for (const vector_source *source = *list; source->name; source++)
            if (index-- == 0)
                return source;
    return nullptr;
}

const vector_source *bwi_find_vector_source(const char *name, bw_error *error) {
    suggestion nearest = {.input_text = name};
    const vector_source *source;
    for (int i = 0; (source = bwi_get_vector_source(i)); i++) {
        if (bwi_is_same_name(source->name, name))
            return source;
        bwi_suggestion_add_candidate(&nearest, source->name);
    }
    bwi_set_error(error, BW_ERROR_NOT_FOUND, "unknown routine \"%s\"", name);
    if (nearest.best_match)
        bwi_append_to_error(error, "; did you mean \"%s\"?", nearest.best_match);
    return nullptr;
}

const world_ops *bwi_get_source_world(const vector_source *source) {
    const world_ops *const *kind = bwi_all_world_ops;
    while (strncmp(source->name, (*kind)->name, strlen((*kind)->name)) != 0)
        kind++;
    return *kind;
}

int bwi_count_columns(const vector_column *columns) {
    int count = 0;
    while (columns[count].name)
        count++;
    return count;
}

vector_range bwi_get_column_range(const vector_column *column, bool typical) {
    return typical && column->typical_range.max ? column->typical_range : column->range;
}

static uint32_t count_values(const vector_column *column, bool typical) {
    vector_range range = bwi_get_column_range(column, typical);
    return (uint32_t)((range.max - range.min) / (column->step ? column->step : 1)) + 1;
}

static int32_t get_value_by_index(const vector_column *column, bool typical, uint32_t index) {
    return bwi_get_column_range(column, typical).min +
           (int32_t)index * (column->step ? column->step : 1);
}

uint64_t bwi_get_domain_size(const vector_source *source, bool typical) {
    uint64_t size = source->compute ? 1 : UINT64_MAX;
    for (const vector_column *input = source->inputs; input->name; input++)
        if (size <= VECTOR_MAX_DOMAIN_SIZE)
            size *= count_values(input, typical);
    return size;
}

void bwi_generate_bytes(const vector_column *columns, rng_state *rng, int32_t *inputs) {
    for (const vector_column *input = columns; input->name; input++) {
        if (input->names)
            *inputs++ = bwi_rng_next_between(rng, 0, input->range.max);
        else
            *inputs++ =
                input->range.max == 1 ? bwi_rng_next_one_in(rng, 2) : bwi_rng_next_byte(rng);
    }
}

static void generate_case_inputs(const vector_source *source, bool typical, rng_state *rng,
                                 int32_t *inputs) {
    input_generator *generator =
        typical ? source->generate_typical_inputs : source->generate_inputs;
    if (generator) {
        generator(source->inputs, rng, inputs);
        return;
    }
    for (const vector_column *input = source->inputs; input->name; input++)
        *inputs++ = get_value_by_index(input, typical,
                                       bwi_rng_next_below(rng, count_values(input, typical)));
}

static bool is_accepted_case(const vector_request *request, const int32_t *inputs) {
    return !request->source->is_valid_case ||
           request->source->is_valid_case(inputs, request->typical);
}

bool bwi_get_case_inputs(const vector_request *request, uint64_t index, int32_t *inputs) {
    const vector_column *columns = request->source->inputs;
    if (request->exhaustive) {
        for (int i = bwi_count_columns(columns); i--;) {
            uint32_t count = count_values(&columns[i], request->typical);
            inputs[i] =
                get_value_by_index(&columns[i], request->typical, (uint32_t)(index % count));
            index /= count;
        }
        return is_accepted_case(request, inputs);
    }
    rng_state rng = bwi_rng_seed_case(request->seed, index);
    do
        generate_case_inputs(request->source, request->typical, &rng, inputs);
    while (!is_accepted_case(request, inputs));
    return true;
}

uint64_t bwi_count_all_cases(const vector_source *source, bool typical) {
    const vector_request request = {source, .typical = typical, .exhaustive = true};
    uint64_t count = 0, domain = bwi_get_domain_size(source, typical);
    for (uint64_t index = 0; domain <= VECTOR_MAX_DOMAIN_SIZE && index < domain; index++)
        count += bwi_get_case_inputs(&request, index, (int32_t[VECTOR_MAX_COLUMNS]){0});
    return count;
}
