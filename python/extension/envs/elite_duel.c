#include "task.h"

static bool is_opponent_destroyed(const bw_elite_bubble *bubble) {
    return bubble->ships[0].flags & (BW_ELITE_EXPLODING | BW_ELITE_KILLED);
}

/* Returns the opponent's share of the energy that it began with. */
static double get_opponent_energy(const task_settings *settings, const bw_elite_bubble *bubble) {
    const bw_elite_bubble *start = settings->start_state;
    return is_opponent_destroyed(bubble)
               ? 0
               : bubble->ships[0].energy / fmax(1, start->ships[0].energy);
}

static episode_status update_status(const task_settings *settings, const void *state, episode *) {
    const bw_elite_bubble *bubble = state;
    const bw_elite_player *player = &bubble->player;
    double player_energy =
        (player->fore_shield / 255.0 + player->aft_shield / 255.0 + player->energy / 255.0) / 3;
    bool has_won = is_opponent_destroyed(bubble);
    return (episode_status){
        has_won - get_opponent_energy(settings, bubble) + player_energy - player->dead, has_won};
}

static void add_opponent_features(const bw_elite_ship *ship, feature_list *features) {
    constexpr double UNIT_VECTOR_LENGTH = 24576;
    double position[3], squared_distance = 0;
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = bw_elite_coordinate_value(ship->position[axis]);
        squared_distance += position[axis] * position[axis];
    }
    double distance = fmax(1, sqrt(squared_distance));
    for (int axis = 0; axis < 3; axis++)
        add_feature(features, position[axis] / distance);
    add_feature(features, distance / 16384);
    /* A component is a coordinate without its low byte. */
    for (int axis = 0; axis < 3; axis++)
        add_feature(features, bw_elite_coordinate_value((uint32_t)ship->nose[axis] << 8) /
                                  (256 * UNIT_VECTOR_LENGTH));
    add_feature(features, ship->speed / 64.0);
}

static void add_features(const task_settings *settings, const void *state, const episode *,
                         feature_list *features) {
    const bw_elite_game *game = state;
    const bw_elite_player *player = &game->bubble.player;
    add_opponent_features(&game->bubble.ships[0], features);
    add_feature(features, get_opponent_energy(settings, &game->bubble));
    add_feature(features, player->speed / 40.0);
    add_feature(features, player->roll / 31.0);
    add_feature(features, player->pitch / 16.0);
    add_feature(features, player->fore_shield / 255.0);
    add_feature(features, player->aft_shield / 255.0);
    add_feature(features, player->energy / 255.0);
    add_feature(features, game->laser_temperature / 255.0);
}

const task_ops elite_duel_task = {"EliteDuel", update_status, add_features};
