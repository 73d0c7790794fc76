/* Elite's guide: flying at a ship to destroy it, or along the station's axis to dock. */
#include "search/guide.h"

#include "core/bits/bits.h"

#include <stdlib.h>
#include <string.h>

enum { X, Y, Z, AXES };
enum { UNIT = 256 }; /* the length of a direction */
enum { STICK_CENTRE = 128, NO_TARGET_DISTANCE = 8192, FIRING_RANGE = 800 };

typedef struct vector3 {
    int64_t at[AXES];
} vector3;

typedef struct elite_guide {
    const goal_condition *event; /* may be NULL */
    bool is_docking;
    /* From score_state. */
    int target_slot;
    vector3 aim_point;
    /* From begin_rollout. */
    int steering_gain, speed, roll_offset, fire_odds;
    uint32_t random_keys;
    bool is_guided;
} elite_guide;

static int64_t decode_sign_magnitude(uint32_t value, uint32_t sign) {
    return value & sign ? -(int64_t)(value & (sign - 1)) : value & (sign - 1);
}

static vector3 get_position(const bw_elite_ship *ship) {
    vector3 position;
    for (int i = 0; i < AXES; i++)
        position.at[i] = decode_sign_magnitude(ship->position[i], BW_ELITE_POSITION_SIGN);
    return position;
}

static int64_t get_length(vector3 vector) {
    int64_t square = 0, root = 0;
    for (int i = 0; i < AXES; i++)
        square += vector.at[i] * vector.at[i];
    for (int64_t bit = INT64_C(1) << 26; bit; bit >>= 1)
        root += (root + bit) * (root + bit) <= square ? bit : 0;
    return root;
}

/* Returns 0 if `point` is straight ahead, and 2 * UNIT if it is straight behind. */
static int64_t get_aim_error(vector3 point) {
    int64_t length = get_length(point) + 1;
    point.at[Z] -= length;
    return get_length(point) * UNIT / length;
}

static bool is_target(const elite_guide *guide, const bw_elite_bubble *bubble, int slot) {
    int type = bubble->slots[slot];
    if (guide->is_docking)
        return type == BW_ELITE_STATION || type == BW_ELITE_DODO || slot == 0;
    if (!guide->event || bubble->ships[slot].flags & (BW_ELITE_EXPLODING | BW_ELITE_KILLED))
        return false;
    if (guide->event->type != ANY_TYPE)
        return type == guide->event->type;
    return type < BW_ELITE_SHIP_TYPES && type != BW_ELITE_STATION && type != BW_ELITE_DODO &&
           type != BW_ELITE_MISSILE;
}

/* Slot 0 is the planet, which is the way to a station that is not in the bubble yet. */
static int find_target(const elite_guide *guide, const bw_elite_bubble *bubble) {
    int target = BW_NO_SLOT;
    for (int slot = 0; slot < BW_ELITE_SLOTS && bubble->slots[slot] != BW_ELITE_EMPTY; slot++)
        if (is_target(guide, bubble, slot) &&
            (target <= 0 || get_length(get_position(&bubble->ships[slot])) <
                                get_length(get_position(&bubble->ships[target]))))
            target = slot;
    return target;
}

/* The slot faces along the station's nose. The further the player is from that axis, the further
 * out along it is the aim point. Returns the length of the way through that point. */
static int64_t plan_approach(elite_guide *guide, const bw_elite_ship *station) {
    enum { MAX_STAND_OFF = 1200 };
    vector3 position = get_position(station), nose, offset;
    int64_t along = 0;
    for (int i = 0; i < AXES; i++) {
        nose.at[i] = decode_sign_magnitude(station->nose[i], BW_ELITE_VECTOR_SIGN);
        along -= position.at[i] * nose.at[i] / BW_ELITE_UNIT;
    }
    for (int i = 0; i < AXES; i++)
        offset.at[i] = position.at[i] + nose.at[i] * along / BW_ELITE_UNIT;
    int64_t lateral = get_length(offset), stand_off = along > 0 ? along / 2 + lateral : INT32_MAX;
    stand_off = stand_off < MAX_STAND_OFF ? stand_off : MAX_STAND_OFF;
    for (int i = 0; i < AXES; i++)
        guide->aim_point.at[i] += nose.at[i] * stand_off / BW_ELITE_UNIT;
    return get_length(guide->aim_point) + stand_off + 2 * lateral;
}

static state_score score_state(void *context, const bw_world *world, const avoided_areas *) {
    enum { RANGE_PER_DISTANCE = 6, ENERGY_WEIGHT = 8, PLANET_DISTANCE = 16384, TIME_STEP = 16 };
    elite_guide *guide = context;
    const bw_elite_game *game = world->state;
    const bw_elite_bubble *bubble = &game->bubble;
    const bw_elite_player *player = &bubble->player;
    state_score score = {.variant = (uint32_t)min_int(player->speed / 10, GUIDE_VARIANTS - 1),
                         .penalty = (uint32_t)(UINT8_MAX - player->energy),
                         .context = combine_hash(player->docking_computer != 0, game->system)};
    int slot = guide->target_slot = find_target(guide, bubble);
    if (slot == BW_NO_SLOT) {
        /* Ships arrive in time, so the cells differ by time and by what is in the bubble. */
        score.area = bubble->counter / TIME_STEP;
        score.context =
            combine_hash(score.context, combine_hash(bubble->slots[2], game->countdown));
        score.distance = NO_TARGET_DISTANCE;
        return score;
    }
    const bw_elite_ship *ship = &bubble->ships[slot];
    guide->aim_point = get_position(ship);
    int64_t range =
        guide->is_docking && slot ? plan_approach(guide, ship) : get_length(guide->aim_point);
    int64_t aim_error = get_aim_error(guide->aim_point);
    int64_t distance = range / RANGE_PER_DISTANCE + aim_error;
    if (guide->is_docking) {
        distance += slot ? 0 : PLANET_DISTANCE;
    } else {
        distance = llabs(range - FIRING_RANGE) / RANGE_PER_DISTANCE / 4 + aim_error +
                   (int64_t)ship->energy * ENERGY_WEIGHT;
        score.context = combine_hash(score.context, ship->energy / 8);
    }
    score.area = (uint32_t)(range / 128 % 2048 * 32 + aim_error / 32);
    score.distance = (uint32_t)distance;
    return score;
}

static uint32_t draw_random_keys(rng_state *rng) {
    enum { FLIGHT_KEYS = 2 * BW_ELITE_KEY_FIRE - 1, KEY_COUNT = 23 };
    uint32_t keys = bwi_rng_next_u32(rng) & FLIGHT_KEYS;
    keys &= bwi_rng_next_u32(rng);
    return bwi_rng_next_one_in(rng, 8) ? UINT32_C(1) << bwi_rng_next_below(rng, KEY_COUNT) : keys;
}

static void begin_rollout(void *context, rng_state *rng) {
    elite_guide *guide = context;
    guide->is_guided = !bwi_rng_next_one_in(rng, 5);
    guide->steering_gain = bwi_rng_next_between(rng, 1, 6);
    guide->speed = bwi_rng_next_between(rng, 2, 44);
    guide->speed /= !guide->is_docking && bwi_rng_next_one_in(rng, 2) ? 8 : 1;
    guide->roll_offset = bwi_rng_next_one_in(rng, 2) ? 0 : bwi_rng_next_between(rng, -48, 48);
    guide->fire_odds = bwi_rng_next_between(rng, 1, 3);
    guide->random_keys = draw_random_keys(rng);
}

static uint32_t move_control(int value, int64_t target, int tolerance, uint32_t decrease_key,
                             uint32_t increase_key) {
    return target > value + tolerance   ? increase_key
           : target < value - tolerance ? decrease_key
                                        : 0;
}

/* Rolls until the aim point is above or below, and pitches towards it. */
static uint32_t steer(const elite_guide *guide, const bw_elite_game *game) {
    int64_t length = get_length(guide->aim_point) + 1;
    int64_t x = guide->aim_point.at[X] * UNIT / length, y = guide->aim_point.at[Y] * UNIT / length;
    int64_t roll = (y < 0 ? x : -x) * guide->steering_gain * 2 + guide->roll_offset;
    int64_t pitch = guide->aim_point.at[Z] > 0 ? -y * guide->steering_gain : y > 0 ? -UNIT : UNIT;
    return move_control(game->roll_stick - STICK_CENTRE, roll, 6, BW_ELITE_KEY_ROLL_RIGHT,
                        BW_ELITE_KEY_ROLL_LEFT) |
           move_control(game->pitch_stick - STICK_CENTRE, pitch, 6, BW_ELITE_KEY_CLIMB,
                        BW_ELITE_KEY_DIVE) |
           move_control(game->bubble.player.speed, guide->speed, 1, BW_ELITE_KEY_SLOWER,
                        BW_ELITE_KEY_FASTER);
}

static uint32_t choose_keys(void *context, const bw_world *world, rng_state *rng) {
    enum { FIRING_AIM_ERROR = UNIT / 6 };
    elite_guide *guide = context;
    const bw_elite_game *game = world->state;
    if (!guide->is_guided || guide->target_slot == BW_NO_SLOT) {
        if (bwi_rng_next_one_in(rng, 4))
            guide->random_keys = draw_random_keys(rng);
        return guide->random_keys;
    }
    bool is_aimed = get_aim_error(guide->aim_point) < FIRING_AIM_ERROR;
    if (!guide->is_docking)
        return steer(guide, game) |
               (is_aimed && bwi_rng_next_one_in(rng, (uint32_t)guide->fire_odds) ? BW_ELITE_KEY_FIRE
                                                                                 : 0);
    if (game->bubble.player.docking_computer)
        return 0;
    if (guide->target_slot == 0 && is_aimed && bwi_rng_next_one_in(rng, 2))
        return BW_ELITE_KEY_JUMP;
    if (!bw_elite_game_lacks(game, BW_ELITE_KEY_DOCK) && bwi_rng_next_one_in(rng, 64))
        return BW_ELITE_KEY_DOCK;
    return steer(guide, game);
}

static void *create_guide(const bw_world *) {
    return bwi_calloc_or_exit(sizeof(elite_guide));
}

static void set_goal(void *context, const search_goal *goal, const bw_world *) {
    const goal_condition *event = bwi_search_find_condition(goal, CONDITION_EVENT);
    *(elite_guide *)context =
        (elite_guide){event, event && strcmp(event->event_name, "docked") == 0};
}

static void describe_state(void *context, const bw_world *world, text_buffer *out) {
    const elite_guide *guide = context;
    const bw_elite_bubble *bubble = &((const bw_elite_game *)world->state)->bubble;
    int slot = find_target(guide, bubble);
    if (slot != BW_NO_SLOT)
        bwi_text_printf(out, "In the nearest state the %s is %d units away, with energy %d.\n",
                        bw_world_type_in(world, slot),
                        (int)get_length(get_position(&bubble->ships[slot])),
                        bubble->ships[slot].energy);
    else if (guide->event && guide->event->type_name)
        bwi_text_printf(out, "No ship of type \"%s\" was in the bubble.\n",
                        guide->event->type_name);
}

const guide_ops bwi_elite_guide_ops = {create_guide,  free,        set_goal,      score_state,
                                       begin_rollout, choose_keys, describe_state};
