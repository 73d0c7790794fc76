/* Exile's envelope player and speech. Addresses are those of the enhanced edition. */
#include "audio/driver.h"
#include "audio/exile_sounds.h"
#include "core/bits/bits.h"
#include "original/loader/sound_files.h"
#include "util/text.h"

#include <string.h>

enum { NOISE = 0, SPEECH_CHANNEL = 3, NO_SPEECH = 0xff, LOOP_FLAG = 0x80, HIGH_NIBBLE = 0xf0 };
enum { FIRST_SPEECH_VOICE = EXILE_CALL_SITES + 1, CHATTER_DELTA_OFFSET = 0xcf, DISTANCE_SHIFT = 4 };

/* A run of speech lasts a multiple of the unit, plus the time that its interrupt takes to restart
 * the timer. In cycles. */
enum { SPEECH_UNIT = 256, SPEECH_LATENCY = 84 };

typedef struct envelope {
    uint8_t value, stages_left, offset, steps_left, repeats_left, loop_offset;
} envelope;

typedef struct exile_channel {
    const uint8_t *stages;
    envelope volume, pitch;
    uint8_t distance; /* times 16, which is subtracted from the volume */
    uint8_t tag;
} exile_channel;

/* A byte of speech holds a run of silence and a run of sound, or one long silence. */
typedef struct speech_state {
    uint8_t sample; /* NO_SPEECH if none is playing */
    size_t offset;
    bool is_sound_next;
    uint8_t attenuation, next_attenuation, next_length;
} speech_state;

typedef struct exile_driver {
    sound_driver base;
    bool has_speech, has_samples;
    uint8_t samples[EXILE_SPEECH_SIZE];
    exile_channel channels[CHIP_CHANNELS];
    speech_state speech;
    exile_sound_bank bank;
} exile_driver;

static unsigned get_last_channel(const exile_driver *driver) {
    return driver->speech.sample == NO_SPEECH ? SPEECH_CHANNEL : SPEECH_CHANNEL - 1;
}

/* Returns false if `state` has ended. */
static bool begin_stage(envelope *state, const uint8_t *stages) {
    if (!state->repeats_left && !--state->stages_left)
        return false;
    uint8_t offset = state->offset + 1;
    if (stages[offset] & LOOP_FLAG) {
        if (is_negative(--state->repeats_left)) {
            state->repeats_left = stages[offset] & ~LOOP_FLAG;
            state->loop_offset = offset + 1;
        }
        offset = state->loop_offset;
    }
    state->steps_left = stages[offset];
    state->offset = offset + 1;
    return true;
}

/* Returns false if `state` has ended. Original: &13ae. */
static bool step_envelope(envelope *state, const uint8_t *stages) {
    if (!state->stages_left || (!state->steps_left && !begin_stage(state, stages)))
        return false;
    state->value += stages[state->offset];
    state->steps_left--;
    return true;
}

/* Approximates an exponential scale with four linear segments. */
static unsigned convert_pitch_to_period(uint8_t pitch) {
    static const struct {
        uint8_t start, bias;
    } segments[] = {{0, 224}, {64, 16}, {132, 74}, {182, 128}};
    uint8_t inverse = (uint8_t)~pitch;
    unsigned octave = COUNT_OF(segments) - 1;
    while (inverse < segments[octave].start)
        octave--;
    return (unsigned)(uint8_t)(inverse - segments[octave].bias) << octave;
}

/* Steps both envelopes. Returns false if the pitch envelope has ended, or the channel is silent. A
 * sound whose volume envelope has ended fades out. */
static bool step_channel(exile_driver *driver, unsigned index) {
    enum { FADE_STEP = 2 };
    exile_channel *channel = &driver->channels[index];
    if (!step_envelope(&channel->volume, channel->stages)) {
        if (channel->volume.value < FADE_STEP)
            return false;
        channel->volume.value -= FADE_STEP;
    }
    uint8_t old_pitch = channel->pitch.value;
    if (!step_envelope(&channel->pitch, channel->stages))
        return false;
    if (index != NOISE || channel->pitch.value != old_pitch) /* A write restarts the noise. */
        write_period(&driver->base, index, convert_pitch_to_period(channel->pitch.value));
    return true;
}

/* Original: the end of the vertical sync's handler (&1335). */
static void run_interrupt(sound_driver *base) {
    exile_driver *driver = (exile_driver *)base;
    for (unsigned index = get_last_channel(driver) + 1; index--;) {
        const exile_channel *channel = &driver->channels[index];
        bool borrow = !step_channel(driver, index);
        int volume = channel->volume.value - channel->distance - borrow;
        write_attenuation(base, index, CHIP_SILENT - (volume > 0 ? (unsigned)volume >> 4 : 0));
    }
}

/* The original reads the distance of the next channel up. Past the last is the noise's tag. */
static uint8_t get_compared_distance(const exile_driver *driver, unsigned index) {
    return index + 1 < CHIP_CHANNELS ? driver->channels[index + 1].distance
                                     : driver->channels[NOISE].tag;
}

/* Returns a free channel; or else one of two that play the same sound; or else that of a more
 * distant sound; or -1. */
static int choose_tone_channel(const exile_driver *driver, uint8_t distance) {
    const exile_channel *channels = driver->channels;
    int last = (int)get_last_channel(driver);
    for (int index = last; index > NOISE; index--)
        if (!channels[index].volume.stages_left)
            return index;
    uint8_t unpaired_tag = channels[1].tag ^ channels[2].tag ^ channels[3].tag;
    for (int index = last; index > NOISE; index--)
        if (channels[index].tag == unpaired_tag)
            return index > 1 ? index - 1 : last;
    for (int index = last; index > NOISE; index--)
        if (distance <= get_compared_distance(driver, (unsigned)index))
            return index;
    return -1;
}

static int choose_noise_channel(const exile_driver *driver, uint8_t distance) {
    bool is_free = !driver->channels[NOISE].volume.stages_left;
    return is_free || distance <= get_compared_distance(driver, NOISE) ? NOISE : -1;
}

static void start_envelope(envelope *state, uint8_t offset, uint8_t settings) {
    *state = (envelope){settings & HIGH_NIBBLE, settings & ~HIGH_NIBBLE, offset,
                        .loop_offset = state->loop_offset};
}

/* An imp and Chatter write their pitch into the data, even if they get no channel. That changes the
 * pitch of another Chatter whose sound has not yet had an interrupt. */
static void store_pitch(exile_driver *driver, sound_voice voice) {
    exile_sound *sound = &driver->bank.sounds[voice.index];
    if (driver->base.is_original && get_bank_sound(voice.index) == BW_EXILE_SOUND_IMP)
        sound->envelopes[PITCH_ENVELOPE].settings = voice.parameter;
    if (driver->base.is_original && get_bank_sound(voice.index) == BW_EXILE_SOUND_CHATTER)
        sound->stages[CHATTER_DELTA_OFFSET] = voice.parameter;
}

void bwi_exile_reserve_channel(sound_driver *base, sound_voice voice, unsigned index) {
    exile_driver *driver = (exile_driver *)base;
    store_pitch(driver, voice);
    driver->channels[index].distance = (uint8_t)(voice.distance << DISTANCE_SHIFT);
    driver->channels[index].tag = driver->bank.sounds[voice.index].tag;
}

void bwi_exile_start_channel(sound_driver *base, sound_voice voice, unsigned index) {
    exile_driver *driver = (exile_driver *)base;
    const exile_sound *sound = &driver->bank.sounds[voice.index];
    exile_channel *channel = &driver->channels[index];
    channel->stages = sound->stages;
    for (int n = 0; n < ENVELOPES_PER_SOUND; n++)
        start_envelope(n == VOLUME_ENVELOPE ? &channel->volume : &channel->pitch,
                       sound->envelopes[n].offset, sound->envelopes[n].settings);
}

/* Original: starting a sound (&140d). */
static void start_sound(exile_driver *driver, sound_voice voice) {
    bool is_noise = driver->bank.sounds[voice.index].is_noise;
    uint8_t distance = (uint8_t)(voice.distance << DISTANCE_SHIFT);
    int index = (is_noise ? choose_noise_channel : choose_tone_channel)(driver, distance);
    if (index < 0) {
        store_pitch(driver, voice);
        return;
    }
    bwi_exile_reserve_channel(&driver->base, voice, (unsigned)index);
    bwi_exile_start_channel(&driver->base, voice, (unsigned)index);
}

static uint8_t get_speech_byte(const exile_driver *driver) {
    return driver->speech.offset < EXILE_SPEECH_SIZE ? driver->samples[driver->speech.offset] : 0;
}

static void prepare_sound_run(exile_driver *driver) {
    driver->speech.next_length = get_speech_byte(driver) & ~HIGH_NIBBLE;
    driver->speech.next_attenuation = driver->speech.attenuation;
    driver->speech.is_sound_next = false;
}

static void prepare_speech_byte(exile_driver *driver) {
    speech_state *speech = &driver->speech;
    uint8_t byte = get_speech_byte(driver);
    bool is_long_silence = (byte | HIGH_NIBBLE) == UINT8_MAX;
    if (!byte) {
        speech->sample = NO_SPEECH;
        driver->channels[SPEECH_CHANNEL].volume = (envelope){};
        driver->base.timer_request = 0;
    } else if (is_long_silence || byte & HIGH_NIBBLE) {
        speech->next_length = is_long_silence ? byte : byte >> 4;
        speech->next_attenuation = CHIP_SILENT;
        speech->is_sound_next |= !is_long_silence;
    } else {
        prepare_sound_run(driver);
    }
}

/* Switches the volume of a tone that is too high to hear. Original: the timer's handler (&129b). */
static void run_timer(sound_driver *base) {
    exile_driver *driver = (exile_driver *)base;
    if (driver->speech.sample == NO_SPEECH)
        return;
    base->timer_request = driver->speech.next_length * SPEECH_UNIT + SPEECH_LATENCY;
    write_attenuation(base, SPEECH_CHANNEL, driver->speech.next_attenuation);
    if (driver->speech.is_sound_next) {
        prepare_sound_run(driver);
    } else {
        driver->speech.offset++;
        prepare_speech_byte(driver);
    }
}

/* A sample interrupts only one with a higher number. Original: starting speech (&99ec). */
static void start_speech(exile_driver *driver, uint8_t sample, uint8_t distance) {
    speech_state *speech = &driver->speech;
    if (sample >= speech->sample)
        return;
    const uint8_t *entry = driver->samples + (size_t)2 * sample;
    speech->sample = sample;
    speech->attenuation = distance >> 1;
    speech->offset = join_bytes(entry[1], entry[0]);
    driver->channels[SPEECH_CHANNEL].volume.stages_left = 0;
    write_period(&driver->base, SPEECH_CHANNEL, 1);
    driver->base.timer_request = SPEECH_LATENCY;
    prepare_speech_byte(driver);
}

static void start_voice(sound_driver *base, sound_voice voice) {
    if (voice.index >= FIRST_SPEECH_VOICE)
        start_speech((exile_driver *)base, voice.index - FIRST_SPEECH_VOICE, voice.distance);
    else
        start_sound((exile_driver *)base, voice);
}

static uint8_t get_speech_sample(unsigned sound, unsigned variant) {
    static const uint8_t first_samples[] = {0, 1, 5, 6};
    return (uint8_t)(first_samples[sound - BW_EXILE_SOUND_WELCOME] + variant);
}

static size_t list_voices(const sound_driver *base, const bw_event *event, sound_voice *voices) {
    unsigned sound = (unsigned)event->values[0];
    uint8_t distance = (uint8_t)event->values[1], variant = (uint8_t)event->values[2];
    if (sound >= BW_EXILE_SOUND_WELCOME && ((const exile_driver *)base)->has_speech) {
        if (((const exile_driver *)base)->has_samples) {
            voices[0] =
                (sound_voice){FIRST_SPEECH_VOICE + get_speech_sample(sound, variant), 0, distance};
            return 1;
        }
        distance /= 2; /* Speech carries twice as far as the sound that replaces it. */
        variant = 0;
    }
    bool is_pitch = sound == BW_EXILE_SOUND_IMP || sound == BW_EXILE_SOUND_CHATTER;
    size_t count = 0;
    for (uint8_t index = 0; index <= EXILE_CALL_SITES && count < MAX_EVENT_VOICES; index++)
        if (get_bank_sound(index) == sound && (is_pitch || index == EXILE_CALL_SITES ||
                                               bwi_exile_call_sites[index].variant == variant))
            voices[count++] = (sound_voice){index, variant, distance};
    return count;
}

static void reset_driver(sound_driver *base) {
    exile_driver *driver = (exile_driver *)base;
    memset(driver->channels, 0, sizeof driver->channels);
    driver->speech = (speech_state){.sample = NO_SPEECH};
}

sound_driver *bwi_create_exile_driver(const game_image *game, bool has_speech,
                                      const uint8_t *speech) {
    exile_driver *driver = bwi_calloc_or_exit(sizeof *driver);
    driver->base = (sound_driver){list_voices, start_voice,  run_interrupt,
                                  run_timer,   reset_driver, CYCLES_PER_FRAME};
    driver->has_speech = has_speech;
    bwi_exile_build_default_sounds(&driver->bank);
    driver->base.is_original = game && has_speech == (game->id == GAME_EXILE_ENHANCED) &&
                               bwi_exile_read_sounds(&driver->bank, game);
    if (!driver->base.is_original)
        bwi_exile_build_default_sounds(&driver->bank);
    driver->has_samples = driver->base.is_original && speech;
    if (driver->has_samples)
        memcpy(driver->samples, speech, sizeof driver->samples);
    reset_driver(&driver->base);
    return &driver->base;
}
