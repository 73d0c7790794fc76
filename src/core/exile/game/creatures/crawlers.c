/* Frogmen, worms and maggots. The timer counts down a leap, during which they cannot leap again. */
#include "core/exile/game/creatures/routines.h"
#include "core/exile/game/level/level.h"
#include "core/exile/game/screen/screen.h"
#include "core/exile/physics/water.h"

enum {
    FROGMAN_SPEED = 20,
    FROGMAN_DAMAGE = 14,
    KICKING_TICKS = 7,
    HOP_SLOPE_LIMIT = 40,
    SWIMMING_PERIOD = 16,
    FRAME_TICKS = 4,
    CRAWLING_SPEED = 16,
    CHASING_SPEED = 32,
    INVERTED_VY_LIMIT = 4, /* a worm's vy */
    MAGGOT_DAMAGE = 20,
    SQUEAK_RANGE = 15,
    DIG_THRESHOLD = 246, /* minimum random byte */
    BITING_TICKS = 10,
    JUMP_TICKS = 6,
    RED_MIN_ENERGY = 100,
    GREEN_MIN_ENERGY = 90
};

/* Original: leap's frames (&a179). */
static void animate_leap(exile_update *update) {
    uint8_t *timer = &update->object.timer;
    if (*timer != 0)
        --*timer;
    bwi_exile_show_frame(update, *timer == 0 ? 0 : 1 + *timer / FRAME_TICKS % 2);
}

/* Usually makes a small hop, if `can_hop`, and sometimes a long leap. */
static void start_leap(exile_update *update, bool can_hop) {
    enum { LONG_LEAP_CHANCE = 10, LEAP_CHANCE = 32 };                     /* in 256 */
    enum { LEAP_TICKS = 5, OBJECT_LEAP_TICKS = 9, LONG_LEAP_TICKS = 10 }; /* ticks */
    enum { SPEED_PER_TICK = 4, HOPPING_SPEED = 16 };
    if (update->object.timer != 0)
        return;
    uint8_t random_byte = update->world->random[2];
    bool is_on_object = exile_is_on_object(update);
    update->object.timer = is_on_object                     ? OBJECT_LEAP_TICKS
                           : random_byte < LONG_LEAP_CHANCE ? LONG_LEAP_TICKS
                                                            : LEAP_TICKS;
    if (is_on_object || random_byte < LEAP_CHANCE)
        bwi_exile_jump_to_destination(update, SPEED_PER_TICK * update->object.timer);
    else if (can_hop)
        bwi_exile_jump_to_destination(update, HOPPING_SPEED);
}

/* Original: frogman's motion (&a127). */
static void move_frogman(exile_update *update, uint8_t min_energy) {
    bwi_exile_apply_min_energy(update, min_energy);
    bwi_exile_update_destination_offset(update);
    bwi_exile_apply_gait(update, &bwi_exile_gaits[EXILE_GAIT_FROGMAN], FROGMAN_SPEED);
    bwi_exile_face_motion(update, EXILE_ONE_IN_4);
    if (exile_get_air_time(update) == 0) {
        bool is_on_wall = abs8(update->contact.surface_angle) >= HOP_SLOPE_LIMIT;
        if (is_on_wall)
            bwi_exile_face_wall(update);
        start_leap(update, !is_on_wall);
    } else if (exile_is_last_test_wet(update->world) &&
               exile_is_slot_period_start(update, SWIMMING_PERIOD)) {
        start_leap(update, true);
    }
    animate_leap(update);
}

/* It hunts worms, and does no damage. Original: red frogman's routine (&a100). */
void bwi_exile_update_red_frogman(exile_update *update) {
    bwi_exile_update_mood(update, EXILE_FROGMAN_PROFILE);
    bwi_exile_avoid_type(update, BW_EXILE_RED_MUSHROOM_BALL);
    bwi_exile_plan_path(update);
    move_frogman(update, RED_MIN_ENERGY);
}

/* Green and invisible frogmen never choose a destination, so they stay at the tile where they
 * spawned. Their touch has the effect of red spores. Original: frogman's routine (&a114). */
void bwi_exile_update_frogman(exile_update *update) {
    if (update->object.type == BW_EXILE_INVISIBLE_FROGMAN)
        update->visible = false;
    if (exile_is_touching_player(update)) {
        bwi_exile_apply_spore_dose(update, false);
        update->object.timer = KICKING_TICKS;
        set_scratch_index(update, EXILE_PLAYER_SLOT);
        bwi_exile_apply_damage(update, EXILE_PLAYER_SLOT, FROGMAN_DAMAGE);
    }
    move_frogman(update, GREEN_MIN_ENERGY);
}

/* One tick in sixteen, the object can jump off the water's surface as if off another object. */
static void apply_surface_support(exile_update *update) {
    uint8_t depth = update->contact.depth;
    bool at_surface = depth > 0 && depth <= EXILE_HALF_TILE;
    if (at_surface)
        update->contact.bumped_y = exile_get_period_byte(update, SWIMMING_PERIOD);
    set_scratch_index(update, at_surface ? update->contact.bumped_y : depth - 1);
}

static void play_squeak(exile_update *update) {
    uint8_t distance =
        bwi_exile_get_view_distance(update->game, &update->world->objects[update->slot]);
    if (distance < SQUEAK_RANGE && SQUEAK_RANGE - distance >= update->world->random[2])
        bwi_exile_play_sound(update, BW_EXILE_SOUND_SQUEAK);
}

static void move_crawler(exile_update *update, uint8_t damage) {
    bw_exile_object *object = &update->object;
    uint8_t random_byte = exile_next_random(update);
    object->state &= ~EXILE_DIG_REQUESTED;
    if (random_byte >= DIG_THRESHOLD || exile_is_last_test_wet(update->world))
        object->state |= EXILE_DIG_REQUESTED;
    if (exile_is_touching_target(update)) {
        object->timer = BITING_TICKS;
        bwi_exile_apply_damage(update, object->touching, damage);
    }
    apply_surface_support(update);
    bool is_chasing = exile_has_seen_target(update);
    if (is_chasing)
        play_squeak(update);
    bool jumped = bwi_exile_walk_to_destination(update, EXILE_GAIT_WORM,
                                                is_chasing ? CHASING_SPEED : CRAWLING_SPEED);
    if (jumped)
        object->timer = JUMP_TICKS;
    set_scratch_carry(update, !jumped);
}

/* Original: crawler update (&ab08). */
static void update_crawler(exile_update *update, uint8_t first_choice, uint8_t second_choice,
                           uint8_t damage) {
    bwi_exile_select_target_periodically(update, first_choice, second_choice);
    bwi_exile_plan_path(update);
    if (!bwi_exile_update_burrowing(update))
        move_crawler(update, damage);
    bwi_exile_face_motion(update, EXILE_ONE_IN_4);
    update->inverted =
        to_int8(update->object.vy - INVERTED_VY_LIMIT - !get_scratch_carry(update)) < 0;
    update->object.timer |= exile_get_slot_clock(update) / 2 & 2;
    animate_leap(update);
}

/* It flees from frogmen and the player. Original: worm's routine (&9ea7). */
void bwi_exile_update_worm(exile_update *update) {
    update_crawler(update, BW_EXILE_RED_FROGMAN | EXILE_OR_PLAYER, BW_EXILE_GREEN_FROGMAN, 0);
    update->object.target |= EXILE_FLEEING;
}

/* Original: maggot's routine (&aafc). */
void bwi_exile_update_maggot(exile_update *update) {
    update->object.energy %= EXILE_HALF_ENERGY;
    update_crawler(update, BW_EXILE_CREW_MEMBER | EXILE_OR_PLAYER, BW_EXILE_WHITE_BIRD,
                   MAGGOT_DAMAGE);
}
