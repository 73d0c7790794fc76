/* A level as JSON. */
#include "world/exile/ops.h"
#include "world/level/model.h"

static void put_type(json_writer *out, const char *key, int type, const char *const *type_names) {
    if (type == BW_NO_TYPE)
        bwi_json_put_null(out, key);
    else
        bwi_json_put_string(out, key, type_names[type]);
}

static void put_slot(json_writer *out, int slot) {
    if (slot == BW_NO_SLOT)
        bwi_json_put_null(out, "slot");
    else
        bwi_json_put_int(out, "slot", slot);
}

static void put_members_of_kind(json_writer *out, const bw_fixture *fixture,
                                const char *const *type_names) {
    static const char *const actions[] = {nullptr, "toggle", "set", "clear"};
    bw_fixture_kind kind = fixture->kind;
    if (kind == BW_FIXTURE_DOOR) {
        bwi_json_put_bool(out, "open", fixture->is_open);
        bwi_json_put_bool(out, "broken", fixture->is_broken);
    } else if (kind == BW_FIXTURE_TRIPWIRE) {
        put_type(out, "trigger_type", fixture->trigger_type, type_names);
    } else if (kind == BW_FIXTURE_WIND) {
        bwi_json_put_ints(out, "wind", (int[]){fixture->wind.x, fixture->wind.y}, 2);
    } else if (kind != BW_FIXTURE_OBJECT) {
        bwi_json_put_bool(out, "on", fixture->is_on);
    }
    if (kind == BW_FIXTURE_DOOR || kind == BW_FIXTURE_TRANSPORTER) {
        bwi_json_put_bool(out, "locked", fixture->is_locked);
        put_type(out, "key", fixture->key, type_names);
    }
    if (kind == BW_FIXTURE_TRANSPORTER)
        bwi_json_put_ints(out, "destination",
                          (int[]){fixture->destination_x, fixture->destination_y}, 2);
    if (fixture->action != BW_SWITCH_NONE) {
        bwi_json_put_string(out, "action", actions[fixture->action]);
        bwi_json_put_int(out, "switch_bits", fixture->switch_bits);
    }
    if (fixture->spawn_type != BW_NO_TYPE)
        put_type(out, "spawn_type", fixture->spawn_type, type_names);
    if (kind == BW_FIXTURE_NEST)
        bwi_json_put_int(out, "spawn_count", fixture->spawn_count);
}

static void put_fixture(json_writer *out, const bw_level *level, size_t index,
                        const char *const *type_names) {
    const bw_fixture *fixture = &level->fixtures[index];
    bwi_json_begin_object(out, nullptr);
    bwi_json_put_string(out, "kind", bw_fixture_kind_name(fixture->kind));
    bwi_json_put_int(out, "x", fixture->x);
    bwi_json_put_int(out, "y", fixture->y);
    bwi_json_put_int(out, "site", fixture->site);
    put_type(out, "type", fixture->type, type_names);
    put_slot(out, fixture->slot);
    bwi_json_put_bool(out, "removed", fixture->is_removed);
    put_members_of_kind(out, fixture, type_names);
    text_buffer description = {};
    bwi_level_describe_fixture(&description, level, index, type_names);
    bwi_json_put_string(out, "description", description.chars);
    bwi_text_free(&description);
    bwi_json_end_object(out);
}

void bwi_level_put_items(json_writer *out, const bw_level *level, const char *const *type_names) {
    static const char *const locations[] = {"fixture", "slot", "distant", "held", "pocket"};
    bwi_json_begin_array(out, "items");
    for (size_t i = 0; i < level->item_count; i++) {
        const bw_item *item = &level->items[i];
        bwi_json_begin_object(out, nullptr);
        put_type(out, "type", item->type, type_names);
        bwi_json_put_int(out, "x", item->x);
        bwi_json_put_int(out, "y", item->y);
        bwi_json_put_string(out, "location", locations[item->location]);
        put_slot(out, item->slot);
        bwi_json_put_bool(out, "equipment", item->is_equipment);
        bwi_json_put_bool(out, "portable", item->is_portable);
        bwi_json_end_object(out);
    }
    bwi_json_end_array(out);
}

void bwi_level_put_members(json_writer *out, const bw_level *level, const char *const *type_names) {
    bwi_json_begin_array(out, "fixtures");
    for (size_t i = 0; i < level->fixture_count; i++)
        put_fixture(out, level, i, type_names);
    bwi_json_end_array(out);
    bwi_json_begin_array(out, "links");
    for (size_t i = 0; i < level->link_count; i++) {
        bwi_json_begin_object(out, nullptr);
        bwi_json_put_int(out, "source", (int64_t)level->links[i].source);
        bwi_json_put_int(out, "target", (int64_t)level->links[i].target);
        bwi_json_put_string(out, "effect", level->links[i].effect);
        bwi_json_end_object(out);
    }
    bwi_json_end_array(out);
    bwi_level_put_items(out, level, type_names);
    bwi_json_begin_array(out, "waterlines");
    for (int i = 0; i < BW_EXILE_WATERLINES; i++) {
        const bw_waterline *waterline = &level->waterlines[i];
        bwi_json_begin_object(out, nullptr);
        bwi_json_put_int(out, "first_x", waterline->first_x);
        bwi_json_put_int(out, "last_x", waterline->last_x);
        bwi_json_put_int(out, "y", waterline->y);
        bwi_json_put_int(out, "target_y", waterline->target_y);
        bwi_json_end_object(out);
    }
    bwi_json_end_array(out);
}

char *bw_world_write_level(const bw_world *world, bool with_tiles, bw_error *error) {
    bw_level *level = bw_world_read_level(world, error);
    if (!level)
        return nullptr;
    text_buffer out = {};
    bwi_json_begin_object(&out, nullptr);
    bwi_level_put_members(&out, level, exile_get_type_names(world));
    if (with_tiles) {
        bwi_json_begin_array(&out, "tiles");
        for (int y = 0; y <= UINT8_MAX; y++)
            bwi_json_put_hex(&out, nullptr, level->tiles[y], sizeof level->tiles[y]);
        bwi_json_end_array(&out);
    }
    bwi_json_end_object(&out);
    bw_level_free(level);
    return out.chars;
}
