/* The filing system buffers a disc's catalogue in two pages that Elite also uses. Most variables
 * there are reinitialised before use, but the stardust's low bytes are not. They determine when
 * particles are replaced, which consumes random numbers, so the catalogue affects play. */
#include "core/elite/flight/flight.h"

/* Offsets in the catalogue, or 0 for a variable outside it. Each axis of the stardust is a table
 * of high bytes and then one of low bytes, each with an unused first entry. */
typedef struct catalogue_offsets {
    uint16_t dust_x, dust_y, dust_z, message, laser, altitude;
} catalogue_offsets;

static const catalogue_offsets offsets_by_version[BW_ELITE_VERSIONS] = {
    [BW_ELITE_CASSETTE] = {0, 0x0c2, 0x0e8, 0x110, 0x114, 0x121},
    [BW_ELITE_DISC] = {0x15c, 0x182, 0x1a8, 0, 0x1ce, 0x1d1}};

static uint8_t read_catalogue_byte(const elite_flight *flight, unsigned offset) {
    return flight->data && flight->data->catalogue ? flight->data->catalogue[offset] : 0;
}

static uint16_t read_particle_coordinate(const elite_flight *flight, unsigned table_offset,
                                         unsigned particle_index) {
    unsigned high_offset = table_offset + 1 + particle_index,
             low_offset = high_offset + 1 + flight->rules->dust_count;
    return join_bytes(read_catalogue_byte(flight, high_offset),
                      read_catalogue_byte(flight, low_offset));
}

void bwi_elite_read_catalogue(elite_flight *flight) {
    const catalogue_offsets *offsets = &offsets_by_version[flight->bubble->version];
    bw_elite_game *game = flight->game;
    if (!offsets->laser)
        return;
    for (unsigned i = 0; i < flight->rules->dust_count; i++) {
        if (offsets->dust_x)
            game->dust[i].x = read_particle_coordinate(flight, offsets->dust_x, i);
        game->dust[i].y = read_particle_coordinate(flight, offsets->dust_y, i);
        game->dust[i].z = read_particle_coordinate(flight, offsets->dust_z, i);
    }
    if (offsets->message)
        flight->player->message = read_catalogue_byte(flight, offsets->message);
    game->laser_x = read_catalogue_byte(flight, offsets->laser);
    game->laser_y = read_catalogue_byte(flight, offsets->laser + 1U);
    game->altitude = read_catalogue_byte(flight, offsets->altitude);
}
