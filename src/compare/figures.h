/* A row's figures, and how far off they can be. */
#ifndef CGD_COMPARE_FIGURES_H
#define CGD_COMPARE_FIGURES_H

#include "table/table.h"

/* A report's slack covers the pieces that the other report shows a function to have. A limit must
 * have proof, so it allows for all that the report omits. */
typedef enum { CGD_KNOWN_PIECES, CGD_ALL_OMITTED } cgd_allowance;

static inline int64_t cgd_bucket_delta(cgd_record *bucket, size_t event)
{
    const int64_t *const costs = cgd_costs(bucket) + 2 * event;

    return costs[CGD_CAND] - costs[CGD_BASE];
}

void cgd_bucket_figures(const cgd *d, cgd_record *bucket, size_t event, cgd_allowance allowance,
                        cgd_figures *figures);

/* Over all kept events. */
bool cgd_bucket_has_changed(const cgd *d, cgd_record *bucket);
bool cgd_bucket_has_slack(const cgd *d, cgd_record *bucket);

/* The cost that is in no row, which cgd_unlisted hides when rows overlap. */
void cgd_rowless(const cgd *d, size_t event, cgd_figures *figures);

#endif
