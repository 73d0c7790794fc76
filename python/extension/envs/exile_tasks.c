#include "task.h"

#include "core/bits/bits.h"

enum {
    TILE_SIZE = 256, /* in fractions */
    CELL_SIZE = TILE_SIZE / CELLS_PER_TILE,
    SAMPLES_PER_CELL = 4,
    WINDOW_RADIUS = 8, /* in cells */
    TOP_BIT = 0x80,
};

/* In tiles. Beyond it a cave flight's score is constant, so that a rescue, which teleports the
 * suit, has a bounded cost. */
constexpr double MAX_GOAL_DISTANCE = 32;
constexpr double OBJECT_RANGE = 8 * TILE_SIZE;

void count_solid_samples(const bw_exile_data *data, uint8_t *solid_counts) {
    enum { NEAR = CELL_SIZE / 4, FAR = CELL_SIZE - NEAR };
    for (int y = 0; y <= UINT16_MAX; y += CELL_SIZE) {
        for (int x = 0; x <= UINT16_MAX; x += CELL_SIZE, solid_counts++) {
            *solid_counts = 0;
            for (int i = 0; i < SAMPLES_PER_CELL; i++)
                *solid_counts += bw_exile_is_solid(data, (uint16_t)(x + (i % 2 ? FAR : NEAR)),
                                                   (uint16_t)(y + (i / 2 ? FAR : NEAR)));
        }
    }
}

static void add_suit_features(const bw_exile_game *game, feature_list *features) {
    const bw_exile_object *suit = &game->world.objects[0];
    add_feature(features, suit->vx / 128.0);
    add_feature(features, suit->vy / 128.0);
    add_feature(features, (suit->flags & BW_EXILE_SUPPORTED) != 0);
    add_feature(features, suit->energy / 255.0);
    add_feature(features, game->kit.energy[BW_EXILE_WEAPON_JETPACK] / 65535.0);
    add_feature(features, game->player.stunned / 255.0);
}

/* Adds a window of terrain around the player, its depth in water, and the other objects. */
static void add_surroundings(const task_settings *settings, const bw_exile_world *world,
                             feature_list *features) {
    const bw_exile_object *suit = &world->objects[0];
    unsigned left = suit->x / CELL_SIZE - WINDOW_RADIUS, top = suit->y / CELL_SIZE - WINDOW_RADIUS;
    for (unsigned row = 0; row <= 2 * WINDOW_RADIUS; row++) {
        const uint8_t *counts =
            settings->solid_counts + (size_t)((top + row) % CELL_MAP_SIDE) * CELL_MAP_SIDE;
        for (unsigned column = 0; column <= 2 * WINDOW_RADIUS; column++)
            add_feature(features,
                        counts[(left + column) % CELL_MAP_SIDE] / (double)SAMPLES_PER_CELL);
    }
    add_feature(features, (suit->y - bw_exile_waterline(world, suit->x)) / OBJECT_RANGE);
    for (int slot = 1; slot < BW_EXILE_SLOTS; slot++) {
        const bw_exile_object *object = &world->objects[slot];
        bool is_present = object->y >= TILE_SIZE;
        add_feature(features, is_present ? (int16_t)(object->x - suit->x) / OBJECT_RANGE : 0);
        add_feature(features, is_present ? (object->y - suit->y) / OBJECT_RANGE : 0);
        add_feature(features, is_present ? (object->type + 1) / 128.0 : 0);
    }
}

typedef struct tile_offset {
    double x, y;
} tile_offset;

/* Returns the vector from the player to the centre of the goal. The map wraps horizontally. */
static tile_offset get_goal_offset(const bw_exile_game *game, const episode *current) {
    const bw_exile_object *suit = &game->world.objects[0];
    int x = current->goal_x * TILE_SIZE + TILE_SIZE / 2 - suit->x;
    int y = current->goal_y * TILE_SIZE + TILE_SIZE / 2 - suit->y;
    return (tile_offset){(int16_t)x / (double)TILE_SIZE, y / (double)TILE_SIZE};
}

static episode_status score_flight(const bw_exile_game *game, const episode *current,
                                   double max_distance) {
    enum { ARRIVAL_REWARD = 10 };
    const bw_exile_object *suit = &game->world.objects[0];
    tile_offset offset = get_goal_offset(game, current);
    bool has_won = suit->x / TILE_SIZE == current->goal_x && suit->y / TILE_SIZE == current->goal_y;
    return (episode_status){
        ARRIVAL_REWARD * has_won - fmin(hypot(offset.x, offset.y), max_distance), has_won};
}

static episode_status update_flight_status(const task_settings *, const void *state,
                                           episode *current) {
    return score_flight(state, current, HUGE_VAL);
}

static void add_flight_features(const task_settings *, const void *state, const episode *current,
                                feature_list *features) {
    tile_offset offset = get_goal_offset(state, current);
    add_feature(features, offset.x / MAX_GOAL_DISTANCE);
    add_feature(features, offset.y / MAX_GOAL_DISTANCE);
    add_suit_features(state, features);
}

const task_ops exile_flight_task = {"ExileFlight", update_flight_status, add_flight_features};

static episode_status update_cave_flight_status(const task_settings *settings, const void *state,
                                                episode *current) {
    const bw_exile_game *game = state, *start = settings->start_state;
    episode_status status = score_flight(game, current, MAX_GOAL_DISTANCE);
    status.has_lost = game->player.rescues != start->player.rescues;
    return status;
}

static void add_cave_flight_features(const task_settings *settings, const void *state,
                                     const episode *current, feature_list *features) {
    add_flight_features(settings, state, current, features);
    add_surroundings(settings, state, features);
}

const task_ops exile_cave_flight_task = {"ExileCaveFlight", update_cave_flight_status,
                                         add_cave_flight_features};

/* The surface is unbounded open air, so exploring it is not progress. */
static void record_visit(const task_settings *settings, const bw_exile_object *suit,
                         episode *current) {
    uint8_t x = get_high_byte(suit->x), y = get_high_byte(suit->y);
    uint8_t *bits = &current->visited_bits[y][x / 8], mask = 1 << x % 8;
    current->visited_count += !(*bits & mask) && y >= settings->first_scored_row;
    *bits |= mask;
}

static episode_status update_game_status(const task_settings *settings, const void *state,
                                         episode *current) {
    constexpr double TILE_REWARD = 0.01;
    enum { DOOR_REWARD = 1, EQUIPMENT_REWARD = 10, WIN_REWARD = 100 };
    enum { DOOR_OPEN_BIT = 2 }; /* of a door's site byte */
    const bw_exile_game *game = state;
    record_visit(settings, &game->world.objects[0], current);
    int opened_count = 0, equipment_count = 0;
    for (size_t i = 0; i < settings->door_count; i++) {
        uint8_t site = settings->door_sites[i];
        current->was_opened[site] |= (game->sites[site] & DOOR_OPEN_BIT) != 0;
        opened_count += current->was_opened[site];
    }
    for (int i = 0; i < BW_EXILE_COLLECTABLES; i++)
        equipment_count += game->kit.collected[i] >= TOP_BIT;
    bool has_won = game->story.ship_leaving;
    return (episode_status){TILE_REWARD * current->visited_count + WIN_REWARD * has_won +
                                DOOR_REWARD * opened_count + EQUIPMENT_REWARD * equipment_count,
                            has_won};
}

static void add_game_features(const task_settings *settings, const void *state, const episode *,
                              feature_list *features) {
    const bw_exile_game *game = state;
    add_feature(features, game->world.objects[0].x / 32768.0 - 1);
    add_feature(features, game->world.objects[0].y / 32768.0 - 1);
    add_suit_features(game, features);
    add_surroundings(settings, &game->world, features);
    for (int i = 0; i < BW_EXILE_COLLECTABLES; i++)
        add_feature(features, game->kit.collected[i] >= TOP_BIT);
    add_feature(features, game->kit.weapon / (BW_EXILE_WEAPONS - 1.0));
    add_feature(features, game->kit.pockets_used / (double)BW_EXILE_POCKETS);
    add_feature(features, game->player.held < TOP_BIT);
    add_feature(features, game->player.faces_left);
}

const task_ops exile_game_task = {"ExileGame", update_game_status, add_game_features};
