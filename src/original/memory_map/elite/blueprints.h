/* Reading the wireframes from the user's copy of Elite. */
#ifndef BEEBWORLD_ORIGINAL_MEMORY_MAP_ELITE_BLUEPRINTS_H
#define BEEBWORLD_ORIGINAL_MEMORY_MAP_ELITE_BLUEPRINTS_H

#include "beebworld/elite.h"
#include "original/memory_map/game_image.h"

/* A model and its arrays. It points into itself, so it must not be copied. */
typedef struct elite_stored_model {
    bw_elite_model model;
    bw_elite_vertex vertices[BW_ELITE_MAX_VERTICES];
    bw_elite_edge edges[UINT8_MAX];
    bw_elite_face faces[BW_ELITE_MAX_FACES];
} elite_stored_model;

/* Initialises `stored` as an empty model. */
void bwi_elite_init_stored_model(elite_stored_model *stored);

typedef struct elite_model_storage {
    elite_stored_model types[BW_ELITE_SHIP_TYPES], splinter_h;
} elite_model_storage;

/* Reads every wireframe of `game` into `storage`, and points `data` at them and at the game's
 * catalogue. Fails if a patch has made one invalid. For the disc version all 16 ship sets are
 * read, but `ship_set` takes precedence, and only its errors are reported. */
[[nodiscard]] bool bwi_elite_read_models(const game_image *game, unsigned ship_set,
                                         elite_model_storage *storage, bw_elite_data *data,
                                         bw_error *error);

#endif
