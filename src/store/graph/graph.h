/* The distinct calls of both sides, from caller to callee, with their counts and costs.
 *
 * It lives in the gap that the table has not needed yet, and makes way whenever the table grows,
 * so no row ever loses anything to it. When it must shrink, the cheapest calls go.
 *
 *     | records ->   | calls | nodes | the nodes' index | the calls' index | scratch |   <- index |
 *
 * A call takes 24 bytes and 16 for each event, and a function 56 and 8 for each event. */
#ifndef CGD_STORE_GRAPH_GRAPH_H
#define CGD_STORE_GRAPH_GRAPH_H

#include "store/ledger.h"

#define CGD_NO_NODE UINT32_MAX

/* Calls that differ in one of these are kept apart. */
enum {
    CGD_FROM_DEEPER = 1, /* made by a deeper level of a recursive function */
    CGD_TO_DEEPER = 2,   /* made to one */
    CGD_UNCOUNTED = 4,
    CGD_CARRY = 8,     /* no call: the counts' upper halves */
    CGD_OWN_COST = 16, /* no call: a function's own cost, where the rows hold something else */
    CGD_UNWANTED = 32, /* to a function that --callers does not match */
    CGD_CALL_KIND_BITS = 6
};

typedef struct {
    uint32_t caller;
    uint32_t target; /* the callee, then the bits of its kind */
    uint32_t count[2];
    int64_t cost[]; /* by 2 * event + side, with all that the callee called */
} cgd_call;

/* A function. All but its key is set when the graph is sealed; see web.h. */
typedef struct {
    uint64_t key; /* its bucket's */
    uint32_t row; /* that bucket's handle; 0 if there is none */
    uint32_t calls_out;
    uint32_t calls_in;
    uint32_t rank;   /* callees have lower ones than their callers, but for a cycle's last call */
    uint32_t cycle;  /* equal for the functions that can all reach one another */
    uint32_t parent; /* the caller from which ranking first reached it */
} cgd_node;

#define CGD_SCRATCH_LISTS 4U

typedef struct {
    cgd_ledger *ledger;
    cgd_lease lease;
    uint8_t *calls;
    cgd_node *nodes;
    uint32_t *node_index; /* each has two slots for every item that there is room for */
    uint32_t *call_index;
    uint32_t call_count;
    uint32_t most_calls;
    uint32_t node_count;
    uint32_t most_nodes;
    size_t call_size;
    size_t event_count;
    uint32_t latest_caller;
    uint32_t next_call;  /* a guess */
    uint32_t floor;      /* a new call is refused if the bit length of its cost is below this */
    bool has_lost;       /* some call is missing, or has only part of its figures */
    bool is_gone;        /* all of them are, and no more are taken */
    bool keeps_own;      /* there are CGD_OWN_COST calls */
    bool marks_depth[2]; /* by side: some function had a recursion mark */
    bool has_stacks[2];  /* by side: calls come from whole stacks, whose marks are always right */
} cgd_graph;

/* Adds the events' values to a call on one side. The keys are those of the functions' buckets. */
void cgd_graph_add(cgd_graph *graph, cgd_side side, const uint64_t *keys, uint32_t kind,
                   uint64_t count);

/* CGD_NO_NODE if the function has no calls. */
uint32_t cgd_graph_find(const cgd_graph *graph, uint64_t key);

/* Gives each call the ends that `places` has for its present ones. No more may be added after. */
void cgd_graph_redirect(cgd_graph *graph, const uint32_t *places);

/* Gives all the room back. */
void cgd_graph_give_up(cgd_graph *graph);

/* Once the table is done with its gap: the larger part that the graph leaves of it. */
cgd_arena cgd_graph_spare_room(cgd_graph *graph, cgd_arena gap);

size_t cgd_graph_used(const cgd_graph *graph);

static inline cgd_call *cgd_call_at(const cgd_graph *graph, uint32_t call)
{
    return (cgd_call *)(void *)(graph->calls + call * graph->call_size);
}

static inline uint32_t cgd_callee_of(const cgd_call *call)
{
    return call->target >> CGD_CALL_KIND_BITS;
}

/* For the stages after sealing: lists with a word for each node, and then a figure for each node
 * and event. */
static inline uint32_t *cgd_graph_list(const cgd_graph *graph, size_t list)
{
    return graph->call_index + 2 * (size_t)graph->most_calls + list * graph->most_nodes;
}

static inline int64_t *cgd_graph_figures(const cgd_graph *graph)
{
    return (int64_t *)(void *)cgd_graph_list(graph, CGD_SCRATCH_LISTS);
}

#endif
