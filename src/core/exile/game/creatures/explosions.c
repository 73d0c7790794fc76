/* Explosions, and other forces that act on every object in line of sight. */
#include "core/exile/game/creatures/routines.h"
#include "core/exile/game/level/level.h"
#include "core/exile/game/screen/particles.h"

enum {
    EXPLOSION_TIMER_START = 0xce, /* counts up to 0 */
    PARTICLE_COUNT = 10,
    EXPLOSION_PALETTE_MASK = 0x13, /* a mask of palette bits */
    POWER_PER_TICK = 4,
    MIN_DAMAGING_TICKS = 8, /* ticks remaining */
    MIN_DAMAGING_IMPULSE = 4,
    STEPS_PER_TILE = 8
};

void bwi_exile_start_explosion_timer(bw_exile_game *game) {
    game->story.explosion_timer = EXPLOSION_TIMER_START;
}

void bwi_exile_become_explosion(exile_update *update, uint8_t tick_count) {
    update->object.site = tick_count;
    update->object.type = BW_EXILE_EXPLOSION;
    bwi_exile_start_explosion_timer(update->game);
}

void bwi_exile_explode_object(exile_update *update, uint8_t tick_count) {
    bwi_exile_play_sound(update, BW_EXILE_SOUND_EXPLOSION);
    bwi_exile_become_explosion(update, tick_count);
}

/* An impulse that would overflow `velocity` is ignored. */
static void add_impulse(exile_update *update, int8_t *velocity, int8_t impulse) {
    int sum = *velocity + impulse + get_scratch_carry(update);
    set_scratch_result(update,
                       add8((uint8_t)impulse, (uint8_t)*velocity, get_scratch_carry(update)));
    if (sum == exile_clamp_int8(sum))
        *velocity = (int8_t)sum;
}

static void apply_blast_to_slot(exile_update *update, exile_blast blast, uint8_t heading,
                                uint8_t slot) {
    exile_ray_result ray = bwi_exile_cast_ray_to_slot(update, slot, blast.power);
    if (!ray.is_clear)
        return;
    update->polar.angle ^= blast.attracts ? EXILE_HALF_TURN : 0;
    uint8_t offset = update->polar.angle - heading - 1;
    if (offset >= blast.spread && UINT8_MAX - offset >= blast.spread)
        return;

    bw_exile_object *other = &update->world->objects[slot];
    uint8_t weight = exile_get_body(update->data, other).weight;
    carry_result resistance = add8(2 * weight + STEPS_PER_TILE, ray.distance, false);
    carry_result difference = sub8(resistance.value, blast.power, resistance.carry);
    if (difference.carry)
        return;
    uint8_t impulse = (uint8_t)~difference.value;
    set_scratch_index(update, slot);
    if (blast.does_damage && impulse >= MIN_DAMAGING_IMPULSE)
        bwi_exile_apply_damage(update, slot, (uint8_t)(2 * impulse));
    if (weight == BW_EXILE_FIXED_WEIGHT)
        return;
    exile_set_vector_from_polar(update, impulse / 2);
    add_impulse(update, &other->vy, update->vector.y);
    add_impulse(update, &other->vx, update->vector.x);
}

void bwi_exile_apply_blast(exile_update *update, exile_blast blast) {
    set_scratch_search_bits(update, blast.spread);
    uint8_t heading = update->polar.angle;
    for (int slot = BW_EXILE_SLOTS - 1; slot >= 0; slot--)
        if (slot != update->slot)
            apply_blast_to_slot(update, blast, heading, (uint8_t)slot);
    set_scratch_index(update, 0);
}

/* Returns the tile count from the tile before `centre_tile` to the one after it. In row or
 * column 0 the first has wrapped, and is the only one. In the last the original never
 * terminates, and this returns the usual three. */
static int count_tiles_to_activate(uint8_t centre_tile) {
    return centre_tile == 0 ? 1 : 3;
}

/* Spawns the objects of nearby doors and nests, as drawing them would, so that they can be hit. */
static void activate_nearby_tiles(exile_update *update) {
    uint8_t column = get_high_byte(update->object.x), row = get_high_byte(update->object.y);
    update->tile_purpose = EXILE_FOR_DRAWING;
    update->tile.x = column - 1;
    for (int columns_left = count_tiles_to_activate(column); columns_left > 0;
         columns_left--, update->tile.x++) {
        update->tile.y = row - 1;
        for (int rows_left = count_tiles_to_activate(row); rows_left > 0;
             rows_left--, update->tile.y++)
            bwi_exile_visit_tile(update);
    }
}

void bwi_exile_update_explosion(exile_update *update) {
    bw_exile_object *object = &update->object;
    const uint8_t *random = update->world->random;
    activate_nearby_tiles(update);
    object->palette = random[1] & EXPLOSION_PALETTE_MASK;
    exile_emit_from_object(update, &bwi_exile_emitters[EXILE_EXPLOSION_EMITTER], PARTICLE_COUNT);
    if (object->site == 0) {
        exile_mark_for_removal(update);
        return;
    }
    /* The blast weakens each tick, and is intermittent in its last ticks. */
    if (--object->site > random[3] % MIN_DAMAGING_TICKS)
        bwi_exile_apply_blast(update,
                              (exile_blast){.power = (uint8_t)(POWER_PER_TICK * object->site),
                                            .spread = EXILE_FULL_CIRCLE,
                                            .does_damage = object->site >= MIN_DAMAGING_TICKS});
}
