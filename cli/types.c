#include "command.h"
#include "standard_output.h"
#include "util/json/json.h"
#include "util/json/writer.h"
#include "util/parse.h"

#include <string.h>

enum { MAX_TABLE_COLUMNS = 32 };

static void append_cell(text_buffer *out, const json *value) {
    if (value->type == JSON_NULL || (value->type == JSON_ARRAY && !value->count))
        bwi_text_append(out, "-");
    else if (value->type == JSON_BOOLEAN)
        bwi_text_append(out, bwi_json_read_bool(value, false) ? "yes" : "no");
    else
        bwi_text_append(out, value->string);
    JSON_EACH(element, value) {
        append_cell(out, element);
        bwi_text_append(out, element->next ? "," : "");
    }
}

/* Appends `row`, or its keys if `is_header`. If `out` is NULL, only widens `widths` to fit it. */
static void append_row(text_buffer *out, const json *row, bool is_header, int *widths) {
    text_buffer cell = {0};
    int column = 0;
    for (const json *value = row->first; value && column < MAX_TABLE_COLUMNS; value = value->next) {
        bwi_text_clear(&cell);
        if (is_header)
            bwi_text_append(&cell, value->key);
        else
            append_cell(&cell, value);
        int width = value->type == JSON_NUMBER ? widths[column] : value->next ? -widths[column] : 0;
        if (out)
            bwi_text_printf(out, "%*s%s", width, bwi_text_get_string(&cell),
                            value->next ? "  " : "\n");
        else if ((int)cell.length > widths[column])
            widths[column] = (int)cell.length;
        column++;
    }
    bwi_text_free(&cell);
}

static void append_table(text_buffer *out, const char *world_name, const json *rows) {
    if (!rows->first)
        return;
    int widths[MAX_TABLE_COLUMNS] = {0};
    bwi_text_printf(out, "%s%s %s\n", out->length ? "\n" : "", world_name, rows->key);
    for (int pass = 0; pass < 2; pass++) {
        append_row(pass ? out : nullptr, rows->first, true, widths);
        JSON_EACH(row, rows) {
            append_row(pass ? out : nullptr, row, false, widths);
        }
    }
}

static void write_field_json(json_writer *out, const bw_field *field) {
    text_buffer path = {0};
    bwi_text_append(&path, field->group);
    if (field->group_count)
        bwi_text_printf(&path, "[0-%u]", field->group_count - 1U);
    bwi_text_printf(&path, ".%s", field->name);
    if (field->count)
        bwi_text_printf(&path, "[0-%u]", field->count - 1U);
    bwi_json_begin_object(out, nullptr);
    bwi_json_put_string(out, "path", bwi_text_get_string(&path));
    bwi_json_put_int(out, "min", field->min);
    bwi_json_put_int(out, "max", field->max);
    bwi_json_put_bool(out, "traced", field->flags & BW_FIELD_TRACED);
    bwi_json_put_string(out, "original", field->original);
    bwi_json_put_string(out, "meaning", field->meaning);
    bwi_json_end_object(out);
    bwi_text_free(&path);
}

static void write_fields_json(json_writer *out, const char *table, bw_form form,
                              uint32_t full_game_flag) {
    bw_field field;
    bwi_json_begin_array(out, table);
    for (size_t i = 0; bw_describe_field(form, i, &field); i++)
        if ((field.flags & BW_FIELD_WHOLE_GAME) == full_game_flag)
            write_field_json(out, &field);
    bwi_json_end_array(out);
}

static void write_world_json(json_writer *out, const bw_world *world, bool lists_fields) {
    bool is_exile = bw_world_exile_data(world) != nullptr;
    const char *name = is_exile ? "exile" : "elite";
    if (lists_fields) {
        bw_form form = is_exile ? BW_FORM_EXILE_GAME : BW_FORM_ELITE_GAME;
        bwi_json_begin_object(out, name);
        write_fields_json(out, "fields", form, 0);
        write_fields_json(out, "whole_game_fields", form, BW_FIELD_WHOLE_GAME);
        bwi_json_end_object(out);
    } else {
        char *types = bw_world_report(world, BW_REPORT_TYPES, BW_NO_SLOT);
        bwi_json_put_raw(out, name, types);
        bw_free(types);
    }
}

/* A type's parameters depend on the data and on Elite's version, so they come from a world. */
static bool write_types_json(const arguments *args, const char *world_name, json_writer *out,
                             bw_error *error) {
    const char *version =
        bwi_is_same_name(world_name, "elite") ? get_option_text(args, "version") : nullptr;
    bw_world *world = open_empty_world(world_name, version, args->games, error);
    bool ok = world != nullptr;
    if (ok)
        write_world_json(out, world, has_option(args, "fields"));
    bw_world_free(world);
    return ok;
}

static bool print_tables(const text_buffer *listing, bw_error *error) {
    json *root = bwi_json_parse("types", 1, listing->chars, listing->length, error);
    text_buffer lines = {0};
    JSON_EACH(world, root) {
        JSON_EACH(rows, world) {
            append_table(&lines, world->key, rows);
        }
    }
    print_text(&lines);
    bwi_text_free(&lines);
    bwi_json_free(root);
    return root != nullptr;
}

static int run_types(const arguments *args, bw_error *error) {
    if (!check_exclusive_options(args, "version", "fields", "since every version has the same",
                                 error))
        return EXIT_USAGE;
    if (has_option(args, "version") && args->operands.count &&
        bwi_is_same_name(args->operands.items[0], "exile")) {
        SET_USAGE_ERROR(error, "--version is Elite's, and does not apply to exile");
        return EXIT_USAGE;
    }
    text_buffer listing = {0};
    bwi_json_begin_object(&listing, nullptr);
    bool ok =
        !args->operands.count || write_types_json(args, args->operands.items[0], &listing, error);
    for (size_t i = 0; ok && !args->operands.count && bw_world_name(i); i++)
        ok = write_types_json(args, bw_world_name(i), &listing, error);
    if (!ok && !args->operands.count && error->code == BW_ERROR_GAME_REQUIRED)
        bwi_append_to_error(error, "; name a WORLD to list only one game");
    bwi_json_end_object(&listing);
    bwi_text_append_char(&listing, '\n');
    if (ok)
        ok = get_option_text(args, "json") ? print_text(&listing) : print_tables(&listing, error);
    bwi_text_free(&listing);
    return ok ? EXIT_SUCCESS : error->code == BW_ERROR_INVALID_VALUE ? EXIT_USAGE : EXIT_FAILURE;
}

const command types_command = {
    .name = "types",
    .operands = "[WORLD]",
    .max_operands = 1,
    .summary = "List every type of object, tile and ship, with its parameters",
    .details = "WORLD is exile or elite; without it, both are listed.\n",
    .options =
        (const command_option[]){
            {"version", "NAME", "Elite's: cassette (default), disc, electron, master, 6502sp, nes"},
            {"fields", nullptr, "list the fields of the state instead"},
            {"json", nullptr, "print JSON instead of tables"},
            {0}},
    .takes_game = true,
    .examples = "beebworld types exile\n"
                "beebworld types elite --version master --json\n",
    .run = run_types,
};
