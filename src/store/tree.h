/* Every distinct path of the stacks, with its cost in the lead event, for an exact flame graph.
 * Once it is full, a new path's cost stays with the part of it that is known. */
#ifndef CGD_STORE_TREE_H
#define CGD_STORE_TREE_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct {
    uint64_t key; /* of the function's bucket */
    int64_t cost[2];
    uint32_t child;     /* places; 0, which is the root's, for none */
    uint32_t next;      /* the parent's next child */
    uint32_t by_bit[2]; /* the children are also a tree on their keys' bits, for finding one */
} cgd_branch;

typedef struct {
    cgd_branch *branches; /* NULL until there is a stack */
    uint32_t count;
    uint32_t most;
    bool has_lost;
} cgd_tree;

#endif
