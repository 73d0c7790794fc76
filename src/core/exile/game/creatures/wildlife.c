/* Birds, wasps and fish. */
#include "core/exile/game/creatures/routines.h"
#include "core/exile/game/sound.h"
#include "core/exile/physics/water.h"

enum { STING_DAMAGE = 24, SWARMER_MAX_HEAL_ENERGY = 10, FISH_ENERGY = 25, MIN_SWIM_DEPTH = 50 };
enum { SCREECH_INTERVAL = 64, FRAME_TICKS = 4, SWARMER_FRAMES = 3, JITTER_PERIOD = 8 };
enum { PIRANHA_SINKING = 4, MAX_JITTER = 16, CRUISING_SPEED = 16, CHASING_SPEED = 32 };

typedef struct bird_parameters {
    uint8_t damage, min_energy;
} bird_parameters;

/* Green, white, red and invisible. */
static const bird_parameters birds[] = {
    {.damage = 0}, {.damage = 3}, {.damage = 64, .min_energy = 30}, {.damage = 20}};

static uint8_t advance_animation_frame(exile_update *update, uint8_t frame_count) {
    return bwi_exile_advance_animation(update, frame_count * FRAME_TICKS, EXILE_SLOW_ANIMATION) /
           FRAME_TICKS;
}

void bwi_exile_hunt_in_flight(exile_update *update, uint8_t prey_type) {
    bwi_exile_select_target_periodically(update, prey_type, BW_EXILE_PLAYER);
    bwi_exile_avoid_type(update, BW_EXILE_FIREBALL);
    bwi_exile_update_flight(update);
}

/* The red bird's call is the pod whistle, which deactivates Chatter. */
static void play_bird_call(exile_update *update) {
    const bw_exile_object *object = &update->object;
    if (object->type == BW_EXILE_RED_BIRD) {
        if (update->world->random[1] == 0)
            bwi_exile_play_pod_whistle(update);
        return;
    }
    set_scratch_byte(update,
                     object->type == BW_EXILE_INVISIBLE_BIRD ? object->state : update->site_byte);
    if (exile_next_random(update) % SCREECH_INTERVAL == 0)
        bwi_exile_play_sound_variant(update, BW_EXILE_SOUND_SCREECH, EXILE_SCREECH_OF_BIRD);
}

/* `state` has a bit for each of the last eight ticks in which the bird was damaged. While any is
 * set it is stunned, and visible. Original: bird's routine (&a2ce). */
void bwi_exile_update_bird(exile_update *update) {
    static const uint8_t frames[] = {0, 1, 2, 3, 2};
    bw_exile_object *object = &update->object;
    const bird_parameters *parameters = &birds[object->type - BW_EXILE_GREEN_BIRD];
    if (object->type == BW_EXILE_INVISIBLE_BIRD && object->state == 0)
        update->visible = false;
    play_bird_call(update);
    set_scratch_index(update, object->type);
    if (exile_is_touching_player(update))
        bwi_exile_apply_damage(update, EXILE_PLAYER_SLOT, parameters->damage);
    bwi_exile_apply_min_energy(update, parameters->min_energy);
    object->energy %= EXILE_HALF_ENERGY;

    object->state = rotate_right(object->state, exile_is_damaged(update)).value;
    if (object->state != 0) {
        bwi_exile_apply_water_drag(update);
        return;
    }
    bwi_exile_show_frame(update, frames[advance_animation_frame(update, sizeof frames)]);
    bwi_exile_eat_touched_object(update, BW_EXILE_WASP);
    bwi_exile_hunt_in_flight(update, BW_EXILE_WASP);
}

/* Runs half of the time. The original passes no second choice, so the creature also targets its
 * own type. */
static void select_hive_or_player(exile_update *update, uint8_t hive_type) {
    const uint8_t *random = update->world->random;
    set_scratch_carry(update, false);
    if (!exile_is_random_bit_set(random[2] << 1))
        bwi_exile_select_target_periodically(
            update, update->object.state >= random[1] ? hive_type : BW_EXILE_PLAYER,
            update->object.type);
}

static void try_sting(exile_update *update) {
    uint8_t random_byte = exile_next_random(update);
    if (random_byte != 0) {
        if (random_byte < update->object.state || !exile_is_touching_player(update))
            return;
        bwi_exile_apply_damage(update, EXILE_PLAYER_SLOT, STING_DAMAGE);
    }
    bwi_exile_play_sound_variant(update, BW_EXILE_SOUND_BUZZ, EXILE_BUZZ_OF_STING);
}

/* Adds a random acceleration on one axis. */
static void add_random_acceleration(exile_update *update) {
    int8_t *acceleration =
        exile_next_random(update) & EXILE_Y_INDEX ? &update->object.ay : &update->object.ax;
    carry_result jitter =
        sub8(update->world->random[2] % (2 * MAX_JITTER), MAX_JITTER, get_scratch_carry(update));
    *acceleration = to_int8(*acceleration + jitter.value + jitter.carry);
}

/* A wasp or a piranha. `state` is its passivity: the probability that it targets its hive, and
 * that it does not sting. Original: swarmer's routine (&abcb). */
void bwi_exile_update_swarmer(exile_update *update) {
    bw_exile_object *object = &update->object;
    bool is_wasp = object->type == BW_EXILE_WASP;
    update->inverted = is_wasp;
    if (!is_wasp)
        object->ay = PIRANHA_SINKING;
    exile_cancel_gravity(update);

    select_hive_or_player(update, is_wasp ? BW_EXILE_LARGE_HIVE : BW_EXILE_SMALL_HIVE);
    bwi_exile_plan_path(update);
    try_sting(update);
    bwi_exile_show_frame(update, advance_animation_frame(update, SWARMER_FRAMES));
    bwi_exile_face_motion(update, EXILE_ALWAYS);

    /* A wasp in water or a piranha in air cannot steer, unless it touches the ground. */
    if (is_wasp == exile_is_last_test_wet(update->world) && !exile_has_vertical_contact(update))
        return;
    bwi_exile_steer_to_destination(
        update, (exile_steering){.speed = 48, .max_step = 24, .correction_chance = 40});
    if (exile_is_period_start(update, JITTER_PERIOD)) {
        add_random_acceleration(update);
        if (object->energy < SWARMER_MAX_HEAL_ENERGY)
            bwi_exile_increment_energy(update);
    }
}

/* Original: big fish's routine (&a3fe). */
void bwi_exile_update_big_fish(exile_update *update) {
    bwi_exile_eat_touched_object(update, BW_EXILE_PIRANHA);
    bwi_exile_apply_min_energy(update, FISH_ENERGY);
    if (update->contact.depth < MIN_SWIM_DEPTH)
        return;
    bwi_exile_select_target_periodically(update, BW_EXILE_PIRANHA, BW_EXILE_PIRANHA);
    bwi_exile_plan_path(update);
    uint8_t speed = exile_has_seen_target(update) ? CHASING_SPEED : CRUISING_SPEED;
    bwi_exile_steer_to_destination(
        update, (exile_steering){.speed = speed, .max_step = 2, .correction_chance = UINT8_MAX});
    bwi_exile_face_motion(update, EXILE_ONE_IN_4);
}
