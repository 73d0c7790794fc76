/* The parameters in which flight differs between versions. Rules that follow from ships having
 * traits, such as which count as police, use the version's `has_traits` instead. */
#ifndef BEEBWORLD_CORE_ELITE_BUBBLE_RULES_H
#define BEEBWORLD_CORE_ELITE_BUBBLE_RULES_H

#include "beebworld/base.h"

/* Ship spawning. Probabilities and thresholds are out of 256. */
typedef struct elite_spawn_rules {
    uint8_t fighter_distance;   /* on each axis, in units of 256 */
    uint8_t outlaw_probability; /* before the test of the government */
    uint8_t hunter_probability; /* of one bounty hunter instead of a pirate pack */
    uint8_t plans_thargoid_threshold;
    uint8_t trader_speed_mask;    /* a mask on a random byte, ORed into the minimum speed */
    bool draws_random_aggression; /* otherwise the random byte for position is reused */
    bool hunters_spawn_hostile;
    bool has_hermits;
    bool has_cougar;
} elite_spawn_rules;

typedef enum elite_drop_rule : uint8_t {
    ELITE_DROPS_CANISTERS, /* a random count, and only from piloted ships */
    ELITE_DROPS_BY_RANDOM, /* also plates, and splinters from a mined asteroid */
    ELITE_DROPS_BY_TYPE    /* the same, but either a fixed count or none */
} elite_drop_rule;

/* The player's weapons and their effects. */
typedef struct elite_weapon_rules {
    uint8_t laser_recovery;    /* of laser_wait each tick; 0 if the 50 Hz interrupt decrements it */
    uint8_t outer_beam_offset; /* how far above the inner beams the outer two meet */
    elite_drop_rule drop_rule;

    uint8_t particle_shift; /* each increment halves an explosion's particle count */
    bool bomb_flashes;      /* the view turns white */
    bool bomb_draws_bolts;
    bool thargoids_survive_bomb;
    bool armour_stops_bomb;
    bool armour_ignores_shots; /* a shot that does no damage does not anger the ship */
    bool ecm_sound_repeats;
    bool missile_angers_twice;
} elite_weapon_rules;

/* Leaving a system. */
typedef enum elite_witchspace_pod_rule : uint8_t {
    ELITE_POD_IS_FATAL,
    ELITE_POD_IS_RESCUED,
    ELITE_POD_IS_DISABLED
} elite_witchspace_pod_rule;

typedef struct elite_travel_rules {
    uint8_t galactic_countdown;
    uint8_t witchspace_thargoid_count; /* 0 if there are no mis-jumps */
    uint8_t witchspace_dust_count;
    elite_witchspace_pod_rule pod_in_witchspace;
    bool pod_leaves_cobra;
    bool pod_resets_game; /* as for a new commander, except for possessions */
    bool distance_wraps;  /* so that a system on the far side of the chart can be in range */
    bool planet_starts_nearer;
    bool reset_clears_blocks;
    bool reset_clears_pitch;
    bool reset_clears_controls; /* both sticks, the keys and the countdown, but not the rates */
    bool reset_skips_instruments;
} elite_travel_rules;

typedef enum elite_keyboard_scan : uint8_t {
    ELITE_FIRST_KEY,           /* a scan finds only the first of the non-flight keys */
    ELITE_FIRST_KEY_WITH_FUNC, /* the same, on the Electron's keys */
    ELITE_EVERY_KEY
} elite_keyboard_scan;

typedef enum elite_sound_system : uint8_t {
    ELITE_SYSTEM_SOUND, /* the operating system accepts every sound */
    ELITE_QUEUE_BY_PASS,
    ELITE_QUEUE_BY_INTERRUPT
} elite_sound_system;

/* The last thing drawn in a reset, which determines the carry after it. */
typedef enum elite_reset_carry : uint8_t {
    ELITE_CARRY_CLEAR,
    ELITE_CARRY_FROM_SCANNER,
    ELITE_CARRY_FROM_COMPASS
} elite_reset_carry;

/* Unintended scratch bytes and carries of the original that affect play. */
typedef struct elite_scratch_rules {
    uint8_t silent_wreck_energy; /* the accumulator after the sound routine, with sound off */

    uint8_t last_indicator_offset; /* its address offset, if locating a missile indicator can set
                                    * the carry */
    bool roll_carry_affects_pitch;
    bool carry_speeds_laser; /* a clear carry adds 1 to laser_recovery */

    bool hold_counts_carry;        /* when summing the tonnes */
    bool hold_test_omits_new_item; /* the capacity test for gold and similar goods omits the new
                                      item */
    uint8_t one_over_zero;         /* 1 / 0, from the unused logarithm table entry for 0; or 0 */
    elite_reset_carry reset_carry;
    bool sun_skips_first_row; /* of the station's heap */
} elite_scratch_rules;

typedef struct elite_rules {
    elite_keyboard_scan keyboard;
    elite_sound_system sound_system;
    uint8_t dust_count;
    uint8_t min_docking_centring; /* of 96: the minimum z of the direction to the station */
    bool docks_by_planet;         /* its bearing is tested in place of the station's */
    bool has_autopilot;           /* the docking computer steers; otherwise it docks immediately */
    bool dust_reaches_edge;
    elite_spawn_rules spawning;
    elite_travel_rules travel;
    elite_weapon_rules weapons;
    elite_scratch_rules scratch;
} elite_rules;

extern const elite_rules bwi_elite_cassette_rules, bwi_elite_disc_rules, bwi_elite_electron_rules,
    bwi_elite_master_rules, bwi_elite_second_processor_rules;

#endif
