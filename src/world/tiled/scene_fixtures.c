/* Doors and switches that a scene paints or adds. In format 1, and in physics alone, they keep the
 * behaviour that the original gives a tile or an object without a site. */
#include "core/exile/game/game.h"
#include "core/exile/game/level/site_bytes.h"
#include "core/exile/landscape/tiles.h"
#include "world/exile/ops.h"
#include "world/tiled/tileset.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PAINTED_FIXTURES = EXILE_SITE_DATA_SIZE - EXILE_LIVE_SITES };

typedef struct painted_fixture {
    exile_fixture fixture;
    size_t patch_index;
} painted_fixture;

static bool has_scene_fixtures(const bw_world *world) {
    return world->behaviour && world->format > 1;
}

static bool is_switch(uint8_t tile) {
    return (tile & BW_EXILE_TILE_TYPE_BITS) == BW_EXILE_TILE_SWITCH;
}

static bool is_door(uint8_t tile) {
    uint8_t type = tile & BW_EXILE_TILE_TYPE_BITS;
    return type == BW_EXILE_TILE_METAL_DOOR || type == BW_EXILE_TILE_STONE_DOOR;
}

static bool is_covered(const bw_exile_data *data, size_t first_patch_index, uint8_t x, uint8_t y) {
    for (size_t i = first_patch_index; i < data->patch_count; i++)
        if ((uint8_t)(x - data->patches[i].x) < data->patches[i].width &&
            (uint8_t)(y - data->patches[i].y) < data->patches[i].height)
            return true;
    return false;
}

/* Returns the number of visible doors and switches, or MAX_PAINTED_FIXTURES + 1 if there are more.
 */
static size_t find_painted_fixtures(const bw_exile_data *data, painted_fixture *fixtures) {
    size_t count = 0;
    for (size_t index = 0; index < data->patch_count; index++) {
        const bw_exile_patch *patch = &data->patches[index];
        for (int i = 0; i < patch->width * patch->height && count <= MAX_PAINTED_FIXTURES; i++) {
            exile_fixture fixture = {(uint8_t)(patch->x + i % patch->width),
                                     (uint8_t)(patch->y + i / patch->width), patch->tiles[i],
                                     (uint8_t)(EXILE_LIVE_SITES + count)};
            if ((is_door(fixture.tile) || is_switch(fixture.tile)) &&
                !is_covered(data, index + 1, fixture.x, fixture.y))
                fixtures[count++] = (painted_fixture){fixture, index};
        }
    }
    return count;
}

/* A painted door is locked, and of a colour that has no key, if a switch controls it. */
static bw_exile_custom_level *compile_fixtures(const bw_exile_data *data,
                                               const painted_fixture *fixtures, size_t count) {
    enum { KEYLESS_LOCK = 0x70 | EXILE_LOCKED };
    level_draft draft = bwi_level_draft_new(nullptr);
    draft.header->outside = EXILE_OUTSIDE_BASE_LEVEL;
    draft.header->first_site = EXILE_LIVE_SITES;
    draft.header->sites = *exile_get_base_sites(data);
    if (data->level)
        memcpy(draft.header->fingerprint, data->level->fingerprint, BW_FINGERPRINT_SIZE);
    for (size_t i = 0; i < count; i++) {
        const exile_fixture *target = &fixtures[i].fixture;
        uint8_t *site_byte = &draft.header->sites.data[target->site];
        *site_byte = bwi_get_site_class((site_definition){target->tile})->default_byte;
        bwi_text_append_bytes(&draft.fixtures, target, sizeof *target);
        for (const painted_fixture *source = fixtures; source < fixtures + count; source++) {
            if (is_door(target->tile) && is_switch(source->fixture.tile) &&
                source->patch_index == fixtures[i].patch_index) {
                bwi_text_append_bytes(&draft.links,
                                      &(exile_link){source->fixture.site, target->site},
                                      sizeof(exile_link));
                *site_byte |= KEYLESS_LOCK;
            }
        }
    }
    return bwi_level_draft_finish(&draft);
}

/* Renumbers the state of the fixtures that `old_level` has too, and removes its others. */
static void migrate_state(bw_exile_game *game, const bw_exile_custom_level *old_level,
                          const bw_exile_data *data) {
    uint8_t old_bytes[EXILE_SITE_DATA_SIZE], new_sites[EXILE_SITE_DATA_SIZE] = {};
    memcpy(old_bytes, game->sites, sizeof old_bytes);
    memcpy(game->sites + EXILE_LIVE_SITES, data->custom_level->sites.data + EXILE_LIVE_SITES,
           MAX_PAINTED_FIXTURES);
    for (size_t i = 0; old_level && i < exile_read_count(old_level->fixture_count); i++) {
        const exile_fixture *fixture = (const exile_fixture *)old_level->arrays + i;
        exile_tile tile = {fixture->x, fixture->y};
        bwi_exile_look_up_tile(data, &tile);
        if ((tile.type | tile.flips) == fixture->tile) {
            new_sites[fixture->site] = tile.site;
            game->sites[tile.site] = old_bytes[fixture->site];
        }
    }
    for (int slot = 1; old_level && slot < BW_EXILE_SLOTS; slot++) {
        bw_exile_object *object = &game->world.objects[slot];
        if (exile_is_active(object) && object->site >= EXILE_LIVE_SITES) {
            object->site = new_sites[object->site];
            object->flags |= object->site ? 0 : EXILE_PENDING_REMOVAL;
        }
    }
}

bool bwi_update_painted_fixtures(bw_world *world, const json *value) {
    exile_setup *setup = world->setup;
    if (!has_scene_fixtures(world) || !bwi_json_is_ok(value))
        return true;
    painted_fixture fixtures[MAX_PAINTED_FIXTURES + 1];
    size_t count = find_painted_fixtures(&setup->data, fixtures);
    size_t max_count = setup->custom.level ? 0 : MAX_PAINTED_FIXTURES;
    if (count > max_count)
        return bwi_json_set_error_code(
            value, BW_ERROR_LIMIT_EXCEEDED,
            "the %s at tile (%d, %d) cannot be painted: patches may have %d doors and switches, or "
            "none on a custom level; put it in a Tiled map",
            bw_exile_tile_name(fixtures[max_count].fixture.tile), fixtures[max_count].fixture.x,
            fixtures[max_count].fixture.y, MAX_PAINTED_FIXTURES);
    bw_exile_custom_level *old_level = setup->custom.compiled;
    if (setup->custom.level || (!count && !old_level))
        return true;
    setup->data.custom_level = setup->custom.compiled =
        compile_fixtures(&setup->data, fixtures, count);
    migrate_state(exile_get_game_state(world), old_level, &setup->data);
    free(old_level);
    return true;
}

void bwi_anchor_added_doors(bw_world *world) {
    for (int slot = 1; has_scene_fixtures(world) && slot < BW_EXILE_SLOTS; slot++) {
        bw_exile_object *door = &exile_get_physics_state(world)->objects[slot];
        if (!exile_is_active(door) || door->type < BW_EXILE_METAL_HATCH ||
            door->type > BW_EXILE_STONE_DOOR || door->site || door->state || door->tx || door->ty)
            continue;
        bool is_vertical = door->type == BW_EXILE_METAL_DOOR || door->type == BW_EXILE_STONE_DOOR;
        door->state = get_high_byte(is_vertical ? door->y : door->x) - 1;
        door->tx = EXILE_FULLY_CLOSED;
        door->ty = is_vertical ? EXILE_SLIDES_UP : 0;
    }
}
