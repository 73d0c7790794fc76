/* The constraints on a model that keep drawing within the bounds of its tables. */
#include "core/elite/draw/internal.h"

static bool are_coordinates_valid(const int16_t coordinates[AXIS_COUNT]) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (coordinates[axis] < -255 || coordinates[axis] > 255)
            return false;
    return true;
}

static bool are_faces_valid(const bw_elite_model *model, const uint8_t *faces, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        if (faces[i] >= model->face_count && faces[i] != BW_ELITE_ANY_FACE)
            return false;
    return true;
}

const char *bwi_elite_find_model_error(const bw_elite_model *model) {
    if (model->vertex_count > BW_ELITE_MAX_VERTICES || model->face_count > BW_ELITE_MAX_FACES)
        return "the vertex count exceeds 42, or the face count exceeds 15";
    if ((model->vertex_count && !model->vertices) || (model->edge_count && !model->edges) ||
        (model->face_count && !model->faces))
        return "vertices, edges or faces is NULL but its count is not 0";
    if (model->gun_vertex && model->gun_vertex >= model->vertex_count)
        return "gun_vertex is not less than the vertex count";
    if (model->explosion_vertices > BW_ELITE_MAX_VERTICES)
        return "explosion_vertices exceeds 42";
    for (unsigned index = 0; index < model->vertex_count; index++) {
        const bw_elite_vertex *vertex = &model->vertices[index];
        if (!are_coordinates_valid(vertex->at) || vertex->visibility > MAX_DETAIL)
            return "a vertex has a coordinate outside -255 to 255, or visibility above 31";
        if (!are_faces_valid(model, vertex->faces, COUNT_OF(vertex->faces)))
            return "a vertex names a missing face";
    }
    for (unsigned index = 0; index < model->edge_count; index++) {
        const bw_elite_edge *edge = &model->edges[index];
        if (edge->vertices[0] >= model->vertex_count || edge->vertices[1] >= model->vertex_count)
            return "an edge names a missing vertex";
        if (!are_faces_valid(model, edge->faces, COUNT_OF(edge->faces)))
            return "an edge names a missing face";
    }
    for (unsigned index = 0; index < model->face_count; index++) {
        const bw_elite_face *face = &model->faces[index];
        if (!are_coordinates_valid(face->normal) || face->visibility > MAX_DETAIL)
            return "a face has a normal outside -255 to 255, or visibility above 31";
    }
    return nullptr;
}

bw_status bw_elite_check_model(const bw_elite_model *model) {
    return model && !bwi_elite_find_model_error(model) ? BW_OK : BW_INVALID;
}
