/* Converting saved states to scenes, and worlds to the originals' saved games. */
#include "world/open.h"
#include "world/tiled/level.h"

#include "core/elite/bubble/fields.h"
#include "core/elite/flight/flight.h"
#include "original/host/elite/resume.h"
#include "original/host/exile/resume.h"
#include "original/loader/elite/running_game.h"
#include "original/loader/saved_state.h"
#include "original/memory_map/exile/save_extras.h"
#include "original/memory_map/exile/state.h"
#include "world/elite/game.h"
#include "world/exile/ops.h"
#include "world/scene.h"

#include <string.h>

typedef struct scene_conversion {
    const saved_state *saved;
    const game_image *file_image; /* The running game as loaded from its files, or NULL. */
    bw_world *world;
    text_buffer description;
} scene_conversion;

static bool has_flight(game_id game) {
    return !is_exile(game) && game < GAME_COUNT && elite_has_flight(game - GAME_ELITE_CASSETTE);
}

/* Returns the commander to launch, or NULL if `saved` is not a commander or a docked game. */
static const uint8_t *find_commander(const saved_state *saved) {
    if (saved->kind == SAVED_STATE_COMMANDER)
        return saved->commander;
    bool is_docked =
        saved->running && !is_exile(saved->game) && !bwi_elite_is_in_flight(saved->running);
    return is_docked ? bwi_elite_find_commander(saved->running) : nullptr;
}

static unsigned get_supplied_versions(const game_set *games) {
    unsigned version_mask = 0;
    for (game_id game = GAME_ELITE_CASSETTE; game < GAME_COUNT; game++)
        if (has_flight(game) && bwi_game_set_get_image(games, game))
            version_mask |= 1U << (game - GAME_ELITE_CASSETTE);
    return version_mask;
}

/* Every version loads the others' commanders, so a version that was chosen, or was the only one
 * given, takes precedence over the file's. BEEBWORLD_GAME's does not. */
game_id bwi_get_saved_state_game(const saved_state *saved, const game_set *games) {
    if (is_exile(saved->game) && !saved->running)
        return bwi_game_set_get_exile_edition(games); /* both editions load the same saved games */
    if (!find_commander(saved))
        return saved->game;
    if (has_flight(bwi_game_set_get_edition(games)))
        return bwi_game_set_get_edition(games);
    if (saved->running)
        return saved->game;
    unsigned version_mask = saved->version_mask, supplied_mask = get_supplied_versions(games);
    if (__builtin_popcount(supplied_mask) == 1 &&
        (__builtin_popcount(version_mask) > 1 || !bwi_game_set_allows_built_in_data(games)))
        version_mask = supplied_mask;
    return __builtin_popcount(version_mask) == 1 ? GAME_ELITE_CASSETTE + __builtin_ctz(version_mask)
                                                 : GAME_COUNT;
}

static void describe_source(scene_conversion *conversion, const char *detail) {
    bwi_text_printf(&conversion->description, "this is the %s of %s, %s", conversion->saved->format,
                    bwi_get_game_title(conversion->saved->game), detail);
}

static void describe_resume_status(scene_conversion *conversion, resume_status status) {
    static const char *const descriptions[] = {
        [RESUME_EXACT] = "taken on to the end of the pass that it was saved in",
        [RESUME_NO_REGISTERS] = "and the state is approximate: with no registers, a pass may have "
                                "been left half done",
        [RESUME_NO_SIDEWAYS_RAM] =
            "and the state is approximate: it lacks the sideways RAM that is "
            "needed to finish its pass, so give the game's disc with it",
        [RESUME_UNFINISHED] =
            "and the state is approximate: its pass could not be finished without "
            "the rest of the machine",
        [RESUME_NOT_IN_PLAY] =
            "saved while the game was starting, so play begins from its position"};
    describe_source(conversion, descriptions[status]);
}

static bool read_exile(scene_conversion *conversion, bw_error *error) {
    static_assert(sizeof conversion->world->save_extras >= EXILE_MAX_SAVE_EXTRAS);
    const saved_state *saved = conversion->saved;
    bw_world *world = conversion->world;
    const bw_exile_data *data = exile_get_world_data(world);
    uint8_t position[EXILE_POSITION_SIZE];
    if (saved->running) {
        resume_status status = bwi_exile_resume_game(world->state, data, saved->running,
                                                     conversion->file_image, position);
        describe_resume_status(conversion, status);

    } else {
        memcpy(position, saved->position, sizeof position);
        uint8_t edition = exile_get_physics_state(world)->edition;
        bwi_exile_start_from_position(world->state, data, position);
        bw_exile_game_set_edition(world->state, edition);
        bwi_text_append(&conversion->description,
                        "this is a saved game of Exile, as the game loads it");
    }
    world->save_extras_size =
        bwi_exile_read_save_extras(world->state, world->game, position, world->save_extras);
    return world->save_extras_size > 0 ||
           bwi_set_error_at(
               error, BW_ERROR_GAME_MISMATCH, (error_location){saved->path},
               "the level tables in this %s differ from those of %s; supply the copy of "
               "Exile that saved it",
               saved->format, world->game->path);
}

static void store_commander(bw_world *world, const uint8_t *commander) {
    static_assert(sizeof world->save_extras >= COMMANDER_SIZE);
    world->save_extras_size = COMMANDER_SIZE;
    memcpy(world->save_extras, commander, COMMANDER_SIZE);
}

/* Until a commander is loaded the game shows only the title screen. */
static bool is_title_screen(const saved_state *saved) {
    return saved->running && !is_exile(saved->game) && !bwi_elite_find_commander(saved->running);
}

static void read_elite(scene_conversion *conversion) {
    const saved_state *saved = conversion->saved;
    bw_world *world = conversion->world;
    const uint8_t *commander = find_commander(saved);
    bw_elite_bubble *bubble = world->state;
    if (saved->running && bubble->version == saved->running->symbols.version)
        bubble->variant_rules = saved->running->variant_rules;
    if (is_title_screen(saved)) {
        bwi_elite_read_title_ship(world->state, elite_get_world_data(world), saved->running);
        describe_source(conversion, "saved on the title screen, so the state is approximate");
    } else if (commander) {
        bwi_elite_launch_commander(world->state, elite_get_world_data(world), commander);
        store_commander(world, commander);
        if (saved->running)
            describe_source(conversion, "not saved in flight, so its commander has been launched");
        else
            bwi_text_append(&conversion->description,
                            "this is a commander of Elite, just launched");
    } else {
        describe_resume_status(conversion,
                               bwi_elite_resume_game(world->state, elite_get_flight_state(world),
                                                     saved->running, conversion->file_image));
        store_commander(world, bwi_elite_find_commander(saved->running));
    }
}

static bw_world *open_initial_world(const saved_state *saved, game_id game, const game_set *games,
                                    bw_error *error) {
    text_buffer source = {0};
    bwi_json_begin_object(&source, nullptr);
    bwi_json_put_string(&source, "world",
                        is_exile(game) ? bwi_exile_world_ops.name : bwi_elite_world_ops.name);
    bwi_json_put_string(&source, is_exile(game) ? "edition" : "version",
                        bwi_get_game_version(game));
    if (game == GAME_ELITE_DISC && saved->game == game && saved->running)
        bwi_json_put_string(&source, "ship_set",
                            bwi_elite_ship_set_names[saved->running->ship_set]);
    if (is_title_screen(saved))
        bwi_json_put_bool(&source, "behaviour", false);
    else if (has_flight(game))
        bwi_json_put_raw(&source, "flight", "{}");
    bwi_json_end_object(&source);
    bw_world *world = bwi_world_parse(saved->path, &source, games, error);
    bwi_text_free(&source);
    return world;
}

static bool check_rules(const saved_state *saved, bw_error *error) {
    return !saved->running || !saved->running->has_unknown_rules ||
           bwi_set_error_at(error, BW_ERROR_UNSUPPORTED, (error_location){saved->path},
                            "this %s is of Elite-A or another modified Elite: its code matches no "
                            "release, so its rules are not implemented%s",
                            saved->format,
                            saved->game == GAME_ELITE_MASTER && !saved->running->registers.are_valid
                                ? " (or the dump has the Master's screen paged in over its code)"
                                : "");
}

static bool check_version(const saved_state *saved, game_id game, const game_set *games,
                          bw_error *error) {
    const error_location location = {saved->path};
    game_id selected = bwi_game_set_get_edition(games);
    if (is_exile(game) == is_exile(selected) && selected != GAME_COUNT && selected != game)
        return bwi_set_error_at(
            error, BW_ERROR_INVALID_ARGUMENT, location, "this %s cannot be run in the %s %s",
            saved->format, bwi_get_game_version(selected), is_exile(game) ? "edition" : "version");
    if (game != GAME_COUNT)
        return true;
    bwi_set_error_at(error, BW_ERROR_EDITION_REQUIRED, location,
                     "this commander does not identify its version of Elite; choose one of:");
    for (unsigned mask = saved->version_mask; mask; mask &= mask - 1)
        bwi_append_to_error(error, " %s%s",
                            bwi_get_game_version(GAME_ELITE_CASSETTE + __builtin_ctz(mask)),
                            mask & (mask - 1) ? "," : "");
    return false;
}

/* A position refers to the real level or blueprints, so the built-in data is never a substitute.
 * A commander refers to neither. */
static bool check_data(const saved_state *saved, game_id game, const game_set *games,
                       bw_error *error) {
    const tiled_level *level = bwi_game_set_get_level(games);
    if (is_exile(game) && level && !level->uses_game)
        return bwi_set_error_at(error, BW_ERROR_LEVEL_MISMATCH, (error_location){saved->path},
                                "this %s is a position in the game's own level, and %s was not "
                                "exported from that",
                                saved->format, level->name);
    const game_image *image;
    if (!bwi_game_set_select_image(games, game, nullptr, &image, error))
        return error->code == BW_ERROR_GAME_REQUIRED &&
               bwi_set_error_location(error, (error_location){saved->path});
    return image || find_commander(saved) ||
           bwi_set_error_at(error, BW_ERROR_GAME_REQUIRED, (error_location){saved->path},
                            "this %s does not contain the game's %s; supply the disc of %s",
                            saved->format, is_exile(game) ? "map" : "blueprints",
                            is_exile(game) ? "Exile" : bwi_get_game_title(game));
}

static const game_image *get_file_image(const game_set *games, game_id game) {
    const game_image *image = bwi_game_set_get_image(games, game);
    return image && !image->is_from_machine_state ? image : nullptr;
}

bool bwi_convert_saved_state_to_scene(const saved_state *saved, const game_set *games,
                                      const game_set *file_games, text_buffer *source,
                                      bw_error *error) {
    if (saved->kind == SAVED_STATE_UNIVERSE)
        return bwi_elite_convert_universe_to_scene(&saved->universe, source, error);
    game_id game = bwi_get_saved_state_game(saved, games);
    bool is_supported = check_rules(saved, error) && check_version(saved, game, games, error) &&
                        check_data(saved, game, games, error);
    bw_world *world = is_supported ? open_initial_world(saved, game, games, error) : nullptr;
    if (!world)
        return false;
    scene_conversion conversion = {saved, get_file_image(games, game), world};
    conversion.file_image =
        conversion.file_image ? conversion.file_image : get_file_image(file_games, game);
    bool ok = true;
    if (is_exile(game))
        ok = read_exile(&conversion, error);
    else
        read_elite(&conversion);
    if (ok && !bw_world_check(world, error))
        ok = bwi_set_error_at(
            error, BW_ERROR_CORRUPT_FILE, (error_location){saved->path},
            "this %s has values that the game never has between two passes (%s); save it again",
            saved->format, get_error_cause(error));
    if (ok) {
        bwi_json_begin_object(source, nullptr);
        bwi_json_put_string(source, "note", bwi_text_get_string(&conversion.description));
        bwi_scene_write(world, source);
        bwi_json_end_object(source);
    }
    bwi_text_free(&conversion.description);
    bw_world_free(world);
    return ok;
}

void *bw_world_saved_game(const bw_world *world, size_t *size, bw_error *error) {

    const game_image *exile = world->game;
    if (world->form == BW_FORM_ELITE_GAME) {
        uint8_t *file = bwi_calloc_or_exit(*size = COMMANDER_FILE_SIZE);
        bool has_loaded_block = world->save_extras_size == COMMANDER_SIZE;
        bwi_elite_write_commander(world->state, has_loaded_block ? world->save_extras : nullptr,
                                  file);
        return file;
    }
    const level_selection *selection = bwi_get_level_selection(world);
    if (selection) {
        bwi_set_error(OR_DISCARD(error), BW_ERROR_UNSUPPORTED,
                      "the original cannot load a position in the custom level %s; save a scene",
                      selection->level->name);
        return nullptr;
    }
    if (world->form == BW_FORM_EXILE_GAME && exile) {
        uint8_t *file = bwi_calloc_or_exit(*size = EXILE_SAVED_GAME_SIZE);
        bwi_exile_write_saved_game(world->state, exile, world->save_extras, world->save_extras_size,
                                   file);
        return file;
    }
    if (world->form == BW_FORM_EXILE_GAME)
        bwi_set_error(
            OR_DISCARD(error), BW_ERROR_GAME_REQUIRED,
            "a saved game of Exile holds part of its level, so it needs your copy of the game");
    else
        bwi_set_error(OR_DISCARD(error), BW_ERROR_INVALID_STATE,
                      "only a whole game can be written as a saved game, and this scene has only "
                      "physics or a bubble");
    return nullptr;
}
