/* A suite as a chart of its scenarios' relative changes. A series has its trend above that. */
#include "report/svg.h"

#include "base/arith.h"
#include "base/escape.h"
#include "base/put.h"
#include "base/span.h"
#include "report/suite/report.h"
#include "report/suite/step.h"

#define WIDEST_STEP_NAME 63U

/* The trend takes the lines below the title. Its box is in pixels. */
enum {
    TREND_LINES = 5,
    TREND_LEFT = 242,
    TREND_WIDTH = 660,
    TREND_BOTTOM = 129,
    TREND_HEIGHT = 88
};

static void put_trend(const cgd_sink *sink, const cgd_sink *text, const cgd_suite *series)
{
    cgd_put(sink,
            "<defs><marker id=\"dot\" overflow=\"visible\"><circle r=\"1.5\" fill=\"#4184e4\"/>"
            "</marker></defs>\n<polyline fill=\"none\" stroke=\"#4184e4\" stroke-width=\"2\" "
            "style=\"marker:url(#dot)\" points=\"");
    for (size_t point = 0; point <= series->count; point++) {
        size_t height = 0;

        if (cgd_trend_at(series, point, TREND_HEIGHT, &height)) {
            cgd_put_integer(sink,
                            TREND_LEFT + (int64_t)cgd_scale(point, TREND_WIDTH, series->count));
            cgd_put(sink, ",");
            cgd_put_integer(sink, TREND_BOTTOM - (int64_t)height);
            cgd_put(sink, " ");
        }
    }
    cgd_put(sink, "\"/>\n");

    int64_t range[2];

    cgd_trend_range(series, range);
    for (size_t end = 0; end < 2 && series->compared > 0; end++) {
        cgd_svg_begin_text(sink, end == 0 ? TREND_LINES : 1, CGD_SVG_FIGURE);
        cgd_put_figure(text, range[end]);
        cgd_svg_end_text(sink);
    }
}

/* "v2: +1,200 parse". */
static void put_step_name(const cgd_sink *sink, const cgd_suite *series, size_t index)
{
    cgd_put_safe(sink, cgd_span_of(series->scenarios[index].name));
    cgd_put(sink, series->steps[index].top_length > 0 ? ": " : "");
    cgd_put_safe(sink, cgd_step_top(&series->steps[index]));
}

/* Growth from nothing is endless, and must not flatten every other bar. */
static cgd_ratio bar_size(const cgd_scenario *scenario)
{
    return scenario->change == UINT64_MAX ? CGD_WHOLE : scenario->change;
}

void cgd_suite_write_svg(const cgd_suite_report *report, const cgd_suite *suite)
{
    const cgd_sink *const sink = report->sink;
    const bool is_series = cgd_is_series(suite);
    const size_t top = is_series ? 0 : report->style->top;
    const size_t first_line = is_series ? 1 + TREND_LINES : 1;
    const size_t shown = top == 0 ? suite->count : cgd_smaller(top, suite->count);
    cgd_escaper escaper;
    const cgd_sink *const text = cgd_escape_xml(&escaper, sink);
    cgd_ratio largest = 0;

    cgd_suite_rank(suite, is_series ? CGD_AS_GIVEN : CGD_TROUBLE_FIRST);
    for (size_t at = 0; at < shown; at++) {
        const cgd_ratio size = bar_size(&suite->scenarios[suite->order[at]]);

        largest = size > largest ? size : largest;
    }
    cgd_svg_begin(sink, first_line + shown + (shown < suite->count));
    cgd_svg_begin_text(sink, 0, CGD_SVG_TITLE);
    cgd_put_tally(text, suite);
    cgd_svg_end_text(sink);
    if (is_series) {
        put_trend(sink, text, suite);
    }
    for (size_t at = 0; at < shown; at++) {
        const cgd_scenario *const scenario = &suite->scenarios[suite->order[at]];
        cgd_row row = {0};
        const bool grows = cgd_scenario_delta(scenario) > 0;

        cgd_svg_begin_text(sink, first_line + at, CGD_SVG_FIGURE);
        cgd_put_scenario_growth(text, scenario);
        cgd_svg_end_text(sink);
        cgd_svg_bar(sink, first_line + at, grows, bar_size(scenario), largest);
        /* The word takes the side of the axis that the bar leaves free. */
        cgd_svg_begin_text(sink, first_line + at, grows ? CGD_SVG_LEFT : CGD_SVG_RIGHT);
        cgd_put(text, cgd_scenario_word(scenario));
        cgd_svg_end_text(sink);
        if (is_series) {
            cgd_meter meter;

            cgd_svg_begin_text(sink, first_line + at, CGD_SVG_NAME);
            put_step_name(cgd_meter_begin(&meter, NULL), suite, at);
            put_step_name(cgd_meter_fit(&meter, text, WIDEST_STEP_NAME), suite, at);
            cgd_svg_end_text(sink);
        } else {
            row.name = cgd_span_of(scenario->name);
            cgd_svg_name(sink, first_line + at, &row);
        }
    }
    if (shown < suite->count) {
        cgd_svg_begin_text(sink, shown + 1, CGD_SVG_NAME);
        cgd_put_count(text, suite->count - shown, "more scenario");
        cgd_svg_end_text(sink);
    }
    cgd_svg_end(sink);
}
