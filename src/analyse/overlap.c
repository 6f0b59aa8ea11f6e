#include "analyse/overlap.h"

#include "base/arith.h"
#include "base/keys.h"
#include "store/graph/levels.h"
#include "store/graph/nesting.h"

static bool is_by_place(const cgd_graph *graph)
{
    return cgd_row_kind(graph->ledger->options) == CGD_BY_FILE ||
           cgd_row_kind(graph->ledger->options) == CGD_BY_OBJECT;
}

static void nesting_of_node(const cgd_graph *graph, uint32_t node, size_t figure,
                            cgd_nesting *nesting)
{
    if (graph->ledger->options->inclusive) {
        cgd_nesting_of_cost(graph, node, figure / 2, figure % 2, nesting);
    } else {
        cgd_nesting_of_calls(graph, node, figure / 2, figure % 2, nesting);
    }
}

/* A row that is not one whole function may have any part of what its functions count twice. False
 * if there is no telling how much that is. */
static bool nesting_of_row(const cgd_graph *graph, const cgd_record *bucket, size_t figure,
                           cgd_nesting *nesting)
{
    const cgd_options *const options = graph->ledger->options;
    uint64_t key = cgd_key_of(bucket->key);
    cgd_row row;

    nesting->certain = nesting->doubtful = 0;
    if (graph->has_lost) {
        return cgd_row_kind(options) == CGD_BY_FUNCTION &&
               cgd_has_true_levels(graph, bucket, figure % 2) &&
               (options->inclusive || (bucket->flags & CGD_HAS_DEEPER) == 0);
    }
    if (graph->node_count > 0 && is_by_place(graph)) {
        nesting->doubtful = cgd_graph_figures(graph)[figure];
        return true;
    }
    if (cgd_row_kind(options) == CGD_BY_FILE_FUNCTION) {
        if (!cgd_has_whole_name(bucket)) {
            return false;
        }
        cgd_bucket_names(graph->ledger, bucket, &row);
        key = cgd_key_of(cgd_hash_seeded(cgd_after(row.name, row.file.length + 1), CGD_FUNCTION));
    }
    const uint32_t node = cgd_graph_find(graph, key);

    if (node != CGD_NO_NODE) {
        nesting_of_node(graph, node, figure, nesting);
    }
    if (cgd_row_kind(options) == CGD_BY_FILE_FUNCTION) {
        nesting->doubtful = cgd_clamped_sum(nesting->doubtful, nesting->certain);
        nesting->certain = 0;
    }
    return true;
}

static void sum_all_nesting(const cgd_graph *graph, size_t figure)
{
    int64_t sum = 0;

    for (uint32_t node = 0; node < graph->node_count; node++) {
        cgd_nesting nesting;

        nesting_of_node(graph, node, figure, &nesting);
        sum = cgd_clamped_sum(sum, cgd_clamped_sum(nesting.certain, nesting.doubtful));
    }
    cgd_graph_figures(graph)[figure] = sum;
}

void cgd_correct_overlap(const cgd_graph *graph)
{
    const cgd_ledger *const ledger = graph->ledger;
    const cgd_table *const table = &ledger->ladder.table;

    for (size_t figure = 0; figure < 2 * ledger->events.count && !ledger->has_negative; figure++) {
        const int64_t total = ledger->events.kept[figure / 2].sides[figure % 2].total;

        if (graph->node_count > 0 && is_by_place(graph)) {
            sum_all_nesting(graph, figure);
        }
        for (cgd_record *record = NULL; (record = cgd_table_next(table, record)) != NULL;) {
            cgd_nesting nesting;

            if ((record->key & CGD_KEY_BITS) != 0 || cgd_costs(record)[figure] == 0) {
                continue;
            }
            (void)nesting_of_row(graph, record, figure, &nesting);

            const int64_t cost = cgd_clamped_sum(
                cgd_costs(record)[figure], -cgd_clamped_sum(nesting.certain, nesting.doubtful));

            /* A profiler's rounding can lift a call a little above the total. */
            cgd_costs(record)[figure] = cost < 0 ? 0 : cost > total ? total : cost;
        }
    }
}

void cgd_allow_for_overlap(const cgd_graph *graph, const cgd_record *bucket, size_t event,
                           cgd_figures *figures)
{
    for (size_t side = CGD_BASE; side <= CGD_CAND && !graph->ledger->has_negative; side++) {
        const int64_t total = graph->ledger->events.kept[event].sides[side].total;
        cgd_nesting nesting;

        if ((bucket->flags & CGD_SEEN << side) == 0) {
            continue;
        }
        if (!nesting_of_row(graph, bucket, 2 * event + side, &nesting)) {
            nesting.doubtful = figures->cost[side]; /* the sum is then only an upper bound */
            figures->cost[side] = 0;
        }
        cgd_widen(figures, side, nesting.doubtful);
        if (figures->slack[side] > total - figures->cost[side]) {
            figures->slack[side] = total - figures->cost[side];
        }
    }
    figures->delta = figures->cost[CGD_CAND] - figures->cost[CGD_BASE];
}
