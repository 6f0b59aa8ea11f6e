/* Finds which line of the base is which line of the candidate. line_align.h has the method. */
#ifndef CGD_ANALYSE_LINE_PAIRS_H
#define CGD_ANALYSE_LINE_PAIRS_H

#include "analyse/rows.h"
#include "base/sort.h"
#include "store/lines/table.h"

/* What is known of a row's lines. */
typedef enum {
    CGD_UNSPLIT,    /* some are missing, or its figures are only bounds */
    CGD_SPLIT_SAME, /* no total changed, so cost that moved between them is no change */
    CGD_SPLIT_CHANGED
} cgd_split;

/* Sets `splits`, by row, and gives the entries of the split rows' lines. In each of those the
 * function is then a row, the costs include any calls, and `count` is the entry of the same line on
 * the other side, or CGD_NONE. `hash` is of what the line itself did: its own cost, and how many
 * calls it made. Uses the table's spare room. */
cgd_heap cgd_pair_lines(const cgd_rows *rows, uint8_t *splits);

#endif
