/* The bubble's fuzzed states, extended for drawing. They need no game and no 6502. */
#ifndef BEEBWORLD_COMPARE_LOCKSTEP_ELITE_DRAW_CASES_H
#define BEEBWORLD_COMPARE_LOCKSTEP_ELITE_DRAW_CASES_H

#include "compare/lockstep/elite/bubble/cases.h"
#include "core/elite/draw/draw.h"
#include "original/memory_map/elite/blueprints.h"

enum { ELITE_DRAW_FRAMES = 2 };

/* It has pointers into itself, so it must not be copied. */
typedef struct elite_draw_case {
    bw_elite_bubble bubble;
    bw_elite_data data; /* a type with no model uses the game's */
    bw_elite_blueprint custom_blueprint;
    elite_stored_model custom_model;
    uint8_t frame_count;        /* the NES's, for the sun */
    unsigned drawn_frame_count; /* the second erases the first */
    int32_t drift[AXIS_COUNT];  /* of every ship, between frames */
} elite_draw_case;

/* `bubble_case` is the case `index` of `options`. Unless `uses_game_models`, all the models are
 * built-in. */
void bwi_elite_make_draw_case(const elite_case_options *options, uint64_t index,
                              const elite_case *bubble_case, bool uses_game_models,
                              elite_draw_case *test_case);

/* Appends `test_case` to `line` as a scene. A type with no model in the case uses the game's. */
void bwi_elite_write_draw_case_scene(const elite_draw_case *test_case, text_buffer *line);

/* Moves `ship` to its position in `frame`. */
void bwi_elite_apply_drift(const elite_draw_case *test_case, unsigned frame, bw_elite_ship *ship);

/* The result of drawing one slot. */
typedef struct elite_slot_draw_result {
    uint32_t stroke_count;
    uint64_t stroke_hash_sum; /* independent of their order */
    uint64_t points_hash;     /* of XX3 */
    uint8_t divisor;
    bool has_blip;
    bw_elite_blip blip;
} elite_slot_draw_result;

/* The result of drawing a case. */
typedef struct elite_draw_result {
    bw_elite_bubble bubble;
    elite_slot_draw_result slots[ELITE_DRAW_FRAMES][BW_ELITE_SLOTS];
    bw_elite_screen screen;
} elite_draw_result;

void bwi_elite_init_draw_result(elite_draw_result *result, const elite_draw_case *test_case);
void bwi_elite_count_stroke(elite_slot_draw_result *slot, const uint8_t line[4], bool span);
uint64_t bwi_elite_hash_points(const elite_point points[BW_ELITE_MAX_VERTICES]);

/* Whether the comparison draws `slot`. Starting an explosion belongs to the comparison of
 * flight. */
bool bwi_elite_is_drawn(const bw_elite_bubble *bubble, unsigned slot);

/* `result` must be initialised. `data` is the case's, with the game's models filled in. */
void bwi_elite_draw_case_on_engine(const elite_draw_case *test_case, const bw_elite_data *data,
                                   elite_draw_result *result);

uint64_t bwi_elite_hash_draw_result(const void *state);

#endif
