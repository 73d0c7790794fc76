/* Collision response against the ground. There are no surface normals: the slope is estimated
 * from the difference between the buried lengths of opposite edges. */
#include "core/exile/physics/ground.h"

enum {
    NORMAL_INCIDENCE = 0x3f,
    MAX_BOUNCE_SPEED = 0x20,
    BOUNCE_LOSS = 3,
    MIN_TUNNELLING_SPEED = 0x40,
    TUNNELLING_ARC = 0x2a, /* about 60 degrees either side of the outward direction */
    MIN_PUSH = 2
};

// @stage BW_EXILE_STAGE_STUCK
/* Undoes the move and halves the velocity. Over several ticks that finds any exit that a smaller
 * step would have taken. Original: undoing a move (&3076). */
static void undo_move(exile_update *update, bool is_tunnelling) {
    bw_exile_object *object = &update->object;
    int8_t vx = object->vx, vy = object->vy;
    object->x = update->previous.x;
    object->y = update->previous.y;
    object->vx = (int8_t)exile_shift_right(vx, 1);
    object->vy = (int8_t)exile_shift_right(vy, 1);
    update->contact.ground_below = update->contact.blocked_above = update->contact.buried =
        UINT8_MAX;
    update->edges = (exile_edges){0};
    EXILE_OBSERVE(update, BW_EXILE_STAGE_STUCK, is_tunnelling, vx, vy);
    bwi_exile_update_bounds(update);
}

/* Returns the shorter nonzero buried length of two edges, in fractions. */
static int get_buried_length(uint8_t edge, uint8_t opposite_edge) {
    uint8_t min_length =
        edge == 0 || (opposite_edge != 0 && opposite_edge < edge) ? opposite_edge : edge;
    return EXILE_FRACTIONS_PER_EDGE * (min_length ? min_length : MIN_PUSH);
}

// @stage BW_EXILE_STAGE_PUSH_OUT
/* Moves the object out along one axis only. The buried length of the sides gives the vertical
 * displacement, and vice versa. */
static void push_out_of_ground(exile_update *update, uint8_t surface_angle) {
    enum { CEILING, RIGHT_WALL, FLOOR, LEFT_WALL };
    const exile_edges *edges = &update->edges;
    /* The nearest quarter turn, counted from the ceiling. */
    uint8_t angle_from_ceiling = surface_angle - EXILE_HALF_TURN + EXILE_QUARTER_TURN / 2;
    unsigned surface = angle_from_ceiling / EXILE_QUARTER_TURN;
    int dx = 0, dy = 0;
    if (surface == CEILING || surface == FLOOR) {
        int distance = get_buried_length(edges->left, edges->right);
        dy = surface == FLOOR ? -distance
                              : get_low_byte((unsigned)distance); /* a whole tile down wraps to 0 */
    } else {
        int distance = get_buried_length(edges->top, edges->bottom) - BW_EXILE_PIXEL_WIDTH;
        distance = distance > 0 ? distance : MIN_PUSH;
        dx = surface == RIGHT_WALL ? -distance : distance;
    }
    update->object.x = (uint16_t)(update->object.x + dx);
    update->object.y = (uint16_t)(update->object.y + dy);
    bwi_exile_update_bounds(update);
    EXILE_OBSERVE(update, BW_EXILE_STAGE_PUSH_OUT, surface_angle, dx, dy);
}

// @stage BW_EXILE_STAGE_BOUNCE
/* Reflects `incoming`, deflected an eighth further from the normal, and reduces its speed.
 * Original: bouncing (&3101). */
static void apply_bounce(exile_update *update, exile_polar incoming, uint8_t incidence) {
    uint8_t surface_angle = update->contact.surface_angle;
    int8_t angle_from_normal = to_int8(incidence - NORMAL_INCIDENCE);
    bool rounding =
        ((uint8_t)angle_from_normal & 4) != 0; /* the last bit that the shift discards */
    int speed = incoming.magnitude >= MAX_BOUNCE_SPEED ? MAX_BOUNCE_SPEED - BOUNCE_LOSS + 1
                                                       : incoming.magnitude - BOUNCE_LOSS;
    exile_polar outgoing = {
        (uint8_t)(surface_angle - (incidence + exile_shift_right(angle_from_normal, 3) + rounding)),
        (uint8_t)exile_damp_velocity((int8_t)max_int(speed, 0))};

    update->polar.angle = outgoing.angle;
    exile_set_vector_from_polar(update, outgoing.magnitude);
    update->object.vx = update->vector.x;
    update->object.vy = update->vector.y;
    EXILE_OBSERVE(update, BW_EXILE_STAGE_BOUNCE, surface_angle, incoming.angle, incoming.magnitude,
                  outgoing.angle, outgoing.magnitude, rounding);
}

/* Original: surface hit (&309b). */
static void resolve_surface_collision(exile_update *update) {
    exile_contact *contact = &update->contact;
    contact->surface_angle = exile_set_polar_from_vector(update);
    push_out_of_ground(update, contact->surface_angle);

    update->vector = (bw_exile_vector){update->object.vx, update->object.vy};
    exile_set_polar_from_vector(update);
    exile_polar incoming = update->polar;
    contact->impact_angle = incoming.angle;
    contact->impact_speed = incoming.magnitude;
    carry_result incidence = sub8(incoming.angle, contact->surface_angle, true);
    update->polar = (exile_polar){incidence.value, incoming.magnitude};
    if (incidence.value < EXILE_HALF_TURN) {
        apply_bounce(update, incoming, incidence.value);
        return;
    }

    /* The object is moving away from the surface. At high speed it has probably tunnelled
     * through. */
    bool glancing =
        abs8(sub8(incidence.value, EXILE_UPWARDS, incidence.carry).value) >= TUNNELLING_ARC;
    set_scratch_carry(update, glancing);
    if (!glancing && incoming.magnitude >= MIN_TUNNELLING_SPEED)
        undo_move(update, true);
}

// @stage BW_EXILE_STAGE_EDGES
void bwi_exile_resolve_ground_collision(exile_update *update) {
    const exile_edges *edges = &update->edges;
    if (!(edges->left | edges->top | edges->right | edges->bottom)) {
        exile_clear_ground_contact(update);
        return;
    }
    EXILE_OBSERVE(update, BW_EXILE_STAGE_EDGES, edges->left, edges->top, edges->right,
                  edges->bottom);

    exile_contact *contact = &update->contact;
    bw_exile_vector tangent = {(int8_t)(edges->bottom - edges->top),
                               (int8_t)(edges->left - edges->right)};
    contact->blocked_above = (uint8_t)tangent.x;
    contact->ground_below = negate8(contact->blocked_above);
    contact->vertical_contact =
        rotate_right(contact->vertical_contact, edges->top || edges->bottom).value;
    update->vector = tangent;
    if (tangent.x || tangent.y)
        resolve_surface_collision(update);
    else
        undo_move(update, false);
}
