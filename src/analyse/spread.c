#include "analyse/spread.h"

#include "base/arith.h"
#include "base/sort.h"

static int64_t at_least_zero(int64_t cost)
{
    return cost > 0 ? cost : 0;
}

static size_t lead_of(const cgd_spread *spread)
{
    return spread->graph->rows->view->events.lead;
}

static int64_t lead_cost_of(const cgd_spread *spread, const cgd_link *link, size_t side)
{
    return at_least_zero(cgd_link_cost(link, lead_of(spread), side, 0));
}

static int64_t uncalled_cost(const cgd_spread *spread, uint32_t row, size_t side)
{
    return at_least_zero(cgd_uncalled_cost(spread->graph, row, 2 * lead_of(spread) + side));
}

static void reach(const cgd_spread *spread, cgd_heap *reached, uint32_t row)
{
    if (spread->rows[row].reached == 0) {
        reached->items[reached->count++] = row;
        spread->rows[row].reached = (uint32_t)reached->count;
    }
}

/* Reaches all that it can from entry points, and along calls, which cost at least this. */
static void reach_down_to(const cgd_spread *spread, cgd_heap *reached, int64_t least)
{
    cgd_link link;

    for (uint32_t at = 0; at < cgd_row_count(spread->graph->rows); at++) {
        if (spread->rows[spread->graph->by_key[at]].entering[CGD_BASE] >= least) {
            reach(spread, reached, spread->graph->by_key[at]);
        }
    }
    for (size_t at = 0; at < reached->count; at++) {
        for (cgd_links_of(&spread->graph->callees, reached->items[at], &link);
             cgd_next_link(&link);) {
            if (spread->rows[link.other].reached == 0 &&
                (lead_cost_of(spread, &link, CGD_BASE) >= least ||
                 lead_cost_of(spread, &link, CGD_CAND) >= least)) {
                reach(spread, reached, link.other);
            }
        }
    }
}

static bool lies_below(const void *context, uint32_t left, uint32_t right)
{
    const cgd_spread *const spread = context;
    const uint32_t *const cycle = spread->graph->cycle;

    return cycle[left] != cycle[right] ? cycle[left] > cycle[right]
                                       : spread->rows[left].reached > spread->rows[right].reached;
}

static int64_t share_of(const cgd_spread_row *row, int64_t entering, size_t side)
{
    return entering == 0 ? 0
                         : (int64_t)cgd_scale((uint64_t)row->whole[side], (uint64_t)entering,
                                              (uint64_t)row->entering[side]);
}

int64_t cgd_spread_of_link(const cgd_spread *spread, uint32_t caller, const cgd_link *link,
                           size_t side)
{
    return lies_below(spread, link->other, caller)
               ? share_of(&spread->rows[link->other], lead_cost_of(spread, link, side), side)
               : 0;
}

int64_t cgd_spread_of_root(const cgd_spread *spread, uint32_t row, size_t side)
{
    return spread->rows[row].entering[side] == 0
               ? spread->rows[row].whole[side]
               : share_of(&spread->rows[row], uncalled_cost(spread, row, side), side);
}

static void sum_row(const cgd_spread *spread, uint32_t row, size_t side)
{
    int64_t whole = at_least_zero(cgd_row_cost(spread->graph->rows, row, lead_of(spread), side));
    int64_t entering = uncalled_cost(spread, row, side);
    cgd_link link;

    for (cgd_links_of(&spread->graph->callees, row, &link); cgd_next_link(&link);) {
        whole = cgd_clamped_sum(whole, cgd_spread_of_link(spread, row, &link, side));
    }
    for (cgd_links_of(&spread->graph->callers, row, &link); cgd_next_link(&link);) {
        if (lies_below(spread, row, link.other)) {
            entering = cgd_clamped_sum(entering, lead_cost_of(spread, &link, side));
        }
    }
    spread->rows[row].whole[side] = whole;
    spread->rows[row].entering[side] = entering;
}

void cgd_spread_costs(cgd_spread *spread, const cgd_graph *graph, cgd_arena *room)
{
    const uint32_t count = cgd_row_count(graph->rows);
    cgd_heap reached = {cgd_arena_take(room, count * sizeof(uint32_t)), 0, lies_below, spread};
    int64_t largest = 0;

    spread->graph = graph;
    spread->rows = cgd_arena_take(room, count * sizeof(cgd_spread_row));
    /* Until the sums are made, the base's `entering` says how much of an entry point a row is. */
    for (uint32_t row = 0; row < count; row++) {
        const int64_t uncalled = cgd_clamped_sum(uncalled_cost(spread, row, CGD_BASE),
                                                 uncalled_cost(spread, row, CGD_CAND));

        spread->rows[row] = (cgd_spread_row){.entering = {uncalled}};
        largest = uncalled > largest ? uncalled : largest;
    }
    for (int64_t least = largest / 2; least > 0; least /= 4) {
        reach_down_to(spread, &reached, least);
    }
    reach_down_to(spread, &reached, 0);
    cgd_sort(&reached);
    for (uint32_t at = 0; at < count; at++) {
        sum_row(spread, reached.items[at], CGD_BASE);
        sum_row(spread, reached.items[at], CGD_CAND);
    }
}
