/* The table of types, and the memory map as text. */
#include "core/elite/bubble/fields.h"
#include "core/elite/bubble/slots.h"
#include "world/elite/ops.h"

enum { BAR_WIDTH = 64 };

/* The names of the type constants in the original's source. */
static const struct {
    const char *name;
    bool on_cassette;
} source_names[BW_ELITE_SHIP_TYPES] = {
    [BW_ELITE_MISSILE] = {"MSL", true},
    [BW_ELITE_STATION] = {"SST", true},
    [BW_ELITE_ESCAPE_POD] = {"ESC", true},
    [BW_ELITE_PLATE] = {"PLT"},
    [BW_ELITE_CANISTER] = {"OIL", true},
    [BW_ELITE_ASTEROID] = {"AST", true},
    [BW_ELITE_SPLINTER] = {"SPL"},
    [BW_ELITE_SHUTTLE] = {"SHU"},
    [BW_ELITE_COBRA_MK3_TRADER] = {"CYL", true},
    [BW_ELITE_ANACONDA] = {"ANA"},
    [BW_ELITE_ROCK_HERMIT] = {"HER"},
    [BW_ELITE_VIPER] = {"COPS", true},
    [BW_ELITE_SIDEWINDER] = {"SH3"},
    [BW_ELITE_KRAIT] = {"KRA"},
    [BW_ELITE_ADDER] = {"ADA"},
    [BW_ELITE_WORM] = {"WRM"},
    [BW_ELITE_COBRA_MK3_PIRATE] = {"CYL2"},
    [BW_ELITE_ASP_MK2] = {"ASP"},
    [BW_ELITE_THARGOID] = {"THG", true},
    [BW_ELITE_THARGON] = {"TGL", true},
    [BW_ELITE_CONSTRICTOR] = {"CON"},
    [BW_ELITE_LOGO] = {"LGO"},
    [BW_ELITE_COUGAR] = {"COU"},
    [BW_ELITE_DODO] = {"DOD"},
};

const char *bwi_elite_get_source_name(unsigned version, unsigned type) {
    if (type >= BW_ELITE_SHIP_TYPES ||
        !(bwi_elite_versions[version].has_traits || source_names[type].on_cassette))
        return nullptr;
    return source_names[type].name;
}

static void put_traits(json_writer *out, uint8_t traits) {
    text_buffer names = {0};
    for (int bit = 0; bwi_elite_trait_names[bit]; bit++)
        if (traits >> bit & 1)
            bwi_text_printf(&names, "%s%s", names.length ? " " : "",
                            1 << bit == BW_ELITE_GONE ? "pod" : bwi_elite_trait_names[bit]);
    bwi_json_put_string(out, "traits", bwi_text_get_string(&names));
    bwi_text_free(&names);
}

static void put_ship_sets(json_writer *out, unsigned type) {
    char letters[ELITE_SHIP_SET_COUNT + 1] = {0};
    for (unsigned set = 0, count = 0; set < ELITE_SHIP_SET_COUNT; set++)
        if (bwi_elite_is_in_ship_set(set, type))
            letters[count++] = bwi_elite_ship_set_names[set][0];
    bwi_json_put_string(out, "ship_sets", letters);
}

static void put_type(json_writer *out, const bw_world *world, unsigned type) {
    const bw_elite_bubble *bubble = world->state;
    const elite_version *version = elite_get_version(bubble);
    bw_elite_blueprint blueprint = elite_get_blueprint(bubble, elite_get_world_data(world), type);
    const char *source = bwi_elite_get_source_name(bubble->version, type);
    bwi_json_begin_object(out, nullptr);
    bwi_json_put_int(out, "number", bw_elite_type_number(bubble->version, type));
    bwi_json_put_string(out, "name", bw_elite_type_name(type));
    bwi_json_put_string(out, "source", source ? source : "");
    if (version->heap_top)
        bwi_json_put_int(out, "heap_size", blueprint.heap_size);
    bwi_json_put_int(out, "max_speed", blueprint.max_speed);
    bwi_json_put_int(out, "energy", blueprint.energy);
    bwi_json_put_int(out, "missiles", blueprint.missiles);
    bwi_json_put_int(out, "laser", blueprint.laser);
    bwi_json_put_int(out, "target_area", blueprint.target_area);
    bwi_json_put_int(out, "bounty", blueprint.bounty);
    if (version->has_ship_sets)
        put_ship_sets(out, type);
    if (version->has_traits)
        put_traits(out, blueprint.traits);
    bwi_json_end_object(out);
}

void bwi_elite_list_types(const bw_world *world, json_writer *out) {
    bwi_json_begin_array(out, "ships");
    for (const uint8_t *type = elite_get_version(world->state)->types; *type; type++)
        put_type(out, world, *type);
    bwi_json_end_array(out);
    bwi_json_begin_array(out, "bodies");
    for (unsigned type = BW_ELITE_PLANET; type <= BW_ELITE_PLANET_CRATER; type++) {
        bwi_json_begin_object(out, nullptr);
        bwi_json_put_int(out, "number", type);
        bwi_json_put_string(out, "name", bw_elite_type_name(type));
        bwi_json_end_object(out);
    }
    bwi_json_end_array(out);
}

static void report_slots(const bw_elite_bubble *bubble, const bw_elite_data *data,
                         text_buffer *out) {
    const elite_version *version = elite_get_version(bubble);
    bwi_text_printf(out,
                    "Slots (FRIN at &%04X) and their blocks (UNIV at &%04X): %u of %d in use\n",
                    version->slot_table, version->address_table,
                    bwi_elite_count_occupied_slots(bubble), version->slot_count);
    bwi_text_printf(out, "  slot  type  %-18s block%s\n", "name",
                    version->heap_top ? "  line heap" : "");
    for (unsigned slot = 0; slot < version->slot_count; slot++) {
        unsigned type = bubble->slots[slot];
        bwi_text_printf(
            out, "  %4u  %4u  %-18s &%04X", slot, bw_elite_type_number(bubble->version, type),
            type ? bw_elite_type_name(type) : "-", elite_get_block_address(version, slot));
        if (version->heap_top && type && !elite_is_body(type))
            bwi_text_printf(out, "  &%04X, %d bytes%s", bubble->ships[slot].heap,
                            elite_get_blueprint(bubble, data, type).heap_size,
                            type == BW_ELITE_STATION ? ", in the sun's (LSO)" : "");
        bwi_text_append_char(out, '\n');
    }
}

static void report_region(text_buffer *out, unsigned start, unsigned end, const char *prefix,
                          const char *suffix) {
    if (end > start)
        bwi_text_printf(out, "  &%04X-&%04X %6u  %s%s\n", start, end - 1, end - start, prefix,
                        suffix);
}

static void report_bar(text_buffer *out, unsigned start, unsigned blocks_end, unsigned heaps_start,
                       unsigned end) {
    unsigned blocks = ((blocks_end - start) * BAR_WIDTH + end - start - 1) / (end - start);
    unsigned heaps = ((end - heaps_start) * BAR_WIDTH + end - start - 1) / (end - start);
    bwi_text_append(out, "  [");
    for (unsigned column = 0; column < BAR_WIDTH; column++)
        bwi_text_append(out, column < blocks ? "#" : column >= BAR_WIDTH - heaps ? "=" : " ");
    bwi_text_append(out, "]\n   # blocks, rising; = line heaps, falling\n");
}

void bwi_elite_report_memory(const bw_world *world, text_buffer *out) {
    const bw_elite_bubble *bubble = world->state;
    const elite_version *version = elite_get_version(bubble);
    report_slots(bubble, elite_get_world_data(world), out);

    unsigned count = bwi_elite_count_occupied_slots(bubble),
             blocks_end = elite_get_block_address(version, count);
    bwi_text_append(out, "\nMemory, highest first (addresses and bytes)\n");
    if (!version->heap_top) {
        report_region(out, blocks_end, elite_get_block_address(version, version->slot_count),
                      "free", "; the NES keeps no line heaps");
    } else {
        unsigned end = version->heap_top;
        for (unsigned slot = 0; slot < count; slot++) {
            if (elite_has_shared_heap(bubble->slots[slot])) {
                report_region(out, bubble->ships[slot].heap, end, "heap of the ",
                              bw_elite_type_name(bubble->slots[slot]));
                end = bubble->ships[slot].heap;
            }
        }
        report_region(out, blocks_end, bubble->heap_bottom, "free: the gap below SLSP", "");
    }
    for (unsigned slot = count; slot-- > 0;)
        report_region(out, elite_get_block_address(version, slot),
                      elite_get_block_address(version, slot + 1), "block of the ",
                      bw_elite_type_name(bubble->slots[slot]));
    if (version->heap_top)
        report_bar(out, version->first_block, blocks_end, bubble->heap_bottom, version->heap_top);
}
