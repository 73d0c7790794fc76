#include "audio/driver.h"

#include "original/loader/sound_files.h"
#include "world/world.h"

unsigned bwi_find_code_pattern(const game_image *game, const int16_t *pattern, size_t length) {
    for (unsigned address = 1; game && address + length <= GAME_MEMORY_SIZE; address++) {
        size_t i = 0;
        while (i < length && (pattern[i] == ANY_BYTE || pattern[i] == game->memory[address + i]))
            i++;
        if (i == length)
            return address;
    }
    return 0;
}

static bool has_envelopes(const uint8_t *envelopes) {
    for (size_t n = 0; n < ELITE_ENVELOPE_COUNT; n++)
        if (envelopes[n * ELITE_ENVELOPE_SIZE] != 1)
            return false;
    return true;
}

/* Returns the operating system's envelopes for the game of `world`, or NULL. */
static const uint8_t *find_envelopes(const bw_world *world) {
    if (!world->game)
        return nullptr;
    const sound_files *files = bwi_game_set_get_sound_files(world->games);
    const uint8_t *envelopes = world->game->id == GAME_ELITE_6502SP && files
                                   ? files->envelopes
                                   : world->game->memory + ELITE_ENVELOPE_ADDRESS;
    return has_envelopes(envelopes) ? envelopes : nullptr;
}

/* An emulator's state has the speech in memory. Returns NULL if there is none. */
static const uint8_t *find_speech(const bw_world *world) {
    if (!world->game)
        return nullptr;
    const sound_files *files = bwi_game_set_get_sound_files(world->games);
    if (files && bwi_is_exile_speech(files->speech, EXILE_SPEECH_SIZE))
        return files->speech;
    const uint8_t *speech = world->game->memory + EXILE_SPEECH_ADDRESS;
    return bwi_is_exile_speech(speech, EXILE_SPEECH_SIZE) ? speech : nullptr;
}

sound_driver *bwi_create_world_driver(const bw_world *world) {
    if (bw_world_exile_data(world)) {
        bool has_speech = ((const bw_exile_world *)world->state)->edition != BW_EXILE_STANDARD;
        return bwi_create_exile_driver(world->game, has_speech, find_speech(world));
    }
    bw_elite_version version = ((const bw_elite_bubble *)world->state)->version;
    sound_driver *driver =
        version == BW_ELITE_MASTER ? bwi_create_master_driver(world->game) : nullptr;
    return driver ? driver : bwi_create_os_driver(world->game, find_envelopes(world), version);
}
