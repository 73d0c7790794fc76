/* The voices that are speech in one edition and ordinary sounds in the other. */
#include "core/exile/game/sound.h"

void bwi_exile_play_robot_voice(exile_update *update, enum bw_exile_sound sound) {
    if (update->edition->has_speech)
        bwi_exile_play_speech(update, sound);
    else
        bwi_exile_play_sound(update, sound);
}

/* Without speech a scream is two sounds at once, and draws no random number. */
void bwi_exile_play_human_voice(exile_update *update) {
    if (update->edition->has_speech) {
        bwi_exile_play_scream(update);
        return;
    }
    bwi_exile_play_sound(update, BW_EXILE_SOUND_SCREAM);
    bwi_exile_play_sound_variant(update, BW_EXILE_SOUND_SCREAM, EXILE_SECOND_SCREAM);
}
