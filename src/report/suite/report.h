/* A suite's report in one format. Formats for programs are written as the scenarios come, in order
 * of name; those for people are written at the end, in order of interest. */
#ifndef CGD_REPORT_SUITE_REPORT_H
#define CGD_REPORT_SUITE_REPORT_H

#include "report/suite/shelf.h"

typedef struct {
    const cgd_style *style;
    const cgd_sink *sink;
    cgd_shelf shelf;         /* if cgd_needs_shelf */
    size_t written;          /* scenarios */
    const cgd_suite *series; /* if the suite is the latest step of one; else NULL */
} cgd_suite_report;

static inline bool cgd_needs_shelf(cgd_format format)
{
    return format == CGD_FORMAT_TEXT || format == CGD_FORMAT_MARKDOWN;
}

void cgd_suite_report_begin(const cgd_suite_report *report, const cgd_suite *suite);

/* Takes the suite's latest scenario. `d` is NULL if there is no result for its candidate. */
void cgd_suite_report_add(cgd_suite_report *report, const cgd_suite *suite, cgd *d);

/* Takes a series' latest step, which is a suite whose own report has yet to be ended. */
void cgd_suite_report_add_suite(cgd_suite_report *report, const cgd_suite_report *inner,
                                const cgd_suite *suite);

void cgd_suite_report_end(const cgd_suite_report *report, const cgd_suite *suite);

/* The endings of each format, in the files beside this one. */
void cgd_suite_write_text(const cgd_suite_report *report, const cgd_suite *suite);
void cgd_suite_write_markdown(const cgd_suite_report *report, const cgd_suite *suite);
void cgd_suite_write_svg(const cgd_suite_report *report, const cgd_suite *suite);

/* Whether a scenario's functions belong in a report for people. */
static inline bool cgd_deserves_details(const cgd_scenario *scenario)
{
    return scenario->kind == CGD_COMPARED && cgd_is_notable(scenario);
}

#endif
