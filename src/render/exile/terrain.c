/* The landscape and its water. */
#include "core/exile/art/art.h"
#include "core/state/snapshot.h"
#include "render/exile/drawing.h"
#include "util/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 16, ROWS = 32, SIDE = 256 };

/* A rendered pixel is a colour combined with these flags. */
enum {
    COLOUR_BITS = 0x07,
    CLEAR = 0x08,
    WET = 0x10,
    SOLID = 0x20,
    OUTSIDE = 0x40,
    PIXEL_VALUE_COUNT = 0x80
};

/* Below this zoom, patterns would alias, so solid ground is filled with its most frequent
 * colour, dimmed. */
enum { PATTERN_ZOOM = 12 };

typedef struct rendered_tile {
    uint8_t detailed[ROWS][COLUMNS], simplified[ROWS][COLUMNS];
} rendered_tile;

/* The world has only a few thousand distinct tiles, so they are interned by a hash of their
 * pixels. */
enum { HASH_SLOTS = 2 * SIDE * SIDE };

struct exile_atlas {
    const rendered_tile *tiles[SIDE][SIDE];
    uint8_t tile_values[SIDE][SIDE];
    rendered_tile *interned_tiles[HASH_SLOTS];
    int interned_count;
};

exile_atlas *bwi_exile_atlas_new(void) {
    return bwi_calloc_or_exit(sizeof(exile_atlas));
}

static void clear_atlas(exile_atlas *atlas) {
    for (int i = 0; i < HASH_SLOTS; i++)
        free(atlas->interned_tiles[i]);
    memset(atlas, 0, sizeof *atlas);
}

void bwi_exile_atlas_free(void *atlas) {
    if (atlas)
        clear_atlas(atlas);
    free(atlas);
}

static void render_tile(const bw_exile_data *data, int x, int y, uint8_t pixels[ROWS][COLUMNS]) {
    uint8_t tile = bw_exile_tile(data, (uint8_t)x, (uint8_t)y);
    exile_art art;
    bwi_exile_draw_tile_art(data, (uint8_t)x, (uint8_t)y, &art);
    int water_flag = (tile & BW_EXILE_TILE_TYPE_BITS) == BW_EXILE_TILE_WATER ? WET : 0;
    for (int column = 0; column < COLUMNS; column++) {
        bw_exile_obstruction ground =
            bw_exile_tile_obstruction(tile, (uint8_t)(column * BW_EXILE_PIXEL_WIDTH));
        for (int row = 0; row < ROWS; row++) {
            bool is_below =
                row * BW_EXILE_PIXEL_HEIGHT + BW_EXILE_PIXEL_HEIGHT / 2 > ground.boundary;
            uint8_t colour_index = art.pixels[row][column];
            pixels[row][column] =
                (uint8_t)((colour_index > WHITE ? CLEAR : colour_index) | water_flag |
                          (is_below != ground.solid_above ? SOLID : 0));
        }
    }
}

static void simplify_tile(rendered_tile *tile) {
    int counts[WHITE + 1] = {0}, dominant_colour = WHITE;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            counts[tile->detailed[row][column] & COLOUR_BITS]++;
    for (int colour_index = RED; colour_index < WHITE; colour_index++)
        dominant_colour =
            counts[colour_index] > counts[dominant_colour] ? colour_index : dominant_colour;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            uint8_t pixel = tile->detailed[row][column];
            tile->simplified[row][column] =
                pixel & SOLID ? (uint8_t)(SOLID | dominant_colour) : pixel;
        }
    }
}

static const rendered_tile *get_rendered_tile(exile_atlas *atlas, const bw_exile_data *data, int x,
                                              int y) {
    uint8_t tile = bw_exile_tile(data, (uint8_t)x, (uint8_t)y);
    if (atlas->tiles[y][x] && atlas->tile_values[y][x] == tile)
        return atlas->tiles[y][x];
    uint8_t pixels[ROWS][COLUMNS];
    render_tile(data, x, y, pixels);
    size_t slot = bwi_hash_bytes(HASH_START, pixels, sizeof pixels) % HASH_SLOTS;
    while (atlas->interned_tiles[slot] &&
           memcmp(atlas->interned_tiles[slot], pixels, sizeof pixels) != 0)
        slot = (slot + 1) % HASH_SLOTS;
    if (!atlas->interned_tiles[slot]) {
        atlas->interned_tiles[slot] = bwi_calloc_or_exit(sizeof(rendered_tile));
        memcpy(atlas->interned_tiles[slot]->detailed, pixels, sizeof pixels);
        simplify_tile(atlas->interned_tiles[slot]);
        atlas->interned_count++;
    }
    atlas->tile_values[y][x] = tile;
    return atlas->tiles[y][x] = atlas->interned_tiles[slot];
}

/* The canvas columns that fall in one column of tiles. */
typedef struct column_run {
    int first, end, tile_x;
    int waterline_row; /* the canvas row of the waterline */
} column_run;

typedef struct row_scanner {
    const exile_picture *picture;
    const camera *viewport;
    exile_atlas *atlas;
    column_run *runs;
    int run_count;
    uint8_t *columns;            /* the column within its tile, for each canvas column */
    uint8_t *row, *previous_row; /* rendered pixels, with flags */
    uint8_t palette[PIXEL_VALUE_COUNT];
} row_scanner;

static void compute_column_runs(row_scanner *scanner) {
    double step = TILE_SPAN / scanner->viewport->zoom;
    for (int column = 0; column < scanner->viewport->width; column++) {
        double offset = (column + 0.5 - scanner->viewport->width / 2.0) * step;
        if (fabs(offset) > WRAPPED_SPAN / 2.0)
            continue;
        uint16_t x = (uint16_t)(long)floor(scanner->viewport->x + offset);
        scanner->columns[column] = x % TILE_SPAN / BW_EXILE_PIXEL_WIDTH;
        if (!scanner->run_count || scanner->runs[scanner->run_count - 1].tile_x != x / TILE_SPAN)
            scanner->runs[scanner->run_count++] =
                (column_run){column, column, x / TILE_SPAN,
                             bwi_camera_project_y(scanner->viewport,
                                                  bw_exile_waterline(scanner->picture->world, x))};
        scanner->runs[scanner->run_count - 1].end = column + 1;
    }
}

static void compute_palette(row_scanner *scanner, bool is_dimmed, bool is_zoomed_out) {
    for (int pixel_value = 0; pixel_value < PIXEL_VALUE_COUNT; pixel_value++) {
        int colour_index =
            pixel_value & CLEAR ? (pixel_value & WET ? BLUE : BLACK) : pixel_value & COLOUR_BITS;
        bool is_dim = is_zoomed_out ? pixel_value & SOLID : is_dimmed;
        scanner->palette[pixel_value] = (uint8_t)(pixel_value & OUTSIDE ? PANEL
                                                  : is_dim              ? DIM + colour_index
                                                                        : colour_index);
    }
}

static long row_to_world_y(const camera *viewport, int canvas_y) {
    return lround(
        floor(viewport->y + (canvas_y + 0.5 - viewport->height / 2.0) * SIDE / viewport->zoom));
}

static int get_waterline_thickness(const row_scanner *scanner) {
    return scanner->viewport->zoom > ROWS ? (int)(scanner->viewport->zoom / ROWS) : 1;
}

static bool has_identical_rows(const row_scanner *scanner, int first, int last) {
    for (const column_run *run = scanner->runs; run < scanner->runs + scanner->run_count; run++)
        if (last >= run->waterline_row &&
            first < run->waterline_row + get_waterline_thickness(scanner))
            return false;
    long top = row_to_world_y(scanner->viewport, first),
         bottom = row_to_world_y(scanner->viewport, last);
    return top >= 0 && top / BW_EXILE_PIXEL_HEIGHT == bottom / BW_EXILE_PIXEL_HEIGHT;
}

static void sample_row(row_scanner *scanner, int canvas_y) {
    double zoom = scanner->viewport->zoom;
    long y = row_to_world_y(scanner->viewport, canvas_y);
    memset(scanner->row, OUTSIDE, (size_t)scanner->viewport->width);
    if (y < 0 || y >= WRAPPED_SPAN)
        return;
    long row = y % TILE_SPAN / BW_EXILE_PIXEL_HEIGHT;
    uint8_t *restrict out = scanner->row;
    const uint8_t *columns = scanner->columns;
    int line_rows = get_waterline_thickness(scanner);
    for (const column_run *run = scanner->runs; run < scanner->runs + scanner->run_count; run++) {
        const rendered_tile *tile = get_rendered_tile(scanner->atlas, scanner->picture->data,
                                                      run->tile_x, (int)(y / TILE_SPAN));
        const uint8_t *pixels = zoom < PATTERN_ZOOM ? tile->simplified[row] : tile->detailed[row];
        uint8_t water_flag = canvas_y >= run->waterline_row ? WET : 0;
        for (int x = run->first, end = run->end; x < end; x++)
            out[x] = pixels[columns[x]] | water_flag;
        for (int x = run->first;
             water_flag && canvas_y < run->waterline_row + line_rows && x < run->end; x++)
            if ((out[x] & (CLEAR | SOLID)) == CLEAR)
                out[x] = CYAN;
    }
}

static void outline_row(const row_scanner *scanner, uint8_t *restrict pixels, int width) {
    for (int x = 1; x < width; x++)
        if (((scanner->row[x] ^ scanner->row[x - 1]) |
             (scanner->row[x] ^ scanner->previous_row[x])) &
            SOLID)
            pixels[x] = GOLD;
}

void bwi_exile_draw_terrain(canvas *target, const exile_picture *picture, exile_atlas *atlas) {
    const map_view *view = picture->view;
    if (atlas->interned_count > HASH_SLOTS / 4)
        clear_atlas(atlas);
    size_t width = (size_t)target->width;
    uint8_t *buffers = bwi_calloc_or_exit(3 * width);
    row_scanner scanner = {
        picture, &view->viewport, atlas,           bwi_calloc_or_exit(width * sizeof(column_run)),
        0,       buffers,         buffers + width, buffers + 2 * width};
    bool is_outlined = view->overlays & BW_SHOW_OBSTRUCTION;
    compute_column_runs(&scanner);
    compute_palette(&scanner, view->overlays & (BW_SHOW_OBSTRUCTION | BW_SHOW_DIM),
                    view->viewport.zoom < PATTERN_ZOOM);
    for (int y = 0; y < target->height; y++) {
        uint8_t *pixels = target->pixels + (size_t)y * width;
        /* At high zoom, one row of the world's pixels covers several canvas rows. */
        if (y >= 2 && has_identical_rows(&scanner, is_outlined ? y - 2 : y - 1, y)) {
            memcpy(pixels, pixels - width, width);
            continue;
        }
        sample_row(&scanner, y);
        for (size_t x = 0; x < width; x++)
            pixels[x] = scanner.palette[scanner.row[x]];
        if (is_outlined && y > 0 && view->viewport.zoom >= PATTERN_ZOOM)
            outline_row(&scanner, pixels, target->width);
        uint8_t *finished_row = scanner.row;
        scanner.row = scanner.previous_row;
        scanner.previous_row = finished_row;
    }
    free(scanner.runs);
    free(buffers);
}
