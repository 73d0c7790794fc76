/* Turning a name or a file's bytes into a scene's JSON, and that into a world. */
#ifndef BEEBWORLD_WORLD_OPEN_H
#define BEEBWORLD_WORLD_OPEN_H

#include "world/world.h"

/* A scene's JSON, and the games in its own file if it runs on those and not on the user's. */
typedef struct scene_source {
    text_buffer json;
    game_set *embedded_games;
} scene_source;

/* As bw_world_open. */
[[nodiscard]] bw_world *bwi_world_open(const char *name, const game_set *games, bw_error *error);
/* Returns the JSON of the built-in scene `name`, or NULL if there is none or a file has that name.
 */
const char *bwi_find_built_in_scene(const char *name);

/* Returns whether `bytes` are text, and not a snapshot, saved game, emulator state or disc. */
bool bwi_is_plain_text_file(const text_buffer *bytes);
bool bwi_is_snapshot(const text_buffer *bytes);
/* Appends the snapshot `bytes` to `source` as a scene. `name` is for errors. */
[[nodiscard]] bool bwi_read_scene_from_snapshot(const char *name, const text_buffer *bytes,
                                                const game_set *games, text_buffer *source,
                                                bw_error *error);

/* Finds a scene in a file that is neither JSON nor a snapshot, or in a directory. `entry_name`
 * selects one of several, and may be NULL. */
[[nodiscard]] bool bwi_read_scene_from_file(const char *name, const text_buffer *bytes,
                                            const char *entry_name, const game_set *games,
                                            scene_source *source, bw_error *error);
[[nodiscard]] bool bwi_read_scene_from_directory(const char *path, const char *entry_name,
                                                 const game_set *games, scene_source *source,
                                                 bw_error *error);
/* Appends `saved` to `source` as a scene that runs on `games`. `file_games` has whatever else was
 * found in the same file. */
[[nodiscard]] bool bwi_convert_saved_state_to_scene(const saved_state *saved, const game_set *games,
                                                    const game_set *file_games, text_buffer *source,
                                                    bw_error *error);
/* Returns the game of that scene. */
game_id bwi_get_saved_state_game(const saved_state *saved, const game_set *games);

#endif
