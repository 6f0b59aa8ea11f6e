/* The notes that only a finished comparison can give. It also reads them: cgd_comparison_note. */
#ifndef CGD_ANALYSE_REMARKS_H
#define CGD_ANALYSE_REMARKS_H

#include "analyse/comparison.h"

/* On different tools and caches. */
void cgd_compare_origins(cgd_ledger *ledger);

/* Also sets what the summary says of memory. `idle` is as for cgd_compare. */
void cgd_note_memory(cgd_comparison *comparison, size_t idle);

/* Where overlapping rows are only bounds, the result is no longer exact. */
void cgd_note_overlap(cgd_comparison *comparison);

#endif
