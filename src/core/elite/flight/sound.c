/* The effects of sound on the game's state. Most versions pass each sound to the operating
 * system. The Master and Electron first test whether one of higher priority is playing. The
 * result affects the Master's carry, and so its random numbers, and the energy of a destroyed
 * ship. */
#include "core/bits/memory.h"
#include "core/elite/flight/flight.h"

enum { NOISE, TONE, OTHER_TONE, EITHER_TONE };

/* The accumulator after the sound routine accepts a sound. */
enum { SYSTEM_CALL_NUMBER = 7, NEW_SOUND_FLAG = 0x80 };

/* A sound is one or two of these. A priority of 0 means none. */
typedef struct sound_voice {
    uint8_t channel, priority, length;
} sound_voice;

enum { SOUND_COUNT = BW_ELITE_SOUND_BOMB + 1, MAX_VOICES = 2 };

static const sound_voice master_voices[SOUND_COUNT][MAX_VOICES] = {
    [BW_ELITE_SOUND_LASER] = {{EITHER_TONE, 235, 21}, {NOISE, 9, 8}},
    [BW_ELITE_SOUND_UNDER_FIRE] = {{EITHER_TONE, 231, 11}, {NOISE, 9, 8}},
    [BW_ELITE_SOUND_CRASH] = {{NOISE, 255, 212}},
    [BW_ELITE_SOUND_STRIKE] = {{NOISE, 255, 50}},
    [BW_ELITE_SOUND_KILL] = {{NOISE, 255, 212}},
    [BW_ELITE_SOUND_HIGH_BEEP] = {{EITHER_TONE, 91, 17}},
    [BW_ELITE_SOUND_LOW_BEEP] = {{EITHER_TONE, 75, 65}},
    [BW_ELITE_SOUND_LAUNCH] = {{NOISE, 207, 98}},
    [BW_ELITE_SOUND_HYPERSPACE] = {{EITHER_TONE, 255, 111}, {EITHER_TONE, 239, 111}},
    [BW_ELITE_SOUND_ECM_HUM] = {{EITHER_TONE, 139, 37}},
    [BW_ELITE_SOUND_BOMB] = {{NOISE, 255, 50}},
};

/* The Electron indexes these with a stride of 8, so most come from beyond the end of its table. */
static const sound_voice electron_voices[SOUND_COUNT][MAX_VOICES] = {
    [BW_ELITE_SOUND_LASER] = {{TONE, 112, 1}},
    [BW_ELITE_SOUND_UNDER_FIRE] = {{TONE, 240, 1}},
    [BW_ELITE_SOUND_CRASH] = {{NOISE, 162, 3}},
    [BW_ELITE_SOUND_STRIKE] = {{NOISE, 162, 3}, {TONE, 42, 11}},
    [BW_ELITE_SOUND_KILL] = {{NOISE, 162, 3}, {TONE, 42, 11}},
    [BW_ELITE_SOUND_HIGH_BEEP] = {{TONE, 162, 3}},
    [BW_ELITE_SOUND_LOW_BEEP] = {{TONE, 134, 7}},
    [BW_ELITE_SOUND_LAUNCH] = {{NOISE, 133, 6}},
    [BW_ELITE_SOUND_HYPERSPACE] = {{NOISE, 169, 10}},
    [BW_ELITE_SOUND_ECM_ON] = {{TONE, 135, 8}},
    [BW_ELITE_SOUND_ECM_OFF] = {{TONE, 57, 10}},
};

void bwi_elite_decrement_sound_timers(bw_elite_game *game) {
    for (unsigned channel = 0; channel < BW_ELITE_CHANNELS; channel++) {
        if (game->sound_left[channel] && --game->sound_left[channel] == 0)
            game->sound_priority[channel] = 0;
    }
}

void bwi_elite_stop_sounds(bw_elite_game *game) {
    memset(game->sound_priority, 0, sizeof game->sound_priority);
    memset(game->sound_left, 0, sizeof game->sound_left);
}

/* On the Master an interrupt may end a sound between any two of these accesses. */
static uint8_t *access_priority(elite_flight *flight, unsigned channel) {
    if (flight->rules->sound_system == ELITE_QUEUE_BY_INTERRUPT)
        bwi_elite_pass_sync_point(flight);
    return &flight->game->sound_priority[channel];
}

/* The Master's NOISE, &139F. */
static bool queue_voice(elite_flight *flight, sound_voice voice) {
    unsigned channel = voice.channel;
    if (channel == EITHER_TONE) {
        uint8_t first_priority = *access_priority(flight, TONE);
        channel = first_priority < *access_priority(flight, OTHER_TONE) ? TONE : OTHER_TONE;
    }
    if (voice.priority < *access_priority(flight, channel)) {
        flight->sound_scratch = voice.priority;
        return false;
    }
    *access_priority(flight, channel) = voice.priority;
    flight->game->sound_left[channel] = voice.length;
    return true;
}

// @stage BW_ELITE_STAGE_SOUND
bool bwi_elite_play_sound(void *context, bw_elite_sound sound, bool carry) {
    elite_flight *flight = context;
    unsigned system = flight->rules->sound_system;
    bool has_custom_driver = system == ELITE_QUEUE_BY_INTERRUPT;
    const sound_voice *voices = (has_custom_driver ? master_voices : electron_voices)[sound];
    if (!flight->game->sound || !voices[0].priority) {
        flight->sound_scratch = flight->rules->scratch.silent_wreck_energy;
        return flight->version->sound_keeps_carry && carry;
    }
    bool accepted = system == ELITE_SYSTEM_SOUND;
    unsigned accepted_voices = accepted ? (1U << MAX_VOICES) - 1 : 0;
    for (unsigned i = 0; system != ELITE_SYSTEM_SOUND && i < MAX_VOICES && voices[i].priority;
         i++) {
        accepted = queue_voice(flight, voices[i]);
        accepted_voices |= (unsigned)accepted << i;
    }
    if (accepted)
        flight->sound_scratch = has_custom_driver ? NEW_SOUND_FLAG : SYSTEM_CALL_NUMBER;
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_SOUND, sound, accepted_voices != 0,
                   (int32_t)accepted_voices, (uint8_t)(flight->update.ship.position[AXIS_Z] >> 8));
    return has_custom_driver && accepted;
}
