#include "core/elite/bubble/types.h"

enum {
    TRADER = BW_ELITE_TRADER,
    HUNTER = BW_ELITE_BOUNTY_HUNTER,
    HOSTILE = BW_ELITE_HOSTILE,
    PIRATE = BW_ELITE_PIRATE,
    INNOCENT = BW_ELITE_INNOCENT,
    COP = BW_ELITE_COP,
    POD = BW_ELITE_GONE
};

enum { MAX_LASER = 31, MAX_CANISTERS = 15, MAX_SCOOPED_AS = 15 };

/* In the order of bw_elite_type, with the later versions' values. A blueprint is heap size,
 * maximum speed, energy, missiles, laser, canisters, scooped_as, traits, target area and bounty. */
/* clang-format off */
static const struct {
    const char *name;
    uint16_t kill_points;
    bw_elite_blueprint blueprint;
} ship_types[BW_ELITE_SHIP_TYPES] = {
    {nullptr},
    {"missile",           149, { 85, 44,   2, 0, 0,  0,  0, 0, 1600, 0}},
    {"station",             0, { 89,  0, 240, 6, 0,  0,  0, 0, 25600, 0}},
    {"escape-pod",         16, { 29,  8,  17, 0, 0,  0,  2, TRADER, 256, 0}},
    {"plate",              10, { 21, 16,  16, 0, 0,  0,  8, 0, 100, 0}},
    {"canister",           10, { 53, 15,  17, 0, 0,  0,  0, 0, 400, 0}},
    {"boulder",             6, { 49, 30,  20, 0, 0,  0,  0, 0, 900, 1}},
    {"asteroid",            8, { 69, 30,  60, 0, 0,  0,  0, 0, 6400, 5}},
    {"splinter",           10, { 29, 10,  20, 0, 0,  0, 11, 0, 256, 0}},
    {"shuttle",            16, {113,  8,  32, 0, 0, 15,  0, TRADER | INNOCENT, 2500, 0}},
    {"transporter",        17, {149, 10,  32, 0, 0,  0,  0, TRADER | INNOCENT | COP, 2500, 0}},
    {"cobra-mk3-trader",  234, {157, 28, 150, 3, 2,  3,  0, INNOCENT | POD, 9025, 0}},
    {"python",            170, { 89, 20, 250, 3, 3,  5,  0, INNOCENT | POD, 6400, 0}},
    {"boa",               213, { 93, 24, 250, 4, 3,  5,  0, INNOCENT | POD, 4900, 0}},
    {"anaconda",          256, { 93, 14, 252, 7, 7,  7,  0, TRADER | INNOCENT | POD, 10000, 0}},
    {"rock-hermit",        85, { 69, 30, 180, 2, 0,  7,  0, TRADER | INNOCENT | POD, 6400, 0}},
    {"viper",              26, { 81, 32, 140, 1, 2,  0,  0, HUNTER | COP | POD, 5625, 0}},
    {"sidewinder",         85, { 65, 37,  70, 0, 2,  0,  0, HOSTILE | PIRATE, 4225, 50}},
    {"mamba",             128, { 97, 30,  90, 2, 2,  1,  0, HOSTILE | PIRATE | POD, 4900, 150}},
    {"krait",              85, { 89, 30,  80, 0, 2,  1,  0, HOSTILE | PIRATE | POD, 3600, 100}},
    {"adder",              90, {101, 24,  85, 0, 2,  0,  0, HOSTILE | PIRATE | POD, 2500, 40}},
    {"gecko",              85, { 69, 30,  70, 0, 2,  0,  0, HOSTILE | PIRATE, 9801, 55}},
    {"cobra-mk1",         170, { 73, 26,  90, 2, 2,  3,  0, HOSTILE | PIRATE | POD, 9801, 75}},
    {"worm",               50, { 77, 23,  30, 0, 1,  0,  0, TRADER | HOSTILE, 9801, 0}},
    {"cobra-mk3-pirate",  298, {157, 28, 150, 2, 2,  1,  0, HOSTILE | PIRATE | POD, 9025, 175}},
    {"asp-mk2",           277, {105, 40, 150, 1, 5,  0,  0, HOSTILE | PIRATE | POD, 3600, 200}},
    {"python-pirate",     298, { 89, 20, 250, 3, 3,  2,  0, HOSTILE | PIRATE | POD, 6400, 200}},
    {"fer-de-lance",      320, {109, 30, 160, 2, 2,  0,  0, HUNTER | POD, 1600, 0}},
    {"moray",             192, { 73, 25, 100, 0, 2,  1,  0, HOSTILE | PIRATE, 900, 50}},
    {"thargoid",          682, {105, 39, 240, 6, 2,  0,  0, HOSTILE | PIRATE, 9801, 500}},
    {"thargon",            33, { 69, 30,  20, 0, 2,  0, 15, HOSTILE, 1600, 50}},
    {"constrictor",      1365, { 81, 36, 252, 4, 6,  3,  0, HOSTILE, 4225, 0}},
    {"logo",                0, {153, 36, 252, 0, 0,  0,  0, 0, 9801, 0}},
    {"cougar",           1365, {105, 40, 252, 4, 6,  3,  0, INNOCENT, 4900, 0}},
    {"dodo",                0, {101,  0, 240, 0, 0,  0,  0, 0, 32400, 0}},
    {"cobra-mk3-hunter",    0, {157, 28, 150, 3, 2,  3,  0, 0, 9025, 0}},
};
/* clang-format on */

/* Bit n is set if that ship file has type n. */
static const uint32_t ship_sets[ELITE_SHIP_SET_COUNT] = {
    0x090f103e, 0x009d087e, 0x600b29ae, 0x606309ae, 0x006f087e, 0x00232c6e, 0x801d087e, 0x010b13ae,
    0x051f003e, 0x016f003e, 0x106319ae, 0x0887482e, 0x017f0026, 0x022b09ae, 0x044d09be, 0x020b09fe};

const char *bw_elite_type_name(int type) {
    switch (type) {
    case BW_ELITE_PLANET:
        return "planet";
    case BW_ELITE_SUN:
        return "sun";
    case BW_ELITE_PLANET_CRATER:
        return "planet-crater";
    default:
        return (unsigned)type < BW_ELITE_SHIP_TYPES ? ship_types[type].name : nullptr;
    }
}

unsigned bwi_elite_get_kill_points(unsigned type) {
    return type < BW_ELITE_SHIP_TYPES ? ship_types[type].kill_points : 0;
}

bool bwi_elite_is_in_ship_set(unsigned ship_set, unsigned type) {
    return ship_set < ELITE_SHIP_SET_COUNT && type <= BW_ELITE_CONSTRICTOR &&
           ship_sets[ship_set] >> type & 1;
}

bool bwi_elite_has_dodo(const bw_elite_bubble *bubble) {
    const elite_version *version = elite_get_version(bubble);
    if (version->has_ship_sets)
        return bubble->ship_set & 1;
    return version->dodo_by_tech_level && bubble->tech_level >= ELITE_DODO_TECH_LEVEL;
}

unsigned bwi_elite_get_model_type(const bw_elite_bubble *bubble, unsigned type) {
    return type == BW_ELITE_STATION && bwi_elite_has_dodo(bubble) ? BW_ELITE_DODO : type;
}

/* Returns the type whose blueprint `type` uses. The NES selects the dodo only after it has
 * filled in the station's block. */
static unsigned get_blueprint_type(const bw_elite_bubble *bubble, unsigned type) {
    return elite_get_version(bubble)->nes_flight_loop ? type
                                                      : bwi_elite_get_model_type(bubble, type);
}

static void apply_cassette_overrides(unsigned type, bw_elite_blueprint *blueprint) {
    blueprint->traits = 0;
    blueprint->scooped_as = 0;
    if (type == BW_ELITE_VIPER) {
        blueprint->energy = 120;
    } else if (type == BW_ELITE_PYTHON) {
        blueprint->canisters = 3;
        blueprint->target_area = 14400;
        blueprint->bounty = 200;
    }
}

static void apply_disc_overrides(unsigned type, bw_elite_blueprint *blueprint) {
    if (type == BW_ELITE_VIPER)
        blueprint->energy = 100;
    else if (type == BW_ELITE_WORM)
        blueprint->traits = HOSTILE;
}

static void load_built_in_blueprint(unsigned version, unsigned type,
                                    bw_elite_blueprint *blueprint) {
    *blueprint = ship_types[type].blueprint;
    unsigned blueprint_set = bwi_elite_versions[version].blueprint_set;
    if (blueprint_set == ELITE_LATER_BLUEPRINTS)
        return;
    blueprint->heap_size -= 4; /* the later versions' heaps hold one more line */
    if (blueprint_set == ELITE_DISC_BLUEPRINTS)
        apply_disc_overrides(type, blueprint);
    else
        apply_cassette_overrides(type, blueprint);
}

bw_elite_blueprint bwi_elite_get_built_in_blueprint(unsigned version, unsigned type) {
    bw_elite_blueprint blueprint;
    load_built_in_blueprint(version, type, &blueprint);
    return blueprint;
}

static const bw_elite_blueprint *get_custom_blueprint(const bw_elite_bubble *bubble,
                                                      const bw_elite_data *data, unsigned type) {
    return data ? data->blueprints[get_blueprint_type(bubble, type)] : nullptr;
}

void bwi_elite_load_blueprint(const bw_elite_bubble *bubble, const bw_elite_data *data,
                              unsigned type, bw_elite_blueprint *blueprint) {
    if (type == BW_ELITE_EMPTY || type >= BW_ELITE_SHIP_TYPES) {
        *blueprint = (bw_elite_blueprint){0};
        return;
    }
    const bw_elite_blueprint *custom = get_custom_blueprint(bubble, data, type);
    if (custom)
        *blueprint = *custom;
    else
        load_built_in_blueprint(bubble->version, get_blueprint_type(bubble, type), blueprint);
}

bool bwi_elite_has_blueprint(const bw_elite_bubble *bubble, const bw_elite_data *data,
                             unsigned type) {
    return !elite_get_version(bubble)->has_ship_sets ||
           bwi_elite_is_in_ship_set(bubble->ship_set, type) ||
           get_custom_blueprint(bubble, data, type);
}

bool bwi_elite_is_blueprint_valid(const bw_elite_blueprint *blueprint, unsigned type) {
    return blueprint->heap_size >= ELITE_MIN_HEAP_SIZE && blueprint->heap_size % 4 == 1 &&
           (type != BW_ELITE_STATION || blueprint->heap_size <= BW_ELITE_STATION_HEAP) &&
           blueprint->missiles <= BW_ELITE_MISSILES && blueprint->laser <= MAX_LASER &&
           blueprint->canisters <= MAX_CANISTERS && blueprint->scooped_as <= MAX_SCOOPED_AS;
}

bool bw_elite_figures(const bw_elite_bubble *bubble, const bw_elite_data *data, bw_elite_type type,
                      bw_elite_blueprint *blueprint) {
    if (elite_is_body(type) || !bw_elite_type_number(bubble->version, type) ||
        !bwi_elite_has_blueprint(bubble, data, type))
        return false;
    *blueprint = elite_get_blueprint(bubble, data, type);
    return true;
}
