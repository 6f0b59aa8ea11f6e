#include "suite/report.h"

#include "base/span.h"
#include "text/escape.h"
#include "text/put.h"
#include "write/json.h"
#include "write/lists.h"
#include "write/markdown.h"
#include "write/text.h"

/* So that one scenario cannot take the whole comment. */
#define MARKDOWN_PER_SCENARIO 8000U

static void write_markdown_details(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    cgd_put_markdown_details(d, style, sink, MARKDOWN_PER_SCENARIO);
}

static void add_json(const cgd_suite_report *report, const cgd_scenario *scenario, cgd *d)
{
    const cgd_sink *const sink = report->sink;

    cgd_put(sink, report->written == 0 ? "{\n  \"name\": " : ", {\n  \"name\": ");
    cgd_put_json_string(sink, cgd_span_of(scenario->name));
    if (d == NULL) {
        cgd_put(sink, ",\n  \"error\": ");
        cgd_put_json_string(sink, cgd_span_of(scenario->error));
        cgd_put(sink, "\n");
    } else {
        cgd_put(sink, scenario->significant ? ",\n  \"significant\": true,\n"
                                            : ",\n  \"significant\": false,\n");
        cgd_put_json_members(d, report->style, sink);
    }
    cgd_put(sink, "}");
}

static void put_json_names(const cgd_sink *sink, const cgd_suite *suite, cgd_scenario_kind kind)
{
    const char *separator = "";

    for (size_t at = 0; at < suite->count; at++) {
        if (suite->scenarios[at].kind == kind) {
            cgd_put(sink, separator);
            cgd_put_json_string(sink, cgd_span_of(suite->scenarios[at].name));
            separator = ", ";
        }
    }
}

static void end_json(const cgd_sink *sink, const cgd_suite *suite)
{
    const char *separator = "";

    cgd_put(sink, "],\n\"only_base\": [");
    put_json_names(sink, suite, CGD_ONLY_BASE);
    cgd_put(sink, "],\n\"only_cand\": [");
    put_json_names(sink, suite, CGD_ONLY_CAND);
    cgd_put(sink, "],\n\"limits\": [");
    for (size_t at = 0; at < suite->count; at++) {
        if (suite->scenarios[at].kind == CGD_ONLY_BASE && cgd_is_trouble(&suite->scenarios[at])) {
            cgd_put(sink, separator);
            cgd_put(sink, "{\"scenario\": ");
            cgd_put_json_string(sink, cgd_span_of(suite->scenarios[at].name));
            cgd_put(sink, ", \"scope\": \"missing\", \"verdict\": \"exceeded\"}");
            separator = ", ";
        }
    }
    cgd_put(sink, "],\n\"notes\": [");
    for (size_t note = 0; note < cgd_suite_note_count(suite); note++) {
        cgd_put(sink, note == 0 ? "\"" : ", \"");
        cgd_put_suite_note(sink, suite, note, cgd_put_json_text);
        cgd_put(sink, "\"");
    }
    cgd_put(sink, "]}\n");
}

void cgd_suite_report_begin(const cgd_suite_report *report)
{
    cgd_put(report->sink,
            report->style->format == CGD_FORMAT_JSON ? "{\"schema\": 1, \"scenarios\": [" : "");
    cgd_list_begin(report->style, report->sink);
}

void cgd_suite_report_add(cgd_suite_report *report, const cgd_suite *suite, cgd *d)
{
    const cgd_scenario *const scenario = &suite->scenarios[suite->count - 1];
    const cgd_format format = report->style->format;
    const bool is_compared = scenario->kind == CGD_COMPARED;

    if (cgd_needs_shelf(format)) {
        if (cgd_deserves_details(scenario) || (is_compared && cgd_result(d)->options->all)) {
            cgd_shelf_add(&report->shelf, suite, d, report->style,
                          format == CGD_FORMAT_TEXT ? cgd_write_text : write_markdown_details);
        }
    } else if (format == CGD_FORMAT_JSON && (is_compared || scenario->kind == CGD_UNREADABLE)) {
        add_json(report, scenario, d);
        report->written++;
    } else if ((format == CGD_FORMAT_CSV && is_compared) ||
               (cgd_is_totals_format(format) && d != NULL)) {
        cgd_list_add(d, report->style, report->sink, report->written++ == 0);
    }
}

void cgd_suite_report_end(const cgd_suite_report *report, const cgd_suite *suite)
{
    switch (report->style->format) {
    case CGD_FORMAT_TEXT:
        cgd_suite_write_text(report, suite);
        break;
    case CGD_FORMAT_MARKDOWN:
        cgd_suite_write_markdown(report, suite);
        break;
    case CGD_FORMAT_SVG:
        cgd_suite_write_svg(report, suite);
        break;
    case CGD_FORMAT_JSON:
        end_json(report->sink, suite);
        break;
    default:
        cgd_list_end(report->style, report->sink);
        break;
    }
}
