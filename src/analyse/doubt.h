/* What a verdict on a row must allow for, besides the slack of its figures: the row might not be
 * the whole of one function.
 *
 * - Pairing saw less than ample memory would show it. Then a row that may be new could be any
 *   function that may have vanished, and a pair might not be one.
 *   So could a row that changed, if it may be one of a family.
 * - A mangled name was too long to be demangled. Then its cost could belong to any row.
 * - In a ready-made diff, the two rows of a pair could both live on. */
#ifndef CGD_ANALYSE_DOUBT_H
#define CGD_ANALYSE_DOUBT_H

#include "analyse/rows.h"

/* For one event. */
typedef struct {
    const cgd_rows *rows; /* NULL until it has been weighed */
    size_t event;
    bool doubts_pairs;
    int64_t most_vanished;    /* the most that one function which may have vanished cost */
    int64_t most_suffixed[2]; /* by side, in the lead event: the most that a `step.1` may cost */
    int64_t unsettled[2];     /* by side: the cost under names that may not have been demangled */
} cgd_doubt;

/* Start with `doubt` all zero. Does nothing if it has been weighed for these already. */
void cgd_weigh_doubt(cgd_doubt *doubt, const cgd_rows *rows, size_t event);

/* Whether ample memory might pair the row's names in another way. */
bool cgd_may_be_paired_anew(const cgd_doubt *doubt, uint32_t row);

/* Widens a row's figures to bounds that hold at any memory size. */
void cgd_proven_bounds(const cgd_doubt *doubt, uint32_t row, cgd_figures *bounds);

#endif
