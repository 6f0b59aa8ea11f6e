#include "analyse/graph.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/sort.h"

static uint32_t *take_list(cgd_arena *room, size_t count)
{
    return cgd_arena_take(room, count * sizeof(uint32_t));
}

static inline const cgd_call *call_of(const cgd_view *view, uint32_t entry)
{
    return cgd_call_at(view, entry % 2, entry / 2);
}

static inline uint32_t caller_of(const cgd_rows *rows, uint32_t entry)
{
    return cgd_row_of_item(rows, call_of(rows->view, entry)->caller, entry % 2);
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

/* Callers come in order of key, each with its calls on both sides. */
static void index_callers(const cgd_graph *graph)
{
    const cgd_rows *const rows = graph->rows;
    const uint32_t count = cgd_row_count(rows);
    uint32_t *const first = graph->first_entry;

    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        for (uint32_t call = rows->view->calls[side].count; call-- > 0;) {
            first[cgd_callee_row(rows, side, call) + 2]++;
        }
    }
    sum_counts(first, count);
    for (const uint32_t *row = graph->by_key; row < graph->by_key + count; row++) {
        for (uint32_t side = CGD_BASE; side <= CGD_CAND; side++) {
            const uint32_t *const own = cgd_calls_from(rows, *row, side);

            graph->first_callee[*row + 2] += own[1] - own[0];
            for (uint32_t call = own[0], end = own[1]; call < end; call++) {
                graph->entries[first[cgd_callee_row(rows, side, call) + 1]++] = 2 * call + side;
            }
        }
    }
}

/* index_callers has counted them. */
static void index_callees(const cgd_graph *graph)
{
    const cgd_rows *const rows = graph->rows;
    const uint32_t count = cgd_row_count(rows);

    sum_counts(graph->first_callee, count);
    for (uint32_t at = 0; at < count; at++) {
        const uint32_t row = graph->by_key[at];
        const uint32_t *const end = graph->entries + graph->first_entry[row + 1];

        for (const uint32_t *entry = graph->entries + graph->first_entry[row]; entry < end;
             entry++) {
            graph->callees[graph->first_callee[caller_of(rows, *entry) + 1]++] = row;
        }
    }
}

/* A depth-first walk, which ranks each row as it is left. Until then, its `rank` holds the row from
 * which it was reached. Gives the next rank. */
static uint32_t rank_from(const cgd_graph *graph, uint32_t start, uint32_t *cursor, uint32_t next)
{
    uint32_t *const rank = graph->rank;

    rank[start] = start;
    for (uint32_t row = start;;) {
        const uint32_t end = graph->first_callee[row + 1];
        uint32_t at = cursor[row];

        while (at < end && rank[graph->callees[at]] != CGD_NONE) {
            at++;
        }
        if (at < end) {
            const uint32_t callee = graph->callees[at];

            cursor[row] = at + 1;
            rank[callee] = row;
            row = callee;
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

/* On the sides whose bits are given. */
static bool has_callers(const cgd_graph *graph, uint32_t row, uint32_t sides)
{
    for (uint32_t at = graph->first_entry[row]; at < graph->first_entry[row + 1]; at++) {
        const uint32_t entry = graph->entries[at];

        if ((sides >> entry % 2 & 1U) != 0 && caller_of(graph->rows, entry) != row) {
            return true;
        }
    }
    return false;
}

/* From the roots first, so that a cycle is entered where the program entered it. */
static void rank_rows(const cgd_graph *graph, cgd_arena room)
{
    const uint32_t count = cgd_row_count(graph->rows);
    uint32_t *const cursor = take_list(&room, count);
    uint32_t next = 0;

    memcpy(cursor, graph->first_callee, count * sizeof(uint32_t));
    memset(graph->rank, 0xFF, count * sizeof(uint32_t));
    for (uint32_t round = 0; round < 2 && next < count; round++) {
        for (const uint32_t *row = graph->by_key; row < graph->by_key + count; row++) {
            if (graph->rank[*row] == CGD_NONE &&
                (round > 0 || !has_callers(graph, *row, CGD_SEEN_ANY))) {
                next = rank_from(graph, *row, cursor, next);
            }
        }
    }
}

cgd_graph *cgd_graph_build(const cgd_rows *rows, bool keeps_callees, cgd_arena *room)
{
    const uint32_t count = cgd_row_count(rows);
    const size_t calls =
        (size_t)rows->view->calls[CGD_BASE].count + rows->view->calls[CGD_CAND].count;
    cgd_graph *const graph = cgd_arena_take(room, sizeof *graph);

    *graph = (cgd_graph){.rows = rows, .entries = take_list(room, calls)};
    graph->first_entry = take_counts(room, count);
    graph->by_rank = take_list(room, count);
    graph->rank = take_list(room, count);

    cgd_arena rest = *room;

    graph->by_key = take_list(&rest, count);
    sort_by_key(graph, rest);
    graph->callees = take_list(&rest, calls);
    graph->first_callee = take_counts(&rest, count);
    index_callers(graph);
    index_callees(graph);
    rank_rows(graph, rest);
    if (keeps_callees) {
        *room = rest;
    }
    return graph;
}

/* ---- Links ---- */

static uint64_t add_count(uint64_t sum, const cgd_call *call)
{
    return (call->target & CGD_UNCOUNTED) != 0 ? CGD_COUNT_UNKNOWN
                                               : cgd_add_sizes(sum, call->count);
}

bool cgd_next_link(cgd_link *link)
{
    const cgd_rows *const rows = link->graph->rows;
    const uint32_t *const entries = link->graph->entries;
    const uint32_t end = link->last_end;
    uint32_t at = link->start = link->end;
    uint32_t sides = 0;

    link->count[CGD_BASE] = link->count[CGD_CAND] = 0;
    if (at == end) {
        return false;
    }
    const uint32_t caller = caller_of(rows, entries[at]);

    do {
        const uint32_t side = entries[at] % 2;

        sides |= 1U << side;
        link->count[side] = add_count(link->count[side], call_of(rows->view, entries[at]));
    } while (++at < end && caller_of(rows, entries[at]) == caller);
    link->other = caller;
    link->sides = sides;
    link->end = at;
    return true;
}

/* Most links are one call on each side, so their entries come in twos: the base's is even. */
bool cgd_next_changed_link(cgd_link *link)
{
    const cgd_rows *const rows = link->graph->rows;
    const uint32_t *const end = link->graph->entries + link->last_end;
    const uint32_t *two = link->graph->entries + link->end;

    for (; end - two >= 2 && two[0] % 2 < two[1] % 2 && (end - two == 2 || two[2] % 2 == CGD_BASE);
         two += 2) {
        const cgd_call *const was = cgd_call_at(rows->view, CGD_BASE, two[0] / 2);
        const cgd_call *const now = cgd_call_at(rows->view, CGD_CAND, two[1] / 2);

        if (was->count != now->count ||
            cgd_row_of_item(rows, was->caller, CGD_BASE) != now->caller) {
            break;
        }
    }
    link->end = (uint32_t)(two - link->graph->entries);
    return two < end && cgd_next_link(link);
}

static bool is_before_caller(const void *context, size_t index)
{
    const cgd_link *const link = context;
    const cgd_rows *const rows = link->graph->rows;

    return cgd_key_precedes(rows, caller_of(rows, link->graph->entries[link->end + index]),
                            link->other);
}

void cgd_find_link(const cgd_graph *graph, uint32_t caller, uint32_t callee, cgd_link *link)
{
    cgd_links_to(graph, callee, link);
    link->other = caller;
    link->end += (uint32_t)cgd_search(link->last_end - link->end, is_before_caller, link);
    (void)cgd_next_link(link);
}

static int64_t add_call_cost(int64_t sum, const cgd_call *call, size_t event, uint32_t unwanted)
{
    if ((call->target & (unwanted | CGD_OWN_COST)) != 0) {
        return sum;
    }
    return sum == 0 ? call->costs[event] : cgd_clamped_sum(sum, call->costs[event]);
}

void cgd_link_costs(const cgd_link *link, size_t event, uint32_t unwanted, int64_t *cost)
{
    cost[CGD_BASE] = cost[CGD_CAND] = 0;
    for (uint32_t at = link->start; at < link->end; at++) {
        const uint32_t entry = link->graph->entries[at];

        cost[entry % 2] = add_call_cost(cost[entry % 2], call_of(link->graph->rows->view, entry),
                                        event, unwanted);
    }
}

int64_t cgd_link_cost(const cgd_link *link, size_t event, size_t side, uint32_t unwanted)
{
    int64_t cost[2];

    cgd_link_costs(link, event, unwanted, cost);
    return cost[side];
}

int64_t cgd_link_change(const cgd_link *link, size_t event)
{
    int64_t cost[2];

    cgd_link_costs(link, event, 0, cost);
    return cgd_clamped_sum(cost[CGD_CAND], -cost[CGD_BASE]);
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

    for (uint32_t at = graph->first_entry[row]; at < graph->first_entry[row + 1]; at++) {
        const uint32_t entry = graph->entries[at];

        if (entry % 2 == figure % 2 &&
            (kind_of_end(graph, row, caller_of(graph->rows, entry)) & ends) != 0) {
            cost = add_call_cost(cost, call_of(graph->rows->view, entry), figure / 2, unwanted);
        }
    }
    return cost;
}

int64_t cgd_cost_out(const cgd_graph *graph, uint32_t row, size_t figure, uint32_t ends,
                     uint32_t unwanted)
{
    const size_t side = figure % 2;
    const uint32_t *const own = cgd_calls_from(graph->rows, row, side);
    int64_t cost = 0;

    for (uint32_t call = own[0]; call < own[1]; call++) {
        if ((kind_of_end(graph, row, cgd_callee_row(graph->rows, side, call)) & ends) != 0) {
            cost = add_call_cost(cost, cgd_call_at(graph->rows->view, side, call), figure / 2,
                                 unwanted);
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

    for (uint32_t at = graph->first_entry[row]; at < graph->first_entry[row + 1]; at++) {
        if (graph->entries[at] % 2 == side) {
            calls = add_count(calls, call_of(graph->rows->view, graph->entries[at]));
        }
    }
    return calls;
}

bool cgd_runs_on(const cgd_graph *graph, uint32_t row, size_t side)
{
    const uint32_t *const own = cgd_calls_from(graph->rows, row, side);

    return own[0] < own[1] || cgd_row_is_on(graph->rows, row, side) ||
           cgd_calls_to(graph, row, side) != 0;
}

bool cgd_is_root(const cgd_graph *graph, uint32_t row, size_t side)
{
    const cgd_events *const events = &graph->rows->view->events;

    for (size_t event = 0; event < events->count; event++) {
        if (!events->kept[event].counts_calls &&
            cgd_uncalled_cost(graph, row, 2 * event + side) > 0) {
            return true;
        }
    }
    return !has_callers(graph, row, 1U << side) && cgd_runs_on(graph, row, side);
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

/* The row, and all that reach it and are in no cycle yet, are this one. */
static void gather_cycle(const cgd_graph *graph, uint32_t row, uint32_t cycle, uint32_t *members)
{
    uint32_t count = 1;
    uint32_t entrances = 0;
    cgd_link link;

    members[0] = row;
    graph->cycle[row] = cycle;
    graph->entrance[cycle] = CGD_NONE;
    for (const uint32_t *member = members; member < members + count; member++) {
        bool is_entrance = false;

        for (cgd_links_to(graph, *member, &link); cgd_next_link(&link);) {
            if (graph->cycle[link.other] == CGD_NONE) {
                graph->cycle[link.other] = cycle;
                members[count++] = link.other;
            }
            is_entrance |= graph->cycle[link.other] != cycle;
        }
        if (is_entrance || cgd_is_root(graph, *member, CGD_BASE) ||
            cgd_is_root(graph, *member, CGD_CAND)) {
            graph->entrance[cycle] = entrances++ == 0 ? *member : CGD_NONE;
        }
    }
}

/* Kosaraju's method: from the highest rank down, a row's cycle is its callers that have none yet,
 * and theirs. */
void cgd_find_cycles(cgd_graph *graph, cgd_arena *room)
{
    const uint32_t count = cgd_row_count(graph->rows);
    graph->entrance = take_list(room, count);
    graph->cycle = memset(take_list(room, count), 0xFF, count * sizeof(uint32_t));

    cgd_arena rest = *room;
    uint32_t *const members = take_list(&rest, count);

    for (uint32_t rank = count; rank-- > 0;) {
        if (graph->cycle[graph->by_rank[rank]] == CGD_NONE) {
            gather_cycle(graph, graph->by_rank[rank], count - 1 - rank, members);
        }
    }
}
