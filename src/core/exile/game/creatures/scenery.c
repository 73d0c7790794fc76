/* Hives, nests and other fixtures. Each one's behaviour is set by its site's byte. */
#include "core/bits/divide.h"
#include "core/exile/art/palette.h"
#include "core/exile/game/creatures/routines.h"
#include "core/exile/game/screen/screen.h"

enum {
    DORMANT = 0x03,
    AGGRESSIVE = 0x20,
    PASSIVE = 0xa0,
    PASSIVE_COLOURS = 0x3b,
    SWARMING_SPEED = 32
};
enum { BREEDING_PERIOD = 4, MAX_SWARM_SIZE = 7, BROOD_SHIFT = 2, NEWEST_SIGNS = 0x07 };

/* The fewer objects of `brood_type` exist, the more likely this is; and it is false with a
 * predator in sight. */
static bool should_hive_spawn(exile_update *update, uint8_t brood_type) {
    const uint8_t *random = update->world->random;
    uint8_t brood_count = bwi_exile_count_objects(update, brood_type);
    uint8_t random_byte = exile_next_random(update);
    return (random_byte & random[0] & random[2] & MAX_SWARM_SIZE) >= brood_count &&
           !bwi_exile_search_by_sight(update, BW_EXILE_BIG_FISH, EXILE_ROAMERS).is_valid;
}

/* A hive that faces left spawns aggressive creatures. */
static void spawn_brood(exile_update *update, uint8_t brood_type) {
    bwi_exile_play_sound(update, BW_EXILE_SOUND_BUZZ);
    update->polar.angle = exile_get_facing_angle(update);
    exile_set_vector_from_polar(update, SWARMING_SPEED);
    int slot = bwi_exile_launch_object(update, brood_type);
    if (slot == BW_NO_SLOT)
        return;
    bw_exile_object *child = &update->world->objects[slot];
    child->target = update->slot;
    child->state = update->faces_left ? AGGRESSIVE : PASSIVE;
    child->palette ^= child->state == PASSIVE ? PASSIVE_COLOURS : 0;
}

/* Original: hive's routine (&a859). */
void bwi_exile_update_hive(exile_update *update) {
    uint8_t brood_type = update->object.state = update->site_byte >> BROOD_SHIFT;
    /* The original passes the minimum energy in the wrong register. The value used is the
     * `touching` byte, or a bearing's signs if one of the brood is touching the hive's back. */
    uint8_t min_energy = update->object.touching;
    if (!bwi_exile_eat_touched_object(update, brood_type) &&
        exile_is_touching_type(update, brood_type))
        min_energy = get_scratch_signs(update) & NEWEST_SIGNS;
    bwi_exile_apply_min_energy(update, min_energy);
    if (exile_is_period_start(update, BREEDING_PERIOD) && !(update->site_byte & DORMANT) &&
        should_hive_spawn(update, brood_type))
        spawn_brood(update, brood_type);
}

/* Half of the time, the nest stops the object that touches it.
 * Original: dense nest's routine (&a426). */
void bwi_exile_update_dense_nest(exile_update *update) {
    if (exile_is_touching(update) && !exile_is_random_bit_set(update->world->random[3])) {
        exile_get_touched_object(update)->vx = update->object.vx;
        exile_get_touched_object(update)->vy = update->object.vy;
    }
}

enum { ANY_TYPE = 0xff, BAITED = 0x80, SKIP_SCAN_PERIOD = 16 };

typedef struct sucking_nest_parameters {
    uint8_t bait, power;
    bool attracts; /* or else it repels */
    uint8_t palette;
} sucking_nest_parameters;

static const sucking_nest_parameters sucking_nests[] = {
    {ANY_TYPE, 80, true, EXILE_PALETTE(CYAN, WHITE, GREEN)},
    {BW_EXILE_STONE_HATCH, 48, false, EXILE_PALETTE(BLUE, CYAN, MAGENTA)},
    {BW_EXILE_WASP, 127, true, EXILE_PALETTE(CYAN, WHITE, MAGENTA)},
    {BW_EXILE_CORONIUM_BOULDER, 64, true, EXILE_PALETTE(MAGENTA, WHITE, RED)},
    {BW_EXILE_PIRANHA, 80, true, EXILE_PALETTE(YELLOW, WHITE, WHITE)},
    {ANY_TYPE, 127, false, EXILE_PALETTE(YELLOW, WHITE, GREEN)},
    {BW_EXILE_CORONIUM_BOULDER, 127, false, EXILE_PALETTE(RED, GREEN, MAGENTA)},
    {BW_EXILE_PIRANHA, 80, false, EXILE_PALETTE(YELLOW, WHITE, CYAN)},
    {BW_EXILE_WORM, 64, true, EXILE_PALETTE(GREEN, YELLOW, GREEN)},
};

/* Returns the nest's new state, which has BAITED set if `bait` is in sight. */
static uint8_t search_for_bait(exile_update *update, uint8_t bait) {
    if (bait == ANY_TYPE)
        return bait;
    uint8_t second_choice = bait == BW_EXILE_CORONIUM_BOULDER ? BW_EXILE_YELLOW_SLIME : bait;
    return (uint8_t)~bwi_exile_search_by_sight(update, bait, second_choice).slot;
}

/* Original: sucking nest's routine (&aa97). */
void bwi_exile_update_sucking_nest(exile_update *update) {
    bw_exile_object *object = &update->object;
    const sucking_nest_parameters *parameters =
        &sucking_nests[get_remainder(update->site_byte, COUNT_OF(sucking_nests))];
    object->palette = parameters->palette;
    if (!exile_is_slot_period_start(update, SKIP_SCAN_PERIOD))
        object->state = search_for_bait(update, parameters->bait);

    enum { LIGHT_DAMAGE = 2, BITE_DAMAGE = 80 }; /* a bite has probability 1/256 */
    uint8_t damage = LIGHT_DAMAGE;
    if (object->state & BAITED) {
        bwi_exile_apply_blast(
            update, (exile_blast){parameters->power, EXILE_FULL_CIRCLE, parameters->attracts});
        update->faces_left = exile_is_random_bit_set(update->world->random[2]);
        damage = update->world->random[2] == BITE_DAMAGE ? BITE_DAMAGE : damage;
    }
    if (exile_is_touching(update)) {
        bwi_exile_play_sound(update, BW_EXILE_SOUND_SUCK);
        bwi_exile_apply_damage(update, object->touching, damage);
    }
}

/* Original: gargoyle's routine (&9e0d). */
void bwi_exile_update_gargoyle(exile_update *update) {
    static const struct {
        uint8_t period, missile;
        int8_t forward_speed, vy;
    } kinds[] = {{16, BW_EXILE_LIGHTNING, 17, -64},
                 {8, BW_EXILE_PLASMA_BALL, 127, 12},
                 {8, BW_EXILE_PLASMA_BALL, 127, 4},
                 {8, BW_EXILE_PLASMA_BALL, 127, -7},
                 {4, BW_EXILE_LIGHTNING, 1, -102}};
    enum { MIN_ENERGY = 90 };
    unsigned kind = get_remainder(update->site_byte, COUNT_OF(kinds));
    if (get_remainder(exile_get_slot_clock(update), kinds[kind].period) == 0)
        bwi_exile_launch_forwards(update, kinds[kind].missile, kinds[kind].forward_speed,
                                  kinds[kind].vy);
    bwi_exile_repair_machine(update, MIN_ENERGY);
}

/* Original: cannon's routine (&9d8b). */
void bwi_exile_update_cannon(exile_update *update) {
    enum { BALL_SPEED = 64 };
    if (bwi_exile_is_signalled(update, BW_EXILE_CANNON_CONTROL))
        bwi_exile_launch_forwards(update, BW_EXILE_CANNONBALL, BALL_SPEED, 0);
    bwi_exile_face_motion(update, EXILE_ONE_IN_16);
}

/* Submerging the machine starts the earthquake and the flood. The world events spawn its
 * maggots. Original: maggot machine's routine (&9e3c). */
void bwi_exile_update_maggot_machine(exile_update *update) {
    enum { STARTED = 0x80, EXPLOSION_TICKS = 128, PERIOD = 64, FLASHING_TICKS = 8 };
    uint8_t phase = update->world->frame % PERIOD;
    set_scratch_index(update, phase);
    if (phase == 0) {
        if (get_high_byte(update->object.y) >= get_high_byte(update->waterline)) {
            update->game->story.earthquake = update->game->story.flood = STARTED;
            bwi_exile_flash_background(update->game);
            bwi_exile_explode_object(update, EXPLOSION_TICKS);
            return;
        }
        bwi_exile_play_sound(update, BW_EXILE_SOUND_SQUEAL);
        exile_reverse_facing(update);
    }
    bwi_exile_set_flash(update, phase < FLASHING_TICKS);
}

/* Despite its weight, the block floats three quarters submerged.
 * Original: giant block's routine (&a039). */
void bwi_exile_update_giant_block(exile_update *update) {
    enum { FLOAT_DEPTH = 3 * EXILE_QUARTER_TILE, LIFT = 2 };
    if (update->contact.depth >= FLOAT_DEPTH)
        update->object.ay = to_int8(update->object.ay - LIFT);
}
