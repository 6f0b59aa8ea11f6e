/* The rows of --by line. They stand in for the functions' rows, which limits still judge. A
 * function whose lines are not all known stays one row. */
#ifndef CGD_ANALYSE_LINE_ROWS_H
#define CGD_ANALYSE_LINE_ROWS_H

#include "analyse/listing.h"

typedef struct {
    const cgd_listing *listing;
    uint8_t *splits;     /* by row: a cgd_split */
    cgd_rank_list shown; /* rows, and marked entries of the line table; no items if no room */
    size_t listed;       /* those shown, and after them the others that changed */
    size_t changed;      /* of all those */
} cgd_line_rows;

/* For a struct that is all zero, after the functions have been listed. Sets the summary's count of
 * rows. Fails if the input has no lines. */
void cgd_line_rows_build(cgd_line_rows *lines, const cgd_listing *listing, cgd_arena *room,
                         cgd_summary *summary, cgd_notes *notes, cgd_fault *fault);

/* If not, the functions' rows are shown. */
static inline bool cgd_has_line_rows(const cgd_line_rows *lines)
{
    return lines->shown.heap.items != NULL;
}

void cgd_line_rows_get(cgd_line_rows *lines, size_t index, cgd_row *row);

/* For a row whose `line_handle` is not 0. */
void cgd_line_rows_figures(const cgd_line_rows *lines, uint32_t item, size_t event,
                           cgd_figures *figures);

/* As cgd_hidden. */
size_t cgd_line_rows_hidden(cgd_line_rows *lines, size_t shown, size_t event, int64_t *delta);

#endif
