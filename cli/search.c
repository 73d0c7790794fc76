#include "beebworld/search.h"
#include "command.h"
#include "progress.h"
#include "system/process.h"
#include "util/input.h"
#include "util/system/files.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

enum { MAX_JOBS = 256, CHECKPOINT_PERIOD_SECONDS = 60 };

static bool read_search_options(const arguments *args, bw_search_options *options, int64_t *jobs,
                                bw_error *error) {
    *options = bw_search_get_default_options();
    int64_t seed = 0, max_ticks = (int64_t)options->max_ticks, memory = options->max_memory_mb,
            passes = options->shortening_passes;
    if (!read_integer_option(args, "seed", 0, INT64_MAX, &seed, error) ||
        !read_integer_option(args, "max-ticks", 0, INT64_MAX, &max_ticks, error) ||
        !read_integer_option(args, "max-memory", 16, 65536, &memory, error) ||
        !read_integer_option(args, "shorten", 0, 100, &passes, error) ||
        !read_integer_option(args, "jobs", 1, MAX_JOBS, jobs, error))
        return false;
    *options = (bw_search_options){(uint64_t)seed, (uint64_t)max_ticks, (uint32_t)memory,
                                   (uint32_t)passes};
    if (!has_option(args, "goal") && !has_option(args, "plan"))
        return SET_USAGE_ERROR(error, "search needs --goal GOAL or --plan FILE");
    if (has_option(args, "checkpoint") &&
        bw_output_is_standard_output(get_option_text(args, "checkpoint")))
        return SET_USAGE_ERROR(error, "--checkpoint needs a file, not standard output");
    if (!has_option(args, "out") && args->stdout_option)
        return SET_USAGE_ERROR(error, "--%s is standard output, so the route needs --out FILE",
                               args->stdout_option);
    return check_exclusive_options(args, "goal", "plan", "so put every goal in the plan", error);
}

static bool check_optional_output(const arguments *args, const char *name, bw_output_kind kind,
                                  bw_error *error) {
    return !has_option(args, name) || bw_output_check(get_option_text(args, name), kind, error);
}

static bool add_goals(bw_search *search, const arguments *args, bw_error *error) {
    string_list goals = get_option_values(args, "goal");
    for (int i = 0; i < goals.count; i++)
        if (!bw_search_add_goal(search, goals.items[i], error))
            return false;
    const char *path = get_option_text(args, "plan");
    text_buffer plan = {};
    bool ok = !path || (bwi_read_file(path, BW_SEARCH_MAX_PLAN_SIZE, &plan, error) &&
                        bw_search_add_plan(search, bwi_get_input_name(path),
                                           bwi_text_get_string(&plan), plan.length, error));
    bwi_text_free(&plan);
    return ok;
}

/* In both of these `path` may be NULL. */
static bool load_checkpoint(bw_search *search, const char *path, bw_error *error) {
    if (path && !bw_search_resume(search, path, error))
        return false;
    uint64_t simulated_ticks = bw_search_get_progress(search).simulated_ticks;
    if (simulated_ticks)
        print_note("resuming from %s, after %" PRIu64 " simulated ticks", path, simulated_ticks);
    return true;
}

static bool save_checkpoint(bw_search *search, const char *path, bw_error *error) {
    return !path || bw_search_write_checkpoint(search, path, error);
}

static void show_search_progress(const bw_search *search, uint64_t max_ticks) {
    bw_search_progress progress = bw_search_get_progress(search);
    char caption[96];
    snprintf(caption, sizeof caption, "%" PRIu32 " of %" PRIu32 " goals, %" PRIu64 " ticks%s",
             progress.met_goal_count, progress.goal_count, progress.route_ticks,
             progress.status == BW_SEARCH_SHORTENING ? ", shortening" : "");
    progress_show_captioned(progress.simulated_ticks, max_ticks, caption);
}

/* Runs until the search finishes or a signal arrives. */
static bool run_rounds(bw_search *search, const char *checkpoint_path, unsigned jobs,
                       uint64_t max_ticks, bw_error *error) {
    bool ok = true;
    time_t checkpoint_time = time(nullptr);
    while (ok && !has_deferred_signal() && bw_search_run_round(search, jobs)) {
        show_search_progress(search, max_ticks);
        if (time(nullptr) - checkpoint_time >= CHECKPOINT_PERIOD_SECONDS) {
            ok = save_checkpoint(search, checkpoint_path, error);
            checkpoint_time = time(nullptr);
        }
    }
    progress_clear();
    return ok;
}

static bool write_route(const bw_search *search, const char *path, bw_error *error) {
    bw_world *world = bw_search_replay_route(search);
    char *scene = bw_world_export_run(world, true, error);
    bool ok = scene != nullptr;
    if (ok) {
        text_buffer line = {};
        bwi_text_printf(&line, "%s\n", scene);
        ok = bw_output_write(path, BW_OUTPUT_SCENE, line.chars, line.length, error);
        bwi_text_free(&line);
    }
    bw_free(scene);
    bw_world_free(world);
    return ok;
}

static bool write_map(bw_search *search, const char *path, bw_error *error) {
    size_t size;
    void *bytes = bw_search_draw_png(search, &size, error);
    bool ok = bytes && bw_output_write(path, BW_OUTPUT_PNG, bytes, size, error);
    bw_free(bytes);
    return ok;
}

/* A route that misses a goal may be worse than the file at `path`, so it never replaces one. */
static bool write_results(bw_search *search, const arguments *args, bool is_complete,
                          bw_error *error) {
    const char *path = has_option(args, "out") ? get_option_text(args, "out") : "-";
    char *description = bw_search_describe(search);
    fputs(description, stderr);
    bw_free(description);
    bool skips_route =
        !is_complete && !bw_output_is_standard_output(path) && bwi_get_file_info(path).is_regular;
    if (skips_route)
        print_note("%s is unchanged, since this route does not meet every goal", path);
    bool ok = skips_route || write_route(search, path, error);
    ok = save_checkpoint(search, get_option_text(args, "checkpoint"), error) && ok;
    return ok &&
           (!has_option(args, "png") || write_map(search, get_option_text(args, "png"), error));
}

static int search_from(bw_world *world, const arguments *args, const bw_search_options *options,
                       unsigned jobs, bw_error *error) {
    bw_search *search = bw_search_new(world, options, error);
    if (!search)
        return EXIT_FAILURE;
    const char *checkpoint_path = get_option_text(args, "checkpoint");
    int status = add_goals(search, args, error) ? EXIT_FAILURE : EXIT_USAGE;
    if (status != EXIT_USAGE && load_checkpoint(search, checkpoint_path, error)) {
        defer_signals();
        bool ok = run_rounds(search, checkpoint_path, jobs, options->max_ticks, error);
        bw_search_progress progress = bw_search_get_progress(search);
        bool is_complete = progress.met_goal_count == progress.goal_count;
        if (write_results(search, args, is_complete, error) && ok && is_complete)
            status = EXIT_SUCCESS;
        resume_signals();
    }
    bw_search_free(search);
    return status;
}

static int run_search(const arguments *args, bw_error *error) {
    bw_search_options options;
    int64_t jobs = count_processors();
    if (!read_search_options(args, &options, &jobs, error))
        return EXIT_USAGE;
    if (!check_optional_output(args, "out", BW_OUTPUT_SCENE, error) ||
        !check_optional_output(args, "png", BW_OUTPUT_PNG, error))
        return EXIT_FAILURE;
    bw_world *world = open_scene_operand(args, 0, error);
    if (!world)
        return EXIT_FAILURE;
    print_built_in_data_note(world);
    bw_world_keep(world, BW_KEEP_RUN);
    int status = EXIT_FAILURE;
    if (has_option(args, "png") && !bw_world_exile_data(world)) {
        SET_USAGE_ERROR(error, "--png draws Exile's map, and this scene is Elite's");
        status = EXIT_USAGE;
    } else if (!has_option(args, "after-steps") ||
               bw_world_run(world, BW_ALL_STEPS, nullptr, error)) {
        if (!has_option(args, "after-steps") && bw_world_scene_ticks(world))
            print_note("starting before the scene's steps; --after-steps continues from them");
        status = search_from(world, args, &options, (unsigned)jobs, error);
    }
    bw_world_free(world);
    return status;
}

const command search_command = {
    .name = "search",
    .operands = "SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Find keys that meet a list of goals",
    .details =
        "Goals are met in order. Exile's are tile=X,Y (within one tile), collect=TYPE, hold=TYPE\n"
        "and won; Elite's is dock. Both games also have destroy=TYPE, any event, and\n"
        "comparisons such as \"objects[0].energy>=200\". Join conditions with \"and\".\n"
        "If a goal is not met, the status is 1 and the route ends as near to it as the search\n"
        "came; such a route never replaces a file. Ctrl-C also writes the best route so far.\n",
    .options =
        (const command_option[]){
            {"goal", "GOAL", "the next goal; may be repeated", OPTION_REPEATABLE},
            {"plan", "FILE", "a file of goals, one on each line"},
            {"out", "FILE", "where to write the route (default standard output)", OPTION_OUTPUT},
            {"png", "FILE", "draw the tiles explored and the route", OPTION_OUTPUT},
            {"checkpoint", "FILE", "resume from this if it exists, and save to it", OPTION_OUTPUT},
            {"seed", "N", "selects one of the possible searches (default 0)"},
            {"max-ticks", "N", "the most ticks to simulate (default 20000000)"},
            {"max-memory", "MB", "the most memory for the archive (default 512)"},
            {"shorten", "N", "passes that shorten each goal's route (default 2)"},
            {"jobs", "N", "threads, which do not affect the route (default: all cores)"},
            {"after-steps", nullptr, "start after the scene's steps, and keep them in the route"},
            {0}},
    .takes_game = true,
    .examples = "beebworld search adventure --goal collect=red-key --out route.json\n"
                "beebworld search 20.sav --game exile.ssd --goal tile=54,128 --out route.json\n"
                "beebworld search pirate-ambush --goal destroy --out route.json\n",
    .run = run_search,
};
