/* Reading and writing the types that a scene defines. */
#include "beebworld/exile_routine.h"
#include "core/exile/art/palette.h"
#include "util/parse.h"
#include "world/exile/ops.h"

#include <stdio.h>
#include <string.h>

/* Indexed by colour. Black would be invisible, so colour 0 is transparent. */
static const char colour_letters[] = ".rgybmcw";

static void run_inert_routine(bw_exile_turn *) {
}

uint8_t bwi_exile_read_type(json *type, const char *const *names) {
    if (type && bwi_json_is_number(type))
        return (uint8_t)bwi_json_read_int(type, 0, BW_EXILE_TYPES - 1, 0);
    const char *name = bwi_json_read_string(type, "");
    int number = bwi_find_name(bwi_exile_type_names, name);
    if (number < 0)
        number = bwi_find_name(names, name);
    if (type && number < 0 && bwi_json_is_ok(type)) {
        bw_error error;
        bwi_set_unknown_name_error(&error, BW_ERROR_UNKNOWN_TYPE, "type", name, names);
        bwi_json_copy_error(type, &error);
    }
    return number < 0 ? 0 : (uint8_t)number;
}

static void read_art_row(json *row, const bw_exile_type *type, uint8_t *colours) {
    const char *letters = bwi_json_read_string(row, "");
    size_t valid_length = strspn(letters, colour_letters);
    if (letters[valid_length])
        bwi_json_set_error(row, "pixel %zu is not one of . (clear), r, g, y, b, m, c and w",
                           valid_length + 1);
    else if (valid_length == 0 || valid_length > EXILE_MAX_TYPE_WIDTH)
        bwi_json_set_error(row, "this row has %zu pixels, but a type is 1 to %d wide", valid_length,
                           EXILE_MAX_TYPE_WIDTH);
    else if (valid_length != type->width)
        bwi_json_set_error(row, "this row has %zu pixels, but the type is %d wide", valid_length,
                           type->width);
    for (size_t x = 0; x < valid_length && bwi_json_is_ok(row); x++)
        colours[x] = (uint8_t)(strchr(colour_letters, letters[x]) - colour_letters);
}

/* The size of `type` is that of its "art". Without art it needs "width" and "height", and is
 * drawn as a white box. */
static void read_size_and_art(json *entry, bw_exile_type *type, uint8_t *art) {
    json *rows =
        bwi_json_require_array(bwi_json_get_member(entry, "art"), 1, EXILE_MAX_TYPE_HEIGHT);
    json *width =
        rows ? bwi_json_get_member(entry, "width") : bwi_json_get_required(entry, "width");
    json *height =
        rows ? bwi_json_get_member(entry, "height") : bwi_json_get_required(entry, "height");
    size_t art_width = strlen(bwi_json_read_string(bwi_json_get_first_child(rows), "."));
    type->width = (uint8_t)bwi_json_read_int(width, 1, EXILE_MAX_TYPE_WIDTH, (int64_t)art_width);
    type->height =
        (uint8_t)bwi_json_read_int(height, 1, EXILE_MAX_TYPE_HEIGHT, rows ? rows->count : 1);
    type->art = art;
    memset(art, EXILE_WHITE, (size_t)EXILE_MAX_TYPE_WIDTH * EXILE_MAX_TYPE_HEIGHT);
    if (rows && rows->count != type->height)
        bwi_json_set_error(rows, "it has %d rows, but the type is %d high", rows->count,
                           type->height);
    JSON_EACH(row, rows) {
        read_art_row(row, type, art);
        if (!bwi_json_is_ok(row))
            return;
        art += type->width;
    }
}

static void read_name(json *value, exile_custom_types *custom_types, uint8_t number) {
    const char *name = bwi_json_read_string(value, bwi_exile_type_names[number]);
    if (bwi_is_same_name(name, bwi_exile_type_names[number]))
        return;
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    if (name[length] || length == 0 || length >= EXILE_TYPE_NAME_SIZE || bwi_json_is_number(value))
        bwi_json_set_error(value, "a name is 1 to %d letters, digits, - and _, and is not a number",
                           EXILE_TYPE_NAME_SIZE - 1);
    else if (bwi_find_name(custom_types->names, name) >= 0 ||
             bwi_find_name(bwi_exile_type_names, name) >= 0)
        bwi_json_set_error(value, "there is already a type called \"%s\"", name);
    snprintf(custom_types->name_storage[number], EXILE_TYPE_NAME_SIZE, "%s", name);
    custom_types->names[number] = custom_types->name_storage[number];
}

static void read_custom_type(json *entry, exile_custom_types *custom_types) {
    json *replaced_type = bwi_json_get_required(entry, "type");
    uint8_t number = bwi_exile_read_type(replaced_type, bwi_exile_type_names),
            traits = bwi_exile_types[number].traits;
    bw_exile_type *type = &custom_types->types[number];
    if (replaced_type && type->width)
        bwi_json_set_error(replaced_type, "%s is replaced twice", bwi_exile_type_names[number]);
    read_name(bwi_json_get_member(entry, "name"), custom_types, number);
    read_size_and_art(entry, type, custom_types->art[number]);
    type->weight = (uint8_t)bwi_json_read_int(bwi_json_get_member(entry, "weight"), 0,
                                              BW_EXILE_FIXED_WEIGHT, traits & EXILE_WEIGHT);
    type->intangible =
        bwi_json_read_bool(bwi_json_get_member(entry, "intangible"), traits & EXILE_INTANGIBLE);
    type->routine = bwi_json_read_bool(bwi_json_get_member(entry, "inert"), false)
                        ? run_inert_routine
                        : nullptr;
}

void bwi_exile_read_custom_types(json *root, exile_setup *setup) {
    json *list = bwi_json_require_array(bwi_json_get_member(root, "types"), 0, BW_EXILE_TYPES);
    if (!list || !list->count)
        return;
    setup->custom_types = bwi_calloc_or_exit(sizeof *setup->custom_types);
    memcpy(setup->custom_types->names, bwi_exile_type_names, sizeof bwi_exile_type_names);
    setup->data.types = setup->custom_types->types;
    setup->data.type_count = BW_EXILE_TYPES;
    JSON_EACH(entry, list) {
        read_custom_type(bwi_json_require_object(entry), setup->custom_types);
    }
}

static void write_art(json_writer *out, const bw_exile_type *type) {
    bwi_json_begin_array(out, "art");
    for (size_t y = 0; y < type->height; y++) {
        char letters[EXILE_MAX_TYPE_WIDTH + 1] = {0};
        for (size_t x = 0; x < type->width; x++)
            letters[x] = colour_letters[type->art[y * type->width + x]];
        bwi_json_put_string(out, nullptr, letters);
    }
    bwi_json_end_array(out);
}

void bwi_exile_write_custom_types(json_writer *out, const exile_custom_types *custom_types) {
    if (!custom_types)
        return;
    bwi_json_begin_array(out, "types");
    for (int number = 0; number < BW_EXILE_TYPES; number++) {
        const bw_exile_type *type = &custom_types->types[number];
        if (!type->width)
            continue;
        bwi_json_begin_object(out, nullptr);
        bwi_json_put_string(out, "type", bwi_exile_type_names[number]);
        bwi_json_put_string(out, "name", custom_types->names[number]);
        bwi_json_put_int(out, "weight", type->weight);
        bwi_json_put_bool(out, "intangible", type->intangible);
        bwi_json_put_bool(out, "inert", type->routine != nullptr);
        write_art(out, type);
        bwi_json_end_object(out);
    }
    bwi_json_end_array(out);
}
