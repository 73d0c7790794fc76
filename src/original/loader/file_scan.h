/* A scan of one input file. Its results are added to the game set only if they are usable. */
#ifndef BEEBWORLD_ORIGINAL_LOADER_FILE_SCAN_H
#define BEEBWORLD_ORIGINAL_LOADER_FILE_SCAN_H

#include "original/loader/matched_files.h"
#include "original/loader/saved_state.h"
#include "original/loader/sound_files.h"

enum { MAX_COPIES = 128 };

/* Results that need no other file. */
typedef struct scan_results {
    bool has_position;
    uint8_t position[EXILE_POSITION_SIZE];
    sound_files sounds;
    saved_state_list saved_states;
    game_image *copies[MAX_COPIES]; /* Distinct images of any game. */
    size_t copy_count;
} scan_results;

typedef struct file_scan {
    media_walk walk;
    const release_file_list *known_files;

    /* A game is assembled from one disc or tape if possible, so that variants are not mixed. */
    matched_file_set volume_files, loose_files;
    bool is_volume_damaged;
    bool has_elite_disc; /* Some disc has the title of Elite's. */

    game_image *images[GAME_COUNT];
    scan_results results;
    bw_error damage_error;               /* The error for a truncated file. */
    const release_file *damaged_release; /* The release file that it is part of, or NULL. */
} file_scan;

/* Run the scan's `walk` between these two calls. */
void bwi_file_scan_begin(file_scan *scan, const release_file_list *known_files);
void bwi_file_scan_end(file_scan *scan);
void bwi_file_scan_free(file_scan *scan);

/* Adds a copy of `image`, unless it is NULL or a duplicate. */
void bwi_scan_results_add_image(scan_results *results, const game_image *image);
void bwi_scan_results_free(scan_results *results);

bool bwi_is_same_image(const game_image *a, const game_image *b);

#endif
