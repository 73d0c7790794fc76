/* Runs a case on the engine, either to explain it or to collect its features. */
#include "compare/diff/answers/check.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct case_runner {
    value_recorder recorder; /* first, so that record_value can cast it */
    const answer_check *check;
    replay case_replay;
    text_buffer *out; /* NULL when collecting features */
    int slot;         /* to explain; BW_NO_SLOT for all */
    feature_set *features;
    size_t case_index;
} case_runner;

/* The feature's name is `prefix`, `subject` and `suffix` joined. */
static feature *set_feature(case_runner *runner, bool is_event, int32_t value, const char *prefix,
                            const char *subject, const char *suffix) {
    text_buffer *name = &runner->features->name_buffer;
    bwi_text_clear(name);
    bwi_text_append(name, prefix);
    bwi_text_append(name, subject);
    bwi_text_append(name, suffix);
    feature *entry = bwi_find_or_add_feature(runner->features, bwi_text_get_string(name), is_event);
    entry->values[runner->case_index] = value;
    return entry;
}

static void record_value(value_recorder *recorder, const char *name, int32_t value,
                         const char *meaning) {
    case_runner *runner = (case_runner *)recorder;
    if (runner->out)
        bwi_text_printf(runner->out, "  %14s = %-6d %s\n", name, (int)value, meaning);
    else
        set_feature(runner, false, value, "", name, "");
}

/* In a routine each stage runs once, so its values are features too. */
static void set_stage_features(case_runner *runner, const bw_event *event) {
    const bw_world *current = &runner->case_replay.world;
    stage_explanation description = bwi_world_explain_stage(current, event);
    set_feature(runner, true, 1, "the stage \"", description.name, "\" runs");
    for (int i = 0; runner->check->routine && i < BW_EVENT_VALUES && description.value_names[i];
         i++)
        set_feature(runner, false, event->values[i], description.name, "'s ",
                    description.value_names[i]);
    bwi_text_free(&description.sentence);
}

static void observe_stage(void *context, const bw_event *event) {
    case_runner *runner = context;
    bw_event adjusted = *event;
    adjusted.slot = runner->check->routine ? BW_NO_SLOT : event->slot;
    if (!runner->out)
        set_stage_features(runner, event);
    else if (runner->slot == BW_NO_SLOT || adjusted.slot == runner->slot ||
             adjusted.slot == BW_NO_SLOT)
        bwi_write_stage_explanation(runner->out, &runner->case_replay.world, &adjusted);
}

/* A routine's stages are explained as those of an empty scene. */
static void case_runner_init(case_runner *runner, const answer_check *check) {
    *runner = (case_runner){{record_value, {observe_stage, runner}}, check, .slot = BW_NO_SLOT};
    if (!check->routine)
        return;
    char source[64];
    bw_error ignored;
    snprintf(source, sizeof source, "{\"world\":\"%s\",\"behaviour\":false}",
             bwi_get_source_world(check->routine)->name);
    (void)bwi_open_template_scene(&runner->case_replay, source, nullptr, &ignored);
}

static void run_routine(case_runner *runner, const test_case *current_case) {
    const vector_source *routine = runner->check->routine;
    int32_t outputs[VECTOR_MAX_COLUMNS];
    for (int i = 0; !runner->out && routine->inputs[i].name; i++)
        set_feature(runner, false, current_case->inputs[i], "in_", routine->inputs[i].name, "")
            ->names = routine->inputs[i].names;
    routine->compute(current_case->inputs, outputs, &runner->recorder);
    for (int i = 0; routine->outputs[i].name; i++) {
        const vector_column *output = &routine->outputs[i];
        if (!runner->out) {
            set_feature(runner, false, outputs[i], "the expected out_", output->name, "");
            continue;
        }
        char name[48];
        snprintf(name, sizeof name, "out_%s", output->name);
        record_value(&runner->recorder, name, outputs[i], output->meaning);
    }
}

/* Returns the number of objects. */
static int64_t set_object_features(case_runner *runner) {
    const bw_world *current = &runner->case_replay.world;
    int64_t object_count = 0;
    for (int slot = 0; slot < TRACE_MAX_SLOTS; slot++) {
        if (!current->ops->get_slot_type_name(current, slot))
            continue;
        set_feature(runner, true, 1, "the scene has ",
                    current->ops->get_slot_type_name(current, slot), "");
        object_count++;
    }
    return object_count;
}

static void set_scene_features(case_runner *runner) {
    const bw_world *current = &runner->case_replay.world;
    set_feature(runner, true, 1, "the version is ", current->ops->get_edition(current), "");
    JSON_EACH(step, bwi_json_get_member(runner->case_replay.root, "steps")) {
        JSON_EACH(key, bwi_json_get_member(step, "keys")) {
            set_feature(runner, true, 1, "the key ", key->string, " is held");
        }
        if (!bwi_json_get_member(step, "tick"))
            set_feature(runner, true, 1, "there is a step \"", bwi_json_get_first_child(step)->key,
                        "\"");
    }
}

/* When collecting features, returns the case's size: its objects times its ticks. */
static int64_t run_scene(case_runner *runner, const test_case *current_case) {
    bw_error ignored;
    if (!bwi_open_case(runner->check, current_case, &runner->case_replay, &ignored))
        return 0;
    int64_t size = runner->out ? 0 : set_object_features(runner);
    bw_world_observe(&runner->case_replay.world, &runner->recorder.observer);
    bwi_scene_run(&runner->case_replay.world, runner->case_replay.root, nullptr, nullptr);
    if (!runner->out) {
        set_scene_features(runner);
        size = (size + set_object_features(runner)) *
               (int64_t)(runner->case_replay.world.ticks_run + 1);
    }
    bwi_replay_close(&runner->case_replay);
    return size;
}

void bwi_collect_features(const answer_check *check, feature_set *features, int64_t *sizes) {
    case_runner runner;
    case_runner_init(&runner, check);
    runner.features = features;
    for (; runner.case_index < check->case_count; runner.case_index++) {
        const test_case *current_case = &check->cases[runner.case_index];
        if (check->routine)
            run_routine(&runner, current_case);
        else
            sizes[runner.case_index] = run_scene(&runner, current_case);
        for (int i = 0; i < VECTOR_MAX_COLUMNS; i++)
            sizes[runner.case_index] += abs(current_case->inputs[i]);
    }
    bwi_replay_close(&runner.case_replay);
}

void bwi_add_case_inputs(text_buffer *out, const answer_check *check,
                         const test_case *current_case) {
    bwi_text_printf(out, "case %" PRId64, current_case->number);
    for (int i = 0; check->routine && check->routine->inputs[i].name; i++) {
        bwi_text_printf(out, "%s%s ", i ? ", " : ": ", check->routine->inputs[i].name);
        bwi_add_column_value(out, check->routine->inputs[i].names, current_case->inputs[i]);
    }
    if (!check->routine)
        bwi_text_printf(out, ", whose scene is at %s:%ld", check->cases_name, current_case->line);
}

static void write_mismatches(const answer_check *check, const test_case *current_case,
                             text_buffer *out) {
    int count = 0;
    for (size_t next = current_case->first_mismatch; next; next = check->mismatches[next - 1].next)
        if (count++ < MAX_MISMATCHES_SHOWN)
            bwi_text_printf(out, "  %s\n",
                            check->mismatch_text.chars + check->mismatches[next - 1].text_offset);
    if (count > MAX_MISMATCHES_SHOWN)
        bwi_text_printf(out, "  and %d more\n", count - MAX_MISMATCHES_SHOWN);
    if (!count)
        bwi_text_append(out, current_case->is_answered ? "  The answer is right.\n"
                                                       : "  It was not answered.\n");
}

void bwi_explain_case(answer_check *check, const test_case *current_case, text_buffer *out) {
    bwi_add_case_inputs(out, check, current_case);
    bwi_text_append_char(out, '\n');
    write_mismatches(check, current_case, out);
    case_runner runner;
    case_runner_init(&runner, check);
    runner.out = out;
    if (check->routine) {
        bwi_text_printf(out, "The engine's intermediate values (%s; the original's %s):\n",
                        check->routine->engine_source, check->routine->original_routine);
        run_routine(&runner, current_case);
    } else {
        for (size_t next = current_case->first_mismatch; next && runner.slot == BW_NO_SLOT;
             next = check->mismatches[next - 1].next)
            runner.slot = check->mismatches[next - 1].slot;
        bwi_text_append(out, "What each stage did in beebworld:\n");
        run_scene(&runner, current_case);
    }
    bwi_replay_close(&runner.case_replay);
}
