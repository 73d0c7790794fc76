/* The data of Exile's sounds: the user's, or the built-in ones. */
#ifndef BEEBWORLD_AUDIO_EXILE_SOUNDS_H
#define BEEBWORLD_AUDIO_EXILE_SOUNDS_H

#include "beebworld/exile_game.h"
#include "original/memory_map/game_image.h"

enum { EXILE_CALL_SITES = 49, ENVELOPE_TABLE_SIZE = 256 };
enum { VOLUME_ENVELOPE, PITCH_ENVELOPE, ENVELOPES_PER_SOUND };

/* A call by which the original starts a sound. Four bytes of parameters follow it. */
typedef struct exile_call_site {
    uint16_t address;       /* in the standard edition */
    uint8_t sound, variant; /* as in the event */
} exile_call_site;

extern const exile_call_site bwi_exile_call_sites[EXILE_CALL_SITES];

typedef struct exile_sound {
    bool is_noise;
    uint8_t tag; /* the low byte of the call's return address, which identifies it in a channel */
    struct {
        uint8_t offset;   /* of the byte before its first stage */
        uint8_t settings; /* the initial value in the high nibble, and 1 + the number of stages */
    } envelopes[ENVELOPES_PER_SOUND];
    /* The game's sounds have copies of one table. A stage is a count of interrupts and a delta. A
     * byte with its top bit set begins a loop with that many repeats, or ends one. */
    uint8_t stages[ENVELOPE_TABLE_SIZE];
} exile_sound;

typedef struct exile_sound_bank {
    exile_sound sounds[EXILE_CALL_SITES + 1]; /* the last is the built-in welcome */
} exile_sound_bank;

/* Leaves the sounds that the enhanced edition lacks. Returns false unless `game` has every call
 * site of its edition. */
[[nodiscard]] bool bwi_exile_read_sounds(exile_sound_bank *bank, const game_image *game);
void bwi_exile_build_default_sounds(exile_sound_bank *bank);

/* The sound that bank->sounds[index] plays. */
static inline unsigned get_bank_sound(unsigned index) {
    return index < EXILE_CALL_SITES ? bwi_exile_call_sites[index].sound : BW_EXILE_SOUND_WELCOME;
}

#endif
