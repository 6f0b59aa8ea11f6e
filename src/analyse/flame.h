/* Lays the program out as a flame graph: a frame for each path that is wide enough.
 *
 * Stacks give each path's cost; calls give an estimate. A frame's width is the sum of
 * its two sides, so that callees always fit and what vanished still shows. */
#ifndef CGD_ANALYSE_FLAME_H
#define CGD_ANALYSE_FLAME_H

#include "analyse/graph.h"
#include "analyse/result.h"

#define CGD_FLAME_DEPTH 64U

typedef struct {
    uint32_t row;    /* or CGD_NONE */
    uint32_t branch; /* of the tree */
    uint32_t cursor; /* where its next child is to be sought; 0 at first */
    int64_t cost[2];
    uint64_t next_start;
} cgd_level;

/* How a function's cost in the lead event is spread.  */
typedef struct {
    int64_t whole[2];    /* by side: its own cost, and its shares of its callees' */
    int64_t entering[2]; /* what its remaining callers spent in it, and what it cost uncalled */
    uint32_t reached;    /* its place in the order of reaching, from 1 */
} cgd_spread;

#define CGD_FLAME_PER_ROW (sizeof(cgd_spread) + sizeof(uint32_t))

typedef struct {
    const cgd_rows *rows;
    const cgd_tree *tree;   /* NULL unless both sides have stacks */
    const cgd_graph *graph; /* otherwise; NULL if there are no calls */
    cgd_spread *spread;     /* with that, by row */
    size_t depth;
    cgd_level levels[CGD_FLAME_DEPTH + 1]; /* the whole program, down to the latest frame */
} cgd_flame;

/* The struct must be all zero. `graph` has its cycles, or is NULL. Sets what the summary says of
 * the picture. */
void cgd_flame_prepare(cgd_flame *flame, const cgd_rows *rows, const cgd_graph *graph,
                       cgd_arena *room, cgd_summary *summary);

/* As cgd_next_flame_frame. */
bool cgd_flame_next(cgd_flame *flame, uint64_t least, cgd_flame_frame *frame);

#endif
