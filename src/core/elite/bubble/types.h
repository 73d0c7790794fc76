/* Ship types: their names, and their blueprints in each version. */
#ifndef BEEBWORLD_CORE_ELITE_BUBBLE_TYPES_H
#define BEEBWORLD_CORE_ELITE_BUBBLE_TYPES_H

#include "core/elite/bubble/version.h"

enum {
    ELITE_MIN_HEAP_SIZE = 9,
    ELITE_MAX_HEAP_SIZE = 253,
    ELITE_DODO_TECH_LEVEL = 10,
    ELITE_SHIP_SET_COUNT = 16
};

static inline bool elite_is_body(unsigned type) {
    return type >= BW_ELITE_PLANET;
}

static inline bool elite_is_planet(unsigned type) {
    return type == BW_ELITE_PLANET || type == BW_ELITE_PLANET_CRATER;
}

/* Whether `type` has its line heap among those that grow down towards the blocks. */
static inline bool elite_has_shared_heap(unsigned type) {
    return type != BW_ELITE_EMPTY && type != BW_ELITE_STATION && !elite_is_body(type);
}

/* Whether `type` uses bw_elite_data's `splinter_h`, if that is not NULL. */
static inline bool elite_is_splinter_h(const bw_elite_bubble *bubble, unsigned type) {
    return type == BW_ELITE_SPLINTER && bubble->ship_set == 'h' - 'a';
}

/* Whether this system's station is the dodo. */
bool bwi_elite_has_dodo(const bw_elite_bubble *bubble);

/* Returns the index in bw_elite_data of the model for `type`: the dodo's, for some stations. */
unsigned bwi_elite_get_model_type(const bw_elite_bubble *bubble, unsigned type);

/* Returns the blueprint of `type`, whether or not the disc's current ship file has it. */
bw_elite_blueprint bwi_elite_get_built_in_blueprint(unsigned version, unsigned type);
bool bwi_elite_is_in_ship_set(unsigned ship_set, unsigned type);

/* Copies the blueprint of `type` from `data`, or else the built-in one; all zero for a body. */
void bwi_elite_load_blueprint(const bw_elite_bubble *bubble, const bw_elite_data *data,
                              unsigned type, bw_elite_blueprint *blueprint);

static inline bw_elite_blueprint elite_get_blueprint(const bw_elite_bubble *bubble,
                                                     const bw_elite_data *data, unsigned type) {
    bw_elite_blueprint blueprint;
    bwi_elite_load_blueprint(bubble, data, type, &blueprint);
    return blueprint;
}

/* False only on disc, if neither the ship file nor `data` supplies `type`. */
bool bwi_elite_has_blueprint(const bw_elite_bubble *bubble, const bw_elite_data *data,
                             unsigned type);
bool bwi_elite_is_blueprint_valid(const bw_elite_blueprint *blueprint, unsigned type);

/* Returns the score for destroying `type` in versions with fractional kills, in 256ths of a
 * kill. */
unsigned bwi_elite_get_kill_points(unsigned type);

#endif
