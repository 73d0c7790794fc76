/* Finds the stage of a tick at which the engine and the original diverge. */
#include "compare/lockstep/exile/original.h"
#include "core/exile/game/fields.h"
#include "core/exile/game/game.h"

#include <stdlib.h>
#include <string.h>

enum { DRAW_INPUTS = 2 * 256 }; /* each input byte, with each carry */
enum { MAX_CHECKPOINTS = 3 * BW_EXILE_SLOTS + 1, MAX_DRAWS = 4096, MAX_REPORTED_DRAWS = 12 };

enum {
    GENERATOR = 0x25b6,
    AFTER_ROUTINE = 0x1cc7,
    AFTER_STORE = 0x1e0b,
    AFTER_TURN = 0x1e43,
    CURRENT_SLOT = 0xaa
};

/* The whole state part of the way through a tick, with the working copy in its slot. */
typedef struct checkpoint {
    int stage, slot;
    unsigned draw_count; /* random draws that the original has made so far */
    bw_exile_game state;
} checkpoint;

typedef struct random_draw {
    uint16_t caller;
    uint8_t input_byte;
    bool carry;
} random_draw;

typedef struct tick_log {
    checkpoint checkpoints[MAX_CHECKPOINTS];
    random_draw draws[MAX_DRAWS];
    const game_host *host;
    unsigned checkpoint_count, draw_count;
} tick_log;

static bw_exile_game *add_checkpoint(tick_log *log, int stage, int slot) {
    log->checkpoint_count += log->checkpoint_count < MAX_CHECKPOINTS;
    checkpoint *added = &log->checkpoints[log->checkpoint_count - 1];
    added->stage = stage;
    added->slot = slot;
    added->draw_count = log->draw_count;
    return &added->state;
}

static void record_engine_stage(void *context, const bw_event *event) {
    if (event->stage != BW_EXILE_STAGE_ROUTINE && event->stage != BW_EXILE_STAGE_STORE &&
        event->stage != BW_EXILE_STAGE_DRAW)
        return;
    const exile_update *update =
        (const void *)((const char *)event->subject - offsetof(exile_update, object));
    bw_exile_game *state = add_checkpoint(context, event->stage, event->slot);
    *state = *update->game;
    exile_save_scratch(update, &state->leftovers);
    if (event->stage == BW_EXILE_STAGE_ROUTINE) {
        bw_exile_object *object = &state->world.objects[event->slot];
        *object = update->object;
        object->target = (object->target & ~EXILE_TARGET_SLOT) | update->target_slot;
    }
}

static cpu_action record_original_stage(cpu *processor, void *context) {
    tick_log *log = context;
    int slot = processor->memory[CURRENT_SLOT] % BW_EXILE_SLOTS;
    int stage = processor->pc == bwi_game_host_translate_address(log->host, AFTER_ROUTINE)
                    ? BW_EXILE_STAGE_ROUTINE
                : processor->pc == bwi_game_host_translate_address(log->host, AFTER_STORE)
                    ? BW_EXILE_STAGE_STORE
                    : BW_EXILE_STAGE_DRAW;
    bool had_turn =
        log->checkpoint_count && log->checkpoints[log->checkpoint_count - 1].slot == slot;
    if (stage == BW_EXILE_STAGE_DRAW && !had_turn)
        return CPU_CONTINUE;
    bw_exile_game *state = add_checkpoint(log, stage, slot);
    bwi_exile_read_game_memory(state, log->host->image->id, processor->memory);
    if (stage == BW_EXILE_STAGE_ROUTINE)
        state->world.objects[slot] = bwi_exile_read_working_copy(processor->memory);
    return CPU_CONTINUE;
}

static cpu_action record_draw(cpu *processor, void *context) {
    tick_log *log = context;
    uint16_t caller =
        (uint16_t)(bwi_cpu_read_word(processor, (uint16_t)(0x101 + processor->s)) - 2);
    if (log->draw_count < MAX_DRAWS)
        log->draws[log->draw_count++] = (random_draw){caller, processor->a, processor->carry};
    return CPU_CONTINUE;
}

static void trace_original_tick(game_host *game, const bw_exile_game *previous_state,
                                exile_input input, tick_log *log) {
    static const uint16_t stages[] = {AFTER_ROUTINE, AFTER_STORE, AFTER_TURN};
    *(bw_exile_game *)game->state = *previous_state;
    game->fault = nullptr;
    log->host = game;
    bwi_exile_host_load_game(game);
    bwi_cpu_set_trap(&game->cpu, bwi_game_host_translate_address(game, GENERATOR), record_draw,
                     log);
    for (size_t n = 0; n < COUNT_OF(stages); n++)
        bwi_cpu_set_trap(&game->cpu, bwi_game_host_translate_address(game, stages[n]),
                         record_original_stage, log);
    bwi_exile_host_tick_game(game, input);
    exile_read_original_game(game, add_checkpoint(log, BW_EXILE_STAGE_EVENTS, BW_NO_SLOT));
    bwi_cpu_clear_trap(&game->cpu, bwi_game_host_translate_address(game, GENERATOR));
    for (size_t n = 0; n < COUNT_OF(stages); n++)
        bwi_cpu_clear_trap(&game->cpu, bwi_game_host_translate_address(game, stages[n]));
}

static void trace_engine_tick(const bw_exile_game *game, const bw_exile_data *data,
                              exile_input input, tick_log *log) {
    bw_exile_game copy = *game;
    (void)bw_exile_game_tick_timed(&copy, data, input.keys, &input.timing,
                                   &(bw_observer){record_engine_stage, log});
    *add_checkpoint(log, BW_EXILE_STAGE_EVENTS, BW_NO_SLOT) = copy;
}

static bool is_same_generator(const bw_exile_world *a, const bw_exile_world *b) {
    return memcmp(a->random, b->random, sizeof a->random) == 0;
}

/* Whether `draws`, with `input` in place of the first one's, would give the generator of
 * `actual`. */
static bool is_explained_by_input(bw_exile_world world, const random_draw *draws, unsigned count,
                                  unsigned input, const bw_exile_world *actual) {
    exile_advance_generator(&world, (uint8_t)(input >> 1), input & 1);
    for (unsigned n = 1; n < count; n++)
        exile_advance_generator(&world, draws[n].input_byte, draws[n].carry);
    return is_same_generator(&world, actual);
}

static void report_draws(bw_exile_world world, const random_draw *draws, unsigned count,
                         const bw_exile_world *actual, text_buffer *report) {
    bwi_text_printf(report, "\n  the original drew %u random numbers in that stage", count);
    for (unsigned n = 0; n < count; n++) {
        if (is_same_generator(&world, actual))
            bwi_text_append(report, "\n    (the engine stopped here)");
        unsigned input = 0;
        while (input < DRAW_INPUTS &&
               !is_explained_by_input(world, draws + n, count - n, input, actual))
            input++;
        if (n < MAX_REPORTED_DRAWS || input < DRAW_INPUTS)
            bwi_text_printf(report, "\n    at &%04x, fed &%02x with carry %d", draws[n].caller,
                            draws[n].input_byte, draws[n].carry);
        if (input < DRAW_INPUTS)
            bwi_text_printf(report, "; the engine behaves as if fed &%02x with carry %u",
                            input >> 1, input & 1);
        exile_advance_generator(&world, draws[n].input_byte, draws[n].carry);
    }
}

static void report_stage(const checkpoint *point, const bw_exile_game *previous_state,
                         text_buffer *report) {
    const char *stage = point->stage == BW_EXILE_STAGE_ROUTINE ? "its physics and routine"
                        : point->stage == BW_EXILE_STAGE_STORE ? "the end of its turn"
                                                               : "drawing it";
    if (point->slot == BW_NO_SLOT)
        bwi_text_append(report, "\n  first in the world's events: ");
    else
        bwi_text_printf(report, "\n  first in slot %d (%s), in %s: ", point->slot,
                        bw_exile_type_name(previous_state->world.objects[point->slot].type), stage);
}

void bwi_exile_diagnose_difference(game_host *game, const bw_exile_game *previous_state,
                                   const bw_exile_data *data, exile_input input,
                                   text_buffer *report) {
    tick_log *actual = bwi_calloc_or_exit(sizeof *actual),
             *expected = bwi_calloc_or_exit(sizeof *expected);
    trace_engine_tick(previous_state, data, input, actual);
    trace_original_tick(game, previous_state, input, expected);

    const bw_exile_game *last_equal_state = previous_state;
    unsigned n = 0, draw_count = 0;
    field_location differing_field;
    for (; n < actual->checkpoint_count && n < expected->checkpoint_count; n++) {
        if (bwi_layout_find_difference(&bwi_exile_game_layout, &actual->checkpoints[n].state,
                                       &expected->checkpoints[n].state, &differing_field))
            break;
        last_equal_state = &expected->checkpoints[n].state;
        draw_count = expected->checkpoints[n].draw_count;
    }
    if (n < actual->checkpoint_count && n < expected->checkpoint_count) {
        const checkpoint *actual_point = &actual->checkpoints[n],
                         *expected_point = &expected->checkpoints[n];
        report_stage(expected_point, last_equal_state, report);
        bwi_describe_first_difference(&bwi_exile_game_layout, &actual_point->state,
                                      &expected_point->state, report);
        if (!is_same_generator(&actual_point->state.world, &expected_point->state.world))
            report_draws(last_equal_state->world, expected->draws + draw_count,
                         expected_point->draw_count - draw_count, &actual_point->state.world,
                         report);
    } else {
        bwi_text_append(
            report, "\n  they agree when restarted from the engine's state, so the original has "
                    "state that the engine lacks");
    }
    free(actual);
    free(expected);
}
