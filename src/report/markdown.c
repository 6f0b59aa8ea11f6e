#include "report/markdown.h"

#include "base/arith.h"
#include "base/escape.h"
#include "base/put.h"
#include "base/span.h"
#include "report/notes.h"
#include "report/phrases.h"
#include "report/verdicts.h"
#include "report/why.h"

#define WIDEST_NAME 160U
#define MOST_VERDICTS 10U

/* Counts the backticks in a name, so that its fence can be longer than any run of them. */
static void count_backticks(void *context, const char *text, size_t length)
{
    for (size_t at = 0; at < length; at++) {
        *(size_t *)context += text[at] == '`';
    }
}

/* Inside a code span nothing is Markdown, HTML, a link or a mention. */
static void put_name(const cgd_sink *sink, const cgd_row *row)
{
    size_t backticks = 0;
    const cgd_sink counter = {count_backticks, &backticks};
    cgd_meter measured;
    cgd_meter meter;

    cgd_put_row_name(cgd_meter_begin(&measured, NULL), row);
    meter = measured;
    cgd_put_row_name(cgd_meter_fit(&meter, &counter, WIDEST_NAME), row);
    /* Parsers give up on very long fences, so a name that is full of backticks is cut harder. */
    const size_t width = backticks > 30 ? 30 : WIDEST_NAME;

    backticks = cgd_smaller(backticks, width);
    cgd_put_repeated(sink, '`', backticks + 1);
    cgd_put_repeated(sink, ' ', backticks > 0 || measured.width == 0);
    meter = measured;
    cgd_put_row_name(cgd_meter_fit(&meter, sink, width), row);
    cgd_put_repeated(sink, ' ', backticks > 0);
    cgd_put_repeated(sink, '`', backticks + 1);
}

void cgd_put_markdown_code(const cgd_sink *sink, cgd_span text)
{
    cgd_row row = {0};

    row.name = text;
    put_name(sink, &row);
}

static void put_old_name(const cgd_sink *sink, const cgd_row *row)
{
    cgd_row old = {.name = row->was, .brevity = {row->brevity[1], 0}};

    if (row->function.length == row->name.length) {
        old.function = row->was;
    }
    put_name(sink, &old);
}

/* The rows down to a hundredth of all change, but at least one. */
static size_t count_telling_rows(cgd *d, size_t top)
{
    const cgd_summary *const summary = cgd_result(d);
    size_t count = 0;
    cgd_row row;

    for (; count < top && cgd_row_at(d, count, &row); count++) {
        cgd_figures figures;

        cgd_row_figures(d, &row, summary->lead_event, &figures);
        if (count > 0 &&
            cgd_compare_share(cgd_magnitude(figures.delta), CGD_PERCENT, summary->all_change) < 0) {
            return count;
        }
    }
    return top;
}

static void put_heading_cell(const cgd_sink *cell, const cgd_line *line, size_t column)
{
    const cgd_summary *const summary = cgd_result(line->d);

    if (cgd_column_is_delta(column) && summary->event_count > 1) {
        cgd_put_markdown_code(cell, cgd_event_name(line->d, cgd_column_event(line->d, column)));
    } else {
        cgd_put_cell(cell, line, column);
    }
}

static void put_line(const cgd_sink *sink, const cgd_line *line)
{
    cgd_escaper escaper;
    const cgd_sink *const cell = cgd_escape_table_cell(&escaper, sink);

    for (size_t column = 0; column < cgd_column_count(line->d); column++) {
        if (cgd_has_column(line->d, column)) {
            cgd_put(sink, "| ");
            (line->kind == CGD_LINE_HEADING ? put_heading_cell : cgd_put_cell)(cell, line, column);
            cgd_put(sink, " ");
        }
    }
    cgd_put(sink, "| ");
    if (line->kind != CGD_LINE_ROW) {
        cgd_put_label(sink, line);
    } else {
        put_name(cell, &line->row);
        if (line->row.was.text != NULL) {
            cgd_put(sink, " (was ");
            put_old_name(cell, &line->row);
            cgd_put(sink, ")");
        }
    }
    cgd_put(sink, " |\n");
}

static void put_table(cgd *d, const cgd_style *style, const cgd_meter *meter, size_t budget)
{
    const cgd_sink *const sink = &meter->sink;
    cgd_line heading;
    cgd_line line;

    cgd_first_line(&heading, d,
                   style->folds_trifles && style->top != 0 && cgd_result(d)->scale == 0
                       ? count_telling_rows(d, style->top)
                       : style->top);
    line = heading;
    if (!cgd_has_table(&line)) {
        return;
    }
    put_line(sink, &heading);
    for (size_t column = 0; column < cgd_column_count(d); column++) {
        cgd_put(sink, cgd_has_column(d, column) ? "|--:" : "");
    }
    cgd_put(sink, "|:--|\n");
    do {
        put_line(sink, &line);
        line.top = meter->bytes > budget ? line.shown : line.top;
    } while (cgd_next_line(&line));
    cgd_put(sink,
            meter->bytes > budget ? "\nRows were left out to keep this comment short.\n\n" : "\n");
}

static void put_verdicts(cgd *d, const cgd_sink *sink)
{
    const cgd_verdict_style lines = {"- **Failed:** ", "- **Undecided:** ", put_name,
                                     MOST_VERDICTS};

    cgd_put_verdicts(sink, d, &lines);
    cgd_put(sink, cgd_result(d)->outcome != CGD_PASSED ? "\n" : "");
}

static void put_rows_and_notes(cgd *d, const cgd_style *style, const cgd_meter *meter,
                               size_t budget)
{
    const cgd_sink *const sink = &meter->sink;

    put_table(d, style, meter, budget);
    cgd_put_no_rows(sink, d, "\n\n");
    cgd_put_free_renames(sink, d, "\n\n");
    for (size_t note = 0; note < cgd_result(d)->note_count; note++) {
        cgd_put(sink, "Note: ");
        cgd_put_note(sink, d, note, cgd_put_markdown_code);
        cgd_put(sink, ".\n\n");
    }
}

static void put_causes(cgd *d, const cgd_style *style, const cgd_sink *sink, size_t budget)
{
    const cgd_why_style dress = {"**Why**\n", {"- ", "  - "}, "\n", put_name, false};

    if (CGD_WITH_CAUSES) {
        cgd_put_why(sink, d, style, &dress, budget / 4);
    }
}

void cgd_put_markdown_details(cgd *d, const cgd_style *style, const cgd_sink *sink, size_t budget)
{
    cgd_meter meter;

    cgd_choose_names(d, style);
    put_verdicts(d, cgd_meter_begin(&meter, sink));
    put_causes(d, style, &meter.sink, budget);
    put_rows_and_notes(d, style, &meter, budget);
}

static void put_total(const cgd *d, const cgd_sink *sink, size_t event, bool is_gated,
                      bool with_costs)
{
    cgd_figures total;

    if (is_gated) {
        cgd_gated_total(d, event, &total);
    } else {
        cgd_total(d, event, &total);
    }
    cgd_put_markdown_code(sink, cgd_event_name(d, event));
    cgd_put(sink, " ");
    if (with_costs && !cgd_result(d)->is_diff) {
        cgd_put_costs(sink, &total);
    }
    cgd_put_growth(sink, &total);
    if (is_gated) {
        cgd_put_gating(sink, d);
    }
    cgd_put(sink, "\n");
}

void cgd_write_markdown(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    const cgd_summary *const summary = cgd_result(d);
    const bool is_open = summary->significant || summary->outcome != CGD_PASSED;
    cgd_ratio noise = summary->noise;
    cgd_verdict first = {0};
    cgd_figures total;
    cgd_meter meter;

    sink = cgd_meter_begin(&meter, sink);
    cgd_choose_names(d, style);
    cgd_put(sink, "### ");
    if (cgd_next_verdict(d, &first)) {
        cgd_put_span(sink, cgd_word_at("Passed: |Undecided: |Failed: |", summary->outcome));
    }
    put_total(d, sink, summary->lead_event, summary->is_gated, false);
    cgd_put(sink, "\n");
    put_verdicts(d, sink);
    for (size_t event = 0; event < summary->event_count; event++) {
        cgd_put(sink, summary->event_count > 1 || summary->is_gated ? "- " : "");
        put_total(d, sink, event, false, true);
        if (summary->is_gated) {
            cgd_put(sink, "- ");
            put_total(d, sink, event, true, true);
        }
    }
    cgd_put(sink, "\n");
    if (is_open) {
        put_causes(d, style, sink, CGD_MARKDOWN_BUDGET);
    }
    cgd_put(sink, is_open ? "<details open>" : "<details>");
    cgd_put(sink, "<summary>What changed");
    cgd_gated_total(d, summary->lead_event, &total);
    /* The threshold kept a limit, or is why this is folded. */
    if (cgd_passed_as_noise(d, &noise) || (!is_open && total.delta != 0)) {
        cgd_put_noise(sink, noise);
    }
    cgd_put(sink, "</summary>\n\n");
    if (!is_open) {
        put_causes(d, style, sink, CGD_MARKDOWN_BUDGET);
    }
    put_rows_and_notes(d, style, &meter, CGD_MARKDOWN_BUDGET);
    cgd_put(sink, "</details>\n");
}
