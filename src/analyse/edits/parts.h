/* What was measured at the edits. A part is one edit in one function: an edit to inlined code has a
 * part in each of its hosts. */
#ifndef CGD_ANALYSE_EDITS_PARTS_H
#define CGD_ANALYSE_EDITS_PARTS_H

#include "analyse/rows.h"
#include "store/edits/diff.h"
#include "store/lines/table.h"

/* What is known of a hunk. All but the first field are used only in an edit's first. */
typedef struct {
    bool has_run; /* one of its own lines did, on some side */
    uint8_t suspicion;
    uint32_t last;         /* the edit's last hunk */
    uint32_t first_listed; /* where its parts start among those that are listed */
    int64_t change;        /* the sum of its parts' */
} cgd_hunk_facts;

typedef struct {
    int64_t change; /* of the event in hand: what the function itself did differently there */
    int64_t share;  /* ... and what is put down to it */
    uint32_t row;
    uint32_t edit;
    uint32_t first; /* its entries, as places in `order` */
    uint32_t end;
    uint32_t traits; /* of its hunks */
    bool has_share;  /* in any event so far */
    bool has_run;    /* a changed line did in this function, and not only one beside it */
    bool is_silent;  /* none did, yet the cost beside them changed */
    bool is_extent;  /* nothing was measured: the edit only lies in the function */
} cgd_part;

typedef struct {
    const cgd_rows *rows;
    const cgd_diff *diff;
    cgd_hunk_facts *facts; /* by hunk */
    uint32_t *order;       /* entries of the line table */
    cgd_part *list;        /* by row, then edit; there is at most one for each entry */
    uint32_t *first;       /* by row, and one more: where its parts start */
} cgd_parts;

/* All fields must have been set, the lists to room that is all zero. Rewrites the entries that are
 * still wanted. Calls are left out unless both sides have them. */
void cgd_list_parts(const cgd_parts *parts, bool has_calls);

/* A row's parts end where the next row's start. */
static inline cgd_part *cgd_parts_of(const cgd_parts *parts, uint32_t row)
{
    return parts->list + parts->first[row];
}

static inline const cgd_part *cgd_end_of_parts(const cgd_parts *parts)
{
    return cgd_parts_of(parts, cgd_row_count(parts->rows));
}

/* A part's own costs, or its calls to one function. */
typedef struct {
    uint32_t read;   /* how many of the part's entries have been */
    uint32_t callee; /* a row, or CGD_NONE for the own costs */
    int64_t cost[2]; /* by side, on the changed lines */
    int64_t all[2];  /* with those within their reach */
    uint64_t count[2];
} cgd_part_sums;

/* Start with `tally` all zero; false after the last. */
bool cgd_next_tally(const cgd_parts *parts, const cgd_part *part, size_t event,
                    cgd_part_sums *tally);

/* False if the part makes no call to it. */
bool cgd_tally_calls(const cgd_parts *parts, const cgd_part *part, size_t event, uint32_t callee,
                     cgd_part_sums *tally);

#endif
