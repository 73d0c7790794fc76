/* The exports that carry requests, and the encoding of responses. */
#include "session.h"

#include <string.h>

static session global_session;
static text_buffer request_text, response_text;

static const command_table *command_tables;

void register_command_table(command_table *table) {
    table->next = command_tables;
    command_tables = table;
}

REGISTER_COMMANDS({"list-scenes", handle_list_scenes}, {"read-scene", handle_read_scene},
                  {"load-scene", handle_load_scene}, {"save-scene", handle_save_scene},
                  {"run-step", handle_run_step}, {"follow-slot", handle_follow_slot},
                  {"list-stages", handle_list_stages}, {"show-stage", handle_show_stage},
                  {"describe-fields", handle_describe_fields}, {"get-values", handle_get_values},
                  {"watch-stage", handle_watch_stage}, {"set-plot", handle_set_plot},
                  {"draw", handle_draw}, {"hit-test", handle_hit_test},
                  {"get-memory", handle_get_memory})

bool put_owned_json(json_writer *response, const char *key, char *value) {
    if (!value)
        return false;
    bwi_json_put_raw(response, key, value);
    bw_free(value);
    return true;
}

void put_owned_members(json_writer *response, char *object) {
    size_t length = object ? strlen(object) : 0;
    if (length > strlen("{}")) {
        object[length - 1] = '\0';
        bwi_json_put_raw(response, nullptr, object + 1);
    }
    bw_free(object);
}

static void put_error(json_writer *response, const bw_error *error) {
    bwi_json_begin_object(response, "error");
    bwi_json_put_string(response, "message", error->message);
    bwi_json_put_string(response, "reason", get_error_cause(error));
    bwi_json_put_string(response, "code", bw_error_code_name(error->code));
    bwi_json_put_string(response, "path", error->path);
    bwi_json_put_int(response, "line", error->line);
    bwi_json_put_int(response, "column", error->column);
    bwi_json_put_string(response, "key", error->key);
    bwi_json_end_object(response);
}

static char *resize_buffer(text_buffer *buffer, size_t size) {
    *buffer = (text_buffer){bwi_realloc_or_exit(buffer->chars, size + 1), size, size + 1};
    buffer->chars[size] = '\0';
    return buffer->chars;
}

/* Returns the buffer for the next request, which has `size` bytes. */
[[clang::export_name("allocate_request")]] char *allocate_request(size_t size) {
    return resize_buffer(&request_text, size);
}

/* Returns the buffer for the next request's payload, which has `size` bytes. */
[[clang::export_name("allocate_payload")]] char *allocate_payload(size_t size) {
    return resize_buffer(&global_session.payload, size);
}

/* Makes later commands apply to `world`, which the caller owns and must not load a scene over. */
[[clang::export_name("select_world")]] void select_world(bw_world *world) {
    global_session.world = world;
}

static command_handler *find_handler(const char *name) {
    for (const command_table *table = command_tables; table; table = table->next)
        for (const command *entry = table->commands; entry->name; entry++)
            if (strcmp(entry->name, name) == 0)
                return entry->handler;
    return nullptr;
}

static bool dispatch_request(json *request, bw_error *error) {
    const char *name = bwi_json_read_string(bwi_json_get_required(request, "command"), "");
    command_handler *handler = find_handler(name);
    if (!handler)
        return bwi_set_error(error, BW_ERROR_UNSUPPORTED, "unknown command \"%s\"", name);
    bool ok = handler(&global_session, request, &response_text, error);
    return bwi_json_check_error(request, error) && ok;
}

/* Returns the response as a NUL-terminated string, which is valid until the next request. */
[[clang::export_name("handle_request")]] const char *handle_request() {
    bw_error error;
    json *request =
        bwi_json_parse_utf8("request", 1, request_text.chars, request_text.length, &error);
    bwi_text_clear(&response_text);
    bwi_json_begin_object(&response_text, nullptr);
    if (!request || !dispatch_request(request, &error)) {
        bwi_text_clear(&response_text);
        bwi_json_begin_object(&response_text, nullptr);
        put_error(&response_text, &error);
    }
    bwi_json_end_object(&response_text);
    bwi_json_free(request);
    return response_text.chars;
}
