#include "audio/os_sound.h"

#include <string.h>

enum { ATTACK, DECAY, SUSTAIN, RELEASE, FINISHED };
enum { NOISE = 0, CHANNEL_MASK = 3, UNLIMITED = 255, STEPS_PER_DURATION = 5, NO_REPEAT = 0x80 };
enum { MAX_AMPLITUDE = 127, AMPLITUDE_SHIFT = 3, BEFORE_FIRST_SECTION = 0xff };
enum { ELECTRON_CHANNEL = 1 };

static void write_amplitude(const os_sound *system, sound_driver *driver, unsigned index) {
    unsigned volume = (unsigned)system->channels[index].amplitude >> AMPLITUDE_SHIFT;
    if (!system->is_electron)
        write_attenuation(driver, index, CHIP_SILENT - volume);
}

/* Interpolates within a semitone, and halves the period for each octave. */
static unsigned convert_pitch_to_period(uint8_t pitch) {
    static const struct {
        uint16_t period, step;
    } semitones[] = {{1008, 14}, {951, 13}, {898, 12}, {847, 12}, {800, 11}, {755, 10},
                     {712, 10},  {672, 9},  {635, 9},  {599, 8},  {565, 8},  {534, 7}};
    unsigned semitone = pitch / 4 % 12, octave = pitch / 48;
    return (semitones[semitone].period - pitch % 4U * semitones[semitone].step) >> octave;
}

static void update_pitch(os_sound *system, sound_driver *driver, unsigned index, uint8_t pitch) {
    if (pitch == system->channels[index].written_pitch)
        return;
    system->channels[index].written_pitch = pitch;
    /* The channels are detuned, so that they cannot cancel. */
    if (!system->is_electron)
        write_period(driver, index,
                     index == NOISE ? pitch : convert_pitch_to_period(pitch) + index - 1);
}

static void silence_channel(os_sound *system, sound_driver *driver, unsigned index) {
    system->channels[index].phase = FINISHED;
    system->channels[index].amplitude = 0;
    write_amplitude(system, driver, index);
}

void bwi_os_reset_sound(os_sound *system) {
    for (unsigned index = 0; index < CHIP_CHANNELS; index++)
        system->channels[index] = (os_channel){.phase = FINISHED};
    system->electron_channel = NOISE;
    system->electron_random = 0;
}

void bwi_os_queue_note(os_sound *system, os_note note) {
    unsigned index = system->is_electron ? ELECTRON_CHANNEL : note.channel & CHANNEL_MASK;
    os_channel *channel = &system->channels[index];
    bool is_other_channel = (note.channel & CHANNEL_MASK) != system->electron_channel;
    system->electron_channel = note.channel & CHANNEL_MASK;
    if (note.channel >= OS_FLUSH || (system->is_electron && is_other_channel)) {
        channel->duration = 0;
        channel->queue_length = 0;
    }
    channel->is_active = true;
    if (channel->queue_length < OS_QUEUE_SIZE)
        channel->queue[channel->queue_length++] = note;
}

static void start_note(os_sound *system, sound_driver *driver, unsigned index, os_note note) {
    os_channel *channel = &system->channels[index];
    bool has_envelope = note.amplitude > 0;
    channel->envelope =
        has_envelope ? &system->envelopes[(note.amplitude - 1) % ELITE_ENVELOPE_COUNT] : nullptr;
    channel->phase = ATTACK;
    if (!has_envelope) {
        channel->amplitude = (-note.amplitude & CHIP_SILENT) << AMPLITUDE_SHIFT | 7;
        write_amplitude(system, driver, index);
    }
    channel->duration = note.duration;
    channel->duration_steps = STEPS_PER_DURATION;
    channel->step_countdown = 1;
    channel->section = BEFORE_FIRST_SECTION;
    channel->section_steps = channel->pitch_offset = 0;
    channel->base_pitch = note.pitch;
    update_pitch(system, driver, index, note.pitch);
}

/* Releases the current note, and starts the next if there is one. */
static void end_note(os_sound *system, sound_driver *driver, unsigned index) {
    os_channel *channel = &system->channels[index];
    if (channel->phase != FINISHED)
        channel->phase = RELEASE;
    if (channel->queue_length) {
        os_note note = channel->queue[0];
        memmove(channel->queue, channel->queue + 1, --channel->queue_length * sizeof note);
        start_note(system, driver, index, note);
        return;
    }
    if (channel->phase == FINISHED)
        channel->is_active = false;
    if (!channel->envelope || system->is_electron)
        silence_channel(system, driver, index);
}

static void step_amplitude(os_sound *system, sound_driver *driver, unsigned index) {
    os_channel *channel = &system->channels[index];
    int step = channel->envelope->amplitude_steps[channel->phase];
    int target = channel->envelope->targets[channel->phase] + 1, old_amplitude = channel->amplitude;
    int amplitude = old_amplitude + step;
    amplitude = amplitude < 0 ? 0 : amplitude > MAX_AMPLITUDE ? MAX_AMPLITUDE : amplitude;
    /* A step of 0 counts as a decrease. */
    if ((amplitude < target) == (step <= 0)) {
        amplitude = target;
        channel->phase++;
    }
    channel->amplitude = amplitude > MAX_AMPLITUDE ? MAX_AMPLITUDE : amplitude;
    if ((channel->amplitude ^ old_amplitude) >> AMPLITUDE_SHIFT)
        write_amplitude(system, driver, index);
}

static void step_pitch(os_sound *system, sound_driver *driver, unsigned index) {
    os_channel *channel = &system->channels[index];
    if (channel->section == OS_PITCH_SECTIONS)
        return;
    if (!channel->section_steps) {
        if (++channel->section == OS_PITCH_SECTIONS) {
            if (channel->envelope->step_length & NO_REPEAT)
                return;
            channel->section = channel->pitch_offset = 0;
        }
        channel->section_steps = channel->envelope->section_lengths[channel->section];
        if (!channel->section_steps)
            return;
    }
    channel->section_steps--;
    channel->pitch_offset += (uint8_t)channel->envelope->pitch_steps[channel->section];
    update_pitch(system, driver, index, channel->base_pitch + channel->pitch_offset);
}

/* Returns whether the current note's duration has expired. */
static bool count_duration(os_channel *channel) {
    if (!channel->duration)
        return true;
    if (channel->duration == UNLIMITED || --channel->duration_steps)
        return false;
    channel->duration_steps = STEPS_PER_DURATION;
    return !--channel->duration;
}

static void update_channel(os_sound *system, sound_driver *driver, unsigned index) {
    os_channel *channel = &system->channels[index];
    if (!channel->duration)
        end_note(system, driver, index);
    if (count_duration(channel))
        end_note(system, driver, index);
    if ((channel->step_countdown && --channel->step_countdown) || !channel->envelope)
        return;
    channel->step_countdown = channel->envelope->step_length & ~NO_REPEAT;
    if (channel->phase != FINISHED && !system->is_electron)
        step_amplitude(system, driver, index);
    step_pitch(system, driver, index);
}

/* The Electron's random bytes are its ROM's code; ours are from a linear congruential generator. */
static void write_electron_tone(os_sound *system, sound_driver *driver) {
    enum { CHIP_COUNTS_PER_UNIT = 4, MULTIPLIER = 25173, INCREMENT = 13849 };
    const os_channel *channel = &system->channels[ELECTRON_CHANNEL];
    system->electron_random = (uint16_t)(system->electron_random * MULTIPLIER + INCREMENT);
    unsigned period = bwi_electron_get_period(system->electron_channel, channel->written_pitch,
                                              system->electron_random >> 8);
    bool is_on =
        channel->phase < RELEASE && (channel->envelope || channel->amplitude >> AMPLITUDE_SHIFT);
    write_period(driver, ELECTRON_CHANNEL, CHIP_COUNTS_PER_UNIT * period);
    write_attenuation(driver, ELECTRON_CHANNEL, is_on ? 0 : CHIP_SILENT);
}

void bwi_os_run_interrupt(os_sound *system, sound_driver *driver) {
    for (unsigned index = CHIP_CHANNELS; index--;) {
        if (!system->channels[index].is_active)
            continue;
        update_channel(system, driver, index);
        if (system->is_electron)
            write_electron_tone(system, driver);
    }
}
