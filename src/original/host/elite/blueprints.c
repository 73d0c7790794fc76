/* Writing the engine's blueprints into the original's memory. */
#include "core/elite/bubble/player.h"
#include "original/host/elite/run.h"
#include "original/memory_map/elite/blueprint_format.h"
#include "original/memory_map/elite/state.h"

#include <string.h>

static uint8_t *write_triple(uint8_t *bytes, const int16_t triple[AXIS_COUNT], uint8_t visibility,
                             uint8_t *signs) {
    *signs = visibility;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        *signs |= triple[axis] < 0 ? 0x80 >> axis : 0;
        *bytes++ = (uint8_t)(triple[axis] < 0 ? -triple[axis] : triple[axis]);
    }
    return bytes;
}

static uint8_t *write_model(uint8_t *header, const bw_elite_model *model) {
    uint8_t *cursor = header + BLUEPRINT_HEADER_SIZE;
    for (int index = 0; index < model->vertex_count; index++) {
        const bw_elite_vertex *vertex = &model->vertices[index];
        cursor = write_triple(cursor, vertex->at, vertex->visibility, cursor + AXIS_COUNT) + 1;
        *cursor++ = (uint8_t)(vertex->faces[0] | vertex->faces[1] << 4);
        *cursor++ = (uint8_t)(vertex->faces[2] | vertex->faces[3] << 4);
    }
    header[BLUEPRINT_EDGES_LOW] = get_low_byte((unsigned)(cursor - header));
    header[BLUEPRINT_EDGES_HIGH] = get_high_byte((unsigned)(cursor - header));
    for (int index = 0; index < model->edge_count; index++) {
        const bw_elite_edge *edge = &model->edges[index];
        *cursor++ = edge->visibility;
        *cursor++ = (uint8_t)(edge->faces[0] | edge->faces[1] << 4);
        *cursor++ = (uint8_t)(BLUEPRINT_POINT_SIZE * edge->vertices[0]);
        *cursor++ = (uint8_t)(BLUEPRINT_POINT_SIZE * edge->vertices[1]);
    }
    header[BLUEPRINT_FACES_LOW] = get_low_byte((unsigned)(cursor - header));
    header[BLUEPRINT_FACES_HIGH] = get_high_byte((unsigned)(cursor - header));
    for (int index = 0; index < model->face_count; index++)
        cursor = write_triple(cursor + 1, model->faces[index].normal,
                              model->faces[index].visibility, cursor);
    header[BLUEPRINT_GUN] = (uint8_t)(BLUEPRINT_POINT_SIZE * model->gun_vertex);
    header[BLUEPRINT_EXPLOSION] =
        (uint8_t)(BLUEPRINT_POINT_SIZE * model->explosion_vertices + BLUEPRINT_EXPLOSION_HEADER);
    header[BLUEPRINT_VERTEX_BYTES] = (uint8_t)(BLUEPRINT_VERTEX_SIZE * model->vertex_count);
    header[BLUEPRINT_EDGE_COUNT] = model->edge_count;
    header[BLUEPRINT_FACE_BYTES] = (uint8_t)(BLUEPRINT_FACE_SIZE * model->face_count);
    header[BLUEPRINT_DOT_DISTANCE] = model->dot_distance;
    header[BLUEPRINT_NORMAL_SHIFT] = model->normal_shift;
    return cursor;
}

static void write_stats(uint8_t *header, const bw_elite_blueprint *stats) {
    header[BLUEPRINT_CARGO] = (uint8_t)(stats->scooped_as << 4 | stats->canisters);
    header[BLUEPRINT_TARGET_AREA] = get_low_byte(stats->target_area);
    header[BLUEPRINT_TARGET_AREA + 1] = get_high_byte(stats->target_area);
    header[BLUEPRINT_HEAP_SIZE] = stats->heap_size;
    header[BLUEPRINT_BOUNTY] = get_low_byte(stats->bounty);
    header[BLUEPRINT_BOUNTY + 1] = get_high_byte(stats->bounty);
    header[BLUEPRINT_ENERGY] = stats->energy;
    header[BLUEPRINT_MAX_SPEED] = stats->max_speed;
    header[BLUEPRINT_WEAPONS] = (uint8_t)(stats->laser << 3 | stats->missiles);
}

static void restore_original_blueprints(game_host *host, const bw_elite_bubble *bubble) {
    const elite_version *version = elite_get_version(bubble);
    const elite_symbol_table *symbols = &host->symbols;
    const game_image *image = host->image;
    uint8_t *memory = host->cpu.memory;
    if (version->has_ship_sets) {
        memcpy(memory + GAME_SHIP_SET_ADDRESS, image->ship_sets[bubble->ship_set],
               GAME_SHIP_SET_SIZE);
        return;
    }
    size_t type_count = strlen((const char *)version->types);
    memcpy(memory + symbols->blueprint_table, image->memory + symbols->blueprint_table,
           2 * type_count);
    if (version->has_traits && version->heap_top)
        memcpy(memory + symbols->traits_table, image->memory + symbols->traits_table, type_count);
}

/* The NES's traits are in a paged bank, and are not replaced. */
static void add_engine_blueprints(game_host *host, const bw_elite_bubble *bubble,
                                  const bw_elite_data *data) {
    static const bw_elite_model no_model = {.dot_distance = 255};
    const elite_version *version = elite_get_version(bubble);
    uint8_t *memory = host->cpu.memory, *cursor = memory + host->symbols.spare_memory;
    for (unsigned number = 1; version->types[number - 1]; number++) {
        unsigned type = version->types[number - 1];
        unsigned model = version->has_ship_sets ? bwi_elite_get_model_type(bubble, type) : type;
        const bw_elite_blueprint *stats = data->blueprints[model];
        uint16_t entry = bwi_elite_get_blueprint_entry(&host->symbols, type),
                 old_address = bwi_cpu_read_word(&host->cpu, entry);
        if (!stats && !(data->models[model] && old_address))
            continue;
        const uint8_t *original_memory = version->has_ship_sets ? memory : host->image->memory;
        if (stats)
            write_stats(cursor, stats);
        else
            memcpy(cursor, original_memory + old_address, BLUEPRINT_HEADER_SIZE);
        if (stats && version->has_traits && version->heap_top)
            memory[host->symbols.traits_table + number - 1] = stats->traits;
        bwi_cpu_write_word(&host->cpu, entry, (uint16_t)(cursor - memory));
        cursor = write_model(cursor, data->models[model] ? data->models[model] : &no_model);
    }
}

/* Sets the station's blueprint as the game does when it creates a station. */
static void select_station_blueprint(game_host *host, const bw_elite_bubble *bubble) {
    const elite_symbol_table *symbols = &host->symbols;
    cpu *machine = &host->cpu;
    uint16_t entry = bwi_elite_get_blueprint_entry(symbols, BW_ELITE_STATION);
    uint16_t blueprint_address = bwi_cpu_read_word(
        machine,
        bwi_elite_get_blueprint_entry(symbols, bwi_elite_get_model_type(bubble, BW_ELITE_STATION)));
    if (elite_get_version(bubble)->nes_flight_loop) {
        bwi_cpu_write_word(machine, symbols->station_blueprint, blueprint_address);
    } else {
        bwi_cpu_write_word(machine, symbols->station_blueprint, bwi_cpu_read_word(machine, entry));
        bwi_cpu_write_word(machine, entry, blueprint_address);
    }
}

void bwi_elite_host_set_blueprints(game_host *host, const bw_elite_data *data) {
    const bw_elite_bubble *bubble = host->state;
    restore_original_blueprints(host, bubble);
    if (data)
        add_engine_blueprints(host, bubble, data);
    if (elite_get_version(bubble)->dodo_by_tech_level)
        select_station_blueprint(host, bubble);
}
