#include "command.h"
#include "picture_options.h"
#include "progress.h"
#include "sound_and_video.h"
#include "stage_code.h"
#include "standard_output.h"
#include "util/input.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { SAVE, SAVE_GAME, PNG, GIF, OUTPUT_COUNT };
static const char *const output_options[OUTPUT_COUNT] = {"save", "save-game", "png", "gif"};

typedef struct run_state {
    bw_world *world;
    bw_trace *trace;
    text_buffer lines; /* taken from `trace`, and not yet printed */
    picture_recorder pictures;
    media_outputs media;
    output_file outputs[OUTPUT_COUNT];
    bool shows_stages, shows_memory, shows_code, shows_progress;
    uint64_t total_ticks;
} run_state;

static bool flush_trace(run_state *run) {
    bwi_text_append(&run->lines, bw_trace_take(run->trace));
    bool ok = print_text(&run->lines);
    bwi_text_clear(&run->lines);
    for (const char *warning; (warning = bw_world_next_remark(run->world));)
        print_note("%s", warning);
    return ok;
}

static void print_memory_map(const run_state *run) {
    if (run->shows_memory) {
        char *map = bw_world_report(run->world, BW_REPORT_MEMORY_MAP, BW_NO_SLOT);
        print_string("\n");
        print_string(map);
        bw_free(map);
    }
}

static void explain_stage(void *context, const bw_event *event) {
    run_state *run = context;
    bw_trace_stage(run->trace, event);
    bwi_text_append(&run->lines, bw_trace_take(run->trace));
}

static bool on_tick(void *context) {
    run_state *run = context;
    uint64_t tick = bw_world_ticks(run->world);
    bw_trace_tick(run->trace);
    picture_recorder_add_frame(&run->pictures, run->world);
    if (run->shows_progress && tick % 1024 == 0)
        progress_show(tick, run->total_ticks);
    return flush_trace(run);
}

static bool on_step(void *context, const char *step, const char *result) {
    run_state *run = context;
    bw_trace_step(run->trace, step, result);
    picture_recorder_add_frame(&run->pictures, run->world);
    return flush_trace(run);
}

static bool encode_saved_game(const bw_world *world, output_file *file, bw_error *error) {
    bw_free(file->bytes);
    file->bytes = bw_world_saved_game(world, &file->size, error);
    return file->bytes || bwi_set_error_location(error, (error_location){.key = "--save-game"});
}

/* Checks before the run that each output can be written, without creating any. */
static bool check_outputs(run_state *run, const arguments *args, bw_error *error) {
    bool is_exile = bw_world_exile_data(run->world) != nullptr;
    const bw_output_kind kinds[OUTPUT_COUNT] = {
        BW_OUTPUT_SCENE, is_exile ? BW_OUTPUT_EXILE_SAVE : BW_OUTPUT_ELITE_COMMANDER, BW_OUTPUT_PNG,
        BW_OUTPUT_GIF};
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        output_file *file = &run->outputs[i];
        *file = (output_file){get_option_text(args, output_options[i]), kinds[i]};
        if (file->path && !bw_output_check(file->path, file->kind, error))
            return false;
    }
    return !run->outputs[SAVE_GAME].path ||
           encode_saved_game(run->world, &run->outputs[SAVE_GAME], error);
}

static bool show_gif_progress(void *, size_t done_count, size_t frame_count) {
    progress_show(done_count, frame_count);
    return true;
}

static bool encode_outputs(run_state *run, bw_error *error) {
    output_file *files = run->outputs;
    bw_film *animation = run->pictures.animation;
    if (files[SAVE].path) {
        files[SAVE].bytes = bw_world_write(run->world, true);
        files[SAVE].size = strlen(files[SAVE].bytes);
    }
    if (files[PNG].path)
        files[PNG].bytes = bw_picture_png(bw_film_still(animation), &files[PNG].size);
    if (files[SAVE_GAME].path && !encode_saved_game(run->world, &files[SAVE_GAME], error))
        return false;
    return !files[GIF].path ||
           (files[GIF].bytes =
                bw_film_encode_gif(animation, show_gif_progress, nullptr, &files[GIF].size, error));
}

/* Prints the notice of `world` unless it equals `previous_notice`, and returns it. */
static const char *print_new_notice(const bw_world *world, const char *previous_notice) {
    const char *notice = bw_world_notice(world);
    if (notice && (!previous_notice || strcmp(notice, previous_notice) != 0))
        print_note("%s", notice);
    return notice;
}

/* Control characters become spaces, so that a scene cannot send escape sequences to a terminal. */
static void print_scene_note(const bw_world *world) {
    if (!bw_world_note(world))
        return;
    text_buffer line = {0};
    for (const char *c = bw_world_note(world); *c; c++)
        bwi_text_append_char(&line, (unsigned char)*c < ' ' ? ' ' : *c);
    print_note("%s", bwi_text_get_string(&line));
    bwi_text_free(&line);
}

static bool run_ticks(run_state *run, int64_t ticks, bw_error *error) {
    print_scene_note(run->world);
    print_data_source(run->world);
    const char *notice = print_new_notice(run->world, nullptr);
    stage_code_printer code_printer = {run->world, {explain_stage, run}, &run->lines};
    if (run->shows_stages)
        bw_world_observe(run->world, run->shows_code
                                         ? &(bw_observer){print_stage_code, &code_printer}
                                         : &(bw_observer){explain_stage, run});
    bw_world_keep(run->world, BW_KEEP_REMARKS | run->pictures.keep_flags);
    bool ok = bw_world_run(run->world, ticks, &(bw_watcher){on_tick, on_step, run}, error);
    bw_trace_end(run->trace);
    bwi_text_free(&code_printer.printed_once);
    progress_clear();
    if (ok) {
        flush_trace(run);
        print_memory_map(run);
        ok = flush_standard_output(error);
        if (bw_world_is_over(run->world))
            print_note("the run ended at tick %" PRIu64 ": %s", bw_world_ticks(run->world),
                       bw_world_ending(run->world));
        else
            print_new_notice(run->world, notice);
    }
    return ok && picture_recorder_check_frames(&run->pictures, run->world, error);
}

static bool read_options(const arguments *args, int *style, int64_t *ticks, bw_error *error) {
    static const char *const styles[] = {"table", "csv", "jsonl", "none", nullptr};
    const char *stdout_option = args->stdout_option, *reason = "whose file goes to standard output";
    if (stdout_option)
        *style = BW_TRACE_NONE;
    if (!read_choice_option(args, "trace", styles, style, error) ||
        !read_integer_option(args, "ticks", 0, BW_MOST_TICKS, ticks, error))
        return false;
    if (stdout_option && (!check_exclusive_options(args, "explain", stdout_option, reason, error) ||
                          !check_exclusive_options(args, "memory", stdout_option, reason, error) ||
                          (*style != BW_TRACE_NONE &&
                           !check_exclusive_options(args, "trace", stdout_option, reason, error))))
        return false;
    if (has_option(args, "machine-code") && !has_option(args, "explain"))
        return SET_USAGE_ERROR(error, "--machine-code adds to the lines of --explain: give both");
    if (*style == BW_TRACE_NONE && has_option(args, "fields"))
        return SET_USAGE_ERROR(error,
                               "--fields chooses a trace's columns, and no trace is printed");
    if ((*style == BW_TRACE_CSV || *style == BW_TRACE_JSONL) &&
        (has_option(args, "explain") || has_option(args, "memory")))
        return SET_USAGE_ERROR(error,
                               "--explain and --memory print prose, which would corrupt --trace "
                               "%s; run them separately",
                               styles[*style]);
    return true;
}

static int run_scene(const arguments *args, bw_error *error) {
    int style = BW_TRACE_TABLE;
    int64_t ticks = BW_ALL_STEPS;
    if (!read_options(args, &style, &ticks, error))
        return EXIT_USAGE;
    run_state run = {.world = open_scene_operand(args, 0, error),
                     .shows_memory = has_option(args, "memory"),
                     .shows_code = has_option(args, "machine-code")};
    if (!run.world)
        return EXIT_FAILURE;
    run.shows_stages = has_option(args, "explain");
    run.shows_progress = (style == BW_TRACE_NONE && !run.shows_stages) || !isatty(STDOUT_FILENO);
    run.total_ticks = ticks >= 0 ? (uint64_t)ticks : bw_world_scene_ticks(run.world);
    bool ok = !run.shows_memory || bw_world_elite_data(run.world) ||
              SET_USAGE_ERROR(error, "--memory is for Elite scenes, and %s is not one",
                              bwi_get_input_name(args->operands.items[0]));
    ok = ok && check_outputs(&run, args, error);
    ok = ok && (!run.shows_code || bw_world_attach_original(run.world, error)) &&
         picture_recorder_init(&run.pictures, args, run.world, run.total_ticks, error) &&
         (run.trace = bw_trace_new(run.world, (bw_trace_style)style,
                                   get_option_text(args, "fields"), error)) &&
         media_outputs_init(&run.media, args, run.world, error) && run_ticks(&run, ticks, error) &&
         encode_outputs(&run, error) &&
         media_outputs_write(&run.media, run.world, &run.pictures, error) &&
         write_outputs(run.outputs, OUTPUT_COUNT, error) && media_outputs_commit(&run.media, error);
    media_outputs_free(&run.media);
    for (int i = 0; i < OUTPUT_COUNT; i++)
        bw_free(run.outputs[i].bytes);
    bwi_text_free(&run.lines);
    bw_trace_free(run.trace);
    bw_film_free(run.pictures.animation);
    bw_world_free(run.world);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command run_command = {
    .name = "run",
    .operands = "SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Run a scene and print what happens",
    .details = "SCENE is a JSON file, - for standard input, a built-in scene, a snapshot, an\n"
               "emulator's state, a memory dump, a saved game, a commander, or a U.* file from\n"
               "the Elite Universe Editor. One on a disc is named as DISC.ssd:NAME.\n"
               "The overlays are grid, obstruction, boxes, edges, velocity, wind, water, trails,\n"
               "names and dim, or all or none. A map begins with the last three.\n",
    .options =
        (const command_option[]){
            {"ticks", "N", "run N ticks in all, fewer or more than the scene's steps have"},
            {"trace", "STYLE", "table (the default), csv, jsonl or none"},
            {"fields", "LIST", "trace these too: names, patterns such as 'nose*', or all"},
            {"explain", nullptr, "explain what each stage of each tick did"},
            {"machine-code", nullptr,
             "with --explain: the engine's C, and the original's instructions"},
            {"memory", nullptr, "show Elite's slot table and memory map at the end"},
            {"png", "FILE", "draw the end of the run, with its trails", OPTION_OUTPUT},
            {"gif", "FILE", "animate the run", OPTION_OUTPUT},
            {"video", "FILE", "make an .mp4 or .webm of every tick, with sound; needs ffmpeg",
             OPTION_OUTPUT},
            {"wav", "FILE", "write the run's sound", OPTION_OUTPUT},
            {"screen", nullptr, "in those pictures, show only what the player sees"},
            {"overlays", "LIST", "draw these too, or after a minus not these; see above"},
            {"region", "X,Y,W,H", "draw this part of the map, in tiles"},
            {"follow", "OBJECT", "keep a slot, or the first object of a type, in the middle"},
            {"zoom", "N", "draw N pixels per tile"},
            {"range", "FIRST:LAST", "draw only these ticks"},
            {"plot", "LIST", "graph fields below the picture: vy, or objects[1].vy"},
            {"save", "FILE", "write the final scene, which continues exactly", OPTION_SCENE_OUTPUT},
            {"save-game", "FILE",
             "write a saved game or commander; DISC.ssd:NAME puts it on a disc", OPTION_OUTPUT},
            {0}},
    .takes_game = true,
    .examples = "beebworld run boulder-shaft --png boulder.png\n"
                "beebworld run splash --ticks 40 --explain\n"
                "beebworld run grenade --ticks 1 --explain --machine-code --game Exile.ssd\n"
                "beebworld run grenade --follow 1 --overlays edges --plot vy --gif grenade.gif\n"
                "beebworld run pirate-ambush --screen --video ambush.mp4\n"
                "beebworld run my-scene.json --trace csv > trace.csv\n"
                "beebworld run jsbeeb-state.json.gz --ticks 1 --explain\n"
                "beebworld run 20.sav --game Exile.ssd --ticks 9 --save-game saves.ssd:NEW\n"
                "beebworld run heap-full --memory\n",
    .run = run_scene,
};
