/* Collisions between objects. Only the current object is moved; both change velocity. */
#include "core/bits/inlining.h"
#include "core/exile/physics/broad_phase.h"
#include "core/exile/physics/update_maths.h"

typedef enum collision_side { RIGHT, BOTTOM, LEFT, TOP, SIDE_COUNT } collision_side;

enum { SEPARATION_SPEED = 2, LAST_COLLISION_COLUMN = 253 };

/* For each side of an object, the displacement that would separate it from another: negative for
 * the right and the bottom. */
typedef struct box_overlap {
    int displacement[SIDE_COUNT];
} box_overlap;

/* Tests one axis, in whole pixels, and sets both displacements. `size_sum` is the sum of the two
 * objects' distances from first pixel to last. */
static bool find_axis_overlap(uint16_t end, uint16_t other_start, unsigned size_sum,
                              unsigned pixel_size, int *backward_displacement,
                              int *forward_displacement) {
    unsigned gap = ((other_start | (pixel_size - 1)) - end) & ~(pixel_size - 1);
    *backward_displacement = to_int16(gap - pixel_size);
    *forward_displacement = *backward_displacement + (int)(size_sum + 2 * pixel_size);
    return *backward_displacement < 0 && *forward_displacement > 0;
}

static bool find_overlap(const exile_update *update, const bw_exile_object *other, exile_body body,
                         box_overlap *overlap) {
    return find_axis_overlap(update->bottom, other->y, update->height + body.height,
                             BW_EXILE_PIXEL_HEIGHT, &overlap->displacement[BOTTOM],
                             &overlap->displacement[TOP]) &&
           find_axis_overlap(update->right, other->x, update->width + body.width,
                             BW_EXILE_PIXEL_WIDTH, &overlap->displacement[RIGHT],
                             &overlap->displacement[LEFT]);
}

/* Sets the scratch values that the original's tests for the player and the held object leave. */
static void set_scratch_after_slot_tests(exile_update *update, uint8_t other_slot) {
    set_scratch_byte_and_carry(update, other_slot,
                               update->held_blocked
                                   ? other_slot != 0 || update->slot >= update->held_slot
                                   : update->slot != 0 || other_slot >= update->held_slot);
}

// @stage BW_EXILE_STAGE_TOUCH
/* Each object records one object that it touches. If it has one already, a random bit decides
 * whether that is replaced. */
static void record_touch(exile_update *update, uint8_t other_slot) {
    bw_exile_object *object = &update->object, *other = &update->world->objects[other_slot];
    set_scratch_after_slot_tests(update, other_slot);
    bool carry = get_scratch_carry(update);
    uint8_t random_byte = exile_next_random(update);
    set_scratch_byte(update, random_byte | object->touching);
    uint8_t other_random_byte = exile_next_random(update);
    if (exile_is_random_bit_set(random_byte) || (object->touching & BW_EXILE_NOT_TOUCHING))
        object->touching = other_slot;
    if (exile_is_random_bit_set(other_random_byte) || (other->touching & BW_EXILE_NOT_TOUCHING))
        other->touching = update->slot;
    EXILE_OBSERVE(update, BW_EXILE_STAGE_TOUCH, other_slot, carry, random_byte, other_random_byte,
                  object->touching, other->touching);
}

/* Returns the side that was hit, which is the one with the minimum overlap. */
static collision_side get_collision_side(const box_overlap *overlap) {
    collision_side min_side = TOP;
    for (int i = LEFT; i >= RIGHT; i--)
        if (abs_int(overlap->displacement[i]) < abs_int(overlap->displacement[min_side]))
            min_side = (collision_side)i;
    return min_side;
}

/* Along the collision's axis `impulse` is tripled, so that the objects rebound; across it, it
 * acts as friction. */
static int8_t apply_impulse(int8_t velocity, int8_t impulse, bool is_collision_axis,
                            bool reversed) {
    int half_impulse = exile_shift_right(impulse, 1);
    if (is_collision_axis)
        half_impulse = exile_clamp_int8(half_impulse + impulse);
    if (reversed)
        half_impulse = to_int8(-half_impulse);
    return exile_clamp_int8(exile_clamp_int8(velocity + half_impulse) + half_impulse);
}

// @stage BW_EXILE_STAGE_BUMP
/* Half of the difference between the two velocities is divided between them. The heavier
 * object's share halves with each unit of `weight_difference`.
 * Original: velocity exchange (&2be5). */
static void exchange_velocities(int8_t *velocity, int8_t *other_velocity, int weight_difference,
                                bool is_collision_axis) {
    int half_difference = exile_shift_right(*other_velocity - *velocity, 1);
    int shift = abs_int(weight_difference);
    int heavy_impulse = exile_shift_right(half_difference, shift ? shift : 1);
    heavy_impulse += heavy_impulse < 0;
    int8_t light_impulse = to_int8(heavy_impulse - half_difference);

    bool is_lighter = weight_difference < 0;
    int8_t *heavy_velocity = is_lighter ? other_velocity : velocity,
           *light_velocity = is_lighter ? velocity : other_velocity;
    *heavy_velocity =
        apply_impulse(*heavy_velocity, (int8_t)heavy_impulse, is_collision_axis, is_lighter);
    *light_velocity = apply_impulse(*light_velocity, light_impulse, is_collision_axis, is_lighter);
}

// @stage BW_EXILE_STAGE_BUMP
/* Original: object collision response (&2b61). */
static void resolve_object_collision(exile_update *update, uint8_t other_slot,
                                     const box_overlap *overlap, int weight_difference) {
    bw_exile_object *object = &update->object, *other = &update->world->objects[other_slot];
    int8_t vx = object->vx, vy = object->vy;
    collision_side side = get_collision_side(overlap);
    bool vertical = side == BOTTOM || side == TOP;
    uint8_t side_flag =
        side == RIGHT || side == BOTTOM ? EXILE_BUMPED_FAR_SIDE : EXILE_BUMPED_NEAR_SIDE;
    update->contact.bumped_y = vertical ? side_flag : 0;
    update->contact.bumped_x = vertical ? 0 : side_flag;

    /* Only the low byte of the displacement is used, so a whole tile forwards becomes 0. */
    bool backwards = overlap->displacement[side] < 0;
    int displacement =
        get_low_byte((unsigned)overlap->displacement[side]) - (backwards ? EXILE_TILE : 0);
    int separation_velocity = backwards ? -SEPARATION_SPEED : SEPARATION_SPEED;
    if (vertical) {
        object->y = (uint16_t)(object->y + displacement);
        object->vy = to_int8(vy + separation_velocity);
    } else {
        object->x = (uint16_t)(object->x + displacement);
        object->vx = to_int8(vx + separation_velocity);
    }
    bwi_exile_update_bounds(update);

    exchange_velocities(&object->vx, &other->vx, weight_difference, !vertical);
    exchange_velocities(&object->vy, &other->vy, weight_difference, vertical);
    EXILE_OBSERVE(update, BW_EXILE_STAGE_BUMP, other_slot, side, displacement, vx, vy, other->vx,
                  other->vy, weight_difference);
}

/* The held object never collides with the player; the player collides with it only if it is
 * blocked. */
static bool is_held_pair(const exile_update *update, uint8_t other_slot) {
    return (other_slot == 0 && update->slot == update->held_slot) ||
           (update->slot == 0 && other_slot == update->held_slot && !update->held_blocked);
}

/* Returns whether the current object was moved. */
OUT_OF_LINE static bool collide_with_slot(exile_update *update, uint8_t other_slot) {
    const bw_exile_object *other = &update->world->objects[other_slot];
    exile_body other_body = exile_get_body(update->data, other);
    box_overlap overlap;
    if (!find_overlap(update, other, other_body, &overlap) || is_held_pair(update, other_slot))
        return false;
    record_touch(update, other_slot);

    /* The type's weight, excluding any held object. */
    exile_body current_body = exile_get_body(update->data, &update->object);
    if (current_body.intangible || other_body.intangible)
        return false;
    resolve_object_collision(update, other_slot, &overlap, current_body.weight - other_body.weight);
    return true;
}

/* Only objects whose corners are within a tile of each other are tested. That test does not wrap
 * in x, so an object in column 0, 254 or 255 collides with nothing. Nor does it check that the
 * slot is occupied, so near row 0 the stale data in an empty slot can be hit. */
static bool is_neighbour(uint8_t tile_x, uint8_t tile_y, const bw_exile_object *other) {
    uint8_t column_offset = get_high_byte(other->x) - tile_x + 1,
            row_offset = get_high_byte(other->y) - tile_y + 1;
    return column_offset < 3 && row_offset < 3 && tile_x != 0 && tile_x <= LAST_COLLISION_COLUMN;
}

/* Original: object collisions (&2a93). */
void bwi_exile_collide_with_objects(exile_update *update) {
    if (!exile_is_force_enabled(update, BW_EXILE_OBJECT_COLLISIONS))
        return;
    uint8_t tile_x = get_high_byte(update->object.x), tile_y = get_high_byte(update->object.y);
    unsigned other_slots = ~(1u << update->slot);
    unsigned candidates = exile_find_nearby_slots(update) & other_slots;
    while (candidates) {
        uint8_t slot = exile_get_lowest_slot(candidates);
        if (is_neighbour(tile_x, tile_y, &update->world->objects[slot]) &&
            collide_with_slot(update, slot))
            candidates = exile_find_nearby_slots(update) & other_slots;
        candidates &= ~1u << slot;
    }
}
