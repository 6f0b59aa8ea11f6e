/* A suite as text: a line for each scenario, then the functions of those that matter. */
#include "report/text.h"
#include "base/arith.h"
#include "base/escape.h"
#include "base/put.h"
#include "base/span.h"
#include "report/phrases.h"
#include "report/suite/report.h"
#include "report/suite/step.h"

/* A longer name pushes its own line out, and not all of them. */
#define WIDEST_ALIGNED 60U

enum { WORD, NAME, EVENT, BASE, CAND, GROWTH, NOISE, PARTS };

static void put_part(const cgd_sink *sink, const cgd_scenario *scenario, size_t part)
{
    if (part <= EVENT) {
        cgd_put_safe(sink, cgd_span_of(part == WORD   ? cgd_scenario_word(scenario)
                                       : part == NAME ? scenario->name
                                                      : scenario->event));
    } else if (part <= CAND) {
        cgd_put_figure(sink, scenario->cost[part - BASE]);
    } else if (part == GROWTH) {
        cgd_put_scenario_growth(sink, scenario);
    } else if (part == NOISE && scenario->shows_noise) {
        cgd_put(sink, "threshold ");
        cgd_put_ratio(sink, scenario->noise);
    }
}

static size_t part_width(const cgd_scenario *scenario, size_t part)
{
    cgd_meter meter;

    put_part(cgd_meter_begin(&meter, NULL), scenario, part);
    return meter.width;
}

/* The spaces after a part are owed until something follows, so that no line ends in any. */
static void put_line(const cgd_suite_report *report, const cgd_suite *suite, size_t index,
                     const size_t *widths)
{
    const cgd_scenario *const scenario = &suite->scenarios[index];
    const cgd_sink *const sink = report->sink;
    const int64_t tint = scenario->significant ? cgd_scenario_delta(scenario) : 0;
    size_t owed = 0;

    for (size_t part = WORD; part < (scenario->kind == CGD_COMPARED ? PARTS : EVENT); part++) {
        const size_t width = part_width(scenario, part);
        const size_t padding = widths[part] - cgd_smaller(width, widths[part]);
        const bool is_figure = part == BASE || part == CAND;

        if (width > 0) {
            cgd_put_repeated(sink, ' ', owed + (is_figure ? padding : 0));
            cgd_put_colour(sink, report->style, part == GROWTH ? tint : 0);
            put_part(sink, scenario, part);
            cgd_put_plain(sink, report->style, part == GROWTH ? tint : 0);
            cgd_put(sink, part == BASE ? " -> " : "");
            owed = 0;
        }
        owed += (is_figure ? 0 : padding) + (part == BASE || widths[part] == 0 ? 0 : 2);
    }
    if (scenario->kind != CGD_COMPARED) {
        cgd_put_repeated(sink, ' ', owed);
        if (scenario->kind == CGD_UNREADABLE) {
            cgd_put_safe(sink, cgd_span_of(scenario->error));
        } else {
            cgd_put_absence(sink, suite, scenario);
        }
    } else if (cgd_is_series(suite) && (tint != 0 || suite->steps[index].top_length > 0)) {
        cgd_put_repeated(sink, ' ', owed);
        cgd_put_colour(sink, report->style, tint);
        owed = CGD_BAR_WIDTH + 2 - cgd_put_step_bar(sink, suite, index);
        cgd_put_plain(sink, report->style, tint);
        cgd_put_repeated(sink, ' ', suite->steps[index].top_length > 0 ? owed : 0);
        cgd_put_safe(sink, cgd_step_top(&suite->steps[index]));
    } else if (scenario->cause != NULL) {
        cgd_put_repeated(sink, ' ', owed);
        cgd_put(sink, "why: ");
        cgd_put(sink, scenario->cause);
    }
    cgd_put(sink, "\n");
}

static void put_details(const cgd_suite_report *report, const cgd_suite *suite)
{
    const cgd_sink *const sink = report->sink;
    size_t left_out = 0;

    for (size_t at = 0; at < suite->count; at++) {
        const cgd_scenario *const scenario = &suite->scenarios[suite->order[at]];
        const cgd_span details = cgd_shelf_get(&report->shelf, suite->order[at]);

        left_out += details.length == 0 && cgd_deserves_details(scenario);
        if (details.length > 0) {
            cgd_put(sink, cgd_is_series(suite) ? "\n=== " : "\n== ");
            cgd_put_heading_of(sink, suite, suite->order[at]);
            cgd_put(sink, "\n");
            cgd_put_span(sink, details);
        }
    }
    if (left_out > 0) {
        cgd_put(sink, "\nnote: there was no room for the functions of ");
        cgd_put_count(sink, left_out, cgd_suite_noun(suite, true));
        cgd_put(sink, "; use --include, a smaller --top or --format json\n");
    }
}

void cgd_suite_write_text(const cgd_suite_report *report, const cgd_suite *suite)
{
    const cgd_sink *const sink = report->sink;
    size_t widths[PARTS] = {0};

    for (size_t at = 0; at < suite->count; at++) {
        for (size_t part = WORD; part < PARTS; part++) {
            const size_t width = part_width(&suite->scenarios[at], part);

            widths[part] = cgd_larger(widths[part], cgd_smaller(width, WIDEST_ALIGNED));
        }
    }
    cgd_suite_rank(suite, cgd_is_series(suite) ? CGD_AS_GIVEN : CGD_SIGNIFICANT_FIRST);
    for (size_t at = 0; at < suite->count; at++) {
        put_line(report, suite, suite->order[at], widths);
    }
    cgd_put(sink, "\n");
    cgd_put_tally(sink, suite);
    cgd_put(sink, "\n");
    for (size_t note = 0; note < cgd_suite_note_count(suite); note++) {
        cgd_put(sink, "note: ");
        cgd_put_suite_note(sink, suite, note, cgd_put_safe);
        cgd_put(sink, "\n");
    }
    put_details(report, suite);
}
