/* The overlays that reveal the level: fixtures, wiring, items and their legend. */
#include "render/exile/drawing.h"

#include "beebworld/level.h"
#include "render/labels.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MIN_LABEL_ZOOM = 16, BADGE_WIDTH = CANVAS_GLYPH_WIDTH + 3, BADGE_HEIGHT = 11 };

/* A letter on a square, which is filled if the thing that it marks is closed or on. */
typedef struct badge {
    char letter;
    int colour_index;
    bool is_filled;
} badge;

typedef struct level_drawing {
    canvas *target;
    const exile_picture *picture;
    const bw_level *level;
    unsigned overlays;
    int scale;
    label_layout *label_set;
} level_drawing;

static const struct {
    unsigned overlay;
    char letter;
    int colour_index;
} fixture_styles[] = {[BW_FIXTURE_DOOR] = {BW_SHOW_DOORS, 'D'},
                      [BW_FIXTURE_SWITCH] = {BW_SHOW_SWITCHES, 'S', ORANGE},
                      [BW_FIXTURE_TRIPWIRE] = {BW_SHOW_SWITCHES, 'W', ORANGE},
                      [BW_FIXTURE_TRANSPORTER] = {BW_SHOW_TRANSPORTERS, 'T', VIOLET},
                      [BW_FIXTURE_NEST] = {BW_SHOW_NESTS, 'N', LIME},
                      [BW_FIXTURE_HIVE] = {BW_SHOW_NESTS, 'H', LIME},
                      [BW_FIXTURE_TURRET] = {BW_SHOW_TURRETS, 'G', PINK},
                      [BW_FIXTURE_OBJECT] = {0, 'O', LIGHT_GREY},
                      [BW_FIXTURE_ENGINE] = {0, 'E', LIGHT_GREY},
                      [BW_FIXTURE_WIND] = {0, 'A', LIGHT_GREY}};

/* By a door's key_index. Doors with no key are grey. */
static const uint8_t key_colours[] = {CYAN,       RED,     GREEN, YELLOW,
                                      LIGHT_GREY, MAGENTA, SKY,   LIGHT_GREY};

static canvas_area get_badge_area(const level_drawing *drawing, int tile_x, int tile_y) {
    const camera *viewport = &drawing->picture->view->viewport;
    int width = BADGE_WIDTH * drawing->scale, height = BADGE_HEIGHT * drawing->scale;
    return (canvas_area){bwi_camera_project_x(viewport, (tile_x + 0.5) * TILE_SPAN) - width / 2,
                         bwi_camera_project_y(viewport, (tile_y + 0.5) * TILE_SPAN) - height / 2,
                         width, height};
}

static void draw_badge(const level_drawing *drawing, canvas_area area, badge style) {
    int scale = drawing->scale, background = style.is_filled ? style.colour_index : BLACK;
    canvas *target = drawing->target;
    bwi_canvas_draw_box(target, area.x - 1, area.y - 1, area.width + 2, area.height + 2, BLACK);
    bwi_canvas_fill_rectangle(target, area.x, area.y, area.width, area.height, background);
    bwi_canvas_draw_box(target, area.x, area.y, area.width, area.height, style.colour_index);
    bwi_canvas_draw_text(target, area.x + 2 * scale, area.y + 2 * scale, scale,
                         style.is_filled ? BLACK : style.colour_index, (char[]){style.letter, 0});
}

/* Draws a badge that labels will avoid. */
static void add_badge(const level_drawing *drawing, int tile_x, int tile_y, badge style) {
    canvas_area area = get_badge_area(drawing, tile_x, tile_y);
    if (!has_overlap(area, drawing->label_set->clip_area))
        return;
    draw_badge(drawing, area, style);
    bwi_label_layout_reserve_area(drawing->label_set, area);
}

static void draw_connection(const level_drawing *drawing, const bw_fixture *source, int tile_x,
                            int tile_y, int colour_index) {
    canvas_area start = get_badge_area(drawing, source->x, source->y);
    /* Relative to the start, so that the line does not wrap round the edge of the world. */
    double zoom = drawing->picture->view->viewport.zoom;
    int x = start.x + start.width / 2, y = start.y + start.height / 2;
    int end_x = x + (int)lround((tile_x - source->x) * zoom);
    int end_y = y + (int)lround((tile_y - source->y) * zoom);
    for (int offset = 0; offset < 2 * drawing->scale - 1; offset++)
        bwi_canvas_draw_line(drawing->target, x + offset % 2, y + offset / 2, end_x + offset % 2,
                             end_y + offset / 2, colour_index);
}

static void draw_connections(const level_drawing *drawing) {
    const bw_level *level = drawing->level;
    for (size_t i = 0; drawing->overlays & BW_SHOW_TRANSPORTERS && i < level->fixture_count; i++) {
        const bw_fixture *transporter = &level->fixtures[i];
        if (transporter->kind != BW_FIXTURE_TRANSPORTER)
            continue;
        draw_connection(drawing, transporter, transporter->destination_x,
                        transporter->destination_y, VIOLET);
        add_badge(drawing, transporter->destination_x, transporter->destination_y,
                  (badge){'x', VIOLET});
    }
    for (size_t i = 0; drawing->overlays & BW_SHOW_WIRING && i < level->link_count; i++) {
        const bw_fixture *target = &level->fixtures[level->links[i].target];
        draw_connection(drawing, &level->fixtures[level->links[i].source], target->x, target->y,
                        ORANGE);
    }
}

/* The wiring shows both of its ends, whatever their kinds. */
static bool is_fixture_shown(const level_drawing *drawing, size_t index) {
    const bw_level *level = drawing->level;
    if (drawing->overlays & fixture_styles[level->fixtures[index].kind].overlay)
        return true;
    for (size_t i = 0; drawing->overlays & BW_SHOW_WIRING && i < level->link_count; i++)
        if (level->links[i].source == index || level->links[i].target == index)
            return true;
    return false;
}

static badge get_fixture_badge(const bw_fixture *fixture) {
    badge style = {fixture_styles[fixture->kind].letter, fixture_styles[fixture->kind].colour_index,
                   fixture->is_on && !fixture->is_removed};
    if (fixture->kind == BW_FIXTURE_DOOR) {
        style.colour_index = key_colours[fixture->key_index];
        style.is_filled = !fixture->is_open;
    }
    return style;
}

static bool is_item_shown(const level_drawing *drawing, const bw_item *item) {
    return drawing->overlays & BW_SHOW_ITEMS && item->is_portable &&
           item->location != BW_ITEM_IN_POCKET && item->location != BW_ITEM_HELD;
}

static bool is_major_item(const bw_item *item) {
    return item->is_equipment || item->type == BW_EXILE_DESTINATOR;
}

static badge get_item_badge(const bw_item *item) {
    return is_major_item(item) ? (badge){'*', GOLD, true} : (badge){'o', WHITE};
}

static void draw_badges(const level_drawing *drawing) {
    const bw_level *level = drawing->level;
    for (size_t i = 0; i < level->fixture_count; i++)
        if (is_fixture_shown(drawing, i))
            add_badge(drawing, level->fixtures[i].x, level->fixtures[i].y,
                      get_fixture_badge(&level->fixtures[i]));
    for (const bw_item *item = level->items; item < level->items + level->item_count; item++)
        if (is_item_shown(drawing, item))
            add_badge(drawing, item->x, item->y, get_item_badge(item));
    const map_point *player = &drawing->picture->view->current_sample.slots[0];
    if (drawing->overlays & BW_SHOW_LEGEND && player->is_present && player->type == BW_EXILE_PLAYER)
        add_badge(drawing, player->x / TILE_SPAN, player->y / TILE_SPAN, (badge){'P', WHITE, true});
}

static void add_label(const level_drawing *drawing, int tile_x, int tile_y, int colour_index,
                      const char *string) {
    bwi_label_layout_add_beside(drawing->label_set, get_badge_area(drawing, tile_x, tile_y),
                                TO_RIGHT, colour_index, string);
}

static void label_fixture(const level_drawing *drawing, const bw_fixture *fixture) {
    const char *const *type_names = drawing->picture->type_names;
    char string[LABEL_TEXT_SIZE] = "";
    if (fixture->is_removed)
        snprintf(string, sizeof string, "destroyed");
    else if (fixture->kind == BW_FIXTURE_DOOR)
        snprintf(string, sizeof string, "%s, %s", fixture->is_locked ? "locked" : "unlocked",
                 fixture->key == BW_NO_TYPE ? "no key" : type_names[fixture->key]);
    else if (fixture->kind == BW_FIXTURE_TRANSPORTER)
        snprintf(string, sizeof string, "to %d, %d", fixture->destination_x,
                 fixture->destination_y);
    else if (fixture->kind == BW_FIXTURE_NEST && fixture->spawn_type != BW_NO_TYPE)
        snprintf(string, sizeof string, "%d %s", fixture->spawn_count,
                 type_names[fixture->spawn_type]);
    else if (fixture->spawn_type != BW_NO_TYPE)
        snprintf(string, sizeof string, "%s", type_names[fixture->spawn_type]);
    if (*string)
        add_label(drawing, fixture->x, fixture->y, get_fixture_badge(fixture).colour_index, string);
}

/* Equipment is always named. The rest needs the space of a larger zoom. */
static void add_labels(const level_drawing *drawing) {
    const bw_level *level = drawing->level;
    bool has_space = drawing->picture->view->viewport.zoom >= MIN_LABEL_ZOOM * drawing->scale;
    for (int is_major = 1; is_major >= !has_space; is_major--)
        for (const bw_item *item = level->items; item < level->items + level->item_count; item++)
            if (is_item_shown(drawing, item) && is_major_item(item) == is_major)
                add_label(drawing, item->x, item->y, get_item_badge(item).colour_index,
                          drawing->picture->type_names[item->type]);
    for (size_t i = 0; has_space && i < level->fixture_count; i++)
        if (is_fixture_shown(drawing, i))
            label_fixture(drawing, &level->fixtures[i]);
}

/* A row whose badge has no letter shows a line. */
static const struct legend_row {
    unsigned overlays;
    badge style;
    const char *meaning;
} legend_rows[] = {
    {BW_SHOW_LEGEND, {'P', WHITE, true}, "the player"},
    {BW_SHOW_DOORS | BW_SHOW_WIRING, {'D', CYAN, true}, "closed door, in its key's colour"},
    {BW_SHOW_DOORS | BW_SHOW_WIRING, {'D', CYAN}, "open door"},
    {BW_SHOW_DOORS | BW_SHOW_WIRING, {'D', LIGHT_GREY, true}, "door that has no key"},
    {BW_SHOW_SWITCHES | BW_SHOW_WIRING, {'S', ORANGE}, "switch"},
    {BW_SHOW_SWITCHES | BW_SHOW_WIRING, {'W', ORANGE}, "tripwire"},
    {BW_SHOW_WIRING, {0, ORANGE}, "from a switch to its target"},
    {BW_SHOW_WIRING, {'E', LIGHT_GREY}, "engine"},
    {BW_SHOW_TRANSPORTERS | BW_SHOW_WIRING, {'T', VIOLET, true}, "transporter"},
    {BW_SHOW_TRANSPORTERS, {'x', VIOLET}, "its destination"},
    {BW_SHOW_NESTS | BW_SHOW_WIRING, {'N', LIME, true}, "nest or pipe"},
    {BW_SHOW_NESTS | BW_SHOW_WIRING, {'H', LIME, true}, "hive"},
    {BW_SHOW_TURRETS | BW_SHOW_WIRING, {'G', PINK, true}, "gun turret"},
    {BW_SHOW_ITEMS, {'*', GOLD, true}, "equipment, or the destinator"},
    {BW_SHOW_ITEMS, {'o', WHITE}, "other portable object"},
    {BW_SHOW_WATER, {0, CYAN}, "waterline"},
    {BW_SHOW_LEVEL & ~(BW_SHOW_DOORS | BW_SHOW_ITEMS | BW_SHOW_LEGEND),
     {' ', LIGHT_GREY},
     "hollow: off, or destroyed"}};

enum { LEGEND_ROW_COUNT = sizeof legend_rows / sizeof legend_rows[0] };
enum { LEGEND_ROW_HEIGHT = BADGE_HEIGHT + 3, LEGEND_MARGIN = 4 };

/* Returns the corner of the picture where the legend hides the fewest badges. */
static canvas_area position_legend(const level_drawing *drawing) {
    int row_count = 0, column_count = 0;
    for (const struct legend_row *row = legend_rows; row < legend_rows + LEGEND_ROW_COUNT; row++) {
        if (row->overlays & drawing->overlays) {
            row_count++;
            column_count = (int)fmax(column_count, (double)strlen(row->meaning));
        }
    }
    canvas_area best = {},
                area = {.width =
                            (BADGE_WIDTH + column_count * CANVAS_GLYPH_WIDTH + 3 * LEGEND_MARGIN) *
                            drawing->scale,
                        .height = (row_count * LEGEND_ROW_HEIGHT + LEGEND_MARGIN) * drawing->scale};
    int min_hidden_count = MAX_LABELS + 1;
    for (int corner = 0; row_count && corner < 4; corner++) {
        area.x = corner & 1 ? drawing->target->width - area.width : 0;
        area.y = corner & 2 ? 0 : drawing->target->height - area.height;
        int hidden_count = 0;
        for (int i = 0; i < drawing->label_set->count; i++)
            hidden_count += has_overlap(area, drawing->label_set->list[i].rectangle);
        if (hidden_count < min_hidden_count && area.x >= 0 && area.y >= 0) {
            min_hidden_count = hidden_count;
            best = area;
        }
    }
    return best;
}

static void draw_legend(const level_drawing *drawing) {
    canvas_area area = position_legend(drawing);
    if (!area.width)
        return;
    int scale = drawing->scale, margin = LEGEND_MARGIN * scale;
    bwi_label_layout_reserve_area(drawing->label_set, area);
    bwi_canvas_fill_rectangle(drawing->target, area.x, area.y, area.width, area.height, PANEL);
    canvas_area symbol = {area.x + margin, area.y + margin, BADGE_WIDTH * scale,
                          BADGE_HEIGHT * scale};
    for (const struct legend_row *row = legend_rows; row < legend_rows + LEGEND_ROW_COUNT; row++) {
        if (!(row->overlays & drawing->overlays))
            continue;
        if (row->style.letter)
            draw_badge(drawing, symbol, row->style);
        else
            bwi_canvas_fill_rectangle(drawing->target, symbol.x, symbol.y + symbol.height / 2,
                                      symbol.width, scale, row->style.colour_index);
        bwi_canvas_draw_text(drawing->target, symbol.x + symbol.width + margin,
                             symbol.y + 2 * scale, scale, WHITE, row->meaning);
        symbol.y += LEGEND_ROW_HEIGHT * scale;
    }
}

void bwi_exile_draw_level_overlays(canvas *target, const exile_picture *picture,
                                   label_layout *label_set) {
    bw_level *level = bw_world_read_level(picture->source, nullptr);
    if (!level)
        return;
    const map_view *view = picture->view;
    const level_drawing drawing = {target,         picture,          level,
                                   view->overlays, view->text_scale, label_set};
    draw_connections(&drawing);
    draw_badges(&drawing);
    if (view->overlays & BW_SHOW_LEGEND)
        draw_legend(&drawing);
    add_labels(&drawing);
    bw_level_free(level);
}
