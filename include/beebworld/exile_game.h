/* The full game of Exile on top of its physics: the player, every creature and machine, the
 * level's state and the screen. Play follows either edition, bit for bit. */
#ifndef BEEBWORLD_EXILE_GAME_H
#define BEEBWORLD_EXILE_GAME_H

#include "beebworld/exile.h"
#include "beebworld/timing.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The keys held during a tick: any of these, joined with `|`. */
enum {
    BW_EXILE_KEY_LEFT = 1 << 0,
    BW_EXILE_KEY_RIGHT = 1 << 1,
    BW_EXILE_KEY_UP = 1 << 2, /* also jumps */
    BW_EXILE_KEY_DOWN = 1 << 3,
    BW_EXILE_KEY_BOOST = 1 << 4,
    BW_EXILE_KEY_LIE_DOWN = 1 << 5,
    BW_EXILE_KEY_TURN = 1 << 6,
    BW_EXILE_KEY_FIRE = 1 << 7,
    BW_EXILE_KEY_AIM_UP = 1 << 8,
    BW_EXILE_KEY_AIM_DOWN = 1 << 9,
    BW_EXILE_KEY_AIM_CENTRE = 1 << 10,
    BW_EXILE_KEY_PICK_UP = 1 << 11,
    BW_EXILE_KEY_DROP = 1 << 12,
    BW_EXILE_KEY_THROW = 1 << 13,
    BW_EXILE_KEY_STORE = 1 << 14,
    BW_EXILE_KEY_RETRIEVE = 1 << 15,
    BW_EXILE_KEY_REMEMBER = 1 << 16,
    BW_EXILE_KEY_TELEPORT = 1 << 17,
    BW_EXILE_KEY_WHISTLE_1 = 1 << 18,
    BW_EXILE_KEY_WHISTLE_2 = 1 << 19,
    BW_EXILE_KEY_SHIFT = 1 << 20,    /* with a weapon's key: take energy from that weapon */
    BW_EXILE_KEY_WEAPON_0 = 1 << 21, /* weapon n, up to 5, is this shifted left by n */
    BW_EXILE_KEY_LOOK_LEFT = 1 << 27,
    BW_EXILE_KEY_LOOK_RIGHT = 1 << 28,
    BW_EXILE_KEY_LOOK_UP = 1 << 29,
    BW_EXILE_KEY_LOOK_DOWN = 1 << 30
};

enum {
    BW_EXILE_WEAPON_JETPACK,
    BW_EXILE_WEAPON_PISTOL,
    BW_EXILE_WEAPON_ICER,
    BW_EXILE_WEAPON_BLASTER,
    BW_EXILE_WEAPON_PLASMA_GUN,
    BW_EXILE_WEAPON_SUIT,
    BW_EXILE_WEAPONS
};

enum {
    BW_EXILE_NOBODY = 0xff, /* instead of a slot */
    BW_EXILE_POCKETS = 5,
    BW_EXILE_PLACES = 5,
    BW_EXILE_COLLECTABLES = 19,
    BW_EXILE_SECONDARY_SLOTS = 32
};

/* Angles have 256 steps, clockwise from 0 at the right. */
typedef struct bw_exile_player {
    uint32_t keys;          /* those held in the last tick */
    uint8_t tilt;           /* where the head points; 0xc0 is upright */
    uint8_t spin;           /* signed: added to the tilt each tick while stunned */
    bool faces_left;        /* when upright */
    uint8_t stunned;        /* ticks of tumbling left */
    uint8_t jetpack_jammed; /* ticks without thrust left */
    uint8_t jetpack_rolls; /* the last eight reliability tests; it works if the newest, the top bit,
                            * is set */
    uint8_t aim, aim_speed; /* signed: below the horizontal, and its rate of change */
    uint8_t aim_angle;      /* the aim, mirrored to the way that the suit faces */
    uint8_t held;           /* a slot other than 0; nothing if the top bit is set */
    uint8_t blockage;       /* the top bit is set if that object hit something on its last turn */
    uint8_t fired;          /* the slot of a held object that was just fired, or BW_EXILE_NOBODY */
    uint8_t mushrooms[2];   /* ticks of red and of blue spores left */
    uint8_t greeting;       /* counts up to 0, when the welcome speech plays */
    uint8_t eastings;       /* a bit for each of eight ticks, newest on top: east of column 117 */
    bool vanished;          /* halfway through a teleport */
    uint32_t rescues;       /* times that the suit has teleported a dying player: 24 bits */
} bw_exile_player;

typedef struct bw_exile_kit {
    /* Door keys 0-7, weapons 8-13 (the booster stands for the jetpack), then the fire immunity
     * device, the mushroom pill, two whistles and the radiation pill. Owned if the top bit is set.
     */
    uint8_t collected[BW_EXILE_COLLECTABLES];
    uint8_t weapon; /* the selected one */
    uint16_t energy[BW_EXILE_WEAPONS];
    uint8_t reload;  /* counts down; at 0 a held fire key shoots again */
    uint8_t blaster; /* counts up from a negative number while the blaster discharges */
    uint8_t bells;   /* bell sounds of the energy gauge still to play */
    uint8_t pockets[BW_EXILE_POCKETS], pockets_used; /* object types */
    uint8_t retrievals; /* a history; a pocket is about to be emptied if the top bit is clear */
    /* Teleport destinations, in tiles: a ring of four, and one for when the ring is empty. */
    uint8_t place_x[BW_EXILE_PLACES], place_y[BW_EXILE_PLACES];
    uint8_t next_place, places_remembered;
} bw_exile_kit;

/* Loose objects that are too far away to be simulated. Row 0 marks an empty entry. */
typedef struct bw_exile_secondary {
    uint8_t type[BW_EXILE_SECONDARY_SLOTS];
    uint8_t x[BW_EXILE_SECONDARY_SLOTS], y[BW_EXILE_SECONDARY_SLOTS]; /* tiles */
    uint8_t detail[BW_EXILE_SECONDARY_SLOTS]; /* top bits: 4 of energy, 2 of each fraction */
    uint8_t next, shuffle;                    /* one entry is tested each tick, in a random order */
    uint8_t travelled;                        /* when this overflows, all entries are tested */
} bw_exile_secondary;

/* The state of the world events. */
typedef struct bw_exile_story {
    uint8_t door_timer, explosion_timer;
    uint8_t chatter_reserve;
    uint8_t flood, earthquake; /* under way if the top bit is set */
    bool ship_leaving;
    uint8_t water_targets[4];
    uint8_t imp_gifts[5];
    uint8_t robot_presence[4], robot_charge[4]; /* of the four clawed robots */
    uint8_t whistler; /* the slot that has just sounded the pod whistle, or BW_EXILE_NOBODY */
} bw_exile_story;

/* Scratch bytes that one of the original's routines writes and an unrelated one reads, possibly
 * in a later tick. They affect play, so they are state, but they have no meaning for a caller. */
typedef struct bw_exile_leftovers {
    uint8_t angle, signs, coins, plotted_width;
    uint8_t grazed, column_crossings, impact_angle;
    uint8_t to_target_x, to_target_y, best_route, door_to_skip;
    bool has_looked;
    uint8_t grip;
    uint16_t waypoint_x, waypoint_y;
} bw_exile_leftovers;

enum { BW_EXILE_SCREEN_WIDTH = 128, BW_EXILE_SCREEN_HEIGHT = 256, BW_EXILE_PARTICLES = 32 };

/* The bytes of a headless game's screen: one bit for each pixel. */
enum { BW_EXILE_FOREGROUND_SIZE = BW_EXILE_SCREEN_WIDTH * BW_EXILE_SCREEN_HEIGHT / 8 };

/* Where the screen is. It moves in cells of 2 by 8 pixels. */
typedef struct bw_exile_view {
    uint16_t x, y;             /* its top left corner: multiples of 32 and of 64 */
    int8_t scroll_x, scroll_y; /* cells moved in the last tick */
    int8_t drift_x, drift_y;   /* these follow the player's speed, and make the screen lead */
    int8_t look_x, look_y;     /* the player's chosen view offset, in tiles */
    uint8_t flash;             /* ticks left of a flickering background */
    bool lit;                  /* the background is currently white */
} bw_exile_view;

typedef struct bw_exile_particle {
    uint16_t x, y;
    int8_t vx, vy;
    uint8_t life; /* ticks left; 0 is 256 */
    uint8_t look; /* a colour in the low three bits, and behaviour flags in the others */
} bw_exile_particle;

/* Plain data: copy it by assignment. */
typedef struct bw_exile_game {
    bw_exile_world world;
    bw_exile_player player;
    bw_exile_kit kit;
    bw_exile_secondary secondary;
    /* The state of each door, nest, switch and so on that is fixed to the map. */
    uint8_t sites[256];
    bw_exile_story story;
    bw_exile_leftovers leftovers;
    bw_exile_view view;
    bw_exile_particle particles[BW_EXILE_PARTICLES];
    uint8_t particle_count;
    bool particles_begun; /* the original handles the first particle of a game differently */
    bool headless;        /* change it only with bw_exile_game_set_headless */
    /* In the BBC Micro's layout; bw_exile_game_screen decodes it. The standard edition uses only
     * the first half. A headless game packs its foreground into the first quarter. */
    uint8_t screen[BW_EXILE_SCREEN_WIDTH * BW_EXILE_SCREEN_HEIGHT / 2];
} bw_exile_game;

/* Initialises `game` with no objects, not even the player (see bw_exile_add_player), and with
 * the initial state of the level's sites. */
BW_API void bw_exile_game_init(bw_exile_game *game, const bw_exile_data *data);

/* Initialises `game` to the built-in start, which needs no copy of the game: the player on the
 * surface beside a shaft, with every weapon, four grenades in the pockets and a few objects
 * nearby. */
BW_API void bw_exile_game_start(bw_exile_game *game, const bw_exile_data *data);

/* Makes `game` follow `edition`, a bw_exile_edition; a game starts as enhanced. The standard
 * edition has a screen of half the height, and no speech. If the edition changes during play, the
 * screen is cleared and the next tick redraws it. Returns BW_INVALID for any other `edition`. */
BW_API bw_status bw_exile_game_set_edition(bw_exile_game *game, int edition);

/* Makes `game` headless, or not. Play depends only on which pixels are in the foreground, so a
 * headless game keeps no colours: it plays identically, ticks faster, and has a third of the
 * state. With `headless` false the colours are redrawn from `data`, on 4 KB of stack; that
 * can return BW_INVALID or BW_WRONG_DATA, as a tick does, and then changes nothing. */
BW_API bw_status bw_exile_game_set_headless(bw_exile_game *game, const bw_exile_data *data,
                                            bool headless);

/* Returns how many bytes at the start of `game` hold its state: all of them unless it is headless.
 * Copying that many into another bw_exile_game copies the game. */
BW_API size_t bw_exile_game_get_size(const bw_exile_game *game);

/* As bw_exile_check, for every field of `game`. */
BW_NODISCARD BW_API bw_status bw_exile_game_check(const bw_exile_game *game,
                                                  const bw_exile_data *data);

/* Runs one pass of the game's main loop, drawing included. On failure it changes nothing, and
 * returns the status that bw_exile_tick would, or BW_INVALID if slot 0 does not hold the player
 * or a count or index (such as `weapon`, `held` or `particle_count`) is out of range. */
BW_API bw_status bw_exile_game_tick(bw_exile_game *game, const bw_exile_data *data, uint32_t keys,
                                    const bw_observer *observer);

/* As bw_exile_game_tick, for replaying play recorded from the original. `timing` may be NULL. */
BW_NODISCARD BW_API bw_status bw_exile_game_tick_timed(bw_exile_game *game,
                                                       const bw_exile_data *data, uint32_t keys,
                                                       const bw_timing *timing,
                                                       const bw_observer *observer);

/* As bw_exile_remove, but also erases the object from the screen, and releases it if the player
 * holds it. Returns BW_INVALID for slot 0, or if a tick would fail. */
BW_NODISCARD BW_API bw_status bw_exile_game_remove(bw_exile_game *game, const bw_exile_data *data,
                                                   int slot);

/* Whether the object in `slot` sees the one in `other_slot`, by the creatures' rule: within 16
 * tiles, with no ground, closed door or water surface between. It works on a copy of `game` on
 * the stack. */
BW_API bool bw_exile_game_can_see(const bw_exile_game *game, const bw_exile_data *data, int slot,
                                  int other_slot);

/* Renders the game's screen as displayed, water and flashes included. Fills `colours`, row by
 * row, with BW_EXILE_SCREEN_WIDTH by BW_EXILE_SCREEN_HEIGHT colours: bit 0 is red, bit 1 green
 * and bit 2 blue. A pixel is twice as wide as it is tall. Rows below the edition's screen are
 * black. A headless game shows only its foreground, in white. */
BW_API void bw_exile_game_screen(const bw_exile_game *game, uint8_t *colours);
/* Returns the rows of pixels on the screen of `game`: BW_EXILE_SCREEN_HEIGHT, or half of that in
 * the standard edition. */
BW_API int bw_exile_game_get_screen_height(const bw_exile_game *game);

/* The stages that an observer receives besides those of physics, with each event's values. */
enum bw_exile_game_stage {
    /* The keys held; those newly pressed; the ax and ay that they request. */
    BW_EXILE_STAGE_KEYS = 32,
    /* The type's routine has run. The type; ax and ay; its state and timer. */
    BW_EXILE_STAGE_ROUTINE = 33,
    /* The damaged slot; the damage requested; the damage done; the energy left. */
    BW_EXILE_STAGE_DAMAGE = 34,
    /* It has run out of energy. Its type before. */
    BW_EXILE_STAGE_EXPLODE = 35,
    /* The new slot; the type; 1 if another object was evicted for it. */
    BW_EXILE_STAGE_CREATE = 36,
    /* A bw_exile_fate. */
    BW_EXILE_STAGE_REMOVE = 37,
    /* A bw_exile_sound; the distance from the middle of the screen, from 0 to 31; a variant,
     * which selects a call site, pitch or sample for audio.h. */
    BW_EXILE_STAGE_SOUND = 38,
    /* The working copy is back in its slot. 1 if it is visible. */
    BW_EXILE_STAGE_STORE = 39,
    /* The slot's turn is over, drawing included. 1 if it is on the screen. */
    BW_EXILE_STAGE_DRAW = 40,
    /* No slot: the world events have run, which ends the tick. Flood; earthquake. */
    BW_EXILE_STAGE_EVENTS = 41
};

/* What happens to an object that is removed from its slot. */
enum bw_exile_fate { BW_EXILE_GONE, BW_EXILE_REMEMBERED, BW_EXILE_SENT_HOME, BW_EXILE_LOST };

/* clang-format off */
enum bw_exile_sound {
    BW_EXILE_SOUND_LOW_BEEP, BW_EXILE_SOUND_MIDDLE_BEEP, BW_EXILE_SOUND_HIGH_BEEP,
    BW_EXILE_SOUND_CLICK, BW_EXILE_SOUND_BELL, BW_EXILE_SOUND_RETRIEVE, BW_EXILE_SOUND_COLLECT,
    BW_EXILE_SOUND_WHISTLE, BW_EXILE_SOUND_TRILL, BW_EXILE_SOUND_PISTOL, BW_EXILE_SOUND_ICER,
    BW_EXILE_SOUND_TELEPORT, BW_EXILE_SOUND_ARRIVE, BW_EXILE_SOUND_EXPLOSION, BW_EXILE_SOUND_POP,
    BW_EXILE_SOUND_SQUEAL, BW_EXILE_SOUND_SCREECH, BW_EXILE_SOUND_RUMBLE, BW_EXILE_SOUND_SPORES,
    BW_EXILE_SOUND_BURROW, BW_EXILE_SOUND_PURR, BW_EXILE_SOUND_FUSE, BW_EXILE_SOUND_REMOTE,
    BW_EXILE_SOUND_POD, BW_EXILE_SOUND_DESTINATOR, BW_EXILE_SOUND_LIFT_OFF, BW_EXILE_SOUND_ZAP,
    BW_EXILE_SOUND_IMP, BW_EXILE_SOUND_CHATTER, BW_EXILE_SOUND_BUZZ, BW_EXILE_SOUND_SUCK,
    BW_EXILE_SOUND_SQUEAK, BW_EXILE_SOUND_LOCK, BW_EXILE_SOUND_OPEN, BW_EXILE_SOUND_CLOSE,
    /* Speech. */
    BW_EXILE_SOUND_WELCOME, BW_EXILE_SOUND_SCREAM, BW_EXILE_SOUND_CLAWED_ROBOT,
    BW_EXILE_SOUND_HOVERING_ROBOT,
    BW_EXILE_SOUNDS
};
/* clang-format on */

/* Returns the name of `sound` in events, such as "low-beep", or NULL if it is unknown. */
BW_API const char *bw_exile_sound_name(int sound);

#ifdef __cplusplus
}
#endif

#endif
