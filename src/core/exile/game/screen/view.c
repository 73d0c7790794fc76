/* The screen's position in the world, and how it follows the player. */
#include "core/exile/game/screen/screen.h"

#include "core/exile/game/creatures/object_state.h"
#include "core/exile/physics/water.h"

enum {
    MIDDLE_COLUMN = EXILE_SCREEN_TILES / 2,
    REDRAW_DISTANCE = 12,
    LEAVING_SHIP_ROW = 0x3b,
    LEAVING_SHIP_SCROLL = 2,
    MAX_SCROLL_X = 4, /* cells a tick */
    MAX_SCROLL_Y = 2,
    FLASH_TICKS = 11,
    UNLIT = 0x20 /* a bit of a random byte */
};

/* The drift follows an eighth of vx or a sixteenth of vy, and 8 of it lead by a tile. */
enum { DRIFT_SHIFT_X = 3, DRIFT_SHIFT_Y = 4, LEAD_SHIFT = 3, LEAD_ROUNDING = 4 };

typedef struct view_axis {
    uint16_t player, edge;
    int8_t view_offset, last_scroll;
    uint8_t middle; /* in tiles from `edge` */
} view_axis;

/* Returns the player's distance in tiles from the centre of the screen, which is used as the
 * number of cells to scroll. `drift` approaches `speed` by 1 a tick, so the screen leads a fast
 * player smoothly. Original: screen lag (&15f6). */
static uint8_t update_view_lag(view_axis axis, int speed, int8_t *drift) {
    if (speed != *drift)
        *drift = to_int8(*drift + apply_sign(to_int8(speed - *drift), 1));
    int lead = exile_shift_right(*drift + LEAD_ROUNDING, LEAD_SHIFT);
    uint8_t lag = (uint8_t)(get_high_byte((uint16_t)(axis.player - axis.edge)) + lead +
                            axis.view_offset - axis.middle);
    /* Hysteresis: slowing down takes one more tile than speeding up, or the screen would
     * oscillate. */
    return (uint8_t)(lag + (to_int8(lag - axis.last_scroll) < 0));
}

/* A step may not cross a multiple of its own size, so a new strip lies in one line of tiles. */
static int8_t get_scroll_step(uint8_t lag, unsigned edge_in_cells, int max_step) {
    int distance = abs8(lag);
    int step = max_step;
    while (step > 1 && (edge_in_cells % (unsigned)step != 0 || step / 2 >= distance))
        step /= 2;
    if (distance == 0)
        step = 0;
    return (int8_t)(is_negative(lag) ? -step : step);
}

static void centre_view(bw_exile_view *view, uint16_t x, uint16_t y, uint8_t middle_row) {
    carry_result row = sub8(get_high_byte(y), middle_row - 1, true);
    view->y = join_bytes(row.value, EXILE_HALF_TILE);
    view->x = join_bytes(sub8(get_high_byte(x), MIDDLE_COLUMN, row.carry).value, EXILE_HALF_TILE);
}

bool bwi_exile_choose_scroll(exile_update *update) {
    bw_exile_view *view = &update->game->view;
    bool ship_leaving = update->game->story.ship_leaving;
    uint16_t x = exile_get_centre_x(update), y = exile_get_centre_y(update);

    uint8_t middle_row = update->edition->screen_rows / 2;
    uint8_t lag_x = LEAVING_SHIP_SCROLL;
    if (!ship_leaving)
        lag_x =
            update_view_lag((view_axis){x, view->x, view->look_x, view->scroll_x, MIDDLE_COLUMN},
                            exile_shift_right(update->object.vx, DRIFT_SHIFT_X), &view->drift_x);
    if (abs8(lag_x) >= REDRAW_DISTANCE) {
        centre_view(view, x, y, middle_row);
        return false;
    }

    if (ship_leaving)
        y = join_bytes(LEAVING_SHIP_ROW, get_low_byte(y));
    uint8_t lag_y =
        update_view_lag((view_axis){y, view->y, view->look_y, view->scroll_y, middle_row},
                        exile_shift_right(update->object.vy, DRIFT_SHIFT_Y), &view->drift_y);
    if (abs8(lag_y) >= REDRAW_DISTANCE) {
        centre_view(view, x, y, middle_row);
        return false;
    }

    /* The screen scrolls on only one axis at a time. */
    view->scroll_x = view->scroll_y = 0;
    if (abs8(lag_y) < abs8(lag_x))
        view->scroll_x = get_scroll_step(lag_x, view->x / EXILE_STEP_X, MAX_SCROLL_X);
    else
        view->scroll_y = get_scroll_step(lag_y, view->y / EXILE_STEP_Y, MAX_SCROLL_Y);
    return true;
}

bool bwi_exile_scroll_view(bw_exile_view *view) {
    bool exposes_tiles = (view->scroll_x && get_low_byte(view->x) == 0) ||
                         (view->scroll_y && get_low_byte(view->y) == 0);
    view->x = (uint16_t)(view->x + view->scroll_x * EXILE_STEP_X);
    view->y = (uint16_t)(view->y + view->scroll_y * EXILE_STEP_Y);
    return exposes_tiles;
}

/* The waterline at the left edge applies to the whole screen. Original: water's row (&16fd). */
unsigned bwi_exile_get_water_row(const bw_exile_game *game) {
    int depth = exile_get_waterline(&game->world, get_high_byte(game->view.x)) - game->view.y - 1;
    return (unsigned)clamp_int(depth / BW_EXILE_PIXEL_HEIGHT, 0,
                               exile_get_edition(game)->screen_height);
}

static bool is_beyond_edges(uint16_t edge, unsigned tile_count, unsigned step, uint8_t tile,
                            uint8_t margin) {
    uint8_t first = get_high_byte(edge),
            last = get_high_byte(edge + tile_count * EXILE_TILE - step);
    return to_int8(first - tile - margin - 1) >= 0 || to_int8(last - tile + margin) < 0;
}

bool bwi_exile_is_off_screen(const exile_update *update, uint8_t margin) {
    const bw_exile_view *view = &update->game->view;
    return is_beyond_edges(view->y, update->edition->screen_rows, EXILE_STEP_Y,
                           get_high_byte(update->object.y),
                           margin + update->edition->extra_margin_y) ||
           is_beyond_edges(view->x, EXILE_SCREEN_TILES, EXILE_STEP_X,
                           get_high_byte(update->object.x), margin);
}

static uint8_t get_centre_distance(uint8_t tile, uint16_t edge, uint8_t middle) {
    carry_result shifted = sub8(tile, middle, true);
    return abs8(sub8(shifted.value, get_high_byte(edge), shifted.carry).value);
}

uint8_t bwi_exile_get_view_distance(const bw_exile_game *game, const bw_exile_object *object) {
    uint8_t x = get_high_byte(object->x), y = get_high_byte(object->y);
    return (get_centre_distance(x, game->view.x, MIDDLE_COLUMN) +
            get_centre_distance(y, game->view.y, exile_get_edition(game)->screen_rows / 2)) /
           2;
}

void bwi_exile_flash_background(bw_exile_game *game) {
    game->view.flash = FLASH_TICKS;
}

void bwi_exile_update_flash(exile_update *update) {
    bw_exile_view *view = &update->game->view;
    if (view->flash == 0)
        return;
    view->flash--;
    view->lit = false;
    if (view->flash) {
        /* The main loop has just shifted six bits out of the frame counter. */
        set_scratch_result(update, rotate_right(update->world->frame >> 5, false));
        view->lit = !(exile_next_random(update) & UNLIT);
    }
}
