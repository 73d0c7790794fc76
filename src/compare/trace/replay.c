#include "compare/trace/replay.h"

bool bwi_replay_open(replay *scene_replay, const char *name, long first_line,
                     const text_buffer *source, const struct game_set *games, bw_error *error) {
    *scene_replay = (replay){0};
    scene_replay->root = bwi_scene_parse(&scene_replay->world, name, first_line,
                                         bwi_text_get_string(source), source->length, games, error);
    scene_replay->step = bwi_json_get_first_child(bwi_json_get_member(scene_replay->root, "steps"));
    return scene_replay->root != nullptr;
}

void bwi_replay_close(replay *scene_replay) {
    bwi_world_destroy(&scene_replay->world);
    bwi_json_free(scene_replay->root);
    *scene_replay = (replay){0};
}

tick_rows bwi_replay_get_rows(const replay *scene_replay) {
    tick_rows rows = {.tick = (int64_t)scene_replay->world.ticks_run};
    int slots[TRACE_MAX_SLOTS];
    for (int count = bwi_list_row_slots(&scene_replay->world, slots); count--;)
        rows.has_row[slots[count] == BW_NO_SLOT ? NO_SLOT_ROW : slots[count]] = true;
    return rows;
}

bool bwi_replay_advance(replay *scene_replay, tick_rows *rows, bw_error *error) {
    bw_world *current = &scene_replay->world;
    uint64_t previous_tick = current->ticks_run;
    current->tick_limit = previous_tick + 1;
    while (scene_replay->step && current->ticks_run == previous_tick) {
        int64_t ticks = bwi_json_read_int(bwi_json_get_member(scene_replay->step, "tick"), 0,
                                          SCENE_MAX_TICKS, 0);

        if (!bwi_scene_run_step(current, scene_replay->step, nullptr, nullptr))
            return bwi_json_check_error(scene_replay->root, error);
        scene_replay->has_final_steps = current->ticks_run == previous_tick;
        if (current->is_over ||
            current->ticks_run - scene_replay->step_start_tick == (uint64_t)ticks) {
            scene_replay->step = scene_replay->step->next;
            scene_replay->step_start_tick = current->ticks_run;
        }
    }
    *rows = current->ticks_run > previous_tick ? bwi_replay_get_rows(scene_replay)
                                               : (tick_rows){true, rows->tick};
    return true;
}

typedef struct explanation_context {
    const bw_world *source;
    int slot;
    text_buffer *out;
} explanation_context;

static void explain_stage(void *context, const bw_event *event) {
    const explanation_context *explanation = context;
    if (explanation->source->is_ticking &&
        explanation->source->ticks_run + 1 == explanation->source->tick_limit &&
        (explanation->slot == BW_NO_SLOT || event->slot == explanation->slot ||
         event->slot == BW_NO_SLOT))
        bwi_write_stage_explanation(explanation->out, explanation->source, event);
}

void bwi_replay_explain_tick(replay *scene_replay, int64_t tick, int slot, text_buffer *out) {
    bw_observer observer = {explain_stage, &(explanation_context){&scene_replay->world, slot, out}};
    bw_world_observe(&scene_replay->world, &observer);
    scene_replay->world.tick_limit = (uint64_t)tick;
    bw_error error;
    if (!bwi_scene_run(&scene_replay->world, scene_replay->root, nullptr, nullptr) &&
        !bwi_json_check_error(scene_replay->root, &error))
        bwi_text_printf(out, "  %s\n", error.message);
    bw_world_observe(&scene_replay->world, nullptr);
}
