/* Text descriptions of fixtures. */
#include "world/level/model.h"

void bwi_level_append_fixture_name(text_buffer *out, const bw_fixture *fixture,
                                   const char *const *type_names) {
    const char *name = bw_fixture_kind_name(fixture->kind);
    if (fixture->kind == BW_FIXTURE_NEST)
        name = bw_exile_tile_name(fixture->tile);
    else if (fixture->type != BW_NO_TYPE && fixture->kind != BW_FIXTURE_TRANSPORTER &&
             fixture->kind != BW_FIXTURE_ENGINE)
        name = type_names[fixture->type];
    bwi_text_printf(out, "%s at (%d, %d)", name, fixture->x, fixture->y);
}

void bwi_level_append_fixture_state(text_buffer *out, const bw_fixture *fixture,
                                    const char *const *type_names) {
    const char *power = fixture->is_on ? "on" : "off";
    if (fixture->is_removed) {
        bwi_text_append(out, fixture->kind == BW_FIXTURE_OBJECT ? "no longer there" : "destroyed");
    } else if (fixture->kind == BW_FIXTURE_DOOR) {
        bwi_text_printf(out, "%s, %s%s", fixture->is_open ? "open" : "closed",
                        fixture->is_locked ? "locked" : "unlocked",
                        fixture->is_broken ? ", slow" : "");
    } else if (fixture->kind == BW_FIXTURE_TRANSPORTER) {
        bwi_text_printf(out, "%s, to (%d, %d)", power, fixture->destination_x,
                        fixture->destination_y);
    } else if (fixture->kind == BW_FIXTURE_WIND) {
        bwi_text_printf(out, "velocity (%d, %d)", fixture->wind.x, fixture->wind.y);
    } else if (fixture->kind == BW_FIXTURE_OBJECT) {
        bwi_text_append(out, "present");
    } else if (fixture->kind != BW_FIXTURE_TRIPWIRE) {
        bwi_text_append(out, power);
    }
    if (fixture->spawn_type == BW_NO_TYPE || fixture->is_removed)
        return;
    const char *spawn_name = type_names[fixture->spawn_type];
    if (fixture->kind == BW_FIXTURE_NEST)
        bwi_text_printf(out, ", contains %d %s", fixture->spawn_count, spawn_name);
    else
        bwi_text_printf(out, ", %s %s", fixture->kind == BW_FIXTURE_HIVE ? "spawns" : "fires",
                        spawn_name);
}

static void describe_key(text_buffer *out, const bw_fixture *fixture,
                         const char *const *type_names) {
    if (fixture->key == BW_NO_TYPE)
        bwi_text_append(out, " No key fits it.");
    else
        bwi_text_printf(out, " Its key is the %s, used with the remote-control.",
                        type_names[fixture->key]);
}

static void describe_links(text_buffer *out, const bw_level *level, size_t index,
                           const char *const *type_names) {
    for (size_t i = 0; i < level->link_count; i++) {
        const bw_link *link = &level->links[i];
        if (link->source == index) {
            bwi_text_printf(out, " It %s the ", link->effect);
            bwi_level_append_fixture_name(out, &level->fixtures[link->target], type_names);
            bwi_text_append_char(out, '.');
        } else if (link->target == index) {
            bwi_text_append(out, " The ");
            bwi_level_append_fixture_name(out, &level->fixtures[link->source], type_names);
            bwi_text_printf(out, " %s it.", link->effect);
        }
    }
}

void bwi_level_describe_fixture(text_buffer *out, const bw_level *level, size_t index,
                                const char *const *type_names) {
    const bw_fixture *fixture = &level->fixtures[index];
    bwi_level_append_fixture_name(out, fixture, type_names);
    bwi_text_append(out, ": ");
    bwi_level_append_fixture_state(out, fixture, type_names);
    if (fixture->kind == BW_FIXTURE_TRIPWIRE)
        bwi_text_printf(out, "invisible, triggered by %s",
                        fixture->trigger_type == BW_NO_TYPE ? "all but the lightest objects"
                                                            : type_names[fixture->trigger_type]);
    bwi_text_append_char(out, '.');
    if (fixture->is_removed)
        return;
    if (fixture->kind == BW_FIXTURE_DOOR || fixture->kind == BW_FIXTURE_TRANSPORTER)
        describe_key(out, fixture, type_names);
    describe_links(out, level, index, type_names);
}
