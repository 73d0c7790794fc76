#include "core/exile/art/sheet.h"

#include "core/exile/landscape/level_data.h"

enum { PIXELS_PER_BYTE = 4 };

const exile_sheet *bwi_exile_get_sheet(const bw_exile_data *data) {
    return data->level ? &data->level->sheet : &bwi_exile_built_in_sheet;
}

unsigned bwi_exile_sheet_get_pixel(const exile_sheet *sheet, unsigned x, unsigned y) {
    x %= EXILE_SHEET_SIZE;
    y %= EXILE_SHEET_SIZE;
    unsigned low_bit = sheet->columns[x][0][y / 32] >> y % 32 & 1;
    unsigned high_bit = sheet->columns[x][1][y / 32] >> y % 32 & 1;
    return high_bit << 1 | low_bit;
}

static unsigned get_pixel_bit_index(unsigned x, unsigned plane) {
    return plane * PIXELS_PER_BYTE + PIXELS_PER_BYTE - 1 - x % PIXELS_PER_BYTE;
}

void bwi_exile_sheet_set_row(exile_sheet *sheet, unsigned y, const uint8_t *bytes) {
    uint32_t row_bit = UINT32_C(1) << y % 32;
    for (unsigned i = 0; i < EXILE_SHEET_ROW_BYTES; i++) {
        unsigned byte = bytes[i];
        for (unsigned pixel = 0; pixel < PIXELS_PER_BYTE; pixel++) {
            for (unsigned plane = 0; plane < EXILE_SHEET_PLANES; plane++) {
                uint32_t *word = &sheet->columns[i * PIXELS_PER_BYTE + pixel][plane][y / 32];
                *word ^= (*word ^ -(byte >> get_pixel_bit_index(pixel, plane) & 1)) & row_bit;
            }
        }
    }
}

void bwi_exile_sheet_get_row(const exile_sheet *sheet, unsigned y, uint8_t *bytes) {
    for (unsigned i = 0; i < EXILE_SHEET_ROW_BYTES; i++) {
        unsigned byte = 0;
        for (unsigned x = i * PIXELS_PER_BYTE; x < (i + 1) * PIXELS_PER_BYTE; x++) {
            unsigned colour_index = bwi_exile_sheet_get_pixel(sheet, x, y);
            byte |= (colour_index & 1) << get_pixel_bit_index(x, 0) |
                    (colour_index >> 1) << get_pixel_bit_index(x, 1);
        }
        bytes[i] = (uint8_t)byte;
    }
}
