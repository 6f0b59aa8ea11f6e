/* Where in the source a change comes from: the edits of a diff, and the places of causes. */
#ifndef CGD_EDITS_H
#define CGD_EDITS_H

#include "cgdelta.h"

/* ---- Reading a unified diff: init, push..., end, and then `options.diff` ---- */

/* The least block for a diff. It needs 28 bytes a hunk, and 48 and both paths for a file. */
#define CGD_MIN_DIFF_BLOCK 8192U

/* `block` needs no alignment and no clearing, and only as much of its two ends is touched as the
 * diff needs. NULL if `size` is below CGD_MIN_DIFF_BLOCK. A diff that does not fit keeps whole
 * files in place of hunks, which a note says. */
cgd_diff *cgd_diff_init(void *block, size_t size);

/* As cgd_push, cgd_end and cgd_failure. An empty input is a diff with no edits. */
cgd_status cgd_diff_push(cgd_diff *diff, const void *bytes, size_t size);
cgd_status cgd_diff_end(cgd_diff *diff);
const cgd_error *cgd_diff_failure(const cgd_diff *diff);

/* ---- The edits of a finished comparison; there are none without `options.diff` ---- */

/* Changed lines of one file that lie close together. */
typedef struct {
    cgd_span file;  /* as the diff has it, from the repository's root */
    uint32_t first; /* the candidate's lines, from 1; for a deletion, the line before it */
    uint32_t last;
    uint32_t id;   /* the same in each comparison that shares the diff */
    bool is_exact; /* false if memory ran out, so that its figures are estimates */
} cgd_edit;

/* The edits that changed a cost, largest first in the lead event. False after the last. */
bool cgd_edit_at(cgd *d, size_t index, cgd_edit *edit);
int64_t cgd_edit_delta(const cgd *d, const cgd_edit *edit, size_t event);

/* The functions in which an edit's cost arose, largest part first. Each is a cause for
 * cgd_through_at and its kin. An edit has at least one. */
bool cgd_edit_cause_at(cgd *d, const cgd_edit *edit, size_t index, cgd_cause *cause);

/* If much of the first function's part came through calls that it makes at the edit: that callee,
 * with the counts of all its calls from that function. */
bool cgd_edit_callee(cgd *d, const cgd_edit *edit, cgd_cause *callee);

/* What no edit explains. With the edits, it sums to the change in the total that is judged. */
int64_t cgd_edits_rest(const cgd *d, size_t event);

/* The causes that make up the rest, largest first, each with its part of it in the lead event. */
bool cgd_unexplained_at(cgd *d, size_t index, cgd_cause *cause, int64_t *delta);

/* Edits that may be behind the rest, though no cost shows it: macros, constants, build flags. The
 * likeliest comes first. There are none if the rest is slight. */
bool cgd_suspect_at(cgd *d, size_t index, cgd_edit *edit);

/* ---- Places, with or without a diff ---- */

typedef struct {
    cgd_span file; /* NULL text if unknown; from the repository's root if a diff shows that */
    uint32_t line; /* where the function starts; 0 if unknown */
} cgd_place;

/* Of a row's function: the candidate's, or the base's if it was removed. */
void cgd_place_of(const cgd *d, const cgd_row *row, cgd_place *place);

/* For a cause in a library: the nearest of the user's own functions that leads to it. False if the
 * cause is the user's own, or none of theirs leads to it. */
bool cgd_own_caller(cgd *d, const cgd_cause *cause, cgd_row *caller);

#endif
