#include "analyse/flame.h"

#include "analyse/result.h"
#include "base/arith.h"

void cgd_flame_prepare(cgd_flame *flame, cgd_rows *rows, cgd_summary *summary)
{
    const cgd_graph *const graph = rows->graph;

    flame->rows = rows;
    flame->uses_tree =
        flame->tree.branches != NULL && graph->has_stacks[CGD_BASE] && graph->has_stacks[CGD_CAND];
    if (flame->uses_tree) {
        cgd_make_directory(&flame->directory, rows->ledger, &rows->room);
    } else if (graph->call_count > 0) {
        flame->spread = cgd_spread_costs(graph, &rows->room);
    }
    summary->has_flame = true;
    summary->flame_is_shared = flame->spread != NULL;
    summary->flame_is_partial =
        !rows->ledger->is_exact ||
        (flame->uses_tree ? flame->tree.has_lost
                          : graph->has_lost || (graph->call_count > 0 && flame->spread == NULL));
}

/* The next_ functions find a level's next child, and give its bucket's handle in `handle`. */
static bool next_branch(const cgd_flame *flame, cgd_level *parent, cgd_level *child,
                        uint32_t *handle)
{
    const cgd_branch *const branches = flame->tree.branches;

    child->item = parent->cursor =
        parent->cursor == 0 ? branches[parent->item].child : branches[parent->cursor].next;
    child->cost[CGD_BASE] = branches[child->item].cost[CGD_BASE];
    child->cost[CGD_CAND] = branches[child->item].cost[CGD_CAND];
    *handle = cgd_look_up(&flame->directory, branches[child->item].key);
    return child->item != 0;
}

/* What no call accounts for: the program's entry points, and functions that have no calls. */
static bool next_root(const cgd_flame *flame, cgd_level *parent, cgd_level *child, uint32_t *handle)
{
    const cgd_graph *const graph = flame->rows->graph;
    const cgd_table *const table = &graph->ledger->ladder.table;
    const size_t lead = graph->ledger->events.lead;
    cgd_record *const record =
        cgd_table_next(table, parent->cursor != 0 ? cgd_table_at(table, parent->cursor) : NULL);

    if (record == NULL) {
        return false;
    }
    *handle = parent->cursor = cgd_table_handle(table, record);
    child->item = flame->spread != NULL ? cgd_graph_find(graph, record->key) : CGD_NO_NODE;
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        child->cost[side] = (record->key & CGD_KEY_BITS) != 0 ? 0
                            : child->item == CGD_NO_NODE
                                ? cgd_costs(record)[2 * lead + side]
                                : cgd_spread_of_root(flame->spread, graph, child->item, side);
    }
    return true;
}

static bool next_callee(const cgd_flame *flame, cgd_level *parent, cgd_level *child,
                        uint32_t *handle)
{
    const cgd_graph *const graph = flame->rows->graph;
    cgd_link link;

    cgd_links_of(graph, parent->item, CGD_CALLEES, &link);
    link.end += parent->cursor;
    if (!cgd_next_link(&link)) {
        return false;
    }
    parent->cursor += (uint32_t)(link.end - link.first);
    *handle = graph->nodes[link.callee].row;
    child->item = link.callee;
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        const int64_t cost = cgd_spread_of_link(flame->spread, &link, side);

        child->cost[side] =
            cost == 0 ? 0
                      : (int64_t)cgd_scale((uint64_t)cost, (uint64_t)parent->cost[side],
                                           (uint64_t)flame->spread[parent->item].whole[side]);
    }
    return true;
}

static uint64_t width_of_level(cgd_level *level)
{
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        level->cost[side] = level->cost[side] > 0 ? level->cost[side] : 0;
    }
    return (uint64_t)level->cost[CGD_BASE] + (uint64_t)level->cost[CGD_CAND];
}

static bool next_child(const cgd_flame *flame, cgd_level *parent, cgd_level *child,
                       uint32_t *handle)
{
    if (flame->uses_tree) {
        return next_branch(flame, parent, child, handle);
    }
    if (parent == flame->levels) {
        return next_root(flame, parent, child, handle);
    }
    return parent->item != CGD_NO_NODE && next_callee(flame, parent, child, handle);
}

bool cgd_flame_next(cgd_flame *flame, uint64_t least, cgd_slab *slab)
{
    cgd_level child = {0};
    uint32_t handle = 0;

    if (slab->depth == 0) {
        flame->levels[0] = child;
        flame->depth = 0;
    }
    for (;;) {
        cgd_level *const parent = &flame->levels[flame->depth];

        if (flame->depth == CGD_FLAME_DEPTH || !next_child(flame, parent, &child, &handle)) {
            if (flame->depth-- == 0) {
                return false;
            }
        } else if (width_of_level(&child) >= least && width_of_level(&child) > 0) {
            slab->start = child.next_start = parent->next_start;
            parent->next_start += width_of_level(&child);
            break;
        }
    }
    slab->cost[CGD_BASE] = child.cost[CGD_BASE];
    slab->cost[CGD_CAND] = child.cost[CGD_CAND];
    slab->depth = ++flame->depth;
    flame->levels[flame->depth] = child;
    cgd_rows_describe(flame->rows, handle, &slab->row);
    return true;
}
