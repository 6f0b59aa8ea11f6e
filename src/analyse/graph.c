#include "analyse/graph.h"

#include "base/arith.h"
#include "base/mem.h"

static uint32_t *take_list(cgd_arena *room, size_t count)
{
    return cgd_arena_take(room, count * sizeof(uint32_t));
}

static const cgd_call *call_of(const cgd_rows *rows, uint32_t entry)
{
    return cgd_call_at(rows->view, entry % 2, entry / 2);
}

static uint32_t caller_of(const cgd_rows *rows, uint32_t entry)
{
    return cgd_row_of_item(rows, call_of(rows, entry)->caller, entry % 2);
}

void cgd_calls_from(const cgd_rows *rows, uint32_t row, size_t side, uint32_t *first, uint32_t *end)
{
    const uint32_t *const places = rows->view->calls[side].first + cgd_item_of_row(rows, row, side);

    *first = places[0];
    *end = places[1];
}

/* ---- The indexes, which are counting sorts ---- */

static void take_index(cgd_call_index *index, const cgd_rows *rows, cgd_arena *room)
{
    const cgd_calls *const calls = rows->view->calls;
    const size_t places = (size_t)cgd_row_count(rows) + 2;

    index->rows = rows;
    index->first = memset(take_list(room, places), 0, places * sizeof(uint32_t));
    index->entries = take_list(room, (size_t)calls[CGD_BASE].count + calls[CGD_CAND].count);
}

/* A row's count is at first[row + 2], and becomes its start at first[row + 1]. Dealing its entries
 * then moves that on to its end, which is the next row's start. */
static void sum_counts(const cgd_call_index *index)
{
    for (uint32_t row = 0; row < cgd_row_count(index->rows); row++) {
        index->first[row + 2] += index->first[row + 1];
    }
}

void cgd_graph_build(cgd_graph *graph, const cgd_rows *rows, cgd_arena *room)
{
    cgd_call_index *const index = &graph->callers;

    graph->rows = rows;
    take_index(index, rows, room);
    index->is_by_callee = true;
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        for (uint32_t call = 0; call < rows->view->calls[side].count; call++) {
            index->first[cgd_row_called(rows, side, call) + 2]++;
        }
    }
    sum_counts(index);
    for (uint32_t row = 0; row < cgd_row_count(rows); row++) {
        for (uint32_t side = CGD_BASE; side <= CGD_CAND; side++) {
            uint32_t call = 0;
            uint32_t end = 0;

            for (cgd_calls_from(rows, row, side, &call, &end); call < end; call++) {
                index->entries[index->first[cgd_row_called(rows, side, call) + 1]++] =
                    2 * call + side;
            }
        }
    }
}

void cgd_index_callees(const cgd_graph *graph, const uint32_t *order, cgd_call_index *callees,
                       cgd_arena *room)
{
    const cgd_call_index *const callers = &graph->callers;
    const cgd_rows *const rows = graph->rows;

    take_index(callees, rows, room);
    callees->is_by_callee = false;
    for (uint32_t at = 0; at < callers->first[cgd_row_count(rows)]; at++) {
        callees->first[caller_of(rows, callers->entries[at]) + 2]++;
    }
    sum_counts(callees);
    for (const uint32_t *row = order; row < order + cgd_row_count(rows); row++) {
        for (uint32_t at = callers->first[*row]; at < callers->first[*row + 1]; at++) {
            const uint32_t entry = callers->entries[at];

            callees->entries[callees->first[caller_of(rows, entry) + 1]++] = entry;
        }
    }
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
        const uint32_t other = cgd_row_of_item(
            index->rows, index->is_by_callee ? call->caller : cgd_callee_of(call), entry % 2);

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

static int64_t wanted_cost(const cgd_call *call, size_t event, uint32_t unwanted)
{
    return (call->target & (unwanted | CGD_OWN_COST)) == 0 ? call->costs[event] : 0;
}

int64_t cgd_link_cost(const cgd_link *link, size_t event, size_t side, uint32_t unwanted)
{
    int64_t cost = 0;

    for (uint32_t at = link->start; at < link->end; at++) {
        const uint32_t entry = link->index->entries[at];

        if (entry % 2 == side) {
            cost = cgd_clamped_sum(cost,
                                   wanted_cost(call_of(link->index->rows, entry), event, unwanted));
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

int64_t cgd_cost_in(const cgd_graph *graph, uint32_t row, size_t figure, uint32_t ends,
                    uint32_t unwanted)
{
    int64_t cost = 0;
    cgd_link link;

    for (cgd_links_of(&graph->callers, row, &link); cgd_next_link(&link);) {
        if ((kind_of_end(graph, row, link.other) & ends) != 0) {
            cost = cgd_clamped_sum(cost, cgd_link_cost(&link, figure / 2, figure % 2, unwanted));
        }
    }
    return cost;
}

int64_t cgd_cost_out(const cgd_graph *graph, uint32_t row, size_t figure, uint32_t ends,
                     uint32_t unwanted)
{
    const size_t side = figure % 2;
    int64_t cost = 0;
    uint32_t call = 0;
    uint32_t end = 0;

    for (cgd_calls_from(graph->rows, row, side, &call, &end); call < end; call++) {
        if ((kind_of_end(graph, row, cgd_row_called(graph->rows, side, call)) & ends) != 0) {
            cost = cgd_clamped_sum(
                cost, wanted_cost(cgd_call_at(graph->rows->view, side, call), figure / 2, unwanted));
        }
    }
    return cost;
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
    uint32_t first = 0;
    uint32_t end = 0;

    cgd_calls_from(graph->rows, row, side, &first, &end);
    return first < end || cgd_row_is_on(graph->rows, row, side) ||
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

/* Until a row is left, its `rank` holds the row from which it was reached. */
void cgd_descend(cgd_descent *descent, uint32_t start)
{
    uint32_t *const rank = descent->rank;

    if (rank[start] != CGD_NONE) {
        return;
    }
    rank[start] = start;
    for (uint32_t row = start;;) {
        const uint32_t next = descent->follow(descent->context, row, descent->cursor[row]++);
        const uint32_t parent = rank[row];

        if (next == CGD_NONE) {
            descent->ranked[descent->count] = row;
            rank[row] = descent->count++;
            if (row == start) {
                return;
            }
            row = parent;
        } else if (rank[next] == CGD_NONE) {
            rank[next] = row;
            row = next;
        }
    }
}

static uint32_t follow_caller(const void *context, uint32_t row, uint32_t cursor)
{
    const cgd_call_index *const callers = context;

    return cursor < callers->first[row + 1] ? caller_of(callers->rows, callers->entries[cursor])
                                            : CGD_NONE;
}

/* Lists from `start` on all that the row reaches and is in no cycle yet. Gives the list's end. */
static uint32_t gather_cycle(const cgd_graph *graph, uint32_t row, uint32_t start)
{
    uint32_t count = start;

    graph->cycle[row] = start;
    graph->order[count++] = row;
    for (uint32_t at = 2 * start; at < 2 * count; at++) {
        uint32_t call = 0;
        uint32_t end = 0;

        for (cgd_calls_from(graph->rows, graph->order[at / 2], at % 2, &call, &end); call < end;
             call++) {
            const uint32_t callee = cgd_row_called(graph->rows, at % 2, call);

            if (graph->cycle[callee] == CGD_NONE) {
                graph->cycle[callee] = start;
                graph->order[count++] = callee;
            }
        }
    }
    return count;
}

static bool is_entry(const cgd_graph *graph, uint32_t row)
{
    cgd_link link;

    for (cgd_links_of(&graph->callers, row, &link); cgd_next_link(&link);) {
        if (graph->cycle[link.other] != graph->cycle[row]) {
            return true;
        }
    }
    return cgd_is_root(graph, row, CGD_BASE) || cgd_is_root(graph, row, CGD_CAND);
}

static void find_entries(const cgd_graph *graph)
{
    uint32_t entries = 0;

    for (uint32_t at = 0; at < cgd_row_count(graph->rows); at++) {
        const uint32_t row = graph->order[at];

        if (graph->cycle[row] == at) {
            graph->entry[at] = CGD_NONE;
            entries = 0;
        }
        if (is_entry(graph, row)) {
            graph->entry[graph->cycle[row]] = entries++ == 0 ? row : CGD_NONE;
        }
    }
}

/* Kosaraju's method: rank the rows by a walk up to their callers. Then, from the highest rank down,
 * a row's cycle is all that it calls and is in none yet. The walk's lists are used again. */
void cgd_find_cycles(cgd_graph *graph, cgd_arena *room)
{
    const uint32_t count = cgd_row_count(graph->rows);
    cgd_descent descent = {.follow = follow_caller, .context = &graph->callers};

    graph->order = descent.cursor = take_list(room, count);
    graph->cycle = descent.rank = take_list(room, count);
    graph->entry = descent.ranked = take_list(room, count);
    memcpy(descent.cursor, graph->callers.first, count * sizeof(uint32_t));
    memset(descent.rank, 0xFF, count * sizeof(uint32_t));
    for (uint32_t row = 0; row < count; row++) {
        cgd_descend(&descent, row);
    }
    memset(graph->cycle, 0xFF, count * sizeof(uint32_t));
    for (uint32_t rank = count, listed = 0; rank-- > 0;) {
        if (graph->cycle[descent.ranked[rank]] == CGD_NONE) {
            listed = gather_cycle(graph, descent.ranked[rank], listed);
        }
    }
    find_entries(graph);
}
