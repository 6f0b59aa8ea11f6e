/* Spreads a call graph's cost over paths with no recursion, as a flame graph needs.
 *
 * The functions are put in the order in which the costliest calls reach them. Within a cycle, a
 * call to an earlier function is left out. A function's cost, with what it then has below it, is
 * split among the remaining callers in proportion. So every cost is drawn once, and without
 * recursion a call keeps its own. */
#ifndef CGD_ANALYSE_SPREAD_H
#define CGD_ANALYSE_SPREAD_H

#include "store/graph/web.h"

typedef struct {
    int64_t whole[2];    /* by side: its own cost, and its shares of its callees' */
    int64_t entering[2]; /* what its remaining callers spent in it, and what it cost uncalled */
    uint32_t reached;    /* its place in that order, from 1 */
} cgd_spread;

/* The cycles must have been found. One for each node, in the lead event; NULL if there is no room.
 */
const cgd_spread *cgd_spread_costs(const cgd_graph *graph, cgd_arena *room);

/* The part of a callee's `whole` that goes to this link; or of a node's that no call explains. */
int64_t cgd_spread_of_link(const cgd_spread *spread, const cgd_link *link, size_t side);
int64_t cgd_spread_of_root(const cgd_spread *spread, const cgd_graph *graph, uint32_t node,
                           size_t side);

#endif
