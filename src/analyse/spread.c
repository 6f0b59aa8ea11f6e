#include "analyse/spread.h"

#include "base/arith.h"
#include "base/sort.h"

typedef struct {
    const cgd_graph *graph;
    cgd_spread *spread;
    cgd_heap nodes; /* those that have been reached */
} spread_walk;

static int64_t at_least_zero(int64_t cost)
{
    return cost > 0 ? cost : 0;
}

static int64_t lead_cost_of(const cgd_link *link, size_t side)
{
    return at_least_zero(cgd_link_cost(link, link->graph->ledger->events.lead, side, 0));
}

static int64_t measured_whole(const cgd_graph *graph, uint32_t node, size_t side)
{
    const size_t lead = graph->ledger->events.lead;

    return at_least_zero(cgd_clamped_sum(cgd_own_cost(graph, node, lead, side),
                                         cgd_cost_with(graph, node, CGD_CALLEES, lead, side, 0)));
}

static int64_t uncalled_cost(const cgd_graph *graph, uint32_t node, size_t side)
{
    const int64_t called =
        cgd_cost_with(graph, node, CGD_CALLERS, graph->ledger->events.lead, side, 0);

    return at_least_zero(measured_whole(graph, node, side) - at_least_zero(called));
}

static void reach(spread_walk *walk, uint32_t node)
{
    walk->nodes.items[walk->nodes.count++] = node;
    walk->spread[node].reached = (uint32_t)walk->nodes.count;
}

/* Reaches all that it can from entry points, and along calls, which cost at least this. */
static void reach_down_to(spread_walk *walk, int64_t least)
{
    const cgd_graph *const graph = walk->graph;
    cgd_link link;

    for (uint32_t node = 0; node < graph->node_count; node++) {
        if (walk->spread[node].reached == 0 && walk->spread[node].entering[CGD_BASE] >= least) {
            reach(walk, node);
        }
    }
    for (size_t at = 0; at < walk->nodes.count; at++) {
        for (cgd_links_of(graph, walk->nodes.items[at], CGD_CALLEES, &link);
             cgd_next_link(&link);) {
            if (walk->spread[link.callee].reached == 0 &&
                (lead_cost_of(&link, CGD_BASE) >= least ||
                 lead_cost_of(&link, CGD_CAND) >= least)) {
                reach(walk, link.callee);
            }
        }
    }
}

static bool lies_below(const cgd_graph *graph, const cgd_spread *spread, uint32_t left,
                       uint32_t right)
{
    const cgd_node *const nodes = graph->nodes;

    return nodes[left].cycle != nodes[right].cycle
               ? nodes[nodes[left].cycle].rank < nodes[nodes[right].cycle].rank
               : spread[left].reached > spread[right].reached;
}

static bool callee_precedes(const void *context, uint32_t left, uint32_t right)
{
    const spread_walk *const walk = context;

    return lies_below(walk->graph, walk->spread, left, right);
}

static int64_t share_of(const cgd_spread *node, int64_t entering, size_t side)
{
    return entering == 0 ? 0
                         : (int64_t)cgd_scale((uint64_t)node->whole[side], (uint64_t)entering,
                                              (uint64_t)node->entering[side]);
}

static int64_t kept_cost(const cgd_spread *spread, const cgd_link *link, size_t side)
{
    return lies_below(link->graph, spread, link->callee, link->caller) ? lead_cost_of(link, side)
                                                                       : 0;
}

int64_t cgd_spread_of_link(const cgd_spread *spread, const cgd_link *link, size_t side)
{
    return share_of(&spread[link->callee], kept_cost(spread, link, side), side);
}

int64_t cgd_spread_of_root(const cgd_spread *spread, const cgd_graph *graph, uint32_t node,
                           size_t side)
{
    return spread[node].entering[side] == 0
               ? spread[node].whole[side]
               : share_of(&spread[node], uncalled_cost(graph, node, side), side);
}

static void sum_node(const cgd_graph *graph, cgd_spread *spread, uint32_t node, size_t side)
{
    int64_t whole = at_least_zero(cgd_own_cost(graph, node, graph->ledger->events.lead, side));
    int64_t entering = uncalled_cost(graph, node, side);
    cgd_link link;

    for (cgd_links_of(graph, node, CGD_CALLEES, &link); cgd_next_link(&link);) {
        whole = cgd_clamped_sum(whole, cgd_spread_of_link(spread, &link, side));
    }
    for (cgd_links_of(graph, node, CGD_CALLERS, &link); cgd_next_link(&link);) {
        entering = cgd_clamped_sum(entering, kept_cost(spread, &link, side));
    }
    spread[node].whole[side] = whole;
    spread[node].entering[side] = entering;
}

const cgd_spread *cgd_spread_costs(const cgd_graph *graph, cgd_arena *room)
{
    spread_walk walk = {.graph = graph};
    int64_t largest = 0;

    walk.spread = cgd_arena_take(room, graph->node_count * sizeof(cgd_spread));
    walk.nodes.items = cgd_arena_take(room, graph->node_count * sizeof(uint32_t));
    if (walk.spread == NULL || walk.nodes.items == NULL) {
        return NULL;
    }
    /* Until the sums are made, the base's `entering` says how much of an entry point a node is. */
    for (uint32_t node = 0; node < graph->node_count; node++) {
        const cgd_spread fresh = {
            .entering = {cgd_clamped_sum(uncalled_cost(graph, node, CGD_BASE),
                                         uncalled_cost(graph, node, CGD_CAND))}};

        walk.spread[node] = fresh;
        largest = fresh.entering[CGD_BASE] > largest ? fresh.entering[CGD_BASE] : largest;
    }
    for (int64_t least = largest / 2; least > 0; least /= 4) {
        reach_down_to(&walk, least);
    }
    reach_down_to(&walk, 0);
    walk.nodes.precedes = callee_precedes;
    walk.nodes.context = &walk;
    cgd_sort(&walk.nodes);
    for (uint32_t at = 0; at < graph->node_count; at++) {
        sum_node(graph, walk.spread, walk.nodes.items[at], CGD_BASE);
        sum_node(graph, walk.spread, walk.nodes.items[at], CGD_CAND);
    }
    return walk.spread;
}
