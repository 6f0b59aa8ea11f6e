/* A suite as one comment. Each part may fill the comment up to its own mark, so that however large
 * the suite, all parts get some room and the whole stays within GitHub's limit. */
#include "write/markdown.h"

#include "base/span.h"
#include "suite/report.h"
#include "text/escape.h"
#include "text/put.h"
#include "write/phrases.h"

#define NOTABLE_MARK 20000U
#define DETAILS_MARK 52000U
#define WIDEST_SUMMARY 120U

static void put_row(const cgd_sink *sink, const cgd_scenario *scenario)
{
    cgd_escaper escaper;
    const cgd_sink *const cell = cgd_escape_table_cell(&escaper, sink);
    cgd_figures total;

    cgd_put(sink, cgd_is_trouble(scenario) ? "| **" : "| ");
    cgd_put(sink, cgd_scenario_word(scenario));
    cgd_put(sink, cgd_is_trouble(scenario) ? "** | " : " | ");
    cgd_put_markdown_code(cell, cgd_span_of(scenario->name));
    cgd_put(sink, " | ");
    if (scenario->kind == CGD_COMPARED) {
        cgd_scenario_figures(scenario, &total);
        cgd_put_growth(sink, &total);
        cgd_put(sink, " | ");
        cgd_put_costs(sink, &total);
        cgd_put_markdown_code(cell, cgd_span_of(scenario->event));
    } else if (scenario->kind == CGD_UNREADABLE) {
        cgd_put_markdown_code(cell, cgd_span_of(scenario->error));
        cgd_put(sink, " |");
    } else {
        cgd_put_absence(sink, scenario);
        cgd_put(sink, " |");
    }
    cgd_put(sink, " |\n");
}

/* Writes the scenarios ranked in [from, to) until the mark. Gives how many did not fit. */
static size_t put_table(const cgd_meter *meter, const cgd_suite *suite, size_t from, size_t to,
                        size_t mark)
{
    if (from < to) {
        cgd_put(&meter->sink, "| | scenario | change | totals |\n|:--|:--|--:|--:|\n");
        for (; from < to && meter->bytes < mark; from++) {
            put_row(&meter->sink, &suite->scenarios[suite->order[from]]);
        }
        cgd_put(&meter->sink, "\n");
    }
    return to - from;
}

/* Gives how many scenarios' functions did not fit. */
static size_t put_details(const cgd_meter *meter, const cgd_suite *suite, const cgd_shelf *shelf)
{
    const cgd_sink *const sink = &meter->sink;
    size_t left_out = 0;

    for (size_t at = 0; at < suite->count; at++) {
        const cgd_scenario *const scenario = &suite->scenarios[suite->order[at]];
        const cgd_span details = cgd_shelf_get(shelf, suite->order[at]);
        cgd_escaper escaper;
        cgd_meter name;
        cgd_figures total;

        if (details.length == 0 || left_out > 0 || meter->bytes + details.length > DETAILS_MARK) {
            left_out += cgd_deserves_details(scenario);
            continue;
        }
        cgd_put(sink, cgd_is_trouble(scenario) ? "<details open>" : "<details>");
        cgd_put(sink, "<summary><code>");
        cgd_put_safe(cgd_meter_begin(&name, NULL), cgd_span_of(scenario->name));
        cgd_put_safe(cgd_meter_fit(&name, cgd_escape_xml(&escaper, sink), WIDEST_SUMMARY),
                     cgd_span_of(scenario->name));
        cgd_put(sink, "</code> ");
        cgd_scenario_figures(scenario, &total);
        cgd_put_growth(&escaper.sink, &total);
        cgd_put(sink, "</summary>\n\n");
        cgd_put_span(sink, details);
        cgd_put(sink, "</details>\n\n");
    }
    return left_out;
}

static void put_left_out(const cgd_sink *sink, const char *what, size_t count)
{
    if (count > 0) {
        cgd_put(sink, "Left out to keep this comment short: ");
        cgd_put(sink, what);
        cgd_put_count(sink, count, "more scenario");
        cgd_put(sink, ".\n\n");
    }
}

void cgd_suite_write_markdown(const cgd_suite_report *report, const cgd_suite *suite)
{
    cgd_meter meter;
    const cgd_sink *const sink = cgd_meter_begin(&meter, report->sink);
    size_t notable = 0;
    const char *verdict = suite->has_limits ? "### Passed. " : "### ";

    cgd_suite_rank(suite, CGD_TROUBLE_FIRST);
    while (notable < suite->count && cgd_is_notable(&suite->scenarios[suite->order[notable]])) {
        if (suite->scenarios[suite->order[notable++]].outcome == CGD_UNDECIDED) {
            verdict = "### Undecided. ";
        }
    }
    cgd_put(sink, cgd_is_trouble(&suite->scenarios[suite->order[0]]) ? "### Failed. " : verdict);
    cgd_put_tally(sink, suite);
    cgd_put(sink, "\n\n");
    put_left_out(sink, "", put_table(&meter, suite, 0, notable, NOTABLE_MARK));
    put_left_out(sink, "the functions of ", put_details(&meter, suite, &report->shelf));
    if (notable < suite->count) {
        cgd_put(sink, "<details><summary>");
        cgd_put_count(sink, suite->count - notable, "scenario");
        cgd_put(sink, " with no significant change</summary>\n\n");
        put_left_out(sink, "",
                     put_table(&meter, suite, notable, suite->count, CGD_MARKDOWN_BUDGET));
        cgd_put(sink, "</details>\n\n");
    }
    for (size_t note = 0; note < cgd_suite_note_count(suite); note++) {
        cgd_put(sink, "Note: ");
        cgd_put_suite_note(sink, suite, note, cgd_put_markdown_code);
        cgd_put(sink, ".\n\n");
    }
}
