/* The wiring from each switch and tripwire to its targets. */
#include "core/exile/game/level/level.h"
#include "core/exile/game/level/site_bytes.h"
#include "util/text.h"
#include "world/level/model.h"

#include <stdlib.h>
#include <string.h>

static const char *describe_effect(const bw_fixture *source, const bw_fixture *target) {
    /* Each row is indexed by bw_switch_action. */
    static const char *const door_effects[][BW_SWITCH_CLEAR + 1] = {
        [EXILE_LOCKED] = {nullptr, "locks or unlocks", "locks", "unlocks"},
        [EXILE_DOOR_OPENING] = {nullptr, "opens or closes", "opens", "closes"},
        [EXILE_LOCKED | EXILE_DOOR_OPENING] = {nullptr, "toggles both the lock and the motion of",
                                               "locks and opens", "unlocks and closes"}};
    static const char *const power_effects[] = {nullptr, "enables or disables", "disables",
                                                "enables"};
    if (!source->switch_bits)
        return "has no effect on";
    switch (target->kind) {
    case BW_FIXTURE_DOOR:
        return door_effects[source->switch_bits][source->action];
    case BW_FIXTURE_NEST:
    case BW_FIXTURE_HIVE:
    case BW_FIXTURE_ENGINE:
        return power_effects[source->action];
    case BW_FIXTURE_TRANSPORTER:
    case BW_FIXTURE_TURRET:
        if (source->switch_bits == EXILE_LOCKED)
            return power_effects[source->action];
        return target->kind == BW_FIXTURE_TURRET ? "changes the missile of"
                                                 : "changes the destination of";
    default:
        return "changes";
    }
}

/* Triggers `source` in `update`'s game, so that only its targets' site bytes are nonzero. */
static void mark_targets(exile_update *update, const bw_fixture *source) {
    uint8_t site_byte = source->site_byte;
    if (source->kind == BW_FIXTURE_SWITCH)
        site_byte &= ~EXILE_NOT_SPAWNED;
    memset(update->game->sites, 0, sizeof update->game->sites);
    bwi_exile_apply_switch(update, source->site, site_byte, 1, 1);
}

void bwi_level_read_links(bw_level *level, const bw_exile_data *data) {
    bw_exile_game *game = bwi_calloc_or_exit(sizeof *game);
    exile_update update;
    bwi_exile_update_init_game(&update, game, data, nullptr);
    text_buffer links = {};
    for (size_t source = 0; source < level->fixture_count; source++) {
        if (level->fixtures[source].action == BW_SWITCH_NONE)
            continue;
        mark_targets(&update, &level->fixtures[source]);
        for (size_t target = 0; target < level->fixture_count; target++) {
            if (!game->sites[level->fixtures[target].site])
                continue;
            bw_link link = {source, target,
                            describe_effect(&level->fixtures[source], &level->fixtures[target])};
            bwi_text_append_bytes(&links, &link, sizeof link);
        }
    }
    level->links = (void *)links.chars;
    level->link_count = links.length / sizeof(bw_link);
    free(game);
}
