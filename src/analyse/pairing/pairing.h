/* Pairs what vanished with what appeared: functions, or files.
 *
 * Functions are paired by what they have in common (prints.c), and then by the edits between their
 * names (links.c). Files, and the rows of a ready-made diff, have only the latter. A wrong pair
 * would hide a regression, so a row with two equally good partners gets neither. All of it is
 * sorting, so the work is n log n and the input's order plays no part. */
#ifndef CGD_ANALYSE_PAIRING_PAIRING_H
#define CGD_ANALYSE_PAIRING_PAIRING_H

#include "base/keys.h"
#include "config.h"
#include "store/view.h"

/* Row n is the candidate's side of item n, and the base's side of item was[n]. This is a
 * permutation: the row that a base leaves takes the one that it displaces. If `scan` became `lex`,
 * row `lex` has both sides, and row `scan` has neither. */
typedef struct {
    const uint32_t *was; /* by item; NULL if nothing was paired */
    const uint32_t *now; /* its inverse */
    size_t demand;       /* the room that trying every pair takes */
    cgd_span roots[2];   /* by side: the folders under which most files were paired; or NULL text */
    bool has_other_cpu;  /* some pair is two variants of one routine */
    bool has_untried;    /* there was less room, so the cheap rows were left out */
    bool lacked_calls;   /* they would have been evidence, but some are missing */
} cgd_pairing;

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

/* What it keeps of the room, if it pairs any. */
#define CGD_PAIRING_PER_ITEM (2 * sizeof(uint32_t))

/* `pairing` must be all zero. Works in the room, and in `spare`, which has a number for each item.
 * The view should be sealed with `finds_keys`. */
void cgd_pair(cgd_pairing *pairing, const cgd_view *view, uint32_t *spare, cgd_arena *room);

#endif
