#include "scenes.h"

#include "testing.h"

#include <string.h>

static text_buffer outcome;

const char *run_scene(const char *source) {
    bw_error error;
    text_buffer result = {0};
    if (!bwi_scene_run_text("test.json", 1, source, strlen(source), nullptr, &result, &error))
        bwi_text_append(&result, error.message);
    bwi_text_free(&outcome);
    outcome = result;
    return get_last_outcome();
}

const char *get_last_outcome(void) {
    return bwi_text_get_string(&outcome);
}

json *load_scene(bw_world *world, const char *source) {
    bw_error error;
    json *root = bwi_scene_parse(world, "test.json", 1, source, strlen(source), nullptr, &error);
    if (!root)
        fail_msg("%s", error.message);
    return root;
}

char *replace_single_quotes(const char *source) {
    char *copy = bwi_strdup_or_exit(source);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return copy;
}

bw_world *parse_test_world(const char *source) {
    char *json_source = replace_single_quotes(source);
    bw_error error;
    bw_world *world = bw_world_read("test.json", json_source, strlen(json_source), nullptr, &error);
    bw_free(json_source);
    if (!world)
        fail_msg("%s", error.message);
    return world;
}

void assert_step_succeeds(bw_world *world, const char *step) {
    bw_error error;
    char *result = bw_world_step(world, step, nullptr, &error);
    if (!result)
        fail_msg("%s", error.message);
    bw_free(result);
}

const char *get_built_in_source(const char *name) {
    const built_in_scene *entry = bwi_built_in_scenes;
    while (entry->name && strcmp(entry->name, name) != 0)
        entry++;
    assert_non_null(entry->name);
    return entry->source;
}
