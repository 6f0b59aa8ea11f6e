#include "analyse/figures.h"

#include "base/arith.h"
#include "config.h"

void cgd_set_exact(cgd_figures *figures, int64_t base, int64_t cand)
{
    figures->cost[CGD_BASE] = base;
    figures->cost[CGD_CAND] = cand;
    figures->slack[CGD_BASE] = figures->slack[CGD_CAND] = 0;
    figures->delta = cand - base;
}

void cgd_widen(cgd_figures *figures, size_t side, int64_t slack)
{
    const int64_t room =
        INT64_MAX - (int64_t)cgd_magnitude(figures->cost[side]) - figures->slack[side];

    if (slack > 0) {
        figures->slack[side] += slack < room ? slack : room;
    }
}

void cgd_total_figures(const cgd_view *view, size_t event, cgd_figures *figures)
{
    const cgd_books *const books = view->events.kept[event].sides;

    cgd_set_exact(figures, books[CGD_BASE].total, books[CGD_CAND].total);
    if (CGD_WITH_CAPTURES) {
        cgd_widen(figures, CGD_BASE, books[CGD_BASE].doubt);
        cgd_widen(figures, CGD_CAND, books[CGD_CAND].doubt);
    }
}

void cgd_allow_for_strays(const cgd_view *view, size_t event, size_t side, cgd_figures *figures)
{
    const cgd_books *const books = cgd_books_of(view, event, side);
    const int64_t total = cgd_clamped_sum(books->total, books->doubt);
    const int64_t most = cgd_clamped_sum(cgd_most_cost(figures, side), books->astray);

    figures->cost[side] =
        figures->cost[side] > books->astray ? figures->cost[side] - books->astray : 0;
    figures->slack[side] = 0;
    cgd_widen(figures, side, (most < total ? most : total) - figures->cost[side]);
}

static int64_t rowless(const cgd_books *books)
{
    return books->folded + (CGD_WITH_VALGRIND ? books->omitted + books->lost : 0);
}

void cgd_rowless_figures(const cgd_view *view, size_t event, cgd_figures *figures)
{
    const cgd_books *const books = view->events.kept[event].sides;

    cgd_set_exact(figures, rowless(&books[CGD_BASE]), rowless(&books[CGD_CAND]));
}
