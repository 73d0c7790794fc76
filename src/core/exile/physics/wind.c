#include "core/exile/physics/wind.h"

#include "core/exile/landscape/landscape.h"
#include "core/exile/physics/water.h"

enum {
    MAX_WIND_STEP = 12,
    GUST_FRAMES = 0x10, /* this bit of the frame counter switches gusts and the river on and off */
    LIGHT_WEIGHT_LIMIT = 4, /* weight */
    CALM_COLUMN = 0x9b,
    DISTANCE_BIAS = 9, /* tiles of distance that add nothing to the wind's speed */
    CALM_RADIUS = 30,
    STRONG_RADIUS = 50,
    STRONGEST_RADIUS = 60
};

/* Winds, as signed nibbles of y and then x. */
enum { UPDRAFT = 0x80, EASTWARD = 0x07, DOWNDRAFT = 0x70 };

/* The original does not mask the x nibble out of y, so a horizontal wind has a small downward
 * component. */
static exile_flow set_constant_flow(exile_update *update, uint8_t nibbles) {
    update->vector = (bw_exile_vector){to_int8(nibbles << 4), to_int8(nibbles)};
    return EXILE_MOVING;
}

/* A water tile's flips select its current. */
static exile_flow find_water_flow(exile_update *update) {
    static const uint8_t currents[] = {0, UPDRAFT, EASTWARD, DOWNDRAFT};
    uint8_t current = currents[update->tile.flips / BW_EXILE_FLIP_Y];
    return current ? set_constant_flow(update, current) : EXILE_STILL_WATER;
}

/* The wind rotates once every 64 ticks, and its strength is partly random. */
static exile_flow set_rotating_flow(exile_update *update) {
    enum {
        GUST_MASK = 0x1f,
        STRENGTH_MASK = 0x7f,
        MID_WORLD = 128,
        EAST_MIN_STRENGTH = 40,
        EAST_STRENGTH_MASK = 0x3f
    };
    const bw_exile_world *world = update->world;
    const exile_tile *tile = &update->tile;
    uint8_t angle = (uint8_t)(world->frame << 2 | 2 | world->frame >> 7);
    uint8_t strength = ((world->random[1] & GUST_MASK) ^ tile->y) << 1 & STRENGTH_MASK;
    if (tile->x >= MID_WORLD)
        strength = EAST_MIN_STRENGTH + (strength & EAST_STRENGTH_MASK) + (tile->y >= MID_WORLD);
    update->polar.angle = angle;
    update->vector = bwi_exile_polar_to_vector((exile_polar){angle, strength});
    return EXILE_MOVING;
}

exile_flow bwi_exile_find_flow(exile_update *update) {
    const exile_tile *tile = &update->tile;
    if (tile->type == BW_EXILE_TILE_WATER)
        return find_water_flow(update);
    if (tile->type == BW_EXILE_TILE_VARIABLE_WIND) {
        if (exile_is_submerged(update))
            return EXILE_CALM; /* flooded caverns have no wind */
        return tile->flips & BW_EXILE_FLIP_X ? set_constant_flow(update, DOWNDRAFT)
                                             : set_rotating_flow(update);
    }
    if (tile->patch_has_wind)
        return set_constant_flow(update, tile->patch_wind);
    if (tile->site)
        return set_constant_flow(update, update->site_data[tile->site]);
    return update->world->frame & GUST_FRAMES ? EXILE_CALM : find_water_flow(update);
}

// @stage BW_EXILE_STAGE_TILE_WIND
// @stage BW_EXILE_STAGE_SURFACE_WIND
/* Moves `velocity` towards `wind_velocity`, and returns the carry of that addition. */
static bool accelerate_towards_wind(int8_t *velocity, int8_t wind_velocity, unsigned shift) {
    int step = exile_get_velocity_step(wind_velocity - *velocity, shift, MAX_WIND_STEP);
    carry_result sum = add8((uint8_t)step, (uint8_t)*velocity, false);
    *velocity = to_int8(sum.value);
    return sum.carry;
}

// @stage BW_EXILE_STAGE_TILE_WIND
/* Original: wind's push (&9bf1). */
static void apply_flow(exile_update *update) {
    /* In air the wind is intermittent. The left tiles are visited before the object's water
     * test, so for those the previous object's result decides. */
    if (!exile_is_last_test_wet(update->world) && !(update->world->frame & GUST_FRAMES))
        return;

    bw_exile_object *object = &update->object;
    int8_t vx = object->vx, vy = object->vy;
    unsigned shift = exile_clamp_shift(update->weight + (update->weight < LIGHT_WEIGHT_LIMIT) +
                                       exile_is_submerged(update));
    accelerate_towards_wind(&object->vy, update->vector.y, shift);
    accelerate_towards_wind(&object->vx, update->vector.x, shift);
    EXILE_OBSERVE(update, BW_EXILE_STAGE_TILE_WIND, update->tile.x, update->tile.y,
                  update->tile.type | update->tile.flips, update->vector.x, update->vector.y,
                  object->vx - vx, object->vy - vy, shift);
    if (update->hooks)
        update->hooks->on_wind(update);
}

void bwi_exile_touch_flow_tile(exile_update *update) {
    exile_flow flow = bwi_exile_find_flow(update);
    if (flow == EXILE_STILL_WATER)
        update->still_water = true;
    else if (flow == EXILE_MOVING && exile_is_force_enabled(update, BW_EXILE_TILE_WIND))
        apply_flow(update);
}

// @stage BW_EXILE_STAGE_SURFACE_WIND
/* The surface wind blows towards the centre, faster and with a smaller shift further out. The
 * distance wraps at 128 but the direction does not. */
static exile_axis_wind get_axis_wind(carry_result offset, uint8_t weight) {
    uint8_t distance = abs8(offset.value);
    if (distance < CALM_RADIUS)
        return (exile_axis_wind){false};
    int shift = weight + 2 - (distance >= STRONG_RADIUS) - (distance >= STRONGEST_RADIUS);
    int speed = 2 * (distance - (distance >= STRONGEST_RADIUS ? DISTANCE_BIAS - 1 : DISTANCE_BIAS));
    if (speed > INT8_MAX) {
        speed = INT8_MAX;
        shift -= 2;
    }
    return (exile_axis_wind){true, (int8_t)(offset.carry ? -speed : speed),
                             to_int8(shift) < 0 ? 0 : exile_clamp_shift((uint8_t)shift)};
}

exile_axis_wind bwi_exile_get_surface_wind_y(uint8_t tile_y, uint8_t weight) {
    return get_axis_wind(sub8(tile_y, EXILE_SURFACE_ROW, false), weight);
}

exile_axis_wind bwi_exile_get_surface_wind_x(uint8_t tile_x, uint8_t weight, bool carry) {
    return get_axis_wind(sub8(tile_x, CALM_COLUMN, carry), weight);
}

// @stage BW_EXILE_STAGE_SURFACE_WIND
/* Original: surface wind and routine (&1c6b). */
void bwi_exile_apply_surface_wind(exile_update *update) {
    bw_exile_object *object = &update->object;
    if (get_high_byte(object->y) > EXILE_SURFACE_ROW ||
        !exile_is_force_enabled(update, BW_EXILE_SURFACE_WIND))
        return;

    int8_t vx = object->vx, vy = object->vy;
    exile_axis_wind wind_y = bwi_exile_get_surface_wind_y(get_high_byte(object->y), update->weight);
    /* The carry of the change in vy moves the centre of the horizontal wind by one tile. */
    bool carry =
        wind_y.is_active && accelerate_towards_wind(&object->vy, wind_y.velocity, wind_y.shift);
    exile_axis_wind wind_x =
        bwi_exile_get_surface_wind_x(get_high_byte(object->x), update->weight, carry);
    if (wind_x.is_active)
        accelerate_towards_wind(&object->vx, wind_x.velocity, wind_x.shift);

    update->vector = (bw_exile_vector){wind_x.velocity, wind_y.velocity};
    if (wind_y.is_active || wind_x.is_active)
        EXILE_OBSERVE(update, BW_EXILE_STAGE_SURFACE_WIND, wind_x.velocity, wind_y.velocity,
                      object->vx - vx, object->vy - vy, carry);
    if (update->hooks)
        update->hooks->on_wind(update);
}
