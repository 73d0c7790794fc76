#include "compare/trace/trace.h"
#include "world/field_names.h"

int bwi_list_row_slots(const bw_world *source, int slots[TRACE_MAX_SLOTS]) {
    int row_count = 0;
    for (int slot = 0; slot < TRACE_MAX_SLOTS; slot++)
        if (source->ops->get_slot_type_name(source, slot))
            slots[row_count++] = slot;
    if (!row_count)
        slots[row_count++] = BW_NO_SLOT;
    return row_count;
}

void bwi_write_jsonl_rows(text_buffer *out, const bw_world *source, const trace_columns *columns,
                          const char *scene_json) {
    int slots[TRACE_MAX_SLOTS], row_count = bwi_list_row_slots(source, slots);
    for (int row = 0; row < row_count; row++) {
        int slot = slots[row];
        bwi_json_begin_object(out, nullptr);
        bwi_json_put_int(out, "tick", (int64_t)source->ticks_run);
        if (slot != BW_NO_SLOT) {
            bwi_json_put_int(out, "slot", slot);
            bwi_json_put_string(out, "type", source->ops->get_slot_type_name(source, slot));
        }
        for (int i = slot == BW_NO_SLOT ? columns->slot_column_count : TYPE_COLUMN + 1;
             i < columns->count; i++) {
            const trace_column *column = &columns->items[i];
            if (column->ref.descriptor->encoding == FIELD_BOOLEAN)
                bwi_json_put_bool(out, column->name, bwi_get_column_value(source, column, slot));
            else
                bwi_json_put_int(out, column->name, bwi_get_column_value(source, column, slot));
        }
        if (row == 0 && scene_json)
            bwi_json_put_raw(out, "scene", scene_json);
        bwi_put_name_columns(out, source, columns);
        bwi_json_end_object(out);
        bwi_text_append_char(out, '\n');
    }
}

void bwi_write_stage_explanation(text_buffer *out, const bw_world *source, const bw_event *event) {
    stage_explanation description = bwi_world_explain_stage(source, event);
    if (event->slot == BW_NO_SLOT)
        bwi_text_printf(out, "  %7s  ", "");
    else
        bwi_text_printf(out, "  slot %-2d  ", (int)event->slot);
    bwi_text_printf(out, "%s: %s", description.name, bwi_text_get_string(&description.sentence));
    if (description.address)
        bwi_text_printf(out, " [%s, &%04X]", description.routine, description.address);
    else if (*description.routine)
        bwi_text_printf(out, " [%s]", description.routine);
    bwi_text_append_char(out, '\n');
    bwi_text_free(&description.sentence);
}
