#include "original/loader/elite/running_game.h"

#include "core/bits/bits.h"
#include "core/elite/bubble/memory.h"
#include "core/elite/bubble/types.h"
#include "original/loader/elite/rules.h"
#include "original/loader/elite/scrambling.h"
#include "original/loader/elite/ships.h"
#include "original/memory_map/address_mapping.h"
#include "original/memory_map/elite/commander.h"
#include "original/memory_map/elite/state.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

static bw_elite_version get_version(const running_game *running) {
    return (bw_elite_version)(running->id - GAME_ELITE_CASSETTE);
}

static bool has_commander(const uint8_t *memory, bw_elite_version version, unsigned offset) {
    return bwi_elite_is_commander(memory + bwi_elite_get_reference_symbols(version).missions +
                                  offset);
}

const uint8_t *bwi_elite_find_commander(const running_game *running) {
    const uint8_t *block = running->memory + running->symbols.missions;
    return running->symbols.missions <= GAME_MEMORY_SIZE - COMMANDER_SIZE &&
                   bwi_elite_is_commander(block)
               ? block
               : nullptr;
}

/* The Master's ships are absent if its sideways RAM was not saved, and the disc version's when
 * docked. Those two are then identified by the address of the commander. */
bool bwi_elite_is_running(running_game *running) {
    constexpr unsigned COMPACT_OFFSET = 1; /* The Master Compact's commander is one byte higher. */
    matched_file ships;
    running->has_data = bwi_elite_find_ships_in_memory(running->memory, &ships);
    if (running->has_data) {
        running->id = ships.game;
        running->symbols.blueprint_table = ships.address;
        running->ship_set = ships.game == GAME_ELITE_DISC ? ships.role - ROLE_FIRST_SHIP_SET : 0;
        return true;
    }
    running->id =
        has_commander(running->memory, BW_ELITE_DISC, 0) ? GAME_ELITE_DISC : GAME_ELITE_MASTER;
    running->symbols.blueprint_table =
        bwi_elite_get_reference_symbols(get_version(running)).blueprint_table;
    return running->id == GAME_ELITE_DISC || has_commander(running->memory, BW_ELITE_MASTER, 0) ||
           has_commander(running->memory, BW_ELITE_MASTER, COMPACT_OFFSET);
}

/* A symbol that a patch has made unresolvable is assumed to be at its reference address. */
void bwi_elite_resolve_running_symbols(running_game *running) {
    game_image *image = bwi_calloc_or_exit(sizeof *image);
    image->id = running->id;
    image->blueprint_table = running->symbols.blueprint_table;
    memcpy(image->memory, running->memory, sizeof image->memory);
    elite_relocations relocations;
    bwi_elite_find_relocations(image, &relocations);
    running->has_unknown_rules =
        !bwi_elite_identify_rules(image, &relocations, &running->variant_rules);
    free(image);
    elite_symbol_table symbols;
    (void)bwi_elite_resolve_symbols(&relocations, &symbols, &(bw_error){{0}});
    for (const elite_symbol *symbol = bwi_elite_symbol_list; symbol->name; symbol++)
        if (!bwi_elite_get_symbol_address(&symbols, symbol->member_offset))
            memcpy((char *)&symbols + symbol->member_offset, &symbol->addresses[symbols.version],
                   sizeof(uint16_t));
    /* The disc's docked program has other code, in which a signature may match by coincidence. */
    if (symbols.version == BW_ELITE_DISC && has_commander(running->memory, BW_ELITE_DISC, 0))
        symbols.missions = bwi_elite_get_reference_symbols(BW_ELITE_DISC).missions;
    running->symbols = symbols;
}

void bwi_elite_install_blueprints(game_image *image, const running_game *running) {
    image->blueprint_table = running->symbols.blueprint_table;
    if (image->id == GAME_ELITE_DISC) {
        memcpy(image->ship_sets[running->ship_set], image->memory + GAME_SHIP_SET_ADDRESS,
               GAME_SHIP_SET_SIZE);
    } else if (running->symbols.station_blueprint) {
        uint16_t default_blueprint =
            read_memory_word(image->memory, running->symbols.station_blueprint);
        if (bwi_elite_is_blueprint(image->memory, GAME_MEMORY_SIZE, default_blueprint))
            bwi_elite_set_station_blueprint(image->memory, &running->symbols, default_blueprint);
    }
}

/* Only witchspace has no planet, and it has Thargoids. */
bool bwi_elite_is_in_flight(const running_game *running) {
    const elite_version *version = &bwi_elite_versions[get_version(running)];
    unsigned first_type = bwi_elite_number_to_type(version, running->memory[version->slot_table]);
    uint16_t witchspace = running->symbols.witchspace;
    return bwi_elite_find_commander(running) &&
           (elite_is_planet(first_type) || (witchspace && running->memory[witchspace]));
}
