/* Exports a world and its data as C, for a program that links the core alone. The file must
 * compile with later releases, so it uses only public structs and the level's frozen layout. */
#include "world/world.h"

#include "core/exile/landscape/level_data.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBERS_PER_LINE = 16 };

static void emit_bytes(text_buffer *out, const uint8_t *bytes, size_t size) {
    bwi_text_append_char(out, '{');
    for (size_t i = 0; i < size; i++)
        bwi_text_printf(out, "%s%d,", i % NUMBERS_PER_LINE ? " " : "\n    ", bytes[i]);
    bwi_text_append(out, "\n}");
}

static void emit_array(text_buffer *out, const char *name, size_t index, const uint8_t *bytes,
                       size_t size) {
    bwi_text_printf(out, "static const uint8_t %s_%zu[] = ", name, index);
    emit_bytes(out, bytes, size);
    bwi_text_append(out, ";\n");
}

/* Emits `level` as bytes, except for the sprite columns, which are words in the target's byte
 * order. */
static void emit_level(text_buffer *out, const bw_exile_level *level) {
    const size_t columns_offset = offsetof(bw_exile_level, sheet.columns);
    const size_t end = columns_offset + sizeof level->sheet.columns;
    const uint8_t *bytes = (const uint8_t *)level;
    bwi_text_printf(out,
                    "static const struct {\n    uint8_t before[%zu];\n    uint32_t words[%zu];\n"
                    "    uint8_t after[%zu];\n} level = {",
                    columns_offset, (end - columns_offset) / sizeof(uint32_t), sizeof *level - end);
    emit_bytes(out, bytes, columns_offset);
    bwi_text_append(out, ", {");
    for (size_t offset = columns_offset; offset < end; offset += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, bytes + offset, sizeof word);
        bwi_text_printf(out, "%s0x%08" PRIx32 ",", (offset - columns_offset) % 32 ? " " : "\n    ",
                        word);
    }
    bwi_text_append(out, "\n}, ");
    emit_bytes(out, bytes + end, sizeof *level - end);
    bwi_text_append(out, "};\n");
}

static void emit_patches(text_buffer *out, text_buffer *members, const bw_exile_data *data) {
    text_buffer rows = {0};
    for (size_t n = 0; n < data->patch_count; n++) {
        const bw_exile_patch *patch = &data->patches[n];
        emit_array(out, "tiles", n, patch->tiles, (size_t)patch->width * patch->height);
        bwi_text_printf(&rows, "    {tiles_%zu, %d, %d, %d, %d, %d, %d},\n", n, patch->width,
                        patch->height, patch->x, patch->y, patch->has_wind, patch->wind);
    }
    if (rows.length) {
        bwi_text_printf(out, "static const bw_exile_patch patches[] = {\n%s};\n", rows.chars);
        bwi_text_printf(members, "    .patches = patches,\n    .patch_count = %zu,\n",
                        data->patch_count);
    }
    bwi_text_free(&rows);
}

static void emit_types(text_buffer *out, text_buffer *members, const bw_exile_data *data) {
    text_buffer rows = {0};
    for (size_t n = 0; n < data->type_count; n++) {
        const bw_exile_type *type = &data->types[n];
        if (!type->width)
            continue;
        bwi_text_printf(&rows,
                        "    [%zu] = {.width = %d, .height = %d, .weight = %d, .intangible = %d", n,
                        type->width, type->height, type->weight, type->intangible);
        if (type->art) {
            emit_array(out, "art", n, type->art, (size_t)type->width * type->height);
            bwi_text_printf(&rows, ", .art = art_%zu", n);
        }
        /* The inert routine is the only one that a scene can assign. */
        bwi_text_append(&rows, type->routine ? ", .routine = inert},\n" : "},\n");
    }
    if (strstr(bwi_text_get_string(&rows), "inert"))
        bwi_text_append(out,
                        "static void inert(struct bw_exile_turn *turn) {\n    (void)turn;\n}\n");
    if (rows.length) {
        bwi_text_printf(out, "static const bw_exile_type types[] = {\n%s};\n", rows.chars);
        bwi_text_append(members,
                        "    .types = types,\n    .type_count = sizeof types / sizeof *types,\n");
    }
    bwi_text_free(&rows);
}

static void emit_exile_data(text_buffer *out, text_buffer *members, const bw_exile_data *data) {
    if (data->level) {
        emit_level(out, data->level);
        bwi_text_append(members, "    .level = (const bw_exile_level *)&level,\n");
    }
    if (data->custom_level) {
        emit_array(out, "custom_level", 0, (const uint8_t *)data->custom_level,
                   exile_get_custom_level_size(data->custom_level));
        bwi_text_append(members,
                        "    .custom_level = (const bw_exile_custom_level *)custom_level_0,\n");
    }
    emit_patches(out, members, data);
    emit_types(out, members, data);
}

static void emit_model_arrays(text_buffer *out, int index, const bw_elite_model *model) {
    bwi_text_printf(out, "static const bw_elite_vertex vertices_%d[] = {\n", index);
    for (const bw_elite_vertex *vertex = model->vertices;
         vertex < model->vertices + model->vertex_count; vertex++)
        bwi_text_printf(out, "    {{%d, %d, %d}, {%d, %d, %d, %d}, %d},\n", vertex->at[0],
                        vertex->at[1], vertex->at[2], vertex->faces[0], vertex->faces[1],
                        vertex->faces[2], vertex->faces[3], vertex->visibility);
    bwi_text_printf(out, "%s};\nstatic const bw_elite_edge edges_%d[] = {\n",
                    model->vertex_count ? "" : "    {{0}, {0}, 0}\n", index);
    for (const bw_elite_edge *edge = model->edges; edge < model->edges + model->edge_count; edge++)
        bwi_text_printf(out, "    {{%d, %d}, {%d, %d}, %d},\n", edge->vertices[0],
                        edge->vertices[1], edge->faces[0], edge->faces[1], edge->visibility);
    bwi_text_printf(out, "%s};\nstatic const bw_elite_face faces_%d[] = {\n",
                    model->edge_count ? "" : "    {{0}, {0}, 0}\n", index);
    for (const bw_elite_face *face = model->faces; face < model->faces + model->face_count; face++)
        bwi_text_printf(out, "    {{%d, %d, %d}, %d},\n", face->normal[0], face->normal[1],
                        face->normal[2], face->visibility);
    bwi_text_printf(out, "%s};\n", model->face_count ? "" : "    {{0}, 0}\n");
}

static void emit_model(text_buffer *out, int index, const bw_elite_model *model) {
    emit_model_arrays(out, index, model);
    bwi_text_printf(
        out,
        "static const bw_elite_model model_%d = {\n"
        "    .vertices = vertices_%d, .edges = edges_%d, .faces = faces_%d,\n"
        "    .vertex_count = %d, .edge_count = %d, .face_count = %d, .dot_distance = %d,\n"
        "    .normal_shift = %d, .gun_vertex = %d, .explosion_vertices = %d};\n",
        index, index, index, index, model->vertex_count, model->edge_count, model->face_count,
        model->dot_distance, model->normal_shift, model->gun_vertex, model->explosion_vertices);
}

static void emit_blueprint(text_buffer *out, int index, const bw_elite_blueprint *blueprint) {
    bwi_text_printf(
        out,
        "static const bw_elite_blueprint blueprint_%d = {\n"
        "    .heap_size = %d, .max_speed = %d, .energy = %d, .missiles = %d, .laser = %d,\n"
        "    .canisters = %d, .scooped_as = %d, .traits = %d, .target_area = %d, "
        ".bounty = %d};\n",
        index, blueprint->heap_size, blueprint->max_speed, blueprint->energy, blueprint->missiles,
        blueprint->laser, blueprint->canisters, blueprint->scooped_as, blueprint->traits,
        blueprint->target_area, blueprint->bounty);
}

static void emit_elite_data(text_buffer *out, text_buffer *members, const bw_elite_data *data) {
    for (int type = 0; type < BW_ELITE_SHIP_TYPES; type++) {
        if (data->blueprints[type]) {
            emit_blueprint(out, type, data->blueprints[type]);
            bwi_text_printf(members, "    .blueprints[%d] = &blueprint_%d,\n", type, type);
        }
        if (data->models[type]) {
            emit_model(out, type, data->models[type]);
            bwi_text_printf(members, "    .models[%d] = &model_%d,\n", type, type);
        }
    }
    if (data->splinter_h) {
        emit_model(out, BW_ELITE_SHIP_TYPES, data->splinter_h);
        bwi_text_printf(members, "    .splinter_h = &model_%d,\n", BW_ELITE_SHIP_TYPES);
    }
    if (data->catalogue) {
        emit_array(out, "catalogue", 0, data->catalogue, MEDIA_CATALOGUE_SIZE);
        bwi_text_append(members, "    .catalogue = catalogue_0,\n");
    }
    if (data->fingerprint) {
        emit_array(out, "fingerprint", 0, data->fingerprint, BW_FINGERPRINT_SIZE);
        bwi_text_append(members, "    .fingerprint = fingerprint_0,\n");
    }
}

static bool is_identifier(const char *name) {
    for (const char *c = name; *c; c++)
        if (*c != '_' && !isalnum((unsigned char)*c))
            return false;
    return *name && !isdigit((unsigned char)*name);
}

char *bw_world_write_c(const bw_world *world, const char *name, bw_error *error) {
    static const char *const loaders[] = {"exile", "exile_game", "elite", "elite_game"};
    if (!is_identifier(name)) {
        bwi_set_error(OR_DISCARD(error), BW_ERROR_INVALID_ARGUMENT,
                      "name \"%s\" is not a C identifier", name);
        return nullptr;
    }
    text_buffer out = {0}, members = {0};
    bwi_text_printf(
        &out,
        "/* Written by beebworld %s. Give %s_snapshot to bw_%s_load, and tick on %s_data.%s"
        " */\n#include <beebworld/snapshot.h>\n\n",
        bw_version(), name, loaders[world->form], name,
        world->game ? "\n * It holds parts of your copy of the game: do not "
                      "publish it."
                    : "");
    if (bw_world_exile_data(world))
        emit_exile_data(&out, &members, bw_world_exile_data(world));
    else
        emit_elite_data(&out, &members, bw_world_elite_data(world));
    bwi_text_printf(&out, "\nconst bw_%s_data %s_data = {\n%s};\n", world->ops->name, name,
                    members.length ? members.chars : "    0\n");

    size_t size;
    uint8_t *snapshot = bw_world_snapshot(world, &size);
    bwi_text_printf(&out,
                    "\nconst size_t %s_snapshot_size = %zu;\nconst uint8_t %s_snapshot[] = ", name,
                    size, name);
    emit_bytes(&out, snapshot, size);
    bwi_text_append(&out, ";\n");
    free(snapshot);
    bwi_text_free(&members);
    return out.chars;
}
