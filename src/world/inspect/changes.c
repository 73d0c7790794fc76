/* The differences between the summaries of two worlds. */
#include "world/exile/ops.h"
#include "world/inspect/summary.h"
#include "world/level/model.h"

#include <string.h>

/* Either destination may be NULL. */
typedef struct change_report {
    const world_summary *before, *after;
    text_buffer *text;
    json_writer *members;
} change_report;

static bool has_collected(const world_summary *summary, const char *name) {
    for (int i = 0; i < summary->collected_count; i++)
        if (strcmp(summary->collected[i], name) == 0)
            return true;
    return false;
}

/* Reports the equipment that `owner` has and `other` lacks. */
static void report_equipment(const change_report *report, const world_summary *owner,
                             const world_summary *other, const char *key, const char *subject) {
    text_buffer names = {};
    bwi_json_begin_array(report->members, key);
    for (const char *const *name = owner->collected; *name; name++) {
        if (!has_collected(other, *name)) {
            bwi_text_append(bwi_begin_list_entry(&names), *name);
            bwi_json_put_string(report->members, nullptr, *name);
        }
    }
    bwi_json_end_array(report->members);
    if (names.length)
        bwi_append_fact_line(report->text, subject, names.chars);
    bwi_text_free(&names);
}

/* Returns the earlier state of `fixture`, or NULL if the earlier level has no such fixture. */
static const bw_fixture *find_previous_fixture(const change_report *report,
                                               const bw_fixture *fixture) {
    const bw_fixture *previous =
        bw_level_find_fixture(report->before->level, fixture->x, fixture->y);
    return previous && previous->kind == fixture->kind ? previous : nullptr;
}

/* Reports the doors whose `is_open` has become `is_open`. */
static void report_doors(const change_report *report, bool is_open, const char *key,
                         const char *subject) {
    const bw_level *level = report->after->level;
    const char *const *type_names = exile_get_type_names(report->after->world);
    bwi_json_begin_array(report->members, key);
    for (size_t i = 0; i < level->fixture_count; i++) {
        const bw_fixture *door = &level->fixtures[i],
                         *previous = find_previous_fixture(report, door);
        if (!previous || door->is_open != is_open || previous->is_open == is_open)
            continue;
        bwi_json_begin_object(report->members, nullptr);
        bwi_json_put_string(report->members, "type", type_names[door->type]);
        bwi_json_put_int(report->members, "x", door->x);
        bwi_json_put_int(report->members, "y", door->y);
        bwi_json_end_object(report->members);
        text_buffer name = {};
        bwi_level_append_fixture_name(&name, door, type_names);
        bwi_append_fact_line(report->text, subject, name.chars);
        bwi_text_free(&name);
        subject = "";
    }
    bwi_json_end_array(report->members);
}

static void report_change(const change_report *report, const char *subject,
                          const text_buffer *before, const text_buffer *after) {
    const char *old_value = before->length ? before->chars : "none",
               *new_value = after->length ? after->chars : "none";
    if (strcmp(old_value, new_value) == 0)
        return;
    bwi_json_begin_object(report->members, nullptr);
    bwi_json_put_string(report->members, "subject", subject);
    bwi_json_put_string(report->members, "before", old_value);
    bwi_json_put_string(report->members, "after", new_value);
    bwi_json_end_object(report->members);
    if (report->text)
        bwi_text_printf(report->text, "%-14s %s (was %s)\n", subject, new_value, old_value);
}

static void report_facts(const change_report *report) {
    for (int i = 0; i < report->after->fact_count; i++) {
        const fact *current = &report->after->facts[i];
        for (int j = 0; j < report->before->fact_count; j++) {
            const fact *previous = &report->before->facts[j];
            /* report_equipment has covered the collected items. */
            if (strcmp(previous->subject, current->subject) == 0 &&
                strcmp(current->subject, EQUIPMENT_SUBJECT) != 0)
                report_change(report, current->subject, &previous->value, &current->value);
        }
    }
}

/* A nest's count changes whenever a creature comes near, so only its switch is compared. */
static void report_fixtures(const change_report *report) {
    const bw_level *level = report->after->level;
    const char *const *type_names = exile_get_type_names(report->after->world);
    for (size_t i = 0; i < level->fixture_count; i++) {
        const bw_fixture *fixture = &level->fixtures[i];
        const bw_fixture *previous = find_previous_fixture(report, fixture);
        if (!previous || fixture->kind == BW_FIXTURE_OBJECT ||
            (fixture->kind == BW_FIXTURE_NEST && fixture->is_on == previous->is_on))
            continue;
        text_buffer name = {}, before = {}, after = {};
        bwi_level_append_fixture_name(&name, fixture, type_names);
        bwi_text_append(&name, report->text ? ":" : "");
        bwi_level_append_fixture_state(&before, previous, type_names);
        bwi_level_append_fixture_state(&after, fixture, type_names);
        report_change(report, name.chars, &before, &after);
        bwi_text_free(&name);
        bwi_text_free(&before);
        bwi_text_free(&after);
    }
}

void bwi_report_changes(const world_summary *before, const world_summary *after, text_buffer *text,
                        json_writer *members) {
    const change_report report = {before, after, text, members};
    report_equipment(&report, after, before, "gained", "Gained");
    report_equipment(&report, before, after, "lost", "Lost");
    if (after->level) {
        report_doors(&report, true, "doors_opened", "Doors opened");
        report_doors(&report, false, "doors_closed", "Doors closed");
    }
    bwi_json_begin_array(members, "changes");
    report_facts(&report);
    if (after->level)
        report_fixtures(&report);
    bwi_json_end_array(members);
    if (text && !text->length)
        bwi_text_append(text, "The player, the story and the fixtures are the same in both.\n");
}
