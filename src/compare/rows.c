#include "compare/rows.h"

#include "base/arith.h"
#include "options/rows.h"

static uint64_t lead_change(const cgd_ledger *ledger, cgd_record *bucket)
{
    return cgd_magnitude(cgd_bucket_delta(bucket, ledger->events.lead));
}

static bool name_precedes(const cgd_ledger *ledger, const cgd_record *left, const cgd_record *right)
{
    cgd_row first;
    cgd_row second;

    if ((left->length == 0) != (right->length == 0)) {
        return right->length == 0;
    }
    cgd_bucket_names(ledger, left, &first);
    cgd_bucket_names(ledger, right, &second);

    int order = cgd_order(first.name, second.name);

    order = order != 0 ? order : cgd_order(first.object, second.object);
    return order != 0 ? order < 0 : left->key < right->key;
}

static bool row_precedes(const void *context, uint32_t left_handle, uint32_t right_handle)
{
    const cgd_ledger *const ledger = context;
    cgd_record *const left = cgd_bucket_at(ledger, left_handle);
    cgd_record *const right = cgd_bucket_at(ledger, right_handle);
    const uint64_t left_change = lead_change(ledger, left);
    const uint64_t right_change = lead_change(ledger, right);

    if (((left->flags ^ right->flags) & CGD_SHOWN_ROW) != 0) {
        return (left->flags & CGD_SHOWN_ROW) != 0;
    }
    return left_change != right_change ? left_change > right_change
                                       : name_precedes(ledger, left, right);
}

/* A cycle of calls counts the same cost more than once. */
static void cap_at_totals(cgd_ledger *ledger, cgd_record *bucket)
{
    for (size_t at = 0; at < 2 * ledger->events.count && !ledger->has_negative; at++) {
        const int64_t total = ledger->events.kept[at / 2].sides[at % 2].total;

        if (cgd_costs(bucket)[at] > total) {
            cgd_costs(bucket)[at] = total;
            cgd_add_note(&ledger->notes, CGD_NOTE_CYCLES);
        }
    }
}

static bool lists_unchanged(const cgd_options *options)
{
    return options->all || options->snapshot;
}

static bool is_row(cgd_ledger *ledger, cgd_record *record)
{
    if ((record->key & (CGD_KEY_ID | CGD_KEY_DEAD)) != 0 || (record->flags & CGD_SEEN_ANY) == 0) {
        return false;
    }
    if (cgd_rows_overlap(ledger->options)) {
        cap_at_totals(ledger, record);
    }
    return lists_unchanged(ledger->options) || cgd_bucket_has_changed(ledger, record) ||
           cgd_bucket_has_slack(ledger, record);
}

/* Lists the rows at the end of the table. Gives the room that is left. */
static cgd_arena collect_rows(cgd_rows *rows)
{
    const cgd_table *const table = &rows->ledger->ladder.table;
    uint32_t *first = (uint32_t *)(void *)(table->start + table->capacity);

    rows->count = 0;
    for (cgd_record *record = NULL; (record = cgd_table_next(table, record)) != NULL;) {
        if (is_row(rows->ledger, record)) {
            *--first = cgd_table_handle(table, record);
            rows->count++;
        }
    }
    rows->heap.items = first;
    return cgd_arena_over(table->start + table->used,
                          (size_t)((uint8_t *)first - table->start) - table->used);
}

static void sweep_all_but_rows(cgd_ledger *ledger)
{
    cgd_table *const table = &ledger->ladder.table;

    for (cgd_record *record = NULL; (record = cgd_table_next(table, record)) != NULL;) {
        record->key |= is_row(ledger, record) ? 0U : CGD_KEY_DEAD;
    }
    cgd_table_sweep(table);
}

static void merge_pair(const cgd_ledger *ledger, cgd_record *was, cgd_record *now)
{
    for (size_t at = 0; at < 2 * ledger->events.count; at++) {
        cgd_costs(now)[at] += cgd_costs(was)[at];
    }
    if (ledger->ladder.counts_pieces) {
        cgd_add_pieces(now, was->tally.pieces);
    }
    now->flags |= (uint16_t)((was->flags & CGD_SEEN_ANY) | CGD_RENAMED_ROW);
    was->key |= CGD_KEY_DEAD;
}

static void pair_renames(cgd_rows *rows, cgd_arena room)
{
    cgd_ledger *const ledger = rows->ledger;
    cgd_renames *const renames = &rows->renames;

    cgd_find_renames(renames, ledger, rows->heap.items, rows->count, room);
    if (renames->has_untried) {
        sweep_all_but_rows(ledger);
        room = collect_rows(rows);
        cgd_find_renames(renames, ledger, rows->heap.items, rows->count, room);
    }
    for (size_t at = 0; at < renames->count; at++) {
        merge_pair(ledger, cgd_bucket_at(ledger, renames->pairs[at].was),
                   cgd_bucket_at(ledger, renames->pairs[at].now));
    }
    for (size_t at = rows->count; at-- > 0 && renames->count > 0;) {
        if ((cgd_bucket_at(ledger, rows->heap.items[at])->key & CGD_KEY_DEAD) != 0) {
            rows->heap.items[at] = rows->heap.items[--rows->count];
        }
    }
}

static bool passes_match(const cgd_rows *rows, const cgd_record *bucket)
{
    cgd_row row;

    if (!CGD_WITH_QUERIES || rows->match == NULL) {
        return true;
    }
    cgd_bucket_names(rows->ledger, bucket, &row);
    return row.name.text != NULL && cgd_regex_search(rows->match, row.name.text, row.name.length);
}

static void choose_shown(cgd_rows *rows, cgd_summary *summary)
{
    const cgd_ledger *const ledger = rows->ledger;
    const cgd_ratio threshold = ledger->options->threshold;
    uint64_t all_change = 0;

    for (size_t at = 0; at < rows->count && threshold > 0; at++) {
        all_change += lead_change(ledger, cgd_bucket_at(ledger, rows->heap.items[at]));
    }
    summary->whole = summary->exact;
    for (size_t at = 0; at < rows->count; at++) {
        cgd_record *const bucket = cgd_bucket_at(ledger, rows->heap.items[at]);
        const bool changed = cgd_bucket_has_changed(ledger, bucket);
        const bool renamed = (bucket->flags & CGD_RENAMED_ROW) != 0;

        rows->changed += changed;
        for (size_t event = 0; event < ledger->events.count; event++) {
            ledger->events.kept[event].in_rows += cgd_bucket_delta(bucket, event);
        }
        summary->whole = summary->whole && cgd_has_whole_name(bucket);
        if ((changed || renamed || lists_unchanged(ledger->options)) &&
            passes_match(rows, bucket) &&
            (threshold == 0 ||
             cgd_compare_share(lead_change(ledger, bucket), threshold, all_change) >= 0)) {
            bucket->flags |= CGD_SHOWN_ROW;
            rows->shown++;
            summary->free_renames += renamed && !changed;
        }
    }
    summary->row_count = rows->shown;
}

void cgd_rows_build(cgd_rows *rows, cgd_summary *summary)
{
    const cgd_arena room = collect_rows(rows);

    if (cgd_pairs_renames(summary->options)) {
        pair_renames(rows, room);
    }
    choose_shown(rows, summary);
    rows->heap.count = rows->count;
    rows->heap.precedes = row_precedes;
    rows->heap.context = rows->ledger;
    cgd_heap_build(&rows->heap);
}

static cgd_row_status status_of(const cgd_ledger *ledger, cgd_record *bucket)
{
    /* A late bucket may have been on a side that it has not been seen on. */
    const uint32_t sides = (bucket->flags | bucket->flags / CGD_LATE) & (uint32_t)CGD_SEEN_ANY;
    const bool changed = cgd_bucket_has_changed(ledger, bucket);

    if ((bucket->flags & CGD_RENAMED_ROW) != 0) {
        return CGD_RENAMED;
    }
    if (cgd_bucket_has_slack(ledger, bucket)) {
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

void cgd_rows_get(cgd_rows *rows, size_t index, cgd_row *row)
{
    const cgd_ledger *const ledger = rows->ledger;

    sort_first(rows, index + 1);
    row->handle = rows->heap.items[rows->count - 1 - index];

    cgd_record *const bucket = cgd_bucket_at(ledger, row->handle);

    row->status = status_of(ledger, bucket);
    row->name.text = NULL;
    row->name.length = 0;
    if (CGD_WITH_RENAMES && row->status == CGD_RENAMED) {
        cgd_bucket_names(ledger, cgd_bucket_at(ledger, cgd_old_name(&rows->renames, row->handle)),
                         row);
    }
    row->was = row->name;
    cgd_bucket_names(ledger, bucket, row);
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
