#include "store/tree.h"

#include "base/arith.h"

uint32_t cgd_tree_add(cgd_tree *tree, uint32_t parent, uint64_t key, size_t side, int64_t cost)
{
    cgd_branch *const branches = tree->branches;
    uint32_t *place = &branches[parent].child;

    for (uint64_t bits = key; *place != 0 && branches[*place].key != key; bits <<= 1) {
        place = &branches[*place].by_bit[bits >> 63];
    }
    if (*place == 0) {
        const uint32_t first = branches[parent].child;
        const cgd_branch fresh = {.key = key, .next = first != 0 ? branches[first].next : 0};

        if (tree->count == tree->most) {
            tree->has_lost = true;
            return 0;
        }
        branches[tree->count] = fresh;
        branches[first].next = first != 0 ? tree->count : 0;
        *place = tree->count++;
    }
    branches[*place].cost[side] = cgd_clamped_sum(branches[*place].cost[side], cost);
    return *place;
}
