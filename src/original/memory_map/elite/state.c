#include "original/memory_map/elite/state.h"

#include "core/elite/bubble/memory.h"
#include "core/elite/flight/flight.h"
#include "original/memory_map/address_mapping.h"
#include "original/memory_map/elite/blueprint_format.h"

#include <string.h>

#define SYMBOL_OFFSET(name) offsetof(elite_symbol_table, name)

#define MAPPED_STRUCT bw_elite_bubble
static const address_mapping bubble_mappings[] = {
    {SCALAR(counter), STORED_BYTE, SYMBOL_OFFSET(counter)},
    {SCALAR(tech_level), STORED_BYTE, SYMBOL_OFFSET(tech_level)},
    {SCALAR(ecm_ticks), STORED_BYTE, SYMBOL_OFFSET(ecm_ticks)},
    {SCALAR(heap_bottom), STORED_WORD, SYMBOL_OFFSET(heap_bottom)},
    {SCALAR(planet_residue), STORED_BYTE, SYMBOL_OFFSET(planet_scratch)},
    {SCALAR(face_residue), STORED_BYTE, SYMBOL_OFFSET(face_scratch)},
    {SCALAR(facing_residue), STORED_BYTE, SYMBOL_OFFSET(facing_scratch)},
    {SCALAR(player.speed), STORED_BYTE, SYMBOL_OFFSET(speed)},
    {SCALAR(player.view), STORED_BYTE, SYMBOL_OFFSET(view)},
    {SCALAR(player.missile_lock), STORED_BYTE, SYMBOL_OFFSET(missile_lock)},
    {SCALAR(player.missile_armed), STORED_BYTE, SYMBOL_OFFSET(missile_armed)},
    {SCALAR(player.fore_shield), STORED_BYTE, SYMBOL_OFFSET(fore_shield)},
    {SCALAR(player.aft_shield), STORED_BYTE, SYMBOL_OFFSET(aft_shield)},
    {SCALAR(player.energy), STORED_BYTE, SYMBOL_OFFSET(energy)},
    {SCALAR(player.legal_status), STORED_BYTE, SYMBOL_OFFSET(legal_status)},
    {SCALAR(player.docking_computer), STORED_BYTE, SYMBOL_OFFSET(docking_computer)},
    {SCALAR(player.missions), STORED_BYTE, SYMBOL_OFFSET(missions)},
    {ARRAY(player.hold), STORED_BYTE, SYMBOL_OFFSET(hold)},
    {SCALAR(player.kills), STORED_WORD, SYMBOL_OFFSET(kills)},
    {SCALAR(player.kill_fraction), STORED_BYTE, SYMBOL_OFFSET(kill_fraction)},
    {SCALAR(player.message), STORED_BYTE, SYMBOL_OFFSET(message)},
    {SCALAR(player.message_ticks), STORED_BYTE, SYMBOL_OFFSET(message_ticks)},
    {SCALAR(player.message_suffix), STORED_BYTE, SYMBOL_OFFSET(message_suffix)},
};

#undef MAPPED_STRUCT
#define MAPPED_STRUCT bw_elite_game
static const address_mapping flight_mappings[] = {
    {SCALAR(cash), STORED_BIG_ENDIAN_32, SYMBOL_OFFSET(cash)},
    {SCALAR(government), STORED_BYTE, SYMBOL_OFFSET(government)},
    {SCALAR(roll_stick), STORED_BYTE, SYMBOL_OFFSET(roll_stick)},
    {SCALAR(pitch_stick), STORED_BYTE, SYMBOL_OFFSET(pitch_stick)},
    {SCALAR(no_damping), STORED_NONZERO, SYMBOL_OFFSET(no_damping)},
    {SCALAR(no_recentring), STORED_NONZERO, SYMBOL_OFFSET(no_recentring)},
    {ARRAY(lasers), STORED_BYTE, SYMBOL_OFFSET(lasers)},
    {SCALAR(missiles), STORED_BYTE, SYMBOL_OFFSET(missiles)},
    {SCALAR(fuel), STORED_BYTE, SYMBOL_OFFSET(fuel)},
    {SCALAR(hold_limit), STORED_BYTE, SYMBOL_OFFSET(hold_limit)},
    {SCALAR(own_ecm), STORED_BYTE, SYMBOL_OFFSET(player_ecm)},
    {SCALAR(laser_temperature), STORED_BYTE, SYMBOL_OFFSET(laser_temperature)},
    {SCALAR(cabin_temperature), STORED_BYTE, SYMBOL_OFFSET(cabin_temperature)},
    {SCALAR(altitude), STORED_BYTE, SYMBOL_OFFSET(altitude)},
    {SCALAR(laser_wait), STORED_BYTE, SYMBOL_OFFSET(laser_wait)},
    {SCALAR(laser_showing), STORED_BYTE, SYMBOL_OFFSET(laser_showing)},
    {SCALAR(laser_fired), STORED_NONZERO, SYMBOL_OFFSET(shot)},
    {SCALAR(laser_x), STORED_BYTE, SYMBOL_OFFSET(laser_x)},
    {SCALAR(laser_y), STORED_BYTE, SYMBOL_OFFSET(laser_y)},
    {SCALAR(quiet_spells), STORED_BYTE, SYMBOL_OFFSET(encounter_delay)},
    {SCALAR(type_residue), STORED_BYTE, SYMBOL_OFFSET(type)},
    {ARRAY(bolt_x), STORED_BYTE, SYMBOL_OFFSET(bolt_x)},
    {ARRAY(bolt_y), STORED_BYTE, SYMBOL_OFFSET(bolt_y)},
    {SCALAR(escape_pod), STORED_NONZERO, SYMBOL_OFFSET(escape_pod)},
    {SCALAR(galactic_drive), STORED_NONZERO, SYMBOL_OFFSET(galactic_drive)},
};

static address_mapping make_vertex_mapping(unsigned word_count) {
    return (address_mapping){ARRAY_PREFIX(vertex_residue, word_count), STORED_WORD,
                             SYMBOL_OFFSET(points), 0, 2};
}

/* One dust particle. Each symbol is an array whose first byte is unused. */
#undef MAPPED_STRUCT
#define MAPPED_STRUCT bw_elite_speck
static const address_mapping dust_mappings[] = {
    {SCALAR(x), STORED_WORD, SYMBOL_OFFSET(dust_x_low), SYMBOL_OFFSET(dust_x)},
    {SCALAR(y), STORED_WORD, SYMBOL_OFFSET(dust_y_low), SYMBOL_OFFSET(dust_y)},
    {SCALAR(z), STORED_WORD, SYMBOL_OFFSET(dust_z_low), SYMBOL_OFFSET(dust_z)},
};

enum { SCANNER_NUMBERS = 8 };

/* How many bytes the sun's rows share with the station's heap. */
static const uint8_t sun_row_counts[BW_ELITE_VERSIONS] = {[BW_ELITE_CASSETTE] = 192,
                                                          [BW_ELITE_DISC] = 192,
                                                          [BW_ELITE_MASTER] = 200,
                                                          [BW_ELITE_6502SP] = 192};

static uint16_t resolve_symbol(const void *symbols, uint16_t member_offset) {
    return bwi_elite_get_symbol_address(symbols, member_offset);
}

#define MAKE_MAP(symbols, table)                                                                   \
    (memory_map) {                                                                                 \
        table, COUNT_OF(table), resolve_symbol, symbols                                            \
    }

uint16_t bwi_elite_get_ship_block_address(const elite_symbol_table *symbols, unsigned slot) {
    return (uint16_t)(symbols->first_block +
                      slot * bwi_elite_versions[symbols->version].block_stride);
}

uint16_t bwi_elite_get_blueprint_entry(const elite_symbol_table *symbols, unsigned type) {
    unsigned number = bw_elite_type_number(symbols->version, type);
    return number ? (uint16_t)(symbols->blueprint_table + 2 * (number - 1)) : 0;
}

/* In versions with two stations, the game puts the current system's in the table, and saves the
 * default separately. */
void bwi_elite_set_station_blueprint(uint8_t *memory, const elite_symbol_table *symbols,
                                     uint16_t blueprint) {
    uint16_t entry = bwi_elite_get_blueprint_entry(symbols, BW_ELITE_STATION);
    memory[entry] = get_low_byte(blueprint);
    memory[(uint16_t)(entry + 1)] = get_high_byte(blueprint);
}

uint16_t bwi_elite_get_blueprint_address(const elite_symbol_table *symbols, const uint8_t *memory,
                                         unsigned type) {
    if (type == BW_ELITE_STATION && bwi_elite_versions[symbols->version].nes_flight_loop)
        return read_memory_word(memory, symbols->station_blueprint);
    uint16_t entry = bwi_elite_get_blueprint_entry(symbols, type);
    return entry ? read_memory_word(memory, entry) : 0;
}

static size_t get_station_heap_size(const bw_elite_bubble *bubble,
                                    const elite_symbol_table *symbols, const uint8_t *memory) {
    uint16_t blueprint = bwi_elite_get_blueprint_address(symbols, memory, BW_ELITE_STATION);
    size_t size = memory[(uint16_t)(blueprint + BLUEPRINT_HEAP_SIZE)];
    return elite_is_in_safe_zone(bubble) && size <= BW_ELITE_STATION_HEAP ? size : 0;
}

static void write_rate(uint8_t *memory, uint16_t rate_address, uint16_t magnitude_address,
                       uint16_t sign_address, uint8_t rate) {
    memory[rate_address] = rate;
    memory[magnitude_address] = rate & MAGNITUDE8;
    memory[sign_address] = rate & SIGN8;
    memory[sign_address + 1] = ~rate & SIGN8;
}

static void write_heaps(const bw_elite_bubble *bubble, const elite_symbol_table *symbols,
                        uint8_t *memory) {
    const elite_version *version = elite_get_version(bubble);
    memcpy(memory + bubble->heap_bottom,
           bubble->heap + elite_get_heap_index(version, bubble->heap_bottom),
           version->heap_top - bubble->heap_bottom);
    memcpy(memory + version->station_heap, bubble->station_heap,
           get_station_heap_size(bubble, symbols, memory));
}

/* The NES flags the scanner sprites that are in use. */
static void write_scanner_numbers(const bw_elite_bubble *bubble, uint8_t *used_flags) {
    memset(used_flags + 1, 0, SCANNER_NUMBERS);
    for (unsigned slot = 0; slot < bwi_elite_count_occupied_slots(bubble); slot++) {
        unsigned number = get_low_byte(bubble->ships[slot].heap);
        if (number && number <= SCANNER_NUMBERS)
            used_flags[number] = 0xff;
    }
}

void bwi_elite_write_bubble_memory(const bw_elite_bubble *bubble, const elite_symbol_table *symbols,
                                   uint8_t *memory) {
    const elite_version *version = elite_get_version(bubble);
    bw_elite_read_memory(bubble, version->slot_table, memory + version->slot_table,
                         version->slot_count + 1U);
    for (unsigned slot = 0; slot < version->slot_count; slot++)
        bwi_elite_encode_block(version, &bubble->ships[slot],
                               memory + bwi_elite_get_ship_block_address(symbols, slot));
    for (unsigned number = 1; version->types[number - 1]; number++)
        memory[symbols->counts + number] =
            (uint8_t)bwi_elite_count_type(bubble, version->types[number - 1]);
    if (symbols->junk)
        memory[symbols->junk] = (uint8_t)bwi_elite_count_junk(bubble);
    if (version->heap_top)
        write_heaps(bubble, symbols, memory);
    else
        write_scanner_numbers(bubble, memory + symbols->scanner_numbers);

    bwi_write_mapped_fields(MAKE_MAP(symbols, bubble_mappings), bubble, memory);
    memcpy(memory + symbols->random, bubble->random, sizeof bubble->random);
    write_rate(memory, symbols->roll, symbols->roll_size, symbols->roll_signs,
               elite_get_roll_rate(&bubble->player));
    write_rate(memory, symbols->pitch, symbols->pitch_size, symbols->pitch_signs,
               elite_get_pitch_rate(&bubble->player));
}

static void read_heaps(bw_elite_bubble *bubble, const elite_symbol_table *symbols,
                       const uint8_t *memory) {
    const elite_version *version = elite_get_version(bubble);
    memset(bubble->heap, 0, sizeof bubble->heap);
    memset(bubble->station_heap, 0, sizeof bubble->station_heap);
    unsigned size = (unsigned)version->heap_top - bubble->heap_bottom;
    if (size > BW_ELITE_HEAP_BYTES)
        return;
    memcpy(bubble->heap + BW_ELITE_HEAP_BYTES - size, memory + bubble->heap_bottom, size);
    bwi_elite_transfer_bytes(bubble, bubble->heap_bottom, version->heap_top, true);
    memcpy(bubble->station_heap, memory + version->station_heap,
           get_station_heap_size(bubble, symbols, memory));
}

static bool are_counts_consistent(const bw_elite_bubble *bubble, const elite_symbol_table *symbols,
                                  const uint8_t *memory) {
    const uint8_t *types = elite_get_version(bubble)->types;
    for (unsigned number = 1; types[number - 1]; number++)
        if (memory[symbols->counts + number] != bwi_elite_count_type(bubble, types[number - 1]))
            return false;
    return !symbols->junk || memory[symbols->junk] == bwi_elite_count_junk(bubble);
}

bool bwi_elite_read_bubble_memory(bw_elite_bubble *bubble, const elite_symbol_table *symbols,
                                  const uint8_t *memory) {
    const elite_version *version = elite_get_version(bubble);
    for (unsigned slot = 0; slot < version->slot_count; slot++) {
        bubble->slots[slot] = bwi_elite_number_to_type(version, memory[version->slot_table + slot]);
        bubble->ships[slot] = bwi_elite_decode_block(
            version, memory + bwi_elite_get_ship_block_address(symbols, slot));
    }
    bwi_read_mapped_fields(MAKE_MAP(symbols, bubble_mappings), bubble, memory);
    memcpy(bubble->random, memory + symbols->random, sizeof bubble->random);
    bwi_elite_set_rates(&bubble->player, memory[symbols->roll], memory[symbols->pitch]);
    if (version->heap_top)
        read_heaps(bubble, symbols, memory);
    return are_counts_consistent(bubble, symbols, memory);
}

/* Returns how many words of the vertex table can be used. In a version with few ship types the
 * remainder is stale stack data from the loader. */
static unsigned count_vertex_words(const elite_symbol_table *symbols, const uint8_t *memory) {
    enum { MIN_VERTEX_COUNT = 9 };
    const elite_version *version = &bwi_elite_versions[symbols->version];
    unsigned max_count = version->has_traits ? BW_ELITE_MAX_VERTICES : MIN_VERTEX_COUNT;
    for (const uint8_t *type = version->types; *type; type++) {
        uint16_t size_address =
            bwi_elite_get_blueprint_address(symbols, memory, *type) + BLUEPRINT_VERTEX_BYTES;
        unsigned count = memory[size_address] / BLUEPRINT_VERTEX_SIZE;
        max_count = count > max_count ? count : max_count;
    }
    return 2 * max_count;
}

void bwi_elite_write_game_memory(const bw_elite_game *game, const elite_symbol_table *symbols,
                                 uint8_t *memory) {
    const bw_elite_bubble *bubble = &game->bubble;
    bwi_elite_write_bubble_memory(bubble, symbols, memory);
    memcpy(memory + elite_get_version(bubble)->station_heap, bubble->station_heap,
           sun_row_counts[symbols->version]);
    bwi_write_mapped_fields(MAKE_MAP(symbols, flight_mappings), game, memory);
    const address_mapping vertices[] = {make_vertex_mapping(COUNT_OF(game->vertex_residue))};
    bwi_write_mapped_fields(MAKE_MAP(symbols, vertices), game, memory);
    for (unsigned n = 0; n < elite_get_rules(game)->dust_count; n++)
        bwi_write_mapped_fields(MAKE_MAP(symbols, dust_mappings), &game->dust[n], memory + 1 + n);
    bwi_elite_write_chart(game, symbols, memory);
    bwi_elite_write_channels(game, symbols, memory);
    /* A launch leaves these inconsistent with the rates until the next pass. */
    memory[symbols->roll_signs] = bubble->player.zero_roll_negative ? SIGN8 : 0;
    memory[symbols->pitch_signs] = bubble->player.zero_pitch_negative ? SIGN8 : 0;
    memory[symbols->escape_pod] = game->escape_pod ? BW_ELITE_FITTED : 0;
    memory[symbols->galactic_drive] = game->galactic_drive ? BW_ELITE_FITTED : 0;
    if (bwi_elite_styles[symbols->version].sends_lines)
        memory[symbols->swaps] = game->swap_residue;
    if (symbols->ship_file)
        memory[symbols->ship_file] = (uint8_t)('A' + bubble->ship_set);
    if (symbols->witchspace) {
        memory[symbols->dust_count] = (uint8_t)elite_get_dust_count(game);
        memory[symbols->witchspace] = elite_is_in_witchspace(bubble) ? 0xff : 0;
    }
}

bool bwi_elite_read_game_memory(bw_elite_game *game, const elite_symbol_table *symbols,
                                const uint8_t *memory) {
    bw_elite_bubble *bubble = &game->bubble;
    unsigned dust_count = elite_get_rules(game)->dust_count;
    uint8_t ship_set = (uint8_t)(memory[symbols->ship_file] - 'A');
    if (symbols->ship_file && ship_set < ELITE_SHIP_SET_COUNT)
        bubble->ship_set = ship_set;
    bool is_consistent = bwi_elite_read_bubble_memory(bubble, symbols, memory);
    memcpy(bubble->station_heap, memory + elite_get_version(bubble)->station_heap,
           sun_row_counts[symbols->version]);
    bwi_read_mapped_fields(MAKE_MAP(symbols, flight_mappings), game, memory);
    const address_mapping vertices[] = {make_vertex_mapping(count_vertex_words(symbols, memory))};
    bwi_read_mapped_fields(MAKE_MAP(symbols, vertices), game, memory);
    for (unsigned n = 0; n < dust_count; n++)
        bwi_read_mapped_fields(MAKE_MAP(symbols, dust_mappings), &game->dust[n], memory + 1 + n);
    game->mis_jumped = symbols->witchspace && memory[symbols->witchspace] &&
                       memory[symbols->dust_count] < dust_count;
    if (bwi_elite_styles[symbols->version].sends_lines)
        game->swap_residue = memory[symbols->swaps];
    bwi_elite_read_chart(game, symbols, memory);
    bwi_elite_read_channels(game, symbols, memory);
    bubble->player.zero_roll_negative = memory[symbols->roll_signs] != 0;
    bubble->player.zero_pitch_negative = memory[symbols->pitch_signs] != 0;
    return is_consistent;
}
