/* The stages of the flight loop, between which the full game inserts its own:
 *
 *     elite_update update = bwi_elite_begin_tick(bubble, data, observer);
 *     for (unsigned slot = 0; bwi_elite_copy_ship(&update, slot); slot +=
 * bwi_elite_finish_ship(&update)) { bwi_elite_move_ship(&update);   (stop if the player is dead)
 *         bwi_elite_store_ship(&update);
 *     }
 *     bwi_elite_try_add_station(&update);
 *     bwi_elite_decrement_counter(&update); */
#ifndef BEEBWORLD_CORE_ELITE_BUBBLE_LOOP_H
#define BEEBWORLD_CORE_ELITE_BUBBLE_LOOP_H

#include "beebworld/elite_game.h"
#include "core/elite/bubble/arithmetic.h"
#include "core/elite/bubble/slots.h"

enum { ELITE_UNLIMITED_TURN = 127 };

typedef struct elite_update {
    bw_elite_bubble *bubble;
    const bw_elite_data *data; /* may be NULL */
    const bw_observer *observer;
    const elite_version *version;
    unsigned slot;                /* XSAV */
    uint8_t type;                 /* TYPE */
    bw_elite_blueprint blueprint; /* XX0 */
    bw_elite_ship ship;           /* INWK, the working copy */

    /* Between a reset and the next read of the sticks, the roll and pitch signs that move ships
     * are negative, regardless of the signs that rotate them. */
    bool signs_reset;

    /* What moving and launching leave in the original's scratch bytes, which the full game
     * reads. */
    bool has_rotated;           /* the last ship moved had a nonzero roll or pitch */
    bool has_saved_parent;      /* set by each launch */
    bw_elite_ship saved_parent; /* the working copy at that launch */

    /* The full game's sound callback, or NULL. It returns the carry, as elite_request_sound does.
     */
    bool (*play_sound)(void *flight, bw_elite_sound sound, bool carry);
    void *flight;
} elite_update;

/* Plays `sound`. Returns the carry after the original's sound routine, given `carry` before it. */
static inline bool elite_request_sound(const elite_update *update, bw_elite_sound sound,
                                       bool carry) {
    return update->play_sound ? update->play_sound(update->flight, sound, carry)
                              : update->version->sound_keeps_carry && carry;
}

/* Part 1. With behaviour on, this also seeds the random state from the planet's position. */
elite_update bwi_elite_begin_tick(bw_elite_bubble *bubble, const bw_elite_data *data,
                                  const bw_observer *observer);

/* Part 4: loads the working copy. Returns false if `slot` is empty or out of range. */
bool bwi_elite_copy_ship(elite_update *update, unsigned slot);

/* MVEIT, with tactics if behaviour is on. Returns early if the tactics kill the player. */
void bwi_elite_move_ship(elite_update *update);

/* The end of part 6: stores the working copy. */
void bwi_elite_store_ship(elite_update *update);

/* Part 12, without the bounty: stores the working copy's energy, then either removes the ship
 * and returns false, or stores its flags and returns true. */
bool bwi_elite_finish_ship(elite_update *update);

/* Part 14, with its tests of the counter and the safe zone but not of witchspace. Returns true
 * if it added the station. */
bool bwi_elite_try_add_station(elite_update *update);

void bwi_elite_decrement_counter(elite_update *update);

/* TIDY: orthonormalises the orientation vectors of `ship`. */
void bwi_elite_tidy_ship(bw_elite_ship *ship);

/* MVS5: rotates `first` and `second` by 1/16 radian in their common plane. */
void bwi_elite_rotate_pair(uint16_t first[AXIS_COUNT], uint16_t second[AXIS_COUNT], bool negative);

#endif
