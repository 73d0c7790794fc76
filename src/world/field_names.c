/* Names for the elements and values of fields that are stored as plain numbers, and fields'
 * addresses in each edition. */
#include "world/field_names.h"

#include "beebworld/level.h"
#include "core/exile/game/fields.h"
#include "core/exile/game/game.h"
#include "original/memory_map/exile/state.h"
#include "world/exile/ops.h"

#include <stdlib.h>
#include <string.h>

static bool is_field(const char *group, const char *name, const char *path) {
    size_t length = strlen(group);
    return strncmp(path, group, length) == 0 && path[length] == '.' &&
           strcmp(path + length + 1, name) == 0;
}

const char *bw_field_element_name(const char *group, const char *name, uint32_t element) {
    if (is_field(group, name, "kit.collected"))
        return bw_exile_type_name(bw_exile_get_equipment_type((int)element));
    if (is_field(group, name, "kit.energy"))
        return element < BW_EXILE_WEAPONS ? bwi_exile_weapon_names[element] : nullptr;
    if (is_field(group, name, "player.hold"))
        return bw_elite_item_name((int)element);
    return nullptr;
}

const char *bw_field_value_name(const char *group, const char *name, int64_t value) {
    bool is_type = is_field(group, name, "kit.pockets") || is_field(group, name, "secondary.type");
    return is_type && value >= 0 && value < BW_EXILE_TYPES ? bw_exile_type_name((int)value)
                                                           : nullptr;
}

const char *const bwi_name_column_headers[NAME_COLUMN_COUNT] = {"collected_names", "pocket_names"};

unsigned bwi_select_name_columns(const trace_columns *columns) {
    unsigned mask = 0;
    for (int i = columns->slot_column_count; i < columns->count; i++) {
        const field_location *ref = &columns->items[i].ref;
        mask |= is_field(ref->group->name, ref->descriptor->name, "kit.collected")
                << COLLECTED_NAMES_COLUMN;
        mask |= is_field(ref->group->name, ref->descriptor->name, "kit.pockets")
                << POCKET_NAMES_COLUMN;
    }
    return mask;
}

bool bwi_is_name_column(const char *header) {
    for (int column = 0; column < NAME_COLUMN_COUNT; column++)
        if (strcmp(header, bwi_name_column_headers[column]) == 0)
            return true;
    return false;
}

void bwi_append_name_cell(text_buffer *out, const bw_world *world, int column) {
    const bw_exile_game *game = exile_get_game_state(world);
    bool is_pockets = column == POCKET_NAMES_COLUMN;
    const char *separator = "";
    for (int i = 0; i < (is_pockets ? game->kit.pockets_used : BW_EXILE_COLLECTABLES); i++) {
        int type = is_pockets                          ? game->kit.pockets[i]
                   : exile_has_item(game, (unsigned)i) ? bw_exile_get_equipment_type(i)
                                                       : BW_NO_TYPE;
        if (type != BW_NO_TYPE) {
            bwi_text_append(out, separator);
            bwi_text_append(out, exile_get_type_names(world)[type]);
            separator = " ";
        }
    }
}

void bwi_put_name_columns(json_writer *out, const bw_world *world, const trace_columns *columns) {
    for (int column = 0; column < NAME_COLUMN_COUNT; column++) {
        if (!(columns->name_column_mask >> column & 1))
            continue;
        text_buffer names = {};
        bwi_append_name_cell(&names, world, column);
        bwi_json_put_string(out, bwi_name_column_headers[column], bwi_text_get_string(&names));
        bwi_text_free(&names);
    }
}

void bwi_append_field_meaning(text_buffer *out, const field_location *ref) {
    const char *name = bw_field_element_name(ref->group->name, ref->descriptor->name, ref->element);
    bwi_text_printf(out, " (%s%s%s)", name ? name : "", name ? ": " : "", ref->descriptor->meaning);
}

void bwi_append_value_name(text_buffer *out, const field_location *ref, int64_t value) {
    const char *name = bw_field_value_name(ref->group->name, ref->descriptor->name, value);
    if (name)
        bwi_text_printf(out, " (%s)", name);
}

static uint16_t translate_address(game_id edition, uint16_t address) {
    return address == bwi_exile_get_screen_address(GAME_EXILE_ENHANCED)
               ? bwi_exile_get_screen_address(edition)
               : bwi_exile_translate_address(edition, address);
}

char *bw_world_translate_original(const bw_world *world, const char *original) {
    enum { ADDRESS_DIGITS = 4 }; /* shorter addresses are in zero page, which the editions share */
    text_buffer text = {};
    while (*original) {
        if (!bw_world_exile_data(world) || *original != '&' ||
            strspn(original + 1, "0123456789abcdef") != ADDRESS_DIGITS) {
            bwi_text_append_char(&text, *original++);
            continue;
        }
        uint16_t address = translate_address(exile_get_physics_state(world)->edition,
                                             (uint16_t)strtoul(original + 1, nullptr, 16));
        if (address)
            bwi_text_printf(&text, "&%04x", address);
        else
            bwi_text_append(&text, "none");
        original += 1 + ADDRESS_DIGITS;
    }
    return text.chars ? text.chars : bwi_strdup_or_exit("");
}
