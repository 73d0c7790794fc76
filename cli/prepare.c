#include "command.h"
#include "standard_output.h"

static int run_prepare(const arguments *args, bw_error *error) {
    const char *name = get_option_text(args, "name");
    bw_world *world = open_scene_operand(args, 0, error);
    if (!world)
        return EXIT_FAILURE;
    print_built_in_data_note(world);
    char *source = bw_world_write_c(world, name ? name : "prepared", error);
    if (source)
        print_string(source);
    int status = !source ? EXIT_USAGE : flush_standard_output(error) ? EXIT_SUCCESS : EXIT_FAILURE;
    bw_free(source);
    bw_world_free(world);
    return status;
}

const command prepare_command = {
    .name = "prepare",
    .operands = "SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Write a scene's start and its data as C, for a small target",
    .details = "The file defines NAME_data, NAME_snapshot and NAME_snapshot_size, and needs only\n"
               "the core library. With --game it holds the game's map and sprites, or its ships.\n",
    .options =
        (const command_option[]){
            {"name", "NAME", "the prefix of its identifiers (default prepared)"}, {0}},
    .takes_game = true,
    .examples = "beebworld prepare new-game --game exile.ssd --name exile > exile.c\n",
    .run = run_prepare,
};
