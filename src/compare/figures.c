#include "compare/figures.h"

#include "base/arith.h"
#include "state.h"

static int64_t lesser(int64_t left, int64_t right)
{
    return left < right ? left : right;
}

static void set_exact(cgd_figures *figures, int64_t base, int64_t cand)
{
    figures->cost[CGD_BASE] = base;
    figures->cost[CGD_CAND] = cand;
    figures->slack[CGD_BASE] = figures->slack[CGD_CAND] = 0;
    figures->delta = cand - base;
}

/* How many pieces of the row this side's report may lack; CGD_MANY_PIECES if there is
 * no telling. */
static int32_t missing_pieces(const cgd *d, const cgd_record *bucket, size_t side)
{
    const uint8_t layouts = d->sides.layouts[CGD_BASE] | d->sides.layouts[CGD_CAND];
    const int32_t more = cgd_ledger_pieces(bucket);
    const int32_t missing = side == CGD_BASE ? more : -more;

    if ((bucket->flags & CGD_LATE_ANY) != 0) {
        return CGD_MANY_PIECES;
    }
    if (layouts != CGD_LAYOUT_PIECES && layouts != CGD_LAYOUT_SUMS) {
        return d->options->by == CGD_BY_FILE_FUNCTION ? (bucket->flags & CGD_SEEN << side) == 0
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

void cgd_bucket_figures(const cgd *d, cgd_record *bucket, size_t event, cgd_allowance allowance,
                        cgd_figures *figures)
{
    const cgd_event *const kept = &d->events.kept[event];
    const int64_t *const costs = cgd_costs(bucket) + 2 * event;

    set_exact(figures, costs[CGD_BASE], costs[CGD_CAND]);
    for (size_t side = CGD_BASE; side <= CGD_CAND && !d->summary.exact; side++) {
        const cgd_books *const books = &kept->sides[side];
        int64_t slack = books->lost;

        if ((bucket->flags & CGD_LATE << side) != 0) {
            slack += lesser(cgd_ladder_spill(d, bucket->key)[(size_t)2 * kept->place + side],
                            books->folded);
        }
        if (books->piece > 0) {
            (void)cgd_add(&slack, omitted_slack(books, allowance == CGD_ALL_OMITTED
                                                           ? CGD_MANY_PIECES
                                                           : missing_pieces(d, bucket, side)));
        }
        /* No figure plus its slack, and no bound on a delta, may overflow. */
        figures->slack[side] = lesser(slack, INT64_MAX - (int64_t)cgd_magnitude(costs[side]));
    }
}

bool cgd_bucket_has_changed(const cgd *d, cgd_record *bucket)
{
    const int64_t *const costs = cgd_costs(bucket);

    for (size_t event = 0; event < d->events.count; event++) {
        if (costs[2 * event + CGD_BASE] != costs[2 * event + CGD_CAND]) {
            return true;
        }
    }
    return false;
}

bool cgd_bucket_has_slack(const cgd *d, cgd_record *bucket)
{
    for (size_t event = 0; event < d->events.count && !d->summary.exact; event++) {
        cgd_figures figures;

        cgd_bucket_figures(d, bucket, event, CGD_KNOWN_PIECES, &figures);
        if (figures.slack[CGD_BASE] != 0 || figures.slack[CGD_CAND] != 0) {
            return true;
        }
    }
    return false;
}

cgd_span cgd_event_name(const cgd *d, size_t event)
{
    return d->events.kept[event].name;
}

void cgd_total(const cgd *d, size_t event, cgd_figures *figures)
{
    const cgd_books *const books = d->events.kept[event].sides;

    set_exact(figures, books[CGD_BASE].total, books[CGD_CAND].total);
}

static int64_t rowless(const cgd_books *books)
{
    return books->omitted + books->folded + books->lost;
}

void cgd_rowless(const cgd *d, size_t event, cgd_figures *figures)
{
    const cgd_books *const books = d->events.kept[event].sides;

    set_exact(figures, rowless(&books[CGD_BASE]), rowless(&books[CGD_CAND]));
}

void cgd_unlisted(const cgd *d, size_t event, cgd_figures *figures)
{
    if (cgd_rows_overlap(d)) {
        set_exact(figures, 0, 0);
    } else {
        cgd_rowless(d, event, figures);
    }
}

void cgd_row_figures(const cgd *d, const cgd_row *row, size_t event, cgd_figures *figures)
{
    cgd_bucket_figures(d, cgd_table_at(&d->table, row->handle), event, CGD_KNOWN_PIECES, figures);
}
