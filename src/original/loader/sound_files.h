/* Sound data in files that a game's image is not assembled from. */
#ifndef BEEBWORLD_ORIGINAL_LOADER_SOUND_FILES_H
#define BEEBWORLD_ORIGINAL_LOADER_SOUND_FILES_H

#include "original/loader/game_set.h"

enum { EXILE_SPEECH_ADDRESS = 0x8100, EXILE_SPEECH_SIZE = 0x18ec };

/* Each member is zero until it is found. */
typedef struct sound_files {
    /* From ExileSR: the offset of each sample, and then the samples. */
    uint8_t speech[EXILE_SPEECH_SIZE];
    /* From the loader of the second processor's Elite, or the disc's, which has the same ones. */
    uint8_t envelopes[ELITE_ENVELOPE_COUNT * ELITE_ENVELOPE_SIZE];
} sound_files;

void bwi_scan_sound_file(sound_files *sounds, const media_file *file);
/* Copies the members that `sounds` lacks from `source`. */
void bwi_merge_sound_files(sound_files *sounds, const sound_files *source);
/* Returns NULL if `games` is NULL. */
const sound_files *bwi_game_set_get_sound_files(const game_set *games);

/* Returns whether `bytes` begins with Exile's table of speech samples. */
bool bwi_is_exile_speech(const uint8_t *bytes, size_t size);
/* If `bytes` has Elite's envelopes, copies them to `envelopes` as the operating system would. */
void bwi_copy_elite_envelopes(uint8_t *envelopes, const uint8_t *bytes, size_t size);

#endif
