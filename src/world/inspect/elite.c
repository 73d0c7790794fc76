/* The summary of an Elite world. */
#include "core/bits/bits.h"
#include "core/elite/bubble/player.h"
#include "core/elite/bubble/version.h"
#include "core/elite/flight/galaxy.h"
#include "world/elite/game.h"
#include "world/inspect/summary.h"

static void add_string(world_summary *summary, const char *subject, const char *key,
                       const char *value) {
    bwi_text_append(bwi_summary_add_fact(summary, subject), value);
    bwi_json_put_string(&summary->members, key, value);
}

/* Adds a quantity that is stored in tenths of `unit`. */
static void add_tenths(world_summary *summary, const char *subject, const char *key,
                       uint32_t tenths, const char *unit) {
    text_buffer *value = bwi_summary_add_fact(summary, subject);
    bwi_text_printf(value, "%lu.%u", (unsigned long)tenths / 10, (unsigned)(tenths % 10));
    bwi_json_put_raw(&summary->members, key, value->chars);
    bwi_text_printf(value, " %s", unit);
}

static void summarise_position(world_summary *summary, const bw_elite_game *game) {
    bw_elite_system system = {};
    bw_elite_describe_system(game->galaxy, game->system, &system);
    bwi_text_printf(bwi_summary_add_fact(summary, "Player"), "%s %s (%s), in galaxy %d",
                    game->bubble.player.dead ? "dead, near"
                    : game->docked           ? "docked at"
                                             : "in flight near",
                    system.name, bwi_elite_government_names[system.government], game->galaxy + 1);
    bwi_json_put_string(&summary->members, "system", system.name);
    bwi_json_put_int(&summary->members, "galaxy", game->galaxy + 1);
    bwi_json_put_bool(&summary->members, "docked", game->docked);
    add_tenths(summary, "Cash", "cash", game->cash, "credits");
    add_tenths(summary, "Fuel", "fuel", game->fuel, "light years");
}

static const char *get_laser_name(uint8_t power) {
    switch (power) {
    case BW_ELITE_BEAM_LASER:
        return "beam";
    case BW_ELITE_MINING_LASER:
        return "mining";
    case BW_ELITE_MILITARY_LASER:
        return "military";
    default:
        return "pulse"; /* as the status screen names any other power */
    }
}

static void summarise_weapons(world_summary *summary, const bw_elite_game *game) {
    text_buffer *lasers = bwi_summary_add_fact(summary, "Lasers");
    bwi_json_begin_object(&summary->members, "lasers");
    for (size_t view = 0; view < COUNT_OF(game->lasers); view++) {
        if (!game->lasers[view])
            continue;
        const char *name = get_laser_name(game->lasers[view]);
        bwi_text_printf(bwi_begin_list_entry(lasers), "%s %s", bwi_elite_view_names[view], name);
        bwi_json_put_string(&summary->members, bwi_elite_view_names[view], name);
    }
    bwi_json_end_object(&summary->members);
    bwi_text_append_int(bwi_summary_add_fact(summary, "Missiles"), game->missiles);
    bwi_json_put_int(&summary->members, "missiles", game->missiles);
}

/* `game` is NULL for a bubble, which has only the equipment in the hold. */
static void summarise_equipment(world_summary *summary, const bw_elite_player *player,
                                const bw_elite_game *game) {
    enum { STANDARD_HOLD_LIMIT = 22 };
    const uint8_t *fitted = &player->hold[ELITE_GOODS_COUNT];
    /* In the order of bwi_elite_equipment_names, without its three lasers. */
    const int is_fitted[] = {fitted[0],
                             fitted[1],
                             fitted[2],
                             fitted[3],
                             fitted[4],
                             -1,
                             -1,
                             -1,
                             game && game->hold_limit > STANDARD_HOLD_LIMIT,
                             game && game->escape_pod,
                             game && game->galactic_drive};
    text_buffer *names = bwi_summary_add_fact(summary, EQUIPMENT_SUBJECT);
    for (size_t i = 0; i < COUNT_OF(is_fitted); i++) {
        if (is_fitted[i] > 0) {
            bwi_summary_add_collected(summary, bwi_elite_equipment_names[i]);
            bwi_text_append(bwi_begin_list_entry(names), bwi_elite_equipment_names[i]);
        }
    }
    bwi_json_begin_array(&summary->members, "uncollected");
    for (size_t i = 0; i < COUNT_OF(is_fitted); i++) {
        if (is_fitted[i] != 0)
            continue;
        bwi_json_begin_object(&summary->members, nullptr);
        bwi_json_put_string(&summary->members, "type", bwi_elite_equipment_names[i]);
        bwi_json_put_null(&summary->members, "x");
        bwi_json_put_null(&summary->members, "y");
        bwi_json_end_object(&summary->members);
    }
    bwi_json_end_array(&summary->members);
}

static void summarise_cargo(world_summary *summary, const bw_elite_player *player) {
    text_buffer *cargo = bwi_summary_add_fact(summary, "Cargo");
    bwi_json_begin_object(&summary->members, "cargo");
    for (int item = 0; item < ELITE_GOODS_COUNT; item++) {
        if (!player->hold[item])
            continue;
        const char *unit = item == BW_ELITE_ITEM_GEM_STONES                               ? "g"
                           : item == BW_ELITE_ITEM_GOLD || item == BW_ELITE_ITEM_PLATINUM ? "kg"
                                                                                          : "t";
        bwi_text_printf(bwi_begin_list_entry(cargo), "%d %s of %s", player->hold[item], unit,
                        bw_elite_item_name(item));
        bwi_json_put_int(&summary->members, bw_elite_item_name(item), player->hold[item]);
    }
    bwi_json_end_object(&summary->members);
}

/* Original: STATUS. */
static const char *get_rating(unsigned kills) {
    static const struct {
        unsigned min_kills;
        const char *name;
    } ratings[] = {{6400, "elite"},    {2560, "deadly"},       {512, "dangerous"},
                   {128, "competent"}, {64, "above average"},  {32, "average"},
                   {16, "poor"},       {8, "mostly harmless"}, {0, "harmless"}};
    size_t index = 0;
    while (kills < ratings[index].min_kills)
        index++;
    return ratings[index].name;
}

/* Original: TP, of which each mission has two bits. */
static void summarise_record(world_summary *summary, const bw_elite_player *player) {
    enum { FUGITIVE_STATUS = 50 };
    static const char *const constrictor[] = {"not started", "in progress", "complete",
                                              "destroyed, not yet debriefed"};
    static const char *const plans[] = {"not started", "plans not yet collected",
                                        "carrying the plans", "complete"};
    add_string(summary, "Rating", "rating", get_rating(player->kills));
    bwi_text_append_int(bwi_summary_add_fact(summary, "Kills"), player->kills);
    bwi_json_put_int(&summary->members, "kills", player->kills);
    add_string(summary, "Legal status", "legal_status",
               !player->legal_status                    ? "clean"
               : player->legal_status < FUGITIVE_STATUS ? "offender"
                                                        : "fugitive");
    bwi_json_begin_object(&summary->members, "story");
    add_string(summary, "Constrictor", "constrictor", constrictor[player->missions & 3]);
    add_string(summary, "Thargoid plans", "thargoid_plans", plans[player->missions >> 2 & 3]);
    bwi_json_end_object(&summary->members);
}

void bwi_summarise_elite(world_summary *summary) {
    const bw_elite_bubble *bubble = summary->world->state;
    const bw_elite_player *player = &bubble->player;
    const bw_elite_game *game =
        bw_world_form(summary->world) == BW_FORM_ELITE_GAME ? summary->world->state : nullptr;
    add_string(summary, "Version", "version", bwi_elite_version_names[bubble->version]);
    if (game) {
        summarise_position(summary, game);
        summarise_weapons(summary, game);
    }
    bwi_text_printf(bwi_summary_add_fact(summary, "Energy"),
                    "banks %d, fore shield %d, aft shield %d, each of 255", player->energy,
                    player->fore_shield, player->aft_shield);
    bwi_json_begin_object(&summary->members, "energy");
    bwi_json_put_int(&summary->members, "banks", player->energy);
    bwi_json_put_int(&summary->members, "fore_shield", player->fore_shield);
    bwi_json_put_int(&summary->members, "aft_shield", player->aft_shield);
    bwi_json_end_object(&summary->members);
    summarise_equipment(summary, player, game);
    summarise_cargo(summary, player);
    summarise_record(summary, player);
}
