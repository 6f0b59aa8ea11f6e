/* Pairs what vanished with what appeared: functions, or files. docs/renames.md has the rules.
 *
 * Functions are first paired by their prints (prints.c), and then by the edits between their names
 * (links.c). Files have only the latter. All of it is sorting, so the work is n log n and the
 * input's order plays no part. */
#ifndef CGD_ANALYSE_PAIRING_RENAMES_H
#define CGD_ANALYSE_PAIRING_RENAMES_H

#include "analyse/figures.h"
#include "base/keys.h"
#include "config.h"
#include "store/graph/graph.h"

/* The base's figures of one bucket belong to another. */
typedef struct {
    uint32_t was;
    uint32_t now;
    bool was_lives; /* its name is also some other function's; if not, all its figures move */
} cgd_pair;

typedef struct {
    cgd_pair *pairs; /* in order of `now` */
    size_t count;
    size_t demand;      /* the room that trying every pair takes */
    cgd_span roots[2];  /* by side: the folders under which most files were paired; or NULL text */
    bool has_other_cpu; /* some pair is two variants of one routine */
    bool has_untried;   /* there was less, so the cheap rows were left out */
    bool lacked_calls;  /* some were dropped for room */
} cgd_renames;

static inline bool cgd_pairs_renames(const cgd_options *options)
{
    return CGD_WITH_NAMES && cgd_row_kind(options) != CGD_BY_OBJECT && !options->no_renames &&
           !options->snapshot;
}

/* Whether --by makes rows that are paired as files are, by their roots. */
static inline bool cgd_pairs_by_roots(const cgd_options *options)
{
    return cgd_row_kind(options) == CGD_BY_FILE || cgd_row_kind(options) == CGD_BY_FILE_FUNCTION;
}

typedef struct {
    const cgd_ledger *ledger;
    const cgd_graph *graph; /* sealed and whole; or NULL, to do without calls */
    bool is_of_files;
} cgd_pairing;

/* `rows` are handles of buckets. Works in `room`, and leaves the pairs at its start, with room for
 * a figure for each at its end. It changes the order of the rows, and nothing in the ledger. */
void cgd_find_renames(cgd_renames *renames, const cgd_pairing *job, uint32_t *rows, size_t count,
                      cgd_arena room);

/* The `was` of the pair that has this `now`. */
uint32_t cgd_old_name(const cgd_renames *renames, uint32_t now);

#endif
