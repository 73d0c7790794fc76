/* The planet: a circle, with either two half ellipses for its meridian and equator, or a smaller
 * full ellipse for a crater. Angles are 64ths of a turn. */
#include "core/elite/draw/internal.h"

enum {
    BODY_RADIUS = BW_ELITE_UNIT,
    MAX_BODY_DISTANCE = 48, /* in z / 65536 */
    OVERSIZED_RADIUS = 248,
    MIN_MARKED_RADIUS = 6,
    CRATER_HEIGHT = 222, /* 256ths of the radius, from the centre */
    FULL_TURN = 64,
    HALF_TURN = 32,
    QUARTER_TURN = 16,
    MAX_COMPONENT = 254,
    FINE_RIGHT_ANGLE = 63, /* approximate; these two are in 256ths of a turn */
    FINE_HALF_TURN = 128,
    POLYLINE_BREAK = 0xff /* as a row in the outline: the next point starts a new polyline */
};

/* 256 sin(pi i / 32), rounded to nearest and at most 255. */
static const uint8_t sines[HALF_TURN] = {0,   25,  50,  74,  98,  121, 142, 162, 181, 198, 213,
                                         226, 237, 245, 251, 255, 255, 255, 251, 245, 237, 226,
                                         213, 198, 181, 162, 142, 121, 98,  74,  50,  25};
const uint8_t bwi_elite_arctangents[32] = {0,  1,  3,  4,  5,  6,  8,  9,  10, 11, 12,
                                           13, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24,
                                           25, 25, 26, 27, 28, 29, 29, 30, 31, 31};

bool bwi_elite_project_disc(elite_drawing *drawing, const bw_elite_ship *body,
                            elite_screen_circle *disc) {
    uint32_t z = body->position[AXIS_Z];
    if (get_top_byte(z) >= MAX_BODY_DISTANCE || z < 256 ||
        bwi_elite_project_centre(drawing, body) != ELITE_PROJECTED)
        return false;
    uint32_t radius = bwi_elite_divide_by_distance(drawing, BODY_RADIUS, z);
    disc->centre = bwi_elite_get_centre(drawing);
    disc->is_oversized = radius > 0xff;
    disc->radius = disc->is_oversized ? OVERSIZED_RADIUS : get_low_byte(radius);
    return true;
}

static bool is_range_visible(uint16_t centre, unsigned radius, unsigned limit) {
    uint16_t low = (uint16_t)(centre - radius);
    return !is_negative16((uint16_t)(centre + radius)) && (is_negative16(low) || low < limit);
}

bool bwi_elite_is_disc_visible(const elite_style *style, const elite_screen_circle *disc) {
    return is_range_visible(disc->centre.x, disc->radius, BW_ELITE_VIEW_WIDTH) &&
           is_range_visible(disc->centre.y, disc->radius, style->height - 1U);
}

/* The outline is stored for erasing: as polylines, or as separate lines on the second processor. */

static void append_outline_point(elite_drawing *drawing, uint8_t x, uint8_t y) {
    if (drawing->outline_count == ELITE_OUTLINE_POINTS)
        return;
    uint8_t *point = drawing->outline[drawing->outline_count++];
    point[0] = x;
    point[1] = y;
}

static bool is_polyline_ended(const elite_drawing *drawing) {
    return drawing->outline_count == 0 ||
           drawing->outline[drawing->outline_count - 1][1] == POLYLINE_BREAK;
}

static void end_polyline(elite_drawing *drawing) {
    if (!drawing->style->sends_lines && !is_polyline_ended(drawing))
        append_outline_point(drawing, 0, POLYLINE_BREAK);
}

/* LS2FL. */
static void emit_outline(elite_drawing *drawing) {
    bwi_elite_emit_lines(drawing, (const uint8_t *)drawing->outline, drawing->outline_count / 2U);
}

/* WPLS2. */
static void erase_outline(elite_drawing *drawing) {
    if (drawing->style->sends_lines) {
        emit_outline(drawing);
    } else if (drawing->style->erase_mode != ELITE_ERASE_NOTHING) {
        for (unsigned i = 1; i < drawing->outline_count; i++) {
            const uint8_t *start = drawing->outline[i - 1], *end = drawing->outline[i];
            if (start[1] != POLYLINE_BREAK && end[1] != POLYLINE_BREAK)
                bwi_elite_emit_line(drawing, (const uint8_t[]){start[0], start[1], end[0], end[1]});
        }
    }
    drawing->outline_count = 0;
}

/* BLINE. */
static void add_segment(elite_drawing *drawing, elite_point start, elite_point end) {
    uint8_t line[LINE_BYTES];
    drawing->swap_count = 0;
    if (!bwi_elite_clip_line(drawing, start, end, line)) {
        end_polyline(drawing);
        return;
    }
    if (drawing->style->sends_lines) {
        append_outline_point(drawing, line[X1], line[Y1]);
        append_outline_point(drawing, line[X2], line[Y2]);
        return;
    }
    const uint8_t reversed[] = {line[X2], line[Y2], line[X1], line[Y1]};
    const uint8_t *oriented_line = drawing->swap_count ? reversed : line;
    if (is_polyline_ended(drawing))
        append_outline_point(drawing, oriented_line[X1], oriented_line[Y1]);
    append_outline_point(drawing, oriented_line[X2], oriented_line[Y2]);
    bwi_elite_emit_line(drawing, oriented_line);
    if (!elite_is_on_screen(drawing->style, end))
        end_polyline(drawing);
}

static carry_result multiply_by_sine(elite_drawing *drawing, uint8_t magnitude, unsigned angle,
                                     bool carry) {
    drawing->divisor = sines[angle % HALF_TURN];
    return elite_multiply_fraction(drawing->version, magnitude, drawing->divisor, carry);
}

static bool is_sine_negative(unsigned angle) {
    return angle > HALF_TURN;
}

/* The sum relies on the carry from a multiplication. With logarithms a zero product clears it,
 * which delays the sign change by one step. */
static bool is_cosine_negative(unsigned angle, bool carry) {
    return is_sine_negative((angle + QUARTER_TURN - 1 + carry) % FULL_TURN);
}

static uint16_t offset_coordinate(uint16_t centre, unsigned magnitude, bool negative) {
    return (uint16_t)(negative ? centre - magnitude : centre + magnitude);
}

/* CIRCLE2. */
static void draw_circle(elite_drawing *drawing, const elite_screen_circle *disc, unsigned step) {
    elite_point previous = {0};
    unsigned angle = 0;
    end_polyline(drawing);
    for (; angle <= FULL_TURN; angle += step) {
        carry_result x_offset = multiply_by_sine(drawing, disc->radius, angle, false);
        carry_result y_offset =
            multiply_by_sine(drawing, disc->radius, angle + QUARTER_TURN, false);
        bool carry = y_offset.carry && !drawing->style->is_nes;
        elite_point next = {
            offset_coordinate(disc->centre.x, x_offset.value, is_sine_negative(angle)),
            offset_coordinate(disc->centre.y, y_offset.value, is_cosine_negative(angle, carry))};
        if (angle)
            add_segment(drawing, previous, next);
        previous = next;
    }
    drawing->bubble->facing_residue = (uint8_t)angle;
}

typedef struct signed_magnitude {
    uint8_t magnitude;
    bool negative;
} signed_magnitude;

/* A semi-axis of an ellipse, in screen space with y up. */
typedef struct semi_axis {
    signed_magnitude x, y;
} semi_axis;

/* PLS1. A unit vector is as long as the planet's radius, so projecting it gives pixels. */
static signed_magnitude project_component(elite_drawing *drawing, uint16_t component,
                                          uint32_t distance) {
    uint32_t value = (component & MAGNITUDE16) | (component & SIGN16 ? SIGN24 : 0);
    uint32_t ratio = bwi_elite_divide_by_distance(drawing, value, distance);
    return (signed_magnitude){get_high_byte(ratio) ? MAX_COMPONENT : get_low_byte(ratio),
                              (ratio & SIGN24) != 0};
}

static semi_axis project_semi_axis(elite_drawing *drawing, const bw_elite_ship *planet,
                                   const uint16_t vector[AXIS_COUNT], unsigned shift) {
    semi_axis projected;
    projected.x = project_component(drawing, vector[AXIS_X], planet->position[AXIS_Z]);
    projected.y = project_component(drawing, vector[AXIS_Y], planet->position[AXIS_Z]);
    projected.x.magnitude >>= shift;
    projected.y.magnitude >>= shift;
    return projected;
}

/* `centre` plus or minus (a + b). A sum that needs no negation propagates its carry, and so can
 * be one pixel too far right or down. */
static uint16_t compute_ellipse_coordinate(uint16_t centre, signed_magnitude a, signed_magnitude b,
                                           bool subtract) {
    bool same_sign = a.negative == b.negative,
         sign_from_a = same_sign || a.magnitude >= b.magnitude;
    unsigned magnitude = same_sign     ? a.magnitude + b.magnitude
                         : sign_from_a ? a.magnitude - b.magnitude
                                       : b.magnitude - a.magnitude;
    bool negative = (sign_from_a ? a.negative : b.negative) != subtract;
    bool carry = negative ? magnitude == 0 : same_sign ? a.negative : sign_from_a;
    return (uint16_t)(offset_coordinate(centre, magnitude, negative) + carry);
}

typedef struct ellipse_geometry {
    elite_point centre;
    semi_axis first, second; /* at angle 0, and at a quarter turn */
    unsigned step;
} ellipse_geometry;

static elite_point compute_ellipse_point(elite_drawing *drawing, const ellipse_geometry *ellipse,
                                         unsigned angle) {
    const semi_axis *first = &ellipse->first, *second = &ellipse->second;
    uint8_t second_x = multiply_by_sine(drawing, second->x.magnitude, angle, false).value;
    uint8_t second_y = multiply_by_sine(drawing, second->y.magnitude, angle, false).value;
    carry_result first_y =
        multiply_by_sine(drawing, first->y.magnitude, angle + QUARTER_TURN, false);
    carry_result first_x =
        multiply_by_sine(drawing, first->x.magnitude, angle + QUARTER_TURN, first_y.carry);
    bool sine = is_sine_negative(angle), cosine = is_cosine_negative(angle, first_x.carry);
    return (elite_point){
        compute_ellipse_coordinate(ellipse->centre.x,
                                   (signed_magnitude){first_x.value, first->x.negative != cosine},
                                   (signed_magnitude){second_x, second->x.negative != sine}, false),
        compute_ellipse_coordinate(ellipse->centre.y,
                                   (signed_magnitude){first_y.value, first->y.negative != cosine},
                                   (signed_magnitude){second_y, second->y.negative != sine}, true)};
}

/* PLS22. */
static void draw_arc(elite_drawing *drawing, const ellipse_geometry *ellipse, unsigned start,
                     unsigned sweep) {
    elite_point previous = {0};
    unsigned swept = 0;
    end_polyline(drawing);
    for (; swept <= sweep; swept += ellipse->step) {
        elite_point next = compute_ellipse_point(drawing, ellipse, (start + swept) % FULL_TURN);
        if (swept)
            add_segment(drawing, previous, next);
        previous = next;
    }
    drawing->bubble->facing_residue = (uint8_t)swept;
    drawing->bubble->planet_residue = ellipse->first.x.magnitude;
}

/* ARCTAN of two signed bytes, in 256ths of a turn. */
static unsigned compute_arctangent(const elite_version *version, uint8_t rise, uint8_t run) {
    if (run == 0)
        return FINE_RIGHT_ANGLE;
    uint8_t numerator = (uint8_t)(rise << 1), denominator = (uint8_t)(run << 1);
    unsigned angle;
    if (numerator < denominator) {
        angle = bwi_elite_arctangents[bwi_elite_compute_ratio(version, numerator, denominator) / 8];
    } else {
        unsigned ratio = bwi_elite_compute_ratio(version, denominator, numerator);
        angle = FINE_RIGHT_ANGLE + (ratio >> 2 & 1) - bwi_elite_arctangents[ratio / 8];
    }
    return is_negative(rise ^ run) ? FINE_HALF_TURN - angle : angle;
}

/* The near half of the great circle through the nose and one other axis. */
static void draw_great_circle(elite_drawing *drawing, const bw_elite_ship *planet,
                              ellipse_geometry *ellipse, const uint16_t axis[AXIS_COUNT]) {
    uint8_t nose_z = get_high_byte(planet->nose[AXIS_Z]);
    unsigned horizon =
        compute_arctangent(drawing->version, nose_z ^ SIGN8, get_high_byte(axis[AXIS_Z]));
    ellipse->second = project_semi_axis(drawing, planet, axis, 0);
    draw_arc(drawing, ellipse, (is_negative(nose_z) ? horizon : horizon ^ FINE_HALF_TURN) / 4,
             HALF_TURN - 1);
}

/* The crater is at the end of the roof vector, and is visible only while that points away. */
static void draw_crater(elite_drawing *drawing, const bw_elite_ship *planet,
                        ellipse_geometry *ellipse) {
    if (planet->roof[AXIS_Z] & SIGN16)
        return;
    semi_axis roof = project_semi_axis(drawing, planet, planet->roof, 0);
    elite_point *centre = &ellipse->centre;
    centre->x =
        offset_coordinate(centre->x, roof.x.magnitude * CRATER_HEIGHT / 256U, roof.x.negative);
    centre->y =
        offset_coordinate(centre->y, roof.y.magnitude * CRATER_HEIGHT / 256U, !roof.y.negative);
    bwi_elite_set_centre(drawing, *centre);
    ellipse->first = project_semi_axis(drawing, planet, planet->nose, 1);
    ellipse->second = project_semi_axis(drawing, planet, planet->side, 1);
    draw_arc(drawing, ellipse, 0, FULL_TURN);
}

static unsigned get_angle_step(const elite_style *style, unsigned radius) {
    if (radius < style->radius_for_16_sides)
        return FULL_TURN / 8;
    return style->radius_for_32_sides && radius >= style->radius_for_32_sides ? FULL_TURN / 32
                                                                              : FULL_TURN / 16;
}

/* PL9. */
void bwi_elite_draw_planet(elite_drawing *drawing, unsigned type, const bw_elite_ship *planet) {
    const elite_style *style = drawing->style;
    elite_screen_circle disc = {0};
    bool projected = bwi_elite_project_disc(drawing, planet, &disc);
    erase_outline(drawing);
    if (!projected || !bwi_elite_is_disc_visible(style, &disc))
        return;

    ellipse_geometry ellipse = {.centre = disc.centre, .step = get_angle_step(style, disc.radius)};
    draw_circle(drawing, &disc, ellipse.step);
    bool has_markings = !disc.is_oversized && !style->simple_bodies;
    if (has_markings && type == BW_ELITE_PLANET_CRATER) {
        draw_crater(drawing, planet, &ellipse);
    } else if (has_markings && disc.radius >= MIN_MARKED_RADIUS) {
        ellipse.first = project_semi_axis(drawing, planet, planet->nose, 0);
        draw_great_circle(drawing, planet, &ellipse, planet->roof);
        draw_great_circle(drawing, planet, &ellipse, planet->side);
    }
    if (style->sends_lines)
        emit_outline(drawing);
}
