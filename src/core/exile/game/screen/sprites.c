/* Drawing and erasing sprites. */
#include "core/exile/game/screen/screen.h"

#include "core/bits/inlining.h"
#include "core/exile/game/screen/pixels.h"

/* One dimension of a sprite, in pixels. */
typedef struct sprite_span {
    int position; /* on the screen */
    int length;
    int source_offset; /* within the sprite */
    bool flipped;
    bool visible;
} sprite_span;

typedef struct sprite_placement {
    sprite_span horizontal, vertical;
} sprite_placement;

/* A range of the screen's pixels. */
typedef struct pixel_range {
    int first, end;
} pixel_range;

/* Returns the range that was on the screen before it scrolled, and so was not cleared. */
static pixel_range get_retained_range(int scrolled, int length) {
    return scrolled < 0 ? (pixel_range){-scrolled, length} : (pixel_range){0, length - scrolled};
}

/* A teleporting object flickers: each tick it shrinks about its centre by a different power of
 * two. Returns the fractions that are removed from the start of `span`.
 * Original: teleport flicker (&0cfe). */
static inline unsigned shrink_span(sprite_span *span, unsigned pixel_size, unsigned shift) {
    unsigned size = (unsigned)(span->length - 1) * pixel_size;
    unsigned reduced = size >> shift % 8;
    unsigned trimmed = (size - reduced) / 2 / pixel_size;
    span->source_offset += (int)trimmed;
    span->length = (int)(reduced / pixel_size) + 1;
    return trimmed * pixel_size;
}

/* Positions wrap, so one that is more than half the world to the right of `edge` is to its left. */
static inline int get_pixel_distance(uint16_t edge, uint16_t position, unsigned pixel_size) {
    enum { HALF_WORLD = 0x8000 };
    unsigned distance = (uint16_t)(position - edge + HALF_WORLD);
    return (int)(distance / pixel_size) - (int)(HALF_WORLD / pixel_size);
}

static inline void trim_span_start(sprite_span *span, int pixel_count) {
    span->position += pixel_count;
    span->length -= pixel_count;
    span->source_offset += span->flipped ? 0 : pixel_count;
}

static inline void trim_span_end(sprite_span *span, int pixel_count) {
    span->length -= pixel_count;
    span->source_offset += span->flipped ? pixel_count : 0;
}

static inline void clip_span(sprite_span *span, pixel_range range) {
    int end = span->position + span->length;
    span->visible = end > range.first && span->position < range.end;
    if (!span->visible)
        return;
    if (span->position < range.first)
        trim_span_start(span, range.first - span->position);
    else if (end > range.end)
        trim_span_end(span, end - range.end);
}

/* Sets the screen position of `placement`, whose lengths are already set, without clipping.
 * Returns the tile column of its left edge. */
static inline uint8_t set_placement_position(const bw_exile_view *view, const exile_pose *pose,
                                             sprite_placement *placement) {
    uint16_t x = pose->instance.x, y = pose->instance.y;
    if (pose->teleporting) {
        y += shrink_span(&placement->vertical, BW_EXILE_PIXEL_HEIGHT, pose->timer);
        x += shrink_span(&placement->horizontal, BW_EXILE_PIXEL_WIDTH,
                         pose->timer + (pose->timer + 2U) / 4);
    }
    placement->horizontal.position = get_pixel_distance(view->x, x, BW_EXILE_PIXEL_WIDTH);
    placement->vertical.position = get_pixel_distance(view->y, y, BW_EXILE_PIXEL_HEIGHT);
    return get_high_byte(x);
}

static inline sprite_placement get_placement(exile_update *update, const exile_pose *pose) {
    const exile_sprite_instance *instance = &pose->instance;
    exile_size size = bwi_exile_sprite_sizes[instance->sprite];
    uint8_t flips = bwi_exile_get_sheet_flips(instance);
    sprite_placement placement = {
        {.length = size.width / BW_EXILE_PIXEL_WIDTH + 1, .flipped = flips & BW_EXILE_FLIP_X},
        {.length = size.height / BW_EXILE_PIXEL_HEIGHT + 1, .flipped = flips & BW_EXILE_FLIP_Y}};
    set_scratch_drawn_column(update, set_placement_position(&update->game->view, pose, &placement));
    return placement;
}

static inline bool clip_to_screen(const exile_update *update, sprite_placement *placement,
                                  int scroll_x, int scroll_y) {
    clip_span(&placement->horizontal,
              get_retained_range(scroll_x * EXILE_CELL_WIDTH, BW_EXILE_SCREEN_WIDTH));
    clip_span(&placement->vertical,
              get_retained_range(scroll_y * EXILE_CELL_HEIGHT, update->edition->screen_height));
    return placement->horizontal.visible && placement->vertical.visible;
}

/* Reduces `span` to the part that the scroll has exposed. Returns false if that is empty. */
static bool clip_to_exposed(sprite_span *span, const sprite_span *drawn, int scroll) {
    if (span->length <= drawn->length)
        return false;
    if (scroll < 0)
        trim_span_end(span, drawn->length);
    else
        trim_span_start(span, drawn->length);
    return true;
}

static void set_scratch_after_blit(exile_update *update, const exile_blit *blit) {
    unsigned last = blit->x % EXILE_CELL_WIDTH + blit->width - 1;
    unsigned last_byte = last / EXILE_CELL_WIDTH * EXILE_CELL_HEIGHT + blit->y % EXILE_CELL_HEIGHT;
    /* The second colour, shifted to the half of a byte on which the sheet's even pixels fall. */
    unsigned side = blit->x ^ blit->sheet_x ^ (blit->mirrored ? blit->width - 1 : 0);
    set_scratch_after_plot(update, (uint8_t)(last * BW_EXILE_PIXEL_WIDTH), (uint8_t)last_byte,
                           exile_encode_pixel(blit->colours.by_index[2], side));
}

/* A sprite that custom art replaces is not drawn, but leaves the same scratch state, so that art
 * never changes play. Original: sprite plot (&0ecc). */
OUT_OF_LINE INLINE_CALLEES static void plot_sprite(exile_update *update,
                                                   const sprite_placement *placement,
                                                   const exile_pose *pose, bool is_tile) {
    const exile_sheet *sheet = bwi_exile_get_sheet(update->data);
    const sprite_span *horizontal = &placement->horizontal, *vertical = &placement->vertical;
    exile_blit blit = {.sheet_x = exile_get_sprite_left(sheet, pose->instance.sprite) +
                                  (unsigned)horizontal->source_offset,
                       .sheet_y = exile_get_sprite_top(sheet, pose->instance.sprite) +
                                  (unsigned)vertical->source_offset,
                       .x = (unsigned)horizontal->position,
                       .y = (unsigned)vertical->position,
                       .width = (unsigned)horizontal->length,
                       .height = (unsigned)vertical->length,
                       .mirrored = horizontal->flipped,
                       .inverted = vertical->flipped,
                       .colours = bwi_exile_decode_palette(pose->instance.palette, is_tile)};
    if (is_tile)
        bwi_exile_blit_in_front(exile_get_surface(update->game, update->edition), sheet, &blit);
    else if (!pose->custom_type)
        bwi_exile_blit_xor(exile_get_surface(update->game, update->edition), sheet, &blit);
    set_scratch_after_blit(update, &blit);
}

static int get_source_pixel(const sprite_span *span, int pixel_index) {
    return span->source_offset + (span->flipped ? span->length - 1 - pixel_index : pixel_index);
}

/* XORs the part of a custom type's art that the scroll did not clear. Returns whether there is
 * any. */
OUT_OF_LINE static bool toggle_custom_art(const exile_update *update, const exile_pose *pose,
                                          int scroll_x, int scroll_y) {
    const bw_exile_type *type = pose->custom_type;
    sprite_placement placement = {
        {.length = type->width, .flipped = pose->instance.flips & BW_EXILE_FLIP_X},
        {.length = type->height, .flipped = pose->instance.flips & BW_EXILE_FLIP_Y}};
    set_placement_position(&update->game->view, pose, &placement);
    if (pose->hidden || !clip_to_screen(update, &placement, scroll_x, scroll_y))
        return false;
    for (int y = 0; y < placement.vertical.length; y++) {
        const uint8_t *row =
            type->art + (size_t)get_source_pixel(&placement.vertical, y) * type->width;
        for (int x = 0; x < placement.horizontal.length; x++)
            bwi_exile_toggle_pixel(exile_get_surface(update->game, update->edition),
                                   row[get_source_pixel(&placement.horizontal, x)] %
                                       EXILE_FOREGROUND,
                                   (unsigned)(placement.horizontal.position + x),
                                   (unsigned)(placement.vertical.position + y));
    }
    return true;
}

/* An unchanged sprite that was already on the screen needs only its newly exposed edge. */
static bool clip_to_new_edge(const bw_exile_view *view, sprite_placement *placement,
                             const sprite_placement *drawn) {
    return clip_to_exposed(&placement->horizontal, &drawn->horizontal, view->scroll_x) ||
           clip_to_exposed(&placement->vertical, &drawn->vertical, view->scroll_y);
}

static bool is_same_pose(const exile_pose *pose, const exile_pose *other_pose) {
    const exile_sprite_instance *a = &pose->instance, *b = &other_pose->instance;
    return (a->x ^ b->x) < BW_EXILE_PIXEL_WIDTH && (a->y ^ b->y) < BW_EXILE_PIXEL_HEIGHT &&
           a->sprite == b->sprite && a->palette == b->palette && a->flips == b->flips &&
           !pose->teleporting && !other_pose->teleporting &&
           pose->custom_type == other_pose->custom_type;
}

/* Whether an unchanged sprite covers the same pixels as in the last tick. */
static bool is_view_steady(const bw_exile_view *view) {
    return !(view->scroll_x | view->scroll_y | view->x % BW_EXILE_PIXEL_WIDTH |
             view->y % BW_EXILE_PIXEL_HEIGHT);
}

/* Of an object's colours, only the last can be in the foreground. */
static bool can_change_screen(const exile_update *update, const exile_pose *pose) {
    return !update->game->headless ||
           bwi_exile_decode_palette(pose->instance.palette, false).by_index[3] & EXILE_FOREGROUND;
}

bool bwi_exile_replot_sprite(exile_update *update, const exile_pose *previous,
                             const exile_pose *current) {
    const bw_exile_view *view = &update->game->view;
    sprite_placement old_placement, new_placement;
    bool is_same = !previous->hidden && !current->hidden && is_same_pose(previous, current);
    bool unchanged = is_same && is_view_steady(view), erase = !previous->hidden && !unchanged;
    if (erase) {
        old_placement = get_placement(update, previous);
        erase = clip_to_screen(update, &old_placement, view->scroll_x, view->scroll_y);
    }
    set_scratch_drawn_column(update, get_high_byte(current->instance.x));
    bool on_screen = false, draw = false;
    if (!current->hidden) {
        new_placement = get_placement(update, current);
        on_screen = clip_to_screen(update, &new_placement, 0, 0);
        draw = on_screen && !unchanged;
        if (erase && draw && is_same) {
            erase = false;
            draw = clip_to_new_edge(view, &new_placement, &old_placement);
        }
        set_scratch_plotted_width(update, new_placement.horizontal.length);
    }
    /* Drawing overwrites the scratch state that erasing leaves. */
    if (erase && (!draw || can_change_screen(update, previous)))
        plot_sprite(update, &old_placement, previous, false);
    if (draw)
        plot_sprite(update, &new_placement, current, false);
    if (previous->custom_type)
        toggle_custom_art(update, previous, view->scroll_x, view->scroll_y);
    if (current->custom_type)
        on_screen |= toggle_custom_art(update, current, 0, 0);
    return on_screen;
}

void bwi_exile_plot_tile(exile_update *update, const exile_sprite_instance *instance) {
    const bw_exile_view *view = &update->game->view;
    exile_pose pose = {.instance = *instance};
    sprite_placement new_placement = get_placement(update, &pose);
    sprite_placement old_placement = new_placement;
    bool draw = clip_to_screen(update, &new_placement, 0, 0);
    if (draw && clip_to_screen(update, &old_placement, view->scroll_x, view->scroll_y))
        draw = clip_to_new_edge(view, &new_placement, &old_placement);
    set_scratch_plotted_width(update, new_placement.horizontal.length);
    if (draw)
        plot_sprite(update, &new_placement, &pose, true);
}
