/* Operations on a game's objects between ticks. */
#include "core/exile/game/creatures/sight.h"
#include "core/exile/game/player/player.h"
#include "core/exile/game/screen/screen.h"
#include "core/exile/physics/check.h"

bw_status bw_exile_game_remove(bw_exile_game *game, const bw_exile_data *data, int slot) {
    if (!game || slot == EXILE_PLAYER_SLOT || !exile_is_slot_occupied(&game->world, slot) ||
        !bwi_exile_prepare_game_state(game, data))
        return BW_INVALID;

    exile_update update;
    bwi_exile_update_init_game(&update, game, data, nullptr);
    bwi_exile_load_object(&update, (uint8_t)slot);
    /* The last scroll has finished, so the whole sprite is on the screen to be erased. */
    bw_exile_view view = game->view;
    game->view.scroll_x = game->view.scroll_y = 0;
    update.visible = false;
    bwi_exile_draw_object(&update);
    game->view = view;

    if (game->player.held == slot)
        exile_clear_held_slot(game);
    if (game->story.whistler == slot)
        game->story.whistler = BW_EXILE_NOBODY;
    return bw_exile_remove(&game->world, slot);
}

bool bw_exile_game_can_see(const bw_exile_game *game, const bw_exile_data *data, int slot,
                           int other_slot) {
    if (!game || slot == other_slot || !exile_is_slot_occupied(&game->world, slot) ||
        !exile_is_slot_occupied(&game->world, other_slot))
        return false;
    bw_exile_game copy = *game; /* a ray cast changes the scratch state */
    if (!bwi_exile_prepare_world(&copy.world, data))
        return false;
    copy.leftovers = (bw_exile_leftovers){.door_to_skip = EXILE_NO_DOOR, .has_looked = true};

    exile_update update;
    bwi_exile_update_init_game(&update, &copy, data, nullptr);
    bwi_exile_load_object(&update, (uint8_t)slot);
    return bwi_exile_cast_ray_to_slot(&update, (uint8_t)other_slot, EXILE_SIGHT_RANGE).is_clear;
}
