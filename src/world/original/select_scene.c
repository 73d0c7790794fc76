/* Selecting a saved state from a file that is not JSON. */
#include "world/open.h"

#include "original/loader/saved_state.h"

static bool set_selection_error(const game_set *file_games, const char *name,
                                const char *entry_name, bw_error *error) {
    const error_location location = {name};
    if (!bwi_game_set_get_saved_state(file_games, 0))
        return bwi_set_error_at(error, BW_ERROR_GAME_AS_SCENE, location,
                                "this file holds a game, not a scene");
    if (entry_name)
        bwi_set_error_at(error, BW_ERROR_NOT_FOUND, location, "this file has no %s; it holds",
                         entry_name);
    else
        bwi_set_error_at(error, BW_ERROR_AMBIGUOUS, location,
                         "this file holds several scenes; choose one as %s:NAME from", name);
    const saved_state *state;
    for (size_t i = 0; (state = bwi_game_set_get_saved_state(file_games, i)); i++)
        bwi_append_to_error(error, "%s %s", i ? "," : "", state->name);
    if (entry_name && bwi_game_set_get_skip_message(file_games))
        bwi_append_to_error(error, "\nSkipped %s", bwi_game_set_get_skip_message(file_games));
    return false;
}

/* Returns the only saved state in `file_games`, or NULL. Saved games and commanders count only
 * if there is no other kind. */
static const saved_state *find_only_saved_state(const game_set *file_games) {
    const saved_state *state, *primary_state = nullptr;
    size_t count = 0, primary_count = 0;
    for (; (state = bwi_game_set_get_saved_state(file_games, count)); count++) {
        if (state->kind == SAVED_STATE_UNIVERSE || state->kind == SAVED_STATE_MACHINE) {
            primary_state = state;
            primary_count++;
        }
    }
    return primary_count == 1 ? primary_state
           : count == 1       ? bwi_game_set_get_saved_state(file_games, 0)
                              : nullptr;
}

static bool has_game(const game_set *games, game_id game) {
    return is_exile(game) ? bwi_game_set_get_exile(games) : bwi_game_set_get_image(games, game);
}

/* Frees `file_games`, to which the file was added if `is_opened`. */
static bool select_scene(game_set *file_games, bool is_opened, const char *name,
                         const char *entry_name, const game_set *games, scene_source *source,
                         bw_error *error) {
    const saved_state *state = nullptr;
    if (!is_opened && error->code == BW_ERROR_UNRECOGNISED_FILE)
        bwi_append_to_error(error,
                            "\nA scene is JSON text, a snapshot, an emulator's state, a saved "
                            "game, a commander, or a U.* file from the Elite Universe Editor.");
    else if (is_opened &&
             !(state = entry_name ? bwi_game_set_find_saved_state(file_games, entry_name)
                                  : find_only_saved_state(file_games)))
        set_selection_error(file_games, name, entry_name, error);

    /* A universe file belongs to no particular build, so it does not default to its disc's
     * ships. */
    game_id game = state ? bwi_get_saved_state_game(state, games) : GAME_COUNT;
    if (game != GAME_COUNT && state->kind != SAVED_STATE_UNIVERSE && !has_game(games, game) &&
        has_game(file_games, game)) {
        if (bwi_game_set_get_edition(games) != GAME_COUNT)
            (void)bwi_game_set_select_edition(file_games,
                                              bwi_get_game_version(bwi_game_set_get_edition(games)),
                                              &(bw_error){{0}});
        games = source->embedded_games = bwi_game_set_retain(file_games);
    }
    bool ok =
        state && bwi_convert_saved_state_to_scene(state, games, file_games, &source->json, error);
    bwi_game_set_free(file_games);
    return ok;
}

bool bwi_read_scene_from_file(const char *name, const text_buffer *bytes, const char *entry_name,
                              const game_set *games, scene_source *source, bw_error *error) {
    game_set *file_games = bwi_game_set_new();
    bool is_opened = bwi_game_set_add_bytes(
        file_games, name, (const uint8_t *)bwi_text_get_string(bytes), bytes->length, error);
    return select_scene(file_games, is_opened, name, entry_name, games, source, error);
}

bool bwi_read_scene_from_directory(const char *path, const char *entry_name, const game_set *games,
                                   scene_source *source, bw_error *error) {
    game_set *file_games = bwi_game_set_new();
    bool is_opened = bwi_game_set_add_directory(file_games, path, error);
    return select_scene(file_games, is_opened, path, entry_name, games, source, error);
}
