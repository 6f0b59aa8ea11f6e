#include "store/graph/nesting.h"

#include "base/arith.h"
#include "store/graph/levels.h"

static int64_t cost_to_itself(const cgd_graph *graph, uint32_t node, size_t figure,
                              uint32_t unwanted)
{
    cgd_link link;

    return cgd_find_link(graph, node, node, &link)
               ? cgd_link_cost(&link, figure / 2, figure % 2, unwanted)
               : 0;
}

static int64_t least_of(int64_t left, int64_t right)
{
    const int64_t least = left < right ? left : right;

    return least > 0 ? least : 0;
}

static uint32_t entry_of_cycle(const cgd_graph *graph, uint32_t node)
{
    return cgd_graph_list(graph, CGD_ONLY_ENTRY)[graph->nodes[node].cycle];
}

/* The cost of the node's links with the others of its cycle. */
static int64_t cost_in_cycle(const cgd_graph *graph, uint32_t node, cgd_direction direction,
                             size_t figure, uint32_t unwanted)
{
    int64_t cost = 0;
    cgd_link link;

    for (cgd_links_of(graph, node, direction, &link);
         entry_of_cycle(graph, node) != CGD_NO_CYCLE && cgd_next_link(&link);) {
        if (link.caller != link.callee &&
            graph->nodes[link.caller].cycle == graph->nodes[link.callee].cycle) {
            cost = cgd_clamped_sum(cost, cgd_link_cost(&link, figure / 2, figure % 2, unwanted));
        }
    }
    return cost;
}

/* A call can lead back to its caller only through one of these. */
static int64_t cost_leading_back(const cgd_graph *graph, uint32_t node, size_t figure,
                                 uint32_t unwanted)
{
    return cgd_clamped_sum(cost_in_cycle(graph, node, CGD_CALLEES, figure, unwanted),
                           cost_to_itself(graph, node, figure, unwanted));
}

/* Whether one call from its cycle is all that it ran: too little of its cost is left over for a
 * level around that call. So it is with __libc_start_main, between two "(below main)". */
static bool runs_once(const cgd_graph *graph, uint32_t node, size_t figure)
{
    const int64_t called = cost_in_cycle(graph, node, CGD_CALLERS, figure, 0);

    return called > 0 && cgd_calls_to(graph, node, figure % 2) == 1 &&
           cgd_clamped_sum(cgd_own_cost(graph, node, figure / 2, figure % 2),
                           cgd_cost_with(graph, node, CGD_CALLEES, figure / 2, figure % 2, 0)) /
                   2 <
               called;
}

/* Of the calls that other functions of its cycle make to its first level. */
static void nesting_from_others(const cgd_graph *graph, uint32_t node, size_t figure,
                                cgd_nesting *nesting)
{
    const int64_t entering = cost_in_cycle(graph, node, CGD_CALLERS, figure, CGD_TO_DEEPER);

    nesting->certain = nesting->doubtful = 0;
    if (entering <= 0 || cgd_has_true_levels(graph, cgd_bucket_of(graph, node), figure % 2)) {
        return;
    }
    if (entry_of_cycle(graph, node) == node) {
        nesting->certain = entering;
    } else if (!runs_once(graph, node, figure)) {
        nesting->doubtful = least_of(entering, cost_in_cycle(graph, node, CGD_CALLEES, figure, 0));
    }
}

void cgd_nesting_of_cost(const cgd_graph *graph, uint32_t node, size_t event, size_t side,
                         cgd_nesting *nesting)
{
    const size_t figure = 2 * event + side;

    nesting_from_others(graph, node, figure, nesting);
    /* A deeper level may call a namesake's first one. */
    nesting->certain = cgd_clamped_sum(
        nesting->certain, cost_to_itself(graph, node, figure, CGD_TO_DEEPER) -
                              cost_to_itself(graph, node, figure, CGD_TO_DEEPER | CGD_FROM_DEEPER));
}

void cgd_nesting_of_calls(const cgd_graph *graph, uint32_t node, size_t event, size_t side,
                          cgd_nesting *nesting)
{
    const size_t figure = 2 * event + side;
    const uint32_t first_level = CGD_UNWANTED | CGD_FROM_DEEPER;
    const int64_t leading_back =
        runs_once(graph, node, figure) ? 0 : cost_leading_back(graph, node, figure, CGD_UNWANTED);

    nesting->certain = 0;
    nesting->doubtful = least_of(leading_back, leading_back);
    if (leading_back <= 0 || !cgd_has_true_levels(graph, cgd_bucket_of(graph, node), side)) {
        return;
    }
    /* Only a deeper level's calls can be nested, and all are if each way down is a wanted call. */
    const int64_t deeper =
        cgd_clamped_sum(cgd_cost_with(graph, node, CGD_CALLEES, event, side, CGD_UNWANTED) -
                            cgd_cost_with(graph, node, CGD_CALLEES, event, side, first_level),
                        cost_to_itself(graph, node, figure, CGD_UNWANTED) -
                            cost_to_itself(graph, node, figure, first_level));
    const bool has_other_ways = cost_leading_back(graph, node, figure, CGD_FROM_DEEPER) !=
                                cost_leading_back(graph, node, figure, first_level);

    nesting->certain = has_other_ways ? 0 : deeper;
    nesting->doubtful = has_other_ways ? least_of(leading_back, deeper) : 0;
}

void cgd_inclusive_cost(const cgd_graph *graph, uint32_t node, size_t event, size_t side,
                        int64_t *least, int64_t *most)
{
    const int64_t terms[] = {cgd_cost_with(graph, node, CGD_CALLEES, event, side, 0),
                             -cgd_cost_with(graph, node, CGD_CALLERS, event, side, 0),
                             cgd_cost_with(graph, node, CGD_CALLERS, event, side, CGD_TO_DEEPER)};
    cgd_nesting nesting;

    nesting_from_others(graph, node, 2 * event + side, &nesting);
    *most = cgd_clamped_sum(cgd_own_cost(graph, node, event, side), -nesting.certain);
    for (size_t at = 0; at < sizeof terms / sizeof terms[0]; at++) {
        *most = cgd_clamped_sum(*most, terms[at]);
    }
    *most = least_of(*most, *most);
    *least = least_of(*most, *most - nesting.doubtful);
}
