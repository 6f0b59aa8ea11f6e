#include "analyse/listing.h"

#include "base/arith.h"

/* An unnamed stub below this cost moves in nearly every build. */
#define TRIFLING_COST 100

static uint64_t lead_change(const cgd_listing *listing, uint32_t row)
{
    const size_t lead = listing->rows->view->events.lead;
    const int64_t cost[] = {cgd_row_cost(listing->rows, row, lead, CGD_BASE),
                            cgd_row_cost(listing->rows, row, lead, CGD_CAND)};
    cgd_figures figures;

    if (cgd_is_sampled(listing->sampling)) {
        return cgd_magnitude(cgd_scaled_delta(listing->sampling, cost));
    }
    /* A cycle can leave one side's sum of calls anywhere from 0 up, which is no change. */
    if (CGD_WITH_CAUSES && listing->rows->nesting != NULL) {
        cgd_rows_figures(listing->rows, row, lead, CGD_KNOWN_PIECES, &figures);
        return cgd_proven_change(&figures);
    }
    return cgd_magnitude(cost[CGD_CAND] - cost[CGD_BASE]);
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

static bool is_worth_showing(const cgd_listing *listing, uint32_t row)
{
    const cgd_options *const options = listing->rows->view->options;

    return options->all || (CGD_WITH_CI && options->snapshot) ||
           cgd_row_has_changed(listing->rows, row) || cgd_row_is_renamed(listing->rows, row) ||
           is_significant(listing, row);
}

/* A row whose figures are equal may yet have changed, within its slack or once it is scaled. */
static bool is_listed(const cgd_listing *listing, uint32_t row)
{
    const cgd_rows *const rows = listing->rows;

    return (cgd_row_is_on(rows, row, CGD_CAND) || cgd_row_is_on(rows, row, CGD_BASE)) &&
           (cgd_is_sampled(listing->sampling) || is_worth_showing(listing, row) ||
            cgd_row_has_slack(rows, row));
}

bool cgd_listing_matches(const cgd_listing *listing, uint32_t row)
{
    if (!CGD_WITH_CAUSES || listing->match == NULL) {
        return true;
    }
    const cgd_span name = cgd_name_of(listing->rows->view, cgd_named_item(listing->rows, row));

    return name.text != NULL && cgd_any_matches(listing->match, name);
}

static bool is_shown(const cgd_listing *listing, uint32_t row, uint64_t all_change)
{
    const cgd_ratio threshold = listing->rows->view->options->threshold;

    return is_worth_showing(listing, row) && cgd_listing_matches(listing, row) &&
           (threshold == 0 ||
            cgd_compare_share(lead_change(listing, row), threshold, all_change) >= 0);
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

void cgd_list_rows(cgd_listing *listing, uint32_t *numbers, cgd_summary *summary)
{
    const cgd_rows *const rows = listing->rows;
    size_t count = 0;
    size_t shown = 0;

    summary->whole = summary->exact;
    for (uint32_t row = 0; row < cgd_row_count(rows); row++) {
        if (is_listed(listing, row)) {
            numbers[count++] = row;
            summary->all_change += lead_change(listing, row);
            summary->whole &=
                cgd_has_whole_name(cgd_item_at(rows->view, cgd_named_item(rows, row)));
            listing->changed += cgd_row_has_changed(rows, row);
            listing->has_significant |= is_significant(listing, row);
        }
    }
    for (size_t at = 0; at < count; at++) {
        const uint32_t row = numbers[at];

        if (is_shown(listing, row, summary->all_change)) {
            numbers[at] = numbers[shown];
            numbers[shown++] = row;
            count_free_rename(rows, row, summary);
        }
    }
    listing->shown.heap = (cgd_heap){numbers, shown, row_precedes, listing};
    listing->others.heap = (cgd_heap){numbers + shown, count - shown, row_precedes, listing};
    summary->row_count = shown;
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
