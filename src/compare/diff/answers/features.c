#include "compare/diff/answers/features.h"

#include <stdlib.h>
#include <string.h>

feature *bwi_find_or_add_feature(feature_set *features, const char *name, bool is_event) {
    int index = features->next_index;
    if (index >= features->count || strcmp(features->items[index].name.chars, name) != 0)
        index = bwi_name_index_add(&features->index, name, features->count);
    features->next_index = index + 1;
    if (index < features->count)
        return &features->items[index];
    features->items =
        bwi_realloc_or_exit(features->items, (size_t)++features->count * sizeof *features->items);
    feature *added = &features->items[index];
    *added = (feature){.is_event = is_event,
                       .values = bwi_calloc_or_exit(features->case_count * sizeof(int32_t))};
    bwi_text_append(&added->name, name);
    for (size_t i = 0; !is_event && i < features->case_count; i++)
        added->values[i] = NO_VALUE;
    return added;
}

void bwi_feature_set_free(feature_set *features) {
    for (int i = 0; i < features->count; i++) {
        bwi_text_free(&features->items[i].name);
        free(features->items[i].values);
    }
    free(features->items);
    bwi_text_free(&features->name_buffer);
    bwi_name_index_free(&features->index);
}

static void add_condition(text_buffer *out, const condition *term) {
    const char *name = term->feature->name.chars;
    int min = term->min, max = term->max;
    if (term->feature->is_event)
        bwi_text_printf(out, min ? "%s" : "not (%s)", name);
    else if (term->bit != ALL_BITS)
        bwi_text_printf(out, "bit %d of %s is %s", term->bit, name, min ? "set" : "clear");
    else if (term->feature->names)
        bwi_text_printf(out, "%s is %s", name, term->feature->names[min]);
    else if (min == max)
        bwi_text_printf(out, "%s is %d", name, min);
    else if (term->is_open_below && term->is_open_above)
        bwi_text_printf(out, "it gets as far as %s", name);
    else if (term->is_open_below)
        bwi_text_printf(out, max == -1 ? "%s is negative" : "%s is %d or less", name, max);
    else if (term->is_open_above)
        bwi_text_printf(out, "%s is %d or more", name, min);
    else
        bwi_text_printf(out, "%s is from %d to %d", name, min, max);
}

void bwi_add_conditions(text_buffer *out, const case_group *failure_group) {
    for (int i = 0; i < failure_group->condition_count; i++) {
        bwi_text_append(out, i ? ", and " : "");
        add_condition(out, &failure_group->conditions[i]);
    }
}
