/* Converting a picture's palette indexes to colours. */
#include "render/canvas.h"

#include "core/bits/inlining.h"

#include <string.h>

enum {
    MAX_PIXEL_SIZE = 4,
    BBC_COLOURS = WHITE + 1,
    BLOCK_PAIRS = 128,
    PAIR_COUNT = COLOUR_COUNT * COLOUR_COUNT
};

typedef struct pixel_format {
    uint8_t values[COLOUR_COUNT][MAX_PIXEL_SIZE];
} pixel_format;

/* The output for two pixels, and for two doubled pixels of the BBC Micro's colours. Most of a
 * screen is made of those. */
typedef struct lookup_tables {
    uint8_t pairs[PAIR_COUNT][2 * MAX_PIXEL_SIZE];
    uint8_t doubled_pairs[BBC_COLOURS * BBC_COLOURS][4 * MAX_PIXEL_SIZE];
} lookup_tables;

static inline void fill_tables(lookup_tables *tables, const pixel_format *format,
                               size_t pixel_size) {
    for (size_t second = 0; second < COLOUR_COUNT; second++) {
        for (size_t first = 0; first < COLOUR_COUNT; first++) {
            uint8_t *entry = tables->pairs[second * COLOUR_COUNT + first];
            memcpy(entry, format->values[first], MAX_PIXEL_SIZE);
            memcpy(entry + pixel_size, format->values[second], MAX_PIXEL_SIZE);
        }
    }
    for (size_t index = 0; index < (size_t)BBC_COLOURS * BBC_COLOURS; index++)
        for (size_t i = 0; i < 4; i++)
            memcpy(tables->doubled_pairs[index] + i * pixel_size,
                   format->values[i < 2 ? index % BBC_COLOURS : index / BBC_COLOURS],
                   MAX_PIXEL_SIZE);
}

/* Returns false, and writes nothing, unless the block has only doubled pixels of the BBC's colours.
 */
static inline bool convert_doubled_block(const uint8_t *pixels, const lookup_tables *tables,
                                         size_t pixel_size, uint8_t *restrict output) {
    uint8_t colours[BLOCK_PAIRS], indexes[BLOCK_PAIRS / 2];
    uint16_t mismatch = 0;
    for (size_t i = 0; i < BLOCK_PAIRS; i++) {
        uint16_t pair; /* one load vectorises better than two of alternate bytes */
        memcpy(&pair, pixels + 2 * i, sizeof pair);
        colours[i] = pair % BBC_COLOURS;
        mismatch |= pair ^ pair % BBC_COLOURS * 0x101;
    }
    if (mismatch)
        return false;
    for (size_t i = 0; i < BLOCK_PAIRS / 2; i++)
        indexes[i] = colours[2 * i + 1] * BBC_COLOURS + colours[2 * i];
#pragma GCC unroll 8
    for (size_t i = 0; i < BLOCK_PAIRS / 2; i++, output += 4 * pixel_size)
        memcpy(output, tables->doubled_pairs[indexes[i]],
               pixel_size == 1 ? 4 : sizeof tables->doubled_pairs[0]);
    return true;
}

static inline void convert_block(const uint8_t *pixels, const lookup_tables *tables,
                                 size_t pixel_size, uint8_t *restrict output) {
    uint16_t indexes[BLOCK_PAIRS];
    for (size_t i = 0; i < BLOCK_PAIRS; i++, pixels += 2)
        indexes[i] = pixels[1] % COLOUR_COUNT * COLOUR_COUNT + pixels[0] % COLOUR_COUNT;
#pragma GCC unroll 8
    for (size_t i = 0; i < BLOCK_PAIRS; i++, output += 2 * pixel_size)
        memcpy(output, tables->pairs[indexes[i]], pixel_size == 1 ? 2 : sizeof tables->pairs[0]);
}

/* Converts whole blocks of `pixels`, and returns how many pixels that is. A store may run past its
 * block, so the last two pixels are never included. */
[[gnu::always_inline]] static inline size_t convert_blocks(const uint8_t *pixels, size_t count,
                                                           const pixel_format *format,
                                                           size_t pixel_size,
                                                           uint8_t *restrict output) {
    enum { BLOCK_PIXELS = 2 * BLOCK_PAIRS };
    lookup_tables tables;
    fill_tables(&tables, format, pixel_size);
    size_t i = 0;
    for (; i + BLOCK_PIXELS + 2 <= count; i += BLOCK_PIXELS)
        if (!convert_doubled_block(pixels + i, &tables, pixel_size, output + i * pixel_size))
            convert_block(pixels + i, &tables, pixel_size, output + i * pixel_size);
    return i;
}

[[gnu::always_inline]] static inline void convert_pixels(const bw_picture *picture,
                                                         const pixel_format *format,
                                                         size_t pixel_size, uint8_t *output) {
    size_t count = (size_t)picture->width * (size_t)picture->height;
    size_t i = count > 4 * (size_t)PAIR_COUNT
                   ? convert_blocks(picture->pixels, count, format, pixel_size, output)
                   : 0;
    for (; i < count; i++)
        memcpy(output + i * pixel_size, format->values[picture->pixels[i] % COLOUR_COUNT],
               pixel_size);
}

static pixel_format get_rgba_format(void) {
    pixel_format format;
    for (int i = 0; i < COLOUR_COUNT; i++) {
        memcpy(format.values[i], bwi_canvas_palette[i], sizeof bwi_canvas_palette[i]);
        format.values[i][3] = UINT8_MAX;
    }
    return format;
}

INLINE_CALLEES void bw_picture_rgba(const bw_picture *picture, uint8_t *rgba) {
    pixel_format format = get_rgba_format();
    convert_pixels(picture, &format, 4, rgba);
}

INLINE_CALLEES void bw_picture_to_rgb(const bw_picture *picture, uint8_t *rgb) {
    pixel_format format = get_rgba_format();
    convert_pixels(picture, &format, 3, rgb);
}

INLINE_CALLEES void bw_picture_to_grey(const bw_picture *picture, uint8_t *grey) {
    pixel_format format = get_rgba_format();
    for (int i = 0; i < COLOUR_COUNT; i++) {
        uint8_t *value = format.values[i];
        value[0] = (299 * value[0] + 587 * value[1] + 114 * value[2] + 500) / 1000;
    }
    convert_pixels(picture, &format, 1, grey);
}
