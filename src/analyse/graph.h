/* The calls of both sides together, between rows that are functions with their own costs. */
#ifndef CGD_ANALYSE_GRAPH_H
#define CGD_ANALYSE_GRAPH_H

#include "analyse/rows.h"

/* Every order here depends on names alone, so that a snapshot gives what its original gives. */
typedef struct {
    const cgd_rows *rows;
    /* The calls by callee, and then by their callers' keys. An entry is twice a call's place in its
     * side's list, plus the side. */
    uint32_t *entries;
    uint32_t *first_entry; /* by row, and one more */
    uint32_t *by_rank;     /* all rows, callees before their callers but for a cycle's last call */
    uint32_t *rank;        /* by row */
    /* These last only if they are asked for. */
    uint32_t *by_key;       /* all rows */
    uint32_t *callees;      /* the row of each call, by caller and then by key */
    uint32_t *first_callee; /* by row, and one more */
    /* These are NULL until cgd_find_cycles. Rows that can all reach one another are a cycle, and so
     * is any other row alone. */
    uint32_t *cycle;    /* by row: a number that is lower for its callers' cycles */
    uint32_t *entrance; /* by cycle: the one row at which it is entered, or CGD_NONE */
} cgd_graph;

/* The room that these keep. For a while, each needs up to CGD_SCRATCH_PER_ROW more, and building
 * needs CGD_GRAPH_PER_CALL more, which is what the callees keep. */
#define CGD_GRAPH_PER_ROW 12U
#define CGD_GRAPH_PER_CALL 4U
#define CGD_CALLEES_PER_ROW 8U
#define CGD_CYCLES_PER_ROW 8U
#define CGD_SCRATCH_PER_ROW 12U

cgd_graph *cgd_graph_build(const cgd_rows *rows, bool keeps_callees, cgd_arena *room);
void cgd_find_cycles(cgd_graph *graph, cgd_arena *room);

/* The sum, or UINT64_MAX, which is also CGD_COUNT_UNKNOWN. */
static inline uint64_t cgd_add_sizes(uint64_t left, uint64_t right)
{
    return right > UINT64_MAX - left ? UINT64_MAX : left + right;
}

/* ---- A link is all the calls from one function to another ---- */

typedef struct {
    const cgd_graph *graph;
    uint32_t start; /* its entries */
    uint32_t end;
    uint32_t last_end;
    uint32_t other;    /* the caller's row */
    uint32_t sides;    /* a bit for each that makes the call */
    uint64_t count[2]; /* by side; may be CGD_COUNT_UNKNOWN */
} cgd_link;

/* Walks the links to a row: for (cgd_links_to(graph, row, &link); cgd_next_link(&link);)
 * To go on from an earlier walk, set `end` to a `start` or an `end` that it had. */
static inline void cgd_links_to(const cgd_graph *graph, uint32_t row, cgd_link *link)
{
    link->graph = graph;
    link->end = graph->first_entry[row];
    link->last_end = graph->first_entry[row + 1];
}

bool cgd_next_link(cgd_link *link);

/* The same, but quickly passes over most links whose counts are equal. */
bool cgd_next_changed_link(cgd_link *link);

/* There must be such a link. */
void cgd_find_link(const cgd_graph *graph, uint32_t caller, uint32_t callee, cgd_link *link);

/* The cost of its calls that have no bit of `unwanted` in their kind: by side, or on one. */
void cgd_link_costs(const cgd_link *link, size_t event, uint32_t unwanted, int64_t *cost);
int64_t cgd_link_cost(const cgd_link *link, size_t event, size_t side, uint32_t unwanted);
int64_t cgd_link_change(const cgd_link *link, size_t event);

/* Whether the side makes the call at all. */
static inline bool cgd_link_is_on(const cgd_link *link, size_t side)
{
    return (link->sides >> side & 1U) != 0;
}

/* ---- A function ---- */

/* Where its calls start and end in the side's list. */
static inline const uint32_t *cgd_calls_from(const cgd_rows *rows, uint32_t row, size_t side)
{
    return rows->view->calls[side].first + cgd_item_of_row(rows, row, side);
}

static inline uint32_t cgd_callee_row(const cgd_rows *rows, size_t side, uint32_t call)
{
    return cgd_row_of_item(rows, cgd_callee_of(cgd_call_at(rows->view, side, call)), side);
}

/* Which other ends a sum takes in. */
enum { CGD_ITSELF = 1, CGD_ITS_CYCLE = 2, CGD_ELSEWHERE = 4, CGD_OTHERS = 6, CGD_ANY_END = 7 };

/* The cost of calls to a function, and from it, with `unwanted` as above. A `figure` is twice an
 * event, plus a side. */
int64_t cgd_cost_in(const cgd_graph *graph, uint32_t row, size_t figure, uint32_t ends,
                    uint32_t unwanted);
int64_t cgd_cost_out(const cgd_graph *graph, uint32_t row, size_t figure, uint32_t ends,
                     uint32_t unwanted);

/* What it cost under no call that the profile has. Rounding can take this below 0. */
int64_t cgd_uncalled_cost(const cgd_graph *graph, uint32_t row, size_t figure);

/* May be CGD_COUNT_UNKNOWN. */
uint64_t cgd_calls_to(const cgd_graph *graph, uint32_t row, size_t side);

bool cgd_runs_on(const cgd_graph *graph, uint32_t row, size_t side);

/* Whether it ran with no other function below it on the stack. */
bool cgd_is_root(const cgd_graph *graph, uint32_t row, size_t side);

/* The lead event; or if calls do not carry that, the first that they do, if there is one. */
size_t cgd_carried_event(const cgd_view *view);

#endif
