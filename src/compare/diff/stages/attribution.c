/* Tracks which stages of a tick change which values. */
#include "compare/diff/stages/attribution.h"
#include "compare/trace/trace.h"

#include <stdlib.h>
#include <string.h>

static const bw_world *get_scene(const trace_diff *diff) {
    return &diff->sides[diff->attribution->scene_side].replay.world;
}

/* Elite's slot table is a separate group, which is not in a stage's working copy. */
static bool is_tracked(const trace_diff *diff, const column_pair *column, int slot) {
    if (slot == NO_SLOT_ROW)
        return is_world_field(column);
    return column->field->ref.group ==
           diff->known_columns.items[diff->known_columns.slot_column_count - 1].ref.group;
}

static void clear_stage_lines(stage_attribution *attribution) {
    while (attribution->line_count)
        bwi_text_free(&attribution->lines[--attribution->line_count].explanation);
}

static void capture_values(void *context) {
    trace_diff *diff = context;
    const bw_world *world = get_scene(diff);
    int slot_count =
        diff->known_columns.items[diff->known_columns.slot_column_count - 1].ref.group->count;
    clear_stage_lines(diff->attribution);
    for (int slot = 0; slot < MAX_ROWS_PER_TICK;
         slot = slot == slot_count - 1 ? NO_SLOT_ROW : slot + 1)
        for (int i = 0; i < diff->shared_count; i++)
            if (is_tracked(diff, &diff->pairs.items[i], slot))
                diff->attribution->tracked_values[slot][i] = (struct tracked_value){
                    bwi_get_column_value(world, diff->pairs.items[i].field, slot)};
}

static int find_stage(stage_attribution *attribution, const bw_world *world,
                      const bw_event *event) {
    stage_explanation description = bwi_world_explain_stage(world, event);
    text_buffer name = {0};
    bwi_text_append(&name, description.name);
    if (*description.routine)
        bwi_text_printf(&name, " [%s]", description.routine);
    bwi_text_free(&description.sentence);
    int stage = 0;
    while (stage < attribution->stage_count &&
           strcmp(attribution->stage_names[stage].chars, name.chars) != 0)
        stage++;
    if (stage == attribution->stage_count && stage < MAX_STAGES)
        attribution->stage_names[attribution->stage_count++] = name;
    else
        bwi_text_free(&name);
    return stage < MAX_STAGES ? stage : MAX_STAGES - 1;
}

static int add_stage_line(stage_attribution *attribution, const bw_world *world,
                          const bw_event *event, int slot) {
    attribution->lines = bwi_realloc_or_exit(
        attribution->lines, (size_t)(attribution->line_count + 1) * sizeof *attribution->lines);
    struct stage_line *line = &attribution->lines[attribution->line_count++];
    *line = (struct stage_line){slot, find_stage(attribution, world, event)};
    bwi_write_stage_explanation(&line->explanation, world, event);
    return line->stage;
}

static void record_changes(trace_diff *diff, const bw_event *event, int slot) {
    const bw_world *world = get_scene(diff);
    int stage = -1;
    for (int i = 0; i < diff->shared_count; i++) {
        const trace_column *column = diff->pairs.items[i].field;
        if (!is_tracked(diff, &diff->pairs.items[i], slot))
            continue;
        struct tracked_value *tracked = &diff->attribution->tracked_values[slot][i];
        int64_t value =
            slot == NO_SLOT_ROW
                ? bwi_get_column_value(world, column, slot)
                : bwi_field_get_value(column->ref.descriptor, event->subject, column->ref.element);
        if (value == tracked->value)
            continue;
        tracked->value = value;
        stage = stage < 0 ? add_stage_line(diff->attribution, world, event, slot) : stage;
        char *stages = tracked->chain.stages;
        if (!strchr(stages, stage + 1) && strlen(stages) < MAX_CHAIN_LENGTH)
            stages[strlen(stages)] = (char)(stage + 1);
    }
}

static void observe_stage(void *context, const bw_event *event) {
    trace_diff *diff = context;
    if (!get_scene(diff)->is_ticking)
        return;
    if (event->subject && event->slot >= 0 && event->slot < TRACE_MAX_SLOTS)
        record_changes(diff, event, event->slot);
    record_changes(diff, event, NO_SLOT_ROW);
}

bool bwi_begin_attribution(trace_diff *diff, bw_error *error) {
    if (diff->sides[0].is_scene == diff->sides[1].is_scene)
        return SET_OPTION_ERROR(error, diff->options.option_prefix, "each_tick",
                                "needs a trace as one side, and its scene as the other");
    stage_attribution *attribution = diff->attribution = bwi_calloc_or_exit(sizeof *attribution);
    attribution->scene_side = diff->sides[1].is_scene;

    for (int slot = 0; slot < MAX_ROWS_PER_TICK; slot++)
        attribution->tracked_values[slot] =
            bwi_calloc_or_exit((size_t)diff->shared_count * sizeof(struct tracked_value));
    bwi_world_set_listener(&diff->sides[attribution->scene_side].replay.world, LISTENER_CALLER,
                           (world_listener){diff, observe_stage, capture_values});
    return true;
}

static chain_statistics *find_or_add_chain(stage_attribution *attribution,
                                           const stage_chain *chain) {
    for (int i = 0; i < attribution->chain_count; i++)
        if (strcmp(attribution->chains[i].chain.stages, chain->stages) == 0)
            return &attribution->chains[i];
    attribution->chains = bwi_realloc_or_exit(
        attribution->chains, (size_t)++attribution->chain_count * sizeof *attribution->chains);
    attribution->chains[attribution->chain_count - 1] = (chain_statistics){*chain};
    return &attribution->chains[attribution->chain_count - 1];
}

static void write_example(const trace_diff *diff, const column_pair *column, int slot,
                          const cell values[2], chain_statistics *statistics) {
    const stage_attribution *attribution = diff->attribution;
    text_buffer *out = &statistics->example;
    bwi_text_printf(out, "%.60s at ", column->name);
    bwi_add_row_key(out, (row_key){diff->tick, slot});
    for (int side = 0; side < 2; side++) {
        bwi_text_append(out, side ? ", " : ": ");
        bwi_add_side_value(out, &diff->sides[side], -1, &values[side]);
    }
    bwi_text_append_char(out, '\n');
    for (int i = 0; i < attribution->line_count; i++) {
        const struct stage_line *line = &attribution->lines[i];
        if (line->slot == slot && strchr(statistics->chain.stages, line->stage + 1))
            bwi_text_append(out, line->explanation.chars);
    }
}

void bwi_attribute_value(trace_diff *diff, const column_pair *column, int slot,
                         const cell values[2]) {
    stage_attribution *attribution = diff->attribution;
    slot = is_world_field(column) ? NO_SLOT_ROW : slot;
    struct tracked_value *tracked = &attribution->tracked_values[slot][column - diff->pairs.items];
    if (diff->tick == 0 || !attribution->starts_from_trace ||
        (tracked->is_counted && is_world_field(column)))
        return;
    tracked->is_counted = true;
    chain_statistics *statistics = find_or_add_chain(attribution, &tracked->chain);
    statistics->value_count++;
    if (values && !statistics->mismatch_count++)
        write_example(diff, column, slot, values, statistics);
}

void bwi_attribution_free(stage_attribution *attribution) {
    if (!attribution)
        return;
    clear_stage_lines(attribution);
    free(attribution->lines);
    for (int i = 0; i < attribution->stage_count; i++)
        bwi_text_free(&attribution->stage_names[i]);
    for (int i = 0; i < attribution->chain_count; i++)
        bwi_text_free(&attribution->chains[i].example);
    free(attribution->chains);
    for (int slot = 0; slot < MAX_ROWS_PER_TICK; slot++)
        free(attribution->tracked_values[slot]);
    free(attribution);
}
