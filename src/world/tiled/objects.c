/* Converting a map's objects to sites, wiring and the start. */
#include "beebworld/level.h"
#include "core/exile/game/level/level.h"
#include "core/exile/game/level/site_bytes.h"
#include "core/exile/physics/types.h"
#include "core/exile/physics/water.h"
#include "util/parse.h"
#include "world/tiled/reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static map_object *get_objects(const map_reader *reader) {
    return (map_object *)reader->objects.chars;
}

static size_t count_objects(const map_reader *reader) {
    return reader->objects.length / sizeof(map_object);
}

static json *get_property(const map_object *object, const char *name) {
    return bwi_tiled_find_property(object->value, name);
}

void bwi_tiled_describe_object(const map_object *object, text_buffer *out) {
    const json *name = bwi_json_get_member(object->value, "name");
    bwi_text_printf(out, "object %d", (int)object->id);
    if (name && name->type == JSON_STRING && *name->string)
        bwi_text_printf(out, " \"%.60s\"", name->string);
    if (object->role == ROLE_FIXTURE || object->role == ROLE_PLAYER)
        bwi_text_printf(out, ", a %s,", bwi_get_tileset_name(object->entry.id));
    if (object->is_located)
        bwi_text_printf(out, " at tile (%d, %d)", object->x, object->y);
}

static void set_conflict_error(const json *value, const char *cause, const map_object *other) {
    text_buffer description = {};
    bwi_tiled_describe_object(other, &description);
    bwi_json_set_error(value, "%s %s", cause, description.chars);
    bwi_text_free(&description);
}

static int round_down(double number) {
    return (int)number - (number < (int)number);
}

/* An object is in the tile that holds its centre. A tile object's y is that of its bottom edge. */
static void locate_object(const map_reader *reader, map_object *object, bool covers_area) {
    json *value = object->value;
    double width = bwi_tiled_read_real(bwi_json_get_member(value, "width")) / reader->tile_width;
    double height = bwi_tiled_read_real(bwi_json_get_member(value, "height")) / reader->tile_height;
    double x = bwi_tiled_read_real(bwi_json_get_required(value, "x")) + object->layer_offset.x;
    double y = bwi_tiled_read_real(bwi_json_get_required(value, "y")) + object->layer_offset.y;
    x = reader->origin_x + x / reader->tile_width;
    y = reader->origin_y + y / reader->tile_height -
        (bwi_json_get_member(value, "gid") ? height : 0);
    double margin_x = covers_area && width > 1 ? 0.5 : width / 2;
    double margin_y = covers_area && height > 1 ? 0.5 : height / 2;
    object->x = round_down(x + margin_x);
    object->y = round_down(y + margin_y);
    object->right = round_down(x + width - margin_x);
    object->bottom = round_down(y + height - margin_y);
    object->right = margin_x == width / 2 ? object->x : object->right;
    object->bottom = margin_y == height / 2 ? object->y : object->bottom;
    object->top = y;
    object->is_located = true;
}

static bool check_position(const json *value, const map_object *object) {
    if (object->x < 0 || object->y < 1 || object->right >= WORLD_SIZE ||
        object->bottom >= WORLD_SIZE)
        return bwi_json_set_error_code(value, BW_ERROR_LIMIT_EXCEEDED,
                                       "an object must be in columns 0 to 255 and rows 1 to 255");
    json *rotation = bwi_json_get_member(object->value, "rotation");
    return bwi_tiled_read_real(rotation) == 0 ||
           bwi_json_set_error(rotation, "an object can be flipped, but not rotated");
}

/* Sets the role and entry of an object that is a shape. Tiled 1.9 alone calls "type" "class". */
static void read_class(map_object *object) {
    json *value = bwi_json_get_member(object->value, "type");
    if (!*bwi_json_read_string(value, ""))
        value = bwi_json_get_member(object->value, "class");
    const char *name = bwi_json_read_string(value, "");
    if (!*name || bwi_is_same_name(name, "destination"))
        return;
    object->role = bwi_is_same_name(name, "waterline") ? ROLE_WATERLINE : ROLE_FIXTURE;
    /* Object types come first, so that "metal-door" is vertical. */
    const char *names[TILESET_SIZE + 1] = {};
    for (unsigned i = 0; i < TILESET_SIZE; i++)
        names[i] = bwi_get_tileset_name((i + FIRST_OBJECT_ID) % TILESET_SIZE);
    if (object->role == ROLE_FIXTURE)
        object->entry.id =
            (uint8_t)((bwi_json_read_choice(value, "class", names, 0) + FIRST_OBJECT_ID) %
                      TILESET_SIZE);
    object->entry.flips =
        (bwi_json_read_bool(get_property(object, "flip_x"), false) ? BW_EXILE_FLIP_X : 0) |
        (bwi_json_read_bool(get_property(object, "flip_y"), false) ? BW_EXILE_FLIP_Y : 0);
}

static void read_definition(map_object *object) {
    site_definition *definition = &object->definition;
    *definition = bwi_convert_entry_to_site(object->entry);
    json *tile = get_property(object, "tile");
    if (tile)
        definition->tile = (uint8_t)bwi_json_read_choice(tile, "tile", bwi_exile_tile_names, 0) |
                           object->entry.flips;
    if (!bwi_get_site_class(*definition))
        bwi_json_set_error(tile ? tile : object->value, "%s is terrain; paint it in a tile layer",
                           bw_exile_tile_name(definition->tile));
}

static void classify_object(map_reader *reader, map_object *object) {
    json *gid = bwi_json_get_member(object->value, "gid");
    locate_object(reader, object, false);
    if (bwi_json_get_member(object->value, "template"))
        bwi_json_set_error_code(
            object->value, BW_ERROR_UNSUPPORTED,
            "templates are not read; in Tiled, right-click the object and choose "
            "Detach, or export with --detach-templates");
    if (bwi_json_read_bool(get_property(object, "ignore"), false))
        return;
    if (!gid)
        read_class(object);
    else if (bwi_tiled_decode_gid(reader, gid, (uint32_t)bwi_json_read_int(gid, 0, UINT32_MAX, 0),
                                  object->x, object->y, &object->entry))
        object->role = ROLE_FIXTURE;
    if (!bwi_json_is_ok(object->value))
        object->role = ROLE_ANNOTATION;
    if (object->role == ROLE_FIXTURE && object->entry.id == FIRST_OBJECT_ID + BW_EXILE_PLAYER)
        object->role = ROLE_PLAYER;
    if (object->role == ROLE_FIXTURE)
        read_definition(object);
    bool is_area = object->entry.id == BW_EXILE_TILE_CONSTANT_WIND ||
                   object->entry.id == BW_EXILE_TILE_TRIPWIRE;
    if (object->role == ROLE_WATERLINE || (object->role == ROLE_FIXTURE && is_area))
        locate_object(reader, object, true);
    if (object->role != ROLE_ANNOTATION)
        check_position(object->value, object);
}

static int compare_ids(const void *left, const void *right) {
    const map_object *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

/* Returns the object that `value` refers to, or NULL if it is absent or unset. */
static const map_object *read_reference(const map_reader *reader, const json *value) {
    const map_object key = {.id = bwi_json_read_int(value, 0, INT32_MAX, 0)};
    const map_object *object =
        bsearch(&key, get_objects(reader), count_objects(reader), sizeof key, compare_ids);
    if (key.id && !object)
        bwi_json_set_error(value, "there is no object %d", (int)key.id);
    return object;
}

static bool is_site_owner(const map_object *object) {
    return object->role == ROLE_FIXTURE &&
           !bwi_json_read_int(get_property(object, "same_as"), 0, INT32_MAX, 0);
}

/* Tiled copies the property "site" with an object, so only the oldest object keeps the number. */
static void assign_requested_site(map_reader *reader, map_object *object) {
    if (!is_site_owner(object))
        return;
    int64_t site = bwi_json_read_int(get_property(object, "site"), 1, UINT8_MAX, 0);
    if (bwi_json_read_bool(get_property(object, "ending"), false))
        site = ENDING_SITE;
    if (site && !reader->is_site_reserved[site]) {
        object->site = (uint8_t)site;
        reader->is_site_reserved[site] = true;
    }
}

static void assign_free_site(map_reader *reader, map_object *object) {
    if (!is_site_owner(object) || object->site)
        return;
    uint8_t site = UINT8_MAX;
    while (site > EXILE_MAGGOT_SITE &&
           (reader->is_site_reserved[site] || site == ENDING_SITE || site == EXILE_DRAIN_SITE))
        site--;
    if (site == EXILE_MAGGOT_SITE)
        bwi_json_set_error_code(object->value, BW_ERROR_LIMIT_EXCEEDED,
                                "no site is free: a level may have at most 251 fixtures");
    object->site = site;
    reader->is_site_reserved[site] = true;
}

static int64_t read_choice_or_number(const json *value, const char *noun, const char *const *names,
                                     int64_t max) {
    if (value->type == JSON_NUMBER)
        return bwi_json_read_int(value, 0, max, 0);
    int index = bwi_json_read_choice(value, noun, names, 0);
    if (index > max)
        bwi_json_set_error(value, "the %s cannot be %s; expected a type numbered 0 to %d", noun,
                           value->string, (int)max);
    return index;
}

static uint8_t apply_property(const json *value, const site_property *property, uint8_t site_byte) {
    if (!value)
        return site_byte;
    int unit = property->mask & -property->mask, max = property->mask / unit;
    int64_t number = property->choices
                         ? read_choice_or_number(value, property->name, property->choices, max)
                     : max == 1            ? bwi_json_read_bool(value, false)
                     : property->is_signed ? bwi_json_read_int(value, -1 - max / 2, max / 2, 0)
                                           : bwi_json_read_int(value, 0, max, 0);
    return (uint8_t)((site_byte & ~property->mask) | (number * unit & property->mask));
}

static uint8_t read_site_type(const map_object *object, const site_class *class) {
    if (!class->type_property)
        return (uint8_t)bwi_json_read_int(get_property(object, "site_type"), 0, UINT8_MAX,
                                          object->definition.type);
    json *value = get_property(object, class->type_property);
    if (!value && !class->has_targets)
        bwi_json_set_error(object->value, "the property \"%s\" is required", class->type_property);
    if (!value || (value->type == JSON_STRING && bwi_is_same_name(value->string, "any")))
        return ANY_TRIGGER;
    return (uint8_t)read_choice_or_number(value, class->type_property, bwi_exile_type_names,
                                          UINT8_MAX);
}

static void add_link(map_reader *reader, const map_object *source, const json *value,
                     bool is_site) {
    const map_object *target = is_site ? nullptr : read_reference(reader, value);
    if (target && target->role != ROLE_FIXTURE)
        set_conflict_error(value, "a target must be a fixture, but it is", target);
    if (!target && !is_site)
        return;
    exile_link link = {source->site,
                       target ? target->site : (uint8_t)bwi_json_read_int(value, 1, UINT8_MAX, 1)};
    const exile_link *links = (const exile_link *)reader->draft.links.chars;
    size_t count = reader->draft.links.length / sizeof link;
    if (count >= MAX_LINKS || (count >= EXILE_MAX_SWITCH_TARGETS &&
                               links[count - EXILE_MAX_SWITCH_TARGETS].source == link.source))
        bwi_json_set_error_code(value, BW_ERROR_LIMIT_EXCEEDED,
                                "a switch may have at most %d targets, and a level %d in all",
                                EXILE_MAX_SWITCH_TARGETS, MAX_LINKS);
    else
        bwi_text_append_bytes(&reader->draft.links, &link, sizeof link);
}

static bool is_target_name(const char *name) {
    char prefix[sizeof "target"] = {};
    strncpy(prefix, name, sizeof prefix - 1);
    return bwi_is_same_name(prefix, "target");
}

/* A property of type "object" or "list" refers to objects. One named such as "target_2_site" is the
 * number of a site that has no tile. */
static void read_targets(map_reader *reader, const map_object *object) {
    JSON_EACH(property, bwi_json_get_member(object->value, "properties")) {
        const char *name = bwi_json_read_string(bwi_json_get_member(property, "name"), "");
        json *value = is_target_name(name) ? bwi_json_get_required(property, "value") : nullptr;
        if (value && value->type == JSON_ARRAY) {
            JSON_EACH(element, value) {
                add_link(reader, object,
                         bwi_json_get_required(bwi_json_require_object(element), "value"), false);
            }
        } else if (value) {
            add_link(reader, object, value, strstr(name, "_site") != nullptr);
        }
    }
}

static void read_destinations(map_reader *reader, const map_object *object, uint8_t site_byte) {
    const map_object *first = read_reference(reader, get_property(object, "destination"));
    const map_object *second = read_reference(reader, get_property(object, "second_destination"));
    if (!first) {
        bwi_json_set_error(object->value, "the object property \"destination\" is required");
        return;
    }
    const map_object *destinations[] = {first, second ? second : first};
    for (unsigned i = 0; i < 2; i++) {
        check_position(destinations[i]->value, destinations[i]);
        reader->draft.header->destinations[object->site][(site_byte / 2 ^ i) & 1] =
            (exile_tile_position){(uint8_t)destinations[i]->x, (uint8_t)destinations[i]->y};
    }
}

/* A map may have properties of its own, so only a name that is close to one of ours is an error. */
static void check_property_names(const map_object *object, const site_class *class) {
    const char *names[16] = {"site",   "same_as", "other_bits",  "site_type",          "tile",
                             "flip_x", "flip_y",  "destination", "second_destination", "ending",
                             "target"};
    size_t count = 0;
    while (names[count])
        count++;
    for (const site_property *property = class->properties; property->name; property++)
        names[count++] = property->name;
    names[count] = class->type_property;
    JSON_EACH(property, bwi_json_get_member(object->value, "properties")) {
        json *value = bwi_json_get_member(property, "name");
        const char *name = bwi_json_read_string(value, "");
        if (is_target_name(name) && !class->has_targets)
            bwi_json_set_error(value, "only a switch or a tripwire has targets");
        else if (!is_target_name(name) && strlen(name) > strlen("note") &&
                 bwi_find_nearest_name(names, name))
            bwi_json_read_choice(value, "property", names, 0);
    }
}

static void read_site(map_reader *reader, map_object *object) {
    if (!is_site_owner(object))
        return;
    const site_class *class = bwi_get_site_class(object->definition);
    uint8_t tile_type = object->definition.tile & BW_EXILE_TILE_TYPE_BITS;
    uint8_t site_byte = class->default_byte;
    if (tile_type == BW_EXILE_TILE_OBJECT_SPOT)
        site_byte |= object->definition.type;
    site_byte ^= (uint8_t)bwi_json_read_int(get_property(object, "other_bits"), 0, UINT8_MAX, 0);
    for (const site_property *property = class->properties; property->name; property++)
        site_byte = apply_property(get_property(object, property->name), property, site_byte);
    check_property_names(object, class);
    reader->draft.header->sites.data[object->site] = site_byte;
    reader->draft.header->sites.types[object->site] = read_site_type(object, class);
    if (class->has_targets)
        read_targets(reader, object);
    if (tile_type == BW_EXILE_TILE_TRANSPORTER)
        read_destinations(reader, object, site_byte);
}

static void assign_shared_site(map_reader *reader, map_object *object) {
    if (object->role != ROLE_FIXTURE || is_site_owner(object))
        return;
    json *value = get_property(object, "same_as");
    const map_object *owner = read_reference(reader, value);
    if (owner && !is_site_owner(owner))
        set_conflict_error(value, "expected a fixture with a state of its own, but this is", owner);
    object->site = owner ? owner->site : 0;
}

static void read_equipment(const json *value, level_start *start) {
    for (const char *list = bwi_json_read_string(value, ""); *(list += strspn(list, ", \r\n"));) {
        char name[32];
        size_t length = strcspn(list, ", \r\n");
        snprintf(name, sizeof name, "%.*s", (int)length, list);
        list += length;
        int index = bwi_find_name(bwi_exile_type_names, name) - BW_EXILE_CYAN_KEY;
        if (bw_exile_get_equipment_type(index) == BW_NO_TYPE)
            bwi_json_set_error(
                value,
                "\"%s\" is not equipment; expected a key, a weapon, a whistle or a pill, "
                "or booster, protection-suit or fire-immunity",
                name);
        else
            start->equipment |= UINT32_C(1) << index;
    }
}

static void read_start(map_reader *reader, map_object *object) {
    level_start *start = &reader->level->start;
    for (int x = object->x; object->role == ROLE_WATERLINE && x <= object->right; x++)
        start->waterlines[exile_get_waterline_index((uint8_t)x)] =
            (uint16_t)(object->top < 1 ? EXILE_TILE : object->top * EXILE_TILE);
    if (object->role != ROLE_PLAYER)
        return;
    if (start->y)
        bwi_json_set_error(object->value, "there is already a player, at tile (%d, %d)", start->x,
                           start->y);
    start->x = (uint8_t)object->x;
    start->y = (uint8_t)object->y;
    start->faces_left = object->entry.flips & BW_EXILE_FLIP_X;
    read_equipment(get_property(object, "equipment"), start);
}

static void place_fixtures(map_reader *reader) {
    const map_object **occupants =
        (const map_object **)bwi_calloc_or_exit(sizeof *occupants * WORLD_SIZE * WORLD_SIZE);
    for (size_t i = 0; i < count_objects(reader) && bwi_json_is_ok(reader->root); i++) {
        const map_object *object = reader->current_object = &get_objects(reader)[i];
        for (int y = object->y; object->role == ROLE_FIXTURE && y <= object->bottom; y++) {
            for (int x = object->x; x <= object->right && bwi_json_is_ok(reader->root); x++) {
                if (occupants[y * WORLD_SIZE + x])
                    set_conflict_error(object->value,
                                       "a tile holds one fixture, but this one overlaps",
                                       occupants[y * WORLD_SIZE + x]);
                occupants[y * WORLD_SIZE + x] = object;
                exile_fixture fixture = {(uint8_t)x, (uint8_t)y, object->definition.tile,
                                         object->site};
                bwi_text_append_bytes(&reader->draft.fixtures, &fixture, sizeof fixture);
            }
        }
    }
    free((void *)occupants);
}

void bwi_tiled_read_objects(map_reader *reader) {
    static void (*const passes[])(map_reader *, map_object *) = {
        classify_object, assign_requested_site, assign_free_site, assign_shared_site, read_site,
        read_start};
    if (count_objects(reader))
        qsort(get_objects(reader), count_objects(reader), sizeof(map_object), compare_ids);
    for (size_t pass = 0; pass < COUNT_OF(passes); pass++) {
        for (size_t i = 0; i < count_objects(reader) && bwi_json_is_ok(reader->root); i++) {
            map_object *object = &get_objects(reader)[i];
            reader->current_object = object;
            if (i > 0 && object[-1].id == object->id)
                bwi_json_set_error(object->value, "two objects have this id");
            passes[pass](reader, object);
        }
    }
    place_fixtures(reader);
    /* A destinator wins the game as soon as this site is not disabled. */
    if (!reader->is_site_reserved[ENDING_SITE])
        reader->draft.header->sites.data[ENDING_SITE] = EXILE_LOCKED;
    if (!reader->level->start.y && reader->draft.header->outside == EXILE_OUTSIDE_FILL &&
        bwi_json_is_ok(reader->root)) {
        reader->current_object = nullptr;
        bwi_json_set_error(reader->root,
                           "the map has no player; insert the tile \"player\" in an object layer");
    }
}
