/* A suite as a chart of its scenarios' relative changes. */
#include "write/svg.h"

#include "base/arith.h"
#include "base/span.h"
#include "suite/report.h"
#include "text/escape.h"
#include "text/put.h"
#include "write/phrases.h"

/* Growth from nothing is endless, and must not flatten every other bar. */
static cgd_ratio bar_size(const cgd_scenario *scenario)
{
    return scenario->change == UINT64_MAX ? CGD_WHOLE : scenario->change;
}

void cgd_suite_write_svg(const cgd_suite_report *report, const cgd_suite *suite)
{
    const cgd_sink *const sink = report->sink;
    const size_t top = report->style->top;
    const size_t shown = top == 0 ? suite->count : cgd_smaller(top, suite->count);
    cgd_escaper escaper;
    const cgd_sink *const text = cgd_escape_xml(&escaper, sink);
    cgd_ratio largest = 0;

    cgd_suite_rank(suite, CGD_TROUBLE_FIRST);
    for (size_t at = 0; at < shown; at++) {
        const cgd_ratio size = bar_size(&suite->scenarios[suite->order[at]]);

        largest = size > largest ? size : largest;
    }
    cgd_svg_begin(sink, 1 + shown + (shown < suite->count));
    cgd_svg_begin_text(sink, 0, CGD_SVG_TITLE);
    cgd_put_tally(text, suite);
    cgd_svg_end_text(sink);
    for (size_t at = 0; at < shown; at++) {
        const cgd_scenario *const scenario = &suite->scenarios[suite->order[at]];
        cgd_row row = {0};
        cgd_figures total;

        cgd_scenario_figures(scenario, &total);
        cgd_svg_begin_text(sink, at + 1, CGD_SVG_FIGURE);
        if (scenario->kind == CGD_COMPARED) {
            cgd_put_growth(text, &total);
        }
        cgd_svg_end_text(sink);
        cgd_svg_bar(sink, at + 1, total.delta > 0, bar_size(scenario), largest);
        /* The word takes the side of the axis that the bar leaves free. */
        cgd_svg_begin_text(sink, at + 1, total.delta > 0 ? CGD_SVG_LEFT : CGD_SVG_RIGHT);
        cgd_put(text, cgd_scenario_word(scenario));
        cgd_svg_end_text(sink);
        row.name = cgd_span_of(scenario->name);
        cgd_svg_name(sink, at + 1, &row);
    }
    if (shown < suite->count) {
        cgd_svg_begin_text(sink, shown + 1, CGD_SVG_NAME);
        cgd_put_count(text, suite->count - shown, "more scenario");
        cgd_svg_end_text(sink);
    }
    cgd_svg_end(sink);
}
