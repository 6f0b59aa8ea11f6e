#include "report/svg.h"

#include "base/arith.h"
#include "base/escape.h"
#include "base/put.h"
#include "report/notes.h"
#include "report/phrases.h"

/* In pixels, for a 12-pixel monospace font, whose characters are 7.2 wide. */
enum {
    WIDTH = 920,
    LINE = 22,
    MARGIN = 8,
    FIGURE_END = 232,
    AXIS = 342,
    BAR = 100,
    NAME_START = 452
};

#define WIDEST_NAME 63U

void cgd_svg_attribute(const cgd_sink *sink, const char *name, size_t value)
{
    cgd_put(sink, name);
    cgd_put(sink, "=\"");
    cgd_put_integer(sink, (int64_t)value);
    cgd_put(sink, "\"");
}

void cgd_svg_open(const cgd_sink *sink, size_t width, size_t height, size_t font_size)
{
    cgd_put(sink, "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\"");
    cgd_svg_attribute(sink, " width", width);
    cgd_svg_attribute(sink, " height", height);
    cgd_put(sink, " viewBox=\"0 0 ");
    cgd_put_integer(sink, (int64_t)width);
    cgd_put_field(sink, (int64_t)height);
    cgd_svg_attribute(sink, "\" font-family=\"ui-monospace, Menlo, Consolas, monospace\" font-size",
                      font_size);
    cgd_put(sink, " fill=\"#777c84\">\n<title>Changes in cost</title>\n");
}

void cgd_svg_begin(const cgd_sink *sink, size_t lines)
{
    cgd_svg_open(sink, WIDTH, lines * LINE + (size_t)2 * MARGIN, 12);
}

void cgd_svg_end(const cgd_sink *sink)
{
    cgd_put(sink, "</svg>\n");
}

void cgd_svg_begin_text(const cgd_sink *sink, size_t line, cgd_svg_place place)
{
    static const uint16_t starts[] = {
        [CGD_SVG_TITLE] = MARGIN,  [CGD_SVG_NAME] = NAME_START,    [CGD_SVG_FIGURE] = FIGURE_END,
        [CGD_SVG_REMARK] = MARGIN, [CGD_SVG_LEFT] = AXIS - MARGIN, [CGD_SVG_RIGHT] = AXIS + MARGIN};

    cgd_svg_attribute(sink, "<text x", starts[place]);
    cgd_svg_attribute(sink, " y", MARGIN + line * LINE + 15);
    cgd_put(sink, place == CGD_SVG_TITLE                             ? " font-weight=\"bold\">"
                  : place == CGD_SVG_FIGURE || place == CGD_SVG_LEFT ? " text-anchor=\"end\">"
                                                                     : ">");
}

void cgd_svg_end_text(const cgd_sink *sink)
{
    cgd_put(sink, "</text>\n");
}

void cgd_svg_name(const cgd_sink *sink, size_t line, const cgd_row *row)
{
    cgd_escaper escaper;
    cgd_meter meter;

    cgd_svg_begin_text(sink, line, CGD_SVG_NAME);
    cgd_put_row_name(cgd_meter_begin(&meter, NULL), row);
    cgd_put_row_name(cgd_meter_fit(&meter, cgd_escape_xml(&escaper, sink), WIDEST_NAME), row);
    if (row->was.text != NULL) {
        cgd_put(sink, "<title>was ");
        cgd_put_brief_was(&escaper.sink, row, cgd_put_safe);
        cgd_put(sink, "</title>");
    }
    cgd_svg_end_text(sink);
}

void cgd_svg_bar(const cgd_sink *sink, size_t line, bool grows, uint64_t size, uint64_t largest)
{
    const size_t length = size == 0 ? 0 : cgd_larger((size_t)cgd_scale(size, BAR, largest), 1);

    cgd_svg_attribute(sink, "<rect x", AXIS);
    cgd_svg_attribute(sink, " y", MARGIN + line * LINE);
    cgd_svg_attribute(sink, " width=\"1\" height", LINE);
    cgd_svg_attribute(sink, "/><rect x", grows ? AXIS + 1 : AXIS - length);
    cgd_svg_attribute(sink, " y", MARGIN + line * LINE + 4);
    cgd_svg_attribute(sink, " width", length);
    cgd_put(sink,
            grows ? " height=\"14\" fill=\"#e5534b\"/>\n" : " height=\"14\" fill=\"#2f9e6e\"/>\n");
}

static void put_title(const cgd *d, const cgd_sink *sink, const cgd_sink *text)
{
    const cgd_summary *const summary = cgd_result(d);
    cgd_figures total;

    cgd_gated_total(d, summary->lead_event, &total);
    cgd_svg_begin_text(sink, 0, CGD_SVG_TITLE);
    cgd_put_safe(text, cgd_event_name(d, summary->lead_event));
    cgd_put(text, " ");
    if (!summary->is_diff) {
        cgd_put_costs(text, &total);
    }
    cgd_put_growth(text, &total);
    if (CGD_WITH_CAUSES && summary->is_gated) {
        cgd_put_gating(text, d);
    }
    cgd_put(text, summary->outcome == CGD_EXCEEDED ? ": a limit is exceeded" : "");
    cgd_svg_end_text(sink);
}

static void put_sentences(const cgd_sink *text, cgd *d)
{
    cgd_put_no_rows(text, d, " ");
    cgd_put_free_renames(text, d, "");
}

void cgd_write_svg(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    const cgd_summary *const summary = cgd_result(d);
    cgd_escaper escaper;
    const cgd_sink *const text = cgd_escape_xml(&escaper, sink);
    cgd_meter sentences;
    cgd_line line;
    uint64_t largest = 0;
    size_t at = 1;

    cgd_choose_names(d, style);
    for (cgd_first_line(&line, d, style->top); cgd_next_line(&line);) {
        cgd_figures figures = {{0}, {0}, 0};

        if (line.kind == CGD_LINE_ROW) {
            cgd_line_figures(&line, summary->lead_event, &figures);
        }
        largest = cgd_magnitude(figures.delta) > largest ? cgd_magnitude(figures.delta) : largest;
        at++;
    }
    put_sentences(cgd_meter_begin(&sentences, NULL), d);
    cgd_svg_begin(sink, at + (sentences.bytes > 0) + summary->note_count);
    put_title(d, sink, text);
    at = 1;
    for (cgd_first_line(&line, d, style->top); cgd_next_line(&line); at++) {
        cgd_figures figures;

        cgd_svg_begin_text(sink, at, CGD_SVG_FIGURE);
        cgd_put_cell(text, &line, CGD_COLUMN_DELTA);
        cgd_svg_end_text(sink);
        if (line.kind != CGD_LINE_ROW) {
            cgd_svg_begin_text(sink, at, CGD_SVG_NAME);
            cgd_put_label(text, &line);
            cgd_svg_end_text(sink);
            continue;
        }
        cgd_line_figures(&line, summary->lead_event, &figures);
        cgd_svg_bar(sink, at, figures.delta > 0, cgd_magnitude(figures.delta), largest);
        cgd_svg_name(sink, at, &line.row);
    }
    if (sentences.bytes > 0) {
        cgd_svg_begin_text(sink, at++, CGD_SVG_REMARK);
        put_sentences(text, d);
        cgd_svg_end_text(sink);
    }
    for (size_t note = 0; note < summary->note_count; note++) {
        cgd_svg_begin_text(sink, at++, CGD_SVG_REMARK);
        cgd_put(text, "note: ");
        cgd_put_note(text, d, note, cgd_put_safe);
        cgd_svg_end_text(sink);
    }
    cgd_svg_end(sink);
}
