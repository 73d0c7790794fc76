#include "command.h"
#include "progress.h"
#include "standard_output.h"
#include "util/parse.h"

#include <string.h>
#include <unistd.h>

static bool write_cases(bw_vectors *vectors, uint64_t count, bw_error *error) {
    bool shows_progress = !isatty(STDOUT_FILENO);
    for (uint64_t index = 0; index < count; index++) {
        const char *lines = bw_vectors_next(vectors, error);
        if (!lines || !print_string(lines))
            return false;
        if (shows_progress)
            progress_show(index, count);
    }
    return true;
}

static bool needs_no_game(const arguments *args) {
    const char *name;
    bool takes_game;
    for (size_t i = 0; args->operands.count && (name = bw_vectors_routine(i, nullptr, &takes_game));
         i++)
        if (bwi_is_same_name(name, args->operands.items[0]))
            return !takes_game;
    return true;
}

static bool check_options(const arguments *args, bw_error *error) {
    if (has_option(args, "exhaustive") &&
        (get_option_text(args, "cases") || get_option_text(args, "seed")))
        return SET_USAGE_ERROR(error,
                               "--exhaustive gives every case, so it takes no --cases or --seed");
    return !has_option(args, "game") || !needs_no_game(args) ||
           SET_USAGE_ERROR(error, "%s is the same on every game, so it takes no --game",
                           args->operands.items[0]);
}

/* A routine's name begins with its world's. A failure is left for the first case to report. */
static void print_routine_data_note(const arguments *args) {
    const char *routine = args->operands.items[0];
    char world_name[16];
    snprintf(world_name, sizeof world_name, "%.*s", (int)strcspn(routine, "-_ "), routine);
    bw_error ignored_error;
    bw_world_free(open_empty_world(world_name, nullptr, args->games, &ignored_error));
}

/* Adds the command's advice to `error`, and returns the exit status. */
static int handle_routine_error(bw_error *error) {
    if (error->code == BW_ERROR_NOT_FOUND)
        bwi_append_to_error(error, " (`beebworld vectors` lists the routines)");
    return error->code == BW_ERROR_GAME_REQUIRED ? EXIT_FAILURE : EXIT_USAGE;
}

static int run_vectors(const arguments *args, bw_error *error) {
    static const char *const formats[] = {"jsonl", "csv", nullptr};
    int64_t case_count = 1000, seed = 1;
    int format = 0;
    if (!read_integer_option(args, "cases", 1, 1000000000, &case_count, error) ||
        !read_integer_option(args, "seed", 0, UINT32_MAX, &seed, error) ||
        !read_choice_option(args, "format", formats, &format, error))
        return EXIT_USAGE;
    if (!args->operands.count) {
        const char *name, *summary;
        for (size_t i = 0; (name = bw_vectors_routine(i, &summary, nullptr)); i++)
            printf("%-24s %s\n", name, summary);
        return EXIT_SUCCESS;
    }
    const bw_vectors_options options = {
        .seed = (uint32_t)seed,
        .csv = format == 1,
        .ordinary = has_option(args, "ordinary"),
        .exhaustive = has_option(args, "exhaustive"),
        .type = get_option_text(args, "type"),
        .fields = get_option_text(args, "fields"),
        .option_prefix = "--",
    };
    bw_vectors *vectors = bw_vectors_open(args->operands.items[0], &options, args->games, error);
    int status = vectors ? EXIT_USAGE : handle_routine_error(error);
    if (vectors && check_options(args, error)) {
        print_routine_data_note(args);
        uint64_t count = options.exhaustive ? bw_vectors_count(vectors) : (uint64_t)case_count;
        status = write_cases(vectors, count, error) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    bw_vectors_free(vectors);
    return status;
}

static int print_routine_help(const char *name, bw_error *error) {
    char *description = bw_vectors_describe(name, error);
    if (!description)
        return handle_routine_error(error);
    print_string(description);
    printf("\n--ordinary, --exhaustive, --type and --game select the cases described above.\n"
           "`beebworld types WORLD --fields` describes each field. To check a port:\n"
           "  beebworld vectors %s > cases.jsonl\n"
           "  my-port < cases.jsonl > answers.jsonl\n"
           "  beebworld diff answers.jsonl cases.jsonl\n",
           name);
    bw_free(description);
    return EXIT_SUCCESS;
}

const command vectors_command = {
    .name = "vectors",
    .operands = "[ROUTINE]",
    .max_operands = 1,
    .summary = "Write seeded test cases for one routine or for whole ticks",
    .details = "Without a ROUTINE, lists them. `vectors ROUTINE --help` defines its columns, and\n"
               "`diff` checks a port's answers. The same seed always gives the same cases.\n",
    .options =
        (const command_option[]){{"cases", "N", "the number of cases (default 1000)"},
                                 {"seed", "S", "the random seed (default 1)"},
                                 {"format", "FORMAT", "jsonl (the default) or csv"},
                                 {"ordinary", nullptr, "only inputs that occur in normal play"},
                                 {"exhaustive", nullptr, "every case of a small routine, in order"},
                                 {"type", "NAME", "for exile-creatures: only this type"},
                                 {"fields", "LIST", "for whole ticks as CSV: more columns"},
                                 {0}},
    .takes_game = true,
    .no_level_reason = "its cases use the built-in level or the game's",
    .examples = "beebworld vectors\n"
                "beebworld vectors exile-random --format csv > random.csv\n"
                "beebworld vectors exile-landscape --exhaustive > tiles.jsonl\n"
                "beebworld vectors exile-tick --ordinary --cases 10000 --seed 7 > ticks.jsonl\n",
    .run = run_vectors,
    .needs_no_game = needs_no_game,
    .print_operand_help = print_routine_help,
};
