/* Sorts and ranks the graph, in time that is linear in its size. */
#include "base/mem.h"
#include "store/graph/web.h"

static void find_buckets(cgd_graph *graph)
{
    const cgd_table *const table = &graph->ledger->ladder.table;

    for (uint32_t node = 0; node < graph->node_count; node++) {
        graph->nodes[node].row = 0;
    }
    for (cgd_record *record = NULL; (record = cgd_table_next(table, record)) != NULL;) {
        const uint32_t node =
            (record->key & CGD_KEY_BITS) == 0 ? cgd_graph_find(graph, record->key) : CGD_NO_NODE;

        if (node != CGD_NO_NODE) {
            graph->nodes[node].row = cgd_table_handle(table, record);
        }
    }
}

/* The ledger has dropped the events that some input lacked, and the calls follow it. */
static void drop_absent_events(cgd_graph *graph)
{
    const cgd_events *const events = &graph->ledger->events;

    for (uint32_t at = 0; at < graph->call_count && graph->event_count > events->count; at++) {
        int64_t *const cost = cgd_call_at(graph, at)->cost;

        for (size_t figure = 0; figure < 2 * events->count; figure++) {
            cost[figure] = cost[2 * (size_t)events->kept[figure / 2].place + figure % 2];
        }
    }
    graph->event_count = events->count;
}

/* The index has them nearly in order of key already, so insertion takes a step or two for each. */
static void list_by_key(const cgd_graph *graph, uint32_t *list)
{
    uint32_t count = 0;

    for (uint32_t slot = 0; slot < 2 * graph->most_nodes; slot++) {
        const uint32_t node = graph->node_index[slot] - 1;
        uint32_t at = count;

        if (node == CGD_NO_NODE) {
            continue;
        }
        for (; at > 0 && graph->nodes[list[at - 1]].key > graph->nodes[node].key; at--) {
            list[at] = list[at - 1];
        }
        list[at] = node;
        count++;
    }
}

static uint32_t end_of(const cgd_call *call, cgd_direction direction)
{
    return direction == CGD_CALLERS ? cgd_callee_of(call) : call->caller;
}

static uint32_t *first_call(cgd_node *node, cgd_direction direction)
{
    return direction == CGD_CALLERS ? &node->calls_in : &node->calls_out;
}

static void count_calls_by_node(cgd_graph *graph)
{
    uint32_t out = 0;
    uint32_t in = 0;

    for (uint32_t node = 0; node < graph->node_count; node++) {
        graph->nodes[node].calls_in = graph->nodes[node].calls_out = 0;
    }
    for (uint32_t at = 0; at < graph->call_count; at++) {
        graph->nodes[cgd_call_at(graph, at)->caller].calls_out++;
        graph->nodes[cgd_callee_of(cgd_call_at(graph, at))].calls_in++;
    }
    for (cgd_node *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        out += node->calls_out;
        in += node->calls_in;
        node->calls_out = out - node->calls_out;
        node->calls_in = in - node->calls_in;
    }
}

/* Deals the calls out to the lists of their ends. They come from the opposite lists, taken in the
 * order of `by_key`, which sorts each list by the other end's key; or for NULL, as they lie. */
static void deal_calls(cgd_graph *graph, cgd_direction direction, const uint32_t *by_key)
{
    uint32_t *const list = graph->call_index + (direction == CGD_CALLERS ? graph->most_calls : 0);
    uint32_t *const next = cgd_graph_list(graph, CGD_OTHER_SPARE_LIST);

    for (uint32_t node = 0; node < graph->node_count; node++) {
        next[node] = *first_call(&graph->nodes[node], direction);
    }
    for (uint32_t call = 0; by_key == NULL && call < graph->call_count; call++) {
        list[next[end_of(cgd_call_at(graph, call), direction)]++] = call;
    }
    for (uint32_t at = 0; by_key != NULL && at < graph->node_count; at++) {
        cgd_link link;

        cgd_links_of(graph, by_key[at], direction == CGD_CALLERS ? CGD_CALLEES : CGD_CALLERS,
                     &link);
        for (const uint32_t *call = link.end; call < link.last_end; call++) {
            list[next[end_of(cgd_call_at(graph, *call), direction)]++] = *call;
        }
    }
}

/* A depth-first walk from one node, which ranks each as it is left. Gives the next rank. */
static uint32_t rank_from(cgd_graph *graph, uint32_t node, uint32_t rank)
{
    cgd_node *const nodes = graph->nodes;
    uint32_t *const next = cgd_graph_list(graph, CGD_OTHER_SPARE_LIST); /* by node; or unvisited */

    next[node] = nodes[node].calls_out;
    nodes[node].parent = CGD_NO_NODE;
    while (node != CGD_NO_NODE) {
        if (next[node] ==
            (node + 1 < graph->node_count ? nodes[node + 1].calls_out : graph->call_count)) {
            cgd_graph_list(graph, CGD_BY_RANK)[rank] = node;
            nodes[node].rank = rank++;
            node = nodes[node].parent;
            continue;
        }
        const uint32_t callee = cgd_callee_of(cgd_call_at(graph, graph->call_index[next[node]++]));

        if (next[callee] == CGD_NO_NODE) {
            next[callee] = nodes[callee].calls_out;
            nodes[callee].parent = node;
            node = callee;
        }
    }
    return rank;
}

static bool has_callers(const cgd_graph *graph, uint32_t node)
{
    cgd_link link;

    cgd_links_of(graph, node, CGD_CALLERS, &link);
    return cgd_next_link(&link) && (link.caller != node || cgd_next_link(&link));
}

/* From the roots first, so that a cycle is entered where the program entered it. */
static void rank_nodes(cgd_graph *graph, const uint32_t *by_key)
{
    const uint32_t *const next = memset(cgd_graph_list(graph, CGD_OTHER_SPARE_LIST), 0xFF,
                                        graph->node_count * sizeof(uint32_t));
    uint32_t rank = 0;

    for (uint32_t round = 0; round < 2; round++) {
        for (uint32_t at = 0; at < graph->node_count; at++) {
            if (next[by_key[at]] == CGD_NO_NODE && (round > 0 || !has_callers(graph, by_key[at]))) {
                rank = rank_from(graph, by_key[at], rank);
            }
        }
    }
}

void cgd_graph_seal(cgd_graph *graph)
{
    if (graph->node_count == 0) {
        return;
    }
    uint32_t *const by_key = cgd_graph_list(graph, CGD_SPARE_LIST);

    graph->ledger->ladder.table.lease = NULL;
    drop_absent_events(graph);
    find_buckets(graph);
    list_by_key(graph, by_key);
    count_calls_by_node(graph);
    deal_calls(graph, CGD_CALLEES, NULL);
    deal_calls(graph, CGD_CALLERS, by_key);
    deal_calls(graph, CGD_CALLEES, by_key);
    rank_nodes(graph, by_key);
}

/* Whether some of its cost was not under a call from its own cycle. */
static bool is_entry(const cgd_graph *graph, uint32_t node)
{
    cgd_link link;

    for (cgd_links_of(graph, node, CGD_CALLERS, &link); cgd_next_link(&link);) {
        if (graph->nodes[link.caller].cycle != graph->nodes[node].cycle) {
            return true;
        }
    }
    return cgd_is_root(graph, node);
}

/* Kosaraju's method: from the highest rank down, a node's cycle is its callers that have none yet,
 * and theirs. */
void cgd_find_cycles(cgd_graph *graph)
{
    for (uint32_t node = 0; node < graph->node_count; node++) {
        graph->nodes[node].cycle = CGD_NO_NODE;
    }
    for (uint32_t rank = graph->node_count; rank-- > 0;) {
        uint32_t *const members = cgd_graph_list(graph, CGD_SPARE_LIST);
        const uint32_t cycle = members[0] = cgd_graph_list(graph, CGD_BY_RANK)[rank];
        uint32_t count = 1;
        uint32_t entries = 0;
        cgd_link link;

        if (graph->nodes[cycle].cycle != CGD_NO_NODE) {
            continue;
        }
        graph->nodes[cycle].cycle = cycle;
        for (uint32_t at = 0; at < count; at++) {
            for (cgd_links_of(graph, members[at], CGD_CALLERS, &link); cgd_next_link(&link);) {
                if (graph->nodes[link.caller].cycle == CGD_NO_NODE) {
                    graph->nodes[link.caller].cycle = cycle;
                    members[count++] = link.caller;
                }
            }
        }
        cgd_graph_list(graph, CGD_ONLY_ENTRY)[cycle] = count > 1 ? CGD_NO_NODE : CGD_NO_CYCLE;
        for (uint32_t at = 0; at < count && count > 1; at++) {
            if (is_entry(graph, members[at])) {
                cgd_graph_list(graph, CGD_ONLY_ENTRY)[cycle] =
                    entries++ == 0 ? members[at] : CGD_NO_NODE;
            }
        }
    }
}
