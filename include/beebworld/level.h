/* A model of Exile's level: its tiles, fixtures, wiring, items and water, each with its position
 * and present state. Part of the kit, which kit.h introduces.
 *
 *     bw_level *level = bw_world_read_level(world, &error);
 *     for (size_t i = 0; i < level->link_count; i++)
 *         draw_line(&level->fixtures[level->links[i].source],
 *                   &level->fixtures[level->links[i].target]);
 *     bw_level_free(level);
 *
 * A model is a copy, which later ticks do not change. Positions are in tiles. A type is a
 * bw_exile_object_type, or BW_NO_TYPE. */
#ifndef BEEBWORLD_LEVEL_H
#define BEEBWORLD_LEVEL_H

#include "exile_game.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { BW_NO_TYPE = -1 };

typedef enum bw_fixture_kind {
    BW_FIXTURE_DOOR,
    BW_FIXTURE_SWITCH,
    BW_FIXTURE_TRIPWIRE, /* an invisible switch, which an object triggers by entering its tile */
    BW_FIXTURE_TRANSPORTER,
    BW_FIXTURE_NEST, /* or a pipe */
    BW_FIXTURE_HIVE,
    BW_FIXTURE_TURRET,
    BW_FIXTURE_OBJECT, /* where any other object starts, such as an item, a robot or a gargoyle */
    BW_FIXTURE_ENGINE,
    BW_FIXTURE_WIND
} bw_fixture_kind;

/* What a switch or tripwire does to the `switch_bits` of each target's site byte. */
typedef enum bw_switch_action {
    BW_SWITCH_NONE,
    BW_SWITCH_TOGGLE,
    BW_SWITCH_SET,
    BW_SWITCH_CLEAR
} bw_switch_action;

/* A tile whose state is a byte of the game's `sites`. Fixtures with the same `site` are one object,
 * which appears at whichever of their tiles is seen first. A member that does not apply to `kind`
 * is zero, or BW_NO_TYPE. */
typedef struct bw_fixture {
    bw_fixture_kind kind;
    uint8_t x, y;
    uint8_t tile; /* with its flips */
    uint8_t site, site_byte;
    int type; /* of its own object; a nest, a tripwire and wind have none */
    int slot; /* of that object, or BW_NO_SLOT */
    /* Its object is neither in a slot nor waiting to appear: it was destroyed or, if it can move,
     * has left. */
    bool is_removed;
    /* A switch is on; a transporter, nest, hive, turret or engine is not switched off. */
    bool is_on;

    /* Doors and transporters. */
    bool is_locked;
    uint8_t key_index; /* 0 to 7: an index of the kit's `collected`, and a door's colour */
    int key;           /* the key with which the remote control locks and unlocks it, if any */
    bool is_open;      /* a door is open, opening or destroyed */
    bool is_broken;    /* a door moves slowly, and one more heavy hit destroys it */
    uint8_t destination_x, destination_y;

    /* Switches and tripwires. */
    bw_switch_action action;
    uint8_t switch_bits; /* 1 locks a door or transporter, 2 opens a door, and either switches off
                          * a nest, hive or engine; 1 switches off a turret */
    int trigger_type;    /* the only type that triggers a tripwire; BW_NO_TYPE for any */

    int spawn_type;      /* the creature of a nest or hive, or a turret's missile */
    uint8_t spawn_count; /* the creatures inside a nest */
    bw_exile_vector wind;
} bw_fixture;

/* A switch or tripwire and a fixture that it controls, as indices of `fixtures`. */
typedef struct bw_link {
    size_t source, target;
    const char *effect; /* a verb phrase whose object is the target, such as "opens or closes" */
} bw_link;

typedef enum bw_item_location {
    BW_ITEM_AT_FIXTURE, /* it has not left the tile where it starts */
    BW_ITEM_IN_SLOT,
    BW_ITEM_DISTANT, /* among the game's secondary objects */
    BW_ITEM_HELD,
    BW_ITEM_IN_POCKET
} bw_item_location;

/* An object that persists when the player is far away: equipment that has not been collected,
 * anything else that can be carried, and robots and characters such as Chatter. */
typedef struct bw_item {
    int type;
    uint8_t x, y; /* of its top left corner; the player's if it is in a pocket */
    bw_item_location location;
    int slot;          /* or BW_NO_SLOT */
    bool is_equipment; /* holding it adds it to the kit's `collected` */
    bool is_portable;
} bw_item;

typedef struct bw_waterline {
    uint8_t first_x, last_x; /* the columns that it covers */
    uint16_t y;              /* of the surface, as tile * 256 + fraction */
    uint8_t target_y;        /* the row that it is moving towards */
} bw_waterline;

typedef struct bw_level {
    uint8_t tiles[256][256];    /* by y, then x */
    const bw_fixture *fixtures; /* sorted by y, then x */
    size_t fixture_count;
    const bw_link *links; /* sorted by source, then target */
    size_t link_count;
    const bw_item *items; /* sorted by type, then y, then x */
    size_t item_count;
    bw_waterline waterlines[BW_EXILE_WATERLINES];
} bw_level;

/* Returns the level of `data` in the state `game`, or in its initial state if `game` is NULL.
 * `data` may be NULL, for the built-in data. `game` must pass bw_exile_game_check. */
BW_API bw_level *bw_exile_read_level(const bw_exile_game *game, const bw_exile_data *data);
/* As bw_exile_read_level, for `world`. Without "behaviour", its fixtures are in their initial
 * state. Fails with BW_ERROR_UNSUPPORTED if `world` is Elite's. */
BW_NODISCARD BW_API bw_level *bw_world_read_level(const bw_world *world, bw_error *error);
BW_API void bw_level_free(bw_level *level);

/* Returns the level of `world` as JSON, which the manual's page on inspecting defines, with a
 * description of each fixture. It omits the tiles unless `with_tiles`. Fails as
 * bw_world_read_level does. Free it with bw_free. */
BW_NODISCARD BW_API char *bw_world_write_level(const bw_world *world, bool with_tiles,
                                               bw_error *error);

/* Returns the fixture of `level` at the tile (`x`, `y`), or NULL. */
BW_API const bw_fixture *bw_level_find_fixture(const bw_level *level, uint8_t x, uint8_t y);

/* Returns the name of `kind` in JSON, such as "door", or NULL if it is unknown. */
BW_API const char *bw_fixture_kind_name(bw_fixture_kind kind);

/* Returns the type of the equipment at `index` of the kit's `collected`, or BW_NO_TYPE if `index`
 * is out of range or is 4 or 7, the two colours of door that have no key. */
BW_API int bw_exile_get_equipment_type(int index);

#ifdef __cplusplus
}
#endif

#endif
