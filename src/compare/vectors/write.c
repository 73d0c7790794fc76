/* Writes cases as CSV and as JSON Lines. */
#include "compare/trace/replay.h"
#include "compare/trace/trace.h"
#include "compare/vectors/vectors.h"
#include "util/parse.h"

#include <inttypes.h>
#include <string.h>

void bwi_write_routine_header(text_buffer *out, const vector_source *source) {
    bwi_text_append(out, "case");
    for (const vector_column *input = source->inputs; input->name; input++)
        bwi_text_printf(out, ",in_%s", input->name);
    for (const vector_column *output = source->outputs; output->name; output++)
        bwi_text_printf(out, ",out_%s", output->name);
    bwi_text_append_char(out, '\n');
}

static void add_cells(text_buffer *out, const vector_column *columns, const int32_t *values) {
    for (int i = 0; columns[i].name; i++) {
        bwi_text_append_char(out, ',');
        bwi_add_column_value(out, columns[i].names, values[i]);
    }
}

static void write_members(json_writer *out, const char *key, const vector_column *columns,
                          const int32_t *values) {
    bwi_json_begin_object(out, key);
    for (int i = 0; columns[i].name; i++) {
        if (columns[i].names)
            bwi_json_put_string(out, columns[i].name, columns[i].names[values[i]]);
        else
            bwi_json_put_int(out, columns[i].name, values[i]);
    }
    bwi_json_end_object(out);
}

void bwi_write_routine_case(text_buffer *out, const vector_source *source, int64_t case_number,
                            const int32_t *inputs, bool as_csv) {
    int32_t results[VECTOR_MAX_COLUMNS];
    source->compute(inputs, results, nullptr);
    if (as_csv) {
        bwi_text_append_int(out, case_number);
        add_cells(out, source->inputs, inputs);
        add_cells(out, source->outputs, results);
    } else {
        bwi_json_begin_object(out, nullptr);
        bwi_json_put_int(out, "case", case_number);
        write_members(out, "input", source->inputs, inputs);
        write_members(out, "output", source->outputs, results);
        bwi_json_end_object(out);
    }
    bwi_text_append_char(out, '\n');
}

/* A case that names no game's data runs on the built-in data, whatever games are supplied. */
static const struct game_set *get_case_games(const tick_case *tick_input) {
    if (!tick_input->games)
        return nullptr;
    bw_error ignored;
    json *root = bwi_json_parse("", 1, tick_input->scene, strlen(tick_input->scene), &ignored);
    bool is_built_in = bwi_is_same_name(
        bwi_json_read_string(bwi_json_get_member(root, "data"), BUILT_IN_DATA), BUILT_IN_DATA);
    bwi_json_free(root);
    return is_built_in ? nullptr : tick_input->games;
}

bool bwi_open_template_scene(replay *case_replay, const char *source, const struct game_set *games,
                             bw_error *error) {
    return bwi_replay_open(case_replay, "vectors", 1,
                           &(text_buffer){(char *)source, strlen(source)}, games, error);
}

bool bwi_open_tick_case(replay *case_replay, const tick_case *tick_input, bw_error *error) {
    const text_buffer source = {(char *)tick_input->scene, strlen(tick_input->scene)};
    return bwi_replay_open(case_replay, tick_input->name, tick_input->line, &source,
                           get_case_games(tick_input), error);
}

/* A case's rows are a trace's, from before and after its steps, prefixed with its number. */
static bool run_and_write_rows(text_buffer *out, replay *case_replay, const tick_case *tick_input,
                               const trace_columns *columns, bw_error *error) {
    text_buffer rows = {0};
    bool omits_scene =
        tick_input->omits_scene ||
        (tick_input->fits_spreadsheet && strlen(tick_input->scene) > MAX_SPREADSHEET_CELL_LENGTH);
    bwi_write_csv_rows(&rows, &case_replay->world, columns,
                       omits_scene ? nullptr : tick_input->scene);
    bool ok = bwi_scene_run(&case_replay->world, case_replay->root, nullptr, nullptr) ||
              bwi_json_check_error(case_replay->root, error);
    bwi_write_csv_rows(&rows, &case_replay->world, columns, nullptr);
    for (const char *row = rows.chars, *end; (end = strchr(row, '\n')); row = end + 1) {
        bwi_text_printf(out, "%" PRId64 ",", tick_input->case_number);
        bwi_text_append_bytes(out, row, (size_t)(end + 1 - row));
    }
    bwi_text_free(&rows);
    return ok;
}

static bool write_rows_header(text_buffer *out, tick_csv_format *format, const layout *state_layout,
                              bw_error *error) {
    format->state_layout = state_layout;
    if (!bwi_select_columns(state_layout, format->fields, &format->columns, error))
        return false;
    bwi_text_append(out, "case,");
    bwi_write_csv_header(out, &format->columns);
    return true;
}

bool bwi_write_tick_rows(text_buffer *out, const tick_case *tick_input, tick_csv_format *format,
                         bw_error *error) {
    replay case_replay;
    if (!bwi_open_tick_case(&case_replay, tick_input, error))
        return false;
    const layout *state_layout = case_replay.world.ops->get_layout(&case_replay.world);
    bool ok = (format->state_layout || write_rows_header(out, format, state_layout, error)) &&
              (state_layout == format->state_layout ||
               bwi_set_error_at(error, BW_ERROR_INVALID_VALUE,
                                (error_location){tick_input->name, tick_input->line},
                                "this case's world or behaviour differs from the first case's")) &&
              run_and_write_rows(out, &case_replay, tick_input, &format->columns, error);
    bwi_replay_close(&case_replay);
    return ok;
}

/* Omits messages for people, which no port could reproduce, and Exile's events, which released
 * vectors do not have. */
static void write_results(json_writer *out, json *results, bool is_exile) {
    bwi_json_begin_array(out, "results");
    JSON_EACH(result, results) {
        bwi_json_begin_object(out, nullptr);
        JSON_EACH(member, result) {
            if (!bwi_is_same_name(member->key, "ended") &&
                !bwi_is_same_name(member->key, "notes") &&
                !(is_exile && bwi_is_same_name(member->key, "events")))
                bwi_json_put_copy(out, member->key, member);
        }
        bwi_json_end_object(out);
    }
    bwi_json_end_array(out);
}

static bool write_expected(json_writer *out, const text_buffer *outcome, bool has_all_results,
                           bw_error *error) {
    if (has_all_results) {
        bwi_json_put_raw(out, "expect", outcome->chars);
        return true;
    }
    json *root = bwi_json_parse("the outcome", 1, outcome->chars, outcome->length, error);
    if (!root)
        return false;
    bwi_json_begin_object(out, "expect");
    JSON_EACH(member, root) {
        if (bwi_is_same_name(member->key, "results"))
            write_results(
                out, member,
                bwi_is_same_name(bwi_json_read_string(bwi_json_get_member(root, "world"), ""),
                                 "exile"));
        else
            bwi_json_put_copy(out, member->key, member);
    }
    bwi_json_end_object(out);
    bwi_json_free(root);
    return true;
}

bool bwi_write_tick_outcome(text_buffer *out, const tick_case *tick_input, bw_error *error) {
    text_buffer outcome = {0}, name = {0};
    bool ok =
        bwi_scene_run_text(tick_input->name, tick_input->line, tick_input->scene,
                           strlen(tick_input->scene), get_case_games(tick_input), &outcome, error);
    if (ok) {
        bwi_text_printf(&name, "%s/%" PRId64, tick_input->name, tick_input->case_number);
        bwi_json_begin_object(out, nullptr);
        bwi_json_put_string(out, "name", name.chars);
        if (!tick_input->omits_scene)
            bwi_json_put_raw(out, "scene", tick_input->scene);
        ok = write_expected(out, &outcome, tick_input->has_all_results, error);
        bwi_json_end_object(out);
        bwi_text_append_char(out, '\n');
    }
    bwi_text_free(&outcome);
    bwi_text_free(&name);
    return ok;
}

void bwi_write_scene_with_keys(text_buffer *line, const bw_world *source, const uint32_t *keys,
                               int ticks) {
    bwi_json_begin_object(line, nullptr);
    bwi_scene_write(source, line);
    bwi_json_begin_array(line, "steps");
    for (int tick = 0; tick < ticks; tick++)
        bwi_scene_write_ticks(source->ops, line, 1, &keys[tick], nullptr);
    bwi_json_end_array(line);
    bwi_json_end_object(line);
}
