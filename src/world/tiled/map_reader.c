/* Reading a map's properties, tilesets and tree of layers. */
#include "core/exile/landscape/tiles.h"
#include "core/exile/physics/types.h"
#include "core/state/snapshot.h"
#include "util/input.h"
#include "util/json/writer.h"
#include "util/parse.h"
#include "world/tiled/reader.h"

#include <stdlib.h>
#include <string.h>

constexpr size_t MAX_MAP_BYTES = 64 << 20;

json *bwi_tiled_find_property(json *owner, const char *name) {
    JSON_EACH(property, bwi_json_get_member(owner, "properties")) {
        json *property_name = bwi_json_get_member(bwi_json_require_object(property), "name");
        if (bwi_is_same_name(bwi_json_read_string(property_name, ""), name))
            return bwi_json_get_member(property, "value");
    }
    return nullptr;
}

double bwi_tiled_read_real(const json *value) {
    constexpr double MAX_MAGNITUDE = 1e8;
    constexpr int MAX_EXPONENT = 400;
    if (!value)
        return 0;
    /* strtod would depend on the caller's locale. */
    const char *digit = value->type == JSON_NUMBER ? value->string : "?";
    bool is_negative = *digit == '-';
    double number = 0, scale = 1;
    digit += is_negative;
    for (bool is_fraction = false; *digit == '.' || (*digit >= '0' && *digit <= '9'); digit++) {
        scale /= is_fraction ? 10 : 1;
        is_fraction |= *digit == '.';
        number = *digit == '.' ? number : number * 10 + (*digit - '0');
    }
    long exponent = *digit == 'e' || *digit == 'E' ? strtol(digit + 1, nullptr, 10) : 0;
    number *= scale;
    for (int step = 0; step < MAX_EXPONENT && (step < exponent || -step > exponent); step++)
        number *= exponent > 0 ? 10 : 0.1;
    if (value->type == JSON_NUMBER && number <= MAX_MAGNITUDE)
        return is_negative ? -number : number;
    bwi_json_set_error(value, "expected a number of magnitude at most %d", (int)MAX_MAGNITUDE);
    return 0;
}

static bool is_exile_tileset(json *tileset) {
    const char *source = bwi_json_read_string(bwi_json_get_member(tileset, "source"), nullptr);
    if (!source)
        return bwi_is_same_name(bwi_json_read_string(bwi_json_get_member(tileset, "name"), ""),
                                TILESET_NAME);
    const char *slash = strrchr(source, '/');
    char stem[sizeof TILESET_NAME] = {};
    strncpy(stem, slash ? slash + 1 : source, sizeof stem - 1);
    return bwi_is_same_name(stem, TILESET_NAME);
}

/* An external tileset is not opened: the ids of TILESET_NAME are fixed. */
static void read_tilesets(map_reader *reader) {
    json *tilesets =
        bwi_json_require_array(bwi_json_get_required(reader->root, "tilesets"), 1, INT32_MAX);
    json *match = nullptr;
    int match_count = 0;
    JSON_EACH(tileset, tilesets) {
        bool is_external = bwi_json_get_member(bwi_json_require_object(tileset), "source");
        if (is_exile_tileset(bwi_json_require_object(tileset)) ||
            (is_external && tilesets->count == 1)) {
            match = tileset;
            match_count++;
        }
    }
    if (tilesets && match_count != 1)
        bwi_json_set_error_code(tilesets, match_count ? BW_ERROR_AMBIGUOUS : BW_ERROR_INVALID_VALUE,
                                "expected one tileset named \"" TILESET_NAME "\", or in a file "
                                "whose name begins with that, but found %d",
                                match_count);
    reader->first_gid =
        bwi_json_read_int(bwi_json_get_required(match, "firstgid"), 1, INT32_MAX, 1);
    reader->end_gid = INT32_MAX;
    JSON_EACH(tileset, tilesets) {
        json *first_gid = bwi_json_get_required(bwi_json_require_object(tileset), "firstgid");
        int64_t gid = bwi_json_read_int(first_gid, 1, INT32_MAX, 1);
        if (gid > reader->first_gid && gid < reader->end_gid)
            reader->end_gid = gid;
    }
    bwi_json_read_choice(bwi_json_get_member(match, "objectalignment"), "object alignment",
                         (const char *[]){"unspecified", "bottomleft", nullptr}, 0);
}

bool bwi_tiled_decode_gid(const map_reader *reader, const json *value, uint32_t gid, int x, int y,
                          tileset_entry *entry) {
    constexpr uint32_t NUMBER_BITS = 0x0fffffff;
    constexpr uint32_t DIAGONAL_FLIP = 0x20000000;
    int64_t number = gid & NUMBER_BITS;
    if (number < reader->first_gid || number >= reader->end_gid)
        return false;
    if (number - reader->first_gid >= TILESET_SIZE)
        return bwi_json_set_error(value, "tile (%d, %d) has id %lld; expected an id below %d", x, y,
                                  (long long)(number - reader->first_gid), TILESET_SIZE);
    if (gid & DIAGONAL_FLIP)
        return bwi_json_set_error(
            value, "tile (%d, %d) is rotated, but Exile's tiles can only be flipped", x, y);
    *entry = (tileset_entry){(uint8_t)(number - reader->first_gid),
                             gid >> GID_FLIP_SHIFT & (BW_EXILE_FLIP_X | BW_EXILE_FLIP_Y)};
    return true;
}

/* By default a map is underground and dry, as far as it fits. */
static int read_origin(json *root, const char *name, int size, int default_origin) {
    int max_origin = WORLD_SIZE - size;
    return (int)bwi_json_read_int(bwi_tiled_find_property(root, name), 0, max_origin,
                                  default_origin < max_origin ? default_origin : max_origin);
}

static void read_geometry(map_reader *reader) {
    enum { DEFAULT_X = 116, DEFAULT_Y = 96, MAX_TILE_PIXELS = 4096 };
    json *root = reader->root;
    bwi_json_read_choice(bwi_json_get_member(root, "orientation"), "orientation",
                         (const char *[]){"orthogonal", nullptr}, 0);
    reader->tile_width =
        (int)bwi_json_read_int(bwi_json_get_required(root, "tilewidth"), 1, MAX_TILE_PIXELS, 1);
    reader->tile_height =
        (int)bwi_json_read_int(bwi_json_get_required(root, "tileheight"), 1, MAX_TILE_PIXELS, 1);
    reader->is_infinite = bwi_json_read_bool(bwi_json_get_member(root, "infinite"), false);
    json *sized_map = reader->is_infinite ? nullptr : root;
    int width = (int)bwi_json_read_int(bwi_json_get_required(sized_map, "width"), 1, WORLD_SIZE, 1);
    int height =
        (int)bwi_json_read_int(bwi_json_get_required(sized_map, "height"), 1, WORLD_SIZE, 1);
    reader->origin_x = read_origin(root, "origin_x", width, DEFAULT_X);
    reader->origin_y = read_origin(root, "origin_y", height, DEFAULT_Y);
    /* An infinite map's rectangle grows as its tiles are read. */
    reader->left = reader->is_infinite ? WORLD_SIZE : reader->origin_x;
    reader->top = reader->is_infinite ? WORLD_SIZE : reader->origin_y;
    reader->right = reader->is_infinite ? -1 : reader->left + width - 1;
    reader->bottom = reader->is_infinite ? -1 : reader->top + height - 1;
}

static void read_outside(json *value, bw_exile_custom_level *header) {
    if (bwi_is_same_name(bwi_json_read_string(value, ""), "landscape")) {
        header->outside = EXILE_OUTSIDE_LANDSCAPE;
        return;
    }
    header->fill_tile =
        (uint8_t)bwi_json_read_choice(value, "tile", bwi_exile_tile_names, BW_EXILE_TILE_EARTH);
    if (exile_can_have_site(header->fill_tile))
        bwi_json_set_error(value, "a fixture cannot fill the area outside the map");
}

/* Each is three bytes: the site, its byte and its type. */
static void read_unplaced_sites(map_reader *reader, json *value) {
    uint8_t bytes[3 * EXILE_SITE_DATA_SIZE];
    size_t size = bwi_json_read_hex(value, bytes, 0, sizeof bytes);
    if (size % 3)
        bwi_json_set_error(value, "expected three bytes for each site, but there are %zu", size);
    for (size_t i = 0; i + 2 < size; i += 3) {
        reader->draft.header->sites.data[bytes[i]] = bytes[i + 1];
        reader->draft.header->sites.types[bytes[i]] = bytes[i + 2];
        reader->is_site_reserved[bytes[i]] = true;
    }
}

static void read_map_properties(map_reader *reader) {
    json *root = reader->root;
    reader->level->uses_game =
        bwi_json_read_choice(bwi_tiled_find_property(root, "data"), "data",
                             (const char *[]){"built-in", "game", nullptr}, 0);
    reader->level->start.has_world_events =
        bwi_json_read_bool(bwi_tiled_find_property(root, "world_events"), false);
    read_outside(bwi_tiled_find_property(root, "outside"), reader->draft.header);
    read_unplaced_sites(reader, bwi_tiled_find_property(root, "unplaced_sites"));
}

static void collect_objects(map_reader *reader, json *layer, pixel_offset offset) {
    JSON_EACH(value,
              bwi_json_require_array(bwi_json_get_required(layer, "objects"), 0, INT32_MAX)) {
        if (reader->objects.length == MAX_MAP_OBJECTS * sizeof(map_object)) {
            bwi_json_set_error_code(value, BW_ERROR_LIMIT_EXCEEDED,
                                    "a map may have at most %d objects", MAX_MAP_OBJECTS);
            return;
        }
        json *id = bwi_json_get_required(bwi_json_require_object(value), "id");
        map_object object = {value, bwi_json_read_int(id, 1, INT32_MAX, 1), offset};
        bwi_text_append_bytes(&reader->objects, &object, sizeof object);
    }
}

/* Hidden layers count too, because hiding one is a way to edit another. */
static void read_layers(map_reader *reader, json *parent, pixel_offset parent_offset) {
    JSON_EACH(layer,
              bwi_json_require_array(bwi_json_get_required(parent, "layers"), 0, INT32_MAX)) {
        if (!bwi_json_require_object(layer) || !bwi_json_is_ok(layer))
            return;
        if (bwi_json_read_bool(bwi_tiled_find_property(layer, "ignore"), false))
            continue;
        pixel_offset offset = {
            parent_offset.x + bwi_tiled_read_real(bwi_json_get_member(layer, "offsetx")),
            parent_offset.y + bwi_tiled_read_real(bwi_json_get_member(layer, "offsety"))};
        const char *type = bwi_json_read_string(bwi_json_get_required(layer, "type"), "");
        if (strcmp(type, "tilelayer") == 0)
            bwi_tiled_read_tile_layer(reader, layer, offset);
        else if (strcmp(type, "objectgroup") == 0)
            collect_objects(reader, layer, offset);
        else if (strcmp(type, "group") == 0)
            read_layers(reader, layer, offset);
    }
}

static void store_tiles(map_reader *reader) {
    if (reader->right < reader->left)
        return;
    size_t width = (size_t)(reader->right - reader->left) + 1;
    reader->draft.header->x = (uint8_t)reader->left;
    reader->draft.header->y = (uint8_t)reader->top;
    bwi_level_draft_set_size(&reader->draft, width, (size_t)(reader->bottom - reader->top) + 1);
    for (int y = reader->top; y <= reader->bottom; y++)
        bwi_text_append_bytes(&reader->draft.tiles, &reader->tiles[y][reader->left], width);
}

static void set_fingerprint(tiled_level *level) {
    const level_start *start = &level->start;
    uint64_t hash =
        bwi_hash_bytes(HASH_START, level->compiled, exile_get_custom_level_size(level->compiled));
    hash = bwi_hash_bytes(
        hash, (uint8_t[]){start->x, start->y, start->faces_left, start->has_world_events}, 4);
    hash = bwi_hash_number(hash, start->equipment);
    for (int i = 0; i < BW_EXILE_WATERLINES; i++)
        hash = bwi_hash_number(hash, start->waterlines[i]);
    for (int i = 0; i < BW_FINGERPRINT_SIZE; i++)
        level->compiled->fingerprint[i] = (uint8_t)(hash >> 8 * i);
}

static void read_map(map_reader *reader) {
    json *root = bwi_json_require_object(reader->root);
    if (root && !bwi_json_get_member(root, "layers"))
        bwi_json_set_error_code(root, BW_ERROR_UNRECOGNISED_FILE,
                                "this is not a Tiled map: it has no \"layers\"");
    if (!bwi_json_is_ok(reader->root))
        return;
    memset(reader->tiles, BW_EXILE_TILE_SPACE, sizeof reader->tiles);
    read_geometry(reader);
    read_tilesets(reader);
    read_map_properties(reader);
    read_layers(reader, root, (pixel_offset){});
    if (bwi_json_is_ok(root))
        bwi_tiled_read_objects(reader);
    store_tiles(reader);
}

/* Returns the first character of `utf8` that is not white space. */
static char get_first_character(const char *utf8) {
    utf8 += bwi_get_bom_length(utf8);
    return utf8[strspn(utf8, " \t\r\n")];
}

static bool is_xml_map(const char *utf8) {
    return get_first_character(utf8) == '<' && strstr(utf8, "<map ");
}

/* Returns `bytes` as UTF-8, or an empty buffer if they do not begin as JSON or XML could. */
static text_buffer decode_text(const char *bytes, size_t size) {
    text_buffer utf8 = {};
    if (size && strchr("{< \t\r\n\xef\xfe\xff", bytes[0]) &&
        (bytes[0] || (size > 1 && bytes[1] == '{')))
        bwi_text_append_bytes(&utf8, bytes, size);
    if (utf8.length && !bwi_text_decode(&utf8))
        bwi_text_clear(&utf8);
    return utf8;
}

bool bw_is_tiled_map(const char *bytes, size_t size) {
    text_buffer utf8 = decode_text(bytes, size);
    const char *source = bwi_text_get_string(&utf8);
    bool is_map = is_xml_map(source);
    if (get_first_character(source) == '{' && strstr(source, "\"layers\"")) {
        /* A scene may hold a map. A map with a syntax error is reported as one. */
        json *root = bwi_json_parse_utf8("", 1, source, utf8.length, &(bw_error){});
        is_map = !root || bwi_json_get_member(root, "layers");
        bwi_json_free(root);
    }
    bwi_text_free(&utf8);
    return is_map;
}

static json *parse_map(const char *name, const char *bytes, size_t size, bw_error *error) {
    if (size > MAX_MAP_BYTES) {
        bwi_set_error_at(error, BW_ERROR_LIMIT_EXCEEDED, (error_location){name},
                         "a map may have at most %zu MB", MAX_MAP_BYTES >> 20);
        return nullptr;
    }
    text_buffer utf8 = decode_text(bytes, size);
    bool is_xml = is_xml_map(bwi_text_get_string(&utf8));
    bwi_text_free(&utf8);
    if (!is_xml)
        return bwi_json_parse(name, 1, bytes, size, error);
    bwi_set_error_at(error, BW_ERROR_UNSUPPORTED, (error_location){name},
                     "this map is in Tiled's XML format, but JSON is required: in Tiled choose "
                     "File > Save As and \"JSON map files\", or run `tiled --export-map json "
                     "level.tmx level.tmj`");
    return nullptr;
}

tiled_level *bwi_tiled_level_read(const char *name, const char *bytes, size_t size,
                                  bw_error *error) {
    json *root = parse_map(name, bytes, size, error);
    if (!root)
        return nullptr;
    tiled_level *level = bwi_calloc_or_exit(sizeof *level);
    map_reader *reader = bwi_calloc_or_exit(sizeof *reader);
    reader->root = root;
    reader->level = level;
    reader->draft = bwi_level_draft_new(nullptr);
    read_map(reader);
    level->compiled = bwi_level_draft_finish(&reader->draft);
    text_buffer text = {};
    if (bwi_json_check_error(root, error)) {
        set_fingerprint(level);
        bwi_json_put_copy(&text, nullptr, root);
        level->source = text.chars;
        level->first_gid = reader->first_gid;
        level->name = bwi_strdup_or_exit(name);
    } else {
        if (reader->current_object) {
            bwi_tiled_describe_object(reader->current_object, &text);
            bwi_append_to_error(error, " (%s)", text.chars);
        }
        bwi_text_free(&text);
        bwi_tiled_level_release(level);
        level = nullptr;
    }
    bwi_text_free(&reader->objects);
    free(reader);
    bwi_json_free(root);
    return level;
}
