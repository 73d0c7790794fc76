/* Reads the cases, and computes the engine's answers to them. */
#include "compare/diff/answers/check.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool has_routine_columns(case_table *cases, const vector_source *source, bool is_output) {
    for (const vector_column *column = is_output ? source->outputs : source->inputs; column->name;
         column++)
        if (bwi_find_routine_column(cases, source, column->name, is_output) < 0)
            return false;
    return true;
}

const vector_source *bwi_identify_routine(case_table *cases) {
    const vector_source *source;
    for (int i = 0; (source = bwi_get_vector_source(i)); i++)
        if (source->compute && has_routine_columns(cases, source, false) &&
            has_routine_columns(cases, source, true))
            return source;
    return nullptr;
}

test_case *bwi_find_case(answer_check *check, int64_t case_number) {
    int index = bwi_case_table_find_case(check->case_source, case_number);
    return index < 0 ? nullptr : check->cases_by_row[index];
}

static bool read_inputs(const answer_check *check, const case_table *cases, const int *columns,
                        int32_t *inputs, bw_error *error) {
    const vector_source *routine = check->routine;
    for (int i = 0; routine->inputs[i].name; i++) {
        field descriptor = bwi_vector_column_to_field(&routine->inputs[i]);
        cell value;
        if (!bwi_read_cell(&cases->table, &cases->current_row, columns[i], &descriptor, &value,
                           error))
            return false;
        bwi_decode_sign_bits(&value, &descriptor);
        if (value.kind != CELL_INTEGER || value.integer < descriptor.min ||
            value.integer > descriptor.max)
            return bwi_set_error_at(
                error, BW_ERROR_INVALID_VALUE,
                bwi_table_get_location(&cases->table, &cases->current_row, columns[i]),
                "the value is \"%.60s\"; expected %lld to %lld", value.string ? value.string : "",
                (long long)descriptor.min, (long long)descriptor.max);
        inputs[i] = (int32_t)value.integer;
    }
    return !routine->is_valid_case || routine->is_valid_case(inputs, false) ||
           bwi_set_error_at(error, BW_ERROR_INVALID_VALUE,
                            bwi_table_get_location(&cases->table, &cases->current_row, NO_COLUMN),
                            "%s has no case with these inputs", routine->name);
}

static bool fail_missing_column(const case_table *cases, const char *prefix, const char *name,
                                bw_error *error) {
    return bwi_set_error_at(
        error, BW_ERROR_INVALID_VALUE, (error_location){cases->table.source.name},
        "it has no \"%s%s\", so its cases are unknown; give the file of vectors as the other side",
        prefix, name);
}

static bool fail_without_scene(const case_table *cases, int64_t case_number, bw_error *error) {
    if (cases->scene_column < 0)
        return fail_missing_column(cases, "", "scene", error);
    return bwi_set_error_at(error, BW_ERROR_INVALID_VALUE,
                            bwi_table_get_location(&cases->table, &cases->current_row, NO_COLUMN),
                            "case %" PRId64 " has no scene. CSV leaves out one that is too long "
                            "for a spreadsheet; give the same vectors as JSON Lines",
                            case_number);
}

bool bwi_read_cases(answer_check *check, case_table *cases, bw_error *error) {
    int columns[VECTOR_MAX_COLUMNS];
    for (int i = 0; check->routine && check->routine->inputs[i].name; i++) {
        const char *name = check->routine->inputs[i].name;
        if ((columns[i] = bwi_find_routine_column(cases, check->routine, name, false)) < 0)
            return fail_missing_column(cases, "in_", name, error);
    }
    check->cases_name = cases->table.source.name;
    check->case_source = cases;
    check->cases_by_row =
        (test_case **)bwi_calloc_or_exit(cases->row_count * sizeof *check->cases_by_row);
    check->cases = bwi_calloc_or_exit(cases->row_count * sizeof *check->cases);
    for (size_t row = 0; row < cases->row_count; row++) {
        int64_t case_number = cases->rows[row].case_number;
        test_case **entry = &check->cases_by_row[bwi_case_table_find_case(cases, case_number)];
        if (*entry)
            continue;
        if (check->routine || !cases->rows[row].has_scene)
            bwi_case_table_read_row(cases, row);
        if (!check->routine && !cases->rows[row].has_scene)
            return fail_without_scene(cases, case_number, error);
        test_case *added = *entry = &check->cases[check->case_count++];
        *added = (test_case){case_number, cases->rows[row].line, .row = row};
        if (check->routine && !read_inputs(check, cases, columns, added->inputs, error))
            return false;
    }
    return true;
}

static tick_case get_tick_case(const answer_check *check, const test_case *current_case) {
    return (tick_case){check->cases_name,
                       current_case->line,
                       bwi_case_table_read_scene(check->case_source, current_case->row),
                       current_case->number,
                       check->games,
                       .has_all_results = true,
                       .omits_scene = true};
}

bool bwi_open_case(const answer_check *check, const test_case *current_case, replay *case_replay,
                   bw_error *error) {
    const tick_case tick_input = get_tick_case(check, current_case);
    return bwi_open_tick_case(case_replay, &tick_input, error);
}

/* Identifies the world, and lists in `fields` each of its fields that the answers have. */
static bool list_fields(answer_check *check, text_buffer *fields, bw_error *error) {
    replay first_case;
    if (!bwi_open_case(check, check->cases, &first_case, error))
        return false;
    const world_ops *named_world = check->world;
    check->world = first_case.world.ops;
    check->known_columns =
        bwi_list_all_columns(first_case.world.ops->get_layout(&first_case.world));
    bwi_replay_close(&first_case);
    if (named_world && named_world != check->world)
        return bwi_set_error_at(error, BW_ERROR_INVALID_VALUE,
                                (error_location){check->cases_name, check->cases->line},
                                "the scene's world is %s; expected %s, as the routine's is",
                                check->world->name, named_world->name);
    bwi_index_column_names(&check->known_columns, &check->known_column_index);
    bwi_text_append(fields, "type");
    for (int column = 0; column < check->answers->table.column_count; column++) {
        const char *name = bwi_table_get_column_name(&check->answers->table, column);
        int column_index = name ? bwi_name_index_find(&check->known_column_index, name) : -1;
        if (column_index >= 0)
            bwi_text_printf(fields, ",%s", check->known_columns.items[column_index].name);
    }
    return true;
}

void bwi_expected_answers_free(expected_answers *answers) {
    if (!answers)
        return;
    bwi_case_table_close(&answers->table);
    bwi_text_store_free(&answers->text);
    bwi_text_free(&answers->format);
    free(answers);
}

static bool write_answer(text_buffer *out, const answer_check *check, const test_case *current_case,
                         tick_csv_format *format, bw_error *error) {
    if (check->routine) {
        bwi_write_routine_case(out, check->routine, current_case->number, current_case->inputs,
                               true);
        return true;
    }
    const tick_case tick_input = get_tick_case(check, current_case);
    return format->fields ? bwi_write_tick_rows(out, &tick_input, format, error)
                          : bwi_write_tick_outcome(out, &tick_input, error);
}

/* `answers->format` lists the fields of a trace's rows, or else is empty. */
static bool run_cases(const answer_check *check, expected_answers *answers, bw_error *error) {
    enum { MIN_WRITE_SIZE = 1 << 16 };
    tick_csv_format format = {answers->format.length ? answers->format.chars : nullptr};
    text_buffer lines = {};
    if (check->routine)
        bwi_write_routine_header(&lines, check->routine);
    bool ok = true;
    for (size_t i = 0; ok && i < check->case_count; i++) {
        ok = write_answer(&lines, check, &check->cases[i], &format, error);
        if (lines.length >= MIN_WRITE_SIZE || i + 1 == check->case_count) {
            bwi_text_store_append(&answers->text, &lines);
            bwi_text_clear(&lines);
        }
    }
    bwi_text_free(&lines);
    bwi_columns_free(&format.columns);
    return ok &&
           bwi_case_table_open(&answers->table, (table_source){"beebworld", &answers->text},
                               error) &&
           bwi_case_table_index_rows(&answers->table, '.', error);
}

bool bwi_compute_expected(answer_check *check, bw_error *error) {
    text_buffer fields = {0};
    if (check->routine)
        check->world = bwi_get_source_world(check->routine);
    bool ok = (check->routine || list_fields(check, &fields, error)) &&
              bwi_check_games_for_world(check->games, check->world->name, "", error);
    if (check->answers->tick_column < 0)
        bwi_text_clear(&fields);
    if (ok && (!check->engine_answers || strcmp(bwi_text_get_string(&check->engine_answers->format),
                                                bwi_text_get_string(&fields)) != 0)) {
        bwi_expected_answers_free(check->engine_answers);
        check->engine_answers = bwi_calloc_or_exit(sizeof *check->engine_answers);
        bwi_text_append(&check->engine_answers->format, bwi_text_get_string(&fields));
        ok = run_cases(check, check->engine_answers, error);
    }
    bwi_text_free(&fields);
    check->expected = ok ? &check->engine_answers->table : nullptr;
    return ok;
}
