#include "world/tiled/level.h"

#include "util/json/json.h"
#include "util/json/writer.h"

#include <stdlib.h>
#include <string.h>

static void write_count(uint8_t bytes[2], size_t count) {
    bytes[0] = (uint8_t)count;
    bytes[1] = (uint8_t)(count >> 8);
}

level_draft bwi_level_draft_new(const bw_exile_custom_level *level) {
    level_draft draft = {bwi_calloc_or_exit(sizeof *level)};
    if (!level)
        return draft;
    *draft.header = *level;
    bwi_text_append_bytes(&draft.fixtures, level->arrays,
                          exile_read_count(level->fixture_count) * sizeof(exile_fixture));
    bwi_text_append_bytes(&draft.links, exile_get_custom_links(level),
                          exile_read_count(level->link_count) * sizeof(exile_link));
    bwi_text_append_bytes(&draft.tiles, exile_get_custom_tiles(level),
                          exile_read_count(level->width) * exile_read_count(level->height));
    return draft;
}

void bwi_level_draft_set_size(level_draft *draft, size_t width, size_t height) {
    write_count(draft->header->width, width);
    write_count(draft->header->height, height);
}

static int compare_fixtures(const void *left, const void *right) {
    const exile_fixture *a = left, *b = right;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

bw_exile_custom_level *bwi_level_draft_finish(level_draft *draft) {
    size_t fixture_count = draft->fixtures.length / sizeof(exile_fixture);
    if (fixture_count)
        qsort(draft->fixtures.chars, fixture_count, sizeof(exile_fixture), compare_fixtures);
    write_count(draft->header->fixture_count, fixture_count);
    write_count(draft->header->link_count, draft->links.length / sizeof(exile_link));
    text_buffer level = {};
    bwi_text_append_bytes(&level, draft->header, sizeof *draft->header);
    free(draft->header);
    text_buffer *arrays[] = {&draft->fixtures, &draft->links, &draft->tiles, nullptr};
    for (text_buffer **array = arrays; *array; array++) {
        bwi_text_append_bytes(&level, bwi_text_get_string(*array), (*array)->length);
        bwi_text_free(*array);
    }
    return (bw_exile_custom_level *)level.chars;
}

tiled_level *bwi_tiled_level_retain(tiled_level *level) {
    if (level)
        atomic_fetch_add(&level->extra_reference_count, 1);
    return level;
}

void bwi_tiled_level_release(tiled_level *level) {
    if (!level || atomic_fetch_sub(&level->extra_reference_count, 1) > 0)
        return;
    free(level->name);
    free(level->source);
    free(level->compiled);
    free(level);
}

bool bwi_game_set_add_level(game_set *games, const char *name, const char *bytes, size_t size,
                            bw_error *error) {
    const tiled_level *existing_level = bwi_game_set_get_level(games);
    if (existing_level)
        return bwi_set_error_at(error, BW_ERROR_AMBIGUOUS, (error_location){name},
                                "only one level can be used at a time, and %s was given first",
                                existing_level->name);
    tiled_level *level = bwi_tiled_level_read(name, bytes, size, error);
    if (level)
        bwi_game_set_attach_level(games, level, bwi_tiled_level_release);
    return level != nullptr;
}

bool bwi_convert_map_to_scene(const char *name, const char *bytes, size_t size, text_buffer *scene,
                              bw_error *error) {
    tiled_level *level = bwi_tiled_level_read(name, bytes, size, error);
    if (!level)
        return false;
    bwi_json_begin_object(scene, nullptr);
    bwi_json_put_string(scene, "world", "exile");
    bwi_json_put_string(scene, "start", "level");
    bwi_json_put_raw(scene, "map", level->source);
    bwi_json_end_object(scene);
    bwi_tiled_level_release(level);
    return true;
}

const char *const bwi_built_in_level_names[] = {"adventure", "starter", nullptr};

tiled_level *bwi_get_built_in_level(size_t index) {
    static tiled_level *_Atomic cache[sizeof bwi_built_in_level_names / sizeof(char *)];
    tiled_level *cached_level = cache[index];
    if (cached_level)
        return cached_level;
    extern const char *const bwi_built_in_maps[]; /* scenes/NAME.tmj, in the order of the names */
    const char *source = bwi_built_in_maps[index];
    tiled_level *level = bwi_tiled_level_read(bwi_built_in_level_names[index], source,
                                              strlen(source), &(bw_error){});
    if (!level)
        abort(); /* the build embedded an invalid map */
    level->is_built_in = true;
    if (atomic_compare_exchange_strong(&cache[index], &cached_level, level))
        return level;
    bwi_tiled_level_release(level);
    return cached_level;
}
