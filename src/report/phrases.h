/* The words and figures that the formats for people have in common. All are safe on a terminal. */
#ifndef CGD_REPORT_PHRASES_H
#define CGD_REPORT_PHRASES_H

#include "config.h"
#include "report/names.h"

#define CGD_BY_NAMES "function|file-function|file|object|line|"
#define CGD_STATUS_NAMES "changed|added|removed|renamed|uncertain|unchanged|"

/* A table's columns of figures. The lead event has the first four, and each other event a delta. */
enum { CGD_COLUMN_DELTA, CGD_COLUMN_PERCENT, CGD_COLUMN_BASE, CGD_COLUMN_CAND, CGD_COLUMN_OTHERS };

/* One line of a table. */
typedef enum {
    CGD_LINE_HEADING,
    CGD_LINE_ROW,
    CGD_LINE_HIDDEN,
    CGD_LINE_UNLISTED,
    CGD_LINE_END
} cgd_line_kind;

typedef struct {
    cgd *d;
    size_t top;
    cgd_line_kind kind;
    cgd_row row;
    size_t shown;        /* rows so far */
    size_t passed;       /* the place of the next row to try */
    bool is_past_proven; /* the rows whose bounds span 0 have begun */
} cgd_line;

/* Starts at the heading. Proven changes come first. Renames at no cost are folded away, unless the
 * options ask for all. */
void cgd_first_line(cgd_line *line, cgd *d, size_t top);
bool cgd_next_line(cgd_line *line);

/* Whether anything worth a table follows the heading. Moves `line` on from it. */
bool cgd_has_table(cgd_line *line);

/* For samples, a row's delta is the scaled one. */
void cgd_line_figures(const cgd_line *line, size_t event, cgd_figures *figures);

size_t cgd_column_count(const cgd *d);
size_t cgd_column_event(const cgd *d, size_t column);

static inline bool cgd_column_is_delta(size_t column)
{
    return column == CGD_COLUMN_DELTA || column >= CGD_COLUMN_OTHERS;
}

/* False for the columns that a ready-made diff has no figures for. */
bool cgd_has_column(const cgd *d, size_t column);

void cgd_put_cell(const cgd_sink *sink, const cgd_line *line, size_t column);

/* What stands in the last column: a row's name, or what the line is. */
void cgd_put_label(const cgd_sink *sink, const cgd_line *line);

/* "+264", or "+216..+356" with slack. */
void cgd_put_delta(const cgd_sink *sink, const cgd_figures *figures);

/* "2,178,146 -> 2,178,777  ", and "+631 (+0.03%)". */
void cgd_put_costs(const cgd_sink *sink, const cgd_figures *figures);
void cgd_put_growth(const cgd_sink *sink, const cgd_figures *figures);

/* "  gated by --focus" */
void cgd_put_gating(const cgd_sink *sink, const cgd *d);

/* " (the noise threshold is 0.2%)" */
void cgd_put_noise(const cgd_sink *sink, cgd_ratio noise);

/* Sentences that follow a table. Each is written only if it is true, with `ending` after it. */
void cgd_put_no_rows(const cgd_sink *sink, cgd *d, const char *ending);
void cgd_put_free_renames(const cgd_sink *sink, const cgd *d, const char *ending);

#endif
