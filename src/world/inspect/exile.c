/* The summary of an Exile world. */
#include "core/exile/game/fields.h"
#include "core/exile/game/game.h"
#include "world/exile/ops.h"
#include "world/inspect/summary.h"
#include "world/level/model.h"

#include <stdlib.h>

typedef struct exile_inspection {
    world_summary *summary;
    json_writer *out;
    const bw_exile_game *game; /* without the whole game, only its `world` is valid */
    bool is_full_game;
    const bw_exile_object *player; /* or NULL */
    const char *const *type_names;
} exile_inspection;

static void put_position(json_writer *out, int x, int y) {
    bwi_json_put_int(out, "x", x);
    bwi_json_put_int(out, "y", y);
}

static void summarise_player(const exile_inspection *inspection) {
    const bw_exile_object *player = inspection->player;
    text_buffer *position = bwi_summary_add_fact(inspection->summary, "Player");
    if (!player) {
        bwi_json_put_null(inspection->out, "player");
        return;
    }
    bool is_submerged = player->y >= bw_exile_waterline(&inspection->game->world, player->x);
    bwi_text_printf(position, "at tile (%d, %d)%s", get_high_byte(player->x),
                    get_high_byte(player->y), is_submerged ? ", under water" : "");
    bwi_text_printf(bwi_summary_add_fact(inspection->summary, "Health"), "%d of 255",
                    player->energy);
    bwi_json_begin_object(inspection->out, "player");
    put_position(inspection->out, get_high_byte(player->x), get_high_byte(player->y));
    bwi_json_put_int(inspection->out, "energy", player->energy);
    bwi_json_end_object(inspection->out);
}

static void summarise_carried_items(const exile_inspection *inspection) {
    const bw_exile_game *game = inspection->game;
    const char *held = bw_world_type_in(inspection->summary->world, game->player.held);
    bwi_text_append(bwi_summary_add_fact(inspection->summary, "Holding"), held ? held : "nothing");
    if (held)
        bwi_json_put_string(inspection->out, "held", held);
    else
        bwi_json_put_null(inspection->out, "held");
    text_buffer *pockets = bwi_summary_add_fact(inspection->summary, "Pockets");
    bwi_json_begin_array(inspection->out, "pockets");
    for (int i = 0; i < game->kit.pockets_used; i++) {
        const char *name = inspection->type_names[game->kit.pockets[i]];
        bwi_text_append(bwi_begin_list_entry(pockets), name);
        bwi_json_put_string(inspection->out, nullptr, name);
    }
    bwi_json_end_array(inspection->out);
    bwi_text_append(pockets, pockets->length ? "" : "empty");
}

static bool has_equipment(const exile_inspection *inspection, int index) {
    return inspection->is_full_game && exile_has_item(inspection->game, (unsigned)index);
}

static void summarise_equipment(const exile_inspection *inspection) {
    text_buffer *names = bwi_summary_add_fact(inspection->summary, EQUIPMENT_SUBJECT);
    for (int index = 0; index < BW_EXILE_COLLECTABLES; index++) {
        int type = bw_exile_get_equipment_type(index);
        if (type != BW_NO_TYPE && has_equipment(inspection, index)) {
            bwi_summary_add_collected(inspection->summary, inspection->type_names[type]);
            bwi_text_append(bwi_begin_list_entry(names), inspection->type_names[type]);
        }
    }
}

/* The player always has the jetpack. Its entry of `collected` is the booster. */
static void summarise_energy(const exile_inspection *inspection) {
    const bw_exile_kit *kit = &inspection->game->kit;
    bwi_text_append(bwi_summary_add_fact(inspection->summary, "Selected"),
                    bwi_exile_weapon_names[kit->weapon]);
    bwi_json_put_string(inspection->out, "weapon", bwi_exile_weapon_names[kit->weapon]);
    text_buffer *energy = bwi_summary_add_fact(inspection->summary, "Energy");
    bwi_json_begin_object(inspection->out, "energy");
    for (int weapon = 0; weapon < BW_EXILE_WEAPONS; weapon++) {
        if (weapon != BW_EXILE_WEAPON_JETPACK &&
            !has_equipment(inspection, EXILE_FIRST_WEAPON + weapon))
            continue;
        bwi_text_printf(bwi_begin_list_entry(energy), "%s %d", bwi_exile_weapon_names[weapon],
                        kit->energy[weapon]);
        bwi_json_put_int(inspection->out, bwi_exile_weapon_names[weapon], kit->energy[weapon]);
    }
    bwi_json_end_object(inspection->out);
}

/* Lists the destinations in the order in which the suit would use them. */
static void summarise_teleports(const exile_inspection *inspection) {
    enum { RING_SIZE = BW_EXILE_PLACES - 1, FALLBACK = RING_SIZE };
    const bw_exile_kit *kit = &inspection->game->kit;
    text_buffer *positions = bwi_summary_add_fact(inspection->summary, "Teleports");
    bwi_json_begin_array(inspection->out, "teleports");
    for (int age = 1; age <= kit->places_remembered; age++) {
        int index = (kit->next_place + RING_SIZE - age) % RING_SIZE;
        bwi_text_printf(bwi_begin_list_entry(positions), "(%d, %d)", kit->place_x[index],
                        kit->place_y[index]);
        bwi_json_begin_object(inspection->out, nullptr);
        put_position(inspection->out, kit->place_x[index], kit->place_y[index]);
        bwi_json_end_object(inspection->out);
    }
    bwi_json_end_array(inspection->out);
    bwi_text_printf(positions, "%s (%d, %d)",
                    positions->length ? ", and then always" : "none remembered, so always",
                    kit->place_x[FALLBACK], kit->place_y[FALLBACK]);
    bwi_json_begin_object(inspection->out, "fallback_teleport");
    put_position(inspection->out, kit->place_x[FALLBACK], kit->place_y[FALLBACK]);
    bwi_json_end_object(inspection->out);
}

/* A robot that is present but in no slot has been destroyed. */
static const char *get_clawed_robot_status(const bw_exile_game *game, int robot_index) {
    uint8_t presence = game->story.robot_presence[robot_index];
    if (is_negative(presence))
        return "dormant";
    for (int slot = 1; presence && slot < BW_EXILE_SLOTS; slot++)
        if (exile_is_active(&game->world.objects[slot]) &&
            game->world.objects[slot].type == BW_EXILE_MAGENTA_CLAWED_ROBOT + robot_index)
            return "active";
    return presence ? "destroyed" : "active";
}

static void summarise_clawed_robots(const exile_inspection *inspection) {
    text_buffer *robots = bwi_summary_add_fact(inspection->summary, "Clawed robots");
    bwi_json_begin_object(inspection->out, "clawed_robots");
    for (int i = 0; i < (int)COUNT_OF(inspection->game->story.robot_presence); i++) {
        static const char *const colours[] = {"magenta", "cyan", "green", "red"};
        const char *status = get_clawed_robot_status(inspection->game, i);
        bwi_text_printf(bwi_begin_list_entry(robots), "%s %s", colours[i], status);
        bwi_json_put_string(inspection->out, colours[i], status);
    }
    bwi_json_end_object(inspection->out);
}

/* A saved game has a clock, which counts frames at 50 Hz. */
static void summarise_play_time(const exile_inspection *inspection) {
    enum { CLOCK_SIZE = 4, FRAMES_PER_SECOND = 50, MINUTE = 60, HOUR = 60 * MINUTE };
    const bw_world *world = inspection->summary->world;
    uint32_t frames = 0;
    for (size_t i = 0; i < CLOCK_SIZE && i < world->save_extras_size; i++)
        frames |= (uint32_t)world->save_extras[i] << 8 * i;
    unsigned seconds = frames / FRAMES_PER_SECOND;
    bwi_json_put_int(inspection->out, "seconds_played", seconds);
    bwi_text_printf(bwi_summary_add_fact(inspection->summary, "Time played"), "%u:%02u:%02u",
                    seconds / HOUR, seconds % HOUR / MINUTE, seconds % MINUTE);
}

/* A saved game does not store `ship_leaving`, which the destinator sets again once it has crossed
 * the tripwire that enables the ship's engines. `level` may be NULL. */
static bool is_destinator_returned(const bw_level *level) {
    enum { ENGINE_DISABLED = 0x01 };
    for (size_t i = 0; level && i < level->link_count; i++) {
        const bw_fixture *target = &level->fixtures[level->links[i].target];
        if (level->fixtures[level->links[i].source].trigger_type == BW_EXILE_DESTINATOR &&
            target->kind == BW_FIXTURE_ENGINE && !(target->site_byte & ENGINE_DISABLED))
            return true;
    }
    return false;
}

static void summarise_story(const exile_inspection *inspection) {
    const bw_exile_game *game = inspection->game;
    text_buffer *story = bwi_summary_add_fact(inspection->summary, "Story");
    bool is_won = game->story.ship_leaving || is_destinator_returned(inspection->summary->level);
    if (is_won)
        bwi_text_append(story, "the game is won");
    if (exile_is_flooding(game))
        bwi_text_append(bwi_begin_list_entry(story), "the caves are flooding");
    if (exile_is_earthquake_active(game))
        bwi_text_append(bwi_begin_list_entry(story), "the earthquake has begun");
    bwi_text_append(story, story->length ? "" : "not won yet, and no flood or earthquake");
    bwi_json_begin_object(inspection->out, "story");
    bwi_json_put_bool(inspection->out, "won", is_won);
    bwi_json_put_bool(inspection->out, "flood", exile_is_flooding(game));
    bwi_json_put_bool(inspection->out, "earthquake", exile_is_earthquake_active(game));
    summarise_clawed_robots(inspection);
    bwi_json_put_int(inspection->out, "rescues", game->player.rescues);
    bwi_text_printf(bwi_summary_add_fact(inspection->summary, "Rescues"), "%u",
                    (unsigned)game->player.rescues);
    summarise_play_time(inspection);
    bwi_json_end_object(inspection->out);
}

static void append_item_position(text_buffer *out, const bw_item *item) {
    if (is_item_carried(item))
        bwi_text_append(out, item->location == BW_ITEM_HELD ? "held" : "in a pocket");
    else
        bwi_text_printf(out, "(%d, %d)", item->x, item->y);
}

static void append_offset_from_player(text_buffer *out, const bw_exile_object *player,
                                      const bw_item *item) {
    int dx = item->x - get_high_byte(player->x), dy = item->y - get_high_byte(player->y);
    bwi_text_printf(out, ": %d %s and %d %s from the player", abs(dx), dx < 0 ? "west" : "east",
                    abs(dy), dy < 0 ? "up" : "down");
}

/* `item` is NULL if no object of `type` is anywhere in the level. */
static void add_uncollected_item(const exile_inspection *inspection, int type,
                                 const bw_item *item) {
    text_buffer *details = &inspection->summary->details;
    bwi_text_printf(details, "  %-22s ", inspection->type_names[type]);
    bwi_json_begin_object(inspection->out, nullptr);
    bwi_json_put_string(inspection->out, "type", inspection->type_names[type]);
    if (item) {
        put_position(inspection->out, item->x, item->y);
        append_item_position(details, item);
        if (inspection->player && !is_item_carried(item))
            append_offset_from_player(details, inspection->player, item);
    } else {
        bwi_json_put_null(inspection->out, "x");
        bwi_json_put_null(inspection->out, "y");
        bwi_text_append(details, "nowhere yet");
    }
    bwi_json_end_object(inspection->out);
    bwi_text_append_char(details, '\n');
}

static void list_uncollected_equipment(const exile_inspection *inspection) {
    const bw_level *level = inspection->summary->level;
    text_buffer *details = &inspection->summary->details;
    bwi_json_begin_array(inspection->out, "uncollected");
    for (int index = 0; index < BW_EXILE_COLLECTABLES; index++) {
        int type = bw_exile_get_equipment_type(index), count = 0;
        if (type == BW_NO_TYPE || has_equipment(inspection, index))
            continue;
        bwi_text_append(details, details->length ? "" : "\nNot collected\n");
        for (size_t i = 0; i < level->item_count; i++) {
            if (level->items[i].type == type) {
                add_uncollected_item(inspection, type, &level->items[i]);
                count++;
            }
        }
        if (!count)
            add_uncollected_item(inspection, type, nullptr);
    }
    bwi_json_end_array(inspection->out);
}

static bool is_same_item(const bw_item *a, const bw_item *b) {
    return a->type == b->type && a->x == b->x && a->y == b->y && a->location == b->location;
}

/* Appends a line for each type of item that is not equipment. */
static void list_other_items(const exile_inspection *inspection) {
    const bw_level *level = inspection->summary->level;
    text_buffer *details = &inspection->summary->details;
    int previous_type = BW_NO_TYPE;
    for (size_t i = 0; i < level->item_count; i++) {
        const bw_item *item = &level->items[i];
        if (item->is_equipment)
            continue;
        bwi_text_append(details, previous_type == BW_NO_TYPE ? "\nOther objects" : "");
        if (item->type == previous_type)
            bwi_text_append(details, ", ");
        else
            bwi_text_printf(details, "\n  %-22s ", inspection->type_names[item->type]);
        append_item_position(details, item);
        int count = 1;
        for (; i + 1 < level->item_count && is_same_item(item, &level->items[i + 1]); i++)
            count++;
        if (count > 1)
            bwi_text_printf(details, " x%d", count);
        previous_type = item->type;
    }
    bwi_text_append(details, previous_type == BW_NO_TYPE ? "" : "\n");
}

static void summarise_level(const exile_inspection *inspection) {
    const bw_level *level = inspection->summary->level;
    int door_count = 0, open_count = 0, locked_count = 0;
    for (size_t i = 0; i < level->fixture_count; i++) {
        const bw_fixture *door = &level->fixtures[i];
        if (door->kind == BW_FIXTURE_DOOR) {
            door_count++;
            open_count += door->is_open;
            locked_count += door->is_locked && !door->is_open;
        }
    }
    bwi_text_printf(bwi_summary_add_fact(inspection->summary, "Doors"),
                    "%d open, %d closed but unlocked, %d locked", open_count,
                    door_count - open_count - locked_count, locked_count);
    text_buffer *destinator = nullptr;
    for (size_t i = 0; i < level->item_count && !destinator; i++) {
        if (level->items[i].type == BW_EXILE_DESTINATOR) {
            destinator = bwi_summary_add_fact(inspection->summary, "Destinator");
            append_item_position(destinator, &level->items[i]);
        }
    }
    list_uncollected_equipment(inspection);
    list_other_items(inspection);
}

void bwi_summarise_exile(world_summary *summary) {
    const bw_exile_game *game = exile_get_game_state(summary->world);
    const exile_inspection inspection = {
        .summary = summary,
        .out = &summary->members,
        .game = game,
        .is_full_game = bw_world_form(summary->world) == BW_FORM_EXILE_GAME,
        .player = exile_has_player(game) ? &game->world.objects[EXILE_PLAYER_SLOT] : nullptr,
        .type_names = exile_get_type_names(summary->world)};
    summarise_player(&inspection);
    if (inspection.is_full_game) {
        summarise_carried_items(&inspection);
        summarise_equipment(&inspection);
        summarise_energy(&inspection);
        summarise_teleports(&inspection);
        summarise_story(&inspection);
    }
    if (summary->level)
        summarise_level(&inspection);
}
