/* The table of output formats. */
#ifndef CGD_REPORT_FORMATS_H
#define CGD_REPORT_FORMATS_H

#include "cgdelta.h"
#include "config.h"

#define CGD_BY_NAMES "function|file-function|file|object|line|"

/* Those that --format takes. */
#define CGD_FORMAT_NAMES                                                                           \
    "text, markdown, annotations, codequality, json, csv, svg, flame, cachegrind, history, "       \
    "bencher or gha-benchmark"

/* What a report is on. A format that takes one of these takes those before it. */
typedef enum { CGD_PAIR, CGD_SUITE, CGD_SERIES } cgd_shape;

typedef enum {
    CGD_FOR_PEOPLE,   /* is written at the end, in order of interest */
    CGD_FOR_PROGRAMS, /* is written as the benchmarks come, and shows all rows */
    CGD_FOR_TOTALS,   /* the same, but needs nothing but the candidate's totals */
    CGD_FOR_STORAGE   /* has a flag of its own, and no name for --format */
} cgd_audience;

/* A row for each cgd_format, in order: its name, its switch, its audience, the most that it can be
 * on, whether a pair needs nothing but its part, what stands between two parts, and its writers
 * (writers.h). */
/* clang-format off */
#define CGD_FORMATS(ROW) \
    ROW(TEXT, "text", CGD_WITH_TEXT, PEOPLE, SERIES, true, "", no_frame, text_part, end_text) \
    ROW(JSON, "json", CGD_WITH_JSON, PROGRAMS, SERIES, true, ", ", open_json, json_part, end_json) \
    ROW(MARKDOWN, "markdown", CGD_WITH_CI, PEOPLE, SERIES, false, "", no_frame, markdown_part, \
        end_markdown) \
    ROW(CSV, "csv", CGD_WITH_CI, PROGRAMS, SUITE, false, "", open_list, csv_part, end_list) \
    ROW(SVG, "svg", CGD_WITH_CI, PEOPLE, SERIES, true, "", no_frame, svg_part, end_svg) \
    ROW(CACHEGRIND, "cachegrind", CGD_WITH_CI, PROGRAMS, PAIR, true, "", no_frame, \
        cachegrind_part, no_frame) \
    ROW(BENCHER, "bencher", CGD_WITH_CI, TOTALS, SUITE, false, ",", open_list, totals_part, \
        end_list) \
    ROW(GHA_BENCHMARK, "gha-benchmark", CGD_WITH_CI, TOTALS, SUITE, false, ",", open_list, \
        totals_part, end_list) \
    ROW(HISTORY, "history", CGD_WITH_CI, TOTALS, SUITE, false, "", no_frame, totals_part, no_frame) \
    ROW(SNAPSHOT, "snapshot", CGD_WITH_CI, STORAGE, PAIR, true, "", no_frame, snapshot_part, \
        no_frame) \
    ROW(FLAME, "flame", CGD_WITH_CAUSES, PEOPLE, SUITE, true, "", no_frame, flame_part, end_flame) \
    ROW(ANNOTATIONS, "annotations", CGD_WITH_CI, PEOPLE, SUITE, false, "", no_frame, no_part, \
        end_annotations) \
    ROW(CODEQUALITY, "codequality", CGD_WITH_CI, PEOPLE, SUITE, false, "", no_frame, no_part, \
        end_codequality)
/* clang-format on */

/* False if --format takes no such name. */
bool cgd_find_format(cgd_span name, cgd_format *format);

bool cgd_has_format(cgd_format format); /* in this build */
cgd_audience cgd_audience_of(cgd_format format);
bool cgd_format_takes(cgd_format format, cgd_shape shape);
bool cgd_part_is_whole(cgd_format format);
const char *cgd_separator_of(cgd_format format);

/* A stored format, which has no page. */
void cgd_write_snapshot(cgd *d, const cgd_style *style, const cgd_sink *sink);

#endif
