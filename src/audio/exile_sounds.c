/* Reading Exile's sounds from the user's copy. */
#include "audio/exile_sounds.h"

#include "core/exile/game/sound.h"
#include "original/memory_map/exile/state.h"

#include <string.h>

/* In the standard edition. */
enum { PLAY_NOISE_ADDRESS = 0x13f8, PLAY_TONE_ADDRESS = 0x13fa, STAGES_ADDRESS = 0x2db9 };
/* In the enhanced edition. */
enum { STAGES_ADDRESS_ENHANCED = 0x2de8 };
enum { JSR = 0x20, CALL_SIZE = 3, PARAMETERS_SIZE = 4 };

const exile_call_site bwi_exile_call_sites[EXILE_CALL_SITES] = {
    {0x149d, BW_EXILE_SOUND_MIDDLE_BEEP},
    {0x14a5, BW_EXILE_SOUND_HIGH_BEEP},
    {0x14ad, BW_EXILE_SOUND_LOW_BEEP},
    {0x14b5, BW_EXILE_SOUND_SQUEAL},
    {0x1c32, BW_EXILE_SOUND_ARRIVE},
    {0x2497, BW_EXILE_SOUND_SCREAM},
    {0x249e, BW_EXILE_SOUND_SCREAM, EXILE_SECOND_SCREAM},
    {0x261f, BW_EXILE_SOUND_RUMBLE},
    {0x2a17, BW_EXILE_SOUND_BURROW},
    {0x2c34, BW_EXILE_SOUND_CLICK},
    {0x2c9e, BW_EXILE_SOUND_TRILL},
    {0x2cb4, BW_EXILE_SOUND_WHISTLE},
    {0x2d66, BW_EXILE_SOUND_ICER},
    {0x2d6f, BW_EXILE_SOUND_PISTOL},
    {0x31d0, BW_EXILE_SOUND_LOCK},
    {0x351a, BW_EXILE_SOUND_RETRIEVE},
    {0x3ff9, BW_EXILE_SOUND_SPORES},
    {0x40be, BW_EXILE_SOUND_SCREECH},
    {0x40db, BW_EXILE_SOUND_EXPLOSION},
    {0x423e, BW_EXILE_SOUND_TRILL, EXILE_TRILL_OF_SLIME},
    {0x42be, BW_EXILE_SOUND_TRILL, EXILE_TRILL_OF_FLUFFY},
    {0x42d4, BW_EXILE_SOUND_PURR},
    {0x431e, BW_EXILE_SOUND_FUSE},
    {0x4356, BW_EXILE_SOUND_REMOTE},
    {0x436c, BW_EXILE_SOUND_POD},
    {0x437f, BW_EXILE_SOUND_LIFT_OFF},
    {0x4394, BW_EXILE_SOUND_DESTINATOR},
    {0x43f9, BW_EXILE_SOUND_ZAP},
    {0x440d, BW_EXILE_SOUND_TELEPORT},
    {0x4425, BW_EXILE_SOUND_POP},
    {0x460c, BW_EXILE_SOUND_IMP},
    {0x4638, BW_EXILE_SOUND_SCREECH, EXILE_SCREECH_OF_BIRD},
    {0x47aa, BW_EXILE_SOUND_POP, EXILE_POP_OF_ACID},
    {0x480e, BW_EXILE_SOUND_HOVERING_ROBOT},
    {0x4858, BW_EXILE_SOUND_CLAWED_ROBOT},
    {0x4928, BW_EXILE_SOUND_CHATTER},
    {0x49b6, BW_EXILE_SOUND_CLICK, EXILE_CLICK_OF_SWITCH},
    {0x4a09, BW_EXILE_SOUND_CLICK, EXILE_CLICK_OF_SWITCH_EFFECT},
    {0x4a61, BW_EXILE_SOUND_BELL},
    {0x4a7d, BW_EXILE_SOUND_EXPLOSION, EXILE_EXPLOSION_OF_BLASTER},
    {0x4b93, BW_EXILE_SOUND_COLLECT},
    {0x4be0, BW_EXILE_SOUND_BUZZ},
    {0x4c61, BW_EXILE_SOUND_RUMBLE, EXILE_RUMBLE_OF_ENGINE},
    {0x4d2a, BW_EXILE_SOUND_OPEN},
    {0x4d33, BW_EXILE_SOUND_CLOSE},
    {0x4e2d, BW_EXILE_SOUND_SUCK},
    {0x4ea9, BW_EXILE_SOUND_SQUEAK},
    {0x4eb0, BW_EXILE_SOUND_SQUEAK},
    {0x4f57, BW_EXILE_SOUND_BUZZ, EXILE_BUZZ_OF_STING},
};

/* Reads the call at `address` into `sound`. Returns false if it does not start a sound. */
static bool read_call(exile_sound *sound, const game_image *game, unsigned address) {
    const uint8_t *call = game->memory + address;
    if (call[0] != JSR)
        return false;
    bool is_standard = game->id == GAME_EXILE_STANDARD;
    uint16_t routine = join_bytes(call[2], call[1]);
    if (!is_standard)
        routine = bwi_exile_translate_address(GAME_EXILE_STANDARD, routine);
    if (routine != PLAY_NOISE_ADDRESS && routine != PLAY_TONE_ADDRESS)
        return false;
    sound->is_noise = routine == PLAY_NOISE_ADDRESS;
    sound->tag = (uint8_t)(address + CALL_SIZE - 1);
    for (int n = 0; n < ENVELOPES_PER_SOUND; n++) {
        sound->envelopes[n].offset = call[CALL_SIZE + 2 * n];
        sound->envelopes[n].settings = call[CALL_SIZE + 2 * n + 1];
    }
    memcpy(sound->stages, game->memory + (is_standard ? STAGES_ADDRESS : STAGES_ADDRESS_ENHANCED),
           sizeof sound->stages);
    return true;
}

static bool read_call_site(exile_sound *sound, const game_image *game, exile_call_site site) {
    if (game->id == GAME_EXILE_STANDARD)
        return read_call(sound, game, site.address);
    if (site.sound >= BW_EXILE_SOUND_WELCOME)
        return true; /* It is speech. */
    for (unsigned address = site.address; address < GAME_MEMORY_SIZE - CALL_SIZE - PARAMETERS_SIZE;
         address++)
        if (game->memory[address] == JSR &&
            bwi_exile_translate_address(GAME_EXILE_STANDARD, (uint16_t)address) == site.address &&
            read_call(sound, game, address))
            return true;
    return false;
}

bool bwi_exile_read_sounds(exile_sound_bank *bank, const game_image *game) {
    for (int index = 0; index < EXILE_CALL_SITES; index++)
        if (!read_call_site(&bank->sounds[index], game, bwi_exile_call_sites[index]))
            return false;
    return true;
}
