#include "store/graph/graph.h"

#include "base/arith.h"
#include "base/mem.h"

#define FIRST_ROOM 32U /* for calls, and for nodes */
#define LEAST_ROOM 4U
#define MOST_ITEMS (UINT32_MAX >> CGD_CALL_KIND_BITS)

/* An index slot holds an item's place plus one, or 0. */
static uint32_t first_slot(uint32_t hash, uint32_t most)
{
    return (uint32_t)((uint64_t)hash * most >> 31);
}

static uint32_t slot_after(uint32_t slot, uint32_t most)
{
    return slot + 1 < 2 * most ? slot + 1 : 0;
}

static inline uint32_t *node_slot(const cgd_graph *graph, uint64_t key)
{
    uint32_t slot = first_slot((uint32_t)(key >> 32), graph->most_nodes);

    while (graph->node_index[slot] != 0 && graph->nodes[graph->node_index[slot] - 1].key != key) {
        slot = slot_after(slot, graph->most_nodes);
    }
    return &graph->node_index[slot];
}

static uint32_t call_hash(uint32_t caller, uint32_t target)
{
    return (caller * UINT32_C(0x85EBCA6B) + target) * UINT32_C(0x9E3779B1);
}

/* A call's slot has more of its hash in the bits that no place needs, to spare most comparisons. */
static uint32_t call_tag(uint32_t caller, uint32_t target)
{
    return call_hash(caller, target) << 20 & ~MOST_ITEMS;
}

static inline uint32_t *call_slot(const cgd_graph *graph, uint32_t caller, uint32_t target)
{
    uint32_t slot = first_slot(call_hash(caller, target), graph->most_calls);

    for (; graph->call_index[slot] != 0; slot = slot_after(slot, graph->most_calls)) {
        const uint32_t place = (graph->call_index[slot] ^ call_tag(caller, target)) - 1;

        if (place < MOST_ITEMS && cgd_call_at(graph, place)->caller == caller &&
            cgd_call_at(graph, place)->target == target) {
            break;
        }
    }
    return &graph->call_index[slot];
}

uint32_t cgd_graph_find(const cgd_graph *graph, uint64_t key)
{
    return graph->node_count == 0 ? CGD_NO_NODE : *node_slot(graph, key) - 1;
}

/* ---- Room ---- */

static size_t size_for(const cgd_graph *graph, size_t calls, size_t nodes)
{
    return calls * (graph->call_size + 2 * sizeof(uint32_t)) +
           nodes * (sizeof(cgd_node) + (2 + CGD_SCRATCH_LISTS) * sizeof(uint32_t) +
                    graph->event_count * sizeof(int64_t));
}

size_t cgd_graph_used(const cgd_graph *graph)
{
    return size_for(graph, graph->call_count, graph->node_count);
}

/* Moves to `start`, with room for that many items. */
static void settle_at(cgd_graph *graph, uint8_t *start, size_t calls, size_t nodes)
{
    cgd_node *const moved = (cgd_node *)(void *)(start + calls * graph->call_size);
    const size_t node_bytes = graph->node_count * sizeof *moved;
    const bool nodes_lead = graph->nodes != NULL && moved > graph->nodes;

    if (nodes_lead) {
        memmove(moved, graph->nodes, node_bytes);
    }
    if (graph->calls != NULL && start != graph->calls) {
        memmove(start, graph->calls, graph->call_count * graph->call_size);
    }
    if (!nodes_lead && graph->nodes != NULL) {
        memmove(moved, graph->nodes, node_bytes);
    }
    graph->calls = graph->lease.held.next = start;
    graph->lease.held.end = start + size_for(graph, calls, nodes);
    graph->nodes = moved;
    graph->node_index = (uint32_t *)(void *)(moved + nodes);
    graph->call_index = graph->node_index + 2 * nodes;
    graph->most_calls = (uint32_t)calls;
    graph->most_nodes = (uint32_t)nodes;
    memset(graph->node_index, 0, 2 * (nodes + calls) * sizeof(uint32_t));
    for (uint32_t at = 0; at < graph->node_count; at++) {
        *node_slot(graph, moved[at].key) = at + 1;
    }
    for (uint32_t at = 0; at < graph->call_count; at++) {
        const cgd_call *const call = cgd_call_at(graph, at);

        *call_slot(graph, call->caller, call->target) =
            (at + 1) | call_tag(call->caller, call->target);
    }
}

void cgd_graph_give_up(cgd_graph *graph)
{
    graph->call_count = graph->node_count = 0;
    graph->has_lost = graph->is_gone = true;
    graph->ledger->ladder.table.lease = NULL;
}

void cgd_graph_redirect(cgd_graph *graph, const uint32_t *places)
{
    for (uint32_t at = 0; at < graph->call_count; at++) {
        cgd_call *const call = cgd_call_at(graph, at);
        const uint32_t kind = call->target & ((1U << CGD_CALL_KIND_BITS) - 1U);

        call->caller = places[call->caller];
        call->target = places[cgd_callee_of(call)] << CGD_CALL_KIND_BITS | kind;
    }
}

/* Drops the nodes that have no call left. Their new places are worked out in the index. */
static void drop_idle_nodes(cgd_graph *graph)
{
    uint32_t *const places = memset(graph->node_index, 0, graph->node_count * sizeof(uint32_t));
    uint32_t kept = 0;

    for (uint32_t at = 0; at < graph->call_count; at++) {
        places[cgd_call_at(graph, at)->caller] = places[cgd_callee_of(cgd_call_at(graph, at))] = 1;
    }
    for (uint32_t at = 0; at < graph->node_count; at++) {
        graph->nodes[kept].key = graph->nodes[at].key;
        kept += places[at];
        places[at] = kept - 1;
    }
    cgd_graph_redirect(graph, places);
    graph->node_count = kept;
}

/* Doubles the least cost of a call that is kept. The floor never falls, so this happens 64 times
 * at most. The indexes are void afterwards. */
static void raise_floor(cgd_graph *graph)
{
    const size_t lead = 2 * graph->ledger->events.lead;
    uint32_t kept = 0;

    graph->floor++;
    graph->has_lost = true;
    for (uint32_t at = 0; at < graph->call_count; at++) {
        const cgd_call *const call = cgd_call_at(graph, at);

        if (cgd_bit_length(cgd_magnitude(call->cost[lead + CGD_BASE]) |
                           cgd_magnitude(call->cost[lead + CGD_CAND])) >= graph->floor) {
            memmove(cgd_call_at(graph, kept++), call, graph->call_size);
        }
    }
    graph->call_count = kept;
    drop_idle_nodes(graph);
}

/* The room for a count that is to grow by this many sixteenths. */
static size_t grown(uint32_t count, size_t sixteenths)
{
    return ((size_t)count + count / 16 * sixteenths + (sixteenths > 1 ? FIRST_ROOM : LEAST_ROOM)) &
           ~(size_t)1;
}

/* Finds a place in the gap, with room to grow. A sixteenth of the gap stays free, so that the table
 * does not come back at once. */
static void fit_into(cgd_graph *graph, cgd_arena gap)
{
    const size_t room = cgd_arena_left(&gap);
    const size_t most = cgd_smaller(room - room / 16, MOST_ITEMS);
    size_t growth = 16;
    size_t size = 0;

    while ((size = size_for(graph, grown(graph->call_count, growth),
                            grown(graph->node_count, growth))) > most) {
        if (growth > 1) {
            growth /= 2;
        } else if (graph->call_count > 0) {
            raise_floor(graph);
        } else {
            cgd_graph_give_up(graph);
            return;
        }
    }
    /* A move touches new pages, so it stays put if it can. */
    const bool stays = graph->calls != NULL && graph->calls >= gap.next && graph->calls < gap.end &&
                       size <= (size_t)(gap.end - graph->calls);

    settle_at(graph, stays ? graph->calls : gap.next + cgd_align((room - size) / 8 * 3),
              grown(graph->call_count, growth), grown(graph->node_count, growth));
}

static void make_way(void *tenant, cgd_arena gap)
{
    fit_into(tenant, gap);
}

cgd_arena cgd_graph_spare_room(cgd_graph *graph, cgd_arena gap)
{
    const cgd_arena *const held = &graph->lease.held;

    if (graph->node_count == 0) {
        return gap;
    }
    if (held->next - gap.next >= gap.end - held->end) {
        gap.end = held->next;
    } else {
        gap.next = held->end;
    }
    return gap;
}

/* ---- Adding ---- */

static bool make_room_for_call(cgd_graph *graph)
{
    cgd_table *const table = &graph->ledger->ladder.table;

    if (graph->call_count + 2 <= graph->most_calls && graph->node_count + 2 <= graph->most_nodes) {
        return true;
    }
    graph->event_count = graph->ledger->events.count;
    graph->call_size = sizeof(cgd_call) + table->cost_size;
    graph->lease.make_way = make_way;
    graph->lease.tenant = graph;
    table->lease = &graph->lease;
    fit_into(graph, cgd_table_gap(table, 0));
    return !graph->is_gone;
}

static uint32_t node_for(cgd_graph *graph, uint64_t key)
{
    uint32_t *const slot = node_slot(graph, key);

    if (*slot == 0) {
        graph->nodes[graph->node_count].key = key;
        *slot = ++graph->node_count;
    }
    return *slot - 1;
}

static uint32_t call_for(cgd_graph *graph, uint32_t caller, uint32_t target)
{
    uint32_t *const slot = call_slot(graph, caller, target);

    if (*slot == 0) {
        cgd_call *const call = memset(cgd_call_at(graph, graph->call_count), 0, graph->call_size);

        call->caller = caller;
        call->target = target;
        *slot = ++graph->call_count | call_tag(caller, target);
    }
    return (*slot & MOST_ITEMS) - 1;
}

/* Whether a call that is too cheap to be taken anew is there already. */
static bool is_kept(const cgd_graph *graph, const uint64_t *keys, uint32_t kind)
{
    const uint32_t caller = cgd_graph_find(graph, keys[0]);
    const uint32_t callee = cgd_graph_find(graph, keys[1]);

    return caller != CGD_NO_NODE && callee != CGD_NO_NODE &&
           *call_slot(graph, caller, callee << CGD_CALL_KIND_BITS | kind) != 0;
}

/* The second side makes its calls in much the order of the first, so the call after the latest is
 * tried before the indexes, whose slots are seldom cached. */
static cgd_call *find_call(cgd_graph *graph, uint64_t callee, uint32_t kind)
{
    if (graph->next_call < graph->call_count) {
        cgd_call *const next = cgd_call_at(graph, graph->next_call);

        if (next->caller == graph->latest_caller &&
            next->target % (1U << CGD_CALL_KIND_BITS) == kind &&
            graph->nodes[cgd_callee_of(next)].key == callee) {
            graph->next_call++;
            return next;
        }
    }
    const uint32_t target = node_for(graph, callee) << CGD_CALL_KIND_BITS | kind;
    const uint32_t place = call_for(graph, graph->latest_caller, target);

    /* A repeat, or a call that is new on this side, keeps the place in the caller's calls. */
    if (graph->next_call >= graph->call_count ||
        cgd_call_at(graph, graph->next_call)->caller != graph->latest_caller ||
        (place > graph->next_call && place + 1 < graph->call_count)) {
        graph->next_call = place + 1;
    }
    return cgd_call_at(graph, place);
}

void cgd_graph_add(cgd_graph *graph, cgd_side side, const uint64_t *keys, uint32_t kind,
                   uint64_t count)
{
    const cgd_events *const events = &graph->ledger->events;

    if (graph->is_gone || !make_room_for_call(graph) ||
        (graph->floor > 0 &&
         cgd_bit_length(cgd_magnitude(events->kept[events->lead].value)) < graph->floor &&
         !is_kept(graph, keys, kind))) {
        return;
    }
    if (graph->latest_caller >= graph->node_count ||
        graph->nodes[graph->latest_caller].key != keys[0]) {
        graph->latest_caller = node_for(graph, keys[0]);
    }
    cgd_call *const call = find_call(graph, keys[1], kind);
    const uint64_t sum = (count & UINT32_MAX) + call->count[side];

    for (size_t at = 0; at < events->count; at++) {
        /* Calls are no part of the books, so one that overflows is lost, and no failure. */
        graph->has_lost |= !cgd_add(&call->cost[2 * at + side], events->kept[at].value);
    }
    call->count[side] = (uint32_t)sum;
    if ((sum | count) > UINT32_MAX) {
        find_call(graph, keys[1], kind | CGD_CARRY)->count[side] +=
            (uint32_t)(sum >> 32) + (uint32_t)(count >> 32);
    }
}
