#include "analyse/listing.h"

#include "base/arith.h"

/* An unnamed stub below this cost moves in nearly every build. */
#define TRIFLING_COST 100

static uint64_t lead_change(const cgd_listing *listing, uint32_t row)
{
    const cgd_rows *const rows = listing->rows;
    cgd_figures figures;

    if (!cgd_is_sampled(listing->sampling) && !(CGD_WITH_CAUSES && rows->nesting != NULL)) {
        return cgd_magnitude(cgd_row_delta(rows, row, rows->view->events.lead));
    }
    /* A cycle can leave one side's sum of calls anywhere from 0 up, which is no change. */
    cgd_rows_figures(rows, row, rows->view->events.lead, CGD_KNOWN_PIECES, &figures);
    return cgd_is_sampled(listing->sampling)
               ? cgd_magnitude(cgd_scaled_delta(listing->sampling, figures.cost))
               : cgd_proven_change(&figures);
}

static bool row_precedes(const void *context, uint32_t left, uint32_t right)
{
    const cgd_listing *const listing = context;
    const uint64_t left_change = lead_change(listing, left);
    const uint64_t right_change = lead_change(listing, right);

    return left_change != right_change ? left_change > right_change
                                       : cgd_name_precedes(listing->rows, left, right);
}

static bool is_significant(const cgd_listing *listing, uint32_t row)
{
    cgd_figures figures;

    if (!cgd_is_sampled(listing->sampling)) {
        return false;
    }
    cgd_rows_figures(listing->rows, row, listing->rows->view->events.lead, CGD_KNOWN_PIECES,
                     &figures);
    return cgd_passes_margin(listing->sampling, &figures);
}

/* Whether --match lets the row be shown. */
static bool is_matched(const cgd_listing *listing, uint32_t row)
{
    if (!CGD_WITH_CAUSES || listing->match == NULL) {
        return true;
    }
    const cgd_span name = cgd_name_of(listing->rows->view, cgd_named_item(listing->rows, row));

    return name.text != NULL && cgd_any_matches(listing->match, name);
}

static void count_free_rename(const cgd_rows *rows, uint32_t row, cgd_summary *summary)
{
    cgd_item_name names;

    if (cgd_row_is_renamed(rows, row) && !cgd_row_has_changed(rows, row)) {
        cgd_item_names(rows->view, row, &names);
        summary->free_renames++;
        summary->trifling_moves +=
            names.object.text != NULL && !rows->view->is_diff &&
            cgd_row_cost(rows, row, summary->lead_event, CGD_BASE) < TRIFLING_COST;
    }
}

/* A row whose figures are equal may yet have changed, within its slack or once it is scaled. So it
 * is listed, though not shown. */
static void list_row(cgd_listing *listing, uint32_t row, cgd_summary *summary)
{
    const cgd_rows *const rows = listing->rows;
    const cgd_options *const options = rows->view->options;
    cgd_heap *const shown = &listing->shown.heap;
    const bool has_changed = cgd_row_has_changed(rows, row);
    const bool stands_out = is_significant(listing, row);
    const bool is_wanted = has_changed || stands_out || options->all ||
                           (CGD_WITH_CI && options->snapshot) || cgd_row_is_renamed(rows, row);

    if (!is_wanted && !cgd_is_sampled(listing->sampling) && !cgd_row_has_slack(rows, row)) {
        return;
    }
    uint32_t *const last = &shown->items[listing->count++];

    *last = row;
    if (is_wanted && is_matched(listing, row)) {
        *last = shown->items[shown->count];
        shown->items[shown->count++] = row;
    }
    listing->changed += has_changed;
    listing->has_significant |= stands_out;
    summary->all_change += lead_change(listing, row);
    summary->whole &= cgd_row_has_whole_name(rows, row);
}

void cgd_list_rows(cgd_listing *listing, uint32_t *numbers, cgd_summary *summary)
{
    const cgd_rows *const rows = listing->rows;
    const cgd_ratio threshold = rows->view->options->threshold;
    cgd_heap *const shown = &listing->shown.heap;

    *shown = (cgd_heap){numbers, 0, row_precedes, listing};
    summary->whole = summary->exact;
    for (uint32_t row = 0; row < cgd_row_count(rows); row++) {
        if (cgd_is_row(rows, row)) {
            list_row(listing, row, summary);
        }
    }
    for (size_t at = shown->count; at-- > 0;) {
        const uint32_t row = numbers[at];

        if (threshold > 0 &&
            cgd_compare_share(lead_change(listing, row), threshold, summary->all_change) < 0) {
            numbers[at] = numbers[--shown->count];
            numbers[shown->count] = row;
        } else {
            count_free_rename(rows, row, summary);
        }
    }
    if (CGD_WITH_LIMITS) {
        listing->others.heap = (cgd_heap){numbers + shown->count, listing->count - shown->count,
                                          row_precedes, listing};
    }
    summary->row_count = shown->count;
}

void cgd_listing_get(cgd_listing *listing, size_t index, cgd_row *row)
{
    const size_t shown = listing->shown.heap.count;
    const uint32_t number = CGD_WITH_LIMITS && index >= shown
                                ? cgd_ranked(&listing->others, index - shown)
                                : cgd_ranked(&listing->shown, index);

    cgd_rows_describe(listing->rows, number, row);
    row->significant = is_significant(listing, number);
}

size_t cgd_listing_hidden(cgd_listing *listing, size_t shown, size_t event, int64_t *delta)
{
    const cgd_rows *const rows = listing->rows;
    size_t count = listing->changed;

    *delta = 0;
    if (CGD_WITH_CAUSES && rows->overlap) {
        return 0;
    }
    for (size_t at = 0; at < cgd_listed_count(listing); at++) {
        *delta += cgd_row_delta(rows, cgd_any_listed(listing, at), event);
    }
    for (size_t at = 0; at < cgd_smaller(shown, listing->shown.heap.count); at++) {
        const uint32_t row = cgd_ranked(&listing->shown, at);

        count -= cgd_row_has_changed(rows, row);
        *delta -= cgd_row_delta(rows, row, event);
    }
    return count;
}
