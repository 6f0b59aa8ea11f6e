/* The report for a terminal or a log. */
#ifndef CGD_REPORT_TEXT_H
#define CGD_REPORT_TEXT_H

#include "report/formats.h"

/* Start and end red for growth and green for a fall, if the style has colour. */
void cgd_put_colour(const cgd_sink *sink, const cgd_style *style, int64_t delta);
void cgd_put_plain(const cgd_sink *sink, const cgd_style *style, int64_t delta);

#endif
