#include "analyse/causes.h"

#include "base/arith.h"
#include "base/mem.h"
#include "config.h"
#include "store/graph/nesting.h"

/* Causes are worth showing once this share of the largest row has moved. */
#define TELLING_SHARE 20U

#define NOT_YET_FOUND (CGD_NO_NODE - 1)

/* An item of the list is a node, or the bucket of a function that has no calls. */
static uint32_t node_of(uint32_t item)
{
    return item % 2 == 1 ? item / 2 : CGD_NO_NODE;
}

static uint32_t handle_of(const cgd_causes *causes, uint32_t item)
{
    return item % 2 == 1 ? causes->blame.graph->nodes[item / 2].row : item / 2;
}

static int64_t share_of(const cgd_causes *causes, uint32_t item, size_t event)
{
    return item % 2 == 1 ? cgd_held_by(causes->blame.graph, item / 2)[event]
                         : cgd_bucket_delta(cgd_bucket_at(causes->rows->ledger, item / 2), event);
}

static bool larger_precedes(const cgd_causes *causes, int64_t left_size, int64_t right_size,
                            uint32_t left, uint32_t right)
{
    const cgd_ledger *const ledger = causes->rows->ledger;

    if (cgd_magnitude(left_size) != cgd_magnitude(right_size)) {
        return cgd_magnitude(left_size) > cgd_magnitude(right_size);
    }
    left = handle_of(causes, left);
    right = handle_of(causes, right);
    return left == 0 || right == 0 ? left > right
                                   : cgd_name_precedes(ledger, cgd_bucket_at(ledger, left),
                                                       cgd_bucket_at(ledger, right));
}

static bool cause_precedes(const void *context, uint32_t left, uint32_t right)
{
    const cgd_causes *const causes = context;
    const size_t lead = causes->rows->ledger->events.lead;

    return larger_precedes(causes, share_of(causes, left, lead), share_of(causes, right, lead),
                           left, right);
}

static bool flow_precedes(const void *context, uint32_t left, uint32_t right)
{
    const cgd_causes *const causes = context;
    const size_t lead = causes->rows->ledger->events.lead;
    const cgd_flow *const first = cgd_flow_at(&causes->blame, left);
    const cgd_flow *const second = cgd_flow_at(&causes->blame, right);

    return first->caller != second->caller
               ? first->caller < second->caller
               : larger_precedes(causes, first->moved[lead], second->moved[lead],
                                 2 * first->callee + 1, 2 * second->callee + 1);
}

static bool has_any(const cgd_causes *causes, const int64_t *by_event)
{
    size_t event = 0;

    while (event < causes->rows->ledger->events.count && by_event[event] == 0) {
        event++;
    }
    return event < causes->rows->ledger->events.count;
}

/* False if the room is too small. */
static bool add_item(cgd_heap *list, const cgd_arena *room, uint32_t item)
{
    if ((list->count + 1) * sizeof item > cgd_arena_left(room)) {
        return false;
    }
    list->items[list->count++] = item;
    return true;
}

static bool list_causes(cgd_causes *causes, cgd_arena *room)
{
    const cgd_rows *const rows = causes->rows;
    const cgd_graph *const graph = causes->blame.graph;
    bool fits = true;

    causes->heap.items = cgd_arena_take(room, 0);
    for (uint32_t node = 0; node < graph->node_count; node++) {
        fits = fits && (!has_any(causes, cgd_held_by(graph, node)) ||
                        add_item(&causes->heap, room, 2 * node + 1));
    }
    for (size_t at = 0; at < rows->count && !graph->keeps_own; at++) {
        cgd_record *const bucket = cgd_bucket_at(rows->ledger, rows->heap.items[at]);

        fits = fits && (cgd_graph_find(graph, bucket->key) != CGD_NO_NODE ||
                        !cgd_bucket_has_changed(rows->ledger, bucket) ||
                        add_item(&causes->heap, room, 2 * rows->heap.items[at]));
    }
    (void)cgd_arena_take(room, causes->heap.count * sizeof(uint32_t));
    causes->flows.items = cgd_arena_take(room, 0);
    for (uint32_t flow = 0; flow < causes->blame.flow_count; flow++) {
        fits = fits && (!has_any(causes, cgd_flow_at(&causes->blame, flow)->moved) ||
                        add_item(&causes->flows, room, flow));
    }
    (void)cgd_arena_take(room, causes->flows.count * sizeof(uint32_t));
    return fits;
}

static bool tells_more_than_rows(cgd_causes *causes)
{
    const cgd_graph *const graph = causes->blame.graph;
    const size_t lead = graph->ledger->events.lead;
    uint64_t largest_row = 0;
    uint64_t largest_move = 0;

    for (uint32_t node = 0; node < graph->node_count; node++) {
        const int64_t own = cgd_own_change(graph, node, lead);
        const uint64_t move = cgd_magnitude(cgd_clamped_sum(cgd_held_by(graph, node)[lead], -own));

        largest_row = cgd_magnitude(own) > largest_row ? cgd_magnitude(own) : largest_row;
        largest_move = move > largest_move ? move : largest_move;
        cgd_graph_list(graph, CGD_OTHER_SPARE_LIST)[node] = NOT_YET_FOUND;
    }
    return largest_move > 0 && cgd_scale(largest_move, TELLING_SHARE, 1) >= largest_row;
}

void cgd_causes_build(cgd_causes *causes, cgd_rows *rows, cgd_summary *summary)
{
    const cgd_graph *const graph = rows->graph;
    const cgd_heap list = {NULL, 0, cause_precedes, causes};
    const cgd_heap flows = {NULL, 0, flow_precedes, causes};
    cgd_arena room = rows->room;

    causes->rows = rows;
    causes->heap = list;
    causes->flows = flows;
    cgd_assign_blame(&causes->blame, graph, &room);
    if (!graph->is_gone && list_causes(causes, &room)) {
        rows->room = room;
        causes->count = causes->heap.count;
        cgd_heap_build(&causes->heap);
        cgd_sort(&causes->flows);
        summary->causes_differ = tells_more_than_rows(causes);
    } else {
        causes->heap = causes->flows = list;
        causes->blame.has_lost = true;
    }
    if (graph->has_lost || causes->blame.has_lost) {
        cgd_add_note(&rows->ledger->notes, CGD_NOTE_CALLS_DROPPED);
    }
    cgd_weigh_doubt(&rows->doubt, rows->ledger, &rows->renames, summary->lead_event);
    causes->is_in_doubt = graph->has_lost || causes->blame.has_lost || !rows->ledger->is_exact ||
                          rows->doubt.doubts_pairs || rows->ledger->has_raw_names;
    /* Overlapping rows cannot stand in for causes, or for own costs that were dropped. */
    summary->has_causes = !graph->keeps_own || !(graph->has_lost || causes->heap.items == NULL);
}

/* An overlapping row's status takes a walk over its calls. That is left out, since a function with
 * many callers is named for each of them. */
static void name_function(const cgd_causes *causes, uint32_t node, cgd_row *row)
{
    const cgd_graph *const graph = causes->blame.graph;
    const cgd_record *const bucket = cgd_bucket_of(graph, node);
    const bool is_plain =
        graph->keeps_own && bucket != NULL && (bucket->flags & CGD_RENAMED_ROW) == 0;

    cgd_rows_describe(causes->rows, is_plain ? 0 : graph->nodes[node].row, row);
    if (is_plain) {
        row->handle = graph->nodes[node].row;
        row->brevity[0] = CGD_WITH_NAMES ? cgd_brevity_of(&causes->rows->brevity, row->handle) : 0;
        cgd_bucket_names(graph->ledger, bucket, row);
    }
}

static void describe_item(const cgd_causes *causes, uint32_t item, cgd_cause *cause)
{
    const uint32_t node = node_of(item);

    cgd_rows_describe(causes->rows, handle_of(causes, item), &cause->row);
    cause->item = item;
    cause->flow = 0;
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        const cgd_graph *const graph = causes->blame.graph;

        cause->calls[side] = graph->has_lost || causes->heap.items == NULL ? CGD_COUNT_UNKNOWN
                             : node == CGD_NO_NODE                         ? 0
                                                   : cgd_calls_to(graph, node, side);
        cause->runs[side] = node != CGD_NO_NODE
                                ? cgd_runs_on(graph, node, side)
                                : cause->row.status != (side == CGD_BASE ? CGD_ADDED : CGD_REMOVED);
    }
}

static uint32_t item_at(cgd_causes *causes, size_t index)
{
    while (causes->count - causes->heap.count <= index) {
        cgd_heap_pop(&causes->heap);
    }
    return causes->heap.items[causes->count - 1 - index];
}

bool cgd_causes_get(cgd_causes *causes, size_t index, cgd_cause *cause)
{
    cgd_rows *const rows = causes->rows;

    if (index >= (causes->heap.items != NULL ? causes->count : rows->shown)) {
        return false;
    }
    if (causes->heap.items != NULL) {
        describe_item(causes, item_at(causes, index), cause);
        return true;
    }
    cgd_rows_get(rows, index, &cause->row);
    describe_item(causes, 2 * cause->row.handle, cause);
    return cgd_bucket_has_changed(rows->ledger, cgd_bucket_at(rows->ledger, cause->row.handle));
}

size_t cgd_causes_hidden(cgd_causes *causes, size_t shown, size_t event, int64_t *delta)
{
    if (causes->heap.items == NULL) {
        return cgd_rows_hidden(causes->rows, shown, event, delta);
    }
    shown = cgd_smaller(shown, causes->count);
    if (shown > 0) {
        (void)item_at(causes, shown - 1);
    }
    *delta = 0;
    for (size_t at = 0; at < causes->count - shown; at++) {
        *delta = cgd_clamped_sum(*delta, share_of(causes, causes->heap.items[at], event));
    }
    return causes->count - shown;
}

bool cgd_causes_through(const cgd_causes *causes, const cgd_cause *cause, size_t index,
                        cgd_cause *callee)
{
    const uint32_t node = node_of(cause->item);
    const uint32_t *const flows = causes->flows.items;
    size_t first = 0;
    cgd_link link;

    for (size_t high = causes->flows.count; first < high;) {
        const size_t middle = first + (high - first) / 2;

        if (cgd_flow_at(&causes->blame, flows[middle])->caller < node) {
            first = middle + 1;
        } else {
            high = middle;
        }
    }
    if (index >= causes->flows.count - first ||
        cgd_flow_at(&causes->blame, flows[first + index])->caller != node) {
        return false;
    }
    const cgd_flow *const flow = cgd_flow_at(&causes->blame, flows[first + index]);
    const uint32_t called = flow->callee;

    name_function(causes, called, &callee->row);
    callee->item = 2 * called + 1;
    callee->flow = flows[first + index] + 1;
    cgd_link_of_flow(&causes->blame, flow, &link);
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        callee->calls[side] = cgd_link_count(&link, side);
        callee->runs[side] = flow->callee_runs[side];
    }
    return true;
}

/* The caller whose calls changed most, or else cost most. Only those of a higher rank are tried, so
 * that every path ends. */
static uint32_t main_caller(const cgd_graph *graph, uint32_t node)
{
    uint32_t *const found = &cgd_graph_list(graph, CGD_OTHER_SPARE_LIST)[node];
    const size_t lead = graph->ledger->events.lead;
    uint64_t best[2] = {0, 0};
    cgd_link link;

    if (*found != NOT_YET_FOUND) {
        return *found;
    }
    *found = CGD_NO_NODE;
    for (cgd_links_of(graph, node, CGD_CALLERS, &link); cgd_next_link(&link);) {
        const int64_t cand = cgd_link_cost(&link, lead, CGD_CAND, 0);
        const uint64_t change =
            cgd_magnitude(cgd_clamped_sum(cand, -cgd_link_cost(&link, lead, CGD_BASE, 0)));

        if (graph->nodes[link.caller].rank > graph->nodes[node].rank &&
            (*found == CGD_NO_NODE || change > best[0] ||
             (change == best[0] && cgd_magnitude(cand) > best[1]))) {
            *found = link.caller;
            best[0] = change;
            best[1] = cgd_magnitude(cand);
        }
    }
    return *found;
}

bool cgd_causes_path(const cgd_causes *causes, const cgd_cause *cause, size_t steps, cgd_row *frame)
{
    uint32_t node = node_of(cause->item);

    for (size_t step = 0; step <= steps && node != CGD_NO_NODE; step++) {
        node = main_caller(causes->blame.graph, node);
    }
    if (node != CGD_NO_NODE) {
        name_function(causes, node, frame);
    }
    return node != CGD_NO_NODE;
}

/* Cost only moves, and never to the other sign, so no share is beyond the sum of all rises or of
 * all falls. A pair's two names count apart, as they might not be one. */
static void bound_shares(cgd_causes *causes, size_t event)
{
    const cgd_rows *const rows = causes->rows;
    const cgd_ledger *const ledger = rows->ledger;
    const bool has_own_costs = !causes->blame.graph->keeps_own && !ledger->has_raw_names;
    cgd_figures sums;

    causes->bound_event = (uint32_t)event + 1;
    cgd_weigh_doubt(&causes->rows->doubt, ledger, &rows->renames, event);
    if (has_own_costs && ledger->is_exact) {
        cgd_set_exact(&sums, 0, 0);
    } else {
        cgd_total_figures(ledger, event, &sums);
    }
    for (size_t at = 0; at < rows->count && has_own_costs && ledger->is_exact; at++) {
        cgd_record *const bucket = cgd_bucket_at(ledger, rows->heap.items[at]);
        const int64_t delta = cgd_bucket_delta(bucket, event);

        if ((bucket->flags & CGD_RENAMED_ROW) != 0 ||
            cgd_may_be_paired_anew(&rows->doubt, ledger, bucket)) {
            sums.cost[CGD_BASE] += cgd_costs(bucket)[2 * event + CGD_BASE];
            sums.cost[CGD_CAND] += cgd_costs(bucket)[2 * event + CGD_CAND];
        } else {
            sums.cost[delta > 0] += (int64_t)cgd_magnitude(delta);
        }
    }
    memcpy(causes->most_share, sums.cost, sizeof sums.cost);
}

int64_t cgd_causes_most(cgd_causes *causes, size_t event, size_t side)
{
    if (causes->bound_event != event + 1) {
        bound_shares(causes, event);
    }
    return causes->most_share[side];
}

void cgd_causes_share(cgd_causes *causes, const cgd_cause *cause, size_t event, cgd_share *share)
{
    const cgd_graph *const graph = causes->blame.graph;
    const uint32_t node = node_of(cause->item);
    const cgd_flow *const flow =
        cause->flow != 0 ? cgd_flow_at(&causes->blame, cause->flow - 1) : NULL;
    cgd_link link;

    memset(share, 0, sizeof *share);
    share->delta = flow != NULL ? flow->moved[event] : share_of(causes, cause->item, event);
    share->own = share->delta;
    if (node != CGD_NO_NODE) {
        share->own = cgd_own_change(graph, node, event);
        cgd_links_of(graph, node, CGD_CALLERS, &link);
        if (flow != NULL) {
            cgd_link_of_flow(&causes->blame, flow, &link);
        }
        for (bool has_link = flow != NULL || cgd_next_link(&link); has_link;
             has_link = cgd_next_link(&link)) {
            for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
                share->call_cost[side] =
                    cgd_clamped_sum(share->call_cost[side], cgd_link_cost(&link, event, side, 0));
            }
        }
    }
    if (causes->is_in_doubt && flow == NULL) {
        const int64_t below =
            cgd_clamped_sum(cgd_causes_most(causes, event, CGD_BASE), share->delta);
        const int64_t above =
            cgd_clamped_sum(cgd_causes_most(causes, event, CGD_CAND), -share->delta);

        share->slack[CGD_BASE] = below > 0 ? below : 0;
        share->slack[CGD_CAND] = above > 0 ? above : 0;
    }
}

void cgd_causes_base(const cgd_causes *causes, const cgd_cause *cause, size_t event, int64_t *least,
                     int64_t *most)
{
    const cgd_ledger *const ledger = causes->rows->ledger;

    if (node_of(cause->item) != CGD_NO_NODE) {
        cgd_inclusive_cost(causes->blame.graph, node_of(cause->item), event, CGD_BASE, least, most);
    } else {
        *least = *most = cgd_costs(cgd_bucket_at(ledger, cause->row.handle))[2 * event + CGD_BASE];
    }
}
