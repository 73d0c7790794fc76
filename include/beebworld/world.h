/* A world of either game together with its data, made from a scene. Part of the kit, which kit.h
 * introduces. The manual's reference for scenes defines all of the JSON here. */
#ifndef BEEBWORLD_WORLD_H
#define BEEBWORLD_WORLD_H

#include "games.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_world bw_world;

/* Returns a world in the state before its scene's steps, or NULL. `scene` is a path, "-" for
 * standard input, or the name of a built-in scene or of one in `games`. A file may hold anything
 * that bw_world_read accepts.
 *
 * If `games` is NULL the world runs on the built-in data. If `games` lacks the scene's game the
 * error is BW_ERROR_GAME_REQUIRED, unless bw_games_allows_built_in_data; bw_world_fingerprint says
 * which data was used. A scene that was saved on other data is an error. */
BW_NODISCARD BW_API bw_world *bw_world_open(const char *scene, const bw_games *games,
                                            bw_error *error);
/* As bw_world_open, from `bytes`, which hold a scene's JSON, a snapshot, an emulator's state, a
 * saved game, a commander, or a disc or archive with exactly one of those. If `games` lacks the
 * game and the file contains it, as a state does, the world runs on that. `name` is for errors.
 * `bytes` need not outlive the call. */
BW_NODISCARD BW_API bw_world *bw_world_read(const char *name, const void *bytes, size_t size,
                                            const bw_games *games, bw_error *error);
/* As bw_world_read, for JSON in UTF-8 only. It links none of the code that recognises files. */
BW_NODISCARD BW_API bw_world *bw_world_parse(const char *name, const char *source, size_t size,
                                             const bw_games *games, bw_error *error);
BW_API void bw_world_free(bw_world *world);

/* Returns the name of the built-in scene at `index`, or NULL past the last. Sets `*source` to its
 * JSON, unless `source` is NULL. */
BW_API const char *bw_built_in_scene(size_t index, const char **source);

/* Returns the valid value of a scene's "world" at `index`, or NULL past the last. */
BW_API const char *bw_world_name(size_t index);

/* Returns an independent copy of `world` that shares its read-only data, and so costs little more
 * than copying the state. The copy has no steps and no observer. Free it with bw_world_free. */
BW_API bw_world *bw_world_copy(const bw_world *world);
/* Makes `world` such a copy of `source`, which may have any form, without reallocating its state.
 * `world` retains its observer and its bw_keep flags. */
BW_API void bw_world_assign(bw_world *world, const bw_world *source);

/* Returns the state as a scene with no steps, which continues exactly. It has the "format", "note"
 * and "$schema" of the scene that `world` came from. It is indented if `laid_out`, and otherwise on
 * one line. Free it with bw_free. */
BW_API char *bw_world_write(const bw_world *world, bool laid_out);
/* Returns the run as a scene that replays it: the state when BW_KEEP_RUN was set, and each tick and
 * step since, including those before a copy. Writes to bw_world_state are not recorded. Fails if
 * the run is not kept, or if the scene could not be opened again (over 256 MB or ten million JSON
 * keys and values). Free it with bw_free. */
BW_NODISCARD BW_API char *bw_world_export_run(const bw_world *world, bool laid_out,
                                              bw_error *error);
/* The same as bw_world_export_run(world, false, NULL). */
BW_API char *bw_world_write_run(const bw_world *world);
/* Gives `world`, just opened from the output of bw_world_write, the history of the world that was
 * written: `ticks` from bw_world_ticks, and `run` from bw_world_export_run, or NULL for none. `run`
 * is not replayed, and sets BW_KEEP_RUN. A failure changes nothing. */
BW_NODISCARD BW_API bool bw_world_restore_history(bw_world *world, uint64_t ticks, const char *run,
                                                  bw_error *error);
/* Returns the JSON `source` indented as bw_world_write does it. Free it with bw_free. */
BW_NODISCARD BW_API char *bw_lay_out_json(const char *source, bw_error *error);

/* Returns the state in the format of snapshot.h, which omits tiles, types and blueprints, and sets
 * `*size`. Free it with bw_free. */
BW_API void *bw_world_snapshot(const bw_world *world, size_t *size);

/* Returns the state as a file that the original can load, and sets `*size`: Exile's saved game of
 * 1,024 bytes, or Elite's commander of 256, as if docked. `world` must be a whole game, and Exile's
 * must be on the game's own map. Free it with bw_free. */
BW_NODISCARD BW_API void *bw_world_saved_game(const bw_world *world, size_t *size, bw_error *error);

/* Returns a C file for a program that links the core alone. It defines NAME_data, NAME_snapshot and
 * NAME_snapshot_size, where NAME is `name`, which must be an identifier. Free it with bw_free. */
BW_NODISCARD BW_API char *bw_world_write_c(const bw_world *world, const char *name,
                                           bw_error *error);

/* ---- Running ---- */

/* The input of a tick. Zero the members that you do not use. */
typedef struct bw_input {
    uint32_t keys;           /* a mask of BW_EXILE_KEY_* or BW_ELITE_KEY_* */
    const bw_timing *timing; /* of each tick, for replaying real play; or NULL */
} bw_input;

/* Parses `source`, the JSON of a `tick` step's "timing" for the game of `world`, into `timing`. */
BW_NODISCARD BW_API bool bw_world_read_timing(const bw_world *world, const char *source,
                                              bw_timing *timing, bw_error *error);

/* Returns the name in scenes of the key 1 << `bit`, or NULL past the last. */
BW_API const char *bw_world_key_name(const bw_world *world, unsigned bit);
/* Returns the mask of the key `name`, in any spelling that a scene accepts, or 0 if there is none.
 */
BW_NODISCARD BW_API uint32_t bw_world_find_key(const bw_world *world, const char *name,
                                               bw_error *error);

/* Runs up to `ticks` ticks with `input`, and returns how many ran: fewer if the run ends. Returns
 * -1, with nothing changed, if the state cannot be ticked or input.keys is invalid. It parses no
 * JSON, and allocates nothing unless events or the run are kept. */
BW_API int64_t bw_world_tick(bw_world *world, bw_input input, uint32_t ticks, bw_error *error);

/* Calls bw_world_tick for `count` distinct `worlds`, each with its element of `inputs`, which may
 * be NULL. It uses up to `max_threads` threads, which last for the call and on which observers are
 * called. A failure is not atomic: each world that cannot be ticked is unchanged, every other world
 * has been ticked, and `error` is that of the failed world with the lowest index. */
BW_NODISCARD BW_API bool bw_tick_worlds(bw_world *const *worlds, const bw_input *inputs,
                                        size_t count, uint32_t ticks, unsigned max_threads,
                                        bw_error *error);

/* Callbacks for one call that runs steps. Either function may be NULL, and returns false to stop
 * the run. They may read the world but must not change it. `step` and `result` are JSON. */
typedef struct bw_watcher {
    bool (*after_tick)(void *context);
    bool (*after_step)(void *context, const char *step, const char *result); /* not for `tick` */
    void *context;
} bw_watcher;

/* Runs `step`, such as {"add": {...}}, and returns its result as JSON; free that with bw_free.
 * `watcher` may be NULL. A step that fails changes nothing. */
BW_NODISCARD BW_API char *bw_world_step(bw_world *world, const char *step,
                                        const bw_watcher *callbacks, bw_error *error);

enum { BW_ALL_STEPS = -1, BW_MOST_TICKS = 1000000000 /* in one step */ };

/* Runs the steps of the scene that `world` was opened from: all of them if `ticks` is BW_ALL_STEPS,
 * and otherwise exactly `ticks` ticks, continuing after the last step with no keys held. It may be
 * called once. `watcher` may be NULL; if it stops the run, that is not a failure.
 *
 * A failure is not atomic. Every step before the faulty one has taken effect and been recorded, the
 * faulty step has changed nothing, and the rest cannot be run. To undo it, keep a bw_world_copy. */
BW_NODISCARD BW_API bool bw_world_run(bw_world *world, int64_t ticks, const bw_watcher *callbacks,
                                      bw_error *error);
/* Returns the total ticks of those steps. */
BW_API uint64_t bw_world_scene_ticks(const bw_world *world);
/* Returns that scene, with its steps, on one line; or NULL for a copy. It has a "format", and the
 * keys of the scene and of each step have their documented spelling. Free it with bw_free. */
BW_API char *bw_world_source(const bw_world *world);

/* `step` is JSON for bw_world_step, valid during the call. `ticks` is 0 unless it is a `tick` step.
 */
typedef void bw_step_visitor(void *context, const char *step, uint32_t ticks);
/* Calls `visit` for each of those steps, without running any. A `tick` step always has "keys": one
 * with a "key_sequence" is split into a step for each entry, and one of no ticks is skipped. */
BW_API void bw_world_visit_steps(bw_world *world, bw_step_visitor *visit, void *context);

/* Reads the scene `source`, runs its steps, and returns the final scene with "results" on one line.
 * `name` and `line` say where `source` begins, for errors. Free the result with bw_free. */
BW_NODISCARD BW_API char *bw_run_scene(const char *name, long line, const char *source, size_t size,
                                       const bw_games *games, bw_error *error);

/* Returns the number of ticks since the scene was opened, including those before a copy. */
BW_API uint64_t bw_world_ticks(const bw_world *world);
/* Returns whether the run has ended, as when Elite's player has docked or died. */
BW_API bool bw_world_is_over(const bw_world *world);
/* Returns why the run ended, such as "the player has docked", or NULL if it has not. */
BW_API const char *bw_world_ending(const bw_world *world);
/* Returns a warning about the state, such as that a force is switched off, or NULL. */
BW_API const char *bw_world_notice(const bw_world *world);

/* Returns the scene's "note", or NULL. For an emulator's state it says how exact the conversion is.
 */
BW_API const char *bw_world_note(const bw_world *world);

/* ---- Recording and observing ---- */

enum bw_keep {
    BW_KEEP_EVENTS = 1,   /* for bw_world_events */
    BW_KEEP_FINDINGS = 2, /* depths, edges and angles, for the overlays of picture.h */
    BW_KEEP_RUN = 4,      /* for bw_world_export_run; it grows with each change of keys */
    BW_KEEP_REMARKS = 8   /* for bw_world_next_remark */
};

/* Sets what ticks record, at some cost in speed. `flags` is a mask of bw_keep. It is 0 in a world
 * that has just been opened, and a copy inherits it. */
BW_API void bw_world_keep(bw_world *world, unsigned flags);
/* Returns the events of the last bw_world_tick, as the JSON array in a `tick` step's result: "[]"
 * if there were none or they are not kept. It is valid until `world` next changes. */
BW_API const char *bw_world_events(const bw_world *world);

/* Returns the next unread message for the user, such as that one of the scene's objects was
 * removed, or NULL. A step's result lists unread messages as "notes", which reads them. A run has
 * up to ten. */
BW_API const char *bw_world_next_remark(bw_world *world);

/* Reports each stage of later ticks and steps to `observer`, which is copied. NULL removes it. */
BW_API void bw_world_observe(bw_world *world, const bw_observer *observer);

/* A description of one stage. Later releases may add members at the end. */
typedef struct bw_explanation {
    const char *stage;    /* such as "buoyancy" */
    const char *sentence; /* what it did, with its values */
    const char *routine;  /* the original's, or "" */
    uint32_t address;     /* of that routine, in this edition or version; 0 if unknown */
    /* The name of each of the event's values; NULL for an unused value. */
    const char *value_names[BW_EVENT_VALUES];
} bw_explanation;

/* Describes `event`. Call it from the observer of `world`. Free the result with bw_free. */
BW_API bw_explanation *bw_world_explain(const bw_world *world, const bw_event *event);

/* A ship that enters or leaves Elite's slot table. When one leaves, later ships move down a slot.
 */
typedef struct bw_slot_change {
    int slot; /* BW_NO_SLOT if there is no change */
    bool added;
} bw_slot_change;

/* Returns the change that `event`, a stage of `world`, makes. Exile's slots are never renumbered.
 */
BW_API bw_slot_change bw_world_get_slot_change(const bw_world *world, const bw_event *event);
/* Returns the slot after `change` of the ship that is in `slot` before it, or the reverse if
 * `backward`. Returns BW_NO_SLOT if the ship does not exist then. */
BW_API int bw_follow_slot(int slot, bw_slot_change change, bool backward);

/* ---- State and data ---- */

/* Which of the core's structs the state is. A whole game's struct begins with its small world's. */
typedef enum bw_form {
    BW_FORM_EXILE_WORLD,
    BW_FORM_EXILE_GAME,
    BW_FORM_ELITE_BUBBLE,
    BW_FORM_ELITE_GAME
} bw_form;

/* Only bw_world_assign, and a `start` step in an Elite bubble, change the form. */
BW_API bw_form bw_world_form(const bw_world *world);

/* Makes a whole game of Exile headless or not, as a scene's "headless" and
 * bw_exile_game_set_headless do. Any other world keeps no screen, and is left as it is. */
BW_NODISCARD BW_API bool bw_world_set_headless(bw_world *world, bool headless, bw_error *error);
BW_API bool bw_world_is_headless(const bw_world *world);

/* Returns that struct, whose address is fixed for the life of `world`. Unless `size` is NULL, sets
 * `*size` to the bytes that hold the state: fewer than the struct's if it is headless. Writing to
 * it counts as changing `world`: keep to the core's rules, or call bw_world_check before the next
 * tick. */
BW_API void *bw_world_state(const bw_world *world, size_t *size);
/* Checks that every field is in range and agrees with the other fields and with the data. The error
 * names the field, its value and its range, or the rule that is broken. */
BW_NODISCARD BW_API bool bw_world_check(const bw_world *world, bw_error *error);
/* Returns the hash of the state that snapshot.h defines. */
BW_API uint64_t bw_world_hash(const bw_world *world);
/* Returns a hash for searches: bw_exile_game_quick_hash for Exile's whole game, and bw_world_hash
 * for the other forms. Do not store its values. */
BW_API uint64_t bw_world_quick_hash(const bw_world *world);

/* Returns the data that `world` runs on, as in a scene's "data": a game's fingerprint, or
 * "built-in". */
BW_API const char *bw_world_fingerprint(const bw_world *world);

/* Return the data for the core's functions, or NULL if `world` is of the other game. It is valid
 * until `world` is freed, assigned to or given a step. */
BW_API const bw_exile_data *bw_world_exile_data(const bw_world *world);
BW_API const bw_elite_data *bw_world_elite_data(const bw_world *world);

/* Returns the name of the type in `slot`, or NULL if `slot` is empty or out of range. */
BW_API const char *bw_world_type_in(const bw_world *world, int slot);

typedef enum bw_report {
    BW_REPORT_TYPES,      /* JSON: every type and its parameters */
    BW_REPORT_MEMORY,     /* JSON: Elite's slots, blocks and heaps by address, and a slot's bytes */
    BW_REPORT_SHIP,       /* JSON: the parameters, wireframe and line heap of the ship in a slot */
    BW_REPORT_MEMORY_MAP, /* text: Elite's slots and memory map */
    BW_REPORT_SOURCE      /* text: which game it runs on, or that the files lack it */
} bw_report;

/* Returns `report`, or NULL if `world` has none such. `slot` may be BW_NO_SLOT. Free it with
 * bw_free. */
BW_API char *bw_world_report(const bw_world *world, bw_report report, int slot);

#ifdef __cplusplus
}
#endif

#endif
