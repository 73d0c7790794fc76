/* Reads and compares the values of one column in two traces. */
#include "compare/diff/stages/attribution.h"
#include "util/parse.h"
#include "world/field_names.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* Elite's type numbers depend on the version, so only a scene can resolve a name. */
static void resolve_type_name(const trace_diff *diff, cell *value) {
    const bw_world *reference = &diff->reference.world;
    int number =
        diff->reference.root ? reference->ops->find_type_number(reference, value->string) : -1;
    if (number >= 0)
        *value = (cell){CELL_INTEGER, number, number, value->string};
}

static cell read_scene_value(const trace_diff *diff, const bw_world *source, int slot,
                             const column_pair *pair) {
    if (slot == NO_SLOT_ROW && is_slot_field(pair))
        return (cell){CELL_BLANK};
    if (!is_type_column(diff, pair)) {
        const field_location *ref = &pair->field->ref;
        const uint8_t *base =
            (const uint8_t *)source->state + bwi_get_column_offset(pair->field, slot);
        cell value = integer_to_cell(bwi_field_get_value(ref->descriptor, base, ref->element));
        value.is_negative_zero =
            !value.integer && bwi_field_get_bits(ref->descriptor, base, ref->element);
        return value;
    }
    const char *name = source->ops->get_slot_type_name(source, slot);
    int number = source->ops->find_type_number(source, name);
    return (cell){CELL_INTEGER, number, number, name};
}

bool bwi_read_value(const trace_diff *diff, int side, int slot, const column_pair *pair,
                    cell *value, bw_error *error) {
    const trace_reader *reader = &diff->sides[side].reader;
    if (diff->sides[side].is_scene) {
        *value = read_scene_value(diff, &diff->sides[side].replay.world, slot, pair);
        return true;
    }
    const field *descriptor =
        pair->field && diff->is_world_known ? pair->field->ref.descriptor : nullptr;
    if (!bwi_read_cell(&reader->table, &reader->rows[slot], pair->indices[side], descriptor, value,
                       error))
        return false;
    if (value->kind == CELL_TEXT && is_type_column(diff, pair))
        resolve_type_name(diff, value);
    bwi_decode_sign_bits(value, descriptor);
    return true;
}

static bool read_plain_integer(const trace_side *side, const trace_column *column, int index,
                               int slot, int64_t *integer) {
    if (!side->is_scene) {
        const char *string = bwi_row_get_cell(&side->reader.rows[slot], index);
        return string && parse_plain_integer(string, integer);
    }
    if (slot == NO_SLOT_ROW && column->ref.group->per_slot)
        return false;
    *integer = bwi_get_column_value(&side->replay.world, column, slot);
    return true;
}

/* In a scene, the only text is the type's name. */
static const char *get_cell_text(const trace_side *side, int index, int slot) {
    if (!side->is_scene)
        return bwi_row_get_cell(&side->reader.rows[slot], index);
    const bw_world *source = &side->replay.world;
    return slot == NO_SLOT_ROW ? nullptr : source->ops->get_slot_type_name(source, slot);
}

bool bwi_has_same_plain_value(const trace_diff *diff, const column_pair *pair, const int slots[2]) {
    const trace_side *a = &diff->sides[0], *b = &diff->sides[1];
    int64_t integers[2];
    bool is_type = is_type_column(diff, pair);
    if (!is_type && (a->is_scene || b->is_scene))
        return read_plain_integer(a, pair->field, pair->indices[0], slots[0], &integers[0]) &&
               read_plain_integer(b, pair->field, pair->indices[1], slots[1], &integers[1]) &&
               integers[0] == integers[1];
    const char *text = get_cell_text(a, pair->indices[0], slots[0]),
               *other_text = get_cell_text(b, pair->indices[1], slots[1]);
    return text && other_text && strcmp(text, other_text) == 0 &&
           (is_type ? isalpha((unsigned char)*text) : parse_plain_integer(text, integers));
}

bool bwi_set_scene_value(bw_world *destination, const trace_column *column, int slot,
                         const cell *value) {
    const field *descriptor = column->ref.descriptor;
    int64_t number = llround(value->number);
    if (value->kind == CELL_TEXT || number < bwi_field_get_min(descriptor) ||
        number > bwi_field_get_max(descriptor) ||
        (column->ref.group->per_slot && slot >= column->ref.group->count))
        return false;
    bwi_field_set_value(descriptor,
                        (uint8_t *)destination->state + bwi_get_column_offset(column, slot),
                        column->ref.element, number);
    return true;
}

static bool has_mixed_signs_in_side(const trace_diff *diff, int side, const column_pair *pair,
                                    const cell *value) {
    return !diff->sides[side].is_scene &&
           bwi_has_mixed_signs(value, diff->sides[side].reader.table.hints[pair->indices[side]]);
}

static cell_comparison compare_field_cells(const trace_diff *diff, const column_pair *pair,
                                           const cell values[2], const char **hint) {
    const char *a = values[0].string, *b = values[1].string;
    if (is_type_column(diff, pair) && bwi_is_same_name(a, b))
        return CELLS_EQUAL;
    const field *descriptor = pair->field ? pair->field->ref.descriptor : nullptr;
    cell_comparison result = bwi_compare_cells(&values[0], &values[1], descriptor, hint);
    if (is_type_column(diff, pair) && values[0].kind != values[1].kind && !diff->reference.root &&
        !(diff->is_world_known && descriptor && descriptor->names)) {
        *hint = "give the scene as one side, which knows the types' numbers";
        return CELLS_AMBIGUOUS;
    }
    /* Only bits can show the sign of a zero, so a decimal 0 matches either. */
    for (int side = 0; result == CELLS_EQUAL && side < 2; side++) {
        if (values[side].string && values[side].is_negative_zero &&
            !values[!side].is_negative_zero) {
            *hint = "those are the bits of a negative zero; give the scene, which knows the sign";
            return diff->sides[!side].is_scene ? CELLS_DIFFERENT : CELLS_AMBIGUOUS;
        }
    }
    if (result != CELLS_EQUAL || values[0].integer >= 0 || (a && b && strcmp(a, b) == 0) ||
        !(has_mixed_signs_in_side(diff, 0, pair, &values[0]) ||
          has_mixed_signs_in_side(diff, 1, pair, &values[1])))
        return result;
    *hint = MIXED_SIGNS_HINT;
    return CELLS_AMBIGUOUS;
}

static bool fail_ambiguous(const trace_diff *diff, const column_pair *pair, const int slots[2],
                           const cell values[2], const char *hint, bw_error *error) {
    text_buffer message = {0};
    for (int i = 0; i < 2; i++) {
        bwi_add_side_value(&message, &diff->sides[i], -1, &values[i]);
        bwi_text_append(&message, i ? "" : " and ");
    }
    int side = diff->sides[0].is_scene || (!diff->sides[0].is_port && !diff->sides[1].is_scene);
    const trace_reader *reader = &diff->sides[side].reader;
    bwi_set_error_at(
        error, BW_ERROR_AMBIGUOUS,
        bwi_table_get_location(&reader->table, &reader->rows[slots[side]], pair->indices[side]),
        "%s: %s", bwi_text_get_string(&message), hint);
    bwi_text_free(&message);
    return false;
}

static void record_mismatch(trace_diff *diff, column_pair *pair, row_key key, const int slots[2],
                            const cell values[2]) {
    if (!pair->mismatch_count++)
        pair->first_mismatch = key;
    text_buffer *message = bwi_begin_difference(diff, key.slot);
    pair->differs_in_first_tick |= key.tick == diff->first_difference.key.tick;
    if (!message)
        return;
    diff->first_difference.is_world_field = is_world_field(pair);
    bwi_text_printf(message, ", field %.60s", pair->name);
    if (pair->field)
        bwi_append_field_meaning(message, &pair->field->ref);
    if (pair->tolerance)
        bwi_text_printf(message, ", by more than %g", pair->tolerance);
    for (int side = 0; side < 2; side++) {
        bwi_text_append(message, "\n  ");
        bwi_add_side_value(message, &diff->sides[side], slots[side], &values[side]);
        if (pair->field && values[side].kind == CELL_INTEGER)
            bwi_append_value_name(message, &pair->field->ref, values[side].integer);
    }
}

bool bwi_compare_values(trace_diff *diff, column_pair *pair, const int slots[2],
                        const cell values[2], bw_error *error) {
    row_key key = {diff->tick, slots[slots[0] == NO_SLOT_ROW]};
    if (values[0].kind == CELL_BLANK || values[1].kind == CELL_BLANK) {
        record_mismatch(diff, pair, key, slots, values);
        return true;
    }
    const char *hint;
    cell_comparison result = compare_field_cells(diff, pair, values, &hint);
    if (result == CELLS_AMBIGUOUS && !diff->first_difference.exists)
        return fail_ambiguous(diff, pair, slots, values, hint, error);
    if (result == CELLS_AMBIGUOUS) {
        bwi_omit_cell(diff, diff->sides[0].is_scene, key.slot, pair);
        return true;
    }
    pair->compared_count++;
    double max_deviation = pair->max_deviation;
    bool differs = result == CELLS_DIFFERENT && !bwi_record_deviation(pair, values);
    if (pair->max_deviation > max_deviation)
        pair->max_deviation_row = key;
    if (differs)
        record_mismatch(diff, pair, key, slots, values);
    if (diff->attribution)
        bwi_attribute_value(diff, pair, key.slot, differs ? values : nullptr);
    return true;
}
