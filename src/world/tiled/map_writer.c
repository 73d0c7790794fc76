/* Writing a level as a Tiled map. */
#include "beebworld/level.h"
#include "beebworld/tiled.h"
#include "core/exile/game/level/level.h"
#include "core/exile/landscape/tiles.h"
#include "core/exile/physics/types.h"
#include "util/parse.h"
#include "world/exile/ops.h"
#include "world/tiled/reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct map_writer {
    json_writer *out;
    const bw_exile_data *data;
    bw_level *level;
    bw_tile_region region;
    int owner_ids[EXILE_SITE_DATA_SIZE]; /* of each site's first fixture, or 0 */
    text_buffer destinations; /* of exile_tile_position; their ids follow the fixtures' */
} map_writer;

static void begin_property(json_writer *out, const char *name, const char *type) {
    bwi_json_begin_object(out, nullptr);
    bwi_json_put_string(out, "name", name);
    bwi_json_put_string(out, "type", type);
}

static void put_number_property(json_writer *out, const char *name, const char *type, int value) {
    begin_property(out, name, type);
    bwi_json_put_int(out, "value", value);
    bwi_json_end_object(out);
}

static void put_bool_property(json_writer *out, const char *name, bool value) {
    begin_property(out, name, "bool");
    bwi_json_put_bool(out, "value", value);
    bwi_json_end_object(out);
}

static void put_string_property(json_writer *out, const char *name, const char *value) {
    begin_property(out, name, "string");
    bwi_json_put_string(out, "value", value);
    bwi_json_end_object(out);
}

/* Writes `names[value]`, or `value` if it has no name. `names` may be NULL. */
static void put_choice_property(json_writer *out, const char *name, const char *const *names,
                                int value) {
    for (int i = 0; names && names[i]; i++) {
        if (i == value) {
            put_string_property(out, name, names[i]);
            return;
        }
    }
    put_number_property(out, name, "int", value);
}

static void write_tileset(json_writer *out, int64_t first_gid, const char *image_path) {
    bwi_json_begin_object(out, nullptr);
    bwi_json_put_int(out, "firstgid", first_gid);
    bwi_json_put_string(out, "name", TILESET_NAME);
    bwi_json_put_string(out, "image", image_path);
    bwi_json_put_string(out, "transparentcolor", "#000000");
    bwi_json_put_int(out, "imagewidth", (int64_t)TILESET_COLUMNS * TILE_PIXELS);
    bwi_json_put_int(out, "imageheight", (int64_t)TILESET_ROWS * TILE_PIXELS);
    bwi_json_put_int(out, "tilewidth", TILE_PIXELS);
    bwi_json_put_int(out, "tileheight", TILE_PIXELS);
    bwi_json_put_int(out, "tilecount", (int64_t)TILESET_COLUMNS * TILESET_ROWS);
    bwi_json_put_int(out, "columns", TILESET_COLUMNS);
    bwi_json_begin_array(out, "tiles");
    for (unsigned id = 0; id < TILESET_SIZE; id++) {
        bwi_json_begin_object(out, nullptr);
        bwi_json_put_int(out, "id", id);
        bwi_json_put_string(out, "type", bwi_get_tileset_name(id));
        bwi_json_end_object(out);
    }
    bwi_json_end_array(out);
    bwi_json_end_object(out);
}

static uint32_t get_gid(tileset_entry entry) {
    return (entry.id + 1U) | (uint32_t)entry.flips << GID_FLIP_SHIFT;
}

static void begin_layer(json_writer *out, int id, const char *name, const char *type) {
    bwi_json_begin_object(out, nullptr);
    bwi_json_put_int(out, "id", id);
    bwi_json_put_string(out, "name", name);
    bwi_json_put_string(out, "type", type);
    bwi_json_put_int(out, "opacity", 1);
    bwi_json_put_bool(out, "visible", true);
}

static void write_terrain(const map_writer *writer) {
    const bw_tile_region *region = &writer->region;
    begin_layer(writer->out, 1, "Terrain", "tilelayer");
    bwi_json_put_int(writer->out, "width", region->width);
    bwi_json_put_int(writer->out, "height", region->height);
    bwi_json_begin_array(writer->out, "data");
    for (int y = region->y; y < region->y + region->height; y++) {
        for (int x = region->x; x < region->x + region->width; x++) {
            uint8_t tile = writer->level->tiles[y][x], type = tile & BW_EXILE_TILE_TYPE_BITS;
            bool is_empty = tile == BW_EXILE_TILE_SPACE || type <= BW_EXILE_TILE_SWITCH ||
                            (exile_can_have_site(type) &&
                             bw_level_find_fixture(writer->level, (uint8_t)x, (uint8_t)y));
            bwi_json_put_int(writer->out, nullptr,
                             is_empty ? 0 : get_gid((tileset_entry){type, tile ^ type}));
        }
    }
    bwi_json_end_array(writer->out);
    bwi_json_end_object(writer->out);
}

static void write_targets(const map_writer *writer, const bw_fixture *fixture) {
    uint8_t targets[EXILE_MAX_SWITCH_TARGETS];
    uint8_t site_byte =
        fixture->site_byte & (fixture->kind == BW_FIXTURE_SWITCH ? INT8_MAX : UINT8_MAX);
    size_t count = bwi_exile_get_switch_targets(writer->data, fixture->site, site_byte, targets);
    for (size_t i = 0; i < count; i++) {
        int id = writer->owner_ids[targets[i]];
        char name[48]; /* Tiled sorts properties by name */
        snprintf(name, sizeof name, "target_%0*zu%s", count > 9 ? 3 : 1, i + 1, id ? "" : "_site");
        put_number_property(writer->out, name, id ? "object" : "int", id ? id : targets[i]);
    }
}

static int get_destination_id(map_writer *writer, exile_tile_position tile) {
    const exile_tile_position *positions = (const exile_tile_position *)writer->destinations.chars;
    size_t count = writer->destinations.length / sizeof tile, index = 0;
    while (index < count && (positions[index].x != tile.x || positions[index].y != tile.y))
        index++;
    if (index == count)
        bwi_text_append_bytes(&writer->destinations, &tile, sizeof tile);
    return (int)(writer->level->fixture_count + index + 1);
}

static bool can_change_destination(const bw_level *level, const bw_fixture *transporter) {
    for (const bw_link *link = level->links; link < level->links + level->link_count; link++)
        if (&level->fixtures[link->target] == transporter &&
            level->fixtures[link->source].switch_bits > 1)
            return true;
    return false;
}

static void write_destinations(map_writer *writer, const bw_fixture *fixture) {
    unsigned number = fixture->site_byte / 2 % EXILE_DESTINATIONS;
    for (unsigned i = 0; i <= can_change_destination(writer->level, fixture); i++) {
        exile_tile_position tile = exile_get_destination(writer->data, fixture->site, number ^ i);
        put_number_property(writer->out, i ? "second_destination" : "destination", "object",
                            get_destination_id(writer, tile));
    }
}

static void write_site_byte(json_writer *out, const site_class *class, uint8_t site_byte,
                            uint8_t default_byte) {
    uint8_t other_bits = site_byte ^ default_byte;
    for (const site_property *property = class->properties; property->name; property++) {
        int unit = property->mask & -property->mask, max = property->mask / unit;
        int value = (site_byte & property->mask) / unit;
        other_bits &= ~property->mask;
        if (max == 1)
            put_bool_property(out, property->name, value);
        else
            put_choice_property(out, property->name, property->choices,
                                property->is_signed && value > max / 2 ? value - max - 1 : value);
    }
    if (other_bits)
        put_number_property(out, "other_bits", "int", other_bits);
}

static void write_site(map_writer *writer, const bw_fixture *fixture, site_definition site,
                       uint8_t implied_type) {
    json_writer *out = writer->out;
    const site_class *class = bwi_get_site_class(site);
    uint8_t tile_type = site.tile & BW_EXILE_TILE_TYPE_BITS;
    put_number_property(out, "site", "int", fixture->site);
    write_site_byte(out, class, fixture->site_byte,
                    class->default_byte |
                        (tile_type == BW_EXILE_TILE_OBJECT_SPOT ? implied_type : 0));
    if (class->has_targets && class->type_property && site.type >= ANY_TRIGGER)
        put_string_property(out, class->type_property, "any");
    else if (class->type_property)
        put_choice_property(out, class->type_property, bwi_exile_type_names, site.type);
    else if (is_typed_spot(tile_type) && site.type != implied_type)
        put_number_property(out, "site_type", "int", site.type);
    if (class->has_targets)
        write_targets(writer, fixture);
    if (fixture->kind == BW_FIXTURE_TRANSPORTER)
        write_destinations(writer, fixture);
}

static void begin_object(const map_writer *writer, int id, const char *class, int x, int y) {
    bwi_json_begin_object(writer->out, nullptr);
    bwi_json_put_int(writer->out, "id", id);
    bwi_json_put_string(writer->out, "type", class);
    bwi_json_put_bool(writer->out, "visible", true);
    bwi_json_put_int(writer->out, "x", (int64_t)(x - writer->region.x) * TILE_PIXELS);
    bwi_json_put_int(writer->out, "y", (int64_t)(y - writer->region.y) * TILE_PIXELS);
    bwi_json_put_int(writer->out, "width", TILE_PIXELS);
    bwi_json_put_int(writer->out, "height", TILE_PIXELS);
}

static void write_fixture(map_writer *writer, size_t index) {
    const bw_fixture *fixture = &writer->level->fixtures[index];
    exile_tile tile = {fixture->x, fixture->y};
    bwi_exile_look_up_tile(writer->data, &tile);
    site_definition site = {fixture->tile, exile_get_sites(writer->data)->types[tile.site_type]};
    tileset_entry entry = bwi_convert_site_to_entry(site, fixture->site_byte);
    site_definition implied_site = bwi_convert_entry_to_site(entry);
    int id = (int)index + 1;
    begin_object(writer, id, bwi_get_tileset_name(entry.id), fixture->x, fixture->y + 1);
    bwi_json_put_int(writer->out, "gid", get_gid(entry));
    bwi_json_begin_array(writer->out, "properties");
    if (implied_site.tile != site.tile)
        put_string_property(writer->out, "tile", bw_exile_tile_name(site.tile));
    if (writer->owner_ids[fixture->site] == id)
        write_site(writer, fixture, site, implied_site.type);
    else
        put_number_property(writer->out, "same_as", "object", writer->owner_ids[fixture->site]);
    bwi_json_end_array(writer->out);
    bwi_json_end_object(writer->out);
}

static bool is_in_region(const bw_tile_region *region, int x, int y) {
    return x >= region->x && x < region->x + region->width && y >= region->y &&
           y < region->y + region->height;
}

static void begin_object_layer(json_writer *out, int id, const char *name) {
    begin_layer(out, id, name, "objectgroup");
    bwi_json_begin_array(out, "objects");
}

static void end_object_layer(json_writer *out) {
    bwi_json_end_array(out);
    bwi_json_end_object(out);
}

/* Fixtures outside the region are written too, so that the whole world can still be played. */
static void write_fixtures(map_writer *writer, bool is_inside) {
    begin_object_layer(writer->out, 2 + !is_inside,
                       is_inside ? "Fixtures" : "Fixtures outside the region");
    for (size_t i = 0; i < writer->level->fixture_count; i++) {
        const bw_fixture *fixture = &writer->level->fixtures[i];
        if (is_in_region(&writer->region, fixture->x, fixture->y) == is_inside)
            write_fixture(writer, i);
    }
    end_object_layer(writer->out);
}

/* Returns the next free object id. */
static int write_markers(const map_writer *writer) {
    int id = (int)writer->level->fixture_count + 1;
    begin_object_layer(writer->out, 4, "Destinations and water");
    const exile_tile_position *tiles = (const exile_tile_position *)writer->destinations.chars;
    for (size_t i = 0; i < writer->destinations.length / sizeof *tiles; i++) {
        begin_object(writer, id++, "destination", tiles[i].x, tiles[i].y);
        bwi_json_end_object(writer->out);
    }
    for (int i = 0; i < BW_EXILE_WATERLINES; i++) {
        const bw_waterline *waterline = &writer->level->waterlines[i];
        begin_object(writer, id++, "waterline", waterline->first_x, waterline->y / WORLD_SIZE);
        bwi_json_end_object(writer->out);
    }
    end_object_layer(writer->out);
    return id;
}

/* The sites that have no tile, but that a switch or the world events use. */
static void write_unplaced_sites(const map_writer *writer) {
    const exile_sites *sites = exile_get_sites(writer->data);
    text_buffer hex = {};
    for (int site = 1; site < EXILE_SITE_DATA_SIZE; site++)
        if (!writer->owner_ids[site] && sites->data[site])
            bwi_text_printf(&hex, "%02x%02x%02x", site, sites->data[site],
                            site <= EXILE_MAGGOT_SITE ? sites->types[site] : 0);
    put_string_property(writer->out, "unplaced_sites", bwi_text_get_string(&hex));
    bwi_text_free(&hex);
}

static void write_map(map_writer *writer, const char *image_path) {
    json_writer *out = writer->out;
    bwi_json_put_string(out, "type", "map");
    bwi_json_put_string(out, "version", "1.10");
    bwi_json_put_string(out, "orientation", "orthogonal");
    bwi_json_put_string(out, "renderorder", "right-down");
    bwi_json_put_string(out, "backgroundcolor", "#000000");
    bwi_json_put_bool(out, "infinite", false);
    bwi_json_put_int(out, "width", writer->region.width);
    bwi_json_put_int(out, "height", writer->region.height);
    bwi_json_put_int(out, "tilewidth", TILE_PIXELS);
    bwi_json_put_int(out, "tileheight", TILE_PIXELS);
    bwi_json_begin_array(out, "properties");
    put_string_property(out, "data", writer->data->level ? "game" : "built-in");
    put_number_property(out, "origin_x", "int", writer->region.x);
    put_number_property(out, "origin_y", "int", writer->region.y);
    put_string_property(out, "outside", "landscape");
    write_unplaced_sites(writer);
    put_bool_property(out, "world_events", true);
    bwi_json_end_array(out);
    bwi_json_begin_array(out, "tilesets");
    write_tileset(out, 1, image_path);
    bwi_json_end_array(out);
    bwi_json_begin_array(out, "layers");
    write_terrain(writer);
    write_fixtures(writer, true);
    if (writer->region.width < WORLD_SIZE || writer->region.height < WORLD_SIZE)
        write_fixtures(writer, false);
    int next_object_id = write_markers(writer);
    bwi_json_end_array(out);
    bwi_json_put_int(out, "nextlayerid", 5);
    bwi_json_put_int(out, "nextobjectid", next_object_id);
}

/* Copies the map `source`, with our tileset embedded and drawn from `image_path`. */
static void copy_map(json_writer *out, const tiled_level *level, const char *image_path) {
    json *root = bwi_json_parse_utf8("", 1, level->source, strlen(level->source), &(bw_error){});
    json *tilesets = bwi_json_get_member(root, "tilesets");
    JSON_EACH(member, root) {
        if (member != tilesets)
            bwi_json_put_copy(out, member->key, member);
    }
    bwi_json_begin_array(out, "tilesets");
    JSON_EACH(tileset, tilesets) {
        if (bwi_json_read_int(bwi_json_get_member(tileset, "firstgid"), 1, INT32_MAX, 1) ==
            level->first_gid)
            write_tileset(out, level->first_gid, image_path);
        else
            bwi_json_put_copy(out, nullptr, tileset);
    }
    bwi_json_end_array(out);
    bwi_json_free(root);
}

static bool check_export(const bw_world *world, const bw_tile_region *region, bw_error *error) {
    if (!bw_world_exile_data(world))
        return bwi_set_error(error, BW_ERROR_UNSUPPORTED, "only Exile has a level");
    if (region && bwi_get_level_selection(world))
        return bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT,
                             "a region cannot be taken from a level that is already a map");
    return !region ||
           (region->x >= 0 && region->y >= 0 && region->width > 0 && region->height > 0 &&
            region->width <= WORLD_SIZE - region->x && region->height <= WORLD_SIZE - region->y) ||
           bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT,
                         "the region %d,%d,%d,%d is not within the world's 256 by 256 tiles",
                         region->x, region->y, region->width, region->height);
}

char *bw_world_write_tiled_map(const bw_world *world, const bw_tile_region *region,
                               const char *image_path, bw_error *error) {
    if (!check_export(world, region, OR_DISCARD(error)))
        return nullptr;
    text_buffer out = {};
    bwi_json_enable_indentation(&out);
    bwi_json_begin_object(&out, nullptr);
    if (bwi_get_level_selection(world)) {
        copy_map(&out, bwi_get_level_selection(world)->level, image_path);
    } else {
        const bw_exile_data *data = bw_world_exile_data(world);
        map_writer writer = {&out, data, bw_exile_read_level(nullptr, data),
                             region ? *region : (bw_tile_region){0, 0, WORLD_SIZE, WORLD_SIZE}};
        for (size_t i = writer.level->fixture_count; i-- > 0;)
            writer.owner_ids[writer.level->fixtures[i].site] = (int)i + 1;
        write_map(&writer, image_path);
        bwi_text_free(&writer.destinations);
        bw_level_free(writer.level);
    }
    bwi_json_end_object(&out);
    return out.chars;
}
