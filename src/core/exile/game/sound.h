/* Sounds that the original starts from several call sites, or at a computed pitch. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_SOUND_H
#define BEEBWORLD_CORE_EXILE_GAME_SOUND_H

#include "core/exile/game/game.h"

/* The variant of every other call site is 0. */
enum exile_sound_variant : uint8_t {
    EXILE_CLICK_OF_SWITCH = 1,
    EXILE_CLICK_OF_SWITCH_EFFECT = 2,
    EXILE_TRILL_OF_FLUFFY = 1,
    EXILE_TRILL_OF_SLIME = 2,
    EXILE_EXPLOSION_OF_BLASTER = 1,
    EXILE_POP_OF_ACID = 1,
    EXILE_SCREECH_OF_BIRD = 1,
    EXILE_RUMBLE_OF_ENGINE = 1,
    EXILE_BUZZ_OF_STING = 1,
    EXILE_SECOND_SCREAM = 1 /* the standard edition starts two sounds */
};

/* As bwi_exile_play_sound. `variant` is one of the above, or the pitch of an imp or of Chatter. */
void bwi_exile_play_sound_variant(exile_update *update, enum bw_exile_sound sound, uint8_t variant);

/* Plays Chatter's sound, at a pitch that depends on its mood. */
void bwi_exile_play_chatter(exile_update *update);

#endif
