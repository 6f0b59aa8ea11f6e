/* Keeps the paths of stacks, for a flame graph. */
#include "base/arith.h"
#include "base/mem.h"
#include "store/records/state.h"

/* The tree gets this share of the table, as it has been asked for. */
#define TABLE_PER_TREE_BYTE 4U

/* Adds to a child of the branch at `parent`. Gives the child's place, or 0 if there is no room. */
static uint32_t add_to_branch(cgd_tree *tree, uint32_t parent, uint64_t key, size_t side,
                              int64_t cost)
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

static bool plant_tree(cgd_records *records)
{
    cgd_tree *const tree = records->store.view.tree;
    const size_t most =
        cgd_regions_capacity(&records->store.regions) / TABLE_PER_TREE_BYTE / sizeof(cgd_branch);

    tree->branches = cgd_records_take(records, most * sizeof(cgd_branch));
    if (tree->branches == NULL || most == 0) {
        cgd_fail_memory(records->fault);
        return false;
    }
    memset(tree->branches, 0, sizeof(cgd_branch));
    tree->count = 1;
    tree->most = (uint32_t)most;
    return true;
}

uint32_t cgd_records_path(cgd_records *records, uint32_t parent)
{
    const cgd_events *const events = &records->store.view.events;
    const cgd_location *const own = &records->places[CGD_OWN];
    const cgd_symbol function = own->of[CGD_FUNCTION];

    if (records->store.view.tree == NULL ||
        (records->store.view.tree->branches == NULL && !plant_tree(records))) {
        return 0;
    }
    return add_to_branch(
        records->store.view.tree, parent,
        cgd_row_key(function, (function & CGD_UNNAMED) != 0 ? own->of[CGD_OBJECT] : CGD_NO_SYMBOL),
        records->needs.side, events->values[events->lead]);
}
