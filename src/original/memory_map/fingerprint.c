/* The hash by which a scene identifies its data. */
#include "original/memory_map/game_image.h"

#include "core/bits/bits.h"
#include "core/state/snapshot.h"
#include "original/memory_map/elite/blueprint_format.h"

#include <stdlib.h>

static uint64_t hash_exile_data(const game_image *image) {
    enum { MAP_SIZE = 1024, SPRITES_SIZE = 32 * 81 };
    uint64_t hash = bwi_hash_bytes(HASH_START, image->memory + image->map_address, MAP_SIZE);
    return bwi_hash_bytes(hash, image->memory + image->sprites_address, SPRITES_SIZE);
}

/* A view of memory with one of the disc version's ship sets loaded. */
typedef struct ship_memory {
    const game_image *image;
    const uint8_t *ship_set; /* NULL in the other versions */
} ship_memory;

static uint8_t read_ship_byte(ship_memory ships, unsigned address) {
    uint16_t offset = (uint16_t)(address - GAME_SHIP_SET_ADDRESS);
    return ships.ship_set && offset < GAME_SHIP_SET_SIZE ? ships.ship_set[offset]
                                                         : ships.image->memory[(uint16_t)address];
}

static uint64_t hash_span(uint64_t hash, ship_memory ships, unsigned address, unsigned size) {
    for (unsigned i = 0; i < size; i++) {
        uint8_t byte = read_ship_byte(ships, address + i);
        hash = bwi_hash_bytes(hash, &byte, 1);
    }
    return hash;
}

static uint64_t hash_blueprint(uint64_t hash, ship_memory ships, unsigned address) {
    uint8_t header[BLUEPRINT_HEADER_SIZE];
    for (unsigned i = 0; i < BLUEPRINT_HEADER_SIZE; i++)
        header[i] = read_ship_byte(ships, address + i);
    hash = hash_span(hash, ships, address, BLUEPRINT_HEADER_SIZE + header[BLUEPRINT_VERTEX_BYTES]);
    hash =
        hash_span(hash, ships,
                  address + join_bytes(header[BLUEPRINT_EDGES_HIGH], header[BLUEPRINT_EDGES_LOW]),
                  BLUEPRINT_EDGE_SIZE * header[BLUEPRINT_EDGE_COUNT]);
    return hash_span(hash, ships,
                     address +
                         join_bytes(header[BLUEPRINT_FACES_HIGH], header[BLUEPRINT_FACES_LOW]),
                     header[BLUEPRINT_FACE_BYTES]);
}

/* Follows the table, so that variants with the same ships at other addresses have the same hash. */
static uint64_t hash_elite_data(const game_image *image) {
    static const uint8_t type_counts[GAME_COUNT] = {
        [GAME_ELITE_CASSETTE] = 13, [GAME_ELITE_DISC] = 31,   [GAME_ELITE_ELECTRON] = 11,
        [GAME_ELITE_MASTER] = 33,   [GAME_ELITE_6502SP] = 34, [GAME_ELITE_NES] = 33};
    bool has_sets = image->id == GAME_ELITE_DISC;
    uint64_t hash = HASH_START;
    for (int ship_set = 0; ship_set < (has_sets ? GAME_SHIP_SETS : 1); ship_set++) {
        ship_memory ships = {image, has_sets ? image->ship_sets[ship_set] : nullptr};
        for (uint8_t type = 0; type < type_counts[image->id]; type++) {
            unsigned entry = image->blueprint_table + 2U * type;
            unsigned address =
                join_bytes(read_ship_byte(ships, entry + 1), read_ship_byte(ships, entry));
            if (address)
                hash = hash_blueprint(bwi_hash_bytes(hash, &type, 1), ships, address);
        }
    }
    return hash;
}

uint64_t bwi_compute_game_fingerprint(const game_image *image) {
    return is_exile(image->id) ? hash_exile_data(image) : hash_elite_data(image);
}

void bwi_get_game_fingerprint_bytes(const game_image *image, uint8_t bytes[BW_FINGERPRINT_SIZE]) {
    uint64_t number = strtoull(image->fingerprint, nullptr, 16);
    for (int i = BW_FINGERPRINT_SIZE; i-- > 0; number >>= 8)
        bytes[i] = (uint8_t)number;
}
