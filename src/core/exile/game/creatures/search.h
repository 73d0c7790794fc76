/* Finding other objects, and selecting one as a target. */
#ifndef BEEBWORLD_CORE_EXILE_GAME_CREATURES_SEARCH_H
#define BEEBWORLD_CORE_EXILE_GAME_CREATURES_SEARCH_H

#include "core/exile/game/game.h"

/* A search has a first choice, which is a type, and a second, which is a type or a family. */
enum {
    EXILE_OR_PLAYER = 0x80, /* added to a first choice: the player also matches */
    EXILE_FAMILY = 0x80,
    EXILE_MISSILES = EXILE_FAMILY | 4,
    EXILE_ROAMERS = EXILE_FAMILY | 6, /* clawed robots, Triax, maggots, gargoyles, imps, birds */
    EXILE_SCENERY = EXILE_FAMILY | 8,
    EXILE_EQUIPMENT = EXILE_FAMILY | 9
};

/* The top bits of an object's `target`. The two highest are how recently the target was seen. */
enum {
    EXILE_FLEEING = 0x20,
    EXILE_TRACKED = 0x40,
    EXILE_RECENTLY_SEEN = 0x80,
    EXILE_IN_VIEW = 0xc0
};

/* Returns the family of `type`. Families are ranges of types. Original: family lookup (&2ddf). */
uint8_t bwi_exile_get_family(uint8_t type);

typedef struct exile_match {
    bool is_valid, is_first_choice;
    uint8_t slot, distance;
} exile_match;

/* Visits the slots in a random order, and usually selects a near match that is in line of sight.
 * Original: search by sight (&3c91). */
exile_match bwi_exile_search_by_sight(exile_update *update, uint8_t first_choice,
                                      uint8_t second_choice);

/* As bwi_exile_search_by_sight, ignoring obstacles. Original: search by distance (&3c93). */
exile_match bwi_exile_search_by_distance(exile_update *update, uint8_t first_choice,
                                         uint8_t second_choice);

/* Returns the number of other objects of `type`. Original: object count (&3c7f). */
uint8_t bwi_exile_count_objects(exile_update *update, uint8_t type);

/* Searches, and makes any match the current object's target. Original: target selection (&3c65). */
exile_match bwi_exile_select_target(exile_update *update, uint8_t first_choice,
                                    uint8_t second_choice);

/* As bwi_exile_select_target, once in sixteen ticks. Returns whether it selected one.
 * Original: periodic target selection (&3c5f). */
bool bwi_exile_select_target_periodically(exile_update *update, uint8_t first_choice,
                                          uint8_t second_choice);

/* Periodically searches for `type`, and flees from any match. Original: avoidance (&3c73). */
void bwi_exile_avoid_type(exile_update *update, uint8_t type);

/* Removes the touched object if it is of `food_type` and in front. Returns whether it did.
 * Original: eating (&3c48). */
bool bwi_exile_eat_touched_object(exile_update *update, uint8_t food_type);

static inline bool exile_is_touching_target(const exile_update *update) {
    return update->object.touching == update->target_slot && update->target_slot < BW_EXILE_SLOTS;
}

static inline bool exile_has_seen_target(const exile_update *update) {
    return (update->object.target & EXILE_RECENTLY_SEEN) != 0;
}

#endif
