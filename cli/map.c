#include "command.h"
#include "inspect.h"
#include "picture_options.h"
#include "util/text.h"

static bool draw_map(const bw_world *world, const bw_view *view, const char *path,
                     bw_error *error) {
    bw_painter *renderer = bw_painter_new(0);
    bw_picture picture = {view->width, view->height,
                          bwi_calloc_or_exit((size_t)view->width * (size_t)view->height)};
    bw_painter_draw(renderer, world, view, &picture);
    bool ok = write_png(&picture, path, error);
    free(picture.pixels);
    bw_painter_free(renderer);
    return ok;
}

/* A list that begins by adding a layer replaces the default layers. */
static bool read_layers(const bw_world *world, const arguments *args, bw_view *view,
                        bw_error *error) {
    constexpr unsigned ALL_LAYERS = BW_SHOW_LEVEL | BW_SHOW_WATER | BW_SHOW_DIM;
    const char *list = get_option_text(args, "layers");
    if (list)
        view->overlays = *list == '-' ? ALL_LAYERS : BW_SHOW_LEGEND | BW_SHOW_DIM;
    else
        view->overlays = args->operands.count ? ALL_LAYERS : 0;
    if (!read_overlays_option(args, "layers", ALL_LAYERS, world, view, error))
        return false;
    view->overlays |= has_option(args, "grid") ? BW_SHOW_GRID : 0;
    return true;
}

static int write_map(const bw_world *world, const arguments *args, bw_error *error) {
    enum { MAX_ZOOM = 64, MAX_SIDE = 2048, LARGE_TEXT_SIDE = 1000 };
    const char *region = get_option_text(args, "region");
    int64_t zoom = 0;
    if (!read_integer_option(args, "zoom", 1, BW_PICTURE_LIMIT, &zoom, error))
        return EXIT_USAGE;
    bw_view view = bw_default_view();
    view.sight = BW_SIGHT_MAP;
    view.zoom = (double)zoom;
    if (!read_layers(world, args, &view, error) ||
        !set_view_region(world, region ? region : "0,0,256,256", MAX_ZOOM, MAX_SIDE, &view, error))
        return EXIT_USAGE;
    if (view.overlays & BW_SHOW_LEVEL && view.width > LARGE_TEXT_SIDE &&
        view.height > LARGE_TEXT_SIDE)
        view.text_scale = 2;

    return draw_map(world, &view, get_option_text(args, "png"), error) ? EXIT_SUCCESS
                                                                       : EXIT_FAILURE;
}

/* The original's loose items are part of its new game, and not of its level. */
static bw_world *open_initial_level(const arguments *args, bw_error *error) {
    bw_world *world =
        has_option(args, "layers") ? bw_world_open("new-game", args->games, nullptr) : nullptr;
    return world ? world : open_empty_world("exile", nullptr, args->games, error);
}

static int run_map(const arguments *args, bw_error *error) {
    if (!has_option(args, "png")) {
        SET_USAGE_ERROR(error, "map needs --png FILE");
        return EXIT_USAGE;
    }
    if (!bw_output_check(get_option_text(args, "png"), BW_OUTPUT_PNG, error))
        return EXIT_FAILURE;
    bw_world *world = args->operands.count ? open_source_operand(args, 0, error)
                                           : open_initial_level(args, error);
    int status = EXIT_FAILURE;
    if (world && !bw_world_exile_data(world))
        bwi_set_error(error, BW_ERROR_UNSUPPORTED, "%s is Elite's; map draws only Exile's world",
                      args->operands.items[0]);
    else if (world)
        status = write_map(world, args, error);
    bw_world_free(world);
    return status;
}

const command map_command = {
    .name = "map",
    .operands = "[SOURCE]",
    .max_operands = 1,
    .summary = "Draw Exile's world, with its doors, wiring and items",
    .details =
        "With a SOURCE, such as a saved game or a scene, it draws every layer in that state.\n"
        "Without one it draws only the terrain, unless --layers is given. The layers are\n"
        "doors, switches, wiring, transporters, nests, turrets, items, water and legend.\n",
    .options =
        (const command_option[]){
            {"png", "FILE", "where to write the picture", OPTION_OUTPUT},
            {"region", "X,Y,W,H", "in tiles (default 0,0,256,256)"},
            {"zoom", "N", "pixels per tile; 32 or more shows every detail"},
            {"grid", nullptr, "mark the tiles' coordinates"},
            {"layers", "LIST", "such as doors,wiring; or all; or -nests for all but one"},
            {"ticks", "N", "draw SOURCE after N ticks, instead of after its steps"},
            {0}},
    .takes_game = true,
    .examples = "beebworld map --png world.png\n"
                "beebworld map --png ship.png --region 0x90,0x38,24,24 --game exile.ssd\n"
                "beebworld map 20.sav --png doors.png --layers doors,wiring --game exile.ssd\n",
    .run = run_map,
};
