/* Imps. They come out of pipes and throw missiles at the player. Once fed, they return to a pipe
 * and throw out a gift. */
#include "core/exile/game/creatures/routines.h"
#include "core/exile/game/sound.h"
#include "core/exile/physics/water.h"

/* Bits of `state`, between the mood and the air time. */
enum { FED = 0x10, CLIMBING = 0x20 };

enum {
    WALKING_SPEED = 16,
    RUNNING_SPEED = 40,
    PIPE_SPEED_DIVISOR = 4,
    FRAME_TICKS = 4,
    FRAME_COUNT = 3
};
enum { SOUND_PERIOD = 16, SWIM_JUMP_INTERVAL = 32 }; /* on average, when swimming */

enum { MELEE_DAMAGE = 5, MIN_WALL_ANGLE = 40, AGGRESSION = 8, GIFT_VY = -56, PIPE_MOUTH_X = 0x68 };

typedef struct imp_parameters {
    uint8_t min_energy, missile, gift;
} imp_parameters;

static const imp_parameters imp_types[] = {
    {10, BW_EXILE_BLUE_MUSHROOM_BALL, BW_EXILE_POWER_POD},
    {80, BW_EXILE_RED_BULLET, BW_EXILE_ACTIVE_GRENADE},
    {70, BW_EXILE_CORONIUM_CRYSTAL, BW_EXILE_ALIEN_WEAPON},
    {20, BW_EXILE_RED_MUSHROOM_BALL, BW_EXILE_ALIEN_WEAPON},
    {19, BW_EXILE_RED_MUSHROOM_BALL, BW_EXILE_ACTIVE_GRENADE},
};

static unsigned get_imp_index(const exile_update *update) {
    return update->object.type - BW_EXILE_RED_MAGENTA_IMP;
}

static bool is_on_pipe_mouth(const exile_update *update) {
    return abs8(get_low_byte(exile_get_centre_x(update))) >= PIPE_MOUTH_X &&
           is_negative(update->contact.ground_below);
}

/* The gift's type number is also its speed. */
static void enter_pipe(exile_update *update) {
    uint8_t *gifts_left = &update->game->story.imp_gifts[get_imp_index(update)];
    if ((update->object.state & FED) && to_int8(--*gifts_left) >= 0) {
        uint8_t gift = imp_types[get_imp_index(update)].gift;
        bwi_exile_launch_forwards(update, gift, to_int8(gift), GIFT_VY);
        bwi_exile_play_sound(update, BW_EXILE_SOUND_SQUEAL);
    }
    update->should_despawn = true;
}

static bool try_melee_attack(exile_update *update) {
    bw_exile_object *object = &update->object;
    if (!exile_is_touching_target(update) || exile_is_mood_negative(update) ||
        !bwi_exile_is_touching_in_front(update))
        return false;
    bwi_exile_apply_damage(update, object->touching, MELEE_DAMAGE);
    object->vx = exile_get_touched_object(update)->vx;
    object->vy = exile_get_touched_object(update)->vy;
    return true;
}

static uint8_t advance_walk_frame(exile_update *update) {
    return bwi_exile_advance_animation(update, FRAME_COUNT * FRAME_TICKS, EXILE_FAST_ANIMATION) /
           FRAME_TICKS;
}

/* This and the next three functions return the sprite to show. */
static uint8_t animate_climb(exile_update *update) {
    return EXILE_SPRITE_IMP_CLINGING + advance_walk_frame(update) % 2;
}

static uint8_t update_running(exile_update *update) {
    if (exile_is_touching_target(update))
        return animate_climb(update);
    bwi_exile_fire_at_random(update, BW_EXILE_PLAYER, BW_EXILE_PLAYER,
                             imp_types[get_imp_index(update)].missile, AGGRESSION);
    set_scratch_index(update, 0);
    if (update->object.vx == 0)
        return EXILE_SPRITE_IMP_STANDING;
    bwi_exile_face_motion(update, EXILE_ONE_IN_4);
    return EXILE_SPRITE_IMP_STANDING + advance_walk_frame(update);
}

static uint8_t update_airborne(exile_update *update, uint8_t speed) {
    if (!exile_is_last_test_wet(update->world)) {
        bwi_exile_face_motion(update, EXILE_ONE_IN_4);
        return EXILE_SPRITE_IMP_JUMPING;
    }
    set_scratch_byte_and_carry(update, exile_get_air_time(update), true);
    if (exile_next_random(update) % SWIM_JUMP_INTERVAL == 0)
        bwi_exile_jump_to_destination(update, speed);
    return update_running(update);
}

static uint8_t update_action(exile_update *update, uint8_t speed) {
    bw_exile_object *object = &update->object;
    if (try_melee_attack(update))
        return animate_climb(update);
    if (exile_is_airborne(update))
        return update_airborne(update, speed);
    if (exile_get_air_time(update) == 0) {
        object->state &= ~CLIMBING;
        object->state |= abs8(update->contact.surface_angle) >= MIN_WALL_ANGLE ? CLIMBING : 0;
    }
    if (!(object->state & CLIMBING))
        return update_running(update);
    bwi_exile_face_wall(update);
    return animate_climb(update);
}

/* The high nibble of a pitch is the initial frequency, and the low nibble is the stage count. */
static void play_imp_sound(exile_update *update) {
    enum { DAMAGED_PITCH = 0xa5, MOOD_BITS = 0xe0, STAGE_COUNT = 5 };
    set_scratch_byte_and_carry(update, 0, false);
    if (exile_is_damaged(update)) {
        bwi_exile_play_sound_variant(update, BW_EXILE_SOUND_IMP, DAMAGED_PITCH);
    } else if (exile_is_slot_period_start(update, SOUND_PERIOD)) {
        uint8_t random_byte = exile_next_random(update);
        uint8_t mood =
            (rotate_right(random_byte >> 1, true).value ^ update->object.state) & MOOD_BITS;
        if (random_byte % 2)
            bwi_exile_play_sound_variant(update, BW_EXILE_SOUND_IMP, mood >> 1 | STAGE_COUNT);
    }
}

/* Original: imp's routine (&a18c). */
void bwi_exile_update_imp(exile_update *update) {
    bw_exile_object *object = &update->object;
    if (object->flags & EXILE_NEW)
        object->state = EXILE_SCARED;
    bool is_running =
        exile_get_mood(update) == EXILE_SCARED || exile_get_mood(update) == EXILE_BOLD;
    uint8_t speed = is_running ? RUNNING_SPEED : WALKING_SPEED;
    if (update->tile.type == BW_EXILE_TILE_PIPE) {
        speed /= PIPE_SPEED_DIVISOR;
        if (is_on_pipe_mouth(update)) {
            enter_pipe(update);
            return;
        }
    }
    bwi_exile_apply_min_energy(update, imp_types[get_imp_index(update)].min_energy);

    /* A fed imp stays scared, which sends it to a pipe. */
    bool fed = bwi_exile_update_mood(update, EXILE_FIRST_IMP_PROFILE + get_imp_index(update));
    fed = fed || (object->state & FED);
    if (fed)
        object->state = (object->state & ~EXILE_MOOD) | EXILE_SCARED | FED;
    set_scratch_carry(update, fed);
    bwi_exile_plan_path(update);
    bwi_exile_walk_to_destination(update, EXILE_GAIT_IMP, speed);
    bwi_exile_change_sprite(update, update_action(update, speed));
    play_imp_sound(update);
}
