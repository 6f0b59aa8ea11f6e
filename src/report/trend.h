/* The totals of a series: a point for each operand. */
#ifndef CGD_REPORT_TREND_H
#define CGD_REPORT_TREND_H

#include "report/model.h"

/* The least and the greatest total. The first is the larger if no operand has one. */
void cgd_trend_range(const cgd_report *series, int64_t *range);

/* Gives a point's height, from 0 for the least total to `most` for the greatest. False if the
 * operand has no total. */
bool cgd_trend_at(const cgd_report *series, size_t point, const int64_t *range, size_t most,
                  size_t *height);

#endif
