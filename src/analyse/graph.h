/* The calls of both sides together, between rows that are functions with their own costs. */
#ifndef CGD_ANALYSE_GRAPH_H
#define CGD_ANALYSE_GRAPH_H

#include "analyse/rows.h"

/* Calls by the row at one of their ends. Those of one row that have the same other end are
 * neighbours. An entry is twice a call's place in its side's list, plus the side. */
typedef struct {
    const cgd_rows *rows;
    uint32_t *first; /* by row, and one more */
    uint32_t *entries;
    bool is_by_callee;
} cgd_call_index;

typedef struct {
    const cgd_rows *rows;
    cgd_call_index callers;
    /* These are NULL until cgd_find_cycles. Rows that can all reach one another are a cycle, and so
     * is any other row alone. */
    uint32_t *order; /* the rows, callees first, and each cycle's together */
    uint32_t *cycle; /* by row: the place in `order` at which its cycle starts */
    uint32_t *entry; /* by cycle: the one row at which it is entered, or CGD_NONE */
} cgd_graph;

/* The room that these take, which must be there. */
#define CGD_INDEX_PER_ROW 4U
#define CGD_INDEX_PER_CALL 4U
#define CGD_CYCLES_PER_ROW 12U

void cgd_graph_build(cgd_graph *graph, const cgd_rows *rows, cgd_arena *room);
void cgd_find_cycles(cgd_graph *graph, cgd_arena *room);

/* The other index. Each row's callees come as they do in `order`, which lists every row. */
void cgd_index_callees(const cgd_graph *graph, const uint32_t *order, cgd_call_index *callees,
                       cgd_arena *room);

/* ---- A link is all the calls from one function to another ---- */

typedef struct {
    const cgd_call_index *index;
    uint32_t start; /* its entries */
    uint32_t end;
    uint32_t last_end;
    uint32_t other;    /* the row at its other end */
    uint64_t count[2]; /* by side; may be CGD_COUNT_UNKNOWN */
} cgd_link;

/* Walks a row's links: for (cgd_links_of(index, row, &link); cgd_next_link(&link);)
 * To go on from an earlier walk, set `end` to a `start` or an `end` that it had. */
void cgd_links_of(const cgd_call_index *index, uint32_t row, cgd_link *link);
bool cgd_next_link(cgd_link *link);

/* The same in the index of callers, but quickly passes over most links whose counts are equal. */
bool cgd_next_changed_link(cgd_link *link);

/* The cost of those of its calls that have no bit of `unwanted` in their kind. */
int64_t cgd_link_cost(const cgd_link *link, size_t event, size_t side, uint32_t unwanted);
int64_t cgd_link_change(const cgd_link *link, size_t event);

/* Whether the side makes the call at all. */
bool cgd_link_is_on(const cgd_link *link, size_t side);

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

/* The places in its side's list of the calls that a function makes. */
void cgd_calls_from(const cgd_rows *rows, uint32_t row, size_t side, uint32_t *first, uint32_t *end);

static inline uint32_t cgd_row_called(const cgd_rows *rows, size_t side, uint32_t call)
{
    return cgd_row_of_item(rows, cgd_callee_of(cgd_call_at(rows->view, side, call)), side);
}

/* The lead event; or if calls do not carry that, the first that they do, if there is one. */
size_t cgd_carried_event(const cgd_view *view);

/* ---- A depth-first walk of any graph on the rows, which ranks each as it is left ---- */

typedef struct {
    /* Where the row's edge at `cursor` leads, or CGD_NONE after its last. */
    uint32_t (*follow)(const void *context, uint32_t row, uint32_t cursor);
    const void *context;
    uint32_t *cursor; /* by row; at first, its first edge */
    uint32_t *rank;   /* by row; at first, CGD_NONE */
    uint32_t *ranked; /* the rows, by rank */
    uint32_t count;
} cgd_descent;

/* Does nothing if the row has been reached. */
void cgd_descend(cgd_descent *descent, uint32_t start);

#endif
