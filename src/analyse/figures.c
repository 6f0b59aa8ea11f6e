#include "analyse/figures.h"

#include "base/arith.h"
#include "base/keys.h"
#include "base/mem.h"
#include "config.h"

void cgd_bucket_names(const cgd_ledger *ledger, const cgd_record *bucket, cgd_row *row)
{
    const cgd_span none = {NULL, 0};
    cgd_span name = {bucket->length > 0 ? bucket->name : NULL, bucket->length};
    uint16_t split = 0;

    row->object = row->file = none;
    row->shortened = (bucket->flags & CGD_SHORTENED) != 0;
    if ((bucket->flags & CGD_JOINED) != 0) {
        name.length -= sizeof split;
        memcpy(&split, bucket->name + name.length, sizeof split);
        if (cgd_row_kind(ledger->options) == CGD_BY_FUNCTION) {
            row->object = cgd_after(name, split + 1U);
            name.length = split;
        } else {
            row->file = cgd_before(name, split);
        }
    }
    row->name = row->function = name;
    if (cgd_row_kind(ledger->options) != CGD_BY_FUNCTION) {
        row->function = row->file.text != NULL ? cgd_after(name, split + 1U) : none;
    }
}

bool cgd_name_precedes(const cgd_ledger *ledger, const cgd_record *left, const cgd_record *right)
{
    cgd_row row; /* one serves for both, to spare the stack */

    if ((left->length == 0) != (right->length == 0)) {
        return right->length == 0;
    }
    cgd_bucket_names(ledger, left, &row);
    const cgd_span left_name = row.name;
    const cgd_span left_object = row.object;

    cgd_bucket_names(ledger, right, &row);
    int order = cgd_order(left_name, row.name);

    order = order != 0 ? order : cgd_order(left_object, row.object);
    return order != 0 ? order < 0 : left->key < right->key;
}

void cgd_widen(cgd_figures *figures, size_t side, int64_t slack)
{
    const int64_t room =
        INT64_MAX - (int64_t)cgd_magnitude(figures->cost[side]) - figures->slack[side];

    figures->slack[side] += slack < 0 ? 0 : slack < room ? slack : room;
}

void cgd_set_exact(cgd_figures *figures, int64_t base, int64_t cand)
{
    figures->cost[CGD_BASE] = base;
    figures->cost[CGD_CAND] = cand;
    figures->slack[CGD_BASE] = figures->slack[CGD_CAND] = 0;
    figures->delta = cand - base;
}

/* How many pieces of the row this side's report may lack; CGD_MANY_PIECES if there is
 * no telling. */
static int32_t missing_pieces(const cgd_ledger *ledger, const cgd_record *bucket, size_t side)
{
    const uint8_t layouts = ledger->sources[CGD_BASE].layouts | ledger->sources[CGD_CAND].layouts;
    const int32_t more = (int32_t)bucket->tally.pieces;
    const int32_t missing = side == CGD_BASE ? more : -more;

    if ((bucket->flags & CGD_LATE_ANY) != 0) {
        return CGD_MANY_PIECES;
    }
    if (layouts != CGD_LAYOUT_PIECES && layouts != CGD_LAYOUT_SUMS) {
        return cgd_row_kind(ledger->options) == CGD_BY_FILE_FUNCTION
                   ? (bucket->flags & CGD_SEEN << side) == 0
                   : CGD_MANY_PIECES;
    }
    return missing == -CGD_MANY_PIECES ? CGD_MANY_PIECES : missing;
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

void cgd_bucket_figures(const cgd_ledger *ledger, cgd_record *bucket, size_t event,
                        cgd_allowance allowance, cgd_figures *figures)
{
    const cgd_event *const kept = &ledger->events.kept[event];
    const int64_t *const costs = cgd_costs(bucket) + 2 * event;

    cgd_set_exact(figures, costs[CGD_BASE], costs[CGD_CAND]);
    for (size_t side = CGD_BASE; side <= CGD_CAND && !ledger->is_exact; side++) {
        const cgd_books *const books = &kept->sides[side];

        cgd_widen(figures, side, books->lost);
        if ((bucket->flags & CGD_LATE << side) != 0) {
            const int64_t spilt =
                cgd_ladder_spill(&ledger->ladder, bucket->key)[(size_t)2 * kept->place + side];

            cgd_widen(figures, side, spilt < books->folded ? spilt : books->folded);
        }
        if (CGD_WITH_TEXT && books->piece > 0) {
            cgd_widen(figures, side,
                      omitted_slack(books, allowance == CGD_ALL_OMITTED
                                               ? CGD_MANY_PIECES
                                               : missing_pieces(ledger, bucket, side)));
        }
    }
}

bool cgd_bucket_has_changed(const cgd_ledger *ledger, cgd_record *bucket)
{
    const int64_t *const costs = cgd_costs(bucket);

    for (size_t event = 0; event < ledger->events.count; event++) {
        if (costs[2 * event + CGD_BASE] != costs[2 * event + CGD_CAND]) {
            return true;
        }
    }
    return false;
}

void cgd_total_figures(const cgd_ledger *ledger, size_t event, cgd_figures *figures)
{
    const cgd_books *const books = ledger->events.kept[event].sides;

    cgd_set_exact(figures, books[CGD_BASE].total, books[CGD_CAND].total);
}

static int64_t rowless(const cgd_books *books)
{
    return books->omitted + books->folded + books->lost;
}

void cgd_rowless_figures(const cgd_ledger *ledger, size_t event, cgd_figures *figures)
{
    const cgd_books *const books = ledger->events.kept[event].sides;

    cgd_set_exact(figures, rowless(&books[CGD_BASE]), rowless(&books[CGD_CAND]));
}
