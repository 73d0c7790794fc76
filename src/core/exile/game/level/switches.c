/* Switches control other sites through the low two bits of their bytes. */
#include "core/exile/game/level/level.h"

#include "core/exile/game/level/site_bytes.h"
#include "core/exile/game/sound.h"
#include "core/exile/landscape/level_data.h"

enum { MIN_TRIGGER_WEIGHT = 2 };

bool bwi_exile_can_trigger_switches(uint8_t type) {
    return (bwi_exile_types[type].traits & EXILE_WEIGHT) >= MIN_TRIGGER_WEIGHT &&
           type != BW_EXILE_INVISIBLE_DEBRIS &&
           (type < BW_EXILE_MAGENTA_CLAWED_ROBOT || type > BW_EXILE_TRIAX);
}

/* Returns the offset of the zero that begins list `list_index`, or the size of `lists` if there
 * is no such list. */
static unsigned find_list(const uint8_t *lists, unsigned list_index) {
    unsigned offset = 0;
    while (offset < EXILE_SWITCH_LIST_SIZE && (lists[offset] != 0 || list_index-- > 0))
        offset++;
    return offset;
}

size_t bwi_exile_get_switch_targets(const bw_exile_data *data, uint8_t site, uint8_t site_byte,
                                    uint8_t targets[EXILE_MAX_SWITCH_TARGETS]) {
    size_t count = 0;
    if (exile_has_custom_wiring(data, site)) {
        const exile_link *links = exile_get_custom_links(data->custom_level);
        for (size_t i = 0; i < exile_read_count(data->custom_level->link_count); i++)
            if (links[i].source == site && count < EXILE_MAX_SWITCH_TARGETS)
                targets[count++] = links[i].target;
        return count;
    }
    const uint8_t *lists = exile_get_wiring(data)->switch_lists;
    unsigned offset = find_list(lists, exile_get_switch_list(site_byte));
    while (++offset < EXILE_SWITCH_LIST_SIZE && lists[offset])
        targets[count++] = lists[offset];
    return count;
}

void bwi_exile_apply_switch(exile_update *update, uint8_t site, uint8_t site_byte,
                            uint8_t clear_mask, uint8_t toggle_mask) {
    /* The original also treats the zero that begins a list as a site, which no tile uses. */
    uint8_t targets[1 + EXILE_MAX_SWITCH_TARGETS];
    targets[0] = 0;
    size_t count = 1 + bwi_exile_get_switch_targets(update->data, site, site_byte, targets + 1);
    bool has_last_changed = false;
    for (size_t i = 0; i < count; i++) {
        uint8_t *state = &update->game->sites[targets[i]];
        uint8_t new_state = (*state & ~clear_mask) ^ toggle_mask;
        has_last_changed = new_state != *state;
        *state = new_state;
    }
    set_scratch_index(update, 0);
    if (has_last_changed)
        bwi_exile_play_sound_variant(update, BW_EXILE_SOUND_CLICK, EXILE_CLICK_OF_SWITCH_EFFECT);
}
