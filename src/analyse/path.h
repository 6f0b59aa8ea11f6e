/* The callers that lead to a function, as far as the calls prove that they were on one stack.
 *
 * That `a` called `b` and `b` called `c` does not show that `c` ever ran under `a`. It does if the
 * calls to `c` cost more than all the calls to `b` that `a` did not make. What is left of that cost
 * was surely spent under the whole path, and is carried on to the next step. */
#ifndef CGD_ANALYSE_PATH_H
#define CGD_ANALYSE_PATH_H

#include "analyse/graph.h"

#define CGD_LONGEST_PATH 64U

typedef struct {
    uint32_t rows[CGD_LONGEST_PATH + 1]; /* the function, and then its callers outward */
    uint32_t count;
} cgd_path;

/* Each step is to the caller on that side whose calls changed most, or else cost most. */
void cgd_find_path(const cgd_graph *graph, uint32_t row, size_t side, cgd_path *path);

#endif
