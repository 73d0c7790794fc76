/* Elite's sounds as notes for the operating system: those of the cassette, disc, second processor
 * and Electron versions, and the built-in sounds of every version. */
#include "audio/os_sound.h"
#include "beebworld/elite_game.h"
#include "core/bits/bits.h"
#include "util/text.h"

#include <string.h>

/* The order of the game's table, SFX, and then a note that only the built-in Master uses. */
enum {
    LASER,
    UNDER_FIRE,
    EXPLOSION_TONE,
    EXPLOSION_NOISE,
    HIGH_BEEP,
    LOW_BEEP,
    LAUNCH,
    HYPERSPACE,
    ECM_ON,
    ECM_OFF,
    ECM_HUM,
    NOTE_COUNT
};

typedef struct os_driver {
    sound_driver base;
    os_note notes[NOTE_COUNT];
    os_sound system;
} os_driver;

static const os_note default_notes[NOTE_COUNT] = {
    [LASER] = {OS_FLUSH | 2, 1, 176, 4},
    [UNDER_FIRE] = {OS_FLUSH | 2, 2, 20, 6},
    [EXPLOSION_TONE] = {OS_FLUSH | 1, 3, 48, 10},
    [EXPLOSION_NOISE] = {OS_FLUSH, -15, 6, 10},
    [HIGH_BEEP] = {OS_FLUSH | 3, -13, 185, 2},
    [LOW_BEEP] = {OS_FLUSH | 3, -13, 41, 6},
    [LAUNCH] = {OS_FLUSH, -12, 5, 14},
    [HYPERSPACE] = {OS_FLUSH | 1, 2, 70, 30},
    [ECM_ON] = {OS_FLUSH | 3, 4, 120, 64},
    [ECM_OFF] = {OS_FLUSH | 3, 0, 0, 1},
    [ECM_HUM] = {OS_FLUSH | 3, 4, 120, 4},
};

static const os_envelope default_envelopes[ELITE_ENVELOPE_COUNT] = {
    {1, {-7, -3, 0}, {10, 20, 1}, {126, -3, -3, -20}, {120, 60}},
    {1, {9, -7, 5}, {12, 12, 6}, {40, -1, 0, -10}, {120, 100}},
    {2, {-2, -1, 0}, {12, 20, 1}, {126, -4, -4, -20}, {110, 40}},
    {1, {6, -6, 0}, {7, 7, 1}, {30, -1, 0, -40}, {104, 100}},
};

/* EXNO: a shot or kill is quieter the further away its ship is. Returns a negative amplitude. */
static uint8_t get_explosion_amplitude(const bw_event *event) {
    enum { STRIKE_MASK = 15, KILL_MASK = 7, LOUDEST = 0xf1 };
    int mask = event->values[0] == BW_ELITE_SOUND_STRIKE ? STRIKE_MASK : KILL_MASK;
    return (uint8_t)((event->values[3] >> 2 & mask) | LOUDEST);
}

static size_t list_requested_voices(const os_driver *driver, const bw_event *event,
                                    sound_voice *voices) {
    static const uint8_t single_notes[] = {
        [BW_ELITE_SOUND_LASER] = LASER,          [BW_ELITE_SOUND_UNDER_FIRE] = UNDER_FIRE,
        [BW_ELITE_SOUND_HIGH_BEEP] = HIGH_BEEP,  [BW_ELITE_SOUND_LOW_BEEP] = LOW_BEEP,
        [BW_ELITE_SOUND_LAUNCH] = LAUNCH,        [BW_ELITE_SOUND_HYPERSPACE] = HYPERSPACE,
        [BW_ELITE_SOUND_ECM_ON] = ECM_ON,        [BW_ELITE_SOUND_ECM_OFF] = ECM_OFF,
        [BW_ELITE_SOUND_ECM_HUM] = ECM_HUM,      [BW_ELITE_SOUND_BOMB] = EXPLOSION_NOISE,
        [BW_ELITE_SOUND_CRASH] = EXPLOSION_NOISE};
    int sound = event->values[0];
    if (sound == BW_ELITE_SOUND_STRIKE || sound == BW_ELITE_SOUND_KILL) {
        voices[0] = (sound_voice){EXPLOSION_NOISE, get_explosion_amplitude(event)};
        voices[1] = (sound_voice){EXPLOSION_TONE};
        return 2;
    }
    size_t count = 0;
    if (sound == BW_ELITE_SOUND_CRASH && !driver->system.is_electron)
        voices[count++] = (sound_voice){EXPLOSION_TONE};
    voices[count++] = (sound_voice){single_notes[sound]};
    return count;
}

/* The engine has already applied the Electron's and the Master's priorities. */
static size_t list_voices(const sound_driver *base, const bw_event *event, sound_voice *voices) {
    const os_driver *driver = (const os_driver *)base;
    size_t requested_count = list_requested_voices(driver, event, voices), count = 0;
    for (size_t i = 0; i < requested_count; i++)
        if (driver->system.is_electron ? event->values[2] >> i & 1 : event->values[1])
            voices[count++] = voices[i];
    return count;
}

static void start_voice(sound_driver *base, sound_voice voice) {
    os_driver *driver = (os_driver *)base;
    os_note note = driver->notes[voice.index];
    if (voice.parameter)
        note.amplitude = to_int8(voice.parameter);
    bwi_os_queue_note(&driver->system, note);
}

static void run_interrupt(sound_driver *base) {
    bwi_os_run_interrupt(&((os_driver *)base)->system, base);
}

static void reset_driver(sound_driver *base) {
    bwi_os_reset_sound(&((os_driver *)base)->system);
}

static bool read_notes(os_note *notes, const game_image *game) {
    /* NOS1's loop, which copies a note from SFX. */
    static const int16_t pattern[] = {0xca,     0xb9, ANY_BYTE, ANY_BYTE, 0x95,
                                      ANY_BYTE, 0x88, 0xca,     0x10};
    constexpr size_t size = (ECM_OFF + 1) * sizeof *notes;
    unsigned address = bwi_find_code_pattern(game, pattern, COUNT_OF(pattern));
    if (!address)
        return false;
    size_t start = join_bytes(game->memory[address + 3], game->memory[address + 2]);
    if (start + size > GAME_MEMORY_SIZE)
        return false;
    memcpy(notes, game->memory + start, size);
    return true;
}

sound_driver *bwi_create_os_driver(const game_image *game, const uint8_t *envelopes,
                                   bw_elite_version version) {
    static_assert(sizeof(os_envelope) == ELITE_ENVELOPE_SIZE);
    os_driver *driver = bwi_calloc_or_exit(sizeof *driver);
    driver->base = (sound_driver){list_voices, start_voice,  run_interrupt,
                                  nullptr,     reset_driver, OS_INTERRUPT_PERIOD};
    driver->system.is_electron = version == BW_ELITE_ELECTRON;
    memcpy(driver->notes, default_notes, sizeof default_notes);
    driver->base.is_original = envelopes && read_notes(driver->notes, game);
    memcpy(driver->system.envelopes,
           driver->base.is_original ? envelopes : (const uint8_t *)default_envelopes,
           sizeof default_envelopes);
    reset_driver(&driver->base);
    return &driver->base;
}
