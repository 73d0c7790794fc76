/* Reading tile layers, in each of Tiled's encodings. */
#include "media/formats.h"
#include "util/parse.h"
#include "world/tiled/reader.h"

#include <stdlib.h>

enum { GID_SIZE = 4, MAX_CELLS = 256 * WORLD_SIZE * WORLD_SIZE };

typedef enum layer_compression { UNCOMPRESSED, ZLIB, GZIP, ZSTANDARD } layer_compression;

static void decompress_gids(const json *data, layer_compression compression, size_t expected_size,
                            text_buffer *bytes) {
    text_buffer compressed = *bytes;
    *bytes = (text_buffer){};
    const media_image stream = {
        &(media_walk){}, "", (const uint8_t *)bwi_text_get_string(&compressed), compressed.length};
    bool ok = compression == ZLIB ? bwi_decompress_zlib_stream(&stream, expected_size, bytes)
              : compression == GZIP
                  ? bwi_decompress_gzip_member(&stream, 0, expected_size, bytes) > 0
                  : bwi_decompress_zstd_frame(&stream, expected_size, bytes);
    if (!ok)
        bwi_json_set_error_code(data, BW_ERROR_CORRUPT_FILE,
                                "the compressed tiles are corrupt, or exceed the layer's size");
    bwi_text_free(&compressed);
}

/* Returns `count` little-endian gids, unless there is an error. */
static text_buffer read_gids(json *layer, json *data, size_t count) {
    text_buffer bytes = {};
    if (data->type == JSON_STRING) {
        layer_compression compression = (layer_compression)bwi_json_read_choice(
            bwi_json_get_member(layer, "compression"), "compression",
            (const char *[]){"", "zlib", "gzip", "zstd", nullptr}, UNCOMPRESSED);
        if (!bwi_decode_base64(data->string, &bytes))
            bwi_json_set_error(data, "this is not base64");
        else if (compression != UNCOMPRESSED)
            decompress_gids(data, compression, count * GID_SIZE, &bytes);
    } else {
        JSON_EACH(value, bwi_json_require_array(data, 0, INT32_MAX)) {
            int64_t gid = bwi_json_read_int(value, 0, UINT32_MAX, 0);
            for (int i = 0; i < GID_SIZE; i++)
                bwi_text_append_char(&bytes, (char)(gid >> 8 * i));
        }
    }
    if (bytes.length != count * GID_SIZE)
        bwi_json_set_error(data, "there are %zu tiles; expected %zu, the width times the height",
                           bytes.length / GID_SIZE, count);
    return bytes;
}

static void grow_range(int *low, int *high, int value) {
    *low = value < *low ? value : *low;
    *high = value > *high ? value : *high;
}

static void paint_tile(map_reader *reader, const json *data, uint32_t gid, int x, int y) {
    tileset_entry entry;
    if (!bwi_tiled_decode_gid(reader, data, gid, x, y, &entry))
        return;
    if (x < 0 || y < 0 || x >= WORLD_SIZE || y >= WORLD_SIZE) {
        bwi_json_set_error_code(data, BW_ERROR_LIMIT_EXCEEDED,
                                "tile (%d, %d) is outside the world's %d by %d tiles; change the "
                                "map's property origin_x or origin_y",
                                x, y, WORLD_SIZE, WORLD_SIZE);
    } else if (entry.id <= BW_EXILE_TILE_SWITCH || entry.id >= FIRST_OBJECT_ID) {
        bwi_json_set_error(data,
                           "the %s at tile (%d, %d) is in a tile layer; erase it, and insert it "
                           "in an object layer, where it can have properties",
                           bwi_get_tileset_name(entry.id), x, y);
    } else {
        reader->tiles[y][x] = entry.id | entry.flips;
        grow_range(&reader->left, &reader->right, x);
        grow_range(&reader->top, &reader->bottom, y);
    }
}

/* `block` is `layer` itself, or one of its chunks. (`left`, `top`) is the layer's origin. */
static void read_block(map_reader *reader, json *layer, json *block, int left, int top) {
    enum { MAX_COORDINATE = 1 << 24 };
    left +=
        (int)bwi_json_read_int(bwi_json_get_member(block, "x"), -MAX_COORDINATE, MAX_COORDINATE, 0);
    top +=
        (int)bwi_json_read_int(bwi_json_get_member(block, "y"), -MAX_COORDINATE, MAX_COORDINATE, 0);
    size_t width =
        (size_t)bwi_json_read_int(bwi_json_get_required(block, "width"), 1, WORLD_SIZE, 1);
    size_t height =
        (size_t)bwi_json_read_int(bwi_json_get_required(block, "height"), 1, WORLD_SIZE, 1);
    json *data = bwi_json_get_required(block, "data");
    reader->cell_count += width * height;
    if (reader->cell_count > MAX_CELLS)
        bwi_json_set_error_code(layer, BW_ERROR_LIMIT_EXCEEDED,
                                "a map's layers may have at most %d tiles in all", MAX_CELLS);
    if (!bwi_json_is_ok(layer))
        return;
    text_buffer gids = read_gids(layer, data, width * height);
    for (size_t i = 0; i < width * height && bwi_json_is_ok(layer); i++) {
        uint32_t gid = 0;
        for (size_t byte = GID_SIZE; byte-- > 0;)
            gid = gid << 8 | (uint8_t)gids.chars[i * GID_SIZE + byte];
        paint_tile(reader, data, gid, left + (int)(i % width), top + (int)(i / width));
    }
    bwi_text_free(&gids);
}

/* Converts `pixels` to tiles, rounded to the nearest integer. */
static int round_to_tiles(double pixels, int tile_size) {
    return (int)(pixels / tile_size + (pixels < 0 ? -0.5 : 0.5));
}

void bwi_tiled_read_tile_layer(map_reader *reader, json *layer, pixel_offset offset) {
    int left = reader->origin_x + round_to_tiles(offset.x, reader->tile_width);
    int top = reader->origin_y + round_to_tiles(offset.y, reader->tile_height);
    if (!reader->is_infinite)
        read_block(reader, layer, layer, left, top);
    JSON_EACH(chunk, bwi_json_require_array(bwi_json_get_member(layer, "chunks"), 0, INT32_MAX)) {
        read_block(reader, layer, bwi_json_require_object(chunk), left, top);
    }
}
