/* Running and loading scenes in tests. */
#ifndef BEEBWORLD_TEST_SCENES_H
#define BEEBWORLD_TEST_SCENES_H

#include "beebworld/kit.h"
#include "world/scene.h"

/* Runs `source` as a scene called test.json, and returns its outcome or its error message. The text
 * is valid until the end of the next call, so it may be that call's `source`. */
const char *run_scene(const char *source);
/* Returns what the last call of run_scene returned. */
const char *get_last_outcome(void);

/* Initialises `world` from `source`, or fails the test. The caller frees `world` with
 * bwi_world_destroy, and the document that is returned. */
json *load_scene(bw_world *world, const char *source);

/* Returns a copy of `source` with double quotes for single. The caller frees it. */
char *replace_single_quotes(const char *source);
/* Opens `source`, which may have single quotes for double, or fails the test. */
bw_world *parse_test_world(const char *source);
/* Runs `step` in `world`, or fails the test. */
void assert_step_succeeds(bw_world *world, const char *step);

/* Returns the JSON of the built-in scene `name`. */
const char *get_built_in_source(const char *name);

#endif
