/* The set of games and saved states in the user's files. */
#ifndef BEEBWORLD_ORIGINAL_LOADER_GAME_SET_H
#define BEEBWORLD_ORIGINAL_LOADER_GAME_SET_H

#include "original/memory_map/game_image.h"

/* A scene saved by the Elite Universe Editor. */
typedef struct universe_file {
    char name[20]; /* such as "U.BOXART2" */
    uint8_t bytes[UNIVERSE_FILE_SIZE];
} universe_file;

typedef struct saved_state saved_state; /* saved_state.h */
typedef struct game_set game_set;

game_set *bwi_game_set_new(void);
/* Adds a reference to `games`, which bwi_game_set_free releases. Thread-safe. */
game_set *bwi_game_set_retain(game_set *games);
void bwi_game_set_free(game_set *games);

/* Adds the usable contents of a file, which may be an archive, disc, tape or cartridge. `name`
 * is for messages, and names a loose saved state. A file with no usable contents is an error,
 * and leaves `games` unchanged. Of two copies of a game the first is used, unless only the
 * second has code or known rules. Pointers returned earlier stay valid. */
[[nodiscard]] bool bwi_game_set_add_bytes(game_set *games, const char *name, const uint8_t *bytes,
                                          size_t size, bw_error *error);
[[nodiscard]] bool bwi_game_set_add_directory(game_set *games, const char *path, bw_error *error);

/* Returns a message about the first damaged or unreadable entry in the added files, or NULL. */
const char *bwi_game_set_get_skip_message(const game_set *games);

/* Selects `name`: an edition of Exile, which must be in `games` if the other is, or a version of
 * Elite. NULL clears the selection. */
[[nodiscard]] bool bwi_game_set_select_edition(game_set *games, const char *name, bw_error *error);
game_id bwi_game_set_get_edition(const game_set *games); /* GAME_COUNT if there is none. */

/* Returns the edition of Exile for a scene that names none: the selected one, or else that of the
 * files, or else the enhanced. */
game_id bwi_game_set_get_exile_edition(const game_set *games);
/* Fails if a game has only some of its required files. Call it after adding the last file. */
[[nodiscard]] bool bwi_game_set_check_complete(const game_set *games, bw_error *error);

/* Marks the files added so far as defaults (BEEBWORLD_GAME's), which may lack a run's game. */
void bwi_game_set_mark_files_optional(game_set *games);
/* Sets whether the built-in data may replace a missing game, whichever files were added. */
void bwi_game_set_allow_built_in_data(game_set *games, bool allowed);
/* Returns true if that is set, or if `games` is NULL or has only optional files. */
bool bwi_game_set_allows_built_in_data(const game_set *games);

/* Selects the data for a run of the game `id`; for Exile, that edition's, or else the
 * other's. Sets `*image` to the game, or to NULL if the built-in data is to be used.
 * Returns false and sets `error` if the game is missing and the built-in data is not allowed, or if
 * it is a build with other rules. `data_name` is the scene's `data`, or NULL: a scene that names
 * such a build's fingerprint may use its wireframes. */
[[nodiscard]] bool bwi_game_set_select_image(const game_set *games, game_id id,
                                             const char *data_name, const game_image **image,
                                             bw_error *error);

/* Gives `games` a custom level, which it releases with `release_level`. It must have none yet. */
struct tiled_level;
void bwi_game_set_attach_level(game_set *games, struct tiled_level *level,
                               void (*release_level)(struct tiled_level *level));
struct tiled_level *bwi_game_set_get_level(const game_set *games); /* NULL if it has none. */

/* The getters treat a NULL `games` as empty, and return NULL for a missing item. */
const game_image *bwi_game_set_get_image(const game_set *games, game_id id);
/* Copy 0 is the image in use. The others are the distinct copies that differ from it. */
const game_image *bwi_game_set_get_copy(const game_set *games, game_id id, size_t index);
const game_image *
bwi_game_set_get_exile(const game_set *games); /* The selected edition, or else the enhanced. */
const game_image *bwi_game_set_get_elite(const game_set *games,
                                         const char *version); /* "disc"... */
/* Returns the deciphered EXILE_POSITION_SIZE bytes that Exile's loader copies over the game's
 * own. */
const uint8_t *bwi_game_set_get_exile_position(const game_set *games);
const saved_state *bwi_game_set_get_saved_state(const game_set *games, size_t index);
/* Matches `name` in any letter case, with or without a DFS directory such as "U." or "E.". */
const saved_state *bwi_game_set_find_saved_state(const game_set *games, const char *name);

const char *bwi_get_game_title(game_id id); /* "Elite, BBC Micro disc version" */
const char *
bwi_get_game_version(game_id id); /* "enhanced", "standard", or Elite's `version` in scenes */

#endif
