/* The definition of bw_world, and the operations that differ between the two games. */
#ifndef BEEBWORLD_WORLD_WORLD_H
#define BEEBWORLD_WORLD_WORLD_H

#include "beebworld/kit.h"
#include "core/state/snapshot.h"
#include "original/loader/game_set.h"
#include "util/json/json.h"
#include "util/json/writer.h"
#include "world/debug_info.h"
#include "world/key_sequence.h"

#include <stdatomic.h>

/* Public functions accept NULL for `error`. */
#define OR_DISCARD(error) ((error) ? (error) : &(bw_error){{0}})

#define NO_TICK_LIMIT UINT64_MAX
#define BUILT_IN_DATA "built-in"

enum { MAX_SAVE_EXTRAS_SIZE = 76, FORM_COUNT = BW_FORM_ELITE_GAME + 1 };

typedef struct world_ops world_ops;
typedef struct warning_queue warning_queue;
typedef struct run_log_chunk run_log_chunk;

/* Callbacks that follow a world's ticks and steps. Any member may be NULL. */
typedef struct world_listener {
    void *context;
    void (*on_stage)(void *context, const bw_event *event);
    void (*before_change)(void *context); /* called before each tick and each other step */
    void (*free_context)(void *context);  /* called when the listener is replaced */
    void (*after_tick)(void *context);    /* needs one of on_stage and before_change */
} world_listener;

/* Listeners are called in this order. */
typedef enum listener_id : uint8_t {
    LISTENER_ORIGINAL,   /* bw_world_attach_original */
    LISTENER_DEBUG_INFO, /* BW_KEEP_FINDINGS */
    LISTENER_AUDIO,      /* bw_audio_new */
    LISTENER_CALLER,     /* bw_world_observe */
    LISTENER_COUNT
} listener_id;

/* What a world and its copies share besides `setup`, and the reference count of both. */
typedef struct world_shared {
    atomic_size_t reference_count;
    char *note, *schema; /* the scene's "note" and "$schema", or NULL */
} world_shared;

/* The position within a `tick` step that tick_limit has interrupted. */
typedef struct tick_step_cursor {
    const json *step;     /* NULL if no step is interrupted */
    key_run run;          /* the current keys, and their remaining ticks */
    const char *sequence; /* the unread part of the step's "key_sequence" */
} tick_step_cursor;

/* A world is either allocated by bwi_world_parse or bw_world_copy, or initialised in the caller's
 * memory by bwi_scene_read. The latter is quicker to create, but cannot be copied and has no
 * `root`. */
struct bw_world {
    const world_ops *ops;
    const game_set *games;  /* the user's games, or NULL */
    const game_image *game; /* the image that it runs on; NULL for built-in data */
    void *state;            /* the whole-game struct: all that ticks change, copied by memcpy */
    void *setup;            /* level data, patches and blueprints, shared between copies */
    /* The bytes of its saved game or commander that `state` does not hold. */
    uint8_t save_extras[MAX_SAVE_EXTRAS_SIZE];
    size_t save_extras_size;
    bool behaviour;
    uint64_t keys;         /* the current input: bit n is key_names[n] */
    bw_timing timing;      /* the current input's timing */
    uint64_t ticks_run;    /* since the scene was read */
    uint64_t tick_limit;   /* no step runs a tick once ticks_run has reached this */
    uint32_t tick_in_step; /* counts from 0 within a `tick` step */
    bool is_ticking;       /* a tick, not another step, is in progress */
    bool is_over;          /* the last tick ended the run */
    uint8_t format;        /* the scene format that it was read in, and is written in */
    bw_form form;
    uint32_t valid_keys;                      /* the mask of all of its keys */
    unsigned keep_flags;                      /* of bw_keep */
    uint8_t fingerprint[BW_FINGERPRINT_SIZE]; /* of its data */
    text_buffer events;                       /* for bw_world_events */
    warning_queue *warnings;                  /* NULL unless warnings are kept */
    run_log_chunk *run_log;                   /* the latest chunk; NULL unless the run is kept */
    key_run pending_run;                      /* the ticks that are not yet in run_log */
    const bw_observer *observer;              /* passed to the core; NULL if there is no listener */
    world_listener listeners[LISTENER_COUNT];

    /* bw_world_tick does not use the members from here on unless there is a listener. */
    bw_observer dispatcher; /* calls the listeners; `observer` points here */
    world_shared *shared;   /* NULL if the world cannot be copied */
    game_set
        *embedded_games;  /* the games in the file that it was opened from, if it runs on them */
    char *name;           /* of the scene, for errors */
    json *root;           /* the scene that it was opened from; NULL in a copy */
    uint64_t scene_ticks; /* the total of that scene's `tick` steps */
    uint64_t initial_hash;
    bool scene_steps_run; /* bw_world_run has been called */
    bool edited;          /* a step other than `tick` has succeeded */
    tick_step_cursor cursor;
    slot_debug_info debug_info[DEBUG_INFO_SLOTS];
};

/* The explanation of one stage of a tick. */
typedef struct stage_explanation {
    const char *name;               /* such as "buoyancy" */
    const char *routine;            /* the original's routine */
    unsigned address;               /* of that routine, in this edition or version; 0 if unknown */
    const char *const *value_names; /* BW_EVENT_VALUES names; NULL for an unused value */
    text_buffer sentence;           /* what the stage did, with its values and carry */
} stage_explanation;

/* A step other than `tick`. `run` reads `argument` and writes the members of the step's result to
 * `result`, which may be NULL. It reports an error with bwi_json_set_error, and then changes
 * nothing.
 */
typedef struct step_handler {
    const char *name;
    void (*run)(bw_world *world, json *argument, json_writer *result);
    bool changes_setup; /* only such a step may write to `setup` */
} step_handler;

/* The operations of one game. A function marked optional may be NULL. */
struct world_ops {
    const char *name; /* the value of "world" */
    size_t state_size, setup_size;
    const step_handler *steps;    /* ends with a zeroed entry */
    const char *const *key_names; /* ends with NULL */
    const layout *full_game_layout;
    bool can_save_any_state;   /* its scenes store every field, so any valid state can be saved */
    const field_group *timing; /* the members of bw_timing that it uses */

    /* Reads the game's own keys into the zeroed `state` and `setup`. Reports errors with
     * bwi_json_set_error; the caller checks for unknown keys. Must be thread-safe. */
    void (*read)(bw_world *world, json *root);
    void (*write)(const bw_world *world, json_writer *out);
    /* Frees whatever `read` allocated, even if it failed. */
    void (*free_setup)(bw_world *world);
    /* Returns a copy of `setup` that can be changed. Required if any step has `changes_setup`. */
    void *(*copy_setup)(const bw_world *world);
    /* Optional. Fills the caches in `setup` that ticks would otherwise fill on demand. */
    void (*precompute)(bw_world *world);

    /* Returns false and sets `error` if the state cannot be ticked with the current keys. */
    bool (*check_tick)(const bw_world *world, bw_error *error);
    /* Runs one tick with the current input, and appends to the array `events`, which may be NULL.
     * Returns false if the run is over. */
    bool (*tick)(bw_world *world, json_writer *events);
    /* Optional. Returns whether the state is that of a finished run. */
    bool (*has_ended)(const bw_world *world);
    /* Returns why `tick` returned false, such as "the player has docked". */
    const char *(*get_end_reason)(const bw_world *world);
    /* Optional. Adds warnings. `trigger` is the scene's root before its steps, the step that has
     * just run, or NULL after a tick. */
    void (*update_warnings)(bw_world *world, json *trigger);
    /* Optional. Copies the values of `event` that overlays draw into `debug_info`. */
    void (*record_debug_info)(void *debug_info, const bw_event *event);

    /* Optional. Returns false and sets `error` if a state that satisfies its layout contradicts
     * `setup`. */
    bool (*check_state)(const bw_world *world, bw_error *error);
    /* Returns the layout of `state`: the small world's, the whole game's or a headless game's. */
    const layout *(*get_layout)(const bw_world *world);
    /* Returns the name of Exile's edition or Elite's version. */
    const char *(*get_edition)(const bw_world *world);
    /* Returns the name of the type in `slot`, or NULL if `slot` is empty or out of range. */
    const char *(*get_slot_type_name)(const bw_world *world, int slot);
    /* Returns the number of the type called `name`, or -1. */
    int (*find_type_number)(const bw_world *world, const char *name);
    /* Fills in `explanation`, whose sentence is empty. Called while `event` is being observed. */
    void (*explain)(const bw_world *world, const bw_event *event, stage_explanation *explanation);
    /* As bw_world_notice. */
    const char *(*get_notice)(const bw_world *world);
    /* Writes every type and its parameters, as members that are each an array of flat objects with
     * the same keys. */
    void (*list_types)(const bw_world *world, json_writer *out);
};

/* Ends with NULL. */
extern const world_ops *const bwi_all_world_ops[];

typedef union any_state {
    bw_exile_game exile;
    bw_elite_game elite;
} any_state;

/* Describes a bw_form. */
typedef struct form_descriptor {
    const world_ops *ops;
    const layout *state_layout;
    size_t size;
    uint8_t snapshot_kind;
} form_descriptor;

extern const form_descriptor bwi_form_descriptors[FORM_COUNT];

/* A headless game has a layout of its own, but the form of any other. */
static inline bool have_same_form(const layout *a, const layout *b) {
    return a == b || (a->inner && a->inner == b->inner);
}

/* Returns how many bytes of world->state a copy needs: state_size, unless it is headless. */
size_t bwi_world_get_state_size(const bw_world *world);

/* Allocates a world from the scene `source`, which is JSON in UTF-8. `name` is for errors. */
[[nodiscard]] bw_world *bwi_world_parse(const char *name, const text_buffer *source,
                                        const game_set *games, bw_error *error);
/* Frees everything that `world` owns, but not `world` itself. It may be zeroed. */
void bwi_world_destroy(bw_world *world);
/* Gives `world` a `setup` that no copy shares. */
void bwi_world_unshare_setup(bw_world *world);

/* Returns whether world->root, without its steps, still describes the state. */
bool bwi_world_is_unchanged(const bw_world *world);
/* Fails if the caller has copied in a state that was made on other data. */
[[nodiscard]] bool bwi_world_check_fingerprint(const bw_world *world, bw_error *error);
/* Fails unless the state is valid in `state_layout`, has that layout, and agrees with `setup`. */
[[nodiscard]] bool bwi_world_check_state(const bw_world *world, const layout *state_layout,
                                         bw_error *error);

/* Replaces the listener `id`. A zeroed `listener` removes it. */
void bwi_world_set_listener(bw_world *world, listener_id id, world_listener listener);
/* Calls each listener's before_change. */
static inline void world_notify_before_change(const bw_world *world) {
    for (const world_listener *listener = world->listeners;
         world->observer && listener < world->listeners + LISTENER_COUNT; listener++)
        if (listener->before_change)
            listener->before_change(listener->context);
}

/* Runs `ticks` ticks with the current input, or fewer if the run ends. tick_in_step counts on from
 * its value. `events` and `watcher` may be NULL. Returns false if `watcher` stopped the run. */
bool bwi_world_run_ticks(bw_world *world, uint64_t ticks, json_writer *events,
                         const bw_watcher *callbacks);

/* Returns the explanation of `event`, whose sentence the caller frees. Call it while `event` is
 * being observed. */
stage_explanation bwi_world_explain_stage(const bw_world *world, const bw_event *event);

/* Returns the bw_place of `location`, which is in `state_layout`. */
bw_place bwi_make_field_ref(const layout *state_layout, const field_location *location);

/* Returns the game set of `games`, or NULL if that is NULL. */
const game_set *bwi_get_game_set(const bw_games *games);

#endif
