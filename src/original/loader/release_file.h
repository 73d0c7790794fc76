/* The files of the games' releases, and identifying them by their digests. */
#ifndef BEEBWORLD_ORIGINAL_LOADER_RELEASE_FILE_H
#define BEEBWORLD_ORIGINAL_LOADER_RELEASE_FILE_H

#include "original/loader/game_set.h"

enum {
    DIGEST_BLOCK_COUNT = 32,
    MAX_FILE_PADDING = 1024 /* A copy may be this much longer than the release's file. */
};

typedef enum file_role {
    ROLE_CODE,
    ROLE_DATA, /* the loader with the text, the Master's data, or the I/O processor's code */
    ROLE_FIRST_SHIP_SET,
    ROLE_COUNT = ROLE_FIRST_SHIP_SET + GAME_SHIP_SETS
} file_role;

/* The properties that differ between variants of one game's code. */
typedef struct code_layout {
    const char *variant;
    bool is_reference;
    uint16_t blueprint_table;
    uint16_t scrambled_start, scrambled_end; /* The end is exclusive. */
    uint16_t variant_rules;
} code_layout;

/* 32-bit FNV-1a of the whole file, and of each thirty-second of it with the halves XORed. */
typedef struct file_digests {
    uint32_t file;
    uint16_t blocks[DIGEST_BLOCK_COUNT];
} file_digests;

typedef struct release_file {
    game_id game;
    int role;
    size_t size;
    code_layout layout; /* only for ROLE_CODE */
    file_digests digests;
} release_file;

/* If two entries match a file equally, the earlier is used. */
typedef struct release_file_list {
    const release_file *files;
    size_t count;
} release_file_list;

extern const release_file_list bwi_release_files;

typedef struct release_match {
    const release_file *release;           /* NULL if no file matches. */
    int matching_blocks, differing_blocks; /* Counts of the blocks that are present. */
    bool is_exact, is_truncated;
} release_match;

file_digests bwi_compute_file_digests(const uint8_t *bytes, size_t size);

/* Returns the entry of `known_files` that best matches `bytes`, in more than half of its blocks.
 * Adds the number of bytes hashed to `*work_done`. */
release_match bwi_match_release_file(const release_file_list *known_files, const uint8_t *bytes,
                                     size_t size, uint64_t *work_done);

/* Prefers a complete copy to a truncated one, then an exact one to a patched one, then the less
 * patched. */
bool bwi_is_better_match(release_match match, release_match best_match);

/* The number of roles that `game` requires, and the released file name for `role`. */
int bwi_get_role_count(game_id game);
const char *bwi_get_release_file_name(game_id game, int role);

/* Returns a mask of the roles that hold the ships or Exile's tables. */
uint32_t bwi_get_data_role_mask(game_id game);

/* Returns a game set that recognises `known_files` in place of the released files. */
game_set *bwi_game_set_new_with_releases(const release_file_list *known_files);

#endif
