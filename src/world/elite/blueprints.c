/* The key "blueprints": a scene's custom ship types. */
#include "original/memory_map/elite/blueprints.h"
#include "core/elite/bubble/arithmetic.h"
#include "core/elite/bubble/types.h"
#include "world/elite/ops.h"
#include "world/fields.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_HEAP_SIZE = 253,
    STATION_HEAP_SIZE = 85,
    DODO_STATION_HEAP_SIZE = 189,
    ALWAYS_VISIBLE = 31,
    MAX_NORMAL_SHIFT = 15,
    EXPLOSION_HEADER_SIZE = 7,
    DEFAULT_EXPLOSION_VERTICES = 8
};

/* Every parameter except heap_size, which needs further checks. */
static const field parameter_fields[] = {
    {"max_speed", FIELD_OF(bw_elite_blueprint, max_speed)},
    {"energy", FIELD_OF(bw_elite_blueprint, energy)},
    {"missiles", FIELD_OF(bw_elite_blueprint, missiles), .max = BW_ELITE_MISSILES},
    {"laser", FIELD_OF(bw_elite_blueprint, laser), .max = 31},
    {"canisters", FIELD_OF(bw_elite_blueprint, canisters), .max = 15},
    {"target_area", FIELD_OF(bw_elite_blueprint, target_area)},
    {"bounty", FIELD_OF(bw_elite_blueprint, bounty)},
};
static const field_group parameter_group = {FIELDS(parameter_fields)};

typedef struct blueprint_storage {
    elite_model_storage models;
    bw_elite_blueprint blueprints[BW_ELITE_SHIP_TYPES];
} blueprint_storage;

/* The storage is large and most scenes need none, so it is allocated on first use and not
 * zeroed. */
static blueprint_storage *get_blueprint_storage(elite_setup *setup) {
    if (!setup->blueprint_storage)
        setup->blueprint_storage = bwi_realloc_or_exit(nullptr, sizeof(blueprint_storage));
    return setup->blueprint_storage;
}

void bwi_elite_free_blueprints(bw_world *world) {
    free(((elite_setup *)world->setup)->blueprint_storage);
}

/* Returns the index of `type` in bw_elite_data. In the disc version, "station" means whichever
 * station the ship set holds. */
static unsigned get_blueprint_index(const bw_elite_bubble *bubble, unsigned type) {
    return elite_get_version(bubble)->has_ship_sets ? bwi_elite_get_model_type(bubble, type) : type;
}

static uint8_t read_byte(json *object, const char *key, int max, uint8_t default_value) {
    return (uint8_t)bwi_json_read_int(bwi_json_get_member(object, key), 0, max, default_value);
}

static void read_heap_size(json *entry, const bw_elite_bubble *bubble, unsigned type,
                           bw_elite_blueprint *blueprint) {
    json *value = bwi_json_get_member(entry, "heap_size");
    unsigned size = (unsigned)bwi_json_read_int(value, ELITE_MIN_HEAP_SIZE, MAX_HEAP_SIZE,
                                                blueprint->heap_size);
    unsigned max_size = MAX_HEAP_SIZE;
    if (type == BW_ELITE_STATION)
        max_size = STATION_HEAP_SIZE;
    else if (type == bwi_elite_get_model_type(bubble, BW_ELITE_STATION))
        max_size = DODO_STATION_HEAP_SIZE;

    if (size == 0)
        bwi_json_set_error(entry, "ship set %c has no %s, so this blueprint needs a \"heap_size\"",
                           'a' + bubble->ship_set, bw_elite_type_name(type));
    else if (size % 4 != 1)
        bwi_json_set_error(
            value, "a heap is one byte and then four a line, so its size is 9, 13, ... 253");
    else if (size > max_size && size != blueprint->heap_size)
        bwi_json_set_error(value, "this station's heap is at most %u bytes", max_size);
    blueprint->heap_size = (uint8_t)size;
}

static bw_elite_blueprint read_parameters(json *entry, const bw_elite_bubble *bubble,
                                          unsigned type) {
    bw_elite_blueprint blueprint = {0};
    if (bwi_elite_has_blueprint(bubble, nullptr, type))
        blueprint =
            bwi_elite_get_built_in_blueprint(bubble->version, get_blueprint_index(bubble, type));
    read_heap_size(entry, bubble, type, &blueprint);
    bwi_read_group_fields(entry, &parameter_group, &blueprint);
    return blueprint;
}

static void read_vector(json *object, const char *key, int16_t vector[AXIS_COUNT]) {
    int axis = 0;
    memset(vector, 0, AXIS_COUNT * sizeof *vector);
    JSON_EACH(number,
              bwi_json_require_array(bwi_json_get_required(object, key), AXIS_COUNT, AXIS_COUNT)) {
        vector[axis++] = (int16_t)bwi_json_read_int(number, -255, 255, 0);
    }
}

/* Reads the "faces" of `object` into `size` bytes. A shorter list is padded with its last face. */
static void read_face_list(json *object, const bw_elite_model *model, uint8_t *faces, int size) {
    memset(faces, BW_ELITE_ANY_FACE, (size_t)size);
    JSON_EACH(number, bwi_json_require_array(bwi_json_get_member(object, "faces"), 1, size)) {
        int face = (int)bwi_json_read_int(number, 0, BW_ELITE_ANY_FACE, 0);
        if (face >= model->face_count && face != BW_ELITE_ANY_FACE)
            bwi_json_set_error(
                number,
                "there is no face %d: this blueprint has %d, numbered from 0, and 15 "
                "means always",
                face, model->face_count);
        memset(faces++, face, (size_t)size--);
    }
}

static uint8_t read_vertex_number(const json *number, const bw_elite_model *model) {
    int vertex = (int)bwi_json_read_int(number, 0, INT32_MAX, 0);
    if (number && vertex >= model->vertex_count) {
        bwi_json_set_error(number, "there is no vertex %d: this blueprint has %d, numbered from 0",
                           vertex, model->vertex_count);
        return 0;
    }
    return (uint8_t)vertex;
}

static bool is_visible_with_face(const bw_elite_vertex *vertex, uint8_t face) {
    return memchr(vertex->faces, face, sizeof vertex->faces) ||
           memchr(vertex->faces, BW_ELITE_ANY_FACE, sizeof vertex->faces);
}

/* Fails unless vertex `number` is visible whenever `edge` is. A hidden vertex is not projected,
 * so the edge would use another ship's stale coordinates. */
static void check_edge_endpoint(const json *value, const bw_elite_model *model,
                                const bw_elite_edge *edge, unsigned number) {
    const bw_elite_vertex *vertex = &model->vertices[number];
    if (vertex->visibility < edge->visibility)
        bwi_json_set_error(value,
                           "this edge (visibility %d) shows further off than its vertex %u (%d)",
                           edge->visibility, number, vertex->visibility);
    for (int side = 0; side < 2; side++)
        if (!is_visible_with_face(vertex, edge->faces[side]))
            bwi_json_set_error(
                value,
                "this edge shows with face %d, but its vertex %u does not: add that face, "
                "or 15, to the vertex's \"faces\"",
                edge->faces[side], number);
}

static void read_edge(json *entry, const bw_elite_model *model, bw_elite_edge *edge) {
    *edge = (bw_elite_edge){.visibility =
                                read_byte(entry, "visibility", ALWAYS_VISIBLE, ALWAYS_VISIBLE)};
    read_face_list(entry, model, edge->faces, 2);
    int end = 0;
    JSON_EACH(number, bwi_json_require_array(bwi_json_get_required(entry, "vertices"), 2, 2)) {
        edge->vertices[end] = read_vertex_number(number, model);
        if (bwi_json_is_ok(entry))
            check_edge_endpoint(entry, model, edge, edge->vertices[end]);
        end++;
    }
}

static void read_model(json *entry, unsigned heap_size, elite_stored_model *stored) {
    bwi_elite_init_stored_model(stored);
    bw_elite_model *model = &stored->model;
    JSON_EACH(item,
              bwi_json_require_array(bwi_json_get_member(entry, "faces"), 0, BW_ELITE_MAX_FACES)) {
        bw_elite_face *face = &stored->faces[model->face_count++];
        read_vector(bwi_json_require_object(item), "normal", face->normal);
        face->visibility =
            read_byte(bwi_json_require_object(item), "visibility", ALWAYS_VISIBLE, ALWAYS_VISIBLE);
    }
    JSON_EACH(item, bwi_json_require_array(bwi_json_get_member(entry, "vertices"), 0,
                                           BW_ELITE_MAX_VERTICES)) {
        bw_elite_vertex *vertex = &stored->vertices[model->vertex_count++];
        read_vector(bwi_json_require_object(item), "at", vertex->at);
        read_face_list(bwi_json_require_object(item), model, vertex->faces, 4);
        vertex->visibility =
            read_byte(bwi_json_require_object(item), "visibility", ALWAYS_VISIBLE, ALWAYS_VISIBLE);
    }
    JSON_EACH(item, bwi_json_require_array(bwi_json_get_member(entry, "edges"), 0, UINT8_MAX)) {
        read_edge(bwi_json_require_object(item), model, &stored->edges[model->edge_count++]);
    }

    model->dot_distance = read_byte(entry, "dot_distance", UINT8_MAX, UINT8_MAX);
    model->normal_shift = read_byte(entry, "normal_shift", MAX_NORMAL_SHIFT, 0);
    json *gun = bwi_json_get_member(entry, "gun_vertex");
    if (model->vertex_count)
        model->gun_vertex = read_vertex_number(gun, model);
    else
        bwi_json_read_int(gun, 0, BW_ELITE_MAX_VERTICES - 1, 0);

    int max_explosion_vertices = ((int)heap_size - EXPLOSION_HEADER_SIZE) / 4;
    max_explosion_vertices =
        max_explosion_vertices < model->vertex_count ? max_explosion_vertices : model->vertex_count;
    model->explosion_vertices =
        read_byte(entry, "explosion_vertices", max_explosion_vertices,
                  (uint8_t)(max_explosion_vertices < DEFAULT_EXPLOSION_VERTICES
                                ? max_explosion_vertices
                                : DEFAULT_EXPLOSION_VERTICES));
}

static void read_blueprint(json *entry, const bw_elite_bubble *bubble, elite_setup *setup) {
    json name = *entry;
    name.type = JSON_STRING;
    name.string = entry->key;
    unsigned type = bwi_elite_read_type(&name, bubble->version);
    if (elite_is_body(type))
        bwi_json_set_error(entry, "a planet or sun has no blueprint");
    entry->is_known = true;
    if (!bwi_json_require_object(entry) || !bwi_json_is_ok(entry))
        return;

    unsigned index = get_blueprint_index(bubble, type);
    if (setup->data.blueprints[index])
        bwi_json_set_error(entry, "there is a blueprint for the %s already",
                           bw_elite_type_name(type));
    blueprint_storage *storage = get_blueprint_storage(setup);
    storage->blueprints[index] = read_parameters(entry, bubble, type);
    if (!bwi_json_is_ok(entry))
        return;
    read_model(entry, storage->blueprints[index].heap_size, &storage->models.types[index]);
    setup->data.blueprints[index] = &storage->blueprints[index];
    setup->data.models[index] = &storage->models.types[index].model;
    if (index == BW_ELITE_SPLINTER)
        setup->data.splinter_h = nullptr;
}

void bwi_elite_read_blueprints(bw_world *world, json *root) {
    const bw_elite_bubble *bubble = world->state;
    elite_setup *setup = world->setup;
    bw_error error;
    if (world->game &&
        !bwi_elite_read_models(world->game, bubble->ship_set, &get_blueprint_storage(setup)->models,
                               &setup->data, &error))
        bwi_json_copy_error(root, &error);
    JSON_EACH(entry, bwi_json_require_object(bwi_json_get_member(root, "blueprints"))) {
        read_blueprint(entry, bubble, setup);
    }
}

static void put_vector(json_writer *out, const char *key, const int16_t vector[AXIS_COUNT]) {
    bwi_json_put_ints(out, key, (int[]){vector[0], vector[1], vector[2]}, AXIS_COUNT);
}

static void put_model(json_writer *out, const bw_elite_model *model) {
    bwi_json_put_int(out, "dot_distance", model->dot_distance);
    bwi_json_put_int(out, "normal_shift", model->normal_shift);
    bwi_json_put_int(out, "gun_vertex", model->gun_vertex);
    bwi_json_put_int(out, "explosion_vertices", model->explosion_vertices);
    bwi_json_begin_array(out, "vertices");
    for (int index = 0; index < model->vertex_count; index++) {
        const bw_elite_vertex *vertex = &model->vertices[index];
        const uint8_t *faces = vertex->faces;
        int count = 4;
        while (count > 1 && faces[count - 1] == faces[count - 2])
            count--;
        bwi_json_begin_object(out, nullptr);
        put_vector(out, "at", vertex->at);
        bwi_json_put_ints(out, "faces", (int[]){faces[0], faces[1], faces[2], faces[3]}, count);
        bwi_json_put_int(out, "visibility", vertex->visibility);
        bwi_json_end_object(out);
    }
    bwi_json_end_array(out);
    bwi_json_begin_array(out, "edges");
    for (const bw_elite_edge *edge = model->edges; edge < model->edges + model->edge_count;
         edge++) {
        bwi_json_begin_object(out, nullptr);
        bwi_json_put_ints(out, "vertices", (int[]){edge->vertices[0], edge->vertices[1]}, 2);
        bwi_json_put_ints(out, "faces", (int[]){edge->faces[0], edge->faces[1]}, 2);
        bwi_json_put_int(out, "visibility", edge->visibility);
        bwi_json_end_object(out);
    }
    bwi_json_end_array(out);
    bwi_json_begin_array(out, "faces");
    for (int index = 0; index < model->face_count; index++) {
        bwi_json_begin_object(out, nullptr);
        put_vector(out, "normal", model->faces[index].normal);
        bwi_json_put_int(out, "visibility", model->faces[index].visibility);
        bwi_json_end_object(out);
    }
    bwi_json_end_array(out);
}

void bwi_elite_put_blueprints(json_writer *out, const bw_elite_bubble *bubble,
                              const bw_elite_data *data) {
    bwi_json_begin_object(out, "blueprints");
    for (const uint8_t *type = elite_get_version(bubble)->types; *type; type++) {
        unsigned index = get_blueprint_index(bubble, *type);
        if (!data->blueprints[index])
            continue;
        bwi_json_begin_object(out, bw_elite_type_name(*type));
        bwi_json_put_int(out, "heap_size", data->blueprints[index]->heap_size);
        bwi_write_group_fields(out, &parameter_group, data->blueprints[index]);
        if (data->models[index])
            put_model(out, data->models[index]);
        bwi_json_end_object(out);
    }
    bwi_json_end_object(out);
}
