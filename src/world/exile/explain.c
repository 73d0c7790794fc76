/* The explanation of each stage of physics. exile.h lists each event's values. */
#include "core/exile/game/player/player.h"
#include "original/memory_map/exile/state.h"
#include "world/exile/ops.h"

static void explain_frame(text_buffer *out, const int32_t *values, const bw_exile_object *) {
    bwi_text_printf(out, "The frame counter becomes %d.", values[0]);
    if (values[0] % 16 == 0)
        bwi_text_append(out, " Inertia and water drag act on this tick.");
    else if (values[0] % 4 == 0)
        bwi_text_append(out, " Water drag acts on this tick.");
}

static void explain_move(text_buffer *out, const int32_t *values, const bw_exile_object *object) {
    if (values[2] == BW_EXILE_FIXED_WEIGHT)
        bwi_text_printf(out, "Weight 7 is fixed: it stays at (&%04X, &%04X) and skips collisions.",
                        object->x, object->y);
    else
        bwi_text_printf(out,
                        "Its velocity (%d, %d) takes it from (&%04X, &%04X) to (&%04X, &%04X).",
                        object->vx, object->vy, values[0], values[1], object->x, object->y);
}

static void explain_touch(text_buffer *out, const int32_t *values, const bw_exile_object *) {
    bwi_text_printf(
        out,
        "It overlaps slot %d. Two draws, starting with carry %d, give &%02X and &%02X, so "
        "it remembers touching slot %d, and the other slot %d.",
        values[0], values[1], values[2], values[3], values[4], values[5]);
}

static void explain_object_collision(text_buffer *out, const int32_t *values,
                                     const bw_exile_object *object) {
    static const char *const sides[] = {"right", "bottom", "left", "top"};
    int weight_difference = values[7];
    bwi_text_printf(out, "Its %s hits slot %d, which is %s. It moves %+d in %c to get clear. ",
                    sides[values[1]], values[0],
                    weight_difference > 0 ? "lighter"
                    : weight_difference   ? "heavier"
                                          : "as heavy",
                    values[2], values[1] & 1 ? 'y' : 'x');
    bwi_text_printf(out, "Its velocity (%d, %d) becomes (%d, %d), and the other's (%d, %d).",
                    values[3], values[4], object->vx, object->vy, values[5], values[6]);
}

static void explain_tile_wind(text_buffer *out, const int32_t *values,
                              const bw_exile_object *object) {
    bwi_text_printf(out,
                    "The %s tile at (%d, %d) flows at (%d, %d). The gap in velocity (at most 128), "
                    "halved %d times "
                    "and held to 12, adds (%d, %d), giving (%d, %d).",
                    bw_exile_tile_name((uint8_t)values[2]), values[0], values[1], values[3],
                    values[4], values[7], values[5], values[6], object->vx, object->vy);
}

static void explain_buoyancy(text_buffer *out, const int32_t *values, const bw_exile_object *) {
    bwi_text_printf(out,
                    "Its bottom is %d%s fractions under water. With carry %d from the water "
                    "history that is %d of 4 quarters of its height. ",
                    values[0], values[0] == 255 ? " or more" : "", values[2], values[3]);
}

/* Completes the explanation of buoyancy, which needs values that `event` does not hold. */
static void explain_lift(text_buffer *out, const bw_world *world, const bw_event *event) {
    const bw_exile_object *object = event->subject;
    if (exile_get_physics_state(world)->forces_off & BW_EXILE_BUOYANCY) {
        bwi_text_append(out, "Buoyancy is switched off, so there is no lift.");
        return;
    }
    if (world->behaviour && event->slot == 0 && !exile_is_empty_handed(exile_get_game_state(world)))
        bwi_text_append(out, "At its weight with the load that it holds,");
    else
        bwi_text_printf(out, "At weight %d",
                        exile_get_body(exile_get_world_data(world), object).weight);
    if (event->values[4])
        bwi_text_printf(out, " that lifts it by %d: vy becomes %d.", event->values[4], object->vy);
    else
        bwi_text_append(out, " that gives no lift.");
}

static void explain_drag(text_buffer *out, const int32_t *values, const bw_exile_object *object) {
    bwi_text_printf(out, "Water takes an eighth off its velocity: (%d, %d) becomes (%d, %d).",
                    values[0], values[1], object->vx, object->vy);
}

static void explain_edges(text_buffer *out, const int32_t *values, const bw_exile_object *) {
    bwi_text_printf(out,
                    "Its edges are in the ground by left %d, top %d, right %d, bottom %d, where "
                    "a tile is 64.",
                    values[0], values[1], values[2], values[3]);
}

static void explain_push_out(text_buffer *out, const int32_t *values,
                             const bw_exile_object *object) {
    static const char *const surfaces[] = {"a floor", "a wall to the left", "a ceiling",
                                           "a wall to the right"};
    bwi_text_printf(out,
                    "Opposite edges put the surface at angle &%02X, %s. It is pushed (%d, %d) to "
                    "(&%04X, &%04X).",
                    values[0], surfaces[(values[0] + 32) >> 6 & 3], values[1], values[2], object->x,
                    object->y);
}

static void explain_bounce(text_buffer *out, const int32_t *values, const bw_exile_object *object) {
    bwi_text_printf(out,
                    "It came in at angle &%02X and speed %d. With rounding carry %d it leaves at "
                    "angle &%02X and speed %d: velocity (%d, %d).",
                    values[1], values[2], values[5], values[3], values[4], object->vx, object->vy);
}

static void explain_stuck(text_buffer *out, const int32_t *values, const bw_exile_object *object) {
    bwi_text_append(out, values[0]
                             ? "It is leaving the surface so fast that it may have come through"
                             : "Opposite edges are buried alike, so there is no way out");
    bwi_text_printf(out,
                    ". It goes back to (&%04X, &%04X), and its velocity (%d, %d) is halved to "
                    "(%d, %d).",
                    object->x, object->y, values[1], values[2], object->vx, object->vy);
}

static void explain_support(text_buffer *out, const int32_t *values, const bw_exile_object *) {
    if (values[0])
        bwi_text_append(out, "Something is below it and nothing above, so it is supported.");
    else if (values[2])
        bwi_text_printf(out,
                        "It was supported and is now hit from above: wedged, it slides %+d in x.",
                        values[2]);
    else
        bwi_text_append(out,
                        "It was supported and is now hit from above: wedged, with no freer side.");
}

static void explain_surface_wind(text_buffer *out, const int32_t *values,
                                 const bw_exile_object *object) {
    bwi_text_printf(out,
                    "The gale blows at (%d, %d) and adds (%d, %d), giving (%d, %d). The carry "
                    "from its y part into its x part was %d.",
                    values[0], values[1], values[2], values[3], object->vx, object->vy, values[4]);
}

static void explain_random_draw(text_buffer *out, const int32_t *values, const bw_exile_object *) {
    bwi_text_printf(out, "The generator is fed &%02X and carry %d, and gives &%02X.", values[0],
                    values[1], values[2]);
}

static void explain_acceleration(text_buffer *out, const int32_t *values,
                                 const bw_exile_object *object) {
    if (values[2] || values[3])
        bwi_text_printf(out, "It accelerates by (%d, %d). ", values[2], values[3]);
    bwi_text_append(out, values[4] ? "Gravity adds a carry of 1 to vy" : "Gravity is off");
    if (values[5] || values[6])
        bwi_text_printf(out, "; the limit of 64 holds %s",
                        values[5] && values[6] ? "both"
                        : values[5]            ? "vx"
                                               : "vy");
    if (values[7])
        bwi_text_append(out, "; inertia takes 1 off each speed");
    bwi_text_printf(out, ": velocity (%d, %d) becomes (%d, %d).", values[0], values[1], object->vx,
                    object->vy);
}

static void explain_teleport(text_buffer *out, const int32_t *values, const bw_exile_object *) {
    bwi_text_printf(
        out, "It is %s tile (&%02X, &%02X), with no routine and no gravity for %d more ticks.",
        values[0] < 16 ? "appearing in" : "teleporting to", values[1], values[2], values[0]);
}

/* clang-format off */
static const exile_stage_descriptor stages[] = {
    {BW_EXILE_STAGE_FRAME, "frame", "main loop", 0x19da, explain_frame, {"frame"}},
    {BW_EXILE_STAGE_MOVE, "move", "add velocity to position", 0x2a60, explain_move,
        {"old_x", "old_y", "weight", "width", "height"}},
    {BW_EXILE_STAGE_TOUCH, "touch", "find overlapping objects", 0x2a93, explain_touch,
        {"other", "carry", "first_random", "second_random", "touching", "other_touching"}},
    {BW_EXILE_STAGE_BUMP, "bump", "separate two objects", 0x2b61, explain_object_collision,
        {"other", "side", "moved", "old_vx", "old_vy", "other_vx", "other_vy", "weight_difference"}},
    {BW_EXILE_STAGE_TILE_WIND, "tile wind", "push with a tile's flow", 0x9bf1, explain_tile_wind,
        {"tile_x", "tile_y", "tile", "wind_x", "wind_y", "vx_change", "vy_change", "halvings"}},
    {BW_EXILE_STAGE_BUOYANCY, "buoyancy", "lift by quarters", 0x2f86, explain_buoyancy,
        {"depth", "waterline", "carry", "quarters", "lift"}},
    {BW_EXILE_STAGE_DRAG, "drag", "take seven eighths", 0x3289, explain_drag, {"old_vx", "old_vy"}},
    {BW_EXILE_STAGE_EDGES, "edges", "measure the four edges", 0x2fbb, explain_edges,
        {"left", "top", "right", "bottom"}},
    {BW_EXILE_STAGE_PUSH_OUT, "push out", "leave the ground", 0x309b, explain_push_out,
        {"surface_angle", "x_change", "y_change"}},
    {BW_EXILE_STAGE_BOUNCE, "bounce", "reflect the velocity", 0x3101, explain_bounce,
        {"surface_angle", "old_angle", "old_speed", "angle", "speed", "carry"}},
    {BW_EXILE_STAGE_STUCK, "stuck", "undo the move", 0x3076, explain_stuck,
        {"leaving", "old_vx", "old_vy"}},
    {BW_EXILE_STAGE_SUPPORT, "support", "decide on support", 0x1b96, explain_support,
        {"supported", "wedged", "nudge"}},
    {BW_EXILE_STAGE_SURFACE_WIND, "surface wind", "blow the gale", 0x1c6b, explain_surface_wind,
        {"wind_x", "wind_y", "vx_change", "vy_change", "carry"}},
    {BW_EXILE_STAGE_RANDOM, "random", "draw a random byte", 0x25b6, explain_random_draw,
        {"fed", "carry", "result"}},
    {BW_EXILE_STAGE_ACCELERATE, "gravity", "accelerate and limit", 0x1f34, explain_acceleration,
        {"old_vx", "old_vy", "ax", "ay", "carry", "vx_limited", "vy_limited", "inertia"}},
    {BW_EXILE_STAGE_TELEPORT, "teleport", "count down a teleport", 0x1c25, explain_teleport,
        {"ticks_left", "tile_x", "tile_y"}},
    {0},
};
/* clang-format on */

static const exile_stage_descriptor *find_stage(const exile_stage_descriptor *descriptor,
                                                int stage) {
    while (descriptor->name && descriptor->stage != stage)
        descriptor++;
    return descriptor;
}

void bwi_exile_explain_stage(const bw_world *world, const bw_event *event,
                             stage_explanation *explanation) {
    const exile_stage_descriptor *descriptor = find_stage(
        event->stage < BW_EXILE_STAGE_KEYS ? stages : bwi_exile_game_stages, event->stage);
    if (!descriptor->name)
        return;
    uint16_t address = bwi_exile_translate_address(((const exile_setup *)world->setup)->edition,
                                                   (uint16_t)descriptor->address);
    *explanation = (stage_explanation){descriptor->name, descriptor->routine, address,
                                       descriptor->value_names};
    descriptor->describe(&explanation->sentence, event->values, event->subject);
    if (event->stage == BW_EXILE_STAGE_BUOYANCY)
        explain_lift(&explanation->sentence, world, event);
}
