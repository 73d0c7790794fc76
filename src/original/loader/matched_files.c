#include "original/loader/matched_files.h"

#include "original/loader/elite/rules.h"
#include "original/loader/elite/ships.h"
#include "original/loader/exile/tables.h"
#include "original/loader/game_set.h"
#include "util/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t find_index(const matched_file_set *files, game_id game, int role, bool is_release) {
    size_t i = 0;
    while (i < files->count && (files->entries[i].game != game || files->entries[i].role != role ||
                                (files->entries[i].match.release != nullptr) != is_release))
        i++;
    return i;
}

const matched_file *bwi_file_set_find(const matched_file_set *files, game_id game, int role,
                                      bool is_release) {
    size_t i = find_index(files, game, role, is_release);
    return i < files->count ? &files->entries[i] : nullptr;
}

void bwi_file_set_add(matched_file_set *files, const matched_file *file) {
    size_t i = find_index(files, file->game, file->role, file->match.release != nullptr);
    if (i == files->count)
        files->entries = bwi_realloc_or_exit(files->entries, ++files->count * sizeof *file);
    else if (bwi_is_better_match(file->match, files->entries[i].match))
        free((void *)files->entries[i].bytes);
    else
        return;
    files->entries[i] = *file;
    files->entries[i].bytes =
        memcpy(bwi_realloc_or_exit(nullptr, file->size), file->bytes, file->size);
}

void bwi_file_set_add_all(matched_file_set *files, const matched_file_set *source) {
    for (size_t i = 0; i < source->count; i++)
        bwi_file_set_add(files, &source->entries[i]);
}

void bwi_file_set_clear(matched_file_set *files) {
    for (size_t i = 0; i < files->count; i++)
        free((void *)files->entries[i].bytes);
    free(files->entries);
    *files = (matched_file_set){0};
}

static game_image *create_image(const matched_file *main_file) {
    game_image *image = bwi_calloc_or_exit(sizeof *image);
    image->id = main_file->game;
    memcpy(image->path, main_file->path, sizeof image->path);
    memcpy(image->catalogue, main_file->catalogue, sizeof image->catalogue);
    return image;
}

static game_image *set_image_fingerprint(game_image *image) {
    snprintf(image->fingerprint, sizeof image->fingerprint, "%016" PRIx64,
             bwi_compute_game_fingerprint(image));
    return image;
}

static game_image *assemble_release(const matched_file_set *files, game_id game) {
    const matched_file *role_files[ROLE_COUNT] = {bwi_file_set_find(files, game, ROLE_CODE, true)};
    if (!role_files[ROLE_CODE])
        return nullptr;
    for (int role = ROLE_DATA; role < bwi_get_role_count(game); role++)
        if (!(role_files[role] = bwi_file_set_find(files, game, role, true)))
            return nullptr;
    game_image *image = create_image(role_files[ROLE_CODE]);
    bwi_load_game(image, role_files);
    if (!image->is_known_release && !is_exile(game) && game != GAME_ELITE_NES) {
        elite_relocations relocations;
        bwi_elite_find_relocations(image, &relocations);
        image->has_unknown_rules = !bwi_elite_identify_rules(image, &relocations, &(uint16_t){0});
    }
    return set_image_fingerprint(image);
}

static game_image *assemble_data(const matched_file_set *files, game_id game) {
    const matched_file *main_file = is_exile(game)
                                        ? bwi_file_set_find(files, game, ROLE_CODE, false)
                                        : bwi_elite_find_table_file(files, game);
    if (!main_file)
        return nullptr;
    game_image *image = create_image(main_file);
    strcpy(image->variant, "another build");
    if (is_exile(game))
        bwi_exile_load_tables(image, main_file->bytes, main_file->size);
    else
        bwi_elite_load_rebuilt(image, files, main_file);
    return set_image_fingerprint(image);
}

/* A copy may mostly match a release but have moved its data. The structural match then takes
 * precedence. */
game_image *bwi_file_set_assemble_game(const matched_file_set *files, game_id game) {
    game_image *release = assemble_release(files, game);
    game_image *data = release && release->is_known_release ? nullptr : assemble_data(files, game);
    bool use_data = data && (!release || strcmp(data->fingerprint, release->fingerprint) != 0);
    free(use_data ? release : data);
    return use_data ? data : release;
}

static int find_missing_role(const matched_file_set *files, game_id game, uint32_t role_mask) {
    int role = 0;
    while (role < bwi_get_role_count(game) &&
           (!(role_mask >> role & 1) || bwi_file_set_find(files, game, role, true) ||
            bwi_file_set_find(files, game, role, false)))
        role++;
    return role;
}

bool bwi_file_set_check_absent(const matched_file_set *files, game_id game, bw_error *error) {
    const matched_file *present_file = nullptr;
    for (size_t i = 0; i < files->count; i++)
        if (files->entries[i].game == game &&
            (!present_file || files->entries[i].role >= ROLE_FIRST_ELITE_A))
            present_file = &files->entries[i];
    if (!present_file)
        return true;
    if (present_file->role >= ROLE_FIRST_ELITE_A)
        return bwi_set_error_at(error, BW_ERROR_GAME_INCOMPLETE,
                                (error_location){present_file->path},
                                "this is a ship file of Elite-A or the like, and the others are "
                                "missing; supply the whole disc");
    int missing_role = find_missing_role(files, game, bwi_get_data_role_mask(game));
    if (missing_role == bwi_get_role_count(game))
        missing_role = find_missing_role(files, game, UINT32_MAX) % bwi_get_role_count(game);
    return bwi_set_error_at(error, BW_ERROR_GAME_INCOMPLETE, (error_location){present_file->path},
                            "this is only part of a game (%s), and its file %s is missing; supply "
                            "that too, or the whole disc or tape",
                            bwi_get_game_title(game),
                            bwi_get_release_file_name(game, missing_role));
}
