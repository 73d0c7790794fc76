/* The SN76489: three square waves and a noise generator, with band-limited output. */
#ifndef BEEBWORLD_AUDIO_CHIP_H
#define BEEBWORLD_AUDIO_CHIP_H

#include "beebworld/audio.h"

/* All times are in cycles of the BBC Micro's 2 MHz clock. */
enum { CYCLES_PER_SECOND = 2'000'000, CYCLES_PER_FRAME = CYCLES_PER_SECOND / 50 };

/* A byte with CHIP_LATCH selects a register, and sets its low four bits. */
enum { CHIP_LATCH = 0x80, CHIP_ATTENUATION = 0x10, CHIP_CHANNEL_SHIFT = 5, CHIP_SILENT = 0x0f };
enum { CHIP_CHANNELS = 4, CHIP_NOISE_CHANNEL = 3 };

enum {
    STEP_PHASES = 128,
    STEP_TAPS = 24,
    CHIP_BLOCK_SIZE = BW_AUDIO_MAX_RATE / (CYCLES_PER_SECOND / CYCLES_PER_FRAME) + 1
};

typedef struct chip_channel {
    uint16_t control; /* a tone's half period, or the noise's mode and rate */
    uint8_t attenuation;
    bool is_high;
    uint64_t next_edge;
    float level; /* its current contribution to the output */
} chip_channel;

typedef struct sound_chip {
    unsigned sample_rate;
    chip_channel channels[CHIP_CHANNELS];
    uint8_t latch;
    uint16_t noise_register;
    uint64_t sample_index;  /* of deltas[0] */
    uint64_t last_step_end; /* the deltas from this sample index on are 0 */
    float output;
    float deltas[CHIP_BLOCK_SIZE + STEP_TAPS]; /* the changes of level, low-pass filtered */
    float step_kernel[STEP_PHASES][STEP_TAPS];
} sound_chip;

void bwi_chip_init(sound_chip *chip, unsigned sample_rate);
/* Returns to silence at cycle 0. */
void bwi_chip_reset(sound_chip *chip);

/* In these, `cycle` must not decrease, nor be over a frame after that of the last rendering. */
void bwi_chip_write(sound_chip *chip, uint64_t cycle, uint8_t byte);
/* Writes the samples before `cycle`, at most CHIP_BLOCK_SIZE, and returns their number. */
size_t bwi_chip_render(sound_chip *chip, uint64_t cycle, int16_t *samples);

/* Returns the number of samples before `cycle`. */
uint64_t bwi_chip_count_samples(const sound_chip *chip, uint64_t cycle);

#endif
