/* Particle emitters. */
#include "core/bits/inlining.h"
#include "core/exile/art/palette.h"
#include "core/exile/game/creatures/object_state.h"
#include "core/exile/game/screen/particles.h"
#include "core/exile/game/screen/screen.h"

enum {
    CYCLES_COLOUR = EXILE_PARTICLE_CYCLES_COLOUR,
    FALLS = EXILE_PARTICLE_FALLS,
    PIERCES = EXILE_PARTICLE_PIERCES,
    TALL = EXILE_PARTICLE_TALL,
    FROM_MIDDLE = EXILE_FROM_OBJECT | EXILE_FROM_MIDDLE_X | EXILE_FROM_MIDDLE_Y,
    FROM_BACK = EXILE_FROM_OBJECT | EXILE_FROM_BACK | EXILE_FROM_MIDDLE_Y,
    EMITTER_BYTES = 11 /* in the original's table */
};

#define EMITTER(name, life, life_spread, speed, speed_spread, look, look_spread, launch, ...)      \
    [EXILE_##name##_EMITTER] = {                                                                   \
        EXILE_##name##_EMITTER,          life,        life_spread, speed,      speed_spread,       \
        (look) | EXILE_PARTICLE_PLOTTED, look_spread, launch,      __VA_ARGS__}

/* clang-format off */
const exile_emitter bwi_exile_emitters[EXILE_EMITTER_COUNT] = {
    /* life, speed, flags and which of them are random;
     * launch flags, position spread, velocity spread */
    EMITTER(PLASMA,    30, 15,  10, 15, EXILE_RED | FALLS,   2,
                     EXILE_FROM_OBJECT | EXILE_AGAINST_MOTION,               {31, 31},   {3, 3}),
    EMITTER(JETPACK,    3, 15,  24, 15, EXILE_CYAN,          1,
                     FROM_BACK | EXILE_AGAINST_THRUST | EXILE_INHERITS_VELOCITY, {0, 0},     {3, 3}),
    EMITTER(EXPLOSION,  0, 255,  0,  0, EXILE_RED | FALLS,   6 | TALL,
                     FROM_MIDDLE,                                            {0, 0},     {47, 47}),
    EMITTER(FIREBALL,   5,  7,  10,  7, EXILE_RED,           2,
                     EXILE_FROM_OBJECT,                                      {127, 63},  {0, 0}),
    EMITTER(TRAIL,      2,  7,   3, 15, EXILE_GREEN,         1,
                     FROM_MIDDLE,                                            {0, 0},     {3, 3}),
    EMITTER(ENGINE,    20, 15,  30, 15, EXILE_RED,           2 | TALL,
                     0,                                                      {0, 0},     {15, 3}),
    EMITTER(AIM,       16,  3,  63,  1, CYCLES_COLOUR | PIERCES,  7,
                     FROM_BACK | EXILE_INHERITS_VELOCITY,                    {0, 0},     {0, 1}),
    EMITTER(SPARKLE,    8, 28,   0,  0, CYCLES_COLOUR,       7 | TALL,
                     0,                                                      {255, 255}, {0, 0}),
    EMITTER(FLASK,     20, 15,  10,  7, EXILE_WHITE | FALLS, 1 | TALL,
                     EXILE_FROM_OBJECT | EXILE_FROM_MIDDLE_X,                {0, 0},     {3, 3}),
    EMITTER(SPLASH,    10,  7,   6,  3, EXILE_WHITE | FALLS, 1 | TALL,
                     EXILE_INHERITS_VELOCITY,                                {0, 0},     {15, 3}),
    EMITTER(WIND,      10,  7,  40, 15, EXILE_WHITE | FALLS, 1 | TALL,
                     0,                                                      {255, 255}, {3, 3}),
};
/* clang-format on */

/* A saturating signed addition. */
static carry_result add_velocities(uint8_t velocity, uint8_t addend, bool carry) {
    carry_result sum = add8(velocity, addend, carry);
    return has_add8_overflow(velocity, addend, carry) ? add8(INT8_MAX, 0, sum.carry) : sum;
}

/* One random velocity is chosen for all of the particles, and left in `update->vector`. */
static void set_emission_velocity(exile_update *update, const exile_emitter *emitter) {
    const bw_exile_object *object = &update->object;
    if (emitter->launch_flags & EXILE_AGAINST_MOTION) {
        bool thrust = (emitter->launch_flags & EXILE_AGAINST_THRUST) == EXILE_AGAINST_THRUST;
        update->vector = thrust ? (bw_exile_vector){object->ax, object->ay}
                                : (bw_exile_vector){object->vx, object->vy};
        update->polar.angle = exile_set_polar_from_vector(update) ^ EXILE_HALF_TURN;
        set_scratch_byte_and_carry(update, update->polar.angle, true);
    }
    exile_set_vector_from_polar(update, emitter->speed +
                                            (exile_next_random(update) & emitter->speed_spread));
}

static uint8_t get_emission_offset(uint8_t size, bool from_centre, bool from_far_edge) {
    if (from_centre)
        return size / 2;
    return from_far_edge ? size : 0;
}

/* Adds a random offset to `position` along `axis`, and returns a randomised velocity. */
static int8_t randomise_axis(exile_update *update, const exile_emitter *emitter, unsigned axis,
                             uint16_t *position) {
    uint8_t random_byte = exile_next_random(update),
            jitter = random_byte / 2 & emitter->velocity_spread[axis];
    bool backwards = random_byte % 2;
    uint8_t base = (uint8_t)(axis ? update->vector.y : update->vector.x);
    carry_result velocity = add_velocities(backwards ? (uint8_t)~jitter : jitter, base, backwards);
    uint32_t moved = (uint32_t)*position +
                     (update->world->random[1] & emitter->position_spread[axis]) + velocity.carry;
    *position = (uint16_t)moved;
    set_scratch_byte_and_carry(update, velocity.value, moved > UINT16_MAX);
    return to_int8(velocity.value);
}

/* This follows the first move. If the particle did not survive that, the velocity is added to
 * the particle that now has its index. */
static void add_object_velocity(exile_update *update) {
    enum { SKIPPED_OPCODE = 0xca }; /* the original skips an opcode by comparing with it */
    bw_exile_particle *particle =
        &update->game->particles[get_scratch_index(update) / EXILE_PARTICLE_BYTES];
    set_scratch_carry(update, get_scratch_byte(update) >= SKIPPED_OPCODE);
    carry_result vy = add_velocities((uint8_t)particle->vy, (uint8_t)update->object.vy,
                                     get_scratch_carry(update));
    carry_result vx = add_velocities((uint8_t)particle->vx, (uint8_t)update->object.vx, vy.carry);
    particle->vy = to_int8(vy.value);
    particle->vx = to_int8(vx.value);
    set_scratch_result(update, vx);
}

/* Original: particle creation (&223e). */
static void create_particle(exile_update *update, const exile_emitter *emitter, uint16_t x,
                            uint16_t y) {
    uint8_t flags = (update->world->random[1] & emitter->flags_spread) ^ emitter->flags;
    uint8_t index = bwi_exile_allocate_particle(update);
    set_scratch_byte(update, flags & EXILE_PARTICLE_COLOUR);
    uint8_t life = exile_next_random_in_range(update, emitter->life, emitter->life_spread);
    int8_t vx = randomise_axis(update, emitter, 0, &x);
    int8_t vy = randomise_axis(update, emitter, 1, &y);
    update->game->particles[index] = (bw_exile_particle){x, y, vx, vy, life, flags};
    bwi_exile_launch_particle(update, index);
    if (emitter->launch_flags & EXILE_INHERITS_VELOCITY)
        add_object_velocity(update);
}

/* Whether (`x`, `y`) is within a tile of the screen. */
static bool is_near_screen(exile_update *update, uint16_t x, uint16_t y) {
    enum { REACH = EXILE_SCREEN_TILES + 2 };
    unsigned row_reach = update->edition->screen_rows + 2U;
    const bw_exile_view *view = &update->game->view;
    uint8_t column = get_high_byte(x) - get_high_byte(view->x) + 1;
    uint8_t row = get_high_byte(y) - get_high_byte(view->y) + 1;
    set_scratch_byte_and_carry(update, column < REACH ? row : (uint8_t)~column,
                               column < REACH && row >= row_reach);
    set_scratch_after_axis_loop(update);
    return column < REACH && row < row_reach;
}

OUT_OF_LINE INLINE_CALLEES void bwi_exile_emit_particles(exile_update *update,
                                                         const exile_emitter *emitter,
                                                         unsigned count, uint16_t x, uint16_t y) {
    set_scratch_search_bits(update, emitter->id * EMITTER_BYTES);
    if (!is_near_screen(update, x, y))
        return;
    set_emission_velocity(update, emitter);
    x += get_emission_offset(update->width, emitter->launch_flags & EXILE_FROM_MIDDLE_X,
                             emitter->launch_flags & EXILE_FROM_BACK && update->faces_left);
    y += get_emission_offset(update->height, emitter->launch_flags & EXILE_FROM_MIDDLE_Y, false);
    while (count-- > 0)
        create_particle(update, emitter, x, y);
}

void bwi_exile_emit_around_object(exile_update *update, exile_emitter_id id, unsigned count) {
    int y = update->object.y - EXILE_QUARTER_TILE - !get_scratch_carry(update);
    int x = update->object.x - EXILE_QUARTER_TILE - (y < 0);
    bwi_exile_emit_particles(update, &bwi_exile_emitters[id], count, (uint16_t)x, (uint16_t)y);
}

void bwi_exile_emit_exhaust(exile_update *update) {
    exile_emitter emitter = bwi_exile_emitters[EXILE_JETPACK_EMITTER];
    if (update->object.sprite < EXILE_SPRITE_SUIT_FLYING)
        emitter.launch_flags ^= EXILE_FROM_BACK | EXILE_FROM_MIDDLE_X;
    exile_emit_from_object(update, &emitter, 1);
}

void bwi_exile_emit_splash(exile_update *update, uint8_t depth) {
    uint16_t x = exile_get_centre_x(update);
    bool wrapped = x < update->object.x;
    update->polar.angle = EXILE_UPWARDS;
    bwi_exile_emit_particles(update, &bwi_exile_emitters[EXILE_SPLASH_EMITTER], 1, x,
                             (uint16_t)(update->bottom - depth - !wrapped));
}

/* The stronger the wind, the more likely a particle. Original: wind particle (&9c10). */
void bwi_exile_emit_wind_particle(exile_update *update) {
    exile_set_polar_from_vector(update);
    set_scratch_carry(update, false);
    if (update->world->random[1] / 2 < update->polar.magnitude)
        bwi_exile_emit_around_object(update, EXILE_WIND_EMITTER, 1);
}
