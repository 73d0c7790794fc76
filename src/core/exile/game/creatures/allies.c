/* Chatter, Fluffy and the crew. */
#include "core/exile/art/palette.h"
#include "core/exile/game/creatures/routines.h"
#include "core/exile/game/player/player.h"
#include "core/exile/game/screen/particles.h"
#include "core/exile/game/sound.h"
#include "core/exile/landscape/level_data.h"

enum {
    SUMMONED = 0x80,
    TALKING_PALETTE = EXILE_PALETTE(CYAN, YELLOW, BLUE),
    POD_FORCE = 64,
    BOLT_SPEED = 40,
    ATTACK_PERIOD = 8,
    CHATTER_THRESHOLD = 192 /* of a random byte */
};

void bwi_exile_play_pod_whistle(exile_update *update) {
    bwi_exile_play_sound(update, BW_EXILE_SOUND_TRILL);
    update->game->story.whistler = update->slot;
    bwi_exile_play_sound(update, BW_EXILE_SOUND_WHISTLE);
}

/* Active or not, Chatter responds to the calling whistle, which summons it to the player, and
 * stores each coronium crystal that it eats as one more activation.
 * Original: Chatter's hearing (&a540). */
static void update_chatter_stimuli(exile_update *update) {
    if (update->whistled) {
        update->object.timer = SUMMONED;
        update->object.state = EXILE_SCARED;
    }
    update->game->story.chatter_reserve += bwi_exile_update_mood(update, EXILE_CHATTER_PROFILE);
    bwi_exile_plan_path(update);
}

/* Original: inactive Chatter's routine (&a55a). */
void bwi_exile_update_inactive_chatter(exile_update *update) {
    uint8_t *reserve = &update->game->story.chatter_reserve;
    update_chatter_stimuli(update);
    if (update->object.timer < SUMMONED)
        return;
    update->object.energy = update->object.timer;
    if (to_int8(*reserve - 1) < 0)
        return;
    --*reserve;
    bwi_exile_change_type(update, BW_EXILE_CHATTER);
}

/* Turns Chatter towards an enemy, and fires lightning if it was already facing one that is about
 * level. It uses the search's last bearing, which may not be that of the chosen enemy. */
static void attack_enemies(exile_update *update) {
    enum { AIM_TOLERANCE = 10 }; /* above or below the horizontal */
    if (!bwi_exile_search_by_sight(update, BW_EXILE_CYAN_TURRET, EXILE_ROAMERS).is_valid)
        return;
    carry_result rotated_angle =
        add8(update->polar.angle, EXILE_QUARTER_TURN, get_scratch_carry(update));
    update->faces_left = rotated_angle.value >= EXILE_HALF_TURN;
    uint8_t elevation =
        sub8(update->polar.angle % EXILE_HALF_TURN, AIM_TOLERANCE, rotated_angle.carry).value;
    if (exile_has_turned(update) || elevation < EXILE_HALF_TURN - 2 * AIM_TOLERANCE)
        return;
    update->object.timer = elevation;
    bwi_exile_launch_forwards(update, BW_EXILE_LIGHTNING, BOLT_SPEED, 0);
}

static void update_chatter_speech(exile_update *update) {
    if (update->object.timer == 0)
        return;
    update->object.timer--;
    if (update->world->random[0] >= CHATTER_THRESHOLD) {
        bwi_exile_play_chatter(update);
        update->object.palette = TALKING_PALETTE;
    }
}

/* Converts Chatter's energy to a power pod, and fires it at the object that sounded the pod
 * whistle. */
static void respond_to_pod_whistle(exile_update *update) {
    uint8_t whistler_slot = update->game->story.whistler;
    if (whistler_slot < BW_EXILE_SLOTS &&
        bwi_exile_cast_ray_to_slot(update, whistler_slot, EXILE_SIGHT_RANGE).is_clear &&
        bwi_exile_fire_at_slot(update, whistler_slot, BW_EXILE_POWER_POD, POD_FORCE) == EXILE_FIRED)
        update->object.energy = 0;
}

/* Original: Chatter's routine (&a570). */
void bwi_exile_update_chatter(exile_update *update) {
    bw_exile_object *object = &update->object;
    update_chatter_stimuli(update);
    bwi_exile_show_damage(update, 0);
    if (object->energy == 0) {
        bwi_exile_change_type(update, BW_EXILE_INACTIVE_CHATTER);
        return;
    }
    bwi_exile_face_motion(update, EXILE_ONE_IN_32);
    if (exile_is_period_start(update, ATTACK_PERIOD))
        attack_enemies(update);
    update_chatter_speech(update);
    respond_to_pod_whistle(update);
    if (exile_is_touching_player(update) && update->target_slot == EXILE_PLAYER_SLOT)
        object->target = 0; /* it has arrived, so it stops pursuing */
    bwi_exile_update_hovering(update);
}

enum { FLUFFY_ENERGY = 41, FLUFFY_SPEED = 40, SCAN_PERIOD = 16, SECOND_SCAN_PHASE = 4 };

/* Fluffy's timer is a shift register of activity tests, with the newest in the top bit. */
static bool is_fluffy_active(const exile_update *update) {
    return is_negative(update->object.timer);
}

static void play_squeal(exile_update *update) {
    bwi_exile_play_sound_variant(update, BW_EXILE_SOUND_TRILL, EXILE_TRILL_OF_FLUFFY);
    update->object.timer = rotate_right(update->object.timer, true).value;
}

/* Fluffy detects enemies through walls. The nearer one is, the more likely it is to squeal. */
static void scan_for_enemies(exile_update *update) {
    bw_exile_object *object = &update->object;
    exile_match enemy =
        bwi_exile_search_by_distance(update, BW_EXILE_RED_YELLOW_IMP, EXILE_ROAMERS);
    uint8_t random_byte = update->world->random[1];
    if (enemy.is_valid && enemy.distance < random_byte) {
        play_squeal(update);
        return;
    }
    uint8_t activity_level =
        exile_is_mood_negative(update) ? object->state : negate8(object->state);
    object->timer = rotate_right(object->timer, activity_level >= random_byte).value;
    if (is_fluffy_active(update))
        bwi_exile_play_sound(update, BW_EXILE_SOUND_PURR);
}

/* Original: Fluffy's routine (&9f25). */
void bwi_exile_update_fluffy(exile_update *update) {
    bwi_exile_apply_min_energy(update, FLUFFY_ENERGY);
    bwi_exile_update_mood(update, EXILE_FLUFFY_PROFILE);
    bwi_exile_plan_path(update);
    if (exile_is_damaged(update) || exile_get_mood(update) == EXILE_SCARED) {
        play_squeal(update);
    } else {
        if (exile_get_mood(update) != EXILE_UNEASY)
            update->target_slot = update->slot;
        uint8_t phase = exile_get_slot_phase(update, SCAN_PERIOD);
        if (phase == 0 || phase == SECOND_SCAN_PHASE)
            scan_for_enemies(update);
    }
    if (!is_fluffy_active(update))
        return;
    /* It flips on one axis or the other, and moves on every second flip. */
    bool *flip = update->world->random[1] & 2 ? &update->inverted : &update->faces_left;
    *flip = !*flip;
    if (*flip && update->game->player.held != update->slot)
        bwi_exile_walk_to_destination(update, EXILE_GAIT_IMP, FLUFFY_SPEED);
}

/* The original passes no gait for a human, so the walking routine uses the scratch index: a crew
 * member's site byte, or for Triax eight times the index of his jet's last particle. Past the
 * table of gaits it reads the player's grip, and then limits that are part of the level. Without
 * a level only Triax's are known, and other indices give the player's. */
static uint8_t get_human_max_slope(const exile_update *update) {
    uint8_t index = get_scratch_index(update);
    if (index < EXILE_GAIT_COUNT)
        return bwi_exile_gaits[index].max_slope;
    if (index == EXILE_GAIT_COUNT)
        return update->game->leftovers.grip;
    for (unsigned i = 0; i < update->edition->slope_override_count; i++)
        if (update->edition->slope_overrides[i].index == index)
            return update->edition->slope_overrides[i].limit;
    if (update->data->level)
        return update->data->level->slope_limits[index];
    return index % EXILE_PARTICLE_BYTES == 0 ? bwi_exile_jet_slopes[index / EXILE_PARTICLE_BYTES]
                                             : bwi_exile_gaits[EXILE_GAIT_PLAYER].max_slope;
}

void bwi_exile_update_human(exile_update *update) {
    set_scratch_carry(update, true);
    if (exile_is_damaged(update))
        bwi_exile_play_human_voice(update);
    bwi_exile_update_air_time(update, get_human_max_slope(update));
    bwi_exile_increment_energy(update);
    bwi_exile_face_motion(update, EXILE_ONE_IN_8);
    bwi_exile_update_suit_appearance(update, EXILE_UPRIGHT, update->faces_left);
}

/* Original: crew member's routine (&a38d). */
void bwi_exile_update_crew_member(exile_update *update) {
    bwi_exile_update_human(update);
}
