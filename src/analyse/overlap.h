/* What the sums of --inclusive and --callers count twice, because one call ran under another.
 * Without the stacks that is not always known, and a row then gets bounds. */
#ifndef CGD_ANALYSE_OVERLAP_H
#define CGD_ANALYSE_OVERLAP_H

#include "analyse/graph.h"

/* Both need every call, and the cycles. */

/* Sets the rows' `nesting`, which takes two cgd_nesting from the room for each row and event. */
void cgd_find_nesting(cgd_rows *rows, const cgd_graph *graph, cgd_arena *room);

/* Bounds on the cost that was spent with the function on the stack. */
void cgd_inclusive_cost(const cgd_graph *graph, uint32_t row, size_t figure, int64_t *least,
                        int64_t *most);

#endif
