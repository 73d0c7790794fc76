/* The user's copies of the games: discs, tapes, cartridges or loose files, optionally
 * compressed. They are identified by content, not by name. Part of the kit, which kit.h
 * introduces. */
#ifndef BEEBWORLD_GAMES_H
#define BEEBWORLD_GAMES_H

#include "elite_game.h"
#include "error.h"
#include "exile_game.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A set of games. It must outlive the worlds, data and lists obtained from it. */
typedef struct bw_games bw_games;

/* Returns the games in the file or directory `path`, which must be complete. If `path` is NULL,
 * opens the colon-separated files in the environment variable BEEBWORLD_GAME; if there are none,
 * the set is empty. */
BW_NODISCARD BW_API bw_games *bw_games_open(const char *path, bw_error *error);
/* Returns an empty set. */
BW_API bw_games *bw_games_new(void);
BW_API void bw_games_free(bw_games *games);

/* Each adds the usable contents of one file to `games`; of two copies of a game, the first is
 * used. A file with no usable contents is an error, and leaves `games` unchanged. `name` is for
 * messages. `bytes` are copied. */
BW_NODISCARD BW_API bool bw_games_add_file(bw_games *games, const char *path, bw_error *error);
BW_NODISCARD BW_API bool bw_games_add_bytes(bw_games *games, const char *name, const void *bytes,
                                            size_t size, bw_error *error);
/* Fails if a game has only some of its required files. Call it after adding the last file. */
BW_NODISCARD BW_API bool bw_games_check(const bw_games *games, bw_error *error);

/* Returns a message about the first damaged or unreadable entry in the files, or NULL. */
BW_API const char *bw_games_passed_over(const bw_games *games);

/* Sets the edition of worlds opened afterwards. `edition` is Exile's "enhanced" or "standard",
 * which must be in `games` if the other is; or a version of Elite. It overrides a scene's `edition`
 * or `version`. NULL clears the setting. */
BW_NODISCARD BW_API bool bw_games_choose(bw_games *games, const char *edition, bw_error *error);

/* Opening a world whose game is not in `games` fails with BW_ERROR_GAME_REQUIRED, unless `games` is
 * NULL, is empty, or has only BEEBWORLD_GAME's files: then the world uses the built-in data. If
 * `allowed` is true, it does so for any files; the caller should then show which data is in use. */
BW_API void bw_games_allow_built_in_data(bw_games *games, bool allowed);
/* Returns whether a world whose game is not in `games` would use the built-in data. */
BW_API bool bw_games_allows_built_in_data(const bw_games *games);

/* A game, or a scene that bw_world_open accepts by name. No string is NULL, though some are
 * empty. Later releases may append members. */
typedef struct bw_found {
    bool is_scene;
    bool modified;           /* some bytes differ from every known release */
    bool verifiable;         /* `beebworld verify` can run this variant */
    const char *title;       /* such as "Elite, BBC Micro disc version"; or the scene's name */
    const char *world;       /* "exile" or "elite" */
    const char *version;     /* "enhanced", "standard", or an Elite scene's `version` */
    const char *variant;     /* such as "Stairway to Hell"; a scene's is such as "commander" */
    const char *place;       /* the file, and the entry within it */
    const char *fingerprint; /* of its data, as in a scene's `data` */
    uint16_t blueprints;     /* the address of Elite's blueprint table, or 0 */
} bw_found;

/* Returns entry `index`, or NULL if it is out of range. It is valid until a file is added. */
BW_API const bw_found *bw_games_found(const bw_games *games, size_t index);

/* Returns the JSON of the scene at `index`, for bw_world_read. Free it with bw_free. */
BW_NODISCARD BW_API char *bw_games_scene(const bw_games *games, size_t index, bw_error *error);

/* Returns the bytes of added file `index` and sets `*name` and `*size`, or returns NULL if
 * `index` is out of range. Adding the same files in another process gives the same games. A
 * directory has its path as its name, and no bytes. */
BW_API const void *bw_games_file(const bw_games *games, size_t index, const char **name,
                                 size_t *size);

#ifdef __cplusplus
}
#endif

#endif
