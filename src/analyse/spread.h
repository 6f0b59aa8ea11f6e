/* Spreads a call graph's cost over paths with no recursion, as a flame graph needs.
 *
 * The functions are put in the order in which the costliest calls reach them. Within a cycle, a
 * call to an earlier function is left out. A function's cost, with what it then has below it, is
 * split among the remaining callers in proportion. So every cost is drawn once, and without
 * recursion a call keeps its own. */
#ifndef CGD_ANALYSE_SPREAD_H
#define CGD_ANALYSE_SPREAD_H

#include "analyse/graph.h"

/* In the lead event. */
typedef struct {
    int64_t whole[2];    /* by side: its own cost, and its shares of its callees' */
    int64_t entering[2]; /* what its remaining callers spent in it, and what it cost uncalled */
    uint32_t reached;    /* its place in that order, from 1 */
} cgd_spread_row;

typedef struct {
    const cgd_graph *graph;
    cgd_spread_row *rows;
} cgd_spread;

/* The room that must be there. */
#define CGD_SPREAD_PER_ROW (sizeof(cgd_spread_row) + sizeof(uint32_t))

/* The cycles must have been found. */
void cgd_spread_costs(cgd_spread *spread, const cgd_graph *graph, cgd_arena *room);

/* The part of a callee's `whole` that goes to a caller's link, which is of the index of callees; or
 * the part of a row's that no call explains. */
int64_t cgd_spread_of_link(const cgd_spread *spread, uint32_t caller, const cgd_link *link,
                           size_t side);
int64_t cgd_spread_of_root(const cgd_spread *spread, uint32_t row, size_t side);

#endif
