#include "world/exile/ops.h"

#include "core/exile/game/fields.h"
#include "core/exile/game/game.h"
#include "core/state/snapshot.h"
#include "original/memory_map/exile/state.h"
#include "world/fields.h"

static void read_start(bw_world *world, json *start) {
    enum { EMPTY, NEW_GAME, SURFACE, AS_BOOTED, LEVEL };
    static const char *const names[] = {"empty",     "new-game", "surface",
                                        "as-booted", "level",    nullptr};
    const game_image *image =
        world->game && !world->game->is_from_machine_state ? world->game : nullptr;
    int start_kind = bwi_json_read_choice(start, "start", names, EMPTY);
    bool is_level_start = start_kind == LEVEL;
    if (is_level_start && !bwi_level_has_player(world, start))
        start_kind = world->game ? NEW_GAME : SURFACE;
    const uint8_t *position = bwi_game_set_get_exile_position(world->games);
    if ((start_kind == NEW_GAME || start_kind == AS_BOOTED) && !image)
        bwi_json_set_error_code(start, BW_ERROR_GAME_REQUIRED,
                                "the new game is read from your copy of Exile: supply it, or start "
                                "from \"surface\", which needs none");
    uint8_t edition = ((const exile_setup *)world->setup)->edition;
    /* The editions' new games differ in their empty slots. Format 1 takes either. */
    if (start_kind == NEW_GAME && image && image->id != edition &&
        (world->format > 1 || edition != BW_EXILE_ENHANCED))
        bwi_json_set_error_code(start, BW_ERROR_GAME_REQUIRED,
                                "the new game of the %s edition is read from that edition, but the "
                                "game files hold only the %s one",
                                bwi_get_game_version(edition), bwi_get_game_version(image->id));
    if (start_kind == AS_BOOTED && !position)
        bwi_json_set_error_code(
            start, BW_ERROR_GAME_INCOMPLETE,
            "this start is read from the game's loader, ExileL: supply the whole disc "
            "or that file too, or start from \"new-game\"");
    if (start_kind == AS_BOOTED && position)
        bwi_exile_start_from_position(exile_get_game_state(world), exile_get_world_data(world),
                                      position);
    else if (start_kind == NEW_GAME && image)
        bwi_exile_load_new_game(exile_get_game_state(world), exile_get_world_data(world), image);
    else if (start_kind == SURFACE)
        bw_exile_game_start(exile_get_game_state(world), exile_get_world_data(world));
    else
        bw_exile_game_init(exile_get_game_state(world), exile_get_world_data(world));
    if (start_kind != AS_BOOTED)
        bwi_apply_level_start(world, is_level_start);
    bw_exile_game_set_edition(exile_get_game_state(world), edition);
    /* Checked now, so that any later range error is due to a key of the scene. */
    if (start_kind != EMPTY && !bwi_layout_is_valid(&bwi_exile_game_layout, world->state)) {
        bwi_json_set_error_code(
            start, BW_ERROR_UNSUPPORTED,
            "your copy of Exile has been patched so that it starts with values out of "
            "range; supply another copy");
        bw_exile_game_init(exile_get_game_state(world), exile_get_world_data(world));
    }
}

static void check_slot(json *root, const char *group, const char *key, uint8_t slot) {
    if (slot >= BW_EXILE_SLOTS && slot != BW_EXILE_NOBODY)
        bwi_json_set_error(bwi_json_get_member(bwi_json_get_member(root, group), key),
                           "must be a slot from 0 to 15, or 255 for none");
}

/* Checks the rules between the fields of `game`, and reports a violation at its key in `root`. */
static void check_game(json *root, const bw_exile_game *game) {
    uint8_t held = game->player.held;
    if (held == EXILE_PLAYER_SLOT || (held >= BW_EXILE_SLOTS && !is_negative(held)))
        bwi_json_set_error(bwi_json_get_member(bwi_json_get_member(root, "player"), "held"),
                           "must be a slot from 1 to 15, or 128 to 255 for none");
    check_slot(root, "player", "fired", game->player.fired);
    check_slot(root, "story", "whistler", game->story.whistler);
    for (int slot = 1; slot < BW_EXILE_SLOTS; slot++) {
        const bw_exile_object *object = &game->world.objects[slot];
        if (exile_is_active(object) && (object->target & EXILE_TARGET_SLOT) >= BW_EXILE_SLOTS)
            bwi_json_set_error(
                bwi_json_get_member(root, "objects"),
                "the low five bits of the \"target\" of slot %d must be from 0 to 15", slot);
    }
}

void bwi_exile_read_game(bw_world *world, json *root) {
    bw_exile_game *game = exile_get_game_state(world);
    read_start(world, bwi_json_get_member(root, "start"));
    bwi_exile_read_world(root, &game->world, exile_get_type_names(world));
    if (world->behaviour && bwi_json_get_member(bwi_json_get_member(root, "screen"), "foreground"))
        bw_exile_game_set_headless(game, nullptr, true);
    bwi_read_layout_groups(root, exile_get_game_layout(game), game);
    if (world->behaviour && bwi_json_is_ok(root))
        check_game(root, game);
}

bool bwi_exile_check_tick(const bw_exile_game *game, bw_error *error) {
    if (!exile_has_player(game))
        return bwi_set_error(
            error, BW_ERROR_NO_PLAYER,
            "a tick with behaviour on needs the player: add {\"slot\": 0, \"type\": "
            "\"player\"} to \"objects\", use \"start\": \"surface\", or set "
            "\"behaviour\": false for physics alone");
    const char *rule = bwi_exile_game_layout.find_violated_rule(game);
    return !rule || bwi_set_error(error, BW_ERROR_INVALID_STATE, "%s", rule);
}

void bwi_exile_write_game_scene(text_buffer *out, const bw_exile_game *game, const char *data_name,
                                uint32_t keys, const bw_timing *timing) {
    bwi_json_begin_object(out, nullptr);
    bwi_scene_write_case_header(&bwi_exile_world_ops, out, true);
    bwi_json_put_string(out, "data", data_name);
    bwi_exile_write_world(out, &game->world, bwi_exile_type_names);
    bwi_write_layout_groups(out, &bwi_exile_game_layout, game);
    bwi_json_begin_array(out, "steps");
    bwi_scene_write_ticks(&bwi_exile_world_ops, out, 1, &keys, timing);
    bwi_json_end_array(out);
    bwi_json_end_object(out);
}
