/* Generates bubbles that are typical of play. */
#include "compare/vectors/elite/bubble.h"
#include "core/elite/bubble/loop.h"

static bw_elite_ship generate_ship_in_range(rng_state *rng, int range) {
    bw_elite_ship ship = bw_elite_new_ship();
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        ship.position[axis] = bw_elite_coordinate(bwi_rng_next_between(rng, -range, range));
    return ship;
}

static void add_ship(bw_elite_bubble *bubble, rng_state *rng) {
    enum { MAX_SPEED = 30, MAX_TURN_COUNT = 60 };
    bw_elite_ship ship = generate_ship_in_range(rng, bwi_rng_next_one_in(rng, 2) ? 1500 : 12000);
    ship.speed = (uint8_t)bwi_rng_next_below(rng, MAX_SPEED);
    ship.roll = (uint8_t)bwi_rng_next_below(rng, MAX_TURN_COUNT);
    ship.roll |= bwi_rng_next_byte(rng) & SIGN8;
    ship.pitch = (uint8_t)bwi_rng_next_below(rng, MAX_TURN_COUNT);
    ship.pitch |= bwi_rng_next_byte(rng) & SIGN8;
    ship.ai = bubble->behaviour ? bwi_rng_next_byte(rng) | SIGN8 : 0;
    bw_elite_type type;
    do
        type =
            (bw_elite_type)bwi_rng_next_between(rng, BW_ELITE_MISSILE + 1, BW_ELITE_SHIP_TYPES - 1);
    while (type == BW_ELITE_STATION || !bw_elite_type_number(bubble->version, type));
    bw_elite_add(bubble, nullptr, type, &ship);
}

void bwi_elite_make_typical_case(const elite_case_options *options, rng_state *rng,
                                 elite_case *test_case) {
    enum {
        BODY_RANGE = 400000,
        MAX_WARM_UP_TICKS = 48,
        TOP_SPEED = 40,
        MAX_ROLL = 31,
        MAX_PITCH = 8
    };
    *test_case = (elite_case){.step_count = 1, .steps = {{ELITE_TICK, 1}}};
    bw_elite_bubble *bubble = &test_case->bubble;
    bw_elite_init(bubble, options->version);
    bubble->behaviour = options->behaviour;
    bubble->counter = bwi_rng_next_byte(rng);
    for (size_t n = 0; n < sizeof bubble->random; n++)
        bubble->random[n] = bwi_rng_next_byte(rng);
    bubble->player.speed = (uint8_t)bwi_rng_next_between(rng, 1, TOP_SPEED);
    bubble->player.roll = (int8_t)bwi_rng_next_between(rng, -MAX_ROLL, MAX_ROLL);
    bubble->player.pitch = (int8_t)bwi_rng_next_between(rng, -MAX_PITCH, MAX_PITCH);
    static const bw_elite_type bodies[] = {BW_ELITE_PLANET, BW_ELITE_SUN};
    for (size_t n = 0; n < COUNT_OF(bodies); n++) {
        bw_elite_ship body = generate_ship_in_range(rng, BODY_RANGE);
        bw_elite_add(bubble, nullptr, bodies[n], &body);
    }
    for (int count = bwi_rng_next_between(rng, 1, 4); count; count--)
        add_ship(bubble, rng);
    bw_elite_tick_many(bubble, 1, nullptr, bwi_rng_next_below(rng, MAX_WARM_UP_TICKS));
}
