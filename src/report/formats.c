#include "report/formats.h"

#include "base/mem.h"
#include "base/span.h"

static const struct {
    char name[14];
    uint8_t audience;
    uint8_t widest; /* the most that it can be on */
} format_table[] = {
    [CGD_FORMAT_TEXT] = {"text", CGD_FOR_PEOPLE, CGD_SERIES},
    [CGD_FORMAT_JSON] = {"json", CGD_FOR_PROGRAMS, CGD_SERIES},
    [CGD_FORMAT_MARKDOWN] = {"markdown", CGD_FOR_PEOPLE, CGD_SERIES},
    [CGD_FORMAT_CSV] = {"csv", CGD_FOR_PROGRAMS, CGD_SUITE},
    [CGD_FORMAT_SVG] = {"svg", CGD_FOR_PEOPLE, CGD_SERIES},
    [CGD_FORMAT_CACHEGRIND] = {"cachegrind", CGD_FOR_PROGRAMS, CGD_PAIR},
    [CGD_FORMAT_BENCHER] = {"bencher", CGD_FOR_TOTALS, CGD_SUITE},
    [CGD_FORMAT_GHA_BENCHMARK] = {"gha-benchmark", CGD_FOR_TOTALS, CGD_SUITE},
    [CGD_FORMAT_HISTORY] = {"history", CGD_FOR_TOTALS, CGD_SUITE},
    [CGD_FORMAT_SNAPSHOT] = {"snapshot", CGD_FOR_STORAGE, CGD_PAIR},
    [CGD_FORMAT_FLAME] = {"flame", CGD_FOR_PEOPLE, CGD_SUITE},
    [CGD_FORMAT_ANNOTATIONS] = {"annotations", CGD_FOR_PEOPLE, CGD_SUITE},
    [CGD_FORMAT_CODEQUALITY] = {"codequality", CGD_FOR_PEOPLE, CGD_SUITE},
};

bool cgd_find_format(cgd_span name, cgd_format *format)
{
    for (size_t at = 0; at < CGD_COUNT(format_table); at++) {
        *format = (cgd_format)at;
        if (cgd_is(name, format_table[at].name)) {
            return format_table[at].audience != CGD_FOR_STORAGE;
        }
    }
    return false;
}

cgd_audience cgd_audience_of(cgd_format format)
{
    return (cgd_audience)format_table[format].audience;
}

bool cgd_format_takes(cgd_format format, cgd_shape shape)
{
    return shape <= format_table[format].widest;
}
