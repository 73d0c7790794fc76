/* One object's turn, in stages. The physics tick (motion.c) runs them consecutively, and the
 * full game adds its own steps between them. Addresses are the enhanced edition's. */
#ifndef BEEBWORLD_CORE_EXILE_PHYSICS_UPDATE_H
#define BEEBWORLD_CORE_EXILE_PHYSICS_UPDATE_H

#include "core/bits/observe.h"
#include "core/exile/landscape/tiles.h"
#include "core/exile/physics/maths.h"
#include "core/exile/physics/types.h"
#include "core/exile/scratch/state.h"

typedef struct exile_update exile_update;

/* Callbacks through which the full game acts during a stage. */
typedef struct exile_hooks {
    /* An object has touched `tile`, whose type has a routine but is not wind or water. The
     * routine may change the tile's type and flips, as doors do. */
    void (*on_tile_contact)(exile_update *update);
    /* An object is sinking through the surface, and is `depth` fractions below it.
     * Original: splash (&2f9c). */
    void (*on_splash)(exile_update *update, uint8_t depth);
    /* The wind or current in `vector` has been applied. Original: wind particle (&9c10). */
    void (*on_wind)(exile_update *update);
} exile_hooks;

/* The purpose of a tile lookup, which decides whether the tile's routine runs. */
enum {
    EXILE_FOR_EVENTS = 0x10,
    EXILE_FOR_COLLISION = 0x20,
    EXILE_FOR_SIGHT = 0x40,
    EXILE_FOR_DRAWING = 0x80
};

/* In `bumped_y` and `bumped_x`. */
enum { EXILE_BUMPED_FAR_SIDE = 0x80, EXILE_BUMPED_NEAR_SIDE = 0x40 };

enum { EXILE_NOTHING_HELD = 0xff };

/* The results of collisions. These are whole bytes, although most are tested only by their top
 * bit, because the game's routines feed them to the generator. A fixed object skips collisions,
 * and so reads the previous object's values, even from the previous tick: the full game stores
 * those as state. The physics tick reads nothing here that the same turn did not write. */
typedef struct exile_contact {
    /* Cleared as each turn begins. */
    uint8_t bumped_y;      /* by another object: far is the bottom, near the top */
    uint8_t bumped_x;      /* far is the right, near the left */
    uint8_t surface_angle; /* of the ground that it hit: 0 a floor, 64 a wall to the left */
    uint8_t impact_speed;

    uint8_t impact_angle;
    uint8_t depth;         /* of its bottom edge below the waterline, up to 255 */
    uint8_t ground_below;  /* negative if more ground is at its bottom edge than its top */
    uint8_t blocked_below; /* negative for that, or for an object below */
    uint8_t blocked_above; /* negative for ground, or an object, above */
    /* Shift registers, with the newest result in the top bit. */
    uint8_t vertical_contact; /* its top or bottom edge was in the ground */
    uint8_t buried;           /* no exit from the ground was found */
    uint8_t wedged;           /* caught between obstacles above and below */
} exile_contact;

enum { EXILE_FRACTIONS_PER_EDGE = 4 };

/* The length of each edge that is in solid ground; a tile's length is 64. */
typedef struct exile_edges {
    uint8_t left, top, right, bottom;
} exile_edges;

struct exile_update {
    bw_exile_world *world;
    const bw_exile_data *data; /* never NULL */
    const bw_observer *observer;
    const uint8_t *site_data; /* the level's initial data, or the full game's live copy */

    /* For the full game. In the physics tick these are NULL, EXILE_NOTHING_HELD and false. */
    const exile_hooks *hooks;
    struct bw_exile_game *game;
    uint8_t held_slot; /* the slot of the held object; none if the top bit is set */
    bool held_blocked; /* that object hit something on its last turn */

    /* The working copy. The world's copy is unchanged until bwi_exile_store_object. */
    uint8_t slot;
    bw_exile_object object;
    bw_exile_object previous; /* as it was loaded */
    uint8_t width, height;    /* from its first pixel to its last, in fractions */
    uint8_t weight;
    bool fixed;
    uint16_t right, bottom; /* its last pixel, as of bwi_exile_update_bounds */
    bool spans_rows;        /* as of bwi_exile_update_bounds */
    uint16_t waterline;     /* at its position before it moved */

    /* Upper bounds on each slot's size. The physics tick makes them exact, since it never
     * changes a size. */
    uint16_t size_limits[BW_EXILE_SLOTS][2];

    exile_contact contact;
    exile_edges edges;
    bool still_water; /* set by a tile of still water */

    /* The last value of each that any routine computed. Some of the game's routines read stale
     * ones. */
    exile_tile tile;
    uint8_t tile_purpose;
    bw_exile_vector vector;
    exile_polar polar;
    exile_scratch scratch;

    /* For the full game, valid for one turn. */
    /* Unpacked from `object` until the turn ends: its flips, and the slot in its `target`. */
    bool faces_left, inverted;
    uint8_t target_slot;
    uint8_t site_byte; /* its site's state, written back if its type has a site or a nest */
    bool visible;
    bool should_despawn; /* it is to be removed from its slot */
    bool upright;        /* false only for a player who is leaning or has just jumped */
    bool spawned_child;
    /* For the full game, valid for one tick. */
    bool whistled;         /* the calling whistle has sounded */
    uint8_t scream_count;  /* so far, up to BW_TIMING_SCREAMS */
    uint32_t pressed_keys; /* the keys that were not held in the previous tick */
    const struct bw_timing *timing;
    const struct exile_edition *edition;
    const bw_observer
        *event_observer; /* receives only a few stages, and so costs less; may be NULL */
};

/* The full game's world events can run with an out-of-range slot number. */
static inline int exile_get_observed_slot(const exile_update *update) {
    return update->slot < BW_EXILE_SLOTS ? update->slot : BW_NO_SLOT;
}

/* Reports a stage of the current object's turn. */
#define EXILE_OBSERVE(update, stage, ...)                                                          \
    OBSERVE((update)->observer, stage, exile_get_observed_slot(update), &(update)->object,         \
            __VA_ARGS__)

static inline bool exile_is_force_enabled(const exile_update *update, enum bw_exile_force force) {
    return !(update->world->forces_off & force);
}

/* Whether the current object is half a tile or more below the waterline. */
static inline bool exile_is_submerged(const exile_update *update) {
    return is_negative(update->contact.depth);
}

static inline bool exile_is_blocked_below(const exile_update *update) {
    return is_negative(update->contact.blocked_below);
}

/* Initialises `update` for the physics tick, with all other members zero. `data` and `observer`
 * may be NULL. */
void bwi_exile_update_init(exile_update *update, bw_exile_world *world, const bw_exile_data *data,
                           const bw_observer *observer);
void bwi_exile_advance_frame(exile_update *update);
/* Runs one physics tick. */
void bwi_exile_run_physics(exile_update *update);

/* The stages, in order. A fixed object skips the three that are marked. */

/* Loads the working copy from `slot`, sets its size, weight and waterline, and stops it if it is
 * fixed. */
void bwi_exile_load_object(exile_update *update, uint8_t slot);
/* Adds the velocity to the position. */
void bwi_exile_apply_velocity(exile_update *update);
/* Sets `right` and `bottom`. Original: far corner (&2a77). */
void bwi_exile_update_bounds(exile_update *update);
/* Skipped if fixed. */
void bwi_exile_collide_with_objects(exile_update *update);
/* Skipped if fixed. Applies water, the tiles' routines and the ground. */
void bwi_exile_collide_with_landscape(exile_update *update);
/* Skipped if fixed. Decides whether the object is supported or wedged. */
void bwi_exile_update_support(exile_update *update);
/* Applies the wind above the surface. */
void bwi_exile_apply_surface_wind(exile_update *update);
/* Returns the random byte that every turn generates. The game uses it to reveal invisible
 * objects. */
uint8_t bwi_exile_generate_turn_random(exile_update *update);
/* Applies the object's ax and ay, gravity, the speed limit and inertia. It does not clear ax and
 * ay. */
void bwi_exile_apply_acceleration(exile_update *update);
/* Writes the working copy back, and clears its contact, acceleration and single-turn flags. */
void bwi_exile_store_object(exile_update *update);

#endif
