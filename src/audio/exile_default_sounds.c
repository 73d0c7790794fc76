/* Our own sounds for Exile's player. */
#include "audio/exile_sounds.h"

#include "beebworld/exile_game.h"

#include <string.h>

/* A sound fades evenly to silence. Its pitch changes every second interrupt. */
typedef struct sound_design {
    uint8_t pitch;  /* about 64 to an octave; for noise, one of the values below */
    uint8_t length; /* in interrupts, 2 to 120 */
    int8_t slide;   /* added at each change */
    int8_t vibrato; /* added and subtracted alternately */
    bool is_noise;
} sound_design;

enum { HIGH_NOISE = 3, MIDDLE_NOISE = 2, LOW_NOISE = 1 };

static const sound_design designs[BW_EXILE_SOUNDS] = {
    [BW_EXILE_SOUND_LOW_BEEP] = {62, 12},
    [BW_EXILE_SOUND_MIDDLE_BEEP] = {140, 12},
    [BW_EXILE_SOUND_HIGH_BEEP] = {200, 8},
    [BW_EXILE_SOUND_CLICK] = {180, 2},
    [BW_EXILE_SOUND_BELL] = {215, 7},
    [BW_EXILE_SOUND_RETRIEVE] = {120, 10, 15},
    [BW_EXILE_SOUND_COLLECT] = {130, 24, 8, 14},
    [BW_EXILE_SOUND_WHISTLE] = {205, 24, 1, 2},
    [BW_EXILE_SOUND_TRILL] = {222, 20, 0, 10},
    [BW_EXILE_SOUND_PISTOL] = {190, 8, -36},
    [BW_EXILE_SOUND_ICER] = {240, 12, -14, 8},
    [BW_EXILE_SOUND_TELEPORT] = {40, 30, 13, 10},
    [BW_EXILE_SOUND_ARRIVE] = {230, 30, -13, 10},
    [BW_EXILE_SOUND_EXPLOSION] = {LOW_NOISE, 48, .is_noise = true},
    [BW_EXILE_SOUND_POP] = {MIDDLE_NOISE, 8, .is_noise = true},
    [BW_EXILE_SOUND_SQUEAL] = {235, 16, -9, 5},
    [BW_EXILE_SOUND_SCREECH] = {210, 12, 4, 18},
    [BW_EXILE_SOUND_RUMBLE] = {LOW_NOISE, 30, .is_noise = true},
    [BW_EXILE_SOUND_SPORES] = {HIGH_NOISE, 10, .is_noise = true},
    [BW_EXILE_SOUND_BURROW] = {24, 20, -2, 12},
    [BW_EXILE_SOUND_PURR] = {16, 30, 0, 5},
    [BW_EXILE_SOUND_FUSE] = {170, 6},
    [BW_EXILE_SOUND_REMOTE] = {160, 12, 0, 40},
    [BW_EXILE_SOUND_POD] = {90, 8, 6},
    [BW_EXILE_SOUND_DESTINATOR] = {110, 16, 0, 24},
    [BW_EXILE_SOUND_LIFT_OFF] = {4, 120, 3, 2},
    [BW_EXILE_SOUND_ZAP] = {150, 8, -20, 60},
    [BW_EXILE_SOUND_IMP] = {145, 10, 9, -16},
    [BW_EXILE_SOUND_CHATTER] = {175, 6, -10, 34},
    [BW_EXILE_SOUND_BUZZ] = {36, 16, 1, 3},
    [BW_EXILE_SOUND_SUCK] = {20, 14, 11},
    [BW_EXILE_SOUND_SQUEAK] = {228, 4, 9},
    [BW_EXILE_SOUND_LOCK] = {100, 8, 0, 50},
    [BW_EXILE_SOUND_OPEN] = {30, 30, 4},
    [BW_EXILE_SOUND_CLOSE] = {90, 30, -4},
    [BW_EXILE_SOUND_WELCOME] = {80, 60, 3, 20},
    [BW_EXILE_SOUND_SCREAM] = {195, 20, -7, 4},
    [BW_EXILE_SOUND_CLAWED_ROBOT] = {10, 40, 0, 36},
    [BW_EXILE_SOUND_HOVERING_ROBOT] = {70, 30, -2, 30},
};

static void build_sound(exile_sound *sound, sound_design design) {
    enum { INITIAL_VOLUME = 0xf0, PITCH_OFFSET = 4, LONGEST_LOOP = 0xff, LOOP_END = 0x80 };
    uint8_t fade = INITIAL_VOLUME / design.length;
    /* The first pitch stage adds the low nibble, which the settings cannot hold. */
    /* clang-format off */
    const uint8_t stages[] = {
        0, design.length, (uint8_t)-fade, 1, (uint8_t)(fade * design.length - INITIAL_VOLUME),
        1, design.pitch & 0x0f,
        LONGEST_LOOP, 1, 0, 1, (uint8_t)(design.slide + design.vibrato),
                      1, 0, 1, (uint8_t)(design.slide - design.vibrato), LOOP_END};
    /* clang-format on */
    uint8_t pitch_settings = (design.pitch & 0xf0) | 3;
    *sound = (exile_sound){.is_noise = design.is_noise,
                           .envelopes = {{0, INITIAL_VOLUME | 3}, {PITCH_OFFSET, pitch_settings}}};
    memcpy(sound->stages, stages, sizeof stages);
}

void bwi_exile_build_default_sounds(exile_sound_bank *bank) {
    for (unsigned index = 0; index <= EXILE_CALL_SITES; index++) {
        build_sound(&bank->sounds[index], designs[get_bank_sound(index)]);
        bank->sounds[index].tag = (uint8_t)get_bank_sound(index);
    }
}
