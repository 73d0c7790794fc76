/* Test vectors for whole ticks of Exile's physics. A port has the game's map and not the
 * built-in one, so cases avoid mapped tiles and do not teleport. */
#include "compare/lockstep/exile/physics/cases.h"
#include "compare/vectors/exile/physics.h"
#include "core/exile/landscape/landscape.h"
#include "core/exile/physics/types.h"
#include "world/exile/ops.h"

static bool is_near_mapped_tile(const bw_exile_object *object, int radius) {
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
            if (bwi_exile_get_map_index((uint8_t)(get_high_byte(object->x) + dx),
                                        (uint8_t)(get_high_byte(object->y) + dy)) >= 0)
                return true;
    return false;
}

static bool has_object_near_map(const bw_exile_world *world, uint32_t ticks) {
    for (const bw_exile_object *object = world->objects; object < world->objects + BW_EXILE_SLOTS;
         object++)
        if (exile_is_active(object) && is_near_mapped_tile(object, 2 + (int)ticks))
            return true;
    return false;
}

static void make_fuzzed_case(exile_case *test_case, rng_state *rng) {
    bwi_exile_make_case(test_case, rng, nullptr, -1);
    for (bw_exile_object *object = test_case->world.objects;
         object < test_case->world.objects + BW_EXILE_SLOTS; object++)
        if (exile_is_active(object))
            object->flags = (object->flags & BW_EXILE_SUPPORTED) | EXILE_UNDRAWN;
}

/* Throws a few portable objects in open space, and takes the state after a random delay. */
static void make_typical_case(exile_case *test_case, rng_state *rng) {
    enum { TOP = 0x4000, BOTTOM = 0xe800, MAX_THROW_SPEED = 48, MAX_DELAY_TICKS = 80 };
    *test_case = (exile_case){.ticks = 1};
    bw_exile_world *world = &test_case->world;
    bw_exile_init(world);
    world->frame = bwi_rng_next_byte(rng);
    for (size_t i = 0; i < sizeof world->random; i++)
        world->random[i] = bwi_rng_next_byte(rng);
    uint16_t x, y;
    do {
        x = (uint16_t)bwi_rng_next_u32(rng);
        y = (uint16_t)bwi_rng_next_between(rng, TOP, BOTTOM);
    } while (bw_exile_is_solid(nullptr, x, y) ||
             bw_exile_is_solid(nullptr, x + EXILE_HALF_TILE, y + EXILE_HALF_TILE));
    for (int count = bwi_rng_next_between(rng, 1, 3); count;) {
        int type = bwi_rng_next_between(rng, 1, BW_EXILE_TYPES - 1);
        if (!bwi_exile_types[type].portable)
            continue;
        bw_exile_object *object = &world->objects[bw_exile_add(world, type, x, y)];
        object->vx = (int8_t)bwi_rng_next_between(rng, -MAX_THROW_SPEED, MAX_THROW_SPEED);
        object->vy = (int8_t)bwi_rng_next_between(rng, -MAX_THROW_SPEED, MAX_THROW_SPEED);
        count--;
    }
    bw_exile_tick_many(world, 1, nullptr, 1 + bwi_rng_next_below(rng, MAX_DELAY_TICKS));
}

bool bwi_exile_make_tick_scene(const vector_request *request, rng_state *rng, text_buffer *line,
                               bw_error *) {
    exile_case test_case;
    do
        (request->typical ? make_typical_case : make_fuzzed_case)(&test_case, rng);
    while (has_object_near_map(&test_case.world, test_case.ticks));
    bwi_exile_write_physics_scene(line, &test_case.world, &test_case.data, nullptr,
                                  test_case.ticks);
    return true;
}
