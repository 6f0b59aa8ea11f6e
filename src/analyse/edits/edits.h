/* The edits in order of what they cost, with what they leave unexplained. */
#ifndef CGD_ANALYSE_EDITS_EDITS_H
#define CGD_ANALYSE_EDITS_EDITS_H

#include "analyse/causes.h"
#include "analyse/edits/shares.h"

/* An edit goes by the number of its first hunk. */
typedef struct {
    const cgd_causes *causes;
    cgd_shares shares; /* as the lead event left them */
    int64_t *deltas;   /* by edit and event; NULL if nothing could be put down to edits */
    cgd_rank_list costly;
    cgd_rank_list suspects;
    cgd_rank_list unexplained; /* rows */
    uint32_t *listed_parts;    /* those with a share: by edit, then largest first */
    size_t listed_count;
} cgd_edits;

/* For a struct that is all zero, after the causes, if there is a diff and the view has lines. Takes
 * no room for good unless the line table has too little left. A note says why edits are missing. */
void cgd_edits_build(cgd_edits *edits, const cgd_causes *causes, cgd_arena *room, cgd_notes *notes);

int64_t cgd_edits_delta(const cgd_edits *edits, uint32_t edit, size_t event);

/* The part of the edit that `index` others precede, or NULL. */
const cgd_part *cgd_edits_part(const cgd_edits *edits, uint32_t edit, size_t index);

#endif
