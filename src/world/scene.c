/* The keys that the scenes of both games have. */
#include "world/scene.h"

#include "util/parse.h"

#include <string.h>

/* Format 1 has sound off, and only two versions fly without "start" or "flight". */
scene_defaults bwi_get_scene_defaults(unsigned format, bw_elite_version version) {
    if (format == 1)
        return (scene_defaults){
            .sound = false, .flight = version == BW_ELITE_CASSETTE || version == BW_ELITE_MASTER};
    return (scene_defaults){.sound = true, .flight = true};
}

static uint8_t read_format(json *root) {
    json *value = bwi_json_get_member(root, "format");
    int format = (int)bwi_json_read_int(value, 1, INT32_MAX, SCENE_FORMAT);
    if (format > SCENE_FORMAT)
        bwi_json_set_error_code(
            value, BW_ERROR_NEWER_FORMAT,
            "this release reads formats up to %d, not %d; a later one is needed", SCENE_FORMAT,
            format);
    return (uint8_t)format;
}

static const world_ops *read_world_name(json *root) {
    const char *names[FORM_COUNT + 1] = {};
    for (int i = 0; bwi_all_world_ops[i]; i++)
        names[i] = bwi_all_world_ops[i]->name;
    return bwi_all_world_ops[bwi_json_read_choice(bwi_json_get_required(root, "world"), "world",
                                                  names, 0)];
}

void bwi_scene_select_game(bw_world *world, json *root, game_id id, const char *title,
                           const char *data_noun) {
    json *value = bwi_json_get_member(root, "data");
    const char *expected = bwi_json_read_string(value, nullptr);
    bw_error error;
    if (!bwi_game_set_select_image(world->games, id, expected, &world->game, &error)) {
        world->game = nullptr;
        bwi_json_copy_error(root, &error);
    }
    const char *actual = bw_world_fingerprint(world);
    if (!expected || bwi_is_same_name(expected, actual))
        return;
    if (bwi_is_same_name(expected, BUILT_IN_DATA))
        bwi_json_set_error_code(
            value, BW_ERROR_BUILT_IN_DATA_REQUIRED,
            "this scene ran on the built-in data: run it without a copy of %s, or "
            "delete this key to move it to the game's %s",
            title, data_noun);
    else if (world->game)
        bwi_json_set_error_code(value, BW_ERROR_GAME_MISMATCH,
                                "this scene ran on the %s whose fingerprint is %.32s, but the one "
                                "supplied has %s: supply that other copy, or delete this key",
                                title, expected, actual);
    else
        bwi_json_set_error_code(
            value, BW_ERROR_GAME_REQUIRED,
            "this scene ran on %s's own %s (fingerprint %.32s): supply your copy "
            "of the game, or delete this key",
            title, data_noun, expected);
}

/* Sets the members of `world` that follow from its state and its game. */
static void set_derived_members(bw_world *world) {
    const layout *state_layout = world->ops->get_layout(world);
    while (!have_same_form(bwi_form_descriptors[world->form].state_layout, state_layout))
        world->form++;
    for (unsigned bit = 0; world->ops->key_names[bit]; bit++)
        world->valid_keys |= UINT32_C(1) << bit;
    memcpy(world->fingerprint,
           (const uint8_t *)world->state + layout_get_fingerprint_offset(state_layout),
           sizeof world->fingerprint);
}

bool bwi_scene_read(bw_world *world, json *root, const game_set *games) {
    *world = (bw_world){.games = games, .tick_limit = NO_TICK_LIMIT};
    world->format = read_format(root);
    world->ops = read_world_name(root);
    world->behaviour = bwi_json_read_bool(bwi_json_get_member(root, "behaviour"), true);
    world->save_extras_size = bwi_json_read_hex(bwi_json_get_member(root, "save_extras"),
                                                world->save_extras, 0, MAX_SAVE_EXTRAS_SIZE);
    bwi_json_read_string(bwi_json_get_member(root, "note"), "");
    bwi_json_read_bool(bwi_json_get_member(root, "headless"), false);
    bwi_json_get_member(root, "results");
    bwi_json_get_member(root, "ran_on");
    bwi_json_get_member(root, "$schema");
    json *steps = bwi_json_get_member(root, "steps");
    if (!bwi_json_is_ok(root))
        return false;
    world->state = bwi_calloc_or_exit(sizeof(any_state));
    world->setup = bwi_calloc_or_exit(world->ops->setup_size);
    world->ops->read(world, root);
    world->scene_ticks = bwi_scene_check_steps(world->ops, steps);
    if (!bwi_json_check_keys(root)) {
        bwi_world_destroy(world);
        return false;
    }
    set_derived_members(world);
    return true;
}

json *bwi_scene_parse(bw_world *world, const char *name, long first_line, const char *bytes,
                      size_t size, const game_set *games, bw_error *error) {
    json *root = bwi_json_parse(name, first_line, bytes, size, error);
    if (!root || bwi_scene_read(world, root, games))
        return root;
    bwi_json_check_error(root, error);
    bwi_json_free(root);
    return nullptr;
}

static void write_header(json_writer *out, unsigned format, const world_ops *ops, bool behaviour) {
    bwi_json_put_int(out, "format", format);
    bwi_json_put_string(out, "world", ops->name);
    bwi_json_put_bool(out, "behaviour", behaviour);
}

void bwi_scene_write_case_header(const world_ops *ops, json_writer *out, bool behaviour) {
    write_header(out, 1, ops, behaviour);
}

void bwi_scene_write(const bw_world *world, json_writer *out) {
    write_header(out, world->format, world->ops, world->behaviour);
    bwi_json_put_string(out, "data", bw_world_fingerprint(world));
    if (bw_world_is_headless(world))
        bwi_json_put_bool(out, "headless", true);
    world->ops->write(world, out);
    if (world->save_extras_size)
        bwi_json_put_hex(out, "save_extras", world->save_extras, world->save_extras_size);
}

void bwi_scene_copy_keys(const bw_world *world, const json *root, const char *const *excluded_keys,
                         bool is_record, json_writer *out) {
    bool has_edition = is_record && world->format > 1;
    JSON_EACH(member, root) {
        if (bwi_is_same_name(member->key, "edition"))
            has_edition = true;
        else if (bwi_find_name(excluded_keys, member->key) < 0)
            bwi_json_put_copy(out, member->key, member);
    }
    const bw_exile_world *exile = world->state;
    if (root && bw_world_exile_data(world) && (has_edition || exile->edition != BW_EXILE_ENHANCED))
        bwi_json_put_string(out, "edition", world->ops->get_edition(world));
}

char *bw_world_write(const bw_world *world, bool laid_out) {
    text_buffer out = {};
    if (laid_out)
        bwi_json_enable_indentation(&out);
    bwi_json_begin_object(&out, nullptr);
    if (world->shared && world->shared->schema)
        bwi_json_put_string(&out, "$schema", world->shared->schema);
    if (bw_world_note(world))
        bwi_json_put_string(&out, "note", bw_world_note(world));
    bwi_scene_write(world, &out);
    bwi_json_end_object(&out);
    return out.chars;
}

char *bw_world_source(const bw_world *world) {
    if (!world->root)
        return nullptr;
    text_buffer out = {};
    bwi_json_begin_object(&out, nullptr);
    bwi_json_put_int(&out, "format", world->format);
    bwi_scene_copy_keys(world, world->root, (const char *const[]){"format", nullptr}, false, &out);
    bwi_json_end_object(&out);
    return out.chars;
}

char *bw_lay_out_json(const char *source, bw_error *error) {
    json *root = bwi_json_parse_utf8("JSON", 1, source, strlen(source), OR_DISCARD(error));
    if (!root)
        return nullptr;
    text_buffer out = {};
    if (root->type == JSON_OBJECT || root->type == JSON_ARRAY)
        bwi_json_enable_indentation(&out);
    bwi_json_put_copy(&out, nullptr, root);
    bwi_json_free(root);
    return out.chars;
}

json *bwi_scene_to_json(const bw_world *world, bw_error *error) {
    text_buffer source = {};
    bwi_json_begin_object(&source, nullptr);
    bwi_scene_write(world, &source);
    bwi_json_end_object(&source);
    json *root = bwi_json_parse_utf8("", 1, source.chars, source.length, error);
    bwi_text_free(&source);
    return root;
}

bool bwi_scene_round_trip(const bw_world *world, bw_world *copy, bw_error *error) {
    json *root = bwi_scene_to_json(world, error);
    if (root)
        bwi_scene_read(copy, root, world->games);
    return root && bwi_json_check_and_free(root, error);
}

void bwi_scene_write_ticks(const world_ops *ops, json_writer *steps, uint32_t ticks,
                           const uint32_t *keys, const bw_timing *timing) {
    bwi_json_begin_object(steps, nullptr);
    bwi_json_put_int(steps, "tick", ticks);
    if (keys)
        bwi_json_put_bits(steps, "keys", ops->key_names, *keys);
    if (timing)
        bwi_scene_write_timing(ops, steps, timing);
    bwi_json_end_object(steps);
}

void bwi_scene_begin_event(const bw_world *world, json_writer *events, const char *name, int slot) {
    if (!events)
        return;
    bwi_json_begin_object(events, nullptr);
    bwi_text_append(events, "\"tick\":");
    bwi_text_append_int(events, world->tick_in_step);
    bwi_json_append_string(events, "event", name);
    if (slot != BW_NO_SLOT)
        bwi_json_append_int(events, "slot", slot);
}

json_writer *bwi_scene_limit_events(const bw_world *world, json_writer *events, size_t max_size) {
    static const char marker[] = "\"unlisted\"}";
    if (!events || events->length <= max_size)
        return events;
    if (strcmp(events->chars + events->length - strlen(marker), marker) != 0) {
        bwi_scene_begin_event(world, events, "unlisted", BW_NO_SLOT);
        bwi_json_end_object(events);
    }
    return nullptr;
}
