/* The sound queue of Master Elite: a noise channel and two tones, each with a priority. */
#include "audio/driver.h"
#include "beebworld/elite_game.h"
#include "core/bits/bits.h"
#include "util/text.h"

#include <string.h>

enum { EFFECT_COUNT = 12, MASTER_VOLUME = 7, WHITE_NOISE_FROM_TONE = 0x0f };

typedef struct master_channel {
    bool is_playing, is_new;
    uint8_t priority, count, volume, fade_mask, period, period_step;
} master_channel;

typedef struct master_driver {
    sound_driver base;
    master_channel channels[BW_ELITE_CHANNELS];
    bool needs_setup; /* the game sets the mode of the noise once, when it starts */
    struct effect_tables {
        uint8_t priorities[EFFECT_COUNT]; /* bits 1 to 3 are also the volume */
        uint8_t counts[EFFECT_COUNT]; /* bit 0 selects the noise; 1 to 3 are the period's step */
        uint8_t periods[EFFECT_COUNT], fade_masks[EFFECT_COUNT];
    } effects;
} master_driver;

static size_t list_voices(const sound_driver *, const bw_event *event, sound_voice *voices) {
    static const struct {
        uint8_t count, effects[MAX_EVENT_VOICES];
    } sounds[BW_ELITE_SOUND_BOMB + 1] = {
        [BW_ELITE_SOUND_LOW_BEEP] = {1, {0}},       [BW_ELITE_SOUND_HIGH_BEEP] = {1, {1}},
        [BW_ELITE_SOUND_LASER] = {2, {3, 5}},       [BW_ELITE_SOUND_CRASH] = {1, {4}},
        [BW_ELITE_SOUND_KILL] = {1, {4}},           [BW_ELITE_SOUND_STRIKE] = {1, {6}},
        [BW_ELITE_SOUND_BOMB] = {1, {6}},           [BW_ELITE_SOUND_ECM_HUM] = {1, {7}},
        [BW_ELITE_SOUND_LAUNCH] = {1, {8}},         [BW_ELITE_SOUND_UNDER_FIRE] = {2, {9, 5}},
        [BW_ELITE_SOUND_HYPERSPACE] = {2, {10, 11}}};
    for (int i = 0; i < MAX_EVENT_VOICES; i++)
        voices[i] = (sound_voice){sounds[event->values[0]].effects[i]};
    return sounds[event->values[0]].count;
}

/* NOISE, &139F. */
static void start_voice(sound_driver *base, sound_voice voice) {
    master_driver *driver = (master_driver *)base;
    master_channel *channel = driver->channels;
    uint8_t priority = driver->effects.priorities[voice.index];
    uint8_t count = driver->effects.counts[voice.index];
    if (!(count & 1))
        channel += channel[1].priority < channel[2].priority ? 1 : 2;
    if (priority >= channel->priority)
        *channel = (master_channel){.is_playing = true,
                                    .is_new = true,
                                    .priority = priority,
                                    .count = count,
                                    .volume = priority >> 1 & 7,
                                    .fade_mask = driver->effects.fade_masks[voice.index],
                                    .period = driver->effects.periods[voice.index],
                                    .period_step = count >> 1 & 7};
}

/* The noise's period goes to the tone that clocks it, and its volume to the noise. */
static void update_channel(sound_driver *base, master_channel *channel, unsigned index) {
    unsigned tone = index + 1, output = index ? tone : 0;
    if (channel->is_new || channel->period_step) {
        channel->period += channel->is_new ? 0 : channel->period_step;
        write_period(base, tone, (unsigned)channel->period << 2);
    }
    if (!channel->is_new) {
        if (--channel->count & channel->fade_mask)
            return;
        if (!channel->count || !--channel->volume) {
            *channel = (master_channel){};
            write_attenuation(base, output, CHIP_SILENT);
            return;
        }
    }
    channel->is_new = false;
    write_attenuation(base, output, (channel->volume + MASTER_VOLUME) % 16 ^ CHIP_SILENT);
}

/* SOINT, &13EC. */
static void run_interrupt(sound_driver *base) {
    master_driver *driver = (master_driver *)base;
    if (driver->needs_setup)
        write_period(base, 0, WHITE_NOISE_FROM_TONE);
    driver->needs_setup = false;
    for (unsigned index = BW_ELITE_CHANNELS; index--;)
        if (driver->channels[index].is_playing)
            update_channel(base, &driver->channels[index], index);
}

static void reset_driver(sound_driver *base) {
    master_driver *driver = (master_driver *)base;
    memset(driver->channels, 0, sizeof driver->channels);
    driver->needs_setup = true;
}

sound_driver *bwi_create_master_driver(const game_image *game) {
    /* NOISE's load of an effect's count, and its test for the noise channel. */
    static const int16_t pattern[] = {0xb9, ANY_BYTE, ANY_BYTE, 0x4a, 0xb8, 0xa2, ANY_BYTE, 0xb0};
    unsigned address = bwi_find_code_pattern(game, pattern, COUNT_OF(pattern));
    if (!address)
        return nullptr;
    size_t start = join_bytes(game->memory[address + 2], game->memory[address + 1]) -
                   offsetof(struct effect_tables, counts);
    if (start > GAME_MEMORY_SIZE - sizeof(struct effect_tables))
        return nullptr;
    master_driver *driver = bwi_calloc_or_exit(sizeof *driver);
    driver->base = (sound_driver){list_voices,  start_voice,      run_interrupt,      nullptr,
                                  reset_driver, CYCLES_PER_FRAME, .is_original = true};
    memcpy(&driver->effects, game->memory + start, sizeof driver->effects);
    reset_driver(&driver->base);
    return &driver->base;
}
