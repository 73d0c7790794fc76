/* Stardust. It has no collisions, but replacing a particle that leaves the view consumes random
 * numbers, which affects ships' tactics. */
#include "core/bits/divide.h"
#include "core/bits/inlining.h"
#include "core/elite/flight/flight.h"

enum {
    HALF_VIEW_HEIGHT = 96,
    SMALL_PARTICLE_DISTANCE = 80,
    FRONT_EDGE = 120,
    FRONT_MIN_Z = 16,
    REAR_EDGE = 110,
    REAR_MAX_Z = 160,
    SIDE_EDGE = 116,
    RATE_MASK = 31,
    ADVANCE_PER_SPEED = 64
};

/* The initial positions of new particles. The masks are ORed into a random byte as a minimum. */
enum { MIN_X_BITS = 8, MIN_Y_BITS = 4, FRONT_Z_BITS = 144, MIN_Z_BITS = 8 };
enum {
    REAR_MIN_Z = 10,
    REAR_ENTRY_X = 126,
    REAR_ENTRY_Y = 115,
    SIDE_ENTRY_X = 115,
    SIDE_ENTRY_Y = 110
};

/* The player's motion, with the rates as sign and magnitude. */
typedef struct player_motion {
    uint8_t roll, pitch;
    uint16_t advance;
} player_motion;

static uint16_t get_high_magnitude(uint16_t coordinate) {
    return coordinate >> 8 & MAGNITUDE8;
}

static void set_high_byte(uint16_t *coordinate, unsigned value) {
    *coordinate = join_bytes((uint8_t)value, get_low_byte(*coordinate));
}

/* The second processor buffers the particles, and then sends them to be plotted. */
static bool is_dust_buffered(const elite_flight *flight) {
    return bwi_elite_styles[flight->bubble->version].sends_lines;
}

/* PIXEL2, &1ABD. */
static bool get_plot_carry(const elite_flight *flight, const bw_elite_speck *particle) {
    return get_high_magnitude(particle->y) >= HALF_VIEW_HEIGHT ||
           (!is_dust_buffered(flight) && get_high_byte(particle->z) >= SMALL_PARTICLE_DISTANCE);
}

/* MULTS, &272C: the high byte of `coordinate` times the low five bits of `rate`. */
static uint16_t multiply_by_rate(uint16_t coordinate, uint8_t rate) {
    uint16_t magnitude = coordinate >> 8 & MAGNITUDE8;
    uint16_t sign = (coordinate ^ join_bytes(rate, 0)) & (magnitude ? SIGN16 : 0);
    return (uint16_t)(magnitude * (rate & RATE_MASK)) | sign;
}

static uint16_t double_magnitude(uint16_t value) {
    return (uint16_t)(value << 1 | (value & SIGN16));
}

/* Versions with logarithms read one for zero from the table's unused entry, which depends on the
 * build. */
static uint8_t divide_speed_by_zero(const elite_flight *flight, uint8_t speed) {
    enum { SOURCE_DISC_LOG_ZERO = 0x0385, EXECUTIVE_LOG_ZERO = 0xdc08 };
    unsigned rules = flight->bubble->variant_rules;
    if (!speed || !(rules & (BW_ELITE_SOURCE_DISC_DUST | BW_ELITE_EXECUTIVE_DUST))) {
        uint8_t one_over_zero = flight->rules->scratch.one_over_zero;
        return one_over_zero && speed <= 1 ? (uint8_t)(one_over_zero * speed) : UINT8_MAX;
    }
    unsigned log_zero = rules & BW_ELITE_EXECUTIVE_DUST ? EXECUTIVE_LOG_ZERO : SOURCE_DISC_LOG_ZERO;
    unsigned log_speed = elite_get_logarithm(flight->version, speed);
    return log_speed < log_zero ? elite_get_power(flight->version, log_speed - log_zero)
                                : UINT8_MAX;
}

/* DV41, &28C1: speed over distance, with eight bits of fraction. */
static uint16_t compute_parallax(const elite_flight *flight, uint8_t distance) {
    uint8_t speed = flight->player->speed;
    if (!distance)
        return join_bytes(UINT8_MAX, divide_speed_by_zero(flight, speed));
    return join_bytes(
        divide_unsigned(speed, distance),
        bwi_elite_compute_ratio(flight->version, get_remainder(speed, distance), distance));
}

/* The rate at which a particle ahead or behind moves outwards, in 256ths of its screen position. */
static uint16_t get_spread(uint16_t parallax) {
    return (parallax >> 2 & UINT8_MAX) | 1;
}

static void roll_particle(bw_elite_speck *particle, uint8_t roll) {
    particle->y = elite_add16(multiply_by_rate(particle->x, roll ^ SIGN8), particle->y);
    particle->x = elite_add16(multiply_by_rate(particle->y, roll), particle->x);
}

/* STARS1, &1BE0. */
static void move_front_particle(bw_elite_speck *particle, uint16_t parallax, player_motion motion) {
    uint16_t spread = get_spread(parallax), borrow = (parallax >> 1 & 1) ^ 1;
    particle->z = (uint16_t)(particle->z - motion.advance - borrow);
    particle->y = (uint16_t)(particle->y + get_high_magnitude(particle->y) * spread);
    particle->x = (uint16_t)(particle->x + get_high_magnitude(particle->x) * spread);
    roll_particle(particle, motion.roll);
    uint8_t y_term = get_high_byte(multiply_by_rate(particle->y, motion.pitch ^ SIGN8));
    particle->x = elite_add16(double_magnitude(elite_multiply8(y_term, y_term)), particle->x);
    particle->y = elite_add16(join_bytes(motion.pitch ^ SIGN8, 0), particle->y);
}

/* The front view is the usual one. Its particles are moved in a loop of fixed length with no
 * branches, so that a compiler can vectorise it. */
OUT_OF_LINE INLINE_CALLEES static void move_front_particles(elite_flight *flight, unsigned count,
                                                            player_motion motion) {
    enum { LANE_COUNT = (COUNT_OF(flight->game->dust) + 7) / 8 * 8 };
    bw_elite_speck *dust = flight->game->dust;
    uint16_t x[LANE_COUNT] = {0}, y[LANE_COUNT] = {0}, z[LANE_COUNT] = {0},
             parallax[LANE_COUNT] = {0};
    for (unsigned i = 0; i < count; i++) {
        x[i] = dust[i].x;
        y[i] = dust[i].y;
        z[i] = dust[i].z;
        parallax[i] = compute_parallax(flight, get_high_byte(z[i]));
    }
    for (unsigned i = 0; i < LANE_COUNT; i++) {
        bw_elite_speck particle = {x[i], y[i], z[i]};
        move_front_particle(&particle, parallax[i], motion);
        x[i] = particle.x;
        y[i] = particle.y;
        z[i] = particle.z;
    }
    for (unsigned i = 0; i < count; i++)
        dust[i] = (bw_elite_speck){x[i], y[i], z[i]};
}

/* This and the other views' move functions return whether they replaced the particle. */
static bool replace_front_particle_if_outside(elite_flight *flight, bw_elite_speck *particle) {
    bool outside = get_high_magnitude(particle->x) >= FRONT_EDGE ||
                   get_high_magnitude(particle->y) >= FRONT_EDGE;
    if (!outside && get_high_byte(particle->z) >= FRONT_MIN_Z)
        return false;
    elite_random_result random = elite_draw_flight_random(flight, outside);
    set_high_byte(&particle->y, random.value | MIN_Y_BITS);
    random = elite_draw_flight_random(flight, random.carry);
    set_high_byte(&particle->x, random.value | MIN_X_BITS);
    set_high_byte(&particle->z,
                  elite_draw_flight_random(flight, random.carry).value | FRONT_Z_BITS);
    return true;
}

/* A new particle in the rear view starts on an edge selected by its distance's low bits. */
static void replace_rear_particle(elite_flight *flight, bw_elite_speck *particle) {
    elite_random_result random = elite_draw_flight_random(flight, true);
    unsigned distance = (random.value & (unsigned)MAGNITUDE8) + REAR_MIN_Z + random.carry;
    set_high_byte(&particle->z, distance);
    if (distance & 1) {
        uint8_t x = elite_draw_flight_random(flight, true).value;
        set_high_byte(&particle->x, x);
        set_high_byte(&particle->y, x & 1 ? SIGN8 | REAR_ENTRY_Y : REAR_ENTRY_Y);
    } else {
        set_high_byte(&particle->x, distance & 2 ? SIGN8 | REAR_ENTRY_X : REAR_ENTRY_X);
        set_high_byte(&particle->y, elite_draw_flight_random(flight, false).value);
    }
}

/* STARS6, &1CCD. */
static bool move_rear_particle(elite_flight *flight, bw_elite_speck *particle,
                               player_motion motion) {
    int spread = get_spread(compute_parallax(flight, get_high_byte(particle->z)));
    int y = particle->y - get_high_magnitude(particle->y) * spread - 1;
    particle->x = (uint16_t)(particle->x - get_high_magnitude(particle->x) * spread - 1);
    particle->y = (uint16_t)y;
    particle->z = (uint16_t)(particle->z + motion.advance + (y >= 0));
    roll_particle(particle, motion.roll ^ SIGN8);
    uint8_t y_term = get_high_byte(multiply_by_rate(particle->y, motion.pitch ^ SIGN8));
    particle->x = elite_add16(
        double_magnitude(elite_multiply8(get_high_byte(particle->x) ^ SIGN8, y_term)), particle->x);
    particle->y = elite_add16(join_bytes(motion.pitch, 0), particle->y);

    if (get_high_magnitude(particle->y) < REAR_EDGE && get_high_byte(particle->z) < REAR_MAX_Z)
        return false;
    replace_rear_particle(flight, particle);
    return true;
}

/* STARS2, &25BB. In a side view, pitch rotates the dust and roll moves it vertically. */
static bool move_side_particle(elite_flight *flight, bw_elite_speck *particle,
                               player_motion motion) {
    uint8_t mirror = flight->player->view == BW_ELITE_RIGHT ? SIGN8 : 0;
    uint8_t roll = motion.roll ^ mirror, pitch = motion.pitch ^ mirror;
    uint16_t x_step = compute_parallax(flight, get_high_byte(particle->z) / 8);
    particle->x = elite_add16(particle->x, x_step ^ join_bytes(mirror ^ SIGN8, 0));
    particle->x = elite_add16(multiply_by_rate(particle->y, pitch), particle->x);
    particle->y = elite_add16(multiply_by_rate(particle->x, pitch ^ SIGN8), particle->y);
    uint8_t y_term = get_high_byte(multiply_by_rate(particle->y, roll));
    particle->x = elite_multiply_add(get_high_byte(particle->x) ^ SIGN8, y_term, particle->x);
    particle->y = elite_multiply_add(get_high_byte(particle->y), y_term, particle->y);
    particle->y = elite_add16(join_bytes(roll, 0), particle->y);

    /* Some versions retain a particle until its next step would cross the edge. */
    bool to_edge = flight->rules->dust_reaches_edge;
    int margin = to_edge ? MAGNITUDE8 - get_high_magnitude(particle->x) - get_high_byte(x_step)
                         : SIDE_EDGE - get_high_magnitude(particle->x);
    elite_random_result random;
    if (margin <= 0) {
        random = elite_draw_flight_random(flight, !to_edge || margin == 0);
        set_high_byte(&particle->y, random.value);
        set_high_byte(&particle->x, SIDE_ENTRY_X | mirror);
    } else if (get_high_magnitude(particle->y) >= SIDE_EDGE) {
        random = elite_draw_flight_random(flight, true);
        set_high_byte(&particle->x, random.value);
        set_high_byte(&particle->y, SIDE_ENTRY_Y | (~roll & SIGN8));
    } else {
        return false;
    }
    set_high_byte(&particle->z, elite_draw_flight_random(flight, random.carry).value | MIN_Z_BITS);
    return true;
}

// @stage BW_ELITE_STAGE_DUST
/* STARS, &1BD2. */
INLINE_CALLEES bool bwi_elite_move_dust(elite_flight *flight) {
    uint8_t view = flight->player->view;
    player_motion motion = {elite_get_roll_rate(flight->player),
                            elite_get_pitch_rate(flight->player),
                            (uint16_t)(flight->dust_speed * ADVANCE_PER_SPEED)};
    if (view == BW_ELITE_FRONT)
        move_front_particles(flight, elite_get_dust_count(flight->game), motion);
    int replaced_count = 0;
    for (unsigned i = elite_get_dust_count(flight->game); i-- > 0;) {
        bw_elite_speck *particle = &flight->game->dust[i];
        if (view == BW_ELITE_FRONT)
            replaced_count += replace_front_particle_if_outside(flight, particle);
        else if (view == BW_ELITE_REAR)
            replaced_count += move_rear_particle(flight, particle, motion);
        else
            replaced_count += move_side_particle(flight, particle, motion);
    }
    OBSERVE_FLIGHT(flight, BW_ELITE_STAGE_DUST, replaced_count);
    return is_dust_buffered(flight) || get_plot_carry(flight, &flight->game->dust[0]);
}

/* nWq, &3AD2. */
void bwi_elite_randomise_dust(elite_flight *flight, bool carry) {
    for (unsigned i = elite_get_dust_count(flight->game); i-- > 0;) {
        bw_elite_speck *particle = &flight->game->dust[i];
        elite_random_result random = elite_draw_flight_random(flight, carry);
        set_high_byte(&particle->z, random.value | MIN_Z_BITS);
        random = elite_draw_flight_random(flight, random.carry);
        set_high_byte(&particle->x, random.value);
        set_high_byte(&particle->y, elite_draw_flight_random(flight, random.carry).value);
        carry = get_plot_carry(flight, particle);
    }
}
