/* Projectiles, which are destroyed on impact. Their energy is their remaining lifetime. */
#include "core/exile/art/palette.h"
#include "core/exile/game/creatures/routines.h"
#include "core/exile/game/level/level.h"
#include "core/exile/game/screen/particles.h"
#include "core/exile/game/sound.h"

enum {
    PISTOL_DAMAGE = 10,
    CANNONBALL_DAMAGE = 170,
    ACID_DAMAGE = 100,
    BULLET_EXPLOSION_TICKS = 2,
    BALL_EXPLOSION_TICKS = 16,
    RICOCHET_ENERGY_LIMIT = 62, /* energy: it has only just been fired */
    RICOCHET_COST = 21,
    SPORE_PARTICLES = 32
};

typedef struct bullet_parameters {
    uint8_t damage, explosion_ticks;
} bullet_parameters;

/* Original: hit test (&1fe2). */
static bool has_hit_object(const exile_update *update) {
    if (!exile_is_touching(update))
        return false;
    uint8_t type = exile_get_touched_object(update)->type;
    return type != BW_EXILE_EXPLOSION && type != BW_EXILE_BUSH &&
           type != BW_EXILE_RED_CLAWED_ROBOT && type != BW_EXILE_TRIAX;
}

static uint8_t measure_heading(exile_update *update) {
    update->vector = (bw_exile_vector){update->object.vx, update->object.vy};
    return exile_set_polar_from_vector(update);
}

static void explode_bullet(exile_update *update) {
    bwi_exile_play_sound(update, BW_EXILE_SOUND_POP);
    bwi_exile_become_fireball(update, BULLET_EXPLOSION_TICKS);
    bwi_exile_become_explosion(update, BULLET_EXPLOSION_TICKS);
}

/* Six sprites and two flips cover all headings. */
static void orient_to_heading(exile_update *update) {
    static const uint8_t frames[] = {0, 1, 2, 3, 4, 4, 5, 5}; /* from horizontal to vertical */
    uint8_t heading = measure_heading(update);
    uint8_t folded = heading & EXILE_QUARTER_TURN ? (uint8_t)~heading : heading;
    update->inverted = heading >= EXILE_HALF_TURN;
    update->faces_left = folded >= EXILE_HALF_TURN;
    bwi_exile_show_frame(
        update, frames[folded % EXILE_QUARTER_TURN * COUNT_OF(frames) / EXILE_QUARTER_TURN]);
}

/* Original: bullet's flight (&a0d1). */
static void move_bullet(exile_update *update) {
    uint8_t *energy = &update->object.energy;
    if (bwi_exile_decrement_energy(update) ||
        (exile_has_vertical_contact(update) &&
         (*energy >= RICOCHET_ENERGY_LIMIT || *energy < RICOCHET_COST))) {
        explode_bullet(update);
        return;
    }
    if (exile_has_vertical_contact(update))
        *energy -= RICOCHET_COST;
    orient_to_heading(update);
}

/* The original's table of colours has no entry for a red bullet, or for a bullet that has just
 * become an explosion; the last two values are the bytes that it reads instead. */
static uint8_t get_trail_flags(uint8_t type) {
    switch (type) {
    case BW_EXILE_ICER_BULLET:
        return EXILE_GREEN;
    case BW_EXILE_TRACER_BULLET:
        return EXILE_BLUE;
    case BW_EXILE_CANNONBALL:
    case BW_EXILE_DEATH_BALL:
        return EXILE_PARTICLE_CYCLES_COLOUR;
    case BW_EXILE_RED_BULLET:
        return EXILE_PARTICLE_PIERCES;
    default:
        return EXILE_PARTICLE_TALL;
    }
}

/* Emits a particle opposite to the last computed angle. Original: trail (&a376). */
static void emit_trail(exile_update *update) {
    update->polar.angle ^= EXILE_HALF_TURN;
    exile_emitter trail = bwi_exile_emitters[EXILE_TRAIL_EMITTER];
    trail.flags = get_trail_flags(update->object.type);
    exile_emit_from_object(update, &trail, 1);
}

/* Original: trailing bullet (&a360). */
static void move_bullet_with_trail(exile_update *update, bullet_parameters parameters) {
    set_scratch_index(update, parameters.damage);
    if (!has_hit_object(update)) {
        move_bullet(update);
        emit_trail(update);
        return;
    }
    bwi_exile_explode_object(update, parameters.explosion_ticks);
    update->object.vx = update->object.vy = 0;
    bwi_exile_apply_damage(update, update->object.touching, parameters.damage);
}

/* Original: pistol bullet's routine (&a0b8). */
void bwi_exile_update_pistol_bullet(exile_update *update) {
    if (has_hit_object(update)) {
        bwi_exile_apply_damage(update, update->object.touching, PISTOL_DAMAGE);
        explode_bullet(update);
    } else {
        move_bullet(update);
    }
}

/* Original: icer bullet's routine (&a35c). */
void bwi_exile_update_icer_bullet(exile_update *update) {
    move_bullet_with_trail(update, (bullet_parameters){.damage = 20, .explosion_ticks = 2});
}

/* It homes on its target, as a bird does. Original: red bullet's routine (&9fe7). */
void bwi_exile_update_red_bullet(exile_update *update) {
    move_bullet_with_trail(update, (bullet_parameters){.damage = 30, .explosion_ticks = 6});
    bwi_exile_update_flight(update);
}

/* It homes on its target, and never expires. Original: tracer's routine (&a2b1). */
void bwi_exile_update_tracer(exile_update *update) {
    if (update->object.energy != UINT8_MAX)
        update->object.energy++;
    move_bullet_with_trail(update, (bullet_parameters){.damage = 15, .explosion_ticks = 8});
    bwi_exile_update_flight(update);
}

/* Original: death ball's routine (&9fcf). */
void bwi_exile_update_death_ball(exile_update *update) {
    if (has_hit_object(update) || exile_has_vertical_contact(update)) {
        bwi_exile_explode_object(update, BALL_EXPLOSION_TICKS);
    } else if (bwi_exile_decrement_energy(update)) {
        bwi_exile_explode_object(update, 0);
    } else {
        measure_heading(update);
        emit_trail(update);
    }
}

/* A death ball that ignores gravity, and does damage before it explodes.
 * Original: cannonball's routine (&9fc3). */
void bwi_exile_update_cannonball(exile_update *update) {
    exile_cancel_gravity(update);
    if (has_hit_object(update))
        bwi_exile_apply_damage(update, update->object.touching, CANNONBALL_DAMAGE);
    bwi_exile_update_death_ball(update);
}

/* A red slime's acid. It turns a yellow slime into coronium.
 * Original: red drop's routine (&a436). */
void bwi_exile_update_red_drop(exile_update *update) {
    if (exile_is_touching(update)) {
        bw_exile_object *other = exile_get_touched_object(update);
        if (other->type == BW_EXILE_RED_SLIME)
            return;
        if (other->type == BW_EXILE_YELLOW_SLIME) {
            other->type = BW_EXILE_CORONIUM_BOULDER;
            return;
        }
        if (other->type != BW_EXILE_PIRANHA) {
            bwi_exile_play_sound_variant(update, BW_EXILE_SOUND_POP, EXILE_POP_OF_ACID);
            bwi_exile_apply_damage(update, update->object.touching, ACID_DAMAGE);
        }
    } else if (!exile_has_vertical_contact(update)) {
        return;
    }
    bwi_exile_play_sound(update, BW_EXILE_SOUND_HIGH_BEEP);
    bwi_exile_become_explosion(update, 0);
}

/* Fire turns it into a coronium crystal; any other contact may burst it.
 * Original: mushroom ball's routine (&a335). */
void bwi_exile_update_mushroom_ball(exile_update *update) {
    if (exile_is_touching_type(update, BW_EXILE_FIREBALL)) {
        bwi_exile_change_type(update, BW_EXILE_CORONIUM_CRYSTAL);
        return;
    }
    bool can_burst = exile_is_touching(update) || bwi_exile_decrement_energy(update);
    if (!can_burst || exile_is_random_bit_set(update->world->random[2]))
        return;
    bool is_blue = update->object.palette & 1;
    bwi_exile_release_spores(update, update->object.touching, is_blue);
    set_scratch_carry(update, true);
    bwi_exile_emit_around_object(update, EXILE_SPARKLE_EMITTER, SPORE_PARTICLES);
    exile_mark_for_removal(update);
}

/* Invisible debris, which the wind moves. Original: debris's routine (&a42e). */
void bwi_exile_update_debris(exile_update *update) {
    if (bwi_exile_decrement_energy(update))
        exile_mark_for_removal(update);
}
