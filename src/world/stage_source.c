#include "world/stage_source.h"

#include "world/world.h"

static void put_function(json_writer *out, const stage_source *row) {
    bwi_json_begin_object(out, nullptr);
    bwi_json_put_string(out, "function", row->function);
    bwi_json_put_string(out, "file", row->file);
    bwi_json_put_int(out, "line", row->line);
    bwi_json_put_string(out, "source", row->source);
    bwi_json_end_object(out);
}

char *bw_world_stage_source(const bw_world *world, const bw_event *event, bw_code_style style) {
    text_buffer out = {0};
    json_writer *list = style == BW_CODE_JSON ? &out : nullptr;
    const stage_source *row =
        bw_world_exile_data(world) ? bwi_exile_stage_sources : bwi_elite_stage_sources;
    bwi_json_begin_array(list, nullptr);
    for (; row->source; row++) {
        if (row->stage != event->stage ||
            (row->decision != ANY_DECISION && row->decision != event->values[0]))
            continue;
        if (list)
            put_function(list, row);
        else
            bwi_text_printf(&out, "%s%s:%d\n%s\n", out.length ? "\n" : "", row->file, row->line,
                            row->source);
    }
    bwi_json_end_array(list);
    return out.chars ? out.chars : bwi_calloc_or_exit(1);
}
