#include "inspect.h"

#include "beebworld/inspect.h"
#include "standard_output.h"

bw_world *open_source_operand(const arguments *args, int index, bw_error *error) {
    int64_t ticks = BW_ALL_STEPS;
    if (!read_integer_option(args, "ticks", 0, BW_MOST_TICKS, &ticks, error))
        return nullptr;
    bw_world *world = open_scene_operand(args, index, error);
    if (!world)
        return nullptr;
    print_built_in_data_note(world);
    if (bw_world_run(world, ticks, nullptr, error))
        return world;
    bw_world_free(world);
    return nullptr;
}

static int run_inspect(const arguments *args, bw_error *error) {
    bool is_json = has_option(args, "json"), is_comparison = args->operands.count == 2;
    unsigned flags =
        (is_json ? BW_INSPECT_JSON : 0) | (has_option(args, "fixtures") ? BW_INSPECT_FIXTURES : 0);
    bw_world *previous = is_comparison ? open_source_operand(args, 0, error) : nullptr;
    bw_world *world =
        previous || !is_comparison ? open_source_operand(args, is_comparison, error) : nullptr;
    char *report = world ? bw_world_inspect(world, previous, flags, error) : nullptr;
    int status = report                                     ? EXIT_SUCCESS
                 : error->code == BW_ERROR_INVALID_ARGUMENT ? EXIT_USAGE
                                                            : EXIT_FAILURE;
    if (report) {
        print_string(report);
        print_string(is_json ? "\n" : "");
    }
    bw_free(report);
    bw_world_free(world);
    bw_world_free(previous);
    return status;
}

const command inspect_command = {
    .name = "inspect",
    .operands = "SOURCE [LATER_SOURCE]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "Describe a saved game in plain words, or what changed between two",
    .details = "SOURCE is a saved game, a commander, an emulator's state, a snapshot or a scene.\n"
               "A scene is described after its steps. Exile's positions are in tiles.\n",
    .options =
        (const command_option[]){
            {"json", nullptr, "print one line of JSON"},
            {"fixtures", nullptr, "also list each door, switch and so on, with its key and wiring"},
            {"ticks", "N", "describe each source after N ticks; 0 for its start"},
            {0}},
    .takes_game = true,
    .examples = "beebworld inspect 20.sav --game Exile.ssd\n"
                "beebworld inspect 20.sav 21.sav --game Exile.ssd\n"
                "beebworld inspect saves.ssd:JAMESON --edition disc --json\n",
    .run = run_inspect,
};
