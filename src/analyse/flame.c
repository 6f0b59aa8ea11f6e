#include "analyse/flame.h"

#include "base/arith.h"

void cgd_flame_prepare(cgd_flame *flame, const cgd_rows *rows, const cgd_graph *graph,
                       cgd_arena *room, cgd_summary *summary)
{
    const cgd_view *const view = rows->view;

    flame->rows = rows;
    summary->has_flame = true;
    summary->flame_is_partial = !rows->is_exact;
    if (view->tree != NULL && view->tree->branches != NULL && view->sources[CGD_CAND].has_stacks &&
        (view->sources[CGD_BASE].has_stacks || summary->is_alone)) {
        flame->tree = view->tree;
        summary->flame_is_partial |= view->tree->has_lost;
        return;
    }
    summary->flame_is_partial |= view->losses.lacks_calls;
    if (graph != NULL && graph->callers.first[cgd_row_count(rows)] > 0) {
        cgd_spread_costs(&flame->spread, graph, room);
        summary->flame_is_shared = true;
    }
}

/* The next_ functions find a level's next child. */
static bool next_branch(const cgd_flame *flame, cgd_level *parent, cgd_level *child)
{
    const cgd_branch *const branches = flame->tree->branches;

    parent->cursor =
        parent->cursor == 0 ? branches[parent->branch].child : branches[parent->cursor].next;
    child->branch = parent->cursor;
    child->cost[CGD_BASE] = branches[child->branch].cost[CGD_BASE];
    child->cost[CGD_CAND] = branches[child->branch].cost[CGD_CAND];
    child->row = cgd_find_item(flame->rows->view, branches[child->branch].key);
    /* A path of the base alone has the base's function. */
    if (child->row != CGD_NONE && child->cost[CGD_CAND] == 0) {
        child->row = cgd_row_of_item(flame->rows, child->row, CGD_BASE);
    }
    return child->branch != 0;
}

/* What no call accounts for: the program's entry points, and functions that have no calls. */
static bool next_root(const cgd_flame *flame, cgd_level *parent, cgd_level *child)
{
    const cgd_spread *const spread = flame->spread.graph != NULL ? &flame->spread : NULL;

    if (parent->cursor == cgd_row_count(flame->rows)) {
        return false;
    }
    child->row = spread != NULL ? spread->graph->by_key[parent->cursor] : parent->cursor;
    parent->cursor++;
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        child->cost[side] = spread != NULL ? cgd_spread_of_root(spread, child->row, side)
                                           : cgd_row_cost(flame->rows, child->row,
                                                          flame->rows->view->events.lead, side);
    }
    return true;
}

static bool next_callee(const cgd_spread *spread, cgd_level *parent, cgd_level *child)
{
    cgd_link link;

    cgd_links_of(&spread->graph->callees, parent->row, &link);
    link.end += parent->cursor;
    if (!cgd_next_link(&link)) {
        return false;
    }
    parent->cursor += link.end - link.start;
    child->row = link.other;
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        const int64_t cost = cgd_spread_of_link(spread, parent->row, &link, side);

        child->cost[side] =
            cost == 0 ? 0
                      : (int64_t)cgd_scale((uint64_t)cost, (uint64_t)parent->cost[side],
                                           (uint64_t)spread->rows[parent->row].whole[side]);
    }
    return true;
}

static bool next_child(const cgd_flame *flame, cgd_level *parent, cgd_level *child)
{
    if (flame->tree != NULL) {
        return next_branch(flame, parent, child);
    }
    if (parent == flame->levels) {
        return next_root(flame, parent, child);
    }
    return flame->spread.graph != NULL && next_callee(&flame->spread, parent, child);
}

/* A cost below 0 is not drawn. */
static uint64_t width_of_level(cgd_level *level)
{
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        level->cost[side] = level->cost[side] > 0 ? level->cost[side] : 0;
    }
    return (uint64_t)level->cost[CGD_BASE] + (uint64_t)level->cost[CGD_CAND];
}

bool cgd_flame_next(cgd_flame *flame, uint64_t least, cgd_slab *frame)
{
    cgd_level child = {0};

    if (frame->depth == 0) {
        flame->levels[0] = child;
        flame->depth = 0;
    }
    for (;;) {
        cgd_level *const parent = &flame->levels[flame->depth];

        if (flame->depth == CGD_FLAME_DEPTH || !next_child(flame, parent, &child)) {
            if (flame->depth-- == 0) {
                return false;
            }
        } else if (width_of_level(&child) >= least && width_of_level(&child) > 0) {
            frame->start = child.next_start = parent->next_start;
            parent->next_start += width_of_level(&child);
            break;
        }
    }
    frame->cost[CGD_BASE] = child.cost[CGD_BASE];
    frame->cost[CGD_CAND] = child.cost[CGD_CAND];
    frame->depth = ++flame->depth;
    flame->levels[flame->depth] = child;
    cgd_rows_describe(flame->rows, child.row, &frame->row);
    return true;
}
