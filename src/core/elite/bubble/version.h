/* The parameters in which the six versions differ. */
#ifndef BEEBWORLD_CORE_ELITE_BUBBLE_VERSION_H
#define BEEBWORLD_CORE_ELITE_BUBBLE_VERSION_H

#include "beebworld/elite.h"
#include "core/elite/bubble/rules.h"

typedef enum elite_multiplier : uint8_t {
    ELITE_SHIFT_AND_ADD,
    ELITE_LOGARITHMS,     /* the Master's: rounded logarithms and one table of powers */
    ELITE_FINE_LOGARITHMS /* rounded down, with a second table for the half steps */
} elite_multiplier;

/* Which set of blueprints a version has. */
typedef enum elite_blueprint_set : uint8_t {
    ELITE_CASSETTE_BLUEPRINTS,
    ELITE_DISC_BLUEPRINTS,
    ELITE_LATER_BLUEPRINTS
} elite_blueprint_set;

/* The parameters of ships' tactics. */
typedef struct elite_tactics_rules {
    uint8_t max_police; /* the station launches none at or above this count */
    uint8_t police_ai;
    uint8_t
        trader_course_threshold; /* a trader keeps its course if a random byte is at least this */
    uint8_t hermit_traits;       /* after it has launched its ship */
    bool hermits_launch;
    bool anacondas_carry_sidewinders;
    bool launches_drop_traits; /* the new ship keeps only hostile, pirate and docking */
    bool bailing_drops_traits;
    bool steers_after_hit;
    bool missiles_use_traits; /* missiles aimed at the player follow the rules for pilots */
} elite_tactics_rules;

typedef struct elite_version {
    uint8_t slot_count;
    uint8_t block_size, block_stride;
    uint16_t slot_table, address_table; /* FRIN and UNIV */
    uint16_t first_block;               /* K% */
    uint16_t heap_top;                  /* heap_bottom when empty; 0 if there are no heaps */
    uint16_t station_heap;              /* LSO */
    const uint8_t *types;               /* in the version's order, zero-terminated */
    elite_blueprint_set blueprint_set;
    elite_multiplier multiplier;
    uint8_t message_ticks;
    /* A body reads its traits from beyond the end of the table. On disc that is in the station's
     * blueprint, and the second row is for the ship files that have the dodo. */
    uint8_t body_traits[2][3];

    bool has_traits;
    bool has_ship_sets;
    bool dodo_by_tech_level;
    bool hermit_is_junk;
    bool sun_is_static;
    bool ecm_runs_twice;
    bool constrictor_scores; /* 256 kills when it is removed, even by flying out of range */
    bool fractional_kills;
    bool sound_keeps_carry;
    bool nes_flight_loop; /* the NES: slot 1 last, scanner numbers, different range tests */
    elite_tactics_rules tactics;
    const elite_rules *rules; /* NULL if it has only the bubble */
} elite_version;

extern const elite_version bwi_elite_versions[BW_ELITE_VERSIONS];

static inline const elite_version *elite_get_version(const bw_elite_bubble *bubble) {
    return &bwi_elite_versions[bubble->version];
}

static inline uint16_t elite_get_block_address(const elite_version *version, unsigned slot) {
    return (uint16_t)(version->first_block + slot * version->block_stride);
}

/* The inverse of bw_elite_type_number; BW_ELITE_EMPTY if `version` has no such `number`. */
uint8_t bwi_elite_number_to_type(const elite_version *version, unsigned number);

/* NULL-terminated. */
extern const char *const bwi_elite_version_names[];
extern const char *const bwi_elite_view_names[];

#endif
