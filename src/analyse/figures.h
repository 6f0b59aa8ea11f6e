/* What a bucket says: its names, its figures, and how far off those can be. */
#ifndef CGD_ANALYSE_FIGURES_H
#define CGD_ANALYSE_FIGURES_H

#include "store/ledger.h"

/* A report's slack covers the pieces that the other report shows a function to have. A limit must
 * have proof, so it allows for all that the report omits. */
typedef enum { CGD_KNOWN_PIECES, CGD_ALL_OMITTED } cgd_allowance;

static inline cgd_record *cgd_bucket_at(const cgd_ledger *ledger, uint32_t handle)
{
    return cgd_table_at(&ledger->ladder.table, handle);
}

static inline int64_t cgd_bucket_delta(cgd_record *bucket, size_t event)
{
    const int64_t *const costs = cgd_costs(bucket) + 2 * event;

    return costs[CGD_CAND] - costs[CGD_BASE];
}

/* Fills in a row's name, function, object, file and shortened. */
void cgd_bucket_names(const cgd_ledger *ledger, const cgd_record *bucket, cgd_row *row);

/* The order of rows whose changes are equal. */
bool cgd_name_precedes(const cgd_ledger *ledger, const cgd_record *left, const cgd_record *right);

static inline bool cgd_has_whole_name(const cgd_record *bucket)
{
    return bucket->length > 0 && (bucket->flags & CGD_SHORTENED) == 0;
}

void cgd_bucket_figures(const cgd_ledger *ledger, cgd_record *bucket, size_t event,
                        cgd_allowance allowance, cgd_figures *figures);

/* Over all kept events. */
bool cgd_bucket_has_changed(const cgd_ledger *ledger, cgd_record *bucket);

void cgd_set_exact(cgd_figures *figures, int64_t base, int64_t cand);

/* Adds to one side's slack, as far as no bound overflows. */
void cgd_widen(cgd_figures *figures, size_t side, int64_t slack);

void cgd_total_figures(const cgd_ledger *ledger, size_t event, cgd_figures *figures);

/* The cost that is in no row. */
void cgd_rowless_figures(const cgd_ledger *ledger, size_t event, cgd_figures *figures);

#endif
