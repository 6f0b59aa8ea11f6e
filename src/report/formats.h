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

/* False if --format takes no such name. */
bool cgd_find_format(cgd_span name, cgd_format *format);

cgd_audience cgd_audience_of(cgd_format format);
bool cgd_format_takes(cgd_format format, cgd_shape shape);

/* In this build. */
static inline bool cgd_has_format(cgd_format format)
{
    return format == CGD_FORMAT_TEXT    ? CGD_WITH_TEXT
           : format == CGD_FORMAT_JSON  ? CGD_WITH_JSON
           : format == CGD_FORMAT_FLAME ? CGD_WITH_CAUSES
                                        : CGD_WITH_CI && (size_t)format <= CGD_FORMAT_CODEQUALITY;
}

/* A stored format, which has no page. */
void cgd_write_snapshot(cgd *d, const cgd_style *style, const cgd_sink *sink);

#endif
