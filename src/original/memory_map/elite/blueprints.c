#include "original/memory_map/elite/blueprints.h"

#include "core/elite/bubble/types.h"
#include "core/elite/draw/draw.h"
#include "original/memory_map/elite/blueprint_format.h"

typedef struct blueprint_reader {
    const game_image *game;
    unsigned ship_set;
    unsigned base;
} blueprint_reader;

static uint8_t read_blueprint_byte(const blueprint_reader *reader, unsigned offset) {
    uint16_t address = (uint16_t)(reader->base + offset);
    unsigned set_offset = address - (unsigned)GAME_SHIP_SET_ADDRESS;
    if (reader->game->id == GAME_ELITE_DISC && set_offset < GAME_SHIP_SET_SIZE)
        return reader->game->ship_sets[reader->ship_set][set_offset];
    return reader->game->memory[address];
}

static uint16_t read_blueprint_word(const blueprint_reader *reader, unsigned high_offset,
                                    unsigned low_offset) {
    return join_bytes(read_blueprint_byte(reader, high_offset),
                      read_blueprint_byte(reader, low_offset));
}

/* Reads three magnitudes whose signs are the top bits of another byte. Returns that byte's low
 * five bits. */
static uint8_t read_triple(const blueprint_reader *reader, unsigned magnitude_offset,
                           unsigned sign_offset, int16_t triple[3]) {
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++) {
        int magnitude = read_blueprint_byte(reader, magnitude_offset + axis);
        triple[axis] =
            (int16_t)(read_blueprint_byte(reader, sign_offset) & 0x80 >> axis ? -magnitude
                                                                              : magnitude);
    }
    return read_blueprint_byte(reader, sign_offset) & 31;
}

static void read_face_pair(const blueprint_reader *reader, unsigned offset, uint8_t faces[2]) {
    faces[0] = read_blueprint_byte(reader, offset) & 15;
    faces[1] = read_blueprint_byte(reader, offset) >> 4;
}

static const char *read_model(const blueprint_reader *reader, elite_stored_model *stored) {
    bwi_elite_init_stored_model(stored);
    bw_elite_model *model = &stored->model;
    model->vertex_count =
        read_blueprint_byte(reader, BLUEPRINT_VERTEX_BYTES) / BLUEPRINT_VERTEX_SIZE;
    model->edge_count = read_blueprint_byte(reader, BLUEPRINT_EDGE_COUNT);
    model->face_count = read_blueprint_byte(reader, BLUEPRINT_FACE_BYTES) / BLUEPRINT_FACE_SIZE;
    model->dot_distance = read_blueprint_byte(reader, BLUEPRINT_DOT_DISTANCE);
    model->normal_shift = read_blueprint_byte(reader, BLUEPRINT_NORMAL_SHIFT);
    model->gun_vertex = read_blueprint_byte(reader, BLUEPRINT_GUN) / BLUEPRINT_POINT_SIZE;
    model->explosion_vertices = get_low_byte(read_blueprint_byte(reader, BLUEPRINT_EXPLOSION) -
                                             BLUEPRINT_EXPLOSION_HEADER) /
                                BLUEPRINT_POINT_SIZE;

    for (unsigned index = 0; index < model->vertex_count; index++) {
        bw_elite_vertex *vertex = &stored->vertices[index];
        unsigned offset = BLUEPRINT_HEADER_SIZE + index * BLUEPRINT_VERTEX_SIZE;
        vertex->visibility = read_triple(reader, offset, offset + 3, vertex->at);
        read_face_pair(reader, offset + 4, vertex->faces);
        read_face_pair(reader, offset + 5, vertex->faces + 2);
    }
    for (unsigned index = 0; index < model->edge_count; index++) {
        bw_elite_edge *edge = &stored->edges[index];
        unsigned offset = read_blueprint_word(reader, BLUEPRINT_EDGES_HIGH, BLUEPRINT_EDGES_LOW) +
                          index * BLUEPRINT_EDGE_SIZE;
        edge->visibility = read_blueprint_byte(reader, offset);
        read_face_pair(reader, offset + 1, edge->faces);
        edge->vertices[0] = read_blueprint_byte(reader, offset + 2) / BLUEPRINT_POINT_SIZE;
        edge->vertices[1] = read_blueprint_byte(reader, offset + 3) / BLUEPRINT_POINT_SIZE;
    }
    for (unsigned index = 0; index < model->face_count && index < BW_ELITE_MAX_FACES; index++) {
        bw_elite_face *face = &stored->faces[index];
        unsigned offset = read_blueprint_word(reader, BLUEPRINT_FACES_HIGH, BLUEPRINT_FACES_LOW) +
                          index * BLUEPRINT_FACE_SIZE;
        face->visibility = read_triple(reader, offset + 1, offset, face->normal);
    }
    return bwi_elite_find_model_error(model);
}

void bwi_elite_init_stored_model(elite_stored_model *stored) {
    stored->model =
        (bw_elite_model){stored->vertices, stored->edges, stored->faces, .dot_distance = UINT8_MAX};
}

static bool read_ship_set(const game_image *game, unsigned ship_set, elite_model_storage *storage,
                          bw_elite_data *data, bw_error *error) {
    const bw_elite_bubble bubble = {.version = (uint8_t)(game->id - GAME_ELITE_CASSETTE),
                                    .ship_set = (uint8_t)ship_set};
    const blueprint_reader table = {game, ship_set, game->blueprint_table};
    const uint8_t *types = elite_get_version(&bubble)->types;
    for (unsigned index = 0; types[index]; index++) {
        blueprint_reader blueprint = {game, ship_set,
                                      read_blueprint_word(&table, 2 * index + 1, 2 * index)};
        if (!blueprint.base)
            continue;
        unsigned type = bwi_elite_get_model_type(&bubble, types[index]);
        bool is_splinter_h = elite_is_splinter_h(&bubble, type);
        elite_stored_model *stored = is_splinter_h ? &storage->splinter_h : &storage->types[type];
        const char *fault = read_model(&blueprint, stored);
        *(is_splinter_h ? &data->splinter_h : &data->models[type]) =
            fault ? nullptr : &stored->model;
        if (fault)
            return bwi_set_error_at(error, BW_ERROR_CORRUPT_FILE, (error_location){game->path},
                                    "the blueprint of the %s, at &%04X, is damaged: %s",
                                    bw_elite_type_name(types[index]), blueprint.base, fault);
    }
    return true;
}

bool bwi_elite_read_models(const game_image *game, unsigned ship_set, elite_model_storage *storage,
                           bw_elite_data *data, bw_error *error) {
    for (unsigned other_set = 0; game->id == GAME_ELITE_DISC && other_set < GAME_SHIP_SETS;
         other_set++)
        read_ship_set(game, other_set, storage, data, &(bw_error){0});
    data->catalogue = game->catalogue;
    return read_ship_set(game, ship_set, storage, data, error);
}
