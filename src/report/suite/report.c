#include "report/suite/report.h"

#include "base/escape.h"
#include "base/put.h"
#include "base/span.h"
#include "report/json.h"
#include "report/lists.h"
#include "report/markdown.h"
#include "report/suite/step.h"
#include "report/text.h"

/* So that one scenario cannot take the whole comment. */
#define MARKDOWN_PER_SCENARIO 8000U

typedef struct {
    cgd *d;
    const cgd_style *style;
} pair_details;

typedef struct {
    const cgd_suite_report *report;
    const cgd_suite *suite;
} suite_details;

static void write_pair_details(const void *context, const cgd_sink *sink)
{
    const pair_details *const of = context;

    if (of->style->format == CGD_FORMAT_TEXT) {
        cgd_write_text(of->d, of->style, sink);
    } else {
        cgd_put_markdown_details(of->d, of->style, sink, MARKDOWN_PER_SCENARIO);
    }
}

static void write_suite_details(const void *context, const cgd_sink *sink)
{
    const suite_details *const of = context;
    cgd_suite_report report = *of->report;

    report.sink = sink;
    cgd_suite_report_end(&report, of->suite);
}

/* Opens the object of the latest scenario or step, with what names it. */
static void open_json(const cgd_sink *sink, const cgd_suite *suite, bool is_first)
{
    cgd_put(sink, is_first ? "{\n  " : ", {\n  ");
    if (cgd_is_series(suite)) {
        cgd_put(sink, "\"from\": ");
        cgd_put_json_string(sink, cgd_span_of(suite->steps[suite->count - 1].from));
    }
    cgd_put(sink, cgd_is_series(suite) ? ",\n  \"to\": " : "\"name\": ");
    cgd_put_json_string(sink, cgd_span_of(suite->scenarios[suite->count - 1].name));
}

static void add_json(const cgd_suite_report *report, const cgd_suite *suite, cgd *d)
{
    const cgd_scenario *const scenario = &suite->scenarios[suite->count - 1];
    const cgd_sink *const sink = report->sink;

    open_json(sink, suite, report->written == 0);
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

/* All of the object that follows its scenarios, but for the last "]}". */
static void put_json_lists(const cgd_sink *sink, const cgd_suite *suite)
{
    const char *separator = "";

    cgd_put(sink, "],\n\"only_base\": [");
    put_json_names(sink, suite, CGD_ONLY_BASE);
    cgd_put(sink, "],\n\"only_cand\": [");
    put_json_names(sink, suite, CGD_ONLY_CAND);
    cgd_put(sink, "],\n\"limits\": [");
    for (size_t at = 0; at < suite->count; at++) {
        if (suite->scenarios[at].kind != CGD_COMPARED &&
            suite->scenarios[at].outcome == CGD_EXCEEDED) {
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
}

void cgd_suite_report_begin(const cgd_suite_report *report, const cgd_suite *suite)
{
    if (report->style->format == CGD_FORMAT_JSON) {
        if (CGD_WITH_CI && report->series != NULL) {
            open_json(report->sink, report->series, report->series->count == 1);
        } else {
            cgd_put(report->sink, "{\"schema\": 1");
        }
        cgd_put(report->sink, cgd_is_series(suite) ? ", \"steps\": [" : ", \"scenarios\": [");
    }
    cgd_list_begin(report->style, report->sink);
}

void cgd_suite_report_add(cgd_suite_report *report, const cgd_suite *suite, cgd *d)
{
    const cgd_scenario *const scenario = &suite->scenarios[suite->count - 1];
    const cgd_format format = report->style->format;
    const bool is_compared = scenario->kind == CGD_COMPARED;

    if (cgd_needs_shelf(format)) {
        if (cgd_deserves_details(scenario) || (is_compared && cgd_result(d)->options->all)) {
            const pair_details details = {d, report->style};

            cgd_shelf_add(&report->shelf, suite, write_pair_details, &details);
        }
    } else if (format == CGD_FORMAT_JSON && (is_compared || scenario->kind == CGD_UNREADABLE)) {
        add_json(report, suite, d);
        report->written++;
    } else if ((format == CGD_FORMAT_CSV && is_compared) ||
               (cgd_is_totals_format(format) && d != NULL)) {
        cgd_list_add(d, report->style, report->sink, report->written++ == 0);
    }
}

void cgd_suite_report_add_suite(cgd_suite_report *report, const cgd_suite_report *inner,
                                const cgd_suite *suite)
{
    const cgd_suite *const series = inner->series;
    const suite_details details = {inner, suite};

    if (report->style->format == CGD_FORMAT_JSON) {
        cgd_suite_report_end(inner, suite);
        report->written++;
    } else if (cgd_needs_shelf(report->style->format) &&
               (suite->compared < suite->count ||
                cgd_is_notable(&series->scenarios[series->count - 1]))) {
        cgd_shelf_add(&report->shelf, series, write_suite_details, &details);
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
        if (!cgd_is_series(suite)) {
            put_json_lists(report->sink, suite);
        }
        cgd_put(report->sink, "]}\n");
        break;
    default:
        cgd_list_end(report->style, report->sink);
        break;
    }
}
