/* Moving one ship. The player stays at the origin, so the inverse of the player's motion is
 * applied to everything else. */
#include "core/bits/inlining.h"
#include "core/bits/observe.h"
#include "core/elite/bubble/player.h"
#include "core/elite/bubble/simd.h"
#include "core/elite/tactics/tactics.h"

enum { TIDY_PERIOD = 16, TACTICS_PERIOD = 8 };

#define OBSERVE_STAGE(update, stage, ...)                                                          \
    OBSERVE((update)->observer, stage, (int32_t)(update)->slot, &(update)->ship, __VA_ARGS__)

// @stage BW_ELITE_STAGE_ADVANCE
static void advance_ship(elite_update *update) {
    bw_elite_ship *ship = &update->ship;
    uint8_t scaled_speed = (uint8_t)(ship->speed << 2);
    int steps[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        uint8_t heading = get_high_byte(ship->nose[axis]);
        uint8_t step =
            elite_multiply_fraction(update->version, heading & MAGNITUDE8, scaled_speed, false)
                .value;
        ship->position[axis] =
            elite_move_coordinate(ship->position[axis], is_negative(heading), step);
        steps[axis] = elite_negate_if(is_negative(heading), step);
    }
    OBSERVE_STAGE(update, BW_ELITE_STAGE_ADVANCE, steps[AXIS_X], steps[AXIS_Y], steps[AXIS_Z]);
}

// @stage BW_ELITE_STAGE_ACCELERATE
static void accelerate_ship(elite_update *update) {
    bw_elite_ship *ship = &update->ship;
    uint8_t old_speed = ship->speed, acceleration = ship->acceleration,
            max_speed = update->blueprint.max_speed;
    uint8_t speed = (uint8_t)(old_speed + acceleration);
    ship->speed = is_negative(speed) ? 0 : (uint8_t)min_int(speed, max_speed);
    ship->acceleration = 0;
    OBSERVE_STAGE(update, BW_ELITE_STAGE_ACCELERATE, old_speed, to_int8(acceleration), max_speed);
}

/* MLTU2: 16 bits of `coordinate` times `rate`, over 256. The entire top byte acts as the sign. */
static inline uint32_t multiply_near(uint32_t coordinate, uint8_t rate) {
    return (coordinate & LOW16) * (rate & MAGNITUDE8) >> 8 |
           ((coordinate ^ (uint32_t)(rate & SIGN8) << 16) & TOP8);
}

/* MVT6: a 16-bit sum that takes its top byte from `product`. Ships are removed before their
 * coordinates need more bits. */
static inline uint32_t add_near(uint32_t coordinate, uint32_t product) {
    int32_t magnitude = (int32_t)(coordinate & LOW16), step = (int32_t)(product & LOW16);
    bool signs_differ = (coordinate ^ product) & SIGN24;
    int32_t total = magnitude + elite_negate_if(signs_differ, step);
    uint32_t top_bits = (product & TOP8) ^ (uint32_t)(signs_differ & (total >= 0)) * SIGN24;
    return ((uint32_t)abs_int(total) & LOW16) | top_bits;
}

// @stage BW_ELITE_STAGE_ORBIT
/* MVEIT part 5. Each step uses the previous step's result, which keeps the path a closed circle:
 * y -= roll * x, z += pitch * y, y -= pitch * z, x += roll * y. */
static void orbit_ship(uint32_t position[AXIS_COUNT], uint8_t roll, uint8_t pitch) {
    uint32_t y = add_near(position[AXIS_Y], multiply_near(position[AXIS_X], roll ^ SIGN8));
    uint32_t z = add_near(position[AXIS_Z], multiply_near(y, pitch));

    /* An unintended clear carry makes this subtraction, but not the addition, one too large. */
    uint32_t pitch_term = multiply_near(z, pitch);
    int32_t magnitude = (int32_t)(y & LOW16), step = (int32_t)(pitch_term & LOW16);
    bool subtracts = !((y ^ pitch_term) & SIGN24);
    magnitude += elite_negate_if(subtracts, step + subtracts);
    y = ((y & TOP8) ^ (uint32_t)(magnitude < 0) * SIGN24) | ((uint32_t)abs_int(magnitude) & LOW16);

    position[AXIS_X] = add_near(position[AXIS_X], multiply_near(y, roll));
    position[AXIS_Y] = y;
    position[AXIS_Z] = z;
}

constexpr uint32_t SIGN32 = 0x80000000;

/* MULT3: `coordinate` times `rate`, in 32 bits of which the lowest 8 are a fraction. */
static uint32_t multiply_coordinate24(uint32_t coordinate, uint8_t rate) {
    if (!(rate & MAGNITUDE8))
        return 0;
    return (coordinate & MAGNITUDE24) * (rate & MAGNITUDE8) |
           ((coordinate << 8 ^ (uint32_t)rate << 24) & SIGN32);
}

/* The only sum that uses the fractions. That of `coordinate` is never computed, so it is the
 * scratch byte `fraction`. */
static uint32_t add_far(uint32_t coordinate, uint8_t fraction, uint32_t product) {
    uint32_t fixed_point = coordinate << 8 | fraction, sign = product & SIGN32;
    if (!((fixed_point ^ product) & SIGN32))
        return ((fixed_point + product) ^ sign) >> 8;
    uint32_t difference = (product & ~SIGN32) - (fixed_point & ~SIGN32);
    if (!(difference & SIGN32))
        return (difference ^ sign) >> 8;
    return (((0 - (difference >> 8)) & MAGNITUDE24) | SIGN24) ^ sign >> 8;
}

// @stage BW_ELITE_STAGE_ORBIT
/* MV40: the same four steps for the planet and sun, in 24 bits. */
static void orbit_body(uint32_t position[AXIS_COUNT], uint8_t roll, uint8_t pitch,
                       uint8_t fraction) {
    uint32_t y =
        elite_add24(position[AXIS_Y], multiply_coordinate24(position[AXIS_X], roll ^ SIGN8) >> 8)
            .value;
    uint32_t z = elite_add24(position[AXIS_Z], multiply_coordinate24(y, pitch) >> 8).value;
    y = add_far(y, fraction, multiply_coordinate24(z ^ SIGN24, pitch));
    position[AXIS_X] = elite_add24(position[AXIS_X], multiply_coordinate24(y, roll) >> 8).value;
    position[AXIS_Y] = y;
    position[AXIS_Z] = z;
}

// @stage BW_ELITE_STAGE_REORIENT
/* MVS4. */
[[maybe_unused]] static inline void reorient_vector(uint16_t vector[AXIS_COUNT], uint8_t roll,
                                                    uint8_t pitch) {
    uint16_t y = elite_multiply_add(get_high_byte(vector[AXIS_X]) ^ SIGN8, roll, vector[AXIS_Y]);
    vector[AXIS_X] = elite_multiply_add(get_high_byte(y), roll, vector[AXIS_X]);
    y = elite_multiply_add(get_high_byte(vector[AXIS_Z]) ^ SIGN8, pitch, y);
    vector[AXIS_Z] = elite_multiply_add(get_high_byte(y), pitch, vector[AXIS_Z]);
    vector[AXIS_Y] = y;
}

/* component * (1 - 1/512) + other / 16; the factors approximate a cosine and a sine. */
[[maybe_unused]] static inline uint16_t rotate_component(uint16_t component, uint16_t other,
                                                         unsigned sign_flip) {
    uint16_t sine = (uint16_t)((other & MAGNITUDE16) >> 4 | ((other ^ sign_flip) & SIGN16));
    return elite_add16(sine, (uint16_t)(component - ((component & MAGNITUDE16) >> 9)));
}

// @stage BW_ELITE_STAGE_TURN
[[maybe_unused]] static inline void
rotate_pair_scalar(uint16_t first[AXIS_COUNT], uint16_t second[AXIS_COUNT], unsigned sign_flip) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        uint16_t old_first = first[axis];
        first[axis] = rotate_component(old_first, second[axis], sign_flip);
        second[axis] = rotate_component(second[axis], old_first, sign_flip ^ SIGN16);
    }
}

// @stage BW_ELITE_STAGE_TURN
void bwi_elite_rotate_pair(uint16_t first[AXIS_COUNT], uint16_t second[AXIS_COUNT], bool negative) {
    unsigned sign_flip = negative ? SIGN16 : 0;
#ifdef ELITE_HAS_SIMD
    lanes_turn_pair(first, second, (uint16_t)sign_flip);
#else
    rotate_pair_scalar(first, second, sign_flip);
#endif
}

// @stage BW_ELITE_STAGE_TURN
static void apply_turn_counter(uint8_t *counter, uint16_t roof[AXIS_COUNT],
                               uint16_t other[AXIS_COUNT]) {
    unsigned remaining_ticks = *counter & MAGNITUDE8;
    if (remaining_ticks == 0)
        return;
    bwi_elite_rotate_pair(roof, other, is_negative(*counter));
    if (remaining_ticks != ELITE_UNLIMITED_TURN)
        --*counter;
}

static bool is_scheduled(const elite_update *update, unsigned period) {
    return (update->bubble->counter ^ update->slot) % period == 0;
}

static bool should_run_tactics(const elite_update *update) {
    return update->bubble->behaviour && update->ship.ai & ELITE_AI_ACTIVE &&
           (update->type == BW_ELITE_MISSILE || is_scheduled(update, TACTICS_PERIOD));
}

// @stage BW_ELITE_STAGE_REORIENT
// @stage BW_ELITE_STAGE_TURN
static void rotate_vectors(elite_update *update, uint8_t roll, uint8_t pitch) {
    bw_elite_ship *ship = &update->ship;
#ifdef ELITE_HAS_SIMD
    lanes_reorient(ship, roll, pitch);
#else
    reorient_vector(ship->nose, roll, pitch);
    reorient_vector(ship->roof, roll, pitch);
    reorient_vector(ship->side, roll, pitch);
#endif
    OBSERVE_STAGE(update, BW_ELITE_STAGE_REORIENT, elite_decode_signed8(roll),
                  elite_decode_signed8(pitch));

    uint8_t ship_roll = ship->roll, ship_pitch = ship->pitch;
    update->has_rotated = (ship_roll | ship_pitch) & MAGNITUDE8;
    apply_turn_counter(&ship->pitch, ship->roof, ship->nose);
    apply_turn_counter(&ship->roll, ship->roof, ship->side);
    OBSERVE_STAGE(update, BW_ELITE_STAGE_TURN, elite_decode_signed8(ship_roll),
                  elite_decode_signed8(ship_pitch));
}

// @stage BW_ELITE_STAGE_APPROACH
INLINE_CALLEES void bwi_elite_move_ship(elite_update *update) {
    const bw_elite_player *player = &update->bubble->player;
    bw_elite_ship *ship = &update->ship;
    uint8_t roll = elite_get_roll_rate(player), pitch = elite_get_pitch_rate(player);
    bool destroyed = ship->flags & (BW_ELITE_KILLED | BW_ELITE_EXPLODING);
    bool is_sun = update->type == BW_ELITE_SUN;

    if (!destroyed && is_scheduled(update, TIDY_PERIOD)) {
        bwi_elite_tidy_ship(ship);
        OBSERVE_STAGE(update, BW_ELITE_STAGE_TIDY, 0);
    }
    if (!destroyed && elite_is_body(update->type)) {
        if (is_sun && update->version->sun_is_static)
            return;
        orbit_body(ship->position, roll, pitch, update->bubble->planet_residue);
    } else {
        if (!destroyed && should_run_tactics(update)) {
            bwi_elite_run_tactics(update);
            if (player->dead)
                return;
        }
        advance_ship(update);
        accelerate_ship(update);
        uint8_t sign = update->signs_reset ? SIGN8 : 0;
        orbit_ship(ship->position, roll | sign, pitch | sign);
    }
    OBSERVE_STAGE(update, BW_ELITE_STAGE_ORBIT, elite_decode_signed8(roll),
                  elite_decode_signed8(pitch));

    ship->position[AXIS_Z] = elite_move_coordinate(ship->position[AXIS_Z], true, player->speed);
    OBSERVE_STAGE(update, BW_ELITE_STAGE_APPROACH, player->speed);
    if (is_sun && !update->version->sun_is_static)
        return;

    rotate_vectors(update, roll, pitch);
    bool hidden =
        ship->flags & (BW_ELITE_KILLED | BW_ELITE_EXPLODING) && !update->version->nes_flight_loop;
    ship->flags =
        (uint8_t)(hidden ? ship->flags & ~BW_ELITE_ON_SCANNER : ship->flags | BW_ELITE_ON_SCANNER);
}
