#include "analyse/graph.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/sort.h"

static uint32_t *take_list(cgd_arena *room, size_t count)
{
    return cgd_arena_take(room, count * sizeof(uint32_t));
}

static inline const cgd_call *call_of(const cgd_call_index *index, uint32_t entry)
{
    return (const cgd_call *)(const void *)(index->lists[entry % 2] + entry / 2 * index->call_size);
}

static inline uint32_t row_of(const cgd_call_index *index, uint32_t entry, uint32_t item)
{
    return index->row_of_base != NULL && entry % 2 == CGD_BASE ? index->row_of_base[item] : item;
}

static inline uint32_t caller_of(const cgd_call_index *index, uint32_t entry)
{
    return row_of(index, entry, call_of(index, entry)->caller);
}

static inline uint32_t callee_of(const cgd_call_index *index, uint32_t entry)
{
    return row_of(index, entry, cgd_callee_of(call_of(index, entry)));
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

    *index = (cgd_call_index){.rows = rows,
                              .lists = {calls[CGD_BASE].list, calls[CGD_CAND].list},
                              .call_size = rows->view->call_size,
                              .row_of_base = rows->pairing.now};
    index->first = take_counts(room, cgd_row_count(rows));
    index->entries = take_list(room, (size_t)calls[CGD_BASE].count + calls[CGD_CAND].count);
}

/* Callers come in order of key, each with its calls on both sides. */
static void index_callers(const cgd_graph *graph)
{
    const cgd_call_index index = graph->callers;
    const cgd_calls *const calls = graph->rows->view->calls;
    const uint32_t count = cgd_row_count(graph->rows);

    for (uint32_t side = CGD_BASE; side <= CGD_CAND; side++) {
        for (uint32_t entry = side, end = 2 * calls[side].count; entry < end; entry += 2) {
            index.first[callee_of(&index, entry) + 2]++;
        }
    }
    sum_counts(index.first, count);
    for (const uint32_t *row = graph->by_key; row < graph->by_key + count; row++) {
        for (uint32_t side = CGD_BASE; side <= CGD_CAND; side++) {
            const uint32_t *const own =
                calls[side].first + cgd_item_of_row(graph->rows, *row, side);

            graph->callees.first[*row + 2] += own[1] - own[0];
            for (uint32_t entry = 2 * own[0] + side, end = 2 * own[1]; entry < end; entry += 2) {
                index.entries[index.first[callee_of(&index, entry) + 1]++] = entry;
            }
        }
    }
}

/* index_callers has counted them. */
static void index_callees(const cgd_graph *graph)
{
    const cgd_call_index index = graph->callees;
    const uint32_t *const entries = graph->callers.entries;
    const uint32_t count = cgd_row_count(graph->rows);

    sum_counts(index.first, count);
    for (const uint32_t *row = graph->by_key; row < graph->by_key + count; row++) {
        const uint32_t end = graph->callers.first[*row + 1];

        for (uint32_t at = graph->callers.first[*row]; at < end; at++) {
            index.entries[index.first[caller_of(&index, entries[at]) + 1]++] = entries[at];
        }
    }
}

/* A depth-first walk, which ranks each row as it is left. Until then, its `rank` holds the row from
 * which it was reached. Gives the next rank. */
static uint32_t rank_from(const cgd_graph *graph, uint32_t start, uint32_t *cursor, uint32_t next)
{
    const cgd_call_index index = graph->callees;
    uint32_t *const rank = graph->rank;

    rank[start] = start;
    for (uint32_t row = start;;) {
        const uint32_t end = index.first[row + 1];
        uint32_t at = cursor[row];

        while (at < end && rank[callee_of(&index, index.entries[at])] != CGD_NONE) {
            at++;
        }
        if (at < end) {
            const uint32_t callee = callee_of(&index, index.entries[at]);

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

static bool has_callers(const cgd_graph *graph, uint32_t row)
{
    const cgd_call_index *const callers = &graph->callers;
    uint32_t at = callers->first[row];

    while (at < callers->first[row + 1] && caller_of(callers, callers->entries[at]) == row) {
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
    index_callers(graph);
    index_callees(graph);
    graph->by_rank = take_list(room, count);
    graph->rank = take_list(room, count);
    rank_rows(graph, *room);
}

/* ---- Links ---- */

bool cgd_next_link(cgd_link *link)
{
    const cgd_call_index *const index = link->index;
    const uint32_t start = link->end;
    uint32_t at = start;

    link->count[CGD_BASE] = link->count[CGD_CAND] = 0;
    link->sides = 0;
    for (; at < link->last_end; at++) {
        const uint32_t entry = index->entries[at];
        const cgd_call *const call = call_of(index, entry);
        const uint32_t other =
            index->is_by_callee ? caller_of(index, entry) : callee_of(index, entry);

        if (at > start && other != link->other) {
            break;
        }
        link->other = other;
        link->sides |= 1U << entry % 2;
        link->count[entry % 2] = (call->target & CGD_UNCOUNTED) != 0
                                     ? CGD_COUNT_UNKNOWN
                                     : cgd_add_sizes(link->count[entry % 2], call->count);
    }
    link->start = start;
    link->end = at;
    return start < at;
}

/* Most links are one call on each side, so their entries come in twos: the base's is even. */
bool cgd_next_changed_link(cgd_link *link)
{
    const cgd_call_index *const index = link->index;
    const uint32_t *const end = index->entries + link->last_end;
    const uint32_t *two = index->entries + link->end;

    while (end - two >= 2 && two[0] % 2 < two[1] % 2 &&
           (end - two == 2 || two[2] % 2 == CGD_BASE) &&
           call_of(index, two[0])->count == call_of(index, two[1])->count &&
           caller_of(index, two[0]) == caller_of(index, two[1])) {
        two += 2;
    }
    link->end = (uint32_t)(two - index->entries);
    return two < end && cgd_next_link(link);
}

void cgd_link_costs(const cgd_link *link, size_t event, uint32_t unwanted, int64_t *cost)
{
    cost[CGD_BASE] = cost[CGD_CAND] = 0;
    for (uint32_t at = link->start; at < link->end; at++) {
        const uint32_t entry = link->index->entries[at];
        const cgd_call *const call = call_of(link->index, entry);
        int64_t *const sum = &cost[entry % 2];

        if ((call->target & (unwanted | CGD_OWN_COST)) == 0) {
            *sum = *sum == 0 ? call->costs[event] : cgd_clamped_sum(*sum, call->costs[event]);
        }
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
        calls = cgd_add_sizes(calls, link.count[side]);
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

/* The row, and all that reach it and are in no cycle yet, are this one. */
static void gather_cycle(const cgd_graph *graph, uint32_t row, uint32_t cycle, uint32_t *members)
{
    uint32_t count = 1;
    uint32_t entries = 0;
    cgd_link link;

    members[0] = row;
    graph->cycle[row] = cycle;
    graph->entry[cycle] = CGD_NONE;
    for (const uint32_t *member = members; member < members + count; member++) {
        bool is_entry = false;

        for (cgd_links_of(&graph->callers, *member, &link); cgd_next_link(&link);) {
            if (graph->cycle[link.other] == CGD_NONE) {
                graph->cycle[link.other] = cycle;
                members[count++] = link.other;
            }
            is_entry |= graph->cycle[link.other] != cycle;
        }
        if (is_entry || cgd_is_root(graph, *member, CGD_BASE) ||
            cgd_is_root(graph, *member, CGD_CAND)) {
            graph->entry[cycle] = entries++ == 0 ? *member : CGD_NONE;
        }
    }
}

/* Kosaraju's method: from the highest rank down, a row's cycle is its callers that have none yet,
 * and theirs. */
void cgd_find_cycles(cgd_graph *graph, cgd_arena *room)
{
    const uint32_t count = cgd_row_count(graph->rows);
    uint32_t *const members = take_list(room, count);

    graph->entry = take_list(room, count);
    graph->cycle = memset(take_list(room, count), 0xFF, count * sizeof(uint32_t));
    for (uint32_t rank = count; rank-- > 0;) {
        if (graph->cycle[graph->by_rank[rank]] == CGD_NONE) {
            gather_cycle(graph, graph->by_rank[rank], count - 1 - rank, members);
        }
    }
}
