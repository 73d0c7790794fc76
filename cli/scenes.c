/* Opening the world that a subcommand works on. */
#include "command.h"
#include "util/input.h"
#include "util/json/writer.h"
#include "util/parse.h"

#include <string.h>

bw_world *open_scene_operand(const arguments *args, int index, bw_error *error) {
    const char *scene = args->operands.items[index], *edition = get_option_text(args, "edition");
    bw_world *world = bw_world_open(scene, args->games, error);
    if (!world && error->code == BW_ERROR_NOT_FOUND)
        bwi_append_to_error(error, " (`beebworld run --help` lists the built-in scenes)");
    if (!world || !edition)
        return world;
    bool is_exile = bwi_is_same_name(edition, "enhanced") || bwi_is_same_name(edition, "standard");
    if (is_exile == (bw_world_exile_data(world) != nullptr))
        return world;
    SET_USAGE_ERROR(error, "--edition %s is %s's, and %s is not a scene of that game", edition,
                    is_exile ? "Exile" : "Elite", bwi_get_input_name(scene));
    bw_world_free(world);
    return nullptr;
}

bw_world *open_empty_world(const char *world_name, const char *version, const bw_games *games,
                           bw_error *error) {
    text_buffer source = {0};
    bwi_json_begin_object(&source, nullptr);
    bwi_json_put_string(&source, "world", world_name);
    bwi_json_put_bool(&source, "behaviour", false);
    if (version)
        bwi_json_put_string(&source, "version", version);
    bwi_json_end_object(&source);
    bw_world *world = bw_world_read("", source.chars, source.length, games, error);
    bwi_text_free(&source);
    if (world)
        print_built_in_data_note(world);
    else /* The location is in a scene that the user did not write. */
        bwi_set_error_location(error, (error_location){0});
    return world;
}
