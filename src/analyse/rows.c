#include "analyse/rows.h"

#include "base/arith.h"
#include "base/keys.h"
#include "base/mem.h"
#include "base/span.h"
#include "lanes.h"

const cgd_item *cgd_row_item(const cgd_rows *rows, uint32_t row, size_t side)
{
    return cgd_item_at(rows->view, cgd_item_of_row(rows, row, side));
}

static bool is_paired(const cgd_rows *rows, uint32_t row)
{
    return cgd_item_of_row(rows, row, CGD_BASE) != row;
}

/* A ready-made diff has both names of a pair on the candidate's side. The one that rose takes all,
 * and the other is no row. */
static bool is_old_name_in_diff(const cgd_rows *rows, uint32_t row)
{
    const size_t lead = 2 * rows->view->events.lead + CGD_CAND;

    return CGD_WITH_NAMES && rows->view->is_diff &&
           cgd_row_item(rows, row, CGD_CAND)->costs[lead] <
               cgd_row_item(rows, row, CGD_BASE)->costs[lead];
}

bool cgd_row_is_on(const cgd_rows *rows, uint32_t row, size_t side)
{
    return cgd_is_seen(cgd_row_item(rows, row, side), side) && !is_old_name_in_diff(rows, row);
}

bool cgd_is_row(const cgd_rows *rows, uint32_t row)
{
    return cgd_row_is_on(rows, row, CGD_CAND) || cgd_row_is_on(rows, row, CGD_BASE);
}

bool cgd_row_is_renamed(const cgd_rows *rows, uint32_t row)
{
    return is_paired(rows, row) && cgd_row_is_on(rows, row, CGD_CAND) &&
           (rows->view->is_diff || cgd_row_is_on(rows, row, CGD_BASE));
}

uint32_t cgd_named_item(const cgd_rows *rows, uint32_t row)
{
    return is_paired(rows, row) && !cgd_row_is_on(rows, row, CGD_CAND) &&
                   cgd_row_is_on(rows, row, CGD_BASE)
               ? cgd_item_of_row(rows, row, CGD_BASE)
               : row;
}

bool cgd_row_has_whole_name(const cgd_rows *rows, uint32_t row)
{
    return cgd_has_whole_name(cgd_item_at(rows->view, cgd_named_item(rows, row)));
}

bool cgd_row_has_true_levels(const cgd_rows *rows, uint32_t row, size_t side)
{
    return cgd_has_true_levels(rows->view, cgd_item_of_row(rows, row, side), side);
}

/* ---- Figures ---- */

static const cgd_nesting *nesting_of(const cgd_rows *rows, uint32_t row, size_t event, size_t side)
{
    return &rows->nesting[2 * (row * rows->view->events.count + event) + side];
}

/* A profiler's rounding can lift a call a little above the total. */
static int64_t least_unnested(const cgd_rows *rows, uint32_t row, size_t event, size_t side)
{
    const int64_t total = cgd_books_of(rows->view, event, side)->total;
    int64_t cost = cgd_row_item(rows, row, side)->costs[2 * event + side];

    if (rows->nesting != NULL) {
        cost = cgd_clamped_sum(cost, -nesting_of(rows, row, event, side)->certain);
        cost = cgd_clamped_sum(cost, -nesting_of(rows, row, event, side)->doubtful);
    }
    if (cost < 0) {
        return 0;
    }
    return cost < total ? cost : total;
}

static bool counts_twice(const cgd_rows *rows, size_t event)
{
    return CGD_WITH_CAUSES && rows->overlap && !rows->view->has_negative &&
           !rows->view->events.kept[event].counts_calls;
}

int64_t cgd_row_cost(const cgd_rows *rows, uint32_t row, size_t event, size_t side)
{
    const size_t figure = 2 * event + side;

    if (counts_twice(rows, event)) {
        return least_unnested(rows, row, event, side);
    }
    if (is_paired(rows, row) && rows->view->is_diff) {
        return is_old_name_in_diff(rows, row)
                   ? 0
                   : cgd_row_item(rows, row, CGD_CAND)->costs[figure] +
                         cgd_row_item(rows, row, CGD_BASE)->costs[figure];
    }
    return cgd_row_item(rows, row, side)->costs[figure];
}

CGD_NEVER_INLINE int64_t any_delta(const cgd_rows *rows, uint32_t row, size_t event)
{
    return cgd_row_cost(rows, row, event, CGD_CAND) - cgd_row_cost(rows, row, event, CGD_BASE);
}

/* Sorting asks for this again and again, so plain rows are spared the calls. */
int64_t cgd_row_delta(const cgd_rows *rows, uint32_t row, size_t event)
{
    if (CGD_FULL && !rows->overlap && !rows->view->is_diff) {
        return cgd_row_item(rows, row, CGD_CAND)->costs[2 * event + CGD_CAND] -
               cgd_row_item(rows, row, CGD_BASE)->costs[2 * event + CGD_BASE];
    }
    return any_delta(rows, row, event);
}

/* How many pieces of the row this side's report may lack; CGD_MANY_PIECES if that is unknown. */
static int32_t missing_pieces(const cgd_rows *rows, uint32_t row, size_t side)
{
    const cgd_view *const view = rows->view;
    const cgd_item *const was = cgd_row_item(rows, row, CGD_BASE);
    const cgd_item *const now = cgd_row_item(rows, row, CGD_CAND);
    const uint8_t layouts = view->sources[CGD_BASE].layouts | view->sources[CGD_CAND].layouts;

    if (((was->flags | now->flags) & CGD_LATE_ANY) != 0) {
        return CGD_MANY_PIECES;
    }
    if (layouts != CGD_LAYOUT_PIECES && layouts != CGD_LAYOUT_SUMS) {
        return cgd_row_kind(view->options) == CGD_BY_FILE_FUNCTION ? !cgd_row_is_on(rows, row, side)
                                                                   : CGD_MANY_PIECES;
    }
    /* A tally is of both sides, so it is of no use once they have gone to different rows. */
    if (cgd_magnitude(was->tally) == CGD_MANY_PIECES ||
        cgd_magnitude(now->tally) == CGD_MANY_PIECES ||
        (was != now && (cgd_is_seen(was, CGD_CAND) || cgd_is_seen(now, CGD_BASE)))) {
        return CGD_MANY_PIECES;
    }
    const int32_t more = was != now ? was->tally + now->tally : now->tally;

    return side == CGD_BASE ? more : -more;
}

static int64_t omitted_slack(const cgd_books *books, int32_t pieces)
{
    if (pieces <= 0 || books->omitted <= 0) {
        return 0;
    }
    const uint64_t most = pieces == CGD_MANY_PIECES
                              ? UINT64_MAX
                              : cgd_scale((uint64_t)books->piece, (uint64_t)pieces, 1);

    return most < (uint64_t)books->omitted ? (int64_t)most : books->omitted;
}

/* Whether a sum of calls is known to count nothing twice, though the calls are not at hand. */
static bool has_no_nesting(const cgd_rows *rows, uint32_t row, size_t side)
{
    const cgd_options *const options = rows->view->options;

    return cgd_rows_are_functions(options) && cgd_row_has_true_levels(rows, row, side) &&
           (options->inclusive ||
            (cgd_row_item(rows, row, side)->flags & CGD_HAS_DEEPER << side) == 0);
}

static void allow_for_overlap(const cgd_rows *rows, uint32_t row, size_t event, size_t side,
                              cgd_figures *figures)
{
    const cgd_losses *const losses = &rows->view->losses;

    if (rows->nesting != NULL) {
        cgd_widen(figures, side, nesting_of(rows, row, event, side)->doubtful);
    } else if (!has_no_nesting(rows, row, side)) {
        const int64_t sum = figures->cost[side]; /* it is then only an upper bound */

        figures->cost[side] = 0;
        cgd_widen(figures, side, sum);
    }
    /* Where the stack was lost, a function may have been on it unseen. */
    if (losses->lacks_calls && !losses->lacks_room) {
        cgd_widen(figures, side, INT64_MAX);
    }
    cgd_allow_for_strays(rows->view, event, side, figures);
    figures->delta = figures->cost[CGD_CAND] - figures->cost[CGD_BASE];
}

void cgd_rows_figures(const cgd_rows *rows, uint32_t row, size_t event, cgd_allowance allowance,
                      cgd_figures *figures)
{
    cgd_set_exact(figures, cgd_row_cost(rows, row, event, CGD_BASE),
                  cgd_row_cost(rows, row, event, CGD_CAND));
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        const cgd_books *const books = cgd_books_of(rows->view, event, side);

        if (!rows->is_exact) {
            cgd_widen(figures, side, CGD_WITH_VALGRIND ? books->lost : 0);
            cgd_widen(figures, side, CGD_WITH_CAPTURES ? books->doubt : 0);
            cgd_widen(figures, side,
                      cgd_spilt(rows->view, cgd_row_item(rows, row, side), event, side));
        }
        if (CGD_WITH_TEXT && !rows->is_exact && books->piece > 0) {
            cgd_widen(figures, side,
                      omitted_slack(books, allowance == CGD_ALL_OMITTED
                                               ? CGD_MANY_PIECES
                                               : missing_pieces(rows, row, side)));
        }
        if (counts_twice(rows, event) && cgd_row_is_on(rows, row, side)) {
            allow_for_overlap(rows, row, event, side, figures);
        }
    }
}

bool cgd_row_has_changed(const cgd_rows *rows, uint32_t row)
{
    for (size_t event = 0; event < rows->view->events.count; event++) {
        if (cgd_row_delta(rows, row, event) != 0) {
            return true;
        }
    }
    return false;
}

bool cgd_row_has_slack(const cgd_rows *rows, uint32_t row)
{
    const bool may_have = !rows->is_exact || (CGD_WITH_CAUSES && rows->overlap);

    for (size_t event = 0; may_have && event < rows->view->events.count; event++) {
        cgd_figures figures;

        cgd_rows_figures(rows, row, event, CGD_KNOWN_PIECES, &figures);
        if (cgd_has_slack(&figures)) {
            return true;
        }
    }
    return false;
}

/* ---- Names ---- */

bool cgd_key_precedes(const cgd_rows *rows, uint32_t left, uint32_t right)
{
    return cgd_item_at(rows->view, left)->key < cgd_item_at(rows->view, right)->key;
}

bool cgd_name_precedes(const cgd_rows *rows, uint32_t left, uint32_t right)
{
    cgd_item_name first;
    cgd_item_name second;

    cgd_item_names(rows->view, cgd_named_item(rows, left), &first);
    cgd_item_names(rows->view, cgd_named_item(rows, right), &second);
    if ((first.name.text == NULL) != (second.name.text == NULL)) {
        return second.name.text == NULL;
    }
    int order = cgd_order(first.name, second.name);

    if (order == 0) {
        order = cgd_order(first.object, second.object);
    }
    return order != 0 ? order < 0 : cgd_key_precedes(rows, left, right);
}

/* A late item may have been on a side that it has not been seen on. */
static bool may_be_on(const cgd_rows *rows, uint32_t row, size_t side)
{
    return (cgd_row_item(rows, row, side)->flags & (CGD_SEEN | CGD_LATE) << side) != 0;
}

static cgd_row_status status_of(const cgd_rows *rows, uint32_t row)
{
    const bool has_changed = cgd_row_has_changed(rows, row);

    if (cgd_row_is_renamed(rows, row)) {
        return CGD_RENAMED;
    }
    if (cgd_row_has_slack(rows, row)) {
        return CGD_UNCERTAIN;
    }
    if (CGD_WITH_VALGRIND && rows->view->is_diff) {
        return rows->is_exact && !has_changed ? CGD_UNCHANGED : CGD_CHANGED;
    }
    if (may_be_on(rows, row, CGD_BASE) != may_be_on(rows, row, CGD_CAND)) {
        return may_be_on(rows, row, CGD_BASE) ? CGD_REMOVED : CGD_ADDED;
    }
    return has_changed ? CGD_CHANGED : CGD_UNCHANGED;
}

void cgd_rows_describe(const cgd_rows *rows, uint32_t row, cgd_row *described)
{
    cgd_item_name names;

    memset(described, 0, sizeof *described);
    if (CGD_WITH_CAUSES && row == CGD_NONE) {
        return;
    }
    const uint32_t item = cgd_named_item(rows, row);

    cgd_item_names(rows->view, item, &names);
    described->name = names.name;
    described->function = names.function;
    described->file = names.file;
    described->object = names.object;
    described->shortened = (cgd_item_at(rows->view, item)->flags & CGD_SHORTENED) != 0;
    described->handle = row + 1;
    described->status = status_of(rows, row);
    if (CGD_WITH_NAMES && described->status == CGD_RENAMED) {
        described->was = cgd_name_of(rows->view, cgd_item_of_row(rows, row, CGD_BASE));
    }
}

/* ---- Functions, where the rows are something else ---- */

static void add_own_costs(const cgd_view *own, size_t side)
{
    for (uint32_t at = 0; at < own->calls[side].count; at++) {
        const cgd_call *const call = cgd_call_at(own, side, at);
        cgd_item *const item = cgd_map_at(&own->items, call->caller);

        if ((call->target & CGD_OWN_COST) != 0) {
            item->flags |= (uint16_t)(CGD_SEEN << side);
            for (size_t event = 0; event < own->events.count; event++) {
                (void)cgd_add(&item->costs[2 * event + side], call->costs[event]);
            }
        }
    }
}

const cgd_view *cgd_view_of_functions(const cgd_view *view, cgd_arena *room)
{
    cgd_view *const own = cgd_arena_take(room, sizeof *own);
    cgd_options *const options = cgd_arena_take(room, sizeof *options);
    const size_t costs_size = 2 * view->events.count * sizeof(int64_t);

    *options = *view->options;
    options->by = CGD_BY_FUNCTION;
    *own = *view;
    own->options = options;
    if (view->calls == NULL) {
        own->items.count = 0;
        return own;
    }
    own->items.item_size = sizeof(cgd_item) + costs_size;
    own->items.items = cgd_arena_take(room, own->items.count * own->items.item_size);
    for (uint32_t number = 0; number < own->items.count; number++) {
        cgd_item *const item = cgd_map_at(&own->items, number);

        memcpy(item, cgd_item_at(view, number), sizeof *item);
        memset(item->costs, 0, costs_size);
        item->flags &= (uint16_t)~CGD_SEEN_ANY;
    }
    add_own_costs(own, CGD_BASE);
    add_own_costs(own, CGD_CAND);
    return own;
}
