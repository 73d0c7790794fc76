/* Ships' tactics. */
#ifndef BEEBWORLD_CORE_ELITE_TACTICS_TACTICS_H
#define BEEBWORLD_CORE_ELITE_TACTICS_TACTICS_H

#include "core/elite/bubble/loop.h"

/* A ship's `ai`. */
enum {
    ELITE_AI_ECM = 0x01,
    ELITE_AI_AT_PLAYER = 0x40, /* of a missile */
    ELITE_AI_ACTIVE = 0x80,
    ELITE_AI_LAUNCHED = 0xf1, /* of ships launched by stations and carriers */
    ELITE_AI_FIRED = 0xfe     /* of missiles and escape pods launched by ships */
};

static inline unsigned elite_get_missile_target(uint8_t ai) {
    return (ai & MAGNITUDE8) >> 1;
}

/* TACTICS, on the working copy. */
void bwi_elite_run_tactics(elite_update *update);

/* SFS1: launches a ship from the stored block of update->slot. Returns the slot or a
 * bw_elite_refusal. */
int bwi_elite_launch_ship(elite_update *update, unsigned type, uint8_t ai);

/* DOCKIT, on the working copy. The player's docking computer also uses it, with the top bit of
 * update->type set. */
void bwi_elite_steer_to_dock(elite_update *update);

#endif
