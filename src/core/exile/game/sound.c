/* Sounds are only reported to the observers. This file reproduces their effect on play. */
#include "core/exile/game/sound.h"

#include "core/exile/game/screen/screen.h"

enum { SOUND_RANGE = 16, SPEECH_RANGE = 32, FIRST_SCREAM = 1, SCREAM_COUNT = 4 };

/* Uses the position at which the current slot was last stored. */
static uint8_t get_source_distance(const exile_update *update) {
    return bwi_exile_get_view_distance(update->game, &update->world->objects[update->slot]);
}

// @stage BW_EXILE_STAGE_SOUND
void bwi_exile_play_sound_variant(exile_update *update, enum bw_exile_sound sound,
                                  uint8_t variant) {
    set_scratch_after_sound(update);
    if ((update->observer || update->event_observer) && get_source_distance(update) < SOUND_RANGE)
        EXILE_REPORT_EVENT(update, BW_EXILE_STAGE_SOUND, sound, get_source_distance(update),
                           variant);
}

void bwi_exile_play_sound(exile_update *update, enum bw_exile_sound sound) {
    bwi_exile_play_sound_variant(update, sound, 0);
}

void bwi_exile_play_chatter(exile_update *update) {
    enum { MOOD_OFFSET = 0x40, MOOD_BITS = 0xc0 };
    uint8_t random_byte = update->world->random[3];
    uint8_t sum = add8(random_byte >> 2 ^ update->object.state, MOOD_OFFSET, random_byte & 2).value;
    bwi_exile_play_sound_variant(update, BW_EXILE_SOUND_CHATTER, (sum ^ MOOD_BITS) >> 1);
}

// @stage BW_EXILE_STAGE_SOUND
static bool play_speech_variant(exile_update *update, enum bw_exile_sound sound, uint8_t variant) {
    uint8_t distance = get_source_distance(update);
    if (distance >= SPEECH_RANGE)
        return false;
    EXILE_REPORT_EVENT(update, BW_EXILE_STAGE_SOUND, sound, distance, variant);
    return true;
}

bool bwi_exile_play_speech(exile_update *update, enum bw_exile_sound sound) {
    return play_speech_variant(update, sound, 0);
}

/* Speech lasts for many ticks, measured by a hardware timer. Original: speech (&99ec). */
static bool is_speech_blocked(exile_update *update, unsigned sample) {
    uint8_t playing_sample = update->scream_count < BW_TIMING_SCREAMS
                                 ? update->timing->speech[update->scream_count++]
                                 : 0;
    return playing_sample && sample + 1 >= playing_sample;
}

void bwi_exile_play_scream(exile_update *update) {
    uint8_t scream_index = exile_next_random(update) % SCREAM_COUNT;
    bool is_audible = !is_speech_blocked(update, FIRST_SCREAM + scream_index) &&
                      play_speech_variant(update, BW_EXILE_SOUND_SCREAM, scream_index);
    set_scratch_index(update, is_audible ? 0 : FIRST_SCREAM + scream_index);
}
