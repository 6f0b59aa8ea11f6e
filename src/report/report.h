/* A report on a suite of benchmarks, in all of a run's formats at once. A pair is a suite of one,
 * and a series is a list of suites.
 *
 * Only one comparison is in memory at a time, perhaps in another process. So cgd_pack turns each
 * into bytes that hold no pointer, and the report is made of those alone:
 *
 *     cgd_report_begin, then for each benchmark in order of name
 *         cgd_pack(..., cgd_report_next(report, name)), or its bytes by way of a pipe;
 *     then cgd_report_end.
 *
 * Formats for programs are written as the bytes come. Those for people wait for the end. */
#ifndef CGD_REPORT_REPORT_H
#define CGD_REPORT_REPORT_H

#include "report/model.h"

/* The same run and plan give the same bytes, which suit any process of the same program. */
void cgd_pack(const cgd_plan *plan, const cgd_run *run, const cgd_sink *sink);

/* Starts a report of at most `most` benchmarks, or steps, in `room`. NULL if that cannot list them.
 * What is left holds text for people; when it is full, the report says what it left out.
 * Nothing is written before the first benchmark comes, so a report may be dropped until then. */
cgd_report *cgd_report_begin(cgd_arena room, const cgd_plan *plan, size_t most);

/* The room that so many benchmarks take before any text. */
size_t cgd_report_size(const cgd_plan *plan, size_t most);

/* Gives the sink for the next benchmark's bytes, in pieces of any size. It is added with the last
 * of them. `name` must last. */
const cgd_sink *cgd_report_next(cgd_report *report, const char *name);

/* Adds a note on the suite as a whole, formatted as by cgd_print. */
void cgd_report_note(cgd_report *report, const char *format, ...);

/* A report with no benchmark writes nothing. */
void cgd_report_end(cgd_report *report);

/* ---- The totals of a series: a point for each operand ---- */

/* The least and the greatest total. The first is the larger if no operand has one. */
void cgd_trend_range(const cgd_report *series, int64_t *range);

/* Gives a point's height, from 0 for the least total to `most` for the greatest. False if the
 * operand has no total. */
bool cgd_trend_at(const cgd_report *series, size_t point, const int64_t *range, size_t most,
                  size_t *height);

#endif
