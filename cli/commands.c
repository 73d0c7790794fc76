#include "command.h"
#include "util/parse.h"

#include <stddef.h>

extern const command run_command, sandbox_command, map_command, batch_command, types_command,
    info_command, inspect_command, level_command, verify_command, vectors_command, diff_command,
    prepare_command, help_command;
extern const command search_command;

const command *const commands[] = {
    &run_command,     &sandbox_command, &batch_command,   &inspect_command, &level_command,
    &map_command,     &types_command,   &info_command,    &search_command,  &verify_command,
    &vectors_command, &diff_command,    &prepare_command, &help_command,    nullptr,
};

const command *find_command(const char *name, bw_error *error) {
    suggestion nearest = {.input_text = name};
    for (const command *const *entry = commands; *entry; entry++) {
        if (bwi_is_same_name((*entry)->name, name))
            return *entry;
        bwi_suggestion_add_candidate(&nearest, (*entry)->name);
    }
    SET_USAGE_ERROR(error, "unknown command \"%s\"; %s", name,
                    bwi_suggestion_format_hint(&nearest, "`beebworld --help` lists them"));
    return nullptr;
}
