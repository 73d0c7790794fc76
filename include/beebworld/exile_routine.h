/* A custom routine for an Exile object type.
 *
 *     static void hop(bw_exile_turn *turn) {
 *         if (turn->self->flags & BW_EXILE_SUPPORTED)
 *             turn->self->vy = -24;
 *     }
 *     bw_exile_type types[BW_EXILE_TYPES] = {[BW_EXILE_PIANO] = {.routine = hop}};
 *     bw_exile_data data = {.types = types, .type_count = BW_EXILE_TYPES};
 *
 * bw_exile_game_tick calls it once a tick for each object of the type that is not teleporting,
 * after collisions and before gravity. To replay and roll back exactly, keep all of its state
 * in the object (`state`, `timer`, `tx`, `ty`) and use only bw_exile_turn_random. */
#ifndef BEEBWORLD_EXILE_ROUTINE_H
#define BEEBWORLD_EXILE_ROUTINE_H

#include "exile_game.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Valid only during the call. */
typedef struct bw_exile_turn {
    /* The working copy, which the routine may change. Its entry in `game` is stale until the
     * turn ends. With no energy it is destroyed as its type specifies. An out-of-range type,
     * sprite or target slot is restored. */
    bw_exile_object *self;
    int slot;
    const bw_exile_game *game;
    void *context; /* the type's `routine_context` */
    bool wet;      /* any part of it is in water; never, if its weight is BW_EXILE_FIXED_WEIGHT */
    void *engine;  /* private */
} bw_exile_turn;

/* Runs the game's routine for the object's type. */
BW_API void bw_exile_turn_as_original(bw_exile_turn *turn);

/* Returns the next byte from the game's generator. */
BW_API uint8_t bw_exile_turn_random(bw_exile_turn *turn);

/* Whether `slot` holds an object within 16 tiles, with no ground, closed door or water surface
 * between. */
BW_API bool bw_exile_turn_can_see(bw_exile_turn *turn, int slot);

/* Creates an object of `type` beside this one, with velocity (`vx`, `vy`). Returns its slot, or
 * BW_NO_SLOT if no slot is free or `type` is unknown. */
BW_API int bw_exile_turn_launch(bw_exile_turn *turn, int type, int8_t vx, int8_t vy);

/* Applies `amount` of damage to the object in `slot`, if that is another object. The player's
 * suit protects as usual. */
BW_API void bw_exile_turn_hurt(bw_exile_turn *turn, int slot, uint8_t amount);

/* Removes the object at the end of its turn, without an explosion. The player cannot be removed. */
BW_API void bw_exile_turn_remove(bw_exile_turn *turn);

#ifdef __cplusplus
}
#endif

#endif
