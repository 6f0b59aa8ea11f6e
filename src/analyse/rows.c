#include "analyse/rows.h"

#include "analyse/merge.h"
#include "analyse/overlap.h"
#include "base/arith.h"
#include "base/keys.h"
#include "base/mem.h"

#define TRIFLING_COST 100

static uint64_t lead_change(const cgd_rows *rows, cgd_record *bucket)
{
    const int64_t *const cost = cgd_costs(bucket) + 2 * rows->ledger->events.lead;
    cgd_figures figures;

    if (!cgd_is_sampled(rows->sampling)) {
        return cgd_magnitude(cost[CGD_CAND] - cost[CGD_BASE]);
    }
    cgd_set_exact(&figures, cost[CGD_BASE], cost[CGD_CAND]);
    return cgd_magnitude(cgd_scaled_delta(rows->sampling, &figures));
}

void cgd_rows_figures(const cgd_rows *rows, uint32_t handle, size_t event, cgd_allowance allowance,
                      cgd_figures *figures)
{
    cgd_record *const bucket = cgd_bucket_at(rows->ledger, handle);

    cgd_bucket_figures(rows->ledger, bucket, event, allowance, figures);
    if (cgd_rows_overlap(rows->ledger->options)) {
        cgd_allow_for_overlap(rows->graph, bucket, event, figures);
    }
}

static bool is_significant(const cgd_rows *rows, uint32_t handle)
{
    cgd_figures figures;

    if (!cgd_is_sampled(rows->sampling)) {
        return false;
    }
    cgd_rows_figures(rows, handle, rows->ledger->events.lead, CGD_KNOWN_PIECES, &figures);
    return cgd_passes_margin(rows->sampling, &figures);
}

bool cgd_row_has_slack(const cgd_rows *rows, uint32_t handle)
{
    const bool may_have = !rows->ledger->is_exact || cgd_rows_overlap(rows->ledger->options);

    for (size_t event = 0; event < rows->ledger->events.count && may_have; event++) {
        cgd_figures figures;

        cgd_rows_figures(rows, handle, event, CGD_KNOWN_PIECES, &figures);
        if (figures.slack[CGD_BASE] != 0 || figures.slack[CGD_CAND] != 0) {
            return true;
        }
    }
    return false;
}

static bool row_precedes(const void *context, uint32_t left_handle, uint32_t right_handle)
{
    const cgd_rows *const rows = context;
    const cgd_ledger *const ledger = rows->ledger;
    cgd_record *const left = cgd_bucket_at(ledger, left_handle);
    cgd_record *const right = cgd_bucket_at(ledger, right_handle);
    const uint64_t left_change = lead_change(rows, left);
    const uint64_t right_change = lead_change(rows, right);

    if (((left->flags ^ right->flags) & CGD_SHOWN_ROW) != 0) {
        return (left->flags & CGD_SHOWN_ROW) != 0;
    }
    return left_change != right_change ? left_change > right_change
                                       : cgd_name_precedes(ledger, left, right);
}

static bool lists_unchanged(const cgd_options *options)
{
    return options->all || options->snapshot;
}

bool cgd_is_row(const cgd_rows *rows, cgd_record *record)
{
    const cgd_ledger *const ledger = rows->ledger;

    return (record->key & (CGD_KEY_ID | CGD_KEY_DEAD)) == 0 &&
           (record->flags & CGD_SEEN_ANY) != 0 &&
           (lists_unchanged(ledger->options) || cgd_is_sampled(rows->sampling) ||
            cgd_bucket_has_changed(ledger, record) ||
            cgd_row_has_slack(rows, cgd_table_handle(&ledger->ladder.table, record)));
}

void cgd_rows_collect(cgd_rows *rows)
{
    const cgd_table *const table = &rows->ledger->ladder.table;
    uint32_t *first = (uint32_t *)(void *)(table->start + table->capacity);

    rows->count = 0;
    for (cgd_record *record = NULL; (record = cgd_table_next(table, record)) != NULL;) {
        if (cgd_is_row(rows, record)) {
            *--first = cgd_table_handle(table, record);
            rows->count++;
        }
    }
    rows->heap.items = first;
    rows->room = cgd_arena_over(table->start + table->used,
                                (size_t)((uint8_t *)first - table->start) - table->used);
    if (CGD_WITH_CAUSES && rows->graph != NULL) {
        rows->room = cgd_graph_spare_room(rows->graph, rows->room);
    }
}

static bool passes_match(const cgd_rows *rows, const cgd_record *bucket)
{
    cgd_row row;

    if (!CGD_WITH_CAUSES || rows->match == NULL) {
        return true;
    }
    cgd_bucket_names(rows->ledger, bucket, &row);
    return row.name.text != NULL && cgd_any_matches(rows->match, row.name);
}

/* An unnamed stub, which moves in nearly every build. */
static bool is_trifle(const cgd_ledger *ledger, cgd_record *bucket)
{
    return (bucket->flags & CGD_JOINED) != 0 && cgd_row_kind(ledger->options) == CGD_BY_FUNCTION &&
           !ledger->is_diff && cgd_costs(bucket)[2 * ledger->events.lead] < TRIFLING_COST;
}

static void choose_shown(cgd_rows *rows, cgd_summary *summary)
{
    const cgd_ledger *const ledger = rows->ledger;
    const cgd_ratio threshold = ledger->options->threshold;

    for (size_t at = 0; at < rows->count; at++) {
        summary->all_change += lead_change(rows, cgd_bucket_at(ledger, rows->heap.items[at]));
    }
    summary->whole = summary->exact;
    for (size_t at = 0; at < rows->count; at++) {
        cgd_record *const bucket = cgd_bucket_at(ledger, rows->heap.items[at]);
        const bool changed = cgd_bucket_has_changed(ledger, bucket);
        const bool renamed = CGD_WITH_NAMES && (bucket->flags & CGD_RENAMED_ROW) != 0;
        const bool significant = CGD_WITH_CAPTURES && is_significant(rows, rows->heap.items[at]);

        rows->significant += significant;
        rows->changed += changed;
        for (size_t event = 0; event < ledger->events.count; event++) {
            ledger->events.kept[event].in_rows += cgd_bucket_delta(bucket, event);
        }
        summary->whole = summary->whole && cgd_has_whole_name(bucket);
        if ((changed || renamed || significant || lists_unchanged(ledger->options)) &&
            passes_match(rows, bucket) &&
            (threshold == 0 ||
             cgd_compare_share(lead_change(rows, bucket), threshold, summary->all_change) >= 0)) {
            bucket->flags |= CGD_SHOWN_ROW;
            rows->shown++;
            summary->free_renames += renamed && !changed;
            summary->trifling_moves += renamed && !changed && is_trifle(ledger, bucket);
        }
    }
    summary->row_count = rows->shown;
}

void cgd_rows_build(cgd_rows *rows, cgd_summary *summary)
{
    cgd_rows_collect(rows);
    if (cgd_pairs_renames(summary->options)) {
        cgd_merge_renames(rows);
    }
    if (CGD_WITH_CAUSES && cgd_needs_cycles(summary->options) && rows->renames.count > 0) {
        cgd_find_cycles(rows->graph);
    }
    choose_shown(rows, summary);
    rows->heap.count = rows->count;
    rows->heap.precedes = row_precedes;
    rows->heap.context = rows;
    cgd_heap_build(&rows->heap);
}

static cgd_row_status status_of(const cgd_rows *rows, uint32_t handle)
{
    const cgd_ledger *const ledger = rows->ledger;
    cgd_record *const bucket = cgd_bucket_at(ledger, handle);
    /* A late bucket may have been on a side that it has not been seen on. */
    const uint32_t sides = (bucket->flags | bucket->flags / CGD_LATE) & (uint32_t)CGD_SEEN_ANY;
    const bool changed = cgd_bucket_has_changed(ledger, bucket);

    if ((bucket->flags & CGD_RENAMED_ROW) != 0) {
        return CGD_RENAMED;
    }
    if (cgd_row_has_slack(rows, handle)) {
        return CGD_UNCERTAIN;
    }
    if (ledger->is_diff) {
        return ledger->is_exact && !changed ? CGD_UNCHANGED : CGD_CHANGED;
    }
    if (sides != CGD_SEEN_ANY) {
        return sides == CGD_SEEN << CGD_BASE ? CGD_REMOVED : CGD_ADDED;
    }
    return changed ? CGD_CHANGED : CGD_UNCHANGED;
}

static void sort_first(cgd_rows *rows, size_t count)
{
    while (rows->count - rows->heap.count < count) {
        cgd_heap_pop(&rows->heap);
    }
}

void cgd_rows_describe(const cgd_rows *rows, uint32_t handle, cgd_row *row)
{
    const cgd_ledger *const ledger = rows->ledger;

    memset(row, 0, sizeof *row);
    if (CGD_WITH_CAUSES && handle == 0) {
        return;
    }
    row->handle = handle;
    row->status = status_of(rows, handle);
    row->significant = CGD_WITH_CAPTURES && is_significant(rows, handle);
    if (CGD_WITH_NAMES && row->status == CGD_RENAMED) {
        const uint32_t was = cgd_old_name(&rows->renames, handle);

        cgd_bucket_names(ledger, cgd_bucket_at(ledger, was), row);
        row->was = row->name;
        row->brevity[1] = CGD_WITH_NAMES ? cgd_brevity_of(&rows->brevity, was) : 0;
    }
    cgd_bucket_names(ledger, cgd_bucket_at(ledger, handle), row);
    row->brevity[0] = CGD_WITH_NAMES ? cgd_brevity_of(&rows->brevity, handle) : 0;
}

void cgd_rows_get(cgd_rows *rows, size_t index, cgd_row *row)
{
    sort_first(rows, index + 1);
    cgd_rows_describe(rows, rows->heap.items[rows->count - 1 - index], row);
}

size_t cgd_rows_hidden(cgd_rows *rows, size_t shown, size_t event, int64_t *delta)
{
    const cgd_ledger *const ledger = rows->ledger;
    size_t count = rows->changed;

    *delta = 0;
    if (cgd_rows_overlap(ledger->options)) {
        return 0;
    }
    shown = cgd_smaller(shown, rows->shown);
    sort_first(rows, shown);
    *delta = ledger->events.kept[event].in_rows;
    for (size_t at = rows->count - shown; at < rows->count; at++) {
        cgd_record *const bucket = cgd_bucket_at(ledger, rows->heap.items[at]);

        count -= cgd_bucket_has_changed(ledger, bucket);
        *delta -= cgd_bucket_delta(bucket, event);
    }
    return count;
}
