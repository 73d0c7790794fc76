/* Plays your own Exile for ten seconds of flight: play_exile Exile.ssd */
#include <beebworld/kit.h>
#include <stdio.h>

int main(int argc, char **argv) {
    bw_error error;
    bw_games *games = bw_games_open(argc > 1 ? argv[1] : NULL, &error);
    bw_world *world = games ? bw_world_open("new-game", games, &error) : NULL;
    if (!world) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    bw_exile_game game = *(bw_exile_game *)bw_world_state(world, NULL);
    for (int tick = 0; tick < 250; tick++)
        bw_exile_game_tick(&game, bw_world_exile_data(world), BW_EXILE_KEY_LEFT | BW_EXILE_KEY_UP,
                           NULL);
    printf("The suit is at %d, %d\n", game.world.objects[0].x, game.world.objects[0].y);
    bw_world_free(world);
    bw_games_free(games);
    return 0;
}
