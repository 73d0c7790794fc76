#include "command.h"
#include "util/parse.h"
#include "util/text.h"

#include <assert.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>

static const command_option game_option = {
    "game", "FILE", "your copy of a game; repeatable (default: $BEEBWORLD_GAME)",
    OPTION_REPEATABLE};

static const command_option level_option = {"level", "FILE", "run Exile on this Tiled map (.tmj)"};

static const command_option edition_option = {"edition", "NAME",
                                              "use this edition of Exile, or version of Elite"};

const command_option *get_option(const command *subcommand, int index) {
    int table_size = 0;
    bool has_own_edition = false;
    while (subcommand->options && subcommand->options[table_size].name)
        has_own_edition |= strcmp(subcommand->options[table_size++].name, edition_option.name) == 0;
    if (index < table_size)
        return &subcommand->options[index];
    if (!subcommand->takes_game)
        return nullptr;
    const command_option *game_options[3] = {&game_option};
    int count = 1;
    if (!subcommand->no_level_reason)
        game_options[count++] = &level_option;
    if (!has_own_edition)
        game_options[count++] = &edition_option;
    return index - table_size < count ? game_options[index - table_size] : nullptr;
}

int find_option(const command *subcommand, const char *name) {
    for (int i = 0; get_option(subcommand, i); i++)
        if (strcmp(get_option(subcommand, i)->name, name) == 0)
            return i;
    return -1;
}

static bool set_unknown_option_error(const command *subcommand, const char *argument,
                                     const char *name, bw_error *error) {
    if (subcommand->no_level_reason && strcmp(name, level_option.name) == 0)
        return SET_USAGE_ERROR(error, "%s takes no --level, because %s", subcommand->name,
                               subcommand->no_level_reason);
    suggestion nearest = {.input_text = name};
    for (int i = 0; get_option(subcommand, i); i++)
        bwi_suggestion_add_candidate(&nearest, get_option(subcommand, i)->name);
    SET_USAGE_ERROR(error, "unknown option %s", argument);
    return nearest.best_match &&
           bwi_append_to_error(error, "; did you mean --%s?", nearest.best_match);
}

static void append_string(string_list *list, const char *string) {
    list->items = (const char **)bwi_realloc_or_exit(
        (void *)list->items, sizeof *list->items * (size_t)(list->count + 1));
    list->items[list->count++] = string;
}

/* getopt_long accepts abbreviations, which every later release would have to support, so `argument`
 * must spell the name in full. `value` is NULL if getopt_long found none. */
static bool add_option_value(const char *argument, const char *value, arguments *args,
                             bw_error *error) {
    char name[48];
    const char *name_start = argument + strspn(argument, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(name_start, "="), name_start);
    int index = name_start == argument + 2 ? find_option(args->command, name) : -1;
    if (index < 0)
        return set_unknown_option_error(args->command, argument, name, error);
    const command_option *option = get_option(args->command, index);
    bool has_inline_value = strchr(argument, '=') != nullptr;
    if (!option->value_name && has_inline_value)
        return SET_USAGE_ERROR(error, "--%s takes no value", name);
    if (option->value_name &&
        (!value || !*value || (!has_inline_value && strncmp(value, "--", 2) == 0)))
        return SET_USAGE_ERROR(error, "--%s needs a value: --%s %s", name, name,
                               option->value_name);
    if (option->value_name && option->kind != OPTION_REPEATABLE && args->values[index].count)
        return SET_USAGE_ERROR(error, "--%s is given twice", name);
    append_string(&args->values[index], option->value_name ? value : "");
    return true;
}

bool parse_arguments(const command *subcommand, int argc, char **argv, arguments *args,
                     bw_error *error) {
    enum { OPERAND = 1 };
    *args = (arguments){.command = subcommand};
    struct option table[MAX_OPTIONS + 1] = {};
    for (int i = 0; get_option(subcommand, i); i++) {
        assert(i < MAX_OPTIONS);
        table[i].name = get_option(subcommand, i)->name;
        table[i].has_arg = get_option(subcommand, i)->value_name ? required_argument : no_argument;
    }
    /* "-" returns the operands in order, and ":" suppresses getopt_long's messages. */
    for (int result, index = optind; (result = getopt_long(argc, argv, "-:", table, nullptr)) != -1;
         index = optind) {
        if (result == OPERAND)
            append_string(&args->operands, optarg);
        else if (!add_option_value(argv[index], result ? nullptr : optarg, args, error))
            return false;
    }
    while (optind < argc)
        append_string(&args->operands, argv[optind++]);
    /* A map is also a scene, which starts its level. */
    if (!args->operands.count && subcommand->min_operands == 1 && subcommand->takes_game &&
        (strstr(subcommand->operands, "SCENE") || strstr(subcommand->operands, "SOURCE")) &&
        has_option(args, "level"))
        append_string(&args->operands, get_option_text(args, "level"));
    if (args->operands.count < subcommand->min_operands)
        return SET_USAGE_ERROR(error, "%s needs %s", subcommand->name, subcommand->operands);
    if (args->operands.items && args->operands.count > subcommand->max_operands)
        return SET_USAGE_ERROR(error, "unexpected argument \"%s\"",
                               args->operands.items[subcommand->max_operands]);
    return true;
}

void free_arguments(arguments *args) {
    free((void *)args->operands.items);
    for (int i = 0; i < MAX_OPTIONS; i++)
        free((void *)args->values[i].items);
}

string_list get_option_values(const arguments *args, const char *name) {
    int index = find_option(args->command, name);
    assert(index >= 0);
    return args->values[index];
}

const char *get_option_text(const arguments *args, const char *name) {
    string_list values = get_option_values(args, name);
    return values.count ? values.items[0] : nullptr;
}

bool has_option(const arguments *args, const char *name) {
    return get_option_values(args, name).count > 0;
}

bool check_exclusive_options(const arguments *args, const char *name, const char *other_name,
                             const char *reason, bw_error *error) {
    return !has_option(args, name) || !has_option(args, other_name) ||
           SET_USAGE_ERROR(error, "--%s does not apply with --%s, %s", name, other_name, reason);
}

bool read_integer_option(const arguments *args, const char *name, int64_t min, int64_t max,
                         int64_t *number, bw_error *error) {
    const char *value = get_option_text(args, name);
    return !value || bwi_parse_option_number(name, value, min, max, number, error);
}

bool read_choice_option(const arguments *args, const char *name, const char *const *choices,
                        int *choice_index, bw_error *error) {
    const char *value = get_option_text(args, name);
    if (!value || (*choice_index = bwi_find_name(choices, value)) >= 0)
        return true;
    SET_USAGE_ERROR(error, "--%s is \"%s\"; expected %s", name, value, choices[0]);
    for (int i = 1; choices[i]; i++)
        bwi_append_to_error(error, "%s%s", choices[i + 1] ? ", " : " or ", choices[i]);
    return false;
}

bool read_list_item(const char **list, const char *separators, char item[LIST_ITEM_SIZE]) {
    if (!*list)
        return false;
    const char *start = *list + strspn(*list, " ");
    size_t length = strcspn(start, separators);
    *list = start[length] ? start + length + 1 : nullptr;
    while (length && start[length - 1] == ' ')
        length--;
    snprintf(item, LIST_ITEM_SIZE, "%.*s", (int)length, start);
    return true;
}

bool parse_region(const char *region_text, bw_tile_region *region, bw_error *error) {
    enum { X, Y, WIDTH, HEIGHT, MAX_COORDINATE = 1 << 16 };
    int64_t values[HEIGHT + 1];
    const char *remaining_text = region_text;
    char item[LIST_ITEM_SIZE];
    for (int i = X; i <= HEIGHT; i++) {
        if (!read_list_item(&remaining_text, ",", item) || !bwi_parse_number(item, &values[i]) ||
            values[i] < (i >= WIDTH ? 1 : -MAX_COORDINATE) || values[i] > MAX_COORDINATE ||
            (i == HEIGHT && remaining_text)) {
            SET_USAGE_ERROR(
                error,
                "--region is \"%s\"; expected X,Y,WIDTH,HEIGHT in tiles, with sizes of 1 or more",
                region_text);
            return false;
        }
    }
    *region =
        (bw_tile_region){(int)values[X], (int)values[Y], (int)values[WIDTH], (int)values[HEIGHT]};
    return true;
}
