/* Suggests the field that a port's unknown column stands for. */
#ifndef BEEBWORLD_COMPARE_DIFF_SUGGESTIONS_H
#define BEEBWORLD_COMPARE_DIFF_SUGGESTIONS_H

#include "compare/diff/pairs.h"

/* Returns the name of the pair that `side` most probably means by `name`, or NULL. Pairs that only
 * the other side has are preferred. */
const char *bwi_suggest_field(const pair_list *pairs, int side, const char *name);

/* Appends a line for each of the first unknown columns of `side` that has a suggestion. */
void bwi_write_suggestions(text_buffer *out, const pair_list *pairs, int side);

#endif
