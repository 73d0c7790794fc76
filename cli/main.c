#include "beebworld/tiled.h"
#include "command.h"
#include "progress.h"
#include "standard_output.h"
#include "system/process.h"

#include <string.h>

static bool has_help_option(int argc, char **argv) {
    for (int i = 0; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
            return true;
    return false;
}

static bool needs_games(const arguments *args) {
    const command *subcommand = args->command;
    return subcommand->takes_game &&
           !(subcommand->needs_no_game && subcommand->needs_no_game(args));
}

static bool choose_edition(bw_games *games, const arguments *args, bw_error *error) {
    const char *edition = get_option_text(args, "edition");
    return !edition || bw_games_choose(games, edition, error) ||
           bwi_set_error_location(error, (error_location){.key = "--edition"});
}

/* Opens the files of --game, or else of BEEBWORLD_GAME. Free `*games` even after a failure. */
static bool open_games(const arguments *args, bw_games **games, bw_error *error) {
    string_list paths = get_option_values(args, "game");
    *games = paths.count ? bw_games_new() : bw_games_open(nullptr, error);
    for (int i = 0; i < paths.count; i++)
        if (!bw_games_add_file(*games, paths.items[i], error))
            return false;
    const char *level_path =
        args->command->no_level_reason ? nullptr : get_option_text(args, "level");
    return *games && (!level_path || bw_games_add_level(*games, level_path, error)) &&
           bw_games_check(*games, error) && choose_edition(*games, args, error);
}

static int get_failure_status(const command *subcommand) {
    return subcommand && subcommand->is_comparison ? EXIT_CANNOT_COMPARE : EXIT_FAILURE;
}

static int run_subcommand(const command *subcommand, int argc, char **argv, bw_error *error) {
    bw_games *games = nullptr;
    arguments args;
    int status = get_failure_status(subcommand);
    if (!parse_arguments(subcommand, argc, argv, &args, error)) {
        bwi_append_to_error(error, "\nSee `beebworld %s --help`.", subcommand->name);
        status = EXIT_USAGE;
    } else if (!needs_games(&args) || open_games(&args, &games, error)) {
        args.games = games;
        status = check_output_conflicts(&args, error) ? subcommand->run(&args, error) : EXIT_USAGE;
    }
    bw_games_free(games);
    free_arguments(&args);
    return status;
}

static int print_subcommand_help(const command *subcommand, int argc, char **argv,
                                 bw_error *error) {
    for (int i = 1; subcommand->print_operand_help && i < argc; i++)
        if (argv[i][0] != '-' && (i == 1 || has_help_option(1, argv + i - 1)))
            return subcommand->print_operand_help(argv[i], error);
    print_help(subcommand);
    return EXIT_SUCCESS;
}

/* Returns the exit status, and sets `*subcommand` if `argv` names one. */
static int dispatch_arguments(int argc, char **argv, const command **subcommand, bw_error *error) {
    if (argc == 0 || has_help_option(1, argv)) {
        print_overview();
        return argc ? EXIT_SUCCESS : EXIT_USAGE;
    }
    if (strcmp(argv[0], "--version") == 0) {
        puts("beebworld " BW_VERSION);
        return EXIT_SUCCESS;
    }
    *subcommand = find_command(argv[0], error);
    if (!*subcommand)
        return EXIT_USAGE;
    if (has_help_option(argc, argv))
        return print_subcommand_help(*subcommand, argc, argv, error);
    return run_subcommand(*subcommand, argc, argv, error);
}

int main(int argc, char **argv) {
    prepare_streams();
    bw_error error = {};
    const command *subcommand = nullptr;
    int status = dispatch_arguments(argc - 1, argv + 1, &subcommand, &error);
    progress_clear();
    if (!flush_standard_output(&error) && status != EXIT_USAGE)
        status = get_failure_status(subcommand);
    if (status != EXIT_SUCCESS && error.code != BW_ERROR_NONE)
        report_error(&error);
    return status;
}
