#include "analyse/graph.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/sort.h"

static uint32_t *take_list(cgd_arena *room, size_t count)
{
    return cgd_arena_take(room, count * sizeof(uint32_t));
}

static const cgd_call *call_of(const cgd_rows *rows, uint32_t entry)
{
    return cgd_call_at(rows->view, entry % 2, entry / 2);
}

/* The row at the end by which the index does not go. */
static uint32_t other_end(const cgd_call_index *index, uint32_t entry)
{
    const cgd_call *const call = call_of(index->rows, entry);

    return cgd_row_of_item(index->rows, index->is_by_callee ? call->caller : cgd_callee_of(call),
                           entry % 2);
}

/* ---- Building, in time that is linear in the graph's size ---- */

/* These are counting sorts. A group's count is at first[group + 2], and becomes its start at
 * first[group + 1]. Dealing out its members moves that on to its end, the next group's start. */
static uint32_t *take_counts(cgd_arena *room, uint32_t groups)
{
    const size_t places = (size_t)groups + 2;

    return memset(take_list(room, places), 0, places * sizeof(uint32_t));
}

static void sum_counts(uint32_t *first, uint32_t groups)
{
    for (uint32_t group = 0; group < groups; group++) {
        first[group + 2] += first[group + 1];
    }
}

/* Keys are hashes, so there is about one in each of as many even steps as there are rows. */
static uint32_t step_of_key(const cgd_rows *rows, uint32_t row)
{
    return (uint32_t)((cgd_item_at(rows->view, row)->key >> 32) * cgd_row_count(rows) >> 32);
}

static bool key_precedes(const void *rows, uint32_t left, uint32_t right)
{
    return cgd_key_precedes(rows, left, right);
}

static void sort_by_key(const cgd_graph *graph, cgd_arena room)
{
    const uint32_t count = cgd_row_count(graph->rows);
    uint32_t *const first = take_counts(&room, count);

    for (uint32_t row = 0; row < count; row++) {
        first[step_of_key(graph->rows, row) + 2]++;
    }
    sum_counts(first, count);
    for (uint32_t row = 0; row < count; row++) {
        graph->by_key[first[step_of_key(graph->rows, row) + 1]++] = row;
    }
    for (uint32_t step = 0; step < count; step++) {
        const cgd_heap rows = {graph->by_key + first[step], first[step + 1] - first[step],
                               key_precedes, graph->rows};

        if (rows.count > 1) {
            cgd_sort(&rows);
        }
    }
}

static void take_index(cgd_call_index *index, const cgd_rows *rows, cgd_arena *room)
{
    const cgd_calls *const calls = rows->view->calls;

    index->rows = rows;
    index->first = take_counts(room, cgd_row_count(rows));
    index->entries = take_list(room, (size_t)calls[CGD_BASE].count + calls[CGD_CAND].count);
}

static void count_calls(const cgd_graph *graph, size_t side)
{
    const cgd_rows *const rows = graph->rows;

    for (uint32_t at = 0; at < rows->view->calls[side].count; at++) {
        const cgd_call *const call = cgd_call_at(rows->view, side, at);

        graph->callers.first[cgd_row_of_item(rows, cgd_callee_of(call), side) + 2]++;
        graph->callees.first[cgd_row_of_item(rows, call->caller, side) + 2]++;
    }
}

static void deal_to_callees(const cgd_graph *graph, uint32_t caller, uint32_t side)
{
    const cgd_rows *const rows = graph->rows;
    const uint32_t *const first =
        rows->view->calls[side].first + cgd_item_of_row(rows, caller, side);

    for (uint32_t at = first[0], end = first[1]; at < end; at++) {
        const uint32_t callee =
            cgd_row_of_item(rows, cgd_callee_of(cgd_call_at(rows->view, side, at)), side);

        graph->callers.entries[graph->callers.first[callee + 1]++] = 2 * at + side;
    }
}

static void deal_to_callers(const cgd_graph *graph, uint32_t callee)
{
    const cgd_call_index *const callers = &graph->callers;

    for (uint32_t at = callers->first[callee], end = callers->first[callee + 1]; at < end; at++) {
        const uint32_t entry = callers->entries[at];

        graph->callees.entries[graph->callees.first[other_end(callers, entry) + 1]++] = entry;
    }
}

/* A depth-first walk, which ranks each row as it is left. Until then, its `rank` holds the row from
 * which it was reached. Gives the next rank. */
static uint32_t rank_from(const cgd_graph *graph, uint32_t start, uint32_t *cursor, uint32_t next)
{
    const cgd_call_index *const callees = &graph->callees;
    uint32_t *const rank = graph->rank;

    rank[start] = start;
    for (uint32_t row = start;;) {
        if (cursor[row] < callees->first[row + 1]) {
            const uint32_t callee = other_end(callees, callees->entries[cursor[row]++]);

            if (rank[callee] == CGD_NONE) {
                rank[callee] = row;
                row = callee;
            }
            continue;
        }
        const uint32_t caller = rank[row];

        graph->by_rank[next] = row;
        rank[row] = next++;
        if (row == start) {
            return next;
        }
        row = caller;
    }
}

static bool has_callers(const cgd_graph *graph, uint32_t row)
{
    const cgd_call_index *const callers = &graph->callers;
    uint32_t at = callers->first[row];

    while (at < callers->first[row + 1] && other_end(callers, callers->entries[at]) == row) {
        at++;
    }
    return at < callers->first[row + 1];
}

/* From the roots first, so that a cycle is entered where the program entered it. */
static void rank_rows(const cgd_graph *graph, cgd_arena room)
{
    const uint32_t count = cgd_row_count(graph->rows);
    uint32_t *const cursor = take_list(&room, count);
    uint32_t next = 0;

    memcpy(cursor, graph->callees.first, count * sizeof(uint32_t));
    memset(graph->rank, 0xFF, count * sizeof(uint32_t));
    for (uint32_t round = 0; round < 2 && next < count; round++) {
        for (const uint32_t *row = graph->by_key; row < graph->by_key + count; row++) {
            if (graph->rank[*row] == CGD_NONE && (round > 0 || !has_callers(graph, *row))) {
                next = rank_from(graph, *row, cursor, next);
            }
        }
    }
}

void cgd_graph_build(cgd_graph *graph, const cgd_rows *rows, cgd_arena *room)
{
    const uint32_t count = cgd_row_count(rows);

    graph->rows = rows;
    graph->by_key = take_list(room, count);
    sort_by_key(graph, *room);
    take_index(&graph->callers, rows, room);
    take_index(&graph->callees, rows, room);
    graph->callers.is_by_callee = true;
    count_calls(graph, CGD_BASE);
    count_calls(graph, CGD_CAND);
    sum_counts(graph->callers.first, count);
    sum_counts(graph->callees.first, count);
    for (uint32_t at = 0; at < count; at++) {
        deal_to_callees(graph, graph->by_key[at], CGD_BASE);
        deal_to_callees(graph, graph->by_key[at], CGD_CAND);
    }
    for (uint32_t at = 0; at < count; at++) {
        deal_to_callers(graph, graph->by_key[at]);
    }
    graph->by_rank = take_list(room, count);
    graph->rank = take_list(room, count);
    rank_rows(graph, *room);
}

/* ---- Links ---- */

static uint64_t add_counts(uint64_t left, uint64_t right)
{
    return right > CGD_COUNT_UNKNOWN - left ? CGD_COUNT_UNKNOWN : left + right;
}

void cgd_links_of(const cgd_call_index *index, uint32_t row, cgd_link *link)
{
    link->index = index;
    link->end = index->first[row];
    link->last_end = index->first[row + 1];
}

bool cgd_next_link(cgd_link *link)
{
    const cgd_call_index *const index = link->index;

    link->count[CGD_BASE] = link->count[CGD_CAND] = 0;
    for (link->start = link->end; link->end < link->last_end; link->end++) {
        const uint32_t entry = index->entries[link->end];
        const cgd_call *const call = call_of(index->rows, entry);
        const uint32_t other = other_end(index, entry);

        if (link->end > link->start && other != link->other) {
            break;
        }
        link->other = other;
        link->count[entry % 2] = (call->target & CGD_UNCOUNTED) != 0
                                     ? CGD_COUNT_UNKNOWN
                                     : add_counts(link->count[entry % 2], call->count);
    }
    return link->start < link->end;
}

/* Most links are one call on each side, so their entries come in twos. */
bool cgd_next_changed_link(cgd_link *link)
{
    const cgd_rows *const rows = link->index->rows;
    const uint32_t *const entries = link->index->entries;
    uint32_t at = link->end;

    for (; at + 1 < link->last_end && entries[at] % 2 < entries[at + 1] % 2; at += 2) {
        const cgd_call *const base = cgd_call_at(rows->view, CGD_BASE, entries[at] / 2);
        const cgd_call *const cand = cgd_call_at(rows->view, CGD_CAND, entries[at + 1] / 2);

        if (base->count != cand->count || base->count == 0 ||
            cgd_row_of_item(rows, base->caller, CGD_BASE) != cand->caller ||
            (at + 2 < link->last_end && entries[at + 2] % 2 == CGD_CAND)) {
            break;
        }
    }
    link->end = at;
    return cgd_next_link(link);
}

int64_t cgd_link_cost(const cgd_link *link, size_t event, size_t side, uint32_t unwanted)
{
    int64_t cost = 0;

    for (uint32_t at = link->start; at < link->end; at++) {
        const uint32_t entry = link->index->entries[at];
        const cgd_call *const call = call_of(link->index->rows, entry);

        if (entry % 2 == side && (call->target & (unwanted | CGD_OWN_COST)) == 0) {
            cost = cost == 0 ? call->costs[event] : cgd_clamped_sum(cost, call->costs[event]);
        }
    }
    return cost;
}

int64_t cgd_link_change(const cgd_link *link, size_t event)
{
    return cgd_clamped_sum(cgd_link_cost(link, event, CGD_CAND, 0),
                           -cgd_link_cost(link, event, CGD_BASE, 0));
}

bool cgd_link_is_on(const cgd_link *link, size_t side)
{
    return link->count[side] != 0 ||
           cgd_link_cost(link, link->index->rows->view->events.lead, side, 0) != 0;
}

/* ---- Functions ---- */

static uint32_t kind_of_end(const cgd_graph *graph, uint32_t row, uint32_t other)
{
    if (other == row) {
        return CGD_ITSELF;
    }
    return graph->cycle != NULL && graph->cycle[other] == graph->cycle[row] ? CGD_ITS_CYCLE
                                                                            : CGD_ELSEWHERE;
}

static int64_t sum_links(const cgd_graph *graph, const cgd_call_index *index, uint32_t row,
                         size_t figure, uint32_t ends, uint32_t unwanted)
{
    int64_t cost = 0;
    cgd_link link;

    for (cgd_links_of(index, row, &link); cgd_next_link(&link);) {
        if ((kind_of_end(graph, row, link.other) & ends) != 0) {
            cost = cgd_clamped_sum(cost, cgd_link_cost(&link, figure / 2, figure % 2, unwanted));
        }
    }
    return cost;
}

int64_t cgd_cost_in(const cgd_graph *graph, uint32_t row, size_t figure, uint32_t ends,
                    uint32_t unwanted)
{
    return sum_links(graph, &graph->callers, row, figure, ends, unwanted);
}

int64_t cgd_cost_out(const cgd_graph *graph, uint32_t row, size_t figure, uint32_t ends,
                     uint32_t unwanted)
{
    return sum_links(graph, &graph->callees, row, figure, ends, unwanted);
}

int64_t cgd_uncalled_cost(const cgd_graph *graph, uint32_t row, size_t figure)
{
    const int64_t whole = cgd_clamped_sum(cgd_row_cost(graph->rows, row, figure / 2, figure % 2),
                                          cgd_cost_out(graph, row, figure, CGD_OTHERS, 0));

    return cgd_clamped_sum(whole, -cgd_cost_in(graph, row, figure, CGD_OTHERS, 0));
}

uint64_t cgd_calls_to(const cgd_graph *graph, uint32_t row, size_t side)
{
    uint64_t calls = 0;
    cgd_link link;

    for (cgd_links_of(&graph->callers, row, &link); cgd_next_link(&link);) {
        calls = add_counts(calls, link.count[side]);
    }
    return calls;
}

bool cgd_runs_on(const cgd_graph *graph, uint32_t row, size_t side)
{
    const cgd_rows *const rows = graph->rows;
    const uint32_t *const first = rows->view->calls[side].first + cgd_item_of_row(rows, row, side);

    return first[0] < first[1] || cgd_row_is_on(rows, row, side) ||
           cgd_calls_to(graph, row, side) != 0;
}

bool cgd_is_root(const cgd_graph *graph, uint32_t row, size_t side)
{
    const cgd_events *const events = &graph->rows->view->events;
    cgd_link link;

    for (size_t event = 0; event < events->count; event++) {
        if (!events->kept[event].counts_calls &&
            cgd_uncalled_cost(graph, row, 2 * event + side) > 0) {
            return true;
        }
    }
    for (cgd_links_of(&graph->callers, row, &link); cgd_next_link(&link);) {
        if (link.other != row && cgd_link_is_on(&link, side)) {
            return false;
        }
    }
    return cgd_runs_on(graph, row, side);
}

size_t cgd_carried_event(const cgd_view *view)
{
    const cgd_events *const events = &view->events;

    for (size_t event = 0; events->kept[events->lead].counts_calls && event < events->count;
         event++) {
        if (!events->kept[event].counts_calls) {
            return event;
        }
    }
    return events->lead;
}

/* ---- Cycles ---- */

uint32_t cgd_end_of_cycle(const cgd_graph *graph, uint32_t start)
{
    uint32_t end = start + 1;

    while (end < cgd_row_count(graph->rows) && graph->cycle[graph->order[end]] == start) {
        end++;
    }
    return end;
}

/* Lists from `start` on the row, and all that reach it and are in no cycle yet. Gives the end. */
static uint32_t gather_cycle(const cgd_graph *graph, uint32_t row, uint32_t start)
{
    uint32_t end = start;
    uint32_t entries = 0;
    cgd_link link;

    graph->cycle[row] = start;
    graph->entry[start] = CGD_NONE;
    graph->order[end++] = row;
    for (uint32_t at = start; at < end; at++) {
        const uint32_t member = graph->order[at];
        bool is_entry = false;

        for (cgd_links_of(&graph->callers, member, &link); cgd_next_link(&link);) {
            if (graph->cycle[link.other] == CGD_NONE) {
                graph->cycle[link.other] = start;
                graph->order[end++] = link.other;
            }
            is_entry |= graph->cycle[link.other] != start;
        }
        if (is_entry || cgd_is_root(graph, member, CGD_BASE) ||
            cgd_is_root(graph, member, CGD_CAND)) {
            graph->entry[start] = entries++ == 0 ? member : CGD_NONE;
        }
    }
    return end;
}

/* Kosaraju's method: from the highest rank down, a row's cycle is its callers that have none yet,
 * and theirs. */
void cgd_find_cycles(cgd_graph *graph, cgd_arena *room)
{
    const uint32_t count = cgd_row_count(graph->rows);

    graph->order = take_list(room, count);
    graph->entry = take_list(room, count);
    graph->cycle = memset(take_list(room, count), 0xFF, count * sizeof(uint32_t));
    for (uint32_t rank = count, listed = 0; rank-- > 0;) {
        if (graph->cycle[graph->by_rank[rank]] == CGD_NONE) {
            listed = gather_cycle(graph, graph->by_rank[rank], listed);
        }
    }
}
