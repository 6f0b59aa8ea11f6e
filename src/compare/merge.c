#include "compare/merge.h"

#include "graph/levels.h"
#include "options/rows.h"

static void make_room_for_pairing(cgd_rows *rows)
{
    cgd_table *const table = &rows->ledger->ladder.table;

    if (CGD_WITH_CALLS && rows->graph != NULL && rows->graph->node_count > 0) {
        cgd_graph_give_up(rows->graph);
    }
    for (cgd_record *record = NULL; (record = cgd_table_next(table, record)) != NULL;) {
        record->key |= cgd_is_row(rows, record) ? 0U : CGD_KEY_DEAD;
    }
    cgd_table_sweep(table);
    cgd_rows_collect(rows);
}

static void merge_pair(const cgd_ledger *ledger, cgd_record *was, cgd_record *now)
{
    for (size_t at = 0; at < 2 * ledger->events.count; at++) {
        cgd_costs(now)[at] += cgd_costs(was)[at];
    }
    if (ledger->ladder.counts_pieces) {
        cgd_add_pieces(now, was->tally.pieces);
    }
    now->flags |= (uint16_t)((was->flags & (CGD_SEEN_ANY | CGD_HAS_DEEPER | CGD_HAS_NAMESAKE)) |
                             CGD_RENAMED_ROW);
    was->key |= CGD_KEY_DEAD;
}

/* A renamed function is one function, so its old name's calls become its own. */
static void merge_nodes(const cgd_rows *rows)
{
    cgd_graph *const graph = rows->graph;
    uint32_t *const merged = cgd_graph_list(graph, CGD_SPARE_LIST);

    for (uint32_t node = 0; node < graph->node_count; node++) {
        merged[node] = node;
    }
    for (const cgd_pair *pair = rows->renames.pairs;
         pair < rows->renames.pairs + rows->renames.count; pair++) {
        const uint32_t was =
            cgd_graph_find(graph, cgd_key_of(cgd_bucket_at(rows->ledger, pair->was)->key));
        const uint32_t now = cgd_graph_find(graph, cgd_bucket_at(rows->ledger, pair->now)->key);

        if (was != CGD_NO_NODE && now != CGD_NO_NODE) {
            merged[was] = now;
        }
    }
    cgd_graph_redirect(graph, merged);
    cgd_graph_seal(graph);
}

void cgd_merge_renames(cgd_rows *rows)
{
    cgd_ledger *const ledger = rows->ledger;
    cgd_renames *const renames = &rows->renames;

    cgd_find_renames(renames, ledger, rows->heap.items, rows->count, rows->room);
    /* Overlapping rows need the graph for their bounds. */
    if (renames->has_untried && !(cgd_rows_overlap(ledger->options) && !rows->graph->has_lost)) {
        make_room_for_pairing(rows);
        cgd_find_renames(renames, ledger, rows->heap.items, rows->count, rows->room);
    }
    (void)cgd_arena_take(&rows->room, renames->count * sizeof(cgd_pair));
    for (size_t at = 0; at < renames->count; at++) {
        merge_pair(ledger, cgd_bucket_at(ledger, renames->pairs[at].was),
                   cgd_bucket_at(ledger, renames->pairs[at].now));
    }
    for (size_t at = rows->count; at-- > 0 && renames->count > 0;) {
        if ((cgd_bucket_at(ledger, rows->heap.items[at])->key & CGD_KEY_DEAD) != 0) {
            rows->heap.items[at] = rows->heap.items[--rows->count];
        }
    }
    if (CGD_WITH_CALLS && rows->graph != NULL) {
        renames->lacked_calls = rows->graph->has_lost;
        if (rows->graph->node_count > 0 && renames->count > 0) {
            merge_nodes(rows);
        }
    }
}
