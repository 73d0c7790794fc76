#include "compare/diff/suggestions.h"

#include "util/parse.h"

#include <string.h>

/* Appends `name` in the engines' style: pos_x and xPosition become x, and vel_x becomes vx. */
static void abbreviate_name(text_buffer *out, const char *name) {
    static const struct {
        const char *word, *prefix;
    } abbreviations[] = {{"position", ""}, {"pos", ""},           {"velocity", "v"}, {"vel", "v"},
                         {"speed", "v"},   {"acceleration", "a"}, {"accel", "a"},    {"acc", "a"}};
    text_buffer normalised = {};
    bwi_normalise_name(&normalised, name);
    const char *start = bwi_text_get_string(&normalised), *word = nullptr;
    size_t word_length = 0;
    for (size_t i = 0; !word && i < sizeof abbreviations / sizeof *abbreviations; i++) {
        if ((word = strstr(start, abbreviations[i].word))) {
            word_length = strlen(abbreviations[i].word);
            bwi_text_append(out, abbreviations[i].prefix);
        }
    }
    for (const char *cursor = start; word && *cursor; cursor++)
        if ((cursor < word || cursor >= word + word_length) && *cursor != '_')
            bwi_text_append_char(out, *cursor);
    bwi_text_free(&normalised);
}

/* A routine's output may be given without its prefix. */
static const char *skip_output_prefix(const char *name) {
    return strncmp(name, "out_", 4) == 0 ? name + 4 : name;
}

const char *bwi_suggest_field(const pair_list *pairs, int side, const char *name) {
    enum { MAX_SUGGESTED_ELEMENT = 4 };
    text_buffer abbreviation = {};
    abbreviate_name(&abbreviation, skip_output_prefix(name));
    suggestion nearest = {.input_text = name};
    const char *exact = nullptr;
    for (int pass = 0; pass < 2 && !exact && !nearest.best_match; pass++) {
        for (const column_pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
            bool is_candidate =
                pass ? pair->indices[!side] >= 0 || pair->is_default : is_only_in(pair, !side);
            if (pair->indices[side] >= 0 || !is_candidate ||
                (pair->field && pair->field->ref.element > MAX_SUGGESTED_ELEMENT))
                continue;
            if (!exact && bwi_is_same_name(bwi_text_get_string(&abbreviation),
                                           skip_output_prefix(pair->name)))
                exact = pair->name;
            bwi_suggestion_add_candidate(&nearest, pair->name);
            bwi_suggestion_add_candidate(&nearest, skip_output_prefix(pair->name));
        }
    }
    bwi_text_free(&abbreviation);
    return exact ? exact : nearest.best_match;
}

void bwi_write_suggestions(text_buffer *out, const pair_list *pairs, int side) {
    enum { MAX_SUGGESTIONS = 40 };
    int unknown_count = 0;
    for (const column_pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
        if (!is_only_in(pair, side) || pair->is_known || unknown_count++ >= MAX_SUGGESTIONS)
            continue;
        const char *field_name = bwi_suggest_field(pairs, side, pair->name);
        if (field_name)
            bwi_text_printf(out, "    \"%.60s\" is not a known field; did you mean \"%.60s\"?\n",
                            pair->name, field_name);
    }
}
