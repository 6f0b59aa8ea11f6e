#include "analyse/causes.h"

#include "base/arith.h"
#include "base/mem.h"

/* A fall has absorbed a rise if the two, and the total, are within this share of it. */
#define ABSORBED_SHARE 8U

static size_t lead_of(const cgd_causes *causes)
{
    return causes->rows->view->events.lead;
}

int64_t cgd_causes_held(const cgd_causes *causes, uint32_t row, size_t event)
{
    return causes->graph != NULL ? cgd_held_by(&causes->blame, row)[event]
                                 : cgd_judged_delta(causes->focus, causes->rows, row, event);
}

/* ---- Their order ---- */

static bool larger_precedes(const cgd_causes *causes, int64_t left_size, int64_t right_size,
                            uint32_t left, uint32_t right)
{
    return cgd_magnitude(left_size) != cgd_magnitude(right_size)
               ? cgd_magnitude(left_size) > cgd_magnitude(right_size)
               : cgd_name_precedes(causes->rows, left, right);
}

static bool cause_precedes(const void *context, uint32_t left, uint32_t right)
{
    const cgd_causes *const causes = context;

    if (left == causes->leader || right == causes->leader) {
        return left == causes->leader;
    }
    return larger_precedes(causes, cgd_causes_held(causes, left, lead_of(causes)),
                           cgd_causes_held(causes, right, lead_of(causes)), left, right);
}

static bool flow_precedes(const void *context, uint32_t left, uint32_t right)
{
    const cgd_causes *const causes = context;
    const cgd_flow *const first = cgd_flow_at(&causes->blame, left);
    const cgd_flow *const second = cgd_flow_at(&causes->blame, right);

    return larger_precedes(causes, first->moved[lead_of(causes)], second->moved[lead_of(causes)],
                           first->callee, second->callee);
}

static void find_causes(cgd_causes *causes, cgd_arena *room)
{
    const uint32_t count = cgd_row_count(causes->rows);
    cgd_blame *const blame = &causes->blame;
    cgd_heap *const list = &causes->list.heap;

    causes->latest = cgd_arena_take(room, sizeof *causes->latest);
    *list = (cgd_heap){cgd_arena_take(room, count * sizeof(uint32_t)), 0, cause_precedes, causes};
    blame->graph = causes->graph;
    blame->focus = causes->focus;
    cgd_assign_blame(blame, room);
    for (uint32_t row = 0; row < count; row++) {
        if (cgd_has_any(causes->rows->view, cgd_held_by(blame, row))) {
            list->items[list->count++] = row;
        }
    }
    causes->latest->path.count = 0;
    causes->latest->caller = CGD_NONE;
    causes->latest->flows.heap = (cgd_heap){
        cgd_arena_take(room, blame->flow_count * sizeof(uint32_t)), 0, flow_precedes, causes};
}

/* Under a scheduler, the idle loop gives up whatever the tasks gain, and the total stays level. The
 * rise is then the news, even if it is a little smaller. */
static void find_absorbed_rise(cgd_causes *causes)
{
    const cgd_heap *const list = &causes->list.heap;
    const size_t lead = lead_of(causes);
    uint32_t riser = CGD_NONE;
    int64_t rise = 0;
    int64_t fall = 0;
    int64_t sum = 0;

    causes->leader = CGD_NONE;
    for (const uint32_t *row = list->items; row < list->items + list->count; row++) {
        const int64_t held = cgd_causes_held(causes, *row, lead);

        sum = cgd_clamped_sum(sum, held);
        fall = -held > fall ? -held : fall;
        if (held > 0 && (riser == CGD_NONE || cause_precedes(causes, *row, riser))) {
            riser = *row;
            rise = held;
        }
    }
    const uint64_t near = (uint64_t)fall / ABSORBED_SHARE;

    if (riser != CGD_NONE && cgd_magnitude(rise - fall) <= near && cgd_magnitude(sum) <= near) {
        causes->leader = riser;
    }
}

/* Cost only moves, and never to the other sign, so no share is beyond the sum of all rises or of
 * all falls. A pair's two names count apart, as they might not be one. */
static void bound_shares(const cgd_causes *causes, size_t event)
{
    const cgd_rows *const rows = causes->rows;
    int64_t *const most = causes->most_share + 2 * event;
    cgd_doubt doubt = {0};
    cgd_figures total;

    if (rows->view->keeps_own || rows->view->losses.has_raw_names || !rows->is_exact ||
        causes->focus != NULL) {
        cgd_total_figures(rows->view, event, &total);
        most[CGD_BASE] = cgd_most_cost(&total, CGD_BASE);
        most[CGD_CAND] = cgd_most_cost(&total, CGD_CAND);
        return;
    }
    cgd_weigh_doubt(&doubt, rows, event);
    /* Calls that are missing might have paired them. */
    doubt.doubts_pairs = true;
    most[CGD_BASE] = most[CGD_CAND] = 0;
    for (uint32_t row = 0; row < cgd_row_count(rows); row++) {
        const int64_t delta = cgd_row_delta(rows, row, event);

        if (cgd_may_be_paired_anew(&doubt, row)) {
            most[CGD_BASE] += cgd_row_cost(rows, row, event, CGD_BASE);
            most[CGD_CAND] += cgd_row_cost(rows, row, event, CGD_CAND);
        } else {
            most[delta > 0 ? CGD_CAND : CGD_BASE] += (int64_t)cgd_magnitude(delta);
        }
    }
}

void cgd_trace_causes(cgd_causes *causes, const cgd_graph *graph, cgd_arena *room,
                      cgd_summary *summary)
{
    const cgd_view *const view = causes->rows->view;
    cgd_doubt doubt = {0};

    /* Without all calls there is no telling what is judged, or what rows of calls cost alone. */
    summary->has_causes = (causes->focus == NULL || !causes->focus->is_blind) &&
                          !(view->keeps_own && (graph == NULL || view->losses.lacks_room));
    if (graph != NULL && summary->has_causes) {
        causes->graph = graph;
        find_causes(causes, room);
        find_absorbed_rise(causes);
    }
    cgd_weigh_doubt(&doubt, causes->rows, lead_of(causes));
    causes->lacks_room = graph == NULL || view->losses.lacks_room || causes->blame.has_lost;
    causes->is_in_doubt = causes->graph == NULL || causes->lacks_room || view->losses.lacks_calls ||
                          !causes->rows->is_exact || doubt.doubts_pairs ||
                          view->losses.has_raw_names;
    for (size_t event = 0; causes->is_in_doubt && event < view->events.count; event++) {
        bound_shares(causes, event);
    }
}

void cgd_causes_describe(const cgd_causes *causes, uint32_t row, cgd_cause *cause)
{
    const bool knows_calls = causes->graph != NULL && !causes->rows->view->losses.lacks_room;

    cgd_rows_describe(causes->rows, row, &cause->row);
    cause->item = row;
    cause->flow = 0;
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        cause->calls[side] =
            knows_calls ? cgd_calls_to(causes->graph, row, side) : CGD_COUNT_UNKNOWN;
        cause->runs[side] = causes->graph != NULL
                                ? cgd_runs_on(causes->graph, row, side)
                                : cause->row.status != (side == CGD_BASE ? CGD_ADDED : CGD_REMOVED);
    }
}

bool cgd_causes_get(cgd_causes *causes, size_t index, cgd_cause *cause)
{
    cgd_rank_list *const list = causes->graph != NULL ? &causes->list : &causes->listing->shown;

    if (index >= list->heap.count) {
        return false;
    }
    cgd_causes_describe(causes, cgd_ranked(list, index), cause);
    return causes->graph != NULL || cgd_row_has_changed(causes->rows, cause->item);
}

size_t cgd_causes_hidden(cgd_causes *causes, size_t shown, size_t event, int64_t *delta)
{
    if (causes->graph == NULL) {
        return cgd_listing_hidden(causes->listing, shown, event, delta);
    }
    shown = cgd_smaller(shown, causes->list.heap.count);
    *delta = 0;
    for (size_t at = 0; at < causes->list.heap.count; at++) {
        *delta =
            cgd_clamped_sum(*delta, cgd_causes_held(causes, causes->list.heap.items[at], event));
    }
    /* The shares of shared functions are estimates, whose error is known if the total is. */
    if (causes->focus != NULL && !cgd_has_slack(&causes->focus->costs[event].figures)) {
        *delta = causes->focus->costs[event].figures.delta;
    }
    for (size_t at = 0; at < shown; at++) {
        *delta =
            cgd_clamped_sum(*delta, -cgd_causes_held(causes, cgd_ranked(&causes->list, at), event));
    }
    return causes->list.heap.count - shown;
}

/* ---- How each came by its share ---- */

static cgd_rank_list *flows_of(const cgd_causes *causes, uint32_t caller)
{
    cgd_rank_list *const flows = &causes->latest->flows;

    if (causes->latest->caller != caller) {
        causes->latest->caller = caller;
        flows->heap.count = flows->placed = 0;
        for (uint32_t flow = causes->blame.first_flow[caller]; flow != CGD_NONE;
             flow = cgd_flow_at(&causes->blame, flow)->next) {
            flows->heap.items[flows->heap.count++] = flow;
        }
    }
    return flows;
}

bool cgd_causes_through(const cgd_causes *causes, const cgd_cause *cause, size_t index,
                        cgd_cause *callee)
{
    cgd_link link;

    if (causes->graph == NULL || index >= flows_of(causes, cause->item)->heap.count) {
        return false;
    }
    const uint32_t number = cgd_ranked(&causes->latest->flows, index);
    const cgd_flow *const flow = cgd_flow_at(&causes->blame, number);

    cgd_rows_describe(causes->rows, flow->callee, &callee->row);
    callee->item = flow->callee;
    callee->flow = number + 1;
    cgd_link_of_flow(&causes->blame, flow, &link);
    memcpy(callee->calls, link.count, sizeof callee->calls);
    memcpy(callee->runs, flow->callee_runs, sizeof callee->runs);
    return true;
}

bool cgd_causes_path(cgd_causes *causes, const cgd_cause *cause, size_t index, cgd_row *frame)
{
    if (causes->graph == NULL) {
        return false;
    }
    cgd_path *const path = &causes->latest->path;

    if (path->count == 0 || path->rows[0] != cause->item) {
        const bool is_fall = cgd_causes_held(causes, cause->item, lead_of(causes)) < 0;
        const bool takes_base = cause->runs[CGD_BASE] && (is_fall || !cause->runs[CGD_CAND]);

        cgd_find_path(causes->graph, cause->item, takes_base ? CGD_BASE : CGD_CAND, path);
    }
    /* A call that is missing could have been the only way to the cause. */
    if (index >= path->count - 1 || (index > 0 && causes->rows->view->losses.lacks_room)) {
        return false;
    }
    cgd_rows_describe(causes->rows, path->rows[index + 1], frame);
    return true;
}

static void share_of_flow(const cgd_causes *causes, const cgd_flow *flow, size_t event,
                          cgd_share *share)
{
    cgd_link link;

    cgd_link_of_flow(&causes->blame, flow, &link);
    share->delta = cgd_judged_part(&causes->blame, flow->caller, flow->moved[event]);
    cgd_link_costs(&link, event, 0, share->call_cost);
}

void cgd_causes_share(const cgd_causes *causes, const cgd_cause *cause, size_t event,
                      cgd_share *share)
{
    memset(share, 0, sizeof *share);
    share->own = cgd_judged_part(&causes->blame, cause->item,
                                 cgd_judged_delta(causes->focus, causes->rows, cause->item, event));
    if (cause->flow != 0) {
        share_of_flow(causes, cgd_flow_at(&causes->blame, cause->flow - 1), event, share);
        return;
    }
    share->delta = cgd_causes_held(causes, cause->item, event);
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        if (causes->graph != NULL) {
            share->call_cost[side] =
                cgd_cost_in(causes->graph, cause->item, 2 * event + side, CGD_ANY_END, 0);
        }
        if (causes->is_in_doubt) {
            const int64_t beyond = cgd_clamped_sum(causes->most_share[2 * event + side],
                                                   side == CGD_BASE ? share->delta : -share->delta);

            share->slack[side] = beyond > 0 ? beyond : 0;
        }
    }
}
