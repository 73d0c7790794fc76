#include "compare/diff/traces/side.h"

#include "util/parse.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void copy_printable(char destination[CONFIGURATION_NAME_SIZE], const char *name) {
    text_buffer printable = {};
    bwi_add_printable(&printable, name, strlen(name));
    snprintf(destination, CONFIGURATION_NAME_SIZE, "%s", bwi_text_get_string(&printable));
    bwi_text_free(&printable);
}

static void set_configuration(trace_side *side, const char *world, const char *data,
                              const char *edition) {
    copy_printable(side->configuration.world, world);
    copy_printable(side->configuration.data, data);
    copy_printable(side->configuration.edition, edition);
}

/* Release 1.0 wrote no `ran_on`, so the scene's own keys are used instead. In a recorded scene, a
 * missing `format` means format 1. */
static void read_recorded_scene(trace_side *side) {
    text_buffer *scene_json = &side->reader.scene_json;
    json *root =
        bwi_json_parse("", 1, bwi_text_get_string(scene_json), scene_json->length, &(bw_error){});
    json *ran_on = bwi_json_get_member(root, "ran_on"), *keys = ran_on ? ran_on : root;
    set_configuration(
        side, bwi_json_read_string(bwi_json_get_member(keys, "world"), ""),
        bwi_json_read_string(bwi_json_get_member(keys, "data"), ""),
        bwi_json_read_string(bwi_json_get_member(keys, ran_on ? "edition" : "version"), ""));
    if (bwi_json_get_member(root, "world"))
        side->configuration.format =
            (int)bwi_json_read_int(bwi_json_get_member(root, "format"), 1, INT16_MAX, 1);
    if (bwi_json_get_member(root, "world") && !bwi_json_get_member(root, "format")) {
        bwi_text_clear(scene_json);
        bwi_json_begin_object(scene_json, nullptr);
        bwi_json_put_int(scene_json, "format", 1);
        JSON_EACH(member, root) {
            bwi_json_put_copy(scene_json, member->key, member);
        }
        bwi_json_end_object(scene_json);
    }
    bwi_json_free(root);
}

/* Stops at an invalid row, which the comparison reports. */
static int64_t find_last_tick(table_source source) {
    trace_reader *reader = bwi_calloc_or_exit(sizeof *reader);
    tick_rows rows = {};
    bool ok = bwi_trace_reader_open(reader, source, &(bw_error){});
    while (ok && !rows.has_ended)
        ok = bwi_trace_reader_advance(reader, &rows, &(bw_error){});
    bwi_trace_reader_close(reader);
    free(reader);
    return rows.tick;
}

/* A scene with no steps, such as a saved game, is only a start. It is given a step that runs with
 * no keys to the last tick of `trace`, up to a limit, as a trace may give any tick number. */
static void add_default_step(text_buffer *scene, table_source trace) {
    enum { MAX_DEFAULT_TICKS = 100000 };
    json *root = bwi_json_parse("", 1, bwi_text_get_string(scene), scene->length, &(bw_error){});
    int64_t ticks = root && root->type == JSON_OBJECT && !bwi_json_get_member(root, "steps")
                        ? find_last_tick(trace)
                        : 0;
    const char *end = strrchr(bwi_text_get_string(scene), '}');
    if (ticks > 0 && end && bwi_json_get_first_child(root)) {
        scene->length =
            (size_t)(end - scene->chars); /* earlier text keeps its position, for errors */
        bwi_text_printf(scene, ",\"steps\":[{\"tick\":%d}]}",
                        ticks < MAX_DEFAULT_TICKS ? (int)ticks : MAX_DEFAULT_TICKS);
    }
    bwi_json_free(root);
}

static bool open_side(trace_side *side, diff_request *request, int index, bw_error *error) {
    const diff_input *input = &request->inputs[index];
    side->name = bwi_text_get_string(&input->name);
    side->is_scene = input->is_scene;
    side->games = input->games;
    side->scene_json = side->is_scene ? &input->contents.memory : &side->reader.scene_json;
    if (side->is_scene
            ? !bwi_replay_open(&side->replay, side->name, 1, side->scene_json, side->games, error)
            : !bwi_trace_reader_open(&side->reader, get_table_source(request, index, side->is_port),
                                     error))
        return false;
    const bw_world *current = &side->replay.world;
    if (!side->is_scene) {
        read_recorded_scene(side);
        return true;
    }
    set_configuration(side, current->ops->name, bw_world_fingerprint(current),
                      current->ops->get_edition(current));
    side->configuration.format = current->format;
    if (request->options.on_world_opened)
        request->options.on_world_opened(request->options.context, current);
    return true;
}

/* A headless game has other fields for its screen, so it is compared with a headless one. */
static bool match_headless_side(trace_side sides[2], bw_error *error) {
    for (int i = 0; i < 2 && sides[0].is_scene && sides[1].is_scene; i++) {
        bw_world *world = &sides[i].replay.world;
        if (!bw_world_is_headless(&sides[!i].replay.world) || bw_world_is_headless(world))
            continue;
        if (!bw_world_set_headless(world, true, error))
            return false;
        sides[i].has_lost_colours = bw_world_is_headless(world);
    }
    return true;
}

/* The engine's traces record their scene. A trace is taken for a port's unless it does so, and is
 * compared with a trace that does not or is the second side. */
bool bwi_open_sides(trace_side sides[2], diff_request *request, bw_error *error) {
    const diff_input *inputs = request->inputs;
    bool has_scene_input = inputs[0].is_scene || inputs[1].is_scene;
    bool is_reference[2] = {inputs[0].is_scene, inputs[1].is_scene};
    if (!has_scene_input) {
        is_reference[1] = bwi_has_recorded_scene(get_table_source(request, 1, false));
        is_reference[0] =
            !is_reference[1] && bwi_has_recorded_scene(get_table_source(request, 0, false));
    }
    for (int i = 0; i < 2; i++) {
        if (inputs[i].is_scene)
            bwi_text_store_load(&request->inputs[i].contents);
        if (inputs[i].is_scene && !inputs[1 - i].is_scene)
            add_default_step(&request->inputs[i].contents.memory,
                             get_table_source(request, 1 - i, true));
        sides[i].is_port = !is_reference[i];
        if (!open_side(&sides[i], request, i, error))
            return false;
    }
    return match_headless_side(sides, error) &&
           bwi_column_map_check_used(&request->column_map, request->options.option_prefix, error);
}

void bwi_side_close(trace_side *side) {
    bwi_replay_close(&side->replay);
    bwi_trace_reader_close(&side->reader);
}

bool bwi_read_first_tick(trace_side *side, bw_error *error) {
    if (side->is_scene)
        side->rows = bwi_replay_get_rows(&side->replay);
    return side->is_scene || bwi_read_next_tick(side, error);
}

bool bwi_read_next_tick(trace_side *side, bw_error *error) {
    return side->is_scene ? bwi_replay_advance(&side->replay, &side->rows, error)
                          : bwi_trace_reader_advance(&side->reader, &side->rows, error);
}

bool bwi_open_side_replay(const trace_side *side, replay *side_replay, bw_error *error) {
    const char *data = side->configuration.data;
    if (!bwi_replay_open(side_replay, side->name, 1, side->scene_json,
                         bwi_is_same_name(data, BUILT_IN_DATA) ? nullptr : side->games, error))
        return false;
    if (!*data || bwi_is_same_name(data, bw_world_fingerprint(&side_replay->world)))
        return true;
    bwi_replay_close(side_replay);
    return bwi_set_error(error, BW_ERROR_GAME_MISMATCH,
                         "supply the copy of the game that %s ran on, whose fingerprint is %s",
                         side->name, data);
}
