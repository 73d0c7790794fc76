/* The four views, and projecting an object's centre to the screen. */
#include "core/bits/divide.h"
#include "core/elite/draw/internal.h"

enum { CENTRE_X_OFFSET = 0, CENTRE_Y_OFFSET = 14, MAX_SCREEN_OFFSET = 1024 };

static void transform_xz(uint32_t *x, uint32_t *z, uint32_t sign, unsigned view) {
    uint32_t old_x = *x, old_z = *z;
    *x = view == BW_ELITE_REAR ? old_x ^ sign : view == BW_ELITE_LEFT ? old_z : old_z ^ sign;
    *z = view == BW_ELITE_REAR ? old_z ^ sign : view == BW_ELITE_LEFT ? old_x ^ sign : old_x;
}

static void transform_vector(uint16_t vector[AXIS_COUNT], unsigned view) {
    uint32_t x = vector[AXIS_X], z = vector[AXIS_Z];
    transform_xz(&x, &z, SIGN16, view);
    vector[AXIS_X] = (uint16_t)x;
    vector[AXIS_Z] = (uint16_t)z;
}

void bwi_elite_transform_to_view(bw_elite_ship *ship, unsigned view) {
    if (view == BW_ELITE_FRONT)
        return;
    transform_xz(&ship->position[AXIS_X], &ship->position[AXIS_Z], SIGN24, view);
    transform_vector(ship->nose, view);
    transform_vector(ship->roof, view);
    transform_vector(ship->side, view);
}

/* Both operands are normalised to their leading bits, as in floating point. `distance` is never
 * zero, on which the original would hang. */
uint32_t bwi_elite_divide_by_distance(elite_drawing *drawing, uint32_t value, uint32_t distance) {
    uint32_t numerator = (value & MAGNITUDE24) | 1;
    uint32_t denominator = (distance & MAGNITUDE24) | drawing->style->odd_distance;
    int numerator_shift = 23 - (int)get_bit_width(numerator);
    int denominator_shift = 24 - (int)get_bit_width(denominator);
    int exponent = denominator_shift - numerator_shift;
    numerator <<= numerator_shift;
    denominator <<= denominator_shift;
    drawing->divisor = get_top_byte(denominator);
    uint32_t quotient = divide_unsigned(256U * get_top_byte(numerator), get_top_byte(denominator));
    quotient = exponent < 0 ? quotient >> -exponent : quotient << exponent;
    return quotient | ((value ^ distance) & SIGN24);
}

static void write_coordinate(uint8_t bytes[2], unsigned pixel) {
    bytes[0] = get_low_byte(pixel);
    bytes[1] = get_high_byte(pixel);
}

/* PLS6. */
static elite_projection project_axis(elite_drawing *drawing, uint32_t offset, uint32_t distance,
                                     unsigned centre, uint8_t bytes[2]) {
    uint32_t ratio = bwi_elite_divide_by_distance(drawing, offset, distance),
             magnitude = ratio & MAGNITUDE24;
    if (magnitude >= MAX_SCREEN_OFFSET)
        return magnitude > 0xffff ? ELITE_FAR_OFF : ELITE_OFF_TO_THE_SIDE;
    write_coordinate(bytes, (uint16_t)(ratio & SIGN24 ? centre - magnitude : centre + magnitude));
    return ELITE_PROJECTED;
}

elite_projection bwi_elite_project_centre(elite_drawing *drawing, const bw_elite_ship *ship) {
    const uint32_t *position = ship->position;
    elite_projection result = project_axis(drawing, position[AXIS_X], position[AXIS_Z], CENTRE_X,
                                           drawing->faces + CENTRE_X_OFFSET);
    if (result != ELITE_PROJECTED)
        return result;
    return project_axis(drawing, position[AXIS_Y] ^ SIGN24, position[AXIS_Z],
                        drawing->style->height / 2U, drawing->faces + CENTRE_Y_OFFSET);
}

elite_point bwi_elite_get_centre(const elite_drawing *drawing) {
    const uint8_t *x = drawing->faces + CENTRE_X_OFFSET, *y = drawing->faces + CENTRE_Y_OFFSET;
    return (elite_point){join_bytes(x[1], x[0]), join_bytes(y[1], y[0])};
}

void bwi_elite_set_centre(elite_drawing *drawing, elite_point centre) {
    write_coordinate(drawing->faces + CENTRE_X_OFFSET, centre.x);
    write_coordinate(drawing->faces + CENTRE_Y_OFFSET, centre.y);
}
