/* Moves each function's change to the callers whose doing it is.
 *
 * Every function starts with the change in its own cost. Callees are visited before their callers,
 * and cost only ever moves along a call, so what the functions hold always sums to the change in
 * the total. A call moves:
 *
 * - nothing, if it has one count on both sides, or none that is known;
 * - its measured change, if its count changed by a quarter or more;
 * - else that many calls at the base's price, up to its measured change;
 * - a part of all that its callee holds, if that runs on one side only.
 *
 * Fewer calls never carry a rise, nor more calls a fall. No move is larger than what the callee
 * holds, or of the other sign. */
#ifndef CGD_ANALYSE_BLAME_H
#define CGD_ANALYSE_BLAME_H

#include "analyse/focus.h"

/* A link along which cost may move. */
typedef struct {
    uint32_t caller;
    uint32_t callee;
    uint32_t start;      /* the link's */
    uint32_t next;       /* the caller's next flow that moved something, or CGD_NONE */
    bool callee_runs[2]; /* by side */
    int64_t claim;       /* private */
    int64_t moved[];     /* by event */
} cgd_flow;

typedef struct {
    const cgd_graph *graph;
    const cgd_focus *focus; /* or NULL */
    int64_t *held;          /* by row and event */
    uint8_t *flows;         /* by callee, in order of rank */
    size_t flow_size;
    uint32_t flow_count;
    uint32_t *first_flow; /* by row: its first that moved something, or CGD_NONE */
    uint32_t *judged;     /* with a focus, by row: see cgd_judged_part */
    bool has_lost;        /* the room was too small for the cheaper flows */
} cgd_blame;

/* The room for each row that must be there. */
static inline size_t cgd_blame_per_row(const cgd_view *view)
{
    const size_t figures = view->events.count + (view->events.counts_calls ? 2 : 0);

    return figures * sizeof(int64_t) + (cgd_is_gated(view->options) ? 2 : 1) * sizeof(uint32_t);
}

/* The first two fields must have been set. The flows get most of the room that is left over,
 * and leave a number for each of them. */
void cgd_assign_blame(cgd_blame *blame, cgd_arena *room);

static inline int64_t *cgd_held_by(const cgd_blame *blame, uint32_t row)
{
    return blame->held + row * blame->graph->rows->view->events.count;
}

static inline cgd_flow *cgd_flow_at(const cgd_blame *blame, uint32_t flow)
{
    return (cgd_flow *)(void *)(blame->flows + flow * blame->flow_size);
}

static inline bool cgd_has_any(const cgd_view *view, const int64_t *by_event)
{
    int64_t any = 0;

    for (size_t event = 0; event < view->events.count; event++) {
        any |= by_event[event];
    }
    return any != 0;
}

void cgd_link_of_flow(const cgd_blame *blame, const cgd_flow *flow, cgd_link *link);

/* Of a change that came to a function: the part that --focus and --ignore leave to be judged. That
 * is an estimate if the function also runs where it is not judged. */
int64_t cgd_judged_part(const cgd_blame *blame, uint32_t row, int64_t change);

#endif
