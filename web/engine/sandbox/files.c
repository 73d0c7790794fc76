/* The user's files: games, and scenes of every format. */
#include "beebworld/tiled.h"
#include "commands.h"

/* Writes the string `value` as `key`, and frees it. Returns false if `value` is NULL. */
static bool put_owned_string(json_writer *response, const char *key, char *value) {
    if (!value)
        return false;
    bwi_json_put_string(response, key, value);
    bw_free(value);
    return true;
}

static bw_games *get_games(session *session) {
    if (!session->games)
        session->games = bw_games_new();
    return session->games;
}

/* Returns NULL, which selects the built-in data, if "useGames" is false. */
static const bw_games *get_requested_games(session *session, json *request) {
    return bwi_json_read_bool(bwi_json_get_member(request, "useGames"), true) ? get_games(session)
                                                                              : nullptr;
}

bw_world *read_payload_world(session *session, json *request, bw_error *error) {
    return bw_world_read(get_payload_name(request), session->payload.chars, session->payload.length,
                         get_requested_games(session, request), error);
}

/* Writes the entries of `games` that are scenes, or those that are games, as the array `key`. */
static void put_entries(json_writer *response, const char *key, const bw_games *games,
                        bool is_scene) {
    const bw_found *entry;
    bwi_json_begin_array(response, key);
    for (size_t i = 0; (entry = bw_games_found(games, i)); i++) {
        if (entry->is_scene != is_scene)
            continue;
        bwi_json_begin_object(response, nullptr);
        bwi_json_put_int(response, "index", (int64_t)i);
        bwi_json_put_string(response, "name", entry->title);
        bwi_json_put_string(response, "world", entry->world);
        bwi_json_put_string(response, "version", entry->version);
        bwi_json_put_string(response, "variant", entry->variant);
        bwi_json_put_string(response, "path", entry->place);
        bwi_json_end_object(response);
    }
    bwi_json_end_array(response);
}

/* Adds the payload to the session's games, and returns everything that they now contain. */
bool handle_add_game(session *session, json *request, json_writer *response, bw_error *error) {
    bw_games *games = get_games(session);
    bw_games_allow_built_in_data(
        games, bwi_json_read_bool(bwi_json_get_member(request, "allowBuiltInData"), false));
    /* The page opens a map as a scene, so that its other scenes keep their own level. */
    if (!bwi_json_read_bool(bwi_json_get_member(request, "allowLevel"), true) &&
        bw_is_tiled_map(session->payload.chars, session->payload.length))
        return bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT, "this file is a level, not a game");
    if (!bw_games_add_bytes(games, get_payload_name(request), session->payload.chars,
                            session->payload.length, error))
        return false;
    put_entries(response, "games", games, false);
    put_entries(response, "scenes", games, true);
    return true;
}

bool handle_check_games(session *session, json *, json_writer *, bw_error *error) {
    return bw_games_check(get_games(session), error);
}

/* Applies "edition" to the scenes that are read from now on. Without it, clears the choice. */
bool handle_choose_edition(session *session, json *request, json_writer *, bw_error *error) {
    const char *edition = bwi_json_read_string(bwi_json_get_member(request, "edition"), nullptr);
    return bw_games_choose(get_games(session), edition, error);
}

/* Returns the JSON text of the scene entry at "index". */
bool handle_get_scene_entry(session *session, json *request, json_writer *response,
                            bw_error *error) {
    size_t index = (size_t)read_request_int(request, "index", 0, INT32_MAX);
    return put_owned_string(response, "source", bw_games_scene(get_games(session), index, error));
}

/* Runs the payload's steps, and returns the result that `beebworld batch` prints. */
bool handle_run_scene(session *session, json *request, json_writer *response, bw_error *error) {
    return put_owned_json(response, "result",
                          bw_run_scene(get_payload_name(request), 1, session->payload.chars,
                                       session->payload.length,
                                       get_requested_games(session, request), error));
}

/* Returns the world as a file that the original game can load. */
bool handle_save_game(session *session, json *, json_writer *response, bw_error *error) {
    size_t size = 0;
    uint8_t *bytes = bw_world_saved_game(session->world, &size, error);
    if (!bytes)
        return false;
    bwi_json_put_hex(response, "hex", bytes, size);
    bw_free(bytes);
    return true;
}

/* Returns the payload, a JSON object, formatted as `beebworld run --save` formats a scene. */
bool handle_format_json(session *session, json *, json_writer *response, bw_error *error) {
    return put_owned_string(response, "text",
                            bw_lay_out_json(bwi_text_get_string(&session->payload), error));
}
