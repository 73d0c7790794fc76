// A C++ user of the installed library, who reaches a function of each header.
#include <beebworld/elite_draw.h>
#include <beebworld/exile_routine.h>
#include <beebworld/snapshot.h>

#include <cstdio>
#include <vector>

// A name that a port might use must not collide with one in the library.
extern "C" void exile_move() {
}

static void remove_object(bw_exile_turn *turn) {
    bw_exile_turn_remove(turn);
}

int main() {
    static bw_exile_game game, copy;
    bw_exile_type types[BW_EXILE_TYPES] = {};
    types[BW_EXILE_PIANO].routine = remove_object;
    bw_exile_data data = {};
    data.types = types;
    data.type_count = BW_EXILE_TYPES;
    bw_exile_game_start(&game, &data);
    bw_exile_game_tick(&game, &data, BW_EXILE_KEY_UP, nullptr);
    std::vector<uint8_t> bytes(BW_EXILE_GAME_SNAPSHOT_MAX);
    bytes.resize(bw_exile_game_save(&game, bytes.data(), bytes.size()));
    bw_status status = bw_exile_game_load(&copy, bytes.data(), bytes.size());

    static bw_elite_game flight;
    bw_elite_game_init(&flight, BW_ELITE_MASTER);
    bw_elite_game_start(&flight, nullptr, 0, 7, BW_ELITE_LAUNCHED);
    bw_elite_look(&flight.bubble, nullptr, nullptr);

    std::puts(bw_status_text(status));
    return bw_exile_game_hash(&copy) != bw_exile_game_hash(&game);
}
