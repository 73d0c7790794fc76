/* The dashboard, in our own style: dials at each side, and the scanner between them. Blips and
 * the compass dot are at the original's coordinates. */
#include "core/elite/bubble/slots.h"
#include "core/elite/draw/style.h"
#include "core/elite/flight/display.h"
#include "render/elite/drawing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TOP = BW_ELITE_VIEW_HEIGHT,
    ROW_HEIGHT = 7,
    LEFT_BARS = 14,
    RIGHT_BARS = 210,
    BAR_STEPS = 16,
    SCANNER_X = 126,
    SCANNER_Y = 220,
    SCANNER_HALF_WIDTH = 70,
    SCANNER_HALF_HEIGHT = 18,
    NES_SCANNER_OFFSET = 15,
    COMPASS_X = 195,
    COMPASS_Y = 203,
    COMPASS_RADIUS = 10
};

/* Draws a one-pixel line between points in the game's pixel coordinates. */
static void draw_thin_line(const elite_render_context *render_context, double x1, double y1,
                           double x2, double y2, int colour_index) {
    double scale = render_context->scale;
    bwi_canvas_draw_line(render_context->target, (int)lround(x1 * scale), (int)lround(y1 * scale),
                         (int)lround(x2 * scale), (int)lround(y2 * scale), colour_index);
}

static void draw_ellipse(const elite_render_context *render_context, double x, double y,
                         double radius_x, double radius_y, int colour_index) {
    enum { SIDES = 96 };
    for (int side = 0; side < SIDES; side++) {
        double start_angle = FULL_TURN * side / SIDES, end_angle = FULL_TURN * (side + 1) / SIDES;
        draw_thin_line(render_context, x + radius_x * cos(start_angle),
                       y + radius_y * sin(start_angle), x + radius_x * cos(end_angle),
                       y + radius_y * sin(end_angle), colour_index);
    }
}

static void fill_ellipse(const elite_render_context *render_context, double x, double y,
                         double radius_x, double radius_y, int colour_index) {
    for (int row = (int)(-radius_y * render_context->scale);
         row <= radius_y * render_context->scale; row++) {
        double dy = row / (double)render_context->scale;
        double half_width = radius_x * sqrt(fmax(0, 1 - dy * dy / (radius_y * radius_y)));
        draw_thin_line(render_context, x - half_width, y + dy, x + half_width, y + dy,
                       colour_index);
    }
}

/* The wedge is the field of view. */
static void draw_scanner_plane(const elite_render_context *render_context, unsigned view) {
    const double x = SCANNER_X, y = SCANNER_Y + 0.5;
    const double radius_x = SCANNER_HALF_WIDTH, radius_y = SCANNER_HALF_HEIGHT;
    fill_ellipse(render_context, x, y, radius_x, radius_y, BLACK);
    draw_ellipse(render_context, x, y, radius_x / 3, radius_y / 3, DARK_GREY);
    draw_ellipse(render_context, x, y, radius_x * 2 / 3, radius_y * 2 / 3, DARK_GREY);
    draw_thin_line(render_context, x - radius_x, y, x + radius_x, y, DARK_GREY);
    draw_thin_line(render_context, x, y - radius_y, x, y + radius_y, DARK_GREY);
    static const double bearings[] = {0, 0.5, 0.75, 0.25};
    for (int side = -1; side <= 1; side += 2) {
        double angle = FULL_TURN * bearings[view] + side * atan(0.5);
        draw_thin_line(render_context, x, y, x + radius_x * sin(angle), y - radius_y * cos(angle),
                       DIM + CYAN);
    }
    draw_ellipse(render_context, x, y, radius_x, radius_y, RED);
    draw_ellipse(render_context, x, y, radius_x + 0.35, radius_y + 0.35, RED);
}

static void draw_compass_face(const elite_render_context *render_context) {
    const double x = COMPASS_X + 1.5, y = COMPASS_Y + 1;
    fill_ellipse(render_context, x, y, COMPASS_RADIUS, COMPASS_RADIUS, BLACK);
    draw_thin_line(render_context, x - COMPASS_RADIUS, y, x + COMPASS_RADIUS, y, DARK_GREY);
    draw_thin_line(render_context, x, y - COMPASS_RADIUS, x, y + COMPASS_RADIUS, DARK_GREY);
    draw_ellipse(render_context, x, y, COMPASS_RADIUS, COMPASS_RADIUS, GREY);
}

static void draw_background(const elite_render_context *render_context,
                            const elite_picture *picture) {
    elite_fill_rectangle(render_context, 0, TOP, ELITE_PICTURE_WIDTH, ELITE_PICTURE_HEIGHT - TOP,
                         PANEL);
    draw_scanner_plane(render_context, picture->bubble->player.view);
    if (picture->game)
        draw_compass_face(render_context);
}

/* A cache needs a target of exactly the picture's size. */
static void draw_cached_background(const elite_render_context *render_context,
                                   const elite_picture *picture) {
    elite_dashboard_cache *cache = picture->cache;
    canvas *target = render_context->target;
    int top = TOP * render_context->scale;
    canvas dashboard = {target->width, target->height - top,
                        target->pixels + (size_t)top * (size_t)target->width};
    if (cache->background.width == target->width && cache->view == picture->bubble->player.view &&
        cache->has_compass == (picture->game != nullptr)) {
        bwi_canvas_paste_image(&dashboard, 0, 0, &cache->background);
        return;
    }
    draw_background(render_context, picture);
    bwi_canvas_free(&cache->background);
    *cache = (elite_dashboard_cache){bwi_canvas_new(dashboard.width, dashboard.height),
                                     picture->bubble->player.view, picture->game != nullptr};
    bwi_canvas_paste_image(&cache->background, 0, 0, &dashboard);
}

bool bwi_elite_get_scanner_blip(const bw_elite_bubble *bubble, int slot, bw_elite_blip *blip) {
    if (!bw_elite_scan(bubble, slot, blip) || bubble->ships[slot].flags & BW_ELITE_EXPLODING)
        return false;
    if (bwi_elite_styles[bubble->version].is_nes) {
        blip->y += NES_SCANNER_OFFSET;
        blip->foot += NES_SCANNER_OFFSET;
    }
    return true;
}

static int get_blip_colour(unsigned type) {
    switch (type) {
    case BW_ELITE_MISSILE:
        return YELLOW;
    case BW_ELITE_STATION:
    case BW_ELITE_DODO:
        return GREEN;
    case BW_ELITE_ESCAPE_POD:
    case BW_ELITE_PLATE:
    case BW_ELITE_CANISTER:
        return VIOLET;
    case BW_ELITE_BOULDER:
    case BW_ELITE_ASTEROID:
    case BW_ELITE_SPLINTER:
    case BW_ELITE_ROCK_HERMIT:
        return ORANGE;
    case BW_ELITE_THARGOID:
    case BW_ELITE_THARGON:
        return WHITE;
    default:
        return CYAN;
    }
}

/* Returns whether no other blip is near enough to make a slot number illegible. */
static bool is_isolated_blip(const bw_elite_bubble *bubble, int slot, bw_elite_blip blip) {
    for (int other = 0; other < BW_ELITE_SLOTS; other++) {
        bw_elite_blip other_blip;
        if (other != slot && bwi_elite_get_scanner_blip(bubble, other, &other_blip) &&
            abs(other_blip.x - blip.x) < 7 && abs(other_blip.y - blip.y) < 3)
            return false;
    }
    return true;
}

static void draw_blip(const elite_render_context *render_context, const elite_picture *picture,
                      int slot) {
    bw_elite_blip blip;
    if (!bwi_elite_get_scanner_blip(picture->bubble, slot, &blip))
        return;
    bool is_selected = slot == picture->selected;
    int colour_index = is_selected ? LIME : get_blip_colour(picture->bubble->slots[slot]),
        scale = render_context->scale;
    int top = blip.y < blip.foot ? blip.y : blip.foot;
    int bottom = blip.y < blip.foot ? blip.foot : blip.y;
    elite_fill_rectangle(render_context, blip.x + 2, top, 1, bottom - top + 1, colour_index);
    elite_fill_rectangle(render_context, blip.x, blip.y - 1, 3, 2, colour_index);
    if (is_selected)
        bwi_canvas_draw_box(render_context->target, (blip.x - 2) * scale, (blip.y - 3) * scale,
                            7 * scale, 6 * scale, LIME);
    if (is_selected || (picture->shows_labels && is_isolated_blip(picture->bubble, slot, blip))) {
        char number[12];
        snprintf(number, sizeof number, "%d", slot);
        bwi_canvas_draw_text(render_context->target, (blip.x + (is_selected ? 6 : 4)) * scale,
                             (blip.y - 1) * scale,
                             (render_context->scale + 1) / 3 + (render_context->scale == 1),
                             is_selected ? LIME : LIGHT_GREY, number);
    }
}

static int get_row_top(int row) {
    return TOP + 4 + row * ROW_HEIGHT;
}

static void draw_dial_background(const elite_render_context *render_context, int bar_x, int row,
                                 const char *name) {
    bwi_elite_draw_caption(render_context, bar_x == LEFT_BARS ? 7 : 249, get_row_top(row), GREY,
                           name);
    elite_fill_rectangle(render_context, bar_x, get_row_top(row), 2 * BAR_STEPS, 5, BLACK);
}

static void draw_bar(const elite_render_context *render_context, int bar_x, int row,
                     const char *name, int length, int colour_index) {
    draw_dial_background(render_context, bar_x, row, name);
    elite_fill_rectangle(render_context, bar_x, get_row_top(row) + 1,
                         2 * (length < BAR_STEPS ? length : BAR_STEPS), 3, colour_index);
}

/* The bar turns red when it is low. */
static void draw_reserve_bar(const elite_render_context *render_context, int bar_x, int row,
                             const char *name, int length, int colour_index) {
    draw_bar(render_context, bar_x, row, name, length, length < 4 ? RED : colour_index);
}

static void draw_temperature_bar(const elite_render_context *render_context, int row,
                                 const char *name, int length) {
    draw_bar(render_context, LEFT_BARS, row, name, length, length >= 11 ? RED : ORANGE);
}

static void draw_indicator(const elite_render_context *render_context, int row, const char *name,
                           int position) {
    draw_dial_background(render_context, RIGHT_BARS, row, name);
    draw_thin_line(render_context, RIGHT_BARS + BAR_STEPS + 1, get_row_top(row),
                   RIGHT_BARS + BAR_STEPS + 1, get_row_top(row) + 4.7, DARK_GREY);
    position = position < 0 ? 0 : position >= BAR_STEPS ? BAR_STEPS - 1 : position;
    elite_fill_rectangle(render_context, RIGHT_BARS + 2 * position, get_row_top(row), 2, 5, WHITE);
}

static void draw_shared_dials(const elite_render_context *render_context,
                              const elite_dials *dials) {
    static const char *const banks[] = {"1", "2", "3", "4"};
    draw_reserve_bar(render_context, LEFT_BARS, 0, "FS", dials->fore_shield, SKY);
    draw_reserve_bar(render_context, LEFT_BARS, 1, "AS", dials->aft_shield, SKY);
    draw_bar(render_context, RIGHT_BARS, 0, "SP", dials->speed, GOLD);
    draw_indicator(render_context, 1, "RL", dials->roll);
    draw_indicator(render_context, 2, "DC", dials->pitch);
    for (int bank = 0; bank < 4; bank++)
        draw_bar(render_context, RIGHT_BARS, 3 + bank, banks[bank], dials->energy_banks[bank],
                 dials->energy_banks[2] ? LIME : RED);
    bwi_elite_draw_caption(render_context, 58, 238, dials->ecm ? GOLD : DARK_GREY, "ECM");
    bwi_elite_draw_caption(render_context, 193, 238, dials->safe_zone ? GREEN : DARK_GREY, "SAFE");
}

static void draw_flight_dials(const elite_render_context *render_context,
                              const elite_dials *dials) {
    draw_bar(render_context, LEFT_BARS, 2, "FU", dials->fuel, GOLD);
    draw_temperature_bar(render_context, 3, "CT", dials->cabin_temperature);
    draw_temperature_bar(render_context, 4, "LT", dials->laser_temperature);
    draw_reserve_bar(render_context, LEFT_BARS, 5, "AL", dials->altitude, GOLD);
    draw_dial_background(render_context, LEFT_BARS, 6, "MS");
    for (int missile = 0; missile < dials->missiles; missile++) {
        bool is_next = missile == dials->missiles - 1;
        int colour_index = is_next && dials->locked  ? RED
                           : is_next && dials->armed ? YELLOW
                                                     : GREEN;
        elite_fill_rectangle(render_context, LEFT_BARS + 1 + 8 * missile, get_row_top(6) + 1, 6, 3,
                             colour_index);
    }
    elite_fill_rectangle(render_context, dials->compass_x, dials->compass_y, 3, 2,
                         dials->compass_ahead ? YELLOW : GREEN);
}

/* A bubble without flight has no fuel or temperatures, so that area shows its slot and heap
 * usage. */
static void draw_bubble_gauges(const elite_render_context *render_context,
                               const bw_elite_bubble *bubble) {
    const elite_version *version = elite_get_version(bubble);
    int used_slots = (int)bwi_elite_count_occupied_slots(bubble);
    char string[32];
    snprintf(string, sizeof string, "%d/%d slots", used_slots, version->slot_count);
    bwi_elite_draw_caption(render_context, 25, get_row_top(3) - 3, LIGHT_GREY, string);
    if (version->heap_top) {
        int free_size =
            bubble->heap_bottom - elite_get_block_address(version, (unsigned)used_slots);
        snprintf(string, sizeof string, "%d free", free_size);
        bwi_elite_draw_caption(render_context, 25, get_row_top(4) - 2, LIGHT_GREY, string);
    }
    bwi_elite_draw_caption(render_context, 25, get_row_top(6), GREY,
                           bwi_elite_version_names[bubble->version]);
}

static elite_dials read_bubble_dials(const bw_elite_bubble *bubble) {
    const bw_elite_player *player = &bubble->player;
    elite_dials dials = {.fore_shield = (uint8_t)((player->fore_shield + 1) / 16),
                         .aft_shield = (uint8_t)((player->aft_shield + 1) / 16),
                         .speed = (uint8_t)(player->speed * BAR_STEPS / 40),
                         .roll = (uint8_t)fmax(0, 8 + trunc(player->roll / 4.0)),
                         .pitch = (uint8_t)fmax(0, 8 + player->pitch),
                         .ecm = bubble->ecm_ticks != 0,
                         .safe_zone = elite_is_in_safe_zone(bubble)};
    for (int bank = 0; bank < 4; bank++)
        dials.energy_banks[bank] = (uint8_t)fmax(0, ((player->energy + 1) >> 2) - 16 * (3 - bank));
    return dials;
}

void bwi_elite_draw_dashboard(const elite_render_context *render_context,
                              const elite_picture *picture) {
    const bw_elite_bubble *bubble = picture->bubble;
    (picture->cache ? draw_cached_background : draw_background)(render_context, picture);
    elite_dials dials =
        picture->game ? bwi_elite_read_dials(picture->game) : read_bubble_dials(bubble);
    draw_shared_dials(render_context, &dials);
    if (picture->game)
        draw_flight_dials(render_context, &dials);
    else
        draw_bubble_gauges(render_context, bubble);
    for (int slot = 0; slot < BW_ELITE_SLOTS; slot++)
        draw_blip(render_context, picture, slot);
}
