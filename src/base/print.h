/* The formatter. A directive is '%' and one letter, and its argument must have just this type:
 *
 *     %s  const char *           our own text          %S  cgd_span
 *     %t  const char *           other people's text,  %T  cgd_span
 *                                made safe
 *     %q  const char *           the same, quoted,     %Q  cgd_span
 *                                and cut if very long
 *     %j  const char *           a JSON string         %J  cgd_span; null for NULL text
 *     %u  size_t                 1234
 *     %d  int64_t                -1234
 *     %f  int64_t                -1,234
 *     %n  size_t, const char *   1 row, 2 rows
 *     %r  cgd_ratio              0.2%
 *
 * A cost is written from a const cgd_figures *, so that a bound is never shown as exact:
 *
 *     %B  the base's             1,200           1,200..1,300   <=100
 *     %C  the candidate's
 *     %D  the change             +300            +200..+300
 *     %P  as a share of the base +25.0%   12x    nothing, for bounds or a base of 0
 *     %G  both                   +300 (+25.00%)  no change
 *
 * %q, %Q, %D and %G write marks (base/put.h), so they need an escaper on their way. */
#ifndef CGD_BASE_PRINT_H
#define CGD_BASE_PRINT_H

#include <stdarg.h>

#include "base/put.h"

void cgd_print(const cgd_sink *sink, const char *format, ...);
void cgd_print_list(const cgd_sink *sink, const char *format, va_list *arguments);

/* How many columns that would take. */
size_t cgd_print_width(const char *format, ...);

/* %Q, %B or %C, %D, %P and %G. The smallest text report calls these, and so needs no formatter. */
void cgd_put_quoted(const cgd_sink *sink, cgd_span text);
void cgd_put_cost(const cgd_sink *sink, const cgd_figures *figures, cgd_side side);
void cgd_put_change(const cgd_sink *sink, const cgd_figures *figures);
void cgd_put_share(const cgd_sink *sink, const cgd_figures *figures, size_t places);
void cgd_put_growth(const cgd_sink *sink, const cgd_figures *figures);

static inline bool cgd_has_bounds(const cgd_figures *figures)
{
    return figures->slack[CGD_BASE] != 0 || figures->slack[CGD_CAND] != 0;
}

static inline bool cgd_has_share(const cgd_figures *figures)
{
    return figures->cost[CGD_BASE] != 0 && !cgd_has_bounds(figures);
}

static inline bool cgd_is_level(const cgd_figures *figures)
{
    return figures->delta == 0 && !cgd_has_bounds(figures);
}

/* The mark for a change's colour. */
static inline const char *cgd_colour_of(int64_t delta)
{
    return delta > 0 ? CGD_RED : delta < 0 ? CGD_GREEN : "";
}

#endif
