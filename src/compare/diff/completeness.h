/* Refuses a verdict when a column that the user expects to be compared was not. */
#ifndef BEEBWORLD_COMPARE_DIFF_COMPLETENESS_H
#define BEEBWORLD_COMPARE_DIFF_COMPLETENESS_H

#include "compare/diff/pairs.h"

/* Returns false and sets `error` if a port's column or a requested field was not compared. With
 * `has_difference`, a column that both sides have need not have been reached. */
[[nodiscard]] bool bwi_check_completeness(const pair_list *pairs, bool has_difference,
                                          bw_error *error);

#endif
