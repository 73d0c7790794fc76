/* Sets up interactions between objects that uniformly random states would seldom produce. */
#include "compare/lockstep/exile/game/cases.h"

#include "core/exile/game/game.h"
#include "core/exile/landscape/level_data.h"

enum {
    MAX_ATTEMPTS = 20000,
    TILE = 256,
    FED = 0x10,
    SHIP_ENGINE_SITE = 0x28,
    CREW_SITE = 234,
    FIRST_ROW = 0x30,
    LAST_ROW = 0xf0
};

/* A type, and one that it eats, changes or is changed by. */
static const uint8_t pairs[][2] = {
    {BW_EXILE_RED_DROP, BW_EXILE_YELLOW_SLIME},
    {BW_EXILE_RED_DROP, BW_EXILE_PIRANHA},
    {BW_EXILE_TRIAX, BW_EXILE_DESTINATOR},
    {BW_EXILE_GREEN_SLIME, BW_EXILE_CORONIUM_CRYSTAL},
    {BW_EXILE_CHATTER, BW_EXILE_CORONIUM_CRYSTAL},
    {BW_EXILE_CHATTER, BW_EXILE_MAGGOT},
    {BW_EXILE_INACTIVE_CHATTER, BW_EXILE_CORONIUM_CRYSTAL},
    {BW_EXILE_FLUFFY, BW_EXILE_BLUE_MUSHROOM_BALL},
    {BW_EXILE_RED_MAGENTA_IMP, BW_EXILE_WASP},
    {BW_EXILE_RED_YELLOW_IMP, BW_EXILE_WHITE_BIRD},
    {BW_EXILE_BLUE_CYAN_IMP, BW_EXILE_PIRANHA},
    {BW_EXILE_CYAN_YELLOW_IMP, BW_EXILE_BLUE_MUSHROOM_BALL},
    {BW_EXILE_RED_CYAN_IMP, BW_EXILE_RED_BIRD},
    {BW_EXILE_RED_FROGMAN, BW_EXILE_WORM},
    {BW_EXILE_BLUE_ROLLING_ROBOT, BW_EXILE_INVISIBLE_DEBRIS},
    {BW_EXILE_BIG_FISH, BW_EXILE_PIRANHA},
    {BW_EXILE_SMALL_HIVE, BW_EXILE_PIRANHA},
    {BW_EXILE_LARGE_HIVE, BW_EXILE_WASP},
    {BW_EXILE_GREEN_BIRD, BW_EXILE_WASP},
    {BW_EXILE_FULL_FLASK, BW_EXILE_FIREBALL},
    {BW_EXILE_BLUE_MUSHROOM_BALL, BW_EXILE_FIREBALL},
    {BW_EXILE_LIGHTNING, BW_EXILE_CHATTER},
    {BW_EXILE_CORONIUM_BOULDER, BW_EXILE_CORONIUM_CRYSTAL},
};

static void add_partner(bw_exile_game *game, rng_state *rng, uint8_t slot) {
    bw_exile_object *objects = game->world.objects, *subject = &objects[slot];
    uint8_t other = (uint8_t)bwi_rng_next_between(rng, 1, BW_EXILE_SLOTS - 1);
    unsigned first = bwi_rng_next_below(rng, COUNT_OF(pairs));
    for (unsigned n = 0; n < COUNT_OF(pairs) && !exile_is_active(&objects[other]); n++) {
        const uint8_t *pair = pairs[(first + n) % COUNT_OF(pairs)];
        if (pair[0] != subject->type)
            continue;
        uint16_t x = (uint16_t)(subject->x + bwi_rng_next_between(rng, -0x60, 0x60));
        objects[other] = bwi_exile_new_object(pair[1], other, x, subject->y);
        subject->touching = other;
    }
}

/* Finds a site's `tile` with a type from `first_type` to `last_type`. Returns false if none is
 * found. */
static bool find_site(const bw_exile_data *data, rng_state *rng, uint8_t first_type,
                      uint8_t last_type, exile_tile *tile) {
    const exile_sites *sites = exile_get_sites(data);
    for (int n = 0; n < MAX_ATTEMPTS; n++) {
        unsigned site = bwi_rng_next_below(rng, EXILE_SITES);
        uint8_t type = sites->tile[site] & BW_EXILE_TILE_TYPE_BITS;
        if (type < first_type || type > last_type)
            continue;
        *tile =
            (exile_tile){sites->x[site], (uint8_t)bwi_rng_next_between(rng, FIRST_ROW, LAST_ROW)};
        bwi_exile_look_up_tile(data, tile);
        if (tile->type == type)
            return true;
    }
    return false;
}

static void drop_into_pipe(bw_exile_object *imp, const bw_exile_data *data, rng_state *rng) {
    exile_tile pipe;
    if (!find_site(data, rng, BW_EXILE_TILE_PIPE, BW_EXILE_TILE_PIPE, &pipe))
        return;
    imp->x = join_bytes(pipe.x, (uint8_t)bwi_rng_next_between(rng, 0x40, 0x80));
    imp->y = join_bytes(pipe.y, (uint8_t)bwi_rng_next_between(rng, 0x40, 0x70));
    imp->sprite = bwi_exile_types[imp->type].sprite + (uint8_t)bwi_rng_next_below(rng, 3);
    imp->vx = 0;
    imp->vy = (int8_t)bwi_rng_next_between(rng, 0, 16);
    imp->state |= bwi_rng_next_one_in(rng, 4) ? 0 : FED;
}

/* In the original, a search through a door overruns into slots that do not exist. */
static void separate_by_door(bw_exile_game *game, const bw_exile_data *data, rng_state *rng,
                             uint8_t slot) {
    exile_tile door;
    if (!find_site(data, rng, BW_EXILE_TILE_METAL_DOOR, BW_EXILE_TILE_STONE_DOOR, &door))
        return;
    bool upright = door.flips == BW_EXILE_FLIP_X || door.flips == BW_EXILE_FLIP_Y;
    int side = bwi_rng_next_one_in(rng, 2) ? TILE : -TILE;
    const uint8_t separated_slots[] = {slot, EXILE_PLAYER_SLOT};
    for (size_t n = 0; n < COUNT_OF(separated_slots); n++, side = -side) {
        bw_exile_object *object = &game->world.objects[separated_slots[n]];
        object->x = (uint16_t)(join_bytes(door.x, 0x40) + (upright ? side : 0));
        object->y = (uint16_t)(join_bytes(door.y, 0x20) + (upright ? 0 : side));
    }
}

/* The original indexes a crew member's steepest slope by its site's byte, and reads bytes that
 * only a copy of the game has. The built-in level uses only the indices whose values are known. */
static void assign_crew_site(bw_exile_game *game, const bw_exile_data *data, rng_state *rng) {
    uint8_t byte =
        bwi_rng_next_one_in(rng, 4) ? (uint8_t)bwi_rng_next_below(rng, 8) : bwi_rng_next_byte(rng);
    game->sites[CREW_SITE] = data->level || byte < 8 ? byte : byte & ~7;
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++)
        if (game->world.objects[slot].type == BW_EXILE_CREW_MEMBER)
            game->world.objects[slot].site = CREW_SITE;
}

void bwi_exile_set_up_encounter(bw_exile_game *game, const bw_exile_data *data, rng_state *rng,
                                uint8_t slot) {
    bw_exile_object *subject = &game->world.objects[slot];
    bool is_imp =
        subject->type >= BW_EXILE_RED_MAGENTA_IMP && subject->type <= BW_EXILE_RED_CYAN_IMP;
    if (is_imp && bwi_rng_next_one_in(rng, 6))
        drop_into_pipe(subject, data, rng);
    else if (subject->type <= BW_EXILE_INVISIBLE_BIRD && bwi_rng_next_one_in(rng, 8))
        separate_by_door(game, data, rng, slot);
    if (bwi_rng_next_one_in(rng, 4))
        add_partner(game, rng, slot);
    assign_crew_site(game, data, rng);
    if (subject->type == BW_EXILE_DESTINATOR && bwi_rng_next_one_in(rng, 4))
        game->sites[SHIP_ENGINE_SITE] &= 0xfe; /* as when it has been brought aboard */

    /* Most decisions are made only when the object's own frame counter wraps. */
    if (bwi_rng_next_one_in(rng, 3)) {
        int cycle_start = 64 * (int)bwi_rng_next_below(rng, 4);
        game->world.frame = (uint8_t)(cycle_start - 17 * slot - bwi_rng_next_between(rng, 1, 4));
    }
}
