/* The state of reading one map. Errors are recorded in its JSON document. */
#ifndef BEEBWORLD_WORLD_TILED_READER_H
#define BEEBWORLD_WORLD_TILED_READER_H

#include "util/json/json.h"
#include "world/tiled/level.h"
#include "world/tiled/tileset.h"

enum { MAX_MAP_OBJECTS = 20000, MAX_LINKS = 4096, ENDING_SITE = 0x28 };

typedef struct pixel_offset {
    double x, y;
} pixel_offset;

typedef enum object_role : uint8_t {
    ROLE_ANNOTATION,
    ROLE_FIXTURE,
    ROLE_PLAYER,
    ROLE_WATERLINE
} object_role;

typedef struct map_object {
    json *value;
    int64_t id;
    pixel_offset layer_offset;
    object_role role;
    tileset_entry entry;
    bool is_located;
    int x, y, right, bottom; /* the tiles that it covers, inclusive, in the world */
    double top;              /* its top edge, in tiles of the world */
    site_definition definition;
    uint8_t site;
} map_object;

typedef struct map_reader {
    json *root;
    tiled_level *level;
    level_draft draft;
    int origin_x, origin_y; /* the world's tile at the map's (0, 0) */
    int tile_width, tile_height;
    int64_t first_gid, end_gid; /* the range of our tileset */
    bool is_infinite;
    int left, top, right, bottom; /* the level's rectangle, inclusive */
    size_t cell_count;            /* in all of the layers so far */
    uint8_t tiles[WORLD_SIZE][WORLD_SIZE];
    text_buffer objects;              /* of map_object */
    const map_object *current_object; /* for errors */
    bool is_site_reserved[EXILE_SITE_DATA_SIZE];
} map_reader;

/* Returns the value of the custom property `name` of `owner`, or NULL. */
json *bwi_tiled_find_property(json *owner, const char *name);
/* Returns the number `value`, which may have a fraction; or 0 if `value` is NULL. */
double bwi_tiled_read_real(const json *value);
/* Sets `entry` from `gid`, or returns false if it is empty, invalid or of another tileset. Errors
 * are at `value`, and name the world's tile (`x`, `y`). */
bool bwi_tiled_decode_gid(const map_reader *reader, const json *value, uint32_t gid, int x, int y,
                          tileset_entry *entry);

/* Paints the tile layer `layer` over `reader->tiles`. */
void bwi_tiled_read_tile_layer(map_reader *reader, json *layer, pixel_offset offset);
/* Converts `reader->objects` to fixtures, wiring and the start. */
void bwi_tiled_read_objects(map_reader *reader);
/* Appends a description of `object`, such as `object 7 "Gate" at tile (140, 100)`, to `out`. */
void bwi_tiled_describe_object(const map_object *object, text_buffer *out);

#endif
