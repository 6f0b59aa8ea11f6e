/* Whether a function's recursion marks can be trusted.
 *
 * Callgrind keeps a function's deeper levels apart, as "f'2", so the first level's cost counts each
 * instruction once. That fails when one row stands for several functions, such as two static ones
 * or a clone, and one runs under another. Callgrind writes one block for each function in a
 * document, so a second block gives such a row away. */
#ifndef CGD_STORE_GRAPH_LEVELS_H
#define CGD_STORE_GRAPH_LEVELS_H

#include "store/graph/graph.h"

/* A bucket's flags, after those of table.h. */
enum {
    CGD_HAS_DEEPER = 512,
    CGD_HAS_NAMESAKE = 1024,
    CGD_STAMP_SHIFT = 11, /* the rest says which document had its latest block */
    CGD_STAMPS = 31
};

/* A block of the function's own costs has been read. Documents are counted from 0. */
static inline void cgd_note_block(cgd_record *bucket, bool is_deeper, uint32_t document)
{
    const uint32_t stamp = document % CGD_STAMPS + 1;

    if (is_deeper) {
        bucket->flags |= CGD_HAS_DEEPER;
    } else if ((uint32_t)bucket->flags >> CGD_STAMP_SHIFT == stamp) {
        bucket->flags |= CGD_HAS_NAMESAKE;
    } else {
        bucket->flags =
            (uint16_t)((bucket->flags & ((1U << CGD_STAMP_SHIFT) - 1U)) | stamp << CGD_STAMP_SHIFT);
    }
}

/* `bucket` is the function's, and may be NULL. */
static inline bool cgd_has_true_levels(const cgd_graph *graph, const cgd_record *bucket,
                                       size_t side)
{
    return graph->has_stacks[side] ||
           (graph->marks_depth[side] && bucket != NULL &&
            (bucket->flags & (CGD_HAS_NAMESAKE | CGD_LATE_ANY)) == 0 &&
            (!graph->ledger->ladder.full || (bucket->flags & CGD_SEEN_ANY) != 0));
}

#endif
