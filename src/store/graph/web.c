#include "store/graph/web.h"

#include "base/arith.h"

/* Sealing turns the calls' index into two lists of all calls: by caller, and by callee. Each node
 * holds the place of its first, and its calls last for as long as they are its own. */
void cgd_links_of(const cgd_graph *graph, uint32_t node, cgd_direction direction, cgd_link *link)
{
    const uint32_t *const list =
        graph->call_index + (direction == CGD_CALLERS ? graph->most_calls : 0);
    const cgd_node *const own = &graph->nodes[node];
    const cgd_node *const next = node + 1 < graph->node_count ? own + 1 : NULL;

    link->graph = graph;
    link->end = list + (direction == CGD_CALLERS ? own->calls_in : own->calls_out);
    link->last_end = list + (next == NULL               ? graph->call_count
                             : direction == CGD_CALLERS ? next->calls_in
                                                        : next->calls_out);
}

bool cgd_next_link(cgd_link *link)
{
    link->first = link->end;
    for (; link->end < link->last_end; link->end++) {
        const cgd_call *const call = cgd_call_at(link->graph, *link->end);

        if (link->end > link->first &&
            (call->caller != link->caller || cgd_callee_of(call) != link->callee)) {
            break;
        }
        link->caller = call->caller;
        link->callee = cgd_callee_of(call);
    }
    return link->first < link->end;
}

bool cgd_find_link(const cgd_graph *graph, uint32_t caller, uint32_t callee, cgd_link *link)
{
    const uint64_t key = graph->nodes[callee].key;

    cgd_links_of(graph, caller, CGD_CALLEES, link);
    for (const uint32_t *high = link->last_end; link->end < high;) {
        const uint32_t *const middle = link->end + (high - link->end) / 2;

        if (graph->nodes[cgd_callee_of(cgd_call_at(graph, *middle))].key < key) {
            link->end = middle + 1;
        } else {
            high = middle;
        }
    }
    return cgd_next_link(link) && link->callee == callee;
}

uint64_t cgd_link_count(const cgd_link *link, size_t side)
{
    const size_t lead = 2 * link->graph->ledger->events.lead;
    uint64_t count = 0;

    for (const uint32_t *at = link->first; at < link->end; at++) {
        const cgd_call *const call = cgd_call_at(link->graph, *at);

        if ((call->target & CGD_UNCOUNTED) != 0 &&
            (call->count[side] != 0 || call->cost[lead + side] != 0)) {
            return CGD_COUNT_UNKNOWN;
        }
        count += (uint64_t)call->count[side] << ((call->target & CGD_CARRY) != 0 ? 32 : 0);
    }
    return count;
}

static int64_t sum_calls(const cgd_link *link, size_t figure, uint32_t mask, uint32_t wanted)
{
    int64_t cost = 0;

    for (const uint32_t *at = link->first; at < link->end; at++) {
        const cgd_call *const call = cgd_call_at(link->graph, *at);

        if ((call->target & mask) == wanted) {
            cost = cgd_clamped_sum(cost, call->cost[figure]);
        }
    }
    return cost;
}

int64_t cgd_link_cost(const cgd_link *link, size_t event, size_t side, uint32_t unwanted)
{
    return sum_calls(link, 2 * event + side, unwanted | CGD_OWN_COST, 0);
}

bool cgd_link_exists(const cgd_link *link, size_t side)
{
    return cgd_link_count(link, side) != 0 ||
           cgd_link_cost(link, link->graph->ledger->events.lead, side, 0) != 0;
}

uint64_t cgd_calls_to(const cgd_graph *graph, uint32_t node, size_t side)
{
    uint64_t calls = 0;
    cgd_link link;

    for (cgd_links_of(graph, node, CGD_CALLERS, &link); cgd_next_link(&link);) {
        const uint64_t count = cgd_link_count(&link, side);

        calls = count > CGD_COUNT_UNKNOWN - calls ? CGD_COUNT_UNKNOWN : calls + count;
    }
    return calls;
}

int64_t cgd_cost_with(const cgd_graph *graph, uint32_t node, cgd_direction direction, size_t event,
                      size_t side, uint32_t unwanted)
{
    int64_t cost = 0;
    cgd_link link;

    for (cgd_links_of(graph, node, direction, &link); cgd_next_link(&link);) {
        if (link.caller != link.callee) {
            cost = cgd_clamped_sum(cost, cgd_link_cost(&link, event, side, unwanted));
        }
    }
    return cost;
}

cgd_record *cgd_bucket_of(const cgd_graph *graph, uint32_t node)
{
    const uint32_t row = graph->nodes[node].row;

    return row != 0 ? cgd_table_at(&graph->ledger->ladder.table, row) : NULL;
}

int64_t cgd_own_cost(const cgd_graph *graph, uint32_t node, size_t event, size_t side)
{
    cgd_record *const bucket = cgd_bucket_of(graph, node);
    cgd_link link;

    if (graph->keeps_own) {
        return cgd_find_link(graph, node, node, &link)
                   ? sum_calls(&link, 2 * event + side, CGD_OWN_COST, CGD_OWN_COST)
                   : 0;
    }
    return bucket != NULL ? cgd_costs(bucket)[2 * event + side] : 0;
}

bool cgd_is_root(const cgd_graph *graph, uint32_t node)
{
    for (size_t figure = 0; figure < 2 * graph->ledger->events.count; figure++) {
        const size_t event = figure / 2;
        const size_t side = figure % 2;
        const int64_t own = cgd_own_cost(graph, node, event, side);
        const int64_t called = cgd_cost_with(graph, node, CGD_CALLERS, event, side, 0);

        /* Calls carry no cost in an event that counts them. */
        if ((called != 0 || !graph->ledger->events.counts_calls ||
             !graph->ledger->events.kept[event].derived) &&
            cgd_clamped_sum(own, cgd_cost_with(graph, node, CGD_CALLEES, event, side, 0)) >
                called) {
            return true;
        }
    }
    return false;
}
