#include "core/exile/physics/maths.h"

enum { OCTANT = 32, OCTANT_BITS = 5 };

/* 32 / n, with 16 fractional bits, rounded up, which is exact for every pair of magnitudes. */
#define INVERSE(n) (((OCTANT << 16) + (n) - 1) / (n))
#define INVERSES_4(n) INVERSE(n), INVERSE((n) + 1), INVERSE((n) + 2), INVERSE((n) + 3)
#define INVERSES_16(n) INVERSES_4(n), INVERSES_4((n) + 4), INVERSES_4((n) + 8), INVERSES_4((n) + 12)
#define INVERSES_64(n)                                                                             \
    INVERSES_16(n), INVERSES_16((n) + 16), INVERSES_16((n) + 32), INVERSES_16((n) + 48)

/* Returns `minor` / `major` in 32nds. The original's long division gives 31 for equal
 * components, unless both are 128, when it overflows. */
static uint8_t get_slope(uint8_t minor, uint8_t major) {
    static const uint32_t inverses[] = {0, INVERSES_64(1), INVERSES_64(65)};
    if (minor == major)
        return major == 128 ? 0 : OCTANT - 1;
    return (uint8_t)(minor * inverses[major] >> 16);
}

exile_polar bwi_exile_components_to_polar(uint8_t x_magnitude, uint8_t y_magnitude, bool rightwards,
                                          bool downwards) {
    /* Each reflection reverses the angle about one axis. */
    bool shallow = x_magnitude >= y_magnitude;
    uint8_t major = shallow ? x_magnitude : y_magnitude;
    uint8_t angle = get_slope(shallow ? y_magnitude : x_magnitude, major);
    angle ^= shallow ? 0 : 2 * OCTANT - 1;
    angle ^= rightwards ? 0 : 4 * OCTANT - 1;
    angle ^= downwards ? 0 : 8 * OCTANT - 1;
    return (exile_polar){angle, major};
}

exile_polar bwi_exile_vector_to_polar(bw_exile_vector vector) {
    return bwi_exile_components_to_polar(abs8((uint8_t)vector.x), abs8((uint8_t)vector.y),
                                         vector.x >= 0, vector.y >= 0);
}

bw_exile_vector bwi_exile_polar_to_vector(exile_polar polar) {
    int minor = polar.magnitude * (polar.angle & (OCTANT - 1)) >> OCTANT_BITS;
    int x = polar.magnitude, y = minor;
    if (polar.angle & OCTANT) {
        x = polar.magnitude - minor;
        y = polar.magnitude;
    }
    if (polar.angle & 2 * OCTANT) {
        int rotated_x = -y;
        y = x;
        x = rotated_x;
    }
    if (polar.angle & 4 * OCTANT) {
        x = -x;
        y = -y;
    }
    return (bw_exile_vector){to_int8(x), to_int8(y)};
}
