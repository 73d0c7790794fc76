#include "compare/option_name.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *member, *flag;
} renamed_options[] = {{"columns", "column"},      {"decimal_mark", "decimal"},
                       {"each_tick", "each-tick"}, {"games", "game"},
                       {"paths", "png"},           {"walked_case", "case"}};

option_name bwi_format_option_name(const char *prefix, const char *member) {
    const char *spelling = member;
    for (size_t i = 0; prefix && i < sizeof renamed_options / sizeof *renamed_options; i++)
        if (strcmp(member, renamed_options[i].member) == 0)
            spelling = renamed_options[i].flag;
    option_name name;
    snprintf(name.chars, sizeof name.chars, "%s%s", prefix ? prefix : "", spelling);
    return name;
}
