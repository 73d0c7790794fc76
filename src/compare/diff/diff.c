/* bw_diff: reads each side, and chooses the comparison that they need. */
#include "compare/diff/request.h"
#include "compare/vectors/vectors.h"
#include "util/input.h"
#include "world/open.h"

#include <string.h>
#include <unistd.h>

constexpr size_t MAX_INPUT_BYTES = (size_t)2000 << 20;

static bool is_standard_input(bw_side side) {
    return !side.bytes && strcmp(side.name, "-") == 0;
}

static bool is_file_side(bw_side side) {
    return is_standard_input(side) ||
           (access(side.name, F_OK) == 0 && !bwi_find_built_in_scene(side.name));
}

/* Tells a scene from JSON Lines. A trace's first line is complete JSON with a "tick"; if that line
 * is invalid, the order of the keys decides. */
static bool is_scene_json(const text_buffer *contents) {
    const char *start =
        bwi_text_get_string(contents) + strspn(bwi_text_get_string(contents), " \t\r\n");
    if (*start != '{')
        return false;
    size_t length = strcspn(start, "\r\n");
    json *first_line = bwi_json_parse("", 1, start, length, &(bw_error){});
    const char *tick = strstr(start, "\"tick\""), *steps = strstr(start, "\"steps\"");
    bool is_scene = first_line ? bwi_json_get_member(first_line, "world") &&
                                     !bwi_json_get_member(first_line, "tick")
                               : !tick || tick > start + length || (steps && steps < tick);
    bwi_json_free(first_line);
    return is_scene;
}

/* Makes `input` the scene that `world` was opened from. Returns false if `world` is NULL. */
static bool set_input_world(diff_input *input, bw_world *world) {
    if (!world)
        return false;
    input->world = world;
    input->games = world->games;
    input->is_scene = true;
    bwi_text_clear(&input->contents.memory);
    bwi_json_put_copy(&input->contents.memory, nullptr, world->root);
    return true;
}

/* Opens a name that is no file: a routine, a built-in scene, or an entry of a disc. */
static bool open_named_input(diff_input *input, const char *name, const bw_games *games,
                             bw_error *error) {
    bw_error routine_error;
    if ((input->source = bwi_find_vector_source(name, &routine_error)) ||
        set_input_world(input, bw_world_open(name, games, error)))
        return true;
    if (!strpbrk(name, ".:") && (!strncmp(name, "exile-", 6) || !strncmp(name, "elite-", 6)))
        *error = routine_error;
    return false;
}

static bool read_file_input(diff_input *input, const char *path, bw_error *error) {
    text_buffer first_bytes = {};
    bool ok = bwi_text_store_open(&input->contents, path, MAX_INPUT_BYTES, &first_bytes, error);
    input->is_scene = ok && input->contents.file && is_scene_json(&first_bytes);
    bwi_text_free(&first_bytes);
    return ok;
}

static bool read_input(diff_input *input, bw_side side, const bw_games *games, bw_error *error) {
    const char *name = bwi_get_input_name(side.name);
    bwi_add_printable(&input->name, name, strlen(name));
    input->games = bwi_get_game_set(games);
    text_buffer *contents = &input->contents.memory;
    if (side.bytes)
        bwi_text_append_bytes(contents, side.bytes, side.size);
    else if (!is_file_side(side))
        return open_named_input(input, side.name, games, error);
    else if (!read_file_input(input, side.name, error))
        return false;
    if (input->contents.file)
        return true;
    if (!bwi_is_plain_text_file(contents)) {
        if (set_input_world(input, bw_world_read(bwi_text_get_string(&input->name), contents->chars,
                                                 contents->length, games, error)))
            return true;
        /* Text with a stray zero byte goes on to the table reader, which reports its line. */
        if (error->code != BW_ERROR_UNRECOGNISED_FILE || !strchr(contents->chars, '\n'))
            return false;
    }
    bwi_text_decode(contents);
    input->is_scene = is_scene_json(contents);
    return true;
}

static bool read_request(diff_request *request, const bw_side sides[2], const bw_games *games,
                         bw_error *error) {
    const bw_diff_options *options = &request->options;
    if (options->decimal_mark && options->decimal_mark != '.' && options->decimal_mark != ',')
        return SET_OPTION_ERROR(error, options->option_prefix, "decimal_mark",
                                "\"%c\" is invalid; expected . or ,", options->decimal_mark);
    if (is_standard_input(sides[0]) && is_standard_input(sides[1]))
        return bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT,
                             "only one side can be standard input");
    return bwi_column_map_parse(&request->column_map, options, error) &&
           read_input(&request->inputs[0], sides[0], games, error) &&
           read_input(&request->inputs[1], sides[1], games, error);
}

bw_verdict bw_diff(bw_side a, bw_side b, const bw_diff_options *options, const bw_games *games,
                   char **report, bw_error *error) {
    error = OR_DISCARD(error);
    diff_request request = {options ? *options : (bw_diff_options){}, bwi_get_game_set(games)};
    bw_verdict comparison_result = BW_CANNOT_COMPARE;
    if (read_request(&request, (bw_side[]){a, b}, games, error))
        comparison_result = bwi_has_vectors(&request) ? bwi_compare_with_vectors(&request, error)
                                                      : bwi_compare_traces(&request, error);
    for (diff_input *input = request.inputs; input < request.inputs + 2; input++) {
        if (!bwi_text_store_check_error(&input->contents, bwi_text_get_string(&input->name),
                                        error)) {
            comparison_result = BW_CANNOT_COMPARE;
            bwi_text_clear(&request.report);
        }
    }
    if (report)
        *report = bwi_strdup_or_exit(bwi_text_get_string(&request.report));
    bwi_text_free(&request.report);
    bwi_column_map_free(&request.column_map);
    for (diff_input *input = request.inputs; input < request.inputs + 2; input++) {
        bwi_text_free(&input->name);
        bwi_text_store_free(&input->contents);
        bw_world_free(input->world);
    }
    return comparison_result;
}
