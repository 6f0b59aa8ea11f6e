/* The report for a terminal or a log. */
#include "base/arith.h"
#include "base/escape.h"
#include "report/findings.h"
#include "report/summary.h"
#include "report/table.h"
#include "report/verdicts.h"
#include "report/writers.h"

#define PAIR_TOP 10U
#define PART_TOP 5U

#define GUTTER 2U
#define BAR_LENGTH 5U
#define NARROWEST_NAME 20U
#define WIDEST_SHORT_NAME 100U

/* Columns past these share the last width. */
#define WIDTHS 24U

typedef struct {
    const cgd_sink *sink;
    uint64_t largest; /* the change that gets a whole bar */
    size_t indent;    /* of the names */
    uint8_t widths[WIDTHS];
    cgd_line line;
} text_table;

static const cgd_sink *begin_text(cgd_escaper *escaper, const cgd_sink *sink,
                                  const cgd_style *style)
{
    static const cgd_swap colours[] = {
        {'\2', "\x1B[31m"}, {'\3', "\x1B[32m"}, {'\4', "\x1B[0m"}, {0, ""}};

    return cgd_escaper_begin(escaper, sink, style->color ? colours : &colours[3]);
}

static size_t cell_width(cgd_line *line, size_t column)
{
    cgd_meter meter;

    cgd_put_cell(cgd_meter_begin(&meter, NULL), line, column);
    return meter.width;
}

static void measure_line(text_table *table)
{
    cgd_line *const line = &table->line;
    const uint64_t change = cgd_magnitude(cgd_line_change(line));

    table->largest = change > table->largest ? change : table->largest;
    for (size_t column = 0; column != SIZE_MAX; column = cgd_next_column(line->page, column + 1)) {
        uint8_t *const width = &table->widths[cgd_smaller(column, WIDTHS - 1)];

        *width = (uint8_t)cgd_smaller(cgd_larger(*width, cell_width(line, column)), UINT8_MAX);
    }
}

static void put_bar(text_table *table)
{
    const cgd_sink *const sink = table->sink;
    const int64_t delta = cgd_line_change(&table->line);
    const size_t halves = delta == 0 ? 0
                                     : (size_t)cgd_scale(cgd_magnitude(delta),
                                                         (uint64_t)2 * BAR_LENGTH, table->largest);
    const size_t length = cgd_larger((halves + 1) / 2, delta != 0);
    const size_t left = delta < 0 ? length : 0;

    cgd_put_repeated(sink, ' ', BAR_LENGTH - left);
    cgd_put(sink, cgd_colour_of(delta));
    cgd_put_repeated(sink, '#', left);
    cgd_put(sink, table->line.kind == CGD_LINE_ROW ? "|" : " ");
    cgd_put_repeated(sink, '#', length - left);
    cgd_put(sink, delta != 0 ? CGD_PLAIN : "");
    cgd_put_repeated(sink, ' ', BAR_LENGTH - (length - left) + GUTTER);
}

static void put_figures(text_table *table)
{
    cgd_line *const line = &table->line;

    table->indent = 2 * BAR_LENGTH + 1 + GUTTER;
    for (size_t column = 0; column != SIZE_MAX; column = cgd_next_column(line->page, column + 1)) {
        const size_t needed = cell_width(line, column);
        const size_t width = cgd_larger(table->widths[cgd_smaller(column, WIDTHS - 1)], needed);

        cgd_put_repeated(table->sink, ' ', width - needed);
        cgd_put_cell(table->sink, line, column);
        cgd_put_repeated(table->sink, ' ', GUTTER);
        table->indent += width + GUTTER;
    }
    put_bar(table);
}

/* An old name that does not fit has a line of its own. */
static void put_old_name(text_table *table, size_t room)
{
    cgd_line *const line = &table->line;
    cgd_meter meter;

    cgd_put_label(cgd_meter_begin(&meter, NULL), line, room);
    cgd_put_old_name(&meter.sink, line->page, &line->row, room);

    const bool wraps = meter.width + sizeof "(was )" > room;

    cgd_put(table->sink, wraps ? "\n" : " ");
    cgd_put_repeated(table->sink, ' ', wraps ? table->indent : 0);
    cgd_put(table->sink, "(was ");
    cgd_put_old_name(table->sink, line->page, &line->row, room - (sizeof "(was )" - 1));
    cgd_put(table->sink, ")");
}

static void put_line(text_table *table)
{
    cgd_line *const line = &table->line;
    const cgd_style *const style = line->page->style;

    put_figures(table);

    const size_t room =
        style->columns > 0
            ? cgd_larger(style->columns, table->indent + NARROWEST_NAME) - table->indent
        : style->short_names ? WIDEST_SHORT_NAME
                             : SIZE_MAX;

    cgd_put_label(table->sink, line, room);
    if (CGD_WITH_NAMES && line->kind == CGD_LINE_ROW && line->row.was.text != NULL) {
        put_old_name(table, room);
    }
    cgd_put(table->sink, "\n");
}

static void put_table(const cgd_sink *sink, const cgd_page *page)
{
    text_table table = {.sink = sink};
    cgd_meter remarks;

    if (cgd_has_table(&table.line, page)) {
        cgd_first_line(&table.line, page);
        do {
            measure_line(&table);
        } while (cgd_next_line(&table.line));
        cgd_first_line(&table.line, page);
        cgd_put(sink, "\n");
        do {
            put_line(&table);
        } while (cgd_next_line(&table.line));
    }
    cgd_put_remarks(cgd_meter_begin(&remarks, NULL), &table.line, "\n");
    cgd_put(sink, remarks.bytes > 0 ? "\n" : "");
    cgd_put_remarks(sink, &table.line, "\n");
}

/* A suite has said why already, once for all its benchmarks. */
void cgd_text_part(const cgd_sink *sink, cgd_page *page)
{
    cgd_escaper escaper;
    const cgd_sink *const text = begin_text(&escaper, sink, page->style);

    cgd_choose_names(page, page->run == NULL ? PAIR_TOP : PART_TOP);
    cgd_put_head(text, page, "");
    if (CGD_WITH_CAUSES && !page->is_in_suite) {
        cgd_put_why(text, page, "\nWhy\n");
    }
    put_table(text, page);
}

void cgd_end_text(const cgd_sink *sink, const cgd_report *report, size_t target)
{
    const bool is_series = report->plan->shape == CGD_SERIES;
    cgd_escaper escaper;
    const cgd_sink *const text = begin_text(&escaper, sink, &report->plan->targets[target].style);

    cgd_put_headline(text, report);
    cgd_put(text, "\n");
    cgd_put_summary(text, report, "    ", SIZE_MAX);
    for (size_t at = 0; at < report->count; at++) {
        const cgd_measured *const benchmark =
            is_series ? &report->benchmarks[at] : cgd_ranked_benchmark(report, at);
        const char *const part = benchmark->texts[CGD_TEXT_PARTS + target];

        if (part[0] != '\0') {
            cgd_put(text, "\n== ");
            cgd_put_title(text, benchmark);
            cgd_print(text, "\n%s", part);
        }
    }
}
