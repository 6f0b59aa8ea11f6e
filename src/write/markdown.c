#include "write/markdown.h"

#include "base/arith.h"
#include "base/span.h"
#include "text/escape.h"
#include "text/put.h"
#include "write/phrases.h"
#include "write/verdicts.h"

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
            cgd_put_markdown_code(cell, line->row.was);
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

    cgd_first_line(&heading, d, style->top);
    line = heading;
    if (!cgd_next_line(&line)) {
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
        cgd_write_note(d, note, sink);
        cgd_put(sink, ".\n\n");
    }
}

void cgd_put_markdown_details(cgd *d, const cgd_style *style, const cgd_sink *sink, size_t budget)
{
    cgd_meter meter;

    put_verdicts(d, cgd_meter_begin(&meter, sink));
    put_rows_and_notes(d, style, &meter, budget);
}

static void put_total(const cgd *d, const cgd_sink *sink, size_t event, bool with_costs)
{
    cgd_figures total;

    cgd_total(d, event, &total);
    cgd_put_markdown_code(sink, cgd_event_name(d, event));
    cgd_put(sink, " ");
    if (with_costs && !cgd_result(d)->is_diff) {
        cgd_put_costs(sink, &total);
    }
    cgd_put_growth(sink, &total);
    cgd_put(sink, "\n");
}

void cgd_write_markdown(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    const cgd_summary *const summary = cgd_result(d);
    cgd_verdict first = {0};
    cgd_meter meter;

    sink = cgd_meter_begin(&meter, sink);
    cgd_put(sink, "### ");
    if (cgd_next_verdict(d, &first)) {
        cgd_put_span(sink, cgd_word_at("Passed: |Undecided: |Failed: |", summary->outcome));
    }
    put_total(d, sink, summary->lead_event, false);
    cgd_put(sink, "\n");
    put_verdicts(d, sink);
    for (size_t event = 0; event < summary->event_count; event++) {
        cgd_put(sink, summary->event_count > 1 ? "- " : "");
        put_total(d, sink, event, true);
    }
    cgd_put(sink, summary->significant || summary->outcome != CGD_PASSED ? "\n<details open>"
                                                                         : "\n<details>");
    cgd_put(sink, "<summary>What changed</summary>\n\n");
    put_rows_and_notes(d, style, &meter, CGD_MARKDOWN_BUDGET);
    cgd_put(sink, "</details>\n");
}
