#include "world/tiled/selection.h"

#include "core/exile/game/player/player.h"
#include "core/exile/physics/types.h"
#include "core/state/fingerprint.h"
#include "util/parse.h"
#include "world/exile/ops.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXTERNAL_LEVEL "external"

static tiled_level *read_embedded_level(json *value) {
    text_buffer source = {};
    bwi_json_put_copy(&source, nullptr, value);
    bw_error error;
    tiled_level *level =
        bwi_tiled_level_read("the scene's map", source.chars, source.length, &error);
    if (!level)
        bwi_json_set_error_code(value, error.code, "%s: %s", error.key, get_error_cause(&error));
    bwi_text_free(&source);
    return level;
}

static void read_level_key(level_selection *selection, json *value) {
    if (value->type == JSON_OBJECT) {
        selection->level = read_embedded_level(value);
        selection->is_embedded = true;
    } else if (bwi_is_same_name(bwi_json_read_string(value, ""), EXTERNAL_LEVEL)) {
        bwi_json_set_error_code(value, BW_ERROR_LEVEL_REQUIRED,
                                "this scene ran on a custom level: supply its Tiled map");
    } else {
        int index = bwi_json_read_choice(value, "built-in level", bwi_built_in_level_names, 0);
        selection->level = bwi_tiled_level_retain(bwi_get_built_in_level((size_t)index));
    }
}

static void format_fingerprint(const uint8_t *bytes, char hex[2 * BW_FINGERPRINT_SIZE + 1]) {
    for (size_t i = 0; i < BW_FINGERPRINT_SIZE; i++)
        snprintf(hex + 2 * i, 3, "%02x", bytes[i]);
}

/* A trace records only its data's fingerprint. */
static tiled_level *find_built_in_level(const char *fingerprint) {
    for (size_t i = 0; bwi_built_in_level_names[i]; i++) {
        char hex[2 * BW_FINGERPRINT_SIZE + 1];
        format_fingerprint(bwi_get_built_in_level(i)->compiled->fingerprint, hex);
        if (bwi_is_same_name(hex, fingerprint))
            return bwi_get_built_in_level(i);
    }
    return nullptr;
}

static void select_level_game(bw_world *world, json *root, game_id id, const tiled_level *level) {
    bw_error error;
    if (!bwi_game_set_select_image(world->games, id, nullptr, &world->game, &error)) {
        world->game = nullptr;
        bwi_json_copy_error(root, &error);
    }
    if (!world->game)
        bwi_json_set_error_code(
            root, BW_ERROR_GAME_REQUIRED,
            "the level %s has the property data = game: supply your copy of Exile", level->name);
}

/* The fingerprint of a level that uses the game depends on both. */
static void copy_compiled_level(level_selection *selection, const game_image *game) {
    size_t size = exile_get_custom_level_size(selection->level->compiled);
    selection->compiled = memcpy(bwi_calloc_or_exit(size), selection->level->compiled, size);
    uint8_t game_fingerprint[BW_FINGERPRINT_SIZE] = {};
    if (game)
        bwi_get_game_fingerprint_bytes(game, game_fingerprint);
    for (int i = 0; i < BW_FINGERPRINT_SIZE; i++)
        selection->compiled->fingerprint[i] ^= game_fingerprint[i];
    format_fingerprint(selection->compiled->fingerprint, selection->fingerprint);
}

bool bwi_select_custom_level(bw_world *world, json *root, game_id id) {
    exile_setup *setup = world->setup;
    level_selection *selection = &setup->custom;
    json *key = bwi_json_get_member(root, "map"), *data = bwi_json_get_member(root, "data");
    selection->level = bwi_tiled_level_retain(bwi_game_set_get_level(world->games));
    if (!selection->level && key)
        read_level_key(selection, key);
    if (!selection->level)
        return key != nullptr;
    if (selection->level->uses_game)
        select_level_game(world, root, id, selection->level);
    copy_compiled_level(selection, world->game);
    setup->data.custom_level = selection->compiled;
    const char *expected = bwi_json_read_string(data, selection->fingerprint);
    if (!bwi_is_same_name(expected, selection->fingerprint))
        bwi_json_set_error_code(data, BW_ERROR_LEVEL_MISMATCH,
                                "this scene ran on another level (%.32s), not on %s (%s): supply "
                                "that level, or delete this key to move the scene to this one",
                                expected, selection->level->name, selection->fingerprint);
    return true;
}

void bwi_write_level_selection(json_writer *out, const level_selection *selection) {
    if (selection->is_embedded)
        bwi_json_put_raw(out, "map", selection->level->source);
    else if (selection->level)
        bwi_json_put_string(
            out, "map", selection->level->is_built_in ? selection->level->name : EXTERNAL_LEVEL);
}

void bwi_write_built_in_level_name(json_writer *out, const uint8_t *fingerprint) {
    char hex[2 * BW_FINGERPRINT_SIZE + 1];
    format_fingerprint(fingerprint, hex);
    const tiled_level *level =
        fingerprint_is_zero(fingerprint) ? nullptr : find_built_in_level(hex);
    if (level)
        bwi_json_put_string(out, "map", level->name);
}

void bwi_free_level_selection(level_selection *selection) {
    bwi_tiled_level_release(selection->level);
    free(selection->compiled);
}

const level_selection *bwi_get_level_selection(const bw_world *world) {
    const exile_setup *setup = world->ops == &bwi_exile_world_ops ? world->setup : nullptr;
    return setup && setup->custom.level ? &setup->custom : nullptr;
}

bool bwi_level_has_player(const bw_world *world, const json *start) {
    const level_selection *selection = bwi_get_level_selection(world);
    if (!selection)
        return bwi_json_set_error_code(
            start, BW_ERROR_LEVEL_REQUIRED,
            "this start is read from a custom level: supply a Tiled map");
    return selection->level->start.y != 0;
}

/* The player stands at the bottom of the tile, to which the suit also teleports by default. */
static void add_player(bw_exile_game *game, const level_start *start) {
    enum { X_FRACTION = 0x60, Y_FRACTION = 0x48, OWNED = 0xff };
    bw_exile_add_player(&game->world, join_bytes(start->x, X_FRACTION),
                        join_bytes(start->y, Y_FRACTION));
    bw_exile_object *player = &game->world.objects[EXILE_PLAYER_SLOT];
    player->energy = UINT8_MAX;
    player->flags |= start->faces_left ? BW_EXILE_FLIP_X : 0;
    game->player.faces_left = start->faces_left;
    memset(game->kit.place_x, start->x, sizeof game->kit.place_x);
    memset(game->kit.place_y, start->y, sizeof game->kit.place_y);
    for (int i = 0; i < BW_EXILE_COLLECTABLES; i++)
        game->kit.collected[i] = start->equipment >> i & 1 ? OWNED : 0;
}

void bwi_apply_level_start(bw_world *world, bool is_level_start) {
    bw_exile_game *game = exile_get_game_state(world);
    const level_selection *selection = bwi_get_level_selection(world);
    if (!selection)
        return;
    memcpy(game->sites, selection->compiled->sites.data, sizeof game->sites);
    if (!is_level_start)
        return;
    const level_start *start = &selection->level->start;
    if (start->y)
        add_player(game, start);
    game->world.rules_off = start->has_world_events ? 0 : BW_EXILE_WORLD_EVENTS;
    for (int i = 0; i < BW_EXILE_WATERLINES; i++) {
        if (start->waterlines[i]) {
            game->world.waterlines[i] = start->waterlines[i];
            game->story.water_targets[i] = get_high_byte(start->waterlines[i]);
        }
    }
}
