/* The graph once it is sealed: each function's calls in and out, in an order that depends on the
 * functions' names alone, so that a snapshot gives what its original gives. */
#ifndef CGD_STORE_GRAPH_WEB_H
#define CGD_STORE_GRAPH_WEB_H

#include "store/graph/graph.h"

/* The scratch lists that sealing fills. The other two are free afterwards. */
enum {
    CGD_BY_RANK,    /* the nodes, callees first */
    CGD_ONLY_ENTRY, /* by cycle: see cgd_find_cycles */
    CGD_SPARE_LIST,
    CGD_OTHER_SPARE_LIST
};

/* Ties the nodes to their buckets, and sorts and ranks them. It may be done again, after calls
 * have been given other ends. */
void cgd_graph_seal(cgd_graph *graph);

/* Sets each node's `cycle`, and for each cycle the one function at which it is entered; that is
 * CGD_NO_NODE if there are several, and CGD_NO_CYCLE for a function that is in none. */
#define CGD_NO_CYCLE (CGD_NO_NODE - 1)
void cgd_find_cycles(cgd_graph *graph);

typedef enum { CGD_CALLERS, CGD_CALLEES } cgd_direction;

/* All the calls from one function to another. */
typedef struct {
    const cgd_graph *graph;
    const uint32_t *first; /* places of the calls */
    const uint32_t *end;
    const uint32_t *last_end;
    uint32_t caller;
    uint32_t callee;
} cgd_link;

/* Walks a function's links: for (cgd_links_of(..., &link); cgd_next_link(&link);) */
void cgd_links_of(const cgd_graph *graph, uint32_t node, cgd_direction direction, cgd_link *link);
bool cgd_next_link(cgd_link *link);

/* False if the first does not call the second. */
bool cgd_find_link(const cgd_graph *graph, uint32_t caller, uint32_t callee, cgd_link *link);

/* CGD_COUNT_UNKNOWN if any of its calls has no count. */
uint64_t cgd_link_count(const cgd_link *link, size_t side);

/* The cost of those calls that have no bit of `unwanted` in their kind. */
int64_t cgd_link_cost(const cgd_link *link, size_t event, size_t side, uint32_t unwanted);

/* Whether the side makes the call at all. */
bool cgd_link_exists(const cgd_link *link, size_t side);

/* Sums over a function's links: the count of all calls to it, and the cost of those with others. */
uint64_t cgd_calls_to(const cgd_graph *graph, uint32_t node, size_t side);
int64_t cgd_cost_with(const cgd_graph *graph, uint32_t node, cgd_direction direction, size_t event,
                      size_t side, uint32_t unwanted);

int64_t cgd_own_cost(const cgd_graph *graph, uint32_t node, size_t event, size_t side);

/* Whether some of its cost was under no call that the profile has. */
bool cgd_is_root(const cgd_graph *graph, uint32_t node);

/* NULL if it has none. */
cgd_record *cgd_bucket_of(const cgd_graph *graph, uint32_t node);

#endif
