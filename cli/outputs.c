/* Output files. The kit refuses to replace a file of another kind; this adds the checks that need
 * the whole command line. */
#include "command.h"
#include "system/process.h"
#include "util/input.h"
#include "util/json/json.h"
#include "util/system/files.h"

#include <assert.h>
#include <string.h>
#include <unistd.h>

/* `operand` may name an entry of a file, as disc.ssd:U.NAME does. */
static bool is_operand_in_file(const char *operand, file_info file) {
    const char *colon = strrchr(operand, ':');
    file_info operand_info = bwi_get_file_info(operand);
    if (operand_info.exists || !colon)
        return is_same_file(operand_info, file);
    text_buffer container_path = {0};
    bwi_text_append_bytes(&container_path, operand, (size_t)(colon - operand));
    bool is_in_file = is_same_file(bwi_get_file_info(bwi_text_get_string(&container_path)), file);
    bwi_text_free(&container_path);
    return is_in_file;
}

/* Returns the name of the input that is `file`, or NULL. */
static const char *find_input_name(const arguments *args, file_info file) {
    if (!file.is_regular)
        return nullptr;
    for (int i = 0; i < args->operands.count; i++)
        if (is_operand_in_file(args->operands.items[i], file))
            return args->operands.items[i];
    const char *name;
    size_t size;
    for (size_t i = 0; args->games && bw_games_file(args->games, i, &name, &size); i++)
        if (is_same_file(bwi_get_file_info(name), file))
            return name;
    return is_same_file(bwi_get_descriptor_info(STDIN_FILENO), file) ? "standard input" : nullptr;
}

/* A scene that --save wrote holds only a state, so overwriting it with a later one loses no steps.
 */
static bool is_saved_state(const char *path) {
    text_buffer bytes = {0};
    bw_error ignored_error;
    json *root =
        bwi_read_file(path, JSON_MAX_BYTES, &bytes, &ignored_error)
            ? bwi_json_parse(path, 1, bwi_text_get_string(&bytes), bytes.length, &ignored_error)
            : nullptr;
    bool is_state = bwi_json_get_member(root, "format") && bwi_json_get_member(root, "data") &&
                    !bwi_json_get_member(root, "steps");
    bwi_json_free(root);
    bwi_text_free(&bytes);
    return is_state;
}

/* Returns the path that the option at `index` writes, or NULL. */
static const char *get_output_path(const arguments *args, int index) {
    option_kind kind = get_option(args->command, index)->kind;
    bool is_output = kind == OPTION_OUTPUT || kind == OPTION_SCENE_OUTPUT;
    return is_output && args->values[index].count ? args->values[index].items[0] : nullptr;
}

static bool check_output_path(const arguments *args, int index, const char *path, bw_error *error) {
    const command_option *option = get_option(args->command, index);
    const char *input = find_input_name(args, bwi_get_file_info(path));
    if (input && !(option->kind == OPTION_SCENE_OUTPUT && is_saved_state(path)))
        return bwi_set_error(error, BW_ERROR_WOULD_OVERWRITE,
                             "--%s %s would replace an input, %s; choose another name",
                             option->name, path, input);
    for (int i = 0; i < index; i++)
        if (get_output_path(args, i) && bw_output_is_same_file(get_output_path(args, i), path))
            return SET_USAGE_ERROR(error, "--%s and --%s both name %s",
                                   get_option(args->command, i)->name, option->name, path);
    return true;
}

bool check_output_conflicts(arguments *args, bw_error *error) {
    const char *input = find_input_name(args, bwi_get_descriptor_info(STDOUT_FILENO));
    if (input)
        return bwi_set_error(error, BW_ERROR_WOULD_OVERWRITE,
                             "standard output goes into an input, %s; redirect it elsewhere",
                             input);
    for (int i = 0; get_option(args->command, i); i++) {
        const char *path = get_output_path(args, i);
        if (path && !check_output_path(args, i, path, error))
            return false;
        if (path && bw_output_is_standard_output(path))
            args->stdout_option = get_option(args->command, i)->name;
    }
    return true;
}

bool write_outputs(const output_file *files, int file_count, bw_error *error) {
    assert(file_count <= MAX_OUTPUTS);
    bw_output *outputs[MAX_OUTPUTS] = {0};
    bool ok = true;
    defer_signals(); /* so that an interrupt leaves no temporary file */
    for (int i = 0; ok && i < file_count; i++)
        ok = !files[i].path ||
             (outputs[i] = bw_output_prepare(files[i].path, files[i].kind, files[i].bytes,
                                             files[i].size, error));
    for (int i = 0; i < file_count; i++) {
        ok = ok && (!outputs[i] || bw_output_commit(outputs[i], error));
        bw_output_free(outputs[i]);
    }
    resume_signals();
    return ok;
}

bool write_png(const bw_picture *picture, const char *path, bw_error *error) {
    output_file file = {path, BW_OUTPUT_PNG};
    file.bytes = bw_picture_png(picture, &file.size);
    bool ok = write_outputs(&file, 1, error);
    bw_free(file.bytes);
    return ok;
}
