#include "search/goals.h"

#include "search/exile/inventory.h"
#include "util/parse.h"
#include "world/exile/ops.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const exile_event_names[] = {
    "won", "added", "removed", "changed", "hurt", "collected", "sound", "rescued", "lost", nullptr};
static const char *const elite_event_names[] = {
    "docked",    "killed",    "added",         "removed", "refused",    "died",
    "jumped",    "locked",    "missile-fired", "ecm",     "bomb",       "collided",
    "scooped",   "hold-full", "bounty",        "sound",   "hyperspace", "mis-jump",
    "refuelled", "drive",     "ship-file",     "escaped", nullptr};

#define SET_GOAL_ERROR(error, ...) bwi_set_error((error), BW_ERROR_INVALID_VALUE, __VA_ARGS__)

static char *trim_spaces(char *text) {
    while (isspace((unsigned char)*text))
        text++;
    for (size_t length = strlen(text); length && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    return text;
}

static bool parse_tile(char *operand, goal_condition *condition, bw_error *error) {
    char *comma = strchr(operand, ',');
    if (!comma)
        return SET_GOAL_ERROR(error, "expected tile=X,Y");
    *comma = '\0';
    int64_t x, y;
    if (!bwi_parse_option_number("X", trim_spaces(operand), 0, UINT8_MAX, &x, error) ||
        !bwi_parse_option_number("Y", trim_spaces(comma + 1), 0, UINT8_MAX, &y, error))
        return false;
    *condition = (goal_condition){CONDITION_TILE, (uint8_t)x, (uint8_t)y};
    return true;
}

static bool parse_type(const bw_world *world, const char *name, goal_condition *condition,
                       bw_error *error) {
    bool is_exile = world->form == BW_FORM_EXILE_GAME;
    suggestion nearest = {.input_text = name};
    for (int type = 0; type < (is_exile ? (int)BW_EXILE_TYPES : (int)BW_ELITE_SHIP_TYPES); type++) {
        const char *candidate =
            is_exile ? exile_get_type_names(world)[type] : bw_elite_type_name(type);
        if (candidate && bwi_is_same_name(candidate, name)) {
            condition->type = type;
            condition->type_name = candidate;
            return true;
        }
        if (candidate)
            bwi_suggestion_add_candidate(&nearest, candidate);
    }
    return bwi_set_error(error, BW_ERROR_UNKNOWN_TYPE, "unknown type \"%s\"; %s", name,
                         bwi_suggestion_format_hint(&nearest, "expected one such as \"boulder\""));
}

/* Equipment is collected as soon as it is held, so for equipment the two goals are the same. */
static bool parse_item(const bw_world *world, condition_kind kind, const char *name,
                       goal_condition *condition, bw_error *error) {
    if (!parse_type(world, name, condition, error))
        return false;
    condition->kind = is_equipment(condition->type) ? CONDITION_COLLECT : kind;
    if (!bwi_exile_types[condition->type].portable)
        return SET_GOAL_ERROR(error, "the player cannot pick up type \"%s\"", name);
    return condition->kind == CONDITION_HOLD || is_equipment(condition->type) ||
           is_pocketable(condition->type) ||
           SET_GOAL_ERROR(error, "type \"%s\" cannot be kept in a pocket; use hold=%s", name, name);
}

static bool parse_comparison(const bw_world *world, const char *path, const char *symbol,
                             const char *operand, goal_condition *condition, bw_error *error) {
    /* After the first, the index of a symbol is its mask of accepted orders. */
    static const char *const symbols[] = {"==", "<", "=", "<=", ">", "!=", ">=", nullptr};
    int symbol_index = bwi_find_name(symbols, symbol);
    if (symbol_index < 0)
        return SET_GOAL_ERROR(error,
                              "unknown operator \"%s\"; expected =, !=, <, <=, > or >=", symbol);
    bw_field description;
    if (!bw_find_place(world->form, path, &condition->field_ref, error) ||
        !bw_describe_field(world->form, condition->field_ref.field, &description))
        return false;
    if (world->form == BW_FORM_EXILE_GAME && description.offset >= offsetof(bw_exile_game, screen))
        return SET_GOAL_ERROR(error, "a search is headless, so it has no field \"%s\"", path);
    static const char *const booleans[] = {"false", "true", nullptr};
    const char *const *names = description.encoding == BW_CHOICE ? description.names : booleans;
    condition->kind = CONDITION_COMPARISON;
    snprintf(condition->field_path, sizeof condition->field_path, "%s", path);
    condition->accepted_orders = symbol_index ? (unsigned)symbol_index : ORDER_EQUAL;
    condition->field_range = description.max - description.min + 1;
    condition->operand = names ? bwi_find_name(names, operand) : -1;
    return condition->operand >= 0 ||
           bwi_parse_option_number(path, operand, description.min, description.max,
                                   &condition->operand, error);
}

/* `type_name` may be NULL. */
static bool parse_event(const bw_world *world, const char *name, const char *type_name,
                        goal_condition *condition, bw_error *error) {
    bool is_exile = world->form == BW_FORM_EXILE_GAME;
    const char *const *names = is_exile ? exile_event_names : elite_event_names;
    int index = bwi_find_name(names, !is_exile && bwi_is_same_name(name, "dock")      ? "docked"
                                     : !is_exile && bwi_is_same_name(name, "destroy") ? "killed"
                                                                                      : name);
    if (index < 0) {
        const char *nearest = bwi_find_nearest_name(names, name);
        SET_GOAL_ERROR(
            error, "expected %s, an event such as \"%s\", or a comparison such as \"%s\"",
            is_exile ? "tile=X,Y, collect=TYPE, hold=TYPE, destroy=TYPE" : "dock, destroy=TYPE",
            nearest ? nearest : names[0], is_exile ? "objects[0].energy>=200" : "player.speed>=20");
        return false;
    }
    condition->kind = is_exile && index == 0 ? CONDITION_WON : CONDITION_EVENT;
    condition->event_name = names[index];
    condition->type = ANY_TYPE;
    return !type_name || parse_type(world, type_name, condition, error);
}

static bool parse_condition(const bw_world *world, char *text, goal_condition *condition,
                            bw_error *error) {
    static const char operator_characters[] = "=<>!";
    char *operand = text + strcspn(text, operator_characters);
    char symbol[4] = "";
    size_t symbol_length = strspn(operand, operator_characters);
    snprintf(symbol, sizeof symbol, "%.*s", (int)symbol_length, operand);
    *operand = '\0';
    operand = trim_spaces(operand + symbol_length);
    const char *name = trim_spaces(text);
    if (strchr(name, '.') && *symbol)
        return parse_comparison(world, name, symbol, operand, condition, error);
    if (*symbol && strcmp(symbol, "=") != 0)
        return SET_GOAL_ERROR(error, "\"%s\" is not the path of a field, so expected \"=\"", name);
    if (world->form == BW_FORM_EXILE_GAME) {
        if (bwi_is_same_name(name, "tile"))
            return parse_tile(operand, condition, error);
        if (bwi_is_same_name(name, "collect"))
            return parse_item(world, CONDITION_COLLECT, operand, condition, error);
        if (bwi_is_same_name(name, "hold"))
            return parse_item(world, CONDITION_HOLD, operand, condition, error);
        condition->is_destruction = bwi_is_same_name(name, "destroy");
        if (condition->is_destruction)
            return parse_event(world, "changed", operand, condition, error);
    }
    return parse_event(world, name, *symbol ? operand : nullptr, condition, error);
}

/* Ends `text` at its first word "and", and returns what follows; or returns NULL. */
static char *split_conjunction(char *text) {
    constexpr size_t SEPARATOR_LENGTH = sizeof " and " - 1;
    for (; strlen(text) >= SEPARATOR_LENGTH; text++) {
        char word[] = {text[1], text[2], text[3], '\0'};
        if (isspace((unsigned char)text[0]) && isspace((unsigned char)text[4]) &&
            bwi_is_same_name(word, "and")) {
            *text = '\0';
            return text + SEPARATOR_LENGTH;
        }
    }
    return nullptr;
}

bool bwi_search_parse_goal(const bw_world *world, const char *text, size_t length,
                           search_goal *goal, bw_error *error) {
    if (length > MAX_GOAL_LENGTH)
        return bwi_set_error(error, BW_ERROR_LIMIT_EXCEEDED,
                             "a goal has %zu bytes; the limit is %d", length, MAX_GOAL_LENGTH);
    if (memchr(text, '\0', length))
        return bwi_set_error(error, BW_ERROR_SYNTAX, "a goal has a zero byte; expected text");
    char buffer[MAX_GOAL_LENGTH + 1] = "";
    memcpy(buffer, text, length);
    *goal = (search_goal){};
    char *remaining = trim_spaces(buffer);
    memcpy(goal->text, remaining, strlen(remaining));
    while (remaining) {
        char *condition = remaining;
        remaining = split_conjunction(condition);
        bool ok = goal->condition_count < MAX_CONDITIONS
                      ? parse_condition(world, condition,
                                        &goal->conditions[goal->condition_count++], error)
                      : bwi_set_error(error, BW_ERROR_LIMIT_EXCEEDED, "more than %d conditions",
                                      MAX_CONDITIONS);
        if (!ok)
            return bwi_set_error(error, error->code, "goal \"%s\": %s", goal->text, error->message);
    }
    return true;
}

const goal_condition *bwi_search_find_condition(const search_goal *goal, condition_kind kind) {
    for (unsigned i = 0; i < goal->condition_count; i++)
        if (goal->conditions[i].kind == kind)
            return &goal->conditions[i];
    return nullptr;
}

/* Returns the first member `"key":"value"` of the JSON `source`, or NULL. */
static const char *find_string_member(const char *source, const char *key, const char *value) {
    size_t length = strlen(value);
    while ((source = strstr(source, key))) {
        source += strlen(key);
        if (strncmp(source, value, length) == 0 && source[length] == '"')
            return source;
    }
    return nullptr;
}

static bool has_string_member(const char *event, const char *key, const char *value) {
    const char *member = find_string_member(event, key, value);
    return member && member < strchr(event, '}');
}

/* Parsing the events of every tick would take longer than the tick. */
static bool has_event(const char *events, const goal_condition *condition) {
    static const char type_key[] = "\"type\":\"";
    while ((events = find_string_member(events, "\"event\":\"", condition->event_name))) {
        if (!condition->type_name)
            return true;
        if (!condition->is_destruction
                ? has_string_member(events, type_key, condition->type_name)
                : has_string_member(events, "\"was\":\"", condition->type_name) &&
                      (has_string_member(events, type_key, "explosion") ||
                       has_string_member(events, type_key, "fireball")))
            return true;
    }
    return false;
}

bool bwi_search_is_condition_met(const goal_condition *condition, const bw_world *world) {
    const bw_exile_game *game = world->state;
    switch (condition->kind) {
    case CONDITION_TILE:
        return abs_int(to_int8(get_high_byte(game->world.objects[0].x) - condition->tile_x)) <= 1 &&
               abs_int(get_high_byte(game->world.objects[0].y) - condition->tile_y) <= 1;
    case CONDITION_COLLECT:
        return is_equipment(condition->type) ? has_equipment(game, condition->type)
                                             : is_in_pocket(game, condition->type);
    case CONDITION_HOLD:
        return get_held_type(game) == condition->type;
    case CONDITION_WON:
        return game->story.ship_leaving;
    case CONDITION_EVENT:
        return has_event(bw_world_events(world), condition);
    default:
        int64_t value = bw_world_get(world, &condition->field_ref);
        return condition->accepted_orders & (value < condition->operand    ? ORDER_LESS
                                             : value == condition->operand ? ORDER_EQUAL
                                                                           : ORDER_GREATER);
    }
}

bool bwi_search_is_goal_met(const search_goal *goal, const bw_world *world) {
    for (unsigned i = 0; i < goal->condition_count; i++)
        if (!bwi_search_is_condition_met(&goal->conditions[i], world))
            return false;
    return true;
}

uint32_t bwi_search_measure_comparisons(const search_goal *goal, const bw_world *world) {
    /* A field's whole range counts as the width of Exile's map; or as much less beside another kind
     * of condition, which is usually the harder to meet. */
    int64_t range_distance = 8192;
    for (unsigned i = 0; i < goal->condition_count; i++)
        if (goal->conditions[i].kind != CONDITION_COMPARISON)
            range_distance = 512;
    int64_t distance = 0;
    for (unsigned i = 0; i < goal->condition_count; i++) {
        const goal_condition *condition = &goal->conditions[i];
        if (condition->kind == CONDITION_COMPARISON &&
            !bwi_search_is_condition_met(condition, world))
            distance += COMPARISON_STEP +
                        llabs(bw_world_get(world, &condition->field_ref) - condition->operand) *
                            range_distance / condition->field_range;
    }
    return (uint32_t)distance;
}
