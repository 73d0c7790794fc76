#include "command.h"
#include "progress.h"
#include "standard_output.h"
#include "util/parse.h"

static bool is_world_name(const char *name) {
    for (size_t i = 0; bw_world_name(i); i++)
        if (bwi_is_same_name(bw_world_name(i), name))
            return true;
    return false;
}

static void print_report(void *, const char *lines) {
    progress_clear();
    print_string(lines);
}

static void show_progress(void *, uint64_t done_count, uint64_t total_count) {
    progress_show(done_count, total_count);
}

static bool check_options(const arguments *args, bw_error *error) {
    static const char *const conflicts[][3] = {
        {"behaviour", "play", "which is a separate comparison; choose one"},
        {"type", "play", "whose runs include every type"},
        {"type", "record", "whose cases are fixed"},
        {"cases", "record", "whose cases are fixed"},
        {"seed", "record", "whose cases are fixed"}};
    for (size_t i = 0; i < sizeof conflicts / sizeof *conflicts; i++)
        if (!check_exclusive_options(args, conflicts[i][0], conflicts[i][1], conflicts[i][2],
                                     error))
            return false;
    return true;
}

static int run_verify(const arguments *args, bw_error *error) {
    int64_t case_count = 0, seed = 1;
    if (!is_world_name(args->operands.items[0])) {
        SET_USAGE_ERROR(error, "unknown world \"%s\"; choose exile or elite",
                        args->operands.items[0]);
        return EXIT_USAGE;
    }
    if (!check_options(args, error) ||
        !read_integer_option(args, "cases", 1, 1000000000, &case_count, error) ||
        !read_integer_option(args, "seed", 0, UINT32_MAX, &seed, error))
        return EXIT_USAGE;
    if (!bw_games_found(args->games, 0)) {
        bwi_set_error(error, BW_ERROR_GAME_REQUIRED,
                      "verify runs the original, so it needs the game");
        return EXIT_CANNOT_COMPARE;
    }
    const bw_verify_options options = {
        .mode = get_option_text(args, "play")        ? BW_VERIFY_PLAY
                : get_option_text(args, "behaviour") ? BW_VERIFY_BEHAVIOUR
                                                     : BW_VERIFY_ENGINE,
        .seed = (uint32_t)seed,
        .cases = (uint64_t)case_count,
        .type = get_option_text(args, "type"),
        .record = get_option_text(args, "record"),
        .option_prefix = "--",
        .say = print_report,
        .progress = show_progress,
    };
    return result_to_exit_status(bw_verify(args->operands.items[0], &options, args->games, error));
}

const command verify_command = {
    .name = "verify",
    .operands = "WORLD",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Run the original's machine code beside the engine, and compare",
    .details = "WORLD is exile or elite. Every edition or version found in the game files is\n"
               "checked. A mismatch shows the field, both values and a scene that reproduces it.\n"
               "The exit status is 0 if they agree, 1 if they differ, and 2 for any failure.\n",
    .options =
        (const command_option[]){
            {"cases", "N", "how many fuzzed states, or with --play ticks, for each game"},
            {"seed", "S", "the random seed (default 1)"},
            {"behaviour", nullptr, "with the creatures' routines or the ships' tactics running"},
            {"play", nullptr, "long runs of the whole game in lockstep, from seeded keys"},
            {"type", "NAME", "fuzz this type alone; not with --play"},
            {"record", "DIRECTORY", "write the digests that the tests check, from the original"},
            {0}},
    .takes_game = true,
    .no_level_reason = "the originals have only their own level",
    .is_comparison = true,
    .examples = "beebworld verify exile --game exile.ssd\n"
                "beebworld verify exile --game exile.ssd --play --cases 50000\n"
                "beebworld verify elite --game elite.uef --behaviour --seed 7\n",
    .run = run_verify,
};
