/* How much a sum of calls counts twice, because one call ran under another. Without the stacks
 * that is not always known, so it comes in two parts. Cycles must have been found. */
#ifndef CGD_STORE_GRAPH_NESTING_H
#define CGD_STORE_GRAPH_NESTING_H

#include "store/graph/web.h"

typedef struct {
    int64_t certain;
    int64_t doubtful; /* it may be that much more */
} cgd_nesting;

/* Of the cost of a function's first level with its callees, as --inclusive sums it. */
void cgd_nesting_of_cost(const cgd_graph *graph, uint32_t node, size_t event, size_t side,
                         cgd_nesting *nesting);

/* Of the cost of a function's calls to those that --callers wants. */
void cgd_nesting_of_calls(const cgd_graph *graph, uint32_t node, size_t event, size_t side,
                          cgd_nesting *nesting);

/* Bounds on the cost that was spent with the function on the stack. */
void cgd_inclusive_cost(const cgd_graph *graph, uint32_t node, size_t event, size_t side,
                        int64_t *least, int64_t *most);

#endif
