/* Reading and writing a bubble as JSON. */
#include "core/elite/bubble/fields.h"
#include "core/elite/bubble/memory.h"
#include "core/elite/bubble/slots.h"
#include "util/parse.h"
#include "world/elite/ops.h"
#include "world/fields.h"

#include <string.h>

/* The fields whose keys need no conversion. */
static const char *const bubble_keys[] = {"counter",      "tech_level",     "planet_residue",
                                          "face_residue", "facing_residue", "ecm_ticks",
                                          "random",       "variant_rules",  nullptr};
static const char *const motion_keys[] = {
    "speed", "roll", "pitch", "zero_roll_negative", "zero_pitch_negative", "view", nullptr};
static const char *const combat_keys[] = {
    "fore_shield",      "aft_shield",    "energy",         "legal_status", "missile_armed",
    "docking_computer", "missions",      "hold",           "kills",        "kill_fraction",
    "message",          "message_ticks", "message_suffix", "dead",         nullptr};
static const char *const ship_keys[] = {"position",     "nose",   "roof",  "side",     "speed",
                                        "acceleration", "roll",   "pitch", "missiles", "flags",
                                        "ai",           "energy", nullptr};

static const field *find_bubble_field(int group, const char *name) {
    return bwi_find_group_field(&bwi_elite_bubble_layout.groups[group], name);
}

static void read_keys(json *object, int group, const char *const *keys, void *base) {
    for (; *keys; keys++)
        bwi_read_json_field(object, find_bubble_field(group, *keys), base);
}

static void put_keys(json_writer *out, int group, const char *const *keys, const void *base) {
    for (; *keys; keys++)
        bwi_write_json_field(out, find_bubble_field(group, *keys), base);
}

int bwi_elite_find_type(unsigned version, const char *name) {
    for (unsigned type = 1; type <= BW_ELITE_PLANET_CRATER; type++) {
        const char *source = bwi_elite_get_source_name(version, type);
        if (bw_elite_type_number(version, type) &&
            (bwi_is_same_name(bw_elite_type_name(type), name) ||
             (source && bwi_is_same_name(source, name))))
            return (int)type;
    }
    return -1;
}

static void set_unknown_type_error(const json *value, unsigned version, const char *name) {
    suggestion match = {.input_text = name};
    for (unsigned type = 1; type <= BW_ELITE_PLANET_CRATER; type++) {
        const char *candidate = bw_elite_type_name(type);
        if (candidate && bwi_is_same_name(candidate, name) &&
            !bw_elite_type_number(version, type)) {
            bwi_json_set_error_code(value, BW_ERROR_UNKNOWN_TYPE, "the %s version has no %s",
                                    bwi_elite_version_names[version], candidate);
            return;
        }
        if (candidate && bw_elite_type_number(version, type))
            bwi_suggestion_add_candidate(&match, candidate);
    }
    bwi_json_set_error_code(value, BW_ERROR_UNKNOWN_TYPE, "unknown type \"%.40s\"%s%s", name,
                            match.best_match ? "; " : "", bwi_suggestion_format_hint(&match, ""));
}

unsigned bwi_elite_read_type(const json *value, unsigned version) {
    if (!value)
        return BW_ELITE_EMPTY;
    if (bwi_json_is_number(value)) {
        unsigned number = (unsigned)bwi_json_read_int(value, 0, UINT8_MAX, 0);
        unsigned type = bwi_elite_number_to_type(&bwi_elite_versions[version], number);
        if (!type)
            bwi_json_set_error_code(value, BW_ERROR_UNKNOWN_TYPE, "the %s version has no type %u",
                                    bwi_elite_version_names[version], number);
        return type;
    }
    const char *name = bwi_json_read_string(value, "");
    int type = bwi_elite_find_type(version, name);
    if (type < 0)
        set_unknown_type_error(value, version, name);
    return type < 0 ? BW_ELITE_EMPTY : (unsigned)type;
}

void bwi_elite_read_player(json *object, bw_elite_player *player) {
    read_keys(object, ELITE_GROUP_PLAYER, motion_keys, player);
    read_keys(object, ELITE_GROUP_PLAYER, combat_keys, player);
    json *lock = bwi_json_get_member(object, "missile_lock");
    if (lock)
        player->missile_lock = bwi_json_is_null(lock)
                                   ? BW_ELITE_NO_LOCK
                                   : (uint8_t)bwi_json_read_int(lock, 0, BW_ELITE_NO_LOCK - 1, 0);
}

void bwi_elite_read_bubble_settings(json *root, const game_set *games, bw_elite_bubble *bubble) {
    int version = bwi_json_read_choice(bwi_json_get_member(root, "version"), "version",
                                       bwi_elite_version_names, BW_ELITE_CASSETTE);
    game_id selected_slot = bwi_game_set_get_edition(games);
    if (!is_exile(selected_slot) && selected_slot < GAME_COUNT)
        version = (int)selected_slot - GAME_ELITE_CASSETTE;
    bw_elite_init(bubble, (bw_elite_version)version);
    read_keys(root, ELITE_GROUP_BUBBLE, bubble_keys, bubble);
    json *ship_set = bwi_json_get_member(root, "ship_set");
    if (elite_get_version(bubble)->has_ship_sets)
        bubble->ship_set =
            (uint8_t)bwi_json_read_choice(ship_set, "ship set", bwi_elite_ship_set_names, 0);
    else if (ship_set)
        bwi_json_set_error(ship_set, "only the disc version has ship sets");
    bwi_elite_read_player(bwi_json_require_object(bwi_json_get_member(root, "player")),
                          &bubble->player);
}

static void read_hex_block(const json *value, const elite_version *version, bw_elite_ship *ship) {
    uint8_t bytes[ELITE_MAX_BLOCK_SIZE];
    if (bwi_json_read_hex(value, bytes, version->block_size, version->block_size) ==
        version->block_size)
        *ship = bwi_elite_decode_block(version, bytes);
}

void bwi_elite_read_block(json *entry, unsigned version, unsigned type, bw_elite_ship *ship) {
    read_hex_block(bwi_json_get_member(entry, "block"), &bwi_elite_versions[version], ship);
    read_keys(entry, ELITE_GROUP_SHIPS, ship_keys, ship);
    json *traits = bwi_json_get_member(entry, "traits");
    const field *descriptor = find_bubble_field(ELITE_GROUP_SHIPS, "traits");
    if (bwi_elite_versions[version].has_traits)
        bwi_read_json_field(entry, descriptor, ship);
    else if (traits && bwi_read_field_element(traits, descriptor))
        bwi_json_set_error(traits, "ships have no traits in the %s version",
                           bwi_elite_version_names[version]);
    bwi_json_get_member(entry, "address");
    bwi_json_get_member(entry, "heap_address");

    bool is_destroyed = ship->flags & BW_ELITE_KILLED && ship->flags & BW_ELITE_EXPLODING;
    if (elite_is_body(type) && (is_destroyed || ship->traits & BW_ELITE_GONE))
        bwi_json_set_error(entry, "the %s cannot be removed, so it cannot be %s",
                           bw_elite_type_name(type),
                           is_destroyed ? "both killed and exploding" : "gone");
}

void bwi_elite_read_heap(json *entry, bw_elite_bubble *bubble, const bw_elite_data *data,
                         unsigned slot) {
    json *value = bwi_json_get_member(entry, "heap");
    uint8_t *heap = bwi_elite_get_heap(bubble, slot);
    if (heap)
        bwi_json_read_hex(value, heap, 0,
                          elite_get_blueprint(bubble, data, bubble->slots[slot]).heap_size);
    else if (*bwi_json_read_string(value, ""))
        bwi_json_set_error(value, elite_is_body(bubble->slots[slot])
                                      ? "a planet or sun has no line heap"
                                      : "the nes version has no line heaps");
}

bool bwi_elite_check_next_slot(const json *value, const bw_elite_bubble *bubble, unsigned type) {
    unsigned slot = bwi_elite_count_occupied_slots(bubble);
    if (bwi_elite_can_occupy_slot(bubble, slot, type))
        return true;
    if (elite_is_planet(type))
        return bwi_json_set_error(
            value, "a planet can only be in slot 0, and this would be in slot %u", slot);
    if (slot == ELITE_SUN_SLOT)
        return bwi_json_set_error(value, "the %s needs a planet in slot 0",
                                  bw_elite_type_name(type));
    return bwi_json_set_error(
        value, "the %s can only be in slot 1, after a planet, and this would be in slot %u",
        bw_elite_type_name(type), slot);
}

static void set_rejection_error(const json *value, const bw_elite_bubble *bubble, unsigned type,
                                int rejection) {
    const char *name = bw_elite_type_name(type),
               *version = bwi_elite_version_names[bubble->version];
    if (rejection == BW_ELITE_NO_SLOT)
        bwi_json_set_error(value, "the %s version has only %d slots", version,
                           elite_get_version(bubble)->slot_count);
    else if (rejection == BW_ELITE_NO_BLUEPRINT)
        bwi_json_set_error(value, "ship set \"%s\" has no %s",
                           bwi_elite_ship_set_names[bubble->ship_set], name);
    else
        bwi_json_set_error(value, "the %s version's line heap has no room for this %s", version,
                           name);
}

static void read_ship(json *entry, bw_elite_bubble *bubble, const bw_elite_data *data) {
    json *type_value = bwi_json_get_required(entry, "type");
    unsigned type = bwi_elite_read_type(type_value, bubble->version);
    if (!bwi_json_is_ok(entry) || !bwi_elite_check_next_slot(type_value, bubble, type))
        return;
    bw_elite_ship default_ship = bw_elite_new_ship();
    int slot =
        bw_elite_add(bubble, data, type == BW_ELITE_STATION ? BW_ELITE_SUN : type, &default_ship);
    if (type == BW_ELITE_STATION)
        slot = bw_elite_add_station(bubble, data, &default_ship);
    if (slot < 0) {
        set_rejection_error(entry, bubble, type, slot);
        return;
    }
    bw_elite_ship *ship = &bubble->ships[slot];
    uint16_t heap = ship->heap;
    bwi_elite_read_block(entry, bubble->version, type, ship);
    if (elite_get_version(bubble)->heap_top && !elite_is_body(type))
        ship->heap = heap;
    bwi_elite_read_heap(entry, bubble, data, (unsigned)slot);
}

void bwi_elite_read_ships(json *root, bw_elite_bubble *bubble, const bw_elite_data *data) {
    const elite_version *version = elite_get_version(bubble);
    JSON_EACH(entry,
              bwi_json_require_array(bwi_json_get_member(root, "ships"), 0, JSON_MAX_VALUES)) {
        if (bwi_json_require_object(entry))
            read_ship(entry, bubble, data);
        if (!bwi_json_is_ok(root))
            return;
    }
    unsigned slot = bwi_elite_count_occupied_slots(bubble);
    JSON_EACH(block, bwi_json_require_array(bwi_json_get_member(root, "vacated"), 0,
                                            (int)(version->slot_count - slot))) {
        read_hex_block(block, version, &bubble->ships[slot++]);
    }
    if (version->heap_top)
        bwi_elite_transfer_bytes(bubble, bubble->heap_bottom, version->heap_top, true);
    static const char *const output_only[] = {"slots", "counts", "junk", "heap_bottom"};
    for (size_t index = 0; index < sizeof output_only / sizeof *output_only; index++)
        bwi_json_get_member(root, output_only[index]);
}

static void put_hex_block(json_writer *out, const char *key, const elite_version *version,
                          const bw_elite_ship *ship) {
    uint8_t bytes[ELITE_MAX_BLOCK_SIZE];
    bwi_elite_encode_block(version, ship, bytes);
    bwi_json_put_hex(out, key, bytes, version->block_size);
}

void bwi_elite_put_block(json_writer *out, unsigned version, const bw_elite_ship *ship) {
    put_keys(out, ELITE_GROUP_SHIPS, ship_keys, ship);
    if (bwi_elite_versions[version].has_traits)
        bwi_write_json_field(out, find_bubble_field(ELITE_GROUP_SHIPS, "traits"), ship);
    put_hex_block(out, "block", &bwi_elite_versions[version], ship);
}

static void put_ship(json_writer *out, const bw_elite_bubble *bubble, const bw_elite_data *data,
                     unsigned slot) {
    bwi_json_begin_object(out, nullptr);
    bwi_json_put_string(out, "type", bw_elite_type_name(bubble->slots[slot]));
    bwi_elite_put_block(out, bubble->version, &bubble->ships[slot]);
    bwi_json_put_int(out, "address", elite_get_block_address(elite_get_version(bubble), slot));
    const uint8_t *heap = bwi_elite_get_const_heap(bubble, slot);
    if (heap) {
        size_t size = elite_get_blueprint(bubble, data, bubble->slots[slot]).heap_size;
        bwi_json_put_trimmed_hex(out, "heap", heap, size);
        bwi_json_put_int(out, "heap_address", bubble->ships[slot].heap);
    }
    bwi_json_end_object(out);
}

static void put_vacated(json_writer *out, const bw_elite_bubble *bubble) {
    static const uint8_t zeros[ELITE_MAX_BLOCK_SIZE];
    const elite_version *version = elite_get_version(bubble);
    unsigned first = bwi_elite_count_occupied_slots(bubble), end = first;
    for (unsigned slot = first; slot < version->slot_count; slot++) {
        uint8_t bytes[ELITE_MAX_BLOCK_SIZE];
        bwi_elite_encode_block(version, &bubble->ships[slot], bytes);
        if (memcmp(bytes, zeros, version->block_size) != 0)
            end = slot + 1;
    }
    bwi_json_begin_array(out, "vacated");
    for (unsigned slot = first; slot < end; slot++)
        put_hex_block(out, nullptr, version, &bubble->ships[slot]);
    bwi_json_end_array(out);
}

static void put_totals(json_writer *out, const bw_elite_bubble *bubble) {
    const elite_version *version = elite_get_version(bubble);
    bwi_json_begin_array(out, "slots");
    for (unsigned slot = 0; slot < bwi_elite_count_occupied_slots(bubble); slot++)
        bwi_json_put_int(out, nullptr, bw_elite_type_number(bubble->version, bubble->slots[slot]));
    bwi_json_end_array(out);
    bwi_json_begin_object(out, "counts");
    for (const uint8_t *type = version->types; *type; type++)
        if (bwi_elite_count_type(bubble, *type))
            bwi_json_put_int(out, bw_elite_type_name(*type), bwi_elite_count_type(bubble, *type));
    bwi_json_end_object(out);
    if (version->has_traits)
        bwi_json_put_int(out, "junk", bwi_elite_count_junk(bubble));
    if (version->heap_top)
        bwi_json_put_int(out, "heap_bottom", bubble->heap_bottom);
}

static void put_motion(json_writer *out, const bw_elite_player *player) {
    put_keys(out, ELITE_GROUP_PLAYER, motion_keys, player);
    if (player->missile_lock == BW_ELITE_NO_LOCK)
        bwi_json_put_null(out, "missile_lock");
    else
        bwi_json_put_int(out, "missile_lock", player->missile_lock);
}

void bwi_elite_put_bubble(json_writer *out, const bw_elite_bubble *bubble,
                          const bw_elite_data *data) {
    bwi_json_put_string(out, "version", bwi_elite_version_names[bubble->version]);
    if (elite_get_version(bubble)->has_ship_sets)
        bwi_json_put_string(out, "ship_set", bwi_elite_ship_set_names[bubble->ship_set]);
    put_keys(out, ELITE_GROUP_BUBBLE, bubble_keys, bubble);

    bwi_json_begin_object(out, "player");
    put_motion(out, &bubble->player);
    put_keys(out, ELITE_GROUP_PLAYER, combat_keys, &bubble->player);
    bwi_json_end_object(out);

    bwi_json_begin_array(out, "ships");
    for (unsigned slot = 0; slot < bwi_elite_count_occupied_slots(bubble); slot++)
        put_ship(out, bubble, data, slot);
    bwi_json_end_array(out);
    put_vacated(out, bubble);
    put_totals(out, bubble);
}
