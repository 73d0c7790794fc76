/* Fireballs, plasma, lightning and the ship's engine. */
#include "core/exile/art/palette.h"
#include "core/exile/game/creatures/routines.h"
#include "core/exile/game/screen/particles.h"
#include "core/exile/game/sound.h"
#include "core/exile/physics/water.h"

enum {
    PLASMA_FIRE_TICKS = 13, /* ticks */
    FLARE_PERIOD = 16,
    MIN_FLARE_TICKS = 8, /* ticks remaining */
    FLARE_DAMAGE = 90,
    TEMPORARY_FIRE_DAMAGE = 10,
    PERMANENT_FIRE_DAMAGE = 20,
    MOVING_FIRE_DAMAGE = 4,
    LIGHTNING_DAMAGE = 80,
    MAX_BOLT_LENGTH = 4,
    PLASMA_PARTICLES = 3,
    DYING_PARTICLES = 30,
    PLASMA_LOW_ENERGY = 3, /* energy */
    STEAM_LIFT = -4,
    BOLT_TIMEOUT = 256 - 25 /* the timer, which counts down from 0 */
};

enum { DULL = EXILE_PALETTE(BLACK, YELLOW, RED), BRIGHT = EXILE_PALETTE(RED, WHITE, YELLOW) };

void bwi_exile_become_fireball(exile_update *update, uint8_t tick_count) {
    update->object.timer = update->object.energy = tick_count;
    update->target_slot = 0;
    bwi_exile_change_type(update, BW_EXILE_FIREBALL);
}

/* Original: plasma's obstacles (&2003). */
static bool is_plasma_obstacle(uint8_t type) {
    return type != BW_EXILE_BUSH && type != BW_EXILE_EXPLOSION && type != BW_EXILE_FIREBALL;
}

/* Original: fire's obstacles (&1ffc). */
static bool is_fire_obstacle(uint8_t type) {
    return bwi_exile_get_family(type) != EXILE_MISSILES && is_plasma_obstacle(type);
}

/* If `dying`, the particles inherit the ball's velocity. */
static void emit_plasma_particles(exile_update *update, bool dying) {
    exile_emitter emitter = bwi_exile_emitters[EXILE_PLASMA_EMITTER];
    emitter.launch_flags =
        EXILE_AGAINST_MOTION | EXILE_FROM_OBJECT | (dying ? EXILE_INHERITS_VELOCITY : 0);
    exile_emit_from_object(update, &emitter, dying ? DYING_PARTICLES : PLASMA_PARTICLES);
}

static void extinguish_fire(exile_update *update) {
    emit_plasma_particles(update, true);
    exile_mark_for_removal(update);
}

/* Original: plasma ball's routine (&a732). */
void bwi_exile_update_plasma_ball(exile_update *update) {
    const uint8_t *random = update->world->random;
    if (exile_is_touching(update) && is_plasma_obstacle(exile_get_touched_object(update)->type))
        bwi_exile_become_fireball(update, PLASMA_FIRE_TICKS);
    else if (exile_is_last_test_wet(update->world) && !exile_is_random_bit_set(random[0]) &&
             !exile_is_random_bit_set(random[3]))
        extinguish_fire(update);
    else if (bwi_exile_decrement_energy(update))
        exile_mark_for_removal(update);
    else
        emit_plasma_particles(update, update->object.energy < PLASMA_LOW_ENERGY);
}

/* Damages the touched object and takes its velocity. */
static void burn_touched_object(exile_update *update, uint8_t damage) {
    bw_exile_object *object = &update->object;
    if (exile_is_touching_player(update) && exile_has_item(update->game, EXILE_HAS_FIRE_IMMUNITY))
        damage = 0;
    set_scratch_index(update, damage);
    bwi_exile_apply_damage(update, object->touching, damage);
    const bw_exile_object *other = exile_get_touched_object(update);
    set_scratch_byte_and_carry(update, other->type, true);
    if (!is_fire_obstacle(other->type))
        return;
    object->vx = other->vx;
    object->vy = other->vy;
    set_scratch_byte_and_carry(update, (uint8_t)object->vy, other->type > BW_EXILE_FIREBALL);
}

/* Original: burning (&a792). */
static void update_fire(exile_update *update, uint8_t damage) {
    static const uint8_t palettes[] = {DULL, BRIGHT, BRIGHT, BRIGHT, DULL, BRIGHT, DULL, BRIGHT};
    bw_exile_object *object = &update->object;
    bool is_period_start = exile_is_slot_period_start(update, FLARE_PERIOD),
         is_flaring = is_period_start && object->timer >= MIN_FLARE_TICKS;
    set_scratch_byte_and_carry(update, object->touching,
                               is_period_start ? is_flaring : get_scratch_carry(update));
    if (exile_is_touching(update))
        burn_touched_object(update, is_flaring ? FLARE_DAMAGE : damage);

    exile_set_flips(update, exile_next_random(update));
    object->palette = palettes[object->timer % COUNT_OF(palettes)];
    update->polar.angle = EXILE_UPWARDS;
    exile_emit_from_object(update, &bwi_exile_emitters[EXILE_FIREBALL_EMITTER], 1);
}

/* A fireball from the map moves randomly within its tile, and never expires.
 * Original: permanent fire (&a7f4). */
static void update_permanent_fire(exile_update *update) {
    bw_exile_object *object = &update->object;
    uint8_t random_byte = update->world->random[1];
    if (!exile_is_random_bit_set(random_byte)) {
        bwi_exile_cancel_motion(update);
        return;
    }
    enum { OFFSET_COUNT = 16, MIN_OFFSET = 24 };
    uint8_t offset =
        2 * (random_byte % OFFSET_COUNT + exile_get_slot_phase(update, OFFSET_COUNT) + 1);
    carry_result height = add8(offset, get_low_byte(object->y), false);
    height = add8(height.value, MIN_OFFSET, height.carry);
    object->x = update->previous.x;
    object->y = join_bytes(get_high_byte(update->previous.y), height.value);
    object->timer--;
    set_scratch_result(update, height);
    update_fire(update, PERMANENT_FIRE_DAMAGE);
}

/* A fireball that an object's destruction created has the player as its target, and expires.
 * Original: fireball's routine (&a780). */
void bwi_exile_update_fireball(exile_update *update) {
    const uint8_t *random = update->world->random;
    if (exile_is_submerged(update) && exile_is_random_bit_set(random[2]) &&
        exile_is_random_bit_set(random[1]))
        extinguish_fire(update);
    else if (update->target_slot != EXILE_PLAYER_SLOT)
        update_permanent_fire(update);
    else if (to_int8(--update->object.timer) < 0)
        exile_mark_for_removal(update);
    else
        update_fire(update, TEMPORARY_FIRE_DAMAGE);
}

/* It undoes the turn's physics and then moves itself, so it passes through walls.
 * Original: moving fireball's routine (&a7d0). */
void bwi_exile_update_moving_fireball(exile_update *update) {
    bw_exile_object *object = &update->object;
    update_fire(update, MOVING_FIRE_DAMAGE);
    object->x = update->previous.x;
    object->y = update->previous.y;
    /* Unless it is touching the player, it hunts the type whose number equals its vy. */
    uint8_t prey_type = BW_EXILE_PLAYER;
    if (!exile_is_touching_player(update)) {
        object->vx = update->previous.vx;
        object->vy = update->previous.vy;
        prey_type = (uint8_t)object->vy;
    }
    bwi_exile_hunt_in_flight(update, prey_type);

    if (exile_is_last_test_wet(update->world)) {
        object->ay = STEAM_LIFT;
        if (exile_is_submerged(update)) {
            extinguish_fire(update);
            return;
        }
    }
    bwi_exile_apply_acceleration(update);
    bwi_exile_apply_velocity(update);
}

static bool apply_lightning_hit(exile_update *update) {
    if (!exile_is_touching(update) || !is_fire_obstacle(exile_get_touched_object(update)->type))
        return false;
    uint8_t type = exile_get_touched_object(update)->type;
    set_scratch_index(update, bwi_exile_get_family(type) & ~EXILE_FAMILY);
    if (type != BW_EXILE_CHATTER)
        bwi_exile_apply_damage(update, update->object.touching, LIGHTNING_DAMAGE);
    return true;
}

/* `state` is the bolt's length, which is negative once it has begun to shrink.
 * Original: lightning's routine (&9d9e). */
void bwi_exile_update_lightning(exile_update *update) {
    bw_exile_object *object = &update->object;
    int length = to_int8(object->state);
    bool stopped = apply_lightning_hit(update) || exile_has_vertical_contact(update);
    if (stopped && length >= 0)
        length = length ? -length : -2;
    length = --object->timer == BOLT_TIMEOUT ? -MAX_BOLT_LENGTH : to_int8(length + 1);
    if (length == 0) {
        exile_mark_for_removal(update);
        return;
    }
    length = clamp_int(length, -MAX_BOLT_LENGTH, MAX_BOLT_LENGTH);
    object->state = (uint8_t)length;
    bwi_exile_change_sprite(update, EXILE_SPRITE_LIGHTNING_SHORT + abs8(object->state) - 1);

    uint8_t clock = exile_get_slot_clock(update);
    update->inverted = clock % 2;
    update->faces_left = clock / 2 % 2;
    exile_cancel_gravity(update);
    object->vx = update->previous.vx;
    object->vy = update->previous.vy;
}

enum { ENGINE_OFF = 0x03, ENGINE_EXHAUSTED = 2, HIDDEN_FLAME_X = 0x40, MIN_FLAME_X = 0x90 };
enum { BLASTING_PERIOD = 4, FLAME_X_RANGE = 64, HASH_ROTATIONS = 4, MAX_BURN_TICKS = 128 };

static void set_flame(exile_update *update, uint8_t palette, uint8_t x_fraction) {
    update->object.palette = palette;
    update->object.x = join_bytes(get_high_byte(update->object.x), x_fraction);
}

static void run_engine(exile_update *update) {
    const bw_exile_object *object = &update->object;
    const uint8_t *random = update->world->random;
    exile_set_flips(update, random[3] << 1U);
    if (exile_is_touching(update))
        exile_get_touched_object(update)->vx = to_int8(exile_get_touched_object(update)->vx + 1);
    update->polar.angle = EXILE_RIGHTWARDS;
    bwi_exile_emit_particles(update, &bwi_exile_emitters[EXILE_ENGINE_EMITTER], 1,
                             object->x | UINT8_MAX,
                             join_bytes(get_high_byte(object->y), random[2]));

    uint8_t frame = update->world->frame;
    set_scratch_result(update, add8(frame, get_high_byte(object->y), false));
    if ((frame + get_high_byte(object->y)) % BLASTING_PERIOD == 0) {
        bwi_exile_apply_blast(update,
                              (exile_blast){.power = 80, .spread = 20, .does_damage = true});
        bwi_exile_play_sound_variant(update, BW_EXILE_SOUND_RUMBLE, EXILE_RUMBLE_OF_ENGINE);
    }
    /* A hash of the frame counter gives the flame's offset. */
    carry_result hash = {frame, get_scratch_carry(update)};
    for (int i = 0; i < HASH_ROTATIONS; i++)
        hash = rotate_left(hash.value, hash.carry);
    hash = add8(hash.value, frame, hash.carry);
    set_flame(update, BRIGHT, MIN_FLAME_X + hash.value % FLAME_X_RANGE + hash.carry);
}

/* `state` counts the ticks of a burn, which becomes intermittent and after 128 switches off.
 * Original: engine fire's routine (&a8bf). */
void bwi_exile_update_engine_fire(exile_update *update) {
    bw_exile_object *object = &update->object;
    if (update->site_byte & ENGINE_OFF) {
        object->state = update->site_byte & ENGINE_OFF;
    } else {
        if (++object->state >= MAX_BURN_TICKS)
            update->site_byte += ENGINE_EXHAUSTED;
        if (update->world->random[3] >= object->state) {
            run_engine(update);
            return;
        }
    }
    set_flame(update, 0, HIDDEN_FLAME_X);
}
