/* Reading and writing the keys that only a flight has. */
#include "core/elite/flight/fields.h"
#include "core/elite/flight/flight.h"
#include "core/elite/flight/galaxy.h"
#include "util/parse.h"
#include "world/elite/game.h"
#include "world/fields.h"

#include <string.h>

enum { LARGE_HOLD_LIMIT = 37 };

/* Sets the galaxy and system of `start` to the first system named `value` in `first_galaxy` to
 * `last_galaxy`. A few names occur twice. */
static void find_system(const json *value, unsigned first_galaxy, unsigned last_galaxy,
                        elite_start_options *start) {
    const char *name = bwi_json_read_string(value, "");
    suggestion match = {.input_text = name};
    char nearest[sizeof((bw_elite_system){0}).name];
    for (start->galaxy = first_galaxy; start->galaxy <= last_galaxy; start->galaxy++) {
        elite_seeds seeds = bwi_elite_get_system_seeds(start->galaxy, 0);
        for (start->system = 0; start->system < BW_ELITE_SYSTEMS; start->system++) {
            bw_elite_system system = bwi_elite_seeds_to_system(seeds);
            if (bwi_is_same_name(system.name, name))
                return;
            bwi_suggestion_add_candidate(&match, system.name);
            if (match.best_match == system.name)
                match.best_match = memcpy(nearest, system.name, sizeof nearest);
            bwi_elite_advance_seeds(&seeds);
        }
    }
    bwi_json_set_error(
        value, "%s system \"%.40s\"; %s",
        first_galaxy == last_galaxy ? "that galaxy has no" : "there is no", name,
        bwi_suggestion_format_hint(&match, "give a name such as \"Lave\", or 0 to 255"));
    start->galaxy = start->system = 0;
}

unsigned bwi_elite_read_system(json *value, unsigned galaxy) {
    elite_start_options start = {0};
    if (bwi_json_is_number(value))
        return (unsigned)bwi_json_read_int(value, 0, BW_ELITE_SYSTEMS - 1, 0);
    find_system(value, galaxy, galaxy, &start);
    return start.system;
}

static elite_start_options read_boot(json *value, json *object, unsigned version) {
    static const field members[] = {
        {"title_ticks", "", "", FIELD_ARRAY_OF(bw_elite_boot, title_ticks)},
        {"random", "", "", FIELD_ARRAY_OF(bw_elite_boot, random)},
        {"interrupts", "", "", FIELD_OF(bw_elite_boot, interrupts)}};
    elite_start_options start = {.system = ELITE_LAVE, .as_booted = true};
    if (!bwi_elite_can_boot(version))
        bwi_json_set_error(value,
                           "as-booted is known for the cassette, disc and master versions only");
    for (size_t i = 0; i < COUNT_OF(members); i++)
        bwi_read_json_field(object, &members[i], &start.boot);
    return start;
}

elite_start_options bwi_elite_read_start(json *value, unsigned version) {
    enum { AS_BOOTED = BW_ELITE_ARRIVED + 1 };
    static const char *const entries[] = {"launched", "arrived", "as-booted", nullptr};
    json *object = value->type == JSON_OBJECT ? value : nullptr;
    int entry = bwi_json_read_choice(bwi_json_get_member(object, "entry"), "entry", entries,
                                     BW_ELITE_LAUNCHED);
    if (entry == AS_BOOTED ||
        (value->type == JSON_STRING &&
         bwi_is_same_name(bwi_json_read_string(value, ""), entries[AS_BOOTED])))
        return read_boot(value, object, version);

    json *galaxy = bwi_json_get_member(object, "galaxy");
    json *system = object ? bwi_json_get_member(object, "system") : value;
    elite_start_options start = {
        .galaxy = (unsigned)bwi_json_read_int(galaxy, 1, BW_ELITE_GALAXIES, 1) - 1,
        .entry = (bw_elite_entry)entry};
    if (!system || bwi_json_is_number(system))
        start.system = (unsigned)bwi_json_read_int(system, 0, BW_ELITE_SYSTEMS - 1, ELITE_LAVE);
    else
        find_system(system, start.galaxy, galaxy ? start.galaxy : BW_ELITE_GALAXIES - 1, &start);
    return start;
}

const char *const bwi_elite_equipment_names[] = {
    "ecm",          "fuel-scoops",      "energy-bomb",
    "energy-unit",  "docking-computer", "beam-laser",
    "mining-laser", "military-laser",   "large-cargo-bay",
    "escape-pod",   "galactic-drive",   nullptr};
enum { MINING_LASER = 6, MILITARY_LASER, ESCAPE_POD = 9, GALACTIC_DRIVE };

bool bwi_elite_is_equipment_sold(unsigned version, unsigned equipment) {
    return elite_has_flight(version) &&
           (bwi_elite_versions[version].has_traits ||
            (equipment != MINING_LASER && equipment != MILITARY_LASER));
}

/* Reads "equipment", which is shorthand for bytes of the hold and the front laser. */
static void read_equipment(json *list, bw_elite_game *game) {
    uint8_t *hold = game->bubble.player.hold, *laser = &game->lasers[BW_ELITE_FRONT];
    const struct {
        uint8_t *address, value;
    } equipment_bytes[] = {{&hold[BW_ELITE_ITEM_ECM], BW_ELITE_FITTED},
                           {&hold[BW_ELITE_ITEM_FUEL_SCOOPS], BW_ELITE_FITTED},
                           {&hold[BW_ELITE_ITEM_ENERGY_BOMB], BW_ELITE_BOMB_FITTED},
                           {&hold[BW_ELITE_ITEM_ENERGY_UNIT], 1},
                           {&hold[BW_ELITE_ITEM_DOCKING_COMPUTER], BW_ELITE_FITTED},
                           {laser, BW_ELITE_BEAM_LASER},
                           {laser, BW_ELITE_MINING_LASER},
                           {laser, BW_ELITE_MILITARY_LASER},
                           {&game->hold_limit, LARGE_HOLD_LIMIT}};
    uint64_t selected_mask = bwi_json_read_flags(list, "equipment", bwi_elite_equipment_names, 0);
    game->escape_pod |= selected_mask >> ESCAPE_POD & 1;
    game->galactic_drive |= selected_mask >> GALACTIC_DRIVE & 1;
    for (size_t i = 0; i < COUNT_OF(equipment_bytes); i++) {
        if (selected_mask >> i & 1)
            *equipment_bytes[i].address = equipment_bytes[i].value;
    }
}

void bwi_elite_read_flight(json *root, bw_elite_game *game) {
    bwi_read_layout_groups(root, &bwi_elite_game_layout, game);
    read_equipment(bwi_json_get_member(root, "equipment"), game);
    json *rows = bwi_json_get_member(root, "sun_rows");
    if (!elite_is_in_safe_zone(&game->bubble))
        bwi_json_read_hex(rows, game->bubble.station_heap, 0, BW_ELITE_STATION_HEAP);
    else if (*bwi_json_read_string(rows, ""))
        bwi_json_set_error(rows, "the station has taken the sun's place, and these bytes with it");
}

void bwi_elite_put_flight(json_writer *out, const bw_elite_game *game, bool default_sound) {
    (default_sound && !game->sound ? bwi_write_layout_groups_with_zeros
                                   : bwi_write_layout_groups)(out, &bwi_elite_game_layout, game);
    size_t size = elite_is_in_safe_zone(&game->bubble) ? 0 : BW_ELITE_STATION_HEAP;
    bwi_json_put_trimmed_hex(out, "sun_rows", game->bubble.station_heap, size);
}
