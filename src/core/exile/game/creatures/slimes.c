/* Slimes: red ones drip from ceilings, and green ones roam until coronium turns them yellow. */
#include "core/exile/art/palette.h"
#include "core/exile/game/creatures/routines.h"
#include "core/exile/game/sound.h"

enum {
    SLIME_SPEED = 12,
    AIRBORNE_PHASE = 15,
    PULSING_PERIOD = 16,
    DROP_MIN_FREE_SLOTS = 4,
    TIP_X = 0x30,
    FLIPPED_TIP_X = 0x90,
    DRIPPING_SPEED = 4,
    FLICKER_THRESHOLD = 128, /* a yellow slime's timer */
    DORMANT_PALETTE = EXILE_PALETTE(YELLOW, WHITE, YELLOW),
    FLICKER_PALETTE = EXILE_PALETTE(GREEN, WHITE, YELLOW)
};

static void spawn_drop(exile_update *update) {
    int slot = bwi_exile_create_object(update, BW_EXILE_RED_DROP, DROP_MIN_FREE_SLOTS);
    if (slot == BW_NO_SLOT)
        return;
    /* Just under the slime's tip, and already falling. */
    bw_exile_object *drop = &update->world->objects[slot];
    drop->x = join_bytes(get_high_byte(drop->x), update->faces_left ? FLIPPED_TIP_X : TIP_X);
    drop->y = join_bytes(get_high_byte(drop->y), EXILE_QUARTER_TILE);
    drop->vy = DRIPPING_SPEED;
}

/* The slime extends and contracts in sixteen ticks, and may drip at its longest.
 * Original: red slime's routine (&a466). */
void bwi_exile_update_red_slime(exile_update *update) {
    static const uint8_t frames[] = {3, 2, 1, 0, 0, 1, 2, 3};
    uint8_t phase = exile_get_slot_phase(update, PULSING_PERIOD);
    if (phase == 0 && exile_is_random_bit_set(update->world->random[1]))
        spawn_drop(update);
    update->object.sprite = EXILE_SPRITE_SLIME_FLAT + frames[phase / 2];
    bwi_exile_recentre_x(update, update->object.sprite);
}

static void change_colour(exile_update *update, uint8_t type) {
    bwi_exile_play_sound_variant(update, BW_EXILE_SOUND_TRILL, EXILE_TRILL_OF_SLIME);
    bwi_exile_change_type(update, type);
}

/* Original: green slime's routine (&9ec7). */
void bwi_exile_update_green_slime(exile_update *update) {
    bwi_exile_face_motion(update, EXILE_ONE_IN_4);
    bool fed = bwi_exile_update_mood(update, EXILE_SLIME_PROFILE);
    bwi_exile_plan_path(update);
    bwi_exile_update_burrowing(update);
    if (fed) {
        change_colour(update, BW_EXILE_YELLOW_SLIME);
        return;
    }
    bwi_exile_walk_to_destination(update, EXILE_GAIT_SLIME, SLIME_SPEED);
    if (exile_is_airborne(update))
        update->object.timer = AIRBORNE_PHASE;
    uint8_t phase = bwi_exile_advance_animation(update, PULSING_PERIOD + 1, EXILE_SLOW_ANIMATION);
    bwi_exile_show_frame(update, abs8(phase - PULSING_PERIOD / 2) / 2);
}

/* The slime is dormant, and can be carried. On the ground it flickers increasingly often, and
 * then turns green. Original: yellow slime's routine (&9f03). */
void bwi_exile_update_yellow_slime(exile_update *update) {
    bw_exile_object *object = &update->object;
    const uint8_t *random = update->world->random;
    if (exile_is_touching_player(update))
        object->timer = 0;
    if (exile_has_vertical_contact(update) && exile_is_random_bit_set(random[1]) &&
        ++object->timer == 0)
        change_colour(update, BW_EXILE_GREEN_SLIME);
    else
        object->palette =
            object->timer > FLICKER_THRESHOLD + random[3] / 2 ? FLICKER_PALETTE : DORMANT_PALETTE;
}
