/* Recognised files, and assembling them into games. */
#ifndef BEEBWORLD_ORIGINAL_LOADER_MATCHED_FILES_H
#define BEEBWORLD_ORIGINAL_LOADER_MATCHED_FILES_H

#include "original/loader/release_file.h"

/* Elite-A's ship files have no counterpart in a release, so their roles follow the others. */
enum { ELITE_A_FILE_COUNT = 23, ROLE_FIRST_ELITE_A = ROLE_COUNT };

/* A file recognised either by its digests, in which case `match` identifies the release, or by
 * the structure of its data. Most released files produce one match of each kind. */
typedef struct matched_file {
    game_id game;
    int role;
    release_match match;
    const uint8_t *bytes; /* Deciphered if Exile's, or if matched by structure. */
    size_t size;
    size_t table_offset; /* For a structural match: the offset of the blueprint table or single
                          * blueprint. */
    uint16_t address;    /* The table's address in memory. */
    uint8_t catalogue[MEDIA_CATALOGUE_SIZE];
    char path[GAME_PATH_SIZE];
} matched_file;

/* The best file for each role. A zeroed set is empty. */
typedef struct matched_file_set {
    matched_file *entries;
    size_t count;
} matched_file_set;

void bwi_file_set_add(matched_file_set *files,
                      const matched_file *file); /* Copies the file's bytes. */
void bwi_file_set_add_all(matched_file_set *files, const matched_file_set *source);
void bwi_file_set_clear(matched_file_set *files);

/* Returns the match by digest if `is_release`, otherwise the match by structure; or NULL. */
const matched_file *bwi_file_set_find(const matched_file_set *files, game_id game, int role,
                                      bool is_release);

/* Returns the best image of `game` that `files` can form, which the caller frees; or NULL. */
game_image *bwi_file_set_assemble_game(const matched_file_set *files, game_id game);

/* Fails, naming a missing file, if `files` has any file of `game`. */
[[nodiscard]] bool bwi_file_set_check_absent(const matched_file_set *files, game_id game,
                                             bw_error *error);

/* loaders.c */

/* Fills `image`, which is zeroed except for `id`, from a release's complete `files`, indexed by
 * role. */
void bwi_load_game(game_image *image, const matched_file *const *files);

#endif
