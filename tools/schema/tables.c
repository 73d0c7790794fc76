/* Prints the field tables and lists of names as JSON, for write.py to make the schemas from. */
#include "core/exile/game/fields.h"
#include "world/elite/ops.h"
#include "world/scene.h"

#include <stdio.h>

static void put_names(json_writer *out, const char *key, const char *const *names) {
    bwi_json_begin_array(out, key);
    for (; names && *names; names++)
        bwi_json_put_string(out, nullptr, *names);
    bwi_json_end_array(out);
}

static void put_field(json_writer *out, const field *descriptor) {
    static const char *const encodings[] = {[FIELD_BOOLEAN] = "boolean",
                                            [FIELD_CHOICE] = "choice",
                                            [FIELD_BITS] = "bits",
                                            [FIELD_HEX] = "hex"};
    const char *encoding = encodings[descriptor->encoding];
    bwi_json_begin_object(out, nullptr);
    bwi_json_put_string(out, "name", descriptor->name);
    bwi_json_put_string(out, "meaning", descriptor->meaning);
    bwi_json_put_string(out, "encoding", encoding ? encoding : "number");
    bwi_json_put_int(out, "count", descriptor->count);
    bwi_json_put_int(out, "size", descriptor->size);
    bwi_json_put_int(out, "min", bwi_field_get_min(descriptor));
    bwi_json_put_int(out, "max", bwi_field_get_max(descriptor));
    bwi_json_put_bool(out, "view", descriptor->flags & FIELD_VIEW);
    put_names(out, "names", descriptor->names);
    bwi_json_end_object(out);
}

static void put_groups(json_writer *out, const char *key, const layout *state_layout) {
    bwi_json_begin_array(out, key);
    for (const field_group *group = state_layout->groups;
         group < state_layout->groups + state_layout->group_count; group++) {
        bwi_json_begin_object(out, nullptr);
        bwi_json_put_string(out, "name", group->name);
        bwi_json_put_int(out, "count", group->count);
        bwi_json_begin_array(out, "fields");
        for (unsigned i = 0; i < group->field_count; i++)
            put_field(out, &group->fields[i]);
        bwi_json_end_array(out);
        bwi_json_end_object(out);
    }
    bwi_json_end_array(out);
}

static void put_game(json_writer *out, const world_ops *kind) {
    bwi_json_begin_object(out, kind->name);
    put_groups(out, "small_world", kind->full_game_layout->inner);
    put_groups(out, "whole_game", kind->full_game_layout);
    if (kind->full_game_layout == &bwi_exile_game_layout)
        put_groups(out, "headless_game", &bwi_exile_headless_layout);
    put_names(out, "keys", kind->key_names);
    bwi_json_begin_array(out, "timing");
    for (unsigned i = 0; kind->timing && i < kind->timing->field_count; i++)
        put_field(out, &kind->timing->fields[i]);
    bwi_json_end_array(out);
    bwi_json_begin_array(out, "steps");
    for (const step_handler *step = kind->steps; step->name; step++)
        bwi_json_put_string(out, nullptr, step->name);
    bwi_json_end_array(out);
    bwi_json_end_object(out);
}

/* Lists the names in scenes and in the original's source, once for each version that has the
 * type. */
static void put_ship_names(json_writer *out) {
    bwi_json_begin_array(out, "ship_names");
    for (unsigned type = 1; type <= BW_ELITE_PLANET_CRATER; type++) {
        for (unsigned version = 0; version < BW_ELITE_VERSIONS; version++) {
            if (!bw_elite_type_number(version, type))
                continue;
            bwi_json_put_string(out, nullptr, bw_elite_type_name(type));
            if (bwi_elite_get_source_name(version, type))
                bwi_json_put_string(out, nullptr, bwi_elite_get_source_name(version, type));
        }
    }
    bwi_json_end_array(out);
}

int main(void) {
    text_buffer out = {0};
    bwi_json_begin_object(&out, nullptr);
    for (const world_ops *const *kind = bwi_all_world_ops; *kind; kind++)
        put_game(&out, *kind);
    put_ship_names(&out);
    bwi_json_end_object(&out);
    puts(bwi_text_get_string(&out));
    bwi_text_free(&out);
    return 0;
}
