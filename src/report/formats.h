/* The table of output formats. */
#ifndef CGD_REPORT_FORMATS_H
#define CGD_REPORT_FORMATS_H

#include "cgdelta.h"
#include "config.h"

typedef enum {
    CGD_FOR_PEOPLE,   /* shows the top rows, unless told otherwise */
    CGD_FOR_PROGRAMS, /* shows all rows */
    CGD_FOR_TOTALS,   /* needs nothing but the candidate's totals */
    CGD_FOR_STORAGE   /* has a flag of its own, and no name for --format */
} cgd_audience;

/* A row for each cgd_format, in order: its name, its audience, its switch and its writer. */
#define CGD_FORMATS(ROW)                                                                           \
    ROW(CGD_FORMAT_TEXT, "text", CGD_FOR_PEOPLE, CGD_WITH_TEXT, cgd_write_text)                    \
    ROW(CGD_FORMAT_JSON, "json", CGD_FOR_PROGRAMS, CGD_WITH_JSON, cgd_write_json)                  \
    ROW(CGD_FORMAT_MARKDOWN, "markdown", CGD_FOR_PEOPLE, CGD_WITH_CI, cgd_write_markdown)          \
    ROW(CGD_FORMAT_CSV, "csv", CGD_FOR_PROGRAMS, CGD_WITH_CI, cgd_write_list)                      \
    ROW(CGD_FORMAT_SVG, "svg", CGD_FOR_PEOPLE, CGD_WITH_CI, cgd_write_svg)                         \
    ROW(CGD_FORMAT_CACHEGRIND, "cachegrind", CGD_FOR_PROGRAMS, CGD_WITH_CI, cgd_write_cachegrind)  \
    ROW(CGD_FORMAT_BENCHER, "bencher", CGD_FOR_TOTALS, CGD_WITH_CI, cgd_write_list)                \
    ROW(CGD_FORMAT_GHA_BENCHMARK, "gha-benchmark", CGD_FOR_TOTALS, CGD_WITH_CI, cgd_write_list)    \
    ROW(CGD_FORMAT_HISTORY, "history", CGD_FOR_TOTALS, CGD_WITH_CI, cgd_write_list)                \
    ROW(CGD_FORMAT_SNAPSHOT, "snapshot", CGD_FOR_STORAGE, CGD_WITH_CI, cgd_write_snapshot)         \
    ROW(CGD_FORMAT_FLAME, "flame", CGD_FOR_PEOPLE, CGD_WITH_CAUSES, cgd_write_flame)

#define CGD_DECLARE_WRITER(format, name, audience, is_built, write)                                \
    void write(cgd *d, const cgd_style *style, const cgd_sink *sink);
CGD_FORMATS(CGD_DECLARE_WRITER) /* NOLINT(readability-redundant-declaration): some share one */

/* False if --format takes no such name. */
bool cgd_find_format(cgd_span name, cgd_format *format);

cgd_audience cgd_audience_of(cgd_format format);
bool cgd_has_format(cgd_format format); /* in this build */

#endif
