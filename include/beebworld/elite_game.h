/* The full game of flight in Elite, for every version but the NES: the bubble, the player's
 * controls and weapons, ship spawning, and travel between systems.
 *
 *     bw_elite_game game;
 *     bw_elite_game_init(&game, BW_ELITE_CASSETTE);
 *     bw_elite_game_start(&game, NULL, 0, 7, BW_ELITE_LAUNCHED);       (Lave)
 *     while (bw_elite_game_tick(&game, NULL, BW_ELITE_KEY_FIRE, NULL))
 *         ...
 *
 * A game is a value type: copy it by assignment. The rules for changing `bubble` are in elite.h;
 * it also holds the player's speed, shields, energy, cargo, equipment and legal status. */
#ifndef BEEBWORLD_ELITE_GAME_H
#define BEEBWORLD_ELITE_GAME_H

#include "elite.h"
#include "timing.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Every version but the Master detects only one of the keys from BW_ELITE_KEY_BOMB onwards at a
 * time, and none of them while certain earlier keys are held. */
enum {
    BW_ELITE_KEY_ROLL_LEFT = 1 << 0,
    BW_ELITE_KEY_ROLL_RIGHT = 1 << 1,
    BW_ELITE_KEY_CLIMB = 1 << 2,
    BW_ELITE_KEY_DIVE = 1 << 3,
    BW_ELITE_KEY_FASTER = 1 << 4,
    BW_ELITE_KEY_SLOWER = 1 << 5,
    BW_ELITE_KEY_FIRE = 1 << 6,
    BW_ELITE_KEY_BOMB = 1 << 7,
    BW_ELITE_KEY_ARM_MISSILE = 1 << 8,
    BW_ELITE_KEY_UNARM_MISSILE = 1 << 9,
    BW_ELITE_KEY_FIRE_MISSILE = 1 << 10,
    BW_ELITE_KEY_ECM = 1 << 11,
    BW_ELITE_KEY_JUMP = 1 << 12,
    BW_ELITE_KEY_DOCK = 1 << 13,
    BW_ELITE_KEY_CANCEL_DOCK = 1 << 14, /* not on cassette or Electron */
    BW_ELITE_KEY_FRONT_VIEW = 1 << 15,
    BW_ELITE_KEY_REAR_VIEW = 1 << 16,
    BW_ELITE_KEY_LEFT_VIEW = 1 << 17,
    BW_ELITE_KEY_RIGHT_VIEW = 1 << 18,
    BW_ELITE_KEY_HYPERSPACE = 1 << 19,
    BW_ELITE_KEY_GALACTIC_HYPERSPACE = 1 << 20,
    /* The authors' cheat: held as a countdown ends, it forces a mis-jump. It is the CTRL key, and
     * so makes BW_ELITE_KEY_HYPERSPACE galactic. */
    BW_ELITE_KEY_MIS_JUMP = 1 << 21,
    BW_ELITE_KEY_ESCAPE_POD = 1 << 22
};

enum { /* bits 0-6 are the power; a laser with bit 7 set fires on every tick */
       BW_ELITE_PULSE_LASER = 15,
       BW_ELITE_MINING_LASER = 50,
       BW_ELITE_BEAM_LASER = 128 + 15,
       BW_ELITE_MILITARY_LASER = 128 + 23
};

enum { BW_ELITE_GALAXIES = 8, BW_ELITE_SYSTEMS = 256, BW_ELITE_DUST = 20, BW_ELITE_BOLT = 10 };
enum { BW_ELITE_CHANNELS = 3 };

/* A stardust particle. The high bytes of x and y are its screen position, in sign-magnitude. */
typedef struct bw_elite_speck {
    uint16_t x, y, z;
} bw_elite_speck;

typedef struct bw_elite_game {
    bw_elite_bubble bubble;
    uint32_t cash;          /* tenths of a credit */
    uint8_t galaxy, system; /* both count from 0 */
    uint8_t government;     /* 0 (anarchy) to 7 (corporate state) */
    bool docked;            /* like bubble.player.dead, this ends the flight */

    uint8_t roll_stick, pitch_stick; /* 128 is the centre */
    bool no_damping, no_recentring;

    uint8_t lasers[4]; /* for each view; 0 for none */
    uint8_t missiles;
    uint8_t fuel;       /* tenths of a light year */
    uint8_t hold_limit; /* the hold's capacity in tonnes, plus 2 */
    uint8_t own_ecm;    /* not 0 while the active E.C.M. is the player's */

    uint8_t laser_temperature, cabin_temperature, altitude;
    uint8_t laser_wait;       /* until a pulse laser can fire again */
    uint8_t laser_showing;    /* the power of the shot on screen, or 0 */
    bool laser_fired;         /* in the last tick */
    uint8_t laser_x, laser_y; /* where its beams meet */
    /* The number of 50 Hz interrupts in a tick that has no bw_timing: 1-50. */
    uint8_t frames_per_tick;

    uint8_t quiet_spells; /* spawn opportunities for pirates and hunters to skip */
    uint8_t type_residue; /* the number of the type last updated, which firing a missile reads */
    uint8_t bolt_x[BW_ELITE_BOLT], bolt_y[BW_ELITE_BOLT]; /* the Master's energy bomb on screen */
    bw_elite_speck dust[BW_ELITE_DUST];                   /* a version uses 10 to 20 */
    /* Each vertex as last projected. Some of the original's ships draw lines to a stale one. */
    uint16_t vertex_residue[2 * BW_ELITE_MAX_VERTICES];

    bool escape_pod, galactic_drive; /* fitted */
    bool has_destination;            /* without one, the chart's crosshairs are on `system` */
    uint8_t destination;             /* see bw_elite_game_choose */
    uint8_t countdown;               /* to hyperspace, as on screen; 0 for none */
    uint8_t countdown_ticks;         /* until `countdown` is next decremented */
    bool mis_jumped;                 /* the last jump ended in witchspace */
    bool off_course;                 /* a mis-jump has moved the ship up or down the chart */

    bool sound; /* on by default, as in the game; it affects results, and produces sound events */
    /* The Master and Electron reject a sound while one of higher priority occupies its channel. */
    uint8_t sound_priority[BW_ELITE_CHANNELS];
    uint8_t sound_left[BW_ELITE_CHANNELS]; /* in interrupts; on the Electron, in passes */
    /* On the second processor, not 0 once clipping has reversed a line; later lines are then
     * reversed too. */
    uint8_t swap_residue;
    /* After BW_ELITE_GALACTIC_DRIFT the ship is at no system, and `system` is only the nearest.
     * Until it has a destination, `destination` is the one last selected in the previous galaxy. */
    bool between_stars;
} bw_elite_game;

/* Makes `game` a new commander in an empty bubble: a pulse laser, three missiles, full fuel, 100
 * credits and `sound` on. Returns BW_INVALID for the NES, which has only the bubble. */
BW_API bw_status bw_elite_game_init(bw_elite_game *game, bw_elite_version version);

/* Returns BW_OK if every field of `game` is in range and its bubble agrees with `data`. */
BW_NODISCARD BW_API bw_status bw_elite_game_check(const bw_elite_game *game,
                                                  const bw_elite_data *data);

typedef enum bw_elite_entry {
    BW_ELITE_LAUNCHED, /* the station is just behind, and the planet ahead */
    BW_ELITE_ARRIVED   /* out of hyperspace, far from the planet and the sun */
} bw_elite_entry;

/* Begins a new flight in `system` of `galaxy`, with no other ships. The commander's possessions,
 * shields, legal status and `sound`, and the random state, are preserved. Returns BW_INVALID if
 * an argument is out of range or the bubble is unusable, or BW_WRONG_DATA if it has run on other
 * `data`, and then changes nothing. */
BW_API bw_status bw_elite_game_start(bw_elite_game *game, const bw_elite_data *data,
                                     unsigned galaxy, unsigned system, bw_elite_entry entry);

/* The pre-launch history that affects a first launch. Zero, in `random` or `interrupts`, selects
 * the value measured on the reference machine. */
typedef struct bw_elite_boot {
    uint16_t title_ticks[2]; /* frames drawn on each of the two title screens */
    uint8_t random[4];       /* as the loader left them; random[1] is its reading of a timer */
    uint8_t interrupts;      /* on the Master, the count since the launch sound began */
} bw_elite_boot;

/* Advances `game`, newly initialised by bw_elite_game_init, to the first tick of a player who
 * boots the original and presses f0, with sound on. NULL is a zeroed `boot`. Returns BW_INVALID
 * unless it is the cassette, disc or Master version. */
BW_NODISCARD BW_API bw_status bw_elite_game_boot(bw_elite_game *game, const bw_elite_data *data,
                                                 const bw_elite_boot *boot);

/* Launches from the station with shields and energy restored. Returns BW_INVALID unless docked. */
BW_NODISCARD BW_API bw_status bw_elite_game_launch(bw_elite_game *game, const bw_elite_data *data,
                                                   const bw_observer *observer);

/* Selects `system` of the current galaxy as the destination for BW_ELITE_KEY_HYPERSPACE. Of two
 * adjacent systems, the drive selects the lower number. Returns BW_INVALID during a countdown. */
BW_NODISCARD BW_API bw_status bw_elite_game_choose(bw_elite_game *game, unsigned system);

/* Returns the fuel for a jump to `system` of the current galaxy, in tenths of a light year; or
 * -1 if `system` is out of range or `game` is unusable. */
BW_API int bw_elite_game_distance(const bw_elite_game *game, unsigned system);

/* Returns the subset of `keys` that have no effect because the ship lacks their equipment. */
BW_API uint32_t bw_elite_game_lacks(const bw_elite_game *game, uint32_t keys);

/* Reads `keys` and runs one iteration of the main loop. As in the original, a trader's arrival
 * causes a second pass of the flight loop with the same keys. A bubble that lacks a planet and a
 * sun or station is witchspace, where no ship arrives. Returns false once the player has docked
 * or died, and from then on changes nothing. It also returns false and changes nothing if `game`
 * is unusable or has run on other `data`: bw_elite_game_check distinguishes these. */
BW_API bool bw_elite_game_tick(bw_elite_game *game, const bw_elite_data *data, uint32_t keys,
                               const bw_observer *observer);

/* bw_elite_game_tick with the `interrupts` and `changed_late` of `timing`, which may be NULL.
 * See docs/elite-flight.md. */
BW_API bool bw_elite_game_tick_timed(bw_elite_game *game, const bw_elite_data *data, uint32_t keys,
                                     const bw_timing *timing, const bw_observer *observer);

typedef struct bw_elite_system {
    char name[12]; /* such as "Lave" */
    uint8_t x, y;  /* on the galactic chart */
    uint8_t government, economy, tech_level;
} bw_elite_system;

/* Fills in `description`. Returns BW_INVALID if `galaxy` or `system` is out of range. */
BW_API bw_status bw_elite_describe_system(unsigned galaxy, unsigned system,
                                          bw_elite_system *description);

/* The stages of events, in addition to the bubble's. BW_ELITE_STAGE_PLAYER_DIED has a
 * bw_elite_death as its first value. */
typedef enum bw_elite_game_stage {
    BW_ELITE_STAGE_CONTROLS = 128, /* values: both sticks, then roll, pitch and speed */
    BW_ELITE_STAGE_VIEW,           /* values: the new view */
    BW_ELITE_STAGE_JUMP,           /* values: 1 if it succeeded, 0 if something was too near */
    BW_ELITE_STAGE_MISSILE_LOCKED, /* on `slot`. values: its type */
    BW_ELITE_STAGE_MISSILE_FIRED,  /* values: the target's slot, missiles left, 1 if it jammed */
    BW_ELITE_STAGE_ECM,            /* the player's has been switched on. values: ticks to run */
    BW_ELITE_STAGE_BOMB,           /* it has detonated */
    BW_ELITE_STAGE_LASER,          /* values: power, temperature */
    BW_ELITE_STAGE_LASER_HIT,      /* values: type, power, energy before, aim error, target area */
    BW_ELITE_STAGE_KILL,           /* values: type, 1 if by the bomb */
    BW_ELITE_STAGE_COLLISION,      /* values: type, damage */
    BW_ELITE_STAGE_SCOOP,          /* values: type, bw_elite_item, 1 if the hold had space */
    BW_ELITE_STAGE_DOCKING_CHECK,  /* values: bw_elite_docking, the value, its minimum */
    BW_ELITE_STAGE_DOCKED,         /* the tick ends here. values: 1 if by the computer's key */
    BW_ELITE_STAGE_EXPLOSION,      /* values: the cloud's age and size */
    BW_ELITE_STAGE_BOUNTY,         /* values: type, amount paid, legal status */
    BW_ELITE_STAGE_RECHARGE,       /* values: fore shield, aft shield, energy */
    BW_ELITE_STAGE_ALTITUDE,       /* values: altitude */
    BW_ELITE_STAGE_HEAT,           /* values: cabin temperature, fuel scooped */
    BW_ELITE_STAGE_DUST,           /* values: particles replaced */
    BW_ELITE_STAGE_ARRIVAL,        /* before any ship is added. values: bw_elite_arrival, a
                                    * random byte */
    BW_ELITE_STAGE_SOUND,          /* values: bw_elite_sound, 0 if rejected by priority or else 1,
                                    * and for audio.h a mask of accepted voices and a distance */
    BW_ELITE_STAGE_DRIVE,          /* values: bw_elite_drive, the system, its distance, the fuel */
    BW_ELITE_STAGE_COUNTDOWN,      /* values: the new number */
    BW_ELITE_STAGE_HYPERSPACE,     /* values: the system, fuel used, 1 for a mis-jump, the random
                                    * byte */
    BW_ELITE_STAGE_EMPTIED,        /* after each slot is reported as removed. values: the count */
    BW_ELITE_STAGE_NEW_SKY,        /* before the bodies are added. values: the system's 3 seeds */
    BW_ELITE_STAGE_SHIP_SET,       /* the disc has loaded a ship file. values: its index */
    BW_ELITE_STAGE_ESCAPE,         /* in the pod; the tick ends here */
    BW_ELITE_STAGE_LAUNCH          /* before the bodies are added. values: the system */
} bw_elite_game_stage;

typedef enum bw_elite_death {
    BW_ELITE_OUT_OF_ENERGY,
    BW_ELITE_HIT_STATION,
    BW_ELITE_HIT_PLANET,
    BW_ELITE_BURNT_UP,
    BW_ELITE_STRANDED /* in the cassette's escape pod, in witchspace */
} bw_elite_death;

/* The result of pressing a hyperspace key. */
typedef enum bw_elite_drive {
    BW_ELITE_DRIVE_ENGAGED,
    BW_ELITE_DRIVE_GALACTIC, /* engaged, for that system of the next galaxy */
    BW_ELITE_DRIVE_NO_DESTINATION,
    BW_ELITE_DRIVE_OUT_OF_RANGE,
    BW_ELITE_DRIVE_NOT_FITTED
} bw_elite_drive;

typedef enum bw_elite_sound {
    BW_ELITE_SOUND_LASER,
    BW_ELITE_SOUND_UNDER_FIRE,
    BW_ELITE_SOUND_CRASH,
    BW_ELITE_SOUND_STRIKE, /* of the player's laser */
    BW_ELITE_SOUND_KILL,
    BW_ELITE_SOUND_HIGH_BEEP,
    BW_ELITE_SOUND_LOW_BEEP,
    BW_ELITE_SOUND_LAUNCH, /* of a missile, or of the player */
    BW_ELITE_SOUND_HYPERSPACE,
    BW_ELITE_SOUND_ECM_ON,
    BW_ELITE_SOUND_ECM_OFF,
    BW_ELITE_SOUND_ECM_HUM, /* the Master's, on every tick, instead of those two */
    BW_ELITE_SOUND_BOMB
} bw_elite_sound;

typedef enum bw_elite_docking {
    BW_ELITE_CLEARED_TO_DOCK,
    BW_ELITE_STATION_HOSTILE,
    BW_ELITE_NOT_FACING_SLOT,
    BW_ELITE_OFF_CENTRE,
    BW_ELITE_NOT_LEVEL
} bw_elite_docking;

typedef enum bw_elite_arrival {
    BW_ELITE_NOBODY_ARRIVES,
    BW_ELITE_TRADER_ARRIVES,
    BW_ELITE_JUNK_ARRIVES,
    BW_ELITE_POLICE_ARRIVE,
    BW_ELITE_HUNTER_ARRIVES,
    BW_ELITE_PIRATES_ARRIVE,
    BW_ELITE_THARGOID_ARRIVES,
    BW_ELITE_COUGAR_ARRIVES
} bw_elite_arrival;

#ifdef __cplusplus
}
#endif

#endif
