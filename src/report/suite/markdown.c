/* A suite as one comment. Each part may fill the comment up to its own mark, so that however large
 * the suite, all parts get some room and the whole stays within GitHub's limit. */
#include "report/markdown.h"

#include "base/escape.h"
#include "base/put.h"
#include "base/span.h"
#include "report/phrases.h"
#include "report/suite/report.h"
#include "report/suite/step.h"

/* The marks, in fifteenths of the budget. A suite that is a step of a series gets a quarter. */
#define NOTABLE_MARK 5U
#define DETAILS_MARK 13U
#define LAST_MARK 15U
#define MARK_UNIT (CGD_MARKDOWN_BUDGET / LAST_MARK)
#define STEP_MARK_UNIT (MARK_UNIT / 4U)

#define WIDEST_SUMMARY 120U

static void put_step_cells(const cgd_sink *sink, const cgd_sink *cell, const cgd_suite *series,
                           size_t index)
{
    cgd_put(sink, " | ");
    (void)cgd_put_step_bar(sink, series, index);
    cgd_put(sink, " | ");
    if (series->steps[index].top_length > 0) {
        cgd_put_markdown_code(cell, cgd_step_top(&series->steps[index]));
    }
}

static void put_row(const cgd_sink *sink, const cgd_suite *suite, size_t index)
{
    const cgd_scenario *const scenario = &suite->scenarios[index];
    cgd_escaper escaper;
    const cgd_sink *const cell = cgd_escape_table_cell(&escaper, sink);
    cgd_figures total;

    cgd_put(sink, cgd_is_trouble(scenario) ? "| **" : "| ");
    cgd_put(sink, cgd_scenario_word(scenario));
    cgd_put(sink, cgd_is_trouble(scenario) ? "** | " : " | ");
    cgd_put_markdown_code(cell, cgd_span_of(scenario->name));
    if (scenario->cause != NULL && !cgd_is_series(suite)) {
        cgd_put(sink, "<br>why: ");
        cgd_put_markdown_code(cell, cgd_span_of(scenario->cause));
    }
    cgd_put(sink, " | ");
    if (scenario->kind == CGD_COMPARED) {
        cgd_scenario_figures(scenario, &total);
        cgd_put_growth(sink, &total);
        cgd_put(sink, " | ");
        cgd_put_costs(sink, &total);
        cgd_put_markdown_code(cell, cgd_span_of(scenario->event));
        cgd_put(sink, " | ");
        if (scenario->shows_noise) {
            cgd_put_ratio(sink, scenario->noise);
        }
        if (cgd_is_series(suite)) {
            put_step_cells(sink, cell, suite, index);
        }
    } else if (scenario->kind == CGD_UNREADABLE) {
        cgd_put_markdown_code(cell, cgd_span_of(scenario->error));
        cgd_put(sink, cgd_is_series(suite) ? " | | | |" : " | |");
    } else {
        cgd_put_absence(sink, suite, scenario);
        cgd_put(sink, cgd_is_series(suite) ? " | | | |" : " | |");
    }
    cgd_put(sink, " |\n");
}

/* Writes the scenarios ranked in [from, to) until the mark. Gives how many did not fit. */
static size_t put_table(const cgd_meter *meter, const cgd_suite *suite, size_t from, size_t to,
                        size_t mark)
{
    if (from < to) {
        cgd_put(
            &meter->sink,
            cgd_is_series(suite)
                ? "| | to | change | totals | threshold | | top |\n|:--|:--|--:|--:|--:|:--|:--|\n"
                : "| | scenario | change | totals | threshold |\n|:--|:--|--:|--:|--:|\n");
        for (; from < to && meter->bytes < mark; from++) {
            put_row(&meter->sink, suite, suite->order[from]);
        }
        cgd_put(&meter->sink, "\n");
    }
    return to - from;
}

/* Gives how many scenarios' functions did not fit. */
static size_t put_details(const cgd_meter *meter, const cgd_suite *suite, const cgd_shelf *shelf,
                          size_t mark)
{
    const cgd_sink *const sink = &meter->sink;
    size_t left_out = 0;

    for (size_t at = 0; at < suite->count; at++) {
        const cgd_scenario *const scenario = &suite->scenarios[suite->order[at]];
        const cgd_span details = cgd_shelf_get(shelf, suite->order[at]);
        cgd_escaper escaper;
        cgd_meter name;

        if (details.length == 0 || left_out > 0 || meter->bytes + details.length > mark) {
            left_out += cgd_deserves_details(scenario);
            continue;
        }
        cgd_put(sink, cgd_is_trouble(scenario) ? "<details open>" : "<details>");
        cgd_put(sink, "<summary><code>");
        cgd_put_heading_of(cgd_meter_begin(&name, NULL), suite, suite->order[at]);
        cgd_put_heading_of(cgd_meter_fit(&name, cgd_escape_xml(&escaper, sink), WIDEST_SUMMARY),
                           suite, suite->order[at]);
        cgd_put(sink, "</code> ");
        cgd_put_scenario_growth(&escaper.sink, scenario);
        cgd_put(sink, "</summary>\n\n");
        cgd_put_span(sink, details);
        cgd_put(sink, "</details>\n\n");
    }
    return left_out;
}

static void put_left_out(const cgd_sink *sink, const cgd_suite *suite, const char *what,
                         size_t count)
{
    if (count > 0) {
        cgd_put(sink, "Left out to keep this comment short: ");
        cgd_put(sink, what);
        cgd_put_count(sink, count, cgd_suite_noun(suite, true));
        cgd_put(sink, ".\n\n");
    }
}

static const char *heading_of(const cgd_suite *suite)
{
    const char *heading = suite->has_limits && suite->compared > 0 ? "### Passed. " : "### ";

    for (size_t at = 0; at < suite->count; at++) {
        if (cgd_is_trouble(&suite->scenarios[at])) {
            return "### Failed. ";
        }
        heading = suite->scenarios[at].outcome == CGD_UNDECIDED ? "### Undecided. " : heading;
    }
    return heading;
}

/* A character for each operand, from U+2581 to U+2588: blocks of eight heights. */
static void put_trend(const cgd_sink *sink, const cgd_suite *series)
{
    cgd_put(sink, "Trend from ");
    cgd_put_markdown_code(sink, cgd_span_of(series->steps[0].from));
    cgd_put(sink, ", least total to greatest: ");
    for (size_t point = 0; point <= series->count; point++) {
        size_t height = 0;
        const bool has_total = cgd_trend_at(series, point, 7, &height);
        const char block[] = {'\xE2', '\x96', (char)(0x81U + height), '\0'};

        cgd_put(sink, has_total ? block : "?");
    }
    cgd_put(sink, "\n\n");
}

void cgd_suite_write_markdown(const cgd_suite_report *report, const cgd_suite *suite)
{
    const bool is_step = CGD_WITH_CI && report->series != NULL;
    const size_t unit = is_step ? STEP_MARK_UNIT : MARK_UNIT;
    cgd_meter meter;
    const cgd_sink *const sink = cgd_meter_begin(&meter, report->sink);
    size_t notable = cgd_is_series(suite) ? suite->count : 0;

    cgd_suite_rank(suite, cgd_is_series(suite) ? CGD_AS_GIVEN : CGD_TROUBLE_FIRST);
    while (notable < suite->count && cgd_is_notable(&suite->scenarios[suite->order[notable]])) {
        notable++;
    }
    cgd_put(sink, is_step ? "" : heading_of(suite));
    cgd_put_tally(sink, suite);
    cgd_put(sink, "\n\n");
    if (cgd_is_series(suite)) {
        put_trend(sink, suite);
    }
    put_left_out(sink, suite, "", put_table(&meter, suite, 0, notable, NOTABLE_MARK * unit));
    if (cgd_is_series(suite)) { /* the details that matter most are the last to be left out */
        cgd_suite_rank(suite, CGD_TROUBLE_FIRST);
    }
    put_left_out(sink, suite, "the functions of ",
                 put_details(&meter, suite, &report->shelf, DETAILS_MARK * unit));
    if (notable < suite->count) {
        cgd_put(sink, "<details><summary>");
        cgd_put_count(sink, suite->count - notable, "scenario");
        cgd_put(sink, " with no significant change</summary>\n\n");
        put_left_out(sink, suite, "",
                     put_table(&meter, suite, notable, suite->count, LAST_MARK * unit));
        cgd_put(sink, "</details>\n\n");
    }
    for (size_t note = 0; note < cgd_suite_note_count(suite); note++) {
        cgd_put(sink, "Note: ");
        cgd_put_suite_note(sink, suite, note, cgd_put_markdown_code);
        cgd_put(sink, ".\n\n");
    }
}
