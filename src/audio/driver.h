/* A game's sound driver, which converts sound events and interrupts to writes to the chip. */
#ifndef BEEBWORLD_AUDIO_DRIVER_H
#define BEEBWORLD_AUDIO_DRIVER_H

#include "audio/chip.h"
#include "original/memory_map/game_image.h"

enum { MAX_EVENT_VOICES = 2 };

/* One call of a driver's routine that starts a sound. */
typedef struct sound_voice {
    uint8_t index;     /* in the driver's table */
    uint8_t parameter; /* a pitch or an amplitude, if the game computes it */
    uint8_t distance;
} sound_voice;

/* Each driver's struct begins with this. Release one with free(). */
typedef struct sound_driver sound_driver;
struct sound_driver {
    /* Fills `voices` for `event`, a sound stage, and returns their number. */
    size_t (*list_voices)(const sound_driver *driver, const bw_event *event, sound_voice *voices);
    void (*start_voice)(sound_driver *driver, sound_voice voice);
    void (*run_interrupt)(sound_driver *driver);
    void (*run_timer)(sound_driver *driver); /* NULL if it has no timer */
    void (*reset)(sound_driver *driver);
    unsigned interrupt_period; /* in cycles; it divides CYCLES_PER_FRAME */
    bool is_original;

    /* The driver sets this to request a call of run_timer after so many cycles. The caller zeroes
     * it. */
    unsigned timer_request;
    /* The caller sets these. */
    void (*write)(void *context, uint8_t byte);
    void *context;
};

/* Each copies what it needs from `game`. If that is NULL or lacks the tables, the first two use
 * the built-in sounds, and the third returns NULL. `speech` and `envelopes` are as in sound_files,
 * or NULL. */
sound_driver *bwi_create_exile_driver(const game_image *game, bool has_speech,
                                      const uint8_t *speech);
sound_driver *bwi_create_os_driver(const game_image *game, const uint8_t *envelopes,
                                   bw_elite_version version);
sound_driver *bwi_create_master_driver(const game_image *game);

/* The steps of Exile's start_voice after it has chosen the channel `index`. An interrupt can come
 * before either in a real machine. `voice` must not be speech. */
void bwi_exile_reserve_channel(sound_driver *base, sound_voice voice, unsigned index);
void bwi_exile_start_channel(sound_driver *base, sound_voice voice, unsigned index);

/* Returns the driver for the game, edition and data of `world`. */
sound_driver *bwi_create_world_driver(const bw_world *world);

/* Returns the address of the first match of `pattern` in the memory of `game`, or 0 if there is
 * none or `game` is NULL. ANY_BYTE matches any byte. */
enum { ANY_BYTE = -1 };
unsigned bwi_find_code_pattern(const game_image *game, const int16_t *pattern, size_t length);

static inline bool is_sound_event(const bw_world *world, const bw_event *event) {
    bool is_exile_sound = event->stage == BW_EXILE_STAGE_SOUND;
    return (is_exile_sound || event->stage == BW_ELITE_STAGE_SOUND) &&
           is_exile_sound == (bw_world_form(world) == BW_FORM_EXILE_GAME);
}

static inline void write_to_chip(sound_driver *driver, unsigned byte) {
    driver->write(driver->context, (uint8_t)byte);
}

/* The BBC Micro numbers the channels in the reverse of the chip's order, so 0 is the noise. */
static inline unsigned get_channel_latch(unsigned channel) {
    return CHIP_LATCH | (CHIP_NOISE_CHANNEL - channel) << CHIP_CHANNEL_SHIFT;
}

static inline void write_attenuation(sound_driver *driver, unsigned channel, unsigned attenuation) {
    write_to_chip(driver, get_channel_latch(channel) | CHIP_ATTENUATION | attenuation);
}

/* For the noise, `period` is the control register. */
static inline void write_period(sound_driver *driver, unsigned channel, unsigned period) {
    write_to_chip(driver, get_channel_latch(channel) | (period & 0x0f));
    if (channel)
        write_to_chip(driver, period >> 4 & 0x3f);
}

#endif
