/* The state before the first tick. */
#include "core/bits/memory.h"
#include "core/exile/game/creatures/walk.h"
#include "core/exile/game/player/player.h"
#include "core/exile/landscape/level_data.h"
#include "core/state/fingerprint.h"

enum { DORMANT = 0x80, OWNED = 0xff, GREETING_DELAY = 2, GIFT_COUNT = 3 };
enum { START_X = 0xab, START_Y = 0x4e, GRASS_FRACTION = 0xf0 };

static void init_kit(bw_exile_kit *kit) {
    static const uint16_t energy[BW_EXILE_WEAPONS] = {0x3000, 0x1000, 0x1000,
                                                      0x0100, 0x0800, 0x1000};
    memcpy(kit->energy, energy, sizeof energy);
    kit->retrievals = UINT8_MAX;
    memset(kit->place_x, START_X, sizeof kit->place_x);
    memset(kit->place_y, START_Y, sizeof kit->place_y);
}

static void init_story(bw_exile_game *game) {
    bw_exile_story *story = &game->story;
    for (int range = 0; range < BW_EXILE_WATERLINES; range++)
        story->water_targets[range] = get_high_byte(game->world.waterlines[range]);
    memset(story->imp_gifts, GIFT_COUNT, sizeof story->imp_gifts);
    memset(story->robot_presence, DORMANT, sizeof story->robot_presence);
    story->whistler = BW_EXILE_NOBODY;
}

void bw_exile_game_init(bw_exile_game *game, const bw_exile_data *data) {
    if (!game)
        return;
    memset(game, 0, sizeof *game);
    bw_exile_init(&game->world);
    fingerprint_bind(game->world.fingerprint, exile_get_fingerprint(data));
    game->player = (bw_exile_player){.tilt = EXILE_UPRIGHT,
                                     .jetpack_rolls = UINT8_MAX,
                                     .held = BW_EXILE_NOBODY,
                                     .fired = BW_EXILE_NOBODY,
                                     .greeting = negate8(GREETING_DELAY)};
    game->leftovers.grip = bwi_exile_gaits[EXILE_GAIT_PLAYER].max_acceleration;
    init_kit(&game->kit);
    init_story(game);
    memcpy(game->sites, exile_get_sites(bwi_exile_resolve_data(data))->data, sizeof game->sites);
}

static void equip_player(bw_exile_kit *kit) {
    for (int weapon = 0; weapon < BW_EXILE_WEAPONS; weapon++)
        kit->collected[EXILE_FIRST_WEAPON + weapon] = OWNED;
    kit->collected[EXILE_HAS_CALLING_WHISTLE] = kit->collected[EXILE_HAS_POD_WHISTLE] = OWNED;
    kit->weapon = BW_EXILE_WEAPON_PISTOL;
    memset(kit->pockets, BW_EXILE_INACTIVE_GRENADE, sizeof kit->pockets);
    kit->pockets_used = BW_EXILE_POCKETS - 1;
}

/* Returns an object on the grass, `x_offset` fractions to the right of the start tile. */
static bw_exile_object create_standing_object(uint8_t type, uint8_t slot, int x_offset) {
    uint8_t height =
        bwi_exile_sprite_sizes[bwi_exile_types[type].sprite].height & ~EXILE_STORED_FLIPPED;
    return bwi_exile_new_object(type, slot, (uint16_t)(join_bytes(START_X, 0) + x_offset),
                                join_bytes(START_Y, GRASS_FRACTION) - height);
}

void bw_exile_game_start(bw_exile_game *game, const bw_exile_data *data) {
    static const struct {
        uint8_t type;
        int16_t x_offset;
    } initial_objects[] = {{BW_EXILE_PLAYER, 0x60},       {BW_EXILE_BOULDER, 0x1e0},
                           {BW_EXILE_EMPTY_FLASK, -0x60}, {BW_EXILE_PIANO, -0x1e0},
                           {BW_EXILE_FLUFFY, 0x320},      {BW_EXILE_GREEN_BIRD, -0x2a0}};
    if (!game)
        return;
    bw_exile_game_init(game, data);
    equip_player(&game->kit);
    for (size_t slot = 0; slot < COUNT_OF(initial_objects); slot++)
        game->world.objects[slot] = create_standing_object(
            initial_objects[slot].type, (uint8_t)slot, initial_objects[slot].x_offset);
    game->world.objects[EXILE_PLAYER_SLOT].energy = UINT8_MAX;
}
