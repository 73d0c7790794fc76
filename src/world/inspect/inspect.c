/* bw_world_inspect. */
#include "world/exile/ops.h"
#include "world/inspect/summary.h"
#include "world/level/model.h"

#include <assert.h>

text_buffer *bwi_summary_add_fact(world_summary *summary, const char *subject) {
    assert(summary->fact_count < MAX_FACTS);
    summary->facts[summary->fact_count].subject = subject;
    return &summary->facts[summary->fact_count++].value;
}

void bwi_summary_add_collected(world_summary *summary, const char *name) {
    assert(summary->collected_count < MAX_COLLECTED);
    summary->collected[summary->collected_count++] = name;
}

text_buffer *bwi_begin_list_entry(text_buffer *list) {
    bwi_text_append(list, list->length ? ", " : "");
    return list;
}

void bwi_append_fact_line(text_buffer *text, const char *subject, const char *value) {
    if (text)
        bwi_text_printf(text, "%-14s %s\n", subject, *value ? value : "none");
}

static void free_summary(world_summary *summary) {
    for (int i = 0; i < summary->fact_count; i++)
        bwi_text_free(&summary->facts[i].value);
    bwi_text_free(&summary->members);
    bwi_text_free(&summary->details);
    bw_level_free(summary->level);
}

static bool summarise_world(const bw_world *world, unsigned flags, world_summary *summary,
                            bw_error *error) {
    bool is_exile = bw_world_exile_data(world) != nullptr;
    summary->world = world;
    if (is_exile && !(flags & BW_INSPECT_PLAYER_ONLY)
            ? !(summary->level = bw_world_read_level(world, error))
            : !bw_world_check(world, error))
        return false;
    bwi_json_begin_object(&summary->members, nullptr);
    bwi_json_put_string(&summary->members, "world", world->ops->name);
    (is_exile ? bwi_summarise_exile : bwi_summarise_elite)(summary);
    return true;
}

static void write_json_report(world_summary *summary, const world_summary *previous, unsigned flags,
                              text_buffer *report) {
    json_writer *out = &summary->members;
    bwi_json_begin_array(out, "collected");
    for (int i = 0; i < summary->collected_count; i++)
        bwi_json_put_string(out, nullptr, summary->collected[i]);
    bwi_json_end_array(out);
    if (summary->level)
        (flags & BW_INSPECT_FIXTURES ? bwi_level_put_members : bwi_level_put_items)(
            out, summary->level, exile_get_type_names(summary->world));
    if (previous)
        bwi_report_changes(previous, summary, nullptr, out);
    bwi_json_end_object(out);
    bwi_text_append(report, out->chars);
}

static void write_text_report(const world_summary *summary, const world_summary *previous,
                              unsigned flags, text_buffer *report) {
    if (previous) {
        bwi_report_changes(previous, summary, report, nullptr);
    } else {
        for (const fact *entry = summary->facts; entry < summary->facts + summary->fact_count;
             entry++)
            bwi_append_fact_line(report, entry->subject, bwi_text_get_string(&entry->value));
        bwi_text_append(report, bwi_text_get_string(&summary->details));
    }
    if (!summary->level || !(flags & BW_INSPECT_FIXTURES))
        return;
    bwi_text_append(report, "\nFixtures\n");
    for (size_t i = 0; i < summary->level->fixture_count; i++) {
        if (summary->level->fixtures[i].kind == BW_FIXTURE_WIND) /* hundreds of tiles */
            continue;
        bwi_text_append(report, "  ");
        bwi_level_describe_fixture(report, summary->level, i, exile_get_type_names(summary->world));
        bwi_text_append_char(report, '\n');
    }
}

char *bw_world_inspect(const bw_world *world, const bw_world *previous, unsigned flags,
                       bw_error *error) {
    error = OR_DISCARD(error);
    if (previous && previous->ops != world->ops) {
        bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT,
                      "the first world is %s and the second is %s; expected two of one game",
                      previous->ops->name, world->ops->name);
        return nullptr;
    }
    world_summary summary = {}, previous_summary = {};
    text_buffer report = {};
    if (summarise_world(world, flags, &summary, error) &&
        (!previous || summarise_world(previous, flags, &previous_summary, error))) {
        if (flags & BW_INSPECT_JSON)
            write_json_report(&summary, previous ? &previous_summary : nullptr, flags, &report);
        else
            write_text_report(&summary, previous ? &previous_summary : nullptr, flags, &report);
    }
    free_summary(&summary);
    free_summary(&previous_summary);
    return report.chars;
}
