/* Walking, climbing, jumping and burrowing. The low four bits of a walker's `state` are its air
 * time: the ticks since it last stood on walkable ground. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_CREATURES_WALK_H
#define BEEBWORLD_CORE_EXILE_GAME_CREATURES_WALK_H

#include "core/exile/game/game.h"

enum { EXILE_AIR_TIME = 0x0f, EXILE_AIRBORNE = 10, EXILE_DIG_REQUESTED = 0x80 };

typedef struct exile_gait {
    uint8_t max_slope; /* it slips on a slope of this angle or more */
    uint8_t max_acceleration;
    uint8_t shift; /* applied to the difference between its speed and the target speed */
    uint8_t obstacle_jump_chance; /* in 256: it jumps at a wall or a drop, instead of turning */
    uint8_t random_jump_chance;   /* in 256: it jumps on any tick */
} exile_gait;

typedef enum exile_gait_id {
    EXILE_GAIT_PLAYER,
    EXILE_GAIT_FROGMAN,
    EXILE_GAIT_IMP,
    EXILE_GAIT_SLIME,
    EXILE_GAIT_ROBOT,
    EXILE_GAIT_UNUSED,
    EXILE_GAIT_WORM,
    EXILE_GAIT_COUNT
} exile_gait_id;

extern const exile_gait bwi_exile_gaits[EXILE_GAIT_COUNT];
/* The maximum slopes that Triax reads past the table of gaits, by the index of his jet's last
 * particle. */
extern const uint8_t bwi_exile_jet_slopes[BW_EXILE_PARTICLES];

static inline uint8_t exile_get_air_time(const exile_update *update) {
    return update->object.state & EXILE_AIR_TIME;
}

/* Original: airborne test (&3bf3). */
static inline bool exile_is_airborne(const exile_update *update) {
    return exile_get_air_time(update) >= EXILE_AIRBORNE;
}

/* Original: take-off (&2ca9). */
static inline void exile_set_airborne(exile_update *update) {
    update->object.state |= EXILE_AIR_TIME;
}

/* Increments the air time, or clears it on a slope below `max_slope`. For a player who is not
 * upright, call exile_set_airborne instead. Original: air time (&3ad8). */
void bwi_exile_update_air_time(exile_update *update, uint8_t max_slope);

/* Updates the air time and, if that is 0, walks or climbs in the direction of `to_target_x` and
 * `to_target_y` in the game's `leftovers`. Original: stepping (&3b72). */
void bwi_exile_apply_gait(exile_update *update, const exile_gait *gait, uint8_t speed);

/* Steps towards the destination, and turns or jumps at a wall or a drop. Returns whether the
 * object jumped. Original: walking (&3b48). */
bool bwi_exile_walk_to_destination(exile_update *update, exile_gait_id gait_id, uint8_t speed);

/* Jumps towards the destination at `speed`. Original: leaping (&3ac2). */
void bwi_exile_jump_to_destination(exile_update *update, uint8_t speed);

/* Digs if the object is buried, or is on the ground with EXILE_DIG_REQUESTED in its `state`.
 * Returns whether it is digging, or is to be despawned. Original: burrowing (&2a31). */
bool bwi_exile_update_burrowing(exile_update *update);

#endif
