/* Reading, writing and painting tile patches. */
#include "world/exile/ops.h"

#include <stdlib.h>
#include <string.h>

enum { WORLD_TILES = 256 };

/* A tile takes two bytes of JSON, so a scene with this many can be saved and opened again. */
constexpr int MAX_PATCH_TILES = JSON_MAX_BYTES / 4;

/* The storage of a patch's `tiles`. They never change, so copies of a setup share them. */
typedef struct shared_tiles {
    atomic_size_t extra_reference_count;
    uint8_t tiles[];
} shared_tiles;

static shared_tiles *get_shared_tiles(const bw_exile_patch *patch) {
    return (shared_tiles *)(patch->tiles - offsetof(shared_tiles, tiles));
}

static void release_tiles(const bw_exile_patch *patch) {
    if (patch->tiles && !atomic_fetch_sub(&get_shared_tiles(patch)->extra_reference_count, 1))
        free(get_shared_tiles(patch));
}

static void read_rows(json *rows, bw_exile_patch *patch) {
    uint8_t *tiles = nullptr;
    JSON_EACH(entry, rows) {
        uint8_t row[WORLD_TILES];
        size_t width = bwi_json_read_hex(entry, row, 1, WORLD_TILES);
        if (!bwi_json_is_ok(entry))
            return;
        if (!tiles) {
            shared_tiles *storage =
                bwi_calloc_or_exit(sizeof *storage + width * (size_t)rows->count);
            patch->tiles = tiles = storage->tiles;
            patch->width = (uint16_t)width;
        }
        if (width != patch->width) {
            bwi_json_set_error(entry, "this row has %zu tiles, but the first has %d", width,
                               patch->width);
            return;
        }
        memcpy(tiles + width * patch->height++, row, width);
    }
}

static void read_patch(json *entry, bw_exile_patch *patch) {
    patch->x = (uint8_t)bwi_json_read_int(bwi_json_get_required(entry, "x"), 0, WORLD_TILES - 1, 0);
    patch->y = (uint8_t)bwi_json_read_int(bwi_json_get_required(entry, "y"), 0, WORLD_TILES - 1, 0);
    read_rows(bwi_json_require_array(bwi_json_get_required(entry, "rows"), 1, WORLD_TILES), patch);
    json *wind = bwi_json_get_member(entry, "wind");
    patch->has_wind = wind && !bwi_json_is_null(wind);
    if (patch->has_wind)
        patch->wind = (uint8_t)bwi_json_read_int(wind, 0, 0xff, 0);
}

void bwi_exile_read_patches(json *root, exile_setup *setup) {
    json *list = bwi_json_require_array(bwi_json_get_member(root, "tiles"), 0, EXILE_MAX_PATCHES);
    if (!list || !list->count)
        return;
    setup->patches = bwi_calloc_or_exit(sizeof *setup->patches * (size_t)list->count);
    setup->data.patches = setup->patches;
    JSON_EACH(entry, list) {
        read_patch(bwi_json_require_object(entry), &setup->patches[setup->data.patch_count++]);
    }
}

static bool has_same_bounds(const bw_exile_patch *a, const bw_exile_patch *b) {
    return a->x == b->x && a->y == b->y && a->width == b->width && a->height == b->height;
}

/* Removes the patches that have the bounds of `new_patch`, so that repainting does not
 * accumulate them. */
static void remove_covered_patches(exile_setup *setup, const bw_exile_patch *new_patch) {
    size_t count = 0;
    for (size_t n = 0; n < setup->data.patch_count; n++) {
        if (has_same_bounds(&setup->patches[n], new_patch))
            release_tiles(&setup->patches[n]);
        else
            setup->patches[count++] = setup->patches[n];
    }
    setup->data.patch_count = count;
}

static void paint_landscape(bw_exile_landscape *landscape, const bw_exile_patch *patch) {
    for (int row = 0; row < patch->height; row++)
        for (int column = 0; column < patch->width; column++)
            landscape->tiles[(uint8_t)(patch->y + row)][(uint8_t)(patch->x + column)] =
                patch->tiles[row * patch->width + column];
}

void bwi_exile_paint_patches(exile_setup *setup) {
    for (size_t n = 0; n < setup->data.patch_count; n++)
        paint_landscape(setup->landscape, &setup->patches[n]);
}

static size_t count_patch_tiles(const bw_exile_data *data) {
    size_t count = 0;
    for (size_t i = 0; i < data->patch_count; i++)
        count += (size_t)data->patches[i].width * data->patches[i].height;
    return count;
}

/* Updates the fixtures as if `patch` had been appended, which it then must be. */
static bool add_painted_fixtures(bw_world *world, const bw_exile_patch *patch,
                                 const json *argument) {
    exile_setup *setup = world->setup;
    bool can_affect_fixtures = setup->custom.compiled && !setup->custom.level;
    for (int i = 0; i < patch->width * patch->height; i++)
        can_affect_fixtures |= (patch->tiles[i] & BW_EXILE_TILE_TYPE_BITS) <= BW_EXILE_TILE_SWITCH;
    if (!can_affect_fixtures)
        return true;
    bool replaces_patch = false;
    for (size_t i = 0; i < setup->data.patch_count; i++)
        replaces_patch |= has_same_bounds(&setup->patches[i], patch);
    if (setup->data.patch_count == EXILE_MAX_PATCHES && !replaces_patch)
        return true; /* the caller reports the limit */
    setup->data.patches = setup->patches =
        bwi_realloc_or_exit(setup->patches, (setup->data.patch_count + 1) * sizeof *patch);
    setup->patches[setup->data.patch_count++] = *patch;
    bool ok = bwi_update_painted_fixtures(world, argument);
    setup->data.patch_count--;
    return ok;
}

void bwi_exile_run_paint_step(bw_world *world, json *argument, json_writer *) {
    exile_setup *setup = world->setup;
    bw_exile_patch patch = {0};
    read_patch(bwi_json_require_object(argument), &patch);
    if (count_patch_tiles(&setup->data) + (size_t)patch.width * patch.height > MAX_PATCH_TILES)
        bwi_json_set_error_code(argument, BW_ERROR_LIMIT_EXCEEDED,
                                "a scene's patches may have at most %d tiles in all",
                                MAX_PATCH_TILES);
    if (bwi_json_check_keys(argument) && add_painted_fixtures(world, &patch, argument))
        remove_covered_patches(setup, &patch);
    if (setup->data.patch_count == EXILE_MAX_PATCHES)
        bwi_json_set_error_code(argument, BW_ERROR_LIMIT_EXCEEDED,
                                "a scene may have at most %d patches", EXILE_MAX_PATCHES);
    if (!bwi_json_is_ok(argument)) {
        release_tiles(&patch);
        return;
    }
    setup->patches =
        bwi_realloc_or_exit(setup->patches, (setup->data.patch_count + 1) * sizeof patch);
    setup->patches[setup->data.patch_count++] = patch;
    setup->data.patches = setup->patches;
    if (setup->landscape)
        paint_landscape(setup->landscape, &patch);
}

void bwi_exile_write_patches(json_writer *out, const bw_exile_data *data) {
    if (!data->patch_count)
        return;
    bwi_json_begin_array(out, "tiles");
    for (size_t n = 0; n < data->patch_count; n++) {
        const bw_exile_patch *patch = &data->patches[n];
        bwi_json_begin_object(out, nullptr);
        bwi_json_put_int(out, "x", patch->x);
        bwi_json_put_int(out, "y", patch->y);
        bwi_json_begin_array(out, "rows");
        for (size_t row = 0; row < patch->height; row++)
            bwi_json_put_hex(out, nullptr, patch->tiles + row * patch->width, patch->width);
        bwi_json_end_array(out);
        if (patch->has_wind)
            bwi_json_put_int(out, "wind", patch->wind);
        bwi_json_end_object(out);
    }
    bwi_json_end_array(out);
}

void bwi_exile_copy_patches(exile_setup *copy) {
    const bw_exile_patch *source = copy->patches;
    copy->data.patches = copy->patches =
        source ? bwi_realloc_or_exit(nullptr, copy->data.patch_count * sizeof *source) : nullptr;
    for (size_t n = 0; source && n < copy->data.patch_count; n++) {
        copy->patches[n] = source[n];
        atomic_fetch_add(&get_shared_tiles(&source[n])->extra_reference_count, 1);
    }
}

void bwi_exile_free_patches(exile_setup *setup) {
    for (size_t n = 0; n < setup->data.patch_count; n++)
        release_tiles(&setup->patches[n]);
    free(setup->patches);
}
