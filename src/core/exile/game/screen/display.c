/* Converts screen memory to displayed colours. It works on blocks of 16 adjacent cells, in
 * branchless loops of fixed length, so that a compiler can vectorise them. */
#include "core/bits/inlining.h"
#include "core/bits/memory.h"
#include "core/exile/game/screen/pixels.h"
#include "core/exile/game/screen/screen.h"

enum { BLOCK_CELLS = 16, BLOCK_BYTES = BLOCK_CELLS * EXILE_CELL_HEIGHT };
enum { RIGHT_PIXEL = 0x55, RIGHT_COLOUR = 0x15 };

/* The original changes the background's colour as the beam passes the waterline. */
static uint8_t get_background_colour(const bw_exile_game *game, unsigned row, unsigned water_row) {
    if (row < water_row)
        return game->view.lit ? EXILE_WHITE : EXILE_BLACK;
    return row == water_row && row > 0 ? EXILE_CYAN : EXILE_BLUE;
}

/* Returns the block at (`x`, `y`), or a copy in `buffer` if it wraps at the end of screen memory
 * or `game` is headless. */
static const uint8_t *find_block(const bw_exile_game *game, unsigned x, unsigned y,
                                 uint8_t *buffer) {
    unsigned mask = exile_get_edition(game)->screen_mask;
    size_t start = exile_get_pixel_offset(exile_get_first_cell(&game->view), mask, x, y);
    if (game->headless) {
        enum { ALL_PLANES = 0x55 };
        for (unsigned i = 0; i < BLOCK_BYTES; i++)
            buffer[i] =
                (exile_get_foreground_pair(game->screen, (start + i) & mask) >> 6) * ALL_PLANES;
        return buffer;
    }
    size_t bytes_to_end = mask + 1 - start;
    if (bytes_to_end >= BLOCK_BYTES)
        return game->screen + start;
    memcpy(buffer, game->screen + start, bytes_to_end);
    memcpy(buffer + bytes_to_end, game->screen, BLOCK_BYTES - bytes_to_end);
    return buffer;
}

/* Interleaves the two halves of `source` into `destination`. */
static void interleave_halves(const uint8_t *restrict source, uint8_t *restrict destination) {
    for (size_t i = 0; i < BLOCK_BYTES / 2; i++) {
        destination[2 * i] = source[i];
        destination[2 * i + 1] = source[BLOCK_BYTES / 2 + i];
    }
}

/* Each interleave rotates the bits of a byte's index, so four make the cell number the low bits. */
static void transpose_block(const uint8_t *cells, uint8_t *rows) {
    uint8_t intermediate[BLOCK_BYTES];
    interleave_halves(cells, intermediate);
    interleave_halves(intermediate, rows);
    interleave_halves(rows, intermediate);
    interleave_halves(intermediate, rows);
}

/* Red, green and blue have the values 1, 4 and 16 in `byte`. Halving, rounded up, makes those 1,
 * 2 and 8, and subtracting 4 corrects blue, unless it wraps. */
static uint8_t decode_right_pixel(uint8_t byte, uint8_t background) {
    uint8_t halved = (uint8_t)(((byte & RIGHT_COLOUR) + 1) / 2), corrected = (uint8_t)(halved - 4);
    return (halved < corrected ? halved : corrected) | (byte & RIGHT_PIXEL ? 0 : background);
}

static void decode_block(const uint8_t *restrict rows, const uint8_t *restrict backgrounds,
                         uint8_t *restrict colours) {
    for (size_t row = 0; row < EXILE_CELL_HEIGHT; row++, colours += BW_EXILE_SCREEN_WIDTH) {
        for (size_t cell = 0; cell < BLOCK_CELLS; cell++) {
            size_t offset = row * BLOCK_CELLS + cell;
            colours[2 * cell] = decode_right_pixel(rows[offset] >> 1, backgrounds[offset]);
            colours[2 * cell + 1] = decode_right_pixel(rows[offset], backgrounds[offset]);
        }
    }
}

INLINE_CALLEES void bw_exile_game_screen(const bw_exile_game *game, uint8_t *colours) {
    if (!game || !colours)
        return;
    unsigned water_row = bwi_exile_get_water_row(game);
    size_t height = exile_get_edition(game)->screen_height;
    memset(colours + height * BW_EXILE_SCREEN_WIDTH, EXILE_BLACK,
           (BW_EXILE_SCREEN_HEIGHT - height) * BW_EXILE_SCREEN_WIDTH);
    for (unsigned y = 0; y < height; y += EXILE_CELL_HEIGHT) {
        uint8_t backgrounds[BLOCK_BYTES], buffer[BLOCK_BYTES], rows[BLOCK_BYTES];
        for (unsigned row = 0; row < EXILE_CELL_HEIGHT; row++)
            memset(backgrounds + (size_t)row * BLOCK_CELLS,
                   get_background_colour(game, y + row, water_row), BLOCK_CELLS);
        for (unsigned x = 0; x < BW_EXILE_SCREEN_WIDTH; x += BLOCK_CELLS * EXILE_CELL_WIDTH) {
            transpose_block(find_block(game, x, y, buffer), rows);
            decode_block(rows, backgrounds, colours + (size_t)y * BW_EXILE_SCREEN_WIDTH + x);
        }
    }
}
