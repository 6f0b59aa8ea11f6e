#include "analyse/flame.h"

#include "base/arith.h"
#include "base/sort.h"

/* ---- Spreading the calls' cost over paths with no recursion ----
 *
 * The functions are put in the order in which the costliest calls reach them. Within a cycle, a
 * call to an earlier function is left out. A function's cost, with what it then has below it, is
 * split among the remaining callers in proportion. So every cost is drawn once, and without
 * recursion a call keeps its own. */

static int64_t at_least_zero(int64_t cost)
{
    return cost > 0 ? cost : 0;
}

static size_t lead_of(const cgd_flame *flame)
{
    return flame->rows->view->events.lead;
}

static int64_t lead_cost_of(const cgd_flame *flame, const cgd_link *link, size_t side)
{
    return at_least_zero(cgd_link_cost(link, lead_of(flame), side, 0));
}

static int64_t uncalled_cost(const cgd_flame *flame, uint32_t row, size_t side)
{
    return at_least_zero(cgd_uncalled_cost(flame->graph, row, 2 * lead_of(flame) + side));
}

/* Walks a row's links to its callees, in order of key. Start with `cursor` at 0. */
static bool next_link_from(const cgd_graph *graph, uint32_t row, uint32_t *cursor, cgd_link *link)
{
    const uint32_t at = graph->first_callee[row] + *cursor;

    if (at == graph->first_callee[row + 1]) {
        return false;
    }
    cgd_find_link(graph, row, graph->callees[at], link);
    link->other = graph->callees[at];
    *cursor += link->end - link->start;
    return true;
}

static void reach(const cgd_flame *flame, cgd_heap *reached, uint32_t row)
{
    if (flame->spread[row].reached == 0) {
        reached->items[reached->count++] = row;
        flame->spread[row].reached = (uint32_t)reached->count;
    }
}

/* Reaches all that it can from entry points, and along calls, which cost at least this. */
static void reach_down_to(const cgd_flame *flame, cgd_heap *reached, int64_t least)
{
    cgd_link link;

    for (uint32_t at = 0; at < cgd_row_count(flame->rows); at++) {
        if (flame->spread[flame->graph->by_key[at]].entering[CGD_BASE] >= least) {
            reach(flame, reached, flame->graph->by_key[at]);
        }
    }
    for (size_t at = 0; at < reached->count; at++) {
        for (uint32_t cursor = 0;
             next_link_from(flame->graph, reached->items[at], &cursor, &link);) {
            if (flame->spread[link.other].reached == 0 &&
                (lead_cost_of(flame, &link, CGD_BASE) >= least ||
                 lead_cost_of(flame, &link, CGD_CAND) >= least)) {
                reach(flame, reached, link.other);
            }
        }
    }
}

static bool lies_below(const void *context, uint32_t left, uint32_t right)
{
    const cgd_flame *const flame = context;
    const uint32_t *const cycle = flame->graph->cycle;

    return cycle[left] != cycle[right] ? cycle[left] > cycle[right]
                                       : flame->spread[left].reached > flame->spread[right].reached;
}

static int64_t share_of(const cgd_spread *row, int64_t entering, size_t side)
{
    return entering == 0 ? 0
                         : (int64_t)cgd_scale((uint64_t)row->whole[side], (uint64_t)entering,
                                              (uint64_t)row->entering[side]);
}

/* The part of a callee's `whole` that goes to one of a caller's links. */
static int64_t spread_of_link(const cgd_flame *flame, uint32_t caller, const cgd_link *link,
                              size_t side)
{
    return lies_below(flame, link->other, caller)
               ? share_of(&flame->spread[link->other], lead_cost_of(flame, link, side), side)
               : 0;
}

/* The part that no call explains. */
static int64_t spread_of_root(const cgd_flame *flame, uint32_t row, size_t side)
{
    return flame->spread[row].entering[side] == 0
               ? flame->spread[row].whole[side]
               : share_of(&flame->spread[row], uncalled_cost(flame, row, side), side);
}

static void sum_row(const cgd_flame *flame, uint32_t row, size_t side)
{
    int64_t whole = at_least_zero(cgd_row_cost(flame->rows, row, lead_of(flame), side));
    int64_t entering = uncalled_cost(flame, row, side);
    cgd_link link;

    for (uint32_t cursor = 0; next_link_from(flame->graph, row, &cursor, &link);) {
        whole = cgd_clamped_sum(whole, spread_of_link(flame, row, &link, side));
    }
    for (cgd_links_to(flame->graph, row, &link); cgd_next_link(&link);) {
        if (lies_below(flame, row, link.other)) {
            entering = cgd_clamped_sum(entering, lead_cost_of(flame, &link, side));
        }
    }
    flame->spread[row].whole[side] = whole;
    flame->spread[row].entering[side] = entering;
}

static void spread_costs(cgd_flame *flame, const cgd_graph *graph, cgd_arena *room)
{
    const uint32_t count = cgd_row_count(graph->rows);
    cgd_heap reached = {cgd_arena_take(room, count * sizeof(uint32_t)), 0, lies_below, flame};
    int64_t largest = 0;

    flame->graph = graph;
    flame->spread = cgd_arena_take(room, count * sizeof(cgd_spread));
    /* Until the sums are made, the base's `entering` says how much of an entry point a row is. */
    for (uint32_t row = 0; row < count; row++) {
        const int64_t uncalled = cgd_clamped_sum(uncalled_cost(flame, row, CGD_BASE),
                                                 uncalled_cost(flame, row, CGD_CAND));

        flame->spread[row] = (cgd_spread){.entering = {uncalled}};
        largest = uncalled > largest ? uncalled : largest;
    }
    for (int64_t least = largest / 2; least > 0; least /= 4) {
        reach_down_to(flame, &reached, least);
    }
    reach_down_to(flame, &reached, 0);
    cgd_sort(&reached);
    for (uint32_t at = 0; at < count; at++) {
        sum_row(flame, reached.items[at], CGD_BASE);
        sum_row(flame, reached.items[at], CGD_CAND);
    }
}

/* ---- The frames ---- */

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
    if (graph != NULL && graph->first_entry[cgd_row_count(rows)] > 0) {
        spread_costs(flame, graph, room);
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
    if (parent->cursor == cgd_row_count(flame->rows)) {
        return false;
    }
    child->row = flame->graph != NULL ? flame->graph->by_key[parent->cursor] : parent->cursor;
    parent->cursor++;
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        child->cost[side] =
            flame->graph != NULL
                ? spread_of_root(flame, child->row, side)
                : cgd_row_cost(flame->rows, child->row, flame->rows->view->events.lead, side);
    }
    return true;
}

static bool next_callee(const cgd_flame *flame, cgd_level *parent, cgd_level *child)
{
    cgd_link link;

    if (!next_link_from(flame->graph, parent->row, &parent->cursor, &link)) {
        return false;
    }
    child->row = link.other;
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        const int64_t cost = spread_of_link(flame, parent->row, &link, side);

        child->cost[side] =
            cost == 0 ? 0
                      : (int64_t)cgd_scale((uint64_t)cost, (uint64_t)parent->cost[side],
                                           (uint64_t)flame->spread[parent->row].whole[side]);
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
    return flame->graph != NULL && next_callee(flame, parent, child);
}

/* A cost below 0 is not drawn. */
static uint64_t width_of_level(cgd_level *level)
{
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        level->cost[side] = level->cost[side] > 0 ? level->cost[side] : 0;
    }
    return (uint64_t)level->cost[CGD_BASE] + (uint64_t)level->cost[CGD_CAND];
}

bool cgd_flame_next(cgd_flame *flame, uint64_t least, cgd_flame_frame *frame)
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
