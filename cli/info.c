#include "command.h"
#include "standard_output.h"

#include <limits.h>
#include <string.h>

static void append_game_description(text_buffer *out, const bw_found *game) {
    bwi_text_printf(out, "%s\n", game->title);
    bwi_text_printf(out, "  found in     %s\n", game->place);
    bwi_text_printf(out, "  variant      %s\n", game->variant);
    bwi_text_printf(out, "  release      %s\n",
                    game->modified ? "modified: some bytes differ from the release"
                                   : "known release");
    if (game->blueprints) {
        bwi_text_printf(out, "  version      %s\n", game->version);
        bwi_text_printf(out, "  blueprints   table at &%04X\n", game->blueprints);
    }
    bwi_text_printf(out, "  fingerprint  %s\n", game->fingerprint);
    if (!game->verifiable)
        bwi_text_append(out,
                        "  note         its data can be used, but verify cannot run its code\n");
}

/* Scenes of one format share a heading. */
static void append_scene_description(text_buffer *out, const bw_found *scene,
                                     const bw_found *previous) {
    if (*scene->version)
        bwi_text_printf(out, "%s of %s, %s\n", scene->variant,
                        strcmp(scene->world, "exile") == 0 ? "Exile" : "Elite", scene->version);
    else if (!previous || strcmp(previous->variant, scene->variant) != 0)
        bwi_text_printf(out, "%s%ss\n",
                        strncmp(scene->variant, "Elite", strlen("Elite")) == 0 ? ""
                        : strcmp(scene->world, "exile") == 0                   ? "Exile's "
                                                                               : "Elite's ",
                        scene->variant);
    bwi_text_printf(out, "  %s\n", scene->title);
}

static void print_games(const bw_games *games) {
    text_buffer out = {0};
    const bw_found *entry, *previous = nullptr;
    for (size_t i = 0; (entry = bw_games_found(games, i)); i++, previous = entry) {
        if (entry->is_scene)
            append_scene_description(&out, entry, previous);
        else
            append_game_description(&out, entry);
    }
    if (out.length && bw_games_passed_over(games))
        bwi_text_printf(&out, "Skipped %s\n", bw_games_passed_over(games));
    print_text(&out);
    bwi_text_free(&out);
}

/* Each file is opened separately, so that one copy of a game does not hide another and an invalid
 * file does not stop the rest. Files that hold only part of a game are then opened together. */
static int run_info(const arguments *args, bw_error *error) {
    bw_games *partial_games = bw_games_new();
    int status = EXIT_SUCCESS;
    for (int i = 0; i < args->operands.count; i++) {
        bw_games *file_games = bw_games_new();
        bw_error file_error;
        bool ok = bw_games_add_file(file_games, args->operands.items[i], &file_error);
        if (ok && bw_games_check(file_games, &file_error))
            print_games(file_games);
        else if (!ok || !bw_games_add_file(partial_games, args->operands.items[i], &file_error)) {
            report_error(&file_error);
            status = EXIT_FAILURE;
        }
        bw_games_free(file_games);
    }
    print_games(partial_games);
    if (!bw_games_check(partial_games, error))
        status = EXIT_FAILURE;
    bw_games_free(partial_games);
    return status;
}

const command info_command = {
    .name = "info",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .summary = "List the games that a file holds, and whether they are known releases",
    .details =
        "FILE is a disc (.ssd, .dsd, .adf, .adl, .mmb), a tape (.uef), a cartridge (.nes), a\n"
        "loose file, an emulator's state, a saved game or a commander. It may be gzipped,\n"
        "or be a zip or a directory of them. Games are identified by content, not by name.\n",
    .examples = "beebworld info Exile.ssd\n"
                "beebworld info games.zip ELITE.uef\n",
    .run = run_info,
};
