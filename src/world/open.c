/* Finding a scene by its name, and distinguishing JSON from other files. */
#include "world/open.h"

#include "original/memory_map/exile/saved_game.h"
#include "util/input.h"
#include "util/parse.h"
#include "world/scene.h"
#include "world/tiled/level.h"

#include <string.h>
#include <sys/stat.h>

const char *bw_built_in_scene(size_t index, const char **source) {
    const built_in_scene *entry = bwi_built_in_scenes;
    for (; entry->name && index; index--)
        entry++;
    if (source)
        *source = entry->source;
    return entry->name;
}

static bool is_file(const char *path) {
    struct stat status;
    return strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISDIR(status.st_mode));
}

const char *bwi_find_built_in_scene(const char *name) {
    for (const built_in_scene *entry = bwi_built_in_scenes; entry->name; entry++)
        if (bwi_is_same_name(entry->name, name) && !is_file(name))
            return entry->source;
    return nullptr;
}

static bool append_scene_suggestion(const char *name, bw_error *error) {
    suggestion match = {.input_text = name};
    for (const built_in_scene *entry = bwi_built_in_scenes; entry->name; entry++)
        bwi_suggestion_add_candidate(&match, entry->name);
    if (match.best_match && !strchr(name, '/'))
        bwi_append_to_error(error, "; did you mean the built-in scene \"%s\"?", match.best_match);
    return false;
}

/* A saved game of Exile is encrypted, so it may have no zero byte, or begin with a brace. */
static bool is_saved_game(const text_buffer *bytes) {
    uint8_t position[EXILE_POSITION_SIZE];
    return bytes->length == EXILE_SAVED_GAME_SIZE &&
           bwi_exile_decode_save((const uint8_t *)bytes->chars, position) !=
               EXILE_SAVE_UNRECOGNISED;
}

/* Returns whether `bytes` are text, and if so decodes them into the empty `utf8`. A zero byte marks
 * a binary file, unless the file begins as a scene does. */
static bool decode_text_file(const text_buffer *bytes, text_buffer *utf8) {
    if (bwi_is_snapshot(bytes) || is_saved_game(bytes) ||
        bwi_is_jsbeeb_state((const uint8_t *)bwi_text_get_string(bytes), bytes->length))
        return false;
    bwi_text_append_bytes(utf8, bytes->chars, bytes->length);
    if (bwi_text_decode(utf8) &&
        (strlen(bwi_text_get_string(utf8)) == utf8->length || utf8->chars[0] == '{'))
        return true;
    bwi_text_clear(utf8);
    return false;
}

bool bwi_is_plain_text_file(const text_buffer *bytes) {
    text_buffer utf8 = {};
    bool is_text = decode_text_file(bytes, &utf8);
    bwi_text_free(&utf8);
    return is_text;
}

static bool read_scene_from_bytes(const char *name, const text_buffer *bytes,
                                  const char *entry_name, const game_set *games,
                                  scene_source *source, bw_error *error) {
    if (!entry_name && bwi_is_snapshot(bytes))
        return bwi_read_scene_from_snapshot(name, bytes, games, &source->json, error);
    if (!entry_name && bw_is_tiled_map(bytes->chars, bytes->length))
        return bwi_convert_map_to_scene(name, bytes->chars, bytes->length, &source->json, error);
    return (!entry_name && decode_text_file(bytes, &source->json)) ||
           bwi_read_scene_from_file(name, bytes, entry_name, games, source, error);
}

static bool read_source(const char *path, const char *entry_name, const game_set *games,
                        scene_source *source, bw_error *error) {
    struct stat status = {};
    if (stat(path, &status) == 0 && entry_name && S_ISDIR(status.st_mode))
        return bwi_read_scene_from_directory(path, entry_name, games, source, error);
    text_buffer bytes = {0};
    size_t media_limit = bwi_media_get_size_limit((uint64_t)status.st_size);
    bool ok = bwi_read_file(path, media_limit > JSON_MAX_BYTES ? media_limit : JSON_MAX_BYTES,
                            &bytes, error)
                  ? read_scene_from_bytes(bwi_get_input_name(path), &bytes, entry_name, games,
                                          source, error)
                  : !is_file(path) && append_scene_suggestion(path, error);
    bwi_text_free(&bytes);
    return ok;
}

static bool find_source(const char *name, const game_set *games, scene_source *source,
                        bw_error *error) {
    if (is_file(name))
        return read_source(name, nullptr, games, source, error);
    if (bwi_find_built_in_scene(name)) {
        bwi_text_append(&source->json, bwi_find_built_in_scene(name));
        return true;
    }
    if (bwi_game_set_find_saved_state(games, name))
        return bwi_convert_saved_state_to_scene(bwi_game_set_find_saved_state(games, name), games,
                                                nullptr, &source->json, error);
    const char *colon = strrchr(name, ':');
    text_buffer path = {0};
    bwi_text_append_bytes(&path, name, colon ? (size_t)(colon - name) : strlen(name));
    bool ok =
        read_source(bwi_text_get_string(&path), colon ? colon + 1 : nullptr, games, source, error);
    bwi_text_free(&path);
    return ok;
}

/* Returns a world if `has_source`, and otherwise NULL. Frees `source` in either case. */
static bw_world *create_world_from_source(bool has_source, const char *name, scene_source *source,
                                          const game_set *games, bw_error *error) {
    const game_set *effective_games = source->embedded_games ? source->embedded_games : games;
    bw_world *world =
        has_source ? bwi_world_parse(name, &source->json, effective_games, error) : nullptr;
    if (world)
        world->embedded_games = bwi_game_set_retain(source->embedded_games);
    bwi_game_set_free(source->embedded_games);
    bwi_text_free(&source->json);
    return world;
}

bw_world *bwi_world_open(const char *name, const game_set *games, bw_error *error) {
    scene_source source = {{0}};
    bool has_source = find_source(name, games, &source, error);
    return create_world_from_source(has_source, bwi_get_input_name(name), &source, games, error);
}

bw_world *bw_world_open(const char *scene_name, const bw_games *games, bw_error *error) {
    return bwi_world_open(scene_name, bwi_get_game_set(games), OR_DISCARD(error));
}

bw_world *bw_world_read(const char *name, const void *bytes, size_t size, const bw_games *games,
                        bw_error *error) {
    error = OR_DISCARD(error);
    text_buffer contents = {0};
    scene_source source = {{0}};
    bwi_text_append_bytes(&contents, bytes, size);
    bool has_source =
        read_scene_from_bytes(name, &contents, nullptr, bwi_get_game_set(games), &source, error);
    bwi_text_free(&contents);
    return create_world_from_source(has_source, name, &source, bwi_get_game_set(games), error);
}
