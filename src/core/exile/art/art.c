#include "core/exile/art/art.h"

#include "core/bits/bits.h"
#include "core/bits/memory.h"
#include "core/exile/art/palette.h"
#include "core/exile/art/sheet.h"
#include "core/exile/landscape/tiles.h"
#include "core/exile/physics/check.h"

static void clear_art(exile_art *art, unsigned width, unsigned height) {
    art->width = (uint8_t)width;
    art->height = (uint8_t)height;
    memset(art->pixels, EXILE_TRANSPARENT, sizeof art->pixels);
}

static uint8_t screen_colour_to_art_colour(uint8_t screen_colour) {
    return screen_colour ? screen_colour % EXILE_FOREGROUND : EXILE_TRANSPARENT;
}

static void draw_sprite(const bw_exile_data *data, const exile_sprite_instance *instance,
                        bool is_tile, exile_art *art) {
    const exile_sheet *sheet = bwi_exile_get_sheet(data);
    exile_sprite_colours colours = bwi_exile_decode_palette(instance->palette, is_tile);
    uint8_t flips = bwi_exile_get_sheet_flips(instance);
    unsigned last_x = bwi_exile_sprite_sizes[instance->sprite].width / BW_EXILE_PIXEL_WIDTH;
    unsigned last_y = bwi_exile_sprite_sizes[instance->sprite].height / BW_EXILE_PIXEL_HEIGHT;
    unsigned left = get_low_byte(instance->x) / BW_EXILE_PIXEL_WIDTH;
    unsigned top = get_low_byte(instance->y) / BW_EXILE_PIXEL_HEIGHT;
    for (unsigned y = 0; y <= last_y && top + y < EXILE_TILE_ROWS; y++) {
        unsigned row = flips & BW_EXILE_FLIP_Y ? last_y - y : y;
        for (unsigned x = 0; x <= last_x; x++) {
            unsigned column = flips & BW_EXILE_FLIP_X ? last_x - x : x;
            unsigned colour_index = bwi_exile_sheet_get_pixel(
                sheet, exile_get_sprite_left(sheet, instance->sprite) + column,
                exile_get_sprite_top(sheet, instance->sprite) + row);
            art->pixels[top + y][left + x] =
                screen_colour_to_art_colour(colours.by_index[colour_index]);
        }
    }
}

void bwi_exile_draw_tile_art(const bw_exile_data *data, uint8_t tile_x, uint8_t tile_y,
                             exile_art *art) {
    data = bwi_exile_resolve_data(data);
    clear_art(art, EXILE_TILE_COLUMNS, EXILE_TILE_ROWS);
    exile_sprite_instance instance;
    if (bwi_exile_get_tile_sprite(bw_exile_tile(data, tile_x, tile_y), tile_x, tile_y, &instance))
        draw_sprite(data, &instance, true, art);
}

static void draw_custom_type(const bw_exile_type *type, uint8_t flags, exile_art *art) {
    for (unsigned y = 0; y < art->height; y++) {
        unsigned row = flags & BW_EXILE_FLIP_Y ? art->height - 1 - y : y;
        for (unsigned x = 0; x < art->width; x++) {
            unsigned column = flags & BW_EXILE_FLIP_X ? art->width - 1 - x : x;
            art->pixels[y][x] =
                type->art ? screen_colour_to_art_colour(type->art[row * type->width + column])
                          : EXILE_WHITE;
        }
    }
}

void bwi_exile_draw_object_art(const bw_exile_data *data, const bw_exile_object *object,
                               exile_art *art) {
    data = bwi_exile_resolve_data(data);
    exile_body body = exile_get_body(data, object);
    clear_art(art, body.width / BW_EXILE_PIXEL_WIDTH + 1, body.height / BW_EXILE_PIXEL_HEIGHT + 1);
    const bw_exile_type *custom_type = exile_get_custom_type(data, object->type);
    if (custom_type) {
        draw_custom_type(custom_type, object->flags, art);
    } else {
        exile_sprite_instance instance = {.sprite = object->sprite,
                                          .palette = object->palette,
                                          .flips = object->flags & EXILE_FLIPS};
        draw_sprite(data, &instance, false, art);
    }
}
