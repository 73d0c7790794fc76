/* Describes each source of vectors and its columns. */
#include "compare/vectors/vectors.h"
#include "original/memory_map/exile/state.h"
#include "world/world.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void bwi_add_column_value(text_buffer *out, const char *const *names, int32_t value) {
    if (names)
        bwi_text_append(out, names[value]);
    else
        bwi_text_append_int(out, value);
}

static void add_range(text_buffer *out, int64_t min, int64_t max) {
    text_buffer range = {0};
    bwi_text_printf(&range, "%" PRId64 "..%" PRId64, min, max);
    bwi_text_printf(out, " %-17s", range.chars);
    bwi_text_free(&range);
}

static void add_columns(text_buffer *out, const char *prefix, const vector_column *columns) {
    for (const vector_column *column = columns; column->name; column++) {
        bwi_text_printf(out, "  %s%-*s", prefix, 18 - (int)strlen(prefix), column->name);
        if (column->names)
            bwi_text_printf(out, " %-17s", "a name");
        else
            add_range(out, column->range.min, column->range.max);
        bwi_text_printf(out, " %s", column->meaning);
        for (int value = 0; column->names && value <= column->range.max; value++)
            bwi_text_printf(out, "%s%s", value ? ", " : ": ", column->names[value]);
        if (column->step)
            bwi_text_printf(out, ", in steps of %d", column->step);
        if (column->typical_range.max)
            bwi_text_printf(out, " (ordinary: %d..%d)", (int)column->typical_range.min,
                            (int)column->typical_range.max);
        bwi_text_append_char(out, '\n');
    }
}

static void describe_routine(text_buffer *out, const vector_source *source) {
    bwi_text_append(out,
                    "\nColumns, after `case`. JSON Lines has them in \"input\" and \"output\".\n");
    add_columns(out, "in_", source->inputs);
    add_columns(out, "out_", source->outputs);
    uint64_t case_count = bwi_count_all_cases(source, false),
             typical_count = bwi_count_all_cases(source, true);
    if (case_count)
        bwi_text_printf(out, "\nAn exhaustive run has %" PRIu64 " cases.\n", case_count);
    if (typical_count != case_count)
        bwi_text_printf(out, "%sAn exhaustive run of ordinary cases has %" PRIu64 ".\n",
                        case_count ? "" : "\n", typical_count);
}

static void add_trace_column(text_buffer *out, const trace_column *column) {
    const field *descriptor = column->ref.descriptor;
    bwi_text_printf(out, "  %-18s", column->name);
    add_range(out, bwi_field_get_min(descriptor), bwi_field_get_max(descriptor));
    bwi_text_printf(out, " %s", descriptor->meaning);
    if (descriptor->original && *descriptor->original)
        bwi_text_printf(out, " [%s]", descriptor->original);
    bwi_text_append_char(out, '\n');
}

static void describe_ticks(text_buffer *out, const vector_source *source) {
    const world_ops *kind = bwi_get_source_world(source);
    bwi_text_append(
        out, "\nA line of JSON Lines has a \"name\" that ends with the case's number, a "
             "\"scene\" with its\n"
             "steps, and in \"expect\" the outcome: the final state and the steps' results.\n"
             "\nCSV has a trace's rows from before the steps and from after them. Its default "
             "columns are:\n");
    static const char *const keys[][2] = {{"case", "its number"},
                                          {"tick", "0, and then how many ticks the steps ran"},
                                          {"slot", "blank if the world is empty"},
                                          {"scene", "the case's scene, in its first row"}};
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++)
        bwi_text_printf(out, "  %-36s %s\n", keys[i][0], keys[i][1]);
    trace_columns columns = bwi_list_default_columns(
        source->takes_game ? kind->full_game_layout : kind->full_game_layout->inner);
    for (int i = 0; i < columns.count; i++)
        add_trace_column(out, &columns.items[i]);
    bwi_columns_free(&columns);
}

/* Appends `routine` with each of the enhanced Exile's addresses replaced by the standard one's. */
static void describe_standard_routine(text_buffer *out, const char *routine) {
    for (char *end; *routine; routine = end) {
        size_t length = strcspn(routine, "&");
        bwi_text_append_bytes(out, routine, length);
        if (!routine[length])
            break;
        uint16_t address = (uint16_t)strtoul(routine + length + 1, &end, 16);
        bwi_text_printf(out, "&%04X", bwi_exile_translate_address(GAME_EXILE_STANDARD, address));
    }
}

static void describe_vectors(text_buffer *out, const vector_source *source) {
    bwi_text_printf(out, "%s: %s\n\nThe original: %s", source->name, source->summary,
                    source->original_routine);
    if (strncmp(source->name, "exile-", strlen("exile-")) == 0) {
        bwi_text_append(out, " (enhanced edition)\n              ");
        describe_standard_routine(out, source->original_routine);
        bwi_text_append(out, " (standard edition)");
    }
    bwi_text_printf(out, "\nThe engine: %s\n", source->engine_source);
    if (source->details)
        bwi_text_printf(out, "\n%s", source->details);
    if (source->takes_game)
        bwi_text_append(
            out, "A port has the game's own map, art or ships, so supply the game to make the "
                 "cases on those.\n");
    (source->compute ? describe_routine : describe_ticks)(out, source);
}

char *bw_vectors_describe(const char *routine, bw_error *error) {
    const vector_source *source = bwi_find_vector_source(routine, OR_DISCARD(error));
    text_buffer description = {0};
    if (source)
        describe_vectors(&description, source);
    return description.chars;
}

const char *bw_vectors_routine(size_t index, const char **summary, bool *takes_game) {
    const vector_source *source = index <= INT32_MAX ? bwi_get_vector_source((int)index) : nullptr;
    if (source && summary)
        *summary = source->summary;
    if (source && takes_game)
        *takes_game = source->takes_game;
    return source ? source->name : nullptr;
}
