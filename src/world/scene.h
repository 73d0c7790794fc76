/* Scenes, the JSON form of a world: reading them, writing them and running their steps. */
#ifndef BEEBWORLD_WORLD_SCENE_H
#define BEEBWORLD_WORLD_SCENE_H

#include "world/world.h"

enum { SCENE_FORMAT = 2, SCENE_MAX_TICKS = BW_MOST_TICKS };

/* The values that absent keys take. They are all that differs between scene formats. */
typedef struct scene_defaults {
    bool sound;  /* Elite's "flight": {"sound": ...} */
    bool flight; /* an Elite scene with neither "flight" nor "start" is a flight */
} scene_defaults;

scene_defaults bwi_get_scene_defaults(unsigned format, bw_elite_version version);

/* Initialises `world` from the scene `root`, and validates but does not run its steps. Free it with
 * bwi_world_destroy. After a failure the error is in `root`, and there is nothing to free. */
bool bwi_scene_read(bw_world *world, json *root, const game_set *games);
/* As bwi_scene_read, from text that begins on `first_line` of the file `name`. Returns the
 * document, which the caller frees, or NULL. */
[[nodiscard]] json *bwi_scene_parse(bw_world *world, const char *name, long first_line,
                                    const char *bytes, size_t size, const game_set *games,
                                    bw_error *error);
/* Sets world->game to the image of `id` among its games, or to NULL for the built-in data. Fails
 * unless "data" in `root` is absent or names that. `title` and `data_noun` are such as "Exile" and
 * "map". */
void bwi_scene_select_game(bw_world *world, json *root, game_id id, const char *title,
                           const char *data_noun);

/* Writes the state as members of the current object. */
void bwi_scene_write(const bw_world *world, json_writer *out);
/* Returns the state as a document, which the caller frees. */
[[nodiscard]] json *bwi_scene_to_json(const bw_world *world, bw_error *error);
/* Initialises `copy` by writing `world` and reading the result. */
[[nodiscard]] bool bwi_scene_round_trip(const bw_world *world, bw_world *copy, bw_error *error);

/* Writes the first keys of a test case's scene. Test cases are in format 1, so that a seed gives
 * the same vectors in every release. */
void bwi_scene_write_case_header(const world_ops *ops, json_writer *out, bool behaviour);
/* Appends a `tick` step to the array `steps`. `keys` and `timing` may be NULL. */
void bwi_scene_write_ticks(const world_ops *ops, json_writer *steps, uint32_t ticks,
                           const uint32_t *keys, const bw_timing *timing);
/* Begins an entry of the array `events` with its common keys. The caller ends the object. */
void bwi_scene_begin_event(const bw_world *world, json_writer *events, const char *name, int slot);

/* Returns `events`, or NULL if it is NULL or has more than `max_size` bytes. The first tick of a
 * step that has no room lists the event "unlisted". */
json_writer *bwi_scene_limit_events(const bw_world *world, json_writer *events, size_t max_size);

/* Reads a `tick` step's "timing". `value` may be NULL. */
bw_timing bwi_scene_read_timing(const world_ops *ops, json *value);
/* Writes the member "timing", unless `timing` is zero. */
void bwi_scene_write_timing(const world_ops *ops, json_writer *out, const bw_timing *timing);

/* The step {"set": {"objects[3].vx": 12}}, which both games have. */
extern const step_handler bwi_set_step;

/* Validates the name of each of `steps`, and all of each `tick` step. Returns their total ticks. */
uint64_t bwi_scene_check_steps(const world_ops *ops, json *steps);
/* Runs `step`, and appends its result to the array `results`. If tick_limit interrupts a `tick`
 * step, the next call with that `step` resumes it. `results` and `watcher` may be NULL. Returns
 * false if `watcher` stopped the run, or on an error, which is in `step`. */
bool bwi_scene_run_step(bw_world *world, json *step, json_writer *results,
                        const bw_watcher *callbacks);
/* Runs the steps of `root` as bwi_scene_run_step does. With a tick_limit it runs exactly that far:
 * it stops early, or continues after the last step with no keys held. */
bool bwi_scene_run(bw_world *world, json *root, json_writer *results, const bw_watcher *callbacks);
/* As bw_run_scene, but appends the outcome to `out`. */
[[nodiscard]] bool bwi_scene_run_text(const char *name, long first_line, const char *bytes,
                                      size_t size, const game_set *games, text_buffer *out,
                                      bw_error *error);

typedef struct built_in_scene {
    const char *name, *source;
} built_in_scene;

/* The files of scenes/, compiled in. Ends with a zeroed entry. */
extern const built_in_scene bwi_built_in_scenes[];

/* Copies the keys of `root`, the scene that `world` was opened from, except `excluded_keys`, a
 * list that ends with NULL. Exile's
 * "edition" is that of `world`, which the game files or the caller may have chosen. An enhanced
 * edition that `root` does not name is added only if `is_record`, so that a run replays on any
 * copy. */
void bwi_scene_copy_keys(const bw_world *world, const json *root, const char *const *excluded_keys,
                         bool is_record, json_writer *out);

#endif
