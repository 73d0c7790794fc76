/* The chip, the pitch and length of the built-in sounds, and the samples of a world. */
#include "audio/os_sound.h"
#include "testing.h"

#include <stdlib.h>
#include <string.h>

enum { RATE = BW_AUDIO_DEFAULT_RATE, FRAME_SIZE = RATE / 50, FRAME_COUNT = 150, AUDIBLE = 60 };

static sound_chip chip;
static uint64_t cycle;
static int16_t samples[FRAME_COUNT * FRAME_SIZE], other_samples[FRAME_COUNT * FRAME_SIZE];

static void write_byte(void *, uint8_t byte) {
    bwi_chip_write(&chip, cycle, byte);
}

/* Renders `sound` into `samples`, and frees `driver`. */
static void render_sound(sound_driver *driver, int sound) {
    bwi_chip_init(&chip, RATE);
    cycle = 0;
    driver->write = write_byte;
    sound_voice voices[MAX_EVENT_VOICES];
    bool is_elite = !driver->run_timer;
    size_t count =
        driver->list_voices(driver, &(bw_event){.values = {sound, is_elite, 3 * is_elite}}, voices);
    for (size_t i = 0; i < count; i++)
        driver->start_voice(driver, voices[i]);
    for (size_t frame = 0; frame < FRAME_COUNT; frame++) {
        for (; cycle < (frame + 1) * CYCLES_PER_FRAME; cycle += driver->interrupt_period)
            driver->run_interrupt(driver);
        assert_int_equal(bwi_chip_render(&chip, cycle, samples + frame * FRAME_SIZE), FRAME_SIZE);
    }
    free(driver);
}

/* Returns the milliseconds until the last edge. */
static int measure_length(void) {
    int index = FRAME_COUNT * FRAME_SIZE - 1;
    while (index && abs(samples[index] - samples[index - 1]) < AUDIBLE)
        index--;
    return index * 1000 / RATE;
}

static int get_rise(int index) {
    return samples[index] - samples[index - 4];
}

/* Returns the frequency of rising edges from 20 to 80 ms, in hertz. A fading tone does not cross
 * zero cleanly. */
static int measure_pitch(void) {
    int first = 0, last = 0, count = -1;
    for (int start = FRAME_SIZE; start < 4 * FRAME_SIZE; start += FRAME_SIZE) {
        int threshold = 0;
        for (int i = start + FRAME_SIZE / 2; i < start + FRAME_SIZE; i++)
            threshold = get_rise(i) / 2 > threshold ? get_rise(i) / 2 : threshold;
        for (int i = start; i < start + FRAME_SIZE; i++)
            if (get_rise(i - 1) <= threshold && get_rise(i) > threshold) {
                first = first ? first : i;
                last = i;
                count++;
            }
    }
    assert_true(count > 0);
    return count * RATE / (last - first);
}

typedef struct expected_tone {
    int sound, period, milliseconds; /* the frequency is 125 kHz / period */
} expected_tone;

static void assert_tone(sound_driver *driver, expected_tone expected) {
    render_sound(driver, expected.sound);
    int frequency = 125'000 / expected.period;
    assert_in_range(measure_pitch(), frequency - frequency / 150 - 1,
                    frequency + frequency / 150 + 1);
    assert_in_range(measure_length(), expected.milliseconds - 30, expected.milliseconds);
}

TEST(built_in_exile_tones_have_designed_pitch_and_length) {
    static const expected_tone tones[] = {{BW_EXILE_SOUND_LOW_BEEP, 520, 240},
                                          {BW_EXILE_SOUND_MIDDLE_BEEP, 198, 240},
                                          {BW_EXILE_SOUND_HIGH_BEEP, 87, 160},
                                          {BW_EXILE_SOUND_BELL, 72, 140},
                                          {BW_EXILE_SOUND_FUSE, 138, 120}};
    for (size_t i = 0; i < sizeof tones / sizeof *tones; i++)
        assert_tone(bwi_create_exile_driver(nullptr, true, nullptr), tones[i]);
}

TEST(built_in_elite_tones_have_designed_pitch_and_length) {
    assert_tone(bwi_create_os_driver(nullptr, nullptr, BW_ELITE_CASSETTE),
                (expected_tone){BW_ELITE_SOUND_LOW_BEEP, 559, 300});
    assert_tone(bwi_create_os_driver(nullptr, nullptr, BW_ELITE_MASTER),
                (expected_tone){BW_ELITE_SOUND_HIGH_BEEP, 71, 100});
}

/* The periods are those that the Electron's operating system writes to &FE06, plus 1. */
TEST(electron_tone_has_the_operating_systems_periods) {
    assert_int_equal(bwi_electron_get_period(1, 0, 0), 253);
    assert_int_equal(bwi_electron_get_period(1, 12, 0), 211);
    assert_int_equal(bwi_electron_get_period(1, 188, 0), 16);
    assert_int_equal(bwi_electron_get_period(0, 96, 0xff), 60);
    assert_int_equal(bwi_electron_get_period(0, 4, 0), 65);
    assert_int_equal(bwi_electron_get_period(0, 4, 0xff), 128);
    assert_tone(bwi_create_os_driver(nullptr, nullptr, BW_ELITE_ELECTRON),
                (expected_tone){BW_ELITE_SOUND_LOW_BEEP, 4 * 139, 300});
}

TEST(every_built_in_sound_is_audible_and_ends) {
    for (int sound = 0; sound < BW_EXILE_SOUNDS; sound++) {
        render_sound(bwi_create_exile_driver(nullptr, true, nullptr), sound);
        assert_in_range(measure_length(), 10, 2500);
    }
    for (int sound = 0; sound <= BW_ELITE_SOUND_BOMB; sound++)
        for (int is_electron = 0; is_electron < 2; is_electron++) {
            if (sound == BW_ELITE_SOUND_ECM_ON || sound == BW_ELITE_SOUND_ECM_OFF)
                continue; /* One lasts until the other. */
            render_sound(bwi_create_os_driver(nullptr, nullptr,
                                              is_electron ? BW_ELITE_ELECTRON : BW_ELITE_DISC),
                         sound);
            assert_in_range(measure_length(), 10, 2500);
        }
}

static bw_world *open_flight(void) {
    static const char scene[] = "{\"world\": \"elite\", \"version\": \"cassette\", \"start\": {}}";
    return bw_world_parse("scene", scene, strlen(scene), nullptr, nullptr);
}

TEST(samples_do_not_depend_on_reads_and_change_no_state) {
    enum { TICKS = FRAME_COUNT / 3, TOTAL = FRAME_COUNT * FRAME_SIZE };
    bw_world *world = open_flight(), *other = open_flight(), *silent = open_flight();
    bw_audio *audio = bw_audio_new(world, RATE, nullptr),
             *other_audio = bw_audio_new(other, RATE, nullptr);
    bw_input input = {BW_ELITE_KEY_FIRE};
    bw_world_tick(world, input, TICKS, nullptr);
    bw_world_tick(silent, input, TICKS, nullptr);
    assert_true(bw_world_hash(world) == bw_world_hash(silent));
    bw_world_free(world);
    assert_int_equal(bw_audio_count_samples(audio), TOTAL);
    assert_int_equal(bw_audio_read(audio, samples, TOTAL), TOTAL);
    assert_true(measure_length() > 2500);
    size_t count = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        bw_world_tick(other, input, 1, nullptr);
        count += bw_audio_read(other_audio, other_samples + count, 1001);
    }
    assert_int_equal(bw_audio_read(other_audio, other_samples + count, TOTAL), TOTAL - count);
    assert_memory_equal(samples, other_samples, sizeof samples);
    bw_world_tick(other, input, 1, nullptr);
    bw_audio_reset(other_audio);
    assert_int_equal(bw_audio_count_samples(other_audio), 0);
    bw_error error;
    assert_null(bw_audio_new(other, BW_AUDIO_MIN_RATE - 1, &error));
    assert_int_equal(error.code, BW_ERROR_INVALID_ARGUMENT);
    bw_audio_free(audio);
    bw_audio_free(other_audio);
    bw_world_free(other);
    bw_world_free(silent);
}
