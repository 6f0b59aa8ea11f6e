/* Lays the program out as a flame graph: a frame for each path that is wide enough.
 *
 * Stacks give each path's cost; calls give an estimate (spread.h). A frame's width is the sum of
 * its two sides, so that callees always fit and what vanished still shows. */
#ifndef CGD_ANALYSE_FLAME_H
#define CGD_ANALYSE_FLAME_H

#include "analyse/directory.h"
#include "analyse/result.h"
#include "analyse/rows.h"
#include "analyse/spread.h"
#include "store/graph/tree.h"

#define CGD_FLAME_DEPTH 64U

typedef struct {
    uint32_t item;   /* a branch of the tree, a node of the graph, or CGD_NO_NODE for a leaf */
    uint32_t cursor; /* where its next child is to be sought */
    int64_t cost[2];
    uint64_t next_start;
} cgd_level;

typedef struct {
    const cgd_rows *rows;
    cgd_tree tree;
    const cgd_spread *spread; /* without the tree; NULL if there are no calls, or no room */
    cgd_directory directory;
    bool uses_tree;
    size_t depth;
    cgd_level levels[CGD_FLAME_DEPTH + 1]; /* the whole program, down to the latest frame */
} cgd_flame;

/* After the rows have been built. Sets what the summary says of the picture. */
void cgd_flame_prepare(cgd_flame *flame, cgd_rows *rows, cgd_summary *summary);

/* As cgd_next_slab. */
bool cgd_flame_next(cgd_flame *flame, uint64_t least, cgd_slab *slab);

#endif
