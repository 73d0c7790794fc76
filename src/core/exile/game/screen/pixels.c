/* Plotting works on a whole cell at a time, as one 64-bit word. Every operation on such a word
 * treats its eight bytes alike, so byte order does not matter. */
#include "core/exile/game/screen/pixels.h"

#include "core/bits/memory.h"

#define EACH_BYTE UINT64_C(0x0101010101010101)

/* Expands eight rows, given as bits, to the left pixel's mask in the byte of each row that is
 * set: from the top of a cell down, and from its bottom up. */
#define ROW(n, row) ((n) >> (row) & 1 ? 0xaa : 0)
#define DOWN(n)                                                                                    \
    {ROW(n, 0), ROW(n, 1), ROW(n, 2), ROW(n, 3), ROW(n, 4), ROW(n, 5), ROW(n, 6), ROW(n, 7)}
#define UP(n)                                                                                      \
    {ROW(n, 7), ROW(n, 6), ROW(n, 5), ROW(n, 4), ROW(n, 3), ROW(n, 2), ROW(n, 1), ROW(n, 0)}
#define FOR_4(rows, n) rows(n), rows((n) + 1), rows((n) + 2), rows((n) + 3)
#define FOR_16(rows, n)                                                                            \
    FOR_4(rows, n), FOR_4(rows, (n) + 4), FOR_4(rows, (n) + 8), FOR_4(rows, (n) + 12)
#define FOR_64(rows, n)                                                                            \
    FOR_16(rows, n), FOR_16(rows, (n) + 16), FOR_16(rows, (n) + 32), FOR_16(rows, (n) + 48)
#define FOR_256(rows) FOR_64(rows, 0), FOR_64(rows, 64), FOR_64(rows, 128), FOR_64(rows, 192)
typedef uint8_t row_mask[EXILE_CELL_HEIGHT];
static const row_mask row_masks[2][256] = {{FOR_256(DOWN)}, {FOR_256(UP)}};

/* One column of a sprite: the low and high bit of each pixel, from the edge of its first cell. */
typedef struct sprite_column {
    uint64_t low, high;
} sprite_column;

/* The bits to XOR into a cell for the low bit of a pixel, for its high bit, and for both
 * together. */
typedef struct colour_masks {
    uint64_t low, high, both_bits;
} colour_masks;

static inline uint64_t load_cell(const uint8_t *bytes) {
    uint64_t cell;
    memcpy(&cell, bytes, sizeof cell);
    return cell;
}

/* A small processor's compiler expands this inline, but calls a library for a 64-bit shift. */
static inline uint64_t rotate_word_right(uint64_t word, unsigned count) {
    return word >> count % 64 | word << -count % 64;
}

/* Returns the cell at `offset`. On a headless surface only its foreground bits are meaningful. */
static inline uint64_t read_cell(exile_surface surface, unsigned offset) {
    if (!surface.headless)
        return load_cell(surface.bytes + offset);
    return rotate_word_right(load_cell(surface.bytes + offset % BW_EXILE_FOREGROUND_SIZE),
                             -exile_get_foreground_shift(offset));
}

/* XORs `bits` into the cell at `offset`, as far as `surface` keeps them. */
static inline void toggle_cell(exile_surface surface, unsigned offset, uint64_t bits) {
    if (surface.headless) {
        bits = rotate_word_right(bits & EACH_BYTE * EXILE_FOREGROUND_PAIR,
                                 exile_get_foreground_shift(offset));
        offset %= BW_EXILE_FOREGROUND_SIZE;
    }
    uint64_t cell = load_cell(surface.bytes + offset) ^ bits;
    memcpy(surface.bytes + offset, &cell, sizeof cell);
}

/* Parameters that extract a blit's rows from any column of the sheet, aligned to the cells. */
typedef struct row_extractor {
    unsigned word_index, rotation;
    uint64_t mask;
} row_extractor;

/* `blit` begins `margin` rows into its first cell. */
static inline row_extractor get_row_extractor(const exile_blit *blit, unsigned margin) {
    unsigned top = blit->sheet_y % EXILE_SHEET_SIZE;
    return (row_extractor){top / 32, (top % 32 - margin) % 64,
                           (uint64_t)(UINT32_MAX >> (32 - blit->height)) << margin};
}

static inline uint64_t extract_plane(const uint32_t *plane, row_extractor extractor) {
    const uint32_t *words = plane + extractor.word_index;
    uint64_t rows = words[0] | (uint64_t)words[1] << 32;
    return rotate_word_right(rows, extractor.rotation) & extractor.mask;
}

/* Adds a blank column at each side, to fill a cell that `blit` only half covers. */
static inline void extract_columns(const exile_sheet *sheet, const exile_blit *blit,
                                   row_extractor extractor, sprite_column *columns) {
    unsigned sheet_x = blit->sheet_x + (blit->mirrored ? blit->width - 1 : 0);
    unsigned step = blit->mirrored ? -1U : 1;
    columns[0] = columns[1 + blit->width] = (sprite_column){0, 0};
    for (unsigned i = 1; i <= blit->width; i++, sheet_x += step)
        columns[i] = (sprite_column){
            extract_plane(sheet->columns[sheet_x % EXILE_SHEET_SIZE][0], extractor),
            extract_plane(sheet->columns[sheet_x % EXILE_SHEET_SIZE][1], extractor)};
}

/* A small processor has no 64-bit multiply. The rotation changes nothing, but stops the compiler
 * from merging the halves into one. */
static inline uint64_t replicate_colour(unsigned colour) {
    uint32_t half = exile_encode_pixel(colour, 1) * UINT32_C(0x03030303);
    return (uint64_t)(half << 8 | half >> 24) << 32 | half;
}

static inline colour_masks get_colour_masks(exile_sprite_colours colours) {
    return (colour_masks){
        replicate_colour(colours.by_index[1]), replicate_colour(colours.by_index[2]),
        replicate_colour(colours.by_index[1] ^ colours.by_index[2] ^ colours.by_index[3])};
}

/* Consumes the next eight rows of one plane of two columns, and returns their cell mask. */
static inline uint64_t consume_rows(const row_mask *masks, uint64_t *left, uint64_t *right) {
    uint64_t mask = load_cell(masks[*left & 0xff]) | load_cell(masks[*right & 0xff]) >> 1;
    *left >>= EXILE_CELL_HEIGHT;
    *right >>= EXILE_CELL_HEIGHT;
    return mask;
}

/* As in the original, only the left pixel of each pair is tested for the foreground. */
static inline uint64_t get_foreground_mask(uint64_t cell) {
    uint64_t top_bits = cell & EACH_BYTE << 7;
    return (top_bits << 1) - (top_bits >> 7);
}

/* An inverted blit is plotted from the bottom up. Original: pixel loop (&1020). */
static inline void run_blit(exile_surface surface, const exile_sheet *sheet, const exile_blit *blit,
                            bool in_front) {
    enum { MAX_WIDTH = 16, NEXT_ROW = EXILE_CELL_COLUMNS * EXILE_CELL_HEIGHT };
    unsigned first_row = blit->inverted ? blit->y + blit->height - 1 : blit->y;
    unsigned margin = (blit->inverted ? ~first_row : first_row) % EXILE_CELL_HEIGHT;
    unsigned step = blit->inverted ? -(unsigned)NEXT_ROW : NEXT_ROW;
    unsigned cell_count = (margin + blit->height - 1) / EXILE_CELL_HEIGHT + 1;
    const row_mask *masks = row_masks[blit->inverted];
    sprite_column columns[1 + MAX_WIDTH + 1];
    extract_columns(sheet, blit, get_row_extractor(blit, margin), columns);

    colour_masks colours = get_colour_masks(blit->colours);
    unsigned first_offset = exile_get_pixel_offset(surface.first_cell, surface.offset_mask, blit->x,
                                                   first_row & -EXILE_CELL_HEIGHT);
    for (unsigned i = 1 - blit->x % 2; i <= blit->width;
         i += 2, first_offset += EXILE_CELL_HEIGHT) {
        sprite_column left = columns[i], right = columns[i + 1];
        for (unsigned offset = first_offset; offset != first_offset + cell_count * step;
             offset += step) {
            uint64_t low = consume_rows(masks, &left.low, &right.low);
            uint64_t high = consume_rows(masks, &left.high, &right.high);
            uint64_t pixels =
                (low & colours.low) ^ (high & (colours.high ^ (low & colours.both_bits)));
            uint64_t cell = read_cell(surface, offset & surface.offset_mask);
            toggle_cell(surface, offset & surface.offset_mask,
                        in_front ? pixels ^ (cell & get_foreground_mask(pixels))
                                 : pixels & ~get_foreground_mask(cell ^ pixels));
        }
    }
}

/* Only a blit with a foreground colour changes a headless surface. */
static inline void blit_to_surface(exile_surface surface, const exile_sheet *sheet,
                                   const exile_blit *blit, bool in_front) {
    const uint8_t *colours = blit->colours.by_index;
    if (!surface.headless)
        run_blit(exile_specialise_surface(surface, false), sheet, blit, in_front);
    else if ((colours[1] | colours[2] | colours[3]) & EXILE_FOREGROUND)
        run_blit(exile_specialise_surface(surface, true), sheet, blit, in_front);
}

void bwi_exile_blit_xor(exile_surface surface, const exile_sheet *sheet, const exile_blit *blit) {
    blit_to_surface(surface, sheet, blit, false);
}

void bwi_exile_toggle_pixel(exile_surface surface, unsigned colour, unsigned x, unsigned y) {
    if (surface.headless)
        return;
    uint8_t *byte =
        &surface.bytes[exile_get_pixel_offset(surface.first_cell, surface.offset_mask, x, y)];
    *byte ^= exile_encode_pixel(colour, x) & ~get_foreground_mask(*byte);
}

void bwi_exile_blit_in_front(exile_surface surface, const exile_sheet *sheet,
                             const exile_blit *blit) {
    blit_to_surface(surface, sheet, blit, true);
}

static inline void clear_cells(exile_surface surface, unsigned first_cell, unsigned width,
                               unsigned height) {
    for (unsigned row = 0; row < height; row++, first_cell += EXILE_CELL_COLUMNS) {
        for (unsigned cell = first_cell; cell < first_cell + width; cell++) {
            unsigned offset = cell * EXILE_CELL_HEIGHT & surface.offset_mask;
            toggle_cell(surface, offset, read_cell(surface, offset));
        }
    }
}

void bwi_exile_clear_cells(exile_surface surface, unsigned left, unsigned top, unsigned width,
                           unsigned height) {
    unsigned first_cell = surface.first_cell + top * EXILE_CELL_COLUMNS + left;
    if (surface.headless)
        clear_cells(exile_specialise_surface(surface, true), first_cell, width, height);
    else
        clear_cells(exile_specialise_surface(surface, false), first_cell, width, height);
}
