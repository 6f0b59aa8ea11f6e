/* The functions in order of the change that they caused, and how each came by it. */
#ifndef CGD_ANALYSE_CAUSES_H
#define CGD_ANALYSE_CAUSES_H

#include "analyse/blame.h"
#include "analyse/rows.h"

typedef struct {
    cgd_rows *rows;
    cgd_blame blame;
    cgd_heap heap; /* as for the rows; no items if there was no room, and the rows stand in */
    size_t count;
    cgd_heap flows;       /* those that moved something: by caller, then largest first */
    bool is_in_doubt;     /* ample memory might give other shares */
    uint32_t bound_event; /* for which `most_share` holds, plus one */
    int64_t most_share[2];
} cgd_causes;

/* After the rows have been built. Sets what the summary says of causes. */
void cgd_causes_build(cgd_causes *causes, cgd_rows *rows, cgd_summary *summary);

/* As cgd_cause_at and its kin in cgdelta.h. */
bool cgd_causes_get(cgd_causes *causes, size_t index, cgd_cause *cause);
bool cgd_causes_through(const cgd_causes *causes, const cgd_cause *cause, size_t index,
                        cgd_cause *callee);
bool cgd_causes_path(const cgd_causes *causes, const cgd_cause *cause, size_t steps,
                     cgd_row *frame);
void cgd_causes_share(cgd_causes *causes, const cgd_cause *cause, size_t event, cgd_share *share);
size_t cgd_causes_hidden(cgd_causes *causes, size_t shown, size_t event, int64_t *delta);

/* The largest that any share can be in ample memory: for CGD_BASE a fall, for CGD_CAND a rise. */
int64_t cgd_causes_most(cgd_causes *causes, size_t event, size_t side);

/* Bounds on the base's cost with callees, for causes that are not in doubt. */
void cgd_causes_base(const cgd_causes *causes, const cgd_cause *cause, size_t event, int64_t *least,
                     int64_t *most);

#endif
