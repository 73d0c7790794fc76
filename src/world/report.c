/* The reports of bw_world_report. */
#include "world/elite/ops.h"
#include "world/scene.h"
#include "world/tiled/selection.h"

/* Appends such as " (they hold disc Elite)" to the empty `out`, unless `games` has no game. */
static void list_games(text_buffer *out, const game_set *games) {
    for (game_id id = 0; id < GAME_COUNT; id++)
        if (bwi_game_set_get_image(games, id))
            bwi_text_printf(out, "%s%s %s", out->length ? ", " : " (they hold ",
                            bwi_get_game_version(id), is_exile(id) ? "Exile" : "Elite");
    bwi_text_append(out, out->length ? ")" : "");
}

/* Says which of the user's games `world` runs on, or that their files lack its game. */
static void report_data_source(const bw_world *world, text_buffer *out) {
    const game_image *game = world->game;
    if (game) {
        bwi_text_printf(out, "using %s (%s), from %s", bwi_get_game_title(game->id), game->variant,
                        game->path);
        return;
    }
    if (bwi_get_level_selection(world))
        return;
    bool is_elite = world->ops == &bwi_elite_world_ops;
    text_buffer game_list = {};
    list_games(&game_list, world->games);
    if (game_list.length || bwi_game_set_get_saved_state(world->games, 0) ||
        bwi_game_set_get_exile_position(world->games))
        bwi_text_printf(out, "note: the game files hold no %s%s%s, so this runs on our own %s",
                        is_elite ? world->ops->get_edition(world) : "",
                        is_elite ? " Elite" : "Exile", bwi_text_get_string(&game_list),
                        is_elite ? "ships" : "map and art");
    bwi_text_free(&game_list);
}

char *bw_world_report(const bw_world *world, bw_report report, int slot) {
    bool is_elite = world->ops == &bwi_elite_world_ops;
    text_buffer out = {};
    if (report == BW_REPORT_SOURCE) {
        report_data_source(world, &out);
    } else if (report == BW_REPORT_TYPES) {
        bwi_json_begin_object(&out, nullptr);
        world->ops->list_types(world, &out);
        bwi_json_end_object(&out);
    } else if (is_elite && report == BW_REPORT_MEMORY_MAP) {
        bwi_elite_report_memory(world, &out);
    } else if (is_elite && (report == BW_REPORT_MEMORY || report == BW_REPORT_SHIP)) {
        bwi_json_begin_object(&out, nullptr);
        (report == BW_REPORT_SHIP ? bwi_elite_put_ship_report
                                  : bwi_elite_put_memory_report)(&out, world, slot);
        bwi_json_end_object(&out);
    }
    return out.chars;
}
