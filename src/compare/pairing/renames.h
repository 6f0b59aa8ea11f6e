/* Pairs functions that vanished with functions that appeared. docs/renames.md has the rules.
 *
 * The candidates are sorted three ways, by cost, by name and by reversed name, and each is tried
 * against its next few neighbours only, so the work is n log n and the input's order plays no part.
 * Each likely pair is a link. Links with the same edit pool their points, and two functions are
 * paired when each is the other's one best link. */
#ifndef CGD_COMPARE_RENAMES_H
#define CGD_COMPARE_RENAMES_H

#include "compare/figures.h"
#include "config.h"

/* Handles of buckets. */
typedef struct {
    uint32_t was;
    uint32_t now;
} cgd_pair;

typedef struct {
    const cgd_pair *pairs; /* in order of `now` */
    size_t count;
    size_t demand;     /* the room that trying every pair takes */
    bool has_untried;  /* there was less, so the cheap rows were left out */
    bool lacked_calls; /* some were dropped for room */
} cgd_renames;

static inline bool cgd_pairs_renames(const cgd_options *options)
{
    return CGD_WITH_RENAMES && options->by == CGD_BY_FUNCTION && !options->no_renames &&
           !options->snapshot;
}

/* Works in `room`, and leaves the pairs at its start. It changes the order of the rows, and nothing
 * in the ledger. */
void cgd_find_renames(cgd_renames *renames, const cgd_ledger *ledger, uint32_t *rows, size_t count,
                      cgd_arena room);

/* The `was` of the pair that has this `now`. */
uint32_t cgd_old_name(const cgd_renames *renames, uint32_t now);

#endif
