/* Reads a line of JSON as a row, with a column for the path of each value. */
#include "compare/diff/table/table.h"
#include "util/json/json.h"
#include "util/json/writer.h"
#include "util/parse.h"

#include <string.h>

enum { MAX_PATH_LENGTH = 200 };

typedef struct row_builder {
    table *destination;
    table_row *row;
    int previous_column; /* or -1 */
    text_buffer *path;
} row_builder;

static void add_column(table *destination, const text_buffer *path) {
    int column = destination->column_count++;
    const char *name = bwi_text_get_string(path);
    bwi_row_set_cell(&destination->header, column, name, path->length);
    destination->has_duplicate_name |= !bwi_table_name_column(destination, column);
    if ((column & (column + 1)) == 0)
        destination->json_columns = bwi_realloc_or_exit(
            destination->json_columns, 2 * ((size_t)column + 1) * sizeof(json_column));
    bool is_plain = bwi_count_plain_chars(name, path->length, '"', '\\') == path->length;
    destination->json_columns[column] =
        (json_column){bwi_strdup_or_exit(name), path->length, is_plain};
}

/* Returns the column that last followed the previous one. */
static int predict_column(const row_builder *builder) {
    int previous = builder->previous_column;
    return previous < 0 ? 0 : builder->destination->json_columns[previous].next_column;
}

/* Returns the column of `builder->path`, adding it if it is new. */
static inline int find_or_add_column(row_builder *builder) {
    table *destination = builder->destination;
    const char *name = builder->path->chars;
    int previous = builder->previous_column;
    int column = predict_column(builder);
    if (!destination->column_count ||
        destination->json_columns[column].path_length != builder->path->length ||
        memcmp(destination->json_columns[column].path, name, builder->path->length) != 0) {
        column = bwi_name_index_add(&destination->header_indices, name, destination->column_count);
        if (column == destination->column_count)
            add_column(destination, builder->path);
        if (previous >= 0)
            destination->json_columns[previous].next_column = column;
    }
    return builder->previous_column = column;
}

static void add_cell(row_builder *builder, const json *value, const char *cell) {
    table *destination = builder->destination;
    const char *name = bwi_text_get_string(builder->path);
    if (destination->column_count == TABLE_MAX_COLUMNS) {
        bwi_json_set_error(value, "more than the limit of %d columns", TABLE_MAX_COLUMNS);
        return;
    }
    int column = find_or_add_column(builder);
    if (destination->has_duplicate_name)
        bwi_json_set_error(value, "after mapping, two columns have the same name");
    if (bwi_row_get_cell(builder->row, column))
        bwi_json_set_error(value, "this row has two values for \"%.60s\"", name);
    bwi_row_set_cell(builder->row, column, cell, strlen(cell));
}

static void add_value(row_builder *builder, const json *value) {
    size_t length = builder->path->length;
    int index = 0;
    if (length > MAX_PATH_LENGTH) {
        bwi_json_set_error(value, "a name of more than %d characters", MAX_PATH_LENGTH);
        return;
    }
    JSON_EACH(child, value) {
        bwi_text_append_char(builder->path, child->key ? '.' : '_');
        if (child->key)
            bwi_text_append(builder->path, child->key);
        else
            bwi_text_append_int(builder->path, index++);
        add_value(builder, child);
        builder->path->chars[builder->path->length = length] = '\0';
    }
    bool is_scalar =
        value->type != JSON_NULL && value->type != JSON_ARRAY && value->type != JSON_OBJECT;
    if (!bwi_json_get_first_child(value))
        add_cell(builder, value, is_scalar ? value->string : "");
}

static void add_member(row_builder *builder, const json *member) {
    bwi_text_clear(builder->path);
    bwi_text_append(builder->path, member->key);
    if (member->type != JSON_OBJECT || !bwi_is_same_name(member->key, "scene")) {
        add_value(builder, member);
        return;
    }
    text_buffer serialised = {0};
    bwi_json_put_copy(&serialised, nullptr, member);
    add_cell(builder, member, bwi_text_get_string(&serialised));
    bwi_text_free(&serialised);
}

static bool read_parsed_row(table *input, table_line line, table_row *row, bw_error *error) {
    bwi_row_clear(row);
    json *root = bwi_json_parse(input->source.name, row->line, line.chars, line.length, error);
    if (!root)
        return false;
    row_builder builder = {input, row, -1, &input->json_path};
    JSON_EACH(member, bwi_json_require_object(root)) {
        add_member(&builder, member);
    }
    bool ok = bwi_json_check_error(root, error);
    bwi_json_free(root);
    return ok;
}

/* The fast path, which builds no document. Its functions return false for any text that has an
 * escape or an error, and read_parsed_row then reads the line again. */
typedef struct line_scanner {
    row_builder builder;
    table_line line;
    uint64_t line_offset;
    const char *cursor;
    bool is_skipping; /* the syntax is checked, but nothing is stored */
} line_scanner;

static inline bool consume_char(line_scanner *scanner, char expected) {
    while (*scanner->cursor != expected) {
        if (*scanner->cursor != ' ')
            return false;
        scanner->cursor++;
    }
    scanner->cursor++;
    return true;
}

typedef struct plain_value {
    const char *chars; /* of its cell; NULL if there is no plain value */
    size_t length;
    const char *end;
} plain_value;

/* Reads the decimal, boolean, null or string without escapes at `cursor` in `line`. */
static inline plain_value scan_plain_value(const char *cursor, table_line line) {
    size_t length = 0;
    if (*cursor == '"') {
        cursor++;
        length =
            bwi_count_plain_chars(cursor, line.length - (size_t)(cursor - line.chars), '"', '\\');
        return (plain_value){cursor[length] == '"' ? cursor : nullptr, length, cursor + length + 1};
    }
    while ((cursor[length] >= '0' && cursor[length] <= '9') || cursor[length] == '-' ||
           cursor[length] == '.')
        length++;
    if (!length && strncmp(cursor, "null", 4) == 0)
        return (plain_value){"", 0, cursor + 4};
    if (!length)
        length = strncmp(cursor, "true", 4) == 0 ? 4 : strncmp(cursor, "false", 5) == 0 ? 5 : 0;
    return (plain_value){length ? cursor : nullptr, length, cursor + length};
}

/* Stores `value` in the column of the current path, and moves past it. */
[[gnu::always_inline]] static inline bool store_value(line_scanner *scanner, plain_value value) {
    row_builder *builder = &scanner->builder;
    if (!value.chars || builder->destination->column_count == TABLE_MAX_COLUMNS)
        return false;
    scanner->cursor = value.end;
    if (scanner->is_skipping)
        return true;
    int column = find_or_add_column(builder);
    if (bwi_row_get_cell(builder->row, column))
        return false;
    bwi_row_set_printable_cell(builder->row, column, value.chars, value.length);
    return true;
}

/* Reads a member of the root if it has a plain value, and the key that followed last time, as in
 * the rows of a trace. Otherwise it consumes nothing. */
static inline bool read_predicted_member(line_scanner *scanner) {
    row_builder *builder = &scanner->builder;
    if (!builder->destination->column_count)
        return false;
    int column = predict_column(builder);
    const json_column *key = &builder->destination->json_columns[column];
    const char *cursor = scanner->cursor + (*scanner->cursor == ' ');
    if (!key->is_plain ||
        scanner->line.length - (size_t)(cursor - scanner->line.chars) < key->path_length + 4 ||
        *cursor != '"' || memcmp(cursor + 1, key->path, key->path_length) != 0 ||
        memcmp(cursor + 1 + key->path_length, "\":", 2) != 0 ||
        bwi_row_get_cell(builder->row, column))
        return false;
    cursor += key->path_length + 3;
    plain_value value = scan_plain_value(cursor + (*cursor == ' '), scanner->line);
    if (!value.chars)
        return false;
    bwi_row_set_printable_cell(builder->row, column, value.chars, value.length);
    builder->previous_column = column;
    scanner->cursor = value.end;
    return true;
}

static bool read_children(line_scanner *scanner, bool is_object, int depth);

/* Reads a "scene" object, after its opening brace, as {}. */
static bool skip_scene(line_scanner *scanner) {
    table *input = scanner->builder.destination;
    text_buffer *path = scanner->builder.path;
    if (!input->omits_scenes || bwi_column_map_find(input->source.column_map, path->chars))
        return false;
    const char *line = scanner->line.chars;
    if (!input->scene.end || input->scene.end > scanner->line.length ||
        input->scene.line_offset != scanner->line_offset) {
        size_t path_length = path->length;
        line_scanner scene_scanner = *scanner;
        scene_scanner.is_skipping = true;
        if (!read_children(&scene_scanner, true, 2))
            return false;
        path->chars[path->length = path_length] = '\0';
        input->scene = (scene_span){scanner->line_offset, (uint32_t)(scanner->cursor - 1 - line),
                                    (uint32_t)(scene_scanner.cursor - line)};
    }
    return store_value(scanner, (plain_value){"{}", 2, line + input->scene.end});
}

static inline bool read_value(line_scanner *scanner, int depth) {
    bool is_object = consume_char(scanner, '{');
    if (!is_object && !consume_char(scanner, '['))
        return store_value(scanner, scan_plain_value(scanner->cursor, scanner->line));
    if (is_object && depth == 1 && bwi_is_same_name(scanner->builder.path->chars, "scene"))
        return skip_scene(scanner);
    return depth < JSON_MAX_DEPTH &&
           (consume_char(scanner, is_object ? '}' : ']')
                ? store_value(scanner, (plain_value){"", 0, scanner->cursor})
                : read_children(scanner, is_object, depth + 1));
}

/* Appends the key to the path. */
static bool read_key(line_scanner *scanner, int depth) {
    if (!consume_char(scanner, '"'))
        return false;
    text_buffer *path = scanner->builder.path;
    char *out = bwi_text_reserve(path, MAX_PATH_LENGTH + 1), *end = out + MAX_PATH_LENGTH;
    if (depth > 1)
        *out++ = '.';
    const char *cursor = scanner->cursor;
    while (*cursor >= ' ' && *cursor != '"' && *cursor != '\\' && out < end)
        *out++ = *cursor++;
    *out = '\0';
    path->length = (size_t)(out - path->chars);
    scanner->cursor = cursor + 1;
    return *cursor == '"' && consume_char(scanner, ':');
}

/* Reads a container that is not empty, after its opening character. The root's `depth` is 1. */
static bool read_children(line_scanner *scanner, bool is_object, int depth) {
    text_buffer *path = scanner->builder.path;
    size_t length = path->length;
    int index = 0;
    do {
        if (depth == 1 && read_predicted_member(scanner))
            continue;
        path->length = length;
        if (!is_object && !scanner->is_skipping) {
            bwi_text_append_char(path, '_');
            bwi_text_append_int(path, index++);
        }
        if ((is_object && !read_key(scanner, depth)) || path->length > MAX_PATH_LENGTH ||
            !read_value(scanner, depth))
            return false;
    } while (consume_char(scanner, ','));
    return consume_char(scanner, is_object ? '}' : ']');
}

bool bwi_jsonl_read_row(table *input, table_line line, table_position start, table_row *row,
                        bw_error *error) {
    line_scanner scanner = {{input, row, -1, &input->json_path}, line, start.offset, line.chars};
    bwi_text_clear(&input->json_path);
    bool is_read = line.length <= JSON_MAX_BYTES && consume_char(&scanner, '{') &&
                   read_children(&scanner, true, 1) && scanner.cursor == line.chars + line.length &&
                   !input->has_duplicate_name;
    if (!is_read || input->scene.line_offset != start.offset)
        input->scene = (scene_span){};
    return is_read || read_parsed_row(input, line, row, error);
}

void bwi_jsonl_read_scene(table *input, scene_span scene, text_buffer *scene_text) {
    input->next.offset = scene.line_offset;
    table_line line = bwi_table_consume_line(input);
    bwi_text_clear(scene_text);
    memset(bwi_text_extend(scene_text, scene.start), ' ', scene.start);
    if (scene.end <= line.length)
        bwi_text_append_bytes(scene_text, line.chars + scene.start, scene.end - scene.start);
}
