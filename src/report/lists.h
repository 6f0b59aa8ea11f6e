/* The formats that are a list of records, to which each scenario adds its own: csv, history,
 * bencher and gha-benchmark. */
#ifndef CGD_REPORT_LISTS_H
#define CGD_REPORT_LISTS_H

#include "report/formats.h"

void cgd_list_begin(const cgd_style *style, const cgd_sink *sink);
void cgd_list_add(cgd *d, const cgd_style *style, const cgd_sink *sink, bool is_first);
void cgd_list_end(const cgd_style *style, const cgd_sink *sink);

/* Whether the format needs nothing but the candidate's totals. */
static inline bool cgd_is_totals_format(cgd_format format)
{
    return cgd_audience_of(format) == CGD_FOR_TOTALS;
}

#endif
