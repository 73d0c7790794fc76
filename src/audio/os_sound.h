/* The SOUND and ENVELOPE commands of Acorn's operating system, without the holds and
 * synchronisation that Elite does not use. */
#ifndef BEEBWORLD_AUDIO_OS_SOUND_H
#define BEEBWORLD_AUDIO_OS_SOUND_H

#include "audio/driver.h"

enum { OS_INTERRUPT_PERIOD = CYCLES_PER_SECOND / 100, OS_QUEUE_SIZE = 5, OS_FLUSH = 0x10 };
enum { OS_PITCH_SECTIONS = 3, OS_AMPLITUDE_PHASES = 4 };

/* The parameters of SOUND. */
typedef struct os_note {
    uint8_t channel;  /* with OS_FLUSH */
    int8_t amplitude; /* -15 to 0, or an envelope's number */
    uint8_t pitch;    /* in quarters of a semitone */
    uint8_t duration; /* in twentieths of a second; 255 is unlimited */
} os_note;

/* The parameters of ENVELOPE after its number, as the operating system stores them. */
typedef struct os_envelope {
    uint8_t step_length; /* in interrupts; the top bit stops the pitch sections from repeating */
    int8_t pitch_steps[OS_PITCH_SECTIONS];
    uint8_t section_lengths[OS_PITCH_SECTIONS];
    int8_t amplitude_steps[OS_AMPLITUDE_PHASES]; /* attack, decay, sustain and release */
    uint8_t targets[OS_AMPLITUDE_PHASES + 1];    /* those after the decay's are 0 */
} os_envelope;

typedef struct os_channel {
    os_note queue[OS_QUEUE_SIZE];
    unsigned queue_length;
    bool is_active;
    const os_envelope *envelope; /* NULL for a fixed amplitude */
    uint8_t duration, duration_steps, step_countdown;
    int amplitude; /* 0 to 127 */
    uint8_t phase;
    uint8_t base_pitch, pitch_offset, written_pitch, section, section_steps;
} os_channel;

typedef struct os_sound {
    /* The Electron has one tone, at a fixed volume. A note on another channel replaces the last. */
    bool is_electron;
    uint8_t electron_channel;
    uint16_t electron_random;
    os_envelope envelopes[ELITE_ENVELOPE_COUNT];
    os_channel channels[CHIP_CHANNELS];
} os_sound;

void bwi_os_reset_sound(os_sound *system);
/* A note is dropped if its queue is full, where the operating system would wait. */
void bwi_os_queue_note(os_sound *system, os_note note);
void bwi_os_run_interrupt(os_sound *system, sound_driver *driver);

/* Returns the half period of the Electron's tone, in units of 16 microseconds, for `pitch` on
 * `channel`. Channel 0 imitates noise with a period that depends on `random_byte`. */
unsigned bwi_electron_get_period(unsigned channel, uint8_t pitch, uint8_t random_byte);

#endif
