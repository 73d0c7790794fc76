/* World events, which run once a tick after every object's turn. */
#include "core/exile/game/level/level.h"

#include "core/exile/game/creatures/search.h"
#include "core/exile/game/level/site_bytes.h"
#include "core/exile/game/screen/screen.h"
#include "core/exile/landscape/landscape.h"

enum {
    LAB_WATERLINE = 1, /* an index of the waterlines */
    FLOOD_ROW = 0x67,
    LAB_FULL_ROW = 0xd2,
    LAB_DRAINING_ROW = 0xe0,
    LAB_DRAINED_ROW = 0xe2,
    MAGGOT_NEST_COUNT = 24 * EXILE_NEST_COUNT_UNIT,
    MAGGOT_MACHINE_X = 0x6161,
    MAGGOT_MACHINE_Y = 0xd970,
    MAGGOT_PERIOD = 64,
    DRAIN_PERIOD = 32,
    TIDE_STEP = 2,
    TIDE_PHASE_BIT = 32, /* a bit of the frame counter */
    QUAKE_PAUSE_BIT = 8, /* a bit of `earthquake` */
    SHAKING_PERIOD = 8,
    BURROWER_PERIOD = 16,
    DEEP_ROW = 0x80,
    BURROWER_CHANCE_MASK = 0x70, /* none of these bits is set one time in eight */
    TRIAX_PERIOD = 32,
    CLAWED_ROBOT_PERIOD = 8,
    FULL_CHARGE = 128,
    WATERFALL_SLOT = 17, /* the original stores its position after the objects', for its sound */
    RUMBLE_RANGE = 16,
    SPAWN_MIN_FREE_SLOTS = 4,
    BURROWER_MIN_FREE_SLOTS = 6,
    BURROWING = 0x80,
    LATE_EARTHQUAKE = 0xc9,
    SPAWN_ROW = 0xfe,
    TRIAX_ROW = 0x94,      /* the first row in which he appears */
    LEVEL_FRACTION = 0x18, /* the y fraction at which a waterline settles */
    PURSUE_PLAYER = EXILE_IN_VIEW | EXILE_PLAYER_SLOT
};

/* The machine spawns maggots, and the drain opens whenever the water has risen too far. */
static void update_laboratory(exile_update *update) {
    bw_exile_game *game = update->game;
    game->sites[EXILE_MAGGOT_SITE] = MAGGOT_NEST_COUNT;
    if (exile_is_period_start(update, MAGGOT_PERIOD)) {
        int slot = bwi_exile_create_object(update, BW_EXILE_MAGGOT, SPAWN_MIN_FREE_SLOTS);
        if (slot != BW_NO_SLOT) {
            game->world.objects[slot].x = MAGGOT_MACHINE_X;
            game->world.objects[slot].y = MAGGOT_MACHINE_Y;
        }
    }
    uint8_t *drain = &game->sites[EXILE_DRAIN_SITE];
    if (exile_is_period_start(update, DRAIN_PERIOD)) {
        bool too_full = get_high_byte(game->world.waterlines[LAB_WATERLINE]) < LAB_DRAINING_ROW;
        *drain = (*drain & ~EXILE_DOOR_OPENING) | (too_full ? EXILE_DOOR_OPENING : 0);
    }
    game->story.water_targets[LAB_WATERLINE] =
        *drain & EXILE_DOOR_OPENING ? LAB_DRAINED_ROW : LAB_FULL_ROW;
}

/* An earthquake alternates eight steps of shaking with eight of rest. Returns whether the ground
 * is shaking. */
static bool update_earthquake(exile_update *update) {
    uint8_t *earthquake = &update->game->story.earthquake;
    if (!exile_is_earthquake_active(update->game))
        return false;
    bool is_paused = *earthquake & QUAKE_PAUSE_BIT;
    bool random_test = (uint8_t)(*earthquake << 1) >= update->world->random[2];
    if (random_test != is_paused && exile_is_period_start(update, SHAKING_PERIOD))
        ++*earthquake;
    set_scratch_byte_and_carry(update, 0, random_test);
    if (!is_paused)
        exile_next_random(update); /* the original offsets the display by this */
    return !is_paused;
}

// @stage BW_EXILE_STAGE_SOUND
/* `slot` remains the current slot, which later events then skip. */
static void play_rumble(exile_update *update, uint8_t slot) {
    static const bw_exile_object waterfall = {.x = 101 * EXILE_TILE, .y = 220 * EXILE_TILE};
    const bw_exile_object *source =
        slot == WATERFALL_SLOT ? &waterfall : &update->world->objects[slot];
    update->slot = slot;
    if (!exile_is_period_start(update, SHAKING_PERIOD))
        return;
    set_scratch_index(update, BW_EXILE_SLOTS);
    set_scratch_after_sound(update);
    uint8_t distance = bwi_exile_get_view_distance(update->game, source);
    if (distance >= RUMBLE_RANGE)
        return;
    OBSERVE(update->event_observer, BW_EXILE_STAGE_SOUND, BW_NO_SLOT, nullptr,
            BW_EXILE_SOUND_RUMBLE, distance);
    OBSERVE(update->observer, BW_EXILE_STAGE_SOUND, BW_NO_SLOT, nullptr, BW_EXILE_SOUND_RUMBLE,
            distance);
}

/* Each waterline moves slowly towards its target, with a small tide that reverses every 32
 * ticks. */
static void move_waterlines(bw_exile_game *game) {
    uint8_t tide = game->world.frame & TIDE_PHASE_BIT ? negate8(TIDE_STEP) : TIDE_STEP;
    for (unsigned range = 0; range < BW_EXILE_WATERLINES; range++) {
        uint16_t *waterline = &game->world.waterlines[range];
        uint16_t target = join_bytes(game->story.water_targets[range], LEVEL_FRACTION);
        uint8_t row_difference = get_high_byte((uint16_t)(target - *waterline));
        int step = to_int8(add8(row_difference, tide, target >= *waterline).value);
        *waterline = (uint16_t)(*waterline + clamp_int(step, -TIDE_STEP, TIDE_STEP));
    }
}

void bwi_exile_pick_tile_near_player(exile_update *update, uint8_t mask) {
    const bw_exile_object *player = &update->world->objects[EXILE_PLAYER_SLOT];
    set_scratch_result(update, rotate_right(mask, false));
    uint8_t column = exile_next_random_in_range(update, get_high_byte(player->x), mask);
    carry_result x = sub8(column, mask / 2, get_scratch_carry(update));
    carry_result row = add8(update->world->random[0] & mask, get_high_byte(player->y), x.carry);
    update->tile.x = x.value;
    update->tile.y = sub8(row.value, mask / 2, row.carry).value;
}

/* Usually selects worms in the east and maggots in the west, or maggots everywhere in the flood. */
static uint8_t choose_burrower_site(exile_update *update) {
    enum { SWAP_CHANCE = 8 }; /* in 256 */
    uint8_t random_byte = exile_next_random(update);
    uint8_t choice = rotate_right(random_byte, random_byte >= SWAP_CHANCE).value;
    if (!exile_is_flooding(update->game) && exile_is_player_in_east(update->game))
        choice = negate8(choice);
    return is_negative(choice) ? EXILE_MAGGOT_SITE : EXILE_WORM_SITE;
}

/* Burrowers spawn in deep earth, moving towards the player, and more often after an explosion.
 * Original: burrower spawning (&269b). */
static void try_spawn_burrower(exile_update *update) {
    bw_exile_game *game = update->game;
    exile_tile *tile = &update->tile;
    const uint8_t *random = game->world.random;
    uint8_t row_threshold = random[1] | (exile_is_flooding(game) ? 0 : DEEP_ROW);
    bool is_after_explosion = to_int8(game->story.explosion_timer) < 0;
    if (row_threshold >= tile->y || (!is_after_explosion && random[2] & BURROWER_CHANCE_MASK))
        return;

    set_scratch_byte_and_carry(update, is_after_explosion ? row_threshold : 0, false);
    tile->site = tile->site_type = choose_burrower_site(update);
    if ((uint8_t)(game->sites[tile->site] << 1) < random[2])
        return;
    int slot = bwi_exile_spawn_from_nest(update, BURROWER_MIN_FREE_SLOTS);
    if (slot == BW_NO_SLOT)
        return;
    const bw_exile_object *player = &game->world.objects[EXILE_PLAYER_SLOT];
    bw_exile_object *burrower = &game->world.objects[slot];
    carry_result dx = sub8(get_high_byte(player->x), tile->x, false);
    burrower->y = join_bytes(tile->y, get_low_byte(burrower->x));
    burrower->vx = to_int8(dx.value);
    burrower->vy = to_int8(sub8(get_high_byte(player->y), tile->y, dx.carry).value);
    burrower->state = BURROWING;
}

/* Picks one tile near the player and runs its routine. Earth may spawn a burrower, and sky a
 * star. */
static void update_random_tile(exile_update *update) {
    const exile_tile *tile = &update->tile;
    update->tile_purpose = EXILE_FOR_EVENTS;
    bwi_exile_pick_tile_near_player(update, EXILE_SCREEN_TILES - 1);
    bwi_exile_visit_tile(update);
    if (tile->type == BW_EXILE_TILE_EARTH && exile_is_period_start(update, BURROWER_PERIOD))
        try_spawn_burrower(update);
    bool is_sky = tile->y < EXILE_SURFACE_ROW;
    set_scratch_byte(update, is_sky ? UINT8_MAX : tile->y);
    if (is_sky && !tile->mapped && !update->game->player.vanished)
        bwi_exile_emit_particles(update, &bwi_exile_emitters[EXILE_SPARKLE_EMITTER], 1,
                                 join_bytes(tile->x, 0), join_bytes(tile->y, 0));
}

/* Spawns an object of `type` at the bottom of the world, from where it later teleports. The
 * original never sets its column, so it is that of the last sprite drawn. */
static bool spawn_pursuer(exile_update *update, uint8_t type) {
    int slot = bwi_exile_create_object(update, type, SPAWN_MIN_FREE_SLOTS);
    if (slot == BW_NO_SLOT)
        return false;
    bw_exile_object *pursuer = &update->world->objects[slot];
    pursuer->x = join_bytes(get_scratch_drawn_column(update), get_low_byte(pursuer->x));
    pursuer->y = join_bytes(SPAWN_ROW, get_low_byte(pursuer->y));
    pursuer->target = PURSUE_PLAYER;
    return true;
}

/* True on one tick in 32, and on any tick of a flood once the earthquake is well advanced. */
static bool is_triax_due(exile_update *update) {
    const bw_exile_story *story = &update->game->story;
    bool is_earthquake_late = story->earthquake >= LATE_EARTHQUAKE || !story->earthquake;
    set_scratch_result(update, rotate_right(get_scratch_byte(update), is_earthquake_late));
    set_scratch_byte(update, (get_scratch_byte(update) & story->flood) |
                                 exile_get_period_byte(update, TRIAX_PERIOD));
    return exile_is_period_start(update, TRIAX_PERIOD) ||
           (is_earthquake_late && exile_is_flooding(update->game));
}

/* Triax spawns rarely, and only if the player is deep or the world is flooding. Returns whether
 * he spawned. Original: Triax spawning (&2721). */
static bool try_spawn_triax(exile_update *update) {
    if (!is_triax_due(update) || exile_next_random(update) != 0)
        return false;
    uint8_t row = get_high_byte(update->world->objects[EXILE_PLAYER_SLOT].y);
    carry_result depth = sub8(row, TRIAX_ROW - DEEP_ROW, get_scratch_carry(update));
    set_scratch_byte_and_carry(update, depth.value | update->game->story.flood, depth.carry);
    if (depth.value < DEEP_ROW && !exile_is_flooding(update->game))
        return false;
    if (bwi_exile_count_objects(update, BW_EXILE_TRIAX) > 0)
        return false;
    set_scratch_after_slots_full(update);
    return spawn_pursuer(update, BW_EXILE_TRIAX);
}

/* A clawed robot that has been activated, and has retreated, recharges until it can respawn. */
static void try_spawn_clawed_robot(exile_update *update) {
    bw_exile_story *story = &update->game->story;
    unsigned robot_index = exile_next_random(update) % COUNT_OF(story->robot_presence);
    if (story->robot_presence[robot_index] != 0 || ++story->robot_charge[robot_index] < FULL_CHARGE)
        return;
    if (spawn_pursuer(update, (uint8_t)(BW_EXILE_MAGENTA_CLAWED_ROBOT + robot_index)))
        story->robot_presence[robot_index] = 1;
}

void bwi_exile_update_events(exile_update *update) {
    bw_exile_game *game = update->game;
    update->slot = BW_EXILE_SLOTS - 1;
    if (exile_is_flooding(game))
        game->story.water_targets[LAB_WATERLINE] = FLOOD_ROW;
    else
        update_laboratory(update);

    if (update_earthquake(update))
        play_rumble(update, EXILE_PLAYER_SLOT);
    else if (!exile_is_flooding(game))
        play_rumble(update, WATERFALL_SLOT);
    move_waterlines(game);

    update_random_tile(update);
    if (!try_spawn_triax(update) && exile_is_period_start(update, CLAWED_ROBOT_PERIOD))
        try_spawn_clawed_robot(update);
}
