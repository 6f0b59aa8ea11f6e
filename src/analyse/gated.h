/* The cost that --focus and --ignore leave to be judged.
 *
 * Both need the cost that was spent under a set of functions, counted once. That is the sum of what
 * each of them cost with its callees, less the calls to them that were made under the set. A call
 * was, if its caller can be reached only through the set, and was not if it cannot be reached
 * through it at all. What lies between is slack. */
#ifndef CGD_ANALYSE_GATED_H
#define CGD_ANALYSE_GATED_H

#include "analyse/figures.h"
#include "names/pattern.h"
#include "store/graph/web.h"

typedef struct {
    cgd_regex **focus;
    cgd_regex **ignore;
    cgd_figures *figures; /* by event; NULL without either option */
} cgd_gated;

/* On a sealed graph, before its cycles are found and renames are merged. */
void cgd_work_out_gated(cgd_gated *gated, const cgd_graph *graph);

#endif
