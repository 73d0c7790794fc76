/* Finding every item: at its fixture, in a slot, among the secondary objects or in a pocket. */
#include "core/exile/game/game.h"
#include "core/exile/game/level/site_bytes.h"
#include "util/text.h"
#include "world/level/model.h"

#include <stdlib.h>

int bw_exile_get_equipment_type(int index) {
    if (index < 0 || index >= BW_EXILE_COLLECTABLES)
        return BW_NO_TYPE;
    int type = BW_EXILE_CYAN_KEY + index;
    return type == BW_EXILE_CORONIUM_BOULDER || type == BW_EXILE_CORONIUM_CRYSTAL ? BW_NO_TYPE
                                                                                  : type;
}

static bool is_item_type(int type) {
    if (type < 0 || type >= BW_EXILE_TYPES)
        return false;
    const exile_type *parameters = &bwi_exile_types[type];
    return !(parameters->traits & EXILE_NEVER_STORED) &&
           (parameters->portable || parameters->traits & EXILE_DESPAWNS_FAR);
}

static void append_item(text_buffer *items, bw_item item) {
    if (!is_item_type(item.type) && !is_item_carried(&item))
        return;
    item.is_equipment = bw_exile_get_equipment_type(item.type - BW_EXILE_CYAN_KEY) != BW_NO_TYPE;
    item.is_portable = bwi_exile_types[item.type].portable;
    bwi_text_append_bytes(items, &item, sizeof item);
}

static void append_fixture_items(text_buffer *items, const bw_level *level) {
    bool is_site_listed[UINT8_MAX + 1] = {};
    for (size_t i = 0; i < level->fixture_count; i++) {
        const bw_fixture *fixture = &level->fixtures[i];
        if (is_site_listed[fixture->site])
            continue;
        bw_item item = {fixture->type, fixture->x, fixture->y, BW_ITEM_AT_FIXTURE, BW_NO_SLOT};
        if (fixture->kind == BW_FIXTURE_OBJECT) {
            is_site_listed[fixture->site] = true;
            if (fixture->site_byte & EXILE_NOT_SPAWNED)
                append_item(items, item);
        } else if (fixture->kind == BW_FIXTURE_NEST) {
            is_site_listed[fixture->site] = true;
            item.type = fixture->spawn_type;
            for (unsigned count = 0; count < fixture->spawn_count; count++)
                append_item(items, item);
        }
    }
}

static void append_slot_items(text_buffer *items, const bw_exile_game *game) {
    for (int slot = 1; slot < BW_EXILE_SLOTS; slot++) {
        const bw_exile_object *object = &game->world.objects[slot];
        if (!exile_is_active(object) || object->flags & EXILE_PENDING_REMOVAL)
            continue;
        bw_item item = {object->type, get_high_byte(object->x), get_high_byte(object->y),
                        slot == game->player.held ? BW_ITEM_HELD : BW_ITEM_IN_SLOT, slot};
        if (object->type == BW_EXILE_PLACEHOLDER && item.location == BW_ITEM_IN_SLOT) {
            item.type = game->sites[object->site];
            item.location = BW_ITEM_AT_FIXTURE;
        }
        append_item(items, item);
    }
}

static int compare_items(const void *left, const void *right) {
    const bw_item *a = left, *b = right;
    int differences[] = {a->type - b->type, a->y - b->y, a->x - b->x,
                         (int)a->location - (int)b->location, a->slot - b->slot};
    for (size_t i = 0; i < COUNT_OF(differences); i++)
        if (differences[i])
            return differences[i];
    return 0;
}

void bwi_level_read_items(bw_level *level, const bw_exile_game *game) {
    text_buffer items = {};
    append_fixture_items(&items, level);
    append_slot_items(&items, game);
    const bw_exile_secondary *secondary = &game->secondary;
    for (int i = 0; i < BW_EXILE_SECONDARY_SLOTS; i++)
        if (secondary->y[i])
            append_item(&items, (bw_item){secondary->type[i], secondary->x[i], secondary->y[i],
                                          BW_ITEM_DISTANT, BW_NO_SLOT});
    const bw_exile_object *player = &game->world.objects[EXILE_PLAYER_SLOT];
    for (int i = 0; i < game->kit.pockets_used; i++)
        append_item(&items, (bw_item){game->kit.pockets[i], get_high_byte(player->x),
                                      get_high_byte(player->y), BW_ITEM_IN_POCKET, BW_NO_SLOT});
    level->items = (void *)items.chars;
    level->item_count = items.length / sizeof(bw_item);
    if (level->item_count)
        qsort(items.chars, level->item_count, sizeof(bw_item), compare_items);
}
