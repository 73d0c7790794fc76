/* How the Electron's operating system converts a pitch to its ULA's counter. Original: &ea26. */
#include "audio/os_sound.h"

/* Pitches 0 to 3 are tones, and 4 to 7 have a random period in one of four ranges. */
static unsigned get_noise_period(uint8_t pitch, uint8_t random_byte) {
    enum { IS_RANDOM = 4 };
    static const struct {
        uint8_t counter, random_mask, random_base;
    } kinds[] = {{59, 0x7f, 0x40}, {118, 0xff, 0x80}, {240, 0xff, 0xc0}, {118, 0xff, 0x80}};
    auto kind = kinds[pitch % 4];
    return 1U +
           (pitch & IS_RANDOM ? (random_byte & kind.random_mask) | kind.random_base : kind.counter);
}

unsigned bwi_electron_get_period(unsigned channel, uint8_t pitch, uint8_t random_byte) {
    enum { FIRST_SMALL_STEP_SEMITONE = 7 };
    static const uint16_t periods[] = {256, 240, 227, 214, 203, 191, 181, 170, 160, 151, 143, 135};
    if (channel == 0)
        return get_noise_period(pitch, random_byte);
    unsigned semitone = pitch / 4 % 12, octave = pitch / 48;
    unsigned step = semitone < FIRST_SMALL_STEP_SEMITONE ? 3 : 2;
    return (periods[semitone] - (pitch % 4U + 1) * step) >> octave;
}
