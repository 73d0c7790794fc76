/* Elite's local bubble: the ships, the planet and the sun or station around the player.
 *
 *     bw_elite_bubble bubble;
 *     bw_elite_init(&bubble, BW_ELITE_CASSETTE);
 *     bw_elite_ship viper = bw_elite_new_ship();
 *     viper.position[2] = bw_elite_coordinate(3000);
 *     bw_elite_add(&bubble, NULL, BW_ELITE_VIPER, &viper);
 *     bw_status status = bw_elite_tick(&bubble, NULL, NULL);
 *
 * A bubble is a value type: copy it by assignment. Any field may be read. Change `slots`,
 * `heap_bottom`, `version` and a ship's `heap` only through these functions. Use a bubble with
 * only one bw_elite_data, since it depends on that data's heap sizes.
 *
 * A bubble is unusable if it is only zeroed, or if its version, slots, heaps or positions have
 * values that these functions never produce. Then nothing can be added to it, it draws as empty,
 * and bw_elite_tick and bw_elite_check return BW_INVALID. */
#ifndef BEEBWORLD_ELITE_H
#define BEEBWORLD_ELITE_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum bw_elite_version {
    BW_ELITE_CASSETTE,
    BW_ELITE_DISC,
    BW_ELITE_ELECTRON,
    BW_ELITE_MASTER,
    BW_ELITE_6502SP,
    BW_ELITE_NES,
    BW_ELITE_VERSIONS
} bw_elite_version;

/* Flags for the ways in which a variant of a version differs in play from its reference release. */
typedef enum bw_elite_variant_rule {
    /* The cassette's source disc: a view change resets `laser_wait` instead of `laser_showing`. */
    BW_ELITE_VIEW_READIES_LASER = 1,
    BW_ELITE_HIGH_SCANNER = 2,    /* the NES's NTSC build: the scanner is 6 rows higher */
    BW_ELITE_ONLY_TRADERS = 4,    /* first disc release: traders replace rocks and canisters */
    BW_ELITE_NO_GALACTIC_KEY = 8, /* Acornsoft's Electron release: no galactic hyperspace key */
    /* The cassette's two builds from source: the galactic drive stops between systems, and the
     * bodies are those of the last selected system. In the text sources, its key also selects
     * one. */
    BW_ELITE_GALACTIC_DRIFT = 16,
    BW_ELITE_GALACTIC_KEY_SELECTS = 32,
    /* The second processor's source disc and Executive: all four laser beams meet at one point,
     * and each build has a different logarithm of zero, which affects dust at distance 0. */
    BW_ELITE_BEAMS_MEET = 64,
    BW_ELITE_SOURCE_DISC_DUST = 128,
    BW_ELITE_EXECUTIVE_DUST = 256
} bw_elite_variant_rule;

/* The same in every version. bw_elite_type_number gives a version's own number. */
typedef enum bw_elite_type {
    BW_ELITE_EMPTY,
    BW_ELITE_MISSILE,
    BW_ELITE_STATION,
    BW_ELITE_ESCAPE_POD,
    BW_ELITE_PLATE,
    BW_ELITE_CANISTER,
    BW_ELITE_BOULDER,
    BW_ELITE_ASTEROID,
    BW_ELITE_SPLINTER,
    BW_ELITE_SHUTTLE,
    BW_ELITE_TRANSPORTER,
    BW_ELITE_COBRA_MK3_TRADER,
    BW_ELITE_PYTHON,
    BW_ELITE_BOA,
    BW_ELITE_ANACONDA,
    BW_ELITE_ROCK_HERMIT,
    BW_ELITE_VIPER,
    BW_ELITE_SIDEWINDER,
    BW_ELITE_MAMBA,
    BW_ELITE_KRAIT,
    BW_ELITE_ADDER,
    BW_ELITE_GECKO,
    BW_ELITE_COBRA_MK1,
    BW_ELITE_WORM,
    BW_ELITE_COBRA_MK3_PIRATE,
    BW_ELITE_ASP_MK2,
    BW_ELITE_PYTHON_PIRATE,
    BW_ELITE_FER_DE_LANCE,
    BW_ELITE_MORAY,
    BW_ELITE_THARGOID,
    BW_ELITE_THARGON,
    BW_ELITE_CONSTRICTOR,
    BW_ELITE_LOGO,
    BW_ELITE_COUGAR,
    BW_ELITE_DODO,
    BW_ELITE_COBRA_MK3_HUNTER,
    BW_ELITE_SHIP_TYPES, /* one more than the last ship; the following are bodies */
    BW_ELITE_PLANET = 128,
    BW_ELITE_SUN,
    BW_ELITE_PLANET_CRATER
} bw_elite_type;

enum {
    BW_ELITE_SLOTS = 20,         /* the maximum over all versions */
    BW_ELITE_HEAP_BYTES = 5060,  /* the maximum heap size times the slot count */
    BW_ELITE_STATION_HEAP = 200, /* the station's line heap, which is stored separately */
    BW_ELITE_HOLD = 22,          /* seventeen goods, then five pieces of equipment */
    BW_ELITE_NO_LOCK = 0xff,     /* in missile_lock */
    BW_ELITE_UNIT = 0x6000,      /* 1.0 in an orientation vector */
    BW_ELITE_POSITION_SIGN = 0x800000,
    BW_ELITE_VECTOR_SIGN = 0x8000
};

enum {                           /* bits of a ship's `flags` */
       BW_ELITE_MISSILES = 0x07, /* the missile count */
       BW_ELITE_DRAWN = 0x08,
       BW_ELITE_ON_SCANNER = 0x10,
       BW_ELITE_EXPLODING = 0x20,
       BW_ELITE_FIRING = 0x40,
       BW_ELITE_KILLED = 0x80
};

enum { /* bits of a ship's `traits` */
       BW_ELITE_TRADER = 0x01,
       BW_ELITE_BOUNTY_HUNTER = 0x02,
       BW_ELITE_HOSTILE = 0x04,
       BW_ELITE_PIRATE = 0x08,
       BW_ELITE_DOCKING = 0x10,
       BW_ELITE_INNOCENT = 0x20,
       BW_ELITE_COP = 0x40,
       BW_ELITE_GONE = 0x80 /* docked or scooped; in a type's traits, "has an escape pod" */
};

/* Indices into the player's `hold`. Goods are quantities. Equipment is 0 or BW_ELITE_FITTED,
 * except that a bomb is BW_ELITE_BOMB_FITTED and an energy unit is its extra recharge, 1 or 2. */
typedef enum bw_elite_item {
    BW_ELITE_ITEM_FOOD,
    BW_ELITE_ITEM_TEXTILES,
    BW_ELITE_ITEM_RADIOACTIVES,
    BW_ELITE_ITEM_SLAVES,
    BW_ELITE_ITEM_LIQUOR,
    BW_ELITE_ITEM_LUXURIES,
    BW_ELITE_ITEM_NARCOTICS,
    BW_ELITE_ITEM_COMPUTERS,
    BW_ELITE_ITEM_MACHINERY,
    BW_ELITE_ITEM_ALLOYS,
    BW_ELITE_ITEM_FIREARMS,
    BW_ELITE_ITEM_FURS,
    BW_ELITE_ITEM_MINERALS,
    BW_ELITE_ITEM_GOLD,
    BW_ELITE_ITEM_PLATINUM,
    BW_ELITE_ITEM_GEM_STONES,
    BW_ELITE_ITEM_ALIEN_ITEMS,
    BW_ELITE_ITEM_ECM,
    BW_ELITE_ITEM_FUEL_SCOOPS,
    BW_ELITE_ITEM_ENERGY_BOMB,
    BW_ELITE_ITEM_ENERGY_UNIT,
    BW_ELITE_ITEM_DOCKING_COMPUTER
} bw_elite_item;

enum { BW_ELITE_FITTED = 0xff, BW_ELITE_BOMB_FITTED = 0x7f };

typedef enum bw_elite_view {
    BW_ELITE_FRONT,
    BW_ELITE_REAR,
    BW_ELITE_LEFT,
    BW_ELITE_RIGHT
} bw_elite_view;

/* A ship data block. Signed values are sign-magnitude, because the original distinguishes -0
 * from +0. The axes are the player's: x right, y up, z ahead. */
typedef struct bw_elite_ship {
    uint32_t position[3]; /* 24 bits; see bw_elite_coordinate */
    uint16_t nose[3], roof[3], side[3];
    uint16_t heap; /* the address of its line heap; on the NES, its number on the scanner */
    uint8_t speed;
    uint8_t acceleration; /* two's complement; applied once */
    uint8_t roll, pitch;  /* a sign, and the remaining ticks of rotation; 127 is unlimited */
    uint8_t flags;
    uint8_t ai; /* bit 7: has tactics; 1-6: aggression, or a missile's target; 0: has E.C.M. */
    uint8_t energy;
    uint8_t traits; /* 0 on cassette and Electron */
    uint8_t spare;  /* the NES's 38th byte */
} bw_elite_ship;

typedef struct bw_elite_player {
    uint8_t speed;
    int8_t roll, pitch;                           /* -127..127 */
    bool zero_roll_negative, zero_pitch_negative; /* the sign used while that rate is 0 */
    uint8_t view;
    uint8_t missile_lock; /* a slot, or BW_ELITE_NO_LOCK */
    /* Other ships' tactics read and change the remaining members. */
    uint8_t fore_shield, aft_shield, energy;
    uint8_t legal_status;
    uint8_t missile_armed;
    uint8_t docking_computer;    /* not 0 while it is flying the ship */
    uint8_t missions;            /* bit 1 is set once the Constrictor has left the bubble */
    uint8_t hold[BW_ELITE_HOLD]; /* by bw_elite_item */
    uint16_t kills;
    uint8_t kill_fraction;  /* 256ths, on the Master and NES */
    uint8_t message;        /* the original's number for the message on screen */
    uint8_t message_ticks;  /* until the message is erased */
    uint8_t message_suffix; /* bit 0: it ends with "destroyed" */
    bool dead;              /* a dead player's bubble no longer ticks */
} bw_elite_player;

typedef struct bw_elite_bubble {
    uint8_t version;
    bool behaviour;     /* ships have tactics, and missiles home */
    uint8_t counter;    /* decremented every tick; schedules periodic work */
    uint8_t tech_level; /* 0-14; from 10 up, later versions have the dodo station */
    uint8_t ship_set;   /* disc only: 0-15, for the ship files A to P */
    uint8_t ecm_ticks;  /* not 0 while any ship's E.C.M. is on */
    /* Scratch bytes that the original reads uninitialised, so they hold whatever was last
     * stored: when moving a body, docking a ship, and flying an escape pod on cassette and
     * Electron. */
    uint8_t planet_residue, face_residue, facing_residue;
    uint8_t random[4];
    uint16_t variant_rules; /* of bw_elite_variant_rule */
    bw_elite_player player;
    uint8_t slots[BW_ELITE_SLOTS];       /* types, with no gaps before the first BW_ELITE_EMPTY */
    bw_elite_ship ships[BW_ELITE_SLOTS]; /* an empty slot retains its last block */
    uint16_t heap_bottom;                /* the address of the lowest line heap */
    uint8_t heap[BW_ELITE_HEAP_BYTES];   /* ends at the heap_bottom of an empty bubble */
    uint8_t station_heap[BW_ELITE_STATION_HEAP];
    uint8_t fingerprint[BW_FINGERPRINT_SIZE]; /* of the game data that it has run on */
} bw_elite_bubble;

/* A wireframe. A vertex or edge is omitted when z / 128 exceeds its `visibility` (0-31). */
enum { BW_ELITE_MAX_VERTICES = 42, BW_ELITE_MAX_FACES = 15, BW_ELITE_ANY_FACE = 15 };

typedef struct bw_elite_vertex {
    int16_t at[3];    /* -255..255 */
    uint8_t faces[4]; /* visible if any of these is; BW_ELITE_ANY_FACE is always visible */
    uint8_t visibility;
} bw_elite_vertex;

typedef struct bw_elite_edge {
    uint8_t vertices[2];
    uint8_t faces[2];
    uint8_t visibility;
} bw_elite_edge;

typedef struct bw_elite_face {
    int16_t normal[3]; /* -255..255 */
    uint8_t visibility;
} bw_elite_face;

typedef struct bw_elite_model {
    const bw_elite_vertex *vertices;
    const bw_elite_edge *edges;
    const bw_elite_face *faces;
    uint8_t vertex_count, edge_count, face_count;
    uint8_t dot_distance;       /* a dot once z / 256 is above this */
    uint8_t normal_shift;       /* normals are stored scaled by 2^normal_shift */
    uint8_t gun_vertex;         /* where the laser line starts */
    uint8_t explosion_vertices; /* the number of leading vertices that emit a debris cloud */
} bw_elite_model;

/* A ship type's parameters. */
typedef struct bw_elite_blueprint {
    uint8_t heap_size; /* 9, 13, ... 253: a length byte and four bytes per line; station <= 197 */
    uint8_t max_speed;
    uint8_t energy;
    uint8_t missiles;     /* 0-7 */
    uint8_t laser;        /* 0-31 */
    uint8_t canisters;    /* 0-15: a mask on the number that it drops */
    uint8_t scooped_as;   /* 0-15: the item that it becomes, minus 1; 0 if it cannot be scooped */
    uint8_t traits;       /* of each new ship, except BW_ELITE_DOCKING and BW_ELITE_GONE */
    uint16_t target_area; /* the square of the radius within which a shot hits */
    uint16_t bounty;      /* tenths of a credit */
} bw_elite_blueprint;

/* Read-only, and shared by any number of bubbles. A NULL entry, or a NULL bw_elite_data, selects
 * the built-in data. In a system with the dodo, the station uses the entries for BW_ELITE_DODO. */
typedef struct bw_elite_data {
    const bw_elite_blueprint *blueprints[BW_ELITE_SHIP_TYPES];
    const bw_elite_model *models[BW_ELITE_SHIP_TYPES];
    /* The disc's splinter reads its faces from the bytes after it, which differ in ship file H. */
    const bw_elite_model *splinter_h;
    /* The first 512 bytes of the game's disc, or NULL for zeros. The disc version overwrites its
     * stardust with them when it loads a ship file, and the cassette version boots with them in
     * memory. */
    const uint8_t *catalogue;
    const uint8_t *fingerprint; /* of the game that this data came from; or NULL */
} bw_elite_data;

/* Makes `bubble` empty, with `behaviour` on and the player at rest with full shields. Returns
 * BW_INVALID if `version` is out of range. */
BW_API bw_status bw_elite_init(bw_elite_bubble *bubble, bw_elite_version version);

/* Returns BW_OK if every field of `bubble` is in range and its slots and heaps agree with
 * `data`, BW_WRONG_DATA if it has run on other data, and otherwise BW_INVALID. */
BW_API bw_status bw_elite_check(const bw_elite_bubble *bubble, const bw_elite_data *data);

/* Returns a ship data block at the origin, at rest, with its nose towards -z. */
BW_API bw_elite_ship bw_elite_new_ship(void);

/* These convert a position to and from sign-magnitude. `value` is clamped to -8388607..8388607.
 * A two's complement negative number is not a valid position, and is rejected. */
BW_API uint32_t bw_elite_coordinate(int32_t value);
BW_API int32_t bw_elite_coordinate_value(uint32_t coordinate);

/* These return the name used in scenes and events, such as "viper" or "narcotics"; NULL if
 * `type` or `item` is out of range. */
BW_API const char *bw_elite_type_name(int type);
BW_API const char *bw_elite_item_name(int item);

/* Returns the number of `type` in `version`, or 0 if that version has no such type. */
BW_API unsigned bw_elite_type_number(bw_elite_version version, bw_elite_type type);

/* Copies the blueprint that `type` has in `bubble` to `blueprint`. Returns false if it has none. */
BW_API bool bw_elite_figures(const bw_elite_bubble *bubble, const bw_elite_data *data,
                             bw_elite_type type, bw_elite_blueprint *blueprint);

/* Why a ship was not added. The first three are the original's own checks. */
typedef enum bw_elite_refusal {
    BW_ELITE_NO_SLOT = -1,
    BW_ELITE_NO_BLUEPRINT = -2, /* the disc's current ship file lacks the type */
    BW_ELITE_NO_HEAP_ROOM = -3,
    BW_ELITE_NOT_ALLOWED =
        -4 /* invalid bubble, type, position or blueprint; a body in the wrong slot */
} bw_elite_refusal;

/* Adds `ship` in the first free slot, with the energy, missiles and traits of `type` and an
 * empty heap. A planet may only occupy slot 0, and the sun slot 1 after it. Returns the slot, or
 * a bw_elite_refusal with `bubble` unchanged. */
BW_API int bw_elite_add(bw_elite_bubble *bubble, const bw_elite_data *data, bw_elite_type type,
                        const bw_elite_ship *ship);

/* Replaces the sun with a station made from `ship`, with its nose reversed. Returns 1, or
 * BW_ELITE_NOT_ALLOWED if there is no sun. */
BW_API int bw_elite_add_station(bw_elite_bubble *bubble, const bw_elite_data *data,
                                const bw_elite_ship *ship);

/* Removes the ship in `slot`. Later ships move down a slot; the station is replaced by a new
 * sun. Returns BW_INVALID for a body, an empty slot or an unusable bubble. */
BW_API bw_status bw_elite_remove(bw_elite_bubble *bubble, const bw_elite_data *data, int slot);

/* Runs one pass of the flight loop: moves every ship, removes those that are destroyed or out of
 * range, and adds the station if it is near. Returns BW_INVALID if `bubble` is unusable, or
 * BW_WRONG_DATA if it has run on other `data`, and then changes nothing. Once the player is dead
 * a tick has no effect, which is not an error. */
BW_API bw_status bw_elite_tick(bw_elite_bubble *bubble, const bw_elite_data *data,
                               const bw_observer *observer);

/* Ticks each of `bubble_count` bubbles `tick_count` times. A bubble that bw_elite_tick rejects
 * is skipped, the others still run, and the result is the status of the first that was rejected. */
BW_API bw_status bw_elite_tick_many(bw_elite_bubble *bubbles, size_t bubble_count,
                                    const bw_elite_data *data, uint32_t tick_count);

/* Copies `size` bytes from `address` of the original's memory layout to `bytes`: the slot table,
 * the table of block addresses, the blocks and the line heaps. Other addresses read as 0. */
BW_API void bw_elite_read_memory(const bw_elite_bubble *bubble, uint16_t address, uint8_t *bytes,
                                 size_t size);

/* The stages of events. `subject` is the working copy, a bw_elite_ship, if there is a slot.
 * Stages from 64 up belong to drawing, and from 128 up to the full game. */
typedef enum bw_elite_stage {
    BW_ELITE_STAGE_COPY,        /* the block has been copied out. values: type */
    BW_ELITE_STAGE_TIDY,        /* its vectors are orthonormal again */
    BW_ELITE_STAGE_TACTICS,     /* values: bw_elite_decision, then its two operands */
    BW_ELITE_STAGE_ADVANCE,     /* along its nose. values: the steps in x, y and z */
    BW_ELITE_STAGE_ACCELERATE,  /* values: old speed, acceleration, top speed */
    BW_ELITE_STAGE_ORBIT,       /* its position turned by the player's roll and pitch (values) */
    BW_ELITE_STAGE_APPROACH,    /* values: the player's speed */
    BW_ELITE_STAGE_REORIENT,    /* its vectors turned by the player's roll and pitch (values) */
    BW_ELITE_STAGE_TURN,        /* by its own roll and pitch. values: both, before */
    BW_ELITE_STAGE_WRITE_BACK,  /* the block has been replaced. values: its address */
    BW_ELITE_STAGE_REMOVED,     /* values: type, bw_elite_removal */
    BW_ELITE_STAGE_ADDED,       /* `slot` is the new one. values: type */
    BW_ELITE_STAGE_REFUSED,     /* no slot. values: type, bw_elite_refusal */
    BW_ELITE_STAGE_PLAYER_HIT,  /* values: damage, 1 if from behind, shield and energy left */
    BW_ELITE_STAGE_ITEM_LOST,   /* values: bw_elite_item */
    BW_ELITE_STAGE_PLAYER_DIED, /* the tick ends here */
    BW_ELITE_STAGE_COUNT_DOWN   /* no slot; the tick is over. values: the new counter */
} bw_elite_stage;

typedef enum bw_elite_removal {
    BW_ELITE_TOO_FAR,
    BW_ELITE_BLOWN_UP,
    BW_ELITE_LEFT_SPACE, /* docked or scooped */
    BW_ELITE_TAKEN_OUT,  /* by a step of a scene */
    BW_ELITE_LEFT_BEHIND /* with the rest of the bubble, when the player leaves */
} bw_elite_removal;

/* A ship may make several in one tick. docs/elite-bubble.md lists the operands of each. */
typedef enum bw_elite_decision {
    BW_ELITE_MISSILE_JAMMED,
    BW_ELITE_MISSILE_CHASES_PLAYER,
    BW_ELITE_MISSILE_CHASES_SHIP,
    BW_ELITE_MISSILE_HITS_PLAYER,
    BW_ELITE_MISSILE_HITS_SHIP,
    BW_ELITE_MISSILE_SETS_OFF_ECM,
    BW_ELITE_WAITS,
    BW_ELITE_LAUNCHES,
    BW_ELITE_DRIFTS,
    BW_ELITE_KEEPS_COURSE,
    BW_ELITE_TURNS_ON_OFFENDER,
    BW_ELITE_HEADS_FOR_PLANET,
    BW_ELITE_RESPECTS_SAFE_ZONE,
    BW_ELITE_ROLLS,
    BW_ELITE_BAILS_OUT,
    BW_ELITE_FIRES_MISSILE,
    BW_ELITE_FIRES_AND_MISSES,
    BW_ELITE_FIRES_AND_HITS,
    BW_ELITE_BREAKS_OFF,
    BW_ELITE_FLEES,
    BW_ELITE_ATTACKS,
    BW_ELITE_HEADS_FOR_APPROACH,
    BW_ELITE_HEADS_FOR_SLOT,
    BW_ELITE_LINES_UP,
    BW_ELITE_DOCKS
} bw_elite_decision;

#ifdef __cplusplus
}
#endif

#endif
