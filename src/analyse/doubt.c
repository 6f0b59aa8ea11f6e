#include "analyse/doubt.h"

#include "base/arith.h"
#include "names/family.h"

/* Without its whole name, an item could be a `step.1`, which casts the most doubt. */
static cgd_name_mark worst_mark(const cgd_view *view, uint32_t item)
{
    cgd_span name = cgd_name_of(view, item);

    return cgd_has_whole_name(cgd_item_at(view, item)) ? cgd_find_mark(&name) : CGD_SUFFIXED;
}

/* Gives the lead event's figures. Only a row that changed is ever paired within its family. */
static bool may_join_family(const cgd_rows *rows, uint32_t row, cgd_figures *lead)
{
    const cgd_view *const view = rows->view;

    cgd_rows_figures(rows, row, view->events.lead, CGD_KNOWN_PIECES, lead);
    return cgd_pairs_renames(view->options) && !cgd_pairs_by_roots(view->options) &&
           !view->is_diff &&
           (lead->delta != 0 || cgd_has_slack(lead) || cgd_row_is_renamed(rows, row));
}

/* A plain name is paired anew only for a routine's variant, or a suffixed name of an equal cost. */
static bool may_change_base(const cgd_doubt *doubt, uint32_t row)
{
    cgd_figures lead;

    if (!may_join_family(doubt->rows, row, &lead)) {
        return false;
    }
    const cgd_name_mark mark = worst_mark(doubt->rows->view, cgd_named_item(doubt->rows, row));

    return (lead.cost[CGD_BASE] <= doubt->most_suffixed[CGD_CAND] ||
            lead.cost[CGD_CAND] <= doubt->most_suffixed[CGD_BASE] || cgd_has_number(mark) ||
            mark == CGD_ROUTINE);
}

static bool is_loosely_paired(const cgd_doubt *doubt, uint32_t row)
{
    return !cgd_row_is_on(doubt->rows, row, CGD_BASE) ||
           !cgd_row_is_on(doubt->rows, row, CGD_CAND) || cgd_row_is_renamed(doubt->rows, row) ||
           may_change_base(doubt, row);
}

bool cgd_may_be_paired_anew(const cgd_doubt *doubt, uint32_t row)
{
    return CGD_WITH_NAMES && doubt->doubts_pairs && is_loosely_paired(doubt, row);
}

static void raise_to(int64_t *most, int64_t value)
{
    *most = value > *most ? value : *most;
}

static void weigh_suffix(cgd_doubt *doubt, uint32_t row)
{
    cgd_figures lead;

    if (!may_join_family(doubt->rows, row, &lead)) {
        return;
    }
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        if (worst_mark(doubt->rows->view, cgd_item_of_row(doubt->rows, row, side)) ==
            CGD_SUFFIXED) {
            raise_to(&doubt->most_suffixed[side], cgd_most_cost(&lead, side));
        }
    }
}

/* In a ready-made diff. */
static int64_t change_of_old_name(const cgd_doubt *doubt, uint32_t row)
{
    return cgd_row_item(doubt->rows, row, CGD_BASE)->costs[2 * doubt->event + CGD_CAND];
}

static void weigh_row(cgd_doubt *doubt, uint32_t row)
{
    const cgd_rows *const rows = doubt->rows;
    const bool is_loose = CGD_WITH_NAMES && is_loosely_paired(doubt, row);
    cgd_figures figures;

    cgd_rows_figures(rows, row, doubt->event, CGD_KNOWN_PIECES, &figures);
    if (is_loose) {
        raise_to(&doubt->most_vanished, cgd_most_cost(&figures, CGD_BASE));
    }
    if (rows->view->is_diff) {
        raise_to(&doubt->most_vanished, -change_of_old_name(doubt, row));
    }
    if (cgd_row_has_whole_name(rows, row)) {
        return;
    }
    doubt->doubts_pairs |= is_loose;
    for (size_t side = CGD_BASE; side <= CGD_CAND && rows->view->losses.has_raw_names; side++) {
        /* A diff's falls count as the base's cost. */
        (void)cgd_add(&doubt->unsettled[figures.cost[side] < 0 ? CGD_BASE : side],
                      (int64_t)cgd_magnitude(figures.cost[side]));
    }
}

/* The functions that have no row at all. */
static void weigh_rowless(cgd_doubt *doubt, size_t side)
{
    const cgd_view *const view = doubt->rows->view;
    const cgd_books *const books = cgd_books_of(view, doubt->event, side);
    const int64_t given_up = books->folded + books->lost;

    doubt->most_suffixed[side] = cgd_most_spilt(view, view->events.lead, side) +
                                 cgd_books_of(view, view->events.lead, side)->lost;
    doubt->doubts_pairs |= given_up != 0 || doubt->most_suffixed[side] != 0;
    doubt->unsettled[side] = view->losses.has_raw_names ? given_up : 0;
    if (side == CGD_BASE) {
        doubt->most_vanished = given_up;
    }
}

void cgd_weigh_doubt(cgd_doubt *doubt, const cgd_rows *rows, size_t event)
{
    const cgd_losses *const losses = &rows->view->losses;

    if (doubt->rows == rows && doubt->event == event) {
        return;
    }
    *doubt = (cgd_doubt){.rows = rows, .event = event};
    doubt->doubts_pairs =
        losses->has_folded || rows->pairing.has_untried || rows->pairing.lacked_calls;
    if (!doubt->doubts_pairs && !losses->is_full && losses->longest_name == 0) {
        return;
    }
    weigh_rowless(doubt, CGD_BASE);
    weigh_rowless(doubt, CGD_CAND);
    for (uint32_t row = 0; CGD_WITH_NAMES && row < cgd_row_count(rows); row++) {
        if (cgd_is_row(rows, row)) {
            weigh_suffix(doubt, row);
        }
    }
    for (uint32_t row = 0; row < cgd_row_count(rows); row++) {
        if (cgd_is_row(rows, row)) {
            weigh_row(doubt, row);
        }
    }
    doubt->doubts_pairs &= cgd_pairs_renames(rows->view->options);
}

/* A diff has no base: its changes are the candidate's costs, and a fall is slack on the base. */
static void allow_for_diff(const cgd_doubt *doubt, uint32_t row, cgd_figures *bounds)
{
    const cgd_view *const view = doubt->rows->view;
    const int64_t omitted = cgd_books_of(view, doubt->event, CGD_CAND)->omitted;

    cgd_widen(bounds, omitted < 0 ? CGD_BASE : CGD_CAND, (int64_t)cgd_magnitude(omitted));
    if (cgd_row_is_renamed(doubt->rows, row)) {
        const int64_t delta = change_of_old_name(doubt, row);

        cgd_widen(bounds, delta < 0 ? CGD_CAND : CGD_BASE, (int64_t)cgd_magnitude(delta));
    }
}

void cgd_proven_bounds(const cgd_doubt *doubt, uint32_t row, cgd_figures *bounds)
{
    const cgd_rows *const rows = doubt->rows;

    if (rows->view->is_diff) {
        allow_for_diff(doubt, row, bounds);
    }
    /* The row could have any base that may have vanished, or none. */
    if (cgd_row_is_on(rows, row, CGD_CAND) && cgd_may_be_paired_anew(doubt, row)) {
        const int64_t base = bounds->cost[CGD_BASE];

        bounds->cost[CGD_BASE] = 0;
        cgd_widen(bounds, CGD_BASE, base > doubt->most_vanished ? base : doubt->most_vanished);
    }
    cgd_widen(bounds, CGD_CAND, doubt->unsettled[CGD_CAND]);
    cgd_widen(bounds, CGD_BASE,
              rows->view->losses.has_raw_names && !cgd_row_has_whole_name(rows, row)
                  ? INT64_MAX
                  : doubt->unsettled[CGD_BASE]);
}
