/* Converting between worlds and the core's snapshots. */
#include "world/world.h"

#include "beebworld/snapshot.h"
#include "core/elite/bubble/fields.h"
#include "core/state/fingerprint.h"
#include "world/fields.h"
#include "world/open.h"
#include "world/tiled/selection.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *bw_world_snapshot(const bw_world *world, size_t *size) {
    const form_descriptor *form = &bwi_form_descriptors[world->form];
    void *bytes = bwi_realloc_or_exit(nullptr, BW_EXILE_GAME_SNAPSHOT_MAX);
    *size = world->form == BW_FORM_EXILE_GAME
                ? bw_exile_game_save(world->state, bytes, BW_EXILE_GAME_SNAPSHOT_MAX)
                : bwi_snapshot_save(form->state_layout, form->snapshot_kind, world->state, bytes,
                                    BW_EXILE_GAME_SNAPSHOT_MAX);
    return bwi_realloc_or_exit(bytes, *size);
}

bool bwi_is_snapshot(const text_buffer *bytes) {
    return strncmp(bwi_text_get_string(bytes), "BWSNAP", strlen("BWSNAP")) == 0;
}

/* Returns an empty scene that has `form`, and uses the same data as `state`. */
static text_buffer format_empty_scene(bw_form form, const void *state) {
    text_buffer source = {0};
    bwi_json_begin_object(&source, nullptr);
    bwi_json_put_string(&source, "world", bwi_form_descriptors[form].ops->name);
    if (form == BW_FORM_EXILE_WORLD || form == BW_FORM_EXILE_GAME) {
        bwi_json_put_bool(&source, "behaviour", form == BW_FORM_EXILE_GAME);
        bwi_json_put_string(&source, "edition",
                            bwi_get_game_version(((const bw_exile_world *)state)->edition));
    } else {
        const bw_elite_bubble *bubble = state;
        const field_group *bubble_group = &bwi_elite_bubble_layout.groups[ELITE_GROUP_BUBBLE];
        bwi_json_put_bool(&source, "behaviour", bubble->behaviour);
        bwi_write_json_field(&source, bwi_find_group_field(bubble_group, "version"), bubble);
        if (bubble->ship_set)
            bwi_write_json_field(&source, bwi_find_group_field(bubble_group, "ship_set"), bubble);
        bwi_json_put_raw(&source, "flight", form == BW_FORM_ELITE_GAME ? "{}" : "false");
    }
    if (bwi_form_descriptors[form].ops == bwi_form_descriptors[BW_FORM_EXILE_GAME].ops)
        bwi_write_built_in_level_name(&source, ((const bw_exile_world *)state)->fingerprint);
    bwi_json_end_object(&source);
    return source;
}

/* Fails unless `state` was made on the data of `world`. A blank fingerprint means the built-in
 * data. */
static bool check_snapshot_data(const char *name, const bw_world *world, const uint8_t *state,
                                bw_error *error) {
    const uint8_t *fingerprint =
        state + layout_get_fingerprint_offset(bwi_form_descriptors[world->form].state_layout);
    char hex[2 * BW_FINGERPRINT_SIZE + 1] = BUILT_IN_DATA;
    for (size_t i = 0; !fingerprint_is_zero(fingerprint) && i < BW_FINGERPRINT_SIZE; i++)
        snprintf(hex + 2 * i, sizeof hex - 2 * i, "%02x", fingerprint[i]);
    if (strcmp(hex, bw_world_fingerprint(world)) == 0)
        return true;
    error_location location = {name};
    if (bwi_get_level_selection(world))
        return bwi_set_error_at(error, BW_ERROR_LEVEL_MISMATCH, location,
                                "this snapshot was made on another level (%s), not on %s", hex,
                                bwi_get_level_selection(world)->level->name);
    if (fingerprint_is_zero(fingerprint))
        return bwi_set_error_at(
            error, BW_ERROR_BUILT_IN_DATA_REQUIRED, location,
            "this snapshot was made on the built-in data: run it without a copy of the game");
    return bwi_set_error_at(error, world->game ? BW_ERROR_GAME_MISMATCH : BW_ERROR_GAME_REQUIRED,
                            location,
                            "this snapshot was made on the game whose fingerprint is %s, not on %s "
                            "data: supply that copy",
                            hex, bw_world_fingerprint(world));
}

static bool write_as_scene(const char *name, bw_form form, const void *state, const game_set *games,
                           text_buffer *source, bw_error *error) {
    text_buffer empty_scene = format_empty_scene(form, state);
    bw_world *world = &(bw_world){};
    json *root =
        bwi_scene_parse(world, name, 1, empty_scene.chars, empty_scene.length, games, error);
    bwi_text_free(&empty_scene);
    if (!root)
        return bwi_set_error_location(error, (error_location){name});
    memcpy(world->state, state, bwi_form_descriptors[form].size);
    bool ok = check_snapshot_data(name, world, state, error) &&
              (world->form == form ||
               bwi_set_error_at(error, BW_ERROR_UNSUPPORTED, (error_location){name},
                                "no scene can hold this state")) &&
              (bw_world_check(world, nullptr) ||
               bwi_set_error_at(error, BW_ERROR_GAME_MISMATCH, (error_location){name},
                                "this snapshot was made %s",
                                bw_world_exile_data(world) ? "in the other edition of Exile"
                                                           : "with other blueprints"));
    if (ok) {
        char *scene_text = bw_world_write(world, false);
        bwi_text_append(source, scene_text);
        free(scene_text);
    }
    bwi_world_destroy(world);
    bwi_json_free(root);
    return ok;
}

bool bwi_read_scene_from_snapshot(const char *name, const text_buffer *bytes, const game_set *games,
                                  text_buffer *source, bw_error *error) {
    bw_status status = BW_WRONG_KIND;
    bool ok = false;
    for (int form = 0; form < FORM_COUNT && status == BW_WRONG_KIND; form++) {
        const form_descriptor *candidate = &bwi_form_descriptors[form];
        void *state = bwi_calloc_or_exit(candidate->size);
        status = form == BW_FORM_EXILE_GAME
                     ? bw_exile_game_load(state, bytes->chars, bytes->length)
                     : bwi_snapshot_load(candidate->state_layout, candidate->snapshot_kind, state,
                                         bytes->chars, bytes->length);
        ok = status == BW_OK
                 ? write_as_scene(name, (bw_form)form, state, games, source, error)
                 : bwi_set_error_at(
                       error, status == BW_TOO_NEW ? BW_ERROR_NEWER_FORMAT : BW_ERROR_CORRUPT_FILE,
                       (error_location){name}, "%s", bw_status_text(status));
        free(state);
    }
    return ok;
}
