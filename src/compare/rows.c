#include "compare/rows.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/span.h"
#include "compare/figures.h"
#include "compare/renames.h"
#include "state.h"

static uint64_t lead_change(const cgd *d, cgd_record *bucket)
{
    return cgd_magnitude(cgd_bucket_delta(bucket, d->events.lead));
}

void cgd_bucket_names(const cgd *d, const cgd_record *bucket, cgd_row *row)
{
    const cgd_span none = {NULL, 0};
    cgd_span name = {bucket->length > 0 ? bucket->name : NULL, bucket->length};
    uint16_t split = 0;

    row->object = row->file = none;
    row->shortened = (bucket->flags & CGD_SHORTENED) != 0;
    if ((bucket->flags & CGD_JOINED) != 0) {
        name.length -= sizeof split;
        memcpy(&split, bucket->name + name.length, sizeof split);
        if (d->options->by == CGD_BY_FUNCTION) {
            row->object = cgd_after(name, split + 1U);
            name.length = split;
        } else {
            row->file = cgd_before(name, split);
        }
    }
    row->name = name;
}

static bool name_precedes(const cgd *d, const cgd_record *left, const cgd_record *right)
{
    cgd_row first;
    cgd_row second;

    if ((left->length == 0) != (right->length == 0)) {
        return right->length == 0;
    }
    cgd_bucket_names(d, left, &first);
    cgd_bucket_names(d, right, &second);
    int order = cgd_order(first.name, second.name);

    order = order != 0 ? order : cgd_order(first.object, second.object);
    return order != 0 ? order < 0 : left->key < right->key;
}

static bool precedes(const void *context, uint32_t left_handle, uint32_t right_handle)
{
    const cgd *const d = context;
    cgd_record *const left = cgd_table_at(&d->table, left_handle);
    cgd_record *const right = cgd_table_at(&d->table, right_handle);
    const uint64_t left_change = lead_change(d, left);
    const uint64_t right_change = lead_change(d, right);

    if (((left->key ^ right->key) & CGD_ROW_SHOWN) != 0) {
        return (left->key & CGD_ROW_SHOWN) != 0;
    }
    return left_change != right_change ? left_change > right_change : name_precedes(d, left, right);
}

/* A cycle of calls counts the same cost more than once. */
static void cap_at_totals(cgd *d, cgd_record *bucket)
{
    for (size_t at = 0; at < 2 * d->events.count && !d->ledger.negative; at++) {
        const int64_t total = d->events.kept[at / 2].sides[at % 2].total;

        if (cgd_costs(bucket)[at] > total) {
            cgd_costs(bucket)[at] = total;
            cgd_add_note(d, CGD_NOTE_CYCLES);
        }
    }
}

static bool lists_unchanged(const cgd *d)
{
    return d->options->all || d->options->snapshot;
}

static bool is_row(cgd *d, cgd_record *record)
{
    if ((record->key & (CGD_KEY_ID | CGD_KEY_DEAD)) != 0 || (record->flags & CGD_SEEN_ANY) == 0) {
        return false;
    }
    if (cgd_rows_overlap(d)) {
        cap_at_totals(d, record);
    }
    return lists_unchanged(d) || cgd_bucket_has_changed(d, record) ||
           cgd_bucket_has_slack(d, record);
}

static void collect(cgd *d)
{
    cgd_table *const table = &d->table;
    uint32_t *first = (uint32_t *)(void *)(table->start + table->capacity);

    if (table->used > table->capacity / 2) { /* renames need room to work in */
        for (cgd_record *record = NULL; (record = cgd_table_next(table, record)) != NULL;) {
            record->key |= is_row(d, record) ? 0U : CGD_KEY_DEAD;
        }
        cgd_table_sweep(table);
    }
    for (cgd_record *record = NULL; (record = cgd_table_next(table, record)) != NULL;) {
        if (is_row(d, record)) {
            *--first = cgd_table_handle(table, record);
            d->rows.count++;
        }
    }
    d->rows.heap.items = first;
}

static bool passes_match(const cgd *d, const cgd_record *bucket)
{
    cgd_row row;

    if (!CGD_WITH_QUERIES || d->rows.match == NULL) {
        return true;
    }
    cgd_bucket_names(d, bucket, &row);
    return row.name.text != NULL && cgd_regex_search(d->rows.match, row.name.text, row.name.length);
}

static void choose_shown(cgd *d)
{
    const cgd_rows *const rows = &d->rows;
    const cgd_ratio threshold = d->options->threshold;
    uint64_t all_change = 0;

    for (size_t at = 0; at < rows->count && threshold > 0; at++) {
        all_change += lead_change(d, cgd_table_at(&d->table, rows->heap.items[at]));
    }
    d->summary.whole = d->summary.exact;
    for (size_t at = 0; at < rows->count; at++) {
        cgd_record *const bucket = cgd_table_at(&d->table, rows->heap.items[at]);
        const bool changed = cgd_bucket_has_changed(d, bucket);
        const bool renamed = (bucket->key & CGD_ROW_RENAMED) != 0;

        d->rows.changed += changed;
        for (size_t event = 0; event < d->events.count; event++) {
            d->events.kept[event].in_rows += cgd_bucket_delta(bucket, event);
        }
        if (bucket->length == 0 || (bucket->flags & CGD_SHORTENED) != 0) {
            d->summary.whole = false;
        }
        if ((changed || renamed || lists_unchanged(d)) && passes_match(d, bucket) &&
            (threshold == 0 ||
             cgd_compare_share(lead_change(d, bucket), threshold, all_change) >= 0)) {
            bucket->key |= CGD_ROW_SHOWN;
            d->summary.row_count++;
            d->summary.free_renames += renamed && !changed;
        }
    }
}

void cgd_rows_build(cgd *d)
{
    cgd_rows *const rows = &d->rows;

    collect(d);
    if (CGD_WITH_RENAMES && d->options->by == CGD_BY_FUNCTION && !d->options->no_renames &&
        !d->options->snapshot) {
        cgd_pair_renames(d);
    }
    choose_shown(d);
    rows->heap.count = rows->count;
    rows->heap.precedes = precedes;
    rows->heap.context = d;
    cgd_heap_build(&rows->heap);
}

static cgd_row_status status_of(const cgd *d, cgd_record *bucket)
{
    /* A late bucket may have been on a side that it has not been seen on. */
    const uint32_t sides = (bucket->flags | bucket->flags / CGD_LATE) & (uint32_t)CGD_SEEN_ANY;

    if ((bucket->key & CGD_ROW_RENAMED) != 0) {
        return CGD_RENAMED;
    }
    if (cgd_bucket_has_slack(d, bucket)) {
        return CGD_UNCERTAIN;
    }
    if (d->sides.is_diff) {
        return d->summary.exact && !cgd_bucket_has_changed(d, bucket) ? CGD_UNCHANGED : CGD_CHANGED;
    }
    if (sides != CGD_SEEN_ANY) {
        return sides == CGD_SEEN << CGD_BASE ? CGD_REMOVED : CGD_ADDED;
    }
    return cgd_bucket_has_changed(d, bucket) ? CGD_CHANGED : CGD_UNCHANGED;
}

static void sort_first(cgd_rows *rows, size_t count)
{
    while (rows->count - rows->heap.count < count) {
        cgd_heap_pop(&rows->heap);
    }
}

void cgd_rows_get(cgd *d, size_t index, cgd_row *row)
{
    sort_first(&d->rows, index + 1);
    row->handle = d->rows.heap.items[d->rows.count - 1 - index];
    cgd_record *const bucket = cgd_table_at(&d->table, row->handle);

    row->status = status_of(d, bucket);
    row->name.text = NULL;
    row->name.length = 0;
    if (row->status == CGD_RENAMED) {
        cgd_bucket_names(d, cgd_table_at(&d->table, (uint32_t)(bucket->key >> CGD_ROW_SHIFT)), row);
    }
    row->was = row->name;
    cgd_bucket_names(d, bucket, row);
}

bool cgd_row_at(cgd *d, size_t index, cgd_row *row)
{
    if (index >= d->summary.row_count) {
        return false;
    }
    cgd_rows_get(d, index, row);
    return true;
}

size_t cgd_hidden(cgd *d, size_t shown, size_t event, int64_t *delta)
{
    const cgd_rows *const rows = &d->rows;
    size_t count = rows->changed;

    *delta = 0;
    if (cgd_rows_overlap(d)) {
        return 0;
    }
    shown = cgd_smaller(shown, d->summary.row_count);
    sort_first(&d->rows, shown);
    *delta = d->events.kept[event].in_rows;
    for (size_t at = rows->count - shown; at < rows->count; at++) {
        cgd_record *const bucket = cgd_table_at(&d->table, rows->heap.items[at]);

        count -= cgd_bucket_has_changed(d, bucket);
        *delta -= cgd_bucket_delta(bucket, event);
    }
    return count;
}
