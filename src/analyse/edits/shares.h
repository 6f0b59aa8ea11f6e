/* Puts the change in one event down to the edits.
 *
 * Each function starts with its share as a cause, and cost only ever moves, so the books balance.
 * Compilers shift cost between lines, so what was measured at an edit is evidence, not its figure.
 *
 * 1. An edited function takes back what it gave to a new call, if it was only inlined before, or is
 *    called as often as before.
 * 2. A library's cost climbs toward the edited functions that call it. Where a call is made at an
 *    edit, the edit gets that call's part. So it does from a function of the user's that shows no
 *    edit, if the call is on a changed line.
 * 3. An edited function shares what it holds among its edits, by the changes measured at them.
 *
 * Weak evidence counts only if the diff has no rival explanation, such as a changed macro. An
 * edit that only renames variables also yields to any other that ran. */
#ifndef CGD_ANALYSE_EDITS_SHARES_H
#define CGD_ANALYSE_EDITS_SHARES_H

#include "analyse/edits/parts.h"
#include "analyse/edits/project.h"
#include "analyse/focus.h"

typedef struct {
    cgd_parts parts;
    cgd_project project;
    const cgd_graph *graph; /* NULL if there are no calls */
    const cgd_focus *focus; /* or NULL */
    bool has_rival;
    bool has_one_side; /* the other has no lines, so nothing is known to have changed */
    int64_t *held;     /* by row */
    uint8_t *standing; /* by row */
    uint32_t *reached; /* the edited functions, then those whose cost may climb to them */
    uint32_t reached_count;
    int64_t *stays; /* by place in `reached` */
} cgd_shares;

/* Once the parts are listed. Each list must have room for all rows, and be all zero. */
void cgd_prepare_shares(cgd_shares *shares);

/* Moves what `held` has into the parts' shares, and leaves there what no edit explains. */
void cgd_share_out(cgd_shares *shares, size_t event);

/* The row of a callee that a good part of the share in the lead event came through, or CGD_NONE.
 * `link` gets all the calls to it from the part's function. */
uint32_t cgd_main_callee(const cgd_shares *shares, const cgd_part *part, cgd_link *link);

#endif
