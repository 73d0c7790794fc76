/* The landscape as a function of x and y. */
#ifndef BEEBWORLD_CORE_EXILE_LANDSCAPE_LANDSCAPE_H
#define BEEBWORLD_CORE_EXILE_LANDSCAPE_LANDSCAPE_H

#include "beebworld/exile.h"

enum {
    EXILE_SURFACE_ROW = 0x4e,
    EXILE_UNMAPPED = -1,
    EXILE_HOLLOW = -2 /* also unmapped, and cleared to open space around a mapped area */
};

/* Returns the index of tile (`x`, `y`) in the hand-built map, or one of the two values above. */
int bwi_exile_get_map_index(uint8_t x, uint8_t y);

/* Returns the tile that the formulas give, which may be a marker (see exile_sites). */
uint8_t bwi_exile_generate_tile(uint8_t x, uint8_t y);

/* The result of each of the formulas' tests at a tile, in order of evaluation. */
typedef struct exile_landscape_terms {
    uint8_t noise;
    bool bedrock, square_cavern, shaft, tunnel, tunnel_carry;
    uint8_t diagonal_zone; /* 0 to 3 on a diagonal passage's edges, 4 inside one, and 5 outside */
} exile_landscape_terms;

exile_landscape_terms bwi_exile_get_landscape_terms(uint8_t x, uint8_t y);

#endif
