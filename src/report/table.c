#include "report/table.h"

#include "analyse/result.h"
#include "base/arith.h"
#include "base/span.h"
#include "report/notes.h"

static bool is_scaled(const cgd_page *page)
{
    return CGD_WITH_CAPTURES && page->summary->scale != 0;
}

static bool has_delta(const cgd_line *line, bool is_row)
{
    for (size_t event = 0; event < line->page->summary->event_count; event++) {
        cgd_figures figures;

        if (is_row) {
            cgd_row_figures(line->page->d, &line->row, event, &figures);
        } else {
            cgd_unlisted(line->page->d, event, &figures);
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

    cgd_row_figures(line->page->d, &line->row, line->page->summary->lead_event, &figures);
    return figures.delta > figures.slack[CGD_BASE] || -figures.delta > figures.slack[CGD_CAND];
}

/* With --inclusive, every frame from the program's start down to the culprit has the same change,
 * and those of the run-time tell nothing. */
static bool is_outer_frame(const cgd_line *line)
{
    const cgd_summary *const summary = line->page->summary;
    cgd_figures figures;
    cgd_figures total;

    if (!CGD_WITH_CAUSES || !summary->options->inclusive || line->row.status != CGD_CHANGED) {
        return false;
    }
    cgd_row_figures(line->page->d, &line->row, summary->lead_event, &figures);
    cgd_total(line->page->d, summary->lead_event, &total);
    return line->row.object.text != NULL /* it has no name */
               ? figures.cost[CGD_CAND] == total.cost[CGD_CAND]
               : figures.cost[CGD_CAND] > total.cost[CGD_CAND] / 2 && cgd_is_start_up(&line->row);
}

static bool is_worth_a_line(const cgd_line *line)
{
    return (!is_scaled(line->page) || line->row.significant) && !is_outer_frame(line) &&
           (!CGD_WITH_NAMES || line->row.status != CGD_RENAMED || has_delta(line, true));
}

static bool next_row(cgd_line *line)
{
    const cgd_summary *const summary = line->page->summary;

    while (line->shown < line->top) {
        if (!cgd_row_at(line->page->d, line->passed++, &line->row)) {
            if (summary->exact || line->is_past_proven) {
                break;
            }
            line->is_past_proven = true;
            line->passed = 0;
        } else if ((summary->exact || is_proven(line) != line->is_past_proven) &&
                   (summary->options->all || is_worth_a_line(line))) {
            line->shown++;
            return true;
        }
    }
    return false;
}

void cgd_first_line(cgd_line *line, const cgd_page *page)
{
    line->page = page;
    line->top = page->top;
    line->kind = CGD_LINE_HEADING;
    line->shown = line->passed = 0;
    line->is_past_proven = false;
}

/* The changed rows that the table leaves out: gives their number, and their summed delta. It walks
 * the rows again with the line itself, which is past them, and ends where it was. */
static size_t count_hidden(cgd_line *line, size_t event, int64_t *delta)
{
    const cgd_summary *const summary = line->page->summary;
    size_t count = cgd_hidden(line->page->d, 0, event, delta);

    if (CGD_WITH_CAUSES && summary->rows_overlap) {
        return summary->row_count - (summary->options->all ? 0 : summary->free_renames) -
               line->shown;
    }
    line->shown = line->passed = 0;
    for (line->is_past_proven = false; next_row(line);) {
        cgd_figures figures;

        cgd_row_figures(line->page->d, &line->row, event, &figures);
        *delta -= figures.delta;
        count -= has_delta(line, true);
    }
    return count;
}

bool cgd_next_line(cgd_line *line)
{
    if (line->kind == CGD_LINE_HEADING || line->kind == CGD_LINE_ROW) {
        line->kind = CGD_LINE_ROW;
        if (next_row(line)) {
            return true;
        }
        line->kind = CGD_LINE_HIDDEN;
        line->hidden = count_hidden(line, line->page->summary->lead_event, &line->hidden_delta);
        if (line->hidden > 0) {
            return true;
        }
    }
    line->kind =
        line->kind == CGD_LINE_HIDDEN && has_delta(line, false) ? CGD_LINE_UNLISTED : CGD_LINE_END;
    return line->kind == CGD_LINE_UNLISTED;
}

bool cgd_has_table(cgd_line *line, const cgd_page *page)
{
    cgd_first_line(line, page);
    return cgd_next_line(line) && (!is_scaled(page) || line->kind == CGD_LINE_ROW);
}

static void line_figures(cgd_line *line, size_t event, cgd_figures *figures)
{
    if (line->kind == CGD_LINE_ROW) {
        cgd_row_figures(line->page->d, &line->row, event, figures);
        if (is_scaled(line->page)) {
            figures->delta = cgd_row_scaled_delta(line->page->d, &line->row, event);
        }
        return;
    }
    cgd_unlisted(line->page->d, event, figures);
    if (line->kind == CGD_LINE_HIDDEN) {
        figures->delta = line->hidden_delta;
        if (event != line->page->summary->lead_event) {
            (void)count_hidden(line, event, &figures->delta);
        }
        figures->cost[CGD_CAND] = figures->delta; /* shown only where there is no base */
    }
}

int64_t cgd_line_change(cgd_line *line)
{
    cgd_figures figures;

    if (line->kind != CGD_LINE_ROW) {
        return 0;
    }
    line_figures(line, line->page->summary->lead_event, &figures);
    return figures.delta;
}

size_t cgd_next_column(const cgd_page *page, size_t column)
{
    const size_t lead_columns = page->summary->is_diff    ? CGD_COLUMN_SHARE
                                : page->summary->is_alone ? CGD_COLUMN_BASE
                                                          : CGD_COLUMN_OTHERS;

    column = column < lead_columns ? column : cgd_larger(column, CGD_COLUMN_OTHERS);
    return column + 1 < CGD_COLUMN_OTHERS + page->summary->event_count ? column : SIZE_MAX;
}

/* A change's share of the row's base; or with no base, the row's share of the total. */
static void put_row_share(const cgd_sink *sink, const cgd_line *line, const cgd_figures *figures)
{
    const cgd_page *const page = line->page;

    if (CGD_WITH_LIMITS && page->summary->is_alone) {
        cgd_figures total;

        cgd_total(page->d, page->summary->lead_event, &total);
        if (total.delta > 0 && figures->delta >= 0 && !cgd_has_bounds(figures)) {
            cgd_put_percent(sink, (uint64_t)figures->delta, (uint64_t)total.delta, 1);
        }
    } else if (line->row.status == CGD_ADDED || line->row.status == CGD_REMOVED) {
        cgd_put_span(sink, cgd_word_at(CGD_STATUS_NAMES, line->row.status));
    } else if (cgd_has_share(figures)) {
        cgd_put_share(sink, figures, 1);
    } else if (figures->delta != 0 && !cgd_has_bounds(figures)) {
        cgd_put(sink, "new");
    }
}

void cgd_put_cell(const cgd_sink *sink, cgd_line *line, size_t column)
{
    const cgd_page *const page = line->page;
    const cgd_summary *const summary = page->summary;
    const bool is_change = column == CGD_COLUMN_CHANGE || column >= CGD_COLUMN_OTHERS;
    const size_t other = column - CGD_COLUMN_OTHERS;
    const size_t event =
        column < CGD_COLUMN_OTHERS ? summary->lead_event : other + (other >= summary->lead_event);
    cgd_figures figures;

    if (line->kind == CGD_LINE_HEADING && is_change &&
        (summary->event_count > 1 || summary->is_alone)) {
        cgd_put_event(sink, page, event);
    } else if (line->kind == CGD_LINE_HEADING) {
        cgd_put_span(sink, is_change && is_scaled(page)
                               ? cgd_span_of("scaled")
                               : cgd_word_at("change|%|base|candidate|", column));
    } else if (line->kind == CGD_LINE_ROW ||
               (is_change && !summary->rows_overlap && !is_scaled(page))) {
        line_figures(line, event, &figures);
        if (column == CGD_COLUMN_SHARE) {
            put_row_share(sink, line, &figures);
        } else if (is_change && !summary->is_alone) {
            cgd_put_change(sink, &figures);
        } else {
            cgd_put_cost(sink, &figures, column == CGD_COLUMN_BASE ? CGD_BASE : CGD_CAND);
        }
    }
}

/* "a.c:12 ", or "a.c:12 (was 10) ". */
static void put_line_place(const cgd_sink *sink, const cgd_page *page, const cgd_row *row)
{
    const size_t base = row->line[CGD_BASE];
    const size_t cand = row->line[CGD_CAND];
    const cgd_span file = row->file.text != NULL ? row->file : cgd_span_of("???");

    if ((base | cand) != 0 || !cgd_is(file, "???")) {
        cgd_put_place(sink, cgd_path_for_people(page, file), cand != 0 ? cand : base, 0);
        cgd_print(sink, base != 0 && cand != 0 && base != cand ? " (was %u) " : " ", base);
    }
}

void cgd_put_label(const cgd_sink *sink, cgd_line *line, size_t width)
{
    const cgd_page *const page = line->page;
    const cgd_options *const options = page->summary->options;

    if (line->kind == CGD_LINE_HEADING) {
        cgd_put_span(sink, cgd_word_at("function|file:function|file|object|line|", options->by));
        cgd_put(sink, !CGD_WITH_CAUSES             ? ""
                      : options->inclusive         ? ", with callees"
                      : options->callers.count > 0 ? " that makes the calls"
                                                   : "");
    } else if (line->kind == CGD_LINE_ROW) {
        if (CGD_WITH_CAUSES && options->by == CGD_BY_LINE) {
            cgd_meter place;

            put_line_place(cgd_meter_begin(&place, sink), page, &line->row);
            width -= cgd_smaller(place.width, width / 2);
        }
        cgd_put_name(sink, page, &line->row, width);
    } else if (line->kind == CGD_LINE_HIDDEN) {
        cgd_put_count(sink, line->hidden, "more row");
        cgd_put(sink, is_scaled(page) && line->shown < line->top ? ", all within their noise" : "");
    } else {
        cgd_put(sink, page->summary->gave_up_figures ? "in no row" : "below the cut-off");
    }
}

void cgd_put_remarks(const cgd_sink *sink, cgd_line *line, const char *after)
{
    const cgd_page *const page = line->page;
    const cgd_summary *const summary = page->summary;
    const cgd_options *const options = summary->options;
    const size_t renames = summary->free_renames - summary->trifling_moves;

    if (!summary->is_alone && (!cgd_has_table(line, page) || line->kind == CGD_LINE_UNLISTED)) {
        cgd_put(sink, summary->exact ? "No " : "No listed ");
        cgd_put(sink, CGD_WITH_CAUSES && options->match.count + options->callers.count > 0
                          ? "matching "
                          : "");
        cgd_put_span(sink, cgd_word_at("function|function|file|object|line|", options->by));
        cgd_put(sink, is_scaled(page) ? " changed by more than its noise." : " changed in cost.");
        cgd_put(sink, after);
    }
    if (CGD_WITH_NAMES && renames > 0 && !options->all) {
        cgd_print(sink, "%n moved or %s renamed at no cost (--all lists them).%s", renames,
                  "function", renames == 1 ? "was" : "were", after);
    }
    cgd_put_notes(sink, page, false, "note: ", after);
}
