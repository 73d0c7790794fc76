/* One pass of the game's main loop. */
#include "core/bits/inlining.h"
#include "core/exile/game/game.h"
#include "core/exile/game/level/level.h"
#include "core/exile/game/screen/screen.h"
#include "core/exile/physics/check.h"

// @stage BW_EXILE_STAGE_DRAW
/* The screen follows the player, so the others move in a view that has already scrolled.
 * Original: object loop (&1a2f). */
INLINE_CALLEES static void update_objects(exile_update *update) {
    const bw_exile_object *objects = update->world->objects;
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
        if (!exile_is_active(&objects[slot]))
            continue;
        bwi_exile_run_turn(update, (uint8_t)slot);
        bool redrawn = bwi_exile_draw_object(update);
        if (slot == EXILE_PLAYER_SLOT)
            bwi_exile_promote_objects(update, redrawn);
        EXILE_OBSERVE(update, BW_EXILE_STAGE_DRAW, !(objects[slot].flags & EXILE_UNDRAWN));
    }
}

static void decrement_timer(uint8_t *timer) {
    *timer -= *timer > 0;
}

/* Original: timers (&19f6). */
static void update_timers(bw_exile_game *game) {
    decrement_timer(&game->player.mushrooms[0]);
    decrement_timer(&game->player.mushrooms[1]);
    decrement_timer(&game->story.door_timer);
    game->story.explosion_timer += game->story.explosion_timer != 0;
}

/* Checks the fields that are used as indices. */
static bool has_valid_indices(const bw_exile_game *game) {
    const bw_exile_kit *kit = &game->kit;
    uint8_t held = game->player.held;
    return (is_negative(held) || (held > 0 && held < BW_EXILE_SLOTS)) &&
           kit->weapon < BW_EXILE_WEAPONS && kit->pockets_used <= BW_EXILE_POCKETS &&
           kit->next_place < BW_EXILE_PLACES && game->particle_count <= BW_EXILE_PARTICLES &&
           game->world.edition < BW_EXILE_EDITIONS &&
           (game->secondary.next | game->secondary.shuffle) < BW_EXILE_SECONDARY_SLOTS;
}

bool bwi_exile_prepare_game_state(bw_exile_game *game, const bw_exile_data *data) {
    return game && exile_has_player(game) && has_valid_indices(game) &&
           bwi_exile_prepare_world(&game->world, data);
}

void bwi_exile_update_init_game(exile_update *update, bw_exile_game *game,
                                const bw_exile_data *data, const bw_observer *observer) {
    static const bw_timing default_timing = {0};
    bwi_exile_update_init(update, &game->world, data, observer);
    update->game = game;
    update->hooks = &bwi_exile_game_hooks;
    update->site_data = game->sites;
    update->timing = &default_timing;
    update->edition = exile_get_edition(game);
    exile_load_scratch(update, &game->leftovers);
}

static void latch_keys(exile_update *update, uint32_t keys) {
    uint32_t *held_keys = &update->game->player.keys;
    keys = (update->timing->keys_unread ? *held_keys : keys) & EXILE_ALL_KEYS;
    /* A key must be held to count as pressed, except for the jump, which has a separate test. */
    update->pressed_keys =
        ((keys & ~*held_keys) ^ update->timing->miscounted) & (keys | BW_EXILE_KEY_UP);
    *held_keys = keys;
}

// @stage BW_EXILE_STAGE_EVENTS
/* Original: main loop (&19da). */
bw_status bwi_exile_tick_game_with_events(bw_exile_game *game, const bw_exile_data *data,
                                          uint32_t keys, const bw_timing *timing,
                                          const bw_observer *observer,
                                          const bw_observer *event_observer) {
    if (!bwi_exile_prepare_game_state(game, data))
        return exile_get_tick_error(game ? &game->world : nullptr, data);

    exile_update update;
    bwi_exile_update_init_game(&update, game, data, observer);
    update.event_observer = event_observer;
    if (timing)
        update.timing = timing;
    latch_keys(&update, keys);

    bwi_exile_advance_frame(&update);
    bwi_exile_update_flash(&update);
    update_objects(&update);
    if (exile_is_rule_enabled(&update, BW_EXILE_WORLD_EVENTS))
        bwi_exile_update_events(&update);
    update_timers(game);
    exile_save_scratch(&update, &game->leftovers);
    OBSERVE(observer, BW_EXILE_STAGE_EVENTS, BW_NO_SLOT, nullptr, game->story.flood,
            game->story.earthquake);
    return BW_OK;
}

bw_status bw_exile_game_tick_timed(bw_exile_game *game, const bw_exile_data *data, uint32_t keys,
                                   const bw_timing *timing, const bw_observer *observer) {
    return bwi_exile_tick_game_with_events(game, data, keys, timing, observer, nullptr);
}

bw_status bw_exile_game_tick(bw_exile_game *game, const bw_exile_data *data, uint32_t keys,
                             const bw_observer *observer) {
    return bw_exile_game_tick_timed(game, data, keys, nullptr, observer);
}
