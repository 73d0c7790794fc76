/* Moods. The top two bits of a creature's `state` are its mood, as a signed value. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_CREATURES_MOOD_H
#define BEEBWORLD_CORE_EXILE_GAME_CREATURES_MOOD_H

#include "core/exile/game/game.h"

enum {
    EXILE_MOOD = 0xc0,
    EXILE_SCARED = 0x80,
    EXILE_UNEASY = 0xc0,
    EXILE_SETTLED = 0x00,
    EXILE_BOLD = 0x40
};

typedef enum exile_profile_id {
    EXILE_FIRST_IMP_PROFILE, /* five, in the order of their types */
    EXILE_ROBOT_PROFILE = 5,
    EXILE_FLUFFY_PROFILE,
    EXILE_CHATTER_PROFILE,
    EXILE_SLIME_PROFILE,
    EXILE_FROGMAN_PROFILE,
    EXILE_MOOD_PROFILE_COUNT
} exile_profile_id;

static inline uint8_t exile_get_mood(const exile_update *update) {
    return update->object.state & EXILE_MOOD;
}

/* Whether the mood is scared or uneasy. */
static inline bool exile_is_mood_negative(const exile_update *update) {
    return is_negative(update->object.state);
}

/* Periodically searches for a target, eats any food that the object touches, and updates its
 * mood from the stimuli. Returns whether it ate. Original: mood update (&27f8). */
bool bwi_exile_update_mood(exile_update *update, exile_profile_id profile_id);

#endif
