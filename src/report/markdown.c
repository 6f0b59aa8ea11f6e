/* A pull-request comment or a job summary, in GitHub's Markdown: the verdict, and the rest folded.
 * Inside a code span nothing is Markdown, HTML, a link or a mention, so names stand in those. */
#include "base/escape.h"
#include "base/span.h"
#include "report/findings.h"
#include "report/report.h"
#include "report/summary.h"
#include "report/table.h"
#include "report/verdicts.h"
#include "report/writers.h"

/* GitHub takes 65,536 bytes. No part or row is begun past these marks, which leaves room for the
 * closing lines and for a bot's own. */
#define TABLE_MARK 35000U
#define LAST_MARK 58000U
#define PART_MARK 6000U /* so that one benchmark cannot take the whole comment */

#define USUAL_TOP 10U
#define LONGEST_LIST 8U
#define LONGEST_TREND 1000U
#define WIDEST_NAME 160U

#define LEFT_OUT "left out to keep this comment short"

/* In a table, a bar would end the cell even inside a code span. Elsewhere it needs no escape. */
static const cgd_swap in_cell[] = {{'|', "\\|"}, {'\1', "`"}, {'\5', " "}, {0, ""}};
#define IN_PROSE (in_cell + 1)

static void put_row(const cgd_sink *plain, cgd_line *line)
{
    cgd_escaper escaper;
    const cgd_sink *const cell = cgd_escaper_begin(&escaper, plain, in_cell);

    for (size_t column = 0; column != SIZE_MAX; column = cgd_next_column(line->page, column + 1)) {
        cgd_put(plain, column == 0 ? "| " : " | ");
        cgd_put_cell(cell, line, column);
    }
    cgd_put(plain, " | ");
    cgd_put_label(cell, line, WIDEST_NAME);
    if (line->kind == CGD_LINE_ROW && line->row.was.text != NULL) {
        cgd_put(cell, " (was ");
        cgd_put_old_name(cell, line->page, &line->row, WIDEST_NAME);
        cgd_put(cell, ")");
    }
    cgd_put(plain, " |\n");
}

static void put_rows(const cgd_meter *meter, cgd_line *line, size_t mark)
{
    const cgd_sink *const plain = &meter->sink;

    cgd_first_line(line, line->page);
    cgd_put(plain, "\n");
    put_row(plain, line);
    for (size_t column = 0; column != SIZE_MAX; column = cgd_next_column(line->page, column + 1)) {
        cgd_put(plain, "|--:");
    }
    cgd_put(plain, "|:--|\n");
    while (cgd_next_line(line)) {
        put_row(plain, line);
        line->top = meter->bytes > mark ? line->shown : line->top;
    }
    cgd_put(plain, meter->bytes > mark ? "\nRows were " LEFT_OUT ".\n" : "");
}

/* Rows stop once the meter has passed `mark`. */
static void put_details(const cgd_meter *meter, cgd_page *page, size_t mark)
{
    cgd_escaper escaper;
    const cgd_sink *const sink = cgd_escaper_begin(&escaper, &meter->sink, IN_PROSE);
    cgd_line line;

    cgd_choose_names(page, USUAL_TOP);
    cgd_put_head(sink, page, "- ");
    cgd_put_why(sink, page, "\n**Why**\n\n");
    if (cgd_has_table(&line, page)) {
        put_rows(meter, &line, mark);
    }
    cgd_put(sink, "\n");
    cgd_put_remarks(sink, &line, "\n\n");
}

void cgd_markdown_part(const cgd_sink *sink, cgd_page *page)
{
    cgd_meter meter;

    (void)cgd_meter_begin(&meter, sink);
    put_details(&meter, page, PART_MARK);
}

static void put_benchmarks(const cgd_meter *meter, const cgd_report *report)
{
    const cgd_sink *const plain = &meter->sink;
    cgd_escaper escaper;
    const cgd_sink *const cell = cgd_escaper_begin(&escaper, plain, in_cell);
    size_t rank = 0;

    cgd_put(plain, "| benchmark | base | candidate | change | of | |\n|:--|--:|--:|--:|:--|:--|\n");
    for (; rank < report->count && meter->bytes < TABLE_MARK; rank++) {
        const cgd_measured *const benchmark = cgd_ranked_benchmark(report, rank);
        const cgd_facts *const facts = &benchmark->facts;

        cgd_put(plain, "| ");
        cgd_put_title(cell, benchmark);
        cgd_print(plain,
                  facts->is_alone                   ? " | | %C | | "
                  : facts->presence == CGD_COMPARED ? " | %B | %C | "
                                                    : " | | | | ",
                  &facts->total, &facts->total);
        if (facts->presence == CGD_COMPARED && !facts->is_alone) {
            cgd_print(cell, "%G", &facts->total);
            cgd_put(plain, " | ");
        }
        cgd_put(cell, benchmark->texts[CGD_TEXT_EVENT]);
        cgd_put(plain, " | ");
        cgd_put(cell, benchmark->texts[CGD_TEXT_VERDICT]);
        cgd_print(plain, cgd_is_notable(facts) || facts->total.delta == 0 ? "" : "noise, up to %r",
                  facts->noise);
        cgd_put(plain, " |\n");
    }
    cgd_print(plain, rank < report->count ? "\n%n " LEFT_OUT ".\n\n" : "\n", report->count - rank,
              "more benchmark");
}

static void put_parts(const cgd_meter *meter, const cgd_report *report, size_t target)
{
    const cgd_sink *const plain = &meter->sink;
    size_t left_out = 0;

    for (size_t rank = 0; rank < report->count; rank++) {
        const cgd_measured *const benchmark = cgd_ranked_benchmark(report, rank);
        const cgd_span part = cgd_span_of(benchmark->texts[CGD_TEXT_PARTS + target]);
        cgd_escaper escaper;

        if (part.length == 0 || left_out > 0 || meter->bytes + part.length > LAST_MARK) {
            left_out += part.length > 0;
            continue;
        }
        cgd_put(plain, "#### ");
        cgd_put_title(cgd_escaper_begin(&escaper, plain, IN_PROSE), benchmark);
        cgd_print(plain, "\n\n%S\n", part);
    }
    cgd_print(plain, left_out > 0 ? "The details of %u more were " LEFT_OUT ".\n\n" : "", left_out);
}

/* A character for each operand, from U+2581 to U+2588: blocks of eight heights. */
static void put_trend(const cgd_sink *sink, const cgd_report *series)
{
    int64_t range[2];

    cgd_trend_range(series, range);
    cgd_print(sink, "\nTrend from %Q, least total to greatest: ",
              cgd_name_for_people(series->benchmarks[0].from));
    for (size_t point = 0; point <= series->count && point < LONGEST_TREND; point++) {
        size_t height = 0;
        const bool has_total = cgd_trend_at(series, point, range, 7, &height);
        const char block[] = {'\xE2', '\x96', (char)(0x81U + height), '\0'};

        cgd_put(sink, has_total ? block : "?");
    }
    cgd_put(sink, series->count < LONGEST_TREND ? "\n" : "...\n");
}

void cgd_end_markdown(const cgd_sink *sink, const cgd_report *report, size_t target)
{
    const cgd_plan *const plan = report->plan;
    cgd_meter meter;
    cgd_escaper escaper;
    const cgd_sink *const text =
        cgd_escaper_begin(&escaper, cgd_meter_begin(&meter, sink), IN_PROSE);

    cgd_put(text, plan->series != NULL ? "" : "### ");
    cgd_put_headline(text, report);
    cgd_put(text, "\n");
    cgd_put_summary(text, report, "- ", LONGEST_LIST);
    if (plan->series != NULL) {
        return;
    }
    if (plan->shape == CGD_SERIES) {
        put_trend(text, report);
    }
    cgd_put(text, "\n<details><summary>Details</summary>\n\n");
    if (plan->shape == CGD_PAIR) {
        const cgd_run run = {.d = report->d}; /* the details are only a part of the report */
        cgd_page page = {.style = &plan->targets[target].style,
                         .d = report->d,
                         .run = &run,
                         .summary = cgd_result(report->d)};

        put_details(&meter, &page, LAST_MARK);
    } else if (plan->shape == CGD_SUITE) {
        put_benchmarks(&meter, report);
    }
    put_parts(&meter, report, target);
    cgd_put(text, "</details>\n");
}
