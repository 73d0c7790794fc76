#include "original/loader/game_set.h"

#include "original/loader/file_scan.h"
#include "util/parse.h"
#include "util/text.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct game_set {
    const release_file_list *known_files;
    game_image *images[GAME_COUNT];
    game_image *superseded[GAME_COUNT]; /* Scenes may still point to these. */
    game_image
        *running_images[GAME_COUNT]; /* From emulator states; used if there is no other image. */
    game_id selected_edition;
    size_t file_count, optional_file_count; /* The optional files are the first that were added. */
    bool allows_built_in_data;
    atomic_size_t extra_reference_count;
    matched_file_set loose_files; /* Files that later ones may complete. */
    bool is_required[GAME_COUNT]; /* Some input had files of this game, and nothing complete. */
    scan_results results;
    bw_error first_skip_error;
    struct tiled_level *level;
    void (*release_level)(struct tiled_level *level);
};

game_set *bwi_game_set_new_with_releases(const release_file_list *known_files) {
    game_set *games = bwi_calloc_or_exit(sizeof *games);
    games->known_files = known_files;
    games->selected_edition = GAME_COUNT;
    return games;
}

game_set *bwi_game_set_new(void) {
    return bwi_game_set_new_with_releases(&bwi_release_files);
}

game_set *bwi_game_set_retain(game_set *games) {
    if (games)
        atomic_fetch_add(&games->extra_reference_count, 1);
    return games;
}

void bwi_game_set_free(game_set *games) {
    if (!games || atomic_fetch_sub(&games->extra_reference_count, 1) > 0)
        return;
    for (int game = 0; game < GAME_COUNT; game++) {
        free(games->images[game]);
        free(games->superseded[game]);
        free(games->running_images[game]);
    }
    bwi_file_set_clear(&games->loose_files);
    bwi_scan_results_free(&games->results);
    if (games->level)
        games->release_level(games->level);
    free(games);
}

void bwi_game_set_attach_level(game_set *games, struct tiled_level *level,
                               void (*release_level)(struct tiled_level *level)) {
    games->level = level;
    games->release_level = release_level;
}

struct tiled_level *bwi_game_set_get_level(const game_set *games) {
    return games ? games->level : nullptr;
}

/* Players save on the game's own disc, so a saved game does not count: it would hide a damaged
 * game. */
static bool has_complete_result(const file_scan *scan) {
    for (game_id game = 0; game < GAME_COUNT; game++)
        if (scan->images[game])
            return true;
    for (size_t i = 0; i < scan->results.saved_states.count; i++) {
        saved_state_kind kind = scan->results.saved_states.entries[i]->kind;
        if (kind == SAVED_STATE_UNIVERSE || kind == SAVED_STATE_MACHINE)
            return true;
    }
    return false;
}

static bool copy_error(bw_error *error, const bw_error *source) {
    *error = *source;
    return false;
}

static bool check_scan(const file_scan *scan, const char *name, bw_error *error) {
    if (scan->walk.work > MEDIA_MAX_WORK)
        return bwi_set_error_at(error, BW_ERROR_LIMIT_EXCEEDED, (error_location){name},
                                "this holds too much to search; supply only the game's own "
                                "disc or tape");
    if (has_complete_result(scan))
        return true;
    if (scan->damage_error.message[0])
        return copy_error(error, &scan->damage_error);
    if (scan->loose_files.count || scan->results.saved_states.count)
        return true;
    if (scan->walk.skip_error.message[0])
        return copy_error(error, &scan->walk.skip_error);
    if (scan->has_elite_disc)
        return bwi_set_error_at(
            error, BW_ERROR_UNSUPPORTED, (error_location){name},
            "this is a rewritten build of Elite, such as Solid Elite, whose code and blueprints "
            "match no supported version; supply an Acornsoft release");
    return scan->results.has_position ||
           bwi_set_error_at(error, BW_ERROR_UNRECOGNISED_FILE, (error_location){name},
                            "neither Exile nor Elite is in this file; supply a disc (.ssd, .dsd, "
                            ".adf, .adl, .mmb), a tape (.uef), a cartridge (.nes), the game's own "
                            "files, a saved game or an emulator's state, zipped if you like");
}

static int rank_image(const game_image *image) {
    return image->has_unknown_rules ? 0 : 1 + image->has_code;
}

/* Takes ownership of `new_image`, and frees it unless it is better than the current one. */
static void add_image(game_set *games, game_id id, game_image *new_image) {
    game_image *old_image = games->images[id];
    if (!new_image ||
        (old_image && (games->superseded[id] || rank_image(new_image) <= rank_image(old_image)))) {
        free(new_image);
        return;
    }
    games->superseded[id] = old_image;
    games->images[id] = new_image;
}

static void merge_scan(game_set *games, file_scan *scan) {
    /* Stray files of another game are ignored if the input has something complete. */
    for (size_t i = 0; i < scan->loose_files.count && !has_complete_result(scan); i++)
        games->is_required[scan->loose_files.entries[i].game] = true;
    bwi_file_set_add_all(&games->loose_files, &scan->loose_files);
    for (game_id id = 0; id < GAME_COUNT; id++) {
        add_image(games, id, scan->images[id]);
        scan->images[id] = nullptr;
        if (!games->images[id] || !games->images[id]->has_code)
            add_image(games, id, bwi_file_set_assemble_game(&games->loose_files, id));
    }
    bwi_merge_sound_files(&games->results.sounds, &scan->results.sounds);
    if (scan->results.has_position && !games->results.has_position) {
        games->results.has_position = true;
        memcpy(games->results.position, scan->results.position, EXILE_POSITION_SIZE);
    }
    for (size_t i = 0; i < scan->results.copy_count; i++)
        bwi_scan_results_add_image(&games->results, scan->results.copies[i]);
    for (size_t i = 0; i < scan->results.saved_states.count; i++) {
        const saved_state *state = scan->results.saved_states.entries[i];
        if (state->running && !games->running_images[state->game])
            games->running_images[state->game] =
                bwi_create_running_game_image(state->running, state->path);
    }
    bwi_saved_state_list_move(&games->results.saved_states, &scan->results.saved_states);
    if (!games->first_skip_error.message[0])
        games->first_skip_error =
            scan->damage_error.message[0] ? scan->damage_error : scan->walk.skip_error;
}

static bool finish_scan(game_set *games, file_scan *scan, const char *name, bw_error *error) {
    bwi_file_scan_end(scan);
    bool ok = check_scan(scan, name, error);
    if (ok) {
        merge_scan(games, scan);
        games->file_count++;
    }
    bwi_file_scan_free(scan);
    return ok;
}

bool bwi_game_set_add_bytes(game_set *games, const char *name, const uint8_t *bytes, size_t size,
                            bw_error *error) {
    if (size > bwi_media_get_size_limit(size))
        return bwi_set_error_at(error, BW_ERROR_LIMIT_EXCEEDED, (error_location){name},
                                "the file is larger than the limit of %d MB",
                                MEDIA_SIZE_LIMIT >> 20);
    file_scan scan;
    bwi_file_scan_begin(&scan, games->known_files);
    bwi_media_walk_bytes(&scan.walk, name, bytes, size);
    return finish_scan(games, &scan, name, error);
}

bool bwi_game_set_add_directory(game_set *games, const char *path, bw_error *error) {
    file_scan scan;
    bwi_file_scan_begin(&scan, games->known_files);
    bwi_media_walk_directory(&scan.walk, path);
    return finish_scan(games, &scan, path, error);
}

bool bwi_game_set_check_complete(const game_set *games, bw_error *error) {
    for (game_id game = 0; game < GAME_COUNT; game++)
        if (games->is_required[game] && !games->images[game] &&
            !bwi_file_set_check_absent(&games->loose_files, game, error))
            return false;
    return true;
}

const char *bwi_game_set_get_skip_message(const game_set *games) {
    return games && games->first_skip_error.message[0] ? games->first_skip_error.message : nullptr;
}

const game_image *bwi_game_set_get_image(const game_set *games, game_id id) {
    return !games ? nullptr : games->images[id] ? games->images[id] : games->running_images[id];
}

const game_image *bwi_game_set_get_copy(const game_set *games, game_id id, size_t index) {
    const game_image *primary_image = bwi_game_set_get_image(games, id);
    if (!primary_image || index == 0)
        return primary_image;
    for (size_t i = 0; i < games->results.copy_count; i++) {
        const game_image *image = games->results.copies[i];
        if (image->id == id && !bwi_is_same_image(image, primary_image) && --index == 0)
            return image;
    }
    return nullptr;
}

bool bwi_game_set_select_edition(game_set *games, const char *name, bw_error *error) {
    if (!name) {
        games->selected_edition = GAME_COUNT;
        return true;
    }
    game_id id = 0;
    while (id < GAME_COUNT && !bwi_is_same_name(bwi_get_game_version(id), name))
        id++;
    if (id == GAME_COUNT)
        return bwi_set_error(
            error, BW_ERROR_INVALID_ARGUMENT,
            "there is no edition \"%.32s\": Exile's are enhanced and standard, and "
            "Elite's are cassette, disc, electron, master, 6502sp and nes",
            name);
    if (is_exile(id) && !bwi_game_set_get_image(games, id) && bwi_game_set_get_exile(games))
        return bwi_set_error(error, BW_ERROR_GAME_REQUIRED,
                             "the game files do not hold Exile's %s edition (%s)",
                             bwi_get_game_version(id), bwi_get_release_file_name(id, ROLE_CODE));
    games->selected_edition = id;
    return true;
}

game_id bwi_game_set_get_edition(const game_set *games) {
    return games ? games->selected_edition : GAME_COUNT;
}

/* The editions have the same level, so the other one's is used if `edition` is absent, or is only
 * in an emulator's state. */
static const game_image *find_exile_image(const game_set *games, game_id edition) {
    const game_image *image = bwi_game_set_get_image(games, edition);
    const game_image *other = bwi_game_set_get_image(
        games, edition == GAME_EXILE_ENHANCED ? GAME_EXILE_STANDARD : GAME_EXILE_ENHANCED);
    bool is_only_running = image && image->is_from_machine_state && other &&
                           !other->is_from_machine_state &&
                           bwi_game_set_get_edition(games) != edition;
    return image && !is_only_running ? image : other;
}

const game_image *bwi_game_set_get_exile(const game_set *games) {
    game_id selected = bwi_game_set_get_edition(games);
    return find_exile_image(games, is_exile(selected) ? selected : GAME_EXILE_ENHANCED);
}

game_id bwi_game_set_get_exile_edition(const game_set *games) {
    if (is_exile(bwi_game_set_get_edition(games)))
        return games->selected_edition;
    const game_image *image = bwi_game_set_get_exile(games);
    return image ? image->id : GAME_EXILE_ENHANCED;
}

const game_image *bwi_game_set_get_elite(const game_set *games, const char *version) {
    for (game_id game = GAME_ELITE_CASSETTE; game <= GAME_ELITE_NES; game++)
        if (bwi_is_same_name(bwi_get_game_version(game), version))
            return bwi_game_set_get_image(games, game);
    return nullptr;
}

void bwi_game_set_mark_files_optional(game_set *games) {
    games->optional_file_count = games->file_count;
}

void bwi_game_set_allow_built_in_data(game_set *games, bool allowed) {
    games->allows_built_in_data = allowed;
}

bool bwi_game_set_allows_built_in_data(const game_set *games) {
    return !games || games->allows_built_in_data || games->file_count == games->optional_file_count;
}

/* Appends a list of the games in `games` to the message of `error`. Returns false. */
static bool append_contents(const game_set *games, bw_error *error) {
    size_t game_count = 0;
    for (game_id id = 0; id < GAME_COUNT; id++)
        if (bwi_game_set_get_image(games, id))
            bwi_append_to_error(error, "%s%s %s", game_count++ ? ", " : "",
                                bwi_get_game_version(id), is_exile(id) ? "Exile" : "Elite");
    return game_count == 0 && bwi_append_to_error(error, "no complete game");
}

static bool has_fingerprint(const game_image *image, game_id id, const char *fingerprint) {
    return image && (image->id == id || (is_exile(image->id) && is_exile(id))) &&
           bwi_is_same_name(image->fingerprint, fingerprint);
}

/* Returns `preferred` unless only another image of the game `id` has `fingerprint`. */
static const game_image *find_image_by_fingerprint(const game_set *games, game_id id,
                                                   const char *fingerprint,
                                                   const game_image *preferred) {
    if (!preferred || !fingerprint || has_fingerprint(preferred, id, fingerprint))
        return preferred;
    for (game_id other = 0; other < GAME_COUNT; other++) {
        const game_image *images[] = {games->images[other], games->superseded[other],
                                      games->running_images[other]};
        for (size_t i = 0; i < sizeof images / sizeof *images; i++)
            if (has_fingerprint(images[i], id, fingerprint))
                return images[i];
    }
    for (size_t i = 0; i < games->results.copy_count; i++)
        if (has_fingerprint(games->results.copies[i], id, fingerprint))
            return games->results.copies[i];
    return preferred;
}

bool bwi_game_set_select_image(const game_set *games, game_id id, const char *data_name,
                               const game_image **image, bw_error *error) {

    *image = is_exile(id) ? find_exile_image(games, id) : bwi_game_set_get_image(games, id);
    *image = find_image_by_fingerprint(games, id, data_name, *image);
    if (*image && (*image)->has_unknown_rules &&
        !(data_name && bwi_is_same_name(data_name, (*image)->fingerprint))) {
        bwi_set_error_at(
            error, BW_ERROR_UNSUPPORTED, (error_location){(*image)->path},
            "the rules of this build (%s) are not implemented; supply an unmodified %s Elite",
            (*image)->variant, bwi_get_game_version(id));
        *image = nullptr;
        return false;
    }
    if (*image || bwi_game_set_allows_built_in_data(games))
        return true;
    bwi_set_error(error, BW_ERROR_GAME_REQUIRED, "the files given hold no %s%s; they hold ",
                  is_exile(id) ? "" : bwi_get_game_version(id), is_exile(id) ? "Exile" : " Elite");
    return append_contents(games, error);
}

const sound_files *bwi_game_set_get_sound_files(const game_set *games) {
    return games ? &games->results.sounds : nullptr;
}

const uint8_t *bwi_game_set_get_exile_position(const game_set *games) {
    return games && games->results.has_position ? games->results.position : nullptr;
}

const saved_state *bwi_game_set_get_saved_state(const game_set *games, size_t index) {
    const saved_state_list *states = games ? &games->results.saved_states : nullptr;
    return states && index < states->count ? states->entries[index] : nullptr;
}

static const char *strip_dfs_directory(const char *name) {
    return name[0] && strchr("UuEe$", name[0]) && name[1] == '.' ? name + 2 : name;
}

const saved_state *bwi_game_set_find_saved_state(const game_set *games, const char *name) {
    const saved_state *state, *partial_match = nullptr;
    for (size_t i = 0; (state = bwi_game_set_get_saved_state(games, i)); i++) {
        if (bwi_is_same_name(state->name, name))
            return state;
        if (!partial_match &&
            bwi_is_same_name(strip_dfs_directory(state->name), strip_dfs_directory(name)))
            partial_match = state;
    }
    return partial_match;
}
