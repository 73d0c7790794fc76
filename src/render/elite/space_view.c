/* The space view. Lines join the points that the game computes, but are drawn at the canvas's
 * resolution: in the game's own pixels, plotted by exclusive or, a distant ship is illegible. */
#include "render/elite/drawing.h"

#include "core/elite/bubble/types.h"
#include "core/elite/draw/draw.h"
#include "core/elite/flight/display.h"
#include "render/labels.h"
#include "util/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = BW_ELITE_VIEW_WIDTH,
    HEIGHT = BW_ELITE_VIEW_HEIGHT,
    MARGIN = 3,
    BLIP_HIT_RADIUS = 4
};

/* Inclusive on all four sides. */
typedef struct bounds {
    int left, top, right, bottom;
    bool is_set;
} bounds;

typedef struct view_extents {
    bounds slots[BW_ELITE_SLOTS];
    int stroke_counts[BW_ELITE_SLOTS];
    int first_row, row_count; /* the NES's view is shorter, and is centred */
    text_buffer strokes;      /* the bytes of each bw_elite_stroke, in order */
} view_extents;

static void include_point(bounds *box, int x, int y) {
    y = min_int(y, HEIGHT - 1);
    if (!box->is_set)
        *box = (bounds){x, y, x, y, true};
    *box = (bounds){min_int(box->left, x), min_int(box->top, y), max_int(box->right, x),
                    max_int(box->bottom, y), true};
}

/* A laser beam reaches the edge of the screen, and is excluded from its ship's bounds. */
static void measure_stroke(void *context, const bw_elite_stroke *stroke) {
    view_extents *extents = context;
    bwi_text_append_bytes(&extents->strokes, stroke, sizeof *stroke);
    extents->stroke_counts[stroke->slot]++;
    bounds *box = &extents->slots[stroke->slot];
    bool is_beam = extents->stroke_counts[stroke->slot] == 1 && !stroke->span &&
                   (stroke->x2 == 0 || stroke->x2 == WIDTH - 1) &&
                   abs(stroke->x2 - stroke->x1) > MARGIN;
    if (is_beam)
        return;
    include_point(box, stroke->x1, stroke->y1 + extents->first_row);
    include_point(box, stroke->x2, stroke->y2 + extents->first_row);
}

/* Free the result's `strokes`. */
static view_extents measure_view(const elite_picture *picture) {
    int rows = bwi_elite_styles[picture->bubble->version].height;
    view_extents extents = {.first_row = (HEIGHT - rows) / 2, .row_count = rows};
    bw_elite_pen line_callback = {measure_stroke, &extents};
    if (picture->game)
        bwi_elite_render_last_tick(picture->bubble, picture->data, &line_callback);
    else
        bw_elite_look(picture->bubble, picture->data, &line_callback);
    return extents;
}

/* Maps the game's striped patterns to the solid colours that they approximate. */
static int get_stroke_colour(const bw_elite_stroke *stroke) {
    const elite_style *style = &bwi_elite_styles[stroke->version];
    if (style->plotter != ELITE_PLOT_COLOUR)
        return style->is_nes ? CYAN : WHITE;
    switch (stroke->ink) {
    case ELITE_PATTERN_YELLOW:
        return YELLOW;
    case ELITE_PATTERN_RED:
        return RED;
    case ELITE_PATTERN_GREEN:
        return GREEN;
    case ELITE_PATTERN_WHITE:
        return WHITE;
    case ELITE_PATTERN_MULTICOLOUR:
        return MAGENTA;
    default:
        return stroke->span ? ORANGE : CYAN;
    }
}

void bwi_elite_draw_line(const elite_render_context *render_context, int x1, int y1, int x2, int y2,
                         int colour_index, bool is_glow) {
    static const int offsets[][2] = {{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int scale = render_context->scale, first = is_glow, last = is_glow && scale > 1 ? 4 : 0;
    for (int pass = first; pass <= last; pass++) {
        int x = scale / 2 + offsets[pass][0], y = scale / 2 + offsets[pass][1];
        bwi_canvas_draw_line(render_context->target, x1 * scale + x, y1 * scale + y, x2 * scale + x,
                             y2 * scale + y, is_glow ? DIM + colour_index : colour_index);
    }
}

/* In drawing order: the sun, every line's glow, and then the lines. */
typedef enum layer { SUN_LAYER, GLOW_LAYER, LINE_LAYER } layer;

static void draw_stroke(const elite_render_context *render_context, const view_extents *extents,
                        layer current_layer, const bw_elite_stroke *stroke) {
    int y_offset = extents->first_row, colour_index = get_stroke_colour(stroke);
    int left = min_int(stroke->x1, stroke->x2), width = abs(stroke->x2 - stroke->x1);
    bool is_dot =
        extents->stroke_counts[stroke->slot] <= 3 && stroke->y1 == stroke->y2 && width <= 3;
    if (stroke->span ? current_layer == SUN_LAYER : is_dot && current_layer == LINE_LAYER)
        elite_fill_rectangle(render_context, left, stroke->y1 + y_offset, width, 1, colour_index);
    else if (!stroke->span && current_layer != SUN_LAYER)
        bwi_elite_draw_line(render_context, stroke->x1, stroke->y1 + y_offset, stroke->x2,
                            stroke->y2 + y_offset, colour_index, current_layer == GLOW_LAYER);
}

static void draw_space(const elite_render_context *render_context, const elite_picture *picture,
                       const view_extents *extents) {
    if (picture->game && bwi_elite_read_dials(picture->game).flash)
        elite_fill_rectangle(render_context, 0, 0, WIDTH, HEIGHT, GREY);
    const bw_elite_stroke *strokes = (const bw_elite_stroke *)extents->strokes.chars;
    for (int layer_index = SUN_LAYER; layer_index <= LINE_LAYER; layer_index++)
        for (size_t i = 0; i < extents->strokes.length / sizeof *strokes; i++)
            draw_stroke(render_context, extents, (layer)layer_index, &strokes[i]);
    if (picture->game)
        bwi_elite_draw_flight_effects(render_context, picture);

    bool is_colour = bwi_elite_styles[picture->bubble->version].plotter == ELITE_PLOT_COLOUR;
    int scale = render_context->scale;
    for (int inset = 0; inset < render_context->text_scale; inset++)
        bwi_canvas_draw_box(render_context->target, inset, extents->first_row * scale + inset,
                            WIDTH * scale - 2 * inset, extents->row_count * scale - 2 * inset,
                            is_colour ? GOLD : LIGHT_GREY);
}

void bwi_elite_draw_caption(const elite_render_context *render_context, int x, int y,
                            int colour_index, const char *string) {
    int width = ((int)strlen(string) * CANVAS_GLYPH_WIDTH - 1) * render_context->text_scale;
    bwi_canvas_draw_text(render_context->target, x * render_context->scale - width / 2,
                         y * render_context->scale, render_context->text_scale, colour_index,
                         string);
}

/* Draws on a black background, so that the text is legible against the sun. */
static void draw_message(const elite_render_context *render_context, label_layout *label_set, int y,
                         int colour_index, const char *string) {
    int size = render_context->text_scale, width = (int)strlen(string) * CANVAS_GLYPH_WIDTH * size;
    canvas_area rectangle = {(WIDTH * render_context->scale - width) / 2 - 2 * size,
                             y * render_context->scale - 2 * size, width + 3 * size,
                             (CANVAS_GLYPH_HEIGHT + 2) * size};
    bwi_canvas_fill_rectangle(render_context->target, rectangle.x, rectangle.y, rectangle.width,
                              rectangle.height, BLACK);
    bwi_label_layout_reserve_area(label_set, rectangle);
    bwi_elite_draw_caption(render_context, WIDTH / 2, y, colour_index, string);
}

static void draw_messages(const elite_render_context *render_context, const elite_picture *picture,
                          label_layout *label_set) {
    char string[ELITE_MESSAGE_SIZE];
    snprintf(string, sizeof string, "%s view", bwi_elite_view_names[picture->bubble->player.view]);
    string[0] = (char)toupper((unsigned char)string[0]);
    draw_message(render_context, label_set, 7, LIGHT_GREY, string);
    if (picture->game) {
        bwi_elite_format_message(picture->game, string);
        if (string[0])
            draw_message(render_context, label_set, 176, GOLD, string);
        snprintf(string, sizeof string, "HYPERSPACE IN %d", picture->game->countdown);
        if (picture->game->countdown)
            draw_message(render_context, label_set, 19, GOLD, string);
    }
    if (picture->bubble->player.dead)
        draw_message(render_context, label_set, 64, RED, "GAME OVER");
    else if (picture->game && picture->game->docked)
        draw_message(render_context, label_set, 64, LIME, "DOCKED");
}

static canvas_area bounds_to_area(const elite_render_context *render_context, bounds box) {
    int scale = render_context->scale;
    return (canvas_area){box.left * scale, box.top * scale, (box.right + 1 - box.left) * scale,
                         (box.bottom + 1 - box.top) * scale};
}

static void label_slots(const elite_render_context *render_context, const elite_picture *picture,
                        const view_extents *extents, label_layout *label_set) {
    for (int slot = 0; slot < BW_ELITE_SLOTS; slot++)
        if (extents->slots[slot].is_set && !elite_is_body(picture->bubble->slots[slot]))
            bwi_label_layout_reserve_area(label_set,
                                          bounds_to_area(render_context, extents->slots[slot]));
    for (int slot = 0; slot < BW_ELITE_SLOTS; slot++) {
        bool is_selected = slot == picture->selected;
        if (!extents->slots[slot].is_set || !(is_selected || picture->shows_labels))
            continue;
        canvas_area area = bounds_to_area(render_context, extents->slots[slot]);
        if (is_selected)
            bwi_draw_brackets(render_context->target, area, render_context->text_scale, LIME);
        char name[LABEL_TEXT_SIZE];
        snprintf(name, sizeof name, "%d %s", slot,
                 bw_elite_type_name(picture->bubble->slots[slot]));
        bwi_label_layout_add_beside(label_set, area, BELOW, is_selected ? LIME : LIGHT_GREY, name);
    }
}

void bwi_elite_draw_picture(canvas *target, const elite_picture *picture) {
    int scale = max_int(1, min_int(target->width / WIDTH, target->height / ELITE_PICTURE_HEIGHT));
    const elite_render_context render_context = {target, scale, max_int(1, scale * 2 / 3)};
    view_extents extents = measure_view(picture);
    bwi_canvas_clear(target, BLACK);
    draw_space(&render_context, picture, &extents);
    int label_scale = max_int(render_context.text_scale, picture->min_text_scale);
    label_layout label_set;
    bwi_label_layout_init(&label_set,
                          bounds_to_area(&render_context, (bounds){1, 1, WIDTH - 2, HEIGHT - 2}),
                          label_scale);
    /* At more than the picture's scale, the messages would overlap. */
    draw_messages(&(elite_render_context){target, scale, min_int(label_scale, scale)}, picture,
                  &label_set);
    label_slots(&render_context, picture, &extents, &label_set);
    bwi_label_layout_draw_labels(&label_set, target);
    bwi_elite_draw_dashboard(&render_context, picture);
    bwi_text_free(&extents.strokes);
}

static int find_blip_at(const bw_elite_bubble *bubble, int x, int y) {
    int result = BW_NO_SLOT, min_distance = 2 * BLIP_HIT_RADIUS;
    for (int slot = 0; slot < BW_ELITE_SLOTS; slot++) {
        bw_elite_blip blip;
        if (!bwi_elite_get_scanner_blip(bubble, slot, &blip))
            continue;
        int distance = abs(x - blip.x - 2) + abs(y - blip.y);
        if (distance < min_distance) {
            min_distance = distance;
            result = slot;
        }
    }
    return result;
}

/* If several overlap, returns the smallest: a ship rather than the planet behind it. */
int bwi_elite_find_slot_at_pixel(const elite_picture *picture, int scale, int x, int y) {
    x /= scale;
    y /= scale;
    if (y >= HEIGHT)
        return find_blip_at(picture->bubble, x, y);
    view_extents extents = measure_view(picture);
    bwi_text_free(&extents.strokes);
    int result = BW_NO_SLOT, min_size = WIDTH + HEIGHT;
    for (int slot = 0; slot < BW_ELITE_SLOTS; slot++) {
        bounds box = extents.slots[slot];
        int size = box.right - box.left + box.bottom - box.top;
        if (box.is_set && size < min_size && x >= box.left - MARGIN && x <= box.right + MARGIN &&
            y >= box.top - MARGIN && y <= box.bottom + MARGIN) {
            min_size = size;
            result = slot;
        }
    }
    return result;
}
