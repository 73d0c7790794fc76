#include "original/loader/exile/tables.h"

#include "core/exile/landscape/level_data.h"
#include "core/exile/physics/types.h"

#include <string.h>

enum { START = 0x0100, UPPER_HALF = 0x3e75, SIDEWAYS_START = 0x99ec, SIDEWAYS_END = 0xc000 };

enum {
    SHEET_SIZE = EXILE_SHEET_ROWS * EXILE_SHEET_ROW_BYTES,
    SPRITE_SIZES_OFFSET = EXILE_MAP_SIZE + SHEET_SIZE,
    ART_SIZE = SPRITE_SIZES_OFFSET + 4 * BW_EXILE_SPRITES,
    ENHANCED_MAP = 0xafec,
    STANDARD_MAP = 0x4fec
};

/* A patch may have changed some values, so a three-quarters match is accepted. */
static bool matches_table(const uint8_t *table, const uint8_t *expected, size_t stride,
                          unsigned count) {
    unsigned mismatch_count = 0;
    for (unsigned i = 0; i < count; i++)
        if (table[i] != expected[i * stride] && ++mismatch_count > 2 + i / 4)
            return false;
    return true;
}

bool bwi_exile_has_type_table(const uint8_t *bytes, size_t size) {
    for (size_t offset = 0;
         offset + BW_EXILE_TYPES <= size && offset + BW_EXILE_TYPES <= EXILE_TYPE_TABLE_MAX_END;
         offset++)
        if (matches_table(bytes + offset, &bwi_exile_types->sprite, sizeof *bwi_exile_types,
                          BW_EXILE_TYPES))
            return true;
    return false;
}

static bool is_traits(const uint8_t *table) {
    return matches_table(table, &bwi_exile_types->traits, sizeof *bwi_exile_types, BW_EXILE_TYPES);
}

/* The markers' ranges increase from the first site to the last. */
static bool is_sites(const uint8_t *table) {
    for (unsigned marker = 0; marker < EXILE_MARKERS; marker++)
        if (table[marker] >= table[marker + 1])
            return false;
    return table[0] == 0 && table[EXILE_MARKERS] == EXILE_SITES - 1;
}

/* A position has the weapons' energy costs, followed by the object types with the player first. */
static bool is_position(const uint8_t *table) {
    enum { COSTS = 0x62 };
    static const uint8_t costs_and_player[] = {1, 6, 16, 255, 50, 0, BW_EXILE_PLAYER};
    return memcmp(table + COSTS, costs_and_player, sizeof costs_and_player) == 0;
}

/* Exactly SWITCH_COUNT non-empty lists fill the table. */
static bool is_switch_lists(const uint8_t *table) {
    enum { SWITCH_COUNT = 24 };
    if (table[0] || table[EXILE_SWITCH_LIST_SIZE - 1])
        return false;
    unsigned list_count = 0;
    for (unsigned i = 0; i + 1 < EXILE_SWITCH_LIST_SIZE; i++) {
        if (!table[i] && !table[i + 1])
            return false;
        list_count += !table[i];
    }
    return list_count == SWITCH_COUNT;
}

static bool is_slope_limits(const uint8_t *table) {
    static const uint8_t expected_limits[] = {50, 128, 128, 32, 32, 32, 128};
    return memcmp(table, expected_limits, sizeof expected_limits) == 0;
}

/* Matches the map and the sprite sheet by the sprite sizes that follow them. */
static bool is_art(const uint8_t *table) {
    return matches_table(table + SPRITE_SIZES_OFFSET, &bwi_exile_sprite_sizes->width,
                         sizeof *bwi_exile_sprite_sizes, BW_EXILE_SPRITES);
}

enum { TRAITS, SITES, POSITION, SWITCH_LISTS, SLOPE_LIMITS, ART, DESTINATIONS, TABLE_COUNT };

static const struct {
    uint16_t address[2]; /* in each edition, by game_id */
    uint16_t size;
    bool (*matches)(const uint8_t *table);
} tables[TABLE_COUNT] = {
    [TRAITS] = {{0x0354, 0x0354}, 0x100, is_traits},
    [SITES] = {{0x05d3, 0x05d3}, EXILE_POSITION_ADDRESS - 0x05d3, is_sites},
    [POSITION] = {{EXILE_POSITION_ADDRESS, EXILE_POSITION_ADDRESS},
                  EXILE_POSITION_SIZE,
                  is_position},
    [SWITCH_LISTS] = {{0xa5f1, 0x4958}, EXILE_SWITCH_LIST_SIZE, is_switch_lists},
    [SLOPE_LIMITS] = {{0x39c9, 0x3962}, 0x100, is_slope_limits},
    [ART] = {{ENHANCED_MAP, STANDARD_MAP}, ART_SIZE, is_art},
    [DESTINATIONS] = {{0x31b1, 0x314a}, 2 * EXILE_DESTINATIONS},
};

/* The destinations have no recognisable structure, so they are located from the code that copies
 * one's x and y to an object. */
static size_t find_destinations(const uint8_t *bytes, size_t size) {
    enum { LDA_ABSOLUTE_X = 0xbd, STA_ABSOLUTE_Y = 0x99, LENGTH = 12, TARGET_SPACING = 0x20 };
    for (const uint8_t *code = bytes; code + LENGTH <= bytes + size; code++) {
        uint32_t source = read_little_endian(code + 1, 2),
                 destination = read_little_endian(code + 4, 2);
        if (code[0] == LDA_ABSOLUTE_X && code[3] == STA_ABSOLUTE_Y && code[6] == LDA_ABSOLUTE_X &&
            code[9] == STA_ABSOLUTE_Y &&
            read_little_endian(code + 7, 2) == source + EXILE_DESTINATIONS &&
            read_little_endian(code + 10, 2) == destination + TARGET_SPACING && source >= START)
            return source - START;
    }
    return size;
}

/* Returns whether every table was located. */
static bool locate_tables(const uint8_t *bytes, size_t size, size_t offsets[TABLE_COUNT]) {
    for (int n = 0; n < TABLE_COUNT; n++) {
        size_t offset = tables[n].matches ? 0 : find_destinations(bytes, size);
        while (offset + tables[n].size <= size && tables[n].matches &&
               !tables[n].matches(bytes + offset))
            offset++;
        if (offset + tables[n].size > size)
            return false;
        offsets[n] = offset;
    }
    return true;
}

unsigned bwi_exile_find_tables(const uint8_t *bytes, size_t size, matched_file *result) {
    /* The enhanced edition's extra code puts its map later in the file. */
    enum {
        EDITION_THRESHOLD = (STANDARD_MAP + ENHANCED_MAP - SIDEWAYS_START + UPPER_HALF) / 2 - START
    };
    size_t offsets[TABLE_COUNT];
    if (size > GAME_MEMORY_SIZE - START || !locate_tables(bytes, size, offsets))
        return 0;
    game_id edition = offsets[ART] > EDITION_THRESHOLD ? GAME_EXILE_ENHANCED : GAME_EXILE_STANDARD;
    *result = (matched_file){edition, ROLE_CODE, {0}, bytes, size};
    return TABLE_COUNT;
}

static bool is_table_at_address(const uint8_t *memory, int table, game_id edition) {
    return tables[table].matches(memory + tables[table].address[edition]);
}

bool bwi_exile_is_running(const uint8_t *memory, game_id *edition, bool *has_art) {
    for (game_id id = 0; is_exile(id); id++) {
        if (is_table_at_address(memory, TRAITS, id) && is_table_at_address(memory, SITES, id) &&
            is_table_at_address(memory, SLOPE_LIMITS, id)) {
            *edition = id;
            *has_art = is_table_at_address(memory, ART, id);
            return true;
        }
    }
    return false;
}

void bwi_exile_set_art_addresses(game_image *image) {
    image->map_address = tables[ART].address[image->id];
    image->sprites_address = image->map_address + EXILE_MAP_SIZE;
}

/* Original: &7200 in the standard edition's file, &7690 in the enhanced one's. */
void bwi_exile_load_file(game_image *image, const uint8_t *bytes, size_t size) {
    enum { HELD_OBJECT = 0xdd, PLAYER_ANGLE = 0xde };
    uint8_t *memory = image->memory;
    memcpy(memory + START, bytes, size);
    memory[HELD_OBJECT] = 0xff;
    memory[PLAYER_ANGLE] = 0xc0;
    if (image->id == GAME_EXILE_ENHANCED)
        memcpy(memory + SIDEWAYS_START, memory + UPPER_HALF, SIDEWAYS_END - SIDEWAYS_START);
    bwi_exile_set_art_addresses(image);
}

void bwi_exile_load_tables(game_image *image, const uint8_t *bytes, size_t size) {
    size_t offsets[TABLE_COUNT] = {0};
    bwi_exile_load_file(image, bytes, size);
    bool is_located = locate_tables(bytes, size, offsets);
    for (int n = 0; is_located && n < TABLE_COUNT; n++)
        memcpy(image->memory + tables[n].address[image->id], bytes + offsets[n], tables[n].size);
}
