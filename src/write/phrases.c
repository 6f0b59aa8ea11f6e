#include "write/phrases.h"

#include "base/span.h"
#include "text/escape.h"
#include "text/put.h"

static bool has_slack(const cgd_figures *figures)
{
    return figures->slack[CGD_BASE] != 0 || figures->slack[CGD_CAND] != 0;
}

static void line_figures(const cgd_line *line, size_t event, cgd_figures *figures)
{
    if (line->kind == CGD_LINE_ROW) {
        cgd_row_figures(line->d, &line->row, event, figures);
        return;
    }
    cgd_unlisted(line->d, event, figures);
    if (line->kind == CGD_LINE_HIDDEN) {
        (void)cgd_hidden(line->d, line->passed, event, &figures->delta);
    }
}

static bool has_delta(const cgd_line *line)
{
    for (size_t event = 0; event < cgd_result(line->d)->event_count; event++) {
        cgd_figures figures;

        line_figures(line, event, &figures);
        if (figures.delta != 0) {
            return true;
        }
    }
    return false;
}

static size_t count_hidden(const cgd_line *line)
{
    const cgd_summary *const summary = cgd_result(line->d);
    int64_t delta = 0;

    if (summary->rows_overlap) {
        const size_t folded = summary->options->all ? 0 : summary->free_renames;

        return summary->row_count - folded - line->shown;
    }
    return cgd_hidden(line->d, line->passed, summary->lead_event, &delta);
}

void cgd_first_line(cgd_line *line, cgd *d, size_t top)
{
    line->d = d;
    line->top = top == 0 ? SIZE_MAX : top;
    line->kind = CGD_LINE_HEADING;
    line->shown = line->passed = 0;
}

bool cgd_next_line(cgd_line *line)
{
    if (line->kind <= CGD_LINE_ROW) {
        line->kind = CGD_LINE_ROW;
        while (line->shown < line->top && cgd_row_at(line->d, line->passed, &line->row)) {
            line->passed++;
            if (line->row.status != CGD_RENAMED || cgd_result(line->d)->options->all ||
                has_delta(line)) {
                line->shown++;
                return true;
            }
        }
    }
    line->kind++;
    if (line->kind == CGD_LINE_HIDDEN && count_hidden(line) == 0) {
        line->kind++;
    }
    return line->kind == CGD_LINE_HIDDEN || (line->kind == CGD_LINE_UNLISTED && has_delta(line));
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

void cgd_put_cell(const cgd_sink *sink, const cgd_line *line, size_t column)
{
    const cgd_summary *const summary = cgd_result(line->d);
    const bool is_delta = cgd_column_is_delta(column);
    const size_t event = cgd_column_event(line->d, column);
    cgd_figures figures;

    if (line->kind == CGD_LINE_HEADING) {
        cgd_put_safe(sink, is_delta && summary->event_count > 1
                               ? cgd_event_name(line->d, event)
                               : cgd_word_at("delta|%|base|cand|", column));
        return;
    }
    if (line->kind != CGD_LINE_ROW && (!is_delta || summary->rows_overlap)) {
        return;
    }
    line_figures(line, event, &figures);
    if (is_delta) {
        cgd_put_delta(sink, &figures);
    } else if (column != CGD_COLUMN_PERCENT) {
        put_cost(sink, &figures, column - CGD_COLUMN_BASE);
    } else if (line->row.status == CGD_ADDED || line->row.status == CGD_REMOVED) {
        cgd_put_span(sink, cgd_word_at(CGD_STATUS_NAMES, line->row.status));
    } else if (!has_slack(&figures) && figures.cost[CGD_BASE] != 0) {
        cgd_put_percent(sink, figures.delta, figures.cost[CGD_BASE], 1);
    }
}

void cgd_put_row_name(const cgd_sink *sink, const cgd_row *row)
{
    cgd_put_safe(sink, row->name.text != NULL ? row->name : cgd_span_of("(name dropped)"));
    cgd_put(sink, row->shortened ? "..." : "");
    if (row->object.text != NULL && !cgd_is(row->object, "???")) {
        cgd_put(sink, " [");
        cgd_put_safe(sink, row->object);
        cgd_put(sink, "]");
    }
}

void cgd_put_label(const cgd_sink *sink, const cgd_line *line)
{
    const cgd_summary *const summary = cgd_result(line->d);

    switch (line->kind) {
    case CGD_LINE_HEADING:
        cgd_put_span(sink,
                     cgd_word_at("function|file:function|file|object|", summary->options->by));
        cgd_put(sink, summary->options->inclusive         ? ", with callees"
                      : summary->options->callers != NULL ? " that makes the calls"
                                                          : "");
        break;
    case CGD_LINE_ROW:
        cgd_put_row_name(sink, &line->row);
        break;
    case CGD_LINE_HIDDEN:
        cgd_put_count(sink, count_hidden(line), "more row");
        break;
    default:
        cgd_put(sink, summary->gave_up_figures ? "in no row" : "below the cut-off");
        break;
    }
}

void cgd_put_costs(const cgd_sink *sink, const cgd_figures *figures)
{
    cgd_put_figure(sink, figures->cost[CGD_BASE]);
    cgd_put(sink, " -> ");
    cgd_put_figure(sink, figures->cost[CGD_CAND]);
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
        cgd_put_percent(sink, figures->delta, figures->cost[CGD_BASE], 2);
        cgd_put(sink, ")");
    }
}

void cgd_put_no_rows(const cgd_sink *sink, cgd *d, const char *ending)
{
    const cgd_summary *const summary = cgd_result(d);
    cgd_line line;

    cgd_first_line(&line, d, 1);
    if (!cgd_next_line(&line) || line.kind == CGD_LINE_UNLISTED) {
        cgd_put(sink, summary->exact ? "No " : "No listed ");
        cgd_put(sink, summary->options->match != NULL || summary->options->callers != NULL
                          ? "matching "
                          : "");
        cgd_put_span(sink, cgd_word_at("function|function|file|object|", summary->options->by));
        cgd_put(sink, " changed in cost.");
        cgd_put(sink, ending);
    }
}

void cgd_put_free_renames(const cgd_sink *sink, const cgd *d, const char *ending)
{
    const cgd_summary *const summary = cgd_result(d);

    if (summary->free_renames > 0 && !summary->options->all) {
        cgd_put_count(sink, summary->free_renames, "function");
        cgd_put(sink, summary->free_renames == 1 ? " moved or was" : " moved or were");
        cgd_put(sink, " renamed at no cost (--all lists them).");
        cgd_put(sink, ending);
    }
}
