/* A bar chart: of a pair's rows, or of the relative changes of a suite's benchmarks. A series has
 * its trend above that. */
#include "report/svg.h"

#include "base/arith.h"
#include "base/escape.h"
#include "report/findings.h"
#include "report/report.h"
#include "report/summary.h"
#include "report/table.h"
#include "report/verdicts.h"
#include "report/writers.h"

/* In pixels, for a 12-pixel monospace font, whose characters are 7.2 wide. */
#define WIDTH 920U
#define FIGURE_END 232U
#define AXIS 342U
#define BAR 100U
#define NAME_START 452U
#define TREND_LEFT 242U
#define TREND_WIDTH 660U
#define TREND_BOTTOM 129U
#define TREND_HEIGHT 88U

#define TREND_LINES 5U
#define WIDEST_NAME 63U
#define USUAL_TOP 20U

static size_t top_of(size_t line)
{
    return CGD_SVG_MARGIN + line * CGD_SVG_LINE;
}

void cgd_open_svg(const cgd_sink *sink, size_t width, size_t height, size_t font_size)
{
    cgd_print(sink,
              CGD_SVG_START "%u\" width=\"%u\" viewBox=\"0 0 %u %u\" font-size=\"%u\" "
                            "role=\"img\" fill=\"#777c84\" "
                            "font-family=\"ui-monospace, Menlo, Consolas, monospace\">\n"
                            "<title>Changes in cost</title>\n",
              height, width, width, height, font_size);
}

static void begin_text(const cgd_sink *sink, size_t line, size_t x, const char *attributes)
{
    cgd_print(sink, "<text x=\"%u\" y=\"%u\"%s>", x, top_of(line) + 15, attributes);
}

void cgd_begin_svg_line(const cgd_sink *sink, size_t line)
{
    begin_text(sink, line, CGD_SVG_MARGIN, line == 0 ? " font-weight=\"bold\"" : "");
}

static void begin_figure(const cgd_sink *sink, size_t line)
{
    begin_text(sink, line, FIGURE_END, " text-anchor=\"end\"");
}

/* Ends the figure, draws the bar, and begins the name. */
static void put_bar(const cgd_sink *sink, size_t line, bool grows, uint64_t size, uint64_t largest)
{
    const size_t length = size == 0 ? 0 : cgd_larger((size_t)cgd_scale(size, BAR, largest), 1);

    cgd_print(sink,
              "</text>\n<rect x=\"%u\" y=\"%u\" width=\"1\" height=\"22\"/>"
              "<rect x=\"%u\" y=\"%u\" width=\"%u\" height=\"14\" fill=\"#%s\"/>\n",
              (size_t)AXIS, top_of(line), grows ? AXIS + 1 : AXIS - length, top_of(line) + 4,
              length, grows ? "e5534b" : "2f9e6e");
    begin_text(sink, line, NAME_START, "");
}

/* A sink that makes each line of its text a line of the picture. */
typedef struct {
    const cgd_sink *picture; /* NULL only counts them */
    size_t line;
    bool is_open;
} line_writer;

static void write_lines(void *context, const char *text, size_t length)
{
    line_writer *const writer = context;

    for (const char *at = text; at < text + length; at++) {
        if (writer->picture != NULL && !writer->is_open) {
            cgd_begin_svg_line(writer->picture, writer->line);
        }
        if (writer->picture != NULL) {
            cgd_put(writer->picture, *at == '\n' ? "</text>" : "");
            cgd_put_repeated(writer->picture, *at, 1);
        }
        writer->is_open = *at != '\n';
        writer->line += !writer->is_open;
    }
}

/* The verdict, the total, the first finding and the notes. Gives the number of lines. */
static size_t put_caption(const cgd_sink *picture, const cgd_page *page)
{
    line_writer writer = {picture, 0, false};
    const cgd_sink lines = {write_lines, &writer};
    cgd_escaper escaper;
    const cgd_sink *const text = cgd_escape_xml(&escaper, &lines);
    cgd_findings findings;
    cgd_finding finding;
    cgd_line line = {.page = page};

    cgd_put_head(text, page, "");
    cgd_list_findings(&findings, page);
    if (cgd_finding_at(&findings, 0, 1, &finding) && findings.leads[0].source != CGD_FROM_ROW) {
        cgd_print(text, "%D ", &finding.figures);
        cgd_put_heading(text, page, &finding);
        cgd_put(text, ": ");
        cgd_put_story(text, &findings, &finding);
        cgd_put(text, "\n");
    }
    cgd_put_remarks(text, &line, "\n");
    return writer.line;
}

void cgd_svg_part(const cgd_sink *sink, cgd_page *page)
{
    cgd_escaper escaper;
    const cgd_sink *const text = cgd_escape_xml(&escaper, sink);
    uint64_t largest = 0;
    size_t rows = 0;
    cgd_line line;

    if (page->run != NULL) { /* a suite's chart has no rows */
        return;
    }
    cgd_choose_names(page, USUAL_TOP);
    for (cgd_first_line(&line, page); cgd_next_line(&line); rows++) {
        const uint64_t size = cgd_magnitude(cgd_line_change(&line));

        largest = size > largest ? size : largest;
    }
    cgd_open_svg(sink, WIDTH, top_of(put_caption(NULL, page) + rows) + CGD_SVG_MARGIN, 12);

    size_t at = put_caption(sink, page);

    for (cgd_first_line(&line, page); cgd_next_line(&line); at++) {
        const int64_t delta = cgd_line_change(&line);

        begin_figure(sink, at);
        cgd_put_cell(text, &line, CGD_COLUMN_CHANGE);
        put_bar(sink, at, delta > 0, cgd_magnitude(delta), largest);
        cgd_put_label(text, &line, WIDEST_NAME);
        if (line.kind == CGD_LINE_ROW && line.row.was.text != NULL) {
            cgd_put(sink, "<title>was ");
            cgd_put_old_name(text, page, &line.row, SIZE_MAX);
            cgd_put(sink, "</title>");
        }
        cgd_put(sink, "</text>\n");
    }
    cgd_put(sink, "</svg>\n");
}

static void put_trend(const cgd_sink *sink, const cgd_report *series)
{
    int64_t range[2];

    cgd_trend_range(series, range);
    cgd_put(sink,
            "<defs><marker id=\"dot\" overflow=\"visible\"><circle r=\"1.5\" fill=\"#4184e4\"/>"
            "</marker></defs>\n<polyline fill=\"none\" stroke=\"#4184e4\" stroke-width=\"2\" "
            "style=\"marker:url(#dot)\" points=\"");
    for (size_t point = 0; point <= series->count; point++) {
        size_t height = 0;

        if (cgd_trend_at(series, point, range, TREND_HEIGHT, &height)) {
            cgd_print(sink, "%u,%u ",
                      TREND_LEFT + (size_t)cgd_scale(point, TREND_WIDTH, series->count),
                      TREND_BOTTOM - height);
        }
    }
    cgd_put(sink, "\"/>\n");
    for (size_t end = 0; end < 2 && range[0] <= range[1]; end++) {
        begin_figure(sink, end == 0 ? TREND_LINES : 1);
        cgd_print(sink, "%f</text>\n", range[end]);
    }
}

/* Growth from nothing is endless, and must not flatten every other bar. */
static cgd_ratio bar_size(const cgd_measured *benchmark)
{
    const cgd_ratio change = cgd_relative_change(&benchmark->facts);

    return change == UINT64_MAX ? CGD_WHOLE : change;
}

static void put_benchmark_label(const cgd_sink *sink, const cgd_measured *benchmark)
{
    const char *const verdict = benchmark->texts[CGD_TEXT_VERDICT];
    const char *const text =
        verdict[0] != '\0' ? verdict : cgd_finding_text(benchmark, 0, CGD_TEXT_HEADING);

    cgd_put_entry_name(sink, benchmark);
    cgd_print(sink, text[0] != '\0' ? ": %s" : "", text);
}

void cgd_end_svg(const cgd_sink *sink, const cgd_report *report, const cgd_style *style)
{
    const bool is_series = report->plan->shape == CGD_SERIES;
    const size_t top = cgd_top_of(style, USUAL_TOP);
    const size_t shown = is_series ? report->count : cgd_smaller(top, report->count);
    const size_t first_line = is_series ? 1 + TREND_LINES : 1;
    cgd_escaper escaper;
    const cgd_sink *const text = cgd_escape_xml(&escaper, sink);
    cgd_ratio largest = 0;

    if (report->plan->series != NULL) {
        return;
    }
    for (size_t at = 0; at < shown; at++) {
        const cgd_ratio size = bar_size(cgd_ranked_benchmark(report, at));

        largest = size > largest ? size : largest;
    }
    cgd_open_svg(sink, WIDTH, top_of(first_line + shown + (shown < report->count)) + CGD_SVG_MARGIN,
                 12);
    cgd_begin_svg_line(sink, 0);
    cgd_put_headline(text, report);
    cgd_put(sink, "</text>\n");
    if (is_series) {
        put_trend(sink, report);
    }
    for (size_t at = 0; at < shown; at++) {
        const cgd_measured *const benchmark =
            is_series ? &report->benchmarks[at] : cgd_ranked_benchmark(report, at);
        const cgd_facts *const facts = &benchmark->facts;
        cgd_meter meter;

        begin_figure(sink, first_line + at);
        cgd_print(text, facts->presence == CGD_COMPARED && !facts->is_alone ? "%G" : "",
                  &facts->total);
        put_bar(sink, first_line + at, facts->total.delta > 0, bar_size(benchmark), largest);
        put_benchmark_label(cgd_meter_begin(&meter, NULL), benchmark);
        put_benchmark_label(cgd_meter_fit(&meter, text, WIDEST_NAME), benchmark);
        cgd_put(sink, "</text>\n");
    }
    if (shown < report->count) {
        begin_text(sink, first_line + shown, NAME_START, "");
        cgd_print(sink, "%n</text>\n", report->count - shown, "more benchmark");
    }
    cgd_put(sink, "</svg>\n");
}
