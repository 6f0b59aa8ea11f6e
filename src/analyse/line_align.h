/* Pairs the base's lines of one source file with the candidate's, from costs and numbers alone.
 *
 * A function with the same costs in the same order is paired as it stands. The other lines are
 * paired in rounds, surest first. A possible pair, always within one function, earns points for
 *
 *   - equal costs;
 *   - neighbours that lie as far away on both sides, or whose costs changed by the same factor;
 *   - the same shift as the nearest pair above it in the file, or below it, in any function;
 *   - being all that is left between two pairs.
 *
 * Two lines that are each other's best choice become a pair, and evidence for the next round.
 * Nothing keeps pairs in order, so code may move, and nothing favours a side.
 *
 * There are at most 12 rounds, in which a line tries at most 36 others: those nearest to where
 * the two shifts put it, and those nearest in cost. So the time is n log n. The price is
 * that where all costs changed, a function of thousands of lines with dozens of edits is paired
 * only in part. */
#ifndef CGD_ANALYSE_LINE_ALIGN_H
#define CGD_ANALYSE_LINE_ALIGN_H

#include <stdint.h>

#define CGD_MARK_PAIRED UINT32_MAX

typedef struct {
    uint64_t cost;
    uint32_t line;
    uint32_t run;      /* twice the function's number, plus the side */
    uint32_t shift[2]; /* to the other side, at the nearest pair above and below; modulo 2^32 */
    uint32_t choice;   /* the best partner so far */
    uint32_t score;    /* of that choice, and CGD_MARK_PAIRED once it is final */
} cgd_mark;

typedef struct {
    cgd_mark *marks;   /* by run, then line, with all but the first three fields 0 */
    uint32_t *by_cost; /* room for `count` items each */
    uint32_t *by_line;
    uint32_t count;
} cgd_alignment;

void cgd_align_marks(const cgd_alignment *file);

#endif
