#include "beebworld/tiled.h"
#include "command.h"
#include "util/system/files.h"
#include "util/text.h"

#include <string.h>

/* Returns `map_path` with "-tiles.png" in place of its extension. */
static text_buffer make_image_path(const char *map_path) {
    const char *extension = strrchr(bwi_get_base_name(map_path), '.');
    text_buffer path = {};
    bwi_text_append_bytes(&path, map_path,
                          extension ? (size_t)(extension - map_path) : strlen(map_path));
    bwi_text_append(&path, "-tiles.png");
    return path;
}

static bool write_map_files(const bw_world *world, const bw_tile_region *region, const char *path,
                            bw_error *error) {
    text_buffer image_path = make_image_path(path);
    char *map = bw_world_write_tiled_map(world, region, bwi_get_base_name(image_path.chars), error);
    bw_picture tileset = bw_exile_draw_tileset(bw_world_exile_data(world));
    output_file files[] = {{path, BW_OUTPUT_TILED_MAP, map, map ? strlen(map) : 0},
                           {image_path.chars, BW_OUTPUT_PNG}};
    files[1].bytes = bw_picture_png(&tileset, &files[1].size);
    bool ok = map && write_outputs(files, 2, error);
    if (ok)
        print_note("wrote %s and %s", path, image_path.chars);
    if (ok && bw_world_exile_data(world)->level)
        print_note("they hold parts of your copy of the game: do not publish them");
    bw_free(files[1].bytes);
    bw_free(tileset.pixels);
    bw_free(map);
    bwi_text_free(&image_path);
    return ok;
}

static bool check_arguments(const arguments *args, bool is_new, bw_error *error) {
    const char *path = get_option_text(args, "out");
    if (!is_new && strcmp(args->operands.items[0], "export") != 0)
        return SET_USAGE_ERROR(error, "unknown action \"%s\"; expected export or new",
                               args->operands.items[0]);
    if (is_new &&
        (args->operands.count > 1 || has_option(args, "region") || has_option(args, "level")))
        return SET_USAGE_ERROR(error, "level new takes no scene, --region or --level");
    if (!path || args->stdout_option)
        return SET_USAGE_ERROR(error, "level needs --out FILE, beside which it writes the tileset");
    /* A map is the user's own work, which cannot be regenerated. */
    return has_option(args, "replace") || !bwi_get_file_info(path).size ||
           bwi_set_error_at(error, BW_ERROR_WOULD_OVERWRITE, (error_location){path},
                            "the file exists; choose another name, or add --replace");
}

static bw_world *open_level_world(const arguments *args, bool is_new, bw_error *error) {
    static const char starter[] = "{\"world\": \"exile\", \"map\": \"starter\"}";
    if (is_new)
        return bw_world_read("starter", starter, strlen(starter), nullptr, error);
    return args->operands.count > 1 ? open_scene_operand(args, 1, error)
                                    : open_empty_world("exile", nullptr, args->games, error);
}

static int run_level(const arguments *args, bw_error *error) {
    bool is_new = strcmp(args->operands.items[0], "new") == 0;
    const char *region_text = get_option_text(args, "region");
    bw_tile_region region;
    if (!check_arguments(args, is_new, error) ||
        (region_text && !parse_region(region_text, &region, error)))
        return EXIT_USAGE;
    bw_world *world = open_level_world(args, is_new, error);
    bool ok = world && write_map_files(world, region_text ? &region : nullptr,
                                       get_option_text(args, "out"), error);
    bw_world_free(world);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command level_command = {
    .name = "level",
    .operands = "new|export [SCENE]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "Write a level of Exile as a map for the Tiled editor",
    .details =
        "`new` writes a small starter. `export` writes the level of SCENE, or else of your game,\n"
        "or else the built-in one. Both also write the tileset, as NAME-tiles.png.\n",
    .options =
        (const command_option[]){
            {"out", "FILE", "the map to write, such as level.tmj", OPTION_OUTPUT},
            {"region", "X,Y,W,H", "export only these tiles for editing"},
            {"replace", nullptr, "replace a map that exists"},
            {0}},
    .takes_game = true,
    .examples = "beebworld level new --out cave.tmj\n"
                "beebworld level export adventure --out adventure.tmj\n"
                "beebworld level export --out ship.tmj --region 144,56,24,24 --game exile.ssd\n",
    .run = run_level,
};
