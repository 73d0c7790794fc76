/* The first launch after booting. The game leaves much of its state uninitialised, so that holds
 * whatever the loader, the operating system and the two title screens stored. */
#include "core/bits/memory.h"
#include "core/elite/flight/flight.h"

enum { TITLE_ROLL = 3, TITLE_COUNT = COUNT_OF((bw_elite_boot){0}.title_ticks), TITLE_SHIP_SET = 1 };

/* Power-on clears all of the blocks' memory except the first byte of each page. */
enum { SLOT_ACROSS_PAGE = 6 };

typedef struct power_on_state {
    uint8_t title_ships[TITLE_COUNT], title_distances[TITLE_COUNT], title_counter;
    uint8_t title_start_z; /* a ship's initial distance, in units of 256 */
    uint8_t random[4];
    uint8_t roll_stick;
    uint8_t uninitialised_byte; /* the value of uninitialised memory */
    uint8_t launch_interrupts;
    uint8_t dust_x[BW_ELITE_DUST]; /* low bytes; on cassette, the system's screen variables */
} power_on_state;

static const power_on_state power_on_states[BW_ELITE_VERSIONS] = {
    [BW_ELITE_CASSETTE] = {{BW_ELITE_COBRA_MK3_TRADER, BW_ELITE_MAMBA},
                           {128, 128},
                           .title_start_z = 96,
                           .random = {199, 210, 39, 29},
                           .dust_x = {1, 7, 128, 1, 0, 0, 127, 15, 12, 12, 12, 12, 12, 12, 12, 0,
                                      7}},
    [BW_ELITE_DISC] = {{BW_ELITE_COBRA_MK3_TRADER, BW_ELITE_KRAIT},
                       {128, 128},
                       .title_start_z = 219,
                       .random = {2, 158, 217, 25},
                       .uninitialised_byte = UINT8_MAX},
    [BW_ELITE_MASTER] = {{BW_ELITE_COBRA_MK3_TRADER, BW_ELITE_COUGAR},
                         {200, 100},
                         .title_counter = 5,
                         .title_start_z = 96,
                         .random = {2, 14, 0, 124},
                         .roll_stick = 108,
                         .launch_interrupts = 43}};

/* TITLE, &4756: a ship tumbles towards the player. Its projected vertices persist into the game. */
static void run_title_screen(elite_flight *flight, const power_on_state *machine,
                             unsigned title_index, unsigned tick_count) {
    bw_elite_bubble *bubble = flight->bubble;
    bwi_elite_leave_bubble(flight);
    bwi_elite_set_rates(flight->player, TITLE_ROLL, 0);
    flight->player->speed = 0;
    bubble->counter = machine->title_counter;

    bw_elite_ship ship = bw_elite_new_ship();
    ship.nose[AXIS_Z] = BW_ELITE_UNIT;
    ship.position[AXIS_Z] = (uint32_t)machine->title_start_z << 8;
    ship.roll = ship.pitch = ELITE_UNLIMITED_TURN;
    bwi_elite_add_ship(bubble, flight->data, machine->title_ships[title_index], &ship, nullptr);
    elite_update update = {bubble, flight->data, nullptr, flight->version, .signs_reset = true};
    if (!bwi_elite_copy_ship(&update, 0))
        return;
    uint32_t *position = update.ship.position;
    for (; tick_count; tick_count--, bubble->counter--) {
        if (get_high_byte(position[AXIS_Z]) > 1)
            position[AXIS_Z] -= 1 << 8;
        bwi_elite_move_ship(&update);
        position[AXIS_X] &= ~(uint32_t)UINT8_MAX;
        position[AXIS_Y] &= ~(uint32_t)UINT8_MAX;
        position[AXIS_Z] =
            (position[AXIS_Z] & ~(uint32_t)UINT8_MAX) | machine->title_distances[title_index];
        bwi_elite_draw_ship(&flight->drawing, 0, &update.ship);
    }
}

static void apply_power_on_state(elite_flight *flight, const power_on_state *machine,
                                 const bw_elite_boot *boot) {
    bw_elite_game *game = flight->game;
    bool has_seed = boot->random[0] | boot->random[1] | boot->random[2] | boot->random[3];
    memcpy(flight->bubble->random, has_seed ? boot->random : machine->random, sizeof boot->random);
    memset(game->vertex_residue, machine->uninitialised_byte, sizeof game->vertex_residue);
    for (unsigned i = 0; i < BW_ELITE_DUST; i++)
        game->dust[i] = (bw_elite_speck){machine->dust_x[i]};
    flight->player->message = flight->bubble->face_residue = machine->uninitialised_byte;
    flight->bubble->ships[SLOT_ACROSS_PAGE].heap = join_bytes(machine->uninitialised_byte, 0);
    game->roll_stick = machine->roll_stick;
    game->altitude = 0;
    game->sound = true;
    bwi_elite_read_catalogue(flight);
}

bool bwi_elite_can_boot(unsigned version) {
    return version < BW_ELITE_VERSIONS && power_on_states[version].title_ships[0];
}

bw_status bw_elite_game_boot(bw_elite_game *game, const bw_elite_data *data,
                             const bw_elite_boot *boot) {
    static const bw_elite_boot default_boot = {0};
    if (!elite_is_game_usable(game) || !bwi_elite_can_boot(game->bubble.version))
        return BW_INVALID;
    const power_on_state *machine = &power_on_states[game->bubble.version];
    boot = boot ? boot : &default_boot;
    if (!elite_bind_data(&game->bubble, data))
        return BW_WRONG_DATA;
    elite_flight flight;
    bwi_elite_begin_flight(&flight, game, data, nullptr);
    apply_power_on_state(&flight, machine, boot);

    /* The disc's docked program has separate blueprints. This ship file has the same two title
     * ships. */
    game->bubble.ship_set = flight.version->has_ship_sets ? TITLE_SHIP_SET : 0;
    bwi_elite_load_drawing_state(&flight);
    for (unsigned title_index = 0; title_index < TITLE_COUNT; title_index++)
        run_title_screen(&flight, machine, title_index, boot->title_ticks[title_index]);
    game->galaxy = 0;
    bwi_elite_set_system(game, ELITE_LAVE);
    bwi_elite_launch_player(&flight);

    const bw_timing timing = {
        .spans = 1,
        .interrupts = {boot->interrupts ? boot->interrupts : machine->launch_interrupts}};
    flight.timing = &timing;
    bwi_elite_run_main_loop(&flight, ELITE_NO_KEYS);
    bwi_elite_finish_interrupts(&flight);
    bwi_elite_store_drawing_state(&flight);
    return BW_OK;
}
