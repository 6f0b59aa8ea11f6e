#include "report/phrases.h"

#include "analyse/result.h"
#include "base/arith.h"
#include "base/escape.h"
#include "base/put.h"
#include "base/span.h"
#include "config.h"

/* Growth to this many times the base is shown as a factor. */
#define LEAST_FACTOR UINT64_C(11)

static bool is_scaled(const cgd *d)
{
    return CGD_WITH_CAPTURES && cgd_result(d)->scale != 0;
}

static bool has_slack(const cgd_figures *figures)
{
    return figures->slack[CGD_BASE] != 0 || figures->slack[CGD_CAND] != 0;
}

static bool has_delta(const cgd_line *line, bool is_row)
{
    for (size_t event = 0; event < cgd_result(line->d)->event_count; event++) {
        cgd_figures figures;

        if (is_row) {
            cgd_row_figures(line->d, &line->row, event, &figures);
        } else {
            cgd_unlisted(line->d, event, &figures);
        }
        if (figures.delta != 0) {
            return true;
        }
    }
    return false;
}

static bool is_proven(const cgd_line *line)
{
    cgd_figures figures;

    cgd_row_figures(line->d, &line->row, cgd_result(line->d)->lead_event, &figures);
    return figures.delta > figures.slack[CGD_BASE] || -figures.delta > figures.slack[CGD_CAND];
}

static bool next_row(cgd_line *line)
{
    const cgd_summary *const summary = cgd_result(line->d);

    while (line->shown < line->top) {
        if (!cgd_row_at(line->d, line->passed++, &line->row)) {
            if (summary->exact || line->is_past_proven) {
                break;
            }
            line->is_past_proven = true;
            line->passed = 0;
        } else if ((!is_scaled(line->d) || line->row.significant || summary->options->all) &&
                   (summary->exact || is_proven(line) != line->is_past_proven) &&
                   (line->row.status != CGD_RENAMED || summary->options->all ||
                    has_delta(line, true))) {
            line->shown++;
            return true;
        }
    }
    return false;
}

/* The changed rows that the table leaves out: gives their number, and their summed delta. */
static size_t count_hidden(const cgd_line *last, size_t event, int64_t *delta)
{
    const cgd_summary *const summary = cgd_result(last->d);
    size_t count = cgd_hidden(last->d, 0, event, delta);
    cgd_line line;

    if (summary->rows_overlap) {
        return summary->row_count - (summary->options->all ? 0 : summary->free_renames) -
               last->shown;
    }
    for (cgd_first_line(&line, last->d, last->top); next_row(&line);) {
        cgd_figures figures;

        cgd_row_figures(line.d, &line.row, event, &figures);
        *delta -= figures.delta;
        count -= has_delta(&line, true);
    }
    return count;
}

bool cgd_has_table(cgd_line *line)
{
    return cgd_next_line(line) && (!is_scaled(line->d) || line->kind == CGD_LINE_ROW);
}

void cgd_line_figures(const cgd_line *line, size_t event, cgd_figures *figures)
{
    if (line->kind == CGD_LINE_ROW) {
        cgd_row_figures(line->d, &line->row, event, figures);
        if (is_scaled(line->d)) {
            figures->delta = cgd_row_scaled_delta(line->d, &line->row, event);
        }
        return;
    }
    cgd_unlisted(line->d, event, figures);
    if (line->kind == CGD_LINE_HIDDEN) {
        (void)count_hidden(line, event, &figures->delta);
    }
}

void cgd_first_line(cgd_line *line, cgd *d, size_t top)
{
    line->d = d;
    line->top = top == 0 ? SIZE_MAX : top;
    line->kind = CGD_LINE_HEADING;
    line->shown = line->passed = 0;
    line->is_past_proven = false;
}

bool cgd_next_line(cgd_line *line)
{
    int64_t delta = 0;

    if (line->kind == CGD_LINE_HEADING || line->kind == CGD_LINE_ROW) {
        line->kind = CGD_LINE_ROW;
        if (next_row(line)) {
            return true;
        }
        line->kind = CGD_LINE_HIDDEN;
        if (count_hidden(line, 0, &delta) > 0) {
            return true;
        }
    }
    line->kind =
        line->kind == CGD_LINE_HIDDEN && has_delta(line, false) ? CGD_LINE_UNLISTED : CGD_LINE_END;
    return line->kind == CGD_LINE_UNLISTED;
}

size_t cgd_column_count(const cgd *d)
{
    return CGD_COLUMN_OTHERS + cgd_result(d)->event_count - 1;
}

size_t cgd_column_event(const cgd *d, size_t column)
{
    const size_t lead = cgd_result(d)->lead_event;
    const size_t other = column - CGD_COLUMN_OTHERS;

    return column < CGD_COLUMN_OTHERS ? lead : other + (other >= lead);
}

bool cgd_has_column(const cgd *d, size_t column)
{
    return !cgd_result(d)->is_diff || cgd_column_is_delta(column);
}

void cgd_put_delta(const cgd_sink *sink, const cgd_figures *figures)
{
    cgd_put_change(sink, figures->delta - figures->slack[CGD_BASE]);
    if (has_slack(figures)) {
        cgd_put(sink, "..");
        cgd_put_change(sink, figures->delta + figures->slack[CGD_CAND]);
    }
}

static void put_cost(const cgd_sink *sink, const cgd_figures *figures, size_t side)
{
    if (figures->slack[side] != 0 && figures->cost[side] == 0) {
        cgd_put(sink, "<=");
    } else if (figures->slack[side] != 0) {
        cgd_put_figure(sink, figures->cost[side]);
        cgd_put(sink, "..");
    }
    cgd_put_figure(sink, figures->cost[side] + figures->slack[side]);
}

/* A percentage of next to nothing says little. */
static void put_relative(const cgd_sink *sink, const cgd_figures *figures, uint32_t decimals)
{
    const int64_t base = figures->cost[CGD_BASE];
    const uint64_t halves = cgd_scale((uint64_t)base + (uint64_t)figures->delta, 2, (uint64_t)base);

    if (base == 0) {
        cgd_put(sink, "new");
    } else if (base > 0 && figures->delta > 0 && halves >= 2 * LEAST_FACTOR) {
        cgd_put_figure(sink, (int64_t)(halves / 2 + halves % 2));
        cgd_put(sink, "x");
    } else {
        cgd_put_percent(sink, figures->delta, base, decimals);
    }
}

void cgd_put_cell(const cgd_sink *sink, const cgd_line *line, size_t column)
{
    const cgd_summary *const summary = cgd_result(line->d);
    const bool is_delta = cgd_column_is_delta(column);
    const size_t event = cgd_column_event(line->d, column);
    cgd_figures figures;

    if (line->kind == CGD_LINE_HEADING) {
        cgd_put_safe(sink, is_delta && summary->event_count > 1
                               ? cgd_event_name(line->d, event)
                               : cgd_word_at(is_scaled(line->d) ? "scaled|%|base|cand|"
                                                                : "delta|%|base|cand|",
                                             column));
        return;
    }
    if (line->kind != CGD_LINE_ROW && (!is_delta || summary->rows_overlap || is_scaled(line->d))) {
        return;
    }
    cgd_line_figures(line, event, &figures);
    if (is_delta) {
        cgd_put_delta(sink, &figures);
    } else if (column != CGD_COLUMN_PERCENT) {
        put_cost(sink, &figures, column - CGD_COLUMN_BASE);
    } else if (line->row.status == CGD_ADDED || line->row.status == CGD_REMOVED) {
        cgd_put_span(sink, cgd_word_at(CGD_STATUS_NAMES, line->row.status));
    } else if (!has_slack(&figures) && (figures.cost[CGD_BASE] != 0 || figures.delta != 0)) {
        put_relative(sink, &figures, 1);
    }
}

void cgd_put_label(const cgd_sink *sink, const cgd_line *line)
{
    const cgd_summary *const summary = cgd_result(line->d);
    int64_t delta = 0;

    switch (line->kind) {
    case CGD_LINE_HEADING:
        cgd_put_span(sink,
                     cgd_word_at("function|file:function|file|object|line|", summary->options->by));
        cgd_put(sink, summary->options->inclusive           ? ", with callees"
                      : summary->options->callers.count > 0 ? " that makes the calls"
                                                            : "");
        break;
    case CGD_LINE_ROW:
        cgd_put_row_name(sink, &line->row);
        break;
    case CGD_LINE_HIDDEN:
        cgd_put_count(sink, count_hidden(line, 0, &delta), "more row");
        cgd_put(sink,
                is_scaled(line->d) && line->shown < line->top ? ", all within their noise" : "");
        break;
    default:
        cgd_put(sink, summary->gave_up_figures ? "in no row" : "below the cut-off");
        break;
    }
}

void cgd_put_costs(const cgd_sink *sink, const cgd_figures *figures)
{
    put_cost(sink, figures, CGD_BASE);
    cgd_put(sink, " -> ");
    put_cost(sink, figures, CGD_CAND);
    cgd_put(sink, "  ");
}

void cgd_put_growth(const cgd_sink *sink, const cgd_figures *figures)
{
    if (figures->delta == 0 && !has_slack(figures)) {
        cgd_put(sink, "no change");
        return;
    }
    cgd_put_delta(sink, figures);
    if (figures->cost[CGD_BASE] != 0 && !has_slack(figures)) {
        cgd_put(sink, " (");
        put_relative(sink, figures, 2);
        cgd_put(sink, ")");
    }
}

void cgd_put_gating(const cgd_sink *sink, const cgd *d)
{
    const cgd_options *const options = cgd_result(d)->options;

    cgd_put(sink, "  gated by ");
    cgd_put(sink, options->ignore.count == 0  ? "--focus"
                  : options->focus.count == 0 ? "--ignore"
                                              : "--focus and --ignore");
}

void cgd_put_noise(const cgd_sink *sink, cgd_ratio noise)
{
    cgd_put(sink, " (the noise threshold is ");
    cgd_put_ratio(sink, noise);
    cgd_put(sink, ")");
}

void cgd_put_no_rows(const cgd_sink *sink, cgd *d, const char *ending)
{
    const cgd_summary *const summary = cgd_result(d);
    cgd_line line;

    cgd_first_line(&line, d, 1);
    if (!cgd_next_line(&line) || line.kind == CGD_LINE_UNLISTED ||
        (is_scaled(d) && line.kind != CGD_LINE_ROW)) {
        cgd_put(sink, summary->exact ? "No " : "No listed ");
        cgd_put(sink, summary->options->match.count > 0 || summary->options->callers.count > 0
                          ? "matching "
                          : "");
        cgd_put_span(sink,
                     cgd_word_at("function|function|file|object|line|", summary->options->by));
        cgd_put(sink, is_scaled(d) ? " changed by more than its noise." : " changed in cost.");
        cgd_put(sink, ending);
    }
}

void cgd_put_free_renames(const cgd_sink *sink, const cgd *d, const char *ending)
{
    const cgd_summary *const summary = cgd_result(d);
    const size_t count = summary->free_renames - summary->trifling_moves;

    if (count > 0 && !summary->options->all) {
        cgd_put_count(sink, count, "function");
        cgd_put(sink, count == 1 ? " moved or was" : " moved or were");
        cgd_put(sink, " renamed at no cost (--all lists them).");
        cgd_put(sink, ending);
    }
}
