/* Missile tactics, which run every tick. */
#include "core/elite/bubble/memory.h"
#include "core/elite/bubble/player.h"
#include "core/elite/tactics/steering.h"

enum {
    DIRECT_HIT_DAMAGE = 250,
    BLAST_DAMAGE = 80,
    ECM_PROBABILITY = 16,
    BLAST_RANGE = 256,
    /* Read from beyond the end of the table. */
    PLANET_POINTS = 22800,
    CRATER_POINTS = 60432,
    AI_AT_STATION = ELITE_AI_ACTIVE | ELITE_STATION_SLOT << 1
};

/* For a `slot` out of range the original would follow an invalid pointer; this returns zeros. */
static bw_elite_ship get_target_block(const elite_update *update, unsigned slot) {
    return slot < update->version->slot_count ? bwi_elite_get_block(update->bubble, slot)
                                              : (bw_elite_ship){0};
}

/* The Master looks up the target's slot number as if it were a type. The NES fixes that, and
 * doubles the points. */
static unsigned get_missile_kill_points(const elite_update *update, unsigned slot,
                                        bool has_no_kill) {
    unsigned type = BW_ELITE_PLATE;
    if (!update->version->nes_flight_loop)
        return bwi_elite_get_kill_points(has_no_kill ? type : slot);
    if (!has_no_kill)
        type = slot < update->version->slot_count ? update->bubble->slots[slot] : BW_ELITE_EMPTY;
    if (elite_is_planet(type))
        return type == BW_ELITE_PLANET ? PLANET_POINTS : CRATER_POINTS;
    return 2 * bwi_elite_get_kill_points(type);
}

/* The blast is intended to damage a nearby player, but only the low bytes are tested. */
static void detonate_missile(elite_update *update, unsigned points, bool carry) {
    const uint32_t *position = update->ship.position;
    if (get_low_byte(position[AXIS_X] | position[AXIS_Y] | position[AXIS_Z]) == 0) {
        bwi_elite_damage_player(update, BLAST_DAMAGE, carry);
        if (update->bubble->player.dead)
            return;
    }
    bwi_elite_score_kill(update, points);
    update->ship.flags |= BW_ELITE_KILLED;
}

/* Steers towards the target at `offset`. Returns the course's `facing`. */
static int steer_to_target(elite_update *update, const uint32_t offset[AXIS_COUNT]) {
    elite_course course = bwi_elite_compute_course(update, offset);
    bwi_elite_reverse_course(update, &course);
    bwi_elite_follow_course(update, &course);
    return elite_decode_signed8(course.facing);
}

// @decision BW_ELITE_MISSILE_HITS_PLAYER
// @decision BW_ELITE_MISSILE_CHASES_PLAYER
static void chase_player(elite_update *update) {
    if (elite_get_range(&update->ship) == 0) {
        update->ship.flags |= BW_ELITE_KILLED;
        OBSERVE_DECISION(update, BW_ELITE_MISSILE_HITS_PLAYER);
        bwi_elite_damage_player(update, DIRECT_HIT_DAMAGE,
                                elite_request_sound(update, BW_ELITE_SOUND_CRASH, false));
    } else if (!update->version->tactics.missiles_use_traits || bwi_elite_apply_traits(update)) {
        int facing = steer_to_target(update, update->ship.position);
        OBSERVE_DECISION(update, BW_ELITE_MISSILE_CHASES_PLAYER, facing);
    }
}

// @decision BW_ELITE_MISSILE_HITS_SHIP
static void hit_ship(elite_update *update, unsigned slot, bw_elite_ship *target) {
    bool has_no_kill = update->ship.ai == AI_AT_STATION;
    if (!has_no_kill && !(target->flags & BW_ELITE_EXPLODING) &&
        slot < update->version->slot_count) {
        target->flags |= BW_ELITE_KILLED;
        bwi_elite_set_block(update->bubble, slot, target);
    }
    OBSERVE_DECISION(update, BW_ELITE_MISSILE_HITS_SHIP, (int32_t)slot, has_no_kill);
    detonate_missile(update, get_missile_kill_points(update, slot, has_no_kill),
                     update->ship.ai >= AI_AT_STATION);
}

// @decision BW_ELITE_MISSILE_SETS_OFF_ECM
// @decision BW_ELITE_MISSILE_CHASES_SHIP
static void chase_ship(elite_update *update) {
    unsigned slot = elite_get_missile_target(update->ship.ai);
    bw_elite_ship target = get_target_block(update, slot);
    uint32_t offset[AXIS_COUNT];
    bool carry = bwi_elite_compute_offset(update, &target, offset);
    if (((offset[AXIS_X] | offset[AXIS_Y] | offset[AXIS_Z]) & MAGNITUDE24) < BLAST_RANGE) {
        hit_ship(update, slot, &target);
        return;
    }
    uint8_t random_byte = elite_draw_random(update, carry).value;
    if (random_byte < ECM_PROBABILITY && target.ai & ELITE_AI_ECM) {
        bwi_elite_start_ecm(update);
        OBSERVE_DECISION(update, BW_ELITE_MISSILE_SETS_OFF_ECM, (int32_t)slot, random_byte);
        return;
    }
    int facing = steer_to_target(update, offset);
    OBSERVE_DECISION(update, BW_ELITE_MISSILE_CHASES_SHIP, (int32_t)slot, facing);
}

// @decision BW_ELITE_MISSILE_JAMMED
void bwi_elite_guide_missile(elite_update *update) {
    if (update->bubble->ecm_ticks) {
        OBSERVE_DECISION(update, BW_ELITE_MISSILE_JAMMED, update->bubble->ecm_ticks);
        detonate_missile(update, get_missile_kill_points(update, 0, true), true);
    } else if (update->ship.ai & ELITE_AI_AT_PLAYER) {
        chase_player(update);
    } else {
        chase_ship(update);
    }
}
