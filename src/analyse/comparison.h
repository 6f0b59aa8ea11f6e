/* Turns the books of two sides into a result. */
#ifndef CGD_ANALYSE_COMPARISON_H
#define CGD_ANALYSE_COMPARISON_H

#include "analyse/flame.h"
#include "analyse/gate.h"
#include "analyse/line_rows.h"

typedef struct {
    cgd_graph graph;
    cgd_causes causes;
} cgd_calls_part;

typedef struct {
    cgd_summary summary;
    cgd_rows rows;
    cgd_gate gate;
    /* In builds with calls. Every run has them, so that asking for causes takes no room from rows.
     */
    cgd_calls_part *calls;
    cgd_flame *flame;       /* or NULL */
    cgd_line_rows *lines;   /* or NULL */
    uint64_t enough_memory; /* a block size at which nothing would have been given up */
} cgd_comparison;

/* The struct must be all zero. Any patterns take their memory from the arena. */
void cgd_comparison_init(cgd_comparison *comparison, cgd_ledger *ledger, size_t block_size,
                         cgd_arena *arena);

/* Checks that the sides can be compared, then makes the rows and the summary. `idle` counts the
 * bytes outside the ledger that were set aside and not needed. */
void cgd_compare(cgd_comparison *comparison, size_t idle);

/* Whether the rows that are shown are those of `lines`. */
static inline bool cgd_shows_lines(const cgd_comparison *comparison)
{
    return CGD_WITH_CAUSES && comparison->lines != NULL && comparison->lines->heap.items != NULL;
}

/* For any index below the summary's `row_count`. */
void cgd_comparison_row(cgd_comparison *comparison, size_t index, cgd_row *row);

bool cgd_comparison_note(const cgd_comparison *comparison, size_t index, cgd_note *note);

void cgd_comparison_shorten(cgd_comparison *comparison, bool is_short, size_t top);

#endif
