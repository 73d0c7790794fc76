/* The routines of the first sixteen tile types, which run when a tile is drawn, touched, crossed
 * by a ray or picked at random. Most spawn their site's object. */
#include "core/exile/game/level/level.h"

#include "core/exile/game/creatures/search.h"
#include "core/exile/game/level/site_bytes.h"
#include "core/exile/landscape/landscape.h"
#include "core/exile/landscape/level_data.h"
#include "core/exile/physics/wind.h"

enum {
    TRIPWIRE_SETS = 0x01, /* in its site's byte */
    ANY_TYPE = 0x80,      /* or more, as the type that triggers a tripwire */
    NEST_MIN_FREE_SLOTS = 5,
    TOUCH_SPAWN_THRESHOLD = 0xf7, /* minimum random byte */
    MAX_DEBRIS_COUNT = 4,
    DOSE = 63
};

static bw_exile_object *get_object(const exile_update *update, int slot) {
    return &update->world->objects[slot];
}

static void set_fractions(bw_exile_object *object, uint8_t x, uint8_t y) {
    object->x = join_bytes(get_high_byte(object->x), x);
    object->y = join_bytes(get_high_byte(object->y), y);
}

static void set_position_in_tile(bw_exile_object *object, const exile_tile *tile, uint8_t x,
                                 uint8_t y) {
    object->x = join_bytes(tile->x, x);
    object->y = join_bytes(tile->y, y);
    object->tx = tile->x;
    object->ty = tile->y;
}

static uint8_t get_site_type(const exile_update *update) {
    return exile_get_sites(update->data)->types[update->tile.site_type];
}

/* The object is put in the corner of its tile that is the bottom left before the tile's flips.
 * Original: creation in a tile (&9cf1). */
static int create_in_tile(exile_update *update, uint8_t type, unsigned min_free_slots) {
    const exile_tile *tile = &update->tile;
    int slot = bwi_exile_create_object(update, type, min_free_slots);
    if (slot == BW_NO_SLOT)
        return slot;
    bw_exile_object *object = get_object(update, slot);
    exile_size size = bwi_exile_sprite_sizes[object->sprite];
    set_position_in_tile(object, tile, tile->flips & BW_EXILE_FLIP_X ? (uint8_t)~size.width : 0,
                         tile->flips & BW_EXILE_FLIP_Y ? 0 : (uint8_t)~size.height);
    object->flags |= tile->flips;
    object->site = tile->site;
    update->game->sites[tile->site] &= ~EXILE_NOT_SPAWNED;
    return slot;
}

/* Spawns the site's object, unless it is already in a slot. Returns it, or NULL.
 * Original: site spawning (&9cdf). */
static bw_exile_object *spawn_site_object(exile_update *update, uint8_t type) {
    uint8_t site = update->tile.site;
    if (site && !(update->game->sites[site] & EXILE_NOT_SPAWNED))
        return nullptr;
    int slot = create_in_tile(update, type, EXILE_EVICT);
    return slot == BW_NO_SLOT ? nullptr : get_object(update, slot);
}

int bwi_exile_spawn_from_nest(exile_update *update, unsigned min_free_slots) {
    uint8_t *nest = &update->game->sites[update->tile.site];
    uint8_t nest_state = *nest;
    if (!(nest_state & EXILE_NEST_COUNT_MASK) || nest_state & EXILE_NEST_SWITCHED_OFF)
        return BW_NO_SLOT;
    int slot = create_in_tile(update, get_site_type(update), min_free_slots);
    if (slot == BW_NO_SLOT)
        return slot;
    *nest = nest_state - EXILE_NEST_COUNT_UNIT;
    bw_exile_object *creature = get_object(update, slot);
    creature->flags = EXILE_NEW | EXILE_UNDRAWN;
    set_fractions(creature, (uint8_t)~bwi_exile_sprite_sizes[creature->sprite].width / 2,
                  get_low_byte(creature->y));
    return slot;
}

/* A touch may spawn a creature from any nest or pipe. A flipped one also spawns whenever it
 * scrolls into view or is picked at random. Original: nest tile (&9ab8). */
static void run_nest_tile(exile_update *update) {
    const exile_tile *tile = &update->tile;
    if (!tile->site)
        return;
    if (update->tile_purpose == EXILE_FOR_COLLISION) {
        set_scratch_byte_and_carry(update, 0, true);
        if (exile_next_random(update) >= TOUCH_SPAWN_THRESHOLD)
            bwi_exile_spawn_from_nest(update, NEST_MIN_FREE_SLOTS);
        return;
    }
    if (update->game->sites[tile->site] & EXILE_NOT_SPAWNED) {
        bw_exile_object *bush = spawn_site_object(update, BW_EXILE_BUSH);
        if (!bush)
            return;
        set_fractions(bush, EXILE_QUARTER_TILE, EXILE_QUARTER_TILE);
    }
    if (tile->flips & BW_EXILE_FLIP_X)
        bwi_exile_spawn_from_nest(
            update, update->tile_purpose == EXILE_FOR_DRAWING ? EXILE_EVICT : NEST_MIN_FREE_SLOTS);
}

/* A closed door makes its tile solid where the door is. Original: door tile (&9b32). */
static void run_door_tile(exile_update *update, uint8_t hatch_type) {
    exile_tile *tile = &update->tile;
    if (tile->site == update->game->leftovers.door_to_skip)
        return;
    bool is_vertical = tile->flips == BW_EXILE_FLIP_X || tile->flips == BW_EXILE_FLIP_Y;
    uint8_t state = update->game->sites[tile->site];
    bool is_open = state & (state & EXILE_NOT_SPAWNED ? EXILE_DOOR_OPENING : EXILE_DOOR_MOVING);
    uint8_t closure = is_open ? EXILE_FULLY_OPEN : EXILE_FULLY_CLOSED;
    set_scratch_search_order(update, closure);
    if (update->tile_purpose != EXILE_FOR_DRAWING) {
        uint8_t closed_type =
            is_vertical ? BW_EXILE_TILE_STONE_POST_SLANTED : BW_EXILE_TILE_HULL_SHELF;
        tile->type = is_open ? BW_EXILE_TILE_SPACE : closed_type;
    }
    if (update->tile_purpose == EXILE_FOR_SIGHT)
        return;

    bw_exile_object *door = spawn_site_object(update, hatch_type + is_vertical);
    if (door) {
        door->ty = is_vertical ? EXILE_SLIDES_UP : 0;
        door->state = (is_vertical ? tile->y : tile->x) - 1;
        door->tx = closure;
    }
}

static void run_transporter_tile(exile_update *update) {
    bw_exile_object *beam = spawn_site_object(update, BW_EXILE_TRANSPORTER_BEAM);
    if (beam)
        set_fractions(beam, EXILE_QUARTER_TILE, EXILE_HALF_TILE);
}

/* The object is a placeholder for its type until it is disturbed. Original: object tile (&9c5c). */
static void run_object_tile(exile_update *update) {
    bw_exile_object *object =
        spawn_site_object(update, update->game->sites[update->tile.site] & ~EXILE_NOT_SPAWNED);
    if (object)
        object->type = BW_EXILE_PLACEHOLDER;
}

/* An invisible switch, which sets or clears bits instead of toggling them. It may respond to
 * only one type of object. Original: tripwire tile (&9b8f). */
static void run_tripwire_tile(exile_update *update) {
    uint8_t trigger_type = get_site_type(update);
    if (trigger_type < ANY_TYPE && trigger_type != update->object.type)
        return;
    if (!bwi_exile_can_trigger_switches(get_object(update, update->slot)->type))
        return;
    uint8_t site_byte = update->game->sites[update->tile.site];
    uint8_t bits = exile_get_switch_bits(site_byte);
    bwi_exile_apply_switch(update, update->tile.site, site_byte, bits,
                           site_byte & TRIPWIRE_SETS ? bits : 0);
}

/* Spawns an object of `type` at a random position in the tile, unless there are MAX_DEBRIS_COUNT
 * already. Returns it, or NULL. Original: debris spawning (&9cba). */
static bw_exile_object *spawn_debris(exile_update *update, uint8_t type) {
    if (bwi_exile_count_objects(update, type) >= MAX_DEBRIS_COUNT)
        return nullptr;
    int slot = bwi_exile_create_object(update, type, EXILE_EVICT);
    if (slot == BW_NO_SLOT)
        return nullptr;
    const uint8_t *random = update->world->random;
    set_position_in_tile(get_object(update, slot), &update->tile, random[1], random[0]);
    return get_object(update, slot);
}

void bwi_exile_apply_spore_dose(exile_update *update, bool is_blue) {
    bw_exile_game *game = update->game;
    bw_exile_player *player = &game->player;
    carry_result dose = add8(DOSE, player->mushrooms[is_blue], get_scratch_carry(update));
    if (!dose.carry)
        player->mushrooms[is_blue] = dose.value;
    uint8_t *impairment_timer = is_blue ? &player->jetpack_jammed : &player->stunned;
    if (!exile_has_item(game, EXILE_HAS_MUSHROOM_PILL) && dose.value > *impairment_timer)
        *impairment_timer = dose.value;
}

void bwi_exile_release_spores(exile_update *update, uint8_t slot, bool is_blue) {
    if (slot == EXILE_PLAYER_SLOT) {
        set_scratch_carry(update, false);
        bwi_exile_apply_spore_dose(update, is_blue);
        set_scratch_index(update, is_blue);
    }
    bwi_exile_play_sound(update, BW_EXILE_SOUND_SPORES);
    bwi_exile_emit_around_object(update, EXILE_SPARKLE_EMITTER, 1);
}

/* Red mushrooms grow on floors and blue ones on ceilings. Original: mushroom tile (&9c6f). */
static void run_mushroom_tile(exile_update *update) {
    bool is_blue = update->tile.flips & BW_EXILE_FLIP_Y;
    uint8_t type = is_blue ? BW_EXILE_BLUE_MUSHROOM_BALL : BW_EXILE_RED_MUSHROOM_BALL;
    if (update->tile_purpose == EXILE_FOR_COLLISION) {
        set_scratch_index(update, type);
        bwi_exile_release_spores(update, update->slot, is_blue);
        return;
    }
    bw_exile_object *ball = spawn_debris(update, type);
    if (ball)
        set_fractions(ball, get_low_byte(ball->x), is_blue ? 0 : UINT8_MAX);
}

static bool has_tile_routine(uint8_t type, uint8_t purpose) {
    enum {
        EXCEPT_COLLISION = EXILE_FOR_DRAWING | EXILE_FOR_EVENTS,
        DEFAULT_PURPOSES = EXCEPT_COLLISION | EXILE_FOR_COLLISION,
        EXCEPT_DRAWING = EXILE_FOR_COLLISION | EXILE_FOR_EVENTS
    };
    static const uint8_t purposes[EXILE_ACTIVE_TILE_TYPES] = {
        [BW_EXILE_TILE_TRIPWIRE] = EXILE_FOR_COLLISION,
        [BW_EXILE_TILE_TRANSPORTER] = DEFAULT_PURPOSES,
        [BW_EXILE_TILE_OBJECT_SPOT] = EXCEPT_COLLISION,
        [BW_EXILE_TILE_METAL_DOOR] = DEFAULT_PURPOSES | EXILE_FOR_SIGHT,
        [BW_EXILE_TILE_STONE_DOOR] = DEFAULT_PURPOSES | EXILE_FOR_SIGHT,
        [BW_EXILE_TILE_LEDGE_SPOT] = DEFAULT_PURPOSES,
        [BW_EXILE_TILE_OPEN_SPOT] = DEFAULT_PURPOSES,
        [BW_EXILE_TILE_LEAFY_SPOT] = DEFAULT_PURPOSES,
        [BW_EXILE_TILE_SWITCH] = DEFAULT_PURPOSES,
        [BW_EXILE_TILE_NEST] = DEFAULT_PURPOSES,
        [BW_EXILE_TILE_PIPE] = DEFAULT_PURPOSES,
        [BW_EXILE_TILE_CONSTANT_WIND] = EXCEPT_DRAWING,
        [BW_EXILE_TILE_ENGINE] = EXCEPT_COLLISION,
        [BW_EXILE_TILE_WATER] = EXCEPT_DRAWING,
        [BW_EXILE_TILE_VARIABLE_WIND] = EXCEPT_DRAWING,
        [BW_EXILE_TILE_MUSHROOMS] = EXCEPT_DRAWING};
    return type < EXILE_ACTIVE_TILE_TYPES && purposes[type] & purpose;
}

static void run_tile_routine(exile_update *update) {
    if (!has_tile_routine(update->tile.type, update->tile_purpose))
        return;
    switch (update->tile.type) {
    case BW_EXILE_TILE_TRIPWIRE:
        run_tripwire_tile(update);
        break;
    case BW_EXILE_TILE_TRANSPORTER:
        run_transporter_tile(update);
        break;
    case BW_EXILE_TILE_OBJECT_SPOT:
        run_object_tile(update);
        break;
    case BW_EXILE_TILE_METAL_DOOR:
        run_door_tile(update, BW_EXILE_METAL_HATCH);
        break;
    case BW_EXILE_TILE_STONE_DOOR:
        run_door_tile(update, BW_EXILE_STONE_HATCH);
        break;
    case BW_EXILE_TILE_LEDGE_SPOT:
    case BW_EXILE_TILE_OPEN_SPOT:
    case BW_EXILE_TILE_LEAFY_SPOT:
        spawn_site_object(update, get_site_type(update));
        break;
    case BW_EXILE_TILE_SWITCH:
        spawn_site_object(update, BW_EXILE_SWITCH);
        break;
    case BW_EXILE_TILE_NEST:
    case BW_EXILE_TILE_PIPE:
        run_nest_tile(update);
        break;
    case BW_EXILE_TILE_ENGINE:
        if (update->tile.site)
            spawn_site_object(update, BW_EXILE_ENGINE_FIRE);
        break;
    case BW_EXILE_TILE_MUSHROOMS:
        run_mushroom_tile(update);
        break;
    default: /* Wind and water, picked at random; physics handles their collisions. */
        if (bwi_exile_find_flow(update) != EXILE_CALM)
            spawn_debris(update, BW_EXILE_INVISIBLE_DEBRIS);
    }
}

void bwi_exile_visit_tile(exile_update *update) {
    /* Only the world events read whether a tile is mapped, and only in the sky. */
    if ((update->tile_purpose == EXILE_FOR_EVENTS && update->tile.y < EXILE_SURFACE_ROW) ||
        !exile_look_up_precomputed_tile(update->data, &update->tile, true))
        bwi_exile_look_up_tile(update->data, &update->tile);
    run_tile_routine(update);
}

const exile_hooks bwi_exile_game_hooks = {.on_tile_contact = run_tile_routine,
                                          .on_splash = bwi_exile_emit_splash,
                                          .on_wind = bwi_exile_emit_wind_particle};
