/* Help, the manual page and shell completion, all generated from the commands' tables. */
#include "command.h"

#include "beebworld/base.h"

#include <stdio.h>
#include <string.h>

#define PURPOSE "Exile's physics and Elite's local bubble, bit for bit as on the BBC Micro"

static void print_indented(const char *lines) {
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1)
        printf("  %.*s\n", (int)(end - lines), lines);
}

static void print_scene_names(void) {
    printf("\nBuilt-in scenes:");
    size_t column = SIZE_MAX / 2;
    const char *name;
    for (size_t i = 0; (name = bw_built_in_scene(i, nullptr)); i++) {
        if (column + strlen(name) > 76) {
            printf("\n ");
            column = 0;
        }
        column += (size_t)printf(" %s", name);
    }
    printf("\n");
}

void print_overview(void) {
    printf("beebworld: " PURPOSE ".\n\nUsage: beebworld COMMAND [OPTIONS]\n\nCommands:\n");
    for (const command *const *entry = commands; *entry; entry++)
        printf("  %-9s %s\n", (*entry)->name, (*entry)->summary);
    print_scene_names();
    printf("\nExamples:\n"
           "  beebworld run boulder-shaft --png boulder.png\n"
           "  beebworld run heap-full --memory\n"
           "\n`beebworld COMMAND --help` explains a command; `beebworld --version` gives the "
           "release.\n");
}

void print_help(const command *subcommand) {
    printf("Usage: beebworld %s %s%s[OPTIONS]\n\n%s.\n", subcommand->name, subcommand->operands,
           *subcommand->operands ? " " : "", subcommand->summary);
    if (subcommand->details)
        printf("%s", subcommand->details);
    printf("\nOptions:\n");
    const command_option *entry;
    for (int i = 0; (entry = get_option(subcommand, i)); i++) {
        int width = printf("  --%s %s", entry->name, entry->value_name ? entry->value_name : "");
        printf("%*s %s\n", width < 20 ? 20 - width : 0, "", entry->help);
    }
    printf("  %-18s %s\n", "--help", "show this help");
    if (strstr(subcommand->operands, "SCENE"))
        print_scene_names();
    printf("\nExamples:\n");
    print_indented(subcommand->examples);
}

static void print_roff(const char *source) {
    for (const char *c = source; *c; c++) {
        if ((c == source || c[-1] == '\n') && (*c == '.' || *c == '\''))
            printf("\\&");
        printf(*c == '-' ? "\\-" : *c == '\\' ? "\\e" : *c == '\'' ? "\\(aq" : "%c", *c);
    }
}

static void print_manual_section(const command *subcommand) {
    printf(".SS \"%s %s\"\n", subcommand->name, subcommand->operands);
    print_roff(subcommand->summary);
    printf(".\n");
    print_roff(subcommand->details ? subcommand->details : "");
    const command_option *entry;
    for (int i = 0; (entry = get_option(subcommand, i)); i++) {
        printf(".TP\n\\fB\\-\\-");
        print_roff(entry->name);
        printf("\\fR \\fI%s\\fR\n", entry->value_name ? entry->value_name : "");
        print_roff(entry->help);
        printf("\n");
    }
    printf(".PP\n.EX\n");
    print_roff(subcommand->examples);
    printf(".EE\n");
}

static void print_manual(void) {
    printf(".TH BEEBWORLD 1 \"\" \"beebworld " BW_VERSION "\"\n"
           ".SH NAME\nbeebworld \\- " PURPOSE "\n"
           ".SH SYNOPSIS\n.B beebworld\n.I COMMAND\n.RI [ OPTIONS ]\n.SH COMMANDS\n");
    for (const command *const *entry = commands; *entry; entry++)
        print_manual_section(*entry);
    printf(".SH ENVIRONMENT\n.TP\n.B BEEBWORLD_GAME\n"
           "Game files, separated by colons, for use when there is no \\fB\\-\\-game\\fR.\n"
           ".SH EXIT STATUS\n0 on success; 1 for invalid input or a failed write; 2 for an invalid "
           "command line. \\fBdiff\\fR and \\fBverify\\fR give 1 only for a difference, and 2 for "
           "any failure.\n"
           ".SH CREDITS\nExile is by Peter Irvin and Jeremy Smith. Elite is by Ian Bell and David "
           "Braben. Neither game is included.\n");
}

static void print_completion(void) {
    printf("_beebworld() {\n    local word=${COMP_WORDS[COMP_CWORD]} options names\n"
           "    case $COMP_CWORD:${COMP_WORDS[1]} in\n    1:*) options=--version names='");
    for (const command *const *entry = commands; *entry; entry++)
        printf("%s ", (*entry)->name);
    printf("' ;;\n");
    for (const command *const *entry = commands; *entry; entry++) {
        printf("    *:%s) options='", (*entry)->name);
        for (int i = 0; get_option(*entry, i); i++)
            printf("--%s ", get_option(*entry, i)->name);
        printf("' names='");
        for (size_t i = 0; strstr((*entry)->operands, "SCENE") && bw_built_in_scene(i, nullptr);
             i++)
            printf("%s ", bw_built_in_scene(i, nullptr));
        for (size_t i = 0; strstr((*entry)->operands, "WORLD") && bw_world_name(i); i++)
            printf("%s ", bw_world_name(i));
        printf("' ;;\n");
    }
    printf("    esac\n"
           "    case ${COMP_WORDS[COMP_CWORD - 1]} in --game | --png | --gif | --save*) return ;; "
           "esac\n"
           "    [[ $word == -* ]] && names=\"$options --help\"\n"
           "    mapfile -t COMPREPLY < <(compgen -W \"$names\" -- \"$word\")\n"
           "}\ncomplete -o default -F _beebworld beebworld\n");
}

static int run_help(const arguments *args, bw_error *error) {
    const command *subcommand = nullptr;
    if (args->operands.count && !(subcommand = find_command(args->operands.items[0], error)))
        return EXIT_USAGE;
    if (!check_exclusive_options(args, "man", "completion", "which prints something else", error))
        return EXIT_USAGE;
    if (subcommand && (get_option_text(args, "man") || get_option_text(args, "completion"))) {
        SET_USAGE_ERROR(error, "--man and --completion cover every command; leave out \"%s\"",
                        subcommand->name);
        return EXIT_USAGE;
    }
    if (has_option(args, "man"))
        print_manual();
    else if (has_option(args, "completion"))
        print_completion();
    else if (subcommand)
        print_help(subcommand);
    else
        print_overview();
    return EXIT_SUCCESS;
}

const command help_command = {
    .name = "help",
    .operands = "[COMMAND]",
    .max_operands = 1,
    .summary = "Explain a command",
    .options =
        (const command_option[]){{"man", nullptr, "print the manual page, in roff"},
                                 {"completion", nullptr, "print the completion script for bash"},
                                 {0}},
    .examples = "beebworld help run\n"
                "source <(beebworld help --completion)\n",
    .run = run_help,
};
