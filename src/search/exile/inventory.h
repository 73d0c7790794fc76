/* Exile's objects, and what the player has. */
#ifndef BEEBWORLD_SEARCH_EXILE_INVENTORY_H
#define BEEBWORLD_SEARCH_EXILE_INVENTORY_H

#include "core/exile/game/game.h"
#include "search/exile/terrain.h"

#include <string.h>

enum { NOTHING_HELD = -1 };

static inline map_position get_object_centre(const bw_exile_object *object) {
    exile_size size = bwi_exile_sprite_sizes[object->sprite];
    return (map_position){(uint16_t)(object->x + size.width / 2),
                          (uint16_t)(object->y + size.height / 2)};
}

/* A placeholder stands for the type in its site byte. */
static inline int get_represented_type(const bw_exile_game *game, const bw_exile_object *object) {
    return object->type == BW_EXILE_PLACEHOLDER ? game->sites[object->site] & INT8_MAX
                                                : object->type;
}

/* Returns the object of `fixture` if it is in a slot, or NULL. */
static inline const bw_exile_object *find_fixture_object(const bw_exile_game *game,
                                                         const bw_fixture *fixture) {
    for (int slot = 1; slot < BW_EXILE_SLOTS; slot++) {
        const bw_exile_object *object = &game->world.objects[slot];
        if (object->site == fixture->site && object->type == fixture->type &&
            exile_is_active(object))
            return object;
    }
    return nullptr;
}

/* Whether an object of `type` joins the kit as soon as it is held. */
static inline bool is_equipment(int type) {
    return type >= BW_EXILE_CYAN_KEY && type <= BW_EXILE_RADIATION_PILL &&
           type != BW_EXILE_CORONIUM_BOULDER && type != BW_EXILE_CORONIUM_CRYSTAL;
}

static inline bool has_equipment(const bw_exile_game *game, int type) {
    return is_negative(game->kit.collected[type - BW_EXILE_CYAN_KEY]);
}

static inline bool is_in_pocket(const bw_exile_game *game, int type) {
    return memchr(game->kit.pockets, type,
                  (size_t)min_int(game->kit.pockets_used, BW_EXILE_POCKETS)) != nullptr;
}

static inline int get_held_type(const bw_exile_game *game) {
    return game->player.held < BW_EXILE_SLOTS ? game->world.objects[game->player.held].type
                                              : NOTHING_HELD;
}

static inline bool is_carried(const bw_exile_game *game, int type) {
    return get_held_type(game) == type || is_in_pocket(game, type);
}

/* Whether `type`, which may be BW_NO_TYPE, is in the kit, in a pocket or held. */
static inline bool has_item(const bw_exile_game *game, int type) {
    return type != BW_NO_TYPE &&
           (is_equipment(type) ? has_equipment(game, type) : is_carried(game, type));
}

/* Whether an object of `type` can be stored and retrieved. */
static inline bool is_pocketable(int type) {
    enum { POCKET_HEIGHT_LIMIT = 7 * BW_EXILE_PIXEL_HEIGHT };
    return type != BW_EXILE_POWER_POD &&
           bwi_exile_sprite_sizes[bwi_exile_types[type].sprite].height < POCKET_HEIGHT_LIMIT;
}

#endif
