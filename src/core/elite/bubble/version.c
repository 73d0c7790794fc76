#include "core/elite/bubble/version.h"

#include "core/elite/bubble/types.h"

/* The lists are padded to one length, so that a search needs no branches. */
enum { TYPE_LIST_LENGTH = 48 };

const char *const bwi_elite_version_names[] = {"cassette", "disc", "electron", "master",
                                               "6502sp",   "nes",  nullptr};
const char *const bwi_elite_view_names[] = {"front", "rear", "left", "right", nullptr};

static const uint8_t cassette_types[TYPE_LIST_LENGTH] = {BW_ELITE_SIDEWINDER,
                                                         BW_ELITE_VIPER,
                                                         BW_ELITE_MAMBA,
                                                         BW_ELITE_PYTHON,
                                                         BW_ELITE_COBRA_MK3_HUNTER,
                                                         BW_ELITE_THARGOID,
                                                         BW_ELITE_COBRA_MK3_TRADER,
                                                         BW_ELITE_STATION,
                                                         BW_ELITE_MISSILE,
                                                         BW_ELITE_ASTEROID,
                                                         BW_ELITE_CANISTER,
                                                         BW_ELITE_THARGON,
                                                         BW_ELITE_ESCAPE_POD,
                                                         0};

static const uint8_t electron_types[TYPE_LIST_LENGTH] = {BW_ELITE_SIDEWINDER,
                                                         BW_ELITE_VIPER,
                                                         BW_ELITE_MAMBA,
                                                         BW_ELITE_PYTHON,
                                                         BW_ELITE_COBRA_MK3_HUNTER,
                                                         BW_ELITE_COBRA_MK3_TRADER,
                                                         BW_ELITE_STATION,
                                                         BW_ELITE_MISSILE,
                                                         BW_ELITE_ASTEROID,
                                                         BW_ELITE_CANISTER,
                                                         BW_ELITE_ESCAPE_POD,
                                                         0};

/* Up to the Constrictor, the later versions number their types as bw_elite_type does. */
#define SHARED_TYPES                                                                               \
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, \
        27, 28, 29, 30, 31

static const uint8_t disc_types[TYPE_LIST_LENGTH] = {SHARED_TYPES, 0};
static const uint8_t master_types[TYPE_LIST_LENGTH] = {SHARED_TYPES, BW_ELITE_COUGAR, BW_ELITE_DODO,
                                                       0};
static const uint8_t second_processor_types[TYPE_LIST_LENGTH] = {SHARED_TYPES, BW_ELITE_LOGO,
                                                                 BW_ELITE_COUGAR, BW_ELITE_DODO, 0};

const elite_version bwi_elite_versions[BW_ELITE_VERSIONS] = {
    [BW_ELITE_CASSETTE] =
        {
            .slot_count = 12,
            .block_size = 36,
            .block_stride = 36,
            .slot_table = 0x0d40,
            .address_table = 0x1848,
            .first_block = 0x0900,
            .heap_top = 0x0d3f,
            .station_heap = 0x0d66,
            .types = cassette_types,
            .blueprint_set = ELITE_CASSETTE_BLUEPRINTS,
            .multiplier = ELITE_SHIFT_AND_ADD,
            .message_ticks = 22,
            .tactics = {.max_police = 4, .police_ai = 0xf1},
            .rules = &bwi_elite_cassette_rules,
        },
    [BW_ELITE_DISC] =
        {
            .slot_count = 12,
            .block_size = 37,
            .block_stride = 37,
            .slot_table = 0x0311,
            .address_table = 0x1695,
            .first_block = 0x0900,
            .heap_top = 0x0cff,
            .station_heap = 0x0e00,
            .types = disc_types,
            .blueprint_set = ELITE_DISC_BLUEPRINTS,
            .multiplier = ELITE_SHIFT_AND_ADD,
            .message_ticks = 22,
            .body_traits = {{0x00, 0x00, 0x0a}, {0x28, 0x09, 0x67}},
            .has_traits = true,
            .has_ship_sets = true,
            .tactics = {.max_police = 4,
                        .police_ai = 0xf1,
                        .trader_course_threshold = 100,
                        .launches_drop_traits = true,
                        .missiles_use_traits = true},
            .rules = &bwi_elite_disc_rules,
        },
    [BW_ELITE_ELECTRON] =
        {
            .slot_count = 12,
            .block_size = 36,
            .block_stride = 36,
            .slot_table = 0x0be0,
            .address_table = 0x15f1,
            .first_block = 0x0900,
            .heap_top = 0x0bdf,
            .station_heap = 0x0c08,
            .types = electron_types,
            .blueprint_set = ELITE_CASSETTE_BLUEPRINTS,
            .multiplier = ELITE_SHIFT_AND_ADD,
            .message_ticks = 22,
            .sun_is_static = true,
            .ecm_runs_twice = true,
            .tactics = {.max_police = 3, .police_ai = 0xe1},
            .rules = &bwi_elite_electron_rules,
        },
    [BW_ELITE_MASTER] =
        {
            .slot_count = 12,
            .block_size = 37,
            .block_stride = 37,
            .slot_table = 0x0e41,
            .address_table = 0x3579,
            .first_block = 0x0400,
            .heap_top = 0x0800,
            .station_heap = 0x107e,
            .types = master_types,
            .blueprint_set = ELITE_LATER_BLUEPRINTS,
            .multiplier = ELITE_LOGARITHMS,
            .message_ticks = 20,
            .body_traits = {{0x24, 0x4f, 0x21}},
            .has_traits = true,
            .dodo_by_tech_level = true,
            .hermit_is_junk = true,
            .constrictor_scores = true,
            .fractional_kills = true,
            .sound_keeps_carry = true,
            .tactics = {.max_police = 6,
                        .police_ai = 0xf1,
                        .trader_course_threshold = 50,
                        .hermit_traits = BW_ELITE_HOSTILE | BW_ELITE_INNOCENT,
                        .hermits_launch = true,
                        .anacondas_carry_sidewinders = true,
                        .bailing_drops_traits = true,
                        .steers_after_hit = true},
            .rules = &bwi_elite_master_rules,
        },
    [BW_ELITE_6502SP] =
        {
            .slot_count = 20,
            .block_size = 37,
            .block_stride = 37,
            .slot_table = 0x0852,
            .address_table = 0x1a76,
            .first_block = 0x8200,
            .heap_top = 0xcfff,
            .station_heap = 0x0d00,
            .types = second_processor_types,
            .blueprint_set = ELITE_LATER_BLUEPRINTS,
            .multiplier = ELITE_FINE_LOGARITHMS,
            .message_ticks = 22,
            .body_traits = {{0x0c, 0x2c, 0x28}},
            .has_traits = true,
            .dodo_by_tech_level = true,
            .hermit_is_junk = true,
            .tactics = {.max_police = 7,
                        .police_ai = 0xf1,
                        .trader_course_threshold = 50,
                        .hermits_launch = true,
                        .anacondas_carry_sidewinders = true,
                        .missiles_use_traits = true},
            .rules = &bwi_elite_second_processor_rules,
        },
    [BW_ELITE_NES] =
        {
            .slot_count = 8,
            .block_size = 38,
            .block_stride = 42,
            .slot_table = 0x036a,
            .address_table = 0xce7e,
            .first_block = 0x0600,
            .types = master_types,
            .blueprint_set = ELITE_LATER_BLUEPRINTS,
            .multiplier = ELITE_FINE_LOGARITHMS,
            .message_ticks = 10,
            .has_traits = true,
            .dodo_by_tech_level = true,
            .hermit_is_junk = true,
            .constrictor_scores = true,
            .fractional_kills = true,
            .sound_keeps_carry = true,
            .nes_flight_loop = true,
            .tactics = {.max_police = 4,
                        .police_ai = 0xf1,
                        .trader_course_threshold = 50,
                        .hermit_traits = BW_ELITE_HOSTILE | BW_ELITE_INNOCENT,
                        .hermits_launch = true,
                        .anacondas_carry_sidewinders = true,
                        .bailing_drops_traits = true},
        },
};

static bool is_valid_body(unsigned type) {
    return type == BW_ELITE_SUN || elite_is_planet(type);
}

unsigned bw_elite_type_number(bw_elite_version version, bw_elite_type type) {
    if ((unsigned)version >= BW_ELITE_VERSIONS)
        return 0;
    if (is_valid_body(type))
        return type;
    if (type == BW_ELITE_EMPTY || (unsigned)type >= BW_ELITE_SHIP_TYPES)
        return 0;
    const uint8_t *types = bwi_elite_versions[version].types;
    uint8_t number = 0;
    for (uint8_t index = 0; index < (uint8_t)TYPE_LIST_LENGTH; index++)
        number |= types[index] == (uint8_t)type ? (uint8_t)(index + 1) : 0;
    return number;
}

uint8_t bwi_elite_number_to_type(const elite_version *version, unsigned number) {
    if (is_valid_body(number))
        return (uint8_t)number;
    for (unsigned index = 0; version->types[index]; index++)
        if (index + 1 == number)
            return version->types[index];
    return BW_ELITE_EMPTY;
}
