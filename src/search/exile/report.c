/* How near an Exile search came, and what was in the way. */
#include "search/exile/guide.h"

#include "world/exile/ops.h"

static void describe_switches(const bw_level *level, const bw_fixture *obstacle, text_buffer *out) {
    for (size_t i = 0; i < level->link_count; i++) {
        const bw_link *link = &level->links[i];
        const bw_fixture *source = &level->fixtures[link->source];
        if (&level->fixtures[link->target] == obstacle)
            bwi_text_printf(out, " The %s at %d,%d %s it.", bw_fixture_kind_name(source->kind),
                            source->x, source->y, link->effect);
    }
}

static void describe_tool(const exile_guide *guide, int type, text_buffer *out) {
    target_list items = {};
    bwi_add_item_targets(guide->finder, type, &items);
    bwi_text_printf(out, " It needs the %s", bw_exile_type_name(type));
    if (items.count)
        bwi_text_printf(out, ", which is at %d,%d", get_low_byte(items.tiles[0]),
                        get_high_byte(items.tiles[0]));
    bwi_text_append_char(out, '.');
}

static void describe_obstacle(const exile_guide *guide, const bw_fixture *obstacle,
                              text_buffer *out) {
    if (is_fire(obstacle)) {
        bwi_text_printf(out, "A fire at %d,%d is in the way. A full-flask extinguishes it.\n",
                        obstacle->x, obstacle->y);
        return;
    }
    bwi_text_printf(out, "A locked %s at %d,%d is in the way.",
                    bw_fixture_kind_name(obstacle->kind), obstacle->x, obstacle->y);
    if (obstacle->key == BW_NO_TYPE)
        bwi_text_append(out, " It has no key.");
    else if (can_unlock(&guide->key.locks, obstacle))
        bwi_text_append(out, " The player has its key and the remote control.");
    else if (!has_key(&guide->key.locks, obstacle))
        describe_tool(guide, obstacle->key, out);
    if (obstacle->key != BW_NO_TYPE && !guide->key.locks.has_remote_control)
        describe_tool(guide, BW_EXILE_REMOTE_CONTROL, out);
    if (is_weak_door(obstacle))
        bwi_text_append(out, " A grenade destroys it.");
    describe_switches(bwi_path_finder_get_level(guide->finder), obstacle, out);
    bwi_text_append_char(out, '\n');
}

/* Describes the path that goes straight through the locks, not the one by way of their keys. */
static void describe_path(exile_guide *guide, const bw_world *world, const target_list *targets,
                          uint16_t start_tile, text_buffer *out) {
    const bw_exile_game *game = world->state;
    const distance_field *paths = bwi_get_direct_field(guide->finder, targets, &guide->key.locks);
    if (paths->distances[start_tile] == UNREACHABLE) {
        bwi_text_printf(out, "No passage that is wide enough leads from there to %d,%d.\n",
                        get_low_byte(targets->tiles[0]), get_high_byte(targets->tiles[0]));
        return;
    }
    int tile_count = 0;
    text_buffer obstacles = {};
    uint16_t tile = start_tile;
    for (; paths->steps[tile] != STEP_NONE; tile_count++) {
        const bw_fixture *obstacle = bwi_find_obstacle(guide->finder, paths, tile);
        if (obstacle)
            describe_obstacle(guide, obstacle, &obstacles);
        tile = bwi_get_next_tile(guide->finder, paths, tile);
    }
    bwi_text_printf(out, "The path from there to %d,%d is %d tile%s long.\n%s", get_low_byte(tile),
                    get_high_byte(tile), tile_count, tile_count == 1 ? "" : "s",
                    bwi_text_get_string(&obstacles));
    if (!obstacles.length)
        bwi_text_printf(out, "It has no lock. The player has energy %d, and the jetpack %d.\n",
                        game->world.objects[0].energy, game->kit.energy[BW_EXILE_WEAPON_JETPACK]);
    bwi_text_free(&obstacles);
}

void bwi_exile_describe_search_state(void *context, const bw_world *world, text_buffer *out) {
    exile_guide *guide = context;
    const bw_exile_game *game = world->state;
    uint16_t tile =
        (uint16_t)bwi_exile_guide_ops.score_state(guide, world, &(avoided_areas){}).area;
    bwi_text_printf(out, "In the nearest state the player is at %d,%d.\n", get_low_byte(tile),
                    get_high_byte(tile));
    int type = guide->item_type;
    bool needs_item = type != BW_NO_TYPE && !has_item(game, type);
    const target_list *targets = needs_item ? &guide->items : &guide->destinations;
    if (targets->count)
        describe_path(guide, world, targets, tile, out);
    else if (needs_item)
        bwi_text_printf(out, "No object of type \"%s\" lies anywhere in the level.\n",
                        exile_get_type_names(world)[type]);
}
