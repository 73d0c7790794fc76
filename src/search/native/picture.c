/* The map of what an Exile search has explored. */
#include "search/search.h"

#include "core/bits/bits.h"
#include "render/canvas.h"

#include <stdlib.h>

enum { MAP_TILES = 256, MARGIN_TILES = 6, MAX_ZOOM = 32, MAX_SIDE = 1280 };

/* The part of the map that is drawn. */
typedef struct map_frame {
    int left, top, right, bottom; /* tiles, inclusive */
    int zoom;
} map_frame;

static void include_tile(map_frame *frame, int x, int y) {
    frame->left = min_int(frame->left, max_int(x - MARGIN_TILES, 0));
    frame->top = min_int(frame->top, max_int(y - MARGIN_TILES, 0));
    frame->right = max_int(frame->right, min_int(x + MARGIN_TILES, MAP_TILES - 1));
    frame->bottom = max_int(frame->bottom, min_int(y + MARGIN_TILES, MAP_TILES - 1));
}

/* Returns the player's position at the start and after each tick, as y << 16 | x. */
static word_array trace_route(bw_search *search) {
    word_array keys = {}, positions = {};
    bwi_search_get_route_keys(search, &keys);
    task_runner *runner = search->runners[0];
    bwi_task_runner_replay(runner, &search->start_state, nullptr, 0);
    for (size_t i = 0; i <= keys.count; i++) {
        double x = 0, y = 0;
        bool is_vanished = ((const bw_exile_game *)runner->world->state)->player.vanished;
        if (!is_vanished && bw_world_locate(runner->world, 0, &x, &y))
            *bwi_word_array_extend(&positions, 1) =
                (uint32_t)(uint16_t)(int)(y * 256) << 16 | (uint16_t)(int)(x * 256);
        if (i < keys.count)
            bw_world_tick(runner->world, (bw_input){keys.words[i]}, 1, nullptr);
    }
    free(keys.words);
    return positions;
}

static void mark_tile(canvas *picture, const map_frame *frame, int x, int y, int size,
                      int colour_index) {
    int inset = (frame->zoom - size) / 2;
    bwi_canvas_fill_rectangle(picture, (x - frame->left) * frame->zoom + inset,
                              (y - frame->top) * frame->zoom + inset, size, size, colour_index);
}

static canvas draw_terrain(const bw_world *world, const map_frame *frame) {
    int width = frame->right - frame->left + 1, height = frame->bottom - frame->top + 1;
    canvas picture = bwi_canvas_new(width * frame->zoom, height * frame->zoom);
    bw_view view = bw_default_view();
    view.sight = BW_SIGHT_MAP;
    view.overlays = BW_SHOW_DIM | BW_SHOW_GRID;
    view.zoom = frame->zoom;
    view.x = frame->left + width / 2.0;
    view.y = frame->top + height / 2.0;
    bw_painter *renderer = bw_painter_new(0);
    bw_painter_draw(renderer, world, &view, &picture);
    bw_painter_free(renderer);
    return picture;
}

static canvas draw_search(bw_search *search) {
    const cell_set *cells = &search->archive.sets[MAIN_SET];
    const goal_condition *goal =
        search->counters.goal_index < search->goal_count
            ? bwi_search_find_condition(&search->goals[search->counters.goal_index], CONDITION_TILE)
            : nullptr;
    word_array route = trace_route(search);
    map_frame frame = {MAP_TILES, MAP_TILES};
    for (size_t i = 0; i < count_cells(cells); i++)
        include_tile(&frame, get_low_byte(get_cell(cells, i)->area),
                     get_high_byte(get_cell(cells, i)->area));
    for (size_t i = 0; i < route.count; i++)
        include_tile(&frame, get_high_byte(route.words[i]), get_high_byte(route.words[i] >> 16));
    if (goal)
        include_tile(&frame, goal->tile_x, goal->tile_y);
    frame.zoom = min_int(
        MAX_ZOOM, MAX_SIDE / (max_int(frame.right - frame.left, frame.bottom - frame.top) + 1));

    canvas picture = draw_terrain(search->runners[0]->world, &frame);
    for (size_t i = 0; i < count_cells(cells); i++)
        mark_tile(&picture, &frame, get_low_byte(get_cell(cells, i)->area),
                  get_high_byte(get_cell(cells, i)->area), max_int(3, frame.zoom / 3), SKY);
    if (goal)
        mark_tile(&picture, &frame, goal->tile_x, goal->tile_y, max_int(11, frame.zoom), PINK);
    for (size_t i = 0; i < route.count; i++)
        bwi_canvas_fill_rectangle(
            &picture, ((int)(uint16_t)route.words[i] - frame.left * 256) * frame.zoom / 256 - 1,
            ((int)(route.words[i] >> 16) - frame.top * 256) * frame.zoom / 256 - 1, 2, 2, YELLOW);
    free(route.words);
    return picture;
}

void *bw_search_draw_png(bw_search *search, size_t *size, bw_error *error) {
    if (search->start->form != BW_FORM_EXILE_GAME) {
        bwi_set_error(OR_DISCARD(error), BW_ERROR_UNSUPPORTED,
                      "only a search of Exile has a map to draw");
        return nullptr;
    }
    bwi_search_start(search);
    canvas picture = draw_search(search);
    void *bytes = bw_picture_png(&picture, size);
    bwi_canvas_free(&picture);
    return bytes;
}
