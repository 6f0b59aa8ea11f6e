/* Costs with their bounds. */
#ifndef CGD_ANALYSE_FIGURES_H
#define CGD_ANALYSE_FIGURES_H

#include "base/arith.h"
#include "store/view.h"

void cgd_set_exact(cgd_figures *figures, int64_t base, int64_t cand);

/* Adds to one side's slack, as far as no bound overflows. */
void cgd_widen(cgd_figures *figures, size_t side, int64_t slack);

static inline int64_t cgd_most_cost(const cgd_figures *figures, size_t side)
{
    return figures->cost[side] + figures->slack[side];
}

static inline bool cgd_has_slack(const cgd_figures *figures)
{
    return (figures->slack[CGD_BASE] | figures->slack[CGD_CAND]) != 0;
}

/* The size of the least change that the bounds allow. */
static inline uint64_t cgd_proven_change(const cgd_figures *figures)
{
    const uint64_t change = cgd_magnitude(figures->delta);
    const uint64_t slack = (uint64_t)figures->slack[figures->delta < 0 ? CGD_CAND : CGD_BASE];

    return change > slack ? change - slack : 0;
}

static inline const cgd_books *cgd_books_of(const cgd_view *view, size_t event, size_t side)
{
    return &view->events.kept[event].sides[side];
}

void cgd_total_figures(const cgd_view *view, size_t event, cgd_figures *figures);

static inline bool cgd_has_strays(const cgd_view *view)
{
    const cgd_books *const books = view->events.kept[view->events.lead].sides;

    return (books[CGD_BASE].astray | books[CGD_CAND].astray) != 0;
}

/* For a cost with callees: allows either way for the cost that may lie under other callers than the
 * calls say, and keeps within the total. */
void cgd_allow_for_strays(const cgd_view *view, size_t event, size_t side, cgd_figures *figures);

/* The cost that is in no row. */
void cgd_rowless_figures(const cgd_view *view, size_t event, cgd_figures *figures);

#endif
