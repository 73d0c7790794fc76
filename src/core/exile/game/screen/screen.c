/* The drawing that ends each object's turn. Only the strip that a scroll exposes is cleared and
 * given its tiles; objects and particles are XORed over the rest. */
#include "core/exile/game/screen/screen.h"

#include "core/bits/inlining.h"
#include "core/exile/game/level/level.h"
#include "core/exile/game/screen/particles.h"
#include "core/exile/game/screen/pixels.h"

enum { REDRAW_SCROLL = 2 };

/* A line of tiles along one edge of the screen. */
typedef struct tile_strip {
    uint8_t x, y;
    uint8_t step_x, step_y;
    uint8_t count;
    uint8_t tiles[EXILE_SCREEN_TILES + 1];
} tile_strip;

/* Returns the tile coordinate of the edge that the screen is moving towards. */
static uint8_t get_leading_tile(uint16_t edge, int scroll, unsigned tile_count, unsigned step) {
    return get_high_byte(scroll < 0 ? edge : edge + tile_count * EXILE_TILE - step);
}

static uint8_t count_spanned_tiles(uint16_t edge, uint8_t tile_count) {
    return tile_count + (get_low_byte(edge) != 0);
}

static unsigned count_cell_rows(const exile_edition *edition) {
    return edition->screen_height / EXILE_CELL_HEIGHT;
}

static tile_strip clear_side_strip(bw_exile_game *game, const exile_edition *edition) {
    const bw_exile_view *view = &game->view;
    unsigned cell_count = abs8((uint8_t)view->scroll_x);
    bwi_exile_clear_cells(exile_get_surface(game, edition),
                          view->scroll_x < 0 ? 0 : EXILE_CELL_COLUMNS - cell_count, 0, cell_count,
                          count_cell_rows(edition));
    return (tile_strip){
        .x = get_leading_tile(view->x, view->scroll_x, EXILE_SCREEN_TILES, EXILE_STEP_X),
        .y = get_high_byte(view->y),
        .step_y = 1,
        .count = count_spanned_tiles(view->y, edition->screen_rows)};
}

static tile_strip clear_horizontal_strip(bw_exile_game *game, const exile_edition *edition) {
    const bw_exile_view *view = &game->view;
    unsigned cell_count = abs8((uint8_t)view->scroll_y);
    bwi_exile_clear_cells(exile_get_surface(game, edition), 0,
                          view->scroll_y < 0 ? 0 : count_cell_rows(edition) - cell_count,
                          EXILE_CELL_COLUMNS, cell_count);
    return (tile_strip){
        .x = get_high_byte(view->x),
        .y = get_leading_tile(view->y, view->scroll_y, edition->screen_rows, EXILE_STEP_Y),
        .step_x = 1,
        .count = count_spanned_tiles(view->x, EXILE_SCREEN_TILES)};
}

/* With no scroll the original still runs this step, with the last tile looked up, and a stale
 * count from finding the waterline. It plots nothing, but does leave that tile's width and
 * column in the scratch state. */
static tile_strip get_stale_strip(const exile_update *update) {
    const bw_exile_game *game = update->game;
    bool has_tile = bwi_exile_get_water_row(game) < update->edition->screen_height ||
                    get_low_byte(game->view.x) != 0;
    return (tile_strip){.x = update->tile.x, .y = update->tile.y, .count = has_tile};
}

static void look_up_strip(exile_update *update, tile_strip *strip) {
    for (unsigned i = 0; i < strip->count; i++) {
        update->tile.x = (uint8_t)(strip->x + i * strip->step_x);
        update->tile.y = (uint8_t)(strip->y + i * strip->step_y);
        bwi_exile_visit_tile(update);
        strip->tiles[i] = update->tile.type | update->tile.flips;
    }
}

/* Scrolls, clears the exposed strip, and looks up its tiles. Tiles that are entering the screen
 * spawn their sites' objects. Original: strip wipe (&36eb). */
static tile_strip scroll_screen(exile_update *update) {
    bw_exile_game *game = update->game;
    update->tile_purpose = bwi_exile_scroll_view(&game->view) ? EXILE_FOR_DRAWING : 0;
    tile_strip strip = game->view.scroll_x   ? clear_side_strip(game, update->edition)
                       : game->view.scroll_y ? clear_horizontal_strip(game, update->edition)
                                             : get_stale_strip(update);
    look_up_strip(update, &strip);
    return strip;
}

/* Original: strip plot (&10d2). */
OUT_OF_LINE INLINE_CALLEES static void plot_strip(exile_update *update, const tile_strip *strip) {
    exile_tile *tile = &update->tile;
    tile->x = strip->x;
    tile->y = strip->y;
    for (unsigned i = 0; i < strip->count; i++) {
        exile_sprite_instance instance;
        set_scratch_drawn_column(update, tile->x);
        if (bwi_exile_get_tile_sprite(strip->tiles[i], tile->x, tile->y, &instance))
            bwi_exile_plot_tile(update, &instance);
        tile->x += strip->step_x;
        tile->y += strip->step_y;
    }
}

/* Redraws the whole screen by scrolling it in from one screen below.
 * Original: full redraw (&15c5). */
OUT_OF_LINE static void redraw_screen(exile_update *update) {
    bw_exile_view *view = &update->game->view;
    view->scroll_x = 0;
    view->scroll_y = -REDRAW_SCROLL;
    unsigned row_count = count_cell_rows(update->edition);
    view->y += (row_count - REDRAW_SCROLL) * EXILE_STEP_Y;
    for (unsigned cell_count = 0; cell_count < row_count; cell_count += REDRAW_SCROLL) {
        tile_strip strip = scroll_screen(update);
        plot_strip(update, &strip);
    }
    view->scroll_y = 0;
}

static exile_pose get_pose(const bw_exile_data *data, const bw_exile_object *object, bool hidden) {
    const bw_exile_type *custom_type = exile_get_custom_type(data, object->type);
    return (exile_pose){.instance = {object->x, object->y, object->sprite, object->palette,
                                     object->flags & EXILE_FLIPS},
                        .custom_type = custom_type && custom_type->art ? custom_type : nullptr,
                        .hidden = hidden,
                        .teleporting = object->flags & EXILE_TELEPORTING,
                        .timer = object->timer};
}

/* Original: object plot (&0ca5). */
static void redraw_object(exile_update *update, bool erase, bool draw) {
    exile_pose previous = get_pose(update->data, &update->previous, !erase);
    exile_pose current = get_pose(update->data, &update->object, !draw);
    bool on_screen = bwi_exile_replot_sprite(update, &previous, &current);
    uint8_t *flags = &update->world->objects[update->slot].flags;
    *flags = (*flags & ~EXILE_UNDRAWN) | (on_screen ? 0 : EXILE_UNDRAWN);
}

void bwi_exile_draw_whole_view(exile_update *update) {
    bw_exile_view *view = &update->game->view, original_view = *view;
    update->tile_purpose = 0;
    /* After a scroll of twice its width, all of the screen counts as exposed. */
    view->scroll_x = INT8_MIN;
    view->scroll_y = 0;
    for (unsigned row = 0; row <= update->edition->screen_rows; row++) {
        tile_strip strip = {.x = get_high_byte(view->x),
                            .y = (uint8_t)(get_high_byte(view->y) + row),
                            .step_x = 1,
                            .count = EXILE_SCREEN_TILES + 1};
        look_up_strip(update, &strip);
        plot_strip(update, &strip);
    }
    *view = original_view;
    for (int slot = 0; slot < BW_EXILE_SLOTS; slot++) {
        const bw_exile_object *object = &update->world->objects[slot];
        if (!exile_is_active(object) || object->flags & EXILE_UNDRAWN)
            continue;
        exile_pose pose = get_pose(update->data, object, false);
        bwi_exile_replot_sprite(update, &(exile_pose){.hidden = true}, &pose);
    }
    bwi_exile_draw_particles(update);
}

bool bwi_exile_draw_object(exile_update *update) {
    bool is_visible = update->visible;
    bool was_drawn = !(update->previous.flags & EXILE_UNDRAWN);
    if (update->slot != EXILE_PLAYER_SLOT) {
        redraw_object(update, was_drawn, is_visible);
        return false;
    }

    bool is_full_redraw = !bwi_exile_choose_scroll(update);
    if (is_full_redraw)
        redraw_screen(update);
    /* After a redraw the player is not drawn for a tick, and the scratch column stays that of
     * the last tile. */
    uint8_t last_column = get_scratch_drawn_column(update);
    tile_strip strip = scroll_screen(update);
    redraw_object(update, was_drawn && !is_full_redraw, is_visible && !is_full_redraw);
    if (is_full_redraw)
        set_scratch_drawn_column(update, last_column);
    plot_strip(update, &strip);
    bwi_exile_update_particles(update);
    return is_full_redraw;
}
