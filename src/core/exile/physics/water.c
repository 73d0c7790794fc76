/* Buoyancy and drag. Gravity adds 1 to vy each tick, so an object floats at the depth where its
 * lift is 1, and sinks if it has no lift even when all four quarters are submerged. */
#include "core/exile/physics/water.h"

enum { QUARTERS = 4, DRAG_PERIOD = 4, OVERFLOW_WEIGHT = 128 };

// @stage BW_EXILE_STAGE_BUOYANCY
/* Returns how many whole quarters of `height` are under water at `depth`. `borrow` makes the
 * first quarter one fraction longer. */
static unsigned count_submerged_quarters(uint8_t depth, uint8_t height, bool borrow) {
    int remaining_depth = depth - borrow;
    unsigned quarters = 0;
    while (quarters < QUARTERS && remaining_depth >= height / QUARTERS) {
        remaining_depth -= height / QUARTERS;
        quarters++;
    }
    return quarters;
}

// @stage BW_EXILE_STAGE_BUOYANCY
/* Each unit of `weight` needs one more submerged quarter before there is any lift. That quarter
 * gives 2, and each further one 1. So a flask (weight 2) floats about half submerged, weight 4
 * only just floats, and a boulder (6) sinks. */
static unsigned get_lift(unsigned quarters, uint8_t weight) {
    if (weight > OVERFLOW_WEIGHT) /* only a player's, which the original treats as negative */
        return quarters < weight % OVERFLOW_WEIGHT ? quarters : weight % OVERFLOW_WEIGHT;
    unsigned min_quarters = weight ? weight : 1;
    return quarters < min_quarters ? 0 : 2 + quarters - min_quarters;
}

// @stage BW_EXILE_STAGE_BUOYANCY
// @stage BW_EXILE_STAGE_DRAG
/* Original: buoyancy (&2f86). */
void bwi_exile_apply_buoyancy_and_drag(exile_update *update, uint8_t depth, bool carry) {
    bw_exile_object *object = &update->object;
    unsigned quarters = count_submerged_quarters(depth, update->height, !carry);
    int lift =
        exile_is_force_enabled(update, BW_EXILE_BUOYANCY) ? get_lift(quarters, update->weight) : 0;
    object->vy = to_int8(object->vy - lift);
    EXILE_OBSERVE(update, BW_EXILE_STAGE_BUOYANCY, depth, update->waterline, carry, quarters, lift);
    if (update->hooks && quarters < QUARTERS && object->vy >= 0)
        update->hooks->on_splash(update, depth);

    if (update->world->frame % DRAG_PERIOD == 0 && exile_is_force_enabled(update, BW_EXILE_DRAG)) {
        int8_t vx = object->vx, vy = object->vy;
        object->vx = exile_damp_velocity(vx);
        object->vy = exile_damp_velocity(vy);
        EXILE_OBSERVE(update, BW_EXILE_STAGE_DRAG, vx, vy);
    }
}
