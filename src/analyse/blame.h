/* Moves each function's change to the callers whose doing it is. docs/causes.md has the rule.
 *
 * Every function starts with the change in its own cost. Callees are visited before their callers,
 * and cost only ever moves along a call, so what the functions hold always sums to the change in
 * the total. No move is larger than what the callee holds, or of the other sign. */
#ifndef CGD_ANALYSE_BLAME_H
#define CGD_ANALYSE_BLAME_H

#include "base/sort.h"
#include "store/graph/web.h"

/* A link along which cost may move. */
typedef struct {
    uint32_t caller;
    uint32_t callee;
    uint32_t first_call; /* the link's place in the graph's lists, to spare a search */
    uint32_t call_count;
    bool callee_runs[2]; /* by side */
    int64_t moved[];     /* by event */
} cgd_flow;

typedef struct {
    const cgd_graph *graph;
    uint8_t *flows; /* by callee, in order of rank */
    size_t flow_size;
    uint32_t flow_count;
    bool has_lost; /* the room was too small for the cheaper ones */
} cgd_blame;

/* On a sealed graph. Takes the flows from the room, but leaves at least half of it. */
void cgd_assign_blame(cgd_blame *blame, const cgd_graph *graph, cgd_arena *room);

/* What a node holds afterwards, by event. */
static inline int64_t *cgd_held_by(const cgd_graph *graph, uint32_t node)
{
    return cgd_graph_figures(graph) + node * graph->event_count;
}

static inline cgd_flow *cgd_flow_at(const cgd_blame *blame, uint32_t flow)
{
    return (cgd_flow *)(void *)(blame->flows + flow * blame->flow_size);
}

/* For its count and its cost. No other link follows it. */
void cgd_link_of_flow(const cgd_blame *blame, const cgd_flow *flow, cgd_link *link);

/* The change in the function's own cost. */
int64_t cgd_own_change(const cgd_graph *graph, uint32_t node, size_t event);

/* Whether the function ran on that side. */
bool cgd_runs_on(const cgd_graph *graph, uint32_t node, size_t side);

#endif
