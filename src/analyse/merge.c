#include "analyse/merge.h"

#include "base/keys.h"
#include "base/mem.h"
#include "store/graph/levels.h"

static void make_room_for_pairing(cgd_rows *rows)
{
    cgd_table *const table = &rows->ledger->ladder.table;

    if (CGD_WITH_CAUSES && rows->graph != NULL && rows->graph->node_count > 0) {
        cgd_graph_give_up(rows->graph);
    }
    for (cgd_record *record = NULL; (record = cgd_table_next(table, record)) != NULL;) {
        record->key |= cgd_is_row(rows, record) ? 0U : CGD_KEY_DEAD;
    }
    cgd_table_sweep(table);
    cgd_rows_collect(rows);
}

/* Takes the base's figures out of every `was` before it puts any in, as names may have been
 * swapped. A `was` that dies keeps a copy, for doubt.c. */
static void move_figures(const cgd_rows *rows, size_t event)
{
    const cgd_pair *const pairs = rows->renames.pairs;
    int64_t *const moving = (int64_t *)(void *)rows->room.end - rows->renames.count;

    for (size_t at = 0; at < rows->renames.count; at++) {
        int64_t *const was = cgd_costs(cgd_bucket_at(rows->ledger, pairs[at].was)) + 2 * event;

        moving[at] = was[CGD_BASE];
        if (pairs[at].was_lives) {
            was[CGD_BASE] = 0;
        } else {
            cgd_costs(cgd_bucket_at(rows->ledger, pairs[at].now))[2 * event + CGD_CAND] +=
                was[CGD_CAND];
        }
    }
    for (size_t at = 0; at < rows->renames.count; at++) {
        cgd_costs(cgd_bucket_at(rows->ledger, pairs[at].now))[2 * event + CGD_BASE] += moving[at];
    }
}

/* Gives whether some `was` lives on. */
static bool merge_buckets(const cgd_rows *rows)
{
    const cgd_ledger *const ledger = rows->ledger;
    const cgd_pair *const end = rows->renames.pairs + rows->renames.count;
    bool has_living = false;

    for (size_t event = 0; event < ledger->events.count; event++) {
        move_figures(rows, event);
    }
    for (const cgd_pair *pair = rows->renames.pairs; pair < end; pair++) {
        cgd_record *const was = cgd_bucket_at(ledger, pair->was);

        has_living |= pair->was_lives;
        if (pair->was_lives) {
            was->flags &= (uint16_t) ~(CGD_SEEN << CGD_BASE);
        } else {
            was->key |= CGD_KEY_DEAD;
        }
    }
    for (const cgd_pair *pair = rows->renames.pairs; pair < end; pair++) {
        const cgd_record *const was = cgd_bucket_at(ledger, pair->was);
        cgd_record *const now = cgd_bucket_at(ledger, pair->now);

        if (ledger->ladder.counts_pieces) {
            cgd_add_pieces(now, was->tally.pieces);
        }
        /* A name that only takes in a member that vanished is no rename. */
        now->flags |= (uint16_t)((was->flags & (CGD_HAS_DEEPER | CGD_HAS_NAMESAKE)) |
                                 (ledger->is_diff ? 0 : CGD_SEEN << CGD_BASE) |
                                 ((now->flags & CGD_SEEN << CGD_CAND) != 0 ? CGD_RENAMED_ROW : 0));
    }
    return has_living;
}

/* Calls are about to be split, so the pairs go to the end of the gap and the graph grows. */
static void make_room_for_splits(cgd_rows *rows)
{
    const cgd_table *const table = &rows->ledger->ladder.table;
    const size_t size = cgd_align(rows->renames.count * sizeof(cgd_pair));
    cgd_arena gap =
        cgd_arena_over(table->start + table->used,
                       (size_t)((uint8_t *)rows->heap.items - table->start) - table->used);
    cgd_graph *const graph = rows->graph;

    gap.end -= size;
    /* If the graph lies there, the pairs stay, and it has the room after them. */
    if (graph->lease.held.end <= gap.end) {
        rows->renames.pairs = memmove(gap.end, rows->renames.pairs, size);
    } else {
        gap.end += size;
        gap.next = rows->room.next;
    }
    graph->lease.make_way(graph, gap);
    rows->room = cgd_graph_spare_room(graph, gap);
}

static bool has_figures(const cgd_graph *graph, const cgd_call *call, size_t side)
{
    bool has_any = call->count[side] != 0;

    for (size_t event = 0; event < graph->event_count; event++) {
        has_any |= call->cost[2 * event + side] != 0;
    }
    return has_any;
}

/* Leaves the call to one side, with the ends that `places` has for its present ones. */
static void redirect_call(const cgd_graph *graph, cgd_call *call, const uint32_t *places,
                          size_t emptied_side)
{
    const uint32_t kind = call->target & ((1U << CGD_CALL_KIND_BITS) - 1U);

    call->caller = places[call->caller];
    call->target = places[cgd_callee_of(call)] << CGD_CALL_KIND_BITS | kind;
    for (size_t event = 0; event < graph->event_count && emptied_side <= CGD_CAND; event++) {
        call->count[emptied_side] = 0;
        call->cost[2 * event + emptied_side] = 0;
    }
}

/* A renamed function is one function, so its old name's calls become its own. Where that name lives
 * on, only the base's do, and a call that has both sides becomes two. */
static void merge_nodes(const cgd_rows *rows)
{
    enum { NO_SIDE = 2 };
    cgd_graph *const graph = rows->graph;
    uint32_t *const base = cgd_graph_list(graph, CGD_SPARE_LIST);
    uint32_t *const cand = cgd_graph_list(graph, CGD_OTHER_SPARE_LIST);

    for (uint32_t node = 0; node < graph->node_count; node++) {
        base[node] = cand[node] = node;
    }
    for (const cgd_pair *pair = rows->renames.pairs;
         pair < rows->renames.pairs + rows->renames.count; pair++) {
        const uint32_t was =
            cgd_graph_find(graph, cgd_key_of(cgd_bucket_at(rows->ledger, pair->was)->key));
        const uint32_t now = cgd_graph_find(graph, cgd_bucket_at(rows->ledger, pair->now)->key);

        if (was != CGD_NO_NODE && now != CGD_NO_NODE) {
            base[was] = now;
            cand[was] = pair->was_lives ? was : now;
        }
    }
    for (uint32_t at = graph->call_count; at-- > 0;) {
        cgd_call *const call = cgd_call_at(graph, at);
        const uint32_t callee = cgd_callee_of(call);
        const bool has_base = has_figures(graph, call, CGD_BASE);
        const bool splits =
            (base[call->caller] != cand[call->caller] || base[callee] != cand[callee]) &&
            has_base && has_figures(graph, call, CGD_CAND);

        if (splits && graph->call_count < graph->most_calls) {
            redirect_call(graph,
                          memcpy(cgd_call_at(graph, graph->call_count++), call, graph->call_size),
                          cand, CGD_BASE);
        } else if (splits) {
            graph->has_lost = true;
        }
        redirect_call(graph, call, has_base ? base : cand, splits ? CGD_CAND : NO_SIDE);
    }
    cgd_graph_seal(graph);
}

static void find_pairs(cgd_rows *rows)
{
    const cgd_ledger *const ledger = rows->ledger;
    const cgd_graph *const graph = rows->graph;
    const bool wants_calls = cgd_pairs_with_calls(ledger->options) &&
                             ledger->sources[CGD_BASE].has_calls &&
                             ledger->sources[CGD_CAND].has_calls;
    const cgd_pairing job = {ledger, wants_calls && !graph->has_lost ? graph : NULL,
                             cgd_pairs_by_roots(ledger->options)};

    cgd_find_renames(&rows->renames, &job, rows->heap.items, rows->count, rows->room);
    rows->renames.lacked_calls = wants_calls && graph->has_lost;
}

void cgd_merge_renames(cgd_rows *rows)
{
    cgd_ledger *const ledger = rows->ledger;
    cgd_renames *const renames = &rows->renames;

    find_pairs(rows);
    /* Overlapping rows need the graph for their bounds. */
    if (renames->has_untried && !(cgd_rows_overlap(ledger->options) && !rows->graph->has_lost)) {
        make_room_for_pairing(rows);
        find_pairs(rows);
    }
    if (renames->count == 0) {
        return;
    }
    if (renames->has_other_cpu) {
        cgd_add_note(&ledger->notes, CGD_NOTE_OTHER_CPU);
    }
    const bool splits_calls = merge_buckets(rows);

    (void)cgd_arena_take(&rows->room, renames->count * sizeof(cgd_pair));
    for (size_t at = rows->count; at-- > 0;) {
        if ((cgd_bucket_at(ledger, rows->heap.items[at])->key & CGD_KEY_DEAD) != 0) {
            rows->heap.items[at] = rows->heap.items[--rows->count];
        }
    }
    if (CGD_WITH_CAUSES && rows->graph != NULL && rows->graph->node_count > 0 &&
        !cgd_pairs_by_roots(ledger->options)) {
        if (splits_calls) {
            make_room_for_splits(rows);
        }
        if (rows->graph->node_count > 0) {
            merge_nodes(rows);
        }
    }
}
