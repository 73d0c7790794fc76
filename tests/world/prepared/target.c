/* A program with the core alone: runs what `beebworld prepare` wrote, and prints a snapshot. */
#include <beebworld/snapshot.h>
#include <stdio.h>

enum { TICKS = 300 };

extern const uint8_t prepared_snapshot[];
extern const size_t prepared_snapshot_size;
static uint8_t bytes[BW_EXILE_GAME_SNAPSHOT_MAX];

#ifdef ELITE
static size_t run_prepared_game(void) {
    extern const bw_elite_data prepared_data;
    static bw_elite_game game;
    if (bw_elite_game_load(&game, &prepared_data, prepared_snapshot, prepared_snapshot_size))
        return 0;
    for (int tick = 0; tick < TICKS; tick++)
        bw_elite_game_tick(&game, &prepared_data, 0, NULL);
    return bw_elite_game_save(&game, bytes, sizeof bytes);
}
#else
static size_t run_prepared_game(void) {
    extern const bw_exile_data prepared_data;
    static bw_exile_game game;
    if (bw_exile_game_load(&game, prepared_snapshot, prepared_snapshot_size))
        return 0;
    for (int tick = 0; tick < TICKS; tick++)
        bw_exile_game_tick(&game, &prepared_data, 0, NULL);
    return bw_exile_game_save(&game, bytes, sizeof bytes);
}
#endif

int main(void) {
    return fwrite(bytes, run_prepared_game(), 1, stdout) != 1;
}
