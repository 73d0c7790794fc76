/* Each change of a channel's level is added to the output as a band-limited step, so the work is
 * proportional to the number of edges. */
#include "audio/chip.h"

#include <math.h>
#include <string.h>

enum { CYCLES_PER_COUNT = 8, PERIOD_LIMIT = 1024, LOW_BITS = 0x0f, HIGH_BITS = 0x3f };
enum { NOISE_IS_WHITE = 4, NOISE_RATE_MASK = 3, NOISE_BASE_PERIOD = 16, NOISE_TOP_BIT = 14 };

/* Four channels at this level, with the filter's overshoot, stay within 16 bits. */
static constexpr float FULL_LEVEL = 7000;
/* The cut-off of the high-pass filter that removes the chip's DC offset, in hertz. */
static constexpr float HIGH_PASS_FREQUENCY = 20;
/* The cut-off of the low-pass filter, as a fraction of the sample rate. */
static constexpr double LOW_PASS_FRACTION = 0.41;

/* Fills `taps` with a Blackman-windowed sinc that is delayed by `delay` samples, and sums to 1. */
static void compute_step_taps(float *taps, double delay) {
    double sum = 0;
    for (int tap = 0; tap < STEP_TAPS; tap++) {
        double offset = tap + 1 - delay - STEP_TAPS / 2.0;
        double angle = 2 * M_PI * LOW_PASS_FRACTION * offset;
        double cosine = cos(2 * M_PI * offset / STEP_TAPS);
        taps[tap] = (float)(sin(angle) / angle * (0.34 + 0.5 * cosine + 0.16 * cosine * cosine));
        sum += taps[tap];
    }
    for (int tap = 0; tap < STEP_TAPS; tap++)
        taps[tap] = (float)(taps[tap] / sum);
}

void bwi_chip_init(sound_chip *chip, unsigned sample_rate) {
    chip->sample_rate = sample_rate;
    for (int phase = 0; phase < STEP_PHASES; phase++)
        compute_step_taps(chip->step_kernel[phase], (phase + 0.5) / STEP_PHASES);
    bwi_chip_reset(chip);
}

void bwi_chip_reset(sound_chip *chip) {
    for (int index = 0; index < CHIP_CHANNELS; index++)
        chip->channels[index] = (chip_channel){.attenuation = CHIP_SILENT};
    chip->latch = 0;
    chip->noise_register = 1 << NOISE_TOP_BIT;
    chip->sample_index = chip->last_step_end = 0;
    chip->output = 0;
    memset(chip->deltas, 0, sizeof chip->deltas);
}

uint64_t bwi_chip_count_samples(const sound_chip *chip, uint64_t cycle) {
    return cycle / CYCLES_PER_SECOND * chip->sample_rate +
           cycle % CYCLES_PER_SECOND * chip->sample_rate / CYCLES_PER_SECOND;
}

/* Returns the cycles between the edges of channel `index`. */
static unsigned get_half_period(const sound_chip *chip, unsigned index) {
    unsigned count = chip->channels[index].control;
    if (index == CHIP_NOISE_CHANNEL)
        count = (count & NOISE_RATE_MASK) == NOISE_RATE_MASK
                    ? chip->channels[index - 1].control
                    : (unsigned)NOISE_BASE_PERIOD << (count & NOISE_RATE_MASK);
    return CYCLES_PER_COUNT * (count ? count : PERIOD_LIMIT);
}

/* Only the mean of such a tone is heard, which is how Exile plays speech. */
static bool is_above_nyquist(const sound_chip *chip, unsigned index) {
    return index != CHIP_NOISE_CHANNEL &&
           get_half_period(chip, index) * chip->sample_rate < CYCLES_PER_SECOND;
}

static float get_level(const sound_chip *chip, unsigned index) {
    static const float gains[] = {1,      .7943f, .6310f, .5012f, .3981f, .3162f,
                                  .2512f, .1995f, .1585f, .1259f, .1f,    .0794f,
                                  .0631f, .0501f, .0398f, 0}; /* 2 dB */
    const chip_channel *channel = &chip->channels[index];
    float level = FULL_LEVEL * gains[channel->attenuation];
    if (is_above_nyquist(chip, index))
        return level / 2;
    return (index == CHIP_NOISE_CHANNEL ? chip->noise_register & 1 : channel->is_high) ? level : 0;
}

static void update_level(sound_chip *chip, unsigned index, uint64_t cycle) {
    float level = get_level(chip, index), delta = level - chip->channels[index].level;
    if (delta == 0)
        return;
    chip->channels[index].level = level;
    uint64_t fraction = cycle % CYCLES_PER_SECOND * chip->sample_rate % CYCLES_PER_SECOND;
    const float *restrict taps = chip->step_kernel[fraction * STEP_PHASES / CYCLES_PER_SECOND];
    uint64_t sample_index = bwi_chip_count_samples(chip, cycle);
    float *restrict deltas = chip->deltas + (sample_index - chip->sample_index);
    if (sample_index + STEP_TAPS > chip->last_step_end)
        chip->last_step_end = sample_index + STEP_TAPS;
    for (int tap = 0; tap < STEP_TAPS; tap++)
        deltas[tap] += delta * taps[tap];
}

static void shift_noise(sound_chip *chip) {
    unsigned bits = chip->noise_register;
    bool is_white = chip->channels[CHIP_NOISE_CHANNEL].control & NOISE_IS_WHITE;
    unsigned feedback = (is_white ? bits ^ bits >> 1 : bits) & 1;
    chip->noise_register = (uint16_t)(bits >> 1 | feedback << NOISE_TOP_BIT);
}

static void run_channel(sound_chip *chip, unsigned index, uint64_t end_cycle) {
    chip_channel *channel = &chip->channels[index];
    if (channel->next_edge >= end_cycle)
        return;
    unsigned half_period = get_half_period(chip, index);
    if (channel->attenuation == CHIP_SILENT || is_above_nyquist(chip, index)) {
        uint64_t edge_count = (end_cycle - channel->next_edge + half_period - 1) / half_period;
        channel->next_edge += edge_count * half_period;
        channel->is_high ^= edge_count & 1;
    }
    for (; channel->next_edge < end_cycle; channel->next_edge += half_period) {
        channel->is_high = !channel->is_high;
        if (index == CHIP_NOISE_CHANNEL && channel->is_high)
            shift_noise(chip);
        update_level(chip, index, channel->next_edge);
    }
}

static void run_channels(sound_chip *chip, uint64_t end_cycle) {
    for (unsigned index = 0; index < CHIP_CHANNELS; index++)
        run_channel(chip, index, end_cycle);
}

void bwi_chip_write(sound_chip *chip, uint64_t cycle, uint8_t byte) {
    run_channels(chip, cycle);
    if (byte & CHIP_LATCH)
        chip->latch = byte;
    unsigned index = (chip->latch >> CHIP_CHANNEL_SHIFT) % CHIP_CHANNELS;
    chip_channel *channel = &chip->channels[index];
    if (chip->latch & CHIP_ATTENUATION) {
        channel->attenuation = byte & LOW_BITS;
    } else if (index == CHIP_NOISE_CHANNEL) {
        channel->control = byte & (NOISE_IS_WHITE | NOISE_RATE_MASK);
        chip->noise_register = 1 << NOISE_TOP_BIT;
    } else if (byte & CHIP_LATCH) {
        channel->control = (uint16_t)((channel->control & ~LOW_BITS) | (byte & LOW_BITS));
    } else {
        channel->control = (uint16_t)((channel->control & LOW_BITS) | (byte & HIGH_BITS) << 4);
    }
    update_level(chip, index, cycle);
}

/* Replaces the first `count` deltas with their running sum, which decays. It sums four at a time,
 * since each step must wait for the last. */
static void integrate_deltas(sound_chip *chip, size_t count) {
    typedef float float4 [[gnu::vector_size(4 * sizeof(float))]];
    float decay = 1 - 2 * (float)M_PI * HIGH_PASS_FREQUENCY / (float)chip->sample_rate;
    float square = decay * decay, output = chip->output;
    float4 powers = {decay, square, square * decay, square * square}, zero = {}, sums;
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        memcpy(&sums, chip->deltas + i, sizeof sums);
        sums += decay * __builtin_shufflevector(sums, zero, 4, 0, 1, 2);
        sums += square * __builtin_shufflevector(sums, zero, 4, 4, 0, 1);
        float4 outputs = sums + output * powers;
        memcpy(chip->deltas + i, &outputs, sizeof outputs);
        output = sums[3] + output * powers[3];
    }
    for (; i < count; i++)
        chip->deltas[i] = output = output * decay + chip->deltas[i];
    chip->output = fabsf(output) < 1e-3f ? 0 : output; /* avoids subnormal numbers */
}

size_t bwi_chip_render(sound_chip *chip, uint64_t cycle, int16_t *samples) {
    run_channels(chip, cycle);
    size_t count = (size_t)(bwi_chip_count_samples(chip, cycle) - chip->sample_index);
    bool is_silent = chip->output == 0 && chip->last_step_end <= chip->sample_index;
    chip->sample_index += count;
    if (is_silent) {
        memset(samples, 0, count * sizeof *samples);
        return count;
    }
    integrate_deltas(chip, count);
    for (size_t i = 0; i < count; i++) {
        int32_t sample = (int32_t)chip->deltas[i];
        sample = sample > INT16_MAX ? INT16_MAX : sample;
        samples[i] = (int16_t)(sample < INT16_MIN ? INT16_MIN : sample);
    }
    memmove(chip->deltas, chip->deltas + count, STEP_TAPS * sizeof *chip->deltas);
    memset(chip->deltas + STEP_TAPS, 0, count * sizeof *chip->deltas);
    return count;
}
