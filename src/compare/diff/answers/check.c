/* Checks a port's answers to test vectors. The engine recomputes each case in the port's format,
 * so the outputs in the vectors are never trusted. They are checked in the same way, which is also
 * how the side that holds the vectors is identified. */
#include "compare/diff/answers/check.h"

#include "compare/diff/completeness.h"

#include <inttypes.h>
#include <stdlib.h>

static void answer_check_free(answer_check *check) {
    text_buffer *const texts[] = {&check->mismatch_text, &check->missing_rows.names,
                                  &check->extra_rows.names, &check->blank_cells.names,
                                  &check->ambiguous_cells.names};
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++)
        bwi_text_free(texts[i]);
    for (int i = 0; i < check->link_count; i++)
        bwi_text_free(&check->links[i].pair_name);
    free((void *)check->cases_by_row);
    bwi_name_index_free(&check->known_column_index);
    bwi_columns_free(&check->known_columns);
    bwi_expected_answers_free(check->engine_answers);
    bwi_pair_list_free(&check->pairs);
    free(check->cases);
    free(check->links);
    free(check->mismatches);
}

static bool run_check(answer_check *check, case_table *cases, bw_error *error) {
    bool ok = bwi_read_cases(check, cases, error) && bwi_compute_expected(check, error) &&
              bwi_pair_answer_columns(check, error) && bwi_compare_answers(check, error);
    return (!check->engine_answers ||
            bwi_text_store_check_error(&check->engine_answers->text,
                                       "the temporary file of the engine's answers", error)) &&
           ok;
}

/* Returns false and sets `error` if the comparison in `check` supports no verdict. */
static bool check_conclusive(answer_check *check, bw_error *error) {
    const bw_diff_options *options = &check->options;
    bool has_compared = check->failed_count;
    for (int i = 0; i < check->pairs.count; i++)
        has_compared |= check->pairs.items[i].compared_count > 0;
    if (check->ambiguous_cells.count && !check->failed_count) {
        *error = check->ambiguity_error;
        return false;
    }
    if (!bwi_check_completeness(&check->pairs, check->failed_count || !has_compared, error))
        return false;
    if (!has_compared)
        return bwi_set_error_at(error, BW_ERROR_INVALID_VALUE,
                                (error_location){check->pairs.side_names[ACTUAL]},
                                "it has no %s of the vectors, so nothing was compared",
                                check->answered_count ? "output" : "case");
    return !options->walked_case || bwi_find_case(check, *options->walked_case) ||
           SET_OPTION_ERROR(error, options->option_prefix, "walked_case", "%s has no case %" PRId64,
                            check->cases_name, *options->walked_case);
}

static bool write_answer_omissions(const answer_check *check, text_buffer *out) {
    const char *name = check->pairs.side_names[ACTUAL];
    text_buffer lines = {};
    bwi_write_omission_line(&lines, &check->missing_rows, "row", "missing from ", name);
    bwi_write_omission_line(&lines, &check->extra_rows, "row", "only in ", name);
    bwi_write_omission_line(&lines, &check->blank_cells, "cell", "blank in ", name);
    bwi_write_omission_line(&lines, &check->ambiguous_cells, "cell", "ambiguous in ", name);
    bool has_omissions =
        bwi_write_omissions(out, &check->pairs, &lines, out->length && check->failed_count);
    bwi_text_free(&lines);
    return has_omissions;
}

static bw_verdict report_result(answer_check *check, text_buffer *report, bw_error *error) {
    const bw_diff_options *options = &check->options;
    if (!check_conclusive(check, error)) {
        write_answer_omissions(check, report);
        return BW_CANNOT_COMPARE;
    }
    bwi_write_answer_results(check, report);
    bool has_omissions = write_answer_omissions(check, report);
    bool has_unmatched_rows =
        !options->partial && (check->missing_rows.count || check->extra_rows.count);
    if (!check->failed_count && has_unmatched_rows)
        bwi_text_printf(report, "Without %s, that is a failure.\n",
                        OPTION_NAME(options->option_prefix, "partial"));
    return bwi_decide_result(report, options, check->failed_count || has_unmatched_rows,
                             has_omissions);
}

static bool open_input(case_table *cases, diff_request *request, int side, bool is_port,
                       bw_error *error) {
    return bwi_case_table_open(cases, get_table_source(request, side, is_port), error) &&
           bwi_case_table_index_rows(cases, request->options.decimal_mark, error);
}

static bool is_numbered(const case_table *cases) {
    return cases->case_column >= 0 || (cases->name_column >= 0 && cases->tick_column < 0);
}

/* Returns true if `cases` has numbered rows with a routine's columns or with scenes. */
static bool has_cases(case_table *cases) {
    return is_numbered(cases) && (cases->scene_column >= 0 || bwi_identify_routine(cases));
}

/* An input that looks like a scene may be answers too, since an outcome is a scene's JSON.
 * Beside answers, an unreadable input is taken for the vectors, so that its error is reported. */
bool bwi_has_vectors(diff_request *request) {
    if (request->inputs[0].source || request->inputs[1].source)
        return true;
    bool has_any_cases = false, has_answers = false, has_unreadable_input = false;
    for (int side = 0; side < 2; side++) {
        case_table unmapped = {}, mapped = {};
        bw_error ignored;
        bool is_open =
            bwi_case_table_open(&unmapped, get_table_source(request, side, false), &ignored);
        has_any_cases |= is_open && has_cases(&unmapped);
        has_answers |= is_open && is_numbered(&unmapped);
        has_unreadable_input |= !is_open && !request->inputs[side].world;
        bool is_run =
            bwi_case_table_open(&mapped, get_table_source(request, side, true), &ignored) &&
            mapped.tick_column >= 0 && mapped.case_column < 0;
        bwi_case_table_close(&unmapped);
        bwi_case_table_close(&mapped);
        if (is_run)
            return false;
    }
    return has_any_cases || (has_answers && has_unreadable_input);
}

typedef enum vectors_match { NOT_VECTORS, VECTORS_WITH_EXTRA_COLUMNS, EXACT_VECTORS } vectors_match;

/* A file of vectors, and the engine's answers in its format. */
typedef struct checked_vectors {
    case_table cases;
    expected_answers *engine_answers; /* NULL unless they match */
} checked_vectors;

static void close_vectors(checked_vectors *vectors) {
    bwi_case_table_close(&vectors->cases);
    bwi_expected_answers_free(vectors->engine_answers);
}

/* Checks the outputs in `vectors` against the engine. Sets `error` if they are wrong. */
static vectors_match match_vectors(checked_vectors *vectors, const diff_request *request,
                                   bw_error *error) {
    case_table *cases = &vectors->cases;
    answer_check check = {{.option_prefix = request->options.option_prefix},
                          request->games,
                          bwi_identify_routine(cases),
                          .answers = cases};
    vectors_match match = NOT_VECTORS;
    bool ok = run_check(&check, cases, error);
    if (ok && check.failed_count) {
        const test_case *failed_case = check.cases;
        while (!failed_case->first_mismatch)
            failed_case++;
        bwi_set_error_at(error, BW_ERROR_INVALID_VALUE,
                         (error_location){check.cases_name, failed_case->line},
                         "%s, so neither side is unchanged test vectors; to check one, give the "
                         "routine's name as the other",
                         check.mismatch_text.chars +
                             check.mismatches[failed_case->first_mismatch - 1].text_offset);
    } else if (ok) {
        match = bwi_check_completeness(&check.pairs, true, &(bw_error){})
                    ? EXACT_VECTORS
                    : VECTORS_WITH_EXTRA_COLUMNS;
        vectors->engine_answers = check.engine_answers;
        check.engine_answers = nullptr;
    }
    answer_check_free(&check);
    return match;
}

/* Opens into `vectors` the input that holds the vectors, and returns its index or -1. Correct
 * answers that repeat their inputs look like vectors too, so an input with no extra columns is
 * preferred: otherwise a port's extra columns would go unnoticed. */
static int open_vectors(checked_vectors *vectors, diff_request *request, bw_error *error) {
    vectors_match best_match = NOT_VECTORS;
    int best_side = -1;
    bw_error errors[2] = {};
    for (int side = 1; side >= 0 && best_match != EXACT_VECTORS; side--) {
        checked_vectors candidate = {};
        vectors_match match = NOT_VECTORS;
        if (open_input(&candidate.cases, request, side, false, &errors[side]) &&
            has_cases(&candidate.cases))
            match = match_vectors(&candidate, request, &errors[side]);
        close_vectors(match > best_match ? vectors : &candidate);
        if (match > best_match) {
            *vectors = candidate;
            best_match = match;
            best_side = side;
        }
    }
    if (best_side < 0)
        *error = errors[errors[1].code != BW_ERROR_NONE];
    return best_side;
}

static bool check_request(const diff_request *request, bw_error *error) {
    const bw_diff_options *options = &request->options;
    const char *member = options->each_tick ? "each_tick"
                         : options->paths   ? "paths"
                         : options->world   ? "world"
                                            : nullptr;
    if (member)
        return SET_OPTION_ERROR(error, options->option_prefix, member,
                                "applies to traces, not to answers to vectors");
    for (const diff_input *input = request->inputs; input < request->inputs + 2; input++)
        if (input->world || (input->source && input > request->inputs && request->inputs[0].source))
            return bwi_set_error_at(
                error, BW_ERROR_INVALID_ARGUMENT,
                (error_location){bwi_text_get_string(&input->name)},
                "this is a %s; expected a port's answers to the other side's vectors",
                input->world ? "scene" : "routine");
    return true;
}

bw_verdict bwi_compare_with_vectors(diff_request *request, bw_error *error) {
    if (!check_request(request, error))
        return BW_CANNOT_COMPARE;
    checked_vectors vectors = {};
    case_table answers = {};
    int vectors_side = request->inputs[1].source ? 1 : 0;
    const vector_source *source = request->inputs[vectors_side].source;
    if (!source && (vectors_side = open_vectors(&vectors, request, error)) < 0)
        return BW_CANNOT_COMPARE;
    answer_check check = {request->options,
                          request->games,
                          !source           ? bwi_identify_routine(&vectors.cases)
                          : source->compute ? source
                                            : nullptr,
                          source ? bwi_get_source_world(source) : nullptr,
                          .engine_answers = vectors.engine_answers,
                          .answers = &answers};
    bw_verdict comparison_result = BW_CANNOT_COMPARE;
    if (open_input(&answers, request, !vectors_side, true, error) &&
        bwi_column_map_check_used(&request->column_map, request->options.option_prefix, error) &&
        run_check(&check, source ? &answers : &vectors.cases, error))
        comparison_result = report_result(&check, &request->report, error);
    if (source && comparison_result == BW_SAME)
        bwi_text_append(&request->report,
                        "Only the file of vectors can show whether any case is missing.\n");
    answer_check_free(&check);
    bwi_case_table_close(&vectors.cases);
    bwi_case_table_close(&answers);
    return comparison_result;
}
