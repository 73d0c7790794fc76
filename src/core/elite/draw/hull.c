/* A ship's hull in perspective (LL9 parts 3 to 8). A face is visible if its normal opposes the
 * line of sight, and a vertex is projected if any of its faces is visible. That removes hidden
 * lines exactly when the hull is convex.
 *
 * Values here are a sign and eight bits, so -255..255. */
#include "core/bits/divide.h"
#include "core/bits/inlining.h"
#include "core/bits/observe.h"
#include "core/elite/draw/internal.h"

enum {
    UNIT_DIVISOR = 197, /* scales a unit vector's 192 to 249, so ships are slightly small */
    FACE_VISIBLE = 255,
    DOCKING_FACE = 10,    /* the entry that the docking computer reads by mistake */
    NEGLIGIBLE_SHIFT = 4, /* from this shift, a face's offset from the centre is ignored */
    MIN_Z = 4,
    AT_INFINITY = 0x3232
};

typedef struct vector {
    int x, y, z;
} vector;

/* The ship's axes in view space. */
typedef struct ship_axes {
    vector side, roof, nose;
} ship_axes;

static inline int multiply_components(const elite_version *version, int a, int b) {
    if (version->multiplier == ELITE_SHIFT_AND_ADD)
        return a * b / 256;
    int magnitude =
        elite_multiply_fraction(version, (uint8_t)abs_int(a), (uint8_t)abs_int(b), false).value;
    return apply_sign(a * b, magnitude);
}

/* LL38. An overflow is discarded. */
static inline int add_components(int a, int b) {
    int sum = a + b;
    return UNLIKELY(sum < -255 || sum > 255) ? sum % 256 : sum;
}

static inline int compute_dot_product(const elite_version *version, vector a, vector b) {
    if (version->multiplier == ELITE_SHIFT_AND_ADD)
        return add_components(add_components(a.x * b.x / 256, a.y * b.y / 256), a.z * b.z / 256);
    return add_components(add_components(multiply_components(version, a.x, b.x),
                                         multiply_components(version, a.y, b.y)),
                          multiply_components(version, a.z, b.z));
}

/* Rotates `point` from ship space to view space. */
OUT_OF_LINE static vector rotate_point_scalar(const elite_version *version, const ship_axes *axes,
                                              vector point) {
    return (vector){
        compute_dot_product(version, point, (vector){axes->side.x, axes->roof.x, axes->nose.x}),
        compute_dot_product(version, point, (vector){axes->side.y, axes->roof.y, axes->nose.y}),
        compute_dot_product(version, point, (vector){axes->side.z, axes->roof.z, axes->nose.z})};
}

#if defined(__GNUC__) && defined(__SSE2__)

/* The same, for x, y and z in parallel. This is the core's only floating point. A float holds
 * each product exactly, and conversion truncates towards zero, as the original does. */
typedef float float_lanes __attribute__((vector_size(16)));
typedef int int_lanes __attribute__((vector_size(16)));

typedef struct rotation_matrix {
    const ship_axes *scalar_axes;
    float_lanes side, roof, nose;
} rotation_matrix;

static inline float_lanes vector_to_float_lanes(vector unit) {
    return __builtin_convertvector((int_lanes){unit.x, unit.y, unit.z}, float_lanes) / 256;
}

static inline rotation_matrix make_rotation_matrix(const ship_axes *axes) {
    return (rotation_matrix){axes, vector_to_float_lanes(axes->side),
                             vector_to_float_lanes(axes->roof), vector_to_float_lanes(axes->nose)};
}

static inline int_lanes scale_lanes(float_lanes unit, int length) {
    return __builtin_convertvector(unit * (float)length, int_lanes);
}

static inline vector rotate_point(const elite_version *version, const rotation_matrix *matrix,
                                  vector point) {
    int_lanes partial_sum = scale_lanes(matrix->side, point.x) + scale_lanes(matrix->roof, point.y);
    int_lanes sum = partial_sum + scale_lanes(matrix->nose, point.z);
    int_lanes overflows = (255 - partial_sum) | (255 + partial_sum) | (255 - sum) | (255 + sum);
    if (version->multiplier != ELITE_SHIFT_AND_ADD ||
        __builtin_ia32_movmskps((float_lanes)overflows))
        return rotate_point_scalar(version, matrix->scalar_axes, point);
    return (vector){sum[0], sum[1], sum[2]};
}

#else

typedef ship_axes rotation_matrix;

static inline rotation_matrix make_rotation_matrix(const ship_axes *axes) {
    return *axes;
}

static inline vector rotate_point(const elite_version *version, const rotation_matrix *matrix,
                                  vector point) {
    return rotate_point_scalar(version, matrix, point);
}

#endif

static int scale_component(const elite_version *version, uint16_t component) {
    int magnitude = compute_ratio_inline(version, get_low_byte(component >> 7), UNIT_DIVISOR);
    return elite_negate_if(component & SIGN16, magnitude);
}

static vector scale_vector(const elite_version *version, const uint16_t unit[AXIS_COUNT]) {
    return (vector){scale_component(version, unit[AXIS_X]), scale_component(version, unit[AXIS_Y]),
                    scale_component(version, unit[AXIS_Z])};
}

static int shift_coordinate(uint32_t coordinate, unsigned shift) {
    int magnitude = get_low_byte((coordinate & 0xffff) >> shift);
    return elite_negate_if(coordinate & SIGN24, magnitude);
}

static inline int shift_magnitude(int value, unsigned shift) {
    return apply_sign(value, abs_int(value) >> shift);
}

/* The vector from the player to a point on the face, for which `normal` substitutes. If that
 * overflows, `to_centre` is halved, also for the later faces, and `shift` is replaced by 1. */
static vector compute_line_of_sight(vector *to_centre, vector normal, unsigned shift) {
    if (shift >= NEGLIGIBLE_SHIFT)
        return *to_centre;
    for (;; shift = 1) {
        vector line_of_sight = {to_centre->x + shift_magnitude(normal.x, shift),
                                to_centre->y + shift_magnitude(normal.y, shift),
                                to_centre->z + shift_magnitude(normal.z, shift)};
        if ((abs_int(line_of_sight.x) | abs_int(line_of_sight.y) | abs_int(line_of_sight.z)) <= 255)
            return line_of_sight;
        *to_centre = (vector){to_centre->x / 2, to_centre->y / 2, to_centre->z / 2};
    }
}

static void compute_face_visibility(elite_drawing *drawing, const bw_elite_ship *ship,
                                    const bw_elite_model *model, const ship_axes *axes,
                                    unsigned detail) {
    const elite_version *version = drawing->version;
    unsigned scale_shift = get_bit_width(get_high_byte(ship->position[AXIS_Z]));
    vector position = {shift_coordinate(ship->position[AXIS_X], scale_shift),
                       shift_coordinate(ship->position[AXIS_Y], scale_shift),
                       shift_coordinate(ship->position[AXIS_Z], scale_shift)};
    vector to_centre = {compute_dot_product(version, position, axes->side),
                        compute_dot_product(version, position, axes->roof),
                        compute_dot_product(version, position, axes->nose)};
    int last_factors[2] = {position.z, axes->nose.z};

    unsigned shift = get_low_byte(model->normal_shift + scale_shift);
    for (unsigned index = 0; index < model->face_count; index++) {
        const bw_elite_face *face = &model->faces[index];
        int facing = -FACE_VISIBLE;
        if (face->visibility >= detail) {
            vector normal = {face->normal[AXIS_X], face->normal[AXIS_Y], face->normal[AXIS_Z]};
            vector line_of_sight = compute_line_of_sight(&to_centre, normal, shift);
            facing = compute_dot_product(version, line_of_sight, normal);
            last_factors[0] = line_of_sight.z;
            last_factors[1] = normal.z;
        }
        drawing->faces[index] = (uint8_t)max_int(-facing, 0);
    }
    drawing->divisor =
        (uint8_t)abs_int(multiply_components(version, last_factors[0], last_factors[1]));
}

/* A zero sum has the sign of `coordinate`. */
static inline unsigned add_offset(uint32_t coordinate, int offset, bool *negative) {
    bool was_negative = (coordinate & SIGN24) != 0;
    int magnitude = (int)(coordinate & 0xffff) + elite_negate_if(was_negative, offset);
    *negative = was_negative != (magnitude < 0);
    return (unsigned)abs_int(magnitude);
}

/* 256 * offset / distance. For a large result, LL61 gives only as many bits as `distance` has. */
static inline unsigned project_offset(const elite_version *version, unsigned offset,
                                      unsigned distance) {
    if (distance == 0)
        return AT_INFINITY;
    if (offset < distance && version->multiplier == ELITE_SHIFT_AND_ADD)
        return divide_unsigned(256 * offset, distance);
    unsigned shift = 0;
    while (offset >> shift >= distance)
        shift++;
    return (unsigned)compute_ratio_inline(version, (uint8_t)(offset >> shift), (uint8_t)distance)
           << shift;
}

/* A vertex nearer than the centre is clamped in front of the player. At the centre's depth, that
 * depends on the sign of a zero: that of the last nonzero partial sum, or of the first term. */
static unsigned compute_depth(const elite_version *version, const bw_elite_ship *ship, vector point,
                              const ship_axes *axes, int offset) {
    int depth = (int)(ship->position[AXIS_Z] & 0xffff);
    if (depth + offset >= MIN_Z)
        return (unsigned)(depth + offset);
    bool nearer = offset < 0;
    if (offset == 0) {
        int partial = add_components(multiply_components(version, point.x, axes->side.z),
                                     multiply_components(version, point.y, axes->roof.z));
        nearer = partial ? partial < 0 : (point.x < 0) != ((ship->side[AXIS_Z] & SIGN16) != 0);
    }
    return nearer ? MIN_Z : (unsigned)(depth + offset);
}

static void project_vertices(elite_drawing *drawing, const bw_elite_ship *ship,
                             const bw_elite_model *model, const ship_axes *axes, unsigned detail) {
    const elite_version *version = drawing->version;
    const rotation_matrix matrix = make_rotation_matrix(axes);
    const uint8_t *face_visibility = drawing->faces;
    unsigned centre_y = drawing->style->height / 2U, divisor = drawing->divisor;

    for (unsigned index = 0; index < model->vertex_count; index++) {
        const bw_elite_vertex *vertex = &model->vertices[index];
        if (vertex->visibility < detail ||
            !(face_visibility[vertex->faces[0]] | face_visibility[vertex->faces[1]] |
              face_visibility[vertex->faces[2]] | face_visibility[vertex->faces[3]]))
            continue;
        vector point = {vertex->at[AXIS_X], vertex->at[AXIS_Y], vertex->at[AXIS_Z]};
        vector offset = rotate_point(version, &matrix, point);
        bool left, below;
        unsigned x = add_offset(ship->position[AXIS_X], offset.x, &left);
        unsigned y = add_offset(ship->position[AXIS_Y], offset.y, &below);
        unsigned z = compute_depth(version, ship, point, axes, offset.z);
        unsigned scale_shift = get_bit_width((x | y | z) >> 8);
        divisor = z >> scale_shift;
        x = project_offset(version, x >> scale_shift, divisor);
        y = project_offset(version, y >> scale_shift, divisor);
        drawing->points[index] =
            (elite_point){(uint16_t)(CENTRE_X + elite_negate_if(left, (int)x)),
                          (uint16_t)(centre_y - elite_negate_if(below, (int)y))};
    }
    drawing->divisor = (uint8_t)divisor;
}

OUT_OF_LINE INLINE_CALLEES void bwi_elite_project_hull(elite_drawing *drawing,
                                                       const bw_elite_ship *ship,
                                                       const bw_elite_model *model,
                                                       unsigned detail) {
    const elite_version *version = drawing->version;
    const ship_axes axes = {scale_vector(version, ship->side), scale_vector(version, ship->roof),
                            scale_vector(version, ship->nose)};
    drawing->divisor = UNIT_DIVISOR;
    drawing->faces[DOCKING_FACE] = drawing->bubble->face_residue;
    drawing->faces[BW_ELITE_ANY_FACE] = FACE_VISIBLE;
    if (ship->flags & BW_ELITE_EXPLODING) {
        for (unsigned index = 0; index <= model->face_count; index++)
            drawing->faces[index] = FACE_VISIBLE;
        detail = 0;
    } else if (model->face_count) {
        compute_face_visibility(drawing, ship, model, &axes, detail);
    }
    project_vertices(drawing, ship, model, &axes, detail);
    drawing->bubble->face_residue = drawing->faces[DOCKING_FACE];
    drawing->bubble->facing_residue = (uint8_t)(model->vertex_count * LINE_BYTES);
}
