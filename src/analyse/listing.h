/* Which rows are shown, and in what order. */
#ifndef CGD_ANALYSE_LISTING_H
#define CGD_ANALYSE_LISTING_H

#include "analyse/rows.h"
#include "analyse/sampling.h"
#include "base/sort.h"
#include "names/rules.h"

typedef struct {
    const cgd_rows *rows;
    const cgd_sampling *sampling; /* NULL unless the costs are samples */
    cgd_regex **match;
    cgd_rank_list shown;
    cgd_rank_list others; /* only a limit needs these in order; they lie after those shown */
    size_t count;         /* of both */
    size_t changed;       /* of those */
    bool has_significant; /* of samples */
} cgd_listing;

/* The first three fields must have been set. `numbers` has room for every row. Sets what the
 * summary says of the rows. */
void cgd_list_rows(cgd_listing *listing, uint32_t *numbers, cgd_summary *summary);

static inline size_t cgd_listed_count(const cgd_listing *listing)
{
    return listing->count;
}

/* For any index below that count: a row's number in no particular order, or the rows in order. */
static inline uint32_t cgd_any_listed(const cgd_listing *listing, size_t index)
{
    return listing->shown.heap.items[index];
}

void cgd_listing_get(cgd_listing *listing, size_t index, cgd_row *row);

/* As cgd_hidden. */
size_t cgd_listing_hidden(cgd_listing *listing, size_t shown, size_t event, int64_t *delta);

#endif
