#include "world/original/games.h"

#include "world/open.h"

#include "beebworld/tiled.h"
#include "original/loader/saved_state.h"
#include "util/input.h"
#include "util/system/system.h"
#include "world/tiled/level.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct added_file {
    text_buffer name, bytes;
} added_file;

struct bw_games {
    game_set *set;
    added_file *files;
    bw_found *entries;
    size_t file_count, entry_count;
};

void bw_games_free(bw_games *games) {
    if (!games)
        return;
    for (size_t i = 0; i < games->file_count; i++) {
        bwi_text_free(&games->files[i].name);
        bwi_text_free(&games->files[i].bytes);
    }
    bwi_game_set_free(games->set);
    free(games->files);
    free(games->entries);
    free(games);
}

const game_set *bwi_get_game_set(const bw_games *games) {
    return games ? games->set : nullptr;
}

static void append_entry(bw_games *games, bw_found entry) {
    games->entries = bwi_realloc_or_exit(games->entries, (games->entry_count + 1) * sizeof entry);
    games->entries[games->entry_count++] = entry;
}

static const char *get_world_name(game_id id) {
    return is_exile(id) ? "exile" : "elite";
}

static void rebuild_entries(bw_games *games) {
    games->entry_count = 0;
    for (game_id id = 0; id < GAME_COUNT; id++) {
        const game_image *game = bwi_game_set_get_image(games->set, id);
        if (game)
            append_entry(games, (bw_found){false, !game->is_known_release, game->has_code,
                                           bwi_get_game_title(id), get_world_name(id),
                                           bwi_get_game_version(id), game->variant, game->path,
                                           game->fingerprint, game->blueprint_table});
    }
    const saved_state *state;
    for (size_t i = 0; (state = bwi_game_set_get_saved_state(games->set, i)); i++)
        append_entry(games, (bw_found){true, false, false, state->name, get_world_name(state->game),
                                       state->running ? bwi_get_game_version(state->game) : "",
                                       state->format, state->path, ""});
}

bw_games *bwi_wrap_game_set(game_set *set) {
    bw_games *games = bwi_calloc_or_exit(sizeof *games);
    games->set = set;
    rebuild_entries(games);
    return games;
}

bw_games *bw_games_new(void) {
    return bwi_wrap_game_set(bwi_game_set_new());
}

const bw_found *bw_games_found(const bw_games *games, size_t index) {
    return index < games->entry_count ? &games->entries[index] : nullptr;
}

char *bw_games_scene(const bw_games *games, size_t index, bw_error *error) {
    error = OR_DISCARD(error);
    const bw_found *entry = bw_games_found(games, index);
    text_buffer source = {0};
    if (!entry || !entry->is_scene)
        bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT, "there is no scene at index %zu", index);
    else if (!bwi_convert_saved_state_to_scene(
                 bwi_game_set_find_saved_state(games->set, entry->title), games->set, nullptr,
                 &source, error))
        bwi_text_free(&source);
    return source.chars;
}

/* Takes ownership of `bytes`. */
static void record_added_file(bw_games *games, const char *name, text_buffer bytes) {
    added_file file = {.bytes = bytes};
    bwi_text_append(&file.name, name);
    games->files = bwi_realloc_or_exit(games->files, (games->file_count + 1) * sizeof file);
    games->files[games->file_count++] = file;
    rebuild_entries(games);
}

static bool add_contents(bw_games *games, const char *name, const void *bytes, size_t size,
                         bool is_level, bw_error *error) {
    return is_level || bw_is_tiled_map(bytes, size)
               ? bwi_game_set_add_level(games->set, name, bytes, size, error)
               : bwi_game_set_add_bytes(games->set, name, bytes, size, error);
}

bool bw_games_add_bytes(bw_games *games, const char *name, const void *bytes, size_t size,
                        bw_error *error) {
    if (!add_contents(games, name, size ? bytes : "", size, false, OR_DISCARD(error)))
        return false;
    text_buffer contents = {0};
    bwi_text_append_bytes(&contents, bytes, size);
    record_added_file(games, name, contents);
    return true;
}

const void *bw_games_file(const bw_games *games, size_t index, const char **name, size_t *size) {
    if (index >= games->file_count)
        return nullptr;
    *name = bwi_text_get_string(&games->files[index].name);
    *size = games->files[index].bytes.length;
    return bwi_text_get_string(&games->files[index].bytes);
}

static bool add_file(bw_games *games, const char *path, bool is_level, bw_error *error) {
    struct stat status = {0};
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode) && !is_level) {
        if (!bwi_game_set_add_directory(games->set, path, error))
            return false;
        record_added_file(games, path, (text_buffer){0});
        return true;
    }
    text_buffer bytes = {0};
    bool ok =
        bwi_read_file(path, bwi_media_get_size_limit((uint64_t)status.st_size), &bytes, error) &&
        add_contents(games, bwi_get_input_name(path), bwi_text_get_string(&bytes), bytes.length,
                     is_level, error);
    if (ok)
        record_added_file(games, bwi_get_input_name(path), bytes);
    else
        bwi_text_free(&bytes);
    return ok;
}

bool bw_games_add_file(bw_games *games, const char *path, bw_error *error) {
    return add_file(games, path, false, OR_DISCARD(error));
}

bool bw_games_add_level(bw_games *games, const char *path, bw_error *error) {
    return add_file(games, path, true, OR_DISCARD(error));
}

bool bw_games_check(const bw_games *games, bw_error *error) {
    return bwi_game_set_check_complete(games->set, OR_DISCARD(error));
}

bool bw_games_choose(bw_games *games, const char *edition, bw_error *error) {
    return bwi_game_set_select_edition(games->set, edition, OR_DISCARD(error));
}

void bw_games_allow_built_in_data(bw_games *games, bool allowed) {
    bwi_game_set_allow_built_in_data(games->set, allowed);
}

bool bw_games_allows_built_in_data(const bw_games *games) {
    return bwi_game_set_allows_built_in_data(bwi_get_game_set(games));
}

const char *bw_games_passed_over(const bw_games *games) {
    return bwi_game_set_get_skip_message(games->set);
}

static bool add_listed_files(bw_games *games, const char *paths, bw_error *error) {
    text_buffer path = {0};
    bool ok = true;
    while (ok && paths && *paths) {
        size_t length = strcspn(paths, LIST_SEPARATOR);
        bwi_text_clear(&path);
        bwi_text_append_bytes(&path, paths, length);
        ok = length == 0 || bw_games_add_file(games, bwi_text_get_string(&path), error);
        paths += length + (paths[length] != 0);
    }
    bwi_text_free(&path);
    return ok;
}

bw_games *bw_games_open(const char *path, bw_error *error) {
    error = OR_DISCARD(error);
    bw_games *games = bw_games_new();
    if ((path ? bw_games_add_file(games, path, error)
              : add_listed_files(games, getenv("BEEBWORLD_GAME"), error)) &&
        bw_games_check(games, error)) {
        if (!path)
            bwi_game_set_mark_files_optional(games->set);
        return games;
    }
    if (!path)
        bwi_append_to_error(error, " (listed in BEEBWORLD_GAME)");
    bw_games_free(games);
    return nullptr;
}

bool bwi_check_image_edition(const bw_world *world, bw_error *error) {
    const char *edition = world->ops->get_edition(world);
    return world->form != BW_FORM_EXILE_GAME ||
           strcmp(edition, bwi_get_game_version(world->game->id)) == 0 ||
           bwi_set_error(
               error, BW_ERROR_GAME_REQUIRED,
               "this needs the code of Exile's %s edition, which the game files do not hold",
               edition);
}
