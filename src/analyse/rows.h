/* The buckets as rows: which are shown, in what order, and under what name and status.
 *
 * Nothing is looked up once the input has ended, so the list of rows takes the index's place. */
#ifndef CGD_ANALYSE_ROWS_H
#define CGD_ANALYSE_ROWS_H

#include "analyse/brevity.h"
#include "analyse/doubt.h"
#include "analyse/pairing/renames.h"
#include "analyse/sampling.h"
#include "base/sort.h"
#include "names/pattern.h"
#include "store/graph/web.h"

typedef struct {
    cgd_ledger *ledger;
    cgd_graph *graph; /* or NULL */
    cgd_arena room;   /* what the rows leave of the table */
    cgd_heap heap;    /* the rows not yet in order; those that are follow it, first one last */
    size_t count;     /* the shown rows, then those that only a limit or the books need */
    size_t shown;
    size_t changed;     /* of all of them */
    size_t significant; /* of samples */
    cgd_regex **match;
    cgd_renames renames;
    cgd_sampling *sampling; /* NULL unless the costs are samples */
    cgd_doubt doubt;
    cgd_brevity brevity;
} cgd_rows;

bool cgd_is_row(const cgd_rows *rows, cgd_record *record);

bool cgd_row_has_slack(const cgd_rows *rows, uint32_t handle);

/* Lists the rows at the end of the table, and sets the room. */
void cgd_rows_collect(cgd_rows *rows);

/* Also sets what the summary says of the rows. */
void cgd_rows_build(cgd_rows *rows, cgd_summary *summary);

/* For any index below `count`. */
void cgd_rows_get(cgd_rows *rows, size_t index, cgd_row *row);

/* For any bucket; with a handle of 0, a function whose name is not known. */
void cgd_rows_describe(const cgd_rows *rows, uint32_t handle, cgd_row *row);

void cgd_rows_figures(const cgd_rows *rows, uint32_t handle, size_t event, cgd_allowance allowance,
                      cgd_figures *figures);

/* As cgd_hidden. */
size_t cgd_rows_hidden(cgd_rows *rows, size_t shown, size_t event, int64_t *delta);

#endif
