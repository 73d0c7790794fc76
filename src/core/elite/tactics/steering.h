/* Declarations shared by the tactics files. */
#ifndef BEEBWORLD_CORE_ELITE_TACTICS_STEERING_H
#define BEEBWORLD_CORE_ELITE_TACTICS_STEERING_H

#include "core/bits/observe.h"
#include "core/elite/bubble/random.h"
#include "core/elite/tactics/tactics.h"

#define OBSERVE_DECISION(update, ...)                                                              \
    OBSERVE((update)->observer, BW_ELITE_STAGE_TACTICS, (int32_t)(update)->slot, &(update)->ship,  \
            __VA_ARGS__)

/* A ship's target direction and its steering tolerances. */
typedef struct elite_course {
    uint8_t direction[AXIS_COUNT]; /* XX15 */
    uint8_t facing;                /* CNT: the nose's dot product with it; 36 is directly ahead */
    uint8_t tolerance;             /* RAT2: twice the largest error that causes no turn */
    uint8_t cone;                  /* CNT2: the minimum `facing` at which it accelerates */
    bool attacking;                /* on the NES it then brakes at close range */
} elite_course;

static inline elite_random_result elite_draw_random(elite_update *update, bool carry) {
    return elite_next_random(update->bubble->random, carry);
}

/* The high bytes of the position, ORed together. */
static inline uint8_t elite_get_range(const bw_elite_ship *ship) {
    return get_high_byte(ship->position[AXIS_X] | ship->position[AXIS_Y] | ship->position[AXIS_Z]);
}

/* Returns a course with the default tolerances and no direction. */
elite_course bwi_elite_get_default_course(const elite_update *update);

/* Returns the course in the direction of `offset`. */
elite_course bwi_elite_compute_course(elite_update *update, const uint32_t offset[AXIS_COUNT]);
void bwi_elite_reverse_course(elite_update *update, elite_course *course);

/* VCSUB: sets `offset` to the working copy's position minus that of `other`. Returns the last
 * sum's carry. */
bool bwi_elite_compute_offset(const elite_update *update, const bw_elite_ship *other,
                              uint32_t offset[AXIS_COUNT]);

/* TA15: the first sets the ship's pitch and roll; the second also sets its acceleration. */
void bwi_elite_turn_to_course(elite_update *update, const elite_course *course);
void bwi_elite_follow_course(elite_update *update, const elite_course *course);
/* TA151: computes the `facing` of `course`, then follows it. */
void bwi_elite_steer_along_course(elite_update *update, elite_course *course);
void bwi_elite_steer_to_planet(elite_update *update, elite_course *course);

void bwi_elite_decelerate_ship(elite_update *update);
enum { ELITE_ACCELERATION = 3 };

void bwi_elite_guide_missile(elite_update *update);

/* Applies the behaviour of the ship's traits. Returns true if it should then fight. */
bool bwi_elite_apply_traits(elite_update *update);

/* Launches a ship of `type`, and reports the decision with `random_byte`. */
void bwi_elite_launch_and_report(elite_update *update, unsigned type, uint8_t ai,
                                 uint8_t random_byte);

void bwi_elite_run_combat(elite_update *update);

#endif
