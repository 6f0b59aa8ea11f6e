/* The calls of both sides together, between rows that are functions with their own costs. */
#ifndef CGD_ANALYSE_GRAPH_H
#define CGD_ANALYSE_GRAPH_H

#include "analyse/rows.h"

/* Calls by the row at one of their ends, and then by the key of the other. An entry is twice a
 * call's place in its side's list, plus the side. */
typedef struct {
    const cgd_rows *rows;
    uint32_t *first; /* by row, and one more */
    uint32_t *entries;
    const uint8_t *lists[2]; /* these are the view's and the pairing's, kept here for speed */
    size_t call_size;
    const uint32_t *row_of_base;
    bool is_by_callee;
} cgd_call_index;

/* Every order here depends on names alone, so that a snapshot gives what its original gives. */
typedef struct {
    const cgd_rows *rows;
    cgd_call_index callers;
    cgd_call_index callees;
    uint32_t *by_key;  /* all rows */
    uint32_t *by_rank; /* the same, callees before their callers but for a cycle's last call */
    uint32_t *rank;    /* by row */
    /* These are NULL until cgd_find_cycles. Rows that can all reach one another are a cycle, and so
     * is any other row alone. */
    uint32_t *cycle; /* by row: a number that is lower for its callers' cycles */
    uint32_t *entry; /* by cycle: the one row at which it is entered, or CGD_NONE */
} cgd_graph;

/* The room that these need, which must be there. */
#define CGD_GRAPH_PER_ROW 24U
#define CGD_GRAPH_PER_CALL 8U
#define CGD_CYCLES_PER_ROW 12U

void cgd_graph_build(cgd_graph *graph, const cgd_rows *rows, cgd_arena *room);
void cgd_find_cycles(cgd_graph *graph, cgd_arena *room);

/* The sum, or UINT64_MAX, which is also CGD_COUNT_UNKNOWN. */
static inline uint64_t cgd_add_sizes(uint64_t left, uint64_t right)
{
    return right > UINT64_MAX - left ? UINT64_MAX : left + right;
}

/* ---- A link is all the calls from one function to another ---- */

typedef struct {
    const cgd_call_index *index;
    uint32_t start; /* its entries */
    uint32_t end;
    uint32_t last_end;
    uint32_t other;    /* the row at its other end */
    uint32_t sides;    /* a bit for each that makes the call */
    uint64_t count[2]; /* by side; may be CGD_COUNT_UNKNOWN */
} cgd_link;

/* Walks a row's links: for (cgd_links_of(index, row, &link); cgd_next_link(&link);)
 * To go on from an earlier walk, set `end` to a `start` or an `end` that it had. */
static inline void cgd_links_of(const cgd_call_index *index, uint32_t row, cgd_link *link)
{
    link->index = index;
    link->end = index->first[row];
    link->last_end = index->first[row + 1];
}

bool cgd_next_link(cgd_link *link);

/* The same in the index of callers, but quickly passes over most links whose counts are equal. */
bool cgd_next_changed_link(cgd_link *link);

/* The cost of those of its calls that have no bit of `unwanted` in their kind: by side, or on one.
 */
void cgd_link_costs(const cgd_link *link, size_t event, uint32_t unwanted, int64_t *cost);
int64_t cgd_link_cost(const cgd_link *link, size_t event, size_t side, uint32_t unwanted);
int64_t cgd_link_change(const cgd_link *link, size_t event);

/* Whether the side makes the call at all. */
static inline bool cgd_link_is_on(const cgd_link *link, size_t side)
{
    return (link->sides >> side & 1U) != 0;
}

/* ---- A function ---- */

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
